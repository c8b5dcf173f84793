//! The search that asks whether a part has a given value.
//!
//! A part has the value n if none of its options has it, and the part has no smaller value. One
//! option of value n refutes that, so most options are never looked at (Lemoine and Viennot, "Nimbers
//! are inevitable"). What each question shows is kept as the set of values that the part may still
//! have. Of the parts that an option falls into, all but the largest are valued outright.

use super::HIGH;
use super::board::Board;
use super::mask::Mask;
use super::memo::{Candidates, Memo};
use super::order::{CERTAIN, Order};
use super::symmetry::Symmetries;
use crate::budget::Budget;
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
    /// That of the move.
    number: u32,
    /// The lower, the sooner it is tried.
    rank: u32,
}

pub(super) struct Search<M> {
    board: Board<M>,
    symmetries: Symmetries<M>,
    memo: Memo<M>,
    order: Order<M>,
    /// Stacks, on which each open question has a stretch.
    options: Vec<Pending<M>>,
    parts: Vec<M>,
    uncounted: u64,
}

/// What makes an option wait for others. The weights were tuned on Cram, on straight trominoes and
/// on Node Kayles.
mod delay {
    pub(super) const BIT: u32 = 3 << 8;
    pub(super) const LINK: u32 = 1 << 8;
    /// For each value below the wanted one that is yet to be ruled out.
    pub(super) const LOWER_VALUE: u32 = 1 << 8;
    pub(super) const NEVER_MET: u32 = 2 << 8;
    /// For a move that never succeeds.
    pub(super) const NO_MERIT: u32 = 100 << 8;
}

type Searched<T> = Result<T, Declined>;

impl<M: Mask> Search<M> {
    pub(super) fn new(frame: &Frame) -> Search<M> {
        let order = Order::new(&frame.game);
        Search {
            symmetries: Symmetries::new(frame, &[order.all()]),
            board: Board::new(order.all(), frame.game.bits),
            memo: Memo::new(),
            order,
            options: Vec::new(),
            parts: Vec::new(),
            uncounted: 0,
        }
    }

    pub(super) fn positions(&self) -> usize {
        self.memo.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.memo.bytes() + self.symmetries.bytes() + self.order.bytes()
    }

