//! Many positions at once: a table where the fields are integers, and otherwise a list.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Reply, Request, Turn, keys};
use crate::api::{Session, Sum, read};
use crate::budget::{Budget, MILLION};
use crate::exact::{self, Cell};
use crate::message::say;
use crate::pattern::small_positions;
use crate::render::text;
use crate::rules::{Error, Fault, Position, Value};
use crate::solver::{Basis, Count, Failure, Player, Question, Solver};

/// The most cells of a table, and the most positions of a list.
const CELLS: usize = 1 << 18;
const LISTED: usize = 600;
/// For each position of a list.
const ENTRY_FUEL: u64 = 300 * MILLION;

#[derive(Default, Deserialize)]
#[serde(default)]
struct TableKeys {
    /// With spaces between.
    ranges: String,
    /// One value for each further field, as it is typed.
    slices: Vec<String>,
    /// What is shown in place of the values.
    of: Option<Count>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ListKeys {
    count: usize,
}

/// A position of a list.
struct Place {
    parts: Vec<Position>,
    turn: exact::Turn,
    /// The fewest moves from the start, if play leads there.
    depth: Option<usize>,
}

#[derive(Serialize)]
struct Entry {
    text: String,
    parts: Vec<Position>,
    mover: &'static str,
    again: bool,
    depth: Option<usize>,
    /// Neither is given where there is no answer.
    value: Option<Cell>,
    basis: Option<Basis>,
}

/// Up to `count` of the positions that play can reach, the nearest first.
fn reachable(
    solver: &Solver,
    start: Place,
    count: usize,
    budget: &Budget,
) -> Result<Vec<Place>, Fault> {
    let is_partisan = solver.game().rules().partisan;
    let key = |place: &Place| (place.parts.clone(), is_partisan && place.turn.left);
    let mut seen = HashSet::new();
    seen.insert(key(&start));
    let mut places = vec![start];
    let mut next = 0;
    while let Some(from) = places.get(next).filter(|_| places.len() < count) {
        let (moves, _) = solver.first_moves(&from.parts, from.turn.left, count, budget)?;
        let after = Vec::from_iter(moves.iter().map(|made| Place {
            parts: made.apply(&from.parts),
            turn: from.turn.next(made.is_again),
            depth: from.depth.map(|depth| depth + 1),
        }));
        places.extend(after.into_iter().filter(|place| seen.insert(key(place))));
        next += 1;
    }
    places.truncate(count);
    Ok(places)
}

fn entry(solver: &mut Solver, place: Place, budget: &Budget) -> Result<Entry, Failure> {
    let question = Question::of(&place.parts, place.turn.left);
    let answer = match solver.answer_at(question, place.turn, &budget.with_fuel(ENTRY_FUEL)) {
        Err(Failure::Unknown(_)) => None,
        // The rules need not make sense of a small position that nobody has asked about.
        Err(_) if place.depth.is_none() => None,
        answer => Some(answer?),
    };
    Ok(Entry {
        text: text::sum(&place.parts),
        parts: place.parts,
        mover: if place.turn.left { "left" } else { "right" },
        again: place.turn.is_again,
        depth: place.depth,
        basis: answer.as_ref().map(|answer| answer.basis),
        value: answer.map(|answer| answer.cell()),
    })
}

impl Request<'_> {
    pub(super) fn table(&mut self) -> Reply {
        let asked: TableKeys = keys(self.body)?;
        let mover = keys::<Turn>(self.body)?.mover.unwrap_or_default();
        let ranges = asked.ranges.split(' ').map(read::range);
        let slices = asked.slices.iter().map(|typed| {
            let value = read::value(typed)?.as_i64();
            let value = value.ok_or_else(|| Error::new(say!("bad-slice", typed)))?;
            Ok(value..=value)
        });
        let ranges = ranges.chain(slices).collect::<Result<Vec<_>, _>>()?;
        let sides = ranges
            .iter()
            .map(|range| range.end().abs_diff(*range.start()) as f64 + 1.0);
        if sides.product::<f64>() > CELLS as f64 {
            return Err(Error::new(say!("view-too-large", cells = CELLS)).into());
        }
        let (table, basis) = match asked.of {
            Some(count) => self.session.table_of(count, mover, &ranges, self.budget)?,
            None => Session::for_tables(self.session.game(), mover).table(
                &ranges,
                false,
                self.budget,
            )?,
        };
        let cell = |index| table.get(&table.grid.position(index)[..ranges.len()]);
        let cells = Vec::from_iter((0..table.grid.volume()).map(cell));
        let low = Vec::from_iter(ranges.iter().map(|range| Value::Int(*range.start())));
        Ok(json!({"cells": cells, "basis": basis, "low": low}))
    }

    /// What play reaches from the `start`. Without one, the smallest positions.
    pub(super) fn list(&mut self) -> Reply {
        let count = keys::<ListKeys>(self.body)?.count.min(LISTED);
        let mover = keys::<Turn>(self.body)?.mover.unwrap_or_default();
        let place = |parts, depth| Place {
            parts,
            turn: exact::Turn::first(mover == Player::Left),
            depth,
        };
        let game = self.session.game().clone();
        let solver = &mut self.session.solver;
        let places = match game.rules().start {
            Some(_) => {
                let start = place(Sum::opening(&game)?.into_parts()?, Some(0));
                reachable(solver, start, count, self.budget).map_err(Fault::into_failure)?
            }
            None => small_positions(&game, count, self.budget)
                .into_iter()
                .map(|position| place(vec![position], None))
                .collect(),
        };
        let has_more = places.len() == count && count < LISTED;
        // The later ones are smaller, and what is found of them serves the earlier.
        let mut entries = Vec::new();
        for place in places.into_iter().rev() {
            entries.push(entry(solver, place, self.budget)?);
        }
        entries.reverse();
        Ok(json!({"entries": entries, "hasMore": has_more}))
    }
}
