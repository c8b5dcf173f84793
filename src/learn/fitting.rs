//! Fits the shortest tree to the samples. Where none fits them all, one may fit those that share a
//! plain property with the question, and is then claimed only of those.

use std::sync::Arc;

use super::decision::{Branch, Leaves};
use super::examples::Examples;
use super::feature::{Feature, Reader};
use super::mask::{Mask, SAMPLES};
use super::pool::{Depth, Entry, Ground, Pool};
use super::tree::{Breadth, Fitted, TreeSearch};
use super::vocabulary::numbers::Column;
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{Guard, Instance, Phrase, Property, Subject};
use crate::rules::{Expr, Game, Value};

/// What is sought, and how hard.
#[derive(Clone, Copy)]
pub(super) struct Fitting<'a> {
    pub(super) subject: Subject,
    pub(super) question: Option<&'a Instance>,
    /// Whether the law may be restricted to what resembles the question.
    pub(super) may_guard: bool,
    pub(super) depth: Depth,
    pub(super) fuel: u64,
    /// No tree of all the samples may take more bits.
    pub(super) longest: f32,
}

pub(super) struct Tried {
    pub(super) fit: Option<Fit>,
    /// Some one leaf is right at a good share of the samples.
    pub(super) is_promising: bool,
}

pub(super) struct Fit {
    pub(super) root: Branch,
    /// Trees that fit as well, are nearly as short, and differ from it at some large instance.
    pub(super) contraries: Vec<Branch>,
    /// What it is restricted to.
    pub(super) guards: Vec<Property>,
    pub(super) bits: f32,
}

/// A law of no more bits than this is too short for chance to have made it.
pub(super) const SHORT: f32 = 17.0;
/// A contrary tree may take this many more bits than the law.
const CONTRARY_BITS: f32 = 6.0;
/// No tree of only some samples may take more bits, its guards included.
const LONGEST_GUARDED: f32 = 44.0;
/// Guards are picked from this many of the cheapest tests, and paired among fewer.
const GUARDS: usize = 80;
const PAIRED: usize = 10;
/// A guard must leave this many samples, and this many of them off their commonest value.
const GUARDED: u32 = 64;
const UNCOMMON: usize = 24;

/// A test, and the way that it came out at the question.
struct AsAsked(Arc<Feature>, bool);

impl Guard for AsAsked {
    fn holds(&self, instance: &Instance) -> bool {
        let budget = Budget::unlimited().with_fuel(1000 * MILLION);
        Reader::new(instance, &budget).holds(&self.0) == Some(self.1)
    }

    fn expr(&self) -> Option<Expr> {
        self.0
            .expr()
            .map(|expr| if self.1 { expr } else { expr.negated() })
    }

    fn phrase(&self, game: &Game) -> Phrase {
        self.0.test_phrase(game, self.1)
    }
}

/// Some tests, and the samples at which they come out as at the question.
#[derive(Clone)]
struct Region {
    guards: Vec<Property>,
    samples: Mask,
    bits: f32,
}

/// A very long question would slow every feature, and a huge number fits none.
fn is_modest(question: &Instance) -> bool {
    let fields = question.parts.iter().flat_map(|part| &part.0);
    let lengths = question
        .game
        .params
        .iter()
        .chain(fields)
        .filter_map(Value::len);
    lengths.max().max(Some(question.parts.len())) <= Some(5000)
        && question.magnitude().as_i64().is_some()
}

/// Where nearly all samples have one value, they cannot show what sets the others apart.
fn is_telling(samples: Mask, targets: &Column) -> bool {
    let mut values: Vec<i64> = (0..SAMPLES)
        .filter(|&sample| samples.has(sample))
        .map(|sample| targets[sample])
        .collect();
    values.sort_unstable();
    let commonest = values
        .chunk_by(|a, b| a == b)
        .map(<[i64]>::len)
        .max()
        .unwrap_or(0);
    samples.count() >= GUARDED && values.len() - commonest >= UNCOMMON
}

fn regions(pool: &mut Pool<'_>, live: Mask, question: &Instance, budget: &Budget) -> Vec<Region> {
    let targets = pool.ground.targets;
    // That a game is over shows nothing of how it is played.
    let samples = pool.ground.samples;
    let playing = Mask::of(|sample| {
        samples[sample]
            .ending(budget)
            .is_ok_and(|end| end.is_none())
            && samples[sample].first_option(budget).is_some()
    });
    let is_telling = |samples: Mask| is_telling(samples & playing, targets);
    let tests: Vec<Entry> = pool.tests.iter().take(5 * GUARDS).copied().collect();
    let features: Vec<Arc<Feature>> = tests.iter().map(|test| pool.feature(test.id)).collect();
    let mut reader = Reader::new(question, budget);
    let mut regions: Vec<Region> = Vec::new();
    for (test, feature) in tests.iter().zip(&features) {
        let Some(way) = reader.holds(feature) else {
            continue;
        };
        let samples = live & if way { test.mask } else { !test.mask };
        if samples != live
            && is_telling(samples)
            && regions.iter().all(|other| other.samples != samples)
        {
            let guard = Property::Passes(Arc::new(AsAsked(Arc::clone(feature), way)));
            regions.push(Region {
                guards: vec![guard],
                samples,
                bits: test.bits,
            });
        }
    }
    regions.truncate(GUARDS);
    for (first, second) in (0..regions.len().min(PAIRED))
        .flat_map(|first| (0..first).map(move |second| (first, second)))
    {
        let [first, second] = [&regions[first], &regions[second]];
        let samples = first.samples & second.samples;
        let both = Region {
            guards: [&second.guards[..], &first.guards].concat(),
            samples,
            bits: first.bits + second.bits,
        };
        regions.extend(
            (is_telling(samples) && regions.iter().all(|other| other.samples != samples))
                .then_some(both),
        );
    }
    regions
}

