//! Limits as data: every long computation takes a [`Budget`] and ends with a [`Stop`], never a hang.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::message::say;
use crate::vectors::Vectors;

/// Why a computation ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// Going on would pass the memory limit.
    Memory,
    /// The caller raised the flag given to [`Budget::with_cancel`].
    Cancelled,
    /// The work that [`Budget::with_fuel`] allowed was done.
    Fuel,
}

/// Fuel is counted work. A unit takes about a nanosecond, so this many take about a millisecond.
pub(crate) const MILLION: u64 = 1_000_000;

/// Counts the work of one stage, which is also work of the stages that it is part of.
struct Meter {
    spent: AtomicU64,
    limit: u64,
    /// The greatest estimate of work that this stage could not afford.
    refused: AtomicU64,
    outer: Option<Arc<Meter>>,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Stop::Time => say!("stop-time"),
            Stop::Memory => say!("stop-memory"),
            Stop::Cancelled => say!("stop-cancelled"),
            Stop::Fuel => say!("stop-fuel"),
        })
    }
}

impl std::error::Error for Stop {}

/// How far a long computation has come, in positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Positions solved so far.
    pub done: u64,
    /// Positions to solve, where that is known.
    pub total: Option<u64>,
}

/// The time since some fixed moment.
type Clock = fn() -> Duration;

/// The system's own clock, where there is one.
const SYSTEM_CLOCK: Clock = || {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    // In a browser, `Instant` traps. There, time stands still until the host supplies a clock.
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Duration::ZERO;
    }
    START.get_or_init(std::time::Instant::now).elapsed()
};

