//! Picks a few witnesses of which one works at each sample.

use std::cmp::Reverse;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Quest;
use super::atoms::{Atom, ListAtom, Palette};
use super::recipe::{Recipe, Valued, enumerate, enumerate_within};
use crate::arithmetic::{Halt, Prop, Substitution, Valuation};
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::proof::symbolic::{Loop, Point, Range};
use crate::rules::Op;

/// A set of tasks.
type Mask = u128;

pub(super) const MOST_TASKS: usize = Mask::BITS as usize;
/// The most witnesses that have a variable.
const MOST_WITNESSES: usize = 14;
/// How many terms are followed up for the first variable, and for each later one but the last.
const BEAMS: [usize; 2] = [10, 3];
/// The most moves that are tried to see whether a term can be followed up.
const TURNS: usize = 400;
const GRACE: usize = 4;
const LOOKUP_FUEL: u64 = 6;

#[derive(Clone)]
pub(super) struct Witness<'a> {
    pub(super) branch: usize,
    /// One for each range of the branch. Each may read the variables of those before it.
    pub(super) recipes: Vec<Rc<Recipe<'a>>>,
    /// For its product, if it has one.
    pub(super) list: Option<ListAtom<'a>>,
}

impl<'a> Witness<'a> {
    pub(super) fn success(&self, quest: &Quest<'a, '_>) -> Prop<'a> {
        let branch = &quest.branches[self.branch];
        let mut change = Substitution::default();
        for (range, recipe) in branch.ranges().into_iter().zip(&self.recipes) {
            let value = change.term(recipe.term());
            change = change.with(range.variable, value);
        }
        if let (Some(list), [Loop::Product(array)]) = (&self.list, &branch.loops[..]) {
            change = change.with_array(*array, list.place, list.item);
        }
        change.prop(quest.successes[self.branch])
    }

    /// An axiom that its list rests on.
    pub(super) fn fact(&self) -> Option<Prop<'a>> {
        self.list.as_ref()?.fact
    }

    fn size(&self) -> usize {
        self.recipes.iter().map(|own| own.size()).sum()
    }
}

pub(super) struct Cover<'a, 'c> {
    quest: &'c Quest<'a, 'c>,
    tasks: &'c [Point],
    size: usize,
    budget: &'c Budget,
    valuation: Valuation,
    /// Each with the tasks at which it works.
    found: Vec<(Mask, Witness<'a>)>,
}

fn members(mask: Mask) -> impl Iterator<Item = usize> {
    (0..MOST_TASKS).filter(move |task| mask >> task & 1 == 1)
}

/// Takes in turn the candidate that adds most, and among those the first. Gives their places, and what is left.
fn greedy(masks: &[Mask], mut left: Mask, most: usize) -> (Vec<usize>, Mask) {
    let mut chosen = Vec::new();
    while chosen.len() < most {
        let gain = |&place: &usize| Reverse((masks[place] & left).count_ones());
        match (0..masks.len())
            .min_by_key(gain)
            .filter(|&best| masks[best] & left != 0)
        {
            Some(best) => {
                chosen.push(best);
                left &= !masks[best];
            }
            None => break,
        }
    }
    (chosen, left)
}

impl<'a, 'c> Cover<'a, 'c> {
    pub(super) fn new(
        quest: &'c Quest<'a, 'c>,
        tasks: &'c [Point],
        size: usize,
        budget: &'c Budget,
    ) -> Self {
        Cover {
            quest,
            tasks,
            size,
            budget,
            valuation: Valuation::default(),
            found: Vec::new(),
        }
    }

