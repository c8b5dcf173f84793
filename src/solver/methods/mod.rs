//! The table of methods. A new method is one file and one row.

mod cells;
mod hackenbush;
mod induction;
mod learn;
mod period;
mod provable;
mod recall;
mod reduce;
mod reserve;
mod search;
mod shapes;
mod stretches;
mod sums;
mod tame;
mod theorem;
mod values;
mod walk;

pub(super) use cells::CellWork;

use super::goal::Goal;
use super::knowledge::Finding;
use super::{Answer, Solver};
use crate::budget::{Budget, MILLION};
use crate::learn::Stage;
use crate::pattern::Subject;
use crate::proof;
use crate::reduce::{Counts, Groups, Items, Pairs, Side, Slice, Tuple};
use crate::rules::{Fault, Game};

/// A way toward an answer or a law. It belongs to one solver, and may keep work from goal to goal.
pub(super) trait Method: Send {
    /// Forgets what concerned only the last goal.
    fn begin(&mut self) {}

    /// Does about `task.fuel` of work, or one step whose size is its own. An error is a fault of the
    /// rules or the end of `task.budget`; nothing may be concluded from work that the budget cut off.
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault>;
}

pub(super) struct Task<'a> {
    pub(super) goal: &'a Goal,
    pub(super) need: Need,
    /// What a guessing method seeks a law of.
    pub(super) subject: Subject,
    pub(super) fuel: u64,
    /// With what the method has spent on this goal, or has let go by.
    pub(super) fuel_in_all: u64,
    /// The caller's limits.
    pub(super) budget: &'a Budget,
}

/// What is still missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Any answer or law.
    Law,
    /// Certainty, in place of a conjecture.
    Proof,
    /// The Grundy value, beside the outcome.
    Value,
    Move,
    /// A short formula, beside a law that is proved.
    Plainer,
    /// A proof for every value of the params, beside one for those that are given.
    AllParams,
}

pub(super) enum Attempt {
    Answered(Box<Answer>),
    /// Statements that the solver now knows.
    Found(Vec<Finding>),
    /// A conjecture has turned out to be false, so no answer that rests on one stands.
    Retracted,
    /// A step was made, and others remain.
    Advanced,
    OutOfFuel,
    /// It has nothing for the present need.
    Idle,
    /// It has nothing more for this goal.
    Exhausted,
}

/// What a method can supply, from which the scheduler knows when it is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Recall,
    Search,
    Prove,
    /// Proves for every value of the params, where it can.
    Induce,
    Reduce,
    /// Adds up the answers or the laws of simpler games.
    Decompose,
    GuessOutcomes,
    GuessValues,
    /// A move for an answer that has none.
    Reply,
}

impl Role {
    pub(super) fn subject(self, game: &Game) -> Subject {
        match self {
            Role::GuessValues => Subject::Grundy,
            _ => Subject::of_outcomes(game.rules()),
        }
    }
}

pub(super) struct Row {
    pub(super) role: Role,
    /// Its share of each round.
    pub(super) weight: u64,
    /// The allowance at which it joins.
    pub(super) start: u64,
    pub(super) new: fn() -> Box<dyn Method>,
}

const fn row(role: Role, weight: u64, start_in_millions: u64, new: fn() -> Box<dyn Method>) -> Row {
    Row {
        role,
        weight,
        start: start_in_millions * MILLION,
        new,
    }
}

fn fresh<M: Method + Default + 'static>() -> Box<dyn Method> {
    Box::<M>::default()
}

/// In the order of each round.
#[rustfmt::skip]
pub(super) const METHODS: [Row; 39] = [
    row(Role::Recall, 1, 0, fresh::<recall::Shortcut>),
    row(Role::Decompose, 6, 0, fresh::<cells::Regions>),
    row(Role::Decompose, 8, 0, fresh::<values::Values>),
    row(Role::Search, 4, 0, fresh::<search::Search>),
    row(Role::Search, 8, 30, fresh::<values::WildSums>),
    row(Role::Recall, 1, 0, fresh::<recall::Recall>),
    row(Role::Decompose, 6, 0, fresh::<sums::Sums<Items>>),
    row(Role::Decompose, 6, 0, fresh::<sums::Sums<Groups>>),
    row(Role::Search, 200, 30, fresh::<cells::RegionsInReach>),
    row(Role::Prove, 4, 30, fresh::<walk::ByMatching>),
    row(Role::Reduce, 4, 30, fresh::<reduce::Reduce<Side>>),
    row(Role::Reduce, 4, 30, fresh::<reduce::Reduce<Counts>>),
    row(Role::Reduce, 6, 0, fresh::<reduce::Reduce<Pairs>>),
    row(Role::GuessValues, 1, 30, fresh::<hackenbush::Cuts>),
    row(Role::GuessOutcomes, 1, 30, fresh::<hackenbush::Cuts>),
    row(Role::Prove, 1, 60, || theorem::once(proof::listing)),
    row(Role::Prove, 1, 60, || theorem::once(proof::maximum_nim)),
    row(Role::Prove, 1, 0, || reserve::keeping(proof::rook)),
    row(Role::Prove, 1, 0, || reserve::keeping(proof::dynamic_nim)),
    row(Role::Induce, 1, 60, || theorem::once(proof::moore_nim)),
    row(Role::Induce, 1, 120, || theorem::once(proof::fraenkel)),
    row(Role::Prove, 2, 60, fresh::<period::Periodicity>),
    row(Role::Prove, 1, 60, fresh::<theorem::Claims>),
    row(Role::GuessValues, 4, 60, || learn::to_stage(Stage::First)),
    row(Role::Induce, 3, 0, fresh::<induction::ByInduction>),
    row(Role::GuessOutcomes, 4, 60, || learn::to_stage(Stage::First)),
    row(Role::Induce, 3, 0, fresh::<induction::ByInduction>),
    row(Role::GuessOutcomes, 1, 60, fresh::<tame::Tameness>),
    row(Role::GuessOutcomes, 1, 120, fresh::<values::NumberLaws>),
    row(Role::Prove, 1, 0, fresh::<stretches::ByStretches>),
    row(Role::GuessValues, 2, 240, fresh::<shapes::Shapes>),
    row(Role::GuessOutcomes, 2, 240, fresh::<shapes::Shapes>),
    row(Role::GuessValues, 3, 480, || learn::to_stage(Stage::Deepest)),
    row(Role::GuessOutcomes, 3, 480, || learn::to_stage(Stage::Deepest)),
    row(Role::GuessOutcomes, 4, 120, fresh::<provable::Provable>),
    row(Role::Induce, 3, 0, fresh::<induction::ByInduction>),
    row(Role::Reduce, 1, 240, fresh::<reduce::Reduce<Slice>>),
    row(Role::Reduce, 1, 480, fresh::<reduce::Reduce<Tuple>>),
    row(Role::Reply, 2, 0, fresh::<learn::Replies>),
];
