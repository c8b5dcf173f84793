//! Seeks the shortest decision tree that is right at every sample, by branch and bound on its bits.

use hashbrown::HashMap;

use super::mask::{Mask, SAMPLES};
use super::pool::Entry;
use crate::budget::Budget;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tree {
    Leaf(usize),
    /// A test, and the trees for where it holds and where it fails.
    Split(usize, Box<[Tree; 2]>),
}

#[derive(Clone, Debug)]
pub(super) struct Fitted {
    pub(super) tree: Tree,
    pub(super) bits: f32,
}

/// The tests that are worth trying on some samples.
struct Scan {
    /// How many tests were looked at.
    reach: usize,
    /// The cheapest that leaves a leaf on both sides.
    finishing: Option<usize>,
    promising: Vec<usize>,
}

pub(super) struct TreeSearch<'a> {
    tests: &'a [Entry],
    leaves: &'a [Entry],
    scans: HashMap<Mask, Scan>,
    /// `n × log2(n)` for each count of samples.
    weights: Vec<f32>,
    budget: &'a Budget,
}

/// How deep and how wide each round of the search goes. Deep rounds are narrow.
const ROUNDS: [(usize, usize); 6] = [(1, 1), (2, 18), (4, 2), (3, 15), (6, 6), (5, 24)];
/// How many of the rounds are run.
#[derive(Clone, Copy)]
pub(super) enum Breadth {
    Narrow = 2,
    Wide = ROUNDS.len() as isize,
}

/// How many tests of each kind of promise a scan keeps.
const KEPT: usize = 8;

/// The best few by a score, the best first.
#[derive(Default)]
struct Best(Vec<(f32, usize)>);

impl Best {
    #[inline(always)]
    fn offer(&mut self, score: f32, test: usize) {
        if self.0.len() < KEPT || score > self.0[KEPT - 1].0 {
            let place = self.0.partition_point(|other| other.0 >= score);
            self.0.insert(place, (score, test));
            self.0.truncate(KEPT);
        }
    }
}

