//! A whole question as one thing: params, position and mover.

use std::ops::ControlFlow;

use crate::Player;
use crate::budget::Budget;
use crate::exact::{Exact, Outcome, Turn, Worth};
use crate::rules::{Evaluator, Expr, Fault, Finish, Game, Kind, Position, Step, Template, Value};
use crate::value::{GameValue, Tame};

use super::{DRAWN, Subject};

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// The rules, with this instance's params.
    pub(crate) game: Game,
    /// Empty at an opening that is too large to build.
    pub(crate) parts: Vec<Position>,
    pub(crate) mover: Player,
    /// The parts are those of the `start` line.
    pub(crate) is_opening: bool,
}

/// An instance that has been solved.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) instance: Instance,
    /// What a law should give.
    pub(crate) value: i64,
}

/// Something that a question gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Param(usize),
    /// A field of the one part.
    Field(usize),
    /// The list of one field of every part.
    Parts(usize),
    /// The list of one item of every row of a param.
    Column {
        param: usize,
        column: usize,
    },
}

impl Input {
    /// `None` where the rule language has no name for it.
    pub(crate) fn expr(self) -> Option<Expr> {
        Some(match self {
            Input::Param(index) => Kind::Param(index).into(),
            Input::Field(index) => Kind::Field(index).into(),
            Input::Parts(_) => return None,
            Input::Column { param, column } => Template::new("[row[B] for row in A]")
                .fill(&[Kind::Param(param).into(), Value::from(column).into()]),
        })
    }
}

impl Game {
    /// Every param and every field.
    pub(crate) fn inputs(&self) -> Vec<Input> {
        let fields = (0..self.rules().fields.len()).map(Input::Field);
        (0..self.params.len())
            .map(Input::Param)
            .chain(fields)
            .collect()
    }
}

impl Instance {
    /// One position, with Left to move.
    pub(crate) fn of(game: &Game, position: Position) -> Instance {
        Instance {
            game: game.clone(),
            parts: vec![position],
            mover: Player::Left,
            is_opening: false,
        }
    }

    /// The params alone. What reads a field has no value there.
    pub(crate) fn of_params(game: &Game) -> Instance {
        Instance {
            game: game.clone(),
            parts: Vec::new(),
            mover: Player::Left,
            is_opening: false,
        }
    }

    /// What the domain of a proof should hold: some parts of a question, or else the params alone.
    pub(crate) fn anchors(game: &Game, question: Option<&Instance>) -> Vec<Instance> {
        const MOST: usize = 24;
        match question.filter(|own| !own.parts.is_empty()) {
            Some(sum) => sum
                .each_part()
                .step_by(sum.parts.len().div_ceil(MOST))
                .collect(),
            None => vec![Instance::of_params(game)],
        }
    }

    /// The `start` position, or no parts if that is too large to build with this budget.
    pub(crate) fn opening(game: &Game, mover: Player, budget: &Budget) -> Result<Instance, Fault> {
        let parts = match game.start_within(budget) {
            Ok(start) => vec![start],
            Err(Fault::Error(error)) if error.limit().is_none() => return Err(error.into()),
            Err(_) => Vec::new(),
        };
        Ok(Instance {
            game: game.clone(),
            parts,
            mover,
            is_opening: true,
        })
    }

    /// The lengths of the params that are lists or strings, in all.
    pub(crate) fn param_items(&self) -> usize {
        let lengths = self.game.params.iter().filter_map(Value::len);
        lengths.fold(0, usize::saturating_add)
    }

    pub(crate) fn is_unbuilt(&self) -> bool {
        self.is_opening && self.parts.is_empty()
    }

    /// Each part as an instance of its own.
    pub(crate) fn each_part(&self) -> impl Iterator<Item = Instance> {
        self.parts
            .iter()
            .map(|part| self.with_parts(vec![part.clone()]))
    }

    pub(crate) fn with_parts(&self, parts: Vec<Position>) -> Instance {
        Instance {
            game: self.game.clone(),
            parts,
            mover: self.mover,
            is_opening: false,
        }
    }

    /// What a move in one part leaves to the other player.
    pub(crate) fn after(&self, part: usize, step: &Step) -> Instance {
        let parts = [&self.parts[..part], &step.to, &self.parts[part + 1..]].concat();
        let mover = match self.game.rules().partisan {
            true => self.mover.other(),
            false => self.mover,
        };
        Instance {
            mover,
            ..self.with_parts(parts)
        }
    }

    /// What the first move that the rules give leaves, if there is exactly one part.
    pub(crate) fn first_option(&self, budget: &Budget) -> Option<Instance> {
        let mut first = None;
        let flow = self
            .evaluator(budget)
            .moves(self.position()?, &mut |_, step| {
                first = Some(self.after(0, &step));
                Ok(ControlFlow::Break(()))
            });
        flow.ok().and(first)
    }

