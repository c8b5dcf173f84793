//! Fractions of 128-bit integers, whose overflow ends the search.

use std::cmp::Ordering;

use num_integer::Integer;

use crate::arithmetic::{Halt, exact};

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ratio {
    pub(super) numerator: i128,
    pub(super) denominator: i128,
}

/// Nearly all numbers fit a word, where multiplying needs no check.
#[inline]
fn multiply(a: i128, b: i128) -> Result<i128, Halt> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Ok(i128::from(a) * i128::from(b)),
        _ => exact(a.checked_mul(b)),
    }
}

impl Ratio {
    pub(super) const ZERO: Ratio = Ratio::whole(0);
    pub(super) const ONE: Ratio = Ratio::whole(1);

    pub(super) const fn whole(number: i128) -> Ratio {
        Ratio {
            numerator: number,
            denominator: 1,
        }
    }

    /// The denominator must be positive.
    #[inline]
    fn reduced(numerator: i128, denominator: i128) -> Result<Ratio, Halt> {
        if denominator == 1 {
            return Ok(Ratio::whole(numerator));
        }
        let size = exact(numerator.checked_abs())?;
        let (size, denominator) = match (u64::try_from(size), u64::try_from(denominator)) {
            (Ok(size), Ok(denominator)) => {
                let common = size.gcd(&denominator);
                ((size / common).into(), (denominator / common).into())
            }
            _ => {
                let common = size.gcd(&denominator);
                (size / common, denominator / common)
            }
        };
        Ok(Ratio {
            numerator: size * numerator.signum(),
            denominator,
        })
    }

    /// `self + a * b`.
    #[inline]
    pub(super) fn plus_product(self, a: Ratio, b: Ratio) -> Result<Ratio, Halt> {
        let numerator = multiply(a.numerator, b.numerator)?;
        let denominator = multiply(a.denominator, b.denominator)?;
        if denominator == self.denominator {
            return Ratio::reduced(exact(self.numerator.checked_add(numerator))?, denominator);
        }
        let own = multiply(self.numerator, denominator)?;
        let sum = exact(own.checked_add(multiply(numerator, self.denominator)?))?;
        Ratio::reduced(sum, multiply(denominator, self.denominator)?)
    }

    pub(super) fn times(self, other: Ratio) -> Result<Ratio, Halt> {
        Ratio::ZERO.plus_product(self, other)
    }

    pub(super) fn minus(self, other: Ratio) -> Result<Ratio, Halt> {
        self.plus_product(other, Ratio::whole(-1))
    }

    /// It must not be 0.
    pub(super) fn inverse(self) -> Result<Ratio, Halt> {
        Ok(Ratio {
            numerator: self.denominator * self.numerator.signum(),
            denominator: exact(self.numerator.checked_abs())?,
        })
    }

    pub(super) fn floor(self) -> i128 {
        self.numerator.div_euclid(self.denominator)
    }

    pub(super) fn as_whole(self) -> Option<i128> {
        (self.denominator == 1).then_some(self.numerator)
    }

    #[inline]
    pub(super) fn compare(self, number: i128) -> Ordering {
        match self.as_whole() {
            Some(own) => own.cmp(&number),
            None => self.floor().cmp(&number).then(Ordering::Greater),
        }
    }
}
