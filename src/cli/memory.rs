//! The memory limit of the process.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use crate::budget::Budget;
use crate::memory::{SPARE, is_granted};

#[derive(Clone, Copy)]
pub(super) enum MemoryLimit {
    /// In bytes, from the command line or by default.
    Chosen(usize),
    /// About the most that the system would give, which is less.
    System(usize),
}

impl MemoryLimit {
    pub(super) fn new(chosen: Option<usize>) -> MemoryLimit {
        let chosen = chosen.unwrap_or(Budget::DEFAULT_MEMORY);
        let mut sizes = std::iter::successors(Some(chosen), |bytes| Some(bytes / 8 * 7));
        match sizes.find(|&bytes| is_granted(bytes)) {
            Some(bytes) if bytes < chosen => MemoryLimit::System(bytes),
            _ => MemoryLimit::Chosen(chosen),
        }
    }

    pub(super) fn apply(self, budget: Budget) -> Budget {
        match self {
            MemoryLimit::Chosen(bytes) => budget.with_memory(bytes).with_memory_alarm(alarm(bytes)),
            // The system keeps this limit itself, and a watching thread would use up much of it.
            MemoryLimit::System(bytes) => budget
                .with_memory(bytes)
                .with_memory_alarm(is_nearly_refused),
        }
    }
}

/// Asks the system now and then, for the values that no table counts.
fn is_nearly_refused() -> bool {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let is_refused = CALLS.load(Ordering::Relaxed).is_multiple_of(16) && !is_granted(SPARE);
    // After a refusal, the next call asks again.
    CALLS.fetch_add(u32::from(!is_refused), Ordering::Relaxed);
    is_refused
}

/// Watches what the process holds, for the values that no table counts. The first limit that is given stays.
fn alarm(limit: usize) -> fn() -> bool {
    /// The program itself, and the code that it generates.
    const OWN: usize = 32 << 20;
    static IS_FULL: AtomicBool = AtomicBool::new(false);
    static STARTED: Once = Once::new();
    let watch = move || {
        loop {
            std::thread::sleep(Duration::from_millis(20));
            let held = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            IS_FULL.store(held > limit.saturating_add(OWN), Ordering::Relaxed);
        }
    };
    STARTED.call_once(|| drop(std::thread::Builder::new().spawn(watch)));
    || IS_FULL.load(Ordering::Relaxed)
}

/// Does the work on a large stack, unless that would take much of what the system gives.
pub(super) fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    const STACK: usize = 64 << 20;
    if is_granted(8 * STACK) {
        stacker::grow(STACK, work)
    } else {
        work()
    }
}
