//! A table together with its game, for front ends that keep it: as text, as a picture or as an array.

use std::ops::RangeInclusive;

use super::Session;
use crate::budget::Budget;
use crate::exact::{Cell, Outcome, Table};
use crate::message::say;
use crate::render::grid::{self, Format, Style};
use crate::render::picture;
use crate::rules::{Error, Game, Value, joined};
use crate::solver::{Basis, Count, Failure, Player};

/// What the cells of a table are to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// Grundy values where they exist, and otherwise outcomes or scores.
    #[default]
    Values,
    /// Outcomes alone, which may be much quicker.
    Outcomes,
    /// One of these numbers.
    Count(Count),
}

/// A table that knows its game.
pub struct Tabulated {
    game: Game,
    table: (Table, Basis),
}

/// How the cells of a table are written as signed integers, the lowest byte first.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Packing {
    /// The bytes of each. The least integer of that size stands where there is no position.
    pub width: usize,
    /// If any cell is an outcome then all are written so: 1 for a win, 0 for a draw and -1 for a loss.
    pub are_outcomes: bool,
}

impl Tabulated {
    /// Computes the table of some ranges, with this player to move.
    pub fn new(
        game: &Game,
        shown: Shown,
        mover: Player,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Tabulated, Failure> {
        let table = match shown {
            Shown::Count(count) => Session::new(game).table_of(count, mover, ranges, budget)?,
            _ => {
                Session::for_tables(game, mover).table(ranges, shown == Shown::Outcomes, budget)?
            }
        };
        let game = game.clone();
        Ok(Tabulated { game, table })
    }

    /// Cells that were computed for a game which has no rules in text, the last field varying fastest.
    pub fn of_cells(
        name: &str,
        fields: &[String],
        ranges: &[RangeInclusive<i64>],
        cells: Vec<Cell>,
    ) -> Result<Tabulated, Failure> {
        let game = Game::parse(name, &format!("position {}; split", joined(fields, ", ")))?;
        let grid = Session::new(&game).solver.grid(ranges)?;
        let mut cells = Vec::from_iter(cells.into_iter().map(Some));
        cells.resize(grid.volume(), None);
        let table = (Table::listed(grid, cells, Vec::new()), Basis::Computed);
        Ok(Tabulated { game, table })
    }

    /// The cells.
    pub fn table(&self) -> &Table {
        &self.table.0
    }

    /// What they rest on.
    pub fn basis(&self) -> Basis {
        self.table.1
    }

    /// Rows and columns, for reading.
    pub fn text(&self) -> String {
        let style = Style {
            is_coloured: false,
            width: None,
            wrap: None,
        };
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        grid::write(&mut text, &self.game, &self.table, Format::Grid, style).ok();
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The picture, as the bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let bytes = picture::draw(&self.game, &self.table)?.png();
        bytes.map_err(|error| Error::new(error.to_string()))
    }

    /// The picture, as the bytes of an SVG file.
    pub fn svg(&self) -> Result<Vec<u8>, Error> {
        let bytes = picture::draw(&self.game, &self.table)?.svg();
        bytes.map_err(|error| Error::new(error.to_string()))
    }

    /// Each cell of the box, the last field varying fastest.
    fn all_cells(&self) -> impl Iterator<Item = Option<Cell>> {
        let table = self.table();
        let grid = &table.grid;
        (0..grid.volume()).map(move |index| table.get(&grid.position(index)[..grid.low.len()]))
    }

    /// The narrowest packing that holds every cell. An error if a number passes 64 bits.
    pub fn packing(&self) -> Result<Packing, Error> {
        self.table().require_numbers()?;
        let mut largest = 0;
        for cell in self.all_cells().flatten() {
            if matches!(cell, Cell::Outcome(_)) {
                return Ok(Packing {
                    width: 1,
                    are_outcomes: true,
                });
            }
            let size = cell.number().as_i64().and_then(i64::checked_abs);
            largest = largest.max(size.ok_or_else(|| Error::new(say!("cell-too-large")))?);
        }
        let is_enough = |width: &usize| largest >> (8 * width - 1) == 0;
        Ok(Packing {
            width: [1, 2, 4].into_iter().find(is_enough).unwrap_or(8),
            are_outcomes: false,
        })
    }

    /// Fills `out`, which has room for each cell of the box.
    pub fn pack(&self, packing: Packing, out: &mut [u8]) {
        let number = |cell: Cell| match cell.outcome() {
            _ if !packing.are_outcomes => cell.number(),
            Outcome::First => Value::Int(1),
            Outcome::Draw => Value::Int(0),
            Outcome::Second => Value::Int(-1),
        };
        let missing = i64::MIN >> (64 - 8 * packing.width);
        for (cell, bytes) in self.all_cells().zip(out.chunks_exact_mut(packing.width)) {
            let number = cell.and_then(|cell| number(cell).as_i64());
            bytes.copy_from_slice(&number.unwrap_or(missing).to_le_bytes()[..packing.width]);
        }
    }
}
