//! Sequences that repeat from some point on, perhaps rising by a fixed saltus each time.

use std::sync::Arc;

use num_integer::Integer;

use super::{Evidence, Family, Guess, Judge, Law, Subject};
use crate::budget::Budget;
use crate::rules::{Game, Value, joined};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    /// The field that it runs along.
    pub(crate) axis: usize,
    /// Smaller numbers are not positions.
    pub(crate) first: usize,
    /// The least number from which it repeats.
    pub(crate) preperiod: usize,
    pub(crate) period: usize,
    pub(crate) saltus: u32,
    /// The values from 0 to the end of the first period.
    pub(crate) values: Vec<u32>,
}

impl Period {
    /// For each shift p from 1 up to `most`, the least n from which `value(n + p) == value(n)` holds as far as `length`.
    /// This is the Z algorithm on the reversed sequence.
    pub(crate) fn preperiods<T: PartialEq>(
        length: usize,
        most: usize,
        value: impl Fn(usize) -> T,
    ) -> impl Iterator<Item = (usize, usize)> {
        let mut matches = vec![0_u32];
        let mut window = (0, 0);
        (1..=most.min(length.saturating_sub(1))).map(move |shift| {
            let mut run = if shift < window.1 {
                (matches[shift - window.0] as usize).min(window.1 - shift)
            } else {
                0
            };
            while shift + run < length && value(length - 1 - run) == value(length - 1 - shift - run)
            {
                run += 1;
            }
            if shift + run > window.1 {
                window = (shift, shift + run);
            }
            matches.push(run as u32);
            (shift, length - shift - run)
        })
    }

    /// The shortest period that fills the last two thirds of the values at least three times.
    pub(crate) fn fit(axis: usize, first: usize, values: &[i64]) -> Option<Period> {
        let steps = values.len().checked_sub(1)?;
        let mut shifts = Period::preperiods(steps, steps / 4, |at| values[at + 1] - values[at]);
        let (period, from) = shifts.find(|&(period, from)| {
            3 * from <= steps && from + 3 * period <= steps && steps >= 24
        })?;
        let saltus = u32::try_from(values[from + period] - values[from]).ok()?;
        let values = std::iter::repeat_n(Some(0), first).chain(
            values[..from + period]
                .iter()
                .map(|&value| u32::try_from(value).ok()),
        );
        Some(Period {
            axis,
            first,
            preperiod: first + from,
            period,
            saltus,
            values: values.collect::<Option<_>>()?,
        })
    }

    pub(crate) fn at(&self, number: &Value) -> Option<Value> {
        if let Some(&value) = number
            .as_i64()
            .and_then(|number| self.values.get(usize::try_from(number).ok()?))
        {
            return Some(Value::Int(value.into()));
        }
        let (turns, rest) = (number.big().filter(|_| !number.is_negative())? - self.preperiod)
            .div_rem(&self.period.into());
        Some(
            (turns * self.saltus + self.values[self.preperiod + usize::try_from(rest).ok()?])
                .into(),
        )
    }

    /// Where a sequence with no saltus is 0, with the least period and preperiod of that.
    pub(crate) fn zeros(&self) -> Period {
        let mut values: Vec<u32> = self
            .values
            .iter()
            .map(|&value| u32::from(value == 0))
            .collect();
        let cycle = &values[self.preperiod..];
        let repeats = |&period: &usize| {
            self.period.is_multiple_of(period) && cycle[period..] == cycle[..self.period - period]
        };
        let period = (1..self.period).find(repeats).unwrap_or(self.period);
        let preperiod = (0..self.preperiod)
            .rfind(|&n| values[n] != values[n + period])
            .map_or(0, |last| last + 1);
        values.truncate(preperiod + period);
        Period {
            preperiod,
            period,
            values,
            ..*self
        }
    }

    /// Sizes that cover every case of a split, and those at which a rising sequence has the wanted value.
    pub(super) fn hints(&self, wanted: &Value) -> Vec<Value> {
        let rising = (self.preperiod..self.values.len())
            .filter(|_| self.saltus > 0)
            .filter_map(|at| {
                let (turns, rest) = (wanted.big()? - self.values[at]).div_rem(&self.saltus.into());
                (rest.bits() == 0).then(|| (turns * self.period + at).into())
            });
        (0..self.values.len().min(1 << 22))
            .map(Value::from)
            .chain(rising)
            .collect()
    }

    /// What the periodic part, carried back, gives at `n`.
    fn regular(&self, n: usize) -> i64 {
        let (turns, rest) = (n as i64 - self.preperiod as i64).div_mod_floor(&(self.period as i64));
        i64::from(self.values[self.preperiod + rest as usize]) + turns * i64::from(self.saltus)
    }

