//! Automata that read tuples of natural numbers digit by digit. Knows nothing about games.
//!
//! A [`Formula`] of first-order arithmetic is turned by a [`Decider`] into a [`Relation`], the automaton of its
//! solutions, which can be tested for emptiness or solved. [`learn`] guesses an automaton from values.

mod atoms;
mod decide;
mod dfa;
mod draw;
mod formula;
mod learn;
mod linear;
mod numeration;
mod relation;
mod solve;
mod tally;
#[cfg(test)]
mod tests;
mod walnut;

use std::fmt;

pub(crate) use decide::Decider;
pub(crate) use dfa::Dfa;
pub(crate) use formula::{Digits, Formula};
pub(crate) use learn::learn;
pub(crate) use linear::{Linear, Var};
pub(crate) use numeration::Numeration;
pub(crate) use relation::Relation;
pub(crate) use tally::Tally;
pub(crate) use walnut::walnut_files;

use crate::budget::{Budget, Stop};
use crate::message::say;

/// Why an automaton was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unbuilt {
    Stopped(Stop),
    /// It passed the cap on states or on transitions.
    TooLarge,
    /// The formula has a bit operator, and the numeration is not base 2.
    NeedsBinary,
}

impl From<Stop> for Unbuilt {
    fn from(stop: Stop) -> Unbuilt {
        Unbuilt::Stopped(stop)
    }
}

impl fmt::Display for Unbuilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unbuilt::Stopped(stop) => stop.fmt(f),
            Unbuilt::TooLarge => f.write_str(&say!("automata-too-large")),
            Unbuilt::NeedsBinary => f.write_str(&say!("automata-need-binary")),
        }
    }
}

/// How large any one automaton may grow, and for how long the work may go on.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    budget: Budget,
    states: usize,
}

impl Limits {
    /// The most letters in an alphabet: 13 binary tracks.
    const LETTERS: usize = 1 << 13;
    /// A table may have this many transitions for each state of the cap.
    const TRANSITIONS_PER_STATE: usize = 256;

    pub(crate) fn new(budget: &Budget, states: usize) -> Limits {
        Limits {
            budget: budget.clone(),
            states,
        }
    }

    /// The size of the alphabet for this many tracks.
    fn letters(numeration: Numeration, tracks: usize) -> Result<usize, Unbuilt> {
        let letters = u32::try_from(tracks)
            .ok()
            .and_then(|tracks| numeration.radix().checked_pow(tracks));
        letters
            .filter(|&letters| letters <= Limits::LETTERS)
            .ok_or(Unbuilt::TooLarge)
    }

    /// Whether a table of this size may go on growing.
    fn allow(&self, states: usize, transitions: usize) -> Result<(), Unbuilt> {
        if states > self.states
            || transitions > self.states.saturating_mul(Limits::TRANSITIONS_PER_STATE)
        {
            return Err(Unbuilt::TooLarge);
        }
        // A table is held up to three times over while it is minimised.
        self.budget.fits(transitions * 3 * size_of::<u32>())?;
        Ok(())
    }
}
