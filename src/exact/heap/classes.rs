//! Rare and common heaps.
//!
//! A heap's class is the parity of the bits of its value under a mask, plus its own parity if that helps. Two heaps of
//! one class can xor only to values of one parity, so a value of the other needs a rare heap on one side.

use super::vector::Lane;
use crate::form::HeapRules;

#[derive(Default)]
pub(super) struct Classes {
    mask: usize,
    /// 1 if the heap's parity counts.
    parity: usize,
    /// The class of the common heaps.
    common: usize,
    pub(super) rare: Vec<usize>,
    /// The mask is chosen again at this heap.
    next_review: usize,
}

impl Classes {
    #[inline]
    fn class(&self, heap: usize, value: usize) -> usize {
        // The parity of one byte is a single instruction even where counting bits is not.
        let bits = value & self.mask;
        (usize::from((bits as u8 ^ (bits >> 8) as u8).count_ones() % 2 == 1) ^ (heap & self.parity))
            & 1
    }

    /// Whether two common heaps whose total has this parity can xor to this value.
    #[inline]
    pub(super) fn may_pair(&self, total: usize, value: usize) -> bool {
        self.class(total, value) == 0
    }

    /// Records a new heap, and says whether it is rare.
    #[inline]
    pub(super) fn note(&mut self, heap: usize, value: usize) -> bool {
        let is_rare = self.class(heap, value) != self.common;
        if is_rare {
            self.rare.push(heap);
        }
        is_rare
    }

    /// Now and then chooses the mask with the fewest rare heaps, by a Walsh transform. Says whether it did.
    pub(super) fn review<T: Lane>(
        &mut self,
        values: &[T],
        rules: &HeapRules,
        ceiling: usize,
    ) -> bool {
        if values.len() < self.next_review {
            return false;
        }
        // A short list of rare heaps has little to gain, and a review reads every value.
        let next_review = 64
            + values.len()
                * if self.rare.len() * 1000 < values.len() && self.mask != 0 {
                    16
                } else {
                    3
                }
                / 2;
        let mut balance = vec![0_i64; 2 * ceiling];
        values
            .iter()
            .enumerate()
            .skip(rules.smallest)
            .for_each(|(heap, &value)| balance[value.into() << 1 | heap & 1] += 1);
        for half in (0..=ceiling.ilog2()).map(|bit| 1 << bit) {
            for pair in balance.chunks_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                low.iter_mut()
                    .zip(high)
                    .for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // A mask helps only if no rule can pair two common heaps to the value of a common heap.
        let helps = |&choice: &usize| {
            rules
                .splits
                .iter()
                .all(|split| usize::from(balance[choice] < 0) ^ (choice & split.count & 1) == 1)
        };
        let best = (2..2 * ceiling)
            .filter(helps)
            .max_by_key(|&choice| balance[choice].abs());
        // With many rare heaps, marking them all costs more than searching for every value.
        let best = best
            .filter(|&choice| 12 * (balance[0] - balance[choice].abs()) / 2 < balance[0])
            .unwrap_or(0);
        *self = Classes {
            mask: best >> 1,
            parity: best & 1,
            common: usize::from(balance[best] < 0),
            rare: Vec::new(),
            next_review,
        };
        for (heap, &value) in values.iter().enumerate() {
            self.note(heap, value.into());
        }
        true
    }
}
