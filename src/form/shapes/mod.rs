//! Shapes of rules that some method is quick on. Each is read from the form, so any spelling has it.

mod clip;
mod heap;
mod line;
#[cfg(feature = "jit")]
mod mirror;
mod next_limit;
#[cfg(any(test, feature = "jit"))]
mod reverse;
mod rook;
#[cfg(feature = "jit")]
mod segment;
mod shifts;
mod take_limit;

pub(crate) use clip::clip;
#[cfg(test)]
pub(crate) use heap::Take;
pub(crate) use heap::{HeapRules, Split};
#[cfg(feature = "jit")]
pub(crate) use mirror::is_mirrored;
pub(crate) use next_limit::NextLimit;
#[cfg(any(test, feature = "jit"))]
pub(crate) use reverse::reverse_loops;
pub(crate) use rook::{Mark, Rook};
#[cfg(feature = "jit")]
pub(crate) use segment::{Gain, Segment};
pub(crate) use shifts::{Shift, shifts};
pub(crate) use take_limit::TakeLimit;
