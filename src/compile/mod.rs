//! What the shape of the rules allows, and machine code for them.
//!
//! Generated code works in machine words and never reports an error itself. On overflow, on an error and on anything
//! that it cannot type, it gives the position back to the plain evaluator.

mod affine;
mod builder;
mod clauses;
mod clip;
mod expressions;
mod flatten;
mod heap_shape;
mod integers;
mod kernel;
pub(crate) mod key;
mod lines;
mod lists;
mod machine;
mod mover;

mod packing;
mod reverse;
mod runtime;
mod shifts;
mod sides;
mod specialise;
mod take_limit;
#[cfg(test)]
mod tests;

pub(crate) use affine::range_ends;
pub(crate) use clip::clip;
pub(crate) use flatten::flatten;
#[cfg(test)]
pub(crate) use heap_shape::Take;
pub(crate) use heap_shape::{HeapRules, Split};
pub(crate) use kernel::{Cells, Grid, Halt, Kernel, Measure};
pub(crate) use mover::Mover;
pub(crate) use reverse::reverse_loops;
pub(crate) use runtime::Options;
pub(crate) use shifts::{Shift, shifts};
pub(crate) use sides::with_side;
pub(crate) use specialise::{fold, specialise};
pub(crate) use take_limit::TakeLimit;
