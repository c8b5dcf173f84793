//! A round of heaps, and the work on it that needs only the heaps well before it.

use std::ops::Range;

use super::classes::Classes;
use super::pairs::{Pairs, first_clear_from};
use super::vector::{BLOCK, Lane, Sets, Source};
use crate::form::Split;
use crate::vectors::Vectors;

/// The most blocks of a round.
pub(super) const BLOCKS: usize = 8;

/// A move that gives heap n the code `codes[n - offset] ^ xor`, from heap `from` on, except at heap `except`.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) offset: usize,
    pub(super) xor: usize,
    pub(super) from: usize,
    pub(super) except: usize,
}

impl Item {
    /// The splits by one rule that have this heap as a part.
    pub(super) fn of_split(split: &Split, heap: usize, code: usize) -> Option<Item> {
        let offset = split.count + heap;
        (heap >= split.least).then_some(Item {
            offset,
            xor: code,
            from: split.from.max(offset + split.least),
            except: if split.unequal { offset + heap } else { 0 },
        })
    }

    /// The move, if all these heaps have it.
    #[inline(always)]
    pub(super) fn throughout(&self, heaps: &Range<usize>) -> Option<Source> {
        let source = Source {
            offset: self.offset.try_into().ok()?,
            xor: self.xor as u16,
        };
        (self.from <= heaps.start && !heaps.contains(&self.except)).then_some(source)
    }
}

pub(super) struct Round {
    pub(super) vectors: Vectors,
    pub(super) classes: Classes,
    /// Whole blocks.
    pub(super) heaps: Range<usize>,
    /// The moves that go back this far or more, and that every heap of the round has, are *far*.
    pub(super) reach: usize,
    /// The far ones among the first `listed` items.
    pub(super) far: Vec<Source>,
    pub(super) listed: usize,
    /// Splits with a common part of each size in `extra_sizes`. Marking them spares searches.
    pub(super) extra: Vec<Source>,
    pub(super) extra_sizes: Range<usize>,
    /// How many codes are marked for the items, and for the extra splits.
    pub(super) width: usize,
    pub(super) extra_width: usize,
}

/// What is known of the options of some blocks of a round.
#[derive(Default)]
pub(super) struct Marks {
    /// A set of codes for each heap.
    pub(super) sets: Vec<u64>,
    /// For each heap, or for none: its set has all codes below this that far splits give.
    pub(super) searched: Vec<usize>,
    planes: Vec<[u8; BLOCK]>,
}

impl Round {
    #[inline(always)]
    pub(super) fn far_source(&self, item: &Item) -> Option<Source> {
        let source = item.throughout(&self.heaps)?;
        (item.offset >= self.reach).then_some(source)
    }

    /// The codes that the items are marked in.
    pub(super) fn window(&self) -> Range<usize> {
        let start = self.classes.common_bit();
        start..start + self.width
    }

    /// Starts the sets of some of its blocks with their far moves.
    pub(super) fn mark<T: Lane>(&self, codes: &[T], heaps: Range<usize>, marks: &mut Marks) {
        let words = self.classes.words();
        marks.searched.clear();
        marks.sets.clear();
        marks.sets.resize(heaps.len() * words, 0);
        let mut sets = Sets {
            first_heap: heaps.start,
            words,
            bits: &mut marks.sets,
        };
        for (sources, window) in [
            (&self.far, self.window()),
            (&self.extra, 0..self.extra_width),
        ] {
            self.vectors
                .mark(codes, sources, window, &mut sets, &mut marks.planes);
        }
    }

    /// Adds moves to the sets of one block, which has this place among those that were marked.
    pub(super) fn mark_block<T: Lane>(
        &self,
        codes: &[T],
        sources: &[Source],
        place: usize,
        marks: &mut Marks,
    ) {
        let words = self.classes.words();
        let mut sets = Sets {
            first_heap: codes.len(),
            words,
            bits: &mut marks.sets[place * BLOCK * words..][..BLOCK * words],
        };
        self.vectors
            .mark(codes, sources, self.window(), &mut sets, &mut marks.planes);
    }

    /// The first common code that a set lacks, and how many codes a split could give that stand for less.
    /// Without classes, all could.
    #[inline(always)]
    pub(super) fn bounds(&self, heap: usize, set: &[u64]) -> (Option<usize>, usize) {
        let start = self.classes.common_bit();
        let width = self.classes.width();
        match first_clear_from(set, start) {
            index if self.classes.exist() && index < width => {
                let common = start + index;
                (Some(common), self.classes.rare_below(heap, common))
            }
            _ => (None, width),
        }
    }

    #[inline(always)]
    pub(super) fn pairs<'a, T>(
        &self,
        splits: &'a [Split],
        codes: &'a [T],
        heap: usize,
        sizes: Range<usize>,
    ) -> Pairs<'a, T> {
        Pairs {
            vectors: self.vectors,
            splits,
            codes,
            heap,
            sizes,
            marked_sizes: self.extra_sizes.clone(),
        }
    }
}
