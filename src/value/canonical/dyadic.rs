//! Exact fractions whose denominators are powers of two. Every number of a short game is one.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::solver::Player;

/// An exact fraction whose denominator is a power of two. It displays as `-5/4`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dyadic(Size);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Size {
    /// In units of 2^-`POINT`, and less than `SMALL` of them.
    Small(i64),
    /// Any other: the numerator in lowest terms, and the exponent of the denominator.
    Large(Arc<(BigInt, u64)>),
}

const POINT: u64 = 24;
const SMALL: u64 = 1 << 62;

impl Dyadic {
    pub(crate) const ZERO: Dyadic = Dyadic(Size::Small(0));

    /// `numerator` / 2^`exponent`.
    pub fn new(numerator: BigInt, exponent: u64) -> Dyadic {
        let common = numerator.trailing_zeros().unwrap_or(exponent).min(exponent);
        let numerator = numerator >> common;
        let exponent = exponent - common;
        let units = POINT.checked_sub(exponent).and_then(|shift| {
            let units = (&numerator << shift).to_i64()?;
            (units.unsigned_abs() < SMALL).then_some(units)
        });
        Dyadic(units.map_or_else(|| Size::Large(Arc::new((numerator, exponent))), Size::Small))
    }

    fn of_units(units: i64) -> Dyadic {
        match units.unsigned_abs() < SMALL {
            true => Dyadic(Size::Small(units)),
            false => Dyadic::new(units.into(), POINT),
        }
    }

    /// In lowest terms.
    pub fn numerator(&self) -> BigInt {
        match &self.0 {
            Size::Small(units) => (units >> (POINT - self.exponent())).into(),
            Size::Large(large) => large.0.clone(),
        }
    }

    /// In lowest terms, the denominator is 2 to this power.
    pub fn exponent(&self) -> u64 {
        match &self.0 {
            Size::Small(0) => 0,
            Size::Small(units) => POINT.saturating_sub(units.trailing_zeros().into()),
            Size::Large(large) => large.1,
        }
    }

    /// The nearest float, for drawing.
    pub fn to_f64(&self) -> f64 {
        let kept = self.exponent().min(64);
        let numerator = self.numerator() >> (self.exponent() - kept);
        numerator.to_f64().unwrap_or(0.0) / 2_f64.powi(kept as i32)
    }

    pub(crate) fn to_integer(&self) -> Option<BigInt> {
        (self.exponent() == 0).then(|| self.numerator())
    }

    pub(crate) fn floor(&self) -> BigInt {
        self.numerator() >> self.exponent()
    }

    /// The option of a side in its canonical form.
    pub(crate) fn option(&self, side: Player) -> Option<Dyadic> {
        let step = Dyadic::new(super::forms::sign(side).into(), self.exponent());
        let exists = self.exponent() > 0 || step.times(self) > Dyadic::ZERO;
        exists.then(|| self - &step)
    }

    pub(crate) fn half(&self) -> Dyadic {
        Dyadic::new(self.numerator(), self.exponent() + 1)
    }

    pub(crate) fn times(&self, factor: &Dyadic) -> Dyadic {
        let numerator = self.numerator() * factor.numerator();
        Dyadic::new(numerator, self.exponent() + factor.exponent())
    }

    /// About how many bytes it holds beside itself.
    pub(crate) fn bytes(&self) -> usize {
        match &self.0 {
            Size::Small(_) => 0,
            Size::Large(large) => 64 + (large.0.bits() / 8) as usize,
        }
    }

    /// The same on every machine.
    pub(super) fn digest(&self) -> u64 {
        match &self.0 {
            Size::Small(units) => *units as u64,
            Size::Large(large) => {
                let start = large.1 ^ large.0.sign() as u64;
                large.0.iter_u64_digits().fold(start, super::forms::mixed)
            }
        }
    }

    /// The numerators of both over their common denominator, and its exponent.
    fn aligned(&self, other: &Dyadic) -> ([BigInt; 2], u64) {
        let exponent = self.exponent().max(other.exponent());
        let numerator = |own: &Dyadic| own.numerator() << (exponent - own.exponent());
        ([numerator(self), numerator(other)], exponent)
    }

    /// The least multiple of 2^-`exponent` that the bound allows.
    fn first_from(low: Bound<&Dyadic>, exponent: u64) -> Dyadic {
        let (Bound::Included(own) | Bound::Excluded(own)) = low else {
            return Dyadic::ZERO;
        };
        if own.exponent() <= exponent && matches!(low, Bound::Included(_)) {
            return own.clone();
        }
        match own.0 {
            Size::Small(units) if exponent <= POINT => {
                Dyadic::of_units((units | ((1 << (POINT - exponent)) - 1)) + 1)
            }
            _ => Dyadic::new(
                ((own.numerator() << exponent) >> own.exponent()) + 1,
                exponent,
            ),
        }
    }

    /// The number of the earliest birthday between two bounds, if any lies between them.
    pub(crate) fn simplest(low: Bound<&Dyadic>, high: Bound<&Dyadic>) -> Option<Dyadic> {
        let between = (low, high);
        if between.contains(&Dyadic::ZERO) {
            return Some(Dyadic::ZERO);
        }
        if (low, Bound::Unbounded).contains(&Dyadic::ZERO) {
            let [low, high] = [high, low].map(|bound| bound.map(Neg::neg));
            return Dyadic::simplest(low.as_ref(), high.as_ref()).map(|own| -&own);
        }
        let exponent = |bound: Bound<&Dyadic>| match bound {
            Bound::Included(own) | Bound::Excluded(own) => own.exponent(),
            Bound::Unbounded => 0,
        };
        let fitting =
            |exponent| Some(Dyadic::first_from(low, exponent)).filter(|own| between.contains(own));
        let mut best = fitting(exponent(low).max(exponent(high)) + 1)?;
        let mut least = 0;
        while least < best.exponent() {
            let middle = (least + best.exponent()) / 2;
            match fitting(middle) {
                Some(simpler) => best = simpler,
                None => least = middle + 1,
            }
        }
        // The first of a finer grid need not be the first integer.
        Some(fitting(0).unwrap_or(best))
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Dyadic {
        match integer.checked_mul(1 << POINT) {
            Some(units) => Dyadic::of_units(units),
            None => Dyadic::new(integer.into(), 0),
        }
    }
}

impl From<BigInt> for Dyadic {
    fn from(integer: BigInt) -> Dyadic {
        Dyadic::new(integer, 0)
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: &Dyadic) -> Dyadic {
        if let (Size::Small(own), Size::Small(other)) = (&self.0, &other.0) {
            return Dyadic::of_units(own + other);
        }
        let ([own, other], exponent) = self.aligned(other);
        Dyadic::new(own + other, exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        match &self.0 {
            Size::Small(units) => Dyadic(Size::Small(-units)),
            Size::Large(large) => Dyadic::new(-&large.0, large.1),
        }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: &Dyadic) -> Dyadic {
        Add::add(self, &other.neg())
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if let (Size::Small(own), Size::Small(other)) = (&self.0, &other.0) {
            return own.cmp(other);
        }
        let ([own, other], _) = self.aligned(other);
        own.cmp(&other)
    }
}

impl PartialOrd for Dyadic {
    #[inline]
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{}", self.numerator()),
            exponent => write!(f, "{}/{}", self.numerator(), BigInt::from(1) << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
