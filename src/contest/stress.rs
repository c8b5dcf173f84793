//! Makes inputs from small to large with wins and losses balanced, and shrinks one on which a program fails.

use std::io;
use std::time::Duration;

use fastrand::Rng;

use super::judge::Problem;
use super::layout::{Cases, Layout};
use super::process::{self, Run};
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::pattern::{letters, random_fields};
use crate::rules::{Class, Position, Value, joined, operators};
use crate::solver::{Answer, Basis, Question, Solver};

/// An input, as a list of cases and as text, and the right output.
#[derive(Clone)]
pub(crate) struct Test {
    cases: Value,
    pub(crate) input: String,
    pub(crate) expected: String,
    /// The expected output rests on a conjecture.
    pub(crate) is_conjectured: bool,
}

/// A source of cases and of their answers.
pub(crate) trait Setter {
    /// The greatest number, the greatest length, and the most cases in one input.
    fn limits(&self) -> (u64, usize, usize);
    fn draw(&mut self, length: usize, top: u64, is_lost: bool, random: &mut Rng) -> Option<Value>;
    /// `None` unless the cases are legal and their answers known.
    fn test(&mut self, cases: &Value) -> Option<Test>;
}

/// A number up to `top`, often beside it or beside a power of two where integers overflow or doubles blur.
fn number(top: u64, random: &mut Rng) -> u64 {
    let edges: Vec<u64> = [31, 32, 53, top.max(1).ilog2()]
        .map(|bits| 1 << bits)
        .into_iter()
        .filter(|&edge| edge <= top)
        .collect();
    match (random.u8(0..8), random.choice(edges)) {
        (0, _) => top.saturating_sub(random.u64(0..3)),
        (1, Some(edge)) => (edge + random.u64(0..5)).saturating_sub(2).min(top),
        _ => random.u64(0..=top),
    }
}

impl Setter for &Problem {
    fn limits(&self) -> (u64, usize, usize) {
        self.limits
    }

    fn draw(&mut self, length: usize, top: u64, is_lost: bool, random: &mut Rng) -> Option<Value> {
        let mut case = Vec::new();
        for _ in 0..if length > 50 { 1 } else { 8 } {
            case = (self.draw)(length, &mut || number(top, random), top, is_lost);
            let output = self
                .judge(&(self.write)(std::slice::from_ref(&case)), false)
                .ok()?
                .output;
            if output.starts_with(self.loss) == is_lost {
                break;
            }
        }
        Some(case.into())
    }

    fn test(&mut self, cases: &Value) -> Option<Test> {
        let numbers = |case: Value| {
            case.items()
                .map(|number| u64::try_from(number.big()?).ok())
                .collect::<Option<Vec<_>>>()
        };
        let lists = cases
            .items()
            .map(numbers)
            .collect::<Option<Vec<_>>>()
            .filter(|lists| !lists.is_empty())?;
        let input = (self.write)(&lists);
        let report = self.judge(&input, false).ok().filter(|report| {
            report.warning.is_none() && report.output.lines().count() >= lists.len()
        })?;
        Some(Test {
            cases: cases.clone(),
            input,
            expected: report.output,
            is_conjectured: false,
        })
    }
}

pub(crate) struct GameSetter {
    pub(crate) solver: Solver,
    pub(crate) layout: Layout,
    pub(crate) least: u64,
    /// Lowered when a position proves too large to answer.
    pub(crate) most: u64,
    pub(crate) longest: usize,
    /// Makes the budget of one question.
    pub(crate) budget: Box<dyn Fn() -> Budget>,
}

impl GameSetter {
    /// The parts of a case, if it is within the limits and can be written as input.
    fn parts(&self, case: &Value) -> Option<Vec<Position>> {
        let fits = |part: &Position| {
            let is_within = |number: &Value| {
                *number <= self.most.into() && (*number >= self.least.into() || self.least == 0)
            };
            part.integers().iter().all(is_within)
                && part.0.iter().all(|field| field.len() != Some(0))
        };
        let part = |fields: Value| {
            self.solver
                .game()
                .position(fields.items())
                .ok()
                .filter(|part| part.0.len() == fields.len().unwrap_or(0))
                .filter(fits)
        };
        case.items()
            .map(part)
            .collect::<Option<Vec<_>>>()
            .filter(|parts| parts.len() == 1 || (self.layout.is_sum && !parts.is_empty()))
    }

