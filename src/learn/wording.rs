//! A feature as a formula of the rule language, and in words.

use std::sync::Arc;

use super::feature::{Feature, Operation, Pick};
use super::routines;
use super::vocabulary::lists::Selection;
use super::vocabulary::sources::Source;
use crate::pattern::Phrase;
use crate::rules::{Builtin, Cmp, Expr, Game, Kind, Op, Template, Value};

/// A formula with more characters than this reads better in words.
const SHORT: usize = 44;

/// What an expression may call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rules,
    /// The routines of emitted programs too.
    Routines,
}

impl Expr {
    /// Whether it reads as true or false, as a remainder by 2 does not.
    fn is_truth(&self) -> bool {
        self.is_condition() && !matches!(self.kind, Kind::Binary(..) | Kind::Const(_))
    }
}

fn filled(formula: &'static str, operands: &[Expr]) -> Option<Expr> {
    (!formula.is_empty()).then(|| Template::new(formula).fill(operands))
}

fn comparison_name(comparison: Cmp) -> &'static str {
    match comparison {
        Cmp::Eq | Cmp::In => "equal",
        Cmp::Ne | Cmp::NotIn => "unequal",
        Cmp::Lt => "less",
        Cmp::Le => "at-most",
        Cmp::Gt => "greater",
        Cmp::Ge => "at-least",
    }
}

impl Pick {
    pub(super) fn expr(self, item: Expr, number: Option<&Expr>) -> Expr {
        match self {
            Pick::Is(predicate) => Template::new(predicate.formula).fill(&[item]),
            Pick::IsNot(predicate) => Pick::Is(predicate).expr(item, number).negated(),
            Pick::Versus(comparison) => {
                item.compare(comparison, number.cloned().unwrap_or(0.into()))
            }
        }
    }

    /// "even xs", or "items of … that are less than k".
    fn phrase(self, items: Phrase, number: Option<Phrase>) -> Phrase {
        let adjective = |name| Phrase::Named(name, Vec::new());
        match self {
            Pick::Is(predicate) => Phrase::Named("picked", vec![items, adjective(predicate.name)]),
            Pick::IsNot(predicate) if predicate.name == "zero" => {
                Phrase::Named("non-zero-items", vec![items])
            }
            Pick::IsNot(predicate) => {
                Phrase::Named("picked", vec![items, adjective(predicate.opposite)])
            }
            Pick::Versus(comparison) => {
                let bound = Phrase::Named(comparison_name(comparison), Vec::from_iter(number));
                Phrase::Named("picked", vec![items, bound])
            }
        }
    }
}

fn selected(selection: Selection, pick: Pick, list: &Expr, number: Option<&Expr>) -> Option<Expr> {
    let passes = |item: Expr| pick.expr(item, number);
    match (selection, pick) {
        (Selection::Filter, _) => Some(list.clone().filtered(passes)),
        (Selection::Count, Pick::Is(predicate)) if predicate.name == "zero" => {
            filled("count(A, 0)", std::slice::from_ref(list))
        }
        (Selection::Count, Pick::Is(predicate)) if predicate.name == "one" => {
            filled("count(A, 1)", std::slice::from_ref(list))
        }
        (Selection::Lead, Pick::IsNot(predicate)) if predicate.name == "zero" => filled(
            "min(i for i, x in enumerate(A + [0]) if x == 0)",
            std::slice::from_ref(list),
        ),
        (Selection::Trail, Pick::IsNot(predicate)) if predicate.name == "zero" => filled(
            "min(i for i, x in enumerate(A[::-1] + [0]) if x == 0)",
            std::slice::from_ref(list),
        ),
        _ => filled(
            selection.formula(),
            &[list.clone(), list.clone().mapped(passes)],
        ),
    }
}

fn residues(modulus: u8, residues: u64) -> Value {
    (0..i64::from(modulus))
        .filter(|residue| residues >> residue & 1 == 1)
        .collect()
}

impl Feature {
    /// `None` where the rule language has no short way to say it.
    pub(super) fn expr(&self) -> Option<Expr> {
        self.expr_in(Dialect::Rules)
    }

