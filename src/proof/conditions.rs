//! The conditions that make a set the losing set, or a relation the Grundy function.

use super::Obstacle;
use super::terms::{equal, is_power, less};
use super::translate::{Translated, Translator};
use crate::automata::{Formula, Linear, Var};
use crate::message::messages;
use crate::pattern::{Automatic, Reading};

messages! {
    /// One condition of a proof by induction on a rank.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Obligation {
        RankFalls,
        NoMoveWithin,
        MoveIntoSet,
        StuckIsWon,
        EndingsAgree,
        HasValue,
        OneValue,
        ValueChanges,
        SmallerReached,
        Defined,
        DomainKept,
        NoBetterMove,
        BestMoveExists,
        MovesAreKnown,
        KnownAreMoves,
    }
}

/// Each condition, and the formula of its violations.
pub(super) type Violations = Vec<(Obligation, Formula)>;

impl Translator<'_> {
    /// What a move leaves has this value: the xor of its parts' values.
    pub(super) fn has_value(
        &self,
        automatic: &Automatic,
        parts: &[Vec<Linear>],
        value: &Linear,
    ) -> Translated {
        match (parts, automatic.reading) {
            ([], Reading::Lost) => Ok(Formula::truth(self.rules.misere.is_none())),
            ([part], Reading::Lost) => self.is_lost(automatic, part),
            ([], reading) => {
                let zero = Linear::number(u8::from(reading == Reading::Power));
                Ok(equal(value, &zero))
            }
            ([part], _) => self.accepts(automatic, part, Some(value.clone())),
            ([part, rest @ ..], Reading::Value) => {
                let own = self.fresh();
                let others = self.bitwise(super::terms::XOR, [value, &own.into()], &|left| {
                    self.has_value(automatic, rest, &left)
                })?;
                let first = self.accepts(automatic, part, Some(own.into()))?;
                Ok(first.and(&others).exists(&[own]))
            }
            _ => Err(Obstacle::SplitsNeedValues),
        }
    }

    pub(super) fn violations(&self, automatic: &Automatic) -> Result<Violations, Obstacle> {
        let mut violations = match automatic.reading {
            Reading::Lost => self.violations_of_set(automatic)?,
            Reading::Value | Reading::Power => self.violations_of_values(automatic)?,
        };
        violations.retain(|(_, violation)| violation.as_truth() != Some(false));
        let domain = self.is_position()?;
        for (_, violation) in &mut violations {
            *violation = domain.and(violation);
        }
        Ok(violations)
    }

    fn violations_of_set(&self, automatic: &Automatic) -> Result<Violations, Obstacle> {
        let lost = self.is_lost(automatic, &self.position())?;
        let wins = self.some_move(&|parts| self.has_value(automatic, parts, &Linear::default()))?;
        let goes_on = self.goes_on()?;
        let is_stuck = match self.rules.misere {
            Some(_) => self.some_move(&|_| Ok(Formula::truth(true)))?.not(),
            None => Formula::truth(false),
        };
        let misjudged = self.ending(0, &|last_mover_wins| match last_mover_wins {
            Some(true) => lost.not(),
            Some(false) => lost.clone(),
            None => Formula::truth(false),
        })?;
        Ok(vec![
            (
                Obligation::NoMoveWithin,
                Formula::all([goes_on.clone(), lost.clone(), wins.clone()]),
            ),
            (
                Obligation::MoveIntoSet,
                Formula::all([goes_on.clone(), lost.not(), wins.not(), is_stuck.not()]),
            ),
            (
                Obligation::StuckIsWon,
                Formula::all([goes_on, lost, is_stuck]),
            ),
            (Obligation::EndingsAgree, misjudged),
        ])
    }

    fn violations_of_values(&self, automatic: &Automatic) -> Result<Violations, Obstacle> {
        let [value, other] = [0, 1].map(|at| self.spare(at));
        let has = |value: Var| self.accepts(automatic, &self.position(), Some(value.into()));
        let reaches =
            |value: Var| self.some_move(&|parts| self.has_value(automatic, parts, &value.into()));
        let is_value = |value: Var| match automatic.reading {
            Reading::Power => is_power(value),
            _ => Formula::truth(true),
        };
        let own = has(value)?;
        let is_smaller = own
            .and(&less(&other.into(), &value.into()))
            .exists(&[value]);
        Ok(vec![
            (
                Obligation::HasValue,
                own.and(&is_value(value)).exists(&[value]).not(),
            ),
            (Obligation::OneValue, is_smaller.and(&has(other)?)),
            (Obligation::ValueChanges, own.and(&reaches(value)?)),
            (
                Obligation::SmallerReached,
                Formula::all([is_smaller, is_value(other), reaches(other)?.not()]),
            ),
        ])
    }
}
