//! Grundy values where moves run along rays. Each line keeps the set of its values so far, and a cell's value is the
//! first bit that all its lines lack.

use super::Stride;
use crate::budget::{Budget, Stop};
use crate::exact::Pace;
use crate::exact::{Cells, Grid};
use crate::form::Shift;

/// The sets of the parallel lines of one ray. A cell's line is its index modulo the index of the step.
struct Parallels {
    offset: Stride,
    step: Stride,
    /// For each line, how many of its words are full, and then those words and the rest.
    sets: Vec<u64>,
}

/// A table of values that is being filled.
pub(super) struct RaySweep {
    pub(super) cells: Cells,
    rays: Vec<Parallels>,
    jumps: Vec<Stride>,
    /// Words in a set, with its count.
    words: usize,
    /// Whether swapping the last two fields keeps the value, and leads to an earlier cell wherever the last is less.
    is_mirrored: bool,
    /// The first cell that is not done.
    next: usize,
    pace: Pace,
}

fn is_symmetric(shifts: &[Shift]) -> bool {
    let swapped = |vector: &Vec<i64>| {
        let mut vector = vector.clone();
        vector.rchunks_mut(2).take(1).for_each(<[i64]>::reverse);
        vector
    };
    shifts.iter().all(|Shift { offset, step }| {
        shifts
            .binary_search(&Shift {
                offset: swapped(offset),
                step: step.as_ref().map(swapped),
            })
            .is_ok()
    })
}

impl RaySweep {
    /// The shifts are in order. `None` unless there are one to eight rays, and the values and their sets are small enough.
    pub(super) fn new(
        shifts: &[Shift],
        grid: &Grid,
        budget: &Budget,
    ) -> Option<Result<RaySweep, Stop>> {
        let moves = |shift: &Shift| {
            let steps = shift
                .step
                .iter()
                .flatten()
                .zip(&grid.high)
                .filter(|(step, _)| **step > 0);
            steps
                .map(|(step, high)| (high / step) as usize + 1)
                .min()
                .unwrap_or(1)
        };
        let (rays, jumps): (Vec<_>, Vec<_>) = shifts.iter().partition(|shift| shift.step.is_some());
        let jumps: Vec<Stride> = jumps
            .iter()
            .map(|shift| Stride::new(&shift.offset, grid))
            .collect();
        // No value passes the count of moves, so the last word of a set is never full.
        let words =
            Some(shifts.iter().map(moves).sum::<usize>()).filter(|&most| most < 65_000)? / 64 + 3;
        let sets = 8
            * words
            * rays
                .iter()
                .flat_map(|ray| &ray.step)
                .map(|step| grid.index(step))
                .sum::<usize>();
        // A ray across rows has a line for each column, which in a wide, flat box would outweigh the table.
        if !(1..=8).contains(&rays.len()) || sets > grid.volume().saturating_mul(2).max(16 << 20) {
            return None;
        }
        let lines = |ray: &Shift| {
            let step = Stride::new(ray.step.as_ref().unwrap_or(&ray.offset), grid);
            Parallels {
                offset: Stride::new(&ray.offset, grid),
                sets: vec![0; words * step.back],
                step,
            }
        };
        let cells = budget
            .fits(grid.volume().saturating_mul(2).saturating_add(sets))
            .and_then(|()| Cells::of_two_bytes(grid.clone()));
        Some(cells.map(|cells| RaySweep {
            cells,
            rays: rays.into_iter().map(lines).collect(),
            jumps,
            words,
            is_mirrored: grid.high.last_chunk().is_some_and(|[a, b]| a <= b)
                && is_symmetric(shifts),
            next: 0,
            pace: Pace::new(grid.volume()),
        }))
    }

    pub(super) fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.pace.check(budget)?;
        // With the count known, the loops over the rays become straight code.
        let sweeps = [
            sweep::<1>, sweep::<2>, sweep::<3>, sweep::<4>, sweep::<5>, sweep::<6>, sweep::<7>,
            sweep::<8>,
        ];
        sweeps[self.rays.len() - 1](self, budget)
    }
}

/// The word of a set that has the bit for a stored value, and that bit.
#[inline(always)]
fn place(stored: [u8; 2]) -> (usize, u64) {
    let value = usize::from(u16::from_le_bytes(stored)) - 1;
    (1 + value / 64, 1 << (value % 64))
}

