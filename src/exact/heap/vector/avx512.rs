//! Marking and sifting in AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, Lane, Moves, Plane, Sieve};
use crate::vectors::Avx512;

/// The fewest pairs that are sifted, and the most between two changes of the sieve.
pub(super) const SHORTEST_STRETCH: usize = 128;
const LONGEST_STRETCH: usize = 512;

impl Avx512 {
    pub(super) fn mark<T: Lane>(self, moves: Moves<'_, T>, base: usize, planes: &mut [Plane]) {
        // The registers hold 24 planes, but a further tile must start at a multiple of its width.
        let together = if planes.len() <= 24 { 24 } else { 16 };
        for (tile, planes) in planes.chunks_mut(together).enumerate() {
            let base = base + 8 * together * tile;
            // SAFETY: `self` exists, so the processor has these instructions.
            unsafe {
                match planes.len() {
                    2 => mark::<T, 2, 1>(moves, base, planes),
                    4 => mark::<T, 4, 1>(moves, base, planes),
                    8 => mark::<T, 4, 2>(moves, base, planes),
                    12 => mark::<T, 4, 3>(moves, base, planes),
                    16 => mark::<T, 4, 4>(moves, base, planes),
                    20 => mark::<T, 4, 5>(moves, base, planes),
                    _ => mark::<T, 4, 6>(moves, base, planes),
                }
            }
        }
    }

    pub(super) fn sift<T: Lane>(self, front: &[T], back: &[T], base: usize, missing: &mut Sieve) {
        // SAFETY: `self` exists, so the processor has these instructions.
        unsafe { sift(front, back, base, missing) }
    }
}

fn vector(bytes: [u8; 64]) -> __m512i {
    // SAFETY: a vector is 64 plain bytes.
    unsafe { transmute(bytes) }
}

fn bytes(vector: __m512i) -> [u8; 64] {
    // SAFETY: a vector is 64 plain bytes.
    unsafe { transmute(vector) }
}

/// The first 32 codes, in 16 bits each.
#[inline]
#[target_feature(enable = "avx512bw")]
fn load_wide<T: Lane>(codes: &[T]) -> __m512i {
    let start = codes[..32].as_ptr();
    // SAFETY: the loads need no alignment, and each reads 32 plain integers of the size of `T`.
    unsafe {
        match size_of::<T>() {
            1 => _mm512_cvtepu8_epi16(_mm256_loadu_si256(start.cast())),
            _ => _mm512_loadu_si512(start.cast()),
        }
    }
}

/// A block of codes, each xored with `xor`, as bytes. One that does not fit becomes 255.
#[inline]
#[target_feature(enable = "avx512bw")]
fn load_narrow<T: Lane>(block: &[T], xor: usize) -> __m512i {
    let start = block[..BLOCK].as_ptr();
    // The next block is read soon, and too many are read at once for the processor to foresee it.
    _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(2 * BLOCK - 1).cast());
    if size_of::<T>() == 1 {
        // SAFETY: the load needs no alignment, and reads the 64 bytes of the block.
        let codes = unsafe { _mm512_loadu_si512(start.cast()) };
        return _mm512_xor_si512(codes, _mm512_set1_epi8(xor as i8));
    }
    _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(2 * BLOCK - 33).cast());
    let xor = _mm512_set1_epi16(xor as i16);
    let low = _mm512_xor_si512(load_wide(block), xor);
    let high = _mm512_xor_si512(load_wide(&block[32..]), xor);
    _mm512_packus_epi16(low, high)
}

