//! The search for a law of one family, a step at a time: gather miniatures, fit a law to some, test
//! it on the rest and on fresh larger ones, and fit again with those that it got wrong.

use std::sync::Arc;

use super::decision::Decision;
use super::examples::Examples;
use super::family::Family;
use super::fitting::{Fit, Fitting, SHORT, Tried};
use super::lookahead::Lookahead;
use super::policy::Policy;
use super::pool::Depth;
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{
    Conjecture, DRAWN, Example, Guess, Instance, Law, Rejection, Statement, Subject, shapes,
};

/// What a step came to.
pub(crate) enum Lesson {
    Learned(Conjecture),
    /// A law that fits every example, on too little evidence. A proof may still settle it.
    Unsupported(Statement),
    Nothing,
}

/// The question that a law is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Focus<'a> {
    Only(&'a Instance),
    /// The law must serve for others too, so it may not be restricted to those like this one.
    OneOfMany(&'a Instance),
}

impl<'a> Focus<'a> {
    pub(super) fn instance(self) -> &'a Instance {
        let (Focus::Only(instance) | Focus::OneOfMany(instance)) = self;
        instance
    }
}

#[derive(Clone, Copy)]
enum Step {
    Glance {
        depth: Depth,
    },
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
    Lookahead,
}

/// How thorough a step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Gives the plainest laws untried, for a prover to settle.
    Glance,
    First,
    Deeper,
    Deepest,
}

#[rustfmt::skip]
const STEPS: [(Stage, Step); 9] = [
    (Stage::Glance, Step::Glance { depth: Depth { lists: 12, tries: 900, cost: 9, stored: 700 } }),
    (Stage::First, Step::Gather { count: 1200, fuel: 120 * MILLION }),
    (Stage::First, Step::ReadyMade),
    (Stage::First, Step::Trees { depth: Depth { lists: 60, tries: 2500, cost: 11, stored: 2500 }, fuel: 30 * MILLION, fits: 4 }),
    (Stage::First, Step::Policy),
    (Stage::Deeper, Step::Gather { count: 1500, fuel: 250 * MILLION }),
    (Stage::Deeper, Step::Trees { depth: Depth { lists: 300, tries: 15_000, cost: 14, stored: 6000 }, fuel: 100 * MILLION, fits: 3 }),
    (Stage::Deeper, Step::Lookahead),
    (Stage::Deepest, Step::Trees { depth: Depth { lists: 1200, tries: 60_000, cost: 17, stored: 10_000 }, fuel: 300 * MILLION, fits: 2 }),
];

/// A longer law than this is more likely a patchwork than the truth. Once laws have failed that
/// fitted every sample, a shorter one is.
const LONGEST: f32 = 64.0;
const LONGEST_AFTER_FAILURES: f32 = 48.0;
/// A longer law than this waits for more examples and more features, which may give a shorter one.
const LONGEST_AT_FIRST: f32 = 34.0;
/// A step makes no further fit once it has spent this many times the fuel of its search for a tree.
const REFITTING: u64 = 20;
const LEAST_ON_A_RAY: usize = 8;
const CONFRONTING_FUEL: u64 = 30 * MILLION;
const GATE_FUEL: u64 = 1000 * MILLION;

pub(crate) struct Study {
    examples: Examples,
    /// What a law is still sought of.
    subjects: Vec<Subject>,
    next: usize,
    last_stage: Stage,
    /// The step that last gave a law, and what was sought then.
    learned: Option<(usize, Vec<Subject>)>,
}

impl Study {
    /// A study of scores also seeks a law of who leads, which may be far simpler.
    pub(crate) fn new(family: Family, subject: Subject) -> Study {
        let mut subjects = vec![subject];
        subjects.extend((subject == Subject::Score).then_some(Subject::Lead));
        Study {
            examples: Examples::new(family, subject),
            subjects,
            next: 0,
            last_stage: Stage::Deepest,
            learned: None,
        }
    }

    /// Adds examples that were solved elsewhere to those that test each law.
    pub(crate) fn test_on(&mut self, examples: &[Example]) {
        self.examples.test_on(examples);
    }

    /// Solves an instance and its options, as far as they are members, and tests later laws on them.
    pub(crate) fn confront(&mut self, suspect: &Instance, budget: &Budget) {
        self.examples
            .confront(suspect, &budget.with_fuel(CONFRONTING_FUEL));
    }

    pub(crate) fn has_law(&self) -> bool {
        self.learned.is_some()
    }

    /// That of its next step; `None` if it is over.
    pub(crate) fn stage(&self) -> Option<Stage> {
        STEPS
            .get(self.next)
            .filter(|_| !self.subjects.is_empty())
            .map(|step| step.0)
            .filter(|&stage| stage <= self.last_stage)
    }

