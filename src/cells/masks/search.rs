//! The search that asks whether a part has a given value.
//!
//! A part has the value n if none of its options has it, and the part has no smaller value. One
//! option of value n refutes that, so most options are never looked at (Lemoine and Viennot, "Nimbers
//! are inevitable"). What each question shows is kept as the set of values that the part may still
//! have. Of the parts that an option falls into, all but the largest are valued outright.

use super::board::{Board, MaskMove};
use super::mask::Mask;
use super::memo::{Candidates, Memo};
use super::symmetry::Symmetries;
use crate::budget::{Budget, Stop};
use crate::cells::Declined;
use crate::cells::frame::Frame;
use crate::rules::limits::deeper;

/// An option that is yet to be looked into.
#[derive(Clone, Copy)]
struct Pending<M> {
    /// Its largest part.
    part: M,
    key: M,
    /// Where its other parts are on the stack of parts.
    others: [u32; 2],
    /// The lower, the sooner it is tried.
    rank: u32,
}

pub(super) struct Search<M> {
    board: Board<M>,
    symmetries: Symmetries<M>,
    memo: Memo<M>,
    /// The moves of the part that is being expanded.
    moves: Vec<MaskMove<M>>,
    /// Stacks, on which each open question has a stretch.
    options: Vec<Pending<M>>,
    parts: Vec<M>,
    uncounted: u64,
}

type Searched<T> = Result<T, Declined>;

impl<M: Mask> Search<M> {
    pub(super) fn new(frame: &Frame) -> Search<M> {
        let board = Board::new(frame);
        Search {
            symmetries: Symmetries::new(frame, board.moves.items()),
            board,
            memo: Memo::new(),
            moves: Vec::new(),
            options: Vec::new(),
            parts: Vec::new(),
            uncounted: 0,
        }
    }

    pub(super) fn positions(&self) -> usize {
        self.memo.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.memo.bytes() + self.symmetries.bytes() + self.board.moves.bytes()
    }

    /// The parts of a position, the largest last.
    fn parts_of(&mut self, position: M) -> Vec<M> {
        // A search that was cut off leaves its stacks behind.
        self.options.clear();
        self.parts.clear();
        let mut parts = Vec::new();
        self.board.list_moves(position, &mut self.moves);
        self.board.split(position, &self.moves, &mut parts);
        self.uncounted += self.board.cost(position.count(), self.moves.len());
        parts.sort_by_key(|part| part.count());
        parts
    }

    pub(super) fn value(&mut self, position: M, budget: &Budget) -> Searched<u32> {
        let mut parts = self.parts_of(position).into_iter();
        parts.try_fold(0, |sum, part| Ok(sum ^ self.value_of_part(part, budget)?))
    }

    pub(super) fn has_value(&mut self, position: M, value: u32, budget: &Budget) -> Searched<bool> {
        let mut parts = self.parts_of(position);
        let Some(largest) = parts.pop() else {
            return Ok(value == 0);
        };
        let mut wanted = value;
        for part in parts {
            wanted ^= self.value_of_part(part, budget)?;
        }
        self.ask(largest, self.symmetries.key(largest), wanted, budget)
    }

    /// The value of a position, if it takes no more search.
    pub(super) fn known_value(&mut self, position: M) -> Option<u32> {
        let mut parts = self.parts_of(position).into_iter();
        parts.try_fold(0, |sum, part| {
            Some(sum ^ self.memo.get(self.symmetries.key(part)).exact()?)
        })
    }

    fn value_of_part(&mut self, part: M, budget: &Budget) -> Searched<u32> {
        let key = self.symmetries.key(part);
        loop {
            let value = self.memo.get(key).least();
            if self.ask(part, key, value, budget)? {
                return Ok(value);
            }
        }
    }

