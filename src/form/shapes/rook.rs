//! Recognises a rook that moves toward one corner of a board on which some cells are marked.

use std::collections::BTreeMap;

use super::line::Line;
use crate::form::{Atom, Condition, Form, Move, Term};
use crate::rules::{Cmp, Game, Value};

/// Two fields, either of which a move brings any distance nearer to its edge.
pub(crate) struct Rook {
    pub(crate) edges: [Edge; 2],
    /// By their distances from the edges.
    pub(crate) marks: BTreeMap<[i64; 2], Mark>,
}

/// The value toward which a field moves.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    at: i64,
    /// 1 if the field lies above it, and -1 if below.
    side: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Whoever moves here wins.
    Goal,
    /// Whoever moves here loses, or nobody may.
    Trap,
}

impl Edge {
    /// Distances are kept below this, so that their sums fit a word.
    const FARTHEST: i64 = 1 << 61;

    /// `None` beyond the edge, or too far from it.
    pub(crate) fn distance(self, field: i64) -> Option<i64> {
        let distance = field.checked_sub(self.at)?.checked_mul(self.side)?;
        (0..Edge::FARTHEST).contains(&distance).then_some(distance)
    }

    pub(crate) fn field(self, distance: i64) -> i64 {
        self.at + self.side * distance
    }

    /// The field that a move changes, and the edge up to which it may go.
    fn of(one: &Move) -> Option<(usize, Edge)> {
        let line = Line::of(one)?;
        let axis = line.direction.iter().position(|&step| step != 0)?;
        let target = one.target()?;
        let is_slide = target[axis].as_atom() == Some(&Atom::Variable(0))
            && target[1 - axis].as_atom() == Some(&Atom::Field(1 - axis))
            && line.conditions.is_empty();
        let field = Term::from(Atom::Field(axis));
        let (end, side) = match (&line.lows[..], &line.highs[..]) {
            ([end], [near]) if *near == field.plus(-1) => (end, 1),
            ([near], [end]) if *near == field.plus(1) => (end, -1),
            _ => return None,
        };
        let at = end.as_i64()?;
        (is_slide && at.unsigned_abs() < Edge::FARTHEST as u64).then_some((axis, Edge { at, side }))
    }

    /// Takes in a `require` of the form `term >= 0`, if it only bounds this field by a constant.
    fn clip(&mut self, axis: usize, term: &Term) -> Option<()> {
        let (slope, rest) = term.linear_in(&Atom::Field(axis))?;
        let slope = i64::try_from(slope).ok().filter(|slope| slope.abs() == 1)?;
        let bound = rest.as_i64()?.checked_mul(-slope)?;
        // A bound on the far side takes away no move.
        if slope == self.side && bound.cmp(&self.at) == self.side.cmp(&0) {
            self.distance(bound)?;
            self.at = bound;
        }
        Some(())
    }
}

/// The cells at which a condition holds, if it lists them.
fn cells(condition: &Condition) -> Option<Vec<[i64; 2]>> {
    match condition {
        Condition::Any(parts) => {
            let each: Option<Vec<_>> = parts.iter().map(cells).collect();
            Some(each?.concat())
        }
        Condition::All(parts) if parts.len() == 2 => {
            let pinned = |axis: usize| {
                parts.iter().find_map(|part| {
                    let Condition::Zero(term) = part else {
                        return None;
                    };
                    (&Term::from(Atom::Field(axis)) - term).as_i64()
                })
            };
            Some(vec![[pinned(0)?, pinned(1)?]])
        }
        Condition::Compare(Cmp::In, [pair, list]) => {
            let pair = pair.items().filter(|pair| pair.len() == 2)?;
            let place = |axis| {
                let is_field = |item: &Term| item.as_atom() == Some(&Atom::Field(axis));
                pair.iter().position(is_field)
            };
            let places = [place(0)?, place(1)?];
            let Atom::Constant(list) = list.as_atom()? else {
                return None;
            };
            let cell = |item: &Value| {
                let [first, second] = item.as_list()? else {
                    return None;
                };
                let pair = [first.as_i64()?, second.as_i64()?];
                Some(places.map(|place| pair[place]))
            };
            list.as_list()?.iter().map(cell).collect()
        }
        _ => None,
    }
}

impl Rook {
    /// `None` for a board without marks too, since that is Nim.
    pub(crate) fn of(game: &Game) -> Option<Rook> {
        let rules = game.rules();
        let is_plain = rules.misere.is_none() && !rules.partisan && !rules.scores();
        if !is_plain || !rules.is_numeric() || rules.fields.len() != 2 {
            return None;
        }
        let form = Form::with_values(game, 0).ok()?;
        let slides: Option<Vec<_>> = form.moves.iter().map(Edge::of).collect();
        let mut edges = match slides?[..] {
            [(0, first), (1, second)] | [(1, second), (0, first)] => [first, second],
            _ => return None,
        };
        if form.hazards().next().is_some() {
            return None;
        }
        // A cell has the first of its marks.
        let mut listed = Vec::new();
        let requires = form.positions.requires.iter();
        for require in requires.flat_map(|require| require.value.clone().conjuncts()) {
            match &require {
                Condition::Natural(term) => (0..2).find_map(|axis| edges[axis].clip(axis, term))?,
                _ => listed.push((cells(&require.not())?, Mark::Trap)),
            }
        }
        for (ending, condition) in rules.endings.iter().zip(&form.endings) {
            let mark = match ending.last_mover_wins() {
                true => Mark::Goal,
                false => Mark::Trap,
            };
            listed.push((cells(&condition.value)?, mark));
        }
        if listed.is_empty() {
            return None;
        }
        let mut marks = BTreeMap::new();
        for (cells, mark) in listed {
            for cell in cells {
                if let [Some(row), Some(column)] =
                    [0, 1].map(|axis| edges[axis].distance(cell[axis]))
                {
                    marks.entry([row, column]).or_insert(mark);
                }
            }
        }
        Some(Rook { edges, marks })
    }
}
