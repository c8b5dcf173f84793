//! Arithmetic on terms, in a normal form: polynomials multiplied out, and xors with pairs cancelled.

use std::ops::{Add, BitXor, Div, Mul, Neg, Rem, Sub};

use num_integer::Integer;
use smallvec::SmallVec;

use super::{Prop, Shape, Term, Terms};
use crate::arithmetic::Halt;

const HIGHEST_DEGREE: usize = 6;
const LONGEST_PRODUCT: usize = 2000;

/// Terms that are no sums, each with its factor.
pub(crate) type Multiples<'a> = SmallVec<[(Term<'a>, i128); 4]>;

/// A term, or a number that stands for one.
pub(crate) trait Operand<'a>: Copy {
    fn term(self, store: &'a Terms<'a>) -> Term<'a>;
}

impl<'a> Operand<'a> for Term<'a> {
    fn term(self, _: &'a Terms<'a>) -> Term<'a> {
        self
    }
}

impl<'a> Operand<'a> for i128 {
    fn term(self, store: &'a Terms<'a>) -> Term<'a> {
        store.number(self)
    }
}

impl<'a> Terms<'a> {
    pub(crate) fn number(&'a self, number: i128) -> Term<'a> {
        self.intern(Shape::Sum(self.exact(Some(number)), Vec::new()))
    }

    /// A constant, plus each term times its factor.
    pub(crate) fn combination(
        &'a self,
        mut constant: i128,
        terms: impl IntoIterator<Item = (Term<'a>, i128)>,
    ) -> Term<'a> {
        let plus = |a: i128, b: i128| self.exact(a.checked_add(b));
        let times = |a: i128, b: i128| self.exact(a.checked_mul(b));
        let mut multiples = Vec::new();
        for (term, factor) in terms {
            let (own, inner) = term.as_sum();
            constant = plus(constant, times(own, factor));
            multiples.extend(inner.iter().map(|&(leaf, own)| (leaf, times(own, factor))));
        }
        multiples.sort_unstable();
        multiples.dedup_by(|later, first| {
            let is_repeat = later.0 == first.0;
            if is_repeat {
                first.1 = plus(first.1, later.1);
            }
            is_repeat
        });
        multiples.retain(|&(_, factor)| factor != 0);
        match multiples[..] {
            [(only, 1)] if constant == 0 => only,
            _ => self.intern(Shape::Sum(constant, multiples)),
        }
    }

    pub(crate) fn sum(&'a self, terms: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        self.combination(0, terms.into_iter().map(|term| (term, 1)))
    }

    pub(crate) fn product(&'a self, terms: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        terms.into_iter().fold(self.number(1), Mul::mul)
    }

    pub(crate) fn xor(&'a self, terms: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        let mut constant = 0;
        let mut operands: Vec<Term<'a>> = Vec::new();
        let spread = |term: Term<'a>| match term.shape() {
            Shape::Xor(inner) => inner.clone(),
            _ => vec![term],
        };
        for term in terms.into_iter().flat_map(spread) {
            match (term.as_number(), operands.binary_search(&term)) {
                (Some(number), _) => constant ^= number,
                (None, Ok(twin)) => drop(operands.remove(twin)),
                (None, Err(place)) => operands.insert(place, term),
            }
        }
        if constant != 0 || operands.is_empty() {
            operands.push(self.number(constant));
        }
        match operands[..] {
            [only] => only,
            _ => self.intern(Shape::Xor(operands)),
        }
    }

    /// The product of two terms that are no sums.
    fn monomial(&'a self, first: Term<'a>, second: Term<'a>) -> Term<'a> {
        for (own, other) in [(first, second), (second, first)] {
            if let Shape::Choice(condition, yes, no) = *own.shape()
                && yes.as_number().and(no.as_number()).is_some()
            {
                return condition.choose(other * yes, other * no);
            }
        }
        let mut factors = [first.factors(), second.factors()].concat();
        factors.sort_unstable();
        if factors.len() > HIGHEST_DEGREE {
            self.spoil(Halt::TooLarge);
        }
        self.intern(Shape::Product(factors))
    }
}

impl<'a> Prop<'a> {
    /// `yes` where it holds, and otherwise `no`.
    pub(crate) fn choose(self, yes: impl Operand<'a>, no: impl Operand<'a>) -> Term<'a> {
        let store = self.store();
        if let Shape::Not(opposite) = self.shape() {
            return opposite.choose(no.term(store), yes.term(store));
        }
        let yes = yes.term(store).assuming(self, true);
        let no = no.term(store).assuming(self, false);
        match yes == no || self.as_truth() == Some(true) {
            true => yes,
            false => store.intern(Shape::Choice(self, yes, no)),
        }
    }

    /// 1 where it holds, and otherwise 0.
    pub(crate) fn count(self) -> Term<'a> {
        self.choose(1, 0)
    }
}

impl<'a> Term<'a> {
    pub(crate) fn as_number(self) -> Option<i128> {
        match self.shape() {
            Shape::Sum(constant, multiples) if multiples.is_empty() => Some(*constant),
            _ => None,
        }
    }

