//! What the shape of the rules allows.

mod affine;
mod clip;
mod heap_shape;
mod reverse;
mod shifts;
mod specialise;
mod take_limit;

pub(crate) use affine::{Segment, range_ends};
pub(crate) use clip::clip;
#[cfg(test)]
pub(crate) use heap_shape::Take;
pub(crate) use heap_shape::{HeapRules, Split};
pub(crate) use reverse::reverse_loops;
pub(crate) use shifts::{Shift, shifts};
pub(crate) use specialise::{fold, specialise};
pub(crate) use take_limit::TakeLimit;
