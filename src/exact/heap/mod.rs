//! The Grundy values of take-and-break games on one heap.
//!
//! Heaps are done a block at a time. The takes, and the splits that have a heap of a short list on one side, are
//! marked for the whole block at once. Each value still missing below the mex is then searched for among the other
//! splits, unless its class shows that no such split can have it.

mod classes;
mod pairs;
mod rest;
mod round;
#[cfg(feature = "jit")]
mod shared;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;
mod vector;

use std::ops::Range;

use classes::Classes;
use sweep::{State, Sweep, TooLow};
use vector::{BLOCK, Lane};

use super::{Technique, pace};
use crate::budget::{Budget, Stop};
use crate::form::HeapRules;
use crate::vectors::Vectors;

/// The codes of the values, in the least type that holds them.
enum Storage {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

/// Runs the same code for either storage.
macro_rules! with_codes {
    ($storage:expr, $codes:ident => $body:expr) => {
        match $storage {
            Storage::Narrow($codes) => $body,
            Storage::Wide($codes) => $body,
        }
    };
}

/// The values of the heaps from 0 up. A heap that is no position has 0.
pub(crate) struct Heaps {
    pub(crate) rules: HeapRules,
    storage: Storage,
    state: State,
    /// The classes are chosen again at this heap.
    next_review: usize,
    /// The fuel that one of the last heaps took.
    pace: u64,
}

impl Heaps {
    pub(crate) fn new(rules: HeapRules, vectors: Vectors) -> Heaps {
        let mut state = State::new(vectors);
        state.relist::<u8>(&rules, state.classes, &[]);
        Heaps {
            rules,
            storage: Storage::Narrow(Vec::new()),
            state,
            next_review: 128,
            pace: 0,
        }
    }

    /// Takes these as the values of the first heaps.
    pub(super) fn start_from(&mut self, values: Vec<u16>) {
        let greatest = values.iter().copied().max().unwrap_or(0);
        let classes = Classes::none((usize::from(greatest) + 1).next_power_of_two().max(16));
        self.state.relist(&self.rules, classes, &values);
        self.storage = match u8::try_from(greatest) {
            Ok(_) => Storage::Narrow(values.into_iter().map(|value| value as u8).collect()),
            Err(_) => Storage::Wide(values),
        };
    }

    pub(crate) fn len(&self) -> usize {
        with_codes!(&self.storage, codes => codes.len())
    }

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u32 {
        let code = with_codes!(&self.storage, codes => usize::from(codes[heap]));
        self.state.classes.decode(heap, code) as u32
    }

    /// For each value, how many of these heaps have it.
    pub(super) fn counts(&self, heaps: Range<usize>) -> Vec<u64> {
        let classes = self.state.classes;
        with_codes!(&self.storage, codes => classes.counts(codes, heaps))
            .iter()
            .map(|[even, odd]| even + odd)
            .collect()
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
            if self.len() >= self.next_review {
                self.review();
            }
            let before = (self.len(), self.state.work);
            let result = self.sweep(end.min(self.next_review), end, budget);
            self.state.count(budget);
            self.pace = (self.state.work - before.1) / (self.len() - before.0 + 1) as u64;
            if let Err(TooLow) = result? {
                let doubled = self.state.classes.doubled();
                if doubled.ceiling > 1 << 16 {
                    return Err(Stop::Memory);
                }
                self.recode(doubled);
            }
        }
        Ok(())
    }

    /// Computes the heaps below `end`, on the way to `goal`.
    fn sweep(
        &mut self,
        end: usize,
        goal: usize,
        budget: &Budget,
    ) -> Result<Result<(), TooLow>, Stop> {
        #[cfg(feature = "jit")]
        let is_shared = shared::is_worthwhile(self.pace, self.len()..end, budget);
        with_codes!(&mut self.storage, codes => {
            codes.reserve(goal - codes.len());
            let mut sweep = Sweep::new(&self.rules, &mut self.state, codes, end, goal);
            #[cfg(feature = "jit")]
            if is_shared {
                return sweep.run_shared(budget);
            }
            sweep.run(budget)
        })
    }

    /// Chooses the classes again. That reads every heap, so it is done ever more seldom.
    fn review(&mut self) {
        let done = self.len();
        if !self.rules.splits.is_empty() {
            let classes = self.state.classes;
            let counts = with_codes!(&self.storage, codes => classes.counts(codes, self.rules.smallest..done));
            self.state.work += done as u64;
            self.recode(classes.best(&counts, &self.rules));
        }
        self.next_review = match self.state.has_few_rare(done) {
            true => done.saturating_mul(8),
            false => done.saturating_add(done / 2).next_multiple_of(BLOCK),
        };
    }

    fn recode(&mut self, new: Classes) {
        let old = self.state.classes;
        if new == old {
            return;
        }
        if let Storage::Narrow(codes) = &self.storage
            && new.ceiling > 1 << 8
        {
            self.storage = Storage::Wide(codes.iter().copied().map(u16::from).collect());
        }
        with_codes!(&mut self.storage, codes => {
            for (heap, code) in codes.iter_mut().enumerate() {
                *code = Lane::of(new.encode(heap, old.decode(heap, usize::from(*code))));
            }
            self.state.relist(&self.rules, new, codes);
        });
        self.state.work += 3 * self.len() as u64;
    }
}
