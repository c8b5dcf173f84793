//! The fixed limits of the language. `docs/language.md` lists them.

use super::{Error, Fault};

/// Bytes in a rule file.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Levels of brackets, operators or clauses in one statement.
pub(crate) const NESTING: usize = 250;
/// Calls of `def`s that are open at once.
pub(crate) const RECURSION: usize = 10_000;
/// Bits in an integer.
pub(crate) const INTEGER_BITS: u64 = 1 << 20;
/// Items in a list or string that is built, counting those of the lists that the same step builds inside it.
pub(crate) const ITEMS: usize = 1 << 25;

pub(crate) fn check_bits(bits: u64) -> Result<(), Fault> {
    if bits > INTEGER_BITS {
        return Err(Fault::TooLarge(Error::new(format!("this integer passes the limit of {INTEGER_BITS} bits"))));
    }
    Ok(())
}

pub(crate) fn check_items(items: usize) -> Result<(), Fault> {
    if items > ITEMS {
        return Err(Fault::TooLarge(Error::new(format!("this list passes the limit of {ITEMS} items"))));
    }
    Ok(())
}

/// Runs one level of a recursion over syntax or values, on a new stretch of stack if this one is nearly used up.
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 8 << 20, work)
}