    /// Makes the next step. What it finds does not depend on the budget, which can only cut it off;
    /// the study must then be dropped.
    pub(crate) fn step(
        &mut self,
        focus: Option<Focus<'_>>,
        budget: &Budget,
    ) -> Result<Lesson, Stop> {
        let (stage, step) = STEPS[self.next];
        let question = focus.map(Focus::instance);
        self.next += 1;
        self.notice_draws();
        let subject = self.subjects[0];
        let lesson = match step {
            Step::Glance { depth } => self.glance(subject, depth, budget)?,
            Step::Gather { count, fuel } => {
                self.examples.gather(count, fuel, budget);
                // Where play can cycle, some positions have no Grundy value for a law to give.
                if self.examples.miniatures.valueless > 0 {
                    self.subjects.clear();
                }
                Lesson::Nothing
            }
            _ if self.examples.shown.len() < 16 => Lesson::Nothing,
            Step::ReadyMade => self.try_each(self.ready_made(subject), budget),
            Step::Trees { depth, fuel, fits } => {
                let may_guard = stage > Stage::First && matches!(focus, Some(Focus::Only(_)));
                let longest = if stage == Stage::First {
                    LONGEST_AT_FIRST
                } else {
                    LONGEST
                };
                self.try_trees(
                    Fitting {
                        subject,
                        question,
                        may_guard,
                        depth,
                        fuel,
                        longest,
                    },
                    fits,
                    budget,
                )?
            }
            Step::Policy => self.try_policy(subject, budget),
            Step::Lookahead => self.try_lookahead(subject, question, budget)?,
        };
        budget.check()?;
        if self.examples.miniatures.is_biased {
            self.subjects.clear();
            return Ok(Lesson::Nothing);
        }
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
        if let Some((_, subjects)) = &self.learned {
            self.subjects.clone_from(subjects);
        }
    }

    /// Lets a study make the step that gave its law once more, for another question.
    pub(crate) fn repeat(&mut self) {
        if let Some((step, subjects)) = &self.learned {
            self.next = *step;
            self.subjects.clone_from(subjects);
        }
    }

    /// A law that only tells losses from wins would be wrong at a draw.
    fn notice_draws(&mut self) {
        if self.subjects[0] == Subject::Losing
            && self.examples.all().any(|example| example.value == DRAWN)
        {
            self.subjects[0] = Subject::Outcome;
        }
    }

    fn statement(&self, subject: Subject, law: Law) -> Statement {
        Statement {
            subject,
            law,
            scope: self.examples.miniatures.scope(),
        }
    }

    fn submit(&self, guess: &Guess, budget: &Budget) -> Lesson {
        match self
            .examples
            .evidence()
            .admit(guess, &budget.with_fuel(GATE_FUEL))
        {
            Ok(conjecture) => Lesson::Learned(conjecture),
            Err(Rejection::Unsupported) => Lesson::Unsupported(guess.statement.clone()),
            Err(_) => Lesson::Nothing,
        }
    }

    /// Only where a table has given examples, since those are the games that can be proved.
    fn glance(&mut self, subject: Subject, depth: Depth, budget: &Budget) -> Result<Lesson, Stop> {
        if !self.examples.show_table(budget) {
            return Ok(Lesson::Nothing);
        }
        let fitting = Fitting {
            subject,
            question: None,
            may_guard: false,
            depth,
            fuel: 4 * MILLION,
            longest: SHORT + 6.0,
        };
        let mut laws = Vec::from_iter(
            self.ready_made(subject)
                .into_iter()
                .map(|guess| guess.statement),
        );
        laws.retain(|statement| self.examples.all_fit(statement, budget));
        if laws.is_empty()
            && let Some(Fit { root, .. }) = fitting.run(&self.examples, budget)?.fit
        {
            let decision = Decision {
                root,
                contraries: Vec::new(),
                subject,
                is_short: true,
                witnesses: Arc::default(),
            };
            laws.extend(
                Some(self.statement(subject, Law::of_procedure(decision)))
                    .filter(|law| self.examples.all_fit(law, budget)),
            );
        }
        Ok(laws
            .into_iter()
            .next()
            .map_or(Lesson::Nothing, Lesson::Unsupported))
    }

