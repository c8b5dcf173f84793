//! Answers games on rows, boards and graphs by taking them apart into regions.

use super::{Attempt, Method, Need, Task};
use crate::budget::{Budget, MILLION, Stop};
use crate::cells::{CellWords, Declined, Store, Sum, Verdict, is_wide};
use crate::exact::Outcome;
use crate::pattern::{LawWords, Sentence};
use crate::rules::{Fault, Position, Value};
use crate::solver::{Answer, Basis, Means, Solver};

/// The fuel for telling the reduction of a question that plain search has answered.
const TELLING_FUEL: u64 = 200 * MILLION;

/// The fuel for the value of a large region, once the winner is known.
const VALUE_FUEL: u64 = 1500 * MILLION;

/// What the two rows of the table share.
#[derive(Default)]
pub(in crate::solver) struct CellWork {
    pub(in crate::solver) store: Store,
    /// The question that `stage` is about.
    parts: Vec<Position>,
    stage: Stage,
    /// Some question was declined, so later ones are unlikely to fare better.
    has_declined: bool,
}

#[derive(Default)]
enum Stage {
    #[default]
    New,
    /// The reading cannot be resumed, so each attempt starts again with all the fuel so far.
    Reading {
        fuel: u64,
    },
    Valuing(Sum),
    Over,
}

/// Reads the question, and values its regions with an ordinary share of the fuel.
#[derive(Default)]
pub(super) struct Regions {
    is_begun: bool,
}

/// Goes on with a large share of the fuel, where the regions are so small that the end is in sight.
/// Where they are larger, it makes one try for the value of a win.
#[derive(Default)]
pub(super) struct RegionsInReach {
    has_sought_value: bool,
}

impl Method for Regions {
    fn begin(&mut self) {
        self.is_begun = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(parts) = suitable_parts(solver, task) else {
            return Ok(Attempt::Exhausted);
        };
        let work = &mut solver.cells;
        if !std::mem::replace(&mut self.is_begun, true) || work.parts != parts {
            work.parts = parts.to_vec();
            work.stage = Stage::New;
        }
        let fuel = match work.stage {
            // Plain search has the first turn, unless the position is too wide for it.
            Stage::New if work.has_declined || !parts.iter().any(is_wide) => {
                work.stage = Stage::Reading { fuel: 0 };
                return Ok(Attempt::OutOfFuel);
            }
            Stage::New => task.fuel,
            Stage::Reading { fuel } => fuel + task.fuel,
            Stage::Valuing(_) | Stage::Over => return solver.value_regions(task.fuel, task.budget),
        };
        work.stage = Stage::Reading { fuel };
        let budget = task.budget.with_fuel(fuel);
        match Sum::of(&solver.game, parts, &mut work.store, &budget) {
            Ok(sum) if sum.is_searched() && solver.means == Means::Patterns => {
                work.give_up(Declined::Unsuited, task.budget)
            }
            Ok(sum) => {
                work.stage = Stage::Valuing(sum);
                solver.value_regions(task.fuel, task.budget)
            }
            Err(declined) => work.give_up(declined, task.budget),
        }
    }
}

impl Method for RegionsInReach {
    fn begin(&mut self) {
        self.has_sought_value = false;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(parts) = suitable_parts(solver, task).filter(|_| !self.has_sought_value) else {
            return Ok(Attempt::Exhausted);
        };
        let work = &solver.cells;
        let is_within_reach = match &work.stage {
            Stage::Valuing(sum) if work.parts == parts => sum.is_within_reach(&work.store),
            _ => return Ok(Attempt::Idle),
        };
        if is_within_reach {
            return solver.value_regions(task.fuel, task.budget);
        }
        if task.need != Need::Value {
            return Ok(Attempt::Idle);
        }
        self.has_sought_value = true;
        solver.value_regions(VALUE_FUEL, task.budget)
    }
}

fn suitable_parts<'a>(solver: &Solver, task: &Task<'a>) -> Option<&'a [Position]> {
    let instance = &task.goal.asked()?.instance;
    (Sum::suits(&solver.game) && !instance.is_unbuilt()).then_some(&instance.parts)
}

impl CellWork {
    /// Ends the attempt, and the work on this question too unless more fuel would help.
    fn give_up(&mut self, declined: Declined, budget: &Budget) -> Result<Attempt, Fault> {
        if declined == Declined::Stopped(Stop::Memory) {
            // This makes room for the other methods.
            *self = CellWork::default();
        }
        budget.check()?;
        if declined == Declined::Stopped(Stop::Fuel) {
            return Ok(Attempt::OutOfFuel);
        }
        self.stage = Stage::Over;
        self.has_declined = true;
        Ok(Attempt::Exhausted)
    }
}

impl Solver {
    fn value_regions(&mut self, fuel: u64, budget: &Budget) -> Result<Attempt, Fault> {
        let work = &mut self.cells;
        let Stage::Valuing(sum) = &mut work.stage else {
            return Ok(Attempt::Exhausted);
        };
        match sum.solve(&self.game, &mut work.store, &budget.with_fuel(fuel)) {
            Ok(verdict) if verdict.is_by_period && self.means == Means::Search => {
                work.give_up(Declined::Unsuited, budget)
            }
            Ok(verdict) => {
                if verdict.value.is_some() {
                    work.stage = Stage::Over;
                }
                work.has_declined = false;
                Ok(Attempt::Answered(self.answer_of_regions(verdict).into()))
            }
            Err(declined) => work.give_up(declined, budget),
        }
    }

    fn answer_of_regions(&self, verdict: Verdict) -> Answer {
        let basis = match verdict.is_by_period {
            true => Basis::Proved,
            false => Basis::Computed,
        };
        let mut answer = Answer::new(Outcome::first_if(verdict.step.is_some()), basis);
        answer.grundy = verdict.value.map(|value| Value::Int(value.into()));
        answer.best_move = verdict.step.map(|(part, step)| self.to_move(part, step));
        answer.sentence = Some(Sentence::Plain {
            law: LawWords::OnCells {
                reason: verdict.words,
            },
        });
        answer
    }

    /// How a question falls into runs, regions or coins, if it does so at once.
    pub(crate) fn tell_regions(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Option<CellWords> {
        let budget = budget.with_fuel(TELLING_FUEL);
        let store = &mut self.cells.store;
        let mut sum = Sum::of(&self.game, parts, store, &budget).ok()?;
        let words = sum.solve(&self.game, store, &budget).ok()?.words;
        (!matches!(words, CellWords::OneRegion | CellWords::Table { .. })).then_some(words)
    }
}
