//! A box of positions, and the flat table of their values.

use memmap2::MmapMut;

use super::{AXES, Measure};
use crate::budget::{Budget, Stop};

/// The positions whose fields lie between two corners, both included. The last field varies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) low: Vec<i64>,
    pub(crate) high: Vec<i64>,
}

/// How the parallel lines of one direction are numbered.
pub(in crate::jit) struct Along {
    /// The direction, turned so that it leads to later cells.
    pub(in crate::jit) direction: Vec<i64>,
    /// The first axis on which it moves.
    pub(in crate::jit) pivot: usize,
    pub(in crate::jit) stride: i64,
    pub(in crate::jit) count: usize,
    /// Slid back along its line as far as the pivot allows, a position has each field in `least..least + size`.
    pub(in crate::jit) ranges: Vec<(i64, i64)>,
}

impl Grid {
    pub(crate) fn side(&self, axis: usize) -> i64 {
        self.high[axis]
            .saturating_sub(self.low[axis])
            .saturating_add(1)
            .max(0)
    }

    /// Saturates.
    pub(crate) fn volume(&self) -> usize {
        (0..self.low.len()).fold(1, |volume: usize, axis| {
            volume.saturating_mul(self.side(axis) as usize)
        })
    }

    pub(crate) fn has_fewer_cells_than(&self, count: u64) -> bool {
        self.volume() < usize::try_from(count).unwrap_or(usize::MAX)
    }

    pub(crate) fn stride(&self, axis: usize) -> i64 {
        (axis + 1..self.low.len())
            .map(|later| self.side(later))
            .product()
    }

    pub(crate) fn holds(&self, position: impl IntoIterator<Item = i64>) -> bool {
        self.low
            .iter()
            .zip(&self.high)
            .zip(position)
            .all(|((&low, &high), at)| (low..=high).contains(&at))
    }

    pub(crate) fn index(&self, position: &[i64]) -> usize {
        (0..self.low.len()).fold(0, |index, axis| {
            index * self.side(axis) + position[axis] - self.low[axis]
        }) as usize
    }

    /// The fields of the position at an index, and then zeros.
    pub(crate) fn position(&self, mut index: usize) -> [i64; AXES] {
        let mut position = [0; AXES];
        for axis in (0..self.low.len()).rev() {
            position[axis] = self.low[axis] + (index % self.side(axis) as usize) as i64;
            index /= self.side(axis) as usize;
        }
        position
    }

    pub(crate) fn row_length(&self) -> usize {
        self.side(self.low.len() - 1) as usize
    }

    /// The first position of each row, in order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = [i64; AXES]> + '_ {
        self.rows_from(0)
    }

    /// Likewise, from the row with this number on.
    pub(crate) fn rows_from(&self, first: usize) -> impl Iterator<Item = [i64; AXES]> + '_ {
        let next = |row: &[i64; AXES]| {
            let mut row = *row;
            let axis = (0..self.low.len() - 1).rfind(|&axis| row[axis] < self.high[axis])?;
            row[axis] += 1;
            row[axis + 1..self.low.len()].copy_from_slice(&self.low[axis + 1..]);
            Some(row)
        };
        let index = first * self.row_length();
        std::iter::successors((index < self.volume()).then(|| self.position(index)), next)
    }

    /// Widens it to hold the position.
    pub(crate) fn include(&mut self, position: &[i64]) {
        for ((low, high), &at) in self.low.iter_mut().zip(&mut self.high).zip(position) {
            *low = at.min(*low);
            *high = at.max(*high);
        }
    }

    pub(in crate::jit) fn lines(&self, direction: &[i64]) -> Along {
        let pivot = direction.iter().position(|&step| step != 0).unwrap_or(0);
        let direction: Vec<i64> = direction
            .iter()
            .map(|step| step * direction[pivot].signum())
            .collect();
        let slides = (self.side(pivot) - 1) / direction[pivot];
        let range = |(axis, &step): (usize, &i64)| match axis == pivot {
            true => (self.low[axis], step),
            false => (
                self.low[axis] - slides * step.max(0),
                self.side(axis) + slides * step.abs(),
            ),
        };
        let ranges: Vec<(i64, i64)> = direction.iter().enumerate().map(range).collect();
        let stride: i64 = direction
            .iter()
            .enumerate()
            .map(|(axis, step)| step * self.stride(axis))
            .sum();
        // A step that is wider than the grid has no second cell, and its stride need not be positive.
        let count = ranges.iter().fold(1_usize, |count, &(_, size)| {
            count.saturating_mul(size as usize)
        });
        Along {
            direction,
            pivot,
            stride: stride.max(1),
            count,
            ranges,
        }
    }
}

/// A cell holds 0 until it is computed, all ones if it is no position, and otherwise its value plus 1. A score is
/// stored with its sign bit flipped first.
pub(crate) struct Cells {
    pub(crate) grid: Grid,
    /// Bytes in a cell.
    pub(crate) width: usize,
    /// Grundy values must stay below this.
    pub(super) limit: i64,
    /// `None` only while a kernel has borrowed it.
    pub(super) bytes: Option<MmapMut>,
}

