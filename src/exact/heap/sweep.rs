//! Works out one heap after another, a round at a time.

use std::ops::Range;

use super::classes::Classes;
use super::pairs::{count_lacked, first_clear};
use super::rest::{GROUP, Rest, bits_of, insert, insert_items};
use super::round::{BLOCKS, Item, Marks, Round};
use super::tuning::Tuning;
use super::vector::{BLOCK, Lane};
use crate::budget::{Budget, Stop};
use crate::form::HeapRules;
use crate::vectors::Vectors;

/// All that is kept beside the codes.
pub(super) struct State {
    pub(super) vectors: Vectors,
    pub(super) classes: Classes,
    /// The moves that are marked in blocks: the splits with a rare part, or without classes the takes.
    items: Vec<Item>,
    /// The takes, where there are classes. Their codes may be of either.
    takes: Vec<Item>,
    /// Where one word holds all codes: for each listed one, the rare codes that an even and an odd heap must have.
    needs: Vec<[u64; 2]>,
    tuning: Tuning,
    /// The fuel that all heaps have taken, and the part of it that a budget has been told of.
    pub(super) work: u64,
    counted: u64,
}

/// A value is as large as the ceiling, so the codes must change before its heap is done.
pub(super) struct TooLow;

/// The heaps that are being worked out with one choice of classes.
pub(super) struct Sweep<'a, T> {
    pub(super) rules: &'a HeapRules,
    pub(super) state: &'a mut State,
    pub(super) codes: &'a mut Vec<T>,
    pub(super) end: usize,
    /// Where the heaps end that are wanted in all, for reports of progress.
    goal: usize,
    /// The items that are not far in the present round.
    near: Vec<Item>,
    rest: Rest<T>,
}

impl State {
    pub(super) fn new(vectors: Vectors) -> State {
        State {
            vectors,
            classes: Classes::none(16),
            items: Vec::new(),
            takes: Vec::new(),
            needs: Vec::new(),
            tuning: Tuning::default(),
            work: 0,
            counted: 0,
        }
    }

    /// Lists the moves anew, for codes of these classes.
    pub(super) fn relist<T: Lane>(&mut self, rules: &HeapRules, classes: Classes, codes: &[T]) {
        self.classes = classes;
        let takes = rules.takes.iter().map(|take| Item {
            offset: take.count,
            xor: classes.of_take(take.count),
            from: take.from,
            except: 0,
        });
        self.items = takes.collect();
        self.takes.clear();
        let needs = |index: usize| match classes.exist() {
            true => {
                [0, 1].map(|heap| (1 << classes.rare_below(heap, classes.common_bit() + index)) - 1)
            }
            false => [0; 2],
        };
        let in_one_word = if classes.words() == 1 {
            classes.width()
        } else {
            0
        };
        self.needs = (0..in_one_word).map(needs).collect();
        if classes.exist() {
            std::mem::swap(&mut self.items, &mut self.takes);
            for (heap, &code) in codes.iter().enumerate() {
                self.note(rules, heap, code.into());
            }
        }
    }

    /// Lists the splits with a new heap as a part, if it is rare.
    #[inline(always)]
    fn note(&mut self, rules: &HeapRules, heap: usize, code: usize) {
        if code < self.classes.common_bit() {
            let splits = rules.splits.iter();
            self.items
                .extend(splits.filter_map(|split| Item::of_split(split, heap, code)));
        }
    }

    /// Whether the classes are so good that others are hardly worth seeking.
    pub(super) fn has_few_rare(&self, heaps: usize) -> bool {
        self.classes.exist() && 1000 * self.items.len() < heaps
    }

    /// Tells the budget of the work since the last time.
    pub(super) fn count(&mut self, budget: &Budget) {
        budget.count(self.work - std::mem::replace(&mut self.counted, self.work));
    }
}

impl<'a, T: Lane> Sweep<'a, T> {
    pub(super) fn new(
        rules: &'a HeapRules,
        state: &'a mut State,
        codes: &'a mut Vec<T>,
        end: usize,
        goal: usize,
    ) -> Self {
        Sweep {
            rules,
            state,
            codes,
            end,
            goal,
            near: Vec::new(),
            rest: Rest::new(),
        }
    }

