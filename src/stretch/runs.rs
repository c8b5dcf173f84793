//! The values of a game of one number, kept as runs of equal values and worked out a stretch at a time.

use std::ops::RangeInclusive;

use super::Halt;
use super::ramp::{Ramp, Room};
use super::reader::{Line, Reader, Standing};
use crate::budget::{Budget, MILLION};
use crate::exact::{Measure, Outcome};
use crate::form::{normally_spelled, specialise};
use crate::rules::{Game, Value};

/// The positions from `low` up to the next run.
#[derive(Clone, Copy)]
struct Run {
    low: i128,
    /// `None` where the numbers are no position.
    value: Option<u32>,
}

pub(crate) struct Runs {
    game: Game,
    measure: Measure,
    /// The first is that of the negative numbers.
    runs: Vec<Run>,
    /// The first position that is not done.
    end: i128,
    spent: u64,
}

impl Runs {
    /// A flat table of fewer cells is filled before the rules have been read.
    const LEAST: i64 = 1 << 18;
    const STEP_FUEL: u64 = 1500;

    /// `None` unless the game is of that kind, and the positions up to `last` are many.
    pub(crate) fn of(game: &Game, measure: Measure, last: i64) -> Option<Runs> {
        let rules = game.rules();
        let suits = last >= Runs::LEAST
            && rules.is_numeric()
            && matches!(&rules.fields[..], [only] if !only.signed)
            && rules.is_basic()
            && !(rules.splits() || rules.scores() || rules.partisan);
        let written = suits.then(|| specialise(game, 0))?;
        Some(Runs {
            game: normally_spelled(&written).unwrap_or(written),
            measure,
            runs: vec![Run {
                low: i64::MIN.into(),
                value: None,
            }],
            end: 0,
            spent: 0,
        })
    }

    /// Whether it has come further than a flat table would be left to.
    pub(crate) fn is_in_use(&self) -> bool {
        self.end > Runs::LEAST.into()
    }

    pub(crate) fn count(&self) -> usize {
        self.runs.len() - 1
    }

    /// Works out the positions up to `last`. It is unfit once the stretches have proved too short to beat a table.
    pub(crate) fn extend(&mut self, last: i64, budget: &Budget) -> Result<(), Halt> {
        while self.end <= last.into() {
            let earned = (2000 * self.end).min(last.into()) as u64;
            if self.spent > MILLION + earned.min(200 * MILLION) {
                return Err(Halt::Unfit);
            }
            let metered = budget.with_fuel(u64::MAX);
            let (value, room) = self.work_out(&metered)?;
            self.spent += metered.spent();
            if self.runs.last().is_some_and(|last| last.value != value) {
                let low = self.end;
                self.runs.push(Run { low, value });
            }
            self.end += room.above + 1;
        }
        Ok(())
    }

    fn place(&self, at: i128) -> usize {
        let later = self.runs.partition_point(|run| run.low <= at);
        later.saturating_sub(1)
    }

    fn high(&self, place: usize) -> i128 {
        self.runs.get(place + 1).map_or(self.end, |next| next.low) - 1
    }

    /// The value of the next position, and the room within which its options lie in the same runs.
    fn work_out(&self, budget: &Budget) -> Result<(Option<u32>, Room), Halt> {
        budget.spend(Runs::STEP_FUEL)?;
        let rules = self.game.rules();
        let line = Line {
            fields: vec![Value::Int(0)],
            left: true,
        };
        let mut reader = Reader::new(&self.game, 0, &line, self.end, budget)?;
        match reader.standing()? {
            Standing::NoPosition => return Ok((None, reader.take_room())),
            Standing::Ended(outcome) => {
                return Ok((Some((outcome == Outcome::First).into()), reader.take_room()));
            }
            Standing::InPlay => {}
        }
        let mut room = Room::ANY;
        let mut options = Vec::new();
        for rule in &rules.moves {
            for targets in reader.targets(rule)? {
                if targets.high.value >= self.end {
                    return Err(Halt::Unfit);
                }
                let mut place_of = |end: Ramp| {
                    let place = self.place(end.value);
                    room = room.and(end.stays_from(self.runs[place].low.min(end.value)));
                    room = room.and(end.stays_up_to(self.high(place)));
                    place
                };
                let met = &self.runs[place_of(targets.low)..=place_of(targets.high)];
                budget.spend(100 + 10 * met.len() as u64)?;
                options.extend(met.iter().filter_map(|run| run.value));
            }
        }
        let mut is_option = vec![false; options.len() + 1];
        for &value in &options {
            is_option[options.len().min(value as usize)] |= value as usize <= options.len();
        }
        let mex = is_option.iter().take_while(|&&is_option| is_option).count() as u32;
        let value = match self.measure {
            Measure::Grundy => mex,
            _ => (mex > 0 || options.is_empty() && rules.misere.is_some()).into(),
        };
        Ok((Some(value), room.and(reader.take_room())))
    }

    /// The Grundy value, or 1 for a win, of a position that has been worked out.
    pub(crate) fn get(&self, at: i64) -> Option<u32> {
        let at = Some(i128::from(at)).filter(|&at| at < self.end)?;
        self.runs[self.place(at)].value
    }

    /// The value of each run of positions within a range, and how many that run has there.
    pub(crate) fn within(&self, range: RangeInclusive<i64>) -> impl Iterator<Item = (u32, u64)> {
        self.runs
            .iter()
            .enumerate()
            .filter_map(move |(place, run)| {
                let low = run.low.max((*range.start()).into());
                let high = self.high(place).min((*range.end()).into());
                (low <= high).then_some((run.value?, (high - low + 1) as u64))
            })
    }
}
