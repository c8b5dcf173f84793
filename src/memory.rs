//! Asks the system for memory before it is needed, since a refusal at the time would abort the process.

use std::cell::Cell;

use crate::budget::Stop;

/// Room for what nothing counts: small values, and a new stretch of stack.
pub(crate) const SPARE: usize = 33 << 20;

thread_local! {
    /// The bytes that were last granted, and the calls since.
    static GRANTED: Cell<(usize, u32)> = const { Cell::new((0, 0)) };
}

/// Whether the system would give this many more bytes now. They are never touched, so asking is cheap.
pub(crate) fn is_granted(bytes: usize) -> bool {
    // The caller is about to take what an earlier answer counted on.
    GRANTED.set((0, 0));
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes).is_ok();
    // The optimiser would assume that an unused allocation succeeds.
    std::hint::black_box(&trial);
    is_granted
}

/// Whether something that holds `bytes`, or is about to, can have as much again, as when it doubles.
#[inline]
pub(crate) fn check_growth(bytes: usize) -> Result<(), Stop> {
    if bytes < 1 << 20 {
        Ok(())
    } else {
        check_large_growth(bytes)
    }
}

fn check_large_growth(bytes: usize) -> Result<(), Stop> {
    /// Hot loops ask, so the system's last word is trusted for this many calls.
    const TRUSTED_CALLS: u32 = 256;
    let (granted, calls) = GRANTED.get();
    if (granted / 4..=granted).contains(&bytes) && calls < TRUSTED_CALLS {
        GRANTED.set((granted, calls + 1));
        return Ok(());
    }
    let wanted = bytes.saturating_add(bytes / 8);
    let is_granted = is_granted(wanted.saturating_add(SPARE));
    GRANTED.set((if is_granted { wanted } else { 0 }, 0));
    is_granted.then_some(()).ok_or(Stop::Memory)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_system_grants_every_address() {
        assert_eq!(check_growth(2 << 20), Ok(()));
        assert_eq!(check_growth(usize::MAX / 2), Err(Stop::Memory));
    }
}
