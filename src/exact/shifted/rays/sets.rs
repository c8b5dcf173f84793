//! The sets of values along the lines of each ray, and the value that they leave for a cell.

use std::ops::Range;

use crate::exact::Grid;
use crate::exact::shifted::Stride;
use crate::form::Shift;

/// A value plus 1, low byte first.
pub(super) type Stored = [u8; 2];

/// The cells whose sets are scanned side by side.
const GROUP: usize = 8;

/// The sets of the parallel lines of one ray. A cell's line is its index modulo the index of the step.
struct Parallels {
    offset: Stride,
    step: Stride,
    /// The first word of each set, then the second of each, and so on. Each such layer has room for a group more.
    words: Vec<u64>,
    /// For each line, how many of its first words are full.
    full: Vec<u32>,
    /// No set has a bit past this many words.
    used: usize,
    /// In the present row: the line of the next cell, the first cell that goes on with a line, and the first that
    /// has a move on it.
    line: usize,
    goes_on_from: usize,
    moves_from: usize,
}

pub(super) struct Sets {
    /// The rays that lead to earlier rows only, so that all their sets for a row are known before it.
    crossing: Vec<Parallels>,
    /// If every earlier cell of a row is a target: the values of those so far, and how many words they fill.
    row: Option<Vec<u64>>,
    full_in_row: usize,
    others: Vec<Parallels>,
    jumps: Vec<Stride>,
    /// The values that the jumps of the present cell lead to.
    jumped: Vec<u64>,
}

/// A row of the table.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The index of its first cell, and that cell's fields.
    pub(super) first: usize,
    pub(super) start: &'a [i64],
}

/// The word of a set that has the bit for a stored value, and that bit.
#[inline(always)]
fn place(stored: Stored) -> (usize, u64) {
    let value = usize::from(u16::from_le_bytes(stored)) - 1;
    (value / 64, 1 << (value % 64))
}

#[cold]
fn count_full(words: &[u64], lines: usize, line: usize, full: &mut u32) {
    while words[*full as usize * lines + line] == u64::MAX {
        *full += 1;
    }
}

/// For each cell of a group: a word before which its sets are together full, and that word of its crossing sets.
struct Gaps {
    words: [u64; GROUP],
    taken: [u64; GROUP],
}

impl Parallels {
    #[inline(always)]
    fn index(&self, word: usize, line: usize) -> usize {
        word * self.full.len() + line
    }

    /// Turns to a cell of a row.
    fn go_to(&mut self, row: Row<'_>, at: usize) {
        let from = |stride: &Stride| match stride.stays(row.start) {
            true => stride.along,
            false => usize::MAX,
        };
        self.goes_on_from = from(&self.step);
        self.moves_from = from(&self.offset);
        self.line = (row.first + at) % self.step.back;
    }

    /// Brings the set of a cell of the present row up to date.
    #[inline(always)]
    fn update(&mut self, cells: &[Stored], row: Row<'_>, at: usize, line: usize) {
        if at < self.goes_on_from {
            self.clear(line);
        }
        if at >= self.moves_from {
            self.gain(&cells[row.first + at - self.offset.back..][..1], line);
        }
    }

    #[cold]
    fn clear(&mut self, line: usize) {
        for word in 0..self.used {
            let index = self.index(word, line);
            self.words[index] = 0;
        }
        self.full[line] = 0;
    }

    #[inline(always)]
    fn after(&self, line: usize) -> usize {
        if line + 1 == self.step.back {
            0
        } else {
            line + 1
        }
    }

    /// Does so for some cells, from the one that it has turned to.
    #[inline(always)]
    fn update_all(&mut self, cells: &[Stored], row: Row<'_>, mut run: Range<usize>) {
        let mut line = self.line;
        while !run.is_empty() {
            let count = run.len().min(self.step.back - line);
            if run.start < self.goes_on_from.max(self.moves_from) || count == 1 {
                self.update(cells, row, run.start, line);
                run.start += 1;
                line = self.after(line);
            } else {
                self.gain(
                    &cells[row.first + run.start - self.offset.back..][..count],
                    line,
                );
                run.start += count;
                line = self.after(line + count - 1);
            }
        }
    }

