//! Solves small members of a family, as large as they can cheaply be, and with each outcome in turn.

use fastrand::Rng;
use hashbrown::{HashMap, HashSet};

use super::draw::{Dimension, Size};
use super::family::Family;
use super::frontier::{Bulk, Frontier};
use super::runaway;
use crate::Player;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::Exact;
use crate::pattern::{Example, Instance, Law, Params, Scope, Subject};
use crate::rules::{Fault, Game, Position, Value};

/// The highest level that is tried.
const TOP: u32 = 22;
/// The searches that are kept for other miniatures with the same params hold about this many bytes.
const HELD: usize = 96 << 20;
/// How many small miniatures that search fails at are tried for endless play, and the fuel for each.
const WALKS: usize = 6;
const WALK_FUEL: u64 = 4 * MILLION;
/// The fuel for one multiple of an example.
const MULTIPLE_FUEL: u64 = 60 * MILLION;

enum Solved {
    Example(Example),
    /// It was met before, has an error, or has no value of the subject.
    Useless,
    TooLarge,
    /// It was not tried, since smaller ones were too large.
    Skipped,
}

/// How hard the miniatures of one batch are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Many, of every level that is cheap.
    Fitting,
    /// Fewer, past those levels.
    Testing,
}

pub(super) struct Miniatures {
    pub(super) family: Family,
    subject: Subject,
    random: Rng,
    worlds: HashMap<Vec<Value>, Exact>,
    seen: HashSet<Key>,
    /// What stands in for search, if anything does.
    playout: Option<Law>,
    /// One for each effort.
    frontiers: [Frontier; 2],
    /// The highest level that is cheap.
    top: u32,
    /// By how many bits each dimension can be stretched, to judge by the tries so far.
    stretches: Vec<(Dimension, f64)>,
    /// The examples of each outcome: won, lost and tied.
    by_outcome: [Vec<Instance>; 3],
    /// How many miniatures had no value of the subject, as a draw has none.
    pub(super) valueless: usize,
    walks: usize,
    /// Play can run away from some miniature, so those that were solved are no fair sample.
    pub(super) is_biased: bool,
}

/// The params, the parts, and whether Left moves.
type Key = (Vec<Value>, Vec<Position>, bool);

fn key(instance: &Instance) -> Key {
    let is_left = instance.mover == Player::Left;
    (
        instance.game.params.clone(),
        instance.parts.clone(),
        is_left,
    )
}

impl Effort {
    fn fuel(self) -> u64 {
        match self {
            Effort::Fitting => 2 * MILLION,
            Effort::Testing => 12 * MILLION,
        }
    }
}

impl Miniatures {
    pub(super) fn new(family: Family, subject: Subject) -> Miniatures {
        let stretches = family
            .dimensions()
            .into_iter()
            .map(|dimension| (dimension, 1.0))
            .collect();
        Miniatures {
            family,
            subject,
            random: Rng::with_seed(7),
            worlds: HashMap::new(),
            seen: HashSet::new(),
            playout: None,
            frontiers: Default::default(),
            top: 1,
            stretches,
            by_outcome: Default::default(),
            valueless: 0,
            walks: 0,
            is_biased: false,
        }
    }

    /// What a law of these miniatures speaks of.
    pub(super) fn scope(&self) -> Scope {
        let mut scope = self.family.scope.clone();
        if self.family.is_after_move {
            scope
                .properties
                .retain(crate::pattern::Property::is_of_params);
            scope.properties.push(crate::pattern::Property::Reply);
        }
        scope
    }

    pub(super) fn trust(&mut self, playout: Law) {
        self.playout = Some(playout);
        self.frontiers = Default::default();
        self.worlds.clear();
    }

    /// 0 for a win, 1 for a loss and 2 for a tie.
    pub(super) fn outcome(&self, value: i64) -> usize {
        match self.subject {
            Subject::Losing | Subject::Outcome => value as usize,
            Subject::Grundy | Subject::Tame => usize::from(value == 0),
            Subject::Score | Subject::Lead => [1, 2, 0][(value.signum() + 1) as usize],
        }
    }

