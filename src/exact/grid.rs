//! A box of positions.

/// The most fields of a flat table.
pub(crate) const AXES: usize = 8;

/// The positions whose fields lie between two corners, both included. The last field varies fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grid {
    pub(crate) low: Vec<i64>,
    pub(crate) high: Vec<i64>,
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
            volume.saturating_mul(usize::try_from(self.side(axis)).unwrap_or(usize::MAX))
        })
    }

    pub(crate) fn has_fewer_cells_than(&self, count: u64) -> bool {
        self.volume() < usize::try_from(count).unwrap_or(usize::MAX)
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
}
