//! Enumerates features from the cheapest up, keeping one for each vector of values, and makes of
//! them the tests and the leaves that a tree is built from.
//!
//! Features are told apart by the samples and also by a few large instances. So one that agrees
//! with a plainer one only while numbers are small is kept, and can show that a law is in doubt.

mod comparisons;

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::feature::{Datum, Feature, Operands, Operation};
use super::mask::{Mask, SAMPLES};
use super::regression::{Combination, combine};
use super::vocabulary::numbers::{BINARY, Column};
use super::vocabulary::sources::Source;
use super::vocabulary::{Int, Vocabulary};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::Instance;

pub(super) type Id = u32;

/// How far the enumeration goes.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub(super) lists: usize,
    /// The tries at arithmetic, and as many again at comparisons.
    pub(super) tries: usize,
    /// No number costs more.
    pub(super) cost: u8,
    /// The most numbers that are kept to make others of.
    pub(super) stored: usize,
}

/// What the features are measured on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    /// As many as a mask holds.
    pub(super) samples: &'a [&'a Instance],
    pub(super) targets: &'a Column,
    /// Whether a law must give the targets themselves, and not only tell their classes apart.
    pub(super) wants_formula: bool,
    pub(super) far: &'a [Instance],
    /// The first of `far` is the question, so a feature with no value there is of no use.
    pub(super) has_question: bool,
    pub(super) vocabulary: Vocabulary,
}

enum Node {
    Source(Source),
    Applied(Operation, Vec<Id>),
}

pub(super) struct Number {
    pub(super) id: Id,
    pub(super) is_constant: bool,
    pub(super) cost: u8,
    pub(super) column: Box<Column>,
    far: Vec<Option<Datum>>,
}

pub(super) struct List {
    pub(super) id: Id,
    items: Vec<i64>,
    /// Where each sample's items end.
    ends: Vec<u32>,
    far: Vec<Option<Datum>>,
}

#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Number(&'a Number),
    List(&'a List),
}

/// The features of one cost that larger ones may be made of.
#[derive(Default)]
pub(super) struct Level {
    pub(super) numbers: Vec<Number>,
    pub(super) lists: Vec<List>,
}

/// A test with the samples at which it holds, or a value with those at which it is right.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) mask: Mask,
    /// The bits that it takes to pick it.
    pub(super) bits: f32,
    pub(super) id: Id,
    /// For a test, a bit for each far instance at which it holds.
    pub(super) far: u8,
    pub(super) cost: u8,
}

pub(super) struct Pool<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) depth: Depth,
    budget: &'a Budget,
    nodes: Vec<Node>,
    built: HashMap<Id, Arc<Feature>>,
    /// The level that is being filled, and its cost.
    level: Level,
    pub(super) cost: u8,
    /// The bits that the features being added take, past those of their rank.
    surplus: f32,
    pub(super) lists: usize,
    stored: usize,
    seen: HashSet<u64>,
    seen_tests: HashSet<u64>,
    /// The cheapest number for each vector of values at the samples.
    by_values: HashMap<u64, (Id, u8)>,
    /// From the cheapest up, once the pool is full.
    pub(super) tests: Vec<Entry>,
    pub(super) leaves: Vec<Entry>,
}

const LEAVES: usize = 3000;
/// The fuel for one source at the question, and for them all.
const SOURCE: u64 = 40 * MILLION;
const SOURCES: u64 = 150 * MILLION;

fn hash(value: impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

impl Entry {
    /// A leaf that names one of a few classes.
    pub(super) fn of_class(mask: Mask) -> Entry {
        Entry {
            mask,
            bits: 1.0,
            id: 0,
            far: 0,
            cost: 0,
        }
    }
}

impl List {
    fn sample(&self, sample: usize) -> &[i64] {
        let start = sample.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[sample] as usize]
    }
}

impl<'a> Operand<'a> {
    fn id(self) -> Id {
        match self {
            Operand::Number(number) => number.id,
            Operand::List(list) => list.id,
        }
    }

    fn far(self) -> &'a [Option<Datum>] {
        match self {
            Operand::Number(number) => &number.far,
            Operand::List(list) => &list.far,
        }
    }
}

