//! The numbers on which programs go wrong.

use fastrand::Rng;
use num_bigint::BigInt;

use super::{Aim, Size};
use crate::arrange::Arrange;
use crate::contest::interval::Interval;
use crate::rules::Value;

/// How the numbers of one list are related.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    /// Many are equal.
    Few,
    /// One is the least that it may be.
    Planted,
    Rising,
    Falling,
    Distinct,
    /// Distinct, and as small as they can be.
    Permutation,
    StrictlyRising,
    /// Each is at most its place, as in the parents of a tree.
    Earlier,
}

impl Style {
    pub(super) fn any(random: &mut Rng) -> Style {
        use Style::*;
        let styles = [
            Plain,
            Plain,
            Plain,
            Few,
            Planted,
            Planted,
            Rising,
            Falling,
            Distinct,
            Permutation,
            StrictlyRising,
            Earlier,
        ];
        styles[random.usize(..styles.len())]
    }
}

/// Some letters again, so that words are not all evenly mixed.
pub(super) fn weighted(mut letters: Vec<char>, random: &mut Rng) -> Vec<char> {
    let favourite = random.choice(&letters).copied();
    let times = [0, 0, 2, 12][random.usize(..4)];
    letters.extend(favourite.into_iter().cycle().take(times));
    letters
}

/// Draws the numbers of one case.
pub(super) struct Numbers {
    size: Size,
    /// In some cases the numbers are neighbours in Fibonacci's sequence, whose ratios fool floating point.
    fibonacci: Option<[i128; 2]>,
}

impl Numbers {
    pub(super) fn new(size: Size, random: &mut Rng) -> Numbers {
        let fibonacci = (size.aim == Aim::Anywhere && random.u8(..8) == 0).then_some([0, 0]);
        Numbers { size, fibonacci }
    }

    fn range(&self, range: Interval) -> Interval {
        let top = self.size.top.min(1 << 120);
        range.meet(Interval::new(
            -top,
            top.max(range.low.saturating_add(top.min(8))),
        ))
    }

    /// One that is often beside an end, or beside a power of two where integers overflow or doubles blur.
    fn within(&self, range: Interval, random: &mut Rng) -> i128 {
        let Interval { low, high } = range;
        let powers = [30, 31, 32, 53, high.max(1).ilog2()].map(|bits| 1_i128 << bits);
        let power = powers[random.usize(..powers.len())];
        let number = match random.u8(..12) {
            0 if self.size.aim != Aim::Anywhere => high,
            1..6 if self.size.aim != Aim::Anywhere => high - random.i128(0..=(high - low) / 50),
            0 => high - random.i128(0..3),
            1 if self.size.aim == Aim::Anywhere => low + random.i128(0..3),
            2 if range.contains(power) => power + random.i128(-2..3),
            3 if self.size.aim == Aim::Anywhere => {
                random.i128(low..=high) >> random.u32(0..=high.max(1).ilog2())
            }
            _ => random.i128(low..=high),
        };
        number.clamp(low, high)
    }

    pub(super) fn one(&mut self, range: Interval, random: &mut Rng) -> BigInt {
        let range = self.range(range);
        if let Some(pair) = &mut self.fibonacci {
            if *pair == [0, 0] {
                *pair = [1, 1];
                let top = range.high >> random.u32(0..3);
                while pair[0] + pair[1] <= top {
                    *pair = [pair[1], pair[0] + pair[1]];
                }
                random.shuffle(pair);
            }
            pair.swap(0, 1);
            if range.contains(pair[0]) {
                return pair[0].into();
            }
        }
        match self.size.aim {
            Aim::Corner => [range.low, range.high][random.usize(..2)].into(),
            _ => self.within(range, random).into(),
        }
    }

    /// One from each range, with their sum in `sum` if that can be.
    pub(super) fn many(
        &self,
        ranges: &[Interval],
        sum: Interval,
        style: Style,
        random: &mut Rng,
    ) -> Vec<Value> {
        let count = ranges.len() as i128;
        let share = Interval::at_most(sum.high / count.max(1));
        let one = |(place, range): (i128, &Interval)| {
            let drawn = self.range(range.meet(share));
            match style {
                Style::Permutation => range.low + place,
                Style::Earlier => {
                    self.within(range.meet(Interval::at_most(range.low + place)), random)
                }
                _ => self.within(drawn, random),
            }
        };
        let mut numbers: Vec<i128> = (0..).zip(ranges).map(one).collect();
        let Some(first) = ranges.first() else {
            return Vec::new();
        };
        match style {
            Style::Plain | Style::Earlier => {}
            Style::Few => {
                (2..numbers.len()).for_each(|at| numbers[at] = numbers[random.usize(..2)])
            }
            Style::Planted => numbers[random.usize(..ranges.len())] = first.low,
            Style::Rising => numbers.sort_unstable(),
            Style::Falling => numbers.arrange_by(|number| -number),
            Style::Permutation => random.shuffle(&mut numbers),
            Style::Distinct | Style::StrictlyRising => {
                numbers.sort_unstable();
                let mut least = first.low;
                for (later, number) in (0..count).rev().zip(&mut numbers) {
                    *number = (*number).min(first.high - later).max(least);
                    least = *number + 1;
                }
                if style == Style::Distinct {
                    random.shuffle(&mut numbers);
                }
            }
        }
        let inside = |(number, range): (i128, &Interval)| match i64::try_from(
            number.clamp(range.low, range.high),
        ) {
            Ok(small) => Value::Int(small),
            Err(_) => BigInt::from(number.clamp(range.low, range.high)).into(),
        };
        numbers.into_iter().zip(ranges).map(inside).collect()
    }
}
