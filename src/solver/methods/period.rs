//! Computes the values of a take-and-break game until they prove a period.

use super::{Attempt, Method, Need, Task};
use crate::budget::{MILLION, Stop};
use crate::proof::PeriodSearch;
use crate::rules::Fault;
use crate::solver::Solver;
use crate::solver::goal::Goal;

/// Where `find` gives up, unless the caller names the fuel. That much is kept for the other methods.
const CEILING: u64 = 5000 * MILLION;

#[derive(Default)]
pub(super) struct Periodicity {
    is_over: bool,
    spent: u64,
}

impl Method for Periodicity {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        if self.is_over {
            return Ok(Attempt::Exhausted);
        }
        if solver.knowledge.heaps.is_none() {
            let search = PeriodSearch::new(&solver.game, &task.budget.with_fuel(500 * MILLION));
            task.budget.check()?;
            self.is_over = search.is_none();
            solver.knowledge.heaps = search;
        }
        let Some(search) = &mut solver.knowledge.heaps else {
            return Ok(Attempt::Exhausted);
        };
        // A period settles all that `find` asks, and its values test every guess, so it goes first.
        let fuel = match task.goal {
            Goal::Answer(_) => task.fuel,
            Goal::Patterns { .. } if task.need == Need::Plainer => return Ok(Attempt::Idle),
            Goal::Patterns { .. } => {
                let offered = task
                    .budget
                    .fuel_left()
                    .map_or(0, |left| left.saturating_sub(CEILING));
                offered.max(CEILING.saturating_sub(self.spent))
            }
        };
        let slice = task.budget.with_fuel(fuel);
        let result = search.run(&slice);
        self.spent += slice.spent();
        Ok(match result {
            Ok(proved) => {
                self.is_over = true;
                Attempt::Found(vec![solver.knowledge.add_proof(proved)])
            }
            Err(stop) => {
                task.budget.check()?;
                match (stop, task.goal) {
                    (Stop::Fuel, Goal::Answer(_)) => Attempt::OutOfFuel,
                    _ => Attempt::Exhausted,
                }
            }
        })
    }
}
