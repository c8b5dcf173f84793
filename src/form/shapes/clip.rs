//! Cuts a very long loop short where its later turns could only make a field negative.

use crate::form::{Atom, Condition, Move, Positions, fold, range_ends, specialise};
use crate::rules::{Builtin, Clause, Expr, Game, Kind, Rule};

/// A shorter constant range is left as it is, for the methods that want constant takes.
const LONG: i64 = 1 << 20;

/// The place of the rule's last loop, if that runs up to a very large constant.
fn long_loop(game: &Game, rule: &Rule) -> Option<usize> {
    let is_loop = |clause: &Clause| matches!(clause, Clause::For(..));
    let at = rule.clauses.iter().rposition(is_loop)?;
    let Kind::Range(ends) = &rule.clauses[at].expr().kind else {
        return None;
    };
    let high = ends[1].is_closed().then(|| fold(game, &ends[1]))?;
    let high = high.constant()?;
    (high.is_integer() && *high > LONG.into()).then_some(at)
}

/// A field that the variable of the rule's last loop does not pass in any legal move.
fn ceiling(game: &Game, rule: &Rule) -> Option<usize> {
    let mut rules = game.rules().clone();
    rules.moves = vec![rule.clone()];
    let game = specialise(&game.with_rules(rules), 0);
    let facts = Positions::of(&game).ok()?.facts;
    let written = Move::as_written(&game, &facts, game.rules().moves.first()?).ok()?;
    // The turns that are cut must hide no error, not even in a `require` of another part.
    if !written.hazards.is_empty() || written.target().is_none() {
        return None;
    }
    let variable = Atom::Variable(written.variables.len().checked_sub(1)?).into();
    let known = facts.with(written.guard);
    let is_ceiling =
        |field: &usize| known.imply(&Condition::at_most(&variable, &Atom::Field(*field).into()));
    (0..game.rules().fields.len()).find(is_ceiling)
}

/// The same game, in which `move n - k for k in 1..10**9` takes no longer than the heap is large.
pub(crate) fn clip(game: &Game) -> Game {
    if !game.rules().is_numeric() {
        return game.clone();
    }
    let mut clipped = None;
    for (index, rule) in game.rules().moves.iter().enumerate() {
        if let Some(at) = long_loop(game, rule)
            && let Some(field) = ceiling(game, rule)
            && let Some([low, high]) = range_ends(rule.clauses[at].expr())
        {
            let rules = clipped.get_or_insert_with(|| game.rules().clone());
            let high = Expr::call(Builtin::Min, [high, Kind::Field(field).into()]);
            rules.moves[index].clauses[at].expr_mut().kind = Kind::Range(Box::new([low, high]));
        }
    }
    clipped.map_or_else(|| game.clone(), |rules| game.with_rules(rules))
}
