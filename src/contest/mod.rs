//! Problems in their judges' formats: their answers, stress tests and emitted programs.

mod bounds;
#[cfg(feature = "cli")]
pub(crate) mod built_in;
mod case;
mod draw;
pub(crate) mod emit;
pub(crate) mod flags;
mod input;
mod interval;
pub(crate) mod judge;
mod problem;
#[cfg(feature = "cli")]
pub(crate) mod stress;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub(crate) use draw::typical_question;
pub(crate) use problem::Problem;
