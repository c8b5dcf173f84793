//! The tables that questions about single positions have filled, or begun to fill.

use super::shifted::{NoSweep, Shifted, Sweep};
use super::{Heaps, Technique};
use crate::budget::{Budget, Stop};
use crate::exact::{Grid, Measure};
use crate::form::HeapRules;
#[cfg(feature = "jit")]
use crate::jit::{Declined, Dense, Unfilled};
use crate::rules::Game;
use crate::stretch::{Halt, Runs};

/// The kinds of table, in the order in which they are tried.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Shifted,
    Heaps,
    Runs,
    #[cfg(feature = "jit")]
    Dense,
}

impl Kind {
    pub(super) const ALL: &[Kind] = &[
        Kind::Shifted,
        Kind::Heaps,
        Kind::Runs,
        #[cfg(feature = "jit")]
        Kind::Dense,
    ];
}

/// Why a table did not give a value.
pub(super) enum Miss {
    /// This kind is of no use for the position, whatever the fuel.
    Unsuited,
    /// A search may still succeed, since it may need far fewer positions.
    Stopped(Stop),
    /// A search would need every position of the table.
    Hopeless(Stop),
}

impl From<Stop> for Miss {
    fn from(stop: Stop) -> Miss {
        if stop == Stop::Memory {
            Miss::Unsuited
        } else {
            Miss::Stopped(stop)
        }
    }
}

/// Each array has an entry for each [`Measure`].
#[derive(Default)]
pub(super) struct Tables {
    /// The heaps, and the largest for which their rules hold.
    heaps: Option<Box<(Heaps, usize)>>,
    /// The error says why a table is of no use.
    #[cfg(feature = "jit")]
    dense: [Option<Result<Box<Dense>, Declined>>; 3],
    shifted: [Option<Shifted>; 3],
    runs: [Option<Box<Runs>>; 3],
    unfinished: [Option<Box<Sweep>>; 3],
}

impl Tables {
    /// About how many bytes they hold.
    pub(super) fn held(&self) -> usize {
        let held = self.shifted.iter().flatten().map(Shifted::held);
        #[cfg(feature = "jit")]
        let held = held.chain(
            self.dense
                .iter()
                .flatten()
                .flatten()
                .map(|table| table.cells.held()),
        );
        held.sum()
    }

    /// How each rule was computed, for `--verbose`.
    pub(super) fn methods(&self) -> Vec<String> {
        let heaps = self.heaps.iter().map(|heaps| heaps.0.method().to_string());
        let mut methods = Vec::from_iter(heaps);
        methods.extend(
            self.shifted
                .iter()
                .flatten()
                .map(|table| table.method().to_string()),
        );
        for runs in self.runs.iter().flatten().filter(|runs| runs.is_in_use()) {
            methods.push(Technique::Runs { runs: runs.count() }.to_string());
        }
        #[cfg(feature = "jit")]
        for table in self.dense.iter().flatten() {
            match table {
                Ok(table) => methods.extend(table.methods()),
                Err(reason) => methods.push(
                    super::CodeTechnique::TableDeclined {
                        reason: reason.clone(),
                    }
                    .to_string(),
                ),
            }
        }
        methods
    }

    pub(super) fn known(&self, measure: Measure, position: &[i64]) -> Option<i64> {
        if let Some((heaps, _)) = self.heaps.as_deref()
            && measure != Measure::Score
            && let Ok(heap) = usize::try_from(position[0])
            && heap < heaps.len()
        {
            return Some(heaps.get(heap).into());
        }
        #[cfg(feature = "jit")]
        if let Some(Ok(table)) = &self.dense[measure as usize]
            && let Some(value) = table.known(position)
        {
            return Some(value);
        }
        if let Some(runs) = &self.runs[measure as usize]
            && let Some(value) = runs.get(position[0])
        {
            return Some(value.into());
        }
        self.shifted[measure as usize].as_ref()?.known(position)
    }

    pub(super) fn by_runs(
        &mut self,
        game: &Game,
        measure: Measure,
        position: &[i64],
        budget: &Budget,
    ) -> Result<i64, Miss> {
        let slot = &mut self.runs[measure as usize];
        if slot.is_none() {
            *slot = Runs::of(game, measure, position[0]).map(Box::new);
        }
        let runs = slot.as_mut().ok_or(Miss::Unsuited)?;
        match runs.extend(position[0], budget) {
            Ok(()) => runs.get(position[0]).map(i64::from).ok_or(Miss::Unsuited),
            Err(Halt::Stopped(stop)) => Err(stop.into()),
            Err(Halt::Unfit) => Err(Miss::Unsuited),
        }
    }

