// What the solver sends back. Integers beyond 2^53 are strings.

export type Integer = number | string;
export type Value = Integer | Value[];
export type Position = Value[];
export type Side = "left" | "right";
export type Outcome = "first" | "second" | "draw";
export type Basis = "computed" | "proved" | "conjectured";
/** A number, an outcome, or no position. */
export type Cell = Integer | null;

export interface Problem {
  error: string;
  /** The characters of the rules that it points at. */
  place?: [number, number] | null;
  /** The solver gave up, and nothing is wrong. */
  isUnknown?: boolean;
}
export interface Entry {
  name: string;
  aliases: string[];
  rules: string;
}
export interface Field {
  name: string;
  kind: string;
  signed: boolean;
  isRing: boolean;
}
export interface Param {
  name: string;
  value: string;
  isNumber: boolean;
  /** Its default, as the rules write it. */
  declared: string;
  /** Its value, if that belongs on the board. */
  drawn: Value | null;
}
export interface Outline {
  fields: Field[];
  params: Param[];
  warnings: Problem[];
  sample: string | null;
  /** Comments and spaces do not change it. */
  fingerprint: string;
  scores: boolean;
  isPartisan: boolean;
  hasGrundy: boolean;
  hasTable: boolean;
  hasStart: boolean;
  hasClaims: boolean;
  hasFormat: boolean;
}
export interface Move {
  part: number;
  to: Position[];
  after: Position[];
  text: string;
  points: Integer;
  again?: boolean;
  best?: boolean;
}
export interface Based {
  basis: Basis;
  checked?: number;
}
export interface Pattern extends Based {
  text: string;
  formula?: string;
}
export interface Answer extends Based {
  outcome: Outcome;
  value?: string;
  grundy?: Integer;
  conjectured_grundy?: Integer;
  score?: Integer;
  total?: Integer;
  length?: number;
  pattern?: string;
  moves?: object[];
  moves_complete?: boolean;
}
export interface Listed {
  text: string;
  parts: Position[];
  mover: Side;
  again: boolean;
  depth: number | null;
  value: Cell;
  basis: Basis | null;
}
export type Subject = "losing" | "grundy" | "score" | "opening" | "value";
/** A stop and a temperature, as fractions. */
export type Corner = [string, string];
export interface Valued extends Based {
  headline: string;
  /** Null if it is too long to show, and for a genus. */
  value: string | null;
  /** Each fact, after its name. */
  rows: [string, string][];
  pattern?: string;
  thermograph?: { left: Corner[]; right: Corner[] };
}

export interface Replies {
  catalogue: Entry[];
  problems: Entry[];
  game: Outline;
  table: { cells: Cell[]; basis: Basis; low: Integer[] };
  list: { entries: Listed[]; hasMore: boolean };
  moves: {
    parts: Position[];
    moves: Move[];
    complete: boolean;
    end?: { outcome: Outcome; payoff: Integer };
    answer?: Answer;
    best?: Move[];
    warnings?: Problem[];
  };
  step: Move;
  value: Valued;
  expression: Valued;
  solve: {
    answer: Answer;
    position: string;
    drawing: string | null;
    best: Move | null;
    why: string | null;
    warnings: Problem[];
  };
  find: { [Key in Subject]?: Pattern | null } & {
    remarks: { [Key in Subject]?: string[] };
    observations?: string[];
    proof: string[];
    warnings: Problem[];
  };
  check: { verdict: "proved" | "refuted" | "holds-so-far"; text: string; meant: string | null; warnings: Problem[] };
  emit: { code: string };
  judge: { output: string; basis: Basis | null; warnings: Problem[] };
}
