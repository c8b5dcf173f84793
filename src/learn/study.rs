//! The search for a law of one family, a step at a time: gather miniatures, fit a law to some, test
//! it on the rest and on fresh larger ones, and fit again with those that it got wrong.

use std::sync::Arc;

use super::decision::{Branch, Decision, Leaves};
use super::family::Family;
use super::mask::{Mask, SAMPLES};
use super::miniatures::{Effort, Miniatures};
use super::policy::Policy;
use super::pool::{Depth, Entry, Ground, Pool};
use super::tree::TreeSearch;
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{
    Conjecture, Evidence, Example, Extent, Guess, Instance, Law, Rejection, Statement, Subject,
    shapes,
};
use crate::rules::Value;

/// What a step came to.
pub(crate) enum Lesson {
    Learned(Conjecture),
    /// A law that fits every example, on too little evidence. A proof may still settle it.
    Unsupported(Statement),
    Nothing,
}

#[derive(Clone, Copy)]
enum Step {
    /// Up to this many more miniatures, for this much fuel.
    Gather {
        count: usize,
        fuel: u64,
    },
    ReadyMade,
    /// Fits trees over the features of this depth, for this much fuel each, so many times at most.
    Trees {
        depth: Depth,
        fuel: u64,
        fits: usize,
    },
    Policy,
}

#[rustfmt::skip]
const STEPS: [Step; 7] = [
    Step::Gather { count: 1200, fuel: 150 * MILLION },
    Step::ReadyMade,
    Step::Trees { depth: Depth { lists: 60, tries: 2500, cost: 11 }, fuel: 40 * MILLION, fits: 5 },
    Step::Policy,
    Step::Gather { count: 1500, fuel: 300 * MILLION },
    Step::Trees { depth: Depth { lists: 300, tries: 20_000, cost: 14 }, fuel: 150 * MILLION, fits: 3 },
    Step::Trees { depth: Depth { lists: 1200, tries: 90_000, cost: 17 }, fuel: 400 * MILLION, fits: 2 },
];

/// A longer law than this is more likely a patchwork than the truth.
const LONGEST: f32 = 72.0;
/// The fresh, larger miniatures that each surviving law meets.
const TRIAL: usize = 400;
const TRIAL_FUEL: u64 = 150 * MILLION;
/// The fuel for putting a law through the gate, and for settling its doubts about the question.
const GATE_FUEL: u64 = 1500 * MILLION;
const DOUBT_FUEL: u64 = 250 * MILLION;

pub(crate) struct Study {
    miniatures: Miniatures,
    /// What a law is still sought of.
    subjects: Vec<Subject>,
    next: usize,
    /// The step that last gave a law, and what was sought then.
    learned: Option<(usize, Vec<Subject>)>,
    shown: Vec<Example>,
    hidden: Vec<Example>,
    /// The places in `shown` of examples that a law got wrong. Every fit includes them.
    hard: Vec<usize>,
    far: Vec<Instance>,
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

impl Study {
    /// A study of scores also seeks a law of who leads, which may be far simpler.
    pub(crate) fn new(family: Family, subject: Subject) -> Study {
        let mut subjects = vec![subject];
        subjects.extend((subject == Subject::Score).then_some(Subject::Lead));
        Study {
            miniatures: Miniatures::new(family, subject),
            subjects,
            next: 0,
            learned: None,
            shown: Vec::new(),
            hidden: Vec::new(),
            hard: Vec::new(),
            far: Vec::new(),
        }
    }

    /// Adds examples that were solved elsewhere to those that test each law.
    pub(crate) fn test_on(&mut self, examples: &[Example]) {
        let scope = self.miniatures.scope();
        let stride = (examples.len() / 3000) | 1;
        let picked = examples
            .iter()
            .enumerate()
            .filter(|(place, _)| *place < 1000 || place % stride == 0);
        self.hidden.extend(
            picked
                .map(|pair| pair.1)
                .filter(|example| scope.covers(&example.instance))
                .cloned(),
        );
    }

