//! Operations on integers, and tests of them.

use num_integer::Integer;

use super::Int;
use crate::learn::mask::{Mask, SAMPLES};
use crate::rules::primes;

/// One number for each sample.
pub(in crate::learn) type Column = [i64; SAMPLES];

pub(in crate::learn) struct Unary {
    pub(in crate::learn) name: &'static str,
    pub(in crate::learn) cost: u8,
    /// The cost of applying it to every item of a list, if that is ever wanted.
    pub(in crate::learn) map_cost: Option<u8>,
    pub(in crate::learn) formula: &'static str,
    pub(in crate::learn) apply: fn(Int) -> Option<Int>,
    /// The fuel that a number takes beyond the usual, for a word that large numbers slow down.
    pub(in crate::learn) surcharge: Option<fn(u64) -> u64>,
}

pub(in crate::learn) struct Binary {
    pub(in crate::learn) name: &'static str,
    pub(in crate::learn) cost: u8,
    pub(in crate::learn) is_symmetric: bool,
    pub(in crate::learn) formula: &'static str,
    pub(in crate::learn) apply: fn(Int, Int) -> Option<Int>,
    pub(in crate::learn) apply_word: fn(i64, i64) -> Option<i64>,
    /// The same for every sample. False if one has no value.
    pub(in crate::learn) apply_all: fn(&Column, &Column, &mut Column) -> bool,
}

pub(in crate::learn) struct Predicate {
    pub(in crate::learn) name: &'static str,
    /// The name of its negation.
    pub(in crate::learn) opposite: &'static str,
    pub(in crate::learn) cost: u8,
    pub(in crate::learn) formula: &'static str,
    pub(in crate::learn) holds: fn(Int) -> bool,
    pub(in crate::learn) mask: fn(&Column) -> Mask,
}

const fn unary(
    name: &'static str,
    costs: (u8, Option<u8>),
    formula: &'static str,
    apply: fn(Int) -> Option<Int>,
) -> Unary {
    Unary {
        name,
        cost: costs.0,
        map_cost: costs.1,
        formula,
        apply,
        surcharge: None,
    }
}

impl Unary {
    const fn slowed(self, surcharge: fn(u64) -> u64) -> Unary {
        Unary {
            surcharge: Some(surcharge),
            ..self
        }
    }
}

/// Compiles one body for wide integers and for columns of machine words.
macro_rules! binary {
    ($name:literal, $cost:literal, $is_symmetric:literal, $formula:literal, |$a:ident, $b:ident| $body:expr) => {
        Binary {
            name: $name,
            cost: $cost,
            is_symmetric: $is_symmetric,
            formula: $formula,
            apply: |$a, $b| $body,
            apply_word: |$a, $b| $body,
            apply_all: |first, second, out| {
                let one = |$a: i64, $b: i64| -> Option<i64> { $body };
                (0..SAMPLES).all(|at| {
                    one(first[at], second[at])
                        .map(|value| out[at] = value)
                        .is_some()
                })
            },
        }
    };
}

macro_rules! predicate {
    ($name:literal, $opposite:literal, $cost:literal, $formula:literal, |$a:ident| $body:expr) => {
        Predicate {
            name: $name,
            opposite: $opposite,
            cost: $cost,
            formula: $formula,
            holds: |$a| $body,
            mask: |column| {
                let one = |$a: i64| $body;
                Mask::of(|at| one(column[at]))
            },
        }
    };
}

/// The number as a machine word of at least 1, for the functions that factorise it.
fn factorable(number: Int) -> Option<u64> {
    u64::try_from(number.max(1)).ok()
}

fn digit_sum(number: Int) -> Option<Int> {
    let rests = std::iter::successors(Some(u64::try_from(number).ok()?), |rest| Some(rest / 10));
    Some(
        rests
            .take_while(|&rest| rest > 0)
            .map(|rest| Int::from(rest % 10))
            .sum(),
    )
}

/// The floor of a natural number times the golden ratio.
fn golden(number: Int) -> Option<Int> {
    let square = u128::try_from(number)
        .ok()?
        .checked_pow(2)?
        .checked_mul(5)?;
    Some((number + square.isqrt() as Int) / 2)
}

fn bit_length(number: Int) -> Int {
    (128 - number.unsigned_abs().leading_zeros()).into()
}