/// The region whose tree is shortest, with a preference for wide regions.
fn fit_region(
    pool: &Pool<'_>,
    leaves: &[Entry],
    regions: Vec<Region>,
    budget: &Budget,
) -> Option<(Region, Fitted)> {
    let mut search = TreeSearch::new(&pool.tests, leaves, budget);
    let mut bound = LONGEST_GUARDED;
    let mut best = None;
    for region in regions {
        let count = region.samples.count() as f32;
        let price = region.bits + (SAMPLES as f32 / count).log2();
        let Some(fitted) = search.run(
            region.samples,
            (bound - price).min(0.25 * count),
            Breadth::Narrow,
        ) else {
            continue;
        };
        bound = fitted.bits + price - 0.5;
        best = Some((region, fitted));
    }
    best
}

impl Fitting<'_> {
    pub(super) fn run(self, examples: &Examples, budget: &Budget) -> Result<Tried, Stop> {
        let subject = self.subject;
        let chosen = examples.samples(subject);
        let live = Mask::of(|sample| sample < chosen.len());
        let example = |sample: usize| chosen[sample % chosen.len()];
        let samples: Vec<&Instance> = (0..SAMPLES)
            .map(|sample| &example(sample).instance)
            .collect();
        let targets = std::array::from_fn(|sample| subject.label(example(sample).value));
        let modest = self.question.filter(|question| is_modest(question));
        let far: Vec<Instance> = modest
            .into_iter()
            .chain(examples.far.iter().step_by(8).take(4))
            .cloned()
            .collect();
        let wants_formula = matches!(subject, Subject::Grundy | Subject::Score);
        let ground = Ground {
            samples: &samples,
            targets: &targets,
            wants_formula,
            far: &far,
            has_question: modest.is_some(),
            vocabulary: examples.miniatures.family.vocabulary,
        };
        let mut pool = Pool::new(
            ground,
            &examples.miniatures.family.sources(budget),
            self.depth,
            budget,
        )?;

        let classes: Vec<i64> = [1, 0, -1]
            .into_iter()
            .filter(|class| targets.contains(class))
            .collect();
        let class = |class: &i64| Entry::of_class(Mask::of(|sample| targets[sample] == *class));
        let (leaves, entries) = match wants_formula {
            true => (Leaves::Formulas, pool.leaves.clone()),
            false => (
                Leaves::Classes(&classes),
                classes.iter().map(class).collect(),
            ),
        };
        let is_promising = entries
            .iter()
            .any(|leaf| 3 * leaf.mask.count() as usize > SAMPLES);
        // No law may take more bits than a good part of what its samples tell.
        let bound = self.longest.min(6.0 + 0.3 * chosen.len() as f32);
        let whole = TreeSearch::new(&pool.tests, &entries, &budget.with_fuel(self.fuel)).run(
            live,
            bound,
            Breadth::Wide,
        );
        let mut best = whole.map(|fitted| {
            (
                Region {
                    guards: Vec::new(),
                    samples: live,
                    bits: 0.0,
                },
                fitted,
            )
        });
        if let Some(question) = self.question.filter(|_| {
            self.may_guard
                && best
                    .as_ref()
                    .is_none_or(|best| best.1.bits > LONGEST_GUARDED)
        }) {
            let regions = regions(&mut pool, live, question, &budget.with_fuel(200 * MILLION));
            best = fit_region(&pool, &entries, regions, &budget.with_fuel(self.fuel)).or(best);
        }
        let Some((region, fitted)) = best else {
            return budget.check().map(|()| Tried {
                fit: None,
                is_promising,
            });
        };
        let root = Branch::of(&fitted.tree, region.samples, &leaves, &mut pool);
        let mut contraries = Vec::new();
        for (place, instance) in far
            .iter()
            .enumerate()
            .filter(|_| !wants_formula && fitted.bits > SHORT)
            .take(3)
        {
            let limited = budget.with_fuel(self.fuel / 2);
            let own = root.value(&mut Reader::new(instance, &limited));
            let other = classes
                .iter()
                .position(|&class| own.is_some_and(|own| own != class.into()));
            let contrary = other.and_then(|other| {
                fit_contrary(
                    &pool,
                    &entries,
                    region.samples,
                    (place, other),
                    fitted.bits,
                    &limited,
                )
            });
            contraries
                .extend(contrary.map(|contrary| {
                    Branch::of(&contrary.tree, region.samples, &leaves, &mut pool)
                }));
        }
        budget.check()?;
        let fit = Some(Fit {
            root,
            contraries,
            guards: region.guards,
            bits: region.bits + fitted.bits,
        });
        Ok(Tried { fit, is_promising })
    }
}

/// A tree that fits the samples and puts one far instance in a given class. That instance takes the place of the last sample.
fn fit_contrary(
    pool: &Pool<'_>,
    classes: &[Entry],
    samples: Mask,
    (far, class): (usize, usize),
    bits: f32,
    budget: &Budget,
) -> Option<Fitted> {
    let last = (0..SAMPLES).rfind(|&sample| samples.has(sample))?;
    let test = |test: &Entry| Entry {
        mask: test.mask.with(last, test.far >> far & 1 == 1),
        ..*test
    };
    let tests: Vec<Entry> = pool.tests.iter().map(test).collect();
    let leaf = |(place, leaf): (usize, &Entry)| Entry {
        mask: leaf.mask.with(last, place == class),
        ..*leaf
    };
    let leaves: Vec<Entry> = classes.iter().enumerate().map(leaf).collect();
    budget.count(20 * tests.len() as u64);
    TreeSearch::new(&tests, &leaves, budget).run(samples, bits + CONTRARY_BITS, Breadth::Wide)
}
