//! The inner loops of the take-and-break kernel, for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;

use std::ops::{BitXor, Range};

use crate::vectors::Vectors;

/// Heaps that are marked together.
pub(super) const BLOCK: usize = 64;

/// The pairs between two looks at whether one gave the code that is sought.
const STRETCH: usize = 128;

/// For each heap of a block, the bits of eight codes.
type Plane = [u8; BLOCK];

/// The bits of the codes that are sifted for in one pass.
pub(super) type Sieve = [u64; 16];

/// A move that gives heap n the code `codes[n - offset] ^ xor`.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) offset: u32,
    pub(super) xor: u16,
}

/// The type in which codes are stored.
pub(super) trait Lane:
    Copy + PartialEq + Send + Into<usize> + BitXor<Output = Self> + 'static
{
    fn of(code: usize) -> Self;
}

impl Lane for u8 {
    fn of(code: usize) -> u8 {
        code as u8
    }
}

impl Lane for u16 {
    fn of(code: usize) -> u16 {
        code as u16
    }
}

/// Some moves of the block of heaps that begins at `start`.
#[derive(Clone, Copy)]
struct Moves<'a, T> {
    codes: &'a [T],
    start: usize,
    sources: &'a [Source],
}

impl<'a, T: Lane> Moves<'a, T> {
    /// For each move, the codes of the heaps that it leaves, and what those are to be xored with
    /// so that the code `base` becomes 0.
    #[inline(always)]
    fn blocks(self, base: usize) -> impl Iterator<Item = (&'a [T], usize)> {
        self.sources.iter().map(move |source| {
            let first = self.start - source.offset as usize;
            let block = &self.codes[first..first + BLOCK];
            (block, usize::from(source.xor) ^ base)
        })
    }

    /// A move at a time, which for many planes is as quick as any vector code.
    fn mark_each(self, base: usize, planes: &mut [Plane]) {
        for (block, xor) in self.blocks(base) {
            for (lane, &code) in block.iter().enumerate() {
                let code = code.into() ^ xor;
                if let Some(plane) = planes.get_mut(code / 8) {
                    plane[lane] |= 1 << (code % 8);
                }
            }
        }
    }
}

/// Marks one heap after another. Each has a set of `words` words.
pub(super) struct Sets<'a> {
    pub(super) first_heap: usize,
    pub(super) words: usize,
    pub(super) bits: &'a mut [u64],
}

impl Vectors {
    /// Sets the bits of the codes in `window` that the sources give each heap of some whole blocks.
    /// The window starts at 0 or at a power of two that is no less than its width, which is 16 or
    /// a multiple of 32.
    pub(super) fn mark<T: Lane>(
        self,
        codes: &[T],
        sources: &[Source],
        window: Range<usize>,
        sets: &mut Sets<'_>,
        planes: &mut Vec<Plane>,
    ) {
        /// Sources that go through all the blocks together, while what they read is in the cache.
        const TOGETHER: usize = 192;
        if sources.is_empty() {
            return;
        }
        let depth = window.len() / 8;
        planes.clear();
        planes.resize(sets.bits.len() / sets.words / BLOCK * depth, [0; BLOCK]);
        for sources in sources.chunks(TOGETHER) {
            for (block, planes) in planes.chunks_mut(depth).enumerate() {
                let moves = Moves {
                    codes,
                    start: sets.first_heap + block * BLOCK,
                    sources,
                };
                self.mark_block(moves, window.start, planes);
            }
        }
        self.run(
            #[inline(always)]
            || {
                let blocks = sets.bits.chunks_mut(BLOCK * sets.words);
                for (bits, planes) in blocks.zip(planes.chunks(depth)) {
                    for (word, planes) in (window.start / 64..).zip(planes.chunks(8)) {
                        for (set, found) in bits.chunks_mut(sets.words).zip(words_of(planes)) {
                            set[word] |= found << (window.start % 64);
                        }
                    }
                }
            },
        );
    }

    fn mark_block<T: Lane>(self, moves: Moves<'_, T>, base: usize, planes: &mut [Plane]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(detected) if planes.len() <= 128 => detected.mark(moves, base, planes),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(detected) if planes.len() <= 128 => detected.mark(moves, base, planes),
            #[cfg(target_arch = "aarch64")]
            Vectors::Neon(detected) if planes.len() <= 32 => detected.mark(moves, base, planes),
            _ => moves.mark_each(base, planes),
        }
    }

    /// Whether a code of `front` and the one as far from the end of `back` xor to `code`.
    #[inline]
    pub(super) fn has_pair<T: Lane>(self, front: &[T], back: &[T], code: T) -> bool {
        self.run(
            #[inline(always)]
            || has_pair(front, back, code),
        )
    }

    /// Whether [`Vectors::sift`] is about as quick as [`Vectors::has_pair`].
    pub(super) fn sifts(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if let Vectors::Avx512(_) = self {
            return true;
        }
        false
    }

    /// Clears in `missing` the xor of each such pair. Its first bit is that of the code `base`.
    pub(super) fn sift<T: Lane>(self, front: &[T], back: &[T], base: usize, missing: &mut Sieve) {
        #[cfg(target_arch = "x86_64")]
        if let Vectors::Avx512(detected) = self
            && front.len() >= avx512::SHORTEST_STRETCH
        {
            return detected.sift(front, back, base, missing);
        }
        for (&a, &b) in front.iter().zip(back.iter().rev()) {
            let code = (a ^ b).into() ^ base;
            if let Some(word) = missing.get_mut(code / 64) {
                *word &= !(1 << (code % 64));
            }
        }
    }
}

/// Up to eight planes as a word for each heap.
#[inline(always)]
fn words_of(planes: &[Plane]) -> [u64; BLOCK] {
    let mut words = [0; BLOCK];
    for (at, plane) in planes.iter().enumerate() {
        for (word, &byte) in words.iter_mut().zip(plane) {
            *word |= u64::from(byte) << (8 * at);
        }
    }
    words
}

/// Written so that the compiler turns it into vector instructions.
#[inline(always)]
fn is_in<T: Lane>(front: &[T; STRETCH], back: &[T; STRETCH], code: T) -> bool {
    let mut is_found = false;
    for at in 0..STRETCH {
        is_found |= front[at] ^ back[STRETCH - 1 - at] == code;
    }
    is_found
}

#[inline(always)]
fn has_pair<T: Lane>(front: &[T], back: &[T], code: T) -> bool {
    let (Some(last_front), Some(last_back)) = (front.last_chunk(), back.first_chunk()) else {
        let mut pairs = front.iter().zip(back.iter().rev());
        return pairs.any(|(&a, &b)| a ^ b == code);
    };
    let fronts = front.as_chunks().0.iter();
    for (front, back) in fronts.zip(back.as_rchunks().1.iter().rev()) {
        if is_in(front, back, code) {
            return true;
        }
    }
    is_in(last_front, last_back, code)
}
