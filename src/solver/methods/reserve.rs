//! Theorems whose laws are procedures, and so can be neither printed as formulas nor emitted.
//!
//! They wait for the methods that might find a law that can, and never stand in their way.

use super::theorem::{self, Theorem};
use super::{Attempt, Method, Need, Task};
use crate::budget::MILLION;
use crate::proof::Proved;
use crate::rules::Fault;
use crate::solver::Solver;
use crate::solver::goal::{Goal, Reach};
use crate::solver::knowledge::Finding;

/// The fuel that it lets go by before a first answer, and before it gives a law.
const BEFORE_ANSWER: u64 = 60 * MILLION;
const BEFORE_LAW: u64 = 960 * MILLION;

struct Reserve {
    theorem: Theorem,
    /// What the theorem gave, once it has been tried.
    proofs: Option<Vec<Proved>>,
    is_over: bool,
}

/// The method that keeps a theorem in reserve.
pub(super) fn keeping(theorem: Theorem) -> Box<dyn Method> {
    Box::new(Reserve {
        theorem,
        proofs: None,
        is_over: false,
    })
}

impl Method for Reserve {
    fn begin(&mut self) {
        self.is_over = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let is_useless = self.proofs.as_ref().is_some_and(Vec::is_empty);
        if self.is_over || is_useless || task.need == Need::Value {
            return Ok(Attempt::Exhausted);
        }
        let wait = match task.goal {
            Goal::Answer(_) if self.proofs.is_some() => 0,
            Goal::Answer(_) => BEFORE_ANSWER,
            Goal::Patterns { .. } => BEFORE_LAW,
        };
        if task.fuel_in_all < wait {
            return Ok(Attempt::OutOfFuel);
        }
        if self.proofs.is_none() {
            self.proofs = Some(theorem::apply(self.theorem, &solver.game, task.budget)?);
        }
        self.is_over = true;
        let Some(proved) = self.proofs.iter().flatten().next().cloned() else {
            return Ok(Attempt::Exhausted);
        };
        if let Some(asked) = task.goal.asked() {
            let answer = solver.apply(&Finding::Proved(proved), asked, task.budget)?;
            return Ok(answer.map_or(Attempt::Exhausted, |own| Attempt::Answered(own.into())));
        }
        let subject = proved.statement().subject;
        let like = task.goal.instance();
        Ok(
            match solver
                .knowledge
                .need(&solver.game, subject, like, Reach::Given)
            {
                Some(Need::Law | Need::Proof) => {
                    Attempt::Found(vec![solver.knowledge.add_proof(proved)])
                }
                _ => Attempt::Exhausted,
            },
        )
    }
}
