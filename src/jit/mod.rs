//! Machine code for the rules.
//!
//! Generated code works in machine words and never reports an error itself. On overflow, on an error and on anything
//! that it cannot type, it gives the position back to the plain evaluator.

mod builder;
mod clauses;
mod expressions;
mod integers;
mod kernel;
pub(crate) mod key;
mod lines;
mod lists;
mod machine;
mod mover;

mod packing;
mod runtime;
#[cfg(test)]
mod tests;

pub(crate) use kernel::{Cells, Grid, Halt, Kernel, Measure};
pub(crate) use mover::Mover;
pub(crate) use runtime::Options;