    /// The exact value of any instance of these rules.
    pub(super) fn value(
        &mut self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Option<i64>, Fault> {
        if let Some(playout) = &self.playout {
            let value = playout
                .at(instance, budget)
                .and_then(|value| value.as_i64());
            return value.map(Some).ok_or(Fault::Stopped(Stop::Fuel));
        }
        if self.worlds.len() >= 400 {
            self.worlds.clear();
        }
        let game = &instance.game;
        let exact = self.worlds.entry(game.params.clone()).or_insert_with(|| {
            budget.count(20_000);
            Exact::new(game)
        });
        budget.count(1000);
        let value = instance.solve(self.subject, exact, budget);
        let held = exact.held();
        if held > HELD / self.worlds.len().min(48) {
            self.worlds.remove(&game.params);
        }
        value
    }

    fn solve(&mut self, instance: Instance, effort: Effort, budget: &Budget) -> Solved {
        let key = key(&instance);
        if instance.is_unbuilt() {
            return Solved::TooLarge;
        }
        if self.seen.contains(&key) {
            return Solved::Useless;
        }
        let bulk = Bulk::of(&instance);
        budget.count(500);
        if self.frontiers[effort as usize].forbids(&bulk) && self.random.u8(..) > 0 {
            return Solved::Skipped;
        }
        let result = self.value(&instance, &budget.with_fuel(effort.fuel()));
        match &result {
            Ok(_) => self.frontiers[effort as usize].note_success(&bulk),
            Err(Fault::Error(error)) if error.limit().is_none() => {}
            Err(_) if budget.check().is_err() => return Solved::Skipped,
            Err(_) => {
                self.frontiers[effort as usize].note_failure(bulk);
                self.try_running_away(&instance, budget);
            }
        }
        let solved = match result {
            Ok(Some(value)) => {
                self.by_outcome[self.outcome(value)].push(instance.clone());
                Solved::Example(Example { instance, value })
            }
            Ok(None) => {
                self.valueless += 1;
                Solved::Useless
            }
            Err(Fault::Error(_)) => Solved::Useless,
            // More effort may yet solve it.
            Err(_) if effort == Effort::Fitting => return Solved::TooLarge,
            Err(_) => Solved::TooLarge,
        };
        self.seen.insert(key);
        solved
    }

    /// Asks whether endless play is why search failed at an instance.
    fn try_running_away(&mut self, instance: &Instance, budget: &Budget) {
        let has_fuel = budget.fuel_left().is_none_or(|left| left >= WALK_FUEL);
        if has_fuel && self.walks < WALKS && runaway::is_small(instance) {
            self.walks += 1;
            self.is_biased |= runaway::runs_away(instance, &budget.with_fuel(WALK_FUEL));
        }
    }

    /// What some of its moves leave, in a random order.
    pub(super) fn options(&mut self, instance: &Instance, budget: &Budget) -> Vec<Instance> {
        if instance.parts.is_empty() || instance.ending(budget).ok() != Some(None) {
            return Vec::new();
        }
        let part = self.random.usize(..instance.parts.len());
        let brief = budget.with_fuel(MILLION);
        let steps = instance
            .evaluator(&brief)
            .list_moves(&instance.parts[part], 300);
        let mut steps = steps.ok().flatten().unwrap_or_default();
        self.random.shuffle(&mut steps);
        steps
            .iter()
            .take(40)
            .map(|step| instance.after(part, step))
            .collect()
    }

    /// An instance of this size, if a few tries give one.
    fn draw(&mut self, size: Size, world: Option<&Game>, budget: &Budget) -> Option<Instance> {
        let brief = budget.with_fuel(2 * MILLION);
        let drawn =
            (0..12).find_map(|_| self.family.draw(size, world, &mut self.random, &brief))?;
        if !self.family.is_after_move {
            return Some(drawn);
        }
        let scope = self.scope();
        self.options(&drawn, budget)
            .into_iter()
            .find(|option| scope.covers(option))
    }

    /// Any instance of about the sizes that can be solved.
    pub(super) fn draw_any(&mut self, budget: &Budget) -> Option<Instance> {
        let level = self.random.u32(1..=self.top + 2);
        let stretch = self
            .random
            .choice(&self.stretches)
            .copied()
            .filter(|_| self.random.u8(..3) == 0);
        let drawn = self.draw(Size { level, stretch }, None, budget)?;
        let is_changed = self.random.bool() && !self.family.is_after_move;
        if is_changed {
            self.family.neighbour(&drawn, &mut self.random, budget)
        } else {
            Some(drawn)
        }
    }

    /// Instances that are far too large to solve.
    pub(super) fn far(&mut self, count: usize, budget: &Budget) -> Vec<Instance> {
        let levels = (0..count as u32).map(|index| self.top + 3 + 2 * index);
        let levels: Vec<u32> = levels.collect();
        levels
            .into_iter()
            .filter_map(|level| {
                self.draw(
                    Size {
                        level: level.min(64),
                        stretch: None,
                    },
                    None,
                    budget,
                )
            })
            .collect()
    }

    /// Solves an instance that was picked to settle a doubt.
    pub(super) fn settle(&mut self, instance: Instance, budget: &Budget) -> Option<Example> {
        match self.solve(instance, Effort::Testing, budget) {
            Solved::Example(example) => Some(example),
            _ => None,
        }
    }

    /// A multiple of one of the examples that has another outcome, and lies in the scope.
    pub(super) fn unlike_multiple(
        &mut self,
        models: &[&Example],
        scope: &Scope,
        budget: &Budget,
    ) -> Option<Example> {
        let mut tried = HashSet::new();
        let factors = (2..=4).filter(|_| !self.family.is_after_move);
        let tries = factors.flat_map(|factor| models.iter().map(move |model| (model, factor)));
        for (model, factor) in Vec::from_iter(tries) {
            for instance in self.family.multiples(&model.instance, factor, budget) {
                let is_new = tried.insert(key(&instance));
                let brief = budget.with_fuel(MULTIPLE_FUEL);
                let is_tried = is_new
                    && !instance.is_unbuilt()
                    && brief.check().is_ok()
                    && scope.covers(&instance);
                let Some(Ok(Some(value))) = is_tried.then(|| self.value(&instance, &brief)) else {
                    continue;
                };
                if self.outcome(value) != self.outcome(model.value) {
                    self.by_outcome[self.outcome(value)].push(instance.clone());
                    return Some(Example { instance, value });
                }
            }
        }
        None
    }

    /// Solves a dozen at each level, until they get dear.
    pub(super) fn climb(&mut self, budget: &Budget) -> Vec<Example> {
        let mut examples = Vec::new();
        for level in 1..=TOP {
            let own = budget.with_fuel(u64::MAX);
            let mut failures = 0;
            for _ in 0..12 {
                let drawn = self.draw(
                    Size {
                        level,
                        stretch: None,
                    },
                    None,
                    &own,
                );
                match drawn.map(|instance| self.solve(instance, Effort::Fitting, &own)) {
                    Some(Solved::Example(example)) => examples.push(example),
                    Some(Solved::TooLarge | Solved::Skipped) => failures += 1,
                    _ => {}
                }
            }
            if failures > 3 || own.spent() > 16 * MILLION || budget.check().is_err() {
                break;
            }
            self.top = level;
        }
        examples
    }

    /// A new instance near one of the rarest outcome, or a lost option of a won one.
    fn seek_rare(&mut self, budget: &Budget) -> Option<Instance> {
        let counts = self.by_outcome.each_ref().map(Vec::len);
        let rarest = (0..3)
            .filter(|&outcome| counts[outcome] > 0)
            .min_by_key(|&outcome| counts[outcome])?;
        if counts[1] < counts[0] && self.random.bool() {
            let won = self.by_outcome[0][self.random.usize(counts[0] / 2..counts[0])].clone();
            let scope = self.scope();
            let brief = budget.with_fuel(MILLION);
            let mut options = self
                .options(&won, budget)
                .into_iter()
                .filter(|option| scope.covers(option));
            let is_lost = |option: &Instance| matches!(self.value(option, &brief), Ok(Some(value)) if self.outcome(value) == 1);
            if let Some(lost) = options.find(is_lost).filter(|_| !self.family.is_after_move) {
                return Some(lost);
            }
        }
        let model = self
            .random
            .choice(&self.by_outcome[rarest])
            .filter(|_| !self.family.is_after_move)?;
        self.family.neighbour(model, &mut self.random, budget)
    }

    fn size(&mut self, effort: Effort) -> (Size, Option<usize>) {
        let level = match effort {
            Effort::Fitting => self
                .random
                .u32(1..=self.top + 1)
                .max(self.random.u32(0..self.top)),
            Effort::Testing => self.random.u32(self.top.max(2) - 1..=self.top + 2),
        };
        let stretched =
            (self.random.u8(..3) == 0).then(|| self.random.usize(..self.stretches.len()));
        let stretch = stretched.map(|index| {
            let (dimension, bits) = self.stretches[index];
            (dimension, bits * self.random.f64().sqrt())
        });
        let level = if stretched.is_some() {
            self.random.u32(1..=level)
        } else {
            level
        };
        (Size { level, stretch }, stretched)
    }

    /// Members of the family that random play from a solved one meets. Its search has solved most of them.
    fn descendants(&mut self, instance: &Instance, budget: &Budget) -> Vec<Example> {
        let mut examples = Vec::new();
        let scope = self.scope();
        if scope.is_opening() || self.family.is_after_move {
            return examples;
        }
        let brief = budget.with_fuel(MILLION / 2);
        let mut now = instance.clone();
        for _ in 0..4 {
            let mut options = self.options(&now, &brief);
            for option in options.iter().filter(|option| scope.covers(option)).take(3) {
                if let Solved::Example(example) =
                    self.solve(option.clone(), Effort::Fitting, &brief)
                {
                    examples.push(example);
                }
            }
            let Some(next) = options.pop().filter(|_| brief.check().is_ok()) else {
                break;
            };
            now = next;
        }
        examples
    }

    /// Up to `count` new examples, or as many as the budget or the family has.
    pub(super) fn gather(&mut self, count: usize, effort: Effort, budget: &Budget) -> Vec<Example> {
        let mut examples = Vec::new();
        let mut world: Option<Game> = None;
        let shares_worlds =
            self.family.scope.params == Params::Any && !self.family.scope.is_opening();
        let mut fruitless = 0;
        while examples.len() < count && fruitless < 1500 && budget.check().is_ok() {
            let (size, stretched) = self.size(effort);
            let seeks_rare = self.random.u8(..3) == 0;
            // Positions with the same params share their search.
            world = world.filter(|_| shares_worlds && self.random.u8(..4) > 0);
            let drawn = if seeks_rare {
                self.seek_rare(budget)
            } else {
                self.draw(size, world.as_ref(), budget)
            };
            world = drawn.as_ref().map(|instance| instance.game.clone());
            let before = budget.spent();
            let solved = drawn.map_or(Solved::Useless, |instance| {
                self.solve(instance, effort, budget)
            });
            let gain = match solved {
                Solved::Example(example) => {
                    if budget.spent() - before > MILLION / 3 {
                        examples.extend(self.descendants(&example.instance, budget));
                    }
                    examples.push(example);
                    fruitless = 0;
                    0.1
                }
                Solved::TooLarge => -0.5,
                Solved::Skipped => -0.1,
                Solved::Useless => 0.0,
            };
            fruitless += 1;
            if let Some(index) = stretched.filter(|_| !seeks_rare) {
                let (dimension, bits) = &mut self.stretches[index];
                let most = if matches!(dimension, Dimension::Length(_)) {
                    2.5
                } else {
                    24.0
                };
                *bits = (*bits + gain).clamp(0.5, most);
            }
        }
        examples
    }
}
