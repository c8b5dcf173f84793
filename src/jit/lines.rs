//! The sets of values along the lines of a table. Each is brought up to date as its ends move, not rebuilt.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::runtime::{FAIL, Helper, Runtime, SEGMENTS};

/// A line's set holds the values of the cells from `FIRST` up to, but not including, `NEXT`. `LOW` has the bits of
/// those below 64. `STATE` is twice the count of its later words that are known to be full, plus 1 if it keeps counts.
type Line = [i64; 4];
pub(super) const FIRST: usize = 0;
pub(super) const NEXT: usize = 1;
pub(super) const LOW: usize = 2;
const STATE: usize = 3;

/// The parallel lines of one segment rule.
struct Parallels {
    /// The distance between the cells of a line.
    stride: i64,
    lines: Vec<Line>,
    /// The bits of the values from 64 up: `words` for each line, side by side so that a sweep reads them in order.
    high: Vec<u64>,
    words: usize,
    /// How often each value occurs, in the lines that have had to give a cell up.
    counts: HashMap<usize, Vec<u32>>,
    counted: usize,
    bridge: Bridge,
    /// Fuel for the cells that were added or given up one by one.
    work: u64,
}

/// What is known of the full words of one line past its first gap. A window that gives up values and gains them again
/// need not pass over those.
#[derive(Default)]
struct Bridge {
    line: usize,
    /// Each word before this one is full, or among the gaps.
    end: usize,
    gaps: BTreeSet<usize>,
}

impl Bridge {
    /// Notes that a word of a line, whose first `full` words were full, has lost a value.
    fn note_gap(&mut self, line: usize, word: usize, full: usize) {
        if self.line != line {
            *self = Bridge {
                line,
                ..Bridge::default()
            };
        }
        self.end = self.end.max(full);
        if word < self.end {
            self.gaps.insert(word);
        }
    }

    /// The first word of a line that is not full. None before `from` is.
    fn first_gap(&mut self, line: usize, words: &[u64], mut from: usize) -> usize {
        if self.line == line {
            while let Some(&gap) = self.gaps.first() {
                if words[gap] != u64::MAX {
                    return gap;
                }
                self.gaps.pop_first();
            }
            from = from.max(self.end);
        }
        from + words[from..]
            .iter()
            .take_while(|&&word| word == u64::MAX)
            .count()
    }
}

#[derive(Default)]
pub(super) struct Lines {
    rules: Vec<Parallels>,
    /// The words that generated code keeps for the rules that read one field.
    shared: Vec<Vec<i64>>,
    /// Whether other rules put values in the stamps.
    pub(super) with_stamps: bool,
}

impl Lines {
    pub(super) const LINE_BYTES: usize = size_of::<Line>();

    /// Gives the address of the rule's lines, which never moves.
    pub(super) fn add_rule(&mut self, stride: i64, count: usize) -> usize {
        let mut lines = vec![[0; 4]; count];
        let address = lines.as_mut_ptr().expose_provenance();
        self.rules.push(Parallels {
            stride,
            lines,
            high: Vec::new(),
            words: 0,
            counts: HashMap::new(),
            counted: 0,
            bridge: Bridge::default(),
            work: 0,
        });
        address
    }

    /// Gives the address of this many words of zero, which never moves.
    pub(super) fn add_words(&mut self, count: usize) -> usize {
        let mut words = vec![0; count];
        let address = words.as_mut_ptr().expose_provenance();
        self.shared.push(words);
        address
    }

    /// The fuel that the sets have taken since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        self.rules
            .iter_mut()
            .map(|parallels| std::mem::take(&mut parallels.work))
            .sum()
    }

    /// Bytes held by the sets.
    pub(super) fn held(&self) -> usize {
        self.rules
            .iter()
            .map(|parallels| {
                size_of_val(&parallels.lines[..]) + 8 * parallels.high.len() + 4 * parallels.counted
            })
            .sum()
    }
}

/// The value of a cell of `WIDTH` bytes, or `None` if it is no position. The error is a cell that is not computed.
#[inline(always)]
fn cell<const WIDTH: usize>(cells: &[u8], at: i64) -> Result<Option<usize>, i64> {
    let mut bytes = [0; 8];
    bytes[..WIDTH].copy_from_slice(&cells.as_chunks::<WIDTH>().0[at as usize]);
    match u64::from_le_bytes(bytes) {
        0 => Err(at),
        stored => Ok((stored != u64::MAX >> (64 - 8 * WIDTH)).then_some(stored as usize - 1)),
    }
}

