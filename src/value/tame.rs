//! Misère positions that act in every sum like heaps of misère Nim. They are called tame.

use super::{Choice, GameValue, mex};
use crate::exact::Outcome;
use crate::rules::{Op, Rules, Value, operators};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tame {
    /// The Grundy value in normal play.
    pub(crate) nimber: Value,
    /// It acts like heaps of 0 and 1 alone, so that misère play swaps its outcome.
    pub(crate) swaps: bool,
}

impl Tame {
    /// The Grundy value in misère play, which is 0 exactly where the player to move loses.
    fn misere_nimber(&self) -> Value {
        self.nimber.xor(&self.swaps.into())
    }
}

impl GameValue for Tame {
    fn from_number(number: Value) -> Option<Tame> {
        Some(Tame {
            nimber: operators::binary(Op::Div, &number, &2.into()).ok()?,
            swaps: operators::binary(Op::Mod, &number, &2.into())
                .ok()?
                .is_true(),
        })
    }

    /// Twice the nimber, and 1 more if it swaps.
    fn number(&self) -> Value {
        self.nimber.plus(&self.nimber).plus(&self.swaps.into())
    }

    fn sum(parts: Vec<Tame>, _: &Rules) -> Option<Tame> {
        Some(Tame {
            nimber: parts
                .iter()
                .fold(Value::Int(0), |total, part| total.xor(&part.nimber)),
            swaps: parts.iter().all(|part| part.swaps),
        })
    }

    fn outcome(&self) -> Outcome {
        Outcome::first_if(self.misere_nimber().is_true())
    }

    fn of_choices(choices: &[Choice<Tame>], _: &Rules) -> Option<Tame> {
        let options = choices.iter().map(|choice| &choice.leaves);
        let nimber = mex(options.clone().map(|option| option.nimber.clone()));
        let misere = match choices {
            [] => Value::Int(1),
            _ => mex(options.map(Tame::misere_nimber)),
        };
        let swaps = nimber != misere;
        (!swaps || nimber.plus(&misere) == Value::Int(1)).then_some(Tame { nimber, swaps })
    }

    fn rules_out(&self, choice: &Choice<Tame>) -> bool {
        choice.leaves.nimber == self.nimber || choice.leaves.misere_nimber() == self.misere_nimber()
    }

    fn aims(&self, part: &Tame) -> Vec<Value> {
        let normal = part.nimber.xor(&self.nimber);
        let nimbers = [normal.xor(&1.into()), normal].into_iter().rev();
        let reached = nimbers.filter(|nimber| *nimber < part.nimber || *nimber == Value::Int(1));
        reached
            .map(|nimber| {
                Tame {
                    nimber,
                    swaps: false,
                }
                .number()
            })
            .collect()
    }
}
