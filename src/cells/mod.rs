//! Games on cells: rows, boards and graphs that fall into independent regions.
//!
//! ```text
//! rules → trace → reading → placement → regions → runs | ranked | masks
//!                         → coins
//!                         → local
//! ```
//!
//! Nothing here guesses. A game that does not meet the conditions of a theorem is declined.

mod addend;
mod coins;
mod frame;
mod layout;
mod lists;
mod local;
mod masked;
mod masks;
mod placement;
mod ranked;
mod reading;
mod regions;
mod runs;
mod sided;
mod stencil;
mod store;
mod sum;
#[cfg(test)]
mod tests;
mod trace;
mod words;

pub(crate) use layout::is_wide;
pub(crate) use sided::{RegionId, SidedStore};
pub(crate) use store::Store;
pub(crate) use sum::{Sum, Verdict};
pub(crate) use words::CellWords;

use crate::budget::Stop;

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declined {
    /// More fuel would not help.
    Unsuited,
    Stopped(Stop),
}

impl From<Stop> for Declined {
    fn from(stop: Stop) -> Declined {
        Declined::Stopped(stop)
    }
}
