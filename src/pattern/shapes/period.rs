//! Sequences that repeat from some point on, perhaps rising by a fixed saltus each time.

use num_integer::Integer;

use crate::pattern::{LawWords, Phrase, Subject};
use crate::rules::{Cmp, Expr, Op, Template, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Period {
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
    pub(crate) fn fit(first: usize, values: &[i64]) -> Option<Period> {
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
    pub(super) fn zeros(&self) -> Period {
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

    fn exceptions(&self) -> impl Iterator<Item = usize> {
        (self.first..self.preperiod).filter(|&n| self.regular(n) != i64::from(self.values[n]))
    }

    /// As an expression in `n`, if that is short enough to read.
    pub(super) fn formula(&self, subject: Subject, n: &Expr) -> Option<Expr> {
        const LONGEST: usize = 400;
        let exceptions: Vec<usize> = self.exceptions().take(LONGEST).collect();
        if self.period + exceptions.len() > LONGEST {
            return None;
        }
        if subject == Subject::Losing {
            return Some(self.lost(n, &exceptions));
        }
        let values = self.values(n);
        match exceptions[..] {
            [] => Some(values),
            [only] => {
                let is_there = n.clone().compare(Cmp::Eq, only as i64);
                Some(Expr::from(i64::from(self.values[only])).when(is_there, values))
            }
            _ if self.preperiod > LONGEST => None,
            _ => {
                let early = self.values[..self.preperiod]
                    .iter()
                    .map(|&value| i64::from(value));
                let is_early = n.clone().compare(Cmp::Lt, self.preperiod as i64);
                Some(
                    Expr::from(early.collect::<Value>())
                        .index(n.clone())
                        .when(is_early, values),
                )
            }
        }
    }

    /// As an expression in `n` that holds all the values, if a program has room for those.
    pub(super) fn lookup(&self, n: &Expr) -> Option<Expr> {
        let values = self.values.iter().map(|&value| i64::from(value));
        let numbers = [self.preperiod, self.period, self.saltus as usize];
        let mut fillings = vec![values.collect::<Value>().into(), n.clone()];
        fillings.extend(numbers.map(|number| Expr::from(number as i64)));
        let text = match self.saltus {
            0 => "A[B if B < C else C + (B - C) % D]",
            _ => "A[B if B < C else C + (B - C) % D] + max(B - C, 0) / D * E",
        };
        (self.values.len() < 1 << 20).then(|| Template::new(text).fill(&fillings))
    }

    fn residue(&self, n: &Expr) -> Expr {
        n.clone().binary(Op::Mod, self.period as i64)
    }

    fn lost(&self, n: &Expr, exceptions: &[usize]) -> Expr {
        let is_among = |number: Expr, numbers: &[usize]| match numbers {
            [] => Expr::from(0),
            [only] => number.compare(Cmp::Eq, *only as i64),
            _ => number.compare(Cmp::In, Value::from(numbers.to_vec())),
        };
        let residues: Vec<usize> = (0..self.period).filter(|&n| self.regular(n) == 1).collect();
        let is_exception = is_among(n.clone(), exceptions);
        let is_regular = is_among(self.residue(n), &residues);
        match (residues.len(), exceptions) {
            (0, _) => is_exception,
            (all, _) if all == self.period => is_exception.negated(),
            (_, []) => is_regular,
            _ => is_regular.compare(Cmp::Ne, is_exception),
        }
    }

    /// The periodic part.
    fn values(&self, n: &Expr) -> Expr {
        let saltus = i64::from(self.saltus);
        let cycle = |less: i64| {
            let cycle = (0..self.period).map(|n| self.regular(n) - less * n as i64);
            Expr::from(cycle.collect::<Value>()).index(self.residue(n))
        };
        match (self.period as i64, saltus) {
            (1, 0) => self.regular(0).into(),
            (1, _) => Expr::from(saltus)
                .binary(Op::Mul, n.clone())
                .binary(Op::Add, self.regular(0)),
            (_, 0) if (0..self.period).all(|n| self.regular(n) == n as i64) => self.residue(n),
            (_, 0) => cycle(0),
            (period, _) if saltus == period => n.clone().binary(Op::Add, cycle(1)),
            (period, _) => {
                let turns = n.clone().binary(Op::Div, period);
                Expr::from(saltus)
                    .binary(Op::Mul, turns)
                    .binary(Op::Add, cycle(0))
            }
        }
    }

    pub(super) fn words(&self, what: Phrase, name: Phrase) -> LawWords {
        let mut law = LawWords::Repeats {
            what,
            period: self.period,
            name,
            from: self.preperiod,
        };
        if self.saltus > 0 {
            law = LawWords::Rising {
                law: law.into(),
                saltus: self.saltus.into(),
            };
        }
        let places: Vec<usize> = self.exceptions().collect();
        match places.len() {
            0 => law,
            count @ 1..=16 => LawWords::Exceptions {
                law: law.into(),
                count,
                places,
            },
            count => LawWords::ManyExceptions {
                law: law.into(),
                count,
            },
        }
    }
}
