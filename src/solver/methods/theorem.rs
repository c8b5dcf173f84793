//! Proofs that need no guess.

use super::{Attempt, Method, Task};
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::Statement;
use crate::proof::Proved;
use crate::rules::{Fault, Game};
use crate::solver::Solver;

/// What a theorem says of a game; nothing where it does not apply.
pub(super) type Theorem = fn(&Game, &Budget) -> Vec<Proved>;

const FUEL: u64 = 1500 * MILLION;

/// What a theorem says, unless the budget cut it off.
pub(super) fn apply(theorem: Theorem, game: &Game, budget: &Budget) -> Result<Vec<Proved>, Stop> {
    let proofs = theorem(game, &budget.with_fuel(FUEL));
    budget.check().map(|()| proofs)
}

struct Once(Option<Theorem>);

/// The method that applies a theorem.
pub(super) fn once(theorem: Theorem) -> Box<dyn Method> {
    Box::new(Once(Some(theorem)))
}

impl Method for Once {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(theorem) = self.0 else {
            return Ok(Attempt::Exhausted);
        };
        let proofs = apply(theorem, &solver.game, task.budget)?;
        self.0 = None;
        Ok(Attempt::Found(
            proofs
                .into_iter()
                .map(|proved| solver.add_theorem(proved))
                .collect(),
        ))
    }
}

/// Tries to prove the `claim` lines that give a law.
#[derive(Default)]
pub(super) struct Claims {
    tried: usize,
}

impl Method for Claims {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let game = solver.game.clone();
        let Some(claim) = game.rules().claims.get(self.tried) else {
            return Ok(Attempt::Exhausted);
        };
        let statement = Statement::of_claim(&game, claim);
        let found = statement
            .map(|statement| solver.seek_proof(&statement, task.budget))
            .transpose()?;
        self.tried += 1;
        Ok(Attempt::Found(Vec::from_iter(found.flatten())))
    }
}
