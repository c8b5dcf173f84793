//! The sets of values along the lines of a table. Each is brought up to date as its ends move, not rebuilt.

use super::runtime::{FAIL, Runtime};

/// The values of the cells from `first` up to, but not including, `next`.
#[derive(Clone, Default)]
struct Line {
    first: i64,
    next: i64,
    /// Values below 64.
    low: u64,
    /// Every word of `high` before this one is full.
    full: usize,
    high: Vec<u64>,
    /// How often each value occurs. Kept only once the line has had to give a cell up.
    counts: Vec<u32>,
}

/// For each segment rule: the distance between its cells, and its lines.
#[derive(Default)]
pub(super) struct Lines {
    rules: Vec<(i64, Vec<Line>)>,
    /// Whether other rules put values in the stamps.
    pub(super) with_stamps: bool,
    /// Bytes held by the sets.
    pub(super) held: usize,
}

impl Lines {
    pub(super) const LINE_BYTES: usize = size_of::<Line>();

    pub(super) fn add_rule(&mut self, stride: i64, lines: usize) {
        self.held += lines * Lines::LINE_BYTES;
        self.rules.push((stride, vec![Line::default(); lines]));
    }
}

/// A cell of `WIDTH` bytes holds 0 until it is computed, all ones if it is no position, and otherwise its value plus 1.
#[inline]
fn cell<const WIDTH: usize>(cells: &[u8], at: i64) -> Result<Option<usize>, i64> {
    let mut bytes = [0; 8];
    bytes[..WIDTH].copy_from_slice(&cells[at as usize * WIDTH..][..WIDTH]);
    match u64::from_le_bytes(bytes) {
        0 => Err(at),
        stored => Ok((stored != u64::MAX >> (64 - 8 * WIDTH)).then_some(stored as usize - 1)),
    }
}

impl Line {
    #[inline]
    fn insert(&mut self, value: usize, held: &mut usize) {
        if !self.counts.is_empty() {
            if value >= self.counts.len() {
                *held += 4 * (value + 1 - self.counts.len());
                self.counts.resize(value + 1, 0);
            }
            self.counts[value] += 1;
        }
        let Some(word) = (value / 64).checked_sub(1) else { return self.low |= 1 << value };
        if word >= self.high.len() {
            *held += 8 * (word + 1 - self.high.len());
            self.high.resize(word + 1, 0);
        }
        self.high[word] |= 1 << (value % 64);
    }

    fn remove(&mut self, value: usize) {
        self.counts[value] -= 1;
        match (self.counts[value], (value / 64).checked_sub(1)) {
            (0, None) => self.low &= !(1 << value),
            (0, Some(word)) => {
                self.high[word] &= !(1 << (value % 64));
                self.full = self.full.min(word);
            }
            _ => {}
        }
    }

    /// Makes it the set of the cells `first..=last`. The error is a cell that is not yet computed.
    #[inline(never)]
    fn cover<const WIDTH: usize>(
        &mut self,
        cells: &[u8],
        stride: i64,
        first: i64,
        last: i64,
        held: &mut usize,
    ) -> Result<(), i64> {
        let next = last + stride;
        let shrinks = self.first < first || self.next > next;
        if shrinks || self.first == self.next {
            let overlap = self.next.min(next) - self.first.max(first);
            if self.counts.is_empty() || 2 * overlap < self.next - self.first {
                let slides = !self.counts.is_empty() || overlap > 0;
                (self.first, self.next, self.low, self.full) = (first, first, 0, 0);
                self.high.fill(0);
                self.counts.fill(0);
                self.counts.resize(self.counts.len().max(slides.into()), 0);
            }
            while self.first < first {
                cell::<WIDTH>(cells, self.first)?.into_iter().for_each(|value| self.remove(value));
                self.first += stride;
            }
            while self.next > next {
                self.next -= stride;
                cell::<WIDTH>(cells, self.next)?.into_iter().for_each(|value| self.remove(value));
            }
        }
        while self.first > first {
            cell::<WIDTH>(cells, self.first - stride)?.into_iter().for_each(|value| self.insert(value, held));
            self.first -= stride;
        }
        while self.next < next {
            cell::<WIDTH>(cells, self.next)?.into_iter().for_each(|value| self.insert(value, held));
            self.next += stride;
        }
        Ok(())
    }
}

/// The least value that is in none of the current segments and has no stamp. For a cell that is not yet computed it
/// gives that cell's index, complemented.
pub(super) extern "C" fn mex<const WIDTH: usize>(runtime: &mut Runtime, _: i64, _: i64, _: i64) -> i64 {
    let Runtime { lines: Lines { rules, with_stamps, held }, segments, cells, stamps, stamp, .. } = runtime;
    let (mut low, mut word) = (0, 0);
    for ((stride, lines), &[line, first, last]) in rules.iter_mut().zip(segments.iter()) {
        if first > last {
            continue;
        }
        let Some(line) = lines.get_mut(line as usize) else { return FAIL };
        let updated = if line.first != first || line.next < last || line.next > last + *stride {
            line.cover::<WIDTH>(cells, *stride, first, last, held)
        } else if line.next == last {
            cell::<WIDTH>(cells, last).map(|value| {
                value.into_iter().for_each(|value| line.insert(value, held));
                line.next += *stride;
            })
        } else {
            Ok(())
        };
        if let Err(missing) = updated {
            return !missing;
        }
        while line.high.get(line.full) == Some(&u64::MAX) {
            line.full += 1;
        }
        low |= line.low;
        word = word.max(line.full);
    }
    let least = |base: usize, mut taken: u64| {
        while taken != u64::MAX {
            let value = base + taken.trailing_ones() as usize;
            if !*with_stamps || stamps.get(value) != Some(&(*stamp as u32)) {
                return Some(value as i64);
            }
            taken |= taken + 1;
        }
        None
    };
    if let Some(value) = least(0, low) {
        return value;
    }
    loop {
        let mut taken = [0_u64; 4];
        for ((_, lines), &[line, first, last]) in rules.iter().zip(segments.iter()) {
            let high = if first <= last { lines[line as usize].high.get(word..).unwrap_or_default() } else { &[] };
            match high.first_chunk::<4>() {
                Some(four) => taken = std::array::from_fn(|at| taken[at] | four[at]),
                None => taken.iter_mut().zip(high).for_each(|(taken, bits)| *taken |= bits),
            }
        }
        if let Some(value) = (0..4).find_map(|at| least(64 * (word + at + 1), taken[at])) {
            return value;
        }
        word += 4;
    }
}

/// Whether the current segments, whose sets are up to date, hold no position.
pub(super) extern "C" fn are_empty(runtime: &mut Runtime, _: i64, _: i64, _: i64) -> i64 {
    let mut segments = runtime.lines.rules.iter().zip(&runtime.segments);
    segments.all(|((_, lines), &[line, first, last])| first > last || lines[line as usize].low == 0).into()
}
