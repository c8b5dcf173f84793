//! Ways of writing a natural number as digits.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::message::say;

/// A system of digits, with the order in which an automaton reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    /// Base k, highest digit first.
    HighFirst(u8),
    /// Base k, lowest digit first.
    LowFirst(u8),
    /// Places 1, 2, 3, 5, 8, …, filled greedily, highest first.
    Zeckendorf,
    /// Places 1, 2, 5, 12, 29, …, filled greedily, highest first.
    Pell,
}

impl Numeration {
    /// The systems that a search tries, likeliest first.
    pub(crate) const USUAL: [Numeration; 8] = [
        Numeration::HighFirst(2),
        Numeration::LowFirst(2),
        Numeration::Zeckendorf,
        Numeration::HighFirst(3),
        Numeration::LowFirst(3),
        Numeration::Pell,
        Numeration::HighFirst(5),
        Numeration::HighFirst(7),
    ];

    /// How many different digits there are.
    pub(crate) fn radix(self) -> usize {
        match self {
            Numeration::HighFirst(base) | Numeration::LowFirst(base) => base.into(),
            Numeration::Zeckendorf => 2,
            Numeration::Pell => 3,
        }
    }

    pub(crate) fn is_low_first(self) -> bool {
        matches!(self, Numeration::LowFirst(_))
    }

    /// Whether the places are powers of the radix, so that every string of digits is a number.
    pub(crate) fn is_base(self) -> bool {
        matches!(self, Numeration::HighFirst(_) | Numeration::LowFirst(_))
    }

    pub(crate) fn is_binary(self) -> bool {
        self.is_base() && self.radix() == 2
    }

    /// `(a, b, before)`: each place is `a` times the last plus `b` times the one before; the first is 1, and `before`
    /// stands before it.
    pub(crate) fn recurrence(self) -> (u64, u64, u64) {
        match self {
            Numeration::HighFirst(base) | Numeration::LowFirst(base) => (base.into(), 0, 0),
            Numeration::Zeckendorf => (1, 1, 1),
            Numeration::Pell => (2, 1, 0),
        }
    }

    /// The places 1, … that fit in 63 bits. Numbers below place `i` are those of at most `i` digits.
    pub(crate) fn small_places(self) -> Vec<u64> {
        self.places()
            .map_while(|place| i64::try_from(place).ok())
            .map(i64::unsigned_abs)
            .collect()
    }

    fn places(self) -> impl Iterator<Item = BigUint> {
        let (a, b, before) = self.recurrence();
        let first = (BigUint::one(), BigUint::from(before));
        std::iter::successors(Some(first), move |(last, before)| {
            Some((last * a + before * b, last.clone()))
        })
        .map(|(place, _)| place)
    }

    /// The digits of `number`, lowest first, with no leading zero.
    pub(crate) fn digits(self, number: &BigUint) -> Vec<u8> {
        if number.is_zero() {
            return Vec::new();
        }
        if self.is_base() {
            return number.to_radix_le(self.radix() as u32);
        }
        let (a, _, before) = self.recurrence();
        let mut place = BigUint::one();
        let mut lower = BigUint::from(before);
        let mut length = 0;
        while place <= *number {
            lower += &place * a;
            std::mem::swap(&mut place, &mut lower);
            length += 1;
        }
        let mut rest = number.clone();
        let mut digits = vec![0; length];
        for digit in digits.iter_mut().rev() {
            place -= &lower * a;
            std::mem::swap(&mut place, &mut lower);
            while rest >= place {
                rest -= &place;
                *digit += 1;
            }
        }
        digits
    }

    /// The number with these digits, lowest first.
    pub(crate) fn number(self, digits: &[u8]) -> BigUint {
        digits
            .iter()
            .zip(self.places())
            .map(|(&digit, place)| place * digit)
            .sum()
    }

    /// Whether only a zero may follow this digit.
    pub(super) fn forces_zero(self, digit: usize) -> bool {
        !self.is_base() && digit + 1 == self.radix()
    }

    /// Whether a number may end in a digit that forces a zero.
    pub(super) fn may_end_forcing(self) -> bool {
        self != Numeration::Pell
    }

    /// The digit on one track of a letter. A letter is the sum of `digit × radix^track`.
    pub(crate) fn digit(self, letter: usize, track: usize) -> usize {
        letter / self.radix().pow(track as u32) % self.radix()
    }

    /// The letters that spell a tuple, in reading order, with no padding.
    pub(super) fn word(self, tuple: &[BigUint]) -> Vec<usize> {
        let mut word = Vec::new();
        for (track, number) in tuple.iter().enumerate() {
            let digits = self.digits(number);
            let unit = self.radix().pow(track as u32);
            word.resize(word.len().max(digits.len()), 0);
            word.iter_mut()
                .zip(digits)
                .for_each(|(letter, digit)| *letter += usize::from(digit) * unit);
        }
        if !self.is_low_first() {
            word.reverse();
        }
        word
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Numeration::HighFirst(base) => write!(f, "{}", say!("digits-high-first", base)),
            Numeration::LowFirst(base) => write!(f, "{}", say!("digits-low-first", base)),
            Numeration::Zeckendorf => f.write_str(&say!("digits-fibonacci")),
            Numeration::Pell => f.write_str(&say!("digits-pell")),
        }
    }
}
