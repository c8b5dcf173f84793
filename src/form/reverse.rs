//! The same rules with their loops run from the other end, for a sweep that stops at the first winning move.

use super::affine::range_ends;
use crate::rules::{Binder, Clause, Expr, Game, Kind, Op, Part, Rule};

/// Whether it is never negative, given the fields and these loops.
fn is_natural(expr: &Expr, game: &Game, clauses: &[Clause]) -> bool {
    let counts_up = |slot| {
        clauses.iter().any(|clause| match clause {
            Clause::For(Binder::One { slot: own, .. }, list) if *own == slot => {
                range_ends(list).is_some_and(|[low, _]| low.number() >= Some(0))
            }
            _ => false,
        })
    };
    !expr.has(&mut |kind| match kind {
        Kind::Const(value) => !value.is_integer() || value.is_negative(),
        Kind::Field(index) => game.rules().fields[*index].signed,
        Kind::Local(slot) => !counts_up(*slot),
        _ => !matches!(kind, Kind::Binary(Op::Add | Op::Mul | Op::Div | Op::Pow, _)),
    })
}

/// Whether no field can grow. Then every winning move brings the end nearer, whichever the sweep found.
fn only_lowers(rule: &Rule, game: &Game) -> bool {
    let [Part::Fields(target)] = &rule.parts[..] else {
        return false;
    };
    target
        .iter()
        .enumerate()
        .all(|(axis, expr)| match &expr.kind {
            Kind::Binary(Op::Sub, operands) => {
                operands[0].is_field(axis) && is_natural(&operands[1], game, &rule.clauses)
            }
            _ => expr.is_field(axis),
        })
}

/// `None` unless there is a loop over a range to turn round, and no move raises a field.
pub(crate) fn reverse_loops(game: &Game) -> Option<Game> {
    let mut rules = game.rules().clone();
    if !rules.moves.iter().all(|rule| only_lowers(rule, game)) {
        return None;
    }
    for rule in &mut rules.moves {
        let mut turn = |clause: Clause| {
            let (Clause::For(variable @ Binder::One { span, .. }, list), Some([low, high])) = (
                &clause,
                range_ends(clause.expr()).filter(|_| !clause.expr().is_closed()),
            ) else {
                return vec![clause];
            };
            let [top, counter] = [rules.slots, rules.slots + 1];
            let span = *span;
            let binder = |slot| Binder::One {
                name: String::new(),
                slot,
                span,
            };
            let make = |kind| Expr { kind, span };
            let binary = |op, a, b| make(Kind::Binary(op, Box::new([a, b])));
            let mirrored = binary(
                Op::Sub,
                make(Kind::Local(top)),
                binary(Op::Sub, make(Kind::Local(counter)), low.clone()),
            );
            let range = Expr {
                kind: Kind::Range(Box::new([low, make(Kind::Local(top))])),
                span: list.span,
            };
            rules.slots += 2;
            vec![
                Clause::Let(binder(top), high),
                Clause::For(binder(counter), range),
                Clause::Let(variable.clone(), mirrored),
            ]
        };
        rule.clauses = std::mem::take(&mut rule.clauses)
            .into_iter()
            .flat_map(&mut turn)
            .collect();
    }
    (rules.slots > game.rules().slots).then(|| game.with_rules(rules))
}