/// Zeros, on large pages where the system has them: a table's rows lie far apart, and each would need its own page.
fn zeros(count: usize) -> Result<MmapMut, Stop> {
    let bytes = MmapMut::map_anon(count).map_err(|_| Stop::Memory)?;
    #[cfg(target_os = "linux")]
    bytes.advise(memmap2::Advice::HugePage).ok();
    Ok(bytes)
}

/// Copies cells into wider ones, and leaves untouched the stretches that hold nothing.
fn widened<const OLD: usize, const NEW: usize>(
    old: &[u8],
    budget: &Budget,
) -> Result<MmapMut, Stop> {
    let mut new = zeros(old.len() / OLD * NEW)?;
    for (old, new) in old.chunks(OLD << 16).zip(new.chunks_mut(NEW << 16)) {
        // To stop for fuel here would throw the copy away.
        match budget.spend(new.len() as u64 / 4) {
            Ok(()) | Err(Stop::Fuel) => {}
            Err(stop) => return Err(stop),
        }
        if old.iter().fold(0, |any, byte| any | byte) != 0 {
            for (old, new) in old
                .as_chunks::<OLD>()
                .0
                .iter()
                .zip(new.as_chunks_mut::<NEW>().0)
            {
                *new = std::array::from_fn(|at| {
                    old.get(at)
                        .copied()
                        .unwrap_or(if *old == [0xff; OLD] { 0xff } else { 0 })
                });
            }
        }
    }
    Ok(new)
}

impl Cells {
    /// Width and limit. In the first, the values of the options fit the bits of a register.
    const TIERS: [(usize, i64); 4] = [(1, 63), (1, 254), (2, 65_534), (4, 1 << 27)];

    pub(crate) fn width(measure: Measure) -> usize {
        if measure == Measure::Score { 8 } else { 1 }
    }

    pub(crate) fn new(grid: Grid, measure: Measure) -> Result<Cells, Stop> {
        let width = Cells::width(measure);
        Ok(Cells {
            bytes: Some(zeros(grid.volume() * width)?),
            grid,
            width,
            limit: Cells::TIERS[0].1,
        })
    }

    /// For Grundy values that are written through [`Cells::as_two_bytes`].
    pub(crate) fn of_two_bytes(grid: Grid) -> Result<Cells, Stop> {
        let (width, limit) = Cells::TIERS[2];
        Ok(Cells {
            bytes: Some(zeros(grid.volume() * width)?),
            grid,
            width,
            limit,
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

    fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or_default()
    }

    pub(super) fn address(&mut self) -> usize {
        self.bytes
            .as_deref_mut()
            .unwrap_or_default()
            .as_mut_ptr()
            .expose_provenance()
    }

    /// The xor of values below the limit is below this.
    pub(super) fn stamps(&self) -> usize {
        2 * (self.limit as usize).next_power_of_two()
    }

    #[inline]
    fn stored(&self, index: usize) -> u64 {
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

    pub(crate) fn is_computed(&self, position: &[i64]) -> bool {
        self.grid.holds(position.iter().copied()) && self.stored(self.grid.index(position)) != 0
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

    /// The width of the next tier, if there is one.
    pub(crate) fn next_width(&self) -> Option<usize> {
        Cells::TIERS
            .iter()
            .find(|tier| tier.1 > self.limit && self.width < 8)
            .map(|tier| tier.0)
    }

    pub(crate) fn widen(&mut self, budget: &Budget) -> Result<(), Stop> {
        let &(width, limit) = Cells::TIERS
            .iter()
            .find(|tier| tier.1 > self.limit)
            .ok_or(Stop::Memory)?;
        if width > self.width {
            self.bytes = Some(if width == 2 {
                widened::<1, 2>
            } else {
                widened::<2, 4>
            }(self.bytes(), budget)?);
        }
        self.width = width;
        self.limit = limit;
        Ok(())
    }

    /// Turns Grundy values into outcomes.
    pub(crate) fn keep_outcomes(&mut self) {
        for index in 0..self.grid.volume() {
            if self.value(index) > Some(1) {
                self.bytes.as_deref_mut().unwrap_or_default()[index * self.width..][..self.width]
                    .copy_from_slice(&2_u64.to_le_bytes()[..self.width]);
            }
        }
    }

    /// Moves the values into a grid that holds this one.
    pub(crate) fn grow(&mut self, grid: Grid) -> Result<(), Stop> {
        let mut bytes = zeros(grid.volume() * self.width)?;
        let row = self.grid.row_length() * self.width;
        for (start, old) in self.grid.rows().zip(self.bytes().chunks(row)) {
            bytes[grid.index(&start) * self.width..][..row].copy_from_slice(old);
        }
        self.grid = grid;
        self.bytes = Some(bytes);
        Ok(())
    }
}
