//! Arithmetic on ranges of integers. Each result covers all that its operands can give.

use crate::rules::{Op, Value};

/// An end that is this large, or its negative, is no end at all.
pub(super) const ENDLESS: i128 = i128::MAX;

/// Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub(super) low: i128,
    pub(super) high: i128,
}

fn is_endless(end: i128) -> bool {
    end.unsigned_abs() >= ENDLESS as u128
}

/// Where the terms pull both ways, an endless one wins.
fn plus(a: i128, b: i128) -> i128 {
    match (is_endless(a), is_endless(b)) {
        (true, _) => a,
        (_, true) => b,
        _ => a.saturating_add(b).max(-ENDLESS),
    }
}

fn times(a: i128, b: i128) -> i128 {
    a.saturating_mul(b).max(-ENDLESS)
}

fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, 200) as u32)
}

impl Interval {
    pub(super) const ALL: Interval = Interval::new(-ENDLESS, ENDLESS);
    pub(super) const NATURAL: Interval = Interval::new(0, ENDLESS);

    /// Where the ends cross, it is the lower one alone.
    pub(super) const fn new(low: i128, high: i128) -> Interval {
        let high = if high < low { low } else { high };
        Interval { low, high }
    }

    pub(super) const fn point(number: i128) -> Interval {
        Interval::new(number, number)
    }

    pub(super) fn of(number: &Value) -> Interval {
        match i128::try_from(number.big().unwrap_or_default()) {
            Ok(number) if !is_endless(number) => Interval::point(number),
            _ if number.is_negative() => Interval::new(-ENDLESS, 1 - ENDLESS),
            _ => Interval::new(ENDLESS - 1, ENDLESS),
        }
    }

    pub(super) fn at_least(low: i128) -> Interval {
        Interval::new(low, ENDLESS)
    }

    pub(super) fn at_most(high: i128) -> Interval {
        Interval::new(-ENDLESS, high)
    }

    pub(super) fn only(self) -> Option<i128> {
        (self.low == self.high && self.is_finite()).then_some(self.low)
    }

    pub(super) fn is_finite(self) -> bool {
        !is_endless(self.low) && !is_endless(self.high)
    }

    pub(super) fn contains(self, number: i128) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// Whether a signed integer of this many bits holds it.
    pub(super) fn fits(self, bits: u32) -> bool {
        self.is_finite() && self.magnitude() >> (bits - 1) == 0
    }

    pub(super) fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    pub(super) fn count(self) -> f64 {
        self.high as f64 - self.low as f64 + 1.0
    }

    pub(super) fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn with(self, number: i128) -> Interval {
        self.hull(Interval::point(number))
    }

    /// What they share; or if that is nothing, the nearest number of this one.
    pub(super) fn meet(self, other: Interval) -> Interval {
        let nearest = |end: i128| end.clamp(self.low, self.high);
        Interval::new(nearest(other.low), nearest(other.high))
    }

    /// On each side where `next` goes further, it goes on to the next of a few powers of two, or has no end.
    pub(super) fn widened(self, next: Interval) -> Interval {
        let beyond = |end: i128| {
            let mut stops = [0, 4, 7, 10, 14, 17, 20, 31, 61]
                .into_iter()
                .map(|bits| (1 << bits) - 1);
            stops.find(|&stop| stop >= end).unwrap_or(ENDLESS)
        };
        let low = if next.low < self.low {
            -beyond(-next.low)
        } else {
            self.low
        };
        Interval::new(
            low,
            if next.high > self.high {
                beyond(next.high)
            } else {
                self.high
            },
        )
    }

    pub(super) fn negated(self) -> Interval {
        Interval::new(-self.high, -self.low)
    }

    pub(super) fn abs(self) -> Interval {
        Interval::new(self.low.max(-self.high).max(0), self.magnitude())
    }