    pub(super) fn by_heaps(
        &mut self,
        game: &Game,
        measure: Measure,
        position: &[i64],
        budget: &Budget,
    ) -> Result<i64, Miss> {
        let (&[heap], Measure::Grundy) = (position, measure) else {
            return Err(Miss::Unsuited);
        };
        let heap = usize::try_from(heap).map_err(|_| Miss::Unsuited)?;
        budget.fits(heap.saturating_mul(3))?;
        let heaps = match &mut self.heaps {
            Some(heaps) if heaps.1 >= heap => heaps,
            slot => {
                let largest = heap + heap / 4;
                let Some(rules) = HeapRules::of(game, largest, budget).filter(Heaps::suits) else {
                    // The rules may have gone unread for want of fuel.
                    budget.check()?;
                    return Err(Miss::Unsuited);
                };
                let largest = if rules.is_finite { usize::MAX } else { largest };
                slot.insert(Box::new((Heaps::new(rules, budget.vectors()), largest)))
            }
        };
        heaps.0.extend_if_affordable(heap + 1, budget)?;
        Ok(heaps.0.get(heap).into())
    }

    pub(super) fn by_shifts(
        &mut self,
        game: &Game,
        measure: Measure,
        position: &[i64],
        budget: &Budget,
    ) -> Result<i64, Miss> {
        let miss = |stop, is_all_reached| match (is_all_reached, measure) {
            (true, Measure::Grundy) => Miss::Hopeless(stop),
            _ => Miss::from(stop),
        };
        let own = Grid {
            low: vec![0; position.len()],
            high: position.to_vec(),
        };
        // A box that also holds the last one may serve the next question too.
        let mut both = own.clone();
        if let Some(last) = &self.shifted[measure as usize] {
            both.include(&last.grid().high);
        }
        let grid = if both.volume() / 2 <= own.volume() {
            both
        } else {
            own
        };
        let mut sweep = match self.unfinished[measure as usize].take() {
            Some(sweep) if *sweep.grid() == grid => sweep,
            _ => match Sweep::new(game, measure, &grid, budget) {
                Ok(sweep) => Box::new(sweep),
                Err(NoSweep::Unsuited) => return Err(Miss::Unsuited),
                Err(NoSweep::Stopped {
                    stop,
                    is_all_reached,
                }) => return Err(miss(stop, is_all_reached)),
            },
        };
        if let Err(stop) = sweep.run(budget) {
            let is_all_reached = sweep.is_all_reached;
            self.unfinished[measure as usize] = Some(sweep).filter(|_| stop != Stop::Memory);
            return Err(miss(stop, is_all_reached));
        }
        let table = self.shifted[measure as usize].insert(sweep.finish());
        table.known(position).ok_or(Miss::Unsuited)
    }

    /// `region` holds the position, and what a short search met below it.
    #[cfg(feature = "jit")]
    pub(super) fn by_dense(
        &mut self,
        game: &Game,
        measure: Measure,
        position: &[i64],
        region: &Grid,
        budget: &Budget,
    ) -> Result<i64, Miss> {
        if !Dense::suits(game, measure) || self.heaps.is_some() {
            return Err(Miss::Unsuited);
        }
        let slot = &mut self.dense[measure as usize];
        let holds = |table: &Dense| {
            let corners = [&region.low, &region.high];
            corners
                .iter()
                .all(|corner| table.cells.grid.holds(corner.iter().copied()))
        };
        let table = match slot.take() {
            Some(Ok(table)) if holds(&table) => Ok(table),
            Some(Err(reason)) => Err(Unfilled::Unsuited(reason)),
            smaller => {
                *slot = smaller;
                Dense::new(game, measure, region, budget).map(Box::new)
            }
        };
        let result = table.and_then(|mut table| {
            // A cycle or an error may lie where the position cannot reach.
            let value = match table.fill(region, budget) {
                Err(Unfilled::Stopped(stop)) => Err(stop.into()),
                _ => table.value(position, budget),
            };
            *slot = (value != Err(Stop::Memory.into())).then_some(Ok(table));
            value
        });
        result.map_err(|unfilled| match unfilled {
            Unfilled::Stopped(stop) => stop.into(),
            Unfilled::Unsuited(reason) => {
                *slot = Some(Err(reason));
                Miss::Unsuited
            }
        })
    }
}
