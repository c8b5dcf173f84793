//! Bounds on a term from linear inequalities over the integers, by Fourier and Motzkin's method.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Atom, Condition, Term};

/// The integers between two bounds, either of which may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: Option<BigInt>,
    pub(crate) high: Option<BigInt>,
}

impl Interval {
    pub(super) fn point(number: BigInt) -> Interval {
        Interval {
            low: Some(number.clone()),
            high: Some(number),
        }
    }

    pub(crate) fn is_within(&self, low: i64, high: i64) -> bool {
        let ends = self.low.as_ref().zip(self.high.as_ref());
        ends.is_some_and(|(least, most)| *least >= low.into() && *most <= high.into())
    }

    pub(super) fn hull(&self, other: &Interval) -> Interval {
        let lows = self.low.as_ref().zip(other.low.as_ref());
        let highs = self.high.as_ref().zip(other.high.as_ref());
        Interval {
            low: lows.map(|(a, b)| a.min(b).clone()),
            high: highs.map(|(a, b)| a.max(b).clone()),
        }
    }

    /// Divides by a positive number, rounding outwards.
    pub(super) fn over(&self, divisor: &BigInt) -> Interval {
        Interval {
            low: self.low.as_ref().map(|low| low.div_floor(divisor)),
            high: self.high.as_ref().map(|high| high.div_ceil(divisor)),
        }
    }

    /// That the term lies in it.
    pub(super) fn conditions(&self, term: &Term) -> Vec<Condition> {
        let above = self.low.iter().map(|low| term.plus(-low));
        let below = self.high.iter().map(|high| (-term).plus(high.clone()));
        above.chain(below).map(Condition::Natural).collect()
    }
}

/// Inequalities `coefficients · unknowns + constant >= 0`: the least constant for each direction.
#[derive(Default)]
struct System(BTreeMap<Vec<BigInt>, BigInt>);

impl System {
    /// Past this many, new inequalities are dropped, as are those with huge coefficients. That can
    /// only widen the answer.
    const MOST: usize = 200;

    /// `None` if the inequality is false whatever the unknowns.
    fn add(&mut self, mut row: Vec<BigInt>, mut constant: BigInt) -> Option<()> {
        let divisor = row
            .iter()
            .fold(BigInt::ZERO, |all, next| match all.is_one() {
                true => all,
                false => all.gcd(next),
            });
        if divisor.is_zero() {
            return (!constant.is_negative()).then_some(());
        }
        if !divisor.is_one() {
            row.iter_mut().for_each(|entry| *entry /= &divisor);
            constant = constant.div_floor(&divisor);
        }
        if let Some(known) = self.0.get_mut(&row) {
            *known = constant.min(known.clone());
        } else if self.0.len() < System::MOST && row.iter().all(|entry| entry.bits() < 256) {
            self.0.insert(row, constant);
        }
        Some(())
    }

    /// How many inequalities the elimination of an unknown makes.
    fn cost(&self, unknown: usize) -> usize {
        let entries = || self.0.keys().map(|row| &row[unknown]);
        entries().filter(|n| n.is_positive()).count()
            * entries().filter(|n| n.is_negative()).count()
    }

    fn eliminate(&mut self, unknown: usize) -> Option<()> {
        let involved = self.0.extract_if(.., |row, _| !row[unknown].is_zero());
        let (lows, highs): (Vec<_>, Vec<_>) =
            involved.partition(|(row, _)| row[unknown].is_positive());
        let pairs = lows
            .iter()
            .flat_map(|low| highs.iter().map(move |high| (low, high)));
        for ((low, low_constant), (high, high_constant)) in pairs.take(System::MOST) {
            let mix = |a: &BigInt, b: &BigInt| b * &low[unknown] - a * &high[unknown];
            let row = low.iter().zip(high).map(|(a, b)| mix(a, b)).collect();
            self.add(row, mix(low_constant, high_constant))?;
        }
        Some(())
    }
}

/// Bounds on `term` where each of `naturals` is at least 0; `None` if that is shown impossible.
pub(super) fn project(naturals: &[Term], term: &Term) -> Option<Interval> {
    const MOST_UNKNOWNS: usize = 48;
    // Unknown 0 is the term's value, and each other is a monomial.
    let mut unknowns: Vec<&[Atom]> = vec![&[]];
    for (monomial, _) in [term].into_iter().chain(naturals).flat_map(Term::varying) {
        if unknowns.len() < MOST_UNKNOWNS && !unknowns.contains(&&monomial[..]) {
            unknowns.push(monomial);
        }
    }
    let row = |term: &Term| {
        let mut row = vec![BigInt::ZERO; unknowns.len()];
        for (monomial, coefficient) in term.varying() {
            row[unknowns.iter().position(|known| known == monomial)?] = coefficient.clone();
        }
        Some(row)
    };
    let mut system = System::default();
    if let Some(mut definition) = row(term) {
        definition[0] = -BigInt::one();
        system.add(definition.iter().map(|n| -n).collect(), -term.constant())?;
        system.add(definition, term.constant())?;
    }
    for natural in naturals {
        if let Some(row) = row(natural) {
            system.add(row, natural.constant())?;
        }
    }
    let mut left: Vec<usize> = (1..unknowns.len()).collect();
    while let Some(at) = (0..left.len()).min_by_key(|&at| system.cost(left[at])) {
        system.eliminate(left.remove(at))?;
    }
    let mut range = Interval::default();
    for (row, constant) in system.0 {
        match row[0].is_positive() {
            true => range.low = Some(-constant),
            false => range.high = Some(constant),
        }
    }
    let is_empty = matches!((&range.low, &range.high), (Some(low), Some(high)) if low > high);
    (!is_empty).then_some(range)
}
