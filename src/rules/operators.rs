//! What the operators do to values.

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::limits::{check_bits, check_built, check_items};
use super::syntax::{Cmp, Op};
use super::{Class, Error, Fault, Value};
use crate::message::say;

/// The result in machine words; `None` on overflow or an error.
#[inline]
pub(crate) fn small(op: Op, a: i64, b: i64) -> Option<i64> {
    match op {
        Op::Add => a.checked_add(b),
        Op::Sub => a.checked_sub(b),
        Op::Mul => a.checked_mul(b),
        Op::Div => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
        Op::Mod => a.checked_rem(b).map(|_| a.mod_floor(&b)),
        Op::Pow => a.checked_pow(u32::try_from(b).ok()?),
        Op::And => Some(a & b),
        Op::Or => Some(a | b),
        Op::Xor => Some(a ^ b),
        Op::Shl => a.checked_mul(2_i64.checked_pow(u32::try_from(b).ok()?)?),
        Op::Shr => (b >= 0).then(|| a >> b.min(63)),
    }
}

/// The result in two machine words, which spares most of the work of larger integers.
fn double_word(op: Op, a: &Value, b: &Value) -> Option<BigInt> {
    let a = a.as_i128()?;
    let b = b.as_i128()?;
    let result = match op {
        Op::Add => a.checked_add(b),
        Op::Sub => a.checked_sub(b),
        Op::Mul => a.checked_mul(b),
        Op::Div if b > 0 => Some(a.div_euclid(b)),
        Op::Mod if b > 0 => Some(a.rem_euclid(b)),
        Op::Pow => a.checked_pow(u32::try_from(b).ok()?),
        _ => None,
    };
    result.map(BigInt::from)
}

fn large(op: Op, a: BigInt, b: BigInt) -> Result<BigInt, Fault> {
    let count = b.to_u64().unwrap_or(u64::MAX);
    let result = match op {
        Op::Div | Op::Mod if b.is_zero() => return Err(Fault::new(say!("division-by-zero"))),
        Op::Pow if b.is_negative() => {
            return Err(Fault::new(say!("negative-exponent", b)));
        }
        Op::Shl | Op::Shr if b.is_negative() => {
            return Err(Fault::new(say!("negative-shift", b)));
        }
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div => a.div_floor(&b),
        Op::Mod => a.mod_floor(&b),
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Pow if a.bits() <= 1 && !b.is_zero() => a.pow(if b.is_even() { 2 } else { 1 }),
        Op::Pow => check_bits(a.bits().saturating_sub(1).saturating_mul(count))
            .map(|()| a.pow(count as u32))?,
        Op::Shl if a.is_zero() => a,
        Op::Shl => check_bits(count).map(|()| a << count)?,
        Op::Shr => &a >> count.min(a.bits()),
    };
    check_bits(result.bits())?;
    Ok(result)
}

/// The items of a list, built if it is a range, or the letters of a string.
pub(crate) fn built(list: &Value) -> Result<Arc<Vec<Value>>, Fault> {
    if let Value::List(items) = list {
        return Ok(Arc::clone(items));
    }
    check_built(list, length(list)?)?;
    Ok(Arc::new(list.items().collect()))
}

pub(crate) fn length(list: &Value) -> Result<usize, Fault> {
    list.len().ok_or_else(|| {
        let error = Error::new(say!("integer-for-list", found = super::brief(list)));
        error.help(say!("write-a-range")).into()
    })
}

pub(crate) fn integer(value: &Value) -> Result<&Value, Fault> {
    if value.is_integer() {
        Ok(value)
    } else {
        Err(Fault::new(say!("other-for-integer", found = value.kind())))
    }
}

#[inline]
pub(crate) fn binary(op: Op, a: &Value, b: &Value) -> Result<Value, Fault> {
    match a
        .as_i64()
        .zip(b.as_i64())
        .and_then(|(a, b)| small(op, a, b))
    {
        Some(result) => Ok(Value::Int(result)),
        None => uncommon(op, a, b),
    }
}

fn uncommon(op: Op, a: &Value, b: &Value) -> Result<Value, Fault> {
    match (op, a, b) {
        _ if let Some(result) = double_word(op, a, b) => Ok(result.into()),
        _ if a.is_integer() && b.is_integer() => {
            Ok(large(op, a.big().unwrap_or_default(), b.big().unwrap_or_default())?.into())
        }
        (Op::Add, Value::Text(a), Value::Text(b)) => {
            check_items(a.len() + b.len())?;
            Ok(Value::Text(Arc::new([&a[..], b].concat())))
        }
        (Op::Add, ..) if a.class() == b.class() => {
            [a, b]
                .into_iter()
                .try_for_each(|list| check_built(list, length(a)?.saturating_add(length(b)?)))?;
            Ok(a.items().chain(b.items()).collect())
        }
        (Op::Mul, ..) if a.is_integer() => uncommon(op, b, a),
        (Op::Mul, ..) if b.is_integer() => {
            let times = if b.is_negative() {
                0
            } else {
                b.as_i64().and_then(|n| n.to_usize()).unwrap_or(usize::MAX)
            };
            let (length, total) = (length(a)?, length(a)?.saturating_mul(times));
            check_built(a, total)?;
            Ok(match a {
                Value::Text(text) if total > 0 => Value::Text(Arc::new(text.repeat(times))),
                _ => pick(a, (0..length).cycle().take(total)),
            })
        }
        _ => {
            let error = Error::new(say!(
                "cannot-combine",
                operator = op.symbol(),
                left = a.kind(),
                right = b.kind()
            ));
            let mixed = op == Op::Add && [a, b].iter().all(|value| value.class() != Class::Text);
            Err(if mixed {
                error.help(say!("add-an-item"))
            } else {
                error
            }
            .into())
        }
    }
}

