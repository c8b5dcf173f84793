//! Grundy values where moves run along rays. Each line keeps the set of its values so far, and a cell's value is the
//! first bit that all its lines lack.

mod sets;
#[cfg(feature = "jit")]
mod strip;

use sets::{Row, Sets, Stored};

use crate::budget::{Budget, Stop};
use crate::exact::{Cells, Grid, Pace};
use crate::form::Shift;
use crate::vectors::Vectors;

/// A table of values that is being filled.
pub(super) struct RaySweep {
    pub(super) cells: Cells,
    sets: Sets,
    /// Whether swapping the last two fields keeps the value, and leads to an earlier cell wherever the last is less.
    is_mirrored: bool,
    /// The rows that came from a checkpoint.
    restored_rows: usize,
    /// The first cell that is not done.
    pub(super) next: usize,
    pace: Pace,
    /// The first columns are a table of their own, which another thread fills.
    strip: Option<Box<RaySweep>>,
}

fn is_symmetric(shifts: &[Shift]) -> bool {
    let swapped = |vector: &Vec<i64>| {
        let mut vector = vector.clone();
        vector.rchunks_mut(2).take(1).for_each(<[i64]>::reverse);
        vector
    };
    shifts.iter().all(|Shift { offset, step }| {
        shifts
            .binary_search(&Shift {
                offset: swapped(offset),
                step: step.as_ref().map(swapped),
            })
            .is_ok()
    })
}

impl RaySweep {
    /// The most cells between two looks at the limits.
    const RUN: usize = 1 << 12;

    /// The shifts are in order. `None` unless there are one to eight rays, and the values and their sets are small enough.
    pub(super) fn new(
        shifts: &[Shift],
        grid: &Grid,
        budget: &Budget,
    ) -> Option<Result<RaySweep, Stop>> {
        let sweep = RaySweep::alone(shifts, grid, budget)?;
        #[cfg(feature = "jit")]
        let sweep = sweep.map(|sweep| sweep.with_strip(shifts, budget));
        Some(sweep)
    }

    fn alone(shifts: &[Shift], grid: &Grid, budget: &Budget) -> Option<Result<RaySweep, Stop>> {
        let rays = shifts.iter().filter(|shift| shift.step.is_some()).count();
        let words = Sets::words(shifts, grid)?;
        let sets = Sets::bytes(shifts, grid, words);
        // A ray across rows has a line for each column, which in a wide, flat box would outweigh the table.
        if !(1..=8).contains(&rays) || sets > grid.volume().saturating_mul(2).max(16 << 20) {
            return None;
        }
        let cells = budget
            .fits(grid.volume().saturating_mul(2).saturating_add(sets))
            .and_then(|()| Cells::of_two_bytes(grid.clone()));
        Some(cells.map(|cells| RaySweep {
            cells,
            sets: Sets::new(shifts, grid, words),
            is_mirrored: grid.high.last_chunk().is_some_and(|[a, b]| a <= b)
                && is_symmetric(shifts),
            restored_rows: 0,
            next: 0,
            pace: Pace::new(grid.volume()),
            strip: None,
        }))
    }

    pub(super) fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.pace.check(budget)?;
        #[cfg(feature = "jit")]
        if self.strip.is_some() {
            return self.run_beside_strip(budget);
        }
        while !self.is_done() {
            self.advance(&[], budget)?;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.next == self.cells.grid.volume()
    }

    fn advance(&mut self, given: &[Stored], budget: &Budget) -> Result<(), Stop> {
        let (passed, computed) = self.step(given, budget.vectors());
        self.pace.record(passed, 0);
        let work = 60 + passed + computed * self.sets.cell_fuel();
        self.pace.advance(computed, work, budget)
    }

    /// Does the next run of cells, and says how many were known and how many computed. If it starts a row, `given`
    /// are the first cells of that.
    fn step(&mut self, given: &[Stored], vectors: Vectors) -> (usize, usize) {
        let grid = &self.cells.grid;
        let length = grid.row_length();
        let first = self.next - self.next % length;
        let start = grid.position(first);
        let mirrored = match self.is_mirrored {
            true => start[grid.high.len() - 2] as usize,
            false => 0,
        };
        let is_restored = first < self.restored_rows * length;
        let known = match self.next == first {
            true if is_restored => length,
            true => mirrored.max(given.len()),
            false => 0,
        };
        let run = self.next - first + known..length.min(self.next - first + known + RaySweep::RUN);
        let cells = self.cells.as_two_bytes();
        if known > 0 && !is_restored {
            cells[first..][..given.len()].copy_from_slice(given);
            let (done, row) = cells.split_at_mut(first);
            let images = done.rchunks_exact(length).map(|earlier| earlier[known]);
            for (cell, image) in row[given.len()..known].iter_mut().rev().zip(images) {
                *cell = image;
            }
        }
        let row = Row {
            first,
            start: &start,
        };
        // Only a line that runs from the known cells to the others needs their values.
        let are_needed = |step: &super::Stride| {
            let down = step.across.last().copied().unwrap_or(0);
            is_restored || step.along as i64 > down || step.along > 0 && !given.is_empty()
        };
        vectors.run(
            #[inline(always)]
            || {
                if self.next == first {
                    self.sets.start_row(cells, row, known, are_needed);
                }
                self.sets.compute(cells, row, run.clone());
            },
        );
        self.next = first + run.end;
        (known, run.len())
    }

    /// The cells of the rows that are done.
    pub(super) fn saved(&self) -> &[u8] {
        let length = self.cells.grid.row_length();
        let rows = self.restored_rows.max(self.next / length);
        &self.cells.bytes()[..2 * rows * length]
    }

    /// Takes those back, before anything is computed. `None` if they cannot be of this table.
    pub(super) fn restore(&mut self, saved: &[u8]) -> Option<()> {
        let length = self.cells.grid.row_length();
        let (saved, []) = saved.as_chunks() else {
            return None;
        };
        let is_sound = saved.len().is_multiple_of(length)
            && saved.iter().all(|&stored| self.sets.can_hold(stored));
        let cells = self.cells.as_two_bytes().get_mut(..saved.len());
        cells.filter(|_| is_sound)?.copy_from_slice(saved);
        self.restored_rows = saved.len() / length;
        if let Some(strip) = &mut self.strip {
            let grid = &strip.cells.grid;
            let rows = saved.chunks(length).take(grid.side(0) as usize);
            let own = Vec::from_iter(rows.flat_map(|row| &row[..grid.row_length()]).copied());
            strip.restore(own.as_flattened())?;
        }
        Some(())
    }
}