    pub(crate) fn as_sum(self) -> (i128, Multiples<'a>) {
        match self.shape() {
            Shape::Sum(constant, multiples) => (*constant, multiples[..].into()),
            _ => (0, [(self, 1)][..].into()),
        }
    }

    /// The factors of a product, or else the term itself.
    pub(crate) fn factors(self) -> Vec<Term<'a>> {
        match self.shape() {
            Shape::Product(factors) => factors.clone(),
            _ => vec![self],
        }
    }

    /// The arm that is taken, if it is a choice by this very condition.
    pub(super) fn assuming(self, condition: Prop<'a>, holds: bool) -> Term<'a> {
        match *self.shape() {
            Shape::Choice(own, yes, _) if own == condition && holds => yes,
            Shape::Choice(own, _, no) if own == condition => no,
            _ => self,
        }
    }

    /// The two terms in the order of the store.
    fn ordered(self, other: impl Operand<'a>) -> [Term<'a>; 2] {
        let mut both = [self, other.term(self.store())];
        both.sort_unstable();
        both
    }

    pub(crate) fn greater(self, other: impl Operand<'a>) -> Term<'a> {
        let [first, second] = self.ordered(other);
        first.at_least(second).choose(first, second)
    }

    pub(crate) fn lesser(self, other: impl Operand<'a>) -> Term<'a> {
        let [first, second] = self.ordered(other);
        first.at_least(second).choose(second, first)
    }

    pub(crate) fn abs(self) -> Term<'a> {
        self.at_least(0).choose(self, -self)
    }

    /// Whole multiples of the divisor are taken out, so that equal remainders are one term.
    fn over_positive(self, divisor: i128) -> Term<'a> {
        let store = self.store();
        let (constant, multiples) = self.as_sum();
        let nearest = |factor: i128| {
            let (whole, rest) = factor.div_mod_floor(&divisor);
            match rest > divisor / 2 {
                true => (whole + 1, rest - divisor),
                false => (whole, rest),
            }
        };
        let wholes = multiples.iter().map(|&(leaf, own)| (leaf, nearest(own).0));
        let whole = store.combination(constant.div_euclid(divisor), wholes);
        let rests = multiples.iter().map(|&(leaf, own)| (leaf, nearest(own).1));
        let rest = store.combination(constant.rem_euclid(divisor), rests);
        match rest.as_number() {
            Some(_) => whole,
            None => whole + store.intern(Shape::Quotient(rest, store.number(divisor))),
        }
    }
}

impl<'a, T: Operand<'a>> Add<T> for Term<'a> {
    type Output = Term<'a>;

    fn add(self, other: T) -> Term<'a> {
        self.store().sum([self, other.term(self.store())])
    }
}

impl<'a, T: Operand<'a>> Sub<T> for Term<'a> {
    type Output = Term<'a>;

    fn sub(self, other: T) -> Term<'a> {
        let store = self.store();
        store.combination(0, [(self, 1), (other.term(store), -1)])
    }
}

impl<'a> Neg for Term<'a> {
    type Output = Term<'a>;

    fn neg(self) -> Term<'a> {
        self.store().combination(0, [(self, -1)])
    }
}

impl<'a, T: Operand<'a>> Mul<T> for Term<'a> {
    type Output = Term<'a>;

    fn mul(self, other: T) -> Term<'a> {
        let store = self.store();
        let other = other.term(store);
        let (constant, own) = self.as_sum();
        let (other_constant, others) = other.as_sum();
        if own.len() * others.len() > LONGEST_PRODUCT {
            store.spoil(Halt::TooLarge);
        }
        if store.check().is_err() {
            return self;
        }
        let mut terms = vec![(other, constant)];
        for &(leaf, factor) in &own {
            terms.push((leaf, store.exact(factor.checked_mul(other_constant))));
            for &(other_leaf, other_factor) in &others {
                let both = store.exact(factor.checked_mul(other_factor));
                terms.push((store.monomial(leaf, other_leaf), both));
            }
        }
        store.combination(0, terms)
    }
}

/// Rounds down. It is 0 unless the divisor is positive.
impl<'a, T: Operand<'a>> Div<T> for Term<'a> {
    type Output = Term<'a>;

    fn div(self, divisor: T) -> Term<'a> {
        let store = self.store();
        let divisor = divisor.term(store);
        match divisor.as_number() {
            Some(..=0) => store.number(0),
            Some(divisor) => self.over_positive(divisor),
            None if self.as_number() == Some(0) => self,
            None => store.intern(Shape::Quotient(self, divisor)),
        }
    }
}

impl<'a, T: Operand<'a>> Rem<T> for Term<'a> {
    type Output = Term<'a>;

    fn rem(self, divisor: T) -> Term<'a> {
        self - self / divisor * divisor
    }
}

impl<'a, T: Operand<'a>> BitXor<T> for Term<'a> {
    type Output = Term<'a>;

    fn bitxor(self, other: T) -> Term<'a> {
        self.store().xor([self, other.term(self.store())])
    }
}
