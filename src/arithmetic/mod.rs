//! Refutes formulas about integers and lists of them. It knows nothing of games.
//!
//! A formula is built from [`Terms`]. [`refute`] adds instances of fixed axioms to it, turns it into
//! clauses over linear inequalities, and searches for a contradiction. The search is not trusted:
//! it leaves a certificate, which `checker` replays.

mod axioms;
mod checker;
mod encoder;
mod model;
mod problem;
mod refute;
mod search;
mod smtlib;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use axioms::{Among, first_places, lowerable, other_positive, unlike};
pub(crate) use refute::{Assignment, Decision, Refutation, refute};
pub(crate) use terms::{
    Array, ArrayId, Fold, FoldKind, Function, Prop, Shape, Substitution, Term, Terms, Valuation,
};

use crate::budget::Stop;

/// Why a formula was not decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped(Stop),
    /// A number overflowed, or a formula grew past its limits.
    TooLarge,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

/// The result of checked arithmetic.
fn exact<T>(result: Option<T>) -> Result<T, Halt> {
    result.ok_or(Halt::TooLarge)
}