    pub(super) fn expr_in(&self, dialect: Dialect) -> Option<Expr> {
        let (operation, operands) = match self {
            Feature::Source(source) if dialect == Dialect::Routines => {
                return routines::of_source(source);
            }
            Feature::Source(source) => return source.expr(),
            Feature::Applied(operation, operands) => (*operation, operands),
        };
        let operands: Vec<Expr> = operands
            .iter()
            .map(|operand| operand.expr_in(dialect))
            .collect::<Option<_>>()?;
        if dialect == Dialect::Routines
            && let Some(call) = routines::of_operation(operation, &operands)
        {
            return Some(call);
        }
        let first = operands[0].clone();
        let mut expr = match operation {
            Operation::Unary(unary) => filled(unary.formula, &operands)?,
            Operation::Binary(binary) => filled(binary.formula, &operands)?,
            Operation::Is(predicate)
                if first.is_truth() && (predicate.holds)(1) && !(predicate.holds)(0) =>
            {
                first
            }
            Operation::Is(predicate)
                if first.is_truth() && (predicate.holds)(0) && !(predicate.holds)(1) =>
            {
                first.negated()
            }
            Operation::Is(predicate) => filled(predicate.formula, &operands)?,
            Operation::Compare(comparison) => first.compare(comparison, operands[1].clone()),
            Operation::Among {
                modulus,
                residues: bits,
            } => {
                let remainder = first.binary(Op::Mod, i64::from(modulus));
                match bits.count_ones() {
                    1 => remainder.compare(Cmp::Eq, i64::from(bits.trailing_zeros())),
                    _ => remainder.compare(Cmp::In, residues(modulus, bits)),
                }
            }
            Operation::Measure(measure) => filled(measure.formula, &operands)?,
            Operation::Transform(transform) => filled(transform.formula, &operands)?,
            Operation::Select(selection, pick) => {
                selected(selection, pick, &first, operands.get(1))?
            }
            Operation::Fold { .. } => return None,
            Operation::Map(unary) => {
                first.mapped(|item| Template::new(unary.formula).fill(&[item]))
            }
            Operation::MapWith(binary) => first
                .mapped(|item| Template::new(binary.formula).fill(&[item, operands[1].clone()])),
            Operation::Zip(binary) => first.zipped(operands[1].clone(), |a, b| {
                Template::new(binary.formula).fill(&[a, b])
            }),
            Operation::Gather => operands[1].clone().mapped(|place| first.index(place)),
        };
        // A word that adds 1 to a constant operand.
        expr.rewrite(&mut |own| {
            if let Kind::Binary(Op::Add, pair) = &own.kind
                && let [Some(number), Some(1)] = pair.each_ref().map(Expr::number)
            {
                *own = Value::Int(number).plus(&1.into()).into();
            }
        });
        // `sum(x for …)` needs no brackets of its own.
        if let Kind::Call(Builtin::Sum | Builtin::Xor | Builtin::Min | Builtin::Max, arguments) =
            &mut expr.kind
            && let [
                Expr {
                    kind: Kind::Each { bare, .. },
                    ..
                },
            ] = &mut arguments[..]
        {
            *bare = true;
        }
        Some(expr)
    }

    /// The formula, if it reads more easily than words would.
    fn plain(&self, game: &Game) -> Option<Expr> {
        let is_told = |part: &&Feature| matches!(part, Feature::Source(Source::Told(..)));
        let expr = self
            .expr()
            .filter(|expr| game.rules().can_print(expr) && !self.parts().iter().any(is_told))?;
        let is_arithmetic = !expr.has(&mut |kind| matches!(kind, Kind::Each { .. }));
        (is_arithmetic || game.rules().print(&expr).len() <= SHORT).then_some(expr)
    }

    /// "xs", or "items of the gaps of xs".
    fn items(&self, game: &Game) -> Phrase {
        match self.expr().map(|expr| expr.kind) {
            Some(Kind::Field(_) | Kind::Param(_)) => self.phrase(game),
            _ => Phrase::Named("items", vec![self.phrase(game)]),
        }
    }

    pub(super) fn phrase(&self, game: &Game) -> Phrase {
        let (operation, operands) = match (self, self.plain(game)) {
            (_, Some(expr)) => return Phrase::of(game, &expr),
            (Feature::Source(source), _) => return source.phrase(game),
            (Feature::Applied(operation, operands), _) => (*operation, operands),
        };
        let mut phrases: Vec<Phrase> = operands
            .iter()
            .map(|operand| operand.phrase(game))
            .collect();
        let printed = |text: &str| Phrase::Printed(text.to_owned());
        let each = || Phrase::Named("each", Vec::new());
        match operation {
            Operation::Unary(unary) => Phrase::Named(unary.name, phrases),
            Operation::Binary(binary) => Phrase::Named(binary.name, phrases),
            Operation::Measure(measure) => Phrase::Named(measure.name, phrases),
            Operation::Transform(transform) => Phrase::Named(transform.name, phrases),
            Operation::Is(_) | Operation::Compare(_) | Operation::Among { .. } => {
                self.test_phrase(game, true)
            }
            Operation::Select(selection, pick) => Phrase::Named(
                selection.name(),
                vec![pick.phrase(operands[0].items(game), phrases.get(1).cloned())],
            ),
            Operation::Fold { step, then } => {
                let next = Phrase::Named(step.name, vec![printed("x"), printed("t")]);
                phrases
                    .push(then.map_or(next.clone(), |then| Phrase::Named(then.name, vec![next])));
                Phrase::Named("fold", phrases)
            }
            Operation::Map(unary) => Phrase::Named(
                "map",
                vec![phrases.remove(0), Phrase::Named(unary.name, vec![each()])],
            ),
            Operation::MapWith(binary) => {
                let list = std::mem::replace(&mut phrases[0], each());
                Phrase::Named("map", vec![list, Phrase::Named(binary.name, phrases)])
            }
            Operation::Zip(binary) => {
                Phrase::Named("zip", vec![Phrase::Named(binary.name, phrases)])
            }
            Operation::Gather => Phrase::Named("gather", phrases),
        }
    }