    pub(crate) fn has_law(&self) -> bool {
        self.learned.is_some()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.next == STEPS.len() || self.subjects.is_empty()
    }

    /// How thorough its next step is, from 0.
    pub(crate) fn stage(&self) -> usize {
        let is_last_of_stage = |step: &&Step| {
            matches!(
                step,
                Step::Policy
                    | Step::Trees {
                        depth: Depth { lists: 100.., .. },
                        ..
                    }
            )
        };
        STEPS[..self.next].iter().filter(is_last_of_stage).count()
    }

    /// The examples so far.
    pub(crate) fn examples(&self) -> impl Iterator<Item = &Example> {
        self.shown.iter().chain(&self.hidden)
    }

    /// Makes the next step. What it finds does not depend on the budget, which can only cut it off;
    /// the study must then be dropped.
    pub(crate) fn step(
        &mut self,
        question: Option<&Instance>,
        budget: &Budget,
    ) -> Result<Lesson, Stop> {
        let step = STEPS[self.next];
        self.next += 1;
        let subject = self.subjects[0];
        let lesson = match step {
            Step::Gather { count, fuel } => {
                self.gather(count, fuel, budget);
                Lesson::Nothing
            }
            _ if self.shown.len() < 16 => Lesson::Nothing,
            Step::ReadyMade => self.try_ready_made(subject, budget),
            Step::Trees { depth, fuel, fits } => {
                self.try_trees(question, depth, fuel, fits, budget)?
            }
            Step::Policy => self.try_policy(subject, budget),
        };
        budget.check()?;
        if let Lesson::Learned(conjecture) = &lesson {
            let learned = conjecture.statement().subject;
            self.learned = Some((self.next - 1, self.subjects.clone()));
            self.subjects
                .retain(|&subject| learned == Subject::Lead && subject != learned);
        }
        Ok(lesson)
    }

    /// Lets a study go on after its law turned out to be of no use.
    pub(crate) fn reopen(&mut self) {
        if let Some((_, subjects)) = self.learned.take() {
            self.subjects = subjects;
        }
    }

    /// Lets a study make the step that gave its law once more, for another question.
    pub(crate) fn repeat(&mut self) {
        if let Some((step, subjects)) = self.learned.take() {
            self.next = step;
            self.subjects = subjects;
        }
    }

    /// The largest sixth of the new examples and a sixth of the rest are hidden from the fitting.
    fn gather(&mut self, count: usize, fuel: u64, budget: &Budget) {
        let mut examples = Vec::new();
        if self.shown.is_empty() {
            examples = self.miniatures.climb(&budget.with_fuel(fuel));
            self.far = self.miniatures.far(40, budget);
        }
        examples.extend(
            self.miniatures
                .gather(count, Effort::Fitting, &budget.with_fuel(fuel)),
        );
        examples.sort_by_cached_key(size);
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
        // A law of outcomes knows no draws, so it would be wrong wherever they are.
        if self.miniatures.valueless * 50 > self.shown.len() {
            self.subjects.clear();
        }
    }

    fn statement(&self, subject: Subject, law: Law) -> Statement {
        Statement {
            subject,
            law,
            scope: self.miniatures.scope(),
        }
    }

    /// Whether the law is right at every example, fresh larger ones too. Some that it is wrong at
    /// join those that every fit includes.
    fn survives(&mut self, statement: &Statement, budget: &Budget) -> bool {
        let is_wrong = |example: &Example| {
            let value = statement
                .law
                .at(&example.instance, &budget.with_fuel(50 * MILLION));
            value != Some(statement.subject.label(example.value).into())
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
                self.hidden.extend(self.miniatures.gather(
                    TRIAL,
                    Effort::Testing,
                    &budget.with_fuel(TRIAL_FUEL),
                ));
            }
            let wrong = (tested..self.hidden.len()).filter(|&place| is_wrong(&self.hidden[place]));
            let wrong: Vec<usize> = wrong.take(24).collect();
            for &place in wrong.iter().rev() {
                self.hard.push(self.shown.len());
                self.shown.push(self.hidden.remove(place));
            }
            if !wrong.is_empty() {
                return false;
            }
        }
        true
    }

