//! Uses what earlier questions have taught.

use super::{Attempt, Method, Task};
use crate::arrange::Arrange;
use crate::pattern::Conjecture;
use crate::proof::Obstacle;
use crate::rules::{Fault, Position, Value};
use crate::solver::Solver;
use crate::solver::knowledge::Finding;

/// Answers a large question from a proof, before any search is tried.
#[derive(Default)]
pub(super) struct Shortcut {
    is_done: bool,
}

impl Method for Shortcut {
    fn begin(&mut self) {
        self.is_done = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        solver.recall_theorems();
        let proofs = solver
            .knowledge
            .findings()
            .iter()
            .filter(|finding| finding.proved().is_some());
        let proofs: Vec<Finding> = proofs.cloned().collect();
        let is_large = |parts: &[Position]| {
            parts.len() > 1000 || parts.iter().any(|part| part.size().1 > Value::Int(1 << 16))
        };
        let is_worthwhile = !proofs.is_empty()
            && task
                .goal
                .asked()
                .is_some_and(|asked| is_large(&asked.instance.parts));
        if std::mem::replace(&mut self.is_done, true) || !is_worthwhile {
            return Ok(Attempt::Exhausted);
        }
        Ok(Attempt::Found(proofs))
    }
}

/// Offers all that is known, with what was learned under other params.
#[derive(Default)]
pub(super) struct Recall {
    is_done: bool,
}

impl Method for Recall {
    fn begin(&mut self) {
        self.is_done = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(Attempt::Exhausted);
        }
        let game = solver.game.clone();
        let applies = |conjecture: &Conjecture| conjecture.statement().scope.allows_params(&game);
        let is_past_proof = task.goal.asked().is_some() && solver.lessons.is_past_proof(&game);
        let mut findings = Vec::new();
        for conjecture in solver.lessons.conjectures().into_iter().filter(applies) {
            if is_past_proof {
                findings.push(Finding::Conjectured(conjecture, Obstacle::LargeAutomata));
            } else {
                solver.weigh(conjecture, task.budget)?;
            }
        }
        findings.extend_from_slice(solver.knowledge.findings());
        findings.arrange_by(|finding| finding.proved().is_none());
        Ok(Attempt::Found(findings))
    }
}