    /// `None` if no few terms of this size serve every task.
    pub(super) fn run(mut self) -> Result<Option<Vec<Witness<'a>>>, Halt> {
        let all = (0..self.tasks.len()).fold(0, |all: Mask, task| all | 1 << task);
        let mut plain = 0;
        for (number, branch) in self.quest.branches.iter().enumerate() {
            plain += usize::from(branch.ranges().is_empty());
            match branch.has_product() {
                true => self.try_lists(number)?,
                false => self.explore(number, &[], all)?,
            }
        }
        self.found.arrange_by(|own| own.1.size());
        let masks = Vec::from_iter(self.found.iter().map(|own| own.0));
        let (mut chosen, left) = greedy(&masks, all, MOST_WITNESSES + plain);
        for place in (0..chosen.len()).rev() {
            let others = chosen.iter().filter(|&&own| own != chosen[place]);
            if others.fold(0, |union, &own| union | masks[own]) == all {
                chosen.remove(place);
            }
        }
        chosen.arrange_by(|&own| self.found[own].1.branch);
        Ok((left == 0).then(|| {
            chosen
                .iter()
                .map(|&own| self.found[own].1.clone())
                .collect()
        }))
    }

    /// Goes to a task, at which the first variables have the values of these terms.
    fn enter(&mut self, task: usize, ranges: &[&Range<'a>], chosen: &[Valued<'a>]) {
        self.quest
            .unknowns
            .load(&self.tasks[task], &mut self.valuation);
        self.valuation.set_seed(task);
        for (range, own) in ranges.iter().zip(chosen) {
            self.valuation.set(range.variable, own.values[task].into());
        }
    }

