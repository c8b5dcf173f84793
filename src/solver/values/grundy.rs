//! The Grundy value of an impartial position, which an answer may lack where the winner is easier to find.

use crate::budget::{Budget, MILLION};
use crate::exact::Worth;
use crate::pattern::Subject;
use crate::rules::{Error, Fault, Position, Value};
use crate::solver::goal::{Asked, Origin, Wanted};
use crate::solver::{Basis, Failure, Means, Player, Solver};

/// The fuel for a further search, and then for a law, before search gets all that is left.
const SEARCH_FUEL: u64 = 500 * MILLION;
const LAW_FUEL: u64 = 3000 * MILLION;

pub(super) struct Grundy {
    pub(super) value: Value,
    pub(super) basis: Basis,
    pub(super) pattern: Option<String>,
}

impl Solver {
    /// `None` if a cycle can be reached.
    pub(super) fn grundy_of(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<Option<Grundy>, Fault> {
        if let Some(grundy) = self.answered_grundy(parts, budget)? {
            return Ok(Some(grundy));
        }
        if self.means == Means::Patterns {
            return Err(super::no_law());
        }
        match self.searched_grundy(parts, &budget.with_fuel(SEARCH_FUEL)) {
            Err(Fault::Stopped(_) | Fault::TooLarge(_)) => budget.check()?,
            result => return result,
        }
        if self.means == Means::Any {
            self.means = Means::Patterns;
            let by_law = self.answered_grundy(parts, &budget.with_fuel(LAW_FUEL));
            self.means = Means::Any;
            if let Ok(Some(grundy)) = by_law {
                return Ok(Some(grundy));
            }
        }
        self.searched_grundy(parts, budget)
    }

    fn answered_grundy(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<Option<Grundy>, Fault> {
        let instance = self.instance(Player::Left, parts);
        let asked = Asked::new(instance.clone(), Wanted::Everything, Origin::User);
        let answer = self
            .settle(asked, budget)
            .map_err(|failure| match failure {
                Failure::Invalid(error) => Fault::Error(error),
                Failure::Unknown(reason) => Fault::TooLarge(Error::new(reason)),
            })?;
        let certain = answer.grundy.map(|value| Grundy {
            value,
            basis: answer.basis,
            pattern: answer.pattern,
        });
        Ok(certain.or_else(|| {
            let value = answer.conjectured_grundy?;
            let law = self
                .knowledge
                .best(&self.game, Subject::Grundy, Some(&instance))?;
            law.proved().is_none().then(|| Grundy {
                value,
                basis: law.basis(),
                pattern: Some(law.statement().sentence(&self.game).to_string()),
            })
        }))
    }

    fn searched_grundy(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<Option<Grundy>, Fault> {
        let mut total = 0;
        for part in parts {
            let worth = self.exact.worth(part, budget);
            match worth.map_err(|fault| fault.map(|error| error.within(self.game.source())))? {
                Worth::Nimber(own) => total ^= own,
                _ => return Ok(None),
            }
        }
        Ok(Some(Grundy {
            value: Value::Int(total.into()),
            basis: Basis::Computed,
            pattern: None,
        }))
    }
}
