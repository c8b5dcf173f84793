//! The two inner loops of the take-and-break kernel, for AVX2 and for any processor.

use crate::vectors::Vectors;

/// Heaps that are marked together.
pub(super) const BLOCK: usize = 32;

impl Vectors {
    /// For each heap of the block after `values`, sets the bit of `values[heap - offset] ^ xor` for each item. `marks`
    /// has the same number of words for each heap, and every value is below `ceiling`, a power of two. Words past
    /// `wanted` may be left out; the result is how many were done.
    pub(super) fn mark<T: Lane>(
        self,
        values: &[T],
        items: &[(u32, u16)],
        (ceiling, wanted): (usize, usize),
        marks: &mut [u64],
        scratch: &mut Vec<u8>,
    ) -> usize {
        let suits_vectors = wanted <= 12 && ceiling < 1 << 15;
        match (self, suits_vectors) {
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx2(detected), true) => {
                detected.mark(values, items, (ceiling, wanted), marks);
                if 64 * wanted < ceiling {
                    wanted
                } else {
                    usize::MAX
                }
            }
            _ => {
                mark(values, items, ceiling, marks, scratch);
                usize::MAX
            }
        }
    }

    /// Pairs `some` from its front with `others` from its back. If a pair xors to `value`, says about how far in.
    #[inline]
    pub(super) fn find_pair<T: Lane>(self, some: &[T], others: &[T], value: T) -> Option<usize> {
        self.run(
            #[inline(always)]
            || find_pair(some, others, value),
        )
    }
}

/// The type in which values are stored.
pub(super) trait Lane:
    Copy + PartialEq + Into<usize> + TryFrom<usize> + std::ops::BitXor<Output = Self>
{
}

impl Lane for u8 {}

impl Lane for u16 {}

fn mark<T: Lane>(
    values: &[T],
    items: &[(u32, u16)],
    ceiling: usize,
    marks: &mut [u64],
    scratch: &mut Vec<u8>,
) {
    /// Heaps that share one pass over the items, so that their bytes stay in the nearest cache.
    const GROUP: usize = 8;
    if items.is_empty() {
        return;
    }
    let words = marks.len() / BLOCK;
    let ceiling = ceiling.max(8);
    // An entry for every 16-bit value spares the bounds checks. Only the start is touched.
    scratch.resize(GROUP << 16, 0);
    let Some(seen) = scratch
        .as_chunks_mut::<GROUP>()
        .0
        .first_chunk_mut::<{ 1 << 16 }>()
    else {
        return;
    };
    for (group, marks) in marks.chunks_mut(GROUP * words).enumerate() {
        seen[..ceiling].fill([0; GROUP]);
        for &(offset, xor) in items {
            let source = &values[values.len() - offset as usize + group * GROUP..][..GROUP];
            for (lane, &value) in source.iter().enumerate() {
                seen[usize::from(value.into() as u16 ^ xor)][lane] = 1;
            }
        }
        for (at, eight) in seen[..ceiling].chunks(8).enumerate() {
            let bits = eight.iter().enumerate().fold(0, |bits, (bit, lanes)| {
                bits | u64::from_le_bytes(*lanes) << bit
            });
            for (lane, byte) in bits.to_le_bytes().into_iter().enumerate() {
                marks[lane * words + at / 8] |= u64::from(byte) << (at % 8 * 8);
            }
        }
    }
}

/// Written so that the compiler turns the test of each stretch into vector instructions.
#[inline(always)]
fn find_pair<T: Lane>(some: &[T], others: &[T], value: T) -> Option<usize> {
    const STRETCH: usize = 128;
    let (fronts, front_rest) = some.as_chunks::<STRETCH>();
    let (back_rest, backs) = others.as_rchunks::<STRETCH>();
    for (at, (front, back)) in fronts.iter().zip(backs.iter().rev()).enumerate() {
        if (0..STRETCH).fold(false, |found, i| {
            found | (front[i] ^ back[STRETCH - 1 - i] == value)
        }) {
            return Some((at + 1) * STRETCH);
        }
    }
    front_rest
        .iter()
        .zip(back_rest.iter().rev())
        .any(|(&a, &b)| a ^ b == value)
        .then_some(some.len())
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{BLOCK, Lane};

    impl crate::vectors::Avx2 {
        pub(super) fn mark<T: Lane>(
            self,
            values: &[T],
            items: &[(u32, u16)],
            (ceiling, wanted): (usize, usize),
            marks: &mut [u64],
        ) {
            // SAFETY: `self` exists, so the processor has AVX2.
            unsafe {
                match ceiling {
                    ..=16 => mark::<T, 2>(values, items, 0, marks),
                    32 => mark::<T, 4>(values, items, 0, marks),
                    _ => {
                        // The passes for several words share a stretch of items while it is in the cache.
                        for items in items.chunks(if wanted > 1 { 512 } else { usize::MAX }) {
                            (0..wanted.min(ceiling / 64))
                                .for_each(|word| mark::<T, 8>(values, items, word, marks));
                        }
                    }
                }
            }
        }
    }

    /// A block of values, each xored with `xor`, as bytes. One that does not fit becomes 255.
    #[target_feature(enable = "avx2")]
    fn load<T: Lane>(values: &[T], xor: usize) -> __m256i {
        let block = values[..BLOCK].as_ptr().cast::<__m256i>();
        // SAFETY: a block of plain integers fills one vector for each of their bytes, and the loads need no alignment.
        unsafe {
            if size_of::<T>() == 1 {
                return _mm256_xor_si256(block.read_unaligned(), _mm256_set1_epi8(xor as i8));
            }
            let half = |at: usize| {
                _mm256_xor_si256(
                    block.add(at).read_unaligned(),
                    _mm256_set1_epi16(xor as i16),
                )
            };
            _mm256_permute4x64_epi64(_mm256_packus_epi16(half(0), half(1)), 0b11_01_10_00)
        }
    }

    /// Marks the first `8 × BYTES` values of one word, with an accumulator for each eight.
    #[target_feature(enable = "avx2")]
    fn mark<T: Lane, const BYTES: usize>(
        values: &[T],
        items: &[(u32, u16)],
        word: usize,
        marks: &mut [u64],
    ) {
        let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
        let mut sums = [_mm256_setzero_si256(); BYTES];
        for &(offset, xor) in items {
            let value = load(
                &values[values.len() - offset as usize..],
                xor as usize ^ (64 * word),
            );
            let bit = _mm256_shuffle_epi8(bits, value);
            let eights = _mm256_and_si256(value, _mm256_set1_epi8(!7));
            for (at, sum) in sums.iter_mut().enumerate() {
                let is_here = _mm256_cmpeq_epi8(eights, _mm256_set1_epi8(8 * at as i8));
                *sum = _mm256_or_si256(*sum, _mm256_and_si256(is_here, bit));
            }
        }
        // SAFETY: a vector is 32 plain bytes.
        let sums = sums.map(|sum| unsafe { std::mem::transmute::<__m256i, [u8; BLOCK]>(sum) });
        let words = marks.len() / BLOCK;
        for lane in 0..BLOCK {
            marks[lane * words + word] |=
                (0..BYTES).fold(0, |all, at| all | u64::from(sums[at][lane]) << (8 * at));
        }
    }
}
