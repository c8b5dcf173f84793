//! The order in which moves are tried.
//!
//! Those that have lately led to the value that was sought come first. One order for all positions
//! also makes the lines of play meet, so that more is found in the memo.

use std::cmp::Reverse;

use super::mask::Mask;
use crate::arrange::Arrange;
use crate::cells::placement::BitGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MaskMove<M> {
    pub(super) need: M,
    pub(super) kill: M,
    /// Its place among the moves of the frame.
    pub(super) number: u32,
}

impl<M: Mask> MaskMove<M> {
    pub(super) fn all(game: &BitGame) -> Vec<MaskMove<M>> {
        let moves = (0..)
            .zip(game.moves())
            .map(|(number, (need, kill))| MaskMove {
                need: M::of(need.iter().copied()),
                kill: M::of(kill.iter().copied()),
                number,
            });
        moves.collect()
    }
}

/// The merit of a move that always succeeds.
pub(super) const CERTAIN: u32 = 1 << 22;
/// A merit follows about this many of the latest tries.
const MEMORY: u32 = 1 << 10;
/// The moves are sorted again after this many listings.
const LISTINGS: u32 = 256;

pub(super) struct Order<M> {
    moves: Vec<MaskMove<M>>,
    /// By the number of the move.
    merits: Vec<u32>,
    listings: u32,
    /// The latest listing is at its start.
    listed: Vec<MaskMove<M>>,
    count: usize,
}

impl<M: Mask> Order<M> {
    pub(super) fn new(game: &BitGame) -> Order<M> {
        let moves = MaskMove::all(game);
        Order {
            merits: vec![0; moves.len()],
            listings: 0,
            listed: moves.clone(),
            count: 0,
            moves,
        }
    }

    pub(super) fn all(&self) -> &[MaskMove<M>] {
        &self.moves
    }

    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(&self.moves[..])
    }

    /// Lists the moves that are possible in a position.
    #[inline(always)]
    pub(super) fn list(&mut self, position: M) {
        self.listings += 1;
        if self.listings == LISTINGS {
            self.sort();
        }
        // Each move is written, and then kept or not, since a branch would be mispredicted.
        let listed = &mut self.listed[..];
        let mut count = 0;
        for own in &self.moves {
            listed[count] = *own;
            count += usize::from(own.need.is_within(position));
        }
        self.count = count;
    }

    #[inline(always)]
    pub(super) fn listed(&self) -> &[MaskMove<M>] {
        &self.listed[..self.count]
    }

    #[cold]
    fn sort(&mut self) {
        self.listings = 0;
        self.moves
            .arrange_by(|own| Reverse(self.merits[own.number as usize]));
    }

    #[inline(always)]
    pub(super) fn merit(&self, number: u32) -> u32 {
        self.merits[number as usize]
    }

    /// Notes whether a move was seen to lead to the value that was sought.
    #[inline(always)]
    pub(super) fn note(&mut self, number: u32, is_success: bool) {
        let merit = &mut self.merits[number as usize];
        *merit = *merit - *merit / MEMORY + u32::from(is_success) * (CERTAIN / MEMORY);
    }
}
