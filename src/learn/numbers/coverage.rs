//! Whether small positions show all that the rules can do.
//!
//! One odd position anywhere below a question changes its value, and no trial at random would meet it. So a law is sought
//! only of plain rules with small constants, each of whose tests makes a difference among the examples.

use num_integer::Integer;

use crate::budget::Budget;
use crate::pattern::magnitude;
use crate::rules::{Builtin, Clause, Cmp, Evaluator, Expr, Game, Kind, Op, Position, Rules, Value};

/// The examples at which a test must make a difference, unless it is linear.
const DIFFERENCES: usize = 5;
const MOVES: usize = 10_000;

fn all_exprs(rules: &mut Rules) -> Vec<&mut Expr> {
    let named = rules
        .lets
        .iter_mut()
        .chain(&mut rules.defs)
        .map(|named| &mut named.body);
    let moves = rules.moves.iter_mut().flat_map(|rule| rule.exprs_mut());
    moves.chain(named).chain(&mut rules.requires).collect()
}

/// Whether it cannot single out a rare number.
fn is_plain(kind: &Kind) -> bool {
    use Builtin::*;
    match kind {
        Kind::Binary(op, _) => matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod),
        Kind::Call(builtin, _) => {
            matches!(
                builtin,
                Min | Max | Abs | Len | Any | All | Indices | Enumerate | Reversed | Put | Drop
            )
        }
        _ => true,
    }
}

/// Whether the rules are plain, and no constant or period of theirs passes `reach`. A string counts by its length.
pub(super) fn is_within(game: &Game, reach: i64, budget: &Budget) -> bool {
    let mut rules = game.rules().clone();
    let mut period = 1;
    let mut is_odd = |kind: &Kind| {
        if let Kind::Binary(Op::Div | Op::Mod, operands) = kind
            && operands[1].is_closed()
        {
            let divisor = Evaluator::new(game, budget).eval(&operands[1]).ok();
            let divisor = divisor.and_then(|own| own.as_i64()).unwrap_or(1);
            period = divisor
                .clamp(-reach - 1, reach + 1)
                .lcm(&period)
                .min(reach + 1);
        }
        !is_plain(kind) || period > reach
    };
    let is_large = |own: &Value| match own {
        Value::Text(text) => text.len() as i64 > reach,
        _ => magnitude(own) > Value::Int(reach),
    };
    !all_exprs(&mut rules)
        .iter()
        .any(|expr| expr.has(&mut is_odd))
        && !game.constants().iter().any(is_large)
}

fn is_linear(expr: &Expr) -> bool {
    !expr.has(&mut |kind| match kind {
        Kind::Binary(Op::Mul, factors) => !factors.iter().any(Expr::is_closed),
        Kind::Binary(op, _) => !matches!(op, Op::Add | Op::Sub),
        Kind::Let(_) | Kind::Def(..) => true,
        _ => false,
    })
}

/// The truth values that a test must not seem to have always. A linear inequality is spared, since random trials fall on both its sides.
fn suspect_truths(expr: &Expr) -> &'static [bool] {
    let is_order = |own: &Cmp| matches!(own, Cmp::Lt | Cmp::Le | Cmp::Gt | Cmp::Ge);
    match &expr.kind {
        _ if expr.is_closed() => &[],
        Kind::And(_) => &[false],
        Kind::Or(_) => &[true],
        Kind::Compare(orders, _) if orders.iter().all(is_order) && is_linear(expr) => {
            match orders.len() {
                1 => &[],
                _ => &[false],
            }
        }
        Kind::Compare(..) | Kind::Call(Builtin::Any | Builtin::All, _) => &[false, true],
        _ => &[],
    }
}

/// The game with one test held at a truth value, and at how many examples that must show.
fn mutants(game: &Game) -> Vec<(Game, usize)> {
    let mut mutants = Vec::new();
    let needed = |test: &Expr| if is_linear(test) { 1 } else { DIFFERENCES };
    for wanted in 0.. {
        let mut rules = game.rules().clone();
        let requires = std::mem::take(&mut rules.requires);
        let mut count = 0;
        let mut changed = None;
        for expr in all_exprs(&mut rules) {
            expr.rewrite(&mut |own| {
                for &truth in suspect_truths(own) {
                    if count == wanted {
                        changed = Some(needed(own));
                        own.kind = Kind::Const(truth.into());
                    }
                    count += 1;
                }
            });
        }
        let Some(needed) = changed else {
            break;
        };
        mutants.push((game.with_rules(Rules { requires, ..rules }), needed));
    }
    // The conditions of a rule are one test together.
    for (place, rule) in game.rules().moves.iter().enumerate() {
        let mut rules = game.rules().clone();
        rules.moves.remove(place);
        let conditions = rule
            .clauses
            .iter()
            .filter(|own| matches!(own, Clause::If(_)));
        mutants.extend(
            conditions
                .map(|own| needed(own.expr()))
                .max()
                .map(|needed| (game.with_rules(rules), needed)),
        );
    }
    mutants
}

/// Whether each test of the rules makes a difference to the moves of some examples.
pub(super) fn is_exercised(game: &Game, examples: &[&Position], budget: &Budget) -> bool {
    let targets = |game: &Game, position: &Position| {
        [true, false].map(|left| {
            let mut evaluator = Evaluator::new(game, budget);
            evaluator.left = left;
            let steps = evaluator.list_moves(position, MOVES).ok().flatten();
            steps.map(|steps| Vec::from_iter(steps.into_iter().map(|step| step.to)))
        })
    };
    mutants(game).iter().all(|(mutant, needed)| {
        let mut differing = examples
            .iter()
            .filter(|own| targets(mutant, own) != targets(game, own));
        differing.nth(needed - 1).is_some()
    })
}
