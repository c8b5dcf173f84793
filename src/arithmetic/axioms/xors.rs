//! Xors of a list, and of a few numbers.

use super::{Tier, folds, pairs};
use crate::arithmetic::{Fold, FoldKind, Prop, Shape, Term};

/// A place whose value can be lowered so that the xor becomes `wanted`, and the proposition that it is
/// one. It has the highest bit of the change, which is then less than twice the value.
pub(crate) fn lowerable<'a>(
    xor: Term<'a>,
    fold: &Fold<'a>,
    wanted: Term<'a>,
) -> (Term<'a>, Prop<'a>) {
    let change = xor ^ wanted;
    fold.example(|_, value| (value ^ change).within(value) & change.below(value * 2))
}

/// A place whose value is not the xor of all, and the proposition that it is one.
pub(crate) fn unlike<'a>(xor: Term<'a>, fold: &Fold<'a>) -> (Term<'a>, Prop<'a>) {
    fold.example(|_, value| !value.equals(xor))
}

/// A xor of natural numbers is one, and can be lowered to any smaller one at a single place (Bouton, 1901).
pub(super) fn examples<'a>(nodes: &[Term<'a>]) -> Vec<Prop<'a>> {
    let mut axioms = Vec::new();
    for (xor, fold) in folds(nodes, FoldKind::Xor) {
        let has_negative = fold.has_negative();
        axioms.push(xor.at_least(0) | has_negative);
        let is_plain = |own: &&Term<'a>| matches!(own.shape(), Shape::Variable(_));
        let partners = |node: &Term<'a>| match node.shape() {
            Shape::Xor(operands) if operands.contains(&xor) => {
                operands.iter().find(is_plain).copied()
            }
            _ => None,
        };
        let mut aims = Vec::from_iter(nodes.iter().filter_map(partners));
        // An aim is of use only if the formula names its place.
        aims.retain(|&wanted| nodes.contains(&lowerable(xor, fold, wanted).0));
        aims.dedup();
        for wanted in aims.into_iter().chain([xor.store().number(0)]) {
            axioms.push(
                wanted
                    .within(xor)
                    .implies(has_negative | lowerable(xor, fold, wanted).1),
            );
        }
        // An even number of equal values cancel.
        let (place, is_unlike) = unlike(xor, fold);
        if nodes.contains(&place) {
            axioms.push(((fold.length % 2).equals(0) & !xor.equals(0)).implies(is_unlike));
        }
    }
    axioms
}

/// Two xors differ only if their values do somewhere. A xor with one value taken out is a xor too.
pub(super) fn relations<'a>(nodes: &[Term<'a>]) -> Vec<Prop<'a>> {
    let xors = folds(nodes, FoldKind::Xor);
    let mut axioms = Vec::new();
    for ((first, own), (second, other)) in pairs(&xors).filter(|(a, b)| a.1.length == b.1.length) {
        let differ = own
            .example(|place, value| !value.equals(other.value_at(place)))
            .1;
        axioms.push(first.equals(second) | differ);
    }
    let read_place = |node: &Term<'a>| match node.shape() {
        Shape::Item(_, place) => Some(*place),
        _ => None,
    };
    for &(xor, fold) in &xors {
        for place in nodes.iter().filter_map(read_place).take(6) {
            let rest = xor ^ fold.value_at(place);
            let has_top_bit = fold
                .example(|own, value| !own.equals(place) & rest.below(value * 2))
                .1;
            let applies = place.within(fold.length) & !fold.has_negative();
            axioms.push(applies.implies(rest.at_least(0) & (rest.equals(0) | has_top_bit)));
        }
    }
    axioms
}

/// No natural number among a xor and its operands exceeds the sum of the others, and all of them
/// add up to an even number. The xor has no higher bit than they have.
pub(super) fn bounds<'a>(nodes: &[Term<'a>], tier: Tier) -> Vec<Prop<'a>> {
    let mut axioms = Vec::new();
    for &xor in nodes {
        let Shape::Xor(operands) = xor.shape() else {
            continue;
        };
        let store = xor.store();
        let are_natural = store.all(operands.iter().map(|own| own.at_least(0)));
        let sum = store.sum(operands.iter().copied()) + xor;
        let each = operands
            .iter()
            .chain([&xor])
            .map(|&own| sum.at_least(own * 2));
        axioms.extend(
            each.chain([xor.at_least(0)])
                .map(|own| are_natural.implies(own)),
        );
        if tier >= Tier::Relations {
            axioms.push((sum % 2).equals(0));
            for power in [2, 4, 8] {
                let are_below = store.all(operands.iter().map(|own| own.below(power)));
                axioms.push((are_natural & are_below).implies(xor.below(power)));
            }
        }
    }
    axioms
}
