//! Tables: computed where that can be done, and from a pattern far from the origin.

use std::ops::RangeInclusive;

use super::{Basis, Failure, Question, Solver};
use crate::budget::{Budget, MILLION, Stop};
#[cfg(feature = "cli")]
use crate::exact::Keeper;
use crate::exact::{AXES, Grid};
use crate::exact::{Cell, Table, tabulate_by_tricks};
use crate::message::{Advice, say};
use crate::rules::{Error, Evaluator, Fault, Position, joined};

impl Solver {
    /// The Grundy values where they exist, and otherwise the outcomes or scores, over one range for each field.
    pub fn table(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        self.tabulate(ranges, false, budget)
    }

    /// Like [`Solver::table`], with outcomes alone, which may be much quicker.
    pub fn outcomes(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        self.tabulate(ranges, true, budget)
    }

    /// From now on its tables are saved on the way, and go on from what was saved.
    #[cfg(feature = "cli")]
    pub(crate) fn keep_tables_with(&mut self, keeper: Box<dyn Keeper>) {
        self.keeper = Some(keeper);
    }

    /// The box of some ranges, if they suit the game.
    pub(crate) fn grid(&self, ranges: &[RangeInclusive<i64>]) -> Result<Grid, Failure> {
        let game = &self.game;
        if !game.rules().is_numeric() || game.rules().fields.len() > AXES {
            let error = Error::new(say!("table-needs-integers", most = AXES));
            return Err(error.help(say!("no-table-of-lists")).into());
        }
        if ranges.len() != game.rules().fields.len() {
            let error = Error::new(say!(
                "range-for-each-field",
                fields = joined(game.fields(), ", "),
                given = ranges.len()
            ));
            return Err(error.help(say!("how-to-write-range")).into());
        }
        if let Some(range) = ranges.iter().find(|range| range.is_empty()) {
            return Err(
                Error::new(say!("empty-range", low = range.start(), high = range.end()))
                    .help(say!("smaller-end-first"))
                    .into(),
            );
        }
        Ok(Grid {
            low: ranges.iter().map(|range| *range.start()).collect(),
            high: ranges.iter().map(|range| *range.end()).collect(),
        })
    }

    pub(crate) fn tabulate(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        outcomes: bool,
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        let game = self.game.clone();
        let grid = self.grid(ranges)?;
        let is_far = grid.volume() <= 1 << 20 && grid.high.iter().any(|&high| high > 1 << 22);
        let gave_up = |fault: Fault| match fault {
            Fault::Stopped(stop @ Stop::Memory) => {
                Failure::Unknown(Advice::SmallerTable { stop }.to_string())
            }
            other => other.into_failure(),
        };
        if !is_far {
            let keeper = self.keeper.as_deref_mut().map(|keeper| keeper as _);
            return Ok((
                tabulate_by_tricks(&game, &grid, outcomes, keeper, budget).map_err(gave_up)?,
                Basis::Computed,
            ));
        }
        self.keeper
            .iter_mut()
            .for_each(|own| own.hear(crate::exact::News::Unkept));
        let mut evaluator = Evaluator::new(&game, budget);
        let mut cells = Vec::new();
        let mut basis = Basis::Computed;
        for index in 0..grid.volume() {
            let fields = Position::of_numbers(&grid.position(index)[..ranges.len()]).0;
            let Some(position) = evaluator.admit(fields).map_err(gave_up)? else {
                cells.push(None);
                continue;
            };
            let answer = self.answer(
                Question {
                    parts: &[position],
                    left: true,
                    wants_move: false,
                },
                &budget.with_fuel(10_000 * MILLION),
            )?;
            basis = basis.and(answer.basis);
            cells.push(Some(match outcomes {
                true => Cell::Outcome(answer.outcome),
                false => answer.cell(),
            }));
        }
        Ok((Table::listed(grid, cells, self.methods()), basis))
    }
}
