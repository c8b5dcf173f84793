//! Answers the cases of a judge's input.

mod play;

use std::fmt::Write;

use play::{Facts, Play};

use super::Problem;
use super::case::{Case, Posed};
use super::input::Reader;
use super::problem::Origin;
use crate::budget::Budget;
use crate::message::messages;
use crate::rules::{
    Class, Cmp, Error, Expr, Fault, Game, Kind, Says, Value, brief, for_reading, operators,
};
use crate::solver::{Basis, Failure};

messages! {
    pub(super) enum Judged {
        Part { number: usize },
        Case { number: usize },
        Outside { limit: String },
        Lacks { name: &'static str },
        LargeStart,
        Conjectured { count: usize },
    }
}

/// What a judge writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The answers to the cases.
    pub output: String,
    /// The reasons and strategies, if they are wanted.
    pub why: Option<String>,
    /// Of cases outside the limits, of conjectures, and of input after the last case.
    pub warnings: Vec<Error>,
    /// The weakest that any case has, if any needed play.
    pub basis: Option<Basis>,
}

/// How much a judge says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The answers alone.
    Output,
    /// Why each is right, too.
    Reasons,
}

pub(crate) struct Judge {
    pub(crate) problem: Problem,
    pub(super) play: Play,
    /// Explains a case in place of the solver.
    pub(super) strategy: Option<fn(&Game) -> Option<String>>,
}

/// A list is written with spaces between its items. One that holds lists has a line for each item.
fn print(value: &Value, output: &mut String) {
    let word = |value: &Value, output: &mut String| match value.as_text() {
        Some(text) => output.push_str(&text),
        None => write!(output, "{value}").unwrap_or_default(),
    };
    if value.class() != Class::List {
        word(value, output);
    } else if value.items().any(|item| item.class() == Class::List) {
        return value.items().for_each(|line| print(&line, output));
    } else {
        for (at, item) in value.items().enumerate() {
            output.push_str(if at > 0 { " " } else { "" });
            word(&item, output);
        }
    }
    output.push('\n');
}

/// Whether a limit only keeps numbers from being large.
fn is_ceiling(limit: &Expr) -> bool {
    matches!(&limit.kind, Kind::Compare(comparisons, sides)
        if matches!(comparisons[..], [Cmp::Le | Cmp::Lt]) && sides[1].is_closed())
}

impl Problem {
    /// The value of the `output` line. What a case lacks is a fault only if the line goes on to read it.
    fn output_of(&self, posed: &Posed, facts: &[(Says, Value)]) -> Result<Value, Failure> {
        let budget = for_reading();
        let mut evaluator = posed.evaluator(&budget);
        let mut output = std::borrow::Cow::Borrowed(&self.output);
        let mut lacking = None;
        for says in Says::ALL.into_iter().skip(1) {
            let slot = self.format().slot(says);
            if let Some((_, value)) = facts.iter().find(|(own, _)| *own == says) {
                evaluator.set(slot, value.clone());
            } else if self.says(says) {
                lacking = Some(says.name());
                output.to_mut().rewrite(&mut |expr| {
                    if matches!(expr.kind, Kind::Local(own) if own == slot) {
                        expr.kind = Kind::Name(says.name().to_owned(), None);
                    }
                });
            }
        }
        let value = evaluator.eval(&output).and_then(|value| match value {
            Value::Range(_) => operators::built(&value).map(Value::List),
            _ => Ok(value),
        });
        value.map_err(|fault| match lacking {
            Some(name) => Failure::Unknown(Judged::Lacks { name }.to_string()),
            None => self.failure(fault),
        })
    }

    fn failure(&self, fault: Fault) -> Failure {
        fault
            .map(|error| error.within(self.game.source()))
            .into_failure()
    }

    /// The first limit that a case breaks, as a warning. A built-in problem's answer rests on all but its ceilings.
    fn check_limits(&self, posed: &Posed, reader: &Reader<'_>) -> Result<Option<Error>, Error> {
        let broken = self.broken(posed, &for_reading());
        let error = |limit: &Expr| {
            let limit = brief(self.game.source().slice(limit.span));
            Error::new(reader.placed(Judged::Outside { limit }))
        };
        match broken.iter().find(|limit| !is_ceiling(limit)) {
            Some(limit) if self.origin == Origin::BuiltIn => Err(error(limit)),
            _ => Ok(broken.first().map(|limit| error(limit).warning())),
        }
    }
}

impl Judge {
    pub(crate) fn new(problem: &Problem) -> Judge {
        Judge {
            problem: problem.clone(),
            play: Play::new(problem),
            strategy: None,
        }
    }

    /// Adds the output of a case, and gives its basis if it needed play.
    pub(super) fn print(
        &mut self,
        posed: &Posed,
        output: &mut String,
        budget: &Budget,
    ) -> Result<Option<Basis>, Failure> {
        let facts = self
            .problem
            .is_about_play()
            .then(|| self.play.facts(&posed.question, budget));
        let facts: Option<Facts> = facts.transpose()?;
        let values = facts.as_ref().map_or(&[][..], |facts| &facts.values);
        print(&self.problem.output_of(posed, values)?, output);
        Ok(facts.map(|facts| facts.basis))
    }

    fn explain(&mut self, case: &Case, posed: &Posed, budget: &Budget) -> Result<String, Failure> {
        let reasons = match self.strategy {
            Some(strategy) => strategy(&posed.question.game).unwrap_or_default() + "\n",
            None => self.play.explain(&posed.question, budget)?,
        };
        Ok(match self.problem.has_one_case() {
            true => reasons,
            false => format!(
                "{}\n{reasons}",
                Judged::Case {
                    number: case.number
                }
            ),
        })
    }

    /// Each case has a budget of its own.
    pub(crate) fn judge(
        &mut self,
        input: &str,
        detail: Detail,
        budgets: &dyn Fn() -> Budget,
    ) -> Result<Report, Failure> {
        let problem = self.problem.clone();
        let mut reader = Reader::new(&problem, input)?;
        let mut report = Report::default();
        let mut conjectured = 0;
        let mut game = None;
        while let Some(case) = reader.next_case()? {
            let placed = |failure: Failure| match failure {
                Failure::Invalid(error) => Failure::Invalid(error.prefixed(&reader.place())),
                Failure::Unknown(reason) => Failure::Unknown(reader.placed(reason)),
            };
            let posed = problem
                .pose_next(&case, &mut game)
                .map_err(|fault| placed(problem.failure(fault)))?;
            let warning = problem.check_limits(&posed, &reader)?;
            report
                .warnings
                .extend(warning.filter(|_| report.warnings.is_empty()));
            let basis = self
                .print(&posed, &mut report.output, &budgets())
                .map_err(placed)?;
            conjectured += usize::from(matches!(basis, Some(Basis::Conjectured { .. })));
            report.basis = report.basis.into_iter().chain(basis).reduce(Basis::and);
            if detail == Detail::Reasons {
                *report.why.get_or_insert_default() +=
                    &self.explain(&case, &posed, &budgets()).map_err(placed)?;
            }
        }
        report.warnings.extend(reader.finish());
        if conjectured > 0 {
            let warning = Error::new(Judged::Conjectured { count: conjectured }.to_string());
            report.warnings.push(warning.warning());
        }
        Ok(report)
    }
}
