//! A table that is being filled, as a checkpoint holds it.

use std::borrow::Cow;
use std::time::Duration;

use super::{Grid, Measure};
use crate::budget::{Budget, Stop};
use crate::message::messages;
use crate::rules::{Error, Fault};

/// What is known of a table so far.
pub(crate) struct Snapshot<'a> {
    pub(crate) heading: Heading,
    pub(crate) bytes: Cow<'a, [u8]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Heading {
    pub(crate) measure: Measure,
    pub(crate) grid: Grid,
    pub(crate) layout: Layout,
}

/// What the bytes are. All numbers have their low byte first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(rename_all = "lowercase"))]
pub(crate) enum Layout {
    /// Two bytes for the value of each heap from 0 on.
    Heaps,
    /// The first rows, with two bytes for each value plus 1.
    Rows,
    /// The words of a sweep of losses, of whose table this many are done.
    Losses { done: usize },
    /// Every cell of a flat table, computed or not.
    #[cfg(feature = "jit")]
    Cells { width: usize, limit: i64 },
}

messages! {
    /// Why a table cannot go on from a snapshot.
    #[derive(Debug, PartialEq, Eq)]
    pub(crate) enum Misfit {
        OtherMeasure,
        OtherRanges,
        Unsound,
    }
}

/// Where snapshots are kept.
pub(crate) trait Keeper: Send {
    /// The time between two snapshots.
    fn interval(&self) -> Duration;

    /// The last one of an earlier run.
    fn take_earlier(&mut self) -> Option<Snapshot<'static>>;

    fn keep(&mut self, snapshot: &Snapshot<'_>) -> Result<(), Error>;

    /// The error for an earlier snapshot that is of no use.
    fn refusal(&self, misfit: Misfit) -> Error;

    fn hear(&mut self, news: News);
}

/// What a keeper is told.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// The table is to be filled by search, of which there are no snapshots.
    Unkept,
    Resumed,
    /// The last snapshot has all that was done when the run stopped.
    Stopped,
}

/// A table whose filling can stop and go on.
pub(super) trait Filling {
    /// Why it may fail, beside the limits.
    type Failure;

    /// Fills the region, from where the last call stopped.
    fn fill(&mut self, region: &Grid, budget: &Budget) -> Result<Result<(), Self::Failure>, Stop>;

    /// A count that grows as it does.
    fn done(&self) -> usize;

    fn snapshot(&self) -> Snapshot<'_>;

    /// Takes back a snapshot of its own measure, before anything is computed.
    fn restore(&mut self, snapshot: Snapshot<'_>, budget: &Budget) -> Result<(), Misfit>;
}

/// Fills a table from where an earlier run left it, and keeps snapshots on the way and at any end.
pub(super) fn fill_kept<F: Filling>(
    table: &mut F,
    region: &Grid,
    keeper: &mut dyn Keeper,
    budget: &Budget,
) -> Result<Result<(), F::Failure>, Fault> {
    if let Some(earlier) = keeper.take_earlier() {
        let restored = match earlier.heading.measure == table.snapshot().heading.measure {
            true => table.restore(earlier, budget),
            false => Err(Misfit::OtherMeasure),
        };
        restored.map_err(|misfit| keeper.refusal(misfit))?;
        keeper.hear(News::Resumed);
    }
    let mut interval = keeper.interval();
    loop {
        let before = table.done();
        let result = table.fill(region, &budget.within(interval));
        keeper.keep(&table.snapshot())?;
        let going_on = match result {
            Ok(filled) => return Ok(filled),
            Err(Stop::Time) => budget.check(),
            Err(stop) => Err(stop),
        };
        going_on.inspect_err(|_| keeper.hear(News::Stopped))?;
        // One cell may take longer than the interval.
        if table.done() == before {
            interval = interval.saturating_mul(2).max(Duration::from_millis(1));
        }
    }
}