/// Marks `LOW × HIGH` planes. A code's bit is where the bit of its low part and the mask of its
/// high part meet, which takes one instruction for a plane.
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn mark<T: Lane, const LOW: usize, const HIGH: usize>(
    moves: Moves<'_, T>,
    base: usize,
    planes: &mut [Plane],
) {
    let bits: [__m512i; LOW] = std::array::from_fn(|plane| {
        vector(std::array::from_fn(|code| {
            u8::from(code / 8 % 4 == plane) << (code % 8)
        }))
    });
    let masks: [__m512i; HIGH] = std::array::from_fn(|high| {
        vector(std::array::from_fn(|own| u8::from(own % 8 == high) * 255))
    });
    let mut sums = [[_mm512_setzero_si512(); LOW]; HIGH];
    for (block, xor) in moves.blocks(base) {
        let codes = load_narrow(block, xor);
        let highs = _mm512_srli_epi16::<5>(codes);
        let bits = bits.map(|table| _mm512_permutexvar_epi8(codes, table));
        for (sums, &table) in sums.iter_mut().zip(&masks) {
            let mask = _mm512_permutexvar_epi8(highs, table);
            for (sum, &bits) in sums.iter_mut().zip(&bits) {
                const FIRST_OR_BOTH_OTHERS: i32 = 0xf8;
                *sum = _mm512_ternarylogic_epi64::<FIRST_OR_BOTH_OTHERS>(*sum, bits, mask);
            }
        }
    }
    // Packing took eight heaps from each half of the block in turn.
    let order = match size_of::<T>() {
        1 => _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7),
        _ => _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
    };
    for (plane, &sum) in planes.iter_mut().zip(sums.as_flattened()) {
        let sum = _mm512_permutexvar_epi64(order, sum);
        *plane = bytes(_mm512_or_si512(vector(*plane), sum));
    }
}

/// Looks each xor up in the sieve, which two registers hold.
#[target_feature(enable = "avx512bw,avx512vbmi2,bmi1,bmi2,popcnt")]
fn sift<T: Lane>(front: &[T], back: &[T], base: usize, missing: &mut Sieve) {
    // SAFETY: two vectors are 16 plain words.
    let registers = |sieve: Sieve| unsafe { transmute::<Sieve, [__m512i; 2]>(sieve) };
    let backwards = vector(std::array::from_fn(|at| [31 - at as u8 / 2, 0][at % 2]));
    let base = _mm512_set1_epi16(base as i16);
    let beyond = _mm512_set1_epi16(!1023);
    let one = _mm512_set1_epi16(1);
    let mut found = [0; 2 * (LONGEST_STRETCH + 32)];
    let mut done = 0;
    let mut is_dense = true;
    while done < front.len() && *missing != Sieve::default() {
        // Most codes are found early, so the sieve is at first brought up to date more often.
        let end = front
            .len()
            .min(done + done.clamp(SHORTEST_STRETCH, LONGEST_STRETCH));
        let start = end - (end - done).next_multiple_of(32);
        let fronts = front[start..end].as_chunks::<32>().0;
        let backs = back[front.len() - end..front.len() - start]
            .as_chunks::<32>()
            .0;
        let [low, high] = registers(*missing);
        let mut count = 0;
        for (front, back) in fronts.iter().zip(backs.iter().rev()) {
            let others = _mm512_permutexvar_epi16(backwards, load_wide(back));
            let codes = _mm512_xor_si512(_mm512_xor_si512(load_wide(front), base), others);
            let words = _mm512_permutex2var_epi16(low, _mm512_srli_epi16::<4>(codes), high);
            let bits = _mm512_shrdv_epi16(words, words, codes);
            let is_inside = _mm512_testn_epi16_mask(codes, beyond);
            let hits = _mm512_mask_test_epi16_mask(is_inside, bits, one);
            // While hits are frequent, a branch on them would cost more than it saves.
            if u32::from(is_dense) | hits != 0 {
                let hit_codes = _mm512_maskz_compress_epi16(hits, codes);
                found[count..][..64].copy_from_slice(&bytes(hit_codes));
                count += 2 * hits.count_ones() as usize;
            }
        }
        is_dense = 2 * count > fronts.len();
        for &code in found[..count].as_chunks().0 {
            let code = usize::from(u16::from_le_bytes(code));
            missing[code / 64 % 16] &= !(1 << (code % 64));
        }
        done = end;
    }
}
