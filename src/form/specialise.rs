//! Rules with their params filled in, their constants folded and their short constant loops unrolled.

use crate::budget::{Budget, MILLION};
use crate::rules::{
    Binder, Builtin, Clause, Evaluator, Expr, Game, Kind, Op, Part, Rule, Rules, Slot, Value,
    limits,
};

/// The work that folding may take. What is left unfolded means the same.
const FOLDING: u64 = 1000 * MILLION;

/// A game with the same moves and the same errors, in which no `for` walks a constant list of up to `unroll` items.
pub(crate) fn specialise(game: &Game, unroll: usize) -> Game {
    let budget = Budget::unlimited().with_fuel(FOLDING);
    let mut folder = Folder {
        evaluator: Evaluator::new(game, &budget),
        known: Vec::new(),
        unroll,
    };
    let mut rules = game.rules().clone();
    let named = rules
        .lets
        .iter_mut()
        .chain(&mut rules.defs)
        .map(|named| &mut named.body);
    let endings = rules.endings.iter_mut().map(|ending| &mut ending.condition);
    named
        .chain(endings)
        .chain(&mut rules.requires)
        .for_each(|expr| folder.fold(expr));
    let mut moves = Vec::new();
    for rule in &rules.moves {
        folder.expand(rule, &rule.clauses, &mut Vec::new(), 1, &mut moves);
    }
    game.with_rules(Rules { moves, ..rules })
}

/// An expression of the game with its params filled in and its constants folded.
pub(crate) fn fold(game: &Game, expr: &Expr) -> Expr {
    let budget = Budget::unlimited().with_fuel(FOLDING);
    let mut expr = expr.clone();
    Folder {
        evaluator: Evaluator::new(game, &budget),
        known: Vec::new(),
        unroll: 0,
    }
    .fold(&mut expr);
    expr
}

/// Like [`fold`], but the params keep their names.
pub(crate) fn fold_constants(game: &Game, expr: &Expr) -> Expr {
    let mut expr = expr.clone();
    expr.rewrite(&mut |own| {
        let truth = |part: &Expr| part.constant().map(Value::is_true);
        let is_or = matches!(own.kind, Kind::Or(_));
        let reads_param = game
            .rules()
            .reaches(own, &mut |kind| matches!(kind, Kind::Param(_)));
        *own = match &own.kind {
            _ if own.is_closed() && !reads_param => fold(game, own),
            Kind::If(parts) if let Some(holds) = truth(&parts[0]) => {
                parts[if holds { 1 } else { 2 }].clone()
            }
            Kind::And(both) | Kind::Or(both) if let Some(holds) = truth(&both[0]) => {
                both[usize::from(holds != is_or)].clone()
            }
            Kind::And(both) | Kind::Or(both)
                if both[0].is_condition() && both[1].number() == Some((!is_or).into()) =>
            {
                both[0].clone()
            }
            _ => return,
        };
    });
    expr
}

/// The ends of a range, whether it is written out or was folded.
pub(crate) fn range_ends(list: &Expr) -> Option<[Expr; 2]> {
    match &list.kind {
        Kind::Range(ends) => Some((**ends).clone()),
        Kind::Const(Value::Range(range)) => {
            let ends = [range.0.clone(), range.0.plus(&range.1).minus(&1.into())];
            Some(ends.map(|end| Expr {
                kind: Kind::Const(end),
                span: list.span,
            }))
        }
        _ => None,
    }
}

struct Folder<'a> {
    evaluator: Evaluator<'a>,
    /// The variables of the loops being unrolled.
    known: Vec<(Slot, Value)>,
    unroll: usize,
}

