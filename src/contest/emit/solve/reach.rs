//! How large the fields of a position can get in play, and how long play can last.

use super::states::Arena;
use crate::contest::emit::facts::{Facts, Linear};
use crate::contest::emit::lower::Coder;
use crate::contest::emit::node::{Gather, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::Game;

/// The rounds before shapes are widened, and those that narrow them again.
const PATIENCE: usize = 3;
const ROUNDS: usize = 100;
/// Play that is no longer than this is followed move by move.
const SHORT_PLAY: f64 = 100.0;

/// No search in a judge's memory is deeper.
pub(super) const DEEPEST: f64 = 1e8;

pub(super) struct Reach {
    /// They hold every position that play can reach.
    pub(super) fields: Vec<Shape>,
    /// The most moves in a row from a position to one of its parts; `None` unless play surely ends.
    pub(super) depth: Option<f64>,
    /// Whether its first field falls with every move.
    pub(super) falls: bool,
    pub(super) points: Interval,
}

/// A position that a move may leave, and what is known there.
struct Edge {
    to: Vec<Node>,
    facts: Facts,
}

/// The moves from any position with some shapes.
struct Moves {
    from: Vec<Node>,
    edges: Vec<Edge>,
    points: Interval,
}

fn weighed(fields: &[Node], weights: &[i128]) -> Linear {
    let terms = fields.iter().zip(weights);
    terms.fold(Linear::default(), |sum, (field, &weight)| {
        sum.plus(weight, &Linear::measure(field))
    })
}

/// The weights of one field alone.
fn unit(count: usize, only: usize) -> Vec<i128> {
    (0..count).map(|field| (field == only).into()).collect()
}

/// Weights for the fields, such that their sum may fall with the moves.
fn measures(count: usize) -> Vec<Vec<i128>> {
    let of = |weight: &dyn Fn(usize) -> i128| Vec::from_iter((0..count).map(weight));
    let mut all = Vec::from_iter((0..count).map(|only| unit(count, only)));
    all.extend([
        of(&|_| 1),
        of(&|field| field as i128 + 1),
        of(&|field| (count - field) as i128),
    ]);
    for first in 0..count.min(6) {
        for (second, sign) in (0..first).flat_map(|second| [(second, -1), (second, 1)]) {
            all.push(of(&|field| {
                i128::from(field == first) + sign * i128::from(field == second)
            }));
        }
    }
    let opposite = |weights: &Vec<i128>| weights.iter().map(|weight| -weight).collect();
    [all.clone(), all.iter().map(opposite).collect()].concat()
}

impl Moves {
    /// What a move adds to a weighted sum.
    fn change(&self, edge: &Edge, weights: &[i128]) -> Interval {
        edge.facts
            .range_of(&weighed(&edge.to, weights).plus(-1, &weighed(&self.from, weights)))
    }

    /// What a move leaves in a field. One that never raises a number sets no record for it, and likewise downwards.
    fn news(&self, edge: &Edge, field: usize, first: &Shape) -> Shape {
        let (Shape::Number(mut range), Shape::Number(known)) =
            (edge.to[field].shape.clone(), first)
        else {
            return edge.to[field].shape.clone();
        };
        let change = self.change(edge, &unit(self.from.len(), field));
        if change.high <= 0 {
            range = range.min(Interval::point(known.high));
        }
        if change.low >= 0 {
            range = range.max(Interval::point(known.low));
        }
        Shape::Number(range)
    }

    fn after(&self, start: &[Shape]) -> Option<Vec<Shape>> {
        let joined = |(field, first): (usize, &Shape)| {
            self.edges.iter().try_fold(first.clone(), |all, edge| {
                all.join(&self.news(edge, field, first))
            })
        };
        start.iter().enumerate().map(joined).collect()
    }

    /// Each measure in turn falls with some of the moves that are left, and rises with none.
    fn depth(&self) -> Option<f64> {
        let mut left = Vec::from_iter(&self.edges);
        let mut depth = 1.0;
        while !left.is_empty() {
            let rate = |weights: Vec<i128>| {
                let span = weighed(&self.from, &weights).range();
                let changes =
                    Vec::from_iter(left.iter().map(|edge| self.change(edge, &weights).high));
                let level = changes.iter().filter(|&&change| change == 0).count();
                let is_rank = span.is_finite()
                    && changes.iter().all(|&change| change <= 0)
                    && level < left.len();
                is_rank.then(|| (level, span.high.saturating_sub(span.low), changes))
            };
            let (_, span, changes) = measures(self.from.len())
                .into_iter()
                .filter_map(rate)
                .min()?;
            depth *= span as f64 + 1.0;
            left = left
                .into_iter()
                .zip(changes)
                .filter(|(_, change)| *change == 0)
                .map(|(edge, _)| edge)
                .collect();
        }
        Some(depth)
    }

    /// A number moves only so far in each of so many moves, and is at most a sum that never rises.
    fn confine(&self, start: &[Shape], depth: Option<f64>, fields: &mut [Shape]) {
        let ones = vec![1; fields.len()];
        let is_conserved = fields
            .iter()
            .all(|own| own.is_numeric() && own.range().low >= 0)
            && self
                .edges
                .iter()
                .all(|edge| self.change(edge, &ones).high <= 0);
        let total = start
            .iter()
            .fold(Interval::point(0), |sum, own| sum.plus(own.range()));
        for (place, field) in fields.iter_mut().enumerate() {
            let Shape::Number(range) = field else {
                continue;
            };
            let only = &unit(start.len(), place);
            let step = self.edges.iter().fold(Interval::point(0), |all, edge| {
                all.hull(self.change(edge, only))
            });
            let moves = Interval::point(depth.unwrap_or(DEEPEST).min(DEEPEST) as i128);
            *range = range.meet(start[place].range().plus(step.times(moves)));
            if is_conserved {
                *range = range.meet(total.with(0));
            }
        }
    }
}

impl Coder {
    /// It leaves no trace in the program.
    fn moves_from(&self, game: &Game, shapes: &[Shape]) -> Coded<Moves> {
        let mut trial = self.clone();
        let arena = Arena::of_parts(game, shapes.to_vec());
        let (_, state) = trial.open_function("trial", &arena, Shape::Nothing);
        let mut scope = trial.scope(game);
        trial.stand(&arena, &state, &mut scope);
        let scope = trial.running(&scope)?;
        let mut edges = Vec::new();
        let mut points = Interval::point(0);
        trial.moves(&game.rules().moves, &scope, &mut |this, step, scope| {
            points = points.hull(step.points.range());
            this.over_leaves(step, Gather::Xor, scope, &mut |_, to, scope| {
                edges.push(Edge {
                    to,
                    facts: scope.facts.clone(),
                });
                Ok(0.into())
            })?;
            Ok(Vec::new())
        })?;
        Ok(Moves {
            from: state.fields,
            edges,
            points,
        })
    }

    fn next_shapes(&self, game: &Game, start: &[Shape], shapes: &[Shape]) -> Coded<Vec<Shape>> {
        self.moves_from(game, shapes)?
            .after(start)
            .ok_or(Refusal::MixedTypes)
    }

    /// Shapes that hold the start, and all that a move from them leaves.
    fn closure(&self, game: &Game, start: &[Shape]) -> Coded<Vec<Shape>> {
        let mut shapes = start.to_vec();
        for round in 0..ROUNDS {
            let next = self.next_shapes(game, &shapes, &shapes)?;
            if next == shapes {
                return (0..PATIENCE.min(round))
                    .try_fold(shapes, |shapes, _| self.next_shapes(game, start, &shapes));
            }
            let grow = if round < PATIENCE {
                Shape::join
            } else {
                Shape::widened
            };
            let grown = shapes.iter().zip(&next).map(|(old, new)| grow(old, new));
            shapes = grown.collect::<Option<_>>().ok_or(Refusal::MixedTypes)?;
        }
        Err(Refusal::MixedTypes)
    }

    pub(super) fn reach(&self, game: &Game, start: &[Shape]) -> Coded<Reach> {
        let mut fields = self.closure(game, start)?;
        let mut moves = self.moves_from(game, &fields)?;
        let is_endless = |field: &Shape| field.has(&|own| !own.range().is_finite());
        if fields.iter().any(is_endless) {
            let depth = moves.depth();
            moves.confine(start, depth, &mut fields);
            if let Some(depth) =
                depth.filter(|&depth| depth <= SHORT_PLAY && fields.iter().any(is_endless))
            {
                fields = (0..depth as usize).try_fold(start.to_vec(), |shapes, _| {
                    self.next_shapes(game, &shapes, &shapes)
                })?;
            }
            moves = self.moves_from(game, &fields)?;
        }
        let first = &unit(fields.len(), 0);
        Ok(Reach {
            depth: moves.depth(),
            falls: moves
                .edges
                .iter()
                .all(|edge| moves.change(edge, first).high < 0),
            points: moves.points,
            fields,
        })
    }
}
