//! Sets of the examples that a law is fitted to.

use std::ops::{BitAnd, BitXor, Not};

const WORDS: usize = 8;
/// How many examples a law is fitted to at once.
pub(super) const SAMPLES: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Mask([u64; WORDS]);

impl Mask {
    #[inline(always)]
    pub(super) fn of(test: impl Fn(usize) -> bool) -> Mask {
        let bytes: [u8; SAMPLES] = std::array::from_fn(|sample| test(sample).into());
        // The product moves the low bit of each of eight bytes into the top byte.
        let gather = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let eights = bytes.as_chunks::<8>().0;
        let word = |word: usize| std::array::from_fn(|byte| gather(&eights[8 * word + byte]));
        Mask(std::array::from_fn(|index| u64::from_le_bytes(word(index))))
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn is_within(self, other: Mask) -> bool {
        (self & !other).is_empty()
    }

    pub(super) fn with(mut self, sample: usize, is_in: bool) -> Mask {
        self.0[sample / 64] ^= u64::from(self.has(sample) != is_in) << (sample % 64);
        self
    }

    pub(super) fn has(self, sample: usize) -> bool {
        self.0[sample / 64] >> (sample % 64) & 1 == 1
    }
}

impl BitAnd for Mask {
    type Output = Mask;

    #[inline(always)]
    fn bitand(self, other: Mask) -> Mask {
        Mask(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Mask {
    type Output = Mask;

    #[inline(always)]
    fn bitxor(self, other: Mask) -> Mask {
        Mask(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Mask {
    type Output = Mask;

    #[inline(always)]
    fn not(self) -> Mask {
        Mask(self.0.map(|word| !word))
    }
}