impl Parallels {
    #[cold]
    fn widen(&mut self, word: usize) {
        let words = (word + 1)
            .max(self.words + self.words / 4)
            .next_multiple_of(8);
        let mut high = vec![0; words * self.lines.len()];
        for (new, old) in high
            .chunks_mut(words)
            .zip(self.high.chunks(self.words.max(1)))
        {
            new[..old.len()].copy_from_slice(old);
        }
        self.high = high;
        self.words = words;
    }

    /// Adds to the count of a value, and gives the new count.
    #[inline(never)]
    fn count(&mut self, line: usize, value: usize, change: i32) -> u32 {
        let counts = self.counts.entry(line).or_default();
        self.counted += (value + 1).saturating_sub(counts.len());
        counts.resize(counts.len().max(value + 1), 0);
        counts[value] = counts[value].wrapping_add_signed(change);
        counts[value]
    }

    fn insert(&mut self, line: usize, value: Option<usize>) {
        let Some(value) = value else { return };
        if self.lines[line][STATE] & 1 == 1 {
            self.count(line, value, 1);
        }
        let Some(word) = (value / 64).checked_sub(1) else {
            return self.lines[line][LOW] |= 1 << value;
        };
        if word >= self.words {
            self.widen(word);
        }
        let high = &mut self.high[line * self.words..][..self.words];
        high[word] |= 1 << (value % 64);
        if high[word] == u64::MAX {
            let state = &mut self.lines[line][STATE];
            let full = self.bridge.first_gap(line, high, *state as usize / 2);
            *state = 2 * full as i64 + (*state & 1);
        }
    }

    fn remove(&mut self, line: usize, value: Option<usize>) {
        let Some(value) = value.filter(|&value| self.count(line, value, -1) == 0) else {
            return;
        };
        let Some(word) = (value / 64).checked_sub(1) else {
            return self.lines[line][LOW] &= !(1 << value);
        };
        self.high[line * self.words + word] &= !(1 << (value % 64));
        let full = self.lines[line][STATE] as usize / 2;
        self.bridge.note_gap(line, word, full);
        self.lines[line][STATE] = self.lines[line][STATE].min(2 * word as i64 + 1);
    }

    /// The usual case, in few steps: the line lacks only the cell `last`, keeps no counts, and fills no word.
    #[inline(always)]
    fn grow<const WIDTH: usize>(
        &mut self,
        cells: &[u8],
        line: usize,
        first: i64,
        last: i64,
    ) -> Option<Line> {
        let held = self
            .lines
            .get_mut(line)
            .filter(|held| (held[FIRST] ^ first) | (held[NEXT] ^ last) | held[STATE] & 1 == 0)?;
        let value = cell::<WIDTH>(cells, last).ok()??;
        match (value / 64).checked_sub(1) {
            None => held[LOW] |= 1 << value,
            Some(word) => {
                let bits = self
                    .high
                    .get_mut(line * self.words + word)
                    .filter(|_| word < self.words)?;
                *bits = Some(*bits | 1 << (value % 64)).filter(|&bits| bits != u64::MAX)?;
            }
        }
        held[NEXT] = last + self.stride;
        Some(*held)
    }

    /// Makes a line's set that of the cells `first..next`.
    #[inline(never)]
    fn cover<const WIDTH: usize>(
        &mut self,
        cells: &[u8],
        line: usize,
        first: i64,
        next: i64,
    ) -> Result<(), i64> {
        let [mut from, mut to, _, state] = self.lines[line];
        let stride = self.stride;
        self.work += 10;
        let overlap = to.min(next) - from.max(first);
        if (from == to && from != first)
            || ((from < first || to > next) && (state & 1 == 0 || 2 * overlap < to - from))
        {
            (from, to, self.lines[line]) = (
                first,
                first,
                [first, first, 0, state & 1 | i64::from(overlap > 0)],
            );
            self.high[line * self.words..][..self.words].fill(0);
            self.bridge = Bridge::default();
            self.counts
                .get_mut(&line)
                .into_iter()
                .for_each(|counts| counts.fill(0));
        }
        // A line that only grows by small values, as a new one often does, needs none of the care below.
        if from == first && self.lines[line][STATE] & 1 == 0 {
            let mut low = self.lines[line][LOW];
            while to < next
                && let Ok(Some(value @ 0..64)) = cell::<WIDTH>(cells, to)
            {
                low |= 1 << value;
                to += stride;
                self.work += 1;
            }
            self.lines[line][NEXT..=LOW].copy_from_slice(&[to, low]);
        }
        while (from, to) != (first, next) {
            self.work += 10;
            if from < first || to > next {
                let at = if from < first { from } else { to - stride };
                self.remove(line, cell::<WIDTH>(cells, at)?);
                if from < first {
                    from += stride
                } else {
                    to -= stride
                }
            } else {
                self.insert(
                    line,
                    cell::<WIDTH>(cells, if from > first { from - stride } else { to })?,
                );
                if from > first {
                    from -= stride
                } else {
                    to += stride
                }
            }
            self.lines[line][FIRST..=NEXT].copy_from_slice(&[from, to]);
        }
        Ok(())
    }
}

