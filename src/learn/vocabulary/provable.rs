//! The words that the prover by induction has axioms for.

use super::lists::Selection;
use super::sources::Source;
use crate::learn::feature::Operation;
use crate::rules::{Expr, Kind};

/// Which words a law may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vocabulary {
    Usual,
    /// Since it lacks many of those, it has one word more: the items before the first of a kind.
    Provable,
}

#[rustfmt::skip]
const PROVABLE: [&str; 67] = [
    // Of numbers.
    "plus-one", "minus-one", "half", "twice", "abs", "mod-two", "mod-three", "mod-four", "half-up", "negated", "sign",
    "square", "triangle", "plus", "minus", "modulo", "over", "least", "greatest", "distance", "xor", "modulo-next",
    "times", "exceeds",
    // From list to list.
    "reversed", "even-places", "odd-places", "every-other-back", "differences", "gaps", "pair-gaps", "pair-spaces",
    "less-place", "neighbour-sums", "first-half", "second-half", "but-first", "but-last", "inner", "take", "skip",
    "without-nth",
    // From list to number.
    "len", "sum", "xor-all", "min", "max", "min-or-zero", "max-or-zero", "first", "last", "first-or-zero", "second",
    "next-to-last", "middle", "lower-middle", "alternating", "excess", "spread", "count-min", "count-max",
    "place-of-min", "place-of-max", "rise", "at", "nth", "occurrences",
];

/// Whether it goes through a list once for each item of another.
fn has_nested_scan(expr: &Expr) -> bool {
    let mut scans =
        |kind: &Kind| matches!(kind, Kind::Each { .. } | Kind::Slice(..) | Kind::Def(..));
    expr.has(&mut |kind| match kind {
        Kind::Each { item, clauses, .. } => {
            let inner = clauses[1..].iter().map(|own| own.expr());
            inner.chain([&**item]).any(|own| own.has(&mut scans))
        }
        _ => false,
    })
}

/// The prover does not know the places in a list that was filtered.
fn ignores_order(operation: Operation) -> bool {
    match operation {
        Operation::Measure(word) => matches!(
            word.name,
            "len" | "sum" | "xor-all" | "min" | "max" | "max-or-zero"
        ),
        _ => matches!(operation, Operation::Select(Selection::Count, _)),
    }
}

impl Vocabulary {
    /// `inner` is the last word of the first operand.
    pub(in crate::learn) fn has(self, operation: Operation, inner: Option<Operation>) -> bool {
        let name = match operation {
            _ if self == Vocabulary::Usual => {
                return !matches!(operation, Operation::Select(Selection::Before, _));
            }
            _ if matches!(inner, Some(Operation::Select(Selection::Filter, _))) => {
                return ignores_order(operation);
            }
            Operation::Is(_) | Operation::Compare(_) | Operation::Among { .. } => return true,
            Operation::Select(selection, _) => {
                return !matches!(selection, Selection::Runs | Selection::Places);
            }
            Operation::Fold { .. } | Operation::Gather => return false,
            Operation::Unary(word) | Operation::Map(word) => word.name,
            Operation::Binary(word) | Operation::MapWith(word) | Operation::Zip(word) => word.name,
            Operation::Measure(word) => word.name,
            Operation::Transform(word) => word.name,
        };
        PROVABLE.contains(&name)
    }

    pub(in crate::learn) fn has_source(self, source: &Source) -> bool {
        self == Vocabulary::Usual
            || matches!(source, Source::Formula(expr) | Source::Told(expr, _) if !has_nested_scan(expr))
    }
}
