//! The best score among the cells of a window that slides along a line of a table.
//!
//! Each line keeps the running maxima outward from one place, to either side. A window that holds that place needs one
//! from each, so however its ends move, a cell is read about once.

use super::runtime::{FAIL, Runtime};

/// What [`best`] gives where no cell of the window is a position, and where it has put the score in `Runtime::best`.
pub(super) const EMPTY: i64 = 0;
pub(super) const FOUND: i64 = 1;
/// Stands for the points of a move that have an error, or pass a machine word.
pub(super) const NO_POINTS: i64 = i64::MIN;
const NO_SCORE: i64 = i64::MIN;

#[derive(Clone, Default)]
struct Maxima {
    /// The index of the first cell of `after`.
    middle: i64,
    before: Vec<i64>,
    after: Vec<i64>,
}

/// The parallel lines of one rule.
pub(super) struct Windows {
    /// The distance between the cells of a line.
    stride: i64,
    lines: Vec<Maxima>,
    /// The points that depend on the target, for each value of one of its fields.
    points: Vec<i64>,
    /// The distance between cells that differ by 1 in that field.
    field_stride: i64,
    /// The maxima that the lines hold.
    count: usize,
}

enum Gap {
    Needs(i64),
    Fails,
}

impl Windows {
    pub(super) const LINE_BYTES: usize = size_of::<Maxima>();

    pub(super) fn new(stride: i64, lines: usize, points: Vec<i64>, field_stride: i64) -> Windows {
        Windows {
            stride,
            lines: vec![Maxima::default(); lines],
            points,
            field_stride,
            count: 0,
        }
    }

    pub(super) fn held(&self) -> usize {
        Windows::LINE_BYTES * self.lines.len() + 8 * (self.points.len() + 2 * self.count)
    }

    /// What a move to a cell is worth, but for the points that depend on where it starts.
    fn worth(&self, cells: &[u8], at: i64) -> Result<i64, Gap> {
        let theirs = match u64::from_le_bytes(cells.as_chunks().0[at as usize]) {
            0 => return Err(Gap::Needs(at)),
            u64::MAX => return Ok(NO_SCORE),
            stored => (stored - 1) as i64 ^ i64::MIN,
        };
        let points = self.points[(at / self.field_stride) as usize % self.points.len()];
        let worth = points.checked_sub(theirs).filter(|_| points != NO_POINTS);
        worth.filter(|&worth| worth != NO_SCORE).ok_or(Gap::Fails)
    }

    /// The greatest of `count` cells from `first` on by steps of `step`, of which `maxima` has some.
    fn greatest(
        &mut self,
        cells: &[u8],
        maxima: &mut Vec<i64>,
        (first, step): (i64, i64),
        count: usize,
    ) -> Result<i64, Gap> {
        while maxima.len() < count {
            let worth = self.worth(cells, first + step * maxima.len() as i64)?;
            maxima.push(maxima.last().map_or(worth, |&best| best.max(worth)));
            self.count += 1;
        }
        Ok(maxima[..count].last().copied().unwrap_or(NO_SCORE))
    }

    fn best(&mut self, cells: &[u8], own: &mut Maxima, first: i64, last: i64) -> Result<i64, Gap> {
        let stride = self.stride;
        let next = last + stride;
        let is_new = own.before.is_empty() && own.after.is_empty();
        if is_new || !(first..=next).contains(&own.middle) {
            // The window is likely to go on in the same direction.
            own.middle = if own.middle < first { next } else { first };
            self.count -= own.before.len() + own.after.len();
            own.before.clear();
            own.after.clear();
        }
        let middle = own.middle;
        let [before, after] = [middle - first, next - middle].map(|span| (span / stride) as usize);
        let before = self.greatest(cells, &mut own.before, (middle - stride, -stride), before)?;
        let after = self.greatest(cells, &mut own.after, (middle, stride), after)?;
        Ok(before.max(after))
    }
}

/// Looks at the present segment of a rule. For a cell that is not yet computed it gives that cell's index, complemented.
pub(super) extern "C" fn best(runtime: &mut Runtime, rule: i64, _: i64, _: i64) -> i64 {
    let Some(cells) = &runtime.cells else {
        return FAIL;
    };
    let [line, first, last] = runtime.segments[rule as usize];
    let windows = &mut runtime.windows[rule as usize];
    let mut own = std::mem::take(&mut windows.lines[line as usize]);
    let known = own.before.len() + own.after.len();
    let result = windows.best(cells, &mut own, first, last);
    runtime.uncounted += 20 + 8 * known.abs_diff(own.before.len() + own.after.len()) as u64;
    windows.lines[line as usize] = own;
    match result {
        Ok(NO_SCORE) => EMPTY,
        Ok(best) => {
            runtime.best = best;
            FOUND
        }
        Err(Gap::Needs(at)) => !at,
        Err(Gap::Fails) => FAIL,
    }
}
