//! Marking in NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{BLOCK, Lane, Moves, Plane};
use crate::vectors::Neon;

/// The heaps in a vector.
const LANES: usize = 16;

impl Neon {
    pub(super) fn mark<T: Lane>(self, moves: Moves<'_, T>, base: usize, planes: &mut [Plane]) {
        for (tile, planes) in planes.chunks_mut(16).enumerate() {
            let base = base + 128 * tile;
            for first_lane in (0..BLOCK).step_by(LANES) {
                // SAFETY: `self` exists, so the processor has NEON.
                unsafe {
                    match planes.len() {
                        2 => mark::<T, 2, 1>(moves, base, first_lane, planes),
                        4 => mark::<T, 4, 1>(moves, base, first_lane, planes),
                        8 => mark::<T, 4, 2>(moves, base, first_lane, planes),
                        12 => mark::<T, 4, 3>(moves, base, first_lane, planes),
                        _ => mark::<T, 4, 4>(moves, base, first_lane, planes),
                    }
                }
            }
        }
    }
}

/// The first codes, each xored with `xor`, as bytes. One that does not fit becomes 255.
#[target_feature(enable = "neon")]
fn load<T: Lane>(codes: &[T], xor: usize) -> uint8x16_t {
    let start = codes[..LANES].as_ptr();
    // SAFETY: the loads read these 16 plain integers, as the type that they have.
    unsafe {
        if size_of::<T>() == 1 {
            return veorq_u8(vld1q_u8(start.cast()), vdupq_n_u8(xor as u8));
        }
        let xor = vdupq_n_u16(xor as u16);
        let half = |at: usize| vqmovn_u16(veorq_u16(vld1q_u16(start.add(at).cast()), xor));
        vcombine_u8(half(0), half(8))
    }
}

/// Marks `LOW × HIGH` planes. A code's bit is where the bit of its low part and the mask of its
/// high part meet.
#[target_feature(enable = "neon")]
fn mark<T: Lane, const LOW: usize, const HIGH: usize>(
    moves: Moves<'_, T>,
    base: usize,
    first_lane: usize,
    planes: &mut [Plane],
) {
    let one = vdupq_n_u8(1);
    let mut sums = [[vdupq_n_u8(0); LOW]; HIGH];
    for (block, xor) in moves.blocks(base) {
        let codes = load(&block[first_lane..], xor);
        let lows = vreinterpretq_s8_u8(vandq_u8(codes, vdupq_n_u8(31)));
        let highs = vshrq_n_u8::<5>(codes);
        // A shift by less than 0 or more than 7 leaves nothing.
        let bits: [uint8x16_t; LOW] =
            std::array::from_fn(|plane| vshlq_u8(one, vsubq_s8(lows, vdupq_n_s8(8 * plane as i8))));
        for (high, sums) in sums.iter_mut().enumerate() {
            let mask = vceqq_u8(highs, vdupq_n_u8(high as u8));
            for (sum, &bits) in sums.iter_mut().zip(&bits) {
                *sum = vorrq_u8(*sum, vandq_u8(bits, mask));
            }
        }
    }
    for (plane, &sum) in planes.iter_mut().zip(sums.as_flattened()) {
        // SAFETY: a vector is 16 plain bytes.
        let sum = unsafe { std::mem::transmute::<uint8x16_t, [u8; LANES]>(sum) };
        for (byte, found) in plane[first_lane..][..LANES].iter_mut().zip(sum) {
            *byte |= found;
        }
    }
}