    /// Adds a value to each set from one on.
    #[inline(always)]
    fn gain(&mut self, values: &[Stored], first_line: usize) {
        let lines = self.full.len();
        let words = &mut self.words[..];
        let mut used = self.used;
        for (line, &stored) in (first_line..).zip(values) {
            let (word, bit) = place(stored);
            let bits = words[word * lines + line] | bit;
            words[word * lines + line] = bits;
            used = used.max(word + 1);
            if bits == u64::MAX {
                count_full(words, lines, line, &mut self.full[line]);
            }
        }
        self.used = used;
    }

    #[inline(always)]
    fn of_group(&self, word: usize) -> &[u64] {
        &self.words[self.index(word, self.line)..][..GROUP]
    }
}

impl Sets {
    /// The words of a set, of which the last is never full; `None` if the values may pass 16 bits.
    pub(super) fn words(shifts: &[Shift], grid: &Grid) -> Option<usize> {
        let moves = |shift: &Shift| {
            let steps = shift.step.iter().flatten().zip(&grid.high);
            let steps = steps.filter(|(step, _)| **step > 0);
            let counts = steps.map(|(step, high)| (high / step) as usize + 1);
            counts.min().unwrap_or(1)
        };
        // No value passes the count of moves.
        let most: usize = shifts.iter().map(moves).sum();
        (most < 65_000).then_some(most / 64 + 2)
    }

    /// About the bytes that sets of this many words take.
    pub(super) fn bytes(shifts: &[Shift], grid: &Grid, words: usize) -> usize {
        let steps = shifts.iter().flat_map(|shift| &shift.step);
        let lines: usize = steps.map(|step| grid.index(step) + GROUP).sum();
        lines.saturating_mul(8 * words)
    }

    pub(super) fn new(shifts: &[Shift], grid: &Grid, words: usize) -> Sets {
        let mut sets = Sets {
            crossing: Vec::new(),
            row: None,
            full_in_row: 0,
            others: Vec::new(),
            jumps: Vec::new(),
            jumped: vec![0; words],
        };
        for shift in shifts {
            let offset = Stride::new(&shift.offset, grid);
            let Some(step) = Stride::of_step(shift, grid) else {
                sets.jumps.push(offset);
                continue;
            };
            if [&offset, &step]
                .iter()
                .all(|own| (own.rows, own.along) == (0, 1))
            {
                sets.row = Some(vec![0; words]);
                continue;
            }
            let (rays, lines) = match offset.rows > 0 && step.rows > 0 {
                true => (&mut sets.crossing, step.back + GROUP),
                false => (&mut sets.others, step.back),
            };
            rays.push(Parallels {
                offset,
                step,
                words: vec![0; words * lines],
                full: vec![0; lines],
                used: 0,
                line: 0,
                goes_on_from: 0,
                moves_from: 0,
            });
        }
        sets
    }

    /// Whether a set has room for this value.
    pub(super) fn can_hold(&self, stored: Stored) -> bool {
        stored != [0, 0] && place(stored).0 + 1 < self.jumped.len()
    }

    /// The fuel for one cell.
    pub(super) fn cell_fuel(&self) -> usize {
        let crossing = self.crossing.len() * (3 + self.jumped.len() / 64);
        6 + crossing + 8 * self.others.len() + 3 * self.jumps.len()
    }

    /// Starts a row. It passes over the first cells, whose values are known, along the rays whose steps `are_needed`.
    #[inline(always)]
    pub(super) fn start_row(
        &mut self,
        cells: &[Stored],
        row: Row<'_>,
        known: usize,
        are_needed: impl Fn(&Stride) -> bool,
    ) {
        if let Some(set) = &mut self.row {
            set.fill(0);
            self.full_in_row = 0;
            for (word, bit) in cells[row.first..][..known].iter().copied().map(place) {
                set[word] |= bit;
            }
        }
        for ray in self.crossing.iter_mut().chain(&mut self.others) {
            if are_needed(&ray.step) {
                ray.go_to(row, 0);
                ray.update_all(cells, row, 0..known);
            }
        }
    }

    /// Computes some cells of a row, all before which have been computed or passed over.
    #[inline(always)]
    pub(super) fn compute(&mut self, cells: &mut [Stored], row: Row<'_>, run: Range<usize>) {
        for ray in &mut self.crossing {
            ray.go_to(row, run.start);
            ray.update_all(cells, row, run.clone());
        }
        for ray in &mut self.others {
            ray.go_to(row, run.start);
        }
        let mut at = run.start;
        while at < run.end {
            // The lines of a group must lie side by side.
            let before_wrap = self.crossing.iter().map(|ray| ray.step.back - ray.line);
            let count = before_wrap.fold(GROUP.min(run.end - at), usize::min);
            let gaps = self.first_gaps();
            let mut lane = 0;
            loop {
                lane += self.fill_gaps(&gaps, lane, &mut cells[row.first + at..][lane..count]);
                if lane == count {
                    break;
                }
                let value = self.mex(cells, row, at + lane, (lane, gaps.words[lane] as usize));
                cells[row.first + at + lane] = (value as u16 + 1).to_le_bytes();
                lane += 1;
            }
            for ray in &mut self.crossing {
                ray.line = ray.after(ray.line + count - 1);
            }
            at += count;
        }
    }

