//! Canonical forms and genera of positions, and the answers that follow from adding them.

mod addition;
mod apart;
mod grundy;
mod misere;
mod mixed;
mod moves;
mod patterns;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use addition::{Addition, ShownTerm};
pub use mixed::Mixed;
pub(super) use terms::{ValueWork, Way};

use super::{Basis, Failure, GaveUp, Solver};
use crate::budget::Budget;
use crate::exact::Cell;
use crate::message::say;
use crate::rules::{Error, Fault, Game, Position};
use crate::value::canonical::{Canonical, Forms};
use crate::value::misere::{Genus, ReducedForms};

/// The value of a position in normal play, and what it rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Valuation {
    /// Its canonical form.
    pub value: Canonical,
    /// What it rests on.
    pub basis: Basis,
    /// The pattern that was used, as a sentence.
    pub pattern: Option<String>,
}

/// The way of play, which says what kind of value a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// Canonical forms.
    Normal,
    /// Reduced forms, and their genera.
    Misere,
}

impl Play {
    /// An error if the positions of the game have neither kind.
    pub(crate) fn of(game: &Game) -> Result<Play, Error> {
        let rules = game.rules();
        let name = &game.source().name;
        Err(Error::new(match rules.misere {
            _ if rules.scores() => say!("scores-have-no-value", name),
            _ if !rules.endings.is_empty() => say!("endings-have-no-value", name),
            _ if rules.moves_again() => say!("again-has-no-value", name),
            Some(_) if rules.partisan => say!("partisan-has-no-genus", name),
            Some(_) => return Ok(Play::Misere),
            None => return Ok(Play::Normal),
        }))
    }

    fn require(self, wanted: Play) -> Result<(), Error> {
        match (self, wanted) {
            (Play::Misere, Play::Normal) => Err(Error::new(say!("misere-has-genus"))),
            (Play::Normal, Play::Misere) => Err(Error::new(say!("genus-needs-misere"))),
            _ => Ok(()),
        }
    }
}

pub(super) struct Stores {
    forms: Forms,
    reduced: ReducedForms,
}

impl Default for Stores {
    fn default() -> Stores {
        Stores {
            forms: Forms::default(),
            reduced: ReducedForms::new(&Budget::unlimited()),
        }
    }
}

impl Stores {
    pub(super) fn bytes(&self) -> usize {
        self.forms.bytes() + self.reduced.bytes()
    }
}

/// A sum whose parts may be of several games.
pub(super) struct Addends<'a> {
    /// Each must always be given the same stores.
    solvers: &'a mut [Solver],
    /// Each with the place of its solver.
    parts: Vec<(usize, &'a Position)>,
    stores: &'a mut Stores,
}

fn no_law() -> Fault {
    Fault::TooLarge(Error::new(say!("no-law-of-values")))
}

fn failure(fault: Fault) -> Failure {
    match fault {
        Fault::Stopped(stop) => {
            let advice = GaveUp::advice(&fault).into();
            Failure::Unknown(GaveUp::NoValue { stop, advice }.to_string())
        }
        other => other.into_failure(),
    }
}

impl Solver {
    /// Works on a sum in its own game, with its own stores.
    pub(super) fn adding<T>(
        &mut self,
        parts: &[Position],
        work: impl FnOnce(&mut Addends<'_>) -> T,
    ) -> T {
        let mut stores = self.stores.take().unwrap_or_default();
        let result = work(&mut Addends {
            solvers: std::slice::from_mut(self),
            parts: parts.iter().map(|part| (0, part)).collect(),
            stores: &mut stores,
        });
        self.stores = Some(stores);
        result
    }

    /// Makes room, unless its values are in the stores of a mixed sum.
    pub(super) fn forget_values(&mut self) {
        if self.stores.take().is_some() {
            self.values = ValueWork::default();
        }
    }

    /// The value of the sum of these positions in normal play. That of an impartial game is a nimber.
    pub fn value(&mut self, parts: &[Position], budget: &Budget) -> Result<Valuation, Failure> {
        self.check_parts(parts)?;
        Play::of(&self.game)?.require(Play::Normal)?;
        self.adding(parts, |sum| sum.value(Way::Either, budget))
            .map_err(failure)
    }

    /// The genus of the sum of these positions of an impartial misère game. It is computed.
    pub fn genus(&mut self, parts: &[Position], budget: &Budget) -> Result<Genus, Failure> {
        self.check_parts(parts)?;
        Play::of(&self.game)?.require(Play::Misere)?;
        self.adding(parts, |sum| sum.genus(budget)).map_err(failure)
    }

    /// Whichever of the two it has, for a table.
    pub(crate) fn value_cell(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<(Cell, Basis), Failure> {
        Ok(match Play::of(&self.game)? {
            Play::Misere => (
                Cell::Genus(self.genus(parts, budget)?.into()),
                Basis::Computed,
            ),
            Play::Normal => {
                let Valuation { value, basis, .. } = self.value(parts, budget)?;
                (Cell::Value(value), basis)
            }
        })
    }
}