#[rustfmt::skip]
pub(in crate::learn) static UNARY: [Unary; 24] = [
    unary("plus-one", (2, Some(4)), "A + 1", |a| a.checked_add(1)),
    unary("minus-one", (2, Some(3)), "A - 1", |a| a.checked_sub(1)),
    unary("half", (3, Some(4)), "A / 2", |a| Some(a >> 1)),
    unary("twice", (3, None), "2 * A", |a| a.checked_mul(2)),
    unary("abs", (2, Some(3)), "abs(A)", Int::checked_abs),
    unary("mod-two", (3, Some(3)), "A % 2", |a| Some(a & 1)),
    unary("mod-three", (4, Some(4)), "A % 3", |a| Some(Int::from(i64::try_from(a).ok()?.rem_euclid(3)))),
    unary("mod-four", (4, Some(5)), "A % 4", |a| Some(a & 3)),
    unary("half-up", (4, Some(5)), "(A + 1) / 2", |a| Some(a.checked_add(1)? >> 1)),
    unary("negated", (4, None), "-A", Int::checked_neg),
    unary("sign", (4, Some(4)), "(A > 0) - (A < 0)", |a| Some(a.signum())),
    unary("square", (4, None), "A ** 2", |a| a.checked_mul(a)),
    unary("ctz", (3, Some(4)), "ctz(A)", |a| (a != 0).then(|| a.trailing_zeros().into())),
    unary("trailing-ones", (4, Some(5)), "ctz(A + 1)", |a| (a != -1).then(|| a.trailing_ones().into())),
    unary("popcount", (4, Some(5)), "popcount(A)", |a| Some(a.unsigned_abs().count_ones().into())),
    unary("bit-length", (4, Some(5)), "bit_length(A)", |a| Some(bit_length(a))),
    unary("lowest-bit", (5, Some(5)), "A & -A", |a| Some(a & a.checked_neg()?)),
    unary("isqrt", (5, Some(6)), "isqrt(A)", Int::checked_isqrt),
    unary("triangle", (5, None), "A * (A + 1) / 2", |a| Some(a.checked_mul(a.checked_add(1)?)? >> 1)),
    unary("triangle-root", (6, Some(6)), "(isqrt(8 * A + 1) - 1) / 2", |a| Some((a.checked_mul(8)?.checked_add(1)?.checked_isqrt()? - 1) >> 1)),
    unary("golden", (6, None), "(A + isqrt(5 * A ** 2)) / 2", golden),
    unary("prime-factors", (5, Some(5)), "len(factors(max(A, 1)))", |a| Some(primes::factors(factorable(a)?).len() as Int)).slowed(primes::factoring_fuel),
    unary("is-prime", (5, Some(6)), "is_prime(A)", |a| Some(primes::is_prime(factorable(a)?).into())).slowed(primes::testing_fuel),
    unary("digit-sum", (6, Some(6)), "sum(digits(A))", digit_sum),
];

#[rustfmt::skip]
pub(in crate::learn) static BINARY: [Binary; 14] = [
    binary!("plus", 2, true, "A + B", |a, b| a.checked_add(b)),
    binary!("minus", 2, false, "A - B", |a, b| a.checked_sub(b)),
    binary!("modulo", 2, false, "A % B", |a, b| (b > 0).then(|| a.rem_euclid(b))),
    binary!("over", 3, false, "A / B", |a, b| (b > 0).then(|| a.div_euclid(b))),
    binary!("least", 3, true, "min(A, B)", |a, b| Some(a.min(b))),
    binary!("greatest", 3, true, "max(A, B)", |a, b| Some(a.max(b))),
    binary!("distance", 3, true, "abs(A - B)", |a, b| a.checked_sub(b)?.checked_abs()),
    binary!("xor", 3, true, "A ^ B", |a, b| Some(a ^ b)),
    binary!("modulo-next", 3, false, "A % (B + 1)", |a, b| a.checked_rem_euclid(b.checked_add(1).filter(|&next| next > 0)?)),
    binary!("times", 3, true, "A * B", |a, b| a.checked_mul(b)),
    binary!("or", 4, true, "A | B", |a, b| Some(a | b)),
    binary!("bit-and", 4, true, "A & B", |a, b| Some(a & b)),
    binary!("exceeds", 4, false, "A > B", |a, b| Some((a > b).into())),
    binary!("gcd", 5, true, "gcd(A, B)", |a, b| Some(a.checked_abs()?.gcd(&b.checked_abs()?))),
];

/// The first of them also pick items out of lists.
#[rustfmt::skip]
pub(in crate::learn) static PREDICATES: [Predicate; 19] = [
    predicate!("zero", "non-zero", 1, "A == 0", |a| a == 0),
    predicate!("even", "odd", 1, "A % 2 == 0", |a| a & 1 == 0),
    predicate!("positive", "not-positive", 1, "A > 0", |a| a > 0),
    predicate!("one", "not-one", 2, "A == 1", |a| a == 1),
    predicate!("above-one", "at-most-one", 2, "A > 1", |a| a > 1),
    predicate!("negative", "not-negative", 2, "A < 0", |a| a < 0),
    predicate!("thirds-0", "not-thirds-0", 3, "A % 3 == 0", |a| a % 3 == 0),
    predicate!("thirds-1", "not-thirds-1", 4, "A % 3 == 1", |a| a.rem_euclid(3) == 1),
    predicate!("thirds-2", "not-thirds-2", 4, "A % 3 == 2", |a| a.rem_euclid(3) == 2),
    predicate!("two", "not-two", 4, "A == 2", |a| a == 2),
    predicate!("above-two", "at-most-two", 3, "A > 2", |a| a > 2),
    predicate!("fourths-0", "not-fourths-0", 4, "A % 4 == 0", |a| a & 3 == 0),
    predicate!("fourths-low", "fourths-high", 4, "A % 4 < 2", |a| a & 3 < 2),
    predicate!("fourths-1", "not-fourths-1", 5, "A % 4 == 1", |a| a & 3 == 1),
    predicate!("fourths-2", "not-fourths-2", 5, "A % 4 == 2", |a| a & 3 == 2),
    predicate!("fourths-3", "not-fourths-3", 5, "A % 4 == 3", |a| a & 3 == 3),
    predicate!("fourths-outer", "fourths-inner", 5, "A % 4 in [0, 3]", |a| matches!(a & 3, 0 | 3)),
    predicate!("three", "not-three", 5, "A == 3", |a| a == 3),
    predicate!("above-three", "at-most-three", 5, "A > 3", |a| a > 3),
];

/// How many of the predicates pick items out of lists.
pub(in crate::learn) const PICKING: usize = 9;
