//! A question to a simpler question, and the move back. A new reduction is one file here, and one
//! row of the solver's table of methods.

mod basic;
mod counts;
mod edits;
mod pairs;
mod side;
mod slice;
mod sums;
mod tally;
#[cfg(test)]
mod tests;
mod tuple;
mod views;
mod walk;

pub(crate) use basic::Twin;
pub(crate) use counts::Counts;
pub(crate) use pairs::Pairs;
pub(crate) use side::Side;
pub(crate) use slice::Slice;
pub(crate) use sums::{Addend, Addends, Decomposition, Groups, Items, sum_of_laws};
pub(crate) use tuple::{Tuple, flatten};
pub(crate) use walk::{Verdict, Walk};

use crate::budget::Budget;
use crate::pattern::{Instance, Sentence};
use crate::rules::{Game, Position, Value};
use crate::solver::Move;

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

    /// The move of the question that a move of the simpler question stands for.
    fn carry_back(&self, question: &Instance, made: Move, budget: &Budget) -> Option<Move>;

    /// Says a pattern of the simpler game, if it has one, of this game.
    fn retell(&self, sentence: Option<Sentence>, game: &Game) -> Option<Sentence>;
}

impl Move {
    /// The same move, with each part that it leaves written in another way.
    fn recoded(mut self, recode: impl Fn(Position) -> Position) -> Move {
        self.to = self.to.into_iter().map(recode).collect();
        self
    }
}
