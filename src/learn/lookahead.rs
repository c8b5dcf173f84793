//! A law of what the first move leaves, as a law of the question. The first move of a game often
//! has rules of its own, and what follows it is plainer.

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::exact::Outcome;
use crate::pattern::{
    Instance, LawWords, Procedure, Search, Statement, Subject, find_move, value_after,
};
use crate::rules::{GO_ON, Game, Step, Value};

/// Holds a law of the losing positions among the replies.
pub(super) struct Lookahead(pub(super) Statement);

/// The most options of a lost instance whose doubts are looked into.
const DOUBTED: usize = 6;

impl Lookahead {
    /// A winning move; `Some(None)` if every move was tried and none wins.
    fn winning(&self, instance: &Instance, budget: &Budget) -> Option<Option<Step>> {
        let half = budget.with_fuel(budget.fuel_left().unwrap_or(u64::MAX) / 2);
        let mut found = None;
        let mut is_whole = true;
        let flow = instance
            .evaluator(&half)
            .moves(instance.position()?, &mut |walker, step| {
                half.check()?;
                match value_after(&self.0, &instance.after(0, &step), &half) {
                    Some(Outcome::Second) => {
                        found = Some(Step {
                            variables: walker.variables(step.rule),
                            ..step
                        });
                        return Ok(ControlFlow::Break(()));
                    }
                    outcome => is_whole &= outcome.is_some(),
                }
                GO_ON
            });
        if found.is_some() || flow.is_ok() && is_whole {
            return Some(found);
        }
        match find_move(&self.0, instance, &Outcome::First, budget) {
            Search::Found(_, step) => Some(Some(step)),
            _ => None,
        }
    }
}

impl Procedure for Lookahead {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        if let Some(outcome) = instance.ending(budget).ok()? {
            return Some((outcome == Outcome::Second).into());
        }
        let is_stuck = instance
            .evaluator(budget)
            .list_moves(instance.position()?, 0)
            .ok()?
            .is_some();
        match is_stuck {
            true => Some(instance.game.rules().misere.is_none().into()),
            false => Some(self.winning(instance, budget)?.is_none().into()),
        }
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        LawWords::AfterOneMove {
            law: self.0.law_words(game).into(),
        }
    }

    fn best_move(&self, instance: &Instance, budget: &Budget) -> Option<(usize, Step)> {
        Some((0, self.winning(instance, budget)??))
    }

    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        let mut steps = match self.winning(instance, budget) {
            Some(Some(step)) => vec![step],
            _ => instance
                .evaluator(budget)
                .list_moves(&instance.parts[0], 4000)
                .ok()
                .flatten()
                .unwrap_or_default(),
        };
        steps = steps
            .iter()
            .step_by(steps.len() / DOUBTED + 1)
            .cloned()
            .collect();
        steps
            .iter()
            .any(|step| self.0.law.is_in_doubt(&instance.after(0, step), budget))
    }
}
