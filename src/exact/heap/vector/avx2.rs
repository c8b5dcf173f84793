//! Marking in AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Lane, Moves, Plane};
use crate::vectors::Avx2;

/// The heaps in a vector.
const LANES: usize = 32;

impl Avx2 {
    pub(super) fn mark<T: Lane>(self, moves: Moves<'_, T>, base: usize, planes: &mut [Plane]) {
        for (tile, planes) in planes.chunks_mut(8).enumerate() {
            let base = base + 64 * tile;
            for first_lane in [0, LANES] {
                // SAFETY: `self` exists, so the processor has AVX2.
                unsafe {
                    match planes.len() {
                        2 => mark::<T, 2>(moves, base, first_lane, planes),
                        4 => mark::<T, 4>(moves, base, first_lane, planes),
                        _ => mark::<T, 8>(moves, base, first_lane, planes),
                    }
                }
            }
        }
    }
}

/// The first codes, each xored with `xor`, as bytes. One that does not fit becomes 255.
#[target_feature(enable = "avx2")]
fn load<T: Lane>(codes: &[T], xor: usize) -> __m256i {
    let start = codes[..LANES].as_ptr().cast::<__m256i>();
    // SAFETY: these plain integers fill one vector for each of their bytes, and the loads need no alignment.
    unsafe {
        if size_of::<T>() == 1 {
            return _mm256_xor_si256(start.read_unaligned(), _mm256_set1_epi8(xor as i8));
        }
        let xor = _mm256_set1_epi16(xor as i16);
        let half = |at: usize| _mm256_xor_si256(start.add(at).read_unaligned(), xor);
        _mm256_permute4x64_epi64(_mm256_packus_epi16(half(0), half(1)), 0b11_01_10_00)
    }
}

#[target_feature(enable = "avx2")]
fn mark<T: Lane, const PLANES: usize>(
    moves: Moves<'_, T>,
    base: usize,
    first_lane: usize,
    planes: &mut [Plane],
) {
    let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let mut sums = [_mm256_setzero_si256(); PLANES];
    for (block, xor) in moves.blocks(base) {
        let codes = load(&block[first_lane..], xor);
        let bit = _mm256_shuffle_epi8(bits, codes);
        let eights = _mm256_and_si256(codes, _mm256_set1_epi8(!7));
        for (at, sum) in sums.iter_mut().enumerate() {
            let is_here = _mm256_cmpeq_epi8(eights, _mm256_set1_epi8(8 * at as i8));
            *sum = _mm256_or_si256(*sum, _mm256_and_si256(is_here, bit));
        }
    }
    for (plane, sum) in planes.iter_mut().zip(sums) {
        // SAFETY: a vector is 32 plain bytes.
        let sum = unsafe { std::mem::transmute::<__m256i, [u8; LANES]>(sum) };
        for (byte, found) in plane[first_lane..][..LANES].iter_mut().zip(sum) {
            *byte |= found;
        }
    }
}
