//! Machine code for the rules, and the flat tables that it fills on mapped pages and several threads.
//!
//! Generated code works in machine words and never reports an error itself. On overflow, on an error and on anything
//! that it cannot type, it gives the position back to the plain evaluator.

mod builder;
mod cells;
mod clauses;
mod declined;
mod defs;
mod dense;
mod expressions;
mod generator;
mod helper;
mod integers;
mod kernel;
mod lines;
mod lists;
mod machine;
mod mirror;
mod order;
mod packing;
mod runtime;
mod sieve;
#[cfg(test)]
mod tests;
mod windows;

pub(crate) use cells::{Pages, zeros};
pub(crate) use declined::Declined;
pub(crate) use dense::{Dense, Unfilled};
pub(crate) use generator::Generator;
pub(crate) use helper::{Arrival, Helper};

/// The longest constant loop that becomes straight code.
const UNROLL: usize = 16;
