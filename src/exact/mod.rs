//! Exhaustive answers: search, backward labelling for cycles, flat tables and take-and-break kernels.

mod cells;
mod custom;
mod engine;
mod explicit;
mod filling;
#[cfg(test)]
mod fuel_tests;
mod graph;
mod grid;
mod heap;
pub(crate) mod key;
mod labels;
mod mover;
mod options;
mod pace;
mod scores;
mod shifted;
mod snapshot;
mod table;
#[cfg(test)]
mod table_tests;
mod tables;
mod tabulate;
mod technique;
#[cfg(test)]
mod tests;
mod values;
mod walk;
mod wholes;

use std::fmt;

pub(crate) use cells::{Cells, Measure};
pub use custom::{Impartial, grundy};
pub(crate) use engine::Exact;
pub(crate) use explicit::{Explicit, Turn, last_lead};
pub(crate) use grid::{AXES, Grid};
pub(crate) use heap::Heaps;
pub(crate) use mover::Mover;
pub(crate) use options::Options;
pub(crate) use pace::Pace;
#[cfg(feature = "cli")]
pub(crate) use snapshot::{Heading, Misfit, Snapshot};
pub(crate) use snapshot::{Keeper, News};
pub use table::{Cell, Summary, Table};
pub(crate) use tabulate::{tabulate, tabulate_by_tricks};
#[cfg(feature = "jit")]
pub(crate) use technique::CodeTechnique;
use technique::Technique;
pub(crate) use values::Worth;
pub(crate) use walk::Walk;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move.
    First,
    /// The other player.
    Second,
    /// Neither: play never ends, a `draw if` line ends it, or the scores are equal.
    Draw,
}

impl Outcome {
    pub(crate) fn first_if(wins: bool) -> Outcome {
        if wins {
            Outcome::First
        } else {
            Outcome::Second
        }
    }

    pub(crate) fn of_score(score: &crate::rules::Value) -> Outcome {
        if score.is_true() {
            Outcome::first_if(!score.is_negative())
        } else {
            Outcome::Draw
        }
    }

    /// The outcome for the player who moved here.
    pub(crate) fn reversed(self) -> Outcome {
        if self == Outcome::Draw {
            self
        } else {
            Outcome::first_if(self == Outcome::Second)
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["first", "second", "draw"][*self as usize])
    }
}