    fn exceptions(&self) -> Vec<usize> {
        (self.first..self.preperiod)
            .filter(|&n| self.regular(n) != i64::from(self.values[n]))
            .collect()
    }

    /// As an expression in `name`, if that is short enough to read.
    pub(crate) fn formula(&self, subject: Subject, name: &str) -> Option<String> {
        let exceptions = self.exceptions();
        let period = self.period;
        if period + exceptions.len() > 400 || (subject == Subject::Grundy && self.preperiod > 400) {
            return None;
        }
        let is_in = |left: String, numbers: &[usize]| match numbers {
            [] => "false".to_owned(),
            [number] => format!("{left} == {number}"),
            _ => format!("{left} in [{}]", joined(numbers, ", ")),
        };
        if subject == Subject::Losing {
            let residues: Vec<usize> = (0..period).filter(|&n| self.regular(n) == 1).collect();
            let regular = if residues.len() == period {
                "true".into()
            } else {
                is_in(format!("{name} % {period}"), &residues)
            };
            return Some(match (exceptions.is_empty(), residues.is_empty()) {
                (true, _) => regular,
                (false, true) => is_in(name.into(), &exceptions),
                (false, false) => format!("({regular}) != ({})", is_in(name.into(), &exceptions)),
            });
        }
        let cycle =
            |less: i64| joined((0..period).map(|n| self.regular(n) - less * n as i64), ", ");
        let regular = match (period, self.saltus as usize) {
            (1, 0) => cycle(0),
            (1, saltus) => format!("{saltus} * {name} + {}", cycle(0)),
            (_, 0) if (0..period).all(|n| self.regular(n) == n as i64) => {
                format!("{name} % {period}")
            }
            (_, 0) => format!("[{}][{name} % {period}]", cycle(0)),
            (_, saltus) if saltus == period => {
                format!("{name} + [{}][{name} % {period}]", cycle(1))
            }
            (_, saltus) => format!(
                "{saltus} * ({name} / {period}) + [{}][{name} % {period}]",
                cycle(0)
            ),
        };
        Some(match exceptions[..] {
            [] => regular,
            [n] => format!("{} if {name} == {n} else {regular}", self.values[n]),
            _ => format!(
                "[{}][{name}] if {name} < {} else {regular}",
                joined(&self.values[..self.preperiod], ", "),
                self.preperiod
            ),
        })
    }

    pub(crate) fn guess(self, game: &Game, subject: Subject) -> Guess {
        let name = game.fields().nth(self.axis).unwrap_or_default();
        let exceptions = self.exceptions();
        let what = if subject == Subject::Losing {
            "outcomes"
        } else {
            "Grundy values"
        };
        let mut text = format!(
            "the {what} repeat with period {} from {name} = {}",
            self.period, self.preperiod
        );
        if self.saltus > 0 {
            text += &format!(", rising by {} each time", self.saltus);
        }
        match exceptions.len() {
            0 => {}
            1 => text += &format!("; the one exception is at {}", exceptions[0]),
            2..=16 => text += &format!("; the exceptions are at {}", joined(exceptions, ", ")),
            count => text += &format!("; there are {count} exceptions before that"),
        }
        Guess::new(subject, Law::Period(Arc::new(self)), text)
    }

    /// The period of the rows of a slice along one field.
    pub(crate) fn of_slice(evidence: &Evidence, axis: usize) -> Option<Guess> {
        let first = evidence.rows.first()?.position.0[axis].as_i64()? as usize;
        let values: Vec<i64> = evidence.rows.iter().map(|row| row.value).collect();
        let mut guess = Period::fit(axis, first, &values)?.guess(evidence.game(), evidence.subject);
        guess.text.extend(
            (evidence.coordinates.len() > 1).then_some(", with the other fields as they are"),
        );
        Some(guess)
    }
}

pub(super) struct Periods;

impl Family for Periods {
    fn propose(&self, evidence: &Evidence, _: &Budget, judge: Judge<'_>) -> bool {
        let Some((first, values)) = evidence.sequence() else {
            return false;
        };
        let Some(period) = Period::fit(0, first as usize, &values) else {
            return false;
        };
        if evidence.is_opening {
            let formula = period.formula(evidence.subject, &evidence.coordinates[0]);
            // Stretches that grow ever longer look periodic for a while, and large params may be out of reach.
            return formula
                .filter(|_| 32 * period.preperiod <= values.len())
                .and_then(|formula| Guess::formula(evidence.game(), evidence.subject, &formula))
                .is_some_and(judge);
        }
        judge(period.guess(evidence.game(), evidence.subject))
    }
}
