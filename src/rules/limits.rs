//! The fixed limits of the language. `docs/language.md` lists them.

use super::{Error, Fault, Value};
use crate::message::say;

/// Bytes in a rule file.
pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Levels of brackets, operators or clauses in one statement, and of lists in one value.
pub(crate) const NESTING: usize = 250;
/// Calls of `def`s that are open at once.
pub(crate) const RECURSION: usize = 10_000;
/// Bits in an integer.
pub(crate) const INTEGER_BITS: u64 = 1 << 20;
/// Items in a list or string that is built, as [`weight`] counts them.
pub(crate) const ITEMS: usize = 1 << 25;

pub(crate) fn check_bits(bits: u64) -> Result<(), Fault> {
    if bits > INTEGER_BITS {
        return Err(Fault::TooLarge(Error::new(say!(
            "integer-too-large",
            integer_bits = INTEGER_BITS
        ))));
    }
    Ok(())
}

pub(crate) fn check_items(items: usize) -> Result<(), Fault> {
    if items > ITEMS {
        return Err(Fault::TooLarge(Error::new(say!(
            "list-too-long",
            items = ITEMS
        ))));
    }
    // A list is built, and then copied to where it is shared.
    Ok(crate::memory::check_growth(2 * items * size_of::<Value>())?)
}

/// The items of a value at every depth, each time that they occur, with a long integer as an item for each word. No
/// comparison, hash or text of a value costs more than this, so a value that passes the limit is refused.
pub(crate) fn weight(value: &Value) -> Result<usize, Fault> {
    fn add(value: &Value, depth: usize, total: &mut usize) -> Result<(), Fault> {
        match value {
            Value::Int(_) => return Ok(()),
            Value::Big(number) => *total += number.bits() as usize / 64,
            Value::Text(text) => *total += text.len(),
            Value::Range(range) => [&range.0, &range.1]
                .into_iter()
                .try_for_each(|end| add(end, depth, total))?,
            Value::List(_) if depth == NESTING => {
                return Err(Fault::TooLarge(Error::new(say!(
                    "list-too-deep",
                    nesting = NESTING
                ))));
            }
            Value::List(items) => {
                *total += items.len();
                items
                    .iter()
                    .filter(|item| item.as_i64().is_none())
                    .try_for_each(|item| add(item, depth + 1, total))?;
            }
        }
        check_items(*total)
    }
    let mut total = 0;
    add(value, 0, &mut total).map(|()| total)
}

/// Refuses to build `count` items of a list if it is a range of integers so long that they would pass the limit.
pub(crate) fn check_built(list: &Value, count: usize) -> Result<(), Fault> {
    check_items(count.saturating_mul(if let Value::Range(_) = list {
        1 + weight(list)?
    } else {
        1
    }))
}

/// Runs one level of a recursion over syntax or values, on a new stretch of stack if this one is nearly used up.
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 8 << 20, work)
}
