//! What the rules can see of an item of a list: the residues, comparisons and other functions of it
//! that they read. Two items that agree in them all are alike for the whole game.

use super::tally::{Tallied, is_collection};
use crate::rules::{Clause, Evaluator, Expr, Fault, Game, Kind, Op, Value, limits};

pub(super) struct Views {
    /// Expressions of the local in slot `slot`, which holds the item.
    exprs: Vec<Expr>,
    slot: usize,
    /// For each field, a number by whose residue alone it is read.
    pub(super) moduli: Vec<Option<Value>>,
}

/// What is read, and the modulus under which alone that matters, if there is one.
type Reading<'a> = (&'a Expr, Option<i64>);

/// The names of the items that an expression reads.
fn items_read(expr: &Expr) -> Vec<String> {
    let mut names = Vec::new();
    expr.has(&mut |kind| {
        if let Kind::Name(name, _) = kind
            && !names.contains(name)
        {
            names.push(name.clone());
        }
        false
    });
    names
}

/// Gives each field, and each greatest expression of one item alone.
fn readings<'a>(
    expr: &'a Expr,
    modulus: Option<i64>,
    evaluator: &mut Evaluator<'_>,
    found: &mut Vec<Reading<'a>>,
) {
    let is_constant = |expr: &Expr| expr.is_closed() && items_read(expr).is_empty();
    if matches!(expr.kind, Kind::Field(_)) || expr.is_closed() && items_read(expr).len() == 1 {
        return found.push((expr, modulus));
    }
    let divisor = match &expr.kind {
        Kind::Binary(Op::Mod, both) if is_constant(&both[1]) => evaluator.eval(&both[1]).ok(),
        _ => None,
    };
    let divisor = divisor.and_then(|own| own.as_i64()).filter(|&own| own > 0);
    for (place, child) in expr.children().into_iter().enumerate() {
        let modulus = match &expr.kind {
            Kind::Binary(Op::Mod, _) => divisor,
            Kind::Binary(Op::Add | Op::Sub | Op::Mul, _) => modulus,
            Kind::If(_) if place > 0 => modulus,
            _ => None,
        };
        limits::deeper(|| readings(child, modulus, evaluator, found));
    }
}

/// Whether it only adds and multiplies fields, items and numbers that are not negative.
fn only_grows(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Binary(Op::Add | Op::Mul, both) => both.iter().all(only_grows),
        Kind::Const(value) => value.is_integer() && !value.is_negative(),
        kind => matches!(kind, Kind::Field(_) | Kind::Name(..)),
    }
}

/// The least modulus that serves all the readings of a field; `None` if one needs all of it.
fn common_modulus(field: usize, found: &[Reading<'_>]) -> Option<i64> {
    let mut own = found.iter().filter(|(expr, _)| expr.is_field(field));
    own.try_fold(1_i64, |common, (_, modulus)| {
        common.checked_mul((*modulus)? / num_integer::gcd(common, (*modulus)?))
    })
}

impl Views {
    /// `None` if the rules read the order of some list.
    pub(super) fn of(game: &Game, evaluator: &mut Evaluator<'_>) -> Option<Views> {
        let Tallied { rules, made } = Tallied::of_unknown_items(game)?;
        let fields = &game.rules().fields;
        let targets = |field: usize| {
            let moves = rules.moves.iter();
            moves.map(move |rule| &rule.parts[0].exprs()[field])
        };
        let mut found = Vec::new();
        let of_moves = rules.moves.iter().flat_map(|rule| {
            let clauses = rule.clauses.iter().map(Clause::expr);
            clauses.chain(&rule.score)
        });
        let endings = rules.endings.iter().map(|ending| &ending.condition);
        for expr in of_moves.chain(endings).chain(&rules.requires).chain(&made) {
            readings(expr, None, evaluator, &mut found);
        }

        // A running total is needed only by its residue, unless it might fall below 0 or feeds another field.
        let has_sign = fields.iter().any(|field| field.signed);
        let mut moduli = Vec::new();
        for (field, own) in fields.iter().enumerate() {
            let mut others = (0..fields.len())
                .filter(|&other| other != field)
                .flat_map(targets);
            let is_total = !is_collection(own)
                && (own.signed || !has_sign && targets(field).all(only_grows))
                && !others.any(|target| rules.reads_field(target, field));
            let modulus = common_modulus(field, &found).filter(|_| is_total);
            let mut fed = Vec::new();
            targets(field).for_each(|target| readings(target, modulus, evaluator, &mut fed));
            let modulus = modulus.filter(|&modulus| {
                common_modulus(field, &fed).is_some_and(|needed| modulus % needed == 0)
            });
            targets(field).for_each(|target| readings(target, modulus, evaluator, &mut found));
            moduli.push(modulus.map(Value::Int));
        }

        let slot = rules.slots;
        let view = |(expr, modulus): Reading<'_>| {
            let mut view = expr.clone();
            view.rewrite(&mut |expr| {
                if let Kind::Name(..) = expr.kind {
                    expr.kind = Kind::Local(slot);
                }
            });
            modulus
                .into_iter()
                .fold(view, |view, modulus| view.binary(Op::Mod, modulus))
        };
        found.retain(|(expr, _)| !matches!(expr.kind, Kind::Field(_)));
        Some(Views {
            exprs: found.into_iter().map(view).collect(),
            slot,
            moduli,
        })
    }

    /// Each view of an item, or `None` where that is an error. `None` if the work is cut off.
    pub(super) fn of_item(
        &self,
        item: &Value,
        evaluator: &mut Evaluator<'_>,
    ) -> Option<Vec<Option<Value>>> {
        let seen = self.exprs.iter().map(|view| {
            evaluator.set(self.slot, item.clone());
            match evaluator.eval(view) {
                Ok(value) => Some(Some(value)),
                Err(Fault::Error(_)) => Some(None),
                Err(_) => None,
            }
        });
        seen.collect()
    }
}