    fn submit(&self, guess: &Guess, budget: &Budget) -> Lesson {
        let game = &self.miniatures.family.game;
        let evidence = Evidence {
            game,
            shown: &self.shown,
            hidden: &self.hidden,
            far: &self.far,
        };
        match evidence.admit(guess, &budget.with_fuel(GATE_FUEL)) {
            Ok(conjecture) => Lesson::Learned(conjecture),
            Err(Rejection::Unsupported) => Lesson::Unsupported(guess.statement.clone()),
            Err(_) => Lesson::Nothing,
        }
    }

    fn try_ready_made(&mut self, subject: Subject, budget: &Budget) -> Lesson {
        let game = self.miniatures.family.game.clone();
        let scope = self.miniatures.scope();
        if scope.extent == Extent::Sum || scope.is_opening() {
            return Lesson::Nothing;
        }
        let claims = game
            .rules()
            .claims
            .iter()
            .filter_map(|claim| Statement::of_claim(&game, claim));
        let claims = claims.filter(|claim| claim.subject == subject);
        let mut guesses: Vec<Guess> = claims
            .map(|claim| Guess {
                statement: self.statement(subject, claim.law),
                bits: 4.0,
            })
            .collect();
        if subject == Subject::Losing {
            guesses.extend(shapes::rays(&game, &scope));
        }
        self.try_each(guesses, budget)
    }

    fn try_each(&mut self, guesses: Vec<Guess>, budget: &Budget) -> Lesson {
        for guess in guesses {
            let statement = &guess.statement;
            let is_right = |example: &Example| {
                statement.at(&example.instance, budget) == Some(example.value.into())
            };
            if self.shown.iter().rev().all(is_right) && self.survives(statement, budget) {
                return self.submit(&guess, budget);
            }
        }
        Lesson::Nothing
    }

    /// Laws that are played out or summed up are the last resort of a step, since a formula says more.
    fn try_policy(&mut self, subject: Subject, budget: &Budget) -> Lesson {
        let scope = self.miniatures.scope();
        if subject == Subject::Grundy && !scope.is_opening() {
            return self.try_each(
                shapes::tokens(&self.miniatures.family.game, &scope),
                &budget.with_fuel(GATE_FUEL),
            );
        }
        // Play from a large number is too long to carry out.
        let has_lists = self
            .miniatures
            .family
            .variables
            .iter()
            .any(|variable| variable.length > 0);
        if !matches!(subject, Subject::Losing | Subject::Score) || !has_lists {
            return Lesson::Nothing;
        }
        let Some(policy) = Policy::learn(
            &mut self.miniatures,
            &self.shown,
            subject,
            &budget.with_fuel(250 * MILLION),
        ) else {
            return Lesson::Nothing;
        };
        let bits = policy.bits();
        let statement = self.statement(subject, Law::of_procedure(policy));
        self.try_each(
            vec![Guess { statement, bits }],
            &budget.with_fuel(GATE_FUEL),
        )
    }

    fn try_trees(
        &mut self,
        question: Option<&Instance>,
        depth: Depth,
        fuel: u64,
        fits: usize,
        budget: &Budget,
    ) -> Result<Lesson, Stop> {
        for subject in self.subjects.clone() {
            for _ in 0..fits {
                let Some((root, bits)) = self.fit(subject, question, depth, fuel, budget)? else {
                    break;
                };
                let mut decision = Decision {
                    root,
                    subject,
                    witnesses: Arc::default(),
                };
                let statement = self.statement(subject, Law::of_procedure(decision.clone()));
                if !self.survives(&statement, budget)
                    || !self.settle_doubts(&mut decision, question, budget)
                {
                    continue;
                }
                let statement = self.statement(subject, Law::of_procedure(decision));
                match self.submit(
                    &Guess {
                        statement,
                        bits: bits.into(),
                    },
                    budget,
                ) {
                    Lesson::Nothing => break,
                    lesson => return Ok(lesson),
                }
            }
        }
        Ok(Lesson::Nothing)
    }