    fn answer(&mut self, parts: &[Position], wants_move: bool) -> Option<Answer> {
        let answer = self
            .solver
            .answer(
                Question {
                    parts,
                    left: true,
                    wants_move,
                },
                &(self.budget)(),
            )
            .ok();
        if answer.is_none() {
            let (length, largest, _) = parts.iter().map(Position::size).max()?;
            self.most = (largest.as_i64().unwrap_or(i64::MAX) as u64 / 4)
                .max(self.least + 3)
                .min(self.most);
            self.longest = if length > 3 { length - 1 } else { self.longest };
        }
        answer
    }
}

impl Setter for GameSetter {
    fn limits(&self) -> (u64, usize, usize) {
        (
            self.most,
            self.longest,
            if self.layout.cases == Cases::Single {
                1
            } else {
                10
            },
        )
    }

    fn draw(&mut self, length: usize, top: u64, is_lost: bool, random: &mut Rng) -> Option<Value> {
        let game = self.solver.game().clone();
        let top = top.min(self.most);
        let least = self.least;
        let mut part = || {
            let shape = random_fields(&game, length, 1, &letters(&game), random);
            let mut redrawn = |old: Value| {
                // Zeros are kept now and then, since some rules require one.
                let size = Value::from(
                    if old.is_true() || random.u8(0..4) > 0 {
                        number(top, random)
                    } else {
                        0
                    }
                    .max(least),
                );
                if old.is_negative() {
                    Value::Int(0).minus(&size)
                } else {
                    size
                }
            };
            let mut field = |old: Value| {
                if old.is_integer() {
                    redrawn(old)
                } else if old.class() == Class::Text {
                    old
                } else {
                    old.items().map(&mut redrawn).collect()
                }
            };
            game.position(shape.into_iter().map(&mut field).collect::<Vec<_>>())
                .ok()
        };
        let mut parts: Vec<Position> = (0..if self.layout.is_sum { length } else { 1 })
            .map(|_| (0..50).find_map(|_| part()))
            .collect::<Option<_>>()?;
        // A winning move reaches a lost position, and one step from that lies the edge of the losing set.
        if (is_lost || random.bool())
            && let Some(best) = self.answer(&parts, true)?.best_move
        {
            parts = best.apply(&parts);
            let field = parts
                .first_mut()
                .and_then(|part| random.choice(&mut part.0))
                .filter(|field| field.is_integer() && !is_lost);
            field.into_iter().for_each(|field| {
                *field = field.plus(&Value::Int(if random.bool() { 1 } else { -1 }))
            });
        }
        let case = parts.into_iter().map(|part| Value::from(part.0)).collect();
        let parts = self.parts(&case)?;
        self.answer(&parts, false).map(|_| case)
    }

    fn test(&mut self, cases: &Value) -> Option<Test> {
        let sums = cases
            .items()
            .map(|case| self.parts(&case))
            .collect::<Option<Vec<_>>>()
            .filter(|sums| !sums.is_empty())?;
        let answers = sums
            .iter()
            .map(|parts| self.answer(parts, false))
            .collect::<Option<Vec<_>>>()?;
        let word = |outcome: Outcome| self.layout.words[outcome as usize].clone() + "\n";
        let is_conjectured = answers
            .iter()
            .any(|answer| matches!(answer.basis, Basis::Conjectured { .. }));
        Some(Test {
            cases: cases.clone(),
            input: self.layout.input(&sums),
            expected: answers.iter().map(|answer| word(answer.outcome)).collect(),
            is_conjectured,
        })
    }
}

