//! The function `value` of an emitted program: from a formula, a period, a recurrence, an automaton, or the rules.

use super::Language;
use super::code::{Coded, Coder};
use crate::form::fold;
use crate::pattern::{Automatic, Guess, Law, Reading, Subject};
use crate::rules::{Builtin, Error, Expr, FieldKind, Game, Kind, Op, Part, joined};

/// A bound on the bits of every integer that an expression makes from inputs of `bits` bits.
fn widest(expr: &Expr, bits: u64) -> u64 {
    let parts: Vec<u64> = expr
        .children()
        .into_iter()
        .map(|child| widest(child, bits))
        .collect();
    let most = parts.iter().copied().max().unwrap_or(bits);
    match &expr.kind {
        Kind::Const(value) => value.big().map_or(64, |number| number.bits()),
        Kind::Binary(Op::Mul, _) => parts[0].saturating_add(parts[1]),
        Kind::Binary(Op::Pow, operands) => parts[0].saturating_mul(
            operands[1]
                .number()
                .map_or(1 << parts[1].min(20), |power| power as u64),
        ),
        Kind::Binary(Op::Shl, _) => parts[0].saturating_add(1 << parts[1].min(20)),
        Kind::Binary(Op::Add | Op::Sub, _) if most < 100 => most + 1,
        Kind::Call(Builtin::Sum, _) | Kind::Def(..) => most.saturating_add(24),
        _ => most,
    }
}

/// Numbers in lines of moderate length.
fn rows(numbers: impl Iterator<Item = u32>) -> String {
    joined(
        numbers
            .collect::<Vec<_>>()
            .chunks(24)
            .map(|row| format!("    {},\n", joined(row, ", "))),
        "",
    )
}

const TABLE: [&str; 3] = [
    "const int $1[] = {\n$2};\n\n",
    "$1 = [\n$2]\n\n\n",
    "static $1: &[usize] = &[\n$2];\n\n",
];

