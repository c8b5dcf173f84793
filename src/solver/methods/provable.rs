//! Learns for the prover: over all that play can lead to, and only in words that it has axioms for.
//! What it finds is never believed without a proof.

use super::learn::new_study;
use super::{Attempt, Method, Need, Task};
use crate::budget::{Budget, MILLION};
use crate::learn::{Family, Lesson, Vocabulary};
use crate::pattern::{Input, Instance, Law, Params, Property, Scope, Statement};
use crate::proof::unreadable;
use crate::rules::{Expr, Fault};
use crate::solver::{Finding, Solver};

const PLANNING_FUEL: u64 = 200 * MILLION;
/// All the questions about one set of rules wait for this much together.
const FUEL_FOR_ANSWERS: u64 = 1600 * MILLION;

#[derive(Default)]
pub(super) struct Provable {
    families: Vec<Family>,
    /// `None` until the goal is begun.
    planned_for: Option<Need>,
}

/// There are none unless the prover can read the rules.
fn families(solver: &Solver, task: &Task<'_>, budget: &Budget) -> Vec<Family> {
    let game = &solver.game;
    let mut nothing = Statement::of_formula(game, task.subject, 0.into());
    nothing.scope.params = Params::Any;
    let is_about_openings = task.goal.instance().is_some_and(Instance::is_unbuilt);
    if is_about_openings || unreadable(game, &nothing, budget).is_some() {
        return Vec::new();
    }
    let anchors = Instance::anchors(game, task.goal.instance());
    let mut families = Family::closed(&anchors, budget);
    if task.need == Need::Law {
        // The usual learner has all else covered.
        families.drain(..families.len().min(1));
        families.retain(|own| game.rules().is_numeric() && own.scope.params == Params::Any);
    } else if let Some(family) = Family::after_opening(&anchors[0], budget) {
        families.insert(0, family);
    }
    families
        .iter_mut()
        .for_each(|own| own.vocabulary = Vocabulary::Provable);
    families
}

/// The law of what an opening move leaves, joined with each conjecture that may hold before it.
fn joined(solver: &Solver, later: &Statement) -> Vec<Statement> {
    let game = &solver.game;
    let is_held = |own: &&Property| matches!(own, Property::Held(Input::Field(_), _));
    let (flags, others): (Vec<_>, Vec<_>) = later.scope.properties.iter().partition(is_held);
    let Some(is_later) = flags
        .iter()
        .filter_map(|own| own.expr(game))
        .reduce(Expr::and)
    else {
        return vec![later.clone()];
    };
    let join = |earlier: &Statement| {
        Some(Statement {
            subject: later.subject,
            law: Law::of_formula(
                later
                    .formula(game)?
                    .when(is_later.clone(), earlier.formula(game)?),
            ),
            scope: Scope {
                properties: others.iter().copied().cloned().collect(),
                ..later.scope.clone()
            },
        })
    };
    let statements = solver.knowledge.findings().iter().map(Finding::statement);
    statements
        .filter(|own| own.subject == later.subject)
        .filter_map(join)
        .collect()
}

impl Method for Provable {
    fn begin(&mut self) {
        self.planned_for = None;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Task {
            subject, budget, ..
        } = *task;
        let is_wanted = match task.need {
            Need::Proof if task.goal.asked().is_some() => {
                solver.lessons.count_provable(0) < FUEL_FOR_ANSWERS
            }
            Need::Law | Need::Proof | Need::AllParams => true,
            Need::Value | Need::Move | Need::Plainer => false,
        };
        if !is_wanted || solver.next_offer(task).is_some() {
            return Ok(Attempt::Idle);
        }
        if self.planned_for != Some(task.need) {
            self.families = families(solver, task, &budget.with_fuel(PLANNING_FUEL));
            budget.check()?;
            self.planned_for = Some(task.need);
        }
        let stages = self
            .families
            .iter()
            .filter_map(|own| Some((solver.lessons.stage(own, subject)?, own)));
        let Some((_, family)) = stages.min_by_key(|own| own.0) else {
            solver.lessons.count_provable(budget.spent());
            return Ok(Attempt::Idle);
        };
        let mut study = match solver.lessons.take(family, subject) {
            Some(study) => study,
            None => new_study(solver, family, subject, budget)?,
        };
        let hunch = match study.step(None, budget)? {
            Lesson::Learned(conjecture) => Some(conjecture.statement().clone()),
            Lesson::Unsupported(statement) => Some(statement),
            Lesson::Nothing => None,
        };
        solver.lessons.count_provable(budget.spent());
        study.reopen();
        solver.lessons.put_back(family, subject, study);
        let mut found = Vec::new();
        for statement in hunch.map(|own| joined(solver, &own)).unwrap_or_default() {
            found.extend(solver.seek_proof(&statement, budget)?);
        }
        Ok(Attempt::Found(found))
    }
}
