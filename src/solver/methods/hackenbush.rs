//! Offers the law of green Hackenbush, where the moves of a question look like cuts of a graph.

use super::{Attempt, Method, Task};
use crate::budget::MILLION;
use crate::pattern::{Evidence, Example, Subject, shapes};
use crate::rules::Fault;
use crate::solver::Solver;

const READING_FUEL: u64 = 300 * MILLION;
const EXAMPLE_FUEL: u64 = 400 * MILLION;

#[derive(Default)]
pub(super) struct Cuts {
    is_tried: bool,
}

impl Method for Cuts {
    fn begin(&mut self) {
        self.is_tried = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let parts = task
            .goal
            .instance()
            .into_iter()
            .flat_map(|own| own.each_part());
        let largest = parts.max_by_key(|part| part.parts[0].size());
        let Some(largest) = largest.filter(|_| !self.is_tried) else {
            return Ok(Attempt::Exhausted);
        };
        let proposal = shapes::hackenbush(&largest, &task.budget.with_fuel(READING_FUEL));
        task.budget.check()?;
        let Some(proposal) = proposal else {
            return Ok(Attempt::Exhausted);
        };
        let budget = task.budget.with_fuel(EXAMPLE_FUEL);
        let examples = proposal.sprigs.into_iter().map_while(|instance| {
            let value = instance
                .solve(Subject::Grundy, &mut solver.exact, &budget)
                .ok()??;
            Some(Example { instance, value })
        });
        let examples: Vec<Example> = examples.collect();
        task.budget.check()?;
        let evidence = Evidence {
            game: &largest.game,
            shown: &[],
            hidden: &examples,
            far: &[],
        };
        let found = solver.try_guess(&proposal.guess, evidence, task.budget)?;
        self.is_tried = true;
        Ok(Attempt::Found(Vec::from_iter(found)))
    }
}
