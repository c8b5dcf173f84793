//! The canonical form of each part of a partisan placement game.

use hashbrown::HashTable;

use super::board::Board;
use super::mask::{Mask, Wide};
use super::order::MaskMove;
use super::symmetry::Symmetries;
use crate::budget::Budget;
use crate::cells::frame::{Frame, WIDEST};
use crate::rules::limits::deeper;
use crate::value::Halt;
use crate::value::canonical::{Form, Forms};

/// A search in Left's and Right's frames, whatever the width of its masks. It must always be given the same store.
pub(in crate::cells) trait ValueSearch: Send {
    /// A position is the list of its bits. Work that the budget cuts off is not lost.
    fn value(&mut self, position: &[u32], forms: &mut Forms, budget: &Budget)
    -> Result<Form, Halt>;

    /// How many parts it has met.
    fn positions(&self) -> usize;

    fn bytes(&self) -> usize;
}

pub(in crate::cells) fn search(frames: &[Frame]) -> Box<dyn ValueSearch> {
    match frames[0].game.bits {
        ..=64 => Box::new(Values::<u64>::new(frames)),
        65..=128 => Box::new(Values::<u128>::new(frames)),
        _ => Box::new(Values::<Wide<{ WIDEST / 64 }>>::new(frames)),
    }
}

struct Values<M> {
    board: Board<M>,
    symmetries: Symmetries<M>,
    /// Left's, and then Right's.
    moves: Vec<MaskMove<M>>,
    left_moves: usize,
    memo: HashTable<(M, Form)>,
    /// Stacks, on which each open question has a stretch.
    options: Vec<Form>,
    parts: Vec<M>,
}

impl<M: Mask> Values<M> {
    fn new(frames: &[Frame]) -> Values<M> {
        let [left, right] = [0, 1].map(|side| MaskMove::all(&frames[side].game));
        let moves = [&left[..], &right].concat();
        Values {
            board: Board::new(&moves, frames[0].game.bits),
            symmetries: Symmetries::new(&frames[0], &[&left, &right]),
            moves,
            left_moves: left.len(),
            memo: HashTable::new(),
            options: Vec::new(),
            parts: Vec::new(),
        }
    }

    fn of_position(
        &mut self,
        position: M,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        forms.spend(self.board.cost(position.count(), self.moves.len()) / 2)?;
        let start = self.parts.len();
        let largest = self.board.split(position, &self.moves, &mut self.parts);
        if largest.is_empty() {
            return Ok(Form::ZERO);
        }
        let mut total = self.of_part(largest, forms, budget)?;
        for place in start..self.parts.len() {
            let value = self.of_part(self.parts[place], forms, budget)?;
            total = forms.sum(total, value)?;
        }
        self.parts.truncate(start);
        Ok(total)
    }

    #[inline]
    fn of_part(&mut self, part: M, forms: &mut Forms, budget: &Budget) -> Result<Form, Halt> {
        let (key, is_swapped) = self.symmetries.signed_key(part);
        let signed = |forms: &mut Forms, form: Form| match is_swapped {
            true => forms.negative(form),
            false => Ok(form),
        };
        if let Some(&(_, form)) = self.memo.find(key.scrambled(), |own| own.0 == key) {
            return signed(forms, form);
        }
        let form = deeper(|| self.by_options(part, forms, budget))?;
        if self.memo.len() == self.memo.capacity() {
            budget.fits(3 * self.memo.allocation_size() + forms.bytes())?;
            budget.report(self.memo.len() as u64, None);
        }
        let entry = (key, signed(forms, form)?);
        self.memo
            .insert_unique(key.scrambled(), entry, |own| own.0.scrambled());
        Ok(form)
    }

    fn by_options(&mut self, part: M, forms: &mut Forms, budget: &Budget) -> Result<Form, Halt> {
        let start = self.options.len();
        let mut left_options = 0;
        for index in 0..self.moves.len() {
            let MaskMove { need, kill, .. } = self.moves[index];
            if need.is_within(part) {
                let option = self.of_position(part & !kill, forms, budget)?;
                self.options.push(option);
                left_options += usize::from(index < self.left_moves);
            }
        }
        let (left, right) = self.options[start..].split_at_mut(left_options);
        let form = forms.of_options([left, right])?;
        self.options.truncate(start);
        Ok(form)
    }
}

impl<M: Mask> ValueSearch for Values<M> {
    fn value(
        &mut self,
        position: &[u32],
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        self.options.clear();
        self.parts.clear();
        self.of_position(M::of(position.iter().copied()), forms, budget)
    }

    fn positions(&self) -> usize {
        self.memo.len()
    }

    fn bytes(&self) -> usize {
        self.memo.allocation_size() + self.symmetries.bytes() + size_of_val(&self.moves[..])
    }
}
