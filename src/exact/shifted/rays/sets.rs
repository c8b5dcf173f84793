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
            let (word, bit) = place(cells[row.first + at - self.offset.back]);
            let index = self.index(word, line);
            self.words[index] |= bit;
            self.used = self.used.max(word + 1);
            if self.words[index] == u64::MAX {
                self.count_full(line);
            }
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

    #[cold]
    fn count_full(&mut self, line: usize) {
        while self.words[self.index(self.full[line] as usize, line)] == u64::MAX {
            self.full[line] += 1;
        }
    }

    #[inline(always)]
    fn after(&self, line: usize) -> usize {
        if line + 1 == self.step.back { 0 } else { line + 1 }
    }

    /// Does so for some cells, from the one that it has turned to.
    #[inline(always)]
    fn update_all(&mut self, cells: &[Stored], row: Row<'_>, run: Range<usize>) {
        let mut line = self.line;
        for at in run {
            self.update(cells, row, at, line);
            line = self.after(line);
        }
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
        let rays = self.crossing.len() + self.others.len();
        4 + rays * (3 + self.jumped.len() / 64) + 3 * self.jumps.len()
    }

    /// Passes over the first cells of a row, whose values are known, along the rays whose steps `are_needed`.
    #[inline(always)]
    pub(super) fn pass(
        &mut self,
        cells: &[Stored],
        row: Row<'_>,
        known: usize,
        are_needed: impl Fn(&Stride) -> bool,
    ) {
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
            let gaps = self.first_gaps(at);
            for (lane, &gap) in gaps[..count].iter().enumerate() {
                let value = self.mex(cells, row, at + lane, (lane, gap as usize));
                cells[row.first + at + lane] = (value as u16 + 1).to_le_bytes();
            }
            for ray in &mut self.crossing {
                ray.line = ray.after(ray.line + count - 1);
            }
            at += count;
        }
    }

    /// For each cell of a group, a word before which its sets together are full.
    #[inline(always)]
    fn first_gaps(&self, at: usize) -> [u64; GROUP] {
        // The set of a ray that runs along the whole row only grows.
        let whole_row = self.others.iter().find(|ray| ray.step.back == 1 && at > 0);
        let mut full = [whole_row.map_or(0, |ray| ray.full[0]); GROUP];
        for ray in &self.crossing {
            for (full, &own) in full.iter_mut().zip(&ray.full[ray.line..][..GROUP]) {
                *full = own.max(*full);
            }
        }
        let mut word = full.into_iter().fold(u32::MAX, u32::min) as usize;
        let mut gaps = [word as u64; GROUP];
        let mut is_open = [1; GROUP];
        while is_open != [0; GROUP] {
            let mut taken = [whole_row.map_or(0, |ray| ray.words[word]); GROUP];
            for ray in &self.crossing {
                for (taken, &own) in taken.iter_mut().zip(ray.of_group(word)) {
                    *taken |= own;
                }
            }
            for lane in 0..GROUP {
                is_open[lane] &= u64::from(taken[lane] == u64::MAX);
                gaps[lane] += is_open[lane];
            }
            word += 1;
        }
        gaps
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
            let mut taken = self.jumped[word];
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
        for (word, _) in targets {
            self.jumped[word] = 0;
        }
        for ray in &mut self.others {
            ray.line = ray.after(ray.line);
        }
        value
    }
}
