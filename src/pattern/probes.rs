//! Positions that no table reaches, at which a law is tried against the rules.

use std::sync::Arc;

use super::{Extent, Input, Instance, Params, Property, Scope, gather_letters};
use crate::Player;
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::rules::{
    Binder, Builtin, Clause, Evaluator, Expr, Field, FieldKind, Game, Item, Kind, Part, Position,
    Value,
};

/// The sizes of the numbers in the rules, and in the params that a scope holds fixed.
pub(super) struct Constants {
    /// Those at which play may change its ways.
    pub(super) deciding: Vec<Value>,
    /// Those that are only gained as points.
    pub(super) points: Vec<Value>,
}

/// The values of the largest pieces of these expressions that read nothing but the fixed params.
fn closed_values(
    game: &Game,
    mut waiting: Vec<&Expr>,
    is_fixed: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Vec<Value> {
    let budget = budget.with_fuel(100 * MILLION);
    let mut evaluator = Evaluator::new(game, &budget);
    let mut found = Vec::new();
    while let Some(expr) = waiting.pop() {
        let mut varies = |kind: &Kind| matches!(kind, Kind::Param(index) if !is_fixed(*index));
        let is_constant = expr.is_closed() && !game.rules().reaches(expr, &mut varies);
        match is_constant.then(|| evaluator.eval(expr)) {
            Some(Ok(value)) => found.push(value),
            _ => waiting.extend(expr.children()),
        }
    }
    found
}

/// The expressions that decide which moves there are, and those that only give points.
fn deciding_and_scoring(game: &Game) -> (Vec<&Expr>, Vec<&Expr>) {
    let rules = game.rules();
    let named = rules
        .lets
        .iter()
        .chain(&rules.defs)
        .map(|named| &named.body);
    let starts = rules.start.iter().flat_map(Part::exprs);
    let is_score = |expr: &&Expr| {
        rules
            .moves
            .iter()
            .flat_map(|rule| &rule.score)
            .any(|score| std::ptr::eq(score, *expr))
    };
    let (scoring, mut deciding): (Vec<_>, Vec<_>) =
        rules.exprs().chain(named).chain(starts).partition(is_score);
    let mut waiting = scoring.clone();
    while let Some(expr) = waiting.pop() {
        match expr.kind {
            Kind::Compare(..) | Kind::Call(..) => deciding.push(expr),
            _ => waiting.extend(expr.children()),
        }
    }
    (deciding, scoring)
}

/// The values that the rules spell out, without their params.
pub(crate) fn rule_constants(game: &Game, budget: &Budget) -> Vec<Value> {
    let (deciding, scoring) = deciding_and_scoring(game);
    closed_values(game, [deciding, scoring].concat(), &|_| false, budget)
}

impl Constants {
    pub(super) fn of(game: &Game, scope: &Scope, budget: &Budget) -> Constants {
        let is_fixed = |index: usize| !scope.leaves_free(index);
        let sizes = |exprs| {
            let values = closed_values(game, exprs, &is_fixed, budget);
            values.iter().map(super::magnitude).collect()
        };
        let (deciding, scoring) = deciding_and_scoring(game);
        Constants {
            deciding: sizes(deciding),
            points: sizes(scoring),
        }
    }
}

/// The letters that the rules name, with `a` and `b` if those are fewer than two.
pub(crate) fn letters(game: &Game) -> Vec<char> {
    let mut letters = Vec::new();
    game.constants()
        .iter()
        .for_each(|constant| gather_letters(constant, &mut letters));
    letters.sort_unstable();
    letters.dedup();
    if letters.len() < 2 {
        letters.extend(['a', 'b']);
        letters.sort_unstable();
        letters.dedup();
    }
    letters
}

fn random_text(length: usize, letters: &[char], random: &mut fastrand::Rng) -> Value {
    let text = (0..length).map(|_| letters[random.usize(..letters.len())]);
    Value::Text(Arc::new(text.collect()))
}

/// The length of the rows of a field, where a move shows it by naming their items, as in `for x, y in pairs`.
fn row_width(game: &Game) -> Option<usize> {
    let rules = game.rules();
    let is_field = |expr: &Expr| matches!(expr.kind, Kind::Field(_));
    let mut clauses = rules.moves.iter().flat_map(|rule| &rule.clauses);
    clauses.find_map(|clause| {
        let binder = match (clause, &clause.expr().kind) {
            (Clause::For(binder, _), Kind::Field(_)) => binder,
            (Clause::Let(binder, _), Kind::Index(pair)) if is_field(&pair[0]) => binder,
            (Clause::For(Binder::Many(pair, _), _), Kind::Call(Builtin::Enumerate, lists))
                if is_field(&lists[0]) =>
            {
                pair.last()?
            }
            _ => return None,
        };
        match binder {
            Binder::Many(items, _) => Some(items.len()),
            Binder::One { .. } => None,
        }
    })
}

/// A position whose lists have about this length, and whose numbers are at most `top`.
fn random_fields(
    game: &Game,
    length: usize,
    top: i64,
    letters: &[char],
    random: &mut fastrand::Rng,
) -> Vec<Value> {
    let floor = i64::from(random.u8(0..3) == 0).min(top);
    let fields = game.rules().fields.iter().map(|field| {
        let least = if field.signed { -top } else { floor };
        match field.kind {
            FieldKind::Number => random.i64(least..=top).into(),
            FieldKind::Text => {
                let length = (2 * length).saturating_sub(random.usize(..2));
                random_text(length, letters, random)
            }
            FieldKind::List | FieldKind::Bag => {
                (0..length).map(|_| random.i64(least..=top)).collect()
            }
            FieldKind::Grid => {
                let rows = random.usize(1..=(2 * length).isqrt().max(1));
                let columns = (2 * length).saturating_sub(random.usize(..2)) / rows;
                let rows = if columns == 0 { 0 } else { rows };
                (0..rows)
                    .map(|_| random_text(columns, letters, random))
                    .collect()
            }
            FieldKind::ListOf(Item::Text) | FieldKind::BagOf(Item::Text) => (0..length)
                .map(|_| random_text(random.usize(1..=3), letters, random))
                .collect(),
            FieldKind::ListOf(Item::List) | FieldKind::BagOf(Item::List) => {
                let width = row_width(game).unwrap_or_else(|| random.usize(1..=3));
                let row = |_| Value::from_iter((0..width).map(|_| random.i64(least..=top)));
                (0..length).map(row).collect()
            }
        }
    });
    fields.collect()
}

/// Fields that hold a constant, or a number beside one.
fn beside(
    game: &Game,
    constants: &[Value],
    letters: &[char],
    random: &mut fastrand::Rng,
) -> Vec<Vec<Value>> {
    let fields = &game.rules().fields;
    let mut numbers = Vec::new();
    constants
        .iter()
        .for_each(|constant| constant.integers(&mut numbers));
    let mut found = Vec::new();
    // A list or a run of constants may be a whole position.
    for run in numbers
        .windows(fields.len())
        .take(64)
        .filter(|_| fields.len() > 1)
    {
        found.extend([run.to_vec(), run.iter().rev().cloned().collect()]);
    }
    let lists = constants
        .iter()
        .filter_map(Value::as_list)
        .flatten()
        .filter_map(Value::as_list);
    found.extend(lists.take(256).map(|list| match fields.len() {
        1 => vec![list.to_vec().into()],
        _ => list.to_vec(),
    }));

    numbers.sort_unstable();
    numbers.dedup();
    let (large, mut small): (Vec<Value>, Vec<Value>) = numbers
        .into_iter()
        .partition(|number| super::magnitude(number) > Value::Int(12));
    small.truncate(4);
    small.extend((-2..=3).map(Value::Int));
    for constant in large.iter().rev().step_by(large.len().div_ceil(24).max(1)) {
        let others = [(); 3].map(|()| large[random.usize(..large.len())].clone());
        for offset in small.iter().chain(&others).chain([constant]) {
            for axis in 0..fields.len() {
                let mut values = random_fields(game, random.usize(1..5), 9, letters, random);
                for (field, value) in values.iter_mut().enumerate() {
                    let number = match field == axis {
                        true => constant.plus(offset),
                        false if random.u8(0..3) == 0 => constant.plus(&small[field % small.len()]),
                        false => continue,
                    };
                    match fields[field].kind {
                        FieldKind::Number => *value = number,
                        FieldKind::List | FieldKind::Bag => {
                            *value = value.items().skip(1).chain([number]).collect()
                        }
                        _ => {}
                    }
                }
                found.push(values);
            }
        }
    }
    found
}

/// Large positions of a game that lie in a scope: those beside a constant of the rules, of the
/// params or of `more_constants`, and random ones up to 10^18.
pub(crate) fn probes(
    game: &Game,
    scope: &Scope,
    more_constants: &[Value],
    budget: &Budget,
) -> (Vec<Instance>, Vec<Instance>) {
    if scope.is_opening() || scope.extent == Extent::Sum {
        return (Vec::new(), Vec::new());
    }
    let fields = &game.rules().fields;
    let letters = letters(game);
    let mut random = fastrand::Rng::with_seed(13);
    // Params that vary were tried at every small size, so they mark no place of their own.
    let mut constants = match scope.params {
        Params::Only(_) => game.constants(),
        Params::Any => rule_constants(game, budget),
    };
    constants.extend_from_slice(more_constants);
    for property in &scope.properties {
        if let Property::Held(_, value) = property {
            constants.push(value.clone());
        }
    }
    let critical = beside(game, &constants, &letters, &mut random);
    // The sizes double every four rounds, up to 2^61.
    let scattered = (0..232).map(|round| {
        let past_the_table = if fields.len() == 1 { 1 << 14 } else { 0 };
        let is_large = game.rules().is_numeric() || round % 4 > 0;
        let top = if is_large {
            (1_i64 << (4 + round / 4)) + past_the_table
        } else {
            3
        };
        random_fields(game, random.usize(1..14), top, &letters, &mut random)
    });
    let scattered: Vec<Vec<Value>> = scattered.collect();

    let admitting = budget.with_fuel(50 * MILLION);
    let mut evaluator = Evaluator::new(game, &admitting);
    let mut admit = |mut values: Vec<Value>| {
        if values.len() != fields.len() {
            return None;
        }
        let mut mover = if game.rules().partisan && random.bool() {
            Player::Right
        } else {
            Player::Left
        };
        for property in &scope.properties {
            match property {
                Property::Held(Input::Field(field), value) => values[*field] = value.clone(),
                Property::Mover(held) => mover = *held,
                _ => {}
            }
        }
        let instance = Instance {
            mover,
            ..Instance::of(game, evaluator.admit(values).ok()??)
        };
        scope.covers(&instance).then_some(instance)
    };
    let critical = critical.into_iter().filter_map(&mut admit).collect();
    (critical, scattered.into_iter().filter_map(admit).collect())
}

/// Up to `count` of the smallest positions, smallest first: all of a cube where the fields are
/// integers, and otherwise those that many tiny draws meet.
pub(crate) fn small_positions(game: &Game, count: usize, budget: &Budget) -> Vec<Position> {
    let mut evaluator = Evaluator::new(game, budget);
    let mut random = fastrand::Rng::with_seed(23);
    let letters = letters(game);
    let fields = &game.rules().fields;
    let mut drawn = Vec::new();
    if game.rules().is_numeric() {
        let side = ((count as f64).powf(1.0 / fields.len() as f64) as usize).max(2);
        for cell in 0..side.saturating_pow(fields.len() as u32).min(count) {
            let digits = std::iter::successors(Some(cell), |rest| Some(rest / side))
                .map(|rest| (rest % side) as i64);
            let number = |(field, digit): (&Field, i64)| {
                Value::Int(if field.signed {
                    digit - side as i64 / 2
                } else {
                    digit
                })
            };
            drawn.push(fields.iter().zip(digits).map(number).collect());
        }
    } else {
        for (length, top) in
            (0..=6).flat_map(|length| [0, 1, 2, 3, 4, 6, 9_i64].map(|top| (length, top)))
        {
            let lists = (top + 1).pow(length as u32);
            let draws = if lists < 5000 {
                12 * lists.clamp(16, 130)
            } else {
                0
            };
            drawn.extend(
                (0..draws).map(|_| random_fields(game, length, top, &letters, &mut random)),
            );
        }
    }
    let mut positions: Vec<Position> = drawn
        .into_iter()
        .filter_map(|fields| evaluator.admit(fields).ok()?)
        .collect();
    positions.arrange_by(|position| (position.size(), position.clone()));
    positions.dedup();
    positions.truncate(count);
    positions
}