/// The items at these indices: a string from a string, a list from a list.
pub(crate) fn pick(list: &Value, indices: impl Iterator<Item = usize>) -> Value {
    match list {
        Value::Text(text) => Value::Text(Arc::new(indices.map(|index| text[index]).collect())),
        _ => indices.map(|index| list.item(index)).collect(),
    }
}

pub(crate) fn contains(list: &Value, item: &Value) -> Result<bool, Fault> {
    Ok(match (list, item) {
        (Value::Text(text), Value::Text(piece)) if piece.len() > 64 => {
            String::from_iter(&**text).contains(&String::from_iter(&**piece))
        }
        (Value::Text(text), Value::Text(piece)) => {
            piece.is_empty() || text.windows(piece.len()).any(|w| w == &piece[..])
        }
        (Value::Text(_), _) => {
            return Err(Fault::new(say!("string-cannot-hold", found = item.kind())));
        }
        (Value::List(items), _) => items.contains(item),
        (Value::Range(range), _) => {
            item.is_integer() && *item >= range.0 && item.minus(&range.0) < range.1
        }
        _ => return length(list).map(|_| false),
    })
}

/// Orders two values as Python does, and fails where it would.
pub(crate) fn order(a: &Value, b: &Value) -> Result<std::cmp::Ordering, Fault> {
    if a.class() != b.class() {
        return Err(Fault::new(say!(
            "cannot-compare",
            left = a.kind(),
            right = b.kind()
        )));
    }
    if let (Value::List(a), Value::List(b)) = (a, b)
        && let Some((a, b)) = a.iter().zip(b.iter()).find(|(a, b)| a != b)
    {
        return order(a, b);
    }
    Ok(a.cmp(b))
}

pub(crate) fn compare(comparison: Cmp, a: &Value, b: &Value) -> Result<bool, Fault> {
    Ok(match comparison {
        Cmp::Eq => a == b,
        Cmp::Ne => a != b,
        Cmp::Lt => order(a, b)?.is_lt(),
        Cmp::Le => order(a, b)?.is_le(),
        Cmp::Gt => order(a, b)?.is_gt(),
        Cmp::Ge => order(a, b)?.is_ge(),
        Cmp::In => contains(b, a)?,
        Cmp::NotIn => !contains(b, a)?,
    })
}

/// An index or a slice bound, and whether it was written with a minus sign in front.
pub(crate) type Index = (Value, bool);

/// The length as an exact integer.
pub(crate) fn size(list: &Value) -> Result<Value, Fault> {
    if let Value::Range(range) = list {
        Ok(range.1.clone())
    } else {
        length(list).map(Value::from)
    }
}

/// The index counted from the start. It may still be out of range.
fn from_start(list: &Value, (index, from_end): &Index) -> Result<Value, Fault> {
    match (integer(index)?.is_negative(), from_end) {
        (false, _) => Ok(index.clone()),
        (true, true) => Ok(size(list)?.plus(index)),
        (true, false) => Err(
            Error::new(say!("negative-index", index = super::brief(index)))
                .help(say!("index-from-end"))
                .into(),
        ),
    }
}

/// The index counted from the start, and in range.
pub(crate) fn place(list: &Value, index: &Index) -> Result<Value, Fault> {
    let size = size(list)?;
    let place = from_start(list, index)?;
    if place.is_negative() || place >= size {
        let index = super::brief(&index.0);
        return Err(Fault::new(say!(
            "index-out-of-range",
            index,
            size,
            kind = list.kind()
        )));
    }
    Ok(place)
}

pub(crate) fn index(list: &Value, index: &Index) -> Result<Value, Fault> {
    let place = place(list, index)?;
    Ok(if let Value::Range(range) = list {
        range.0.plus(&place)
    } else {
        list.item(place.as_i64().unwrap_or(0) as usize)
    })
}

pub(crate) fn slice(list: &Value, [start, stop, step]: [Option<Index>; 3]) -> Result<Value, Fault> {
    let step = step.map_or(Value::Int(1), |(step, _)| step);
    if !integer(&step)?.is_true() {
        return Err(Fault::new(say!("zero-step")));
    }
    let size = size(list)?;
    let backwards = step.is_negative();
    let (least, most) = if backwards {
        (Value::Int(-1), size.minus(&1.into()))
    } else {
        (Value::Int(0), size)
    };
    let bound = |index: Option<Index>, is_top: bool| match index {
        Some(index) => Ok(from_start(list, &index)?.clamp(least.clone(), most.clone())),
        None => Ok::<_, Fault>(if is_top { most.clone() } else { least.clone() }),
    };
    let start = bound(start, backwards)?;
    let stop = bound(stop, !backwards)?;
    if let (Value::Range(range), Value::Int(1)) = (list, &step) {
        return Ok(Value::range(
            &range.0.plus(&start),
            &range.0.plus(&stop).minus(&1.into()),
        ));
    }
    let count = Value::Int(0)
        .minus(&binary(Op::Div, &start.minus(&stop), &step)?)
        .max(Value::Int(0));
    let count = count.as_i64().and_then(|count| count.try_into().ok());
    let count = count.unwrap_or(usize::MAX);
    check_built(list, count)?;
    if let Value::Range(range) = list {
        return Ok(
            std::iter::successors(Some(range.0.plus(&start)), |n| Some(n.plus(&step)))
                .take(count)
                .collect(),
        );
    }
    let start = start.as_i64().unwrap_or(0);
    let step = step.as_i64().unwrap_or(0);
    Ok(pick(
        list,
        (0..count as i64).map(|index| (start + index * step) as usize),
    ))
}
