//! Features from the rules themselves. What a statement bothers to compute is often what decides.

use crate::rules::{Binder, Builtin, Clause, Expr, Game, Kind, Rule, Slot};

/// The most that are taken from one game.
const MOST: usize = 48;
/// Larger ones than this, with their `let`s written out, are left alone.
const LARGEST: usize = 120;

/// The variables that it reads and does not bind.
fn free(expr: &Expr) -> Vec<Slot> {
    let mut bound = Vec::new();
    let mut free = Vec::new();
    expr.has(&mut |kind| {
        match kind {
            Kind::Each { clauses, .. } => bound.extend(slots(clauses)),
            Kind::Local(slot) if !bound.contains(slot) => free.push(*slot),
            _ => {}
        }
        false
    });
    free
}

fn slots(clauses: &[Clause]) -> Vec<Slot> {
    let bound = clauses
        .iter()
        .filter_map(Clause::binder)
        .flat_map(Binder::slots);
    bound.map(|(slot, _)| slot).collect()
}

/// It and the expressions inside it that compute something, the outer ones first.
fn pieces(expr: &Expr) -> Vec<&Expr> {
    let mut pieces = vec![expr];
    let mut next = 0;
    while let Some(piece) = pieces.get(next).filter(|_| next < LARGEST) {
        pieces.extend(piece.children());
        next += 1;
    }
    pieces.retain(|piece| {
        !piece.children().is_empty() && !matches!(piece.kind, Kind::Range(_) | Kind::FromEnd(_))
    });
    pieces
}

fn each(item: Expr, clauses: &[Clause]) -> Expr {
    Kind::Each {
        item: Box::new(item),
        clauses: clauses.to_vec(),
        bare: false,
    }
    .into()
}

/// How many ways pass each of a rule's conditions, and what it computes for each item of its first loop.
fn of_rule(rule: &Rule, found: &mut Vec<Expr>) {
    let is_loop = |clause: &Clause| matches!(clause, Clause::For(..));
    let Some(first) = rule.clauses.iter().position(is_loop) else {
        return;
    };
    // Conditions before the loop say whose turn it is, or what stage play is at.
    let ungated = |end: usize| {
        let kept =
            |(place, clause): &(usize, &Clause)| *place >= first || clause.binder().is_some();
        rule.clauses[..end]
            .iter()
            .enumerate()
            .filter(kept)
            .map(|pair| pair.1.clone())
            .collect::<Vec<_>>()
    };
    for end in first + 2..=rule.clauses.len() {
        if matches!(rule.clauses[end - 1], Clause::If(_)) {
            found.push(Expr::call(Builtin::Sum, [each(1.into(), &ungated(end))]));
        }
    }
    let lets = rule.clauses[first + 1..]
        .iter()
        .take_while(|clause| matches!(clause, Clause::Let(..)));
    let outer = ungated(first + 1 + lets.count());
    let bound = slots(&outer);
    for piece in rule.exprs().flat_map(pieces) {
        let free = free(piece);
        if !free.is_empty() && free.iter().all(|slot| bound.contains(slot)) {
            found.push(each(piece.clone(), &outer));
        }
    }
}

fn without_lets(game: &Game, mut expr: Expr) -> Option<Expr> {
    for _ in 0..=game.rules().lets.len() {
        if expr.size() > LARGEST {
            return None;
        }
        expr.rewrite(&mut |expr| {
            if let Kind::Let(index) = expr.kind {
                *expr = game.rules().lets[index].body.clone();
            }
        });
    }
    Some(expr)
}

/// Expressions of the params and the position. Many will turn out to be no number or list of
/// numbers, or to have errors. `arguments` are those that a `def` of one argument is tried on.
pub(super) fn expressions(game: &Game, arguments: &[Expr]) -> Vec<Expr> {
    let rules = game.rules();
    let mut found: Vec<Expr> = rules.lets.iter().map(|named| named.body.clone()).collect();
    for (index, _) in rules
        .defs
        .iter()
        .enumerate()
        .filter(|(_, def)| def.arguments.len() == 1)
    {
        let call = |argument: Expr| Expr::from(Kind::Def(index, vec![argument]));
        for argument in arguments {
            found.extend([call(argument.clone()), argument.clone().mapped(call)]);
        }
    }
    let named = rules.lets.iter().map(|named| &named.body);
    let whole = rules.exprs().chain(named).flat_map(pieces);
    found.extend(whole.filter(|piece| free(piece).is_empty()).cloned());
    rules
        .moves
        .iter()
        .for_each(|rule| of_rule(rule, &mut found));

    let mut found: Vec<Expr> = found
        .into_iter()
        .filter_map(|expr| without_lets(game, expr))
        .collect();
    // What the other player would compute matters as much.
    for index in 0..found.len() {
        let mut swapped = found[index].clone();
        swapped.rewrite(&mut |expr| {
            if let Kind::Mover(left) = &mut expr.kind {
                *left = !*left;
            }
        });
        found.push(swapped);
    }
    let mut printed = hashbrown::HashSet::new();
    found.retain(|expr| printed.insert(rules.print(expr)));
    found.truncate(MOST);
    found
}
