//! Runs the solver beside Python: without the GIL, and no longer than until Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use sprague::{Budget, Failure, Locale};

use crate::convert::raised;

const STACK_BYTES: usize = 64 << 20;
/// How often Python is asked for signals.
const POLL: Duration = Duration::from_millis(30);

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

#[pyfunction]
pub(crate) fn set_chinese(is_chinese: bool) {
    IS_CHINESE.store(is_chinese, Ordering::Relaxed);
}

pub(crate) fn locale() -> Locale {
    match IS_CHINESE.load(Ordering::Relaxed) {
        true => Locale::Chinese,
        false => Locale::English,
    }
}

/// Seconds and fuel.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Limits(Option<f64>, Option<u64>);

impl Limits {
    pub(crate) const NONE: Limits = Limits(None, None);

    pub(crate) fn budget(self, cancel: &Arc<AtomicBool>) -> Budget {
        let Limits(seconds, fuel) = self;
        let timed = seconds.map_or_else(Budget::unlimited, Budget::seconds);
        let timed = timed.with_cancel(Arc::clone(cancel));
        fuel.map_or_else(|| timed.clone(), |fuel| timed.with_fuel(fuel))
    }
}

/// Does the work on a thread of its own, since Python handles signals only on the one that called.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    limits: Limits,
    work: impl FnOnce(&dyn Fn() -> Budget) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let cancel = &Arc::new(AtomicBool::new(false));
    let (finished, wait) = mpsc::channel::<()>();
    let work = move || {
        let _until_the_end = finished;
        let result = locale().during(|| work(&|| limits.budget(cancel)));
        result.map_err(|failure| raised(&failure))
    };
    py.detach(move || {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let worker = thread.spawn_scoped(scope, work)?;
            while wait.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                let signals = Python::attach(|py| py.check_signals());
                signals.inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
            }
            let result = worker.join();
            result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
