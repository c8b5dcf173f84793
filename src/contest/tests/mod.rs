//! Judges, drawn inputs and emitted programs, against the plain evaluator.

mod built_in;
mod drawn;
mod emitted;
mod inputs;
mod played;

use super::Problem;
use super::judge::{Detail, Judge, Report};
use crate::budget::MILLION;
use crate::{Budget, Failure, Game};

fn budget() -> Budget {
    Budget::unlimited().with_fuel(20_000 * MILLION)
}

fn problem(rules: &str) -> Problem {
    let game = Game::parse("test", rules).unwrap_or_else(|error| panic!("{error}"));
    Problem::of(&game).unwrap_or_else(|error| panic!("{error}"))
}

fn judged(rules: &str, input: &str) -> Result<Report, Failure> {
    Judge::new(&problem(rules)).judge(input, Detail::Output, &budget)
}
