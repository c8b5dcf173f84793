//! Reads shapes of law off tables: periods, recurrences, stretches and automata.

use std::sync::Arc;

use super::{Attempt, Method, Need, Task};
use crate::budget::{Budget, MILLION};
use crate::exact::{AXES, Grid};
use crate::form::bounding_ranges;
use crate::pattern::{Guess, Instance, Sheet, Subject, magnitude, rule_constants, shapes};
use crate::rules::{Fault, Game, Value};
use crate::solver::Solver;
use crate::solver::knowledge::Finding;

/// A table, and what is sought in it.
#[derive(Clone, Debug, PartialEq)]
enum Survey {
    Sequences,
    /// Stretches that reach this far.
    Stretches(i64),
    Automata,
    /// Long rows, between these corners.
    Rows(Vec<i64>, Vec<i64>),
    /// The start, for small values of these params.
    Openings(Vec<usize>, crate::Player),
}

#[derive(Default)]
pub(super) struct Shapes {
    done: Vec<Survey>,
}

const TABLE_FUEL: u64 = 500 * MILLION;
const FITTING_FUEL: u64 = 500 * MILLION;
/// A field with no more values than this is a state, which a period may run beside.
const STATES: i64 = 8;

/// Rows along the largest field. The others take all their values if those are few, and otherwise the question's.
fn rows(game: &Game, question: Option<&Instance>, budget: &Budget) -> Option<Vec<Survey>> {
    let fields = &game.rules().fields;
    let bounds = bounding_ranges(game, None);
    let bound = |field: usize| {
        let range = bounds[field].as_ref()?;
        Some((
            i64::try_from(range.start()).ok()?,
            i64::try_from(range.end()).ok()?,
        ))
        .filter(|(low, high)| high.saturating_sub(*low) < STATES)
    };
    let size = |field: usize| {
        question
            .iter()
            .flat_map(|question| &question.parts)
            .map(|part| magnitude(&part.0[field]))
            .max()
    };
    let axis = (0..fields.len())
        .filter(|&field| bound(field).is_none())
        .max_by_key(|&field| size(field))?;
    let range = |field: usize| {
        let mut values = question?.parts.iter().map(|part| part.0[field].as_i64());
        let first = values.next()??;
        let (low, high) = values.try_fold((first, first), |(low, high), value| {
            Some((low.min(value?), high.max(value?)))
        })?;
        (high < low.saturating_add(4 * STATES) && low.unsigned_abs() < 10_000)
            .then_some((low, high))
    };
    let ranges = (0..fields.len()).map(|field| {
        if field == axis {
            Some((0, 0))
        } else {
            bound(field).or_else(|| range(field))
        }
    });
    let (low, high): (Vec<i64>, Vec<i64>) = ranges.collect::<Option<_>>()?;
    // A period is often about as long as some number of the rules.
    let numbers = game
        .params
        .iter()
        .cloned()
        .chain(rule_constants(game, budget));
    let numbers = numbers
        .filter_map(|value| magnitude(&value).as_i64())
        .chain(high.iter().copied());
    if game
        .params
        .iter()
        .any(|param| magnitude(param) > Value::Int(1 << 16))
    {
        return None;
    }
    let least = 16
        * numbers
            .filter(|&number| number <= 1 << 16)
            .fold(256, i64::max);
    let width: i64 = low
        .iter()
        .zip(&high)
        .map(|(low, high)| high - low + 1)
        .product();
    let lengths = [least, 16 * least, 128 * least]
        .into_iter()
        .filter(|length| length * width <= 1 << 22);
    let survey = |length: i64| {
        let mut corners = [low.clone(), high.clone()];
        corners[0][axis] = if fields[axis].signed { -length } else { 0 };
        corners[1][axis] = length - 1;
        let [low, high] = corners;
        Survey::Rows(low, high)
    };
    Some(lengths.map(survey).collect())
}

/// The one or two params that are too large for search.
fn openings(opening: &Instance) -> Option<Survey> {
    let game = &opening.game;
    let free = (0..game.params.len())
        .filter(|&param| game.params[param].is_integer() && !game.is_derived(param));
    let mut free: Vec<usize> = free.collect();
    if free
        .iter()
        .any(|&param| game.params[param] > Value::Int(12))
    {
        free.retain(|&param| game.params[param] > Value::Int(12));
    }
    (1..=2)
        .contains(&free.len())
        .then_some(Survey::Openings(free, opening.mover))
}

