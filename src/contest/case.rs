//! One case of an input, and the question that it asks.

use super::Problem;
use super::input::Spelling;
use crate::Player;
use crate::budget::{Budget, MILLION};
use crate::pattern::Instance;
use crate::rules::{
    Error, Evaluator, Expr, Fault, Game, Given, Kind, Position, Says, Slot, Value, for_reading,
};

/// The fuel for building a `start` position. One that needs more is asked about unbuilt.
const START_FUEL: u64 = 1000 * MILLION;

/// The number of the row that is being read, and the slot that holds it.
pub(super) type Place = Option<(Slot, usize)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    /// From 1.
    pub(super) number: usize,
    /// One for each entry, those of the head too.
    pub(super) values: Vec<Value>,
}

pub(super) struct Posed {
    pub(super) question: Instance,
    /// The format's own names.
    locals: Vec<(Slot, Value)>,
    /// What `limit` and `output` read as the fields, where there are no parts to give those.
    shared: Vec<Value>,
    is_first: bool,
}

/// The vertices that each leads to.
fn neighbours(vertices: usize, edges: &Value, is_directed: bool) -> Value {
    let mut rows = vec![Vec::new(); vertices];
    for edge in edges.items() {
        let [from, to] = [0, 1].map(|end| edge.item(end).as_i64().unwrap_or(0));
        rows[from as usize].push(to);
        if !is_directed {
            rows[to as usize].push(from);
        }
    }
    rows.into_iter().collect()
}

impl Position {
    /// As the rules spell it: its one field, or a tuple.
    pub(super) fn as_value(&self) -> Value {
        match &self.0[..] {
            [only] => only.clone(),
            fields => fields.to_vec().into(),
        }
    }
}

impl Posed {
    /// An evaluator for the expressions of the format.
    pub(super) fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        let mut evaluator = self.question.evaluator(budget);
        for (slot, value) in &self.locals {
            evaluator.set(*slot, value.clone());
        }
        evaluator.enter(
            self.question
                .parts
                .first()
                .map_or(&self.shared, |first| &first.0),
        );
        evaluator
    }
}

impl Problem {
    /// The value of a length, which reads the entries before its own.
    pub(super) fn length(
        &self,
        length: &Expr,
        values: &[Value],
        place: Place,
    ) -> Result<Value, Error> {
        let known = |kind: &Kind| match (kind, place) {
            (Kind::Local(slot), Some((own, at))) if *slot == own => Some(at.into()),
            (Kind::Const(value), _) => Some(value.clone()),
            _ => values.get(self.named_by(kind)?).cloned(),
        };
        if let Some(value) = known(&length.kind) {
            return Ok(value);
        }
        let mut length = self.game.rules().without_lets(length);
        length.rewrite(&mut |expr| match known(&expr.kind) {
            Some(value) => expr.kind = Kind::Const(value),
            None => {
                if let Kind::Field(field) = expr.kind {
                    expr.kind = Kind::Name(self.game.rules().fields[field].name.clone(), None);
                }
            }
        });
        let budget = for_reading();
        let mut evaluator = Evaluator::new(&self.game, &budget);
        evaluator.set(self.format().slots.end, Value::Int(0));
        evaluator
            .eval(&length)
            .map_err(|fault| fault.into_error().within(self.game.source()))
    }

    /// The same, if it can be a length.
    pub(super) fn count(&self, length: &Expr, values: &[Value], place: Place) -> Option<usize> {
        usize::try_from(self.length(length, values, place).ok()?.as_i64()?).ok()
    }

    /// What the name of an entry stands for.
    fn meaning(&self, case: &Case, at: usize) -> Value {
        match &self.spellings[at] {
            Spelling::Graph {
                vertices,
                is_directed,
                ..
            } => {
                let vertices = self.count(vertices, &case.values, None).unwrap_or(0);
                neighbours(vertices, &case.values[at], *is_directed)
            }
            _ => case.values[at].clone(),
        }
    }

    /// The fields that are not given take their defaults.
    fn position(
        game: &Game,
        evaluator: &mut Evaluator<'_>,
        given: &[Option<Value>],
    ) -> Result<Position, Fault> {
        let mut fields = Vec::with_capacity(given.len());
        for (field, value) in game.rules().fields.iter().zip(given) {
            fields.push(match (value, &field.default) {
                (None, Some(default)) => {
                    evaluator.enter(&fields);
                    evaluator.eval(default)?
                }
                _ => value.clone().unwrap_or(Value::Int(0)),
            });
        }
        game.checked(evaluator, fields)
    }

