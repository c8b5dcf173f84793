//! Rare and common heaps, and the codes in which their values are stored.
//!
//! A heap's class is the parity of the bits of its value under a mask, plus its own parity if that helps. Two heaps of
//! one class can xor only to a rare value, so a common one needs a rare heap on one side.
//!
//! A code is the value without the lowest bit of the mask, which follows from the rest, and with a top bit that is
//! set for a common heap. Codes xor as values do, and each class has a range of its own, half as long as the values'.

use std::ops::Range;

use super::vector::Lane;
use crate::form::HeapRules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Classes {
    /// 0 if there are no classes, so that a code is its value.
    mask: usize,
    /// 1 if the heap's parity counts.
    parity: usize,
    /// The class of the common heaps.
    common: usize,
    /// A power of two above every value.
    pub(super) ceiling: usize,
}

impl Classes {
    /// With classes, each take is looked at for each heap on its own.
    const MOST_TAKES: usize = 64;

    pub(super) const fn none(ceiling: usize) -> Classes {
        Classes {
            mask: 0,
            parity: 0,
            common: 0,
            ceiling,
        }
    }

    #[inline(always)]
    pub(super) fn exist(self) -> bool {
        self.mask != 0
    }

    /// Whether no value passes the first gap in the codes of the listed moves. Without classes, splits may fill it.
    #[inline(always)]
    pub(super) fn lists_decide(self, rules: &HeapRules) -> bool {
        self.exist() || rules.splits.is_empty()
    }

    /// The codes that one class can have.
    #[inline(always)]
    pub(super) fn width(self) -> usize {
        self.ceiling >> usize::from(self.exist())
    }

    /// The top bit of a common code. Either one word holds all codes, or the common ones start a word.
    #[inline(always)]
    pub(super) fn common_bit(self) -> usize {
        if self.exist() {
            self.width().max(32)
        } else {
            0
        }
    }

    /// The words of a set of codes.
    pub(super) fn words(self) -> usize {
        (self.common_bit() + self.width()).div_ceil(64)
    }

    /// The bits of a value that lie below the one that its code leaves out.
    #[inline(always)]
    fn low_bits(self) -> usize {
        !self.mask & self.mask.wrapping_sub(1)
    }

    #[inline(always)]
    fn is_common(self, heap: usize, value: usize) -> bool {
        let ones = (value & self.mask).count_ones() as usize;
        (ones ^ (heap & self.parity)) & 1 == self.common
    }

    pub(super) fn encode(self, heap: usize, value: usize) -> usize {
        let low = self.low_bits();
        let class = usize::from(self.is_common(heap, value)) * self.common_bit();
        class | value >> 1 & !low | value & low
    }

    #[inline(always)]
    pub(super) fn decode(self, heap: usize, code: usize) -> usize {
        let low = self.low_bits();
        let index = code & !self.common_bit();
        let value = (index & !low) << 1 | index & low;
        let is_right = self.is_common(heap, value) == (code != index);
        value | (usize::from(!is_right) * low.wrapping_add(1))
    }

    /// What a code is xored with when its value is seen from a heap that is larger by `count`.
    pub(super) fn of_take(self, count: usize) -> usize {
        (count & self.parity) * self.common_bit()
    }

    /// How many rare codes have values below that of a common one.
    #[inline(always)]
    pub(super) fn rare_below(self, heap: usize, common: usize) -> usize {
        let low = self.low_bits();
        (common & !self.common_bit() & !low) + (self.decode(heap, common) & (low + 1))
    }

    /// For each value, how many even and how many odd heaps have it.
    pub(super) fn counts<T: Lane>(self, codes: &[T], heaps: Range<usize>) -> Vec<[u64; 2]> {
        let mut of_codes = vec![[0; 2]; 64 * self.words()];
        for (heap, &code) in codes[..heaps.end].iter().enumerate().skip(heaps.start) {
            of_codes[code.into()][heap & 1] += 1;
        }
        let of_value = |value| [0, 1].map(|heap| of_codes[self.encode(heap, value)][heap]);
        (0..self.ceiling).map(of_value).collect()
    }

    /// The classes with the fewest rare heaps, by a Walsh transform of such counts.
    pub(super) fn best(self, counts: &[[u64; 2]], rules: &HeapRules) -> Classes {
        let mut balance = Vec::from_iter(counts.as_flattened().iter().map(|&count| count as i64));
        for half in (0..=self.ceiling.ilog2()).map(|bit| 1 << bit) {
            for pair in balance.chunks_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                low.iter_mut()
                    .zip(high)
                    .for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // A mask helps only if no rule can pair two common heaps to the value of a common heap.
        let helps = |&choice: &usize| {
            let common = usize::from(balance[choice] < 0);
            let mut splits = rules.splits.iter();
            splits.all(|split| common ^ (choice & split.count & 1) == 1)
        };
        // With many rare heaps, marking them all costs more than searching for every value.
        let has_few_rare = |&choice: &usize| 6 * (balance[0] - balance[choice].abs()) < balance[0];
        let best = (2..2 * self.ceiling)
            .filter(helps)
            .max_by_key(|&choice| balance[choice].abs())
            .filter(has_few_rare)
            .filter(|_| rules.takes.len() <= Classes::MOST_TAKES);
        best.map_or(Classes::none(self.ceiling), |best| Classes {
            mask: best >> 1,
            parity: best & 1,
            common: usize::from(balance[best] < 0),
            ceiling: self.ceiling,
        })
    }

    /// The same classes, with room for values twice as large.
    pub(super) fn doubled(self) -> Classes {
        Classes {
            ceiling: 2 * self.ceiling,
            ..self
        }
    }
}