/// Follows, for each state, one number on the last track that leads to it. For a set of positions that number is 0.
const AUTOMATON: [&str; 3] = [
    "    List places = {1, $1};
    while (places.back() < Int(1) << 72) places.push_back($2 * places.back() + $3 * places[places.size() - 2]);
    List fields = {$4};
    std::vector<std::pair<int, Int>> word;
    for (int at = places.size() - 1; at >= 0; at--) {
        int letter = 0;
        for (int track = fields.size() - 1; track >= 0; track--) {
            letter = letter * $5 + fields[track] / places[at];
            fields[track] %= places[at];
        }
        word.push_back({letter, places[at]});
    }
    if ($9) std::reverse(word.begin(), word.end());
    std::map<int, Int> paths = {{0, 0}};
    for (auto [letter, place] : word) {
        std::map<int, Int> longer;
        for (auto [state, number] : paths)
            for (int digit = 0; digit < $7; digit++) longer[NEXT[(state * $7 + digit) * $6 + letter]] = number + digit * place;
        paths = longer;
    }
    for (auto [state, number] : paths)
        if (ACCEPTS[state]) return $8;
    return 0;",
    "    places, fields, word = [1, $1], [$4], []
    while places[-1] <= 256 * max(fields):
        places.append($2 * places[-1] + $3 * places[-2])
    for place in reversed(places):
        word.append((sum(field // place * $5 ** track for track, field in enumerate(fields)), place))
        fields = [field % place for field in fields]
    paths = {0: 0}
    for letter, place in reversed(word) if $9 else word:
        paths = {NEXT[(state * $7 + digit) * $6 + letter]: number + digit * place
                 for state, number in paths.items() for digit in range($7)}
    return next(($8 for state, number in paths.items() if ACCEPTS[state]), 0)",
    "    let (mut places, mut fields, mut word): (List, List, _) = (vec![1, $1], vec![$4], Vec::new());
    while places[places.len() - 1] < 1 << 72 {
        places.push($2 * places[places.len() - 1] + $3 * places[places.len() - 2]);
    }
    for &place in places.iter().rev() {
        word.push((fields.iter().rev().fold(0, |letter, field| letter * $5 + field / place) as usize, place));
        fields.iter_mut().for_each(|field| *field %= place);
    }
    if $9 == 1 {
        word.reverse();
    }
    let mut paths = std::collections::BTreeMap::from([(0, 0 as Int)]);
    for (letter, place) in word {
        let steps = paths.iter().flat_map(|(&state, &number)| (0..$7).map(move |digit: usize| (state, number, digit)));
        paths = steps.map(|(state, number, digit)| (NEXT[(state * $7 + digit) * $6 + letter], number + digit as Int * place)).collect();
    }
    paths.into_iter().find(|&(state, _)| ACCEPTS[state] == 1).map_or(0, |(_, number)| $8)",
];

impl Coder {
    fn function(&self, body: &str) -> String {
        let declared =
            self.game
                .rules()
                .fields
                .iter()
                .zip(self.field_names())
                .map(|(field, name)| {
                    self.language.fill(
                        if field.kind == FieldKind::Number {
                            ["Int $1", "$1", "$1: Int"]
                        } else {
                            ["List $1", "$1", "$1: List"]
                        },
                        &[&name],
                    )
                });
        self.language.fill(
            [
                "Int value($1) {\n$2\n}\n",
                "def value($1):\n$2\n",
                "fn value($1) -> Int {\n$2\n}\n",
            ],
            &[&joined(declared, ", "), body],
        )
    }

    fn returning(&self, value: &str) -> String {
        self.function(
            &self
                .language
                .fill(["    return $1;", "    return $1", "    $1"], &[value]),
        )
    }

    fn automaton(&self, automatic: &Automatic) -> String {
        let dfa = &automatic.dfa;
        let language = self.language;
        let numeration = dfa.numeration();
        let states = 0..dfa.states() as u32;
        let (a, b, _) = numeration.recurrence();
        let choices = if automatic.reading == Reading::Lost {
            1
        } else {
            numeration.radix()
        };
        let numbers = [numeration.small_places()[1], a, b].map(|number| number.to_string());
        let sizes = [
            numeration.radix(),
            dfa.letters() / choices,
            choices,
            numeration.is_low_first().into(),
        ]
        .map(|size| size.to_string());
        let result = ["1", "number", "ctz(number)"][automatic.reading as usize];
        let body = language.fill(
            AUTOMATON,
            &[
                &numbers[0],
                &numbers[1],
                &numbers[2],
                &self.field_names().join(", "),
                &sizes[0],
                &sizes[1],
                &sizes[2],
                result,
                &sizes[3],
            ],
        );
        language.fill(
            TABLE,
            &[
                "NEXT",
                &rows(
                    states
                        .clone()
                        .flat_map(|state| dfa.row(state).iter().copied()),
                ),
            ],
        ) + &language.fill(
            TABLE,
            &["ACCEPTS", &rows(states.map(|state| dfa.output(state)))],
        ) + &self.function(&body)
    }

    /// The code, and the greatest input for which 128 bits suffice.
    pub(super) fn law(&mut self, guess: &Guess) -> Coded<(String, String)> {
        let mut top = "10^18".to_owned();
        let body = match &guess.law {
            Law::Formula(formula) => {
                let expr = fold(&self.game, &formula.expr);
                let digits = (1..=18)
                    .rfind(|digits| widest(&expr, (digits * 333_u64).div_ceil(100)) < 127)
                    .unwrap_or(0);
                top = guess
                    .reach
                    .as_ref()
                    .map_or(format!("10^{digits}"), ToString::to_string);
                let value = self.int(&expr)?;
                self.returning(&value)
            }
            Law::Period(period) if period.values.len() < 1 << 20 => {
                let [from, length, saltus] =
                    [period.preperiod, period.period, period.saltus as usize]
                        .map(|number| number.to_string());
                let name = &self.field_names()[0];
                let index = self.language.fill(
                    [
                        "$1 < $2 ? $1 : $2 + ($1 - $2) % $3",
                        "$1 if $1 < $2 else $2 + ($1 - $2) % $3",
                        "if $1 < $2 { $1 } else { $2 + ($1 - $2) % $3 }",
                    ],
                    &[name, &from, &length],
                );
                let mut value = self.language.fill(
                    [
                        "VALUES[int($1)]",
                        "VALUES[$1]",
                        "VALUES[($1) as usize] as Int",
                    ],
                    &[&index],
                );
                if period.saltus > 0 {
                    value += &self.language.fill(
                        [
                            " + max($1 - $2, 0) / $3 * $4",
                            " + max($1 - $2, 0) // $3 * $4",
                            " + max($1 - $2, 0) / $3 * $4",
                        ],
                        &[name, &from, &length, &saltus],
                    );
                }
                self.language
                    .fill(TABLE, &["VALUES", &rows(period.values.iter().copied())])
                    + &self.returning(&value)
            }
            Law::Automatic(automatic) if !automatic.reads_params => self.automaton(automatic),
            Law::Procedure(procedure) if let Some(definitions) = procedure.definitions() => {
                self.game = Game::parse(
                    "the recurrence",
                    &format!("position n; move n - 1; {definitions}"),
                )?;
                let value = self.int(&self.game.expression("the recurrence", "f(n)")?.expr)?;
                self.returning(&value)
            }
            _ => return Err(Error::new("this pattern has no code")),
        };
        Ok((body, top))
    }

    /// Remembers each position's value, and fills the table from the smallest up so that recursion stays shallow.
    pub(super) fn table(&mut self, bound: i64) -> Coded<String> {
        let game = crate::form::specialise(&self.game, 0);
        let language = self.language;
        let rules = game.rules();
        let names = self.field_names();
        let subject = if game.rules().has_grundy() {
            Subject::Grundy
        } else {
            Subject::Losing
        };
        let size = bound
            .checked_add(1)
            .and_then(|side| side.checked_pow(names.len() as u32))
            .filter(|&size| size <= 1 << 28 && bound >= 0);
        let size = size
            .ok_or_else(|| {
                Error::new("a table up to this bound would have more than 2^28 positions")
            })?
            .to_string();
        let block = |heads: Vec<String>, body: String| {
            heads.iter().rev().fold(body, |body, head| {
                language.fill(
                    ["$1 {\n    $2\n}", "$1:\n    $2", "$1 {\n    $2\n}"],
                    &[head, &body.replace('\n', "\n    ")],
                )
            })
        };
        let when = |condition: &str| language.fill(["if ($1)", "if $1", "if $1"], &[condition]);
        let mut lines = Vec::new();
        for ending in &rules.endings {
            let result = language.fill(
                ["return $1;", "return $1", "return $1;"],
                &[if ending.last_mover_wins { "1" } else { "0" }],
            );
            lines.push(block(
                vec![when(&self.condition(&ending.condition)?)],
                result,
            ));
        }
        lines.push(language.fill(
            ["List seen;", "seen = []", "let mut seen = List::new();"],
            &[],
        ));
        for rule in &rules.moves {
            let mut heads = self.heads(&rule.clauses)?;
            let mut values = Vec::new();
            for part in &rule.parts {
                let Part::Fields(exprs) = part else {
                    return Err(Error::at(
                        rule.span,
                        "this rule cannot be written in an emitted program",
                    )
                    .within(game.source()));
                };
                let fields = exprs
                    .iter()
                    .map(|expr| self.value(expr))
                    .collect::<Coded<Vec<_>>>()?;
                let unsigned = fields
                    .iter()
                    .zip(&rules.fields)
                    .filter(|(_, field)| !field.signed);
                heads.extend(unsigned.map(|(code, _)| when(&format!("{} >= 0", code.operand()))));
                values.push(format!(
                    "value({})",
                    joined(fields.iter().map(|code| &code.text), ", ")
                ));
                heads.extend(self.at(fields, |coder| {
                    rules
                        .requires
                        .iter()
                        .map(|require| Ok(when(&coder.condition(require)?)))
                        .collect::<Coded<Vec<_>>>()
                })?);
            }
            let option = if values.is_empty() {
                "0".into()
            } else {
                values.join(" ^ ")
            };
            lines.push(block(
                heads,
                language.fill(
                    ["seen.push_back($1);", "seen.append($1)", "seen.push($1);"],
                    &[&option],
                ),
            ));
        }
        let result = match (subject, rules.misere) {
            (Subject::Grundy, _) => ["return mex(seen);", "return mex(seen)", "mex(&seen)"],
            (_, None) => [
                "return !any_of(seen);",
                "return int(not any(seen))",
                "1 - any_of(&seen)",
            ],
            _ => [
                "return len(seen) && !any_of(seen);",
                "return int(len(seen) > 0 and not any(seen))",
                "min(len(&seen), 1 - any_of(&seen))",
            ],
        };
        lines.push(language.fill(result, &[]));
        let compute = self
            .function(&format!("    {}", lines.join("\n").replace('\n', "\n    ")))
            .replacen("value(", "compute(", 1);
        let arguments = names.join(", ");
        let side = (bound + 1).to_string();
        let index = names[1..].iter().fold(names[0].clone(), |index, name| {
            format!("({index}) * {side} + {name}")
        });
        let inside = joined(
            names
                .iter()
                .map(|name| format!("0 <= {name} && {name} < {side}")),
            " && ",
        );
        let remembered = self.function(&language.fill([
            "    static std::vector<int> table($2, -1);\n    if (!($4)) return compute($1);\n    if (table[$3] < 0) table[$3] = compute($1);\n    return table[$3];",
            "    if ($1) not in TABLE:\n        TABLE[$1] = compute($1)\n    return TABLE[$1]",
            "    thread_local!(static TABLE: Vec<std::cell::Cell<i32>> = vec![std::cell::Cell::new(-1); $2]);\n    if !($4) {\n        return compute($1);\n    }\n    TABLE.with(|table| {\n        let cell = &table[($3) as usize];\n        if cell.get() < 0 {\n            cell.set(compute($1) as i32);\n        }\n        cell.get().into()\n    })",
        ], &[&arguments, &size, &index, &inside]));
        let mut heads: Vec<String> = names
            .iter()
            .map(|name| {
                language.fill(
                    [
                        "for (Int $1 = 0; $1 < $2; $1++)",
                        "for $1 in range($2)",
                        "for $1 in 0..$2",
                    ],
                    &[name, &side],
                )
            })
            .collect();
        heads.extend(
            rules
                .requires
                .iter()
                .map(|require| Ok(when(&self.condition(require)?)))
                .collect::<Coded<Vec<_>>>()?,
        );
        let loops = block(
            heads,
            language.fill(["value($1);", "value($1)", "value($1);"], &[&arguments]),
        )
        .replace('\n', "\n    ");
        let fill = language.fill(
            [
                "void fill_table() {\n    $1\n}\n",
                "def fill_table():\n    $1\n",
                "fn fill_table() {\n    $1\n}\n",
            ],
            &[&loops],
        );
        let declared = if language == Language::Cpp {
            format!("Int value({});\n", vec!["Int"; names.len()].join(", "))
        } else {
            language.fill(["", "TABLE = {}\nsys.setrecursionlimit(10**6)\n", ""], &[])
        };
        Ok([declared, compute, remembered, fill].join("\n"))
    }
}