/// Test `round` of `rounds`. The first third are tiny, the next grow to the limits, and the rest lie at the limits.
pub(crate) fn make(
    setter: &mut dyn Setter,
    round: usize,
    rounds: usize,
    random: &mut Rng,
) -> Option<Test> {
    let (most, longest, count) = setter.limits();
    let stage = 3.0 * round as f64 / rounds as f64;
    let top = match stage {
        ..1.0 => 3 + (stage * 17.0) as u64,
        ..2.0 => (20.0 * (most as f64 / 20.0).powf(stage - 1.0)) as u64,
        _ => *random.choice(&[
            most,
            most,
            most,
            (1 << 31) + 2,
            (1 << 32) + 2,
            (1 << 53) + 2,
        ])?,
    };
    let is_longest = round + 2 >= rounds && rounds > 2;
    let count = if stage < 0.3 || is_longest { 1 } else { count };
    let case = |at: usize| {
        (0..20).find_map(|_| {
            let length = if is_longest {
                longest
            } else {
                random.usize(1..=longest.min(2 + (stage * 7.0) as usize).max(1))
            };
            setter.draw(length, top.min(most), (round + at) % 2 == 1, random)
        })
    };
    let cases = (0..count).filter_map(case).collect();
    setter.test(&cases)
}

/// Simpler forms of a value, boldest first.
fn simpler(value: &Value) -> Box<dyn Iterator<Item = Value> + '_> {
    let Some(length) = value.len() else {
        let number = value.big().unwrap_or_default();
        let steps = std::iter::successors(Some(number.clone()), |step| Some(step / 2))
            .take_while(|step: &num_bigint::BigInt| step.bits() > 0);
        return Box::new(steps.map(move |step| (&number - step).into()));
    };
    let widths = std::iter::successors(Some(length.div_ceil(2)), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    })
    .filter(|&width| width > 0);
    let cuts = widths.flat_map(move |width| {
        (0..length)
            .step_by(width)
            .map(move |start| start..start + width)
    });
    let shorter =
        cuts.map(move |cut| operators::pick(value, (0..length).filter(|at| !cut.contains(at))));
    let items = value.as_list().unwrap_or_default();
    let changed = (0..items.len()).flat_map(move |at| {
        simpler(&items[at]).map(move |item| {
            items[..at]
                .iter()
                .cloned()
                .chain([item])
                .chain(items[at + 1..].iter().cloned())
                .collect()
        })
    });
    Box::new(shorter.chain(changed))
}

pub(crate) struct Tester<'a> {
    pub(crate) command: &'a [String],
    pub(crate) limit: Duration,
    pub(crate) budget: &'a Budget,
}

impl Tester<'_> {
    /// The run, if the program failed. Outputs are compared word by word.
    pub(crate) fn failure(&self, test: &Test) -> io::Result<Option<Run>> {
        let run = process::run(self.command, &test.input, self.limit, self.budget)?;
        Ok((run.failure.is_some()
            || !run
                .output
                .split_whitespace()
                .eq(test.expected.split_whitespace()))
        .then_some(run))
    }

    /// Simplifies a failing test for as long as it goes on failing, or for ten seconds.
    pub(crate) fn shrink(
        &self,
        setter: &mut dyn Setter,
        mut failing: (Test, Run),
    ) -> io::Result<(Test, Run)> {
        let patience = self.budget.within(Duration::from_secs(10));
        let mut skip = 0;
        let mut has_gained = false;
        loop {
            let mut tests = simpler(&failing.0.cases)
                .enumerate()
                .skip(skip)
                .take_while(|_| patience.check().is_ok());
            let smaller = tests.find_map(|(at, cases)| {
                let test = setter.test(&cases)?;
                self.failure(&test)
                    .map(|run| Some((at, (test, run?))))
                    .transpose()
            });
            drop(tests);
            match smaller.transpose()? {
                // What failed to help just before this is not tried again until the next pass.
                Some((at, smaller)) => {
                    (failing, skip, has_gained) = (smaller, at.saturating_sub(3), true)
                }
                None if has_gained && skip > 0 => (skip, has_gained) = (0, false),
                None => return Ok(failing),
            }
        }
    }
}

impl Layout {
    pub(crate) fn input(&self, cases: &[Vec<Position>]) -> String {
        let field = |value: &Value| match value.as_list() {
            Some(items) => joined([items.len().into()].iter().chain(items), " "),
            None => value.as_text().unwrap_or_else(|| value.to_string()),
        };
        let mut lines =
            Vec::from_iter((self.cases == Cases::Count).then(|| cases.len().to_string()));
        for parts in cases {
            lines.extend(
                self.is_sum
                    .then(|| (parts.len() * self.count_per_part).to_string()),
            );
            lines.extend(
                parts
                    .iter()
                    .map(|part| joined(part.0.iter().map(field), " ")),
            );
        }
        lines.join("\n") + "\n"
    }
}
