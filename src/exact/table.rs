//! The values of all the positions in a box.

use std::fmt;

use super::shifted::Losses;
use super::{Heaps, Outcome};
use crate::exact::{Cells, Grid, Measure};
use crate::rules::Value;
use crate::stretch::Runs;
use crate::value::canonical::{Canonical, OutcomeClass};
use crate::value::misere::Genus;

/// What a table says of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// The Grundy value.
    Grundy(Value),
    /// The outcome, where there is no Grundy value or none was asked for.
    Outcome(Outcome),
    /// The best difference in points for the player to move.
    Score(Value),
    /// The value of a partisan position, in a table where not all are integers.
    Value(Canonical),
    /// The genus of a misère position.
    Genus(Box<Genus>),
}

impl Cell {
    /// The Grundy value or score. An outcome counts as 1 for a win and 0 otherwise, a value as its mean
    /// rounded down, and a genus as its misère Grundy value.
    pub fn number(&self) -> Value {
        match self {
            Cell::Grundy(value) | Cell::Score(value) => value.clone(),
            Cell::Outcome(outcome) => (*outcome == Outcome::First).into(),
            Cell::Value(value) => value.mean().floor().into(),
            Cell::Genus(genus) => genus.misere_grundy().into(),
        }
    }

    /// Whether [`Cell::number`] tells all of it.
    pub fn is_number(&self) -> bool {
        !matches!(self, Cell::Value(_) | Cell::Genus(_))
    }

    /// Who wins. For a value, Left is to move.
    pub fn outcome(&self) -> Outcome {
        match self {
            Cell::Grundy(value) => Outcome::first_if(value.is_true()),
            Cell::Outcome(outcome) => *outcome,
            Cell::Score(score) => Outcome::of_score(score),
            Cell::Value(value) => Outcome::first_if(matches!(
                value.class(),
                OutcomeClass::Left | OutcomeClass::Next
            )),
            Cell::Genus(genus) => Outcome::first_if(genus.misere_grundy() > 0),
        }
    }
}

/// A number, or `W`, `L` or `D` for a win, loss or draw of the player to move.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Grundy(value) | Cell::Score(value) => value.fmt(f),
            Cell::Outcome(outcome) => f.pad(["W", "L", "D"][*outcome as usize]),
            Cell::Value(value) => value.fmt(f),
            Cell::Genus(genus) => genus.fmt(f),
        }
    }
}

/// Totals over the [`Cell::number`]s of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many positions it has.
    pub count: u64,
    /// The sum of their numbers.
    pub sum: Value,
    /// How many are 0.
    pub zeros: u64,
    /// The greatest.
    pub max: Option<Value>,
    /// That of the far corner, if it is a position.
    pub last: Option<Value>,
}

pub(super) enum Storage {
    Heaps(Box<Heaps>),
    Flat(Cells),
    Losses(Losses),
    Runs(Box<Runs>),
    Listed(Vec<Option<Cell>>),
}

/// A value for each position whose fields lie in given ranges.
pub struct Table {
    pub(crate) grid: Grid,
    pub(super) measure: Measure,
    pub(super) storage: Storage,
    /// How each rule was computed, for `--verbose`.
    pub(crate) methods: Vec<String>,
    /// What its numbers are, if they are not the values.
    pub(crate) title: Option<&'static str>,
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("low", &self.grid.low)
            .field("high", &self.grid.high)
            .finish_non_exhaustive()
    }
}

impl Table {
    /// From one cell for each position of the grid, in order.
    pub(crate) fn listed(grid: Grid, cells: Vec<Option<Cell>>, methods: Vec<String>) -> Table {
        Table {
            grid,
            measure: Measure::Grundy,
            storage: Storage::Listed(cells),
            methods,
            title: None,
        }
    }

    fn cell(&self, value: i64) -> Cell {
        match self.measure {
            Measure::Grundy => Cell::Grundy(Value::Int(value)),
            Measure::Outcome => Cell::Outcome(Outcome::first_if(value != 0)),
            Measure::Score => Cell::Score(Value::Int(value)),
        }
    }

    /// `None` outside the ranges, and where the fields are not a position.
    pub fn get(&self, fields: &[i64]) -> Option<Cell> {
        if fields.len() != self.grid.low.len() || !self.grid.holds(fields.iter().copied()) {
            return None;
        }
        match &self.storage {
            Storage::Heaps(heaps) => (fields[0] >= heaps.rules.smallest as i64)
                .then(|| self.cell(heaps.get(fields[0] as usize).into())),
            Storage::Flat(cells) => cells
                .grid
                .holds(fields.iter().copied())
                .then(|| cells.value(cells.grid.index(fields)))?
                .map(|value| self.cell(value)),
            Storage::Losses(losses) => losses
                .grid()
                .holds(fields.iter().copied())
                .then(|| self.cell((!losses.holds(fields)).into())),
            Storage::Runs(runs) => runs.get(fields[0]).map(|value| self.cell(value.into())),
            Storage::Listed(cells) => cells[self.grid.index(fields)].clone(),
        }
    }

