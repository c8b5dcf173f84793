//! A second thread that does jobs in order, and that is never waited for long.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::budget::MILLION;

pub(crate) struct Helper<Job, Done> {
    jobs: Sender<Job>,
    results: Receiver<Done>,
    /// The results that were given up on, and have yet to come.
    missed: usize,
}

/// The result of the oldest job.
pub(crate) enum Arrival<Done> {
    Early(Done),
    /// It had to be waited for.
    Late(Done),
    /// The helper is not running, so the caller must do the job itself.
    Missed,
}

/// What comes in about the time that this much fuel takes. To wake a thread that sleeps takes as long as a job.
fn soon<T>(receiver: &Receiver<T>, fuel: u64) -> Option<T> {
    const LOOK: u64 = 20;
    for _ in 0..fuel / LOOK {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => std::hint::spin_loop(),
            result => return result.ok(),
        }
    }
    None
}

impl<Job: Send, Done: Send> Helper<Job, Done> {
    /// Runs `lead` with a helper that does `work`.
    pub(crate) fn beside<T>(
        mut work: impl FnMut(Job) -> Done + Send,
        lead: impl FnOnce(&mut Helper<Job, Done>) -> T,
    ) -> T {
        let (jobs, waiting) = channel();
        let (finished, results) = channel();
        let serve = move || {
            while let Some(job) = soon(&waiting, MILLION).or_else(|| waiting.recv().ok()) {
                if finished.send(work(job)).is_err() {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            // If the system gives no thread, every job is missed.
            std::thread::Builder::new().spawn_scoped(scope, serve).ok();
            lead(&mut Helper {
                jobs,
                results,
                missed: 0,
            })
        })
    }

    pub(crate) fn send(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    /// Waits for about as long as this much fuel takes.
    pub(crate) fn receive(&mut self, fuel: u64) -> Arrival<Done> {
        self.missed -= self.results.try_iter().take(self.missed).count();
        if self.missed == 0 {
            if let Ok(done) = self.results.try_recv() {
                return Arrival::Early(done);
            }
            if let Some(done) = soon(&self.results, fuel + MILLION / 4) {
                return Arrival::Late(done);
            }
        }
        self.missed += 1;
        Arrival::Missed
    }
}
