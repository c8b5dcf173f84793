//! Recognises games whose moves subtract the same vectors from every position.

use super::HeapRules;
use super::line::Line;
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::form::{Atom, Condition, Facts, Form, Move, Term};
use crate::rules::Game;

/// The move from p to `p - offset`, and with a step those to `p - offset - k × step` for every k, as long as no field
/// turns negative. Neither vector is zero or has a negative entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub(crate) offset: Vec<i64>,
    pub(crate) step: Option<Vec<i64>>,
}

/// A rule with more targets than this, but not all those of a ray, is quicker as a sliding window.
const WINDOW: i64 = 32;

/// The moves among the positions up to `corner`, in order, if all are shifts and nothing else ends or limits play.
pub(crate) fn shifts(game: &Game, corner: &[i64], budget: &Budget) -> Option<Vec<Shift>> {
    let rules = game.rules();
    let is_open = rules.requires.is_empty()
        && rules.endings.is_empty()
        && rules.fields.iter().all(|f| !f.signed);
    if !is_open || !rules.is_numeric() || rules.partisan || rules.scores() || rules.splits() {
        return None;
    }
    let shifts = of_moves(game).or_else(|| of_takes(game, corner[0], budget))?;
    Some(Shift::within(shifts, corner))
}

impl Shift {
    /// The same moves among the positions up to `corner`, in order.
    pub(crate) fn within(mut shifts: Vec<Shift>, corner: &[i64]) -> Vec<Shift> {
        let fits = |vector: &[i64]| vector.iter().zip(corner).all(|(entry, most)| entry <= most);
        shifts.retain(|shift| fits(&shift.offset));
        for shift in &mut shifts {
            shift.step = shift.step.take().filter(|step| fits(step));
        }
        shifts.arrange();
        shifts.dedup();
        shifts
    }
}

/// On one heap the counts may be any set, such as the squares.
fn of_takes(game: &Game, largest: i64, budget: &Budget) -> Option<Vec<Shift>> {
    let heap = HeapRules::of(game, largest.try_into().ok()?, budget)
        .filter(|heap| heap.clears.is_empty())?;
    let shift = |count: usize| Shift {
        offset: vec![count as i64],
        step: None,
    };
    heap.takes
        .iter()
        .map(|take| (take.from == take.count).then(|| shift(take.count)))
        .collect()
}

fn of_moves(game: &Game) -> Option<Vec<Shift>> {
    let form = Form::of(&crate::form::specialise(game, 64), 0).ok()?;
    if form.hazards().next().is_some() {
        return None;
    }
    let facts = &form.positions.facts;
    let of_move = |lowered: &Move| match lowered.variables.len() {
        0 => of_point(lowered, facts),
        _ => of_line(lowered, facts),
    };
    let all: Option<Vec<_>> = form.moves.iter().map(of_move).collect();
    Some(all?.concat())
}

/// How far the target lies below the position, if that is the same everywhere.
fn offset(target: &[Term]) -> Option<Vec<i64>> {
    let entry = |(axis, field): (usize, &Term)| {
        let fall = (&Term::from(Atom::Field(axis)) - field).as_i64()?;
        (0..1 << 28).contains(&fall).then_some(fall)
    };
    let offset: Vec<i64> = target
        .iter()
        .enumerate()
        .map(entry)
        .collect::<Option<_>>()?;
    offset.iter().any(|&fall| fall > 0).then_some(offset)
}

/// Whether the guard lets through every target that has no negative field and meets `given`.
fn is_unhindered(lowered: &Move, target: &[Term], facts: &Facts, given: Vec<Condition>) -> bool {
    let signs = target.iter().cloned().map(Condition::natural);
    let known = facts.with(signs.chain(given));
    lowered.guard.iter().all(|condition| known.imply(condition))
}

fn of_point(lowered: &Move, facts: &Facts) -> Option<Vec<Shift>> {
    let target = lowered.target()?;
    let offset = offset(target)?;
    let shift = Shift { offset, step: None };
    is_unhindered(lowered, target, facts, Vec::new()).then(|| vec![shift])
}

/// The variable rises with the fields, so the target nearest to the position is at an upper bound.
fn of_line(lowered: &Move, facts: &Facts) -> Option<Vec<Shift>> {
    let line = Line::of(lowered)?;
    let target = lowered.target()?;
    let step = &line.direction;
    if step.iter().any(|&entry| entry < 0) {
        return None;
    }
    let variable = Atom::Variable(0);
    let own = Term::from(variable.clone());
    line.highs.iter().find_map(|nearest| {
        let first = target
            .iter()
            .map(|field| field.substitute(&variable, nearest));
        let offset = offset(&Vec::from_iter(first))?;
        let counts = line
            .lows
            .iter()
            .filter_map(|low| (nearest - low).plus(1).as_i64());
        let count = counts.min();
        let mut within = vec![Condition::at_most(&own, nearest)];
        within.extend(count.map(|count| Condition::at_most(&nearest.plus(1), &own.plus(count))));
        if count > Some(WINDOW) || !is_unhindered(lowered, target, facts, within) {
            return None;
        }
        let point = |skipped: i64| {
            let entries = offset.iter().zip(step);
            Shift {
                offset: entries
                    .map(|(entry, step)| entry + skipped * step)
                    .collect(),
                step: None,
            }
        };
        Some(match count {
            Some(count) => (0..count).map(point).collect(),
            None => vec![Shift {
                step: Some(step.clone()),
                ..point(0)
            }],
        })
    })
}
