//! Where a split leaves many equal parts, they cancel in pairs.
//!
//! Two or three copies are kept, and not none or one, so that a part that is no position still
//! forbids the move, and one that allows endless play still counts.

use std::ops::ControlFlow;

use super::{Reduction, Relation};
use crate::budget::{Budget, MILLION};
use crate::pattern::{Instance, Sentence};
use crate::rules::{Builtin, Evaluator, Expr, GO_ON, Game, Kind, Op, Part, Position, Rules, Value};
use crate::solver::Move;

pub(crate) struct Pairs {
    /// For each repeated part, how many copies are kept, if that is the same for every move.
    kept: Vec<Option<i64>>,
}

const MOST_KEPT: i64 = 3;

/// The parts and the count, where a part is `*([a, b] * count)`.
fn repetition(part: &Part) -> Option<(&[Expr], &Expr)> {
    let Part::Spread(Expr {
        kind: Kind::Binary(Op::Mul, operands),
        ..
    }) = part
    else {
        return None;
    };
    let [first, second] = &**operands;
    match (&first.kind, &second.kind) {
        (Kind::List(items), _) => Some((items, second)),
        (_, Kind::List(items)) => Some((items, first)),
        _ => None,
    }
}

/// The count of copies that stands for `count`.
fn fewer(count: &Expr) -> Expr {
    let alike = count.clone().binary(Op::Mod, 2).binary(Op::Add, 2);
    Expr::call(Builtin::Min, [count.clone(), alike])
}

/// The value of an expression that reads nothing of the position or the move.
fn constant(game: &Game, expr: &Expr) -> Option<Value> {
    let budget = Budget::unlimited().with_fuel(MILLION);
    let value = expr
        .is_closed()
        .then(|| Evaluator::new(game, &budget).eval(expr));
    value?.ok()
}

fn copies(items: &[Expr], count: &Expr, kept: Option<i64>, fields: usize) -> Vec<Part> {
    let part = |item: &Expr| match &item.kind {
        _ if fields == 1 => Part::Fields(vec![item.clone()]),
        Kind::List(own) if own.len() == fields => Part::Fields(own.clone()),
        _ => Part::Tuple(item.clone()),
    };
    match kept {
        Some(kept @ 1..) => (0..kept).flat_map(|_| items).map(part).collect(),
        _ => {
            let list = Expr::from(Kind::List(items.to_vec()));
            vec![Part::Spread(list.binary(Op::Mul, fewer(count)))]
        }
    }
}

/// A count that the rules no longer read would still make every table seem too small for the question.
fn without_unread_numbers(mut game: Game) -> Game {
    for param in 0..game.params.len() {
        let is_param = &mut |kind: &Kind| matches!(kind, Kind::Param(own) if *own == param);
        let rules = game.rules();
        let derived = rules.params.iter().map(|named| &named.body);
        let is_read = rules
            .exprs()
            .chain(derived)
            .any(|expr| rules.reaches(expr, is_param));
        if !is_read && game.params[param].is_integer() {
            game.params[param] = Value::Int(0);
        }
    }
    game
}

impl Reduction for Pairs {
    const KEEPS_VALUES: bool = true;

    fn of(question: &Instance) -> Option<(Pairs, Vec<Position>)> {
        let game = &question.game;
        let parts = game.rules().moves.iter().flat_map(|rule| &rule.parts);
        let counts: Vec<&Expr> = parts.filter_map(repetition).map(|own| own.1).collect();
        // What this reduction has written is a `min`, and has nothing left to cancel.
        let is_few = |count: &&Expr| match (&count.kind, constant(game, count)) {
            (_, Some(count)) => count <= Value::Int(MOST_KEPT),
            (Kind::Call(Builtin::Min, _), None) => true,
            _ => false,
        };
        if !game.rules().has_grundy() || question.is_unbuilt() || counts.iter().all(is_few) {
            return None;
        }
        let kept = |count: &&Expr| constant(game, &fewer(count))?.as_i64();
        let kept = counts.iter().map(kept).collect();
        Some((Pairs { kept }, question.parts.clone()))
    }

    fn relation(&self) -> Relation {
        let counts = self.kept.iter().map(|kept| kept.iter().copied().collect());
        Relation("pairs", counts.collect())
    }

    fn simplify(&self, game: &Game) -> Option<Game> {
        let mut rules = Rules {
            start: None,
            claims: Vec::new(),
            ..game.rules().clone()
        };
        let fields = rules.fields.len();
        let mut kept = self.kept.iter().copied();
        for rule in &mut rules.moves {
            let parts = rule.parts.iter().flat_map(|part| match repetition(part) {
                Some((items, count)) => copies(items, count, kept.next().flatten(), fields),
                None => vec![part.clone()],
            });
            rule.parts = parts.collect();
        }
        Some(without_unread_numbers(game.with_rules(rules)))
    }

    /// A move that leaves more parts than can be built is not given.
    fn carry_back(&self, question: &Instance, made: Move, budget: &Budget) -> Option<Move> {
        let mut rules = question.game.rules().moves.iter().enumerate();
        let (index, rule) = rules.find(|(_, rule)| rule.span == made.rule)?;
        if rule.parts.iter().all(|part| repetition(part).is_none()) {
            return Some(made);
        }
        let mut evaluator = question.evaluator(budget);
        evaluator.enter(&question.parts[made.part].0);
        let mut found = None;
        let flow = evaluator.each(&rule.clauses, &mut |evaluator| {
            if evaluator.variables(index) != made.variables {
                return GO_ON;
            }
            found = evaluator.step(rule, index)?;
            Ok(ControlFlow::Break(()))
        });
        let to = flow.ok().and(found)?.to;
        Some(Move { to, ..made })
    }

    fn retell(&self, sentence: Option<Sentence>, _: &Game) -> Option<Sentence> {
        Some(Sentence::Paired {
            sentence: sentence?.into(),
        })
    }
}
