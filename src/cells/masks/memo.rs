//! What is known of the value of each part that the search has met.

use hashbrown::HashTable;

use super::HIGH;
use super::mask::Mask;
use crate::budget::{Budget, Stop};

/// The values that a part may yet have, a bit for each. The last bit stands for all the higher ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidates(u64);

impl Candidates {
    pub(super) const ANY: Candidates = Candidates(u64::MAX);

    /// Whether it is yet to be settled if the part has this value.
    #[inline(always)]
    pub(super) fn is_open(self, value: u32) -> bool {
        self.allows(value) && self.exact().is_none()
    }

    /// How many are less than a value.
    #[inline(always)]
    pub(super) fn below(self, value: u32) -> u32 {
        (self.0 & ((1 << value) - 1)).count_ones()
    }

    pub(super) fn only(value: u32) -> Candidates {
        Candidates(1 << value)
    }

    #[inline(always)]
    pub(super) fn allows(self, value: u32) -> bool {
        self.0 >> value & 1 == 1
    }

    #[inline(always)]
    pub(super) fn least(self) -> u32 {
        self.0.trailing_zeros()
    }

    #[inline(always)]
    pub(super) fn exact(self) -> Option<u32> {
        (self.0.is_power_of_two() && self.least() < HIGH).then_some(self.least())
    }

    #[inline(always)]
    pub(super) fn exclude(&mut self, value: u32) {
        if value < HIGH {
            self.0 &= !(1 << value);
        }
    }

    #[inline(always)]
    pub(super) fn cap(&mut self, most: u32) {
        self.0 &= u64::MAX >> HIGH.saturating_sub(most);
    }
}

pub(super) struct Memo<M>(HashTable<(M, Candidates)>);

impl<M: Mask> Memo<M> {
    pub(super) fn new() -> Memo<M> {
        Memo(HashTable::new())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    #[inline(always)]
    pub(super) fn get(&self, key: M) -> Candidates {
        let found = self.0.find(key.scrambled(), |own| own.0 == key);
        found.map_or(Candidates::ANY, |own| own.1)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: M, values: Candidates, budget: &Budget) -> Result<(), Stop> {
        let hash = |own: &(M, Candidates)| own.0.scrambled();
        if self.0.len() == self.0.capacity() {
            budget.fits(3 * self.bytes())?;
            budget.count(self.bytes() as u64);
            self.0.try_reserve(1, hash).map_err(|_| Stop::Memory)?;
        }
        let entry = self.0.entry(key.scrambled(), |own| own.0 == key, hash);
        entry.insert((key, values));
        Ok(())
    }
}
