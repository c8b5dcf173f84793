//! A second thread for a table of two fields. No move leads to a later column, so the first columns are a table of
//! their own. That thread fills it and sends each row on, and never waits.

use std::sync::mpsc::{Sender, channel};

use super::{RaySweep, Stored};
use crate::budget::{Budget, Stop};
use crate::exact::Grid;
use crate::form::Shift;
use crate::vectors::Vectors;

/// Fewer cells are filled before a thread has repaid its start.
const LEAST_CELLS: usize = 1 << 16;
/// About the cells that are sent at once.
const PARCEL: usize = 1 << 13;

impl RaySweep {
    /// The same, with a strip if there is a thread for one and room.
    pub(super) fn with_strip(mut self, shifts: &[Shift], budget: &Budget) -> RaySweep {
        let grid = &self.cells.grid;
        let &[rows, columns] = &grid.high[..] else {
            return self;
        };
        // Of a mirrored table, the cells below the diagonal cost little.
        let high = match self.is_mirrored {
            true => {
                let columns = columns / 2 + rows / 6;
                vec![rows.min(columns), columns]
            }
            false => vec![rows, columns * 4 / 7],
        };
        let is_worthwhile = budget.threads() > 1
            && grid.volume() >= LEAST_CELLS
            && columns >= 64
            && budget.fits(grid.volume().saturating_mul(6)).is_ok();
        if is_worthwhile {
            let shifts = Shift::within(shifts.to_vec(), &high);
            let low = vec![0; 2];
            let strip = RaySweep::alone(&shifts, &Grid { low, high }, budget);
            self.strip = strip.and_then(Result::ok).map(Box::new);
        }
        self
    }

    /// Sends its rows from one on, for as long as they are wanted.
    fn send_rows(&mut self, first: usize, rows: Sender<Vec<Stored>>, vectors: Vectors) {
        let length = self.cells.grid.row_length();
        let volume = self.cells.grid.volume();
        let mut sent = first * length;
        while sent < volume {
            let end = volume.min(sent + PARCEL.next_multiple_of(length));
            while self.next < end {
                self.step(&[], vectors);
            }
            let parcel = self.cells.as_two_bytes()[sent..end].to_vec();
            if rows.send(parcel).is_err() {
                return;
            }
            sent = end;
        }
    }

    pub(super) fn run_beside_strip(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Some(mut strip) = self.strip.take() else {
            return Ok(());
        };
        let length = self.cells.grid.row_length();
        let width = strip.cells.grid.row_length();
        let first = self.next.div_ceil(length);
        let (rows, parcels) = channel();
        let result = std::thread::scope(|scope| {
            let send = || strip.send_rows(first, rows, budget.vectors());
            let thread = std::thread::Builder::new().spawn_scoped(scope, send);
            thread.map_err(|_| Stop::Memory)?;
            self.finish_row(budget)?;
            for parcel in parcels {
                for given in parcel.chunks(width) {
                    self.advance(given, budget)?;
                    self.finish_row(budget)?;
                }
            }
            // The rows past a mirrored strip need none of it.
            while !self.is_done() {
                self.advance(&[], budget)?;
            }
            Ok(())
        });
        self.strip = Some(strip);
        result
    }

    fn finish_row(&mut self, budget: &Budget) -> Result<(), Stop> {
        while !self.next.is_multiple_of(self.cells.grid.row_length()) {
            self.advance(&[], budget)?;
        }
        Ok(())
    }
}
