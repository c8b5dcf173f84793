//! Answers by searching whole stretches of one field at once.

use super::{Attempt, Method, Need, Task};
use crate::budget::{MILLION, Stop};
use crate::pattern::{Input, LawWords, Phrase, Sentence, magnitude};
use crate::rules::Fault;
use crate::solver::goal::Means;
use crate::solver::{Answer, Basis, Solver};
use crate::stretch::{Halt, StretchSearch};

/// Until it has served once, it lets this much fuel go by, since a law would explain more.
const DEFERENCE: u64 = 100 * MILLION;
const MOVE_FUEL: u64 = 500 * MILLION;

#[derive(Default)]
pub(super) struct ByStretches {
    searches: Option<Vec<StretchSearch>>,
    has_served: bool,
    /// The axes that have failed at this goal.
    failed: Vec<usize>,
}

impl Method for ByStretches {
    fn begin(&mut self) {
        self.failed.clear();
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let asked = task.goal.asked();
        let position = asked.and_then(|asked| asked.instance.position());
        let (Some(asked), Some(position)) = (asked, position) else {
            return Ok(Attempt::Exhausted);
        };
        if task.need == Need::Value || solver.means == Means::Patterns {
            return Ok(Attempt::Exhausted);
        }
        if !self.has_served && task.fuel_in_all < DEFERENCE {
            return Ok(Attempt::OutOfFuel);
        }
        let searches = self
            .searches
            .get_or_insert_with(|| StretchSearch::all_of(&solver.game));
        let size = |search: &&mut StretchSearch| magnitude(&position.0[search.axis()]);
        let untried = searches.iter_mut().rev();
        let untried = untried.filter(|search| !self.failed.contains(&search.axis()));
        let Some(search) = untried.max_by_key(size) else {
            return Ok(Attempt::Exhausted);
        };
        let question = asked.question();
        let result = search.solve(position, question.left, &task.budget.with_fuel(task.fuel));
        let (outcome, reply) = match result {
            Ok(found) => found,
            Err(Halt::Stopped(Stop::Fuel | Stop::Time | Stop::Cancelled)) => {
                task.budget.check()?;
                return Ok(Attempt::OutOfFuel);
            }
            Err(_) => {
                search.forget();
                self.failed.push(search.axis());
                return Ok(Attempt::Advanced);
            }
        };
        self.has_served = true;
        let name = Phrase::of_input(&solver.game, Input::Field(search.axis()));
        let finishing = task.budget.for_finishing(MOVE_FUEL);
        let mut answer = Answer::new(outcome, Basis::Proved);
        answer.best_move = reply
            .filter(|_| question.wants_move)
            .and_then(|to| solver.move_to(question.parts, question.left, 0, &[to], &finishing));
        answer.sentence = Some(Sentence::Plain {
            law: LawWords::Stretches { name },
        });
        Ok(Attempt::Answered(answer.into()))
    }
}
