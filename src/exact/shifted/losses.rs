//! Outcomes as bits. A row's wins are the losses of earlier rows, shifted; each loss that is left marks its own wins.

use super::Stride;
use crate::budget::{Budget, Stop};
use crate::exact::Grid;
use crate::exact::Pace;
use crate::form::Shift;

/// A bit for each position of a box, set where the player to move loses.
pub(in crate::exact) struct Losses {
    pub(super) grid: Grid,
    /// Words in a row.
    words: usize,
    bits: Vec<u64>,
}

/// A shift that leads to earlier rows.
struct Crossing {
    offset: Stride,
    step: Option<Stride>,
    /// For a ray across rows: the wins that it gave each of the last rows, back to the one a step away.
    reach: Vec<u64>,
}

/// Adds to `to` the bits of `from`, moved up by `shift` places.
#[inline(always)]
fn add_shifted(to: &mut [u64], from: &[u64], shift: usize) {
    let (Some(to @ [_, ..]), bits) = (to.get_mut(shift / 64..), shift % 64) else {
        return;
    };
    to[0] |= from[0] << bits;
    for ((to, high), low) in to[1..].iter_mut().zip(&from[1..]).zip(from) {
        *to |= high << bits | low >> 1 >> (63 - bits);
    }
}

/// Adds the bits moved up by every multiple of `step`.
#[inline(always)]
fn smear(bits: &mut [u64], mut step: usize, spare: &mut [u64]) {
    while step < 64 * bits.len() {
        spare.copy_from_slice(bits);
        add_shifted(bits, spare, step);
        step *= 2;
    }
}

impl Crossing {
    /// Marks the wins that it gives a row. `lost` has the rows before that, and `spare` room for two.
    #[inline(always)]
    fn mark(
        &mut self,
        won: &mut [u64],
        lost: &[u64],
        (row, start): (usize, &[i64]),
        spare: &mut [u64],
    ) {
        let words = won.len();
        let source = || &lost[(row - self.offset.rows) * words..][..words];
        let (reached, copy) = spare.split_at_mut(words);
        match &self.step {
            // The rows that it cannot leave from give none to later rows either.
            Some(step) if step.rows > 0 && !self.offset.stays(start) => {
                self.reach[row % step.rows * words..][..words].fill(0)
            }
            _ if !self.offset.stays(start) => {}
            None => add_shifted(won, source(), self.offset.along),
            Some(step) => {
                reached.fill(0);
                add_shifted(reached, source(), self.offset.along);
                if step.rows > 0 {
                    let kept = &mut self.reach[row % step.rows * words..][..words];
                    if step.stays(start) {
                        add_shifted(reached, kept, step.along);
                    }
                    kept.copy_from_slice(reached);
                } else {
                    smear(reached, step.along, copy);
                }
                add_shifted(won, reached, 0);
            }
        }
    }
}

/// The same moves as shifts that each stay in the row or leave it.
fn by_rows(shift: &Shift, grid: &Grid) -> Vec<Shift> {
    let Some(step) = shift
        .step
        .as_ref()
        .filter(|step| Stride::new(step, grid).rows > 0)
    else {
        return vec![shift.clone()];
    };
    if Stride::new(&shift.offset, grid).rows > 0 {
        return vec![shift.clone()];
    }
    let rest = Shift {
        offset: shift
            .offset
            .iter()
            .zip(step)
            .map(|(entry, step)| entry + step)
            .collect(),
        ..shift.clone()
    };
    let rest = Some(rest).filter(|rest| grid.holds(rest.offset.iter().copied()));
    rest.into_iter()
        .chain([Shift {
            offset: shift.offset.clone(),
            step: None,
        }])
        .collect()
}

/// The moves within a row, as the words of a mask that are not zero, each with its index.
fn mask(
    shifts: &[&Shift],
    grid: &Grid,
    spare: &mut [u64],
    budget: &Budget,
) -> Result<Vec<(usize, u64)>, Stop> {
    let (ray, copy) = spare.split_at_mut(spare.len() / 2);
    let mut words = vec![0; ray.len()];
    for shift in shifts {
        let first = grid.index(&shift.offset);
        words[first / 64] |= 1 << (first % 64);
        if let Some(step) = Stride::of_step(shift, grid) {
            budget.spend(8 * ray.len() as u64)?;
            ray.fill(0);
            ray[0] = 1;
            smear(ray, step.along, copy);
            add_shifted(&mut words, ray, first);
        }
    }
    Ok(words
        .into_iter()
        .enumerate()
        .filter(|(_, bits)| *bits != 0)
        .collect())
}

/// A table of losses that is being filled.
pub(super) struct LossSweep {
    pub(super) losses: Losses,
    misere: bool,
    crossings: Vec<Crossing>,
    /// The moves within a row.
    mask: Vec<(usize, u64)>,
    /// The first step of every shift.
    offsets: Vec<Stride>,
    /// The wins that are known in the current row.
    won: Vec<u64>,
    spare: Vec<u64>,
    /// The first word of the table that is not done.
    pub(super) next: usize,
    pace: Pace,
}

impl LossSweep {
    /// The words of a row between two looks at the limits.
    const RUN: usize = 16;

