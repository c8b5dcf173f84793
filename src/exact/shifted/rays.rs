//! Grundy values where moves run along rays. Each line keeps the set of its values so far, and a cell's value is the
//! first bit that all its lines lack.

use super::Stride;
use crate::budget::{Budget, Pace, Stop};
use crate::form::Shift;
use crate::jit::{Cells, Grid};

/// The sets of the parallel lines of one ray. A cell's line is its index modulo the index of the step.
struct Sheaf<'a> {
    offset: Stride<'a>,
    step: Stride<'a>,
    /// For each line, how many of its words are full, and then those words and the rest.
    sets: Vec<u64>,
}

struct Plan<'a> {
    rays: Vec<&'a Shift>,
    jumps: Vec<Stride<'a>>,
    /// Words in a set, with its count.
    words: usize,
    /// Whether swapping the last two fields keeps the value, and leads to an earlier cell wherever the last is less.
    is_mirrored: bool,
}

type Sweep = fn(&Plan<'_>, &mut Cells, &Budget) -> Result<(), Stop>;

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

/// The shifts are in order. `None` unless there are one to eight rays, and the values and their sets are small enough.
pub(super) fn values(
    shifts: &[Shift],
    grid: &Grid,
    budget: &Budget,
) -> Option<Result<Cells, Stop>> {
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
    let jumps: Vec<Stride<'_>> = jumps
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
    // With the count known, the loops over the rays become straight code.
    let sweeps: [Sweep; 8] = [
        sweep::<1>, sweep::<2>, sweep::<3>, sweep::<4>, sweep::<5>, sweep::<6>, sweep::<7>,
        sweep::<8>,
    ];
    let sweep = sweeps.get(rays.len().checked_sub(1)?)?;
    // A ray across rows has a line for each column, which in a wide, flat box would outweigh the table.
    (sets <= (16 << 20).max(2 * grid.volume())).then(|| {
        budget.fits(2 * grid.volume() + sets)?;
        let mut cells = Cells::of_two_bytes(grid.clone())?;
        let is_mirrored =
            grid.high.last_chunk().is_some_and(|[a, b]| a <= b) && is_symmetric(shifts);
        sweep(
            &Plan {
                rays,
                jumps,
                words,
                is_mirrored,
            },
            &mut cells,
            budget,
        )
        .map(|()| cells)
    })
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

fn sweep<const RAYS: usize>(
    plan: &Plan<'_>,
    cells: &mut Cells,
    budget: &Budget,
) -> Result<(), Stop> {
    let &Plan {
        ref rays,
        ref jumps,
        words,
        is_mirrored,
    } = plan;
    let grid = cells.grid.clone();
    let length = grid.row_length();
    let mut pace = Pace::new(grid.volume() as u64, budget);
    let cells = cells.as_two_bytes();
    let mut sheaves: [Sheaf<'_>; RAYS] = std::array::from_fn(|at| {
        let step = Stride::new(rays[at].step.as_ref().unwrap_or(&rays[at].offset), &grid);
        Sheaf {
            offset: Stride::new(&rays[at].offset, &grid),
            sets: vec![0; words * step.back],
            step,
        }
    });
    // The values that the jumps of the current cell lead to.
    let mut jumped = vec![0; words];
    for (row, start) in grid.rows().enumerate() {
        let first = row * length;
        // For each ray: the first cell of the row that goes on with a line, and the first that has a move on it.
        let from = |stride: &Stride<'_>| {
            if stride.stays(&start) {
                stride.along
            } else {
                length
            }
        };
        let edges = sheaves
            .each_ref()
            .map(|sheaf| (from(&sheaf.step), from(&sheaf.offset), sheaf.offset.back));
        let known = if is_mirrored {
            start[grid.high.len() - 2] as usize
        } else {
            0
        };
        (0..known).for_each(|at| cells[first + at] = cells[first - (known - at) * length + known]);
        // Only a line that runs from the mirrored cells to the others needs their values.
        for (sheaf, &(goes_on, moves, back)) in sheaves.iter_mut().zip(&edges) {
            if sheaf
                .step
                .across
                .last()
                .is_some_and(|&down| down < sheaf.step.along as i64)
            {
                let mut line = first % sheaf.step.back * words;
                for at in 0..known {
                    next_set(
                        &mut sheaf.sets,
                        &mut line,
                        words,
                        at < goes_on,
                        (at >= moves).then(|| cells[first + at - back]),
                    );
                }
            }
        }
        let mut lines = sheaves
            .each_ref()
            .map(|sheaf| (first + known) % sheaf.step.back * words);
        let jumps: Vec<&Stride<'_>> = jumps.iter().filter(|jump| jump.stays(&start)).collect();
        for run in (known..length)
            .step_by(1 << 10)
            .map(|at| at..length.min(at + (1 << 10)))
        {
            for at in run.clone() {
                let mut sets: [&[u64]; RAYS] = [&[]; RAYS];
                for (ray, sheaf) in sheaves.iter_mut().enumerate() {
                    let (goes_on, moves, back) = edges[ray];
                    let gain = (at >= moves).then(|| cells[first + at - back]);
                    sets[ray] =
                        next_set(&mut sheaf.sets, &mut lines[ray], words, at < goes_on, gain);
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
            pace.advance(run.len() as u64, run.len() * (4 * RAYS + jumps.len()))?;
        }
        pace.advance(known as u64, known)?;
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