    #[inline(always)]
    fn first_gaps(&mut self) -> Gaps {
        let in_row = self.row.as_deref().unwrap_or(&self.jumped);
        while in_row[self.full_in_row] == u64::MAX {
            self.full_in_row += 1;
        }
        let mut full = [self.full_in_row as u32; GROUP];
        for ray in &self.crossing {
            for (full, &own) in full.iter_mut().zip(&ray.full[ray.line..][..GROUP]) {
                *full = own.max(*full);
            }
        }
        let first = full.into_iter().fold(u32::MAX, u32::min) as usize;
        let mut gaps = Gaps {
            words: [first as u64; GROUP],
            taken: [0; GROUP],
        };
        // All ones for each cell whose gap is not yet found.
        let mut open = [u64::MAX; GROUP];
        for (word, &in_row) in in_row.iter().enumerate().skip(first) {
            let mut taken = [0; GROUP];
            for ray in &self.crossing {
                for (taken, &own) in taken.iter_mut().zip(ray.of_group(word)) {
                    *taken |= own;
                }
            }
            for lane in 0..GROUP {
                gaps.taken[lane] = gaps.taken[lane] & !open[lane] | taken[lane] & open[lane];
                open[lane] &= u64::from(taken[lane] | in_row == u64::MAX).wrapping_neg();
                gaps.words[lane] = gaps.words[lane].wrapping_sub(open[lane]);
            }
            if open == [0; GROUP] {
                break;
            }
        }
        gaps
    }

    /// Computes the cells of a group from one lane on, for as long as each has its value in its gap, and only the
    /// crossing rays and the row have a say. Says how many that were.
    #[inline(always)]
    fn fill_gaps(&mut self, gaps: &Gaps, lane: usize, cells: &mut [Stored]) -> usize {
        let (Some(set), [], []) = (self.row.as_deref_mut(), &self.others[..], &self.jumps[..])
        else {
            return 0;
        };
        let gaps = gaps.words[lane..].iter().zip(&gaps.taken[lane..]);
        for (done, (cell, (&word, &taken))) in cells.iter_mut().zip(gaps).enumerate() {
            let taken = taken | set[word as usize];
            if taken == u64::MAX {
                return done;
            }
            set[word as usize] |= !taken & (taken + 1);
            *cell = (64 * word as u16 + taken.trailing_ones() as u16 + 1).to_le_bytes();
        }
        cells.len()
    }

    /// The value of the cell in one lane of the group, which lies in `word` or later.
    #[inline(always)]
    fn mex(
        &mut self,
        cells: &[Stored],
        row: Row<'_>,
        at: usize,
        (lane, mut word): (usize, usize),
    ) -> usize {
        for ray in &mut self.others {
            ray.update(cells, row, at, ray.line);
            word = word.max(ray.full[ray.line] as usize);
        }
        let jumps = self.jumps.iter();
        let targets = jumps
            .filter(|jump| jump.along <= at && jump.stays(row.start))
            .map(|jump| place(cells[row.first + at - jump.back]));
        for (word, bit) in targets.clone() {
            self.jumped[word] |= bit;
        }
        let value = loop {
            let mut taken = self.jumped[word] | self.row.as_ref().map_or(0, |set| set[word]);
            for ray in &self.crossing {
                taken |= ray.words[ray.index(word, ray.line + lane)];
            }
            for ray in &self.others {
                taken |= ray.words[ray.index(word, ray.line)];
            }
            if taken != u64::MAX {
                break 64 * word + taken.trailing_ones() as usize;
            }
            word += 1;
        };
        if let Some(set) = &mut self.row {
            set[value / 64] |= 1 << (value % 64);
        }
        for (word, _) in targets {
            self.jumped[word] = 0;
        }
        for ray in &mut self.others {
            ray.line = ray.after(ray.line);
        }
        value
    }
}
