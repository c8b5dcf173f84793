//! Guesses from data. Each family of patterns is one file, and one row of [`FAMILIES`].

mod beatty;
mod digits;
mod enumerate;
mod evidence;
mod factors;
mod formulas;
mod halving;
mod law;
mod period;
mod statistics;
mod steer;
mod stretches;
mod tokens;
mod trial;

pub(crate) use digits::{Automatic, Reading};
pub(crate) use evidence::{Evidence, alphabet, cube, letters, random_fields};
pub(crate) use law::{Guess, Law, Procedure, Subject};
pub(crate) use period::Period;
pub(crate) use steer::{Aim, find_step, steer};
pub(crate) use trial::{is_consistent, probes, trial};

use crate::budget::Budget;

/// Takes a guess, and says whether to stop looking.
pub(crate) type Judge<'a> = &'a mut dyn FnMut(Guess) -> bool;

pub(crate) trait Family {
    /// Offers guesses, simplest first, until the judge is content. Says whether it was.
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool;
}

/// In the order in which they are tried: cheap and plain before dear and intricate.
const FAMILIES: &[&dyn Family] = &[
    &formulas::Formulas { size: 3 },
    &statistics::Statistics,
    &tokens::Tokens,
    &beatty::Beatty,
    &period::Periods,
    &factors::Factors,
    &formulas::Formulas { size: 5 },
    &stretches::Stretches,
    &digits::Automata,
    &halving::Halving,
    &formulas::Formulas { size: 7 },
];

/// Offers the guesses of every family that survive [`trial`].
pub(crate) fn guess(evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
    let tried = &mut |guess| trial(guess, evidence, budget).is_some_and(&mut *judge);
    FAMILIES
        .iter()
        .any(|family| budget.check().is_ok() && family.propose(evidence, budget, tried))
}

/// Offers automata alone, for a prover that could do nothing with a formula.
pub(crate) fn guess_automata(evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
    digits::Automata.propose(evidence, budget, &mut |guess| {
        trial(guess, evidence, budget).is_some_and(&mut *judge)
    })
}
