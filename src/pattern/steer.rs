//! Finds a wanted move among more than could be listed, by solving for the rule's variables.
//!
//! Numbers that the target is likely to hold are turned into values of each variable. The plain
//! evaluator then makes those moves and the law judges them, so a poor hint can cost a move but
//! never gives a wrong one.

use std::ops::ControlFlow;

use super::{Extent, Instance, Law, Statement, long_lists};
use crate::budget::Budget;
use crate::rules::{Evaluator, Expr, GO_ON, Guide, Kind, Op, Step, Value, ends_first, operators};
use crate::value::{Choice, GameValue};

/// What came of seeking a move.
pub(crate) enum Search {
    /// The part, and the move in it.
    Found(usize, Step),
    /// Every hint was tried.
    Fruitless,
    CutShort,
}

/// What is known of the move that is sought.
#[derive(Default)]
pub(crate) struct Aim {
    /// Numbers, or whole lists, that its target is likely to hold.
    pub(crate) numbers: Vec<Value>,
    /// Numbers by which it is likely to change an item, as a difference or as a xor.
    pub(crate) changes: Vec<Value>,
}

/// With more numbers than this, a position is too long for hints that pair each with each.
const SHORT: usize = 24;

fn binary(op: Op, a: &Value, b: &Value) -> Option<Value> {
    operators::binary(op, a, b).ok()
}

fn item(list: &Value, index: Value) -> Option<Value> {
    operators::index(list, &(index, true)).ok()
}

/// The items at both ends of a long range and a few between, or some corners of a product.
pub(super) fn ends(lists: &[Value], is_product: bool) -> Vec<Value> {
    if is_product {
        return corners(lists);
    }
    let size = operators::size(&lists[0]).unwrap_or(Value::Int(0));
    let between = [97, 7, 3, 2].map(|divisor| binary(Op::Div, &size, &divisor.into()));
    let first = (0..24).map(Value::Int);
    let last = (-8..0).map(Value::Int);
    let indices = first.chain(between.into_iter().flatten()).chain(last);
    indices.filter_map(|index| item(&lists[0], index)).collect()
}

/// The picks that differ in one place from the last items of all the lists, or from the first.
fn corners(lists: &[Value]) -> Vec<Value> {
    let mut picks = Vec::new();
    for (base, others) in [(-1, [0, 1, -2]), (0, [-1, -2, 1])] {
        let base: Vec<Value> = lists
            .iter()
            .filter_map(|list| item(list, base.into()))
            .collect();
        for place in 0..base.len().min(32) {
            for other in others
                .into_iter()
                .filter_map(|index| item(&lists[place], index.into()))
            {
                let mut pick = base.clone();
                pick[place] = other;
                picks.push(pick.into());
            }
        }
    }
    picks
}

/// The values of a variable over `low..=high` that may make one of the changes. The item that the
/// loop works on is at the top of its range, or is the size of the range.
fn changing(low: &Value, high: &Value, changes: &[Value]) -> Vec<Value> {
    let above = high.plus(&1.into());
    let size = above.minus(low);
    let mut picks = vec![
        low.clone(),
        high.clone(),
        low.plus(&1.into()),
        high.minus(&1.into()),
    ];
    for change in changes {
        picks.extend([
            change.clone(),
            low.plus(change),
            high.minus(change),
            above.minus(change),
        ]);
        for own in [high, &above, &size] {
            let changed = own.xor(change);
            picks.extend([own.minus(&changed), low.plus(&changed), changed]);
        }
    }
    picks.sort_unstable();
    picks.dedup();
    picks
}

/// The values of a variable that may leave one of the numbers, from one of those that are there.
fn leaving(numbers: &[Value], present: &[Value], units: &[Value]) -> Vec<Value> {
    let mut picks = Vec::new();
    for number in numbers.iter().filter(|number| number.is_integer()) {
        picks.push(number.clone());
        for from in present {
            let gap = from.minus(number).max(number.minus(from));
            if numbers.len() < 64 {
                let exact = units
                    .iter()
                    .filter(|unit| binary(Op::Mod, &gap, unit) == Some(0.into()));
                picks.extend(exact.filter_map(|unit| binary(Op::Div, &gap, unit)));
                picks.extend(gap.big().map(|gap| gap.sqrt().into()));
            }
            picks.push(gap);
        }
    }
    picks
}

