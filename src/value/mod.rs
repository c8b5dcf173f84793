//! What a position can be worth. Each kind of value says how parts add up, who wins, and what the
//! moves imply, so that trials and the choice of a move are written once for all kinds.

pub(crate) mod canonical;
pub(crate) mod misere;
mod nimber;
mod outcome;
mod score;
mod signum;
mod tame;

pub(crate) use nimber::Nimber;
pub(crate) use score::Score;
pub(crate) use signum::Signum;
pub(crate) use tame::Tame;

use crate::budget::Stop;
use crate::exact::Outcome;
use crate::message::say;
use crate::rules::{Error, Fault, Rules, Value};
use crate::solver::Failure;

/// Why work on forms ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped(Stop),
    /// More fuel would not help.
    TooLarge,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Fault {
        match halt {
            Halt::Stopped(stop) => Fault::Stopped(stop),
            Halt::TooLarge => Fault::TooLarge(Error::new(say!("value-too-large"))),
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Fault::from(halt).into_failure()
    }
}

/// A store of values that are too rich for a number, each of which it knows by a small name.
pub(crate) trait FormStore {
    type Form: Copy;

    /// Whose moves make a value: whether Left is to move, for each list of options.
    const MOVERS: &[bool];

    fn total(&mut self, parts: &[Self::Form]) -> Result<Self::Form, Halt>;

    /// The value of a position with these options, of which the second list is Right's.
    fn of_options(&mut self, options: [&mut [Self::Form]; 2]) -> Result<Self::Form, Halt>;
}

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
