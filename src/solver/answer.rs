//! Answers, and what they rest on.

use std::fmt;

use crate::exact::{Cell, Outcome};
use crate::message::say;
use crate::pattern::Sentence;
use crate::proof::Proved;
use crate::rules::{Error, Fault, Game, Position, Span, Step, Value};
use crate::value::canonical::Canonical;

/// How far an answer can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// By exhaustive search.
    Computed,
    /// From a pattern that was proved for every position.
    Proved,
    /// From a pattern that fits all that was computed.
    Conjectured {
        /// How many positions the pattern was tested on.
        checked: u64,
    },
}

impl Basis {
    pub(crate) fn is_as_sure_as(self, other: Basis) -> bool {
        !matches!(self, Basis::Conjectured { .. }) || matches!(other, Basis::Conjectured { .. })
    }

    /// The less certain of the two.
    pub(crate) fn and(self, other: Basis) -> Basis {
        if self == Basis::Computed || (self == Basis::Proved && other != Basis::Computed) {
            other
        } else {
            self
        }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Basis::Computed => "computed",
            Basis::Proved => "proved",
            Basis::Conjectured { .. } => "conjectured",
        })
    }
}

/// One of the two players. They differ only in a game that reads `left` or `right`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first, unless the question says otherwise.
    #[default]
    Left,
    /// The other.
    Right,
}

impl Player {
    pub(crate) fn other(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The part that is moved in, from 0.
    pub part: usize,
    /// The parts that take its place.
    pub to: Vec<Position>,
    /// The line of the rule that allows it.
    pub line: usize,
    /// That rule's variables, each as `k = 3`.
    pub variables: Vec<String>,
    /// The points that it gains.
    pub points: Value,
    /// Whether the same player moves next.
    pub is_again: bool,
    /// Where its rule is written.
    pub(crate) rule: Span,
}

impl Move {
    pub(super) fn of(game: &Game, part: usize, step: Step) -> Move {
        let rule = &game.rules().moves[step.rule];
        Move {
            part,
            to: step.to,
            line: game.source().line(rule.span),
            rule: rule.span,
            is_again: rule.is_again,
            variables: step.variables,
            points: step.score,
        }
    }

    /// The sum after this move.
    pub fn apply(&self, parts: &[Position]) -> Vec<Position> {
        after(parts, self.part, &self.to)
    }
}

/// The sum with one part replaced by those that a move leaves.
pub(super) fn after(parts: &[Position], part: usize, to: &[Position]) -> Vec<Position> {
    parts
        .iter()
        .take(part)
        .chain(to)
        .chain(parts.iter().skip(part + 1))
        .cloned()
        .collect()
}

/// Who wins, with which move, and on what basis.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins with best play.
    pub outcome: Outcome,
    /// The Grundy value, where it exists and is known on this basis.
    pub grundy: Option<Value>,
    /// A Grundy value that is only conjectured, beside an outcome that is proved.
    pub conjectured_grundy: Option<Value>,
    /// The value of a partisan position, where the answer comes from that.
    pub value: Option<Canonical>,
    /// How the values of its parts gave the answer.
    pub(crate) addition: Option<Box<super::Addition>>,
    /// In a scoring game, the best difference in points for the player to move.
    pub score: Option<Value>,
    /// In a scoring game, the points that the player to move ends with, where those are known.
    pub total: Option<Value>,
    /// If it was asked for, the moves that are played when the winner hurries and the loser stalls.
    pub length: Option<u64>,
    /// A winning, drawing or best-scoring move.
    pub best_move: Option<Move>,
    /// What it rests on.
    pub basis: Basis,
    /// The pattern that was used, as a sentence.
    pub pattern: Option<String>,
    /// What `pattern` is made from.
    pub(super) sentence: Option<Sentence>,
    /// The theorem that it is read from, if that is about this very game.
    pub(crate) proof: Option<Proved>,
    /// For endless play: the sums that a cycle of drawing moves passes through.
    pub cycle: Vec<Vec<Position>>,
    /// Signs that the rules may not say what was meant.
    pub warnings: Vec<Error>,
}

impl Answer {
    pub(super) fn new(outcome: Outcome, basis: Basis) -> Answer {
        Answer {
            outcome,
            grundy: None,
            conjectured_grundy: None,
            value: None,
            addition: None,
            score: None,
            total: None,
            length: None,
            best_move: None,
            basis,
            pattern: None,
            sentence: None,
            proof: None,
            cycle: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// For an answer that is carried over from another game.
    pub(super) fn without_proof(self) -> Answer {
        Answer {
            proof: None,
            value: None,
            addition: None,
            ..self
        }
    }

    /// What a table shows of it.
    pub(crate) fn cell(self) -> Cell {
        let number = self
            .grundy
            .map(Cell::Grundy)
            .or(self.score.map(Cell::Score));
        number.unwrap_or(Cell::Outcome(self.outcome))
    }

    pub(super) fn is_certain(&self) -> bool {
        !matches!(self.basis, Basis::Conjectured { .. })
    }

    /// Whether it should come with a move, and has none.
    pub(super) fn lacks_move(&self) -> bool {
        self.best_move.is_none() && (self.outcome != Outcome::Second || self.score.is_some())
    }

    /// Whether one of the two must be wrong.
    pub(crate) fn contradicts(&self, other: &Answer) -> bool {
        let differ = |own: &Option<Value>, other: &Option<Value>| {
            own.is_some() && other.is_some() && own != other
        };
        self.outcome != other.outcome
            || differ(&self.grundy, &other.grundy)
            || differ(&self.score, &other.score)
    }

    /// The better of two answers that agree, with what the other adds to it.
    pub(super) fn merged(self, other: Answer) -> Answer {
        let worth = |answer: &Answer| {
            let has_value = answer.grundy.is_some() || answer.score.is_some();
            (answer.is_certain(), has_value, answer.best_move.is_some())
        };
        let (mut best, rest) = if worth(&other) > worth(&self) {
            (other, self)
        } else {
            (self, other)
        };
        if best.grundy.is_none() {
            best.conjectured_grundy = best
                .conjectured_grundy
                .or(rest.grundy.clone())
                .or(rest.conjectured_grundy.clone());
        }
        // A move that wins need not be one that scores best.
        let is_as_good = best.is_certain() == rest.is_certain() && best.score == rest.score;
        best.best_move = best.best_move.or(rest.best_move.filter(|_| is_as_good));
        best
    }
}

/// Why there is no answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The question is wrong, or the rules have an error at a position that it reaches.
    Invalid(Error),
    /// The solver gave up at a limit. The text says what was reached, and what to try.
    Unknown(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Invalid(error) => error.fmt(f),
            Failure::Unknown(reason) => f.write_str(&say!("unknown", reason)),
        }
    }
}

impl std::error::Error for Failure {}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Invalid(error)
    }
}

impl Fault {
    pub(crate) fn into_failure(self) -> Failure {
        if let Fault::Error(error) = self {
            Failure::Invalid(error)
        } else {
            Failure::Unknown(self.into_error().summary())
        }
    }
}
