//! A box of positions, and the flat table of their values.

use super::{AXES, Measure};

/// The positions whose fields lie between two corners, both included. The last field varies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) low: Vec<i64>,
    pub(crate) high: Vec<i64>,
}

/// How the parallel lines of one direction are numbered.
pub(in crate::compile) struct Along {
    /// The direction, turned so that it leads to later cells.
    pub(in crate::compile) direction: Vec<i64>,
    /// The first axis on which it moves.
    pub(in crate::compile) pivot: usize,
    pub(in crate::compile) stride: i64,
    pub(in crate::compile) count: usize,
    /// Slid back along its line as far as the pivot allows, a position has each field in `least..least + size`.
    pub(in crate::compile) ranges: Vec<(i64, i64)>,
}

impl Grid {
    pub(crate) fn side(&self, axis: usize) -> i64 {
        self.high[axis].saturating_sub(self.low[axis]).saturating_add(1).max(0)
    }

    /// Saturates.
    pub(crate) fn volume(&self) -> usize {
        (0..self.low.len()).fold(1, |volume: usize, axis| volume.saturating_mul(self.side(axis) as usize))
    }

    pub(crate) fn stride(&self, axis: usize) -> i64 {
        (axis + 1..self.low.len()).map(|later| self.side(later)).product()
    }

    pub(crate) fn holds(&self, position: impl IntoIterator<Item = i64>) -> bool {
        self.low.iter().zip(&self.high).zip(position).all(|((&low, &high), at)| (low..=high).contains(&at))
    }

    pub(crate) fn index(&self, position: &[i64]) -> usize {
        (0..self.low.len()).fold(0, |index, axis| index * self.side(axis) + position[axis] - self.low[axis]) as usize
    }

    /// The fields of the position at an index, and then zeros.
    pub(crate) fn position(&self, mut index: usize) -> [i64; AXES] {
        let mut position = [0; AXES];
        for axis in (0..self.low.len()).rev() {
            position[axis] = self.low[axis] + (index % self.side(axis) as usize) as i64;
            index /= self.side(axis) as usize;
        }
        position
    }

    /// The first position of each row, in order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = [i64; AXES]> + '_ {
        (0..self.volume()).step_by(self.side(self.low.len() - 1).max(1) as usize).map(|index| self.position(index))
    }

    /// Widens it to hold the position.
    pub(crate) fn include(&mut self, position: &[i64]) {
        for ((low, high), &at) in self.low.iter_mut().zip(&mut self.high).zip(position) {
            (*low, *high) = (at.min(*low), at.max(*high));
        }
    }

    pub(in crate::compile) fn lines(&self, direction: &[i64]) -> Along {
        let pivot = direction.iter().position(|&step| step != 0).unwrap_or(0);
        let direction: Vec<i64> = direction.iter().map(|step| step * direction[pivot].signum()).collect();
        let slides = (self.side(pivot) - 1) / direction[pivot];
        let range = |(axis, &step): (usize, &i64)| match axis == pivot {
            true => (self.low[axis], step),
            false => (self.low[axis] - slides * step.max(0), self.side(axis) + slides * step.abs()),
        };
        let ranges: Vec<(i64, i64)> = direction.iter().enumerate().map(range).collect();
        let stride: i64 = direction.iter().enumerate().map(|(axis, step)| step * self.stride(axis)).sum();
        // A step that is wider than the grid has no second cell, and its stride need not be positive.
        let count = ranges.iter().fold(1_usize, |count, &(_, size)| count.saturating_mul(size as usize));
        Along { direction, pivot, stride: stride.max(1), count, ranges }
    }
}

/// A cell holds 0 until it is computed, all ones if it is no position, and otherwise its value plus 1. A score is
/// stored with its sign bit flipped first.
pub(crate) struct Cells {
    pub(crate) grid: Grid,
    /// Bytes in a cell.
    pub(crate) width: usize,
    /// Grundy values must stay below this.
    pub(super) limit: i64,
    pub(super) bytes: Vec<u8>,
}

impl Cells {
    /// Width and limit. In the first, the values of the options fit the bits of a register.
    const TIERS: [(usize, i64); 4] = [(1, 63), (1, 254), (2, 65_534), (4, 1 << 27)];

    pub(crate) fn width(measure: Measure) -> usize {
        if measure == Measure::Score { 8 } else { 1 }
    }

    pub(crate) fn new(grid: Grid, measure: Measure) -> Cells {
        let width = Cells::width(measure);
        Cells { bytes: vec![0; grid.volume() * width], grid, width, limit: Cells::TIERS[0].1 }
    }

    /// The xor of values below the limit is below this.
    pub(super) fn stamps(&self) -> usize {
        2 * (self.limit as usize).next_power_of_two()
    }

    fn stored(&self, index: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..self.width].copy_from_slice(&self.bytes[index * self.width..][..self.width]);
        u64::from_le_bytes(bytes)
    }

    fn all_ones(&self) -> u64 {
        u64::MAX >> (64 - 8 * self.width)
    }

    pub(crate) fn is_computed(&self, position: &[i64]) -> bool {
        self.grid.holds(position.iter().copied()) && self.stored(self.grid.index(position)) != 0
    }

    /// `None` if the cell is not computed, or is no position.
    #[inline]
    pub(crate) fn value(&self, index: usize) -> Option<i64> {
        let stored = Some(self.stored(index)).filter(|&stored| stored != 0 && stored != self.all_ones())?;
        Some((stored - 1) as i64 ^ if self.width == 8 { i64::MIN } else { 0 })
    }

    /// The stored bytes of a stretch of one-byte cells.
    pub(crate) fn narrow(&self, start: usize, count: usize) -> Option<&[u8]> {
        (self.width == 1).then(|| &self.bytes[start..][..count])
    }

    /// The width of the next tier, if there is one.
    pub(crate) fn next_width(&self) -> Option<usize> {
        Cells::TIERS.iter().find(|tier| tier.1 > self.limit && self.width < 8).map(|tier| tier.0)
    }

    pub(crate) fn widen(&mut self) {
        let Some(&(width, limit)) = Cells::TIERS.iter().find(|tier| tier.1 > self.limit) else { return };
        if width > self.width {
            let mut bytes = vec![0; self.grid.volume() * width];
            for (index, cell) in bytes.chunks_mut(width).enumerate() {
                match self.stored(index) {
                    0 => {}
                    stored if stored == self.all_ones() => cell.fill(0xff),
                    stored => cell.copy_from_slice(&stored.to_le_bytes()[..width]),
                }
            }
            self.bytes = bytes;
        }
        (self.width, self.limit) = (width, limit);
    }

    /// Turns Grundy values into outcomes.
    pub(crate) fn keep_outcomes(&mut self) {
        for index in 0..self.grid.volume() {
            if self.value(index) > Some(1) {
                self.bytes[index * self.width..][..self.width].copy_from_slice(&2_u64.to_le_bytes()[..self.width]);
            }
        }
    }

    /// Moves the values into a grid that holds this one.
    pub(crate) fn grow(&mut self, grid: Grid) {
        let mut bytes = vec![0; grid.volume() * self.width];
        let row = self.grid.side(grid.low.len() - 1) as usize * self.width;
        for (start, old) in self.grid.rows().zip(self.bytes.chunks(row)) {
            bytes[grid.index(&start) * self.width..][..row].copy_from_slice(old);
        }
        (self.grid, self.bytes) = (grid, bytes);
    }
}
