//! The parallel lines of a box, in one direction.

use crate::exact::Grid;

/// How the parallel lines of one direction are numbered.
pub(super) struct Along {
    /// The direction, turned so that it leads to later cells.
    pub(super) direction: Vec<i64>,
    /// The first axis on which it moves.
    pub(super) pivot: usize,
    pub(super) stride: i64,
    pub(super) count: usize,
    /// Slid back along its line as far as the pivot allows, a position has each field in `least..least + size`.
    pub(super) ranges: Vec<(i64, i64)>,
}

impl Grid {
    pub(super) fn stride(&self, axis: usize) -> i64 {
        (axis + 1..self.low.len())
            .map(|later| self.side(later))
            .product()
    }

    pub(super) fn lines(&self, direction: &[i64]) -> Along {
        let pivot = direction.iter().position(|&step| step != 0).unwrap_or(0);
        let direction: Vec<i64> = direction
            .iter()
            .map(|step| step * direction[pivot].signum())
            .collect();
        let slides = (self.side(pivot) - 1) / direction[pivot];
        let range = |(axis, &step): (usize, &i64)| match axis == pivot {
            true => (self.low[axis], step),
            false => (
                self.low[axis] - slides * step.max(0),
                self.side(axis) + slides * step.abs(),
            ),
        };
        let ranges: Vec<(i64, i64)> = direction.iter().enumerate().map(range).collect();
        let stride: i64 = direction
            .iter()
            .enumerate()
            .map(|(axis, step)| step * self.stride(axis))
            .sum();
        // A step that is wider than the grid has no second cell, and its stride need not be positive.
        let count = ranges.iter().fold(1_usize, |count, &(_, size)| {
            count.saturating_mul(size as usize)
        });
        Along {
            direction,
            pivot,
            stride: stride.max(1),
            count,
            ranges,
        }
    }
}