    /// Seeks miniatures that are odd in the ways that the question is. False if the law is wrong at one.
    fn settle_doubts(
        &mut self,
        decision: &mut Decision,
        question: Option<&Instance>,
        budget: &Budget,
    ) -> bool {
        let budget = budget.with_fuel(DOUBT_FUEL);
        loop {
            decision.witnesses = Arc::new(
                self.examples()
                    .map(|example| example.instance.clone())
                    .collect(),
            );
            let Some(doubt) = question.and_then(|question| decision.doubt(question, &budget))
            else {
                return true;
            };
            let mut found = 0;
            while found < 8 && budget.spend(100).is_ok() {
                let alike = self
                    .miniatures
                    .draw_any(&budget)
                    .filter(|drawn| decision.shows(doubt, drawn, &budget));
                let Some(example) = alike.and_then(|alike| self.miniatures.settle(alike, &budget))
                else {
                    continue;
                };
                let value = crate::pattern::Procedure::at(
                    decision,
                    &example.instance,
                    &budget.for_finishing(MILLION),
                );
                if value != Some(decision.subject.label(example.value).into()) {
                    self.hard.push(self.shown.len());
                    self.shown.push(example);
                    return false;
                }
                self.hidden.push(example);
                found += 1;
            }
            if budget.check().is_err() {
                decision.witnesses = Arc::new(
                    self.examples()
                        .map(|example| example.instance.clone())
                        .collect(),
                );
                return true;
            }
        }
    }

    /// The hard examples, and then others: of each outcome in turn where outcomes are sought.
    fn samples(&self, subject: Subject) -> Vec<&Example> {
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
            places.sort_by_cached_key(turn);
        }
        let all = self.hard.iter().rev().take(SAMPLES / 3).chain(&places);
        all.map(|&place| &self.shown[place]).take(SAMPLES).collect()
    }

    /// The shortest tree that fits the samples, and its bits.
    fn fit(
        &self,
        subject: Subject,
        question: Option<&Instance>,
        depth: Depth,
        fuel: u64,
        budget: &Budget,
    ) -> Result<Option<(Branch, f32)>, Stop> {
        let examples = self.samples(subject);
        let live = Mask::of(|sample| sample < examples.len());
        let example = |sample: usize| examples[sample % examples.len()];
        let samples: Vec<&Instance> = (0..SAMPLES)
            .map(|sample| &example(sample).instance)
            .collect();
        let targets = std::array::from_fn(|sample| subject.label(example(sample).value));
        // A very long question would slow every feature, and a huge number fits none.
        let is_modest = |question: &&Instance| {
            let fields = question.parts.iter().flat_map(|part| &part.0);
            let lengths = question
                .game
                .params
                .iter()
                .chain(fields)
                .filter_map(Value::len);
            lengths.max().max(Some(question.parts.len())) <= Some(5000)
                && question.magnitude().as_i64().is_some()
        };
        let question = question.filter(is_modest);
        let far: Vec<Instance> = question
            .into_iter()
            .chain(self.far.iter().step_by(8).take(4))
            .cloned()
            .collect();
        let wants_formula = matches!(subject, Subject::Grundy | Subject::Score);
        let ground = Ground {
            samples: &samples,
            targets: &targets,
            wants_formula,
            far: &far,
            has_question: question.is_some(),
        };
        let mut pool = Pool::new(
            ground,
            &self.miniatures.family.sources(budget),
            depth,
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
        // No law may take more bits than a good part of what its samples tell.
        let bound = LONGEST.min(6.0 + 0.4 * examples.len() as f32);
        let fitted =
            TreeSearch::new(&pool.tests, &entries, &budget.with_fuel(fuel)).run(live, bound);
        budget.check()?;
        Ok(fitted.map(|fitted| {
            (
                Branch::of(&fitted.tree, live, &leaves, &mut pool),
                fitted.bits,
            )
        }))
    }
}
