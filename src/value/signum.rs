//! The outcome in a game with draws.

use super::{Choice, GameValue};
use crate::exact::Outcome;
use crate::rules::{Rules, Value};

/// A law gives 1 for a win, 0 for a draw and -1 for a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Signum(Outcome);

impl GameValue for Signum {
    fn from_number(number: Value) -> Option<Signum> {
        Some(Signum(Outcome::of_score(&number)))
    }

    fn of_ending(outcome: Outcome) -> Option<Signum> {
        Some(Signum(outcome))
    }

    fn number(&self) -> Value {
        Value::Int(match self.0 {
            Outcome::First => 1,
            Outcome::Draw => 0,
            Outcome::Second => -1,
        })
    }

    fn sum(parts: Vec<Signum>, rules: &Rules) -> Option<Signum> {
        let outcomes: Vec<Outcome> = parts.iter().map(Signum::outcome).collect();
        Outcome::sum(outcomes, rules)
            .filter(|_| parts.len() < 2)
            .map(Signum)
    }

    fn outcome(&self) -> Outcome {
        self.0
    }

    fn of_choices(choices: &[Choice<Signum>], rules: &Rules) -> Option<Signum> {
        let plain = |choice: &Choice<Signum>| Choice {
            points: choice.points.clone(),
            leaves: choice.leaves.0,
        };
        Outcome::of_choices(&Vec::from_iter(choices.iter().map(plain)), rules).map(Signum)
    }

    fn rules_out(&self, choice: &Choice<Signum>) -> bool {
        Signum(choice.leaves.0.reversed()).number() > self.number()
    }

    fn aims(&self, part: &Signum) -> Vec<Value> {
        vec![Signum(part.0.reversed()).number()]
    }
}