fn surveys(solver: &mut Solver, task: &Task<'_>) -> Result<Vec<Survey>, Fault> {
    let game = solver.game.clone();
    let rules = game.rules();
    let question = task.goal.instance();
    let mut surveys = Vec::new();
    let is_of_use = task.subject == Subject::Grundy
        || question.is_none_or(|question| question.parts.len() == 1);
    if rules.is_numeric() && rules.fields.len() <= AXES && !rules.partisan && is_of_use {
        let largest = question
            .iter()
            .flat_map(|question| &question.parts)
            .map(|part| part.size().1)
            .max();
        let horizon = largest.map_or(0, |largest| {
            largest
                .as_i64()
                .map_or(1 << 62, |largest| 1 << (largest.max(1).ilog2() + 1).min(62))
        });
        let mut rows = rows(&game, question, &task.budget.with_fuel(100 * MILLION))
            .unwrap_or_default()
            .into_iter();
        // A table that ends far short of a param shows only how play begins.
        let is_reached = game
            .params
            .iter()
            .all(|param| magnitude(param) <= Value::Int(1 << 14));
        surveys.extend(is_reached.then_some(Survey::Sequences));
        surveys.extend((rules.fields.len() == 1).then_some(Survey::Stretches(horizon)));
        surveys.extend(rows.next());
        surveys.extend(is_reached.then_some(Survey::Automata));
        surveys.extend(rows.filter(|_| task.need == Need::Law));
    }
    if task.need == Need::Law && task.subject == Subject::Losing && rules.start.is_some() {
        let own = Instance {
            game: game.clone(),
            parts: Vec::new(),
            mover: Default::default(),
            is_opening: true,
        };
        let opening = Some(question.unwrap_or(&own)).filter(|question| question.is_opening);
        if let Some(survey) = opening.and_then(openings) {
            surveys.insert(surveys.len().min(3), survey);
        }
    }
    Ok(surveys)
}

/// The first of the guesses that becomes a finding.
fn first_found(
    solver: &mut Solver,
    sheet: &Sheet,
    guesses: impl Iterator<Item = Guess>,
    budget: &Budget,
) -> Result<Vec<Finding>, Fault> {
    for guess in guesses {
        if let Some(found) = solver.try_guess(&guess, sheet.evidence(), budget)? {
            return Ok(vec![found]);
        }
    }
    Ok(Vec::new())
}

impl Survey {
    fn sheet(
        &self,
        solver: &mut Solver,
        subject: Subject,
        budget: &Budget,
    ) -> Result<Option<Arc<Sheet>>, Fault> {
        let game = &solver.game;
        let limited = budget.with_fuel(TABLE_FUEL);
        Ok(match self {
            Survey::Sequences | Survey::Stretches(_) | Survey::Automata => {
                solver.cube(subject, budget)?
            }
            Survey::Rows(low, high) => Sheet::of_rows(
                game,
                subject,
                &Grid {
                    low: low.clone(),
                    high: high.clone(),
                },
                &limited,
            )
            .map(Arc::new),
            Survey::Openings(params, mover) => {
                let like = Instance {
                    game: game.clone(),
                    parts: Vec::new(),
                    mover: *mover,
                    is_opening: true,
                };
                Sheet::of_openings(&like, params, &limited).map(Arc::new)
            }
        })
    }

    fn run(
        &self,
        solver: &mut Solver,
        subject: Subject,
        budget: &Budget,
    ) -> Result<Option<Vec<Finding>>, Fault> {
        let Some(sheet) = self.sheet(solver, subject, budget)? else {
            return Ok(None);
        };
        let fitting = budget.with_fuel(FITTING_FUEL / 2);
        let sequences = || {
            shapes::periods(&sheet)
                .into_iter()
                .chain(shapes::halving(&sheet))
        };
        let automata = || shapes::automata(&sheet, &fitting);
        let found = match self {
            Survey::Sequences => first_found(solver, &sheet, sequences(), budget),
            Survey::Stretches(horizon) => first_found(
                solver,
                &sheet,
                shapes::stretches(&sheet, *horizon, &budget.with_fuel(4 * FITTING_FUEL))
                    .into_iter(),
                budget,
            ),
            Survey::Automata => first_found(solver, &sheet, automata(), budget),
            Survey::Rows(..) if sheet.axes.len() > 1 || solver.game.fields().count() == 1 => {
                first_found(solver, &sheet, sequences(), budget)
            }
            Survey::Rows(..) | Survey::Openings(..) => {
                first_found(solver, &sheet, sequences().chain(automata()), budget)
            }
        };
        found.map(Some)
    }
}

impl Method for Shapes {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let is_wanted = match task.need {
            Need::Law | Need::Value => true,
            Need::Proof => solver.prover(task.budget)?.is_ok(),
            Need::Move | Need::Plainer | Need::AllParams => false,
        };
        if !is_wanted {
            return Ok(Attempt::Idle);
        }
        let surveys = surveys(solver, task)?;
        let Some(survey) = surveys.iter().find(|survey| !self.done.contains(survey)) else {
            return Ok(Attempt::Idle);
        };
        let found = survey.run(solver, task.subject, task.budget)?;
        task.budget.check()?;
        self.done.push(survey.clone());
        // Where short rows could not be filled, longer ones cannot.
        if found.is_none() && matches!(survey, Survey::Rows(..)) {
            self.done.extend(
                surveys
                    .into_iter()
                    .filter(|other| matches!(other, Survey::Rows(..))),
            );
        }
        Ok(Attempt::Found(found.unwrap_or_default()))
    }
}
