//! The moves of a block that are not far, sorted by how they are best looked at.

use std::ops::Range;

use super::pairs::first_clear_from;
use super::round::{Item, Round};
use super::tuning::Tuning;
use super::vector::{BLOCK, Lane, Source};
use crate::form::HeapRules;

/// The heaps of a block that are marked together where one word holds all codes.
pub(super) const GROUP: usize = 8;

pub(super) struct Rest<T> {
    /// To heaps before the block.
    pub(super) before: Vec<Source>,
    /// To heaps before the group.
    grouped: Vec<Source>,
    /// To the last heaps, where it is quicker to ask whether they give one code than to list theirs.
    asked: Vec<Layer<T>>,
    /// The others that all its heaps have, the shortest last, since that has to wait the longest for its code.
    pub(super) within: Vec<Source>,
    pub(super) partial: Vec<Item>,
}

/// Moves to some of the last heaps, at most one to each.
struct Layer<T> {
    xors: [T; BLOCK],
    /// Not 0 where there is no move.
    gaps: [T; BLOCK],
}

impl<T: Lane> Layer<T> {
    #[inline(always)]
    fn gives(&self, last: &[T; BLOCK], code: T) -> bool {
        (0..BLOCK).fold(false, |found, at| {
            found | ((last[at] ^ self.xors[at] == code) & (self.gaps[at] == T::of(0)))
        })
    }
}

#[inline(always)]
pub(super) fn insert(set: &mut [u64], code: usize) {
    set[code / 64] |= 1 << (code % 64);
}

/// Adds what the items give the heap after `codes`.
#[inline(always)]
pub(super) fn insert_items<T: Lane>(set: &mut [u64], items: &[Item], codes: &[T]) {
    let heap = codes.len();
    for item in items {
        if heap >= item.from && heap != item.except {
            insert(set, codes[heap - item.offset].into() ^ item.xor);
        }
    }
}

#[inline(always)]
fn code_of<T: Lane>(source: Source, codes: &[T]) -> usize {
    codes[codes.len() - source.offset as usize].into() ^ usize::from(source.xor)
}

/// What the sources give the heap after `codes`, if one word holds all codes.
#[inline(always)]
pub(super) fn bits_of<T: Lane>(sources: &[Source], codes: &[T]) -> u64 {
    let codes = sources.iter().map(|&source| code_of(source, codes));
    codes.fold(0, |bits, code| bits | 1 << (code % 64))
}

impl<T: Lane> Rest<T> {
    pub(super) fn new() -> Rest<T> {
        Rest {
            before: Vec::new(),
            grouped: Vec::new(),
            asked: Vec::new(),
            within: Vec::new(),
            partial: Vec::new(),
        }
    }

    /// Takes up the moves of a block, and gives the fuel for all that will be done with them. Only
    /// the `items` may be marked in the window of the round.
    pub(super) fn sort(
        &mut self,
        rules: &HeapRules,
        round: &Round,
        block: Range<usize>,
        takes: &[Item],
        items: &[Item],
    ) -> u64 {
        let words = round.classes.words();
        let may_ask = words > 1 && block.start >= BLOCK && round.classes.lists_decide(rules);
        self.before.clear();
        self.grouped.clear();
        self.asked.clear();
        self.within.clear();
        self.partial.clear();
        for (place, item) in takes.iter().chain(items).enumerate() {
            let is_listed = place >= takes.len();
            match item.throughout(&block) {
                Some(source) if is_listed && item.offset >= BLOCK => self.before.push(source),
                Some(source) if is_listed && may_ask => self.add_asked(source),
                Some(source) if words == 1 && item.offset >= GROUP => self.grouped.push(source),
                Some(source) => self.within.push(source),
                None if item.from < block.end => self.partial.push(*item),
                None => {}
            }
        }
        self.within.reverse();
        let each_heap = 4 * (1 + words + self.asked.len())
            + self.grouped.len() / 4
            + self.within.len()
            + self.partial.len();
        Tuning::marking_fuel(self.before.len() * BLOCK, round.width)
            + (BLOCK * each_heap + 2 * items.len()) as u64
    }

    fn add_asked(&mut self, source: Source) {
        let place = BLOCK - source.offset as usize;
        let layers = &mut self.asked;
        let free = layers.iter().position(|own| own.gaps[place] != T::of(0));
        let free = free.unwrap_or_else(|| {
            layers.push(Layer {
                xors: [T::of(0); BLOCK],
                gaps: [T::of(1); BLOCK],
            });
            layers.len() - 1
        });
        layers[free].xors[place] = T::of(source.xor.into());
        layers[free].gaps[place] = T::of(0);
    }

    /// Adds to the sets of the group after `codes`.
    #[inline(always)]
    pub(super) fn mark_group(&self, codes: &[T], sets: &mut [u64]) {
        let Some(sets) = sets.first_chunk_mut::<GROUP>() else {
            return;
        };
        let mut found = *sets;
        for source in &self.grouped {
            let group = &codes[codes.len() - source.offset as usize..][..GROUP];
            for (found, &code) in found.iter_mut().zip(group) {
                *found |= 1 << ((code ^ T::of(source.xor.into())).into() % 64);
            }
        }
        *sets = found;
    }

    /// Adds to the set of the heap after `codes`, and gives the first code that it then lacks in
    /// the window of the round, counted from its start.
    #[inline(always)]
    pub(super) fn first_lacked(&self, round: &Round, codes: &[T], set: &mut [u64]) -> usize {
        for &source in &self.within {
            insert(set, code_of(source, codes));
        }
        insert_items(set, &self.partial, codes);
        let start = round.classes.common_bit();
        loop {
            let index = first_clear_from(set, start);
            let Some(last) = codes.last_chunk().filter(|_| index < round.width) else {
                return index;
            };
            let mut is_given = false;
            for layer in &self.asked {
                is_given |= layer.gives(last, T::of(start + index));
            }
            if !is_given {
                return index;
            }
            insert(set, start + index);
        }
    }
}