/// The time, work, memory and threads that one question may use. The clock starts when the limit is set.
#[derive(Clone)]
pub struct Budget {
    clock: Clock,
    /// By that clock.
    deadline: Option<Duration>,
    meter: Option<Arc<Meter>>,
    memory: usize,
    threads: usize,
    vectors: Vectors,
    cancel: Option<Arc<AtomicBool>>,
    /// Whether the process as a whole holds too much, whatever the tables count.
    full: Option<fn() -> bool>,
    watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Budget {
    /// The memory limit, in bytes, unless another is set.
    pub const DEFAULT_MEMORY: usize = (u32::MAX as usize).saturating_add(1);

    /// No time limit, [`Budget::DEFAULT_MEMORY`], and a thread for each core.
    pub fn unlimited() -> Budget {
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, usize::from)
        });
        let memory = Budget::DEFAULT_MEMORY;
        let threads = *CORES;
        let vectors = Vectors::best();
        Budget {
            clock: SYSTEM_CLOCK,
            deadline: None,
            meter: None,
            memory,
            threads,
            vectors,
            cancel: None,
            full: None,
            watcher: None,
        }
    }

    /// A budget that ends this many seconds from now.
    pub fn seconds(seconds: f64) -> Budget {
        Budget::unlimited()
            .within(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
    }

    /// The same budget, ending no later than `time` from now.
    #[must_use]
    pub fn within(&self, time: Duration) -> Budget {
        let deadline = [self.deadline, (self.clock)().checked_add(time)]
            .into_iter()
            .flatten()
            .min();
        Budget {
            deadline,
            ..self.clone()
        }
    }

    /// Reads the time from `clock`, which gives the time since any fixed moment. A host in which the
    /// standard library has no clock, such as a browser, needs this for time limits to work.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Budget {
        let deadline = self.time_left().and_then(|left| clock().checked_add(left));
        Budget {
            clock,
            deadline,
            ..self
        }
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_sub((self.clock)()))
    }

    /// Limits the work to this many units, of about a nanosecond each on a quick machine. Unlike a
    /// time limit, this gives the same result on any machine and under any load.
    #[must_use]
    pub fn with_fuel(&self, fuel: u64) -> Budget {
        let meter = Meter {
            spent: AtomicU64::new(0),
            limit: fuel,
            refused: AtomicU64::new(0),
            outer: self.meter.clone(),
        };
        Budget {
            meter: Some(Arc::new(meter)),
            ..self.clone()
        }
    }

    /// A budget for finishing an answer that is all but found. It has fuel of its own, and at least
    /// two more seconds.
    pub(crate) fn for_finishing(&self, fuel: u64) -> Budget {
        let soon = (self.clock)() + Duration::from_secs(2);
        let unmetered = Budget {
            deadline: self.deadline.map(|end| end.max(soon)),
            meter: None,
            ..self.clone()
        };
        unmetered.with_fuel(fuel)
    }

    /// The meter of this stage, and then those of the stages round it.
    fn meters(&self) -> impl Iterator<Item = &Meter> {
        std::iter::successors(self.meter.as_deref(), |meter| meter.outer.as_deref())
    }

    /// Counts work that was done. The next [`Budget::check`] notices if that was the last of the fuel.
    pub(crate) fn count(&self, work: u64) {
        for meter in self.meters() {
            meter.spent.fetch_add(work, Ordering::Relaxed);
        }
    }

    /// Counts work that was done, and checks every limit.
    pub(crate) fn spend(&self, work: u64) -> Result<(), Stop> {
        self.count(work);
        self.check()
    }

    /// Whether work that can be resumed, and needs about this much more fuel, is worth going on with.
    /// Estimates are rough, so it is given up only if twice the fuel would not do.
    pub(crate) fn affords(&self, estimate: u64) -> Result<(), Stop> {
        match self.fuel_left() {
            Some(left) if estimate / 2 > left => Err(Stop::Fuel),
            _ => Ok(()),
        }
    }

    /// Like [`Budget::affords`], for a table that is sure to give the answer. A refusal is noted.
    pub(crate) fn affords_table(&self, estimate: u64) -> Result<(), Stop> {
        let verdict = self.affords(estimate);
        if let (Err(_), Some(meter)) = (verdict, &self.meter) {
            meter.refused.fetch_max(estimate, Ordering::Relaxed);
        }
        verdict
    }

    /// About the fuel that would have filled a table that this stage gave up.
    pub(crate) fn refused(&self) -> Option<u64> {
        self.meters()
            .next()
            .map(|meter| meter.refused.load(Ordering::Relaxed))
            .filter(|&estimate| estimate > 0)
    }

    /// The work done since the last [`Budget::with_fuel`].
    pub(crate) fn spent(&self) -> u64 {
        let own = self.meters().next();
        own.map_or(0, |meter| meter.spent.load(Ordering::Relaxed))
    }

    /// The work that may still be done; `None` where there is no limit.
    pub(crate) fn fuel_left(&self) -> Option<u64> {
        let limited = self.meters().filter(|meter| meter.limit < u64::MAX);
        let left = |meter: &Meter| {
            meter
                .limit
                .saturating_sub(meter.spent.load(Ordering::Relaxed))
        };
        limited.map(left).min()
    }

    /// Limits the tables that the work holds to about this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Budget {
        Budget {
            memory: bytes,
            ..self
        }
    }

    /// Limits the threads. Results are the same for any count.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget {
            threads: threads.max(1),
            ..self
        }
    }

    /// Ends the work soon after `flag` becomes true.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Budget {
        Budget {
            cancel: Some(flag),
            ..self
        }
    }

    /// Also stops for memory while `is_full` says so. It is asked at every check.
    #[cfg(feature = "cli")]
    pub(crate) fn with_memory_alarm(self, is_full: fn() -> bool) -> Budget {
        Budget {
            full: Some(is_full),
            ..self
        }
    }

    /// Calls `watcher` now and then during long work.
    #[must_use]
    pub fn with_progress(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Budget {
        Budget {
            watcher: Some(Arc::new(watcher)),
            ..self
        }
    }

    /// Takes on the limits of `other`. Cheap enough to do for each position.
    #[cfg(feature = "jit")]
    pub(crate) fn follow(&mut self, other: &Budget) {
        self.clock = other.clock;
        self.deadline = other.deadline;
        self.memory = other.memory;
        self.full = other.full;
        if self.meter.as_ref().map(Arc::as_ptr) != other.meter.as_ref().map(Arc::as_ptr) {
            self.meter.clone_from(&other.meter);
        }
        if self.cancel.as_ref().map(Arc::as_ptr) != other.cancel.as_ref().map(Arc::as_ptr) {
            self.cancel.clone_from(&other.cancel);
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// One under a limit on fuel, since threads would race for the last of it.
    #[cfg(feature = "jit")]
    pub(crate) fn threads(&self) -> usize {
        if self.fuel_left().is_some() {
            1
        } else {
            self.threads
        }
    }

    pub(crate) fn vectors(&self) -> Vectors {
        self.vectors
    }

    /// The same budget for each instruction set that the processor has.
    #[cfg(test)]
    pub(crate) fn on_each_instruction_set(&self) -> Vec<Budget> {
        let with = |vectors| Budget {
            vectors,
            ..self.clone()
        };
        Vectors::all().map(with).collect()
    }

    /// Reads the clock, so a hot loop calls it once in some thousands of steps.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
        {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|end| (self.clock)() >= end) {
            Err(Stop::Time)
        } else if self.full.is_some_and(|is_full| is_full()) {
            Err(Stop::Memory)
        } else if self.fuel_left() == Some(0) {
            Err(Stop::Fuel)
        } else {
            Ok(())
        }
    }

    /// Whether the caller may hold `bytes` in all, by this limit and by the system's.
    pub(crate) fn fits(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.memory {
            Err(Stop::Memory)
        } else {
            crate::memory::check_growth(bytes)
        }
    }

    pub(crate) fn report(&self, done: u64, total: Option<u64>) {
        if let Some(watcher) = &self.watcher {
            watcher(Progress { done, total });
        }
    }
}

impl Default for Budget {
    /// Ten seconds from now.
    fn default() -> Budget {
        Budget::seconds(10.0)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_left", &self.time_left())
            .field("fuel_left", &self.fuel_left())
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_can_supply_the_clock() {
        static SECONDS: AtomicU64 = AtomicU64::new(1000);
        let clock = || Duration::from_secs(SECONDS.load(Ordering::Relaxed));
        let budget = Budget::seconds(500.0).with_clock(clock);
        assert_eq!(budget.check(), Ok(()));
        SECONDS.store(1500, Ordering::Relaxed);
        assert_eq!(budget.check(), Err(Stop::Time));
    }

    #[test]
    fn a_stage_spends_the_fuel_of_the_whole() {
        let whole = Budget::unlimited().with_fuel(100);
        assert_eq!(whole.with_fuel(1000).spend(60), Ok(()));
        assert_eq!(whole.with_fuel(1000).spend(60), Err(Stop::Fuel));
        assert_eq!(whole.spent(), 120);
    }

    #[test]
    fn each_limit_stops_with_its_own_reason() {
        assert_eq!(Budget::seconds(0.0).check(), Err(Stop::Time));
        assert_eq!(
            Budget::unlimited().with_memory(10).fits(11),
            Err(Stop::Memory)
        );
        assert_eq!(
            Budget::unlimited()
                .with_cancel(Arc::new(AtomicBool::new(true)))
                .check(),
            Err(Stop::Cancelled)
        );
        assert_eq!(Budget::seconds(f64::INFINITY).check(), Ok(()));
    }
}