/// The first move in a part that `accepts`, among those near the ends of their ranges and those
/// that the aim suggests.
pub(crate) fn find_step(
    instance: &Instance,
    part: usize,
    aim: &Aim,
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Search {
    let position = &instance.parts[part];
    let mut present = position.integers();
    present.sort_unstable();
    present.dedup();
    let params = instance.game.params.iter();
    let mut units = vec![Value::Int(2), Value::Int(3)];
    units.extend(
        present
            .iter()
            .take(4)
            .chain(params.clone().take(4))
            .cloned(),
    );
    let longest = position
        .0
        .iter()
        .chain(params)
        .filter_map(Value::len)
        .max()
        .unwrap_or(0);
    let guide = |lists: &[Value], is_product: bool| {
        if is_product {
            let whole = aim.numbers.iter().filter(|number| !number.is_integer());
            return whole.cloned().chain(corners(lists)).collect();
        }
        let Value::Range(range) = &lists[0] else {
            return ends(lists, false);
        };
        // A range that is no longer than a list is likely to hold its indices.
        if range.1 <= (longest + 2).into() {
            return ends_first(&lists[0]);
        }
        let above = range.0.plus(&range.1);
        let high = above.minus(&1.into());
        let mut picks = changing(&range.0, &high, &aim.changes);
        if present.len() <= SHORT {
            picks.extend(ends(lists, false));
            picks.extend(leaving(&aim.numbers, &present, &units));
        } else {
            picks.extend(leaving(&aim.numbers, &[high, above], &units));
        }
        picks
    };
    guided_step(
        instance,
        part,
        (&guide, Evaluator::WALKABLE),
        budget,
        accepts,
    )
}

/// The first move in a part that `accepts`, among those that a guide picks from each range of more than so many items.
pub(super) fn guided_step(
    instance: &Instance,
    part: usize,
    (guide, walkable): (Guide<'_>, usize),
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Search {
    let mut walker = instance.evaluator(budget);
    walker.guide = Some(guide);
    walker.walkable = walkable;
    let mut found = None;
    let flow = walker.moves(&instance.parts[part], &mut |walker, step| {
        if !accepts(&step) {
            budget.check()?;
            return GO_ON;
        }
        found = Some(Step {
            variables: walker.variables(step.rule),
            ..step
        });
        Ok(ControlFlow::Break(()))
    });
    match (found, flow) {
        (Some(step), _) => Search::Found(part, step),
        (None, Ok(_)) => Search::Fruitless,
        (None, Err(_)) => Search::CutShort,
    }
}

/// A formula and its pieces that may be integers and read no variable of its own, the outer ones first.
pub(super) fn integer_pieces(formula: &Expr) -> Vec<&Expr> {
    let mut pieces = pieces_outside_loops(formula);
    pieces.retain(|own| own.constant().is_none() && !matches!(own.kind, Kind::Compare(..)));
    pieces
}

fn pieces_outside_loops(formula: &Expr) -> Vec<&Expr> {
    let mut waiting = vec![formula];
    let mut pieces = Vec::new();
    while let Some(expr) = waiting.pop() {
        pieces.push(expr);
        if !matches!(expr.kind, Kind::Each { .. }) {
            waiting.extend(expr.children());
        }
    }
    pieces
}

/// The integers that a formula and its pieces give.
fn pieces(formula: &Expr, instance: &Instance, budget: &Budget) -> Vec<Value> {
    let mut found = Vec::new();
    for expr in pieces_outside_loops(formula) {
        let value = instance.evaluate(expr, budget);
        if let Some(value) = value.filter(|value| value.is_integer() || expr.is_closed()) {
            value.integers(&mut found);
        }
    }
    found.truncate(96);
    found
}

/// The law's value, and the numbers that it works out on the way.
pub(super) fn terms(law: &Law, instance: &Instance, budget: &Budget) -> Vec<Value> {
    let mut terms = match law {
        Law::Formula(formula) => pieces(formula, instance, budget),
        Law::Procedure(procedure) => procedure.terms(instance, budget),
        Law::Periodic(_) | Law::Automatic(_) => Vec::new(),
    };
    terms.extend(law.at(instance, budget));
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// Numbers that undo the usual pieces of a formula: a xor, a remainder, a quotient, a count of digits.
fn inverses(terms: &[Value], present: &[Value], wanted: &Value) -> Vec<Value> {
    let one = Value::Int(1);
    let mut found: Vec<Value> = (-3..=3).map(|offset| wanted.plus(&offset.into())).collect();
    for term in terms {
        found.extend([term.clone(), term.minus(&one), term.plus(&one)]);
        for from in present {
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
    // The move may have to mend the gap between two items.
    for pair in present.windows(2).filter(|_| present.len() > 2) {
        for gap in [pair[1].minus(&pair[0]), pair[1].minus(&pair[0]).minus(&one)] {
            for change in terms
                .iter()
                .map(|term| gap.xor(term).xor(wanted).minus(&gap))
            {
                found.extend([pair[1].plus(&change), pair[0].minus(&change)]);
            }
        }
    }
    if present.len() > 4 {
        return found;
    }
    for (from, modulus) in present
        .iter()
        .flat_map(|from| terms.iter().map(move |modulus| (from, modulus)))
    {
        let Some(rest) = binary(Op::Mod, from, modulus) else {
            continue;
        };
        for base in [from.minus(&rest), from.minus(&rest).minus(modulus)] {
            for unit in terms.iter().chain([&one]) {
                let start = base.plus(&binary(Op::Mul, wanted, unit).unwrap_or(Value::Int(0)));
                found.extend([start.plus(unit).minus(&one), start]);
            }
        }
    }
    let bits = present
        .iter()
        .filter_map(Value::big)
        .map(|number| number.bits());
    let bits = bits.max().unwrap_or(0).min(256);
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

/// A move in one part that `accepts`, by ever wider hints from a law that should give `wanted` for
/// what the move leaves.
pub(crate) fn steer(
    law: &Law,
    instance: &Instance,
    part: usize,
    wanted: &Value,
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Search {
    let terms = terms(law, instance, budget);
    let mut changes: Vec<Value> = terms
        .iter()
        .flat_map(|term| [term.clone(), term.xor(wanted)])
        .collect();
    changes.sort_unstable();
    changes.dedup();
    if long_lists::long_list(&instance.parts[part]).is_some() {
        // The greatest are the least likely to be a length or a constant.
        let greatest_first = Vec::from_iter(changes.iter().rev().cloned());
        match long_lists::find_step(instance, part, &greatest_first, budget, accepts) {
            Search::Fruitless => {}
            other => return other,
        }
    }
    changes.retain(|change| *change > Value::Int(1));
    let present = instance.parts[part].integers();
    let mut result = Search::Fruitless;
    for pass in 0..4 {
        let mut numbers = match (pass, law) {
            (0, _) => law.hints(instance, wanted, budget),
            (1, _) if !changes.is_empty() => Vec::new(),
            (2, _) if present.len() <= SHORT => inverses(&terms, &present, wanted),
            (3, Law::Periodic(periodic)) => periodic.hints(wanted),
            _ => continue,
        };
        numbers.sort_unstable();
        numbers.dedup();
        let changes = if pass == 1 {
            changes.clone()
        } else {
            Vec::new()
        };
        // A pass through a long list may be in vain, so it leaves fuel for the next.
        let share = budget.with_fuel(budget.fuel_left().unwrap_or(u64::MAX) / [4, 2, 1, 1][pass]);
        match find_step(instance, part, &Aim { numbers, changes }, &share, accepts) {
            found @ Search::Found(..) => return found,
            Search::CutShort => result = Search::CutShort,
            Search::Fruitless => {}
        }
    }
    result
}

/// The value of what a move leaves: by a `last mover` line if one holds, and otherwise by the law.
pub(crate) fn value_after<V: GameValue>(
    statement: &Statement,
    after: &Instance,
    budget: &Budget,
) -> Option<V> {
    match after.ending(budget).ok()? {
        Some(outcome) => V::of_ending(outcome),
        None => statement.value(after, budget),
    }
}

/// A move that gets all that an instance of this value offers. `replies` values what moves leave.
pub(crate) fn find_move<V: GameValue>(
    replies: &Statement,
    instance: &Instance,
    value: &V,
    budget: &Budget,
) -> Search {
    let keeps = |step: &Step, leaves: Option<V>| {
        leaves.is_some_and(|leaves| {
            value.is_kept_by(&Choice {
                points: step.score.clone(),
                leaves,
            })
        })
    };
    let searches: Box<dyn Iterator<Item = Search>> =
        if replies.scope.extent == Extent::Sum || instance.parts.len() == 1 {
            let wanted = value
                .aims(value)
                .into_iter()
                .next()
                .unwrap_or(Value::Int(0));
            Box::new((0..instance.parts.len()).map(move |part| {
                steer(&replies.law, instance, part, &wanted, budget, &mut |step| {
                    keeps(
                        step,
                        value_after(replies, &instance.after(part, step), budget),
                    )
                })
            }))
        } else {
            let values = instance.each_part().map(|own| replies.value(&own, budget));
            let Some(values) = values.collect::<Option<Vec<V>>>() else {
                return Search::CutShort;
            };
            let aims = |part: usize| {
                value
                    .aims(&values[part])
                    .into_iter()
                    .map(move |aim| (part, aim))
            };
            let aims: Vec<(usize, Value)> = (0..values.len()).flat_map(aims).take(16).collect();
            Box::new(aims.into_iter().map(move |(part, wanted)| {
                let rules = instance.game.rules();
                let rest = V::sum([&values[..part], &values[part + 1..]].concat(), rules);
                let own = instance.with_parts(vec![instance.parts[part].clone()]);
                let search = steer(&replies.law, &own, 0, &wanted, budget, &mut |step| {
                    let left = replies.value(&own.after(0, step), budget);
                    keeps(
                        step,
                        left.zip(rest.clone())
                            .and_then(|both| V::sum(vec![both.0, both.1], rules)),
                    )
                });
                match search {
                    Search::Found(_, step) => Search::Found(part, step),
                    other => other,
                }
            }))
        };
    let mut result = Search::Fruitless;
    for search in searches {
        match search {
            Search::Found(..) => return search,
            Search::CutShort if budget.check().is_err() => return search,
            Search::CutShort => result = search,
            Search::Fruitless => {}
        }
    }
    result
}