    pub(super) fn min(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.min(other.high))
    }

    pub(super) fn max(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.max(other.high))
    }

    pub(super) fn plus(self, other: Interval) -> Interval {
        Interval::new(plus(self.low, other.low), plus(self.high, other.high))
    }

    pub(super) fn minus(self, other: Interval) -> Interval {
        self.plus(other.negated())
    }

    pub(super) fn shifted(self, by: i128) -> Interval {
        self.plus(Interval::point(by))
    }

    fn corners(self, other: Interval, apply: impl Fn(i128, i128) -> i128) -> Interval {
        let first = Interval::point(apply(self.low, other.low));
        let rest = [
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        rest.into_iter()
            .fold(first, |all, (a, b)| all.with(apply(a, b)))
    }

    pub(super) fn times(self, other: Interval) -> Interval {
        self.corners(other, times)
    }

    fn over(self, divisor: Interval) -> Interval {
        if divisor.low < 0 {
            return self.hull(self.negated()).with(-1);
        }
        let floor = |a: i128, b: i128| if is_endless(a) { a } else { a.div_euclid(b) };
        self.corners(divisor.max(Interval::point(1)), floor)
    }

    fn modulo(self, divisor: Interval) -> Interval {
        let all = Interval::new(plus(divisor.low, 1).min(0), plus(divisor.high, -1).max(0));
        match self.low >= 0 && divisor.low >= 0 {
            true => all.meet(Interval::at_most(self.high)),
            false => all,
        }
    }

    /// All that bit operations can make of its numbers.
    pub(super) fn spread(self) -> Interval {
        let top = match self.magnitude() {
            0 => 0,
            most => ENDLESS >> (most.leading_zeros() - 1),
        };
        Interval::new(if self.low < 0 { plus(-top, -1) } else { 0 }, top)
    }

    pub(super) fn bits(self) -> i128 {
        match self.is_finite() {
            true => (128 - self.magnitude().leading_zeros()).into(),
            false => ENDLESS,
        }
    }

    pub(super) fn isqrt(self) -> Interval {
        let root = |end: i128| {
            if is_endless(end) {
                end.max(0)
            } else {
                end.max(0).isqrt()
            }
        };
        Interval::new(root(self.low), root(self.high))
    }

    fn raised(self, exponent: Interval) -> Interval {
        let top = power(self.magnitude(), exponent.high).max(1);
        match self.low {
            0 => Interval::new(0, top),
            1.. => Interval::new(power(self.low, exponent.low).min(ENDLESS - 1), top),
            _ => Interval::new(-top, top),
        }
    }

    pub(super) fn apply(self, op: Op, other: Interval) -> Interval {
        let scale = || Interval::point(2).raised(other);
        match op {
            Op::Add => self.plus(other),
            Op::Sub => self.minus(other),
            Op::Mul => self.times(other),
            Op::Div => self.over(other),
            Op::Mod => self.modulo(other),
            Op::Pow => self.raised(other),
            Op::Shl => self.times(scale()),
            Op::Shr => self.over(scale()),
            Op::And if self.low >= 0 && other.low >= 0 => self.min(other).with(0),
            Op::And if self.low >= 0 => self.with(0),
            Op::And if other.low >= 0 => other.with(0),
            Op::And | Op::Or | Op::Xor => self.hull(other).spread(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::operators::binary;

    #[test]
    fn each_result_covers_what_the_evaluator_gives() {
        use Op::*;
        let mut random = fastrand::Rng::with_seed(1);
        let mut covered = 0;
        for _ in 0..200_000 {
            let [(a, first), (b, second)] = [(); 2].map(|()| {
                let most = 1_i64 << random.choice([2, 5, 62]).unwrap();
                let mut ends = [(); 3].map(|()| random.i64(-most / 2..=most));
                ends.sort_unstable();
                (ends[1], Interval::new(ends[0].into(), ends[2].into()))
            });
            let op = random
                .choice([Add, Sub, Mul, Div, Mod, Pow, And, Or, Xor, Shl, Shr])
                .unwrap();
            if let Ok(result) = binary(op, &a.into(), &b.into()) {
                let range = first.apply(op, second);
                assert_eq!(
                    range.hull(Interval::of(&result)).high,
                    range.high,
                    "{a} {op:?} {b}"
                );
                assert!(range.low <= Interval::of(&result).high, "{a} {op:?} {b}");
                covered += 1;
            }
        }
        assert!(covered > 100_000);
    }
}