    fn valued(
        &mut self,
        atoms: Vec<Atom<'a>>,
        ranges: &[&Range<'a>],
        chosen: &[Valued<'a>],
        alive: Mask,
    ) -> Vec<Valued<'a>> {
        let mut columns = vec![vec![0; self.tasks.len()]; atoms.len()];
        for task in members(alive) {
            self.enter(task, ranges, chosen);
            for (atom, column) in atoms.iter().zip(&mut columns) {
                let value = self
                    .valuation
                    .value(atom.term)
                    .and_then(|own| own.try_into().ok());
                column[task] = value.unwrap_or(i64::MIN);
            }
        }
        let valued = |(atom, values)| Valued {
            recipe: Rc::new(Recipe::Atom(atom)),
            values,
        };
        atoms.into_iter().zip(columns).map(valued).collect()
    }

    /// Finds the witnesses of a branch whose first variables have these terms, which can be followed up at some tasks.
    fn explore(&mut self, branch: usize, chosen: &[Valued<'a>], alive: Mask) -> Result<(), Halt> {
        let ranges = self.quest.branches[branch].ranges();
        let witness = |last: Option<Rc<Recipe<'a>>>| Witness {
            branch,
            recipes: chosen
                .iter()
                .map(|own| Rc::clone(&own.recipe))
                .chain(last)
                .collect(),
            list: None,
        };
        if ranges.is_empty() {
            let success = self.quest.successes[branch];
            let works = |&task: &usize| {
                self.quest
                    .holds_at(success, &self.tasks[task], &mut self.valuation)
            };
            let mask = members(alive)
                .filter(works)
                .fold(0, |all, task| all | 1 << task);
            self.found.push((mask, witness(None)));
            return Ok(self.budget.spend(self.valuation.take_fuel())?);
        }
        let mut candidates = self.candidates(branch, chosen, alive)?;
        if chosen.len() + 1 == ranges.len() {
            self.found.extend(
                candidates
                    .into_iter()
                    .map(|(mask, own)| (mask, witness(Some(own.recipe)))),
            );
            return Ok(());
        }
        candidates.arrange_by(|(mask, own)| (Reverse(mask.count_ones()), own.recipe.size()));
        let beam = BEAMS[chosen.len().min(1)];
        let (mut followed, _) = greedy(
            &Vec::from_iter(candidates.iter().map(|own| own.0)),
            alive,
            beam,
        );
        let others = Vec::from_iter((0..candidates.len()).filter(|own| !followed.contains(own)));
        followed.extend(others);
        for (mask, own) in followed
            .into_iter()
            .take(beam)
            .map(|place| &candidates[place])
        {
            self.explore(branch, &[chosen, std::slice::from_ref(own)].concat(), *mask)?;
        }
        Ok(())
    }

    /// Terms for the next variable of a branch, each with the tasks at which it can be followed up.
    fn candidates(
        &mut self,
        branch: usize,
        chosen: &[Valued<'a>],
        alive: Mask,
    ) -> Result<Vec<(Mask, Valued<'a>)>, Halt> {
        let quest = self.quest;
        let ranges = quest.branches[branch].ranges();
        let later = &ranges[chosen.len() + 1..];
        let Palette { atoms, ops } = quest.atoms.palette(&quest.branches[branch], chosen.len());
        let atoms = self.valued(atoms, &ranges, chosen, alive);
        let [low, high] = [&atoms[0], &atoms[1]];
        let size = if later.is_empty() && chosen.len() < 2 {
            self.size
        } else {
            self.size.min(2)
        };
        let tasks = Vec::from_iter(members(alive));
        let mut known = HashMap::new();
        let mut best = HashMap::<(Mask, Vec<i64>), usize>::new();
        let mut candidates: Vec<(Mask, Valued<'a>)> = Vec::new();
        let mut stop = Ok(());
        let mut visit = |values: &[i64], recipe: &dyn Fn() -> Rc<Recipe<'a>>| {
            let mut mask = 0;
            for &task in tasks.iter().filter(|_| stop.is_ok()) {
                let value = values[task];
                let is_inside = (low.values[task]..=high.values[task]).contains(&value);
                let works = is_inside
                    && *known.entry((task, value)).or_insert_with(|| {
                        self.enter(task, &ranges, chosen);
                        self.valuation
                            .set(ranges[chosen.len()].variable, value.into());
                        let succeeds =
                            &mut |own: &mut Valuation| own.holds(quest.successes[branch]);
                        Range::find(later, &mut self.valuation, &mut { TURNS }, succeeds)
                            == Some(true)
                    });
                mask |= Mask::from(works) << task;
            }
            stop = stop.and(
                self.budget
                    .spend(self.valuation.take_fuel() + LOOKUP_FUEL * tasks.len() as u64),
            );
            if mask == 0 {
                return;
            }
            // The last terms differ only in where they work, and the others also in their values there.
            let own_values = members(mask)
                .map(|task| values[task])
                .filter(|_| !later.is_empty());
            let place = *best
                .entry((mask, own_values.collect()))
                .or_insert(candidates.len());
            let recipe = recipe();
            let valued = |recipe| {
                (
                    mask,
                    Valued {
                        recipe,
                        values: values.to_vec(),
                    },
                )
            };
            match candidates.get_mut(place) {
                None => candidates.push(valued(recipe)),
                Some(rival) if recipe.size() < rival.1.recipe.size() => *rival = valued(recipe),
                Some(_) => {}
            }
        };
        match ops {
            Some(ops) => enumerate_within(
                [low, high],
                &atoms,
                &[Op::Add, Op::Sub, ops],
                size,
                &mut visit,
            ),
            None => enumerate(&atoms, &[], 1, &mut visit),
        }
        stop?;
        Ok(candidates)
    }

    fn try_lists(&mut self, branch: usize) -> Result<(), Halt> {
        let [Loop::Product(array)] = self.quest.branches[branch].loops[..] else {
            return Ok(());
        };
        let length = self.quest.premise.store().array(array).length;
        for list in self.quest.atoms.lists() {
            let mut mask = 0;
            for task in 0..self.tasks.len() {
                // A list is dear to try, and one that seldom works is of little use.
                if task > GRACE * (1 + Mask::count_ones(mask) as usize) {
                    break;
                }
                self.enter(task, &[], &[]);
                let valuation = &mut self.valuation;
                let items = (0..valuation.value(length).unwrap_or(0)).map(|place| {
                    valuation.set(list.place, place);
                    valuation.value(list.item).unwrap_or(-1)
                });
                let items = Vec::from_iter(items);
                valuation.set_array(array, &items);
                mask |=
                    Mask::from(valuation.holds(self.quest.successes[branch]) == Some(true)) << task;
            }
            self.budget.spend(self.valuation.take_fuel())?;
            let witness = Witness {
                branch,
                recipes: Vec::new(),
                list: Some(list),
            };
            self.found.push((mask, witness));
        }
        Ok(())
    }
}