impl Folder<'_> {
    fn fold(&mut self, expr: &mut Expr) {
        if let Kind::Local(slot) = expr.kind
            && let Some((_, value)) = self.known.iter().rfind(|(other, _)| *other == slot)
        {
            expr.kind = Kind::Const(value.clone());
        }
        limits::deeper(|| {
            expr.children_mut()
                .into_iter()
                .for_each(|child| self.fold(child))
        });
        match &mut expr.kind {
            Kind::Const(_) | Kind::FromEnd(_) => {}
            Kind::If(parts) if parts[0].constant().is_some() => {
                *expr = parts[if parts[0].constant().is_some_and(Value::is_true) {
                    1
                } else {
                    2
                }]
                .clone();
            }
            // An error stays in place, to be raised only if play reaches it.
            _ => {
                if let Some(Ok(value)) = expr.is_closed().then(|| self.evaluator.eval(expr)) {
                    expr.kind = Kind::Const(value);
                }
            }
        }
    }

    fn bind(&mut self, binder: &Binder, value: Value) {
        match binder {
            Binder::One { slot, .. } => self.known.push((*slot, value)),
            Binder::Many(binders, _) => binders
                .iter()
                .zip(value.items())
                .for_each(|(one, item)| self.bind(one, item)),
        }
    }

    /// `copies` is how many rules the loops unrolled so far make of this one.
    fn expand(
        &mut self,
        rule: &Rule,
        clauses: &[Clause],
        kept: &mut Vec<Clause>,
        copies: usize,
        out: &mut Vec<Rule>,
    ) {
        let Some((clause, rest)) = clauses.split_first() else {
            let mut rule = Rule {
                clauses: kept.clone(),
                parts: rule.parts.clone(),
                score: rule.score.clone(),
                ..*rule
            };
            rule.parts
                .iter_mut()
                .flat_map(Part::exprs_mut)
                .chain(&mut rule.score)
                .for_each(|expr| self.fold(expr));
            return out.push(rule);
        };
        let mut clause = clause.clone();
        self.fold(clause.expr_mut());
        let values: Option<Vec<Value>> = clause.expr().constant().and_then(|value| match clause {
            Clause::If(_) => Some(Vec::from_iter(value.is_true().then(|| value.clone()))),
            Clause::Let(..) => Some(vec![value.clone()]),
            Clause::For(..) => (value.len()?.saturating_mul(copies) <= self.unroll)
                .then(|| value.items().collect()),
        });
        let binds = |values: &Vec<Value>| {
            clause
                .binder()
                .is_none_or(|binder| values.iter().all(|v| fits(binder, v)))
        };
        let hides_nothing = |values: &Vec<Value>| {
            !values.is_empty() || kept.iter().all(|kept| cannot_fail(kept.expr()))
        };
        let Some(values) = values.filter(binds).filter(hides_nothing) else {
            kept.push(clause);
            self.expand(rule, rest, kept, copies, out);
            kept.pop();
            return;
        };
        for value in &values {
            let outer = self.known.len();
            clause
                .binder()
                .into_iter()
                .for_each(|binder| self.bind(binder, value.clone()));
            self.expand(rule, rest, kept, copies * values.len(), out);
            self.known.truncate(outer);
        }
    }
}

fn fits(binder: &Binder, value: &Value) -> bool {
    let Binder::Many(binders, _) = binder else {
        return true;
    };
    value.len() == Some(binders.len())
        && binders
            .iter()
            .zip(value.items())
            .all(|(binder, item)| fits(binder, &item))
}

/// Whether it has a value wherever its variables are integers.
fn cannot_fail(expr: &Expr) -> bool {
    !expr.has(&mut |kind| match kind {
        Kind::Const(value) => !value.is_integer(),
        Kind::Binary(Op::Div | Op::Mod, operands) => {
            operands[1].number().is_none_or(|divisor| divisor == 0)
        }
        Kind::Binary(op, _) => matches!(op, Op::Pow | Op::Shl | Op::Shr),
        Kind::Call(builtin, arguments) => !matches!(
            (builtin, arguments.len()),
            (Builtin::Min | Builtin::Max, 2..)
        ),
        Kind::Field(_)
        | Kind::Local(_)
        | Kind::Mover(_)
        | Kind::Not(_)
        | Kind::And(_)
        | Kind::Or(_) => false,
        _ => !matches!(kind, Kind::Compare(..) | Kind::If(_) | Kind::Range(_)),
    })
}
