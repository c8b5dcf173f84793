//! The solved miniatures of one study: those that laws are fitted to, and those that test them.

use super::decision::Decision;
use super::family::Family;
use super::mask::SAMPLES;
use super::miniatures::{Effort, Miniatures};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::pattern::{
    Evidence, Example, Instance, Law, Params, Procedure, Scope, Statement, Subject,
};
use crate::rules::Value;

/// The fresh, larger miniatures that each surviving law meets.
const TRIAL: f64 = 400.0;
const TRIAL_FUEL: u64 = 120 * MILLION;
/// The fuel for settling the doubts of a law about the question.
const DOUBT_FUEL: u64 = 300 * MILLION;
/// The smallest examples whose multiples are tried, and the fuel for that.
const MODELS: usize = 12;
const MULTIPLES_FUEL: u64 = 400 * MILLION;
/// With fewer examples than this, gathering goes on for as long again.
const FEW: usize = 300;

pub(super) struct Examples {
    pub(super) miniatures: Miniatures,
    pub(super) shown: Vec<Example>,
    hidden: Vec<Example>,
    /// The places in `shown` of examples that a law got wrong. Every fit includes them.
    hard: Vec<usize>,
    /// Members of the family that are too large to solve.
    pub(super) far: Vec<Instance>,
}

/// Orders examples from small to large.
fn size(example: &Example) -> i64 {
    let instance = &example.instance;
    let fields = instance.parts.iter().flat_map(|part| &part.0);
    let items: usize = instance
        .game
        .params
        .iter()
        .chain(fields)
        .filter_map(Value::len)
        .sum();
    instance
        .magnitude()
        .as_i64()
        .unwrap_or(i64::MAX)
        .saturating_add(3 * (items + instance.parts.len()) as i64)
}

