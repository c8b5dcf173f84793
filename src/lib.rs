//! Who wins a two-player game, with which move, and why.

mod budget;

pub use budget::{Budget, Progress, Stop};
