//! Answers a walk that never returns to a vertex, by a maximum matching.

use super::{Attempt, Method, Task};
use crate::budget::Stop;
use crate::exact::Outcome;
use crate::pattern::{LawWords, Sentence};
use crate::reduce::{Verdict, Walk};
use crate::rules::Fault;
use crate::solver::{Answer, Basis, Solver};

/// The work cannot be resumed, so each attempt starts again with all the fuel so far.
#[derive(Default)]
pub(super) struct ByMatching {
    fuel: u64,
    is_over: bool,
}

impl Method for ByMatching {
    fn begin(&mut self) {
        *self = ByMatching::default();
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let position = task
            .goal
            .asked()
            .and_then(|asked| asked.instance.position());
        let walk = position
            .filter(|_| !self.is_over)
            .and_then(|_| Walk::of(&solver.game));
        let (Some(position), Some(walk)) = (position, walk) else {
            return Ok(Attempt::Exhausted);
        };
        self.fuel += task.fuel;
        let verdict = walk.solve(position, &task.budget.with_fuel(self.fuel));
        task.budget.check()?;
        let step = match verdict {
            Ok(Verdict::Wins(step)) => Some(step),
            Ok(Verdict::Loses) => None,
            Err(Fault::Stopped(Stop::Fuel)) => return Ok(Attempt::OutOfFuel),
            // An error may lie on a move that the trail forbids. If not, search will tell it.
            Ok(Verdict::Silent) | Err(_) => return Ok(Attempt::Exhausted),
        };
        self.is_over = true;
        let mut answer = Answer::new(Outcome::first_if(step.is_some()), Basis::Proved);
        answer.grundy = step.is_none().then(|| 0.into());
        answer.best_move = step.map(|step| solver.to_move(0, step));
        answer.sentence = Some(Sentence::Plain {
            law: LawWords::Matching,
        });
        Ok(Attempt::Answered(answer.into()))
    }
}