    fn parts(
        &self,
        game: &Game,
        mut given: Vec<Option<Value>>,
        parts: &Value,
        budget: &Budget,
    ) -> Result<Vec<Position>, Fault> {
        let mut evaluator = Evaluator::new(game, budget);
        let position = |(at, part): (usize, Value)| {
            match self.part_fields[..] {
                [only] => given[only] = Some(part),
                _ => self
                    .part_fields
                    .iter()
                    .zip(part.items())
                    .for_each(|(&field, own)| given[field] = Some(own)),
            }
            let named = |error: Error| {
                error.prefixed(&super::judge::Judged::Part { number: at + 1 }.to_string())
            };
            Problem::position(game, &mut evaluator, &given).map_err(|fault| fault.map(named))
        };
        parts.items().enumerate().map(position).collect()
    }

    /// The rules with the params of a case.
    fn game_of(&self, case: &Case, budget: &Budget) -> Result<Game, Fault> {
        let param = |(at, entry): (usize, &crate::rules::Entry)| match entry.given {
            Given::Param(index) => Some((index, self.meaning(case, at))),
            _ => None,
        };
        self.game
            .with_params(self.entries().enumerate().filter_map(param), budget)
    }

    /// `game` has the params of the case.
    fn pose(&self, game: Game, case: &Case, budget: &Budget) -> Result<Posed, Fault> {
        let format = self.format();
        let mut locals = vec![
            (format.slots.end, Value::Int(0)),
            (format.slot(Says::Case), case.number.into()),
        ];
        let mut given = vec![None; game.rules().fields.len()];
        let mut parts = None;
        for (at, entry) in self.entries().enumerate() {
            match entry.given {
                Given::Param(_) => {}
                Given::Field(index) => given[index] = Some(self.meaning(case, at)),
                Given::New(slot) => locals.push((slot, self.meaning(case, at))),
                Given::Parts(slot) => {
                    locals.push((slot, case.values[at].clone()));
                    parts = Some(&case.values[at]);
                }
            }
        }
        let shared = given
            .iter()
            .map(|value| value.clone().unwrap_or(Value::Int(0)))
            .collect();
        let question = match parts {
            Some(parts) => Instance {
                parts: self.parts(&game, given, parts, budget)?,
                ..Instance::of_params(&game)
            },
            None if self.is_opening() => {
                Instance::opening(&game, Player::Left, &budget.with_fuel(START_FUEL))?
            }
            None => Instance::of(
                &game,
                Problem::position(&game, &mut Evaluator::new(&game, budget), &given)?,
            ),
        };
        Ok(Posed {
            question,
            locals,
            shared,
            is_first: case.number == 1,
        })
    }

    /// Whether a limit must hold for every part.
    pub(super) fn is_of_parts(&self, limit: &Expr) -> bool {
        self.game
            .rules()
            .reaches(limit, &mut |kind| matches!(kind, Kind::Field(_)))
    }

    /// The limits that a case breaks. One that has no value there is broken.
    pub(super) fn broken<'a>(&'a self, posed: &Posed, budget: &Budget) -> Vec<&'a Expr> {
        let mut evaluator = posed.evaluator(budget);
        let is_broken = |limit: &&Expr| {
            if !self.is_of_parts(limit) {
                return !evaluator.holds(limit).unwrap_or(false);
            }
            posed.question.parts.iter().any(|part| {
                evaluator.enter(&part.0);
                !evaluator.holds(limit).unwrap_or(false)
            })
        };
        // What is given once has been tested with the first case.
        let is_of_case = |kind: &Kind| {
            self.named_by(kind)
                .is_some_and(|at| at >= self.reading.head.len())
                || matches!(kind, Kind::Local(slot) if *slot == self.format().slot(Says::Case))
        };
        let is_open = |limit: &&Expr| {
            posed.is_first
                || self.params_vary()
                || self.is_of_parts(limit)
                || self
                    .game
                    .rules()
                    .reaches(limit, &mut |kind| is_of_case(kind))
        };
        self.limits
            .iter()
            .filter(is_open)
            .filter(is_broken)
            .collect()
    }

    /// `last` has the params of the case before, and gets those of this one.
    pub(super) fn pose_next(&self, case: &Case, last: &mut Option<Game>) -> Result<Posed, Fault> {
        let budget = for_reading();
        let known = last.take().filter(|_| !self.params_vary());
        let game = known.map_or_else(|| self.game_of(case, &budget), Ok)?;
        self.pose(last.insert(game).clone(), case, &budget)
    }

    /// The question of a case that the judge could set.
    pub(super) fn admit(&self, case: &Case, last: &mut Option<Game>) -> Option<Posed> {
        let first = case.values.get(self.reading.head.len())?;
        let starts_with_zero = *first == Value::Int(0) || first.len() == Some(0);
        if starts_with_zero && matches!(self.reading.cases, crate::rules::Cases::UntilZero) {
            return None;
        }
        let posed = self.pose_next(case, last).ok()?;
        self.broken(&posed, &for_reading())
            .is_empty()
            .then_some(posed)
    }
}
