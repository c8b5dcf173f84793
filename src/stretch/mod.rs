//! Search in which each result holds for a whole stretch of one field, the *axis*.
//!
//! The rules are evaluated at one position, while a note is kept of how far the axis could move
//! before any test came out otherwise. So a game whose outcome seldom changes along the axis takes
//! a step for each change, however large its numbers are.

mod ramp;
mod reader;
mod runs;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use runs::Runs;
pub(crate) use search::StretchSearch;

use crate::budget::Stop;
use crate::rules::Fault;

/// Why a search gave no outcome.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    /// The stretches are too short to help, play can cycle, or the rules have an error.
    Unfit,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        match fault {
            Fault::Stopped(stop) => Halt::Stopped(stop),
            _ => Halt::Unfit,
        }
    }
}
