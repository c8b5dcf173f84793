//! The search among the splits of one heap for the codes that it still lacks.

use std::ops::Range;

use super::vector::{Lane, Sieve};
use crate::form::Split;
use crate::vectors::Vectors;

/// The splits of one heap whose smaller part has a size in `sizes`.
pub(super) struct Pairs<'a, T> {
    pub(super) vectors: Vectors,
    pub(super) splits: &'a [Split],
    pub(super) codes: &'a [T],
    pub(super) heap: usize,
    pub(super) sizes: Range<usize>,
    /// These are tried last, since the codes that they give are mostly known.
    pub(super) marked_sizes: Range<usize>,
}

/// A code that no pair gives.
pub(super) struct Absent {
    pub(super) code: usize,
    /// The set now has every code below this that a pair gives.
    #[cfg_attr(
        not(feature = "jit"),
        expect(dead_code, reason = "only a second thread reads it")
    )]
    pub(super) searched: usize,
}

/// The first bit that is not set, or the number of bits.
#[inline(always)]
pub(super) fn first_clear(set: &[u64]) -> usize {
    let open = set.iter().position(|&word| word != u64::MAX);
    open.map_or(64 * set.len(), |at| {
        64 * at + set[at].trailing_ones() as usize
    })
}

/// Likewise among the bits from `start` on, which starts a word or lies in the last.
#[inline(always)]
pub(super) fn first_clear_from(set: &[u64], start: usize) -> usize {
    match start % 64 {
        0 => first_clear(&set[start / 64..]),
        skipped => (set[start / 64] >> skipped).trailing_ones() as usize,
    }
}

/// For each word of a set from the code `base` on, the bits of the codes below `limit` that it lacks.
#[inline(always)]
fn lacked(set: &[u64], base: usize, limit: usize) -> impl Iterator<Item = u64> {
    let words = (base..limit).step_by(64).zip(&set[base / 64..]);
    words.map(move |(first, word)| !word & u64::MAX >> (first + 64).saturating_sub(limit))
}

/// How many codes below `limit` a set lacks.
#[inline(always)]
pub(super) fn count_lacked(set: &[u64], limit: usize) -> usize {
    let counts = lacked(set, 0, limit).map(u64::count_ones);
    counts.sum::<u32>() as usize
}

impl<T: Lane> Pairs<'_, T> {
    /// With no more codes to find than this, a search for each is quicker than sifting.
    const FEW: usize = 16 / size_of::<T>();
    /// With this many, the first splits are worth sifting even one by one.
    const MANY: usize = 200;
    const FIRST_SPLITS: usize = 1024;

    /// The least code below `limit` that neither the set nor a pair has. The set gains what is found.
    #[inline(always)]
    pub(super) fn least_absent(&self, set: &mut [u64], limit: usize) -> Option<Absent> {
        let sifts = self.vectors.sifts();
        if !sifts && count_lacked(set, limit) > Self::MANY {
            let first = Pairs {
                sizes: self.sizes.start..self.sizes.end.min(self.sizes.start + Self::FIRST_SPLITS),
                marked_sizes: self.marked_sizes.clone(),
                ..*self
            };
            first.sift(set, 0, limit);
        }
        loop {
            let code = Some(first_clear(set)).filter(|&code| code < limit)?;
            let searched = if sifts && count_lacked(set, limit) > Self::FEW {
                self.sift(set, code, limit)
            } else {
                let is_found =
                    self.any_stretch(|front, back| self.vectors.has_pair(front, back, T::of(code)));
                set[code / 64] |= u64::from(is_found) << (code % 64);
                code + 1
            };
            let code = first_clear(set);
            if code < searched {
                return Some(Absent { code, searched });
            }
        }
    }

    /// Seeks all the codes that share a sieve with one, and says where those end.
    #[inline(always)]
    fn sift(&self, set: &mut [u64], code: usize, limit: usize) -> usize {
        let mut sought = Sieve::default();
        let base = code - code % (64 * sought.len());
        for (sought, lacked) in sought.iter_mut().zip(lacked(set, base, limit)) {
            *sought = lacked;
        }
        let mut missing = sought;
        self.any_stretch(|front, back| {
            self.vectors.sift(front, back, base, &mut missing);
            missing == Sieve::default()
        });
        for ((word, sought), missing) in set[base / 64..].iter_mut().zip(sought).zip(missing) {
            *word |= sought ^ missing;
        }
        limit.min(base + 64 * sought.len())
    }

    /// Gives `is_done` the codes of the smaller and the larger parts, until it is. The rules take turns, over ever
    /// longer stretches, since a code that one rule gives at once may be one that another never gives.
    #[inline(always)]
    fn any_stretch(&self, mut is_done: impl FnMut(&[T], &[T]) -> bool) -> bool {
        let end = self.sizes.end.min(self.heap / 2 + 1);
        let marked = self.marked_sizes.start.min(end)..self.marked_sizes.end.min(end);
        let mut try_sizes = |sizes: Range<usize>| {
            self.splits.iter().any(|split| {
                let Some(total) = self.heap.checked_sub(split.count) else {
                    return false;
                };
                let low = sizes.start.max(split.least);
                let high = sizes.end.min((total + 2 - usize::from(split.unequal)) / 2);
                low < high
                    && self.heap >= split.from
                    && is_done(
                        &self.codes[low..high],
                        &self.codes[total + 1 - high..=total - low],
                    )
            })
        };
        if try_sizes(self.sizes.start..marked.start) {
            return true;
        }
        let mut start = marked.end;
        let mut length = if self.splits.len() == 1 { end } else { 512 };
        while start < end {
            if try_sizes(start..end.min(start + length)) {
                return true;
            }
            start += length;
            length *= 2;
        }
        try_sizes(marked)
    }
}
