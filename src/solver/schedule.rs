//! Runs the table of methods in rounds of doubling fuel.
//!
//! Which method runs next, and for how long, follows from counted work alone. The caller's budget
//! can only end the whole schedule.

use std::ops::ControlFlow;

use super::goal::{Asked, Goal, Means, Wanted};
use super::knowledge::Finding;
use super::methods::{Attempt, METHODS, Method, Need, Role, Row, Task};
use super::{Answer, Basis, Solver};
use crate::budget::{Budget, MILLION};
use crate::pattern::Subject;
use crate::rules::Fault;

/// The allowance of the first round. A method may spend its weight times the allowance in all.
pub(super) const FIRST_ROUND: u64 = 15 * MILLION;
/// Where a law of the subject that a question needs less is first sought.
const ROUNDABOUT: u64 = 480 * MILLION;
const UNLIMITED: u64 = u64::MAX >> 8;

/// The allowances up to which an answer is held back while a better one is sought.
mod patience {
    use super::MILLION;

    /// For search to settle what a conjecture says.
    pub(super) const SEARCH: u64 = 240 * MILLION;
    pub(super) const HUGE_SEARCH: u64 = 120 * MILLION;
    pub(super) const PROOF: u64 = 480 * MILLION;
    /// For a Grundy value beside an outcome.
    pub(super) const VALUE_BY_SEARCH: u64 = 700 * MILLION;
    pub(super) const VALUE_BY_LAW: u64 = 240 * MILLION;
    pub(super) const MOVE: u64 = 1200 * MILLION;
    /// For a short formula beside a law that has none.
    pub(super) const PLAINER: u64 = 500 * MILLION;
    /// For a proof about all params beside one about those given.
    pub(super) const ALL_PARAMS: u64 = 960 * MILLION;
}

/// How far one method has come with one goal.
#[derive(Clone, Copy, Default)]
struct Turn {
    spent: u64,
    is_begun: bool,
    is_over: bool,
}

/// One goal, and the work on it so far.
pub(super) struct Agenda {
    goal: Goal,
    allowance: u64,
    turns: [Turn; METHODS.len()],
    best: Option<Answer>,
    /// Two conjectures gave different answers, so neither is believed, nor any other.
    is_contested: bool,
}

impl Agenda {
    pub(super) fn new(goal: Goal) -> Agenda {
        Agenda {
            goal,
            allowance: FIRST_ROUND,
            turns: [Turn::default(); METHODS.len()],
            best: None,
            is_contested: false,
        }
    }

    /// Works until nothing more is wanted or can be done. After a stop, `finish` still gives the best so far.
    pub(super) fn run(&mut self, solver: &mut Solver, budget: &Budget) -> Result<(), Fault> {
        while self.round(solver, budget)?.is_continue() {}
        Ok(())
    }

    /// The best answer so far.
    pub(super) fn best(&self) -> Option<&Answer> {
        self.best.as_ref()
    }

    /// The best answer.
    pub(super) fn finish(self, solver: &Solver) -> Option<Answer> {
        self.conclude(solver);
        self.best
    }

    /// Where the best answer is not computed, later questions as large wait for neither search nor proof.
    pub(super) fn conclude(&self, solver: &Solver) {
        let (Some(answer), Some(asked)) = (&self.best, self.goal.asked()) else {
            return;
        };
        let lacks_value = solver.game.rules().has_grundy() && answer.grundy.is_none();
        if self.allowance > patience::HUGE_SEARCH
            && (answer.basis != Basis::Computed || lacks_value)
            && !solver.lessons.is_past_search(asked.size())
        {
            solver.lessons.note_past_search(asked.size());
        }
        if self.allowance > patience::PROOF && !answer.is_certain() {
            solver.lessons.note_past_proof(&solver.game);
        }
    }

