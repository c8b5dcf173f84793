//! All that is known of folds, arrays and functions. These are trusted: no certificate covers them.
//!
//! Each axiom is true for all values, and only instances at terms near the formula are used. Those
//! that fewer proofs need come in later tiers.

mod arrays;
mod functions;
mod places;
mod quadratic;
mod sums;
mod xors;

pub(super) use arrays::broken_congruences;
pub(super) use functions::wrong_values;
pub(crate) use sums::{Among, first_places, other_positive};
pub(crate) use xors::{lowerable, unlike};

use super::{Fold, FoldKind, Prop, Shape, Term};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Usual,
    Relations,
    Rare,
}

/// The instances that are worth trying for one formula.
pub(super) struct Axioms<'a> {
    formula: Prop<'a>,
    tiers: std::array::IntoIter<Tier, 3>,
}

impl<'a> Axioms<'a> {
    pub(super) fn new(formula: Prop<'a>) -> Axioms<'a> {
        Axioms {
            formula,
            tiers: [Tier::Usual, Tier::Relations, Tier::Rare].into_iter(),
        }
    }

    /// The instances of the next tier, with those of the earlier ones.
    pub(super) fn next_tier(&mut self) -> Option<Vec<Prop<'a>>> {
        let tier = self.tiers.next()?;
        let own = Term::ground([self.formula.node()]);
        let mut axioms = Vec::new();
        let nodes = |axioms: &[Prop<'a>]| {
            Term::ground(axioms.iter().chain([&self.formula]).map(|own| own.node()))
        };
        if tier >= Tier::Relations {
            axioms.extend(sums::relations(&own));
            axioms.extend(xors::relations(&own));
        }
        // What the first round names, the second describes.
        for _ in 0..if tier == Tier::Rare { 2 } else { 1 } {
            let known = nodes(&axioms);
            axioms.extend(sums::examples(&known));
            axioms.extend(xors::examples(&known));
            let known = nodes(&axioms);
            let places = places::of(&known);
            axioms.extend(places::instances(&known, &places));
            axioms.extend(sums::bounds(&known, &places, tier));
        }
        let known = nodes(&axioms);
        axioms.extend(xors::bounds(&known, tier));
        axioms.extend(functions::instances(&known, tier));
        axioms.extend(own.iter().filter_map(|&node| quadratic::only_zero(node)));
        Some(axioms)
    }
}

/// The folds of a kind among some nodes, each with its result.
fn folds<'a>(nodes: &[Term<'a>], kind: FoldKind) -> Vec<(Term<'a>, &'a Fold<'a>)> {
    let fold = |&node: &Term<'a>| Some((node, node.as_fold(kind)?));
    nodes.iter().filter_map(fold).collect()
}

/// Each pair of items, once.
fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..items.len())
        .flat_map(move |later| (0..later).map(move |first| (items[first], items[later])))
}

impl<'a> Fold<'a> {
    /// A place whose value passes a test, and the proposition that it does.
    fn example(&self, passes: impl Fn(Term<'a>, Term<'a>) -> Prop<'a>) -> (Term<'a>, Prop<'a>) {
        let store = self.length.store();
        store.place(FoldKind::Example, self.length, |place| {
            passes(place, self.value_at(place))
        })
    }

    /// Its example of a negative value is one. That is so whenever there is one.
    fn has_negative(&self) -> Prop<'a> {
        match self.is_plainly_natural(self.value) {
            true => self.length.store().truth(false),
            false => self.example(|_, value| value.below(0)).1,
        }
    }

    /// Whether the form of a term shows that it is at least 0 at each of the fold's places.
    fn is_plainly_natural(&self, term: Term<'a>) -> bool {
        let is_natural = |&own: &Term<'a>| self.is_plainly_natural(own);
        match term.shape() {
            Shape::Variable(_) => term == self.index,
            Shape::Item(array, _) => term.store().array(*array).is_natural,
            Shape::Choice(_, yes, no) => is_natural(yes) && is_natural(no),
            Shape::Product(operands) | Shape::Xor(operands) => operands.iter().all(is_natural),
            Shape::Quotient(dividend, _) => is_natural(dividend),
            Shape::Sum(constant, multiples) => {
                *constant >= 0 && multiples.iter().all(|own| own.1 > 0 && is_natural(&own.0))
            }
            _ => false,
        }
    }
}
