//! Laws of a partisan game whose values are all numbers.
//!
//! A law is fitted to the exact values of small positions. It is then tried against the rules at large ones, where
//! its value must be the simplest number between those that it gives to Left's options and to Right's.

mod coverage;
mod formula;
mod machine;

use std::sync::Arc;

use formula::Formula;
use machine::Machine;

use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{Aim, Instance, Search, find_step};
use crate::rules::{Evaluator, Game, Position, Step, Value};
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

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trial {
    Refutes,
    /// The options that could be tried bear the law out.
    Allows,
    /// All do.
    Confirms,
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

/// What the moves of a side leave, or a sample of that; and the most that a trial on those can show.
fn options(
    game: &Game,
    position: &Position,
    side: Player,
    budget: &Budget,
) -> (Vec<Vec<Position>>, Trial) {
    let listing = budget.with_fuel(TRIAL_FUEL);
    let mut evaluator = Evaluator::new(game, &listing);
    evaluator.left = side == Player::Left;
    if let Ok(Some(steps)) = evaluator.list_moves(position, OPTIONS) {
        return (
            steps.into_iter().map(|step| step.to).collect(),
            Trial::Confirms,
        );
    }
    let mut options = Vec::new();
    sampled_step(
        game,
        position,
        side,
        &budget.with_fuel(TRIAL_FUEL),
        &mut |step| {
            options.push(step.to.clone());
            options.len() > 4 * OPTIONS
        },
    );
    (options, Trial::Allows)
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
            .map(|side| self.trial_of_side(game, position, &value, side, budget));
        left.min(right)
    }

    /// No option may be as good for the side as the value, and one must be as good as the number's own option.
    fn trial_of_side(
        &self,
        game: &Game,
        position: &Position,
        value: &Dyadic,
        side: Player,
        budget: &Budget,
    ) -> Trial {
        let (options, best_case) = options(game, position, side, budget);
        let valuing = budget.with_fuel(TRIAL_FUEL);
        let values = Vec::from_iter(
            options
                .iter()
                .filter_map(|parts| self.value(game, parts, &valuing)),
        );
        let is_reached = |wanted: &Dyadic| match side {
            Player::Left => values.iter().any(|own| own >= wanted),
            Player::Right => values.iter().any(|own| own <= wanted),
        };
        if is_reached(value) {
            Trial::Refutes
        } else if values.len() < options.len() {
            Trial::Allows
        } else if value.option(side).is_none_or(|own| is_reached(&own)) {
            best_case
        } else {
            Trial::Refutes
        }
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
