//! What is known of the value of each part that the search has met.

use super::mask::Mask;
use crate::budget::{Budget, Stop};

/// The values that a part may yet have, a bit for each. The last bit stands for all the higher ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidates(u64);

impl Candidates {
    pub(super) const ANY: Candidates = Candidates(u64::MAX);
    /// Values from this one up cannot be told apart.
    pub(super) const HIGH: u32 = 63;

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
        (self.0.is_power_of_two() && self.least() < Candidates::HIGH).then_some(self.least())
    }

    #[inline(always)]
    pub(super) fn exclude(&mut self, value: u32) {
        if value < Candidates::HIGH {
            self.0 &= !(1 << value);
        }
    }

    #[inline(always)]
    pub(super) fn cap(&mut self, most: u32) {
        self.0 &= u64::MAX >> Candidates::HIGH.saturating_sub(most);
    }
}

/// Open addressing. The empty mask marks a free slot.
pub(super) struct Memo<M> {
    slots: Vec<(M, Candidates)>,
    len: usize,
}

impl<M: Mask> Memo<M> {
    pub(super) fn new() -> Memo<M> {
        Memo::with_slots(16)
    }

    fn with_slots(count: usize) -> Memo<M> {
        Memo {
            slots: vec![(M::EMPTY, Candidates::ANY); count],
            len: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    fn place(&self, key: M) -> usize {
        let last = self.slots.len() - 1;
        let mut place = key.scrambled() as usize & last;
        while self.slots[place].0 != key && !self.slots[place].0.is_empty() {
            place = (place + 1) & last;
        }
        place
    }

    #[inline(always)]
    pub(super) fn get(&self, key: M) -> Candidates {
        self.slots[self.place(key)].1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: M, values: Candidates, budget: &Budget) -> Result<(), Stop> {
        if 2 * self.len >= self.slots.len() {
            self.grow(budget)?;
        }
        let place = self.place(key);
        self.len += usize::from(self.slots[place].0.is_empty());
        self.slots[place] = (key, values);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.fits(3 * self.bytes())?;
        budget.count(self.bytes() as u64);
        let old = std::mem::replace(self, Memo::with_slots(2 * self.slots.len()));
        for slot in old.slots.into_iter().filter(|slot| !slot.0.is_empty()) {
            let place = self.place(slot.0);
            self.slots[place] = slot;
        }
        self.len = old.len;
        Ok(())
    }
}
