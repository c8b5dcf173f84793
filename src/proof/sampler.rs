//! Small random instances, from which domains, ranks and witnesses are guessed.

use fastrand::Rng;

use crate::Player;
use crate::budget::Budget;
use crate::pattern::{Instance, letters, rule_constants};
use crate::rules::{Class, Evaluator, Expr, FieldKind, Game, Value};

const DRAW_FUEL: u64 = 1500;
/// A letter that rules are unlikely to name.
const STRANGER: char = '~';

pub(super) struct Sampler {
    game: Game,
    varied: Vec<usize>,
    /// Numbers beside which play or the law may change.
    landmarks: Vec<i64>,
    letters: Vec<char>,
    has_lists: bool,
    random: Rng,
}

impl Sampler {
    pub(super) fn new(game: &Game, varied: &[usize], exprs: &[&Expr], budget: &Budget) -> Sampler {
        let mut constants = rule_constants(game, budget);
        let held = (0..game.params.len()).filter(|own| !varied.contains(own));
        constants.extend(held.map(|own| game.params[own].clone()));
        for &expr in exprs {
            expr.clone()
                .rewrite(&mut |own| constants.extend(own.constant().cloned()));
        }
        let mut numbers = Vec::new();
        let mut letters = letters(game);
        for constant in constants.iter().filter(|own| own.len() < Some(64)) {
            constant.integers(&mut numbers);
            crate::pattern::gather_letters(constant, &mut letters);
        }
        let is_landmark = |own: &i64| (10..1 << 62).contains(&own.unsigned_abs());
        Sampler {
            game: game.clone(),
            varied: varied.to_vec(),
            landmarks: numbers
                .iter()
                .filter_map(Value::as_i64)
                .filter(is_landmark)
                .collect(),
            letters,
            has_lists: !game.rules().is_numeric()
                || varied.iter().any(|&own| !game.params[own].is_integer()),
            random: Rng::with_seed(29),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn now_and_then(&mut self, one_in: u8) -> bool {
        self.random.u8(..one_in) == 0
    }

    fn number(&mut self, top: i64) -> i64 {
        if !self.landmarks.is_empty() && self.now_and_then(5) {
            let landmark = self.landmarks[self.random.usize(..self.landmarks.len())];
            return landmark + self.random.i64(-top.min(4)..=top.min(4));
        }
        let top = self.pick(&[top, top, top.min(10)]);
        self.random.i64(0..=top)
    }

    /// Lists that are positive, rising or nearly level turn up far more often than by chance.
    fn list(&mut self, length: usize, top: i64) -> Vec<i64> {
        let floor = self.pick(&[0, 0, 1]);
        let item = |_| {
            let top = self.pick(&[top, top, 2]);
            self.random.i64(floor..=top.max(floor))
        };
        let mut items = Vec::from_iter((0..length).map(item));
        match self.random.u8(..6) {
            0 => items.sort_unstable(),
            1 => (0..length).for_each(|own| {
                items[own] = items[own] / 3
                    + 1
                    + own.checked_sub(1).map_or(floor - 1, |before| items[before]);
            }),
            _ => {}
        }
        items
    }

    fn value(&mut self, kind: FieldKind, is_signed: bool, length: usize, top: i64) -> Value {
        let shift = match is_signed && self.now_and_then(4) {
            true => self.pick(&[1, 1, 2, top]),
            false => 0,
        };
        let length = if self.now_and_then(4) {
            self.random.usize(..=6)
        } else {
            length
        };
        match kind {
            FieldKind::Number if self.has_lists => (self.number(length as i64 + 1) - shift).into(),
            FieldKind::Number => (self.number(top) - shift).into(),
            FieldKind::Text => {
                let mut letters = self.letters.clone();
                letters.extend(self.now_and_then(5).then_some(STRANGER));
                String::from_iter((0..length).map(|_| self.pick(&letters)))
                    .as_str()
                    .into()
            }
            _ => self
                .list(length, top)
                .into_iter()
                .map(|own| own - shift)
                .collect(),
        }
    }

    /// `None` where the draw is no position.
    pub(super) fn draw(&mut self, budget: &Budget) -> Option<Instance> {
        budget.count(DRAW_FUEL);
        let game = self.game.clone();
        let length = self.random.usize(..=6);
        let top = match self.has_lists {
            true => self.pick(&[1, 2, 3, 3, 6, 15, 31]),
            false => self.pick(&[3, 8, 20, 60, 150]),
        };
        let mut params = Vec::new();
        for param in self
            .varied
            .clone()
            .into_iter()
            .filter(|&own| !game.is_derived(own))
        {
            let most = self.pick(&[3, 6, 12]);
            let value = match game.params[param].class() {
                Class::Integer if self.now_and_then(8) => self.random.i64(-2..=0).into(),
                Class::Integer => self.random.i64(1..=most).into(),
                Class::Text => self.value(FieldKind::Text, false, length, top),
                Class::List => self.value(FieldKind::List, true, length, top),
            };
            params.push((param, value));
        }
        let fields = game.rules().fields.iter();
        let fields = fields
            .map(|own| self.value(own.kind, own.signed, length, top))
            .collect();
        let game = game.with_params(params, budget).ok()?;
        let position = Evaluator::new(&game, budget).admit(fields).ok()??;
        let is_right = game.rules().partisan && self.random.bool();
        Some(Instance {
            mover: if is_right {
                Player::Right
            } else {
                Player::Left
            },
            ..Instance::of(&game, position)
        })
    }
}
