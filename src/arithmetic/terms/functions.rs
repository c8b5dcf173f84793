//! Functions that only axioms and their values at numbers describe.

use num_integer::Integer;

use super::{Shape, Term, Terms};
use crate::arrange::Arrange;
use crate::rules::primes;

/// Each is 0 where it would have no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Function {
    /// Of the bits of two integers.
    And,
    Power,
    Gcd,
    Isqrt,
    BitLength,
    Popcount,
    TrailingZeros,
    /// 1 or 0.
    IsPrime,
}

impl Function {
    /// `None` where the value, or the work for it, is too large.
    pub(crate) fn apply(self, arguments: &[i128]) -> Option<i128> {
        let first = *arguments.first()?;
        let last = *arguments.last()?;
        match self {
            Function::And => Some(first & last),
            Function::Power if last < 0 => Some(0),
            Function::Power => first.checked_pow(u32::try_from(last).ok()?),
            Function::Gcd => i128::try_from(first.unsigned_abs().gcd(&last.unsigned_abs())).ok(),
            Function::Isqrt => Some(first.max(0).isqrt()),
            Function::BitLength => Some((128 - first.unsigned_abs().leading_zeros()).into()),
            Function::Popcount => Some(first.unsigned_abs().count_ones().into()),
            Function::TrailingZeros => Some((first.trailing_zeros() % 128).into()),
            Function::IsPrime => Some(primes::is_prime(u64::try_from(first.max(0)).ok()?).into()),
        }
    }
}

impl<'a> Terms<'a> {
    pub(crate) fn call(&'a self, function: Function, mut arguments: Vec<Term<'a>>) -> Term<'a> {
        let numbers: Option<Vec<i128>> = arguments.iter().map(|own| own.as_number()).collect();
        if let Some(numbers) = numbers {
            return self.number(self.exact(function.apply(&numbers)));
        }
        if matches!(function, Function::And | Function::Gcd) {
            arguments.arrange_by(|own| (own.as_number().is_some(), *own));
        }
        let last = arguments.last().and_then(|own| own.as_number());
        match (function, last) {
            (Function::Power, Some(exponent @ 0..=4)) => {
                self.product(std::iter::repeat_n(arguments[0], exponent as usize))
            }
            (Function::And, Some(mask @ 0..=0xffff_ffff)) if (mask + 1).count_ones() == 1 => {
                arguments[0] % (mask + 1)
            }
            _ => self.intern(Shape::Call(function, arguments)),
        }
    }
}
