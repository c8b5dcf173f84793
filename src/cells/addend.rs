//! One term of a sum, and the way in which it is valued.

use super::Declined;
use super::coins::Coins;
use super::masked::Masked;
use super::regions::Region;
use super::runs::{Run, RunFinder};
use super::store::Store;
use crate::budget::{Budget, MILLION};

/// A search of no more bits than this usually ends within seconds.
const BITS_IN_REACH: usize = 48;
/// One of no more bits than this usually ends within a second or two.
const QUICK_BITS: usize = 40;
const FUEL_IN_REACH: u64 = 10_000 * MILLION;

/// Its moves are known by their order in the region, or for coins in the reading.
pub(super) enum Addend {
    Coins(Coins),
    Run { run: Run, heaps: usize },
    Table { table: usize },
    Masks(Masked),
}

impl Addend {
    pub(super) fn of_region(
        region: Region,
        runs: &mut RunFinder,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Addend, Declined> {
        budget.spend(60 * region.game.size() as u64)?;
        if let Some(run) = runs.find(&region) {
            let heaps = store.heaps_of(&run.code, budget)?;
            return Ok(Addend::Run { run, heaps });
        }
        if let Some(table) = store.table_of(&region.game) {
            return Ok(Addend::Table { table });
        }
        Masked::of(region, store, budget).map(Addend::Masks)
    }

    /// Whether it is valued by going through its positions.
    pub(super) fn is_searched(&self) -> bool {
        matches!(self, Addend::Table { .. } | Addend::Masks(_))
    }

    /// Whether a few seconds are likely to give its value.
    pub(super) fn is_within_reach(&self, store: &Store) -> bool {
        match self {
            Addend::Coins(_) => true,
            Addend::Run { run, heaps } => store.heaps[*heaps].get(run.length).is_some(),
            Addend::Table { table } => store.tables[*table].fuel_wanted() <= FUEL_IN_REACH,
            Addend::Masks(masked) => masked.bits() <= BITS_IN_REACH,
        }
    }

    /// The search, if it is so long that its outcome is worth seeking before its value.
    pub(super) fn long_search(&self) -> Option<&Masked> {
        match self {
            Addend::Masks(masked) if masked.bits() > QUICK_BITS => Some(masked),
            _ => None,
        }
    }

    /// Work that the budget cuts off stays in the store.
    pub(super) fn value(&self, store: &mut Store, budget: &Budget) -> Result<u32, Declined> {
        match self {
            Addend::Coins(coins) => Ok(coins.value()),
            Addend::Run { run, heaps } => Ok(store.heaps[*heaps].value(run.length, budget)?),
            Addend::Table { table } => store.tables[*table].value(budget),
            Addend::Masks(masked) => masked.value(store, budget),
        }
    }

    /// A move to a value that is less than its own, which must have been computed.
    pub(super) fn move_to(
        &self,
        wanted: u32,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Option<usize>, Declined> {
        match self {
            Addend::Coins(coins) => Ok(coins.move_to(wanted)),
            Addend::Run { run, heaps } => {
                let heap = |length: u32| store.heaps[*heaps].get(length as usize);
                let value = |&[one, other]: &[u32; 2]| Some(heap(one)? ^ heap(other)?);
                Ok(run.leaves.iter().position(|own| value(own) == Some(wanted)))
            }
            Addend::Table { table } => {
                let mut options = store.tables[*table].options();
                Ok(options.position(|value| value == Some(wanted)))
            }
            Addend::Masks(masked) => masked.move_to(wanted, store, budget),
        }
    }
}
