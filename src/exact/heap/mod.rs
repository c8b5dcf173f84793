//! The Grundy values of take-and-break games on one heap.
//!
//! Heaps are done a block at a time. The takes, and the splits that have a heap of a short list on one side, are
//! marked for the whole block at once. Each value still missing below the mex is then searched for among the other
//! splits, unless its class shows that no such split can have it.

mod classes;
#[cfg(test)]
mod tests;
mod vector;

use classes::Classes;
use vector::{BLOCK, Lane};

use super::{Technique, pace};
use crate::budget::{Budget, Stop};
use crate::form::{HeapRules, Split};
use crate::vectors::Vectors;

/// A move that gives heap n the value `values[n - offset] ^ xor`, from heap `from` on, except at heap `except`.
#[derive(Clone, Copy)]
struct Item {
    offset: usize,
    xor: usize,
    from: usize,
    except: usize,
}

enum Storage {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

/// The values of the heaps from 0 up. A heap that is no position has 0.
pub(crate) struct Heaps {
    pub(crate) rules: HeapRules,
    storage: Storage,
    state: State,
}

struct State {
    vectors: Vectors,
    /// A power of two above every value.
    ceiling: usize,
    classes: Classes,
    /// The heaps from [`BLOCK`] to this many later are marked as if they were rare, to spare searches.
    extra: usize,
    /// The moves that every heap of a block has, to heaps before the block: their offsets and xors.
    far: Vec<(u32, u16)>,
    /// Likewise to heaps in the block, and the moves that only some of its heaps have.
    near: Vec<(u32, u16)>,
    partial: Vec<Item>,
    /// The words of values that are worth marking for whole blocks, and how many recent heaps needed each.
    depth: usize,
    demand: Vec<usize>,
    /// The lists above hold for blocks that end by this heap.
    valid_until: usize,
    /// What searches have cost since `extra` was last adjusted, in hundredths of a nanosecond.
    search_cost: usize,
    /// The fuel that all heaps have taken.
    work: u64,
}

impl Heaps {
    pub(crate) fn new(rules: HeapRules, vectors: Vectors) -> Heaps {
        let state = State {
            vectors,
            ceiling: 1,
            classes: Classes::default(),
            extra: 0,
            far: Vec::new(),
            near: Vec::new(),
            partial: Vec::new(),
            depth: 1,
            demand: Vec::new(),
            valid_until: 0,
            search_cost: 0,
            work: 0,
        };
        Heaps {
            rules,
            storage: Storage::Narrow(Vec::new()),
            state,
        }
    }

