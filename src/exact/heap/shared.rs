//! A second thread, which marks and searches the last blocks of each round while this one is at the round before.

use std::ops::Range;
use std::sync::Arc;

use super::round::{BLOCKS, Marks, Round};
use super::sweep::{Sweep, TooLow};
use super::vector::{BLOCK, Lane};
use crate::budget::{Budget, MILLION, Stop};
use crate::form::Split;
use crate::jit::{Arrival, Helper};

struct Job<T> {
    round: Arc<Round>,
    heaps: Range<usize>,
    /// The codes that the helper's own copy lacks.
    new_codes: Vec<T>,
}

/// A round, and the first of its heaps that is the helper's.
struct Division {
    round: Arc<Round>,
    border: usize,
}

/// How much of a round the helper gets. It grows while the results come early.
struct Share {
    eighths: usize,
    /// The rounds that it is left out of, and how many that was the last time.
    pause: usize,
    last_pause: usize,
}

impl Default for Share {
    fn default() -> Share {
        Share {
            eighths: 4 * BLOCKS,
            pause: 0,
            last_pause: 0,
        }
    }
}

impl Share {
    fn next_blocks(&mut self) -> usize {
        self.pause = self.pause.saturating_sub(1);
        if self.pause > 0 { 0 } else { self.eighths / 8 }
    }

    fn note(&mut self, arrival: &Arrival<Marks>) {
        match arrival {
            Arrival::Early(_) => {
                self.eighths = (self.eighths + 1).min(8 * BLOCKS);
                self.last_pause = self.last_pause.saturating_sub(1);
            }
            Arrival::Late(_) => self.eighths = (self.eighths - 3).max(8),
            // The machine may be busy with other work.
            Arrival::Missed => {
                self.last_pause = (2 * self.last_pause + 2).min(256);
                self.pause = self.last_pause;
            }
        }
    }
}

/// Whether heaps that each take this much fuel repay a thread, with its own copy of the codes.
pub(super) fn is_worthwhile(pace: u64, heaps: Range<usize>, budget: &Budget) -> bool {
    budget.threads() > 1
        && pace >= 30
        && pace.saturating_mul(heaps.len() as u64) > MILLION + heaps.start as u64
        && budget.fits(heaps.end.saturating_mul(5)).is_ok()
}

/// All that the far moves of some heaps tell.
fn prepare<T: Lane>(job: &Job<T>, splits: &[Split], codes: &[T]) -> Marks {
    let round = &job.round;
    let mut marks = Marks::default();
    round.mark(codes, job.heaps.clone(), &mut marks);
    let sets = marks.sets.chunks_exact_mut(round.classes.words());
    let heaps = job.heaps.clone().filter(|_| !splits.is_empty());
    round.vectors.run(
        #[inline(always)]
        || {
            for (heap, set) in heaps.zip(sets) {
                let (_, limit) = round.bounds(heap, set);
                let pairs = round.pairs(splits, codes, heap, round.reach..heap);
                let absent = pairs.least_absent(set, limit);
                marks.searched.push(absent.map_or(0, |own| own.searched));
            }
        },
    );
    marks
}

impl<T: Lane> Sweep<'_, T> {
    /// Like [`Sweep::run`].
    pub(super) fn run_shared(&mut self, budget: &Budget) -> Result<Result<(), TooLow>, Stop> {
        let splits = &self.rules.splits;
        let mut copy = Vec::new();
        let help = |job: Job<T>| {
            copy.extend_from_slice(&job.new_codes);
            prepare(&job, splits, &copy)
        };
        Helper::beside(help, |helper| self.lead(helper, budget))
    }

    fn lead(
        &mut self,
        helper: &mut Helper<Job<T>, Marks>,
        budget: &Budget,
    ) -> Result<Result<(), TooLow>, Stop> {
        let mut share = Share::default();
        let mut sent = 0;
        let mut marks = Marks::default();
        let round = Arc::new(self.plan(self.codes.len()));
        let mut next = Some(Division {
            border: round.heaps.end,
            round,
        });
        while let Some(Division { round, border }) = next.take() {
            let before = self.state.work;
            self.begin(&round, budget)?;
            if round.heaps.end < self.end {
                let round = Arc::new(self.plan(round.heaps.end));
                let helped = round.heaps.len().min(share.next_blocks() * BLOCK);
                let border = round.heaps.end - helped;
                if helped > 0 {
                    helper.send(Job {
                        round: Arc::clone(&round),
                        heaps: border..round.heaps.end,
                        new_codes: self.codes[sent..].to_vec(),
                    });
                    sent = self.codes.len();
                }
                next = Some(Division { round, border });
            }
            let own = round.heaps.start..border;
            round.mark(self.codes, own.clone(), &mut marks);
            if let Err(too_low) = self.finish(&round, own, &mut marks) {
                return Ok(Err(too_low));
            }
            let helped = border..round.heaps.end;
            if !helped.is_empty() {
                let arrival = helper.receive(2 * (self.state.work - before));
                share.note(&arrival);
                match arrival {
                    Arrival::Early(prepared) | Arrival::Late(prepared) => marks = prepared,
                    Arrival::Missed => round.mark(self.codes, helped.clone(), &mut marks),
                }
            }
            if let Err(too_low) = self.finish(&round, helped, &mut marks) {
                return Ok(Err(too_low));
            }
        }
        Ok(Ok(()))
    }
}