impl<'a> TreeSearch<'a> {
    pub(super) fn new(
        tests: &'a [Entry],
        leaves: &'a [Entry],
        budget: &'a Budget,
    ) -> TreeSearch<'a> {
        let weights = (0..=SAMPLES)
            .map(|count| count as f32 * (count.max(1) as f32).log2())
            .collect();
        TreeSearch {
            tests,
            leaves,
            scans: HashMap::new(),
            weights,
            budget,
        }
    }

    /// The shortest tree for these samples that the budget finds, if one has fewer bits than `bound`.
    pub(super) fn run(
        &mut self,
        samples: Mask,
        mut bound: f32,
        breadth: Breadth,
    ) -> Option<Fitted> {
        let mut best = None;
        for (round, (depth, width)) in ROUNDS.into_iter().enumerate().take(breadth as usize) {
            let width = if matches!(breadth, Breadth::Narrow) {
                width.min(6)
            } else {
                width
            };
            let found = self.fit(samples, depth, width, bound);
            let found = found.or_else(|| (round == 0).then(|| self.either(samples, bound))?);
            if let Some(found) = found {
                bound = found.bits - 0.5;
                best = Some(found);
            }
            if best.is_some() && bound < 9.0 * depth as f32 {
                break;
            }
        }
        best
    }

    fn leaf(&self, samples: Mask) -> Option<Fitted> {
        self.budget.count(3 * self.leaves.len() as u64);
        let leaf = self
            .leaves
            .iter()
            .position(|leaf| samples.is_within(leaf.mask))?;
        Some(Fitted {
            tree: Tree::Leaf(leaf),
            bits: self.leaves[leaf].bits,
        })
    }

    fn split(&self, test: usize, holds: Fitted, fails: Fitted) -> Fitted {
        let bits = self.tests[test].bits + holds.bits + fails.bits;
        Fitted {
            tree: Tree::Split(test, Box::new([holds.tree, fails.tree])),
            bits,
        }
    }

    /// A law that asks whether two tests agree. Neither tells anything alone, so no scan would find it.
    fn either(&self, samples: Mask, bound: f32) -> Option<Fitted> {
        let class = self.leaves.first().filter(|_| self.leaves.len() == 2)?.mask;
        let first = (0..SAMPLES).find(|&sample| samples.has(sample))?;
        let key = |mask: Mask| {
            if mask.has(first) {
                !mask & samples
            } else {
                mask & samples
            }
        };
        let mut cheap = HashMap::new();
        for (index, test) in self.tests.iter().enumerate().take(2000) {
            cheap.entry(key(test.mask ^ class)).or_insert(index);
        }
        self.budget.spend(25 * self.tests.len() as u64).ok()?;
        let pairs = self
            .tests
            .iter()
            .enumerate()
            .filter_map(|(index, test)| Some((*cheap.get(&key(test.mask))?, index)));
        let bits = |pair: &(usize, usize)| self.tests[pair.0].bits + self.tests[pair.1].bits + 3.0;
        let pair = pairs
            .filter(|pair| pair.0 != pair.1)
            .min_by(|a, b| bits(a).total_cmp(&bits(b)))?;
        let arm = |samples: Mask| {
            let inner = self.tests[pair.1].mask;
            Some(self.split(
                pair.1,
                self.leaf(samples & inner)?,
                self.leaf(samples & !inner)?,
            ))
        };
        let outer = self.tests[pair.0].mask;
        let tree = self
            .split(pair.0, arm(samples & outer)?, arm(samples & !outer)?)
            .tree;
        Some(Fitted {
            tree,
            bits: bits(&pair),
        })
        .filter(|found| found.bits < bound)
    }

    fn fit(&mut self, samples: Mask, depth: usize, width: usize, mut bound: f32) -> Option<Fitted> {
        let mut best = self.leaf(samples).filter(|leaf| leaf.bits < bound);
        if let Some(leaf) = &best {
            bound = leaf.bits;
        }
        if depth == 0 || bound < 6.0 {
            return best;
        }
        // Where leaves are formulas, only trying a test shows whether it finishes.
        let has_formulas = self.leaves.len() > 3;
        let Some(scan) = self.scan(samples, bound - 2.0) else {
            return best;
        };
        let mut tests = Vec::from_iter(scan.finishing);
        if has_formulas || depth > 1 && (scan.finishing.is_none() || width > 6) {
            tests.extend(scan.promising.iter().take(width.max(1)));
        }
        for test in tests {
            let Entry { mask, bits, .. } = self.tests[test];
            let Some(holds) = self.fit(samples & mask, depth - 1, width / 3, bound - bits - 1.0)
            else {
                continue;
            };
            let Some(fails) = self.fit(
                samples & !mask,
                depth - 1,
                width / 3,
                bound - bits - holds.bits,
            ) else {
                continue;
            };
            let found = self.split(test, holds, fails);
            bound = found.bits;
            best = Some(found);
        }
        best
    }

    /// The two leaves that are right at most of the samples, and the samples that neither is right at.
    #[inline(always)]
    fn classes(&self, samples: Mask) -> [Mask; 3] {
        self.budget.count(12 * self.leaves.len() as u64);
        let first = self.widest(samples) & samples;
        let second = self.widest(samples & !first) & samples;
        [first, second, samples & !first & !second]
    }

    /// Where the leaf is right that is worth most on these samples.
    #[inline(always)]
    fn widest(&self, samples: Mask) -> Mask {
        let price = samples.count() as f32 / 64.0;
        let mut best = (f32::MIN, Mask::default());
        for leaf in self.leaves {
            let worth = (leaf.mask & samples).count() as f32 - leaf.bits * price;
            if worth > best.0 {
                best = (worth, leaf.mask);
            }
        }
        best.1
    }

    fn scan(&mut self, samples: Mask, most_bits: f32) -> Option<&Scan> {
        // So few samples could be split by a costly test through chance alone.
        let most_bits = most_bits.min(4.0 + samples.count() as f32 * 0.7);
        let reach = ((most_bits - 1.0).exp2() as usize).min(self.tests.len());
        if self
            .scans
            .get(&samples)
            .is_none_or(|scan| scan.reach < reach)
        {
            self.budget.spend(2000 + 9 * reach as u64).ok()?;
            let scan = self.budget.vectors().run(
                #[inline(always)]
                || self.weigh(samples, self.classes(samples), reach),
            );
            self.scans.insert(samples, scan);
        }
        self.scans.get(&samples)
    }

    /// Keeps the tests that settle the most samples, those that mix the classes least, and the
    /// cheapest that merely cut the samples in two.
    #[inline(always)]
    fn weigh(&self, samples: Mask, classes: [Mask; 3], reach: usize) -> Scan {
        let total = samples.count();
        let sizes = classes.map(Mask::count);
        let are_two = sizes[2] == 0 && sizes[0] + sizes[1] == total;
        let mixture = |count: u32, first: u32, second: u32| {
            let second = second.min(count - first);
            let weight = |count: u32| self.weights[count as usize];
            weight(count) - weight(first) - weight(second) - weight(count - first - second)
        };
        let mut finishing = None;
        let mut settling = Best::default();
        let mut unmixing = Best::default();
        let mut halving = Vec::new();
        for (index, test) in self.tests[..reach].iter().enumerate() {
            let holding = (test.mask & samples).count();
            if holding == 0 || holding == total {
                continue;
            }
            let first = (test.mask & classes[0]).count();
            let second = if are_two {
                holding - first
            } else {
                (test.mask & classes[1]).count()
            };
            let third = if sizes[2] == 0 {
                0
            } else {
                (test.mask & classes[2]).count()
            };
            let failing = total - holding;
            let is_third_a_leaf = self.leaves.len() <= 3;
            let holds_pure =
                first == holding || second == holding || third == holding && is_third_a_leaf;
            let fails_pure = sizes[0] - first == failing
                || sizes[1] - second == failing
                || sizes[2] - third == failing && is_third_a_leaf;
            if holds_pure && fails_pure {
                finishing = Some(index);
                break;
            }
            if holds_pure || fails_pure {
                let settled = if holds_pure { holding } else { failing };
                settling.offer(settled as f32 - test.bits * total as f32 / 100.0, index);
            }
            let mixed = mixture(holding, first, second)
                + mixture(failing, sizes[0] - first, sizes[1] - second);
            unmixing.offer(-mixed - 2.0 * test.bits, index);
            if halving.len() < KEPT && holding.min(failing) > total / 6 {
                halving.push(index);
            }
        }
        let mut promising = Vec::new();
        for rank in 0..KEPT {
            let scored = [&settling, &unmixing].map(|best| best.0.get(rank).map(|entry| entry.1));
            for test in scored
                .into_iter()
                .chain([halving.get(rank).copied()])
                .flatten()
            {
                if !promising.contains(&test) {
                    promising.push(test);
                }
            }
        }
        Scan {
            reach,
            finishing,
            promising,
        }
    }
}
