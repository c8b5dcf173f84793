//! Judges' formats, stress tests and emitted programs.

pub(crate) mod emit;
pub(crate) mod judge;
pub(crate) mod layout;
mod process;
pub(crate) mod stress;
