//! Finds a wanted move among more than could be listed, by solving for the rule's variables.
//!
//! Numbers that the target is likely to hold are turned into values of each variable. The plain evaluator then makes
//! those moves and the pattern judges them, so a poor hint can cost a move but never gives a wrong one.

use std::ops::ControlFlow;

use super::{Guess, Law};
use crate::budget::Budget;
use crate::rules::{Evaluator, Expression, GO_ON, Game, Op, Position, Step, Value, operators};

/// A value that a move should leave.
pub(crate) struct Aim<'a> {
    guess: &'a Guess,
    wanted: Value,
    /// Numbers that the target is known to hold.
    pub(crate) numbers: Vec<Value>,
}

impl<'a> Aim<'a> {
    pub(crate) fn new(guess: &'a Guess, wanted: Value) -> Aim<'a> {
        Aim {
            guess,
            wanted,
            numbers: Vec::new(),
        }
    }
}

fn binary(op: Op, a: &Value, b: &Value) -> Option<Value> {
    operators::binary(op, a, b).ok()
}

/// The items at both ends of a long range and a few between, or some corners of a product.
pub(super) fn ends(lists: &[Value], is_product: bool) -> Vec<Value> {
    let item = |list: &Value, index: Value| operators::index(list, &(index, true)).ok();
    if is_product {
        let last: Vec<Value> = lists
            .iter()
            .filter_map(|list| item(list, Value::Int(-1)))
            .collect();
        let changed = |at: usize, index: i64| {
            Some(
                last[..at]
                    .iter()
                    .cloned()
                    .chain([item(&lists[at], index.into())?])
                    .chain(last[at + 1..].iter().cloned())
                    .collect(),
            )
        };
        return (0..last.len().min(32))
            .flat_map(|at| [0, 1, -2].map(|index| changed(at, index)))
            .flatten()
            .collect();
    }
    let size = operators::size(&lists[0]).unwrap_or(Value::Int(0));
    let between = [97, 7, 3, 2]
        .into_iter()
        .filter_map(|divisor| binary(Op::Div, &size, &divisor.into()));
    (0..24)
        .map(Value::Int)
        .chain(between)
        .chain((-8..0).map(Value::Int))
        .filter_map(|index| item(&lists[0], index))
        .collect()
}

/// The first move that `accepts`, among those near the ends of their ranges and those that leave one of `numbers`.
pub(crate) fn find_step(
    game: &Game,
    (position, left): (&Position, bool),
    numbers: &[Value],
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Option<Step> {
    let mut present = position.integers();
    present.sort_unstable();
    present.dedup();
    let guide = |lists: &[Value], is_product: bool| {
        let mut picks = ends(lists, is_product);
        if is_product {
            picks.extend(
                numbers
                    .iter()
                    .filter(|number| !number.is_integer())
                    .cloned(),
            );
            return picks;
        }
        let Value::Range(range) = &lists[0] else {
            return picks;
        };
        // In a long list, the item that this loop works on is the one at the top of its range.
        let top = range.0.plus(&range.1);
        let own = [top.minus(&1.into()), top];
        for number in numbers.iter().filter(|number| number.is_integer()) {
            picks.push(number.clone());
            for from in if present.len() > 24 {
                &own[..]
            } else {
                &present
            } {
                let gap = from.minus(number).max(number.minus(from));
                let units = [2, 3]
                    .map(Value::Int)
                    .into_iter()
                    .chain(present.iter().take(4).cloned())
                    .chain(game.params.iter().take(4).cloned());
                let exact = units.filter(|unit| {
                    numbers.len() < 64 && binary(Op::Mod, &gap, unit) == Some(0.into())
                });
                picks.extend(exact.filter_map(|unit| binary(Op::Div, &gap, &unit)));
                picks.extend(
                    gap.big()
                        .filter(|_| numbers.len() < 64)
                        .map(|gap| gap.sqrt().into()),
                );
                picks.push(gap);
            }
        }
        picks
    };
    let mut walker = Evaluator::new(game, budget);
    let mut found = None;
    walker.guide = Some(&guide);
    walker.left = left;
    let flow = walker.moves(position, &mut |walker, step| {
        if !accepts(&step) {
            return GO_ON;
        }
        found = Some(Step {
            variables: walker.variables(step.rule),
            ..step
        });
        Ok(ControlFlow::Break(()))
    });
    flow.ok().and(found)
}

/// The integers that a formula and its pieces give at a position.
fn pieces(
    expression: &Expression,
    evaluator: &mut Evaluator<'_>,
    position: &Position,
) -> Vec<Value> {
    let mut waiting = vec![&expression.expr];
    let mut found = Vec::new();
    evaluator.enter(&position.0);
    while let Some(expr) = waiting.pop() {
        let value = evaluator
            .eval(expr)
            .ok()
            .filter(|value| value.is_integer() || expr.is_closed());
        value
            .into_iter()
            .for_each(|value| value.integers(&mut found));
        if !matches!(expr.kind, crate::rules::Kind::Each { .. }) {
            waiting.extend(expr.children());
        }
    }
    found.truncate(96);
    found
}

/// Numbers that undo the usual pieces of a formula: a xor, a remainder, a quotient, a count of digits.
fn inverses(aim: &Aim<'_>, game: &Game, position: &Position, budget: &Budget) -> Vec<Value> {
    let wanted = &aim.wanted;
    let one = Value::Int(1);
    let mut present = position.integers();
    let mut evaluator = Evaluator::new(game, budget);
    let mut terms = aim.guess.expression().map_or(Vec::new(), |expression| {
        pieces(expression, &mut evaluator, position)
    });
    terms.extend(aim.guess.at(&mut evaluator, position));
    terms.sort_unstable();
    terms.dedup();
    let mut found: Vec<Value> = (-3..=3).map(|offset| wanted.plus(&offset.into())).collect();
    present.truncate(if present.len() > 24 {
        2000 / terms.len().max(1)
    } else {
        24
    });
    for term in &terms {
        found.extend([term.clone(), term.minus(&one), term.plus(&one)]);
        for from in &present {
            found.extend([
                from.xor(term),
                from.xor(term).xor(wanted),
                from.minus(term),
                from.plus(term),
            ]);
            found.extend([
                from.minus(&term.minus(wanted)),
                from.minus(&term.xor(wanted)),
            ]);
        }
    }
    if present.len() > 4 {
        // The move may have to mend the gap between two items.
        let gaps = present.windows(2).flat_map(|pair| {
            [0, 1].map(|less| (pair, pair[1].minus(&pair[0]).minus(&less.into())))
        });
        let changes = gaps.flat_map(|(pair, gap)| {
            terms
                .iter()
                .map(move |term| (pair, gap.xor(term).xor(wanted).minus(&gap)))
        });
        found.extend(
            changes.flat_map(|(pair, change)| [pair[1].plus(&change), pair[0].minus(&change)]),
        );
        return found;
    }
    for (from, modulus) in present
        .iter()
        .flat_map(|from| terms.iter().map(move |modulus| (from, modulus)))
    {
        let Some(rest) = binary(Op::Mod, from, modulus) else {
            continue;
        };
        for (base, unit) in [from.minus(&rest), from.minus(&rest).minus(modulus)]
            .iter()
            .flat_map(|base| terms.iter().chain([&one]).map(move |unit| (base, unit)))
        {
            let start = base.plus(&binary(Op::Mul, wanted, unit).unwrap_or(Value::Int(0)));
            found.extend([start.plus(unit).minus(&one), start]);
        }
    }
    let bits = present
        .iter()
        .filter_map(Value::big)
        .map(|number| number.bits())
        .max()
        .unwrap_or(0)
        .min(256);
    for seed in [
        one.clone(),
        wanted.clone(),
        wanted.plus(&one),
        wanted.plus(wanted).plus(&one),
    ] {
        let shifted = (0..=bits).filter_map(|shift| binary(Op::Shl, &seed, &shift.into()));
        found.extend(shifted.flat_map(|number| [number.minus(&one), number]));
    }
    found
}

/// A legal move to parts whose value under the guess is the wanted one.
pub(crate) fn steer(
    game: &Game,
    position: &Position,
    aim: &Aim<'_>,
    budget: &Budget,
) -> Option<Step> {
    let guess = aim.guess;
    let mut judge = Evaluator::new(game, budget);
    let accepts =
        &mut |step: &Step| guess.of_parts(&mut judge, &step.to).as_ref() == Some(&aim.wanted);
    let mut numbers = aim.numbers.clone();
    numbers.extend(
        guess
            .hints
            .iter()
            .flat_map(|hints| hints(game, position, &aim.wanted)),
    );
    if let Law::Automatic(automatic) = &guess.law {
        numbers.extend(automatic.hints(position, &aim.wanted));
    }
    let mut attempt = |mut numbers: Vec<Value>| {
        numbers.sort_unstable();
        numbers.dedup();
        find_step(game, (position, true), &numbers, budget, accepts)
    };
    attempt(numbers)
        .or_else(|| attempt(inverses(aim, game, position, budget)))
        .or_else(|| {
            let Law::Period(period) = &guess.law else {
                return None;
            };
            attempt(period.hints(&aim.wanted))
        })
}