    /// The parts of a position, the largest last.
    fn parts_of(&mut self, position: M) -> Vec<M> {
        // A search that was cut off leaves its stacks behind.
        self.options.clear();
        self.parts.clear();
        let mut parts = Vec::new();
        self.order.list(position);
        let moves = self.order.listed();
        let largest = self.board.split(position, moves, &mut parts);
        parts.extend((!largest.is_empty()).then_some(largest));
        self.uncounted += self.board.cost(position.count(), moves.len());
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

    /// Whether the second player wins by answering each move with its reflection.
    pub(super) fn is_mirrored(&mut self, position: M, budget: &Budget) -> Searched<bool> {
        budget.spend((200 + 3 * self.order.all().len() as u64) * M::WORDS as u64)?;
        self.order.list(position);
        Ok(!position.is_empty() && self.symmetries.is_mirrored(position, self.order.listed()))
    }

    fn value_of_part(&mut self, part: M, budget: &Budget) -> Searched<u32> {
        let key = self.symmetries.key(part);
        self.narrow_to_one(part, key, self.memo.get(key), budget)
    }

    fn narrow_to_one(
        &mut self,
        part: M,
        key: M,
        mut known: Candidates,
        budget: &Budget,
    ) -> Searched<u32> {
        loop {
            if let Some(value) = known.exact() {
                return Ok(value);
            }
            known = self.narrow(part, key, known.least(), known, budget)?;
        }
    }

    /// Whether a part has a value.
    #[inline(always)]
    fn ask(&mut self, part: M, key: M, value: u32, budget: &Budget) -> Searched<bool> {
        let mut known = self.memo.get(key);
        if known.is_open(value) {
            known = self.narrow(part, key, value, known, budget)?;
        }
        // No option has the value, so the part has it unless it has a smaller one.
        Ok(known.allows(value) && self.narrow_to_one(part, key, known, budget)? == value)
    }

    /// Rules a value out, or else all that are greater.
    #[inline(always)]
    fn narrow(
        &mut self,
        part: M,
        key: M,
        value: u32,
        known: Candidates,
        budget: &Budget,
    ) -> Searched<Candidates> {
        if value >= HIGH {
            return Err(Declined::Unsuited);
        }
        // Only a wide mask allows a game long enough to use up the stack.
        match M::WORDS {
            1 => self.try_options(part, key, value, known, budget),
            _ => deeper(|| self.try_options(part, key, value, known, budget)),
        }
    }

    fn try_options(
        &mut self,
        part: M,
        key: M,
        value: u32,
        mut known: Candidates,
        budget: &Budget,
    ) -> Searched<Candidates> {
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
        let mut next = first;
        while known.is_open(value) && next < self.options.len() {
            let option = self.options[next];
            let is_success = self.option_has_value(option, value, budget)?;
            self.order.note(option.number, is_success);
            if is_success {
                known.exclude(value);
            }
            next += 1;
        }
        self.options.truncate(first);
        self.parts.truncate(parts);
        if known.is_open(value) {
            known.cap(value);
        }
        self.memo.set(key, known, budget)?;
        Ok(known)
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
        self.order.list(part);
        self.uncounted += (100 + 2 * self.order.all().len() as u64) * M::WORDS as u64;
        if self.symmetries.is_mirrored(part, self.order.listed()) {
            *known = Candidates::only(0);
            return;
        }
        let moves = self.order.listed().len();
        // A value is at most the count of the moves, and the length of the longest game.
        known.cap((moves as u32).min(part.count() / self.board.least_kill));
        let cost = self.board.cost(part.count(), moves);
        let first = self.options.len();
        for place in 0..moves {
            if !known.allows(value) {
                return;
            }
            self.uncounted += cost;
            let own = self.order.listed()[place];
            let found = self.look_up(part & !own.kill, own.number, value);
            self.order.note(own.number, found == Some(value));
            if let Some(found) = found {
                known.exclude(found);
            }
        }
        if known.allows(value) {
            self.sort_options(first);
        }
    }

    /// The value of an option, if it is known. If not, and it may be `value`, it goes on the stack.
    #[inline(always)]
    fn look_up(&mut self, option: M, number: u32, value: u32) -> Option<u32> {
        let start = self.parts.len();
        let part = self
            .board
            .split(option, self.order.listed(), &mut self.parts);
        if part.is_empty() {
            return Some(0);
        }
        let key = self.symmetries.key(part);
        let candidates = self.memo.get(key);
        let mut others = Some(0);
        for &other in &self.parts[start..] {
            let own = self.memo.get(self.symmetries.key(other)).exact();
            others = others.zip(own).map(|(sum, own)| sum ^ own);
        }
        match (others, candidates.exact()) {
            (Some(others), Some(own)) => return Some(others ^ own),
            (Some(others), None) if !candidates.allows(value ^ others) => return None,
            _ => {}
        }
        let lower_values = candidates.below(value ^ others.unwrap_or(0));
        let is_new = candidates == Candidates::ANY;
        self.options.push(Pending {
            part,
            key,
            others: [start as u32, self.parts.len() as u32],
            number,
            rank: delay::LOWER_VALUE * lower_values + delay::NEVER_MET * u32::from(is_new),
        });
        None
    }

    #[inline(always)]
    fn sort_options(&mut self, first: usize) {
        for option in &mut self.options[first..] {
            let doubt = CERTAIN.saturating_sub(self.order.merit(option.number));
            option.rank += doubt / (CERTAIN / delay::NO_MERIT);
            option.rank += delay::BIT * option.part.count();
            option.rank += delay::LINK * self.board.links_in(option.part, self.order.listed());
        }
        self.options[first..].sort_by_key(|option| option.rank);
    }
}