    /// Whether play can go on for this many moves.
    pub(crate) fn can_last(&self, moves: usize, budget: &Budget) -> bool {
        let goes_on = |(part, position): (usize, &Position)| {
            let flow = self.evaluator(budget).moves(position, &mut |_, step| {
                Ok(match self.after(part, &step).can_last(moves - 1, budget) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                })
            });
            flow.is_ok_and(|flow| flow.is_break())
        };
        moves == 0
            || self.ending(budget).is_ok_and(|end| end.is_none())
                && self.parts.iter().enumerate().any(goes_on)
    }

    /// The position, if there is exactly one part.
    pub(crate) fn position(&self) -> Option<&Position> {
        self.parts.first().filter(|_| self.parts.len() == 1)
    }

    pub(crate) fn input(&self, input: Input) -> Option<Value> {
        match input {
            Input::Param(index) => Some(self.game.params[index].clone()),
            Input::Field(index) => Some(self.position()?.0[index].clone()),
            Input::Parts(index) => Some(
                self.parts
                    .iter()
                    .map(|part| part.0[index].clone())
                    .collect(),
            ),
            Input::Column { param, column } => {
                let rows = self.game.params[param].as_list()?.iter();
                rows.map(|row| row.as_list()?.get(column).cloned())
                    .collect()
            }
        }
    }

    pub(crate) fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(&self.game, budget);
        evaluator.left = self.mover == Player::Left;
        evaluator
    }

    /// The value of an expression. One that reads a field has none unless there is one part.
    pub(crate) fn evaluate(&self, expr: &Expr, budget: &Budget) -> Option<Value> {
        let mut evaluator = self.evaluator(budget);
        match self.position() {
            Some(position) => evaluator.enter(&position.0),
            None if self
                .game
                .rules()
                .reaches(expr, &mut |kind| matches!(kind, Kind::Field(_))) =>
            {
                return None;
            }
            None => {}
        }
        evaluator.eval(expr).ok()
    }

    /// What the first line that ends the game here says.
    pub(crate) fn finish(&self, budget: &Budget) -> Result<Option<Finish>, Fault> {
        let endings = &self.game.rules().endings;
        if endings.is_empty() {
            return Ok(None);
        }
        let mut evaluator = self.evaluator(budget);
        let mut first = None;
        for part in &self.parts {
            first = first.into_iter().chain(evaluator.ending(part)?).min();
        }
        Ok(first.map(|line| endings[line].finish))
    }

    /// The outcome, if a line has ended the game.
    pub(crate) fn ending(&self, budget: &Budget) -> Result<Option<Outcome>, Fault> {
        let turn = Turn::first(self.mover == Player::Left);
        Ok(self.finish(budget)?.map(|finish| turn.outcome(finish)))
    }

    /// The greatest size of any number or list among its params and parts.
    pub(crate) fn magnitude(&self) -> Value {
        let fields = self.parts.iter().flat_map(|part| &part.0);
        let greatest = self.game.params.iter().chain(fields).map(magnitude).max();
        greatest
            .unwrap_or(Value::Int(0))
            .max(self.parts.len().into())
    }

    /// Solves it by exhaustive search, with an `Exact` of its own game. `None` if it has no value
    /// of this subject.
    pub(crate) fn solve(
        &self,
        subject: Subject,
        exact: &mut Exact,
        budget: &Budget,
    ) -> Result<Option<i64>, Fault> {
        let left = self.mover == Player::Left;
        let rules = self.game.rules();
        if rules.scores() {
            return Ok(exact.score(&self.parts, left, budget)?.as_i64());
        }
        let adds_parts = exact.adds_up() && (rules.splits() || self.parts.len() > 1);
        let mut total = Worth::Void;
        if adds_parts || matches!(subject, Subject::Grundy | Subject::Tame) {
            total = Worth::zero(rules.misere.is_some());
            for part in &self.parts {
                total = total.plus(exact.worth(part, budget)?);
            }
        }
        let outcome = match (subject, total, total.outcome()) {
            (Subject::Grundy, Worth::Nimber(nimber), _) => return Ok(Some(nimber.into())),
            (Subject::Tame, Worth::Tame { nimber, swaps }, _) => {
                let nimber = Value::Int(nimber.into());
                return Ok(Tame { nimber, swaps }.number().as_i64());
            }
            (Subject::Grundy | Subject::Tame, ..) => return Ok(None),
            (.., Some(outcome)) => outcome,
            (.., None) => exact.outcome(&self.parts, left, budget)?.0,
        };
        Ok(Some(if outcome == Outcome::Draw {
            DRAWN
        } else {
            (outcome == Outcome::Second).into()
        }))
    }
}

/// The greatest size of any number or list in a value.
pub(crate) fn magnitude(value: &Value) -> Value {
    match value {
        Value::Int(0..) => value.clone(),
        Value::List(items) => items
            .iter()
            .map(magnitude)
            .fold(items.len().into(), Value::max),
        Value::Range(range) => magnitude(&range.0).max(magnitude(&range.0.plus(&range.1))),
        Value::Text(text) => text.len().into(),
        number => Value::Int(0).minus(number).max(number.clone()),
    }
}
