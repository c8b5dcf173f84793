//! The order in which a flat table is swept.

use crate::budget::{Budget, MILLION};
use crate::exact::Grid;
use crate::rules::{Evaluator, Game, Position};

/// Any order gives the right values; a good one seldom has to fetch a cell out of turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Row by row. Each set bit is an axis that is walked downwards.
    Rows(u32),
    /// By the sum of the two fields.
    Diagonals,
    /// Of two fields, row by row within a strip of columns, so that what the columns need stays in the cache. Each row
    /// of a strip is cut into this many runs, and a thread that keeps to one of them waits only for those to its left.
    Strips(i64),
    /// Of two fields, a whole row at a time, so that the rows before can be mirrored into it.
    Mirrored,
}

pub(super) type Run = (Vec<i64>, i64);

impl Order {
    /// The most cells between two looks at the limits.
    const RUN: i64 = 4096;
    /// The most cells in a run of a strip.
    const STRIP: i64 = 256;

    /// The order that the most moves of a few positions agree with.
    pub(super) fn best(game: &Game, grid: &Grid, budget: &Budget) -> Order {
        let axes = grid.low.len();
        let mut random = fastrand::Rng::with_seed(1);
        // With fuel of its own, the order is the same however much the caller has left.
        let sampling = budget.for_finishing(5 * MILLION);
        let mut evaluator = Evaluator::new(game, &sampling);
        let mut moves = Vec::new();
        for _ in 0..24 {
            let near =
                |axis: usize| grid.low[axis].max(-8).min(grid.high[axis]) + random.i64(0..16);
            let from: Vec<i64> = (0..axes).map(near).collect();
            let steps = evaluator
                .list_moves(&Position::of_numbers(&from), 64)
                .ok()
                .flatten()
                .unwrap_or_default();
            moves.extend(
                steps
                    .iter()
                    .flat_map(|step| &step.to)
                    .filter_map(Position::numbers)
                    .map(|to| (from.clone(), to)),
            );
        }
        budget.count(sampling.spent());
        let orders = (0..1 << axes.min(4))
            .map(Order::Rows)
            .chain((axes == 2).then_some(Order::Diagonals));
        let stays_left = |(from, to): &(Vec<i64>, Vec<i64>)| to[0] <= from[0] && to[1] <= from[1];
        if axes == 2 && grid.side(1) > 2 * Order::STRIP && moves.iter().all(stays_left) {
            return Order::Strips(budget.threads().min(16) as i64);
        }
        let against = |order: &Order| {
            moves
                .iter()
                .filter(|(from, to)| order.rank(to) > order.rank(from))
                .count()
        };
        orders.min_by_key(against).unwrap_or(Order::Rows(0))
    }

    fn rank(self, position: &[i64]) -> Vec<i64> {
        match self {
            Order::Rows(down) => position
                .iter()
                .enumerate()
                .map(|(axis, at)| if down >> axis & 1 == 1 { !at } else { *at })
                .collect(),
            Order::Strips(_) | Order::Mirrored => position.to_vec(),
            Order::Diagonals => vec![position[0].saturating_add(position[1]), position[0]],
        }
    }

    pub(super) fn step(self, axes: usize) -> Vec<i64> {
        match self {
            Order::Rows(down) => (0..axes)
                .map(|axis| i64::from(axis + 1 == axes) * (1 - 2 * i64::from(down >> axis & 1)))
                .collect(),
            Order::Strips(_) | Order::Mirrored => vec![0, 1],
            Order::Diagonals => vec![1, -1],
        }
    }

    pub(super) fn runs(self, grid: &Grid) -> impl Iterator<Item = Run> + '_ {
        let axes = grid.low.len();
        let lines: Box<dyn Iterator<Item = Run>> = match self {
            Order::Rows(down) => Box::new(grid.rows().map(move |row| {
                let at = |axis: usize| {
                    if down >> axis & 1 == 1 {
                        grid.high[axis] - (row[axis] - grid.low[axis])
                    } else {
                        row[axis]
                    }
                };
                ((0..axes).map(at).collect(), grid.side(axes - 1))
            })),
            Order::Strips(cuts) => Box::new(
                (grid.low[1]..=grid.high[1])
                    .step_by((cuts * Order::STRIP) as usize)
                    .flat_map(move |left| {
                        let width = (cuts * Order::STRIP).min(grid.high[1] + 1 - left);
                        let edge = move |cut: i64| left + width * cut / cuts;
                        (grid.low[0]..=grid.high[0]).flat_map(move |row| {
                            (0..cuts)
                                .map(move |cut| (vec![row, edge(cut)], edge(cut + 1) - edge(cut)))
                        })
                    }),
            ),
            Order::Mirrored => Box::new(grid.rows().map(|row| (row[..2].to_vec(), grid.side(1)))),
            Order::Diagonals => Box::new((0..grid.side(0) + grid.side(1) - 1).map(|sum| {
                let first = (sum - grid.side(1) + 1).max(0);
                let last = sum.min(grid.side(0) - 1);
                (
                    vec![grid.low[0] + first, grid.low[1] + sum - first],
                    last - first + 1,
                )
            })),
        };
        let longest = if self == Order::Mirrored {
            grid.side(1)
        } else {
            Order::RUN
        };
        lines.flat_map(move |(start, count)| {
            let piece = move |done: i64| {
                (
                    advanced(&start, &self.step(axes), done),
                    longest.min(count - done),
                )
            };
            (0..count).step_by(longest as usize).map(piece)
        })
    }
}

pub(super) fn advanced(start: &[i64], step: &[i64], times: i64) -> Vec<i64> {
    start
        .iter()
        .zip(step)
        .map(|(at, step)| at + step * times)
        .collect()
}
