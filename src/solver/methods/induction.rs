//! Offers each conjecture and each hunch to the prover by induction.

use super::{Attempt, Method, Need, Task};
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{Fit, Instance, Law, Params, Statement, Subject, fit};
use crate::proof::{Setback, induce};
use crate::rules::{Cmp, Fault, Game, Kind};
use crate::solver::{Finding, Solver};

const INDUCTION_FUEL: u64 = 900 * MILLION;
const FIT_FUEL: u64 = 60 * MILLION;

#[derive(Default)]
pub(super) struct ByInduction;

/// Where the lost positions are those at which some number is 0, that number may be the Grundy value.
fn as_value(game: &Game, losing: &Statement) -> Option<Statement> {
    let formula = losing
        .formula(game)
        .filter(|_| losing.subject == Subject::Losing)?;
    let Kind::Compare(comparisons, operands) = formula.kind else {
        return None;
    };
    (comparisons[..] == [Cmp::Eq] && operands[1].number() == Some(0)).then(|| Statement {
        subject: Subject::Grundy,
        law: Law::of_formula(operands[0].clone()),
        scope: losing.scope.clone(),
    })
}

/// The statements whose proof would meet a need, the latest first.
fn candidates(solver: &Solver, need: Need) -> Vec<Statement> {
    let known = solver.knowledge.findings().iter().filter_map(|finding| {
        let mut statement = finding.statement().clone();
        match (finding, need) {
            (Finding::Conjectured(..), _) => Some(statement),
            // What is proved for these params may name them, and then hold for others.
            (Finding::Proved(_), Need::AllParams) if statement.scope.params != Params::Any => {
                statement.scope.params = Params::Any;
                let formula = statement.formula(&solver.game)?;
                formula
                    .has(&mut |kind| matches!(kind, Kind::Param(_)))
                    .then_some(statement)
            }
            (Finding::Proved(_), Need::Value) => as_value(&solver.game, &statement),
            (Finding::Proved(_), _) => None,
        }
    });
    let mut statements =
        Vec::from_iter(solver.knowledge.hunches.iter().cloned().chain(known).rev());
    statements.retain(|own| match need {
        Need::Value => own.subject == Subject::Grundy,
        Need::AllParams => own.scope.params == Params::Any,
        _ => true,
    });
    statements
}

impl Solver {
    /// Whether a proof of this subject is known that is about as many params, and holds at the anchors.
    fn has_proof_like(&self, statement: &Statement, anchors: &[Instance]) -> bool {
        let proofs = self.knowledge.findings().iter().filter_map(Finding::proved);
        proofs.map(|own| own.statement()).any(|own| {
            let holds = |anchor: &Instance| match anchor.parts.is_empty() {
                true => own.scope.is_total(&self.game),
                false => own.scope.covers(anchor),
            };
            own.subject == statement.subject
                && (own.scope.params == Params::Any || statement.scope.params != Params::Any)
                && anchors.iter().all(holds)
        })
    }

    /// The next statement that is worth offering to induction.
    pub(super) fn next_offer(&self, task: &Task<'_>) -> Option<Statement> {
        let mut candidates = candidates(self, task.need);
        candidates.retain(|own| self.may_offer(own));
        let anchors = || Instance::anchors(&self.game, task.goal.instance());
        candidates
            .into_iter()
            .find(|own| !self.has_proof_like(own, &anchors()))
    }

    /// Learns what it can from a failure. True if the statement has turned out to be false.
    fn take_lesson(
        &mut self,
        statement: &Statement,
        setback: Setback,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.lessons.note_unproved(statement, &setback.obstacle);
        self.knowledge.note_obstacle(statement, setback.obstacle);
        let Some(suspect) = setback.suspect else {
            return Ok(false);
        };
        self.lessons.confront(&suspect, budget);
        let is_false =
            fit(statement, statement, &suspect, &budget.with_fuel(FIT_FUEL)) == Fit::Contradicts;
        budget.check()?;
        Ok(is_false)
    }
}

impl Method for ByInduction {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(statement) = &solver.next_offer(task) else {
            return Ok(Attempt::Idle);
        };
        let anchors = Instance::anchors(&solver.game, task.goal.instance());
        let result = induce(
            &solver.game,
            statement,
            &anchors,
            &task.budget.with_fuel(INDUCTION_FUEL),
        );
        task.budget.check()?;
        solver.knowledge.offered.push(statement.clone());
        let setback = match result {
            Ok(proved) => return Ok(Attempt::Found(vec![solver.add_theorem(proved)])),
            Err(setback) => setback,
        };
        let is_believed = solver.knowledge.believes(statement);
        if solver.take_lesson(statement, setback, task.budget)? && is_believed {
            solver.retract(statement);
            return Ok(Attempt::Retracted);
        }
        Ok(Attempt::Advanced)
    }
}
