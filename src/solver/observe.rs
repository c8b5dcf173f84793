//! What is seen of a game where no formula tells it.

use super::Solver;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::Outcome;
use crate::message::messages;
use crate::pattern::{Example, Sheet, Subject};
use crate::rules::Position;

/// The most losses that are listed.
const LOSSES: usize = 12;

messages! {
    /// What was seen where no pattern fits.
    pub(super) enum Observation {
        Greatest { value: i64, count: usize },
        Growth { early: i64, first: usize, value: i64, count: usize },
        Lost { lost: usize, count: usize, share: String, first: Vec<Position> },
        Losses { field: String, first: Vec<i64> },
        LossesByDefault { others: Vec<String>, losses: Box<Observation> },
        Fibonacci { losses: Box<Observation>, last: i64 },
        NoPeriod { computed: usize },
        NoLaw,
        CutOff { stop: Stop },
    }
}

/// What the examples of a subject look like.
pub(super) fn observe(subject: Subject, cube: &Sheet) -> Option<Observation> {
    let examples = cube.examples();
    let count = examples.len();
    let greatest = |examples: &[Example]| examples.iter().map(|example| example.value).max();
    let value = greatest(examples)?;
    if subject != Subject::Losing {
        let first = count / 16;
        let growth = greatest(&examples[..first]).map(|early| Observation::Growth {
            early,
            first,
            value,
            count,
        });
        return growth.or(Some(Observation::Greatest { value, count }));
    }
    let lost = examples.iter().filter(|own| own.value == 1).count();
    Some(Observation::Lost {
        lost,
        count,
        share: format!("{:.1}", 100.0 * lost as f64 / count as f64),
        first: cube.smallest_with(1, LOSSES),
    })
}

/// Whether the numbers, after any 0, are 1, 2, 3, 5, 8, 13 and so on.
fn are_fibonacci(numbers: &[i64]) -> bool {
    let numbers = numbers.strip_prefix(&[0]).unwrap_or(numbers);
    let adds_up = |three: &[i64]| three[0] + three[1] == three[2];
    numbers.len() >= 8 && numbers.starts_with(&[1, 2]) && numbers.windows(3).all(adds_up)
}

impl Solver {
    /// The first losses, where a question gives one integer and any other fields have defaults.
    pub(super) fn first_losses(&mut self, budget: &Budget) -> Option<Observation> {
        const LAST: i64 = 150;
        let game = self.game.clone();
        let (given, others) = game.rules().fields.split_first()?;
        if !game.rules().is_numeric() || others.iter().any(|field| field.default.is_none()) {
            return None;
        }
        let budget = budget.for_finishing(200 * MILLION);
        let mut first = Vec::new();
        for number in 0..=LAST {
            let Ok(position) = game.position([number]) else {
                continue;
            };
            if self.exact.cell(&position, true, &budget).ok()?.outcome() == Outcome::Second {
                first.push(number);
            }
        }
        first.truncate(LOSSES);
        let last = *first.last()?;
        let is_fibonacci = are_fibonacci(&first);
        let field = given.name.clone();
        let mut seen = Observation::Losses { field, first };
        if is_fibonacci {
            let losses = seen.into();
            seen = Observation::Fibonacci { losses, last };
        }
        if !others.is_empty() {
            let others = others.iter().map(|field| field.name.clone()).collect();
            let losses = seen.into();
            seen = Observation::LossesByDefault { others, losses };
        }
        Some(seen)
    }
}
