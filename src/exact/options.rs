//! The moves from one position, as search reads them.

use crate::rules::Value;

/// The moves from one position, packed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    bytes: Vec<u8>,
    /// Where each part ends in `bytes`.
    parts: Vec<u32>,
    /// Where each move ends in `parts`.
    moves: Vec<u32>,
    /// One for each move of a scoring game.
    pub(crate) scores: Vec<Value>,
}

impl Options {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.parts.clear();
        self.moves.clear();
        self.scores.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    /// About how many bytes it holds.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + 8 * self.len()
    }

    /// The keys of the parts of every move, in order.
    #[inline]
    pub(crate) fn all_parts(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().scan(0, |start, &end| {
            Some(&self.bytes[std::mem::replace(start, end as usize)..end as usize])
        })
    }

    /// How many parts each move leaves.
    #[inline]
    pub(crate) fn part_counts(&self) -> impl Iterator<Item = usize> {
        self.moves.iter().scan(0, |start, &end| {
            Some((end - std::mem::replace(start, end)) as usize)
        })
    }

    pub(crate) fn add_part(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.parts.push(self.bytes.len() as u32);
    }

    pub(crate) fn end_move(&mut self) {
        self.moves.push(self.parts.len() as u32);
    }
}