    /// Works out the heaps below the end, on this thread alone.
    pub(super) fn run(&mut self, budget: &Budget) -> Result<Result<(), TooLow>, Stop> {
        let mut marks = Marks::default();
        while self.codes.len() < self.end {
            let round = self.plan(self.codes.len());
            self.begin(&round, budget)?;
            round.mark(self.codes, round.heaps.clone(), &mut marks);
            if let Err(too_low) = self.finish(&round, round.heaps.clone(), &mut marks) {
                return Ok(Err(too_low));
            }
        }
        Ok(Ok(()))
    }

    /// The round from `start` on, whose far moves lead to the heaps that are done now.
    pub(super) fn plan(&mut self, start: usize) -> Round {
        let State {
            vectors,
            classes,
            items,
            tuning,
            ..
        } = self.state;
        let blocks = (self.end - start).div_ceil(BLOCK).min(BLOCKS);
        let heaps = start..start + blocks * BLOCK;
        let reach = heaps.end - self.codes.len();
        tuning.adjust(self.rules, *classes, self.codes.len());
        let mut round = Round {
            // Vectors narrow the codes as signed numbers.
            vectors: if classes.ceiling > 1 << 15 {
                Vectors::Portable
            } else {
                *vectors
            },
            classes: *classes,
            heaps,
            reach,
            far: Vec::with_capacity(items.len()),
            listed: items.len(),
            extra: Vec::with_capacity(tuning.extra * self.rules.splits.len()),
            extra_sizes: reach..reach + tuning.extra,
            extra_width: tuning.width(*classes),
            width: match classes.lists_decide(self.rules) {
                true => tuning.width(*classes),
                false => classes.width(),
            },
        };
        for item in items.iter() {
            if let Some(source) = round.far_source(item) {
                round.far.push(source);
            }
        }
        let sizes = self.codes.iter().enumerate().skip(reach).take(tuning.extra);
        for (size, &code) in sizes {
            let splits = self.rules.splits.iter();
            let items = splits.filter_map(|split| Item::of_split(split, size, code.into()));
            round
                .extra
                .extend(items.filter_map(|item| item.throughout(&round.heaps)));
        }
        round
    }

    /// Looks at the limits, pays for the far moves of a round and lists the others.
    pub(super) fn begin(&mut self, round: &Round, budget: &Budget) -> Result<(), Stop> {
        let state = &mut *self.state;
        state.count(budget);
        budget.report(round.heaps.start as u64, Some(self.goal as u64));
        budget.check()?;
        let heaps = round.heaps.len();
        state.work += Tuning::marking_fuel(round.far.len() * heaps, round.width)
            + Tuning::marking_fuel(round.extra.len() * heaps, round.extra_width)
            + 3 * state.items.len() as u64;
        let (listed, later) = state.items.split_at(round.listed);
        let is_near =
            |item: &&Item| item.from < round.heaps.end && round.far_source(item).is_none();
        self.near.clear();
        self.near.extend(listed.iter().filter(is_near).chain(later));
        Ok(())
    }

    /// Works out the next heaps, whose far moves are marked.
    pub(super) fn finish(
        &mut self,
        round: &Round,
        heaps: Range<usize>,
        marks: &mut Marks,
    ) -> Result<(), TooLow> {
        let words = round.classes.words();
        for (place, start) in heaps.step_by(BLOCK).enumerate() {
            let block = start..start + BLOCK;
            let takes = &self.state.takes;
            let sorting = self.rest.sort(self.rules, round, block, takes, &self.near);
            self.state.work += sorting;
            round.mark_block(self.codes, &self.rest.before, place, marks);
            let count = BLOCK.min(self.end - start);
            let sets = &mut marks.sets[place * BLOCK * words..][..BLOCK * words];
            let searched = marks.searched.get(place * BLOCK..).unwrap_or_default();
            round.vectors.run(
                #[inline(always)]
                || self.finish_block(round, sets, searched, count),
            )?;
        }
        Ok(())
    }