impl Examples {
    pub(super) fn new(family: Family, subject: Subject) -> Examples {
        Examples {
            miniatures: Miniatures::new(family, subject),
            shown: Vec::new(),
            hidden: Vec::new(),
            hard: Vec::new(),
            far: Vec::new(),
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Example> {
        self.shown.iter().chain(&self.hidden)
    }

    pub(super) fn evidence(&self) -> Evidence<'_> {
        Evidence {
            game: &self.miniatures.family.game,
            shown: &self.shown,
            hidden: &self.hidden,
            far: &self.far,
        }
    }

    /// Adds examples that were solved elsewhere to those that test each law.
    pub(super) fn test_on(&mut self, examples: &[Example]) {
        let scope = self.miniatures.scope();
        let stride = (examples.len() / 3000) | 1;
        let lost = examples
            .iter()
            .filter(|example| self.miniatures.outcome(example.value) == 1)
            .count();
        let is_rare =
            |example: &Example| lost < 2000 && self.miniatures.outcome(example.value) == 1;
        let picked = examples
            .iter()
            .enumerate()
            .filter(|(place, example)| *place < 1000 || place % stride == 0 || is_rare(example));
        let picked: Vec<Example> = picked
            .map(|pair| pair.1)
            .filter(|example| scope.covers(&example.instance))
            .cloned()
            .collect();
        self.hidden.extend(picked);
    }

    /// Moves some of the examples of a table to those that laws are fitted to, and adds a few under
    /// other params. False if there was no table.
    pub(super) fn show_table(&mut self, budget: &Budget) -> bool {
        let is_shown = |place: &usize| *place < 200 || place.is_multiple_of(7);
        let (shown, hidden): (Vec<_>, Vec<_>) = self
            .hidden
            .drain(..)
            .enumerate()
            .partition(|(place, _)| is_shown(place));
        self.hidden = hidden.into_iter().map(|pair| pair.1).collect();
        self.shown = shown.into_iter().map(|pair| pair.1).collect();
        if self.shown.len() >= 16 && self.miniatures.family.scope.params == Params::Any {
            self.shown
                .extend(self.miniatures.climb(&budget.with_fuel(8 * MILLION)));
        }
        self.shown.len() >= 16
    }

    /// Whether a law is right at every example so far.
    pub(super) fn all_fit(&self, statement: &Statement, budget: &Budget) -> bool {
        let is_right = |example: &Example| {
            statement
                .law
                .at(&example.instance, &budget.with_fuel(50 * MILLION))
                == Some(example.value.into())
        };
        self.shown.iter().rev().chain(&self.hidden).all(is_right)
    }

    /// The largest sixth of the new examples and a sixth of the rest are hidden from the fitting.
    pub(super) fn gather(&mut self, count: usize, fuel: u64, budget: &Budget) {
        let mut examples = Vec::new();
        if self.far.is_empty() {
            examples = self.miniatures.climb(&budget.with_fuel(fuel));
            self.far = self.miniatures.far(40, budget);
        }
        examples.extend(
            self.miniatures
                .gather(count, Effort::Fitting, &budget.with_fuel(fuel)),
        );
        if self.shown.len() + examples.len() < FEW {
            examples.extend(
                self.miniatures
                    .gather(FEW, Effort::Fitting, &budget.with_fuel(fuel)),
            );
        }
        examples.arrange_by(size);
        self.hidden
            .extend(examples.split_off(examples.len() * 5 / 6));
        for (place, example) in examples.into_iter().enumerate() {
            if place % 6 == 5 {
                &mut self.hidden
            } else {
                &mut self.shown
            }
            .push(example);
        }
    }

    /// From now on a way of playing that has passed the gate solves the miniatures, which can then be far larger.
    pub(super) fn trust(&mut self, playout: Law, budget: &Budget) {
        self.miniatures.trust(playout);
        self.shown
            .extend(self.miniatures.climb(&budget.with_fuel(TRIAL_FUEL / 2)));
    }

    pub(super) fn confront(&mut self, suspect: &Instance, budget: &Budget) {
        let scope = self.miniatures.scope();
        if !scope.is_of_positions() || !scope.covers(suspect) {
            return;
        }
        let steps = suspect.evaluator(budget).list_moves(&suspect.parts[0], FEW);
        let options = steps
            .into_iter()
            .flatten()
            .flatten()
            .map(|step| suspect.after(0, &step));
        let members = options
            .chain([suspect.clone()])
            .filter(|own| scope.covers(own));
        let solved = members.filter_map(|own| self.miniatures.settle(own, budget));
        self.hidden.extend(Vec::from_iter(solved));
    }

    fn add_hard(&mut self, example: Example) {
        self.hard.push(self.shown.len());
        self.shown.push(example);
    }

    /// Seeks another outcome where all the examples in a scope have the same. Small numbers may decide every one of
    /// them, and a loss takes more search than a win, so the smallest are multiplied and given far more fuel.
    fn seek_other_outcome(&mut self, scope: &Scope, budget: &Budget) -> Option<Example> {
        let all = self.shown.iter().chain(&self.hidden);
        let covered = all.filter(|example| scope.covers(&example.instance));
        let outcomes = covered
            .clone()
            .map(|own| self.miniatures.outcome(own.value));
        let first = outcomes.clone().next()?;
        outcomes.clone().all(|own| own == first).then_some(())?;
        let mut models = Vec::from_iter(covered);
        models.arrange_by(|example| size(example));
        models.truncate(MODELS);
        self.miniatures
            .unlike_multiple(&models, scope, &budget.with_fuel(MULTIPLES_FUEL))
    }

    /// Whether the law is right at every example in its scope, fresh larger ones too. Some that it
    /// is wrong at join those that every fit includes.
    pub(super) fn bear_out(&mut self, statement: &Statement, bits: f64, budget: &Budget) -> bool {
        let is_wrong = |example: &Example| {
            let value = statement
                .law
                .at(&example.instance, &budget.with_fuel(50 * MILLION));
            value != Some(statement.subject.label(example.value).into())
                && statement.scope.covers(&example.instance)
        };
        let wrong = self
            .shown
            .iter()
            .enumerate()
            .filter(|(_, example)| is_wrong(example));
        let wrong: Vec<usize> = wrong.map(|pair| pair.0).take(24).collect();
        if !wrong.is_empty() {
            self.hard.extend(wrong);
            return false;
        }
        let mut tested = 0;
        for is_fresh in [false, true] {
            if is_fresh {
                tested = self.hidden.len();
                // The longer a law is, the harder it is tried.
                let rounds = (bits / 12.0).clamp(1.0, 4.0);
                let trial = budget.with_fuel((rounds * TRIAL_FUEL as f64) as u64);
                self.hidden.extend(self.miniatures.gather(
                    (rounds * TRIAL) as usize,
                    Effort::Testing,
                    &trial,
                ));
                if matches!(
                    statement.subject,
                    Subject::Losing | Subject::Outcome | Subject::Lead
                ) {
                    let unlike = self.seek_other_outcome(&statement.scope, budget);
                    self.hidden.extend(unlike);
                }
            }
            let wrong: Vec<usize> = (tested..self.hidden.len())
                .filter(|&place| is_wrong(&self.hidden[place]))
                .take(24)
                .collect();
            for &place in wrong.iter().rev() {
                let example = self.hidden.remove(place);
                self.add_hard(example);
            }
            if !wrong.is_empty() {
                return false;
            }
        }
        true
    }

    /// Seeks miniatures that are odd in the ways that the question is. False if the law is wrong at one.
    pub(super) fn settle_doubts(
        &mut self,
        decision: &mut Decision,
        scope: &Scope,
        question: Option<&Instance>,
        budget: &Budget,
    ) -> bool {
        let seeking = budget.with_fuel(DOUBT_FUEL);
        loop {
            let witnesses = self
                .all()
                .map(|example| &example.instance)
                .filter(|instance| scope.covers(instance));
            decision.witnesses = Vec::from_iter(witnesses.cloned()).into();
            let question = question.filter(|_| seeking.check().is_ok());
            let Some(doubt) = question
                .and_then(|question| decision.doubt(question, &budget.with_fuel(DOUBT_FUEL)))
            else {
                return true;
            };
            let mut found = 0;
            while found < 8 && seeking.spend(100).is_ok() {
                let alike = self
                    .miniatures
                    .draw_any(&seeking)
                    .filter(|drawn| decision.shows(doubt, drawn, &seeking) && scope.covers(drawn));
                let Some(example) = alike.and_then(|alike| self.miniatures.settle(alike, &seeking))
                else {
                    continue;
                };
                if decision.at(&example.instance, &budget.with_fuel(50 * MILLION))
                    != Some(decision.subject.label(example.value).into())
                {
                    self.add_hard(example);
                    return false;
                }
                self.hidden.push(example);
                found += 1;
            }
        }
    }

    /// The hard examples, and then others: of each outcome in turn where outcomes are sought.
    pub(super) fn samples(&self, subject: Subject) -> Vec<&Example> {
        let mut random = fastrand::Rng::with_seed(self.hard.len() as u64);
        let mut places: Vec<usize> = (0..self.shown.len())
            .filter(|place| !self.hard.contains(place))
            .collect();
        random.shuffle(&mut places);
        let mut turns = [0; 3];
        let turn = |place: &usize| {
            let outcome = self.miniatures.outcome(self.shown[*place].value);
            turns[outcome] += if subject == Subject::Grundy && outcome == 1 {
                4
            } else {
                1
            };
            turns[outcome]
        };
        if subject != Subject::Score {
            places.arrange_by(turn);
        }
        let all = self.hard.iter().rev().take(SAMPLES / 3).chain(&places);
        all.map(|&place| &self.shown[place]).take(SAMPLES).collect()
    }
}
