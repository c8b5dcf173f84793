//! How much is worth marking for whole blocks.

use super::classes::Classes;
use crate::form::HeapRules;

#[derive(Default)]
pub(super) struct Tuning {
    /// How many sizes of common parts are marked, to spare searches.
    pub(super) extra: usize,
    /// The steps of codes of each class that are marked; 0 for all.
    depth: usize,
    /// For each step, how many heaps since the last adjustment had their code there.
    demand: Vec<usize>,
    /// The fuel that finding codes among the splits has taken since then.
    finding: usize,
    adjusted_at: usize,
}

impl Tuning {
    const STEP: usize = 32;

    /// The fuel for marking one move of this many heaps, in a window of this width.
    pub(super) fn marking_fuel(heaps: usize, width: usize) -> u64 {
        heaps as u64 * (24 + width.min(1024) as u64) / 1536
    }

    /// The codes of each class that the values of most heaps depend on.
    pub(super) fn width(&self, classes: Classes) -> usize {
        match self.depth {
            1.. if classes.words() > 1 => classes.width().min(Tuning::STEP * self.depth),
            _ => classes.width().max(16),
        }
    }

    /// Notes the code of a heap, counted within its class.
    #[inline(always)]
    pub(super) fn note_code(&mut self, index: usize) {
        let step = index / Tuning::STEP;
        if step >= self.demand.len() {
            self.demand.resize(step + 1, 0);
        }
        self.demand[step] += 1;
    }

    /// Notes a search for this many codes, and gives its fuel.
    #[inline(always)]
    pub(super) fn note_search(&mut self, lacked: usize) -> usize {
        let fuel = 10 + 30 * lacked.min(8) + 2 * lacked;
        self.finding += fuel;
        fuel
    }

    /// Now and then moves `extra` towards the count at which marking and searching cost about the same, and the
    /// depth to where few heaps have to mark further words for themselves.
    pub(super) fn adjust(&mut self, rules: &HeapRules, classes: Classes, done: usize) {
        let heaps = done - self.adjusted_at;
        if heaps < 256 + done / 256 {
            return;
        }
        let mut beyond = 0;
        while let Some(count) = self.demand.pop_if(|count| 25 * (beyond + *count) < heaps) {
            beyond += count;
        }
        self.depth = self.demand.len().max(1);
        self.demand.clear();
        let width = self.width(classes);
        let marking = Tuning::marking_fuel(heaps * rules.splits.len() * (self.extra + 8), width);
        let wanted = match 3 * self.finding as u64 > 2 * marking {
            true => self.extra + self.extra / 4 + 4,
            false => self.extra - self.extra / 8,
        };
        self.extra = wanted.min(done / 2);
        self.finding = 0;
        self.adjusted_at = done;
    }
}