    pub(super) fn new(
        shifts: &[Shift],
        misere: bool,
        grid: &Grid,
        budget: &Budget,
    ) -> Result<LossSweep, Stop> {
        let length = grid.row_length();
        let rows = grid.volume() / length;
        let words = length.div_ceil(64);
        let shifts = &Vec::from_iter(shifts.iter().flat_map(|shift| by_rows(shift, grid)));
        let (within, across): (Vec<_>, Vec<_>) = shifts
            .iter()
            .partition(|s| Stride::new(&s.offset, grid).rows == 0);
        let kept = |shift: &Shift| Stride::of_step(shift, grid).map_or(0, |step| step.rows * words);
        let held = (rows + 6) * words + shifts.iter().map(kept).sum::<usize>();
        budget.fits(held.saturating_mul(8))?;
        budget.affords_table(held as u64 * (20 + across.len() as u64))?;
        let crossing = |shift| {
            let step = Stride::of_step(shift, grid);
            let reach = vec![0; kept(shift)];
            Crossing {
                offset: Stride::new(&shift.offset, grid),
                step,
                reach,
            }
        };
        let mut spare = vec![0; 2 * words];
        Ok(LossSweep {
            mask: mask(&within, grid, &mut spare, budget)?,
            losses: Losses {
                grid: grid.clone(),
                words,
                bits: vec![0; rows * words],
            },
            misere,
            crossings: across.into_iter().map(crossing).collect(),
            offsets: shifts
                .iter()
                .map(|shift| Stride::new(&shift.offset, grid))
                .collect(),
            won: vec![0; words + 1],
            spare,
            next: 0,
            pace: Pace::new(grid.volume()),
        })
    }

    pub(super) fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.pace.check(budget)?;
        let grid = self.losses.grid.clone();
        let length = grid.row_length();
        let words = self.losses.words;
        let first_row = self.next / words;
        budget.vectors().run(
            #[inline(always)]
            || {
                for (row, start) in (first_row..).zip(grid.rows_from(first_row)) {
                    if self.next == row * words {
                        self.begin_row(row, &start);
                    }
                    for at in (self.next - row * words..words).step_by(LossSweep::RUN) {
                        let count = LossSweep::RUN.min(words - at);
                        let lost = &mut self.losses.bits[self.next..][..count];
                        let pushing = push(&mut self.won[at..], lost, &self.mask);
                        let crossing = (count + 2) * (12 + 5 * self.crossings.len());
                        self.next += count;
                        self.pace.advance(
                            (64 * count).min(length - 64 * at),
                            crossing + pushing,
                            budget,
                        )?;
                    }
                }
                Ok(())
            },
        )
    }

    /// All its words: the table, the present row, and what each ray across rows has reached.
    pub(super) fn saved(&self) -> Vec<u8> {
        let reached = self.crossings.iter().flat_map(|crossing| &crossing.reach);
        let words = self.losses.bits.iter().chain(&self.won).chain(reached);
        words.flat_map(|word| word.to_le_bytes()).collect()
    }

    /// Takes those back, with the count of words that were done. `None` if they cannot be of this table.
    pub(super) fn restore(&mut self, saved: &[u8], done: usize) -> Option<()> {
        let reached = self.crossings.iter_mut().flat_map(|own| &mut own.reach);
        let table = self.losses.bits.iter_mut();
        let mut saved = saved.as_chunks().0.iter();
        for word in table.chain(&mut self.won).chain(reached) {
            *word = u64::from_le_bytes(*saved.next()?);
        }
        (saved.len() == 0 && done <= self.losses.bits.len()).then_some(())?;
        let words = self.losses.words;
        let cells = done / words * self.losses.grid.row_length() + done % words * 64;
        self.pace.record(cells, 0);
        self.next = done;
        Some(())
    }

    /// Marks the wins that earlier rows give this one.
    #[inline(always)]
    fn begin_row(&mut self, row: usize, start: &[i64]) {
        let length = self.losses.grid.row_length();
        let won = &mut self.won;
        won.fill(0);
        for crossing in &mut self.crossings {
            crossing.mark(
                &mut won[..self.losses.words],
                &self.losses.bits,
                (row, start),
                &mut self.spare,
            );
        }
        if self.misere {
            let staying = self.offsets.iter().filter(|offset| offset.stays(start));
            let movable = staying.map(|offset| offset.along).min();
            (0..movable.unwrap_or(length)).for_each(|at| won[at / 64] |= 1 << (at % 64));
        }
        won[length / 64] |= u64::MAX << (length % 64);
    }
}

impl Losses {
    pub(in crate::exact) fn holds(&self, position: &[i64]) -> bool {
        self.grid.holds(position.iter().copied()) && self.count(position, 1) == 1
    }

    /// How many are among `length` positions of a row, from `start` on.
    pub(in crate::exact) fn count(&self, start: &[i64], length: usize) -> u64 {
        let Stride { rows, along, .. } = Stride::new(start, &self.grid);
        let row = &self.bits[rows * self.words..][..self.words];
        let end = along + length;
        let below = |at: usize| {
            row.get(at / 64)
                .map_or(0, |word| (word & !(u64::MAX << (at % 64))).count_ones())
        };
        let whole: u64 = row[along / 64..end / 64]
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum();
        whole + u64::from(below(end)) - u64::from(below(along))
    }

    pub(in crate::exact) fn grid(&self) -> &Grid {
        &self.grid
    }
}

/// Sets in `lost` each bit that `won` lacks, in order, and marks the wins that it makes. Gives the fuel that this took.
#[inline(always)]
fn push(won: &mut [u64], lost: &mut [u64], mask: &[(usize, u64)]) -> usize {
    let mut pushes = 0;
    for (word, lost) in lost.iter_mut().enumerate() {
        let won = &mut won[word..];
        let mask = &mask[..mask.partition_point(|&(at, _)| at + 1 < won.len())];
        while won[0] | *lost != u64::MAX {
            let bit = (won[0] | *lost).trailing_ones();
            *lost |= 1 << bit;
            for &(at, bits) in mask {
                let moved = u128::from(bits) << bit;
                won[at] |= moved as u64;
                won[at + 1] |= (moved >> 64) as u64;
            }
            pushes += 3 + 2 * mask.len();
        }
    }
    pushes
}