    /// The `claim` lines, and laws that no tree would reach.
    fn ready_made(&self, subject: Subject) -> Vec<Guess> {
        let game = self.examples.miniatures.family.game.clone();
        let scope = self.examples.miniatures.scope();
        if !scope.is_of_positions() {
            return Vec::new();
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
        // Any ray fits examples among which next to none is lost.
        let losses = self.examples.all().filter(|example| example.value == 1);
        if subject == Subject::Losing && losses.count() >= LEAST_ON_A_RAY {
            guesses.extend(shapes::rays(&game, &scope));
        }
        guesses
    }

    fn try_each(&mut self, guesses: Vec<Guess>, budget: &Budget) -> Lesson {
        for guess in guesses {
            let statement = &guess.statement;
            if self.examples.all_fit(statement, budget)
                && self.examples.bear_out(statement, guess.bits, budget)
            {
                return self.submit(&guess, budget);
            }
        }
        Lesson::Nothing
    }

    /// Laws that are played out or summed up come after the trees, since a formula says more.
    fn try_policy(&mut self, subject: Subject, budget: &Budget) -> Lesson {
        let Examples {
            miniatures, shown, ..
        } = &mut self.examples;
        let scope = miniatures.scope();
        if subject == Subject::Grundy && !scope.is_opening() {
            let guesses = shapes::tokens(&miniatures.family.game, &scope);
            return self.try_each(guesses, &budget.with_fuel(GATE_FUEL));
        }
        // Play from a large number is too long to carry out.
        let has_lists = miniatures
            .family
            .variables
            .iter()
            .any(|variable| variable.length > 0);
        if !matches!(subject, Subject::Losing | Subject::Score) || !has_lists {
            return Lesson::Nothing;
        }
        let Some(policy) =
            Policy::learn(miniatures, shown, subject, &budget.with_fuel(200 * MILLION))
        else {
            return Lesson::Nothing;
        };
        let bits = policy.bits();
        let statement = self.statement(subject, Law::of_procedure(policy));
        let lesson = self.try_each(
            vec![Guess { statement, bits }],
            &budget.with_fuel(GATE_FUEL),
        );
        // The question may be too large to play out, and then later steps seek a formula.
        if let Lesson::Learned(conjecture) = &lesson {
            self.examples
                .trust(conjecture.statement().law.clone(), budget);
        }
        lesson
    }

    fn try_lookahead(
        &mut self,
        subject: Subject,
        question: Option<&Instance>,
        budget: &Budget,
    ) -> Result<Lesson, Stop> {
        let family = &self.examples.miniatures.family;
        let reply =
            question.and_then(|question| question.first_option(&budget.with_fuel(20 * MILLION)));
        let Some(reply) = reply.filter(|reply| {
            subject == Subject::Losing && !family.is_after_move && family.is_left_by(reply)
        }) else {
            return Ok(Lesson::Nothing);
        };
        let mut replies = Study::new(family.after_move(), subject);
        while replies.stage().is_some_and(|stage| stage <= Stage::First) {
            if let Lesson::Learned(conjecture) =
                replies.step(Some(Focus::OneOfMany(&reply)), budget)?
                && conjecture.statement().subject == subject
            {
                let statement = self.statement(
                    subject,
                    Law::of_procedure(Lookahead(conjecture.statement().clone())),
                );
                return Ok(self.try_each(
                    vec![Guess {
                        statement,
                        bits: 24.0,
                    }],
                    &budget.with_fuel(GATE_FUEL),
                ));
            }
        }
        Ok(Lesson::Nothing)
    }

    fn try_trees(
        &mut self,
        first: Fitting<'_>,
        fits: usize,
        budget: &Budget,
    ) -> Result<Lesson, Stop> {
        for place in 0..self.subjects.len() {
            let own = budget.with_fuel(u64::MAX);
            let budget = &own;
            for failures in (0..fits).take_while(|_| own.spent() < REFITTING * first.fuel) {
                self.notice_draws();
                let subject = self.subjects[place];
                let longest = if failures < 2 {
                    first.longest
                } else {
                    first.longest.min(LONGEST_AFTER_FAILURES)
                };
                let fitting = Fitting {
                    subject,
                    longest,
                    ..first
                };
                let Tried { fit, is_promising } = fitting.run(&self.examples, budget)?;
                // Values that no plain formula comes near are as good as random.
                if subject == Subject::Grundy && !is_promising {
                    self.last_stage = Stage::First;
                }
                let Some(Fit {
                    root,
                    contraries,
                    guards,
                    bits,
                }) = fit
                else {
                    break;
                };
                let mut decision = Decision {
                    root,
                    contraries,
                    subject,
                    is_short: bits <= SHORT,
                    witnesses: Arc::default(),
                };
                let mut statement = self.statement(subject, Law::of_procedure(decision.clone()));
                statement.scope.properties.extend(guards);
                if !self.examples.bear_out(&statement, bits.into(), budget)
                    || !self.examples.settle_doubts(
                        &mut decision,
                        &statement.scope,
                        fitting.question,
                        budget,
                    )
                {
                    continue;
                }
                statement.law = Law::of_procedure(decision);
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
}
