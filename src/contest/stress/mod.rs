//! Makes inputs from small to large, with wins and losses balanced, and tries a program on them.

mod process;
mod shrink;

pub(crate) use process::Run;

use std::io;
use std::time::Duration;

use fastrand::Rng;

use super::bounds::{Bounds, UNLIMITED};
use super::case::{Case, Posed};
use super::draw::{Aim, Size};
use super::judge::Judge;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::rules::{Cases, Given, Position, Value};
use crate::solver::{Basis, Failure};

/// The most cases in one input.
const CASES: i128 = 20;
/// The fuel for the moves that lead to the lost cases of one test.
const AIM_FUEL: u64 = 15 * MILLION;

/// An input and the right output.
#[derive(Clone)]
pub(crate) struct Test {
    cases: Vec<Case>,
    pub(crate) input: String,
    pub(crate) expected: String,
    /// The expected output rests on a conjecture.
    pub(crate) is_conjectured: bool,
}

/// A source of tests.
pub(crate) struct Setter {
    judge: Judge,
    /// Makes the budget of one case.
    budgets: Box<dyn Fn() -> Budget>,
    /// The limits' own.
    largest: Size,
    /// Lowered when a case proves too large to answer.
    within_reach: Size,
    most_cases: usize,
    /// What is left of [`AIM_FUEL`].
    aim_fuel: u64,
}

impl Setter {
    pub(crate) fn new(judge: Judge, budgets: Box<dyn Fn() -> Budget>) -> Setter {
        let problem = &judge.problem;
        let bounds = Bounds::of(problem, &[], UNLIMITED);
        let fields = problem.part_fields.iter().map(|&field| Given::Field(field));
        let names = problem
            .entries()
            .map(|entry| entry.given)
            .filter(|given| !matches!(given, Given::Parts(_)));
        let top = names
            .chain(fields)
            .map(|given| bounds.extent(given).numbers.magnitude())
            .max();
        let largest = Size::up_to(top.unwrap_or(0).min(1 << 120), Size::LARGEST.longest);
        Setter {
            most_cases: bounds.cases().unwrap_or(CASES / 2).min(CASES) as usize,
            judge,
            budgets,
            largest,
            within_reach: largest,
            aim_fuel: 0,
        }
    }

    /// The greatest number that was drawn, if larger cases could not be answered.
    pub(crate) fn shortfall(&self) -> Option<i128> {
        let Size { top, longest, .. } = self.within_reach;
        (top < self.largest.top || longest < self.largest.longest).then_some(top)
    }

    /// The first third of the rounds are tiny, the next grow to the limits, and the rest lie at the limits.
    fn size(&self, round: usize, rounds: usize, random: &mut Rng) -> Size {
        let Size { top, longest, .. } = self.within_reach;
        let stage = 3.0 * round as f64 / rounds as f64;
        let tops = [top, top, top, (1 << 31) + 2, (1 << 32) + 2, (1 << 53) + 2];
        let drawn = match stage {
            ..1.0 => 3 + (stage * 17.0) as i128,
            ..2.0 => (20.0 * (top as f64 / 20.0).powf(stage - 1.0)) as i128,
            _ => tops[random.usize(..tops.len())],
        };
        match rounds - round {
            1 | 2 if rounds > 2 => Size {
                aim: Aim::Top,
                ..self.within_reach
            },
            3..=5 if rounds > 10 => Size::up_to(top, longest.min(1000)),
            6..=8 if rounds > 20 => Size {
                aim: Aim::Corner,
                ..Size::up_to(top, longest.min(30))
            },
            _ => Size::up_to(drawn.min(top), longest.min(2 + (stage * 7.0) as i128)),
        }
    }

    /// The same case with these parts, where its entries can say so.
    fn with_parts(&self, case: &Case, parts: &[Position]) -> Option<(Case, Posed)> {
        let problem = &self.judge.problem;
        let mut case = case.clone();
        let part = |part: &Position| {
            Position(
                problem
                    .part_fields
                    .iter()
                    .map(|&field| part.0[field].clone())
                    .collect(),
            )
            .as_value()
        };
        for at in problem.reading.head.len()..case.values.len() {
            match problem.entry(at).given {
                Given::Field(field) => case.values[at] = parts.first()?.0[field].clone(),
                Given::Parts(_) => case.values[at] = parts.iter().map(part).collect(),
                Given::Param(_) | Given::New(_) => {}
            }
        }
        let case = problem.conformed(case)?;
        problem.admit(&case, &mut None).map(|posed| (case, posed))
    }

    /// A winning move reaches a lost case, and one step from that lies the edge of the losing set.
    fn near_a_loss(
        &mut self,
        case: &Case,
        posed: &Posed,
        step: i64,
        random: &mut Rng,
    ) -> Option<(Case, Posed)> {
        let question = &posed.question;
        if self.judge.problem.is_opening() || self.aim_fuel == 0 {
            return None;
        }
        let budget = (self.budgets)().with_fuel(self.aim_fuel);
        let parts = self.judge.play.after_winning(question, &budget);
        self.aim_fuel = self.aim_fuel.saturating_sub(budget.spent());
        let mut parts = parts?;
        let field = random.choice(&mut parts.first_mut()?.0)?;
        if field.is_integer() {
            *field = field.plus(&Value::Int(step));
        }
        self.with_parts(case, &parts)
    }

