//! Sums, xors and counts over a stretch of a constant list, as the difference of two that were worked out in advance.
//!
//! This is done to the syntax, since it keeps errors as they are, and so serves rules that cannot be shown to have none.

use crate::budget::{Budget, MILLION};
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Evaluator, Expr, Game, Kind, Op, Rules, Slot, Span, Value,
};

/// A shorter list is as quickly added up.
const SHORTEST: usize = 16;
const FUEL: u64 = 500 * MILLION;

/// The places of a constant list that are added up.
enum Stretch<'a> {
    Slice(&'a Value, [Option<&'a Expr>; 2]),
    /// Indices, of which those below this count can be had.
    Range(usize, &'a [Expr; 2]),
}

/// What each place adds.
enum Addend<'a> {
    Itself,
    IfEqual(&'a Value),
    /// Of a comprehension. Without an item, 1 for each turn that passes.
    Turn(Slot, &'a [Clause], Option<&'a Expr>),
}

fn slice(list: &Expr) -> Option<Stretch<'_>> {
    let Kind::Slice(list, bounds) = &list.kind else {
        return None;
    };
    let [start, stop, None] = &**bounds else {
        return None;
    };
    Some(Stretch::Slice(
        list.constant()?,
        [start.as_ref(), stop.as_ref()],
    ))
}

/// The length of the longest constant list that is indexed.
fn longest(expr: &Expr) -> usize {
    let own = match &expr.kind {
        Kind::Index(pair) => pair[0].constant().and_then(Value::len),
        _ => None,
    };
    let inner = expr.children().into_iter().map(longest);
    inner.fold(own.unwrap_or(0), usize::max)
}

fn comprehension(each: &Expr, counts: bool) -> Option<(Stretch<'_>, Addend<'_>)> {
    let Kind::Each { item, clauses, .. } = &each.kind else {
        return None;
    };
    let [Clause::For(Binder::One { slot, .. }, source), filters @ ..] = &clauses[..] else {
        return None;
    };
    let mut apart = each.clone();
    *apart.children_mut()[0] = 0.into();
    let has_filters_only = filters.iter().all(|own| matches!(own, Clause::If(_)));
    // The item of a count is evaluated too, so it must be one that cannot fail.
    let is_plain = !counts || matches!(item.kind, Kind::Local(_) | Kind::Const(_));
    let stretch = match &source.kind {
        _ if !(apart.is_closed() && has_filters_only && is_plain) => return None,
        Kind::Range(ends) => Stretch::Range(longest(&apart), ends),
        _ => slice(source)?,
    };
    Some((
        stretch,
        Addend::Turn(*slot, filters, (!counts).then_some(item)),
    ))
}

fn recognise(expr: &Expr) -> Option<(Op, Stretch<'_>, Addend<'_>)> {
    let Kind::Call(builtin, arguments) = &expr.kind else {
        return None;
    };
    let (stretch, addend) = match (builtin, &arguments[..]) {
        (Builtin::Sum | Builtin::Xor, [list]) => match slice(list) {
            Some(stretch) => (stretch, Addend::Itself),
            None => comprehension(list, false)?,
        },
        (Builtin::Len, [list]) => comprehension(list, true)?,
        (Builtin::Count, [list, item]) => (slice(list)?, Addend::IfEqual(item.constant()?)),
        _ => return None,
    };
    let op = if *builtin == Builtin::Xor {
        Op::Xor
    } else {
        Op::Add
    };
    Some((op, stretch, addend))
}

impl Addend<'_> {
    fn of(&self, item: Value, evaluator: &mut Evaluator<'_>) -> Option<Value> {
        match self {
            Addend::Itself => Some(item),
            // In a string, `count` seeks a piece.
            Addend::IfEqual(sought) => {
                let is_alike = item.as_text().is_none()
                    || sought.as_text().is_some() && sought.len() == Some(1);
                is_alike.then(|| (item == **sought).into())
            }
            Addend::Turn(slot, filters, added) => {
                evaluator.set(*slot, item);
                for filter in *filters {
                    if !evaluator.holds(filter.expr()).ok()? {
                        return Some(0.into());
                    }
                }
                added.map_or(Some(1.into()), |added| evaluator.eval(added).ok())
            }
        }
    }
}

/// An end of a slice as a place in its list. One that is negative, and not meant to be, stays so.
fn place(end: &Expr, length: usize) -> Expr {
    let length = Expr::from(Value::from(length));
    let end = match &end.kind {
        Kind::FromEnd(end) => {
            let wrapped = length.clone().binary(Op::Add, (**end).clone());
            let is_negative = (**end).clone().compare(Cmp::Lt, 0);
            Expr::call(Builtin::Max, [wrapped, 0.into()]).when(is_negative, (**end).clone())
        }
        _ => end.clone(),
    };
    Expr::call(Builtin::Min, [end, length])
}

fn in_advance(expr: &Expr, evaluator: &mut Evaluator<'_>) -> Option<Expr> {
    let (op, stretch, addend) = recognise(expr)?;
    let items = match stretch {
        Stretch::Slice(list, _) => list.clone(),
        Stretch::Range(count, _) => Value::range(&0.into(), &Value::from(count).minus(&1.into())),
    };
    let length = items
        .len()
        .filter(|length| (SHORTEST..1 << 24).contains(length))?;
    let mut totals = vec![Value::Int(0)];
    for item in items.items() {
        let Some(added) = addend.of(item, evaluator).filter(Value::is_integer) else {
            break;
        };
        totals.push(crate::rules::operators::binary(op, totals.last()?, &added).ok()?);
    }
    // Past the first place that has an error there is no total, which is an error too.
    (2 * totals.len() > length).then_some(())?;
    let totals = Expr::from(Value::from(totals));
    let between = |start: Expr, stop: Expr| {
        let [before, through] = [start, stop].map(|end| totals.clone().index(end));
        through.binary(if op == Op::Add { Op::Sub } else { op }, before)
    };
    Some(match stretch {
        Stretch::Slice(_, [start, stop]) => {
            let start = start.map_or(0.into(), |start| place(start, length));
            let stop = stop.map_or(Value::from(length).into(), |stop| place(stop, length));
            between(Expr::call(Builtin::Min, [start, stop.clone()]), stop)
        }
        Stretch::Range(_, [low, high]) => {
            let has_turns = low.clone().compare(Cmp::Le, high.clone());
            between(low.clone(), high.clone().binary(Op::Add, 1)).when(has_turns, 0.into())
        }
    })
}

/// Rewrites rules whose constants are folded, and says where.
pub(super) fn sum_in_advance(game: &Game, rules: &mut Rules, budget: &Budget) -> Vec<Span> {
    // With fuel of its own, the result is the same however much the caller has left.
    let summing = budget.for_finishing(FUEL);
    let mut evaluator = Evaluator::new(game, &summing);
    let mut places = Vec::new();
    let mut change = |expr: &mut Expr| {
        if let Some(quicker) = in_advance(expr, &mut evaluator) {
            places.push(expr.span);
            expr.kind = quicker.kind;
        }
    };
    rules.exprs_mut().for_each(|expr| expr.rewrite(&mut change));
    for def in &mut rules.defs {
        def.body.rewrite(&mut change);
    }
    evaluator.flush();
    budget.count(summing.spent());
    places
}
