//! The best difference in points that the player to move can secure.

use super::{Choice, GameValue};
use crate::exact::Outcome;
use crate::rules::{Rules, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Score(pub(crate) Value);

impl Choice<Score> {
    fn secures(&self) -> Value {
        self.points.minus(&self.leaves.0)
    }
}

impl GameValue for Score {
    fn from_number(number: Value) -> Option<Score> {
        number.is_integer().then_some(Score(number))
    }

    fn number(&self) -> Value {
        self.0.clone()
    }

    /// Scores do not add, since a move in one part changes whose turn it is in the others.
    fn sum(mut parts: Vec<Score>, _: &Rules) -> Option<Score> {
        (parts.len() < 2).then(|| parts.pop().unwrap_or(Score(Value::Int(0))))
    }

    fn outcome(&self) -> Outcome {
        Outcome::of_score(&self.0)
    }

    fn of_choices(choices: &[Choice<Score>], _: &Rules) -> Option<Score> {
        let best = choices.iter().map(Choice::secures).max();
        Some(Score(best.unwrap_or(Value::Int(0))))
    }

    fn rules_out(&self, choice: &Choice<Score>) -> bool {
        choice.secures() > self.0
    }

    fn is_kept_by(&self, choice: &Choice<Score>) -> bool {
        choice.secures() == self.0
    }

    fn aims(&self, _: &Score) -> Vec<Value> {
        vec![Value::Int(0).minus(&self.0)]
    }
}