/// The set that starts at the word `line`, which then moves on to the next. It is first emptied if the line `is_new`,
/// and gains a stored value.
#[inline(always)]
fn next_set<'a>(
    sets: &'a mut [u64],
    line: &mut usize,
    words: usize,
    is_new: bool,
    gain: Option<[u8; 2]>,
) -> &'a [u64] {
    let next = if *line + words == sets.len() {
        0
    } else {
        *line + words
    };
    let set = &mut sets[std::mem::replace(line, next)..][..words];
    if is_new {
        set.fill(0);
    }
    if let Some((word, bit)) = gain.map(place) {
        set[word] |= bit;
        while set[word] == u64::MAX && set[1 + set[0] as usize] == u64::MAX {
            set[0] += 1;
        }
    }
    set
}

fn sweep<const RAYS: usize>(table: &mut RaySweep, budget: &Budget) -> Result<(), Stop> {
    let words = table.words;
    let is_mirrored = table.is_mirrored;
    let RaySweep {
        cells,
        rays,
        jumps,
        next,
        pace,
        ..
    } = table;
    let grid = cells.grid.clone();
    let length = grid.row_length();
    let cells = cells.as_two_bytes();
    let rays: &mut [Parallels; RAYS] = rays
        .first_chunk_mut()
        .expect("the sweep is for this many rays");
    let first_row = *next / length;
    // The values that the jumps of the current cell lead to.
    let mut jumped = vec![0; words];
    for (row, start) in (first_row..).zip(grid.rows_from(first_row)) {
        let first = row * length;
        // For each ray: the first cell of the row that goes on with a line, and the first that has a move on it.
        let from = |stride: &Stride| {
            if stride.stays(&start) {
                stride.along
            } else {
                length
            }
        };
        let edges = rays.each_ref().map(|parallels| {
            (
                from(&parallels.step),
                from(&parallels.offset),
                parallels.offset.back,
            )
        });
        let known = if is_mirrored && *next == first {
            start[grid.high.len() - 2] as usize
        } else {
            0
        };
        (0..known).for_each(|at| cells[first + at] = cells[first - (known - at) * length + known]);
        // Only a line that runs from the mirrored cells to the others needs their values.
        for (parallels, &(goes_on, moves, back)) in rays.iter_mut().zip(&edges) {
            if parallels
                .step
                .across
                .last()
                .is_some_and(|&down| down < parallels.step.along as i64)
            {
                let mut line = first % parallels.step.back * words;
                for at in 0..known {
                    next_set(
                        &mut parallels.sets,
                        &mut line,
                        words,
                        at < goes_on,
                        (at >= moves).then(|| cells[first + at - back]),
                    );
                }
            }
        }
        *next += known;
        pace.record(known, 0);
        let mut lines = rays
            .each_ref()
            .map(|parallels| *next % parallels.step.back * words);
        let jumps: Vec<&Stride> = jumps.iter().filter(|jump| jump.stays(&start)).collect();
        for run in (*next - first..length)
            .step_by(1 << 10)
            .map(|at| at..length.min(at + (1 << 10)))
        {
            for at in run.clone() {
                let mut sets: [&[u64]; RAYS] = [&[]; RAYS];
                for (ray, parallels) in rays.iter_mut().enumerate() {
                    let (goes_on, moves, back) = edges[ray];
                    let gain = (at >= moves).then(|| cells[first + at - back]);
                    sets[ray] = next_set(
                        &mut parallels.sets,
                        &mut lines[ray],
                        words,
                        at < goes_on,
                        gain,
                    );
                }
                let targets = jumps
                    .iter()
                    .filter(|jump| jump.along <= at)
                    .map(|jump| place(cells[first + at - jump.back]));
                targets.clone().for_each(|(word, bit)| jumped[word] |= bit);
                let value = mex(sets, &jumped[..words]);
                targets.for_each(|(word, _)| jumped[word] = 0);
                cells[first + at] = (value as u16 + 1).to_le_bytes();
            }
            *next += run.len();
            let work = 40 + run.len() * (9 * RAYS + 3 * jumps.len());
            pace.advance(run.len(), work, budget)?;
        }
    }
    Ok(())
}

/// A word at a time is quicker here than vectors, which would wait for the words just written.
#[inline(always)]
fn mex<const RAYS: usize>(mut sets: [&[u64]; RAYS], jumped: &[u64]) -> usize {
    for set in &mut sets {
        *set = &set[..jumped.len()];
    }
    let mut word = 1 + sets.iter().fold(0, |full, set| full.max(set[0])) as usize;
    loop {
        let taken = sets
            .iter()
            .fold(jumped[word], |taken, set| taken | set[word]);
        if taken != u64::MAX {
            return 64 * (word - 1) + taken.trailing_ones() as usize;
        }
        word += 1;
    }
}
