//! Totals of a proved law over ranges that are far too large to go through.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::terms::less;
use super::translate::Translator;
use super::{Obstacle, Proved, Prover};
use crate::automata::{Decider, Formula, Limits, Linear, Numeration, Tally};
use crate::budget::Budget;
use crate::pattern::{Period, Reading};

/// No Grundy value needs this many more digits than the fields do, in any numeration.
const SPARE_DIGITS: usize = 128;

impl Period {
    /// Over the positions in a range.
    pub(crate) fn tally(&self, range: &RangeInclusive<i64>) -> Tally {
        let low = BigInt::from(*range.start()).max(self.first.into());
        let high = BigInt::from(*range.end());
        let period = BigInt::from(self.period);
        let mut tally = Tally::default();
        for (place, &value) in self.values.iter().enumerate() {
            // It stands for place + turn * period, for each turn from `first` to `last`.
            let first = Integer::div_ceil(&(&low - place), &period).max(BigInt::ZERO);
            let mut last = (&high - place).div_floor(&period);
            if place < self.preperiod {
                last = last.min(BigInt::ZERO);
            }
            let (Ok(first), Ok(last)) = (BigUint::try_from(first), BigUint::try_from(last)) else {
                continue;
            };
            if first > last {
                continue;
            }
            let count = &last - &first + 1_u8;
            tally.sum += &count * value + &count * (&first + &last) * self.saltus / 2_u8;
            tally.greatest = tally.greatest.max(last * self.saltus + value);
            tally.zeros += match (value, self.saltus) {
                (0, 0) => count.clone(),
                (0, _) => u8::from(first == BigUint::ZERO).into(),
                _ => BigUint::ZERO,
            };
            tally.count += count;
        }
        tally
    }
}

impl Tally {
    /// Of 0 for each of its zeros, and 1 for each other.
    pub(crate) fn of_outcomes(count: BigUint, lost: BigUint) -> Tally {
        let won = &count - &lost;
        Tally {
            count,
            greatest: u8::from(won != BigUint::ZERO).into(),
            sum: won,
            zeros: lost,
        }
    }
}

impl Prover {
    /// Over the positions in one range for each field: the Grundy values, or 1 for a win and 0 for a loss.
    pub(crate) fn tally(
        &self,
        law: &Proved,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Tally, Obstacle> {
        let automatic = self.automaton_of_proved(law, budget)?;
        let numeration = automatic.dfa.numeration();
        let limits = Limits::new(budget, 200_000);
        let translator = Translator::new(self.form(), numeration, &limits);
        let position = translator.position();
        let is_within = |(field, range): (&Linear, &RangeInclusive<i64>)| {
            less(field, &Linear::number(*range.start()))
                .or(&less(&Linear::number(*range.end()), field))
                .not()
        };
        let inside = translator
            .is_position()?
            .and(&Formula::all(position.iter().zip(ranges).map(is_within)));
        let length = numeration.digits(&u64::MAX.into()).len() + SPARE_DIGITS;
        let mut decider = Decider::new(numeration, limits.clone());
        let mut tally = |formula: &Formula, tracks: &[_], reading| {
            let dfa = decider
                .decide(&inside.and(formula))?
                .automaton(tracks, &limits)?;
            budget.spend(200 * (length * dfa.states() * dfa.letters()) as u64)?;
            Ok::<_, Obstacle>(dfa.tally(length, |place, digit| {
                weight(numeration, reading, place, digit)
            }))
        };
        let mut tracks = translator.tracks();
        let count = tally(&Formula::truth(true), &tracks, Reading::Lost)?.count;
        if automatic.reading == Reading::Lost {
            let lost = tally(
                &translator.is_lost(&automatic, &position)?,
                &tracks,
                Reading::Lost,
            )?;
            return Ok(Tally::of_outcomes(count, lost.count));
        }
        let value = translator.spare(0);
        tracks.push(value);
        let values = tally(
            &translator.accepts(&automatic, &position, Some(value.into()))?,
            &tracks,
            automatic.reading,
        )?;
        // A value that needed more digits would be missing.
        Some(values)
            .filter(|own| own.count == count)
            .ok_or(Obstacle::LargeAutomata)
    }
}

/// What one digit of the last track adds to the value.
fn weight(numeration: Numeration, reading: Reading, place: usize, digit: usize) -> BigUint {
    match reading {
        Reading::Lost => BigUint::ZERO,
        Reading::Power => (place * digit).into(),
        Reading::Value => numeration.number(&[vec![0; place], vec![digit as u8]].concat()),
    }
}
