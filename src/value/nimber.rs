//! Grundy values.

use super::{Choice, GameValue, mex};
use crate::exact::Outcome;
use crate::rules::{Rules, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nimber(pub(crate) Value);

impl GameValue for Nimber {
    fn from_number(number: Value) -> Option<Nimber> {
        (number.is_integer() && !number.is_negative()).then_some(Nimber(number))
    }

    fn number(&self) -> Value {
        self.0.clone()
    }

    fn sum(parts: Vec<Nimber>, _: &Rules) -> Option<Nimber> {
        let total = parts
            .iter()
            .fold(Value::Int(0), |total, part| total.xor(&part.0));
        Some(Nimber(total))
    }

    fn outcome(&self) -> Outcome {
        Outcome::first_if(self.0.is_true())
    }

    fn of_choices(choices: &[Choice<Nimber>], _: &Rules) -> Option<Nimber> {
        Some(Nimber(mex(choices
            .iter()
            .map(|choice| choice.leaves.0.clone()))))
    }

    fn rules_out(&self, choice: &Choice<Nimber>) -> bool {
        choice.leaves == *self
    }

    fn aims(&self, part: &Nimber) -> Vec<Value> {
        let aim = part.0.xor(&self.0);
        Vec::from_iter((aim < part.0).then_some(aim))
    }
}