    fn outcome(&mut self, posed: &Posed) -> Option<Outcome> {
        let answer = self.judge.play.answer(&posed.question, &(self.budgets)());
        if matches!(answer, Err(Failure::Unknown(_))) {
            self.give_ground(posed);
        }
        answer.ok().map(|(answer, _)| answer.outcome)
    }

    /// Later cases will be smaller than this one.
    fn give_ground(&mut self, posed: &Posed) {
        let question = &posed.question;
        let fields = question.parts.iter().flat_map(|part| &part.0);
        let lengths = fields.chain(&question.game.params).filter_map(Value::len);
        let length = lengths.chain([question.parts.len()]).max().unwrap_or(0) as i128;
        let top = super::interval::Interval::of(&question.magnitude()).high;
        let reach = &mut self.within_reach;
        reach.top = reach
            .top
            .min(top / 4)
            .min(top.isqrt().saturating_mul(30))
            .max(3);
        if length > 3 {
            reach.longest = reach.longest.min(length * 3 / 4).min(length.isqrt() * 4);
        }
    }

    fn case(
        &mut self,
        head: &[Value],
        number: usize,
        size: Size,
        wanted: Outcome,
        random: &mut Rng,
    ) -> Option<Case> {
        let tries = if size.longest > 50 { 1 } else { 4 };
        let mut last = None;
        for _ in 0..tries {
            let (case, posed) = self.judge.problem.draw(head, number, size, random)?;
            if !self.judge.problem.is_about_play() {
                return Some(case);
            }
            let outcome = self.outcome(&posed)?;
            let step = if wanted == Outcome::Second {
                0
            } else {
                random.i64(0..2) * 2 - 1
            };
            if outcome == Outcome::First
                && (wanted == Outcome::Second || random.u8(..3) == 0)
                && let Some((near, _)) = self.near_a_loss(&case, &posed, step, random)
            {
                return Some(near);
            }
            last = Some(case);
            if outcome == wanted {
                break;
            }
        }
        last
    }

    /// `None` unless the cases are legal and their answers known.
    fn test(&mut self, mut cases: Vec<Case>) -> Option<Test> {
        let problem = self.judge.problem.clone();
        if let Cases::Known(count) = &problem.reading.cases {
            cases.truncate(
                problem
                    .count(count, &cases.first()?.values, None)
                    .filter(|&count| count <= cases.len())?,
            );
        }
        let mut expected = String::new();
        let mut is_conjectured = false;
        let mut game = None;
        for (number, case) in (1..).zip(&mut cases) {
            case.number = number;
            let posed = problem.admit(case, &mut game)?;
            let basis = self.judge.print(&posed, &mut expected, &(self.budgets)());
            if matches!(basis, Err(Failure::Unknown(_))) {
                self.give_ground(&posed);
            }
            is_conjectured |= matches!(basis.ok()?, Some(Basis::Conjectured { .. }));
        }
        (!cases.is_empty()).then(|| Test {
            input: problem.write(&cases),
            cases,
            expected,
            is_conjectured,
        })
    }

    /// Test `round` of `rounds`.
    pub(crate) fn make(&mut self, round: usize, rounds: usize, random: &mut Rng) -> Option<Test> {
        let size = self.size(round, rounds, random);
        self.aim_fuel = if size.longest > 50 {
            100 * AIM_FUEL
        } else {
            AIM_FUEL
        };
        let wanted = |number: usize| Outcome::first_if((round + number) % 2 == 1);
        let first = self.case(&[], 1, size, wanted(1), random)?;
        let problem = &self.judge.problem;
        let head = first.values[..problem.reading.head.len()].to_vec();
        let mut size = size;
        if size.longest > 50 {
            size = Size::up_to(size.top, 20);
        }
        let count = match &problem.reading.cases {
            Cases::Known(count) => problem.count(count, &head, None)?,
            _ if 10 * round < rounds => 1,
            _ => self.most_cases,
        };
        let mut cases = vec![first];
        for number in 2..=count {
            // A long run of queries takes the same ones again.
            let again =
                (number > 2 * CASES as usize).then(|| cases[random.usize(..cases.len())].clone());
            cases.extend(again.or_else(|| self.case(&head, number, size, wanted(number), random)));
        }
        self.test(cases)
    }
}

/// Runs the user's program.
pub(crate) struct Tester<'a> {
    pub(crate) command: &'a [String],
    pub(crate) limit: Duration,
    pub(crate) budget: &'a Budget,
}

impl Tester<'_> {
    /// The run, if the program failed. Outputs are compared word by word.
    pub(crate) fn failure(&self, test: &Test) -> io::Result<Option<Run>> {
        let run = process::run(self.command, &test.input, self.limit, self.budget)?;
        let is_right = run
            .output
            .split_whitespace()
            .eq(test.expected.split_whitespace());
        Ok((run.mishap.is_some() || !is_right).then_some(run))
    }
}