    /// Gives each method its turn, and doubles the allowance.
    pub(super) fn round(
        &mut self,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<ControlFlow<()>, Fault> {
        let mut methods = std::mem::take(&mut solver.methods);
        let mut rows = methods.iter_mut().enumerate();
        let flow = rows.try_fold(ControlFlow::Break(()), |flow, (place, method)| {
            let own = self.turn(place, method.as_mut(), solver, budget)?;
            Ok(if own.is_continue() { own } else { flow })
        });
        solver.methods = methods;
        self.allowance = (2 * self.allowance).min(UNLIMITED);
        flow
    }

    /// Lets one method use what it is owed. Continues if a later round may have work for it.
    fn turn(
        &mut self,
        place: usize,
        method: &mut dyn Method,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<ControlFlow<()>, Fault> {
        let row = &METHODS[place];
        loop {
            let turn = self.turns[place];
            let need = (!turn.is_over)
                .then(|| self.need(row.role, solver))
                .flatten();
            let (weight, start) = self.share(row);
            let Some((need, limit)) = need.filter(|(_, limit)| start <= *limit) else {
                return Ok(ControlFlow::Break(()));
            };
            let owed = weight * self.allowance.min(limit);
            if self.allowance < start || turn.spent >= owed {
                let is_done = turn.spent >= weight * limit;
                return Ok(if is_done {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                });
            }
            if !turn.is_begun {
                method.begin();
            }
            let metered = budget.with_fuel(u64::MAX);
            let task = Task {
                goal: &self.goal,
                need,
                subject: row.role.subject(&solver.game),
                fuel: owed - turn.spent,
                fuel_in_all: owed,
                budget: &metered,
            };
            let attempt = method.attempt(solver, &task)?;
            let spent = turn.spent + metered.spent();
            self.turns[place] = Turn {
                spent: if matches!(attempt, Attempt::OutOfFuel) {
                    spent.max(owed)
                } else {
                    spent
                },
                is_begun: true,
                is_over: matches!(attempt, Attempt::Exhausted),
            };
            match attempt {
                Attempt::Answered(answer) => self.offer(*answer),
                Attempt::Found(findings) => findings
                    .into_iter()
                    .try_for_each(|finding| self.consider(&finding, solver, budget))?,
                Attempt::Retracted => self.withdraw(solver, budget)?,
                Attempt::Idle => return Ok(ControlFlow::Break(())),
                Attempt::Advanced | Attempt::OutOfFuel | Attempt::Exhausted => {}
            }
        }
    }

    /// The weight and the start of a row for this goal.
    fn share(&self, row: &Row) -> (u64, u64) {
        let Some(asked) = self.goal.asked() else {
            return (row.weight, row.start);
        };
        let rules = asked.instance.game.rules();
        let adds_values = rules.has_grundy() && (asked.instance.parts.len() > 1 || rules.splits());
        let is_roundabout = match row.role {
            Role::GuessValues => !adds_values,
            Role::GuessOutcomes => adds_values,
            _ => false,
        };
        match row.role {
            // Search gets less of the work where it is unlikely to succeed.
            Role::Search if self.allowance > FIRST_ROUND && asked.size().is_huge() => {
                (1, row.start)
            }
            Role::Search if self.allowance > FIRST_ROUND && !rules.is_numeric() => {
                (row.weight / 2, row.start)
            }
            _ if is_roundabout && self.best.is_none() => (1, row.start.max(ROUNDABOUT)),
            _ => (row.weight, row.start),
        }
    }

    fn consider(
        &mut self,
        finding: &Finding,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<(), Fault> {
        let Goal::Answer(asked) = &self.goal else {
            return Ok(());
        };
        let tells_more = |best: &Answer| {
            let adds_value =
                finding.statement().subject == Subject::Grundy && best.grundy.is_none();
            adds_value || !best.is_certain() && (finding.proved().is_some() || best.lacks_move())
        };
        if self.best.as_ref().is_none_or(tells_more)
            && let Some(answer) = solver.apply(finding, asked, budget)?
        {
            self.offer(answer);
        }
        Ok(())
    }

    /// Drops a conjectured answer, and asks again all that is still believed.
    fn withdraw(&mut self, solver: &mut Solver, budget: &Budget) -> Result<(), Fault> {
        self.best.take_if(|best| !best.is_certain());
        self.best
            .iter_mut()
            .for_each(|best| best.conjectured_grundy = None);
        let findings = solver.knowledge.findings().to_vec();
        findings
            .iter()
            .try_for_each(|finding| self.consider(finding, solver, budget))
    }

    fn offer(&mut self, answer: Answer) {
        self.best = match self.best.take() {
            Some(held) if !held.contradicts(&answer) => Some(held.merged(answer)),
            Some(held) if held.is_certain() => Some(held),
            _ if answer.is_certain() => Some(answer),
            None if !self.is_contested => Some(answer),
            _ => {
                self.is_contested = true;
                None
            }
        };
    }

    /// What is wanted of the methods of a role, and up to which allowance.
    fn need(&self, role: Role, solver: &Solver) -> Option<(Need, u64)> {
        if role == Role::GuessValues && !solver.game.rules().has_grundy() {
            return None;
        }
        let is_allowed = match solver.means {
            Means::Search => matches!(role, Role::Search | Role::Reduce | Role::Decompose),
            Means::Patterns => role != Role::Search,
            Means::Any => true,
        };
        match (&self.goal, &self.best) {
            (Goal::Answer(_), _) if !is_allowed => None,
            (Goal::Answer(_), None) => (role != Role::Reply).then_some((Need::Law, UNLIMITED)),
            (Goal::Answer(asked), Some(best)) => need_beyond(best, asked, role, solver),
            (
                Goal::Patterns {
                    subjects,
                    like,
                    reach,
                },
                _,
            ) => {
                let standing = |subject| {
                    solver
                        .knowledge
                        .need(&solver.game, subject, like.as_ref(), *reach)
                };
                let first_of = |wanted: &[Need]| {
                    let mut needs = subjects.iter().filter_map(|&subject| standing(subject));
                    needs.find(|need| wanted.contains(need))
                };
                let need = match role {
                    Role::Search | Role::Reduce | Role::Reply => return None,
                    Role::Recall => Need::Law,
                    Role::Decompose if !subjects.contains(&Subject::Grundy) => return None,
                    Role::Decompose => {
                        standing(Subject::Grundy).filter(|&own| own != Need::AllParams)?
                    }
                    Role::Prove => first_of(&[Need::Law, Need::Proof])?,
                    Role::Induce => {
                        first_of(&[Need::Law, Need::Proof]).or(first_of(&[Need::AllParams]))?
                    }
                    Role::GuessOutcomes | Role::GuessValues => standing(
                        Some(role.subject(&solver.game)).filter(|own| subjects.contains(own))?,
                    )?,
                };
                let limit = match need {
                    Need::Plainer => patience::PLAINER,
                    Need::AllParams => patience::ALL_PARAMS,
                    _ => UNLIMITED,
                };
                Some((need, limit))
            }
        }
    }
}

/// What could still improve an answer.
fn need_beyond(best: &Answer, asked: &Asked, role: Role, solver: &Solver) -> Option<(Need, u64)> {
    let lacks_value = solver.game.rules().has_grundy() && best.grundy.is_none();
    let search = |usual: u64| match asked.size() {
        size if solver.lessons.is_past_search(size) => FIRST_ROUND,
        size if size.is_huge() => patience::HUGE_SEARCH,
        _ => usual,
    };
    let wants_value = lacks_value && asked.wanted == Wanted::Everything;
    let wants_move = best.lacks_move() && asked.wanted >= Wanted::Move;
    Some(match (role, best.basis) {
        (Role::Search, Basis::Computed) if wants_value => {
            (Need::Value, search(patience::VALUE_BY_SEARCH))
        }
        (Role::Search, Basis::Proved) if wants_value => {
            (Need::Value, search(patience::HUGE_SEARCH))
        }
        (_, Basis::Computed) => return None,
        (Role::Induce, Basis::Conjectured { .. }) => (Need::Proof, patience::PROOF),
        (Role::Recall | Role::Prove | Role::Induce | Role::GuessValues | Role::Decompose, _)
            if lacks_value =>
        {
            match best.conjectured_grundy {
                None => (Need::Value, patience::VALUE_BY_LAW),
                Some(_) => (Need::Proof, patience::VALUE_BY_LAW),
            }
        }
        (_, Basis::Proved) => return None,
        (Role::Search, _) => (Need::Proof, search(patience::SEARCH)),
        (Role::Reply, _) if wants_move => (Need::Move, patience::MOVE),
        (Role::Reply, _) => return None,
        (Role::Reduce | Role::Decompose, _) => (Need::Proof, 2 * search(patience::SEARCH)),
        _ if solver.lessons.is_past_proof(&solver.game) => (Need::Proof, FIRST_ROUND),
        _ => (Need::Proof, patience::PROOF),
    })
}
