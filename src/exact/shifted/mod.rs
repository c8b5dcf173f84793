//! Tables of games whose moves are the same vectors everywhere. They are swept a row at a time, with no code to generate.

mod losses;
mod rays;

pub(super) use losses::Losses;

use crate::budget::{Budget, Stop};
use crate::form::{Shift, shifts};
use crate::jit::{Cells, Grid, Kernel, Measure};
use crate::rules::Game;

pub(super) enum Shifted {
    Values(Cells),
    Outcomes(Losses),
}

impl Shifted {
    /// The table of a box that starts at the origin. `None` if another method suits the rules or the size better.
    /// It stops only where play reaches the whole box from its far corner, so that a search for values would stop too.
    pub(super) fn fill(
        game: &Game,
        measure: Measure,
        grid: &Grid,
        budget: &Budget,
    ) -> Option<Result<Shifted, Stop>> {
        // A row is readied in one go, between two looks at the clock.
        let is_in_reach = grid.high.len() <= Kernel::AXES
            && grid.volume() < 1 << 40
            && grid.row_length() < 1 << 29
            && (measure == Measure::Outcome || grid.high.len() > 1);
        let shifts = is_in_reach.then(|| shifts(game, &grid.high, budget))??;
        // No shift takes less than two nanoseconds a cell.
        let is_slow = 2e-9 * grid.volume() as f64 * shifts.len() as f64 > budget.seconds_left();
        let result = match measure {
            Measure::Grundy if is_slow => Err(Stop::Time),
            Measure::Grundy => rays::values(&shifts, grid, budget)?.map(Shifted::Values),
            _ => Losses::new(&shifts, game.rules().misere.is_some(), grid, budget)
                .map(Shifted::Outcomes),
        };
        let takes_one = |axis: usize| {
            shifts
                .iter()
                .any(|s| s.offset[axis] == 1 && s.offset.iter().sum::<i64>() == 1)
        };
        (result.is_ok() || (0..grid.high.len()).all(takes_one)).then_some(result)
    }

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
    pub(super) fn method(&self) -> String {
        let how = match self {
            Shifted::Values(_) => "a set of values for each ray",
            Shifted::Outcomes(_) => "outcomes as bits, pushed forward from the losing positions",
        };
        format!("all rules: flat table, {how}")
    }
}

/// A vector that is subtracted from positions, as it acts on the rows of a grid.
struct Stride<'a> {
    /// Its entries but the last.
    across: &'a [i64],
    /// How many rows back it leads, and how far back along the row.
    rows: usize,
    along: usize,
    /// How many cells back.
    back: usize,
}

impl<'a> Stride<'a> {
    fn new(vector: &'a [i64], grid: &Grid) -> Stride<'a> {
        let index = grid.index(vector);
        let length = grid.row_length();
        Stride {
            across: &vector[..vector.len() - 1],
            rows: index / length,
            along: index % length,
            back: index,
        }
    }

    fn of_step(shift: &'a Shift, grid: &Grid) -> Option<Stride<'a>> {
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
