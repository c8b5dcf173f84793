//! What a position can be worth. Each kind of value says how parts add up, who wins, and what the
//! moves imply, so that trials and the choice of a move are written once for all kinds.

mod nimber;
mod outcome;
mod score;
mod signum;
mod tame;

pub(crate) use nimber::Nimber;
pub(crate) use score::Score;
pub(crate) use signum::Signum;
pub(crate) use tame::Tame;

use crate::exact::Outcome;
use crate::rules::{Rules, Value};

/// A move: the points that it gains, and the worth of what it leaves to the other player.
pub(crate) struct Choice<V> {
    pub(crate) points: Value,
    pub(crate) leaves: V,
}

/// A kind of value.
pub(crate) trait GameValue: Clone + PartialEq {
    /// The value that a law's number stands for, if it stands for one.
    fn from_number(number: Value) -> Option<Self>;

    /// The value of a position that a `last mover` line has ended.
    fn of_ending(outcome: Outcome) -> Option<Self> {
        Self::from_number((outcome == Outcome::Second).into())
    }

    /// What a law gives for it.
    fn number(&self) -> Value;

    /// The value of a sum; `None` where the values of its parts do not settle that.
    fn sum(parts: Vec<Self>, rules: &Rules) -> Option<Self>;

    /// Who wins.
    fn outcome(&self) -> Outcome;

    /// The value of a position with just these moves; `None` if it has none of this kind.
    fn of_choices(choices: &[Choice<Self>], rules: &Rules) -> Option<Self>;

    /// Whether no position of this value has such a move.
    fn rules_out(&self, choice: &Choice<Self>) -> bool;

    /// In a sum of this value: the numbers that a law may give for what a best move leaves of a
    /// part. Empty where the part has no such move.
    fn aims(&self, part: &Self) -> Vec<Value>;

    /// Whether the move gets all that a position of this value offers.
    fn is_kept_by(&self, choice: &Choice<Self>) -> bool {
        choice.leaves.outcome().reversed() == self.outcome()
    }
}

/// The least natural number that is not among the values.
fn mex(values: impl Iterator<Item = Value>) -> Value {
    let seen: hashbrown::HashSet<Value> = values.collect();
    let mut least = 0;
    while seen.contains(&Value::Int(least)) {
        least += 1;
    }
    Value::Int(least)
}
