//! Stand-alone programs in C++, Python and Rust.
//!
//! `plan` picks a method, `frame` and `solve` build a tree for it with the help of `lower`, `tidy` readies
//! that for a language, and `write` spells it. Only trees and numbers become code.

mod cost;
mod facts;
mod frame;
mod header;
mod lower;
mod measure;
mod node;
mod plan;
mod program;
mod samples;
mod shape;
mod solve;
mod tidy;
mod write;

use frame::{Frame, LONGEST};
use program::Program;
use solve::{Method, Scale};
use write::Letters;

use super::Problem;
use super::bounds::{Bounds, UNLIMITED};
use super::flags::Sizes;
use super::input::Spelling;
use super::interval::ENDLESS;
use super::problem::Origin;
use crate::budget::{Budget, Stop};
use crate::message::messages;
use crate::rules::{Cmp, Error, Given, Says, brief};
use crate::solver::Failure;

/// The most steps that a program may take at its limits.
const STEPS: f64 = 3e9;
const STEPS_IN_PYTHON: f64 = 1.5e8;
/// The same for a table whose size the user has set.
const BOUNDED_STEPS: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Language {
    #[cfg_attr(feature = "cli", value(alias = "c++"))]
    Cpp,
    #[cfg_attr(feature = "cli", value(alias = "py"))]
    Python,
    #[cfg_attr(feature = "cli", value(alias = "rs"))]
    Rust,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Program,
    /// A method of `Solution` with this name, which takes the input of one case and returns its output.
    Function(String),
}

messages! {
    /// Why a program cannot be written.
    #[derive(Clone)]
    enum Refusal {
        Unwritable { code: String },
        MixedTypes,
        MixedTypesIn { code: String },
        NoSuchValue,
        BackwardSlice,
        TooLong,
        Overflow,
        TooSlow,
        MayCycle,
        NoLawOfSums,
        NoRecipe,
        NoZero,
        NoCases,
        GraphArgument,
        WideArgument,
        Stopped { stop: Stop },
    }
}

messages! {
    enum Unemitted {
        Whole { cause: Refusal },
        WithoutLimits { cause: Refusal },
        NotBasic,
        BadName { name: String },
        BadBound,
    }
}

type Coded<T> = Result<T, Refusal>;

impl Refusal {
    fn about(code: &str) -> Refusal {
        Refusal::Unwritable { code: brief(code) }
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Refusal {
        Refusal::Stopped { stop }
    }
}

/// What to write.
pub(crate) struct Request {
    pub(crate) language: Language,
    pub(crate) form: Form,
    /// Where no law serves, the fields are taken to be at most this.
    pub(crate) bound: Option<i64>,
}

/// One try at a program.
struct Job<'a> {
    problem: &'a Problem,
    language: Language,
    form: &'a Form,
    bound: Option<i64>,
    budget: &'a Budget,
}

struct Draft {
    program: Program,
    method: Option<Method>,
    /// What an integer with no limit may be.
    top: i128,
    cost: cost::Cost,
    /// How often the tables are filled.
    refills: f64,
    /// How many cases are counted as work.
    cases: f64,
}