    /// Works out the first `count` heaps of a block.
    #[inline(always)]
    fn finish_block(
        &mut self,
        round: &Round,
        sets: &mut [u64],
        searched: &[usize],
        count: usize,
    ) -> Result<(), TooLow> {
        let words = round.classes.words();
        for first in (0..count).step_by(GROUP) {
            self.rest.mark_group(self.codes, &mut sets[first..]);
            let end = count.min(first + GROUP);
            let mut at = first;
            loop {
                at += self.run_in_one_word(round, &sets[at..end]);
                if at == end {
                    break;
                }
                let set = &mut sets[at * words..][..words];
                let code = self.next_code(round, set, searched.get(at).copied().unwrap_or(0))?;
                self.push(code);
                at += 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, code: usize) {
        let listed = self.state.items.len();
        self.state.note(self.rules, self.codes.len(), code);
        self.codes.push(T::of(code));
        let index = code & !self.state.classes.common_bit();
        self.state.tuning.note_code(index);
        if let new @ [_, ..] = &self.state.items[listed..] {
            self.near.extend(new);
            self.rest.partial.extend(new);
        }
    }

    /// Works out the next heaps for as long as one word holds all codes, and neither a search nor a special move
    /// is needed. Says how many that were.
    #[inline(always)]
    fn run_in_one_word(&mut self, round: &Round, sets: &[u64]) -> usize {
        let classes = round.classes;
        let start = self.codes.len();
        let is_plain = classes.words() == 1
            && round.width >= classes.width()
            && self.rest.partial.is_empty()
            && start >= self.rules.smallest
            && Some(&start) > self.rules.clears.last()
            && classes.lists_decide(self.rules);
        if !is_plain {
            return 0;
        }
        let common_bit = classes.common_bit();
        let within = &self.rest.within[..];
        let needs = &self.state.needs;
        self.codes.resize(start + sets.len(), T::of(0));
        let codes = &mut self.codes[..];
        let mut heap = start;
        for &set in sets {
            let bits = set | bits_of(within, &codes[..heap]);
            let index = (bits >> common_bit).trailing_ones() as usize;
            match needs.get(index) {
                Some(needs) if needs[heap & 1] & !bits == 0 => {
                    codes[heap] = T::of(common_bit + index);
                    heap += 1;
                }
                _ => break,
            }
        }
        self.codes.truncate(heap);
        heap - start
    }

    /// The code of the next heap. Its set has the far moves, and those to heaps before the block.
    #[inline(always)]
    fn next_code(
        &mut self,
        round: &Round,
        set: &mut [u64],
        searched: usize,
    ) -> Result<usize, TooLow> {
        let heap = self.codes.len();
        let classes = round.classes;
        if heap < self.rules.smallest {
            return Ok(classes.encode(heap, 0));
        }
        let clears = &self.rules.clears;
        if Some(&heap) <= clears.last() && clears.binary_search(&heap).is_ok() {
            insert(set, classes.encode(heap, 0));
        }
        let listed = self.rest.first_lacked(round, self.codes, set);
        if listed >= round.width && round.width < classes.width() {
            insert_items(set, &self.state.items, self.codes);
            self.state.work += self.state.items.len() as u64;
        }
        let (common, limit) = round.bounds(heap, set);
        match first_clear(set) {
            code if code >= limit => common.ok_or(TooLow),
            code if self.rules.splits.is_empty() => Ok(code),
            _ => self
                .search(round, set, searched, limit)
                .or(common)
                .ok_or(TooLow),
        }
    }

    /// The least code below `limit` that neither the set nor a split has. The far splits have been
    /// searched for those below `searched`.
    #[inline(always)]
    fn search(
        &mut self,
        round: &Round,
        set: &mut [u64],
        searched: usize,
        limit: usize,
    ) -> Option<usize> {
        let heap = self.codes.len();
        let splits = &self.rules.splits;
        let lacked = count_lacked(set, limit);
        let near = (0..round.reach, searched.min(limit));
        let mut absent = None;
        for (sizes, limit) in [near, (0..heap, limit)] {
            let pairs = round.pairs(splits, self.codes, heap, sizes);
            absent = pairs.least_absent(set, limit).map(|absent| absent.code);
            if absent.is_some() {
                break;
            }
        }
        // The fuel follows from the result alone, so that it is the same for any instruction set.
        let whole_search = absent.map_or(0, |_| splits.len() * heap / 50);
        let finding = self.state.tuning.note_search(lacked);
        self.state.work += (whole_search + finding) as u64;
        absent
    }
}
