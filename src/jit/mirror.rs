//! Copies the cells of a table of two fields across its diagonal.

use std::ops::RangeInclusive;

use super::order::Run;
use crate::exact::{Cells, Grid};

/// The side of a square that is copied while its rows are in the cache.
const TILE: usize = 16;

/// Whether every cell below the diagonal of a region has its image in it.
pub(super) fn has_images(region: &Grid) -> bool {
    matches!((&region.low[..], &region.high[..]), ([top, left], [bottom, right]) if top == left && bottom <= right)
}

/// Fills a rectangle with the columns of another.
#[inline(always)]
fn turn_over<const WIDTH: usize>(
    images: &[[u8; WIDTH]],
    cells: &mut [[u8; WIDTH]],
    length: usize,
    [rows, columns]: [usize; 2],
) {
    let mut tile = [[[0; WIDTH]; TILE]; TILE];
    for (column, own) in tile[..columns].iter_mut().enumerate() {
        own[..rows].copy_from_slice(&images[column * length..][..rows]);
    }
    for row in 0..rows {
        for (cell, own) in cells[row * length..][..columns].iter_mut().zip(&tile) {
            *cell = own[row];
        }
    }
}

/// `corner` is the index of a cell on the diagonal. Rows and columns count from it.
fn copy<const WIDTH: usize>(
    cells: &mut [u8],
    corner: usize,
    length: usize,
    rows: RangeInclusive<usize>,
) {
    let cells = &mut cells.as_chunks_mut::<WIDTH>().0[corner..];
    let first = *rows.start();
    let (done, later) = cells.split_at_mut(first * length);
    let count = rows.count();
    for left in (0..first).step_by(TILE) {
        for top in (0..count).step_by(TILE) {
            let images = &done[left * length + first + top..];
            let own = &mut later[top * length + left..];
            match [count - top, first - left] {
                [rows, columns] if rows.min(columns) >= TILE => {
                    turn_over(images, own, length, [TILE; 2])
                }
                sides => turn_over(images, own, length, sides.map(|side| side.min(TILE))),
            }
        }
    }
}

impl Cells {
    /// Fills the cells of some whole rows whose images lie in the rows before those, which are done, and leaves the
    /// rest of each row to compute.
    pub(super) fn mirror(&mut self, region: &Grid, rows: &mut [Run]) {
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return;
        };
        let [first, last] = [first, last].map(|(start, _)| start[0] - region.low[0]);
        let corner = self.grid.index(&region.low);
        let length = self.grid.row_length();
        let copy = [copy::<1>, copy::<2>, copy::<4>, copy::<8>][self.width.ilog2() as usize];
        let cells = self.bytes.as_deref_mut().unwrap_or_default();
        copy(cells, corner, length, first as usize..=last as usize);
        for (start, count) in rows {
            start[1] += first;
            *count -= first;
        }
    }
}
