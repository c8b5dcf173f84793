//! Search on bit masks, for placement games.

mod board;
mod mask;
mod memo;
mod order;
mod search;
mod symmetry;
pub(super) mod values;

use super::Declined;
use super::frame::Frame;
use crate::budget::Budget;
use mask::{Mask, Wide};
use search::Search;

/// Values from this one up cannot be told apart.
pub(super) const HIGH: u32 = 63;

/// A search in one frame, whatever the width of its masks. A position is the list of its bits.
/// Work that the budget cuts off is not lost.
pub(super) trait MaskSearch: Send {
    fn value(&mut self, position: &[u32], budget: &Budget) -> Result<u32, Declined>;

    fn has_value(
        &mut self,
        position: &[u32],
        value: u32,
        budget: &Budget,
    ) -> Result<bool, Declined>;

    /// The value of a position, if it takes no more search.
    fn known_value(&mut self, position: &[u32]) -> Option<u32>;

    /// Whether the second player wins by answering each move with its reflection.
    fn is_mirrored(&mut self, position: &[u32], budget: &Budget) -> Result<bool, Declined>;

    /// How many parts it has met.
    fn positions(&self) -> usize;

    fn bytes(&self) -> usize;
}

pub(super) fn search(frame: &Frame) -> Box<dyn MaskSearch> {
    match frame.game.bits {
        ..=64 => Box::new(Search::<u64>::new(frame)),
        65..=128 => Box::new(Search::<u128>::new(frame)),
        129..=256 => Box::new(Search::<Wide<4>>::new(frame)),
        _ => Box::new(Search::<Wide<{ super::frame::WIDEST / 64 }>>::new(frame)),
    }
}

impl<M: Mask> MaskSearch for Search<M> {
    fn value(&mut self, position: &[u32], budget: &Budget) -> Result<u32, Declined> {
        self.value(M::of(position.iter().copied()), budget)
    }

    fn has_value(
        &mut self,
        position: &[u32],
        value: u32,
        budget: &Budget,
    ) -> Result<bool, Declined> {
        self.has_value(M::of(position.iter().copied()), value, budget)
    }

    fn known_value(&mut self, position: &[u32]) -> Option<u32> {
        self.known_value(M::of(position.iter().copied()))
    }

    fn is_mirrored(&mut self, position: &[u32], budget: &Budget) -> Result<bool, Declined> {
        self.is_mirrored(M::of(position.iter().copied()), budget)
    }

    fn positions(&self) -> usize {
        self.positions()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }
}
