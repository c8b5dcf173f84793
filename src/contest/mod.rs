//! Judges' formats, stress tests and emitted programs.

pub(crate) mod emit;
#[cfg(feature = "cli")]
pub(crate) mod judge;
pub(crate) mod layout;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
pub(crate) mod stress;
