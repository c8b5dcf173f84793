//! The bare outcome, which every game has, and which says nothing of a sum.

use super::{Choice, GameValue};
use crate::exact::Outcome;
use crate::rules::{Rules, Value};

/// The outcome for a player with no move.
fn stuck(rules: &Rules) -> Outcome {
    Outcome::first_if(rules.misere.is_some())
}

impl GameValue for Outcome {
    /// A law of outcomes says whether the player to move loses.
    fn from_number(is_lost: Value) -> Option<Outcome> {
        Some(Outcome::first_if(!is_lost.is_true()))
    }

    fn number(&self) -> Value {
        (*self == Outcome::Second).into()
    }

    fn sum(parts: Vec<Outcome>, rules: &Rules) -> Option<Outcome> {
        match parts[..] {
            [] => Some(stuck(rules)),
            [only] => Some(only),
            // In normal play a lost part has Grundy value 0, and so changes nothing.
            _ if rules.has_grundy() => {
                match parts.iter().filter(|part| **part == Outcome::First).count() {
                    0 => Some(Outcome::Second),
                    1 => Some(Outcome::First),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn outcome(&self) -> Outcome {
        *self
    }

    fn of_choices(choices: &[Choice<Outcome>], rules: &Rules) -> Option<Outcome> {
        // Who wins after a move does not tell by how many points.
        if rules.scores() {
            return None;
        }
        let leaves = |outcome| choices.iter().any(|choice| choice.leaves == outcome);
        Some(if choices.is_empty() {
            stuck(rules)
        } else if leaves(Outcome::Second) {
            Outcome::First
        } else if leaves(Outcome::Draw) {
            Outcome::Draw
        } else {
            Outcome::Second
        })
    }

    fn rules_out(&self, choice: &Choice<Outcome>) -> bool {
        *self != Outcome::First && choice.leaves == Outcome::Second && !choice.points.is_negative()
    }

    fn aims(&self, part: &Outcome) -> Vec<Value> {
        Vec::from_iter((*part == Outcome::First).then_some(Value::Int(1)))
    }
}
