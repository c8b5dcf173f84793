//! Laws of a partisan game whose values are all numbers.
//!
//! A law is fitted to the exact values of small positions. It is then tried against the rules at large ones, where
//! its value must be the simplest number between those that it gives to Left's options and to Right's.

mod formula;
mod machine;

use std::ops::{Bound, ControlFlow, RangeBounds};
use std::sync::Arc;

use formula::Formula;
use machine::Machine;

use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{Aim, Instance, Search, find_step, magnitude};
use crate::rules::{Evaluator, GO_ON, Game, Position, Step, Value};
use crate::solver::Player;
use crate::value::canonical::Dyadic;

/// The most options of a side that a trial goes through. Of more, it takes a sample.
const OPTIONS: usize = 1500;
const TRIALS: u32 = 160;
/// So many trials must have gone through every option.
const WHOLE_TRIALS: usize = 24;
const TRIAL_FUEL: u64 = 100 * MILLION;

/// The exact value of a small position, if it is a number.
pub(crate) type Oracle<'a> = &'a mut dyn FnMut(&Position) -> Result<Option<Dyadic>, Stop>;

/// A conjecture: it has passed its trials.
pub(crate) struct NumberLaw {
    shape: Shape,
    /// What it says.
    pub(crate) sentence: Arc<str>,
    /// On how many positions it was tested.
    pub(crate) checked: u64,
}

enum Shape {
    Formula(Formula),
    Machine(Machine),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    Refutes,
    /// Every option bears the law out.
    Confirms,
    /// Those that could be tried do.
    Allows,
}

/// Whether the rules have a number so large that play beside it may differ from all that was seen.
fn has_landmark(game: &Game, reach: i64) -> bool {
    let mut numbers = Vec::new();
    game.constants()
        .iter()
        .for_each(|own| own.integers(&mut numbers));
    numbers.iter().any(|own| magnitude(own) > Value::Int(reach))
}

/// The first move of a side that `accepts`, among those near the ends of their ranges or a power of two from them.
pub(crate) fn sampled_step(
    game: &Game,
    position: &Position,
    side: Player,
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Option<Step> {
    let instance = Instance {
        mover: side,
        ..Instance::of(game, position.clone())
    };
    let aim = Aim {
        numbers: Vec::new(),
        changes: (0..62).map(|power| Value::Int(1 << power)).collect(),
    };
    match find_step(&instance, 0, &aim, budget, accepts) {
        Search::Found(_, step) => Some(step),
        _ => None,
    }
}

impl NumberLaw {
    /// With `like`, a law of strings need only cover the letters of those positions.
    pub(crate) fn learn(
        game: &Game,
        like: &[Position],
        oracle: Oracle<'_>,
        budget: &Budget,
    ) -> Result<Option<NumberLaw>, Stop> {
        let fitted = match game.rules().is_numeric() {
            true => {
                Formula::fit(game, oracle, budget)?.map(|(own, count)| (Shape::Formula(own), count))
            }
            false => Machine::fit(game, like, oracle, budget)?
                .map(|(own, count)| (Shape::Machine(own), count)),
        };
        let Some((shape, checked)) = fitted else {
            return Ok(None);
        };
        let sentence = match &shape {
            Shape::Formula(formula) => formula.sentence().into(),
            Shape::Machine(machine) => machine.sentence(game).into(),
        };
        let mut law = NumberLaw {
            shape,
            sentence,
            checked,
        };
        let mut random = fastrand::Rng::with_seed(29);
        let mut trials = Vec::new();
        for round in 0..TRIALS {
            let fields = match &law.shape {
                Shape::Formula(_) => formula::drawn(game, round, &mut random),
                Shape::Machine(machine) => machine.drawn(round, &mut random),
            };
            if let Ok(Some(position)) = Evaluator::new(game, budget).admit(fields) {
                trials.push(law.trial(game, &position, budget));
            }
            budget.check()?;
            if trials.last() == Some(&Trial::Refutes) {
                return Ok(None);
            }
        }
        let whole = trials.iter().filter(|&&own| own == Trial::Confirms).count();
        law.checked += whole as u64;
        Ok((whole >= WHOLE_TRIALS).then_some(law))
    }

    /// The sum of its values; `None` if it does not cover one of the positions.
    pub(crate) fn value(&self, game: &Game, parts: &[Position], budget: &Budget) -> Option<Dyadic> {
        parts.iter().try_fold(Dyadic::ZERO, |sum, part| {
            let value = match &self.shape {
                Shape::Formula(formula) => formula.value(game, part, budget),
                Shape::Machine(machine) => machine.value(part, budget),
            };
            Some(&sum + &value?)
        })
    }

    pub(crate) fn is_refuted_at(&self, game: &Game, position: &Position, budget: &Budget) -> bool {
        self.trial(game, position, budget) == Trial::Refutes
    }

    fn trial(&self, game: &Game, position: &Position, budget: &Budget) -> Trial {
        let Some(value) = self.value(game, std::slice::from_ref(position), budget) else {
            return Trial::Allows;
        };
        let [left, right] = [Player::Left, Player::Right]
            .map(|side| self.best_option(game, position, side, budget));
        let between =
            [&left.0, &right.0].map(|best| best.as_ref().map_or(Bound::Unbounded, Bound::Excluded));
        match left.1 && right.1 {
            _ if !(between[0], between[1]).contains(&value) => Trial::Refutes,
            true if Dyadic::simplest(between[0], between[1]) == Some(value) => Trial::Confirms,
            true => Trial::Refutes,
            false => Trial::Allows,
        }
    }

    /// The best value among a side's options, and whether all of them were valued.
    fn best_option(
        &self,
        game: &Game,
        position: &Position,
        side: Player,
        budget: &Budget,
    ) -> (Option<Dyadic>, bool) {
        let mut steps = Vec::new();
        let listing = budget.with_fuel(TRIAL_FUEL);
        let mut evaluator = Evaluator::new(game, &listing);
        evaluator.left = side == Player::Left;
        let flow = evaluator.moves(position, &mut |_, step| {
            steps.push(step.to);
            if steps.len() > OPTIONS {
                Ok(ControlFlow::Break(()))
            } else {
                GO_ON
            }
        });
        let is_listed = flow.is_ok_and(|flow| flow.is_continue());
        if !is_listed {
            steps.clear();
            sampled_step(
                game,
                position,
                side,
                &budget.with_fuel(TRIAL_FUEL),
                &mut |step| {
                    steps.push(step.to.clone());
                    steps.len() > OPTIONS
                },
            );
        }
        let valuing = budget.with_fuel(TRIAL_FUEL);
        let values = Vec::from_iter(
            steps
                .iter()
                .filter_map(|parts| self.value(game, parts, &valuing)),
        );
        let is_whole = is_listed && values.len() == steps.len();
        let best = match side {
            Player::Left => values.into_iter().max(),
            Player::Right => values.into_iter().min(),
        };
        (best, is_whole)
    }

    /// The law in the rule language, if it needs no fractions.
    pub(crate) fn formula(&self) -> Option<String> {
        match &self.shape {
            Shape::Formula(formula) => formula.in_integers(),
            Shape::Machine(_) => None,
        }
    }

    /// The condition under which it holds, in the rule language.
    pub(crate) fn domain(&self, game: &Game) -> String {
        match &self.shape {
            Shape::Formula(formula) => formula.domain.text().to_owned(),
            Shape::Machine(machine) => machine.domain(game),
        }
    }
}
