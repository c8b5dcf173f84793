//! The values of the positions of a box, in one flat table.

use super::Grid;
use crate::budget::Stop;
#[cfg(feature = "jit")]
use crate::jit::{Pages, zeros};

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(rename_all = "lowercase"))]
pub(crate) enum Measure {
    Grundy,
    /// 1 where the player to move wins, and 0 where not.
    Outcome,
    Score,
}

/// A cell holds 0 until it is computed, all ones if it is no position, and otherwise its value plus 1. A score is
/// stored with its sign bit flipped first.
pub(crate) struct Cells {
    pub(crate) grid: Grid,
    /// Bytes in a cell.
    pub(crate) width: usize,
    /// Grundy values must stay below this.
    #[cfg(feature = "jit")]
    pub(crate) limit: i64,
    /// `None` only while a kernel has borrowed it.
    pub(crate) bytes: Option<Pages>,
}

#[cfg(not(feature = "jit"))]
type Pages = Vec<u8>;

#[cfg(not(feature = "jit"))]
fn zeros(count: usize) -> Result<Pages, Stop> {
    let is_granted = crate::memory::is_granted(count);
    is_granted.then(|| vec![0; count]).ok_or(Stop::Memory)
}

impl Cells {
    /// For Grundy values that are written through [`Cells::as_two_bytes`].
    pub(crate) fn of_two_bytes(grid: Grid) -> Result<Cells, Stop> {
        let width = 2;
        Ok(Cells {
            bytes: Some(zeros(grid.volume() * width)?),
            grid,
            width,
            #[cfg(feature = "jit")]
            limit: 65_534,
        })
    }

    /// Each cell, low byte first.
    pub(crate) fn as_two_bytes(&mut self) -> &mut [[u8; 2]] {
        self.bytes
            .as_deref_mut()
            .unwrap_or_default()
            .as_chunks_mut()
            .0
    }

    /// In bytes.
    pub(crate) fn held(&self) -> usize {
        self.bytes().len()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn stored(&self, index: usize) -> u64 {
        match self.width {
            1 => self.bytes()[index].into(),
            2 => u16::from_le_bytes(self.bytes().as_chunks().0[index]).into(),
            4 => u32::from_le_bytes(self.bytes().as_chunks().0[index]).into(),
            _ => u64::from_le_bytes(self.bytes().as_chunks().0[index]),
        }
    }

    fn all_ones(&self) -> u64 {
        u64::MAX >> (64 - 8 * self.width)
    }

    /// `None` if the cell is not computed, or is no position.
    #[inline]
    pub(crate) fn value(&self, index: usize) -> Option<i64> {
        let stored =
            Some(self.stored(index)).filter(|&stored| stored != 0 && stored != self.all_ones())?;
        Some((stored - 1) as i64 ^ if self.width == 8 { i64::MIN } else { 0 })
    }

    /// The sum, the zeros and the greatest of a stretch of small cells that all hold values, by vector code.
    pub(crate) fn totals(&self, start: usize, count: usize) -> Option<[u64; 3]> {
        fn totals(cells: impl Iterator<Item = u16> + Clone, hole: u16) -> Option<[u64; 3]> {
            let greatest =
                Some(cells.clone().fold(1, u16::max)).filter(|&greatest| greatest != hole)?;
            let (sum, zeros) = cells.fold((0_u32, 0_u16), |(sum, zeros), stored| {
                (
                    sum.wrapping_add(stored.wrapping_sub(1).into()),
                    zeros.wrapping_add((stored == 1).into()),
                )
            });
            Some([sum.into(), zeros.into(), (greatest - 1).into()])
        }
        let bytes = &self.bytes()[start * self.width..][..count * self.width];
        match self.width {
            1 if count < 1 << 16 => totals(bytes.iter().map(|&cell| cell.into()), 0xff),
            2 if count < 1 << 16 => totals(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&cell| u16::from_le_bytes(cell)),
                0xffff,
            ),
            _ => None,
        }
    }
}
