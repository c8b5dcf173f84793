//! Sets of bits, in one machine word or in several.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub(in crate::cells) trait Mask:
    Copy
    + Ord
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;
    const WORDS: usize;
    /// The bits that one look-up of a table of images takes.
    const CHUNK: usize = if Self::WORDS <= 2 { 8 } else { 4 };

    fn bit(index: u32) -> Self;
    fn word(self, index: usize) -> u64;
    /// The lowest bit of a set that is not empty.
    fn first(self) -> u32;
    fn count(self) -> u32;

    fn of(bits: impl IntoIterator<Item = u32>) -> Self {
        bits.into_iter()
            .fold(Self::EMPTY, |all, bit| all | Self::bit(bit))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn is_within(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & !Self::bit(self.first())
    }

    #[inline(always)]
    fn bits(self) -> Bits<Self> {
        Bits(self)
    }

    #[inline(always)]
    fn scrambled(self) -> u64 {
        let mut hash = 0;
        for index in 0..Self::WORDS {
            let product = u128::from(hash ^ self.word(index)) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
    }
}

pub(in crate::cells) struct Bits<M>(M);

impl<M: Mask> Iterator for Bits<M> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let bit = self.0.first();
        self.0 = self.0.without_first();
        Some(bit as usize)
    }
}

macro_rules! integer_masks {
    ($($integer:ty),*) => {$(
        impl Mask for $integer {
            const EMPTY: Self = 0;
            const WORDS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn bit(index: u32) -> Self {
                1 << index
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
integer_masks!(u64, u128);

/// The lowest word comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cells) struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// The 64 bits from a place, which may lie outside.
    fn window(&self, start: i64) -> u64 {
        let word = |index: i64| *self.0.get(index as usize).unwrap_or(&0);
        let pair = u128::from(word(start >> 6)) | u128::from(word((start >> 6) + 1)) << 64;
        (pair >> (start & 63)) as u64
    }
}

impl<const N: usize> Mask for Wide<N> {
    const EMPTY: Self = Wide([0; N]);
    const WORDS: usize = N;

    fn bit(index: u32) -> Self {
        let mut words = [0; N];
        words[index as usize / 64] = 1 << (index % 64);
        Wide(words)
    }

    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    fn first(self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * index as u32 + self.0[index].trailing_zeros()
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl<const N: usize> BitAnd for Wide<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Wide(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for Wide<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Wide(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    fn not(self) -> Self {
        Wide(self.0.map(|word| !word))
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;

    fn shl(self, count: u32) -> Self {
        Wide(std::array::from_fn(|index| {
            self.window(64 * index as i64 - i64::from(count))
        }))
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;

    fn shr(self, count: u32) -> Self {
        Wide(std::array::from_fn(|index| {
            self.window(64 * index as i64 + i64::from(count))
        }))
    }
}