impl Job<'_> {
    fn has_limits(&self) -> bool {
        self.problem.origin != Origin::Flags
    }

    fn most_steps(&self) -> f64 {
        match self.language {
            _ if !self.has_limits() => BOUNDED_STEPS,
            Language::Python => STEPS_IN_PYTHON,
            _ => STEPS,
        }
    }

    /// The problem that a method is written for. `--bound` limits searches alone.
    fn limited(&self, method: Option<&Method>) -> Problem {
        let most = self.bound.filter(|_| method.is_some_and(Method::searches));
        self.problem.within(Sizes {
            most,
            ..Sizes::default()
        })
    }

    fn draft_up_to(&self, method: Option<Method>, top: i128) -> Coded<Draft> {
        let problem = self.limited(method.as_ref());
        let bounds = Bounds::of(&problem, &[], top);
        let frame = Frame {
            problem: &problem,
            bounds: &bounds,
            form: self.form,
            method: method.as_ref(),
            may_stream: true,
            scale: match () {
                _ if self.bound.is_some() => Scale::Bounded,
                _ if problem.params_vary() => Scale::EachCase,
                _ => Scale::Once,
            },
        };
        let mut program = match frame.program(self.budget) {
            Err(Refusal::MayCycle) => Frame {
                may_stream: false,
                ..frame
            }
            .program(self.budget)?,
            program => program?,
        };
        program.tidy();
        let cost = program.cost();
        program.adapt_to(self.language);
        program.width(self.language).ok_or(Refusal::Overflow)?;
        Ok(Draft {
            program,
            refills: if problem.params_vary() {
                frame.busy_cases()
            } else {
                1.0
            },
            cases: frame.busy_cases(),
            method,
            top,
            cost,
        })
    }

    /// With no limits from a judge, the inputs that are safe are as large as the language's integers allow.
    fn draft(&self, method: Option<Method>) -> Coded<Draft> {
        if self.has_limits() {
            return self.draft_up_to(method, UNLIMITED);
        }
        if self.language == Language::Python {
            return self.draft_up_to(method, ENDLESS);
        }
        let mut drafts = (1..=18)
            .rev()
            .map(|digits| self.draft_up_to(method.clone(), 10_i128.pow(digits)));
        drafts
            .find(|draft| !matches!(draft, Err(Refusal::Overflow)))
            .unwrap_or(Err(Refusal::Overflow))
    }

    /// A draft that meets the limits.
    fn quick(&self, method: Option<Method>) -> Coded<Draft> {
        let draft = self.draft(method)?;
        let cost::Cost { cases, tables, .. } = draft.cost;
        let is_counted = self.has_limits() || draft.method.as_ref().is_some_and(Method::searches);
        let is_bounded = self.has_limits() || self.bound.is_some();
        let most = if is_bounded { self.most_steps() } else { STEPS };
        let cases = if self.has_limits() { cases } else { 0.0 };
        match !is_counted
            || cases + tables * draft.refills <= most
            || !self.has_limits() && is_bounded && draft.program.has_only_maps()
        {
            true => Ok(draft),
            false => Err(Refusal::TooSlow),
        }
    }

    fn letters(&self) -> Letters {
        let problem = self.problem;
        let bounds = Bounds::of(problem, &[], UNLIMITED);
        let is_ascii = |given: Given| {
            bounds
                .extent(given)
                .letters
                .is_some_and(|letters| letters.iter().all(char::is_ascii))
        };
        let is_plain = |(entry, spelling): (&crate::rules::Entry, &Spelling)| {
            let mut fields = problem
                .part_fields
                .iter()
                .filter(|&&field| problem.game.rules().fields[field].kind.has_text());
            !spelling.has_words()
                || is_ascii(entry.given)
                || matches!(entry.given, Given::Parts(_))
                    && fields.all(|&field| is_ascii(Given::Field(field)))
        };
        if problem.entries().zip(&problem.spellings).all(is_plain) {
            Letters::Ascii
        } else {
            Letters::Unicode
        }
    }
}

impl Problem {
    /// The same with a limit on each length that has none, and for a function with no `output` line, what it returns.
    fn for_program(&self, form: &Form) -> Problem {
        let mut problem = self.clone();
        let bounds = Bounds::of(self, &[], UNLIMITED);
        for (entry, spelling) in self.entries().zip(&self.spellings) {
            if matches!(spelling, Spelling::Number)
                && self.is_length(entry.given)
                && bounds.extent(entry.given).numbers.high >= UNLIMITED
            {
                problem
                    .limits
                    .push(entry.given.expr().compare(Cmp::Le, LONGEST as i64));
            }
        }
        if *form != Form::Program && self.format().output.is_none() {
            problem.output = self.format().expr(Says::Wins);
        }
        problem
    }
}

fn check(request: &Request) -> Result<(), Unemitted> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match &request.form {
        Form::Function(name) if !is_name(name) => Err(Unemitted::BadName { name: brief(name) }),
        _ if request.bound.is_some_and(|bound| bound < 0) => Err(Unemitted::BadBound),
        _ => Ok(()),
    }
}

/// The text of a program for a problem.
pub(crate) fn emit(
    problem: &Problem,
    request: &Request,
    budget: &Budget,
) -> Result<String, Failure> {
    check(request).map_err(|fault| Error::new(fault.to_string()))?;
    let job = Job {
        problem: &problem.for_program(&request.form),
        language: request.language,
        form: &request.form,
        bound: request.bound,
        budget,
    };
    let written = job.plan().and_then(|draft| {
        let code = draft.program.text(job.language, job.form, job.letters())?;
        Ok(write::comment(job.language, &job.header(&draft)) + &code)
    });
    written.map_err(|cause| {
        let is_unbounded = !job.has_limits()
            && job.bound.is_none()
            && matches!(
                cause,
                Refusal::TooSlow | Refusal::NoRecipe | Refusal::Stopped { stop: Stop::Time }
            );
        Failure::Unknown(
            if is_unbounded && !problem.game.rules().is_basic() {
                Unemitted::NotBasic
            } else if is_unbounded {
                Unemitted::WithoutLimits { cause }
            } else {
                Unemitted::Whole { cause }
            }
            .to_string(),
        )
    })
}
