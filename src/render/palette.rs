//! Colours that stay apart with any colour vision: blues by lightness for values, and orange for a loss.

use crate::exact::{Cell, Outcome, Summary, Table};
use crate::value::canonical::OutcomeClass;

pub(super) type Colour = [u8; 3];

pub(super) const LOST: Colour = [245, 130, 0];
pub(super) const DRAWN: Colour = [150, 150, 150];
pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [30, 34, 40];
const BLUES: [Colour; 3] = [[226, 238, 249], [84, 150, 206], [10, 40, 100]];

/// The range of a table's numbers.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) low: f64,
    pub(super) high: f64,
}

pub(super) fn number(cell: &Cell) -> f64 {
    let number = cell.number();
    number.as_i64().map_or_else(
        || number.to_string().parse().unwrap_or(0.0),
        |number| number as f64,
    )
}

/// From light at 0 to dark at 1.
pub(super) fn blue(share: f64) -> Colour {
    let at = share.clamp(0.0, 1.0) * 2.0;
    let (from, to, part) = if at < 1.0 {
        (BLUES[0], BLUES[1], at)
    } else {
        (BLUES[1], BLUES[2], at - 1.0)
    };
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - part) + f64::from(to[channel]) * part).round() as u8
    })
}

/// Ink that can be read on this background.
pub(super) fn ink_on(background: Colour) -> Colour {
    if u32::from(background[0]) * 3 + u32::from(background[1]) * 6 + u32::from(background[2]) < 1150
    {
        PAPER
    } else {
        INK
    }
}

impl Scale {
    pub(super) fn of(table: &Table, summary: &Summary) -> Scale {
        let high = summary
            .max
            .clone()
            .map_or(1.0, |max| number(&Cell::Score(max)));
        let is_scored = matches!(table.cells().next(), Some((_, Cell::Score(_))));
        let low = if is_scored {
            table
                .cells()
                .map(|(_, cell)| number(&cell))
                .fold(0.0, f64::min)
        } else {
            0.0
        };
        Scale {
            low,
            high: high.max(low + 1.0),
        }
    }

    pub(super) fn colour(self, cell: &Cell) -> Colour {
        match (cell, cell.outcome()) {
            (Cell::Value(value), _) => match value.class() {
                OutcomeClass::Left => blue(0.4),
                OutcomeClass::Right => LOST,
                OutcomeClass::Next => PAPER,
                OutcomeClass::Previous => DRAWN,
            },
            (Cell::Score(_), Outcome::Second) => {
                let depth = 0.25 + 0.75 * number(cell) / self.low;
                LOST.map(|channel| (255.0 - (255.0 - f64::from(channel)) * depth) as u8)
            }
            (_, Outcome::Second) => LOST,
            (_, Outcome::Draw) => DRAWN,
            (Cell::Outcome(_), _) => blue(0.1),
            _ => blue(number(cell) / self.high),
        }
    }
}
