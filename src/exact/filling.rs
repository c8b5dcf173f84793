//! The tables that can stop and go on.

use std::convert::Infallible;

use super::shifted::Sweep;
use super::snapshot::{Filling, Heading, Layout, Misfit, Snapshot};
use super::{Grid, Heaps, Measure};
use crate::budget::{Budget, Stop};
#[cfg(feature = "jit")]
use crate::jit::{Declined, Dense, Unfilled};

impl Filling for Heaps {
    type Failure = Infallible;

    fn fill(&mut self, region: &Grid, budget: &Budget) -> Result<Result<(), Infallible>, Stop> {
        self.extend(region.volume(), budget).map(Ok)
    }

    fn done(&self) -> usize {
        self.len()
    }

    fn snapshot(&self) -> Snapshot<'_> {
        let values = (0..self.len()).map(|heap| self.get(heap) as u16);
        let grid = Grid {
            low: vec![0],
            high: vec![self.len() as i64 - 1],
        };
        Snapshot {
            heading: Heading {
                measure: Measure::Grundy,
                grid,
                layout: Layout::Heaps,
            },
            bytes: values.flat_map(u16::to_le_bytes).collect(),
        }
    }

    /// The heaps of any range serve any other.
    fn restore(&mut self, snapshot: Snapshot<'_>, _: &Budget) -> Result<(), Misfit> {
        if snapshot.heading.layout != Layout::Heaps {
            return Err(Misfit::OtherRanges);
        }
        let values = snapshot.bytes.as_chunks().0.iter();
        self.start_from(values.copied().map(u16::from_le_bytes).collect());
        Ok(())
    }
}

impl Filling for Sweep {
    type Failure = Infallible;

    fn fill(&mut self, _: &Grid, budget: &Budget) -> Result<Result<(), Infallible>, Stop> {
        self.run(budget).map(Ok)
    }

    fn done(&self) -> usize {
        self.cells_done()
    }

    fn snapshot(&self) -> Snapshot<'_> {
        self.saved()
    }

    fn restore(&mut self, snapshot: Snapshot<'_>, _: &Budget) -> Result<(), Misfit> {
        if snapshot.heading.grid != *self.grid() {
            return Err(Misfit::OtherRanges);
        }
        self.start_from(&snapshot).ok_or(Misfit::Unsound)
    }
}

#[cfg(feature = "jit")]
impl Filling for Dense {
    type Failure = Declined;

    fn fill(&mut self, region: &Grid, budget: &Budget) -> Result<Result<(), Declined>, Stop> {
        match Dense::fill(self, region, budget) {
            Ok(()) => Ok(Ok(())),
            Err(Unfilled::Unsuited(reason)) => Ok(Err(reason)),
            Err(Unfilled::Stopped(stop)) => Err(stop),
        }
    }

    fn done(&self) -> usize {
        self.runs_done()
    }

    fn snapshot(&self) -> Snapshot<'_> {
        let cells = &self.cells;
        Snapshot {
            heading: Heading {
                measure: self.measure(),
                grid: cells.grid.clone(),
                layout: Layout::Cells {
                    width: cells.width,
                    limit: cells.limit,
                },
            },
            bytes: cells.bytes().into(),
        }
    }

    /// The cells of any box serve any other, since the table grows to hold what is asked.
    fn restore(&mut self, snapshot: Snapshot<'_>, budget: &Budget) -> Result<(), Misfit> {
        let Layout::Cells { width, limit } = snapshot.heading.layout else {
            return Err(Misfit::OtherRanges);
        };
        let grid = snapshot.heading.grid;
        self.start_from(grid, (width, limit), &snapshot.bytes, budget)
            .ok_or(Misfit::Unsound)
    }
}
