//! Counts the tuples that an automaton accepts, and adds up a number of each.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Dfa;

/// Totals over some tuples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) count: BigUint,
    pub(crate) sum: BigUint,
    /// How many have the number 0.
    pub(crate) zeros: BigUint,
    pub(crate) greatest: BigUint,
}

impl Dfa {
    /// Over the accepted tuples of at most `length` digits. The number of a tuple is the sum of
    /// `weight(place, digit)` over the digits of its last track.
    pub(crate) fn tally(&self, length: usize, weight: impl Fn(usize, usize) -> BigUint) -> Tally {
        let numeration = self.numeration();
        let mut reached = vec![Tally::default(); self.states()];
        reached[0].count = 1_u8.into();
        reached[0].zeros = 1_u8.into();
        for step in 0..length {
            let place = if numeration.is_low_first() {
                step
            } else {
                length - 1 - step
            };
            let weights = Vec::from_iter((0..numeration.radix()).map(|digit| weight(place, digit)));
            let mut next = vec![Tally::default(); self.states()];
            for (state, before) in (0..).zip(&reached).filter(|own| !own.1.count.is_zero()) {
                for (letter, &to) in self.row(state).iter().enumerate() {
                    next[to as usize].add(
                        before,
                        &weights[numeration.digit(letter, self.tracks() - 1)],
                    );
                }
            }
            reached = next;
        }
        let mut total = Tally::default();
        for (_, own) in (0..).zip(&reached).filter(|own| self.output(own.0) == 1) {
            total.add(own, &BigUint::ZERO);
        }
        total
    }
}

impl Tally {
    /// Adds other tuples, the number of each raised by `weight`.
    fn add(&mut self, other: &Tally, weight: &BigUint) {
        if other.count.is_zero() {
            return;
        }
        self.count += &other.count;
        self.sum += &other.sum + &other.count * weight;
        self.greatest = (&other.greatest + weight).max(std::mem::take(&mut self.greatest));
        if weight.is_zero() {
            self.zeros += &other.zeros;
        }
    }
}