    /// Whether a part has a value.
    #[inline(always)]
    fn ask(&mut self, part: M, key: M, value: u32, budget: &Budget) -> Searched<bool> {
        if value >= Candidates::HIGH {
            return Err(Declined::Unsuited);
        }
        let known = self.memo.get(key);
        if !known.allows(value) || known.exact().is_some() {
            return Ok(known.allows(value));
        }
        // Only a wide mask allows a game long enough to use up the stack.
        match M::WORDS {
            1 => self.settle(part, key, value, known, budget),
            _ => deeper(|| self.settle(part, key, value, known, budget)),
        }
    }

    fn settle(
        &mut self,
        part: M,
        key: M,
        value: u32,
        mut known: Candidates,
        budget: &Budget,
    ) -> Searched<bool> {
        if self.uncounted > 1 << 16 {
            budget.spend(std::mem::take(&mut self.uncounted))?;
            budget.fits(size_of_val(&self.options[..]) + self.memo.bytes())?;
        }
        let first = self.options.len();
        let parts = self.parts.len();
        budget.vectors().run(
            #[inline(always)]
            || self.expand(part, value, &mut known),
        );
        let is_open = |known: Candidates| known.allows(value) && known.exact().is_none();
        let mut next = first;
        while is_open(known) && next < self.options.len() {
            if self.option_has_value(self.options[next], value, budget)? {
                known.exclude(value);
            }
            next += 1;
        }
        self.options.truncate(first);
        self.parts.truncate(parts);
        if is_open(known) {
            known.cap(value);
        }
        self.store(key, known, budget)?;
        // No option has the value, so the part has it unless it has a smaller one.
        Ok(match is_open(known) {
            true => self.value_of_part(part, budget)? == value,
            false => known.allows(value),
        })
    }

    fn store(&mut self, key: M, known: Candidates, budget: &Budget) -> Result<(), Stop> {
        self.memo.set(key, known, budget)
    }

    fn option_has_value(
        &mut self,
        option: Pending<M>,
        value: u32,
        budget: &Budget,
    ) -> Searched<bool> {
        let mut wanted = value;
        for place in option.others[0]..option.others[1] {
            wanted ^= self.value_of_part(self.parts[place as usize], budget)?;
        }
        self.ask(option.part, option.key, wanted, budget)
    }

    /// Narrows the values of a part by what is known of its options. If that leaves `value` open,
    /// the options that may have it are on the stack, in the order to try them.
    #[inline(always)]
    fn expand(&mut self, part: M, value: u32, known: &mut Candidates) {
        self.board.list_moves(part, &mut self.moves);
        if self.symmetries.is_mirrored(part, &self.moves) {
            *known = Candidates::only(0);
            return;
        }
        // A value is at most the count of the moves, and the length of the longest game.
        known.cap((self.moves.len() as u32).min(part.count() / self.board.least_kill));
        let cost = self.board.cost(part.count(), self.moves.len());
        let first = self.options.len();
        for own in &self.moves {
            if !known.allows(value) {
                return;
            }
            self.uncounted += cost;
            let start = self.parts.len();
            self.board
                .split(part & !own.kill, &self.moves, &mut self.parts);
            let pieces = &mut self.parts[start..];
            let Some(largest) = (0..pieces.len()).max_by_key(|&place| pieces[place].count()) else {
                known.exclude(0);
                continue;
            };
            let largest = self.parts.swap_remove(start + largest);
            let key = self.symmetries.key(largest);
            let candidates = self.memo.get(key);
            let mut others = Some(0);
            for &other in &self.parts[start..] {
                let own = self.memo.get(self.symmetries.key(other)).exact();
                others = others.zip(own).map(|(sum, own)| sum ^ own);
            }
            match (others, candidates.exact()) {
                (Some(others), Some(own)) => known.exclude(others ^ own),
                (Some(others), None) if !candidates.allows(value ^ others) => {}
                _ => self.options.push(Pending {
                    part: largest,
                    key,
                    others: [start as u32, self.parts.len() as u32],
                    rank: largest.count(),
                }),
            }
        }
        if known.allows(value) {
            self.options[first..].sort_by_key(|option| option.rank);
        }
    }
}
