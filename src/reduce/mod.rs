//! A question to a simpler question, and the move back. A new reduction is one file here, and one
//! row of the solver's table of methods.

mod side;
mod slice;
#[cfg(test)]
mod tests;
mod tuple;

pub(crate) use side::Side;
pub(crate) use slice::Slice;
pub(crate) use tuple::{Tuple, flatten};

use crate::pattern::{Instance, Sentence};
use crate::rules::{Game, Position, Value};

/// Tells apart the simpler games that are made from one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Relation(pub(crate) &'static str, pub(crate) Vec<Value>);

/// A way to ask a question of a simpler game, whose outcomes and scores are the same.
pub(crate) trait Reduction: Sized + Send + 'static {
    /// Whether Grundy values carry over too.
    const KEEPS_VALUES: bool;

    /// The reduction that suits a question, and the parts of the simpler question.
    fn of(question: &Instance) -> Option<(Self, Vec<Position>)>;

    fn relation(&self) -> Relation;

    /// The simpler game; `None` if the rules turn out to have no such form.
    fn simplify(&self, game: &Game) -> Option<Game>;

    /// The position that one of the simpler game stands for.
    fn restore(&self, position: Position) -> Position;

    /// Says a pattern of the simpler game of this one.
    fn retell(&self, sentence: Box<Sentence>, game: &Game) -> Sentence;
}