    /// The fields and cell of each position, the last field varying fastest.
    pub fn cells(&self) -> impl Iterator<Item = (Vec<i64>, Cell)> + '_ {
        let fields = (0..self.grid.volume())
            .map(|index| self.grid.position(index)[..self.grid.low.len()].to_vec());
        fields.filter_map(|fields| self.get(&fields).map(|cell| (fields, cell)))
    }

    /// An error unless its cells are numbers or outcomes, which can be totalled and drawn.
    #[cfg(feature = "cli")]
    pub(crate) fn require_numbers(&self) -> Result<(), crate::rules::Error> {
        match self.cells().next() {
            Some((_, cell)) if !cell.is_number() => Err(crate::rules::Error::new(
                crate::message::say!("values-are-no-numbers"),
            )),
            _ => Ok(()),
        }
    }

    /// The part of the ranges that is not below a stored box.
    fn within(&self, stored: &Grid) -> Grid {
        Grid {
            low: self
                .grid
                .low
                .iter()
                .zip(&stored.low)
                .map(|(a, b)| *a.max(b))
                .collect(),
            high: self.grid.high.clone(),
        }
    }

    /// The totals.
    pub fn summary(&self) -> Summary {
        let mut count = 0;
        let mut sum = 0_i128;
        let mut zeros = 0;
        let mut max = i64::MIN;
        let cap = if self.measure == Measure::Outcome {
            1
        } else {
            i64::MAX
        };
        let mut add = |value: i64, times: u64| {
            let value = value.min(cap);
            count += times;
            sum += i128::from(value) * i128::from(times);
            zeros += u64::from(value == 0) * times;
            max = max.max(value);
        };
        let mut narrow = Vec::new();
        match &self.storage {
            Storage::Heaps(heaps) => {
                let first = self.grid.low[0].max(heaps.rules.smallest as i64) as usize;
                let counts = heaps.counts(first..self.grid.high[0] as usize + 1);
                (0..)
                    .zip(counts)
                    .filter(|&(_, times)| times > 0)
                    .for_each(|(value, times)| add(value, times));
            }
            Storage::Runs(runs) => runs
                .within(self.grid.low[0]..=self.grid.high[0])
                .for_each(|(value, times)| add(value.into(), times)),
            Storage::Flat(cells) => {
                let inside = self.within(&cells.grid);
                for row in inside.rows().map(|row| cells.grid.index(&row)) {
                    let end = row + inside.row_length();
                    for (start, length) in (row..end)
                        .step_by(1 << 15)
                        .map(|start| (start, (end - start).min(1 << 15)))
                    {
                        match cells.totals(start, length) {
                            Some(totals) => narrow.push((length as u64, totals)),
                            None => (start..start + length)
                                .filter_map(|index| cells.value(index))
                                .for_each(|value| add(value, 1)),
                        }
                    }
                }
            }
            Storage::Losses(losses) => {
                let inside = self.within(losses.grid());
                let lost: u64 = inside
                    .rows()
                    .map(|row| losses.count(&row[..inside.low.len()], inside.row_length()))
                    .sum();
                let all = inside.volume() as u64;
                narrow.push((all, [all - lost, lost, (lost < all).into()]));
            }
            Storage::Listed(cells) => {
                let numbers = || cells.iter().flatten().map(Cell::number);
                let count = numbers().count() as u64;
                let zeros = numbers().filter(|number| !number.is_true()).count() as u64;
                let sum = numbers().fold(Value::Int(0), |sum, number| sum.plus(&number));
                return Summary {
                    count,
                    sum,
                    zeros,
                    max: numbers().max(),
                    last: self.get(&self.grid.high).map(|cell| cell.number()),
                };
            }
        }
        for (length, [total, lost, greatest]) in narrow {
            count += length;
            sum += i128::from(total);
            zeros += lost;
            max = max.max(greatest as i64);
        }
        let last = self.get(&self.grid.high).map(|cell| cell.number());
        Summary {
            count,
            sum: num_bigint::BigInt::from(sum).into(),
            zeros,
            max: (count > 0).then_some(Value::Int(max)),
            last,
        }
    }
}