    /// For a word that gives only 1 and 0, says which it gives.
    fn truth_phrase(&self, game: &Game, holds: bool) -> Option<Phrase> {
        let (names, operands) = match self {
            Feature::Source(Source::WinsAtOnce) => {
                (["no-win-at-once", "some-win-at-once"], &[][..])
            }
            Feature::Applied(Operation::Measure(word), operands) if word.name == "unbalanced" => {
                (["all-balanced", "some-unbalanced"], &operands[..])
            }
            Feature::Applied(Operation::Measure(word), operands)
                if word.name == "unbalanced-three" =>
            {
                (
                    ["all-balanced-three", "some-unbalanced-three"],
                    &operands[..],
                )
            }
            _ => return None,
        };
        Some(Phrase::Named(
            names[usize::from(holds)],
            operands
                .iter()
                .map(|operand| operand.phrase(game))
                .collect(),
        ))
    }

    /// Says that a test holds, or that it fails.
    pub(super) fn test_phrase(&self, game: &Game, holds: bool) -> Phrase {
        if let Some(expr) = self.plain(game) {
            return Phrase::of(game, &if holds { expr } else { expr.negated() });
        }
        let Feature::Applied(operation, operands) = self else {
            return self.phrase(game);
        };
        if let Operation::Is(predicate) = operation
            && let Some(phrase) = operands[0].truth_phrase(game, (predicate.holds)(1) == holds)
        {
            return phrase;
        }
        let quality = match *operation {
            Operation::Is(predicate) => Phrase::Named(
                if holds {
                    predicate.name
                } else {
                    predicate.opposite
                },
                Vec::new(),
            ),
            Operation::Compare(comparison) => {
                let comparison = if holds {
                    comparison
                } else {
                    comparison.opposite()
                };
                Phrase::Named(comparison_name(comparison), vec![operands[1].phrase(game)])
            }
            Operation::Among {
                modulus,
                residues: bits,
            } => {
                let list = residues(modulus, if holds { bits } else { !bits });
                Phrase::Named(
                    "among",
                    [list.to_string(), modulus.to_string()]
                        .map(Phrase::Printed)
                        .into(),
                )
            }
            _ => return self.phrase(game),
        };
        Phrase::Named("is", vec![operands[0].phrase(game), quality])
    }

    /// For one test of the run at the start of a list and the same of the run at its end: says both at once.
    pub(super) fn at_both_ends(&self, other: &Feature, holds: bool, game: &Game) -> Option<Phrase> {
        /// The predicate, its unit, the items that it picks, the end, and the operands.
        type Run<'a> = (
            &'static str,
            &'static str,
            Selection,
            Pick,
            &'a [Arc<Feature>],
        );
        fn run(test: &Feature) -> Option<Run<'_>> {
            let Feature::Applied(Operation::Is(predicate), lengths) = test else {
                return None;
            };
            let Feature::Applied(Operation::Select(selection, pick), list) = &*lengths[0] else {
                return None;
            };
            Some((predicate.name, predicate.opposite, *selection, *pick, list))
        }
        let items = |pick: Pick, list: &[Arc<Feature>]| {
            pick.phrase(
                list[0].items(game),
                list.get(1).map(|number| number.phrase(game)),
            )
        };
        let (name, opposite, end, pick, list) = run(self)?;
        let (other_name, _, other_end, other_pick, other_list) = run(other)?;
        let are_ends = [end, other_end].contains(&Selection::Lead)
            && [end, other_end].contains(&Selection::Trail);
        let are_alike = name == other_name && items(pick, list) == items(other_pick, other_list);
        let quality = Phrase::Named(if holds { name } else { opposite }, Vec::new());
        let sentence = if name == "even" {
            "both-runs-have"
        } else {
            "both-runs-are"
        };
        (are_ends && are_alike).then(|| Phrase::Named(sentence, vec![items(pick, list), quality]))
    }
}
