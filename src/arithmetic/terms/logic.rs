//! Propositions, in a normal form: conjunctions and negations of inequalities in lowest terms.

use std::ops::{BitAnd, BitOr, Not};

use num_integer::Integer;

use super::integers::Operand;
use super::{Prop, Shape, Term, Terms};

impl<'a> Terms<'a> {
    pub(crate) fn truth(&'a self, holds: bool) -> Prop<'a> {
        let always = Prop(self.intern(Shape::All(Vec::new())));
        if holds { always } else { !always }
    }

    pub(crate) fn all(&'a self, props: impl IntoIterator<Item = Prop<'a>>) -> Prop<'a> {
        let mut conjuncts = Vec::new();
        for prop in props {
            match prop.shape() {
                Shape::All(inner) => conjuncts.extend(inner),
                _ => conjuncts.push(prop),
            }
        }
        conjuncts.sort_unstable();
        conjuncts.dedup();
        let is_here = |prop: &Prop<'a>| conjuncts.binary_search(prop).is_ok();
        let is_denied = |prop: &Prop<'a>| match prop.shape() {
            Shape::Not(opposite) => match opposite.shape() {
                Shape::All(inner) => inner.iter().all(is_here),
                _ => is_here(opposite),
            },
            _ => false,
        };
        match conjuncts[..] {
            _ if conjuncts.iter().any(is_denied) => self.truth(false),
            [only] => only,
            _ => Prop(self.intern(Shape::All(conjuncts))),
        }
    }

    pub(crate) fn any(&'a self, props: impl IntoIterator<Item = Prop<'a>>) -> Prop<'a> {
        !self.all(props.into_iter().map(Not::not))
    }
}

impl<'a> Prop<'a> {
    pub(crate) fn as_truth(self) -> Option<bool> {
        match self.shape() {
            Shape::All(conjuncts) if conjuncts.is_empty() => Some(true),
            Shape::Not(opposite) => opposite.as_truth().map(|holds| !holds),
            _ => None,
        }
    }

    pub(crate) fn implies(self, other: Prop<'a>) -> Prop<'a> {
        !self | other
    }

    /// `yes` where it holds, and otherwise `no`.
    pub(crate) fn branch(self, yes: Prop<'a>, no: Prop<'a>) -> Prop<'a> {
        match (yes.as_truth(), no.as_truth()) {
            _ if yes == no => yes,
            (Some(true), _) => self | no,
            (_, Some(true)) => self.implies(yes),
            _ => self & yes | !self & no,
        }
    }

    pub(crate) fn agrees(self, other: Prop<'a>) -> Prop<'a> {
        self.branch(other, !other)
    }
}

impl<'a> Term<'a> {
    pub(crate) fn at_least(self, other: impl Operand<'a>) -> Prop<'a> {
        (self - other).is_natural()
    }

    pub(crate) fn at_most(self, other: impl Operand<'a>) -> Prop<'a> {
        other.term(self.store()).at_least(self)
    }

    pub(crate) fn above(self, other: impl Operand<'a>) -> Prop<'a> {
        !self.at_most(other)
    }

    pub(crate) fn below(self, other: impl Operand<'a>) -> Prop<'a> {
        !self.at_least(other)
    }

    pub(crate) fn equals(self, other: impl Operand<'a>) -> Prop<'a> {
        self.at_least(other) & self.at_most(other)
    }

    /// That it is a place in a list of this length.
    pub(crate) fn within(self, length: Term<'a>) -> Prop<'a> {
        self.at_least(0) & self.below(length)
    }

    /// Like `below(0)`, with what the signs of arrays settle worked out.
    pub(crate) fn is_negative(self) -> Prop<'a> {
        match *self.shape() {
            Shape::Item(array, _) if self.store().array(array).is_natural => {
                self.store().truth(false)
            }
            Shape::Choice(condition, yes, no) if self.store().check().is_ok() => {
                condition.branch(yes.is_negative(), no.is_negative())
            }
            _ => self.below(0),
        }
    }

    /// Whether it is a number, or a choice among numbers.
    fn is_table(self) -> bool {
        match *self.shape() {
            Shape::Choice(_, yes, no) => match (yes.as_number(), no.as_number()) {
                (Some(_), _) => no.is_table(),
                (_, Some(_)) => yes.is_table(),
                _ => false,
            },
            _ => self.as_number().is_some(),
        }
    }

    /// The condition of a choice that is better made outside an inequality of this term: one in a
    /// product, or a choice among numbers that stands alone.
    fn hidden_condition(self) -> Option<Prop<'a>> {
        let (_, multiples) = self.as_sum();
        let condition = |term: Term<'a>| match term.shape() {
            Shape::Choice(condition, ..) => Some(*condition),
            _ => None,
        };
        match multiples[..] {
            [(only, _)] if only.is_table() => condition(only),
            _ => multiples.iter().find_map(|(leaf, _)| match leaf.shape() {
                Shape::Product(factors) => factors.iter().copied().find_map(condition),
                _ => None,
            }),
        }
    }

    /// The polynomial, with each of its factors that chooses by this condition replaced by an arm.
    fn polynomial_assuming(self, condition: Prop<'a>, holds: bool) -> Term<'a> {
        let store = self.store();
        let (constant, multiples) = self.as_sum();
        let settled = multiples.into_iter().map(|(leaf, factor)| {
            let factors = leaf.factors().into_iter();
            let factors = factors.map(|own| own.assuming(condition, holds));
            (store.product(factors), factor)
        });
        store.combination(constant, settled)
    }

    fn is_natural(self) -> Prop<'a> {
        let store = self.store();
        let (constant, multiples) = self.as_sum();
        let Some(&(_, leading)) = multiples.first() else {
            return store.truth(constant >= 0);
        };
        if store.check().is_err() {
            return store.truth(true);
        }
        if let Some(condition) = self.hidden_condition() {
            let arm = |holds| self.polynomial_assuming(condition, holds).is_natural();
            return condition.branch(arm(true), arm(false));
        }
        if leading < 0 {
            return !(-self - 1).is_natural();
        }
        let common = multiples.iter().fold(0, |all, (_, own)| own.gcd(&all));
        let reduced = multiples
            .into_iter()
            .map(|(leaf, own)| (leaf, own / common));
        let reduced = store.combination(constant.div_euclid(common), reduced);
        Prop(store.intern(Shape::Natural(reduced)))
    }
}

impl<'a> Not for Prop<'a> {
    type Output = Prop<'a>;

    fn not(self) -> Prop<'a> {
        match self.shape() {
            Shape::Not(opposite) => *opposite,
            _ => Prop(self.store().intern(Shape::Not(self))),
        }
    }
}

impl<'a> BitAnd for Prop<'a> {
    type Output = Prop<'a>;

    fn bitand(self, other: Prop<'a>) -> Prop<'a> {
        self.store().all([self, other])
    }
}

impl<'a> BitOr for Prop<'a> {
    type Output = Prop<'a>;

    fn bitor(self, other: Prop<'a>) -> Prop<'a> {
        self.store().any([self, other])
    }
}
