//! Copies the cells of a table of two fields across its diagonal.

use std::ops::RangeInclusive;

use super::order::Run;
use crate::exact::{Cells, Grid};

/// The side of a square that is copied while its rows are in the cache.
const TILE: usize = 32;

/// Whether every cell below the diagonal of a region has its image in it.
pub(super) fn has_images(region: &Grid) -> bool {
    matches!((&region.low[..], &region.high[..]), ([top, left], [bottom, right]) if top == left && bottom <= right)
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
    for left in (0..first).step_by(TILE) {
        let images = &done[left * length..];
        for row in rows.clone() {
            let own = &mut later[(row - first) * length + left..][..TILE.min(first - left)];
            for (cell, image) in own.iter_mut().zip(images[row..].iter().step_by(length)) {
                *cell = *image;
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
