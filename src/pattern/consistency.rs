//! Tests a law against the rules at one instance, however large: its value there must be the one
//! that its own values at the options imply.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::steer::{Search, ends, find_move, value_after};
use super::{Extent, Instance, Statement, Subject, with_kind};
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::rules::{GO_ON, Value};
use crate::value::{Choice, GameValue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Fits,
    Contradicts,
    /// Some options lie outside the law's scope, or too few could be tried.
    Undecided,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rigour {
    Lenient,
    /// A win whose move is not found counts against the law.
    MoveNeeded,
}

/// The most options that are weighed.
const OPTIONS: usize = 4000;
/// The most parts of a sum whose moves are tried.
const PARTS: usize = 8;

/// `replies` gives the values of the options; it is the statement itself where that covers them.
pub(crate) fn fit(
    statement: &Statement,
    replies: &Statement,
    instance: &Instance,
    budget: &Budget,
) -> Fit {
    if statement.scope.extent == Extent::Sum || instance.parts.len() <= 1 {
        return fit_with(statement, replies, instance, Rigour::Lenient, budget);
    }
    let parts = instance.each_part().take(PARTS);
    let fits: Vec<Fit> = parts
        .map(|part| fit(statement, replies, &part, budget))
        .collect();
    let mut worst_first = [Fit::Contradicts, Fit::Undecided].into_iter();
    worst_first
        .find(|fit| fits.contains(fit))
        .unwrap_or(Fit::Fits)
}

pub(super) fn fit_with(
    statement: &Statement,
    replies: &Statement,
    instance: &Instance,
    rigour: Rigour,
    budget: &Budget,
) -> Fit {
    // Who leads after each move does not tell who leads before it.
    if statement.subject == Subject::Lead || instance.is_unbuilt() {
        return Fit::Undecided;
    }
    let budget = budget.clone().with_memory(budget.memory().min(16 << 20));
    with_kind!(
        statement.subject,
        test(statement, replies, instance, rigour, &budget)
    )
    .unwrap_or(Fit::Undecided)
}

/// Some of the moves of an instance, with the law's values.
struct Sample<V> {
    choices: Vec<Choice<V>>,
    /// No move was left out.
    is_whole: bool,
    /// The law has no value after some move.
    has_gaps: bool,
}

fn sample<V: GameValue>(replies: &Statement, instance: &Instance, budget: &Budget) -> Sample<V> {
    let is_whole = Cell::new(instance.parts.len() <= PARTS);
    let guide = |lists: &[Value], is_product: bool| {
        is_whole.set(false);
        ends(lists, is_product)
    };
    let mut walker = instance.evaluator(budget);
    walker.guide = Some(&guide);
    let mut choices = Vec::new();
    let mut has_gaps = false;
    for (part, position) in instance.parts.iter().enumerate().take(PARTS) {
        let flow = walker.moves(position, &mut |_, step| {
            match value_after::<V>(replies, &instance.after(part, &step), budget) {
                Some(leaves) => choices.push(Choice {
                    points: step.score,
                    leaves,
                }),
                None => has_gaps |= budget.check().is_ok(),
            }
            budget.check()?;
            if choices.len() > OPTIONS {
                Ok(ControlFlow::Break(()))
            } else {
                GO_ON
            }
        });
        if !matches!(flow, Ok(ControlFlow::Continue(()))) {
            is_whole.set(false);
        }
    }
    Sample {
        choices,
        is_whole: is_whole.get(),
        has_gaps,
    }
}

fn test<V: GameValue>(
    statement: &Statement,
    replies: &Statement,
    instance: &Instance,
    rigour: Rigour,
    budget: &Budget,
) -> Option<Fit> {
    let verdict = |fits: bool| Some(if fits { Fit::Fits } else { Fit::Contradicts });
    let value: V = statement.value(instance, budget)?;
    if let Some(outcome) = instance.ending(budget).ok()? {
        return verdict(value.outcome() == outcome);
    }
    // Half of the fuel is kept for seeking the move.
    let half = budget.with_fuel(budget.fuel_left().unwrap_or(u64::MAX) / 2);
    let sample = sample::<V>(replies, instance, &half);
    if sample.choices.iter().any(|choice| value.rules_out(choice)) {
        return verdict(false);
    }
    if sample.is_whole && !sample.has_gaps {
        return verdict(V::of_choices(&sample.choices, instance.game.rules()) == Some(value));
    }
    let needs_move = value.outcome() != Outcome::Second || statement.subject == Subject::Score;
    if !needs_move || sample.choices.iter().any(|choice| value.is_kept_by(choice)) {
        return (!sample.has_gaps && !sample.choices.is_empty()).then_some(Fit::Fits);
    }
    if sample.choices.is_empty() && sample.has_gaps {
        return None;
    }
    match find_move(replies, instance, &value, budget) {
        // The lost position that the move reaches is a sharper test than a random one.
        Search::Found(part, step) => {
            let after = instance.after(part, &step);
            let is_lost = after.parts.len() == 1 && statement.subject != Subject::Score;
            verdict(
                !is_lost
                    || test::<V>(replies, replies, &after, Rigour::Lenient, budget)
                        != Some(Fit::Contradicts),
            )
        }
        Search::Fruitless if rigour == Rigour::MoveNeeded && !sample.has_gaps => verdict(false),
        Search::Fruitless | Search::CutShort => None,
    }
}