/// Lists come before numbers among the operands.
#[inline]
fn at_sample<'a>(operands: &[Operand<'a>], sample: usize) -> Operands<'a> {
    let mut all = Operands::default();
    let mut numbers = 0;
    for (place, operand) in operands.iter().enumerate() {
        match operand {
            Operand::List(list) => all.lists[place] = list.sample(sample),
            Operand::Number(number) => {
                all.numbers[numbers] = number.column[sample].into();
                numbers += 1;
            }
        }
    }
    all
}

fn far_number(datum: &Option<Datum>) -> Option<Int> {
    if let Some(Datum::Number(number)) = datum {
        Some(*number)
    } else {
        None
    }
}

fn far_bits(truths: impl DoubleEndedIterator<Item = Option<bool>>) -> u8 {
    truths
        .rev()
        .fold(0, |bits, truth| bits << 1 | u8::from(truth == Some(true)))
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        ground: Ground<'a>,
        sources: &[(u8, Source)],
        depth: Depth,
        budget: &'a Budget,
    ) -> Result<Pool<'a>, Stop> {
        let mut pool = Pool {
            ground,
            depth,
            budget,
            nodes: Vec::new(),
            built: HashMap::new(),
            level: Level::default(),
            cost: 0,
            surplus: 0.0,
            lists: 0,
            stored: 0,
            seen: HashSet::new(),
            seen_tests: HashSet::new(),
            by_values: HashMap::new(),
            tests: Vec::new(),
            leaves: Vec::new(),
        };
        let mut levels = vec![Level::default()];
        let mut tries = super::grammar::Tries::default();
        let far_sources = budget.with_fuel(SOURCES);
        for cost in 1..=depth.cost {
            pool.cost = cost;
            for (_, source) in sources
                .iter()
                .filter(|own| own.0 == cost && ground.vocabulary.has_source(&own.1))
            {
                pool.add_source(source, &far_sources);
            }
            super::grammar::compose(&mut pool, &levels, &mut tries)?;
            levels.push(std::mem::take(&mut pool.level));
        }
        if ground.wants_formula {
            pool.meet(&levels);
            let numbers = levels.iter().flat_map(|level| &level.numbers);
            let is_sum = |number: &&Number| matches!(pool.operation(number.id), Some(Operation::Binary(word)) if word.cost == 2 && word.name != "modulo");
            let numbers: Vec<&Number> = numbers.filter(|number| !is_sum(number)).collect();
            combine(&numbers, ground.targets, budget)?
                .map(|combination| pool.add_combination(combination));
        }
        super::screen::screen(&mut pool, &levels, budget)?;
        budget.count(40 * pool.tests.len() as u64);
        for entries in [&mut pool.tests, &mut pool.leaves] {
            entries.arrange_by(|entry| entry.cost);
            for (rank, entry) in entries.iter_mut().enumerate() {
                entry.bits += (rank as f32 + 2.0).log2() + 1.0;
            }
        }
        budget.check()?;
        Ok(pool)
    }

    pub(super) fn feature(&mut self, id: Id) -> Arc<Feature> {
        if let Some(feature) = self.built.get(&id) {
            return Arc::clone(feature);
        }
        let feature = Arc::new(match &self.nodes[id as usize] {
            Node::Source(source) => Feature::Source(source.clone()),
            Node::Applied(operation, operands) => {
                let operation = *operation;
                Feature::Applied(
                    operation,
                    operands
                        .clone()
                        .into_iter()
                        .map(|id| self.feature(id))
                        .collect(),
                )
            }
        });
        self.built.insert(id, Arc::clone(&feature));
        feature
    }

    /// The last word of a feature, unless it is a source.
    pub(super) fn operation(&self, id: Id) -> Option<Operation> {
        match self.nodes[id as usize] {
            Node::Source(_) => None,
            Node::Applied(operation, _) => Some(operation),
        }
    }

    /// Sets what the next features cost.
    pub(super) fn price(&mut self, cost: u8, surplus: f32) {
        self.cost = cost;
        self.surplus = surplus;
    }

    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    fn add_source(&mut self, source: &Source, far_budget: &Budget) -> Option<()> {
        let read = |instance: &Instance, budget: &Budget| Datum::of(&source.at(instance, budget)?);
        let near_budget = self.budget.with_fuel(SOURCE / 5);
        let samples = self.ground.samples.iter().map(|sample| {
            near_budget
                .check()
                .ok()
                .and_then(|()| read(sample, &near_budget))
        });
        let data: Vec<Datum> = samples.collect::<Option<_>>()?;
        self.budget.count(150 * SAMPLES as u64);
        // Only what the rules compute can be dear.
        let far_budget =
            if self.cost <= 2 || !matches!(source, Source::Formula(_) | Source::WinsAtOnce) {
                self.budget
            } else {
                far_budget
            };
        let mut far = Vec::new();
        for instance in self.ground.far {
            let own = far_budget.with_fuel(if far.is_empty() && self.ground.has_question {
                SOURCE
            } else {
                SOURCE / 20
            });
            far.push(own.check().ok().and_then(|()| read(instance, &own)));
            // What takes long for a short list of large numbers walks through those numbers.
            if far.len() > usize::from(self.ground.has_question) && own.spent() > SOURCE / 20 {
                return None;
            }
        }
        let node = || Node::Source(source.clone());
        let mut column = [0; SAMPLES];
        let mut list = List {
            id: 0,
            items: Vec::new(),
            ends: Vec::new(),
            far: Vec::new(),
        };
        for (sample, datum) in data.iter().enumerate() {
            match datum {
                Datum::Number(number) => column[sample] = i64::try_from(*number).ok()?,
                Datum::List(items) => {
                    list.items.extend(items);
                    list.ends.push(list.items.len() as u32);
                }
            }
        }
        match list.ends.len() {
            0 => self.add_number(&column, far, node),
            SAMPLES if list.items.len() <= 64 * SAMPLES => {
                self.add_list(List { far, ..list }, node)
            }
            _ => None,
        }
    }

    fn is_useless(&self, far: &[Option<Datum>]) -> bool {
        self.ground.has_question && far[0].is_none()
    }

    fn add_list(&mut self, mut list: List, node: impl FnOnce() -> Node) -> Option<()> {
        let is_varied = (1..SAMPLES).any(|sample| list.sample(sample) != list.sample(0));
        let is_new = !self.is_useless(&list.far)
            && self.seen.insert(hash((&list.items, &list.ends, &list.far)));
        (is_new && (is_varied || self.cost <= 3)).then(|| {
            list.id = self.push(node());
            self.lists += 1;
            self.level.lists.push(list);
        })
    }

    fn add_number(
        &mut self,
        column: &Column,
        far: Vec<Option<Datum>>,
        node: impl FnOnce() -> Node,
    ) -> Option<()> {
        let values = hash(&column[..]);
        if self.is_useless(&far) || !self.seen.insert(hash((values, &far))) {
            return None;
        }
        let node = node();
        let is_constant = column.iter().all(|value| *value == column[0]);
        if is_constant && !matches!(node, Node::Source(_)) {
            return None;
        }
        let id = self.push(node);
        if self.ground.wants_formula {
            self.by_values.entry(values).or_insert((id, self.cost));
            let mask = Mask::of(|sample| column[sample] == self.ground.targets[sample]);
            let share = if self.leaves.len() < LEAVES { 16 } else { 1 };
            if is_constant || mask.count() as usize * share >= SAMPLES {
                self.leaves.push(Entry {
                    mask,
                    bits: self.surplus,
                    id,
                    far: 0,
                    cost: self.cost,
                });
            }
        }
        if !is_constant {
            self.test_number(id, column, &far);
        }
        if self.stored < self.depth.stored {
            self.stored += 1;
            self.level.numbers.push(Number {
                id,
                is_constant,
                cost: self.cost,
                column: Box::new(*column),
                far,
            });
        }
        Some(())
    }

    /// Adds what an operation makes of some features, unless a sample has no value or it is nothing new.
    pub(super) fn apply(
        &mut self,
        operation: Operation,
        operands: &[Operand<'_>],
    ) -> Result<(), Stop> {
        if !self
            .ground
            .vocabulary
            .has(operation, self.operation(operands[0].id()))
        {
            return Ok(());
        }
        let items = if let Operand::List(list) = operands[0] {
            list.items.len()
        } else {
            0
        };
        let fuel = match operation {
            Operation::Binary(_) => 3 * SAMPLES as u64,
            _ => operation.fuel() * (items + SAMPLES) as u64,
        };
        self.budget.spend(fuel)?;
        self.try_apply(operation, operands);
        Ok(())
    }

    fn try_apply(&mut self, operation: Operation, operands: &[Operand<'_>]) -> Option<()> {
        let node = || {
            Node::Applied(
                operation,
                operands.iter().map(|operand| operand.id()).collect(),
            )
        };
        let budget = self.budget;
        let far = || {
            let at = |place: usize| {
                let data = operands.iter().map(|operand| operand.far()[place].as_ref());
                operation.apply(
                    &data.collect::<Option<smallvec::SmallVec<[_; 2]>>>()?,
                    budget,
                )
            };
            (0..operands[0].far().len()).map(at).collect()
        };
        if operation.gives_list() {
            let mut items = Vec::new();
            let mut ends = Vec::with_capacity(SAMPLES);
            let mut own = Vec::new();
            for sample in 0..SAMPLES {
                own.clear();
                operation.list(&at_sample(operands, sample), &mut own)?;
                items.extend_from_slice(&own);
                ends.push(items.len() as u32);
            }
            return self.add_list(
                List {
                    id: 0,
                    items,
                    ends,
                    far: far(),
                },
                node,
            );
        }
        let mut column = [0; SAMPLES];
        if let (Operation::Binary(binary), [Operand::Number(a), Operand::Number(b)]) =
            (operation, operands)
        {
            (binary.apply_all)(&a.column, &b.column, &mut column).then_some(())?;
        } else {
            for (sample, value) in column.iter_mut().enumerate() {
                *value = i64::try_from(operation.number(&at_sample(operands, sample))?).ok()?;
            }
        }
        self.add_number(&column, far(), node)
    }

    /// Adds as a leaf a combination that equals the targets.
    fn add_combination(&mut self, combination: Combination<'_>) -> Option<()> {
        let mut bits = 0.0;
        let join = |pool: &mut Pool<'_>, name: &str, operands: [Id; 2]| {
            let word = BINARY.iter().find(|word| word.name == name)?;
            Some(pool.push(Node::Applied(Operation::Binary(word), operands.to_vec())))
        };
        let constant = |pool: &mut Pool<'_>, number: i64| {
            pool.push(Node::Source(Source::Formula(number.into())))
        };
        let mut terms = Vec::new();
        for &(factor, number) in &combination.terms {
            bits += f32::from(number.cost) + (factor.abs() as f32).log2();
            let times = (factor.abs() > 1).then(|| constant(self, factor.abs()));
            terms.push((
                factor,
                times.map_or(Some(number.id), |times| {
                    join(self, "times", [times, number.id])
                })?,
            ));
        }
        let rest = (
            combination.constant,
            constant(self, combination.constant.abs()),
        );
        match terms.first() {
            Some(&(1.., _)) => terms.extend((rest.0 != 0).then_some(rest)),
            _ => terms.insert(0, (1, constant(self, rest.0))),
        }
        let mut id = terms[0].1;
        for &(sign, term) in &terms[1..] {
            id = join(self, if sign > 0 { "plus" } else { "minus" }, [id, term])?;
        }
        if combination.divisor > 1 {
            let divisor = constant(self, combination.divisor);
            id = join(self, "over", [id, divisor])?;
        }
        self.leaves.push(Entry {
            mask: !Mask::default(),
            bits: (bits - 10.0).max(0.0),
            id,
            far: 0,
            cost: u8::MAX,
        });
        Some(())
    }

    /// Adds as leaves the sums, differences and xors of two numbers that equal the targets.
    fn meet(&mut self, levels: &[Level]) {
        let named = |name: &str| BINARY.iter().find(|binary| binary.name == name);
        let inverses = [("plus", "minus"), ("minus", "plus"), ("xor", "xor")];
        let mut rest = [0; SAMPLES];
        for (cost, level) in (0..).zip(levels) {
            for (join, inverse) in inverses
                .into_iter()
                .filter_map(|(join, inverse)| named(join).zip(named(inverse)))
            {
                for second in &level.numbers {
                    self.budget.count(1000);
                    let is_defined =
                        (inverse.apply_all)(self.ground.targets, &second.column, &mut rest);
                    if let Some(&(first, own)) =
                        self.by_values.get(&hash(&rest[..])).filter(|_| is_defined)
                    {
                        let id = self.push(Node::Applied(
                            Operation::Binary(join),
                            vec![first, second.id],
                        ));
                        let bits = f32::from(cost.min(own));
                        self.leaves.push(Entry {
                            mask: !Mask::default(),
                            bits,
                            id,
                            far: 0,
                            cost: cost + own + join.cost,
                        });
                    }
                }
            }
        }
    }
}
