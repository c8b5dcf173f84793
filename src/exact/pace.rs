//! How far the sweep of a table has come, and what the rest will cost.

use crate::budget::{Budget, Stop};

/// Reports the progress of a sweep, and gives up early if its pace shows that the fuel cannot suffice.
pub(crate) struct Pace {
    done: u64,
    total: u64,
    /// What the positions that are done have cost.
    work: u64,
    /// The part of that which no budget has counted yet.
    uncounted: u64,
}

impl Pace {
    /// The work between two looks at the limits.
    const BATCH: u64 = 1 << 16;

    pub(crate) fn new(total: usize) -> Pace {
        Pace {
            done: 0,
            total: total as u64,
            work: 0,
            uncounted: 0,
        }
    }

    /// Spends `work` on finished positions.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        positions: usize,
        work: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.record(positions, work as u64);
        self.uncounted += work as u64;
        if self.uncounted < Pace::BATCH && self.done < self.total {
            return Ok(());
        }
        budget.count(std::mem::take(&mut self.uncounted));
        self.check(budget)
    }

    /// Notes finished positions whose work has been counted already.
    #[inline]
    pub(crate) fn record(&mut self, positions: usize, work: u64) {
        self.done += positions as u64;
        self.work += work;
    }

    /// Whether the sweep may go on.
    pub(crate) fn check(&self, budget: &Budget) -> Result<(), Stop> {
        if self.done >= self.total {
            return Ok(());
        }
        budget.report(self.done, Some(self.total));
        budget.check()?;
        // The first few positions say little of the rest.
        if self.work < 4 * Pace::BATCH {
            return Ok(());
        }
        budget.affords_table(estimate(self.work, self.done, self.total - self.done))
    }
}

/// What `more` positions cost, if `done` positions cost `work`.
pub(crate) fn estimate(work: u64, done: u64, more: u64) -> u64 {
    let needed = u128::from(work) * u128::from(more) / u128::from(done.max(1));
    u64::try_from(needed).unwrap_or(u64::MAX)
}