    pub(crate) fn len(&self) -> usize {
        match &self.storage {
            Storage::Narrow(values) => values.len(),
            Storage::Wide(values) => values.len(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u32 {
        match &self.storage {
            Storage::Narrow(values) => values[heap].into(),
            Storage::Wide(values) => values[heap].into(),
        }
    }

    /// Whether this beats a window over a flat table, which a long run of takes suits better.
    pub(crate) fn suits(rules: &HeapRules) -> bool {
        !rules.splits.is_empty()
            || rules
                .takes
                .chunk_by(|a, b| a.count + 1 == b.count)
                .all(|run| run.len() < 200)
    }

    pub(super) fn method(&self) -> Technique {
        let vectors = self.state.vectors.name();
        if self.rules.splits.is_empty() {
            Technique::Takes {
                block: BLOCK,
                vectors,
            }
        } else {
            Technique::TakesAndSplits {
                block: BLOCK,
                vectors,
            }
        }
    }

    /// Like [`Heaps::extend`], but gives up early if the heaps so far show that the fuel cannot suffice.
    pub(super) fn extend_if_affordable(&mut self, end: usize, budget: &Budget) -> Result<(), Stop> {
        while self.len() < end {
            let done = self.len();
            budget.affords_table(pace::estimate(
                self.state.work,
                done as u64,
                (end - done) as u64,
            ))?;
            self.extend(end.min((4 * done).max(1 << 12)), budget)?;
        }
        Ok(())
    }

    /// Computes the heaps below `end`. A value above 65,535 ends it as the memory limit does.
    pub(crate) fn extend(&mut self, end: usize, budget: &Budget) -> Result<(), Stop> {
        budget.fits(end.saturating_mul(3))?;
        while self.len() < end {
            match &mut self.storage {
                Storage::Narrow(values) => {
                    if !self.state.extend(&self.rules, values, end, budget)? {
                        self.storage =
                            Storage::Wide(values.iter().copied().map(u16::from).collect());
                    }
                }
                Storage::Wide(values) => self
                    .state
                    .extend(&self.rules, values, end, budget)?
                    .then_some(())
                    .ok_or(Stop::Memory)?,
            }
        }
        Ok(())
    }
}

impl Item {
    fn of_split(split: &Split, heap: usize, value: usize) -> Option<Item> {
        let offset = split.count + heap;
        let except = if split.unequal {
            split.count + 2 * heap
        } else {
            0
        };
        (heap >= split.least).then_some(Item {
            offset,
            xor: value,
            from: split.from.max(offset + split.least),
            except,
        })
    }
}

impl State {
    /// Sorts the moves into far and near for the block that starts after `values`.
    fn arrange<T: Lane>(&mut self, rules: &HeapRules, values: &[T]) {
        let start = values.len();
        let extra = BLOCK..(BLOCK + self.extra).min(values.len());
        let heaps = self
            .classes
            .rare
            .iter()
            .copied()
            .filter(|heap| !extra.contains(heap))
            .chain(extra.clone());
        let splits = heaps.flat_map(|heap| {
            rules
                .splits
                .iter()
                .filter_map(move |split| Item::of_split(split, heap, values[heap].into()))
        });
        let takes = rules.takes.iter().map(|take| Item {
            offset: take.count,
            xor: 0,
            from: take.from,
            except: 0,
        });
        self.far.clear();
        self.near.clear();
        self.partial.clear();
        self.valid_until = usize::MAX;
        for item in takes.chain(splits) {
            let change = [item.from, item.except]
                .into_iter()
                .filter(|&heap| heap >= start)
                .min()
                .unwrap_or(usize::MAX);
            self.valid_until = self.valid_until.min(change);
            match u32::try_from(item.offset)
                .ok()
                .filter(|_| change >= start + BLOCK)
            {
                _ if item.from >= start + BLOCK => {}
                Some(offset) if item.offset >= BLOCK => self.far.push((offset, item.xor as u16)),
                Some(offset) => self.near.push((offset, item.xor as u16)),
                None => self.partial.push(item),
            }
        }
    }

    /// Moves `extra` towards the count at which marking and searching cost about the same, and `depth` to where few
    /// heaps have to mark further words for themselves.
    fn adjust(&mut self, rules: &HeapRules, heaps: usize, done: usize) {
        self.depth = 1 + self
            .demand
            .iter()
            .take_while(|&&count| 9 * count > heaps)
            .count();
        self.demand.clear();
        if !rules.splits.is_empty() {
            let marking = heaps
                * rules.splits.len()
                * (self.extra + 8)
                * (self.ceiling / 6).clamp(3, 10 * self.depth.min(12));
            let wanted = if 2 * self.search_cost > marking {
                self.extra + self.extra / 4 + 4
            } else {
                self.extra - self.extra / 8
            };
            self.extra = wanted.min(done / 2);
            self.search_cost = 0;
            self.valid_until = 0;
        }
    }

    /// False if a value does not fit the type.
    fn extend<T: Lane>(
        &mut self,
        rules: &HeapRules,
        values: &mut Vec<T>,
        end: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        values.reserve(end - values.len());
        let mut marks = Vec::new();
        let mut scratch = Vec::new();
        let mut since = values.len();
        let mut counted = self.work;
        let last_clear = rules.clears.iter().copied().max();
        while values.len() < end {
            let start = values.len();
            if !rules.splits.is_empty() && self.classes.review(values, rules, self.ceiling) {
                self.valid_until = 0;
                self.work += 3 * start as u64;
            }
            if start >= since + 8 * BLOCK + start / 256 {
                self.adjust(rules, start - since, start);
                since = start;
            }
            if start + BLOCK > self.valid_until {
                self.arrange(rules, values);
                self.work += 5 * (self.far.len() + rules.takes.len()) as u64;
            }
            let ceiling = self.ceiling;
            let words = self.ceiling / 64 + 1;
            marks.clear();
            marks.resize(BLOCK * words, 0);
            let marked = self.vectors.mark(
                values,
                &self.far,
                (ceiling, self.depth),
                &mut marks,
                &mut scratch,
            );
            for seen in marks.chunks_mut(words).take(end - start) {
                let heap = values.len();
                seen[0] |= u64::from(Some(heap) <= last_clear && rules.clears.contains(&heap));
                let value = if heap < rules.smallest {
                    0
                } else {
                    self.mex(rules, values, seen, marked)
                };
                let Ok(stored) = T::try_from(value) else {
                    return Ok(false);
                };
                values.push(stored);
                if !rules.splits.is_empty() && self.classes.note(heap, value) {
                    self.partial.extend(
                        rules
                            .splits
                            .iter()
                            .filter_map(|split| Item::of_split(split, heap, value)),
                    );
                    self.valid_until = 0;
                }
                if value >= ceiling {
                    self.ceiling *= 2;
                    break;
                }
            }
            let marking = self.far.len() * (1 + 2 * self.depth.min(words - 1));
            let each_heap = 8 + (self.near.len() + 2 * self.partial.len());
            self.work += 2 * (marking + (values.len() - start) * each_heap) as u64;
            if self.work > counted + (1 << 16) {
                budget.report(start as u64, Some(end as u64));
                budget.spend(self.work - counted)?;
                counted = self.work;
            }
        }
        budget.count(self.work - counted);
        Ok(true)
    }

    /// The value of the next heap. The first `marked` words of `seen` hold the values of its far moves.
    #[inline]
    fn mex<T: Lane>(
        &mut self,
        rules: &HeapRules,
        values: &[T],
        seen: &mut [u64],
        marked: usize,
    ) -> usize {
        let heap = values.len();
        let ceiling = self.ceiling;
        let value_of =
            |&(offset, xor): &(u32, u16)| values[heap - offset as usize].into() ^ usize::from(xor);
        if self.ceiling <= 64 {
            seen[0] = self
                .near
                .iter()
                .map(value_of)
                .fold(seen[0], |word, value| word | 1 << value);
        } else {
            self.near
                .iter()
                .map(value_of)
                .for_each(|value| seen[value / 64] |= 1 << (value % 64));
        }
        for item in self
            .partial
            .iter()
            .filter(|item| heap >= item.from && heap != item.except)
        {
            let value = Into::<usize>::into(values[heap - item.offset]) ^ item.xor;
            seen[value / 64] |= 1 << (value % 64);
        }
        for at in 0..seen.len() {
            if at > 0 {
                self.demand.resize(self.demand.len().max(at), 0);
                self.demand[at - 1] += 1;
            }
            if at == marked {
                self.far
                    .iter()
                    .map(value_of)
                    .for_each(|value| seen[value / 64] |= 1 << (value % 64));
            }
            let mut missing = !seen[at];
            while missing != 0 {
                let value = 64 * at + missing.trailing_zeros() as usize;
                let may_pair = |split: &Split| self.classes.may_pair(heap ^ split.count, value);
                if value >= ceiling
                    || !rules.splits.iter().any(may_pair)
                    || !self.search(&rules.splits, values, value)
                {
                    return value;
                }
                missing &= missing - 1;
            }
        }
        self.ceiling
    }

    /// Whether a split of the next heap into two common heaps has this value. The rules take turns, over ever longer
    /// stretches, since a value that one rule gives at once may be one that another never gives.
    #[inline(never)]
    fn search<T: Lane>(&mut self, splits: &[Split], values: &[T], value: usize) -> bool {
        let heap = values.len();
        let Ok(lane) = T::try_from(value) else {
            return false;
        };
        // The extra heaps were marked already, so they are tried last.
        let marked = BLOCK + self.extra;
        let mut cost = 1200;
        let growing = std::iter::successors(Some(marked..marked + 512), |last| {
            Some(last.end..last.end + 2 * last.len())
        });
        for stretch in growing
            .take_while(|stretch| stretch.start <= heap / 2)
            .chain(std::iter::once(0..marked))
        {
            for split in splits.iter().filter(|split| {
                heap >= split.from.max(split.count)
                    && self.classes.may_pair(heap ^ split.count, value)
            }) {
                let total = heap - split.count;
                let range = stretch.start.max(split.least)
                    ..stretch
                        .end
                        .min((total + 2 - usize::from(split.unequal)) / 2);
                if range.is_empty() {
                    continue;
                }
                let found = self.vectors.find_pair(
                    &values[range.clone()],
                    &values[total + 1 - range.end..=total - range.start],
                    lane,
                );
                cost += found.unwrap_or(range.len()) * 3 * size_of::<T>();
                if found.is_some() {
                    self.search_cost += cost;
                    self.work += cost as u64 / 60;
                    return true;
                }
            }
        }
        self.work += cost as u64 / 60;
        false
    }
}