/// [`mex`] for cells of this width and this many segment rules.
pub(super) fn mex_helper(width: usize, rules: usize) -> Helper {
    /// With a small count known, the loops over the rules become straight code.
    fn of_width<const WIDTH: usize>(rules: usize) -> Helper {
        match rules {
            1 => mex::<WIDTH, 1>,
            2 => mex::<WIDTH, 2>,
            3 => mex::<WIDTH, 3>,
            4 => mex::<WIDTH, 4>,
            _ => mex::<WIDTH, SEGMENTS>,
        }
    }
    [of_width::<1>, of_width::<2>, of_width::<4>][width.ilog2() as usize](rules)
}

/// The least value that is in none of the current segments and has no stamp. For a cell that is not yet computed it
/// gives that cell's index, complemented.
extern "C" fn mex<const WIDTH: usize, const RULES: usize>(
    runtime: &mut Runtime,
    _: i64,
    _: i64,
    _: i64,
) -> i64 {
    let Runtime {
        lines: Lines {
            rules: all,
            with_stamps,
            ..
        },
        segments,
        cells: Some(cells),
        stamps,
        stamp,
        ..
    } = runtime
    else {
        return FAIL;
    };
    let count = if RULES == SEGMENTS { all.len() } else { RULES };
    let cells = &cells[..];
    let rules = &mut all[..count];
    let mut low = 0;
    let mut full = 0;
    for (parallels, &[line, first, last]) in rules.iter_mut().zip(segments.iter()) {
        if first > last {
            continue;
        }
        let line = line as usize;
        let next = last + parallels.stride;
        let [_, _, bits, state] = match parallels.grow::<WIDTH>(cells, line, first, last) {
            Some(grown) => grown,
            None => match parallels.cover::<WIDTH>(cells, line, first, next) {
                Ok(()) => parallels.lines[line],
                Err(missing) => return !missing,
            },
        };
        low |= bits as u64;
        full = full.max(state as usize / 2);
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
    let mut sets: [&[u64]; RULES] = [&[]; RULES];
    for ((set, parallels), &[line, first, last]) in
        sets.iter_mut().zip(&*rules).zip(segments.iter())
    {
        if first <= last {
            *set = &parallels.high[line as usize * parallels.words..][..parallels.words];
        }
    }
    let mut word = full;
    loop {
        let taken = sets[..count]
            .iter()
            .fold(0, |taken, set| taken | set.get(word).unwrap_or(&0));
        if let Some(value) = least(64 * (word + 1), taken) {
            return value;
        }
        word += 1;
    }
}

/// Whether the current segments, whose sets are up to date, hold no position.
pub(super) extern "C" fn are_empty(runtime: &mut Runtime, _: i64, _: i64, _: i64) -> i64 {
    let mut segments = runtime.lines.rules.iter().zip(&runtime.segments);
    segments
        .all(|(parallels, &[line, first, last])| {
            first > last || parallels.lines[line as usize][LOW] == 0
        })
        .into()
}

/// The bits of the values below 63 in one of the current segments, whose set is up to date.
pub(super) extern "C" fn low_bits(runtime: &mut Runtime, rule: i64, _: i64, _: i64) -> i64 {
    let [line, first, last] = runtime.segments[rule as usize];
    if first > last {
        0
    } else {
        runtime.lines.rules[rule as usize].lines[line as usize][LOW] & i64::MAX
    }
}
