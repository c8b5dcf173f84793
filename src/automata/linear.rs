//! Variables over the natural numbers, and integer linear forms in them.

use std::collections::BTreeMap;
use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// A variable that ranges over the natural numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub(crate) u32);

/// A sum of multiples of variables and a constant. No coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    terms: BTreeMap<Var, BigInt>,
    constant: BigInt,
}

impl Linear {
    pub(crate) fn number(constant: impl Into<BigInt>) -> Linear {
        Linear {
            terms: BTreeMap::new(),
            constant: constant.into(),
        }
    }

    /// The variables in ascending order, with their coefficients.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (Var, &BigInt)> {
        self.terms
            .iter()
            .map(|(&var, coefficient)| (var, coefficient))
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.keys().copied()
    }

    pub(crate) fn constant(&self) -> &BigInt {
        &self.constant
    }

    pub(crate) fn as_number(&self) -> Option<&BigInt> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(crate) fn as_var(&self) -> Option<Var> {
        let (var, coefficient) = self.terms().next()?;
        (self.terms.len() == 1 && coefficient.is_one() && self.constant.is_zero()).then_some(var)
    }

    /// Whether no values of the variables make it negative.
    pub(crate) fn is_natural(&self) -> bool {
        !self.constant.is_negative() && self.terms.values().all(Signed::is_positive)
    }

    pub(crate) fn times(&self, factor: &BigInt) -> Linear {
        if factor.is_zero() {
            return Linear::default();
        }
        let terms = self
            .terms()
            .map(|(var, coefficient)| (var, coefficient * factor))
            .collect();
        Linear {
            terms,
            constant: &self.constant * factor,
        }
    }

    pub(crate) fn plus(&self, constant: impl Into<BigInt>) -> Linear {
        Linear {
            terms: self.terms.clone(),
            constant: &self.constant + constant.into(),
        }
    }
}

impl From<Var> for Linear {
    fn from(var: Var) -> Linear {
        Linear {
            terms: BTreeMap::from([(var, BigInt::one())]),
            constant: BigInt::zero(),
        }
    }
}

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: &Linear) -> Linear {
        let mut sum = self.plus(other.constant.clone());
        for (var, coefficient) in other.terms() {
            *sum.terms.entry(var).or_default() += coefficient;
        }
        sum.terms.retain(|_, coefficient| !coefficient.is_zero());
        sum
    }
}

impl Neg for &Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        self.times(&BigInt::from(-1))
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: &Linear) -> Linear {
        self + &-other
    }
}
