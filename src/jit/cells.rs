//! Flat tables on mapped pages, which widen and grow as machine code fills them.

use crate::budget::{Budget, Stop};
use crate::exact::{Cells, Grid, Measure};

pub(crate) type Pages = memmap2::MmapMut;

/// Zeros, on large pages where the system has them: a table's rows lie far apart, and each would need its own page.
pub(crate) fn zeros(count: usize) -> Result<Pages, Stop> {
    let bytes = Pages::map_anon(count).map_err(|_| Stop::Memory)?;
    #[cfg(target_os = "linux")]
    // A small table would pay for clearing a whole large page.
    if count >= 2 << 20 {
        bytes.advise(memmap2::Advice::HugePage).ok();
    }
    Ok(bytes)
}

/// Copies cells into wider ones, and leaves untouched the stretches that hold nothing.
fn widened<const OLD: usize, const NEW: usize>(old: &[u8], budget: &Budget) -> Result<Pages, Stop> {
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

    /// Cells that were saved; `None` unless generated code could have written them.
    pub(super) fn saved(
        grid: Grid,
        measure: Measure,
        (width, limit): (usize, i64),
        saved: &[u8],
    ) -> Option<Cells> {
        let is_tier = match measure {
            Measure::Grundy => Cells::TIERS.contains(&(width, limit)),
            _ => (width, limit) == (Cells::width(measure), Cells::TIERS[0].1),
        };
        (is_tier && grid.volume() > 0 && grid.volume() * width == saved.len()).then_some(())?;
        let mut bytes = zeros(saved.len()).ok()?;
        bytes.copy_from_slice(saved);
        let cells = Cells {
            grid,
            width,
            limit,
            bytes: Some(bytes),
        };
        let allowed = match measure {
            Measure::Grundy => 0..=limit - 1,
            Measure::Outcome => 0..=1,
            Measure::Score => -(1 << 62)..=1 << 62,
        };
        let mut values = (0..cells.grid.volume()).filter_map(|index| cells.value(index));
        values
            .all(|value| allowed.contains(&value))
            .then_some(cells)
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

    pub(crate) fn is_computed(&self, position: &[i64]) -> bool {
        self.grid.holds(position.iter().copied()) && self.stored(self.grid.index(position)) != 0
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
