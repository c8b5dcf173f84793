//! Cuts a very long loop short where its later turns could only make a field negative.

use super::affine::range_ends;
use super::specialise::{cannot_fail, fold};
use crate::rules::{Binder, Builtin, Clause, Expr, Game, Kind, Op, Part, Rule, Slot};

/// A shorter constant range is left as it is, for the methods that want constant takes.
const LONG: i64 = 1 << 20;

/// Whether it is at least the variable, where that is positive.
fn outgrows(count: &Expr, slot: Slot) -> bool {
    let is_factor = |expr: &Expr| outgrows(expr, slot) || expr.number() > Some(0);
    match &count.kind {
        Kind::Binary(Op::Mul, factors) => factors.iter().all(is_factor) && count.reads(slot),
        kind => matches!(kind, Kind::Local(other) if *other == slot),
    }
}

/// The list of the rule's last loop, ended at a field that the variable is taken from.
fn clipped(game: &Game, rule: &Rule) -> Option<(usize, Expr)> {
    let at = rule
        .clauses
        .iter()
        .rposition(|clause| clause.binder().is_some())?;
    let (Clause::For(Binder::One { slot, .. }, list), [Part::Fields(target)]) =
        (&rule.clauses[at], &rule.parts[..])
    else {
        return None;
    };
    let Kind::Range(ends) = &list.kind else {
        return None;
    };
    let is_long = range_ends(&fold(game, list))?[1]
        .constant()
        .is_some_and(|high| high.is_integer() && *high > LONG.into());
    // The turns that are cut must hide no error.
    let mut later = rule.clauses[at + 1..]
        .iter()
        .map(Clause::expr)
        .chain(target);
    if !is_long || !later.all(|expr| cannot_fail(&fold(game, expr))) {
        return None;
    }
    let heap = target
        .iter()
        .zip(&game.rules().fields)
        .find_map(|(expr, field)| match &expr.kind {
            Kind::Binary(Op::Sub, operands) if !field.signed && outgrows(&operands[1], *slot) => {
                Some(&operands[0])
            }
            _ => None,
        });
    let heap = heap.filter(
        |heap| matches!(heap.kind, Kind::Field(index) if !game.rules().fields[index].signed),
    )?;
    let high = Expr {
        kind: Kind::Call(Builtin::Min, vec![ends[1].clone(), heap.clone()]),
        span: ends[1].span,
    };
    Some((
        at,
        Expr {
            kind: Kind::Range(Box::new([ends[0].clone(), high])),
            span: list.span,
        },
    ))
}

/// The same game, in which `move n - k for k in 1..10**9` takes no longer than the heap is large.
pub(crate) fn clip(game: &Game) -> Game {
    let moves = game
        .rules()
        .moves
        .iter()
        .filter(|_| game.rules().is_numeric())
        .enumerate();
    let changes: Vec<_> = moves
        .filter_map(|(index, rule)| Some((index, clipped(game, rule)?)))
        .collect();
    if changes.is_empty() {
        return game.clone();
    }
    let mut rules = game.rules().clone();
    changes
        .into_iter()
        .for_each(|(index, (at, list))| *rules.moves[index].clauses[at].expr_mut() = list);
    game.with_rules(rules)
}
