//! Tables of games whose moves are the same vectors everywhere. They are swept a row at a time, with no code to generate.

mod losses;
mod rays;

pub(super) use losses::Losses;

use losses::LossSweep;
use rays::RaySweep;

use super::Technique;
use super::snapshot::{Heading, Layout, Snapshot};
use crate::budget::{Budget, Stop};
use crate::exact::{AXES, Cells, Grid, Measure};
use crate::form::{Shift, shifts};
use crate::rules::Game;

/// A table that is filled.
pub(super) enum Shifted {
    Values(Cells),
    Outcomes(Losses),
}

/// A table that is being filled.
pub(super) struct Sweep {
    kind: Kind,
    /// Whether play reaches the whole box from its far corner, so that a search for values would be no quicker.
    pub(super) is_all_reached: bool,
}

enum Kind {
    Values(RaySweep),
    Outcomes(LossSweep),
}

/// Why a sweep was not begun.
pub(super) enum NoSweep {
    /// Another method suits the rules or the size better.
    Unsuited,
    Stopped {
        stop: Stop,
        is_all_reached: bool,
    },
}

impl Sweep {
    /// Readies the table of a box that starts at the origin.
    pub(super) fn new(
        game: &Game,
        measure: Measure,
        grid: &Grid,
        budget: &Budget,
    ) -> Result<Sweep, NoSweep> {
        // A row is readied in one go, between two looks at the limits.
        let is_in_reach = grid.high.len() <= AXES
            && grid.has_fewer_cells_than(1 << 40)
            && grid.row_length() < 1 << 29
            && (measure == Measure::Outcome || grid.high.len() > 1);
        let Some(shifts) = is_in_reach
            .then(|| shifts(game, &grid.high, budget))
            .flatten()
        else {
            // The rules may have gone unread for want of fuel.
            return Err(match budget.check() {
                Ok(()) => NoSweep::Unsuited,
                Err(stop) => NoSweep::Stopped {
                    stop,
                    is_all_reached: false,
                },
            });
        };
        let takes_one = |axis: usize| {
            shifts
                .iter()
                .any(|s| s.offset[axis] == 1 && s.offset.iter().sum::<i64>() == 1)
        };
        let is_all_reached = (0..grid.high.len()).all(takes_one);
        let kind = match measure {
            // No shift takes less than two units of fuel a cell.
            Measure::Grundy => match budget
                .affords_table((grid.volume() as u64).saturating_mul(2 * shifts.len() as u64))
            {
                Ok(()) => RaySweep::new(&shifts, grid, budget)
                    .ok_or(NoSweep::Unsuited)?
                    .map(Kind::Values),
                Err(stop) => Err(stop),
            },
            _ => LossSweep::new(&shifts, game.rules().misere.is_some(), grid, budget)
                .map(Kind::Outcomes),
        };
        let kind = kind.map_err(|stop| NoSweep::Stopped {
            stop,
            is_all_reached,
        })?;
        Ok(Sweep {
            kind,
            is_all_reached,
        })
    }

    pub(super) fn grid(&self) -> &Grid {
        match &self.kind {
            Kind::Values(sweep) => &sweep.cells.grid,
            Kind::Outcomes(sweep) => &sweep.losses.grid,
        }
    }

    /// Fills the table, from where the last call stopped.
    pub(super) fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        match &mut self.kind {
            Kind::Values(sweep) => sweep.run(budget),
            Kind::Outcomes(sweep) => sweep.run(budget),
        }
    }

    pub(super) fn cells_done(&self) -> usize {
        match &self.kind {
            Kind::Values(sweep) => sweep.next,
            Kind::Outcomes(sweep) => 64 * sweep.next,
        }
    }

    pub(super) fn saved(&self) -> Snapshot<'_> {
        let (measure, layout, bytes) = match &self.kind {
            Kind::Values(sweep) => (Measure::Grundy, Layout::Rows, sweep.saved().into()),
            Kind::Outcomes(sweep) => {
                let layout = Layout::Losses { done: sweep.next };
                (Measure::Outcome, layout, sweep.saved().into())
            }
        };
        let grid = self.grid().clone();
        let heading = Heading {
            measure,
            grid,
            layout,
        };
        Snapshot { heading, bytes }
    }

    /// `None` if the snapshot cannot be of this table.
    pub(super) fn start_from(&mut self, snapshot: &Snapshot<'_>) -> Option<()> {
        match (&mut self.kind, snapshot.heading.layout) {
            (Kind::Values(sweep), Layout::Rows) => sweep.restore(&snapshot.bytes),
            (Kind::Outcomes(sweep), Layout::Losses { done }) => {
                sweep.restore(&snapshot.bytes, done)
            }
            _ => None,
        }
    }

    /// The table, once [`Sweep::run`] has succeeded.
    pub(super) fn finish(self) -> Shifted {
        match self.kind {
            Kind::Values(sweep) => Shifted::Values(sweep.cells),
            Kind::Outcomes(sweep) => Shifted::Outcomes(sweep.losses),
        }
    }
}

impl Shifted {
    pub(super) fn grid(&self) -> &Grid {
        match self {
            Shifted::Values(cells) => &cells.grid,
            Shifted::Outcomes(losses) => &losses.grid,
        }
    }

    /// The Grundy value, or 1 for a win.
    pub(super) fn known(&self, position: &[i64]) -> Option<i64> {
        self.grid()
            .holds(position.iter().copied())
            .then(|| match self {
                Shifted::Values(cells) => cells.value(cells.grid.index(position)),
                Shifted::Outcomes(losses) => Some((!losses.holds(position)).into()),
            })?
    }

    pub(super) fn held(&self) -> usize {
        if let Shifted::Values(cells) = self {
            cells.held()
        } else {
            self.grid().volume() / 8
        }
    }

    /// For `--verbose`.
    pub(super) fn method(&self) -> Technique {
        match self {
            Shifted::Values(_) => Technique::Rays,
            Shifted::Outcomes(_) => Technique::PushedLosses,
        }
    }
}

/// A vector that is subtracted from positions, as it acts on the rows of a grid.
struct Stride {
    /// Its entries but the last.
    across: Vec<i64>,
    /// How many rows back it leads, and how far back along the row.
    rows: usize,
    along: usize,
    /// How many cells back.
    back: usize,
}

impl Stride {
    fn new(vector: &[i64], grid: &Grid) -> Stride {
        let index = grid.index(vector);
        let length = grid.row_length();
        Stride {
            across: vector[..vector.len() - 1].to_vec(),
            rows: index / length,
            along: index % length,
            back: index,
        }
    }

    fn of_step(shift: &Shift, grid: &Grid) -> Option<Stride> {
        shift.step.as_ref().map(|step| Stride::new(step, grid))
    }

    /// Whether the row that it leads to, from the row of this position, is in the grid.
    fn stays(&self, position: &[i64]) -> bool {
        self.across
            .iter()
            .zip(position)
            .all(|(entry, at)| entry <= at)
    }
}
