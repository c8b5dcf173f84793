//! Answers partisan sums by their values, and misère sums on their reduced forms.

use super::{Attempt, Method, Task};
use crate::budget::{MILLION, Stop};
use crate::pattern::Instance;
use crate::rules::Fault;
use crate::solver::values::{Play, Way};
use crate::solver::{Answer, Means, Solver};

/// The fuel for reading a law at a question.
const LAW_FUEL: u64 = 3000 * MILLION;

/// Computes the values of the parts, or of the regions of one board.
#[derive(Default)]
pub(super) struct Values;

/// Reads them from a law, where they are all numbers.
#[derive(Default)]
pub(super) struct NumberLaws {
    is_tried: bool,
}

#[derive(Default)]
pub(super) struct WildSums;

/// The sum that a task asks about, if its game has values of this kind, and whether it has or gets several parts.
fn sum<'a>(solver: &Solver, task: &Task<'a>, play: Play) -> Option<(&'a Instance, bool)> {
    let instance = &task.goal.asked()?.instance;
    let rules = solver.game.rules();
    let suits = rules.partisan == (play == Play::Normal)
        && Play::of(&solver.game).is_ok_and(|own| own == play);
    (suits && !instance.is_unbuilt())
        .then_some((instance, instance.parts.len() > 1 || rules.splits()))
}

/// Values look at runs of moves by one side, which play may never reach. So a cycle or an error there is left to search.
fn attempt(
    solver: &mut Solver,
    task: &Task<'_>,
    result: Result<Answer, Fault>,
) -> Result<Attempt, Fault> {
    match result {
        Ok(answer) => return Ok(Attempt::Answered(answer.into())),
        Err(Fault::Stopped(Stop::Fuel | Stop::Time | Stop::Cancelled)) => {
            task.budget.check()?;
            return Ok(Attempt::OutOfFuel);
        }
        Err(Fault::Stopped(Stop::Memory)) => solver.forget_values(),
        Err(_) => {}
    }
    Ok(Attempt::Exhausted)
}

impl Method for Values {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some((instance, is_sum)) =
            sum(solver, task, Play::Normal).filter(|_| solver.means != Means::Patterns)
        else {
            return Ok(Attempt::Exhausted);
        };
        let way = if is_sum { Way::Exactly } else { Way::IfApart };
        let budget = task.budget.with_fuel(task.fuel);
        let result = solver.adding(&instance.parts, |sum| {
            sum.answer(instance.mover, way, &budget)
        });
        attempt(solver, task, result)
    }
}

impl Method for NumberLaws {
    fn begin(&mut self) {
        self.is_tried = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let is_tried = std::mem::replace(&mut self.is_tried, true);
        let Some((instance, _)) = sum(solver, task, Play::Normal).filter(|_| !is_tried) else {
            return Ok(Attempt::Exhausted);
        };
        if !solver.adding(&instance.parts, |sum| sum.has_law(task.budget))? {
            return Ok(Attempt::Exhausted);
        }
        let budget = task.budget.with_fuel(LAW_FUEL);
        let result = solver.adding(&instance.parts, |sum| {
            sum.answer(instance.mover, Way::ByLaw, &budget)
        });
        attempt(solver, task, result)
    }
}

impl Method for WildSums {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let is_huge = task
            .goal
            .asked()
            .is_some_and(|asked| asked.size().is_huge());
        let Some((instance, true)) = sum(solver, task, Play::Misere).filter(|_| !is_huge) else {
            return Ok(Attempt::Exhausted);
        };
        let budget = task.budget.with_fuel(task.fuel);
        let result = solver.adding(&instance.parts, |sum| sum.misere_answer(&budget));
        attempt(solver, task, result)
    }
}
