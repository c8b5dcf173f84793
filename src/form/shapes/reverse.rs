//! The same rules with their loops run from the other end, for a sweep that stops at the first
//! winning move.

use crate::form::{Atom, Condition, Facts, Form, Move, Term, range_ends};
use crate::rules::{Binder, Clause, Expr, Game, Kind, Op, Slot};

/// Whether no field can grow. Then every winning move brings the end nearer, whichever the sweep found.
pub(super) fn only_lowers(lowered: &Move, facts: &Facts) -> bool {
    let known = facts.with(lowered.guard.iter().cloned());
    let stays_below = |(axis, field): (usize, &Term)| {
        known.imply(&Condition::at_most(field, &Atom::Field(axis).into()))
    };
    let target = lowered.target();
    target.is_some_and(|target| target.iter().enumerate().all(stays_below))
}

/// The clauses that run a loop over a range backwards, with two new slots.
fn backwards(clause: &Clause, slots: &mut Slot) -> Option<Vec<Clause>> {
    let Clause::For(variable @ Binder::One { span, .. }, list) = clause else {
        return None;
    };
    let [low, high] = range_ends(list).filter(|_| !list.is_closed())?;
    let [top, counter] = [*slots, *slots + 1];
    *slots += 2;
    let binder = |slot| Binder::One {
        name: String::new(),
        slot,
        span: *span,
    };
    let local = |slot| Expr::from(Kind::Local(slot));
    let mirrored = local(top).binary(Op::Sub, local(counter).binary(Op::Sub, low.clone()));
    let range = Expr {
        kind: Kind::Range(Box::new([low, local(top)])),
        span: list.span,
    };
    Some(vec![
        Clause::Let(binder(top), high),
        Clause::For(binder(counter), range),
        Clause::Let(variable.clone(), mirrored),
    ])
}

/// `None` unless there is a loop over a range to turn round, and no move raises a field.
pub(crate) fn reverse_loops(game: &Game) -> Option<Game> {
    let mut rules = game.rules().clone();
    for rule in &mut rules.moves {
        let clauses = std::mem::take(&mut rule.clauses).into_iter();
        let turn = |clause: Clause| backwards(&clause, &mut rules.slots).unwrap_or(vec![clause]);
        rule.clauses = clauses.flat_map(turn).collect();
    }
    if rules.slots == game.rules().slots {
        return None;
    }
    let form = Form::with_values(game, 0).ok()?;
    let facts = &form.positions.facts;
    let is_falling = form.moves.iter().all(|own| only_lowers(own, facts));
    is_falling.then(|| game.with_rules(rules))
}
