//! A position as a sum of positions of simpler games, whose values add up to its own.

mod groups;
mod items;
mod law;
#[cfg(test)]
mod tests;

pub(crate) use groups::Groups;
pub(crate) use items::Items;
pub(crate) use law::sum_of_laws;

use crate::pattern::Phrase;
use crate::rules::{Clause, Expr, Game, Position};
use crate::solver::Move;

/// One term of the sum.
pub(crate) struct Addend {
    /// Which of the simpler games it belongs to.
    pub(crate) game: usize,
    pub(crate) position: Position,
}

/// The addends of one of the simpler games, in terms of the position.
#[derive(Clone)]
pub(crate) struct Addends {
    /// There is one for each way through these.
    pub(crate) clauses: Vec<Clause>,
    pub(crate) fields: Vec<Expr>,
}

/// A way to take every position of a game apart, so that each move is a move in one addend.
pub(crate) trait Decomposition: Sized + Send + Sync + 'static {
    const NAME: &'static str;

    /// Of a game in normal play, which may be partisan.
    fn of_any_sides(game: &Game) -> Option<Self>;

    /// Of a game that has Grundy values.
    fn of(game: &Game) -> Option<Self> {
        game.rules()
            .has_grundy()
            .then(|| Self::of_any_sides(game))?
    }

    fn games(&self) -> &[Game];

    fn addends(&self, position: &Position) -> Vec<Addend>;

    /// Likewise as expressions, for each of the simpler games.
    fn spelled_addends(&self) -> Vec<Addends>;

    /// The move of a position that is this move in its addend `made.part`.
    fn carry_back(&self, position: &Position, made: Move) -> Option<Move>;

    /// Why the position is a sum.
    fn reason(&self) -> Phrase;

    /// The value of a position, from a formula for each of the simpler games.
    fn formula(&self, formulas: Vec<Expr>) -> Option<Expr>;
}
