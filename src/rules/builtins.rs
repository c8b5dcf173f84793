//! The built-in functions. A new one needs a row in the table and an arm in [`Builtin::apply`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::limits::{self, check_items};
use super::operators::{self, binary, built, integer, length, order};
use super::{Class, Error, Fault, Op, Value, board, primes};
use crate::budget::Budget;
use crate::message::say;

macro_rules! builtins {
    ($($variant:ident $name:literal $arguments:expr),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Builtin { $($variant),* }

        impl Builtin {
            pub(crate) const ALL: &[Builtin] = &[$(Builtin::$variant),*];
            pub(crate) const NAMES: &[&str] = &[$($name),*];

            pub(crate) fn arguments(self) -> RangeInclusive<usize> {
                match self { $(Builtin::$variant => $arguments),* }
            }
        }
    };
}

const MANY: usize = usize::MAX;

builtins! {
    Min "min" 1..=MANY, Max "max" 1..=MANY, Abs "abs" 1..=1, Sum "sum" 1..=2, Len "len" 1..=1,
    Any "any" 1..=1, All "all" 1..=1, Sorted "sorted" 1..=1, Reversed "reversed" 1..=1,
    Enumerate "enumerate" 1..=2, Zip "zip" 0..=MANY, Gcd "gcd" 0..=MANY, Lcm "lcm" 0..=MANY, Isqrt "isqrt" 1..=1,
    Popcount "popcount" 1..=1, Ctz "ctz" 1..=1, BitLength "bit_length" 1..=1, Xor "xor" 1..=MANY,
    Divisors "divisors" 1..=1, Primes "primes" 1..=1, IsPrime "is_prime" 1..=1, Factors "factors" 1..=1,
    Digits "digits" 1..=2, Indices "indices" 1..=1, Count "count" 2..=2, Put "put" 3..=3, Drop "drop" 2..=2,
    Subsets "subsets" 1..=2, Product "product" 1..=1, Join "join" 1..=1, Ord "ord" 1..=1,
    Cells "cells" 1..=1, At "at" 3..=3, Chr "chr" 1..=1, Str "str" 1..=1, Int "int" 1..=2,
    Lowbit "lowbit" 1..=1,
}

fn big(value: &Value) -> Result<BigInt, Fault> {
    Ok(integer(value)?.big().unwrap_or_default())
}

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Builtin> {
        Builtin::NAMES
            .iter()
            .position(|&other| other == name)
            .map(|index| Builtin::ALL[index])
    }

    pub(crate) fn name(self) -> &'static str {
        Builtin::NAMES[self as usize]
    }

    fn at_least(self, least: i64, value: &Value) -> Result<BigInt, Fault> {
        if *integer(value)? < Value::Int(least) {
            let name = self.name();
            let value = super::brief(value);
            return Err(Fault::new(say!("number-too-small", name, least, value)));
        }
        big(value)
    }

    fn word(self, number: BigInt) -> Result<u64, Fault> {
        let too_large =
            |_| Fault::TooLarge(Error::new(say!("number-too-large", name = self.name())));
        u64::try_from(number).map_err(too_large)
    }

    /// The result on one or two machine words, where that is simple.
    #[inline]
    pub(crate) fn small(self, arguments: &[i64]) -> Option<i64> {
        Some(match (self, arguments) {
            (Builtin::Min, &[a, b]) => a.min(b),
            (Builtin::Max, &[a, b]) => a.max(b),
            (Builtin::Gcd, &[a, b]) => {
                i64::try_from(a.unsigned_abs().gcd(&b.unsigned_abs())).ok()?
            }
            (Builtin::Abs, &[n]) => n.checked_abs()?,
            (Builtin::Isqrt, &[n]) => n.checked_isqrt()?,
            (Builtin::Popcount, &[n]) => n.unsigned_abs().count_ones().into(),
            (Builtin::Ctz, &[n]) if n != 0 => n.trailing_zeros().into(),
            (Builtin::BitLength, &[n]) => (64 - n.unsigned_abs().leading_zeros()).into(),
            (Builtin::IsPrime, &[n]) => primes::is_prime(n.max(0) as u64).into(),
            _ => return None,
        })
    }

    /// `from_end` says whether the second argument was written with a minus sign in front.
    pub(crate) fn apply(
        self,
        arguments: &[Value],
        from_end: bool,
        budget: &Budget,
    ) -> Result<Value, Fault> {
        let quick = match *arguments {
            [Value::Int(n)] => self.small(&[n]),
            [Value::Int(a), Value::Int(b)] => self.small(&[a, b]),
            _ => None,
        };
        if let Some(result) = quick {
            return Ok(Value::Int(result));
        }
        let first = arguments.first().unwrap_or(&Value::Int(0));
        let room = |items: usize| {
            check_items(items)?;
            budget.affords(20 * items as u64)?;
            Ok::<(), Fault>(budget.fits(items * size_of::<Value>())?)
        };
        if matches!(self, Builtin::Enumerate | Builtin::Zip) {
            let count = arguments.iter().filter_map(Value::len).min().unwrap_or(0);
            arguments
                .iter()
                .try_for_each(|list| limits::check_built(list, count))?;
        }
        // The numbers of a function that takes either several or one list of them.
        let spread = || {
            if let [list] = arguments
                && !list.is_integer()
            {
                built(list)
            } else {
                Ok(Arc::new(arguments.to_vec()))
            }
        };
        Ok(match self {
            Builtin::Min | Builtin::Max => self.extreme(arguments)?,
            Builtin::Abs => big(first)?.abs().into(),
            Builtin::Sum => sum(
                first,
                arguments.get(1).cloned().unwrap_or(Value::Int(0)),
                budget,
            )?,
            Builtin::Len => operators::size(first)?,
            Builtin::Any => length(first)
                .map(|_| first.items().any(|item| item.is_true()))?
                .into(),
            Builtin::All if matches!(first, Value::Range(_)) => {
                (!operators::contains(first, &0.into())?).into()
            }
            Builtin::All => built(first)?.iter().all(Value::is_true).into(),
            Builtin::Sorted if matches!(first, Value::Range(_)) => first.clone(),
            Builtin::Sorted => {
                let mut items = Arc::unwrap_or_clone(built(first)?);
                // Sorted stretches leave the last pass only a merge, and time to look at the clock.
                items
                    .chunks_mut(1 << 18)
                    .skip(1)
                    .try_for_each(|stretch| budget.spend(100 << 18).map(|()| stretch.sort()))?;
                items.sort();
                items
                    .windows(2)
                    .try_for_each(|pair| order(&pair[0], &pair[1]).map(drop))?;
                items.into()
            }
            Builtin::Reversed => built(first)?.iter().rev().cloned().collect(),
            Builtin::Enumerate => {
                let start = arguments.get(1).map_or(Ok(&Value::Int(0)), integer)?;
                room(length(first)?.saturating_mul(5 + limits::weight(start)?))?;
                first
                    .items()
                    .enumerate()
                    .map(|(index, item)| vec![start.plus(&index.into()), item])
                    .collect()
            }
            Builtin::Zip => {
                let count = arguments
                    .iter()
                    .map(length)
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .min()
                    .unwrap_or(0);
                room(count.saturating_mul(arguments.len() + 3))?;
                (0..count)
                    .map(|index| {
                        arguments
                            .iter()
                            .map(|list| list.item(index))
                            .collect::<Value>()
                    })
                    .collect()
            }
            Builtin::Gcd | Builtin::Lcm => {
                let mut result = BigInt::from(u8::from(self == Builtin::Lcm));
                for item in spread()?.iter() {
                    result = if self == Builtin::Gcd {
                        result.gcd(&big(item)?)
                    } else {
                        result.lcm(&big(item)?)
                    };
                    limits::check_bits(result.bits())?;
                    if result.bits() > 1000 {
                        budget.spend(result.bits())?;
                    }
                }
                result.into()
            }
            Builtin::Xor => spread()?
                .iter()
                .try_fold(Value::Int(0), |all, item| binary(Op::Xor, &all, item))?,
            Builtin::Isqrt if let Some(root) = first.as_i128().and_then(i128::checked_isqrt) => {
                (root as u64).into()
            }
            Builtin::Isqrt => self.at_least(0, first)?.sqrt().into(),
            Builtin::Popcount => big(first)?.magnitude().count_ones().into(),
            Builtin::Ctz => big(first)?
                .trailing_zeros()
                .ok_or_else(|| Fault::new(say!("ctz-of-zero")))?
                .into(),
            Builtin::BitLength => big(first)?.bits().into(),
            Builtin::Divisors => primes::divisors(self.word(self.at_least(1, first)?)?).into(),
            Builtin::Factors => primes::factors(self.word(self.at_least(1, first)?)?).into(),
            Builtin::IsPrime => {
                (!first.is_negative() && primes::is_prime(self.word(big(first)?)?)).into()
            }
            Builtin::Primes => {
                let top = usize::try_from(big(first)?.max(BigInt::ZERO)).unwrap_or(usize::MAX);
                room(top / 4)?;
                primes::up_to(top, budget)?.into()
            }
            Builtin::Digits => {
                let base = self.at_least(2, arguments.get(1).unwrap_or(&Value::Int(10)))?;
                let mut rest = self.at_least(0, first)?;
                let mut digits = Vec::new();
                while digits.is_empty() || rest.is_positive() {
                    if rest.bits() > 1000 {
                        budget.spend(rest.bits() / 4)?;
                    }
                    digits.push(&rest % &base);
                    rest /= &base;
                }
                digits.into_iter().rev().collect()
            }
            Builtin::Indices => Value::range(&0.into(), &operators::size(first)?.minus(&1.into())),
            Builtin::Count => match (first.as_text(), arguments[1].as_text()) {
                (Some(text), Some(piece)) => text.matches(&piece).count().into(),
                _ if matches!(first, Value::Range(_)) => {
                    operators::contains(first, &arguments[1])?.into()
                }
                _ => built(first)?
                    .iter()
                    .filter(|&item| *item == arguments[1])
                    .count()
                    .into(),
            },
            Builtin::Cells => board::cells(first)?,
            Builtin::At => board::at(first, &arguments[1], &arguments[2])?,
            Builtin::Put if arguments[1].class() == Class::List => {
                board::put(first, &arguments[1], &arguments[2])?
            }
            Builtin::Put | Builtin::Drop => {
                let place = operators::place(first, &(arguments[1].clone(), from_end))?;
                replaced(
                    first,
                    place.as_i64().unwrap_or(0) as usize,
                    arguments.get(2),
                )?
            }
            Builtin::Subsets => {
                let items = built(first)?;
                let mut all = Vec::new();
                let size = arguments
                    .get(1)
                    .map(|size| self.at_least(0, size))
                    .transpose()?;
                let size = size.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
                let sizes = size.unwrap_or(0)..=size.unwrap_or(usize::MAX).min(items.len());
                let mut total = 0_usize;
                for size in sizes.clone() {
                    let step = |count: usize, i: usize| {
                        Some(count.checked_mul(items.len() - i)? / (i + 1))
                    };
                    let count = (0..size.min(items.len() - size))
                        .try_fold(1, step)
                        .unwrap_or(usize::MAX);
                    total = total.saturating_add(count.saturating_mul(size + 3));
                    room(total)?;
                }
                sizes.for_each(|size| subsets(&items, size, &mut all));
                all.into()
            }
            Builtin::Product => {
                let lists = built(first)?;
                let lengths = lists.iter().map(length).collect::<Result<Vec<_>, _>>()?;
                let count = lengths
                    .iter()
                    .fold(1_usize, |count, &length| count.saturating_mul(length));
                room(count.saturating_mul(lists.len() + 3))?;
                lists
                    .iter()
                    .try_for_each(|list| limits::check_built(list, count))?;
                let choice = |code: usize| {
                    let mut unit = count;
                    let items = lists.iter().zip(&lengths).map(|(list, length)| {
                        unit /= length;
                        list.item(code / unit % length)
                    });
                    items.collect::<Value>()
                };
                (0..count).map(choice).collect()
            }
            Builtin::Ord => match first {
                Value::Text(text) if text.len() == 1 => Value::Int(u32::from(text[0]).into()),
                other => {
                    let other = super::brief(other);
                    return Err(Fault::new(say!("ord-of-many", other)));
                }
            },
            Builtin::Chr => {
                let code = u32::try_from(big(first)?).ok().and_then(char::from_u32);
                let message = || say!("no-such-character", code = super::brief(first));
                let letter = code.ok_or_else(|| Fault::new(message()))?;
                Value::Text(Arc::new(vec![letter]))
            }
            Builtin::Str => match first {
                Value::Text(_) => first.clone(),
                Value::Range(_) => Value::List(built(first)?).to_string().as_str().into(),
                _ => first.to_string().as_str().into(),
            },
            Builtin::Int => read_integer(first, arguments.get(1))?,
            Builtin::Lowbit => (big(first)? & -big(first)?).into(),
            Builtin::Join => {
                let mut all = Vec::new();
                for item in built(first)?.iter() {
                    let Value::Text(text) = item else {
                        return Err(Fault::new(say!("join-of-other", found = item.kind())));
                    };
                    check_items(all.len() + text.len())?;
                    all.extend_from_slice(text);
                }
                Value::Text(Arc::new(all))
            }
        })
    }

    fn extreme(self, arguments: &[Value]) -> Result<Value, Fault> {
        let items = match arguments {
            [range @ Value::Range(_)] if range.is_true() => {
                return operators::index(
                    range,
                    &(Value::Int(if self == Builtin::Min { 0 } else { -1 }), true),
                );
            }
            [list] => &built(list)?[..],
            _ => arguments,
        };
        let mut best = items
            .first()
            .ok_or_else(|| Fault::new(say!("of-empty-list", name = self.name())))?;
        for item in items {
            let order = order(item, best)?;
            if if self == Builtin::Min {
                order.is_lt()
            } else {
                order.is_gt()
            } {
                best = item;
            }
        }
        Ok(best.clone())
    }
}

/// The integer that a string spells, in base 10 unless another is given.
fn read_integer(value: &Value, base: Option<&Value>) -> Result<Value, Fault> {
    let Some(text) = value.as_text() else {
        return integer(value).cloned();
    };
    let base = base.map_or(Some(10), Value::as_i64);
    let base = base.filter(|base| (2..=36).contains(base));
    let base = base.ok_or_else(|| Fault::new(say!("bad-base")))?;
    limits::check_bits(text.len() as u64 * u64::from(base.ilog2()))?;
    let number = BigInt::parse_bytes(text.trim().as_bytes(), base as u32);
    let message = || say!("not-in-base", base, text = super::brief(value));
    Ok(number.ok_or_else(|| Fault::new(message()))?.into())
}

fn sum(list: &Value, start: Value, budget: &Budget) -> Result<Value, Fault> {
    if let Value::Range(range) = list {
        let first = big(&range.0)?;
        let count = big(&range.1)?;
        return binary(
            Op::Add,
            &start,
            &BigInt::into((first * 2 + &count - 1) * count / 2),
        );
    }
    built(list)?.iter().try_fold(start, |sum, item| {
        if sum.as_i64().is_none() {
            budget.spend(50 + 4 * limits::weight(&sum)? as u64)?;
        }
        binary(Op::Add, &sum, item)
    })
}

/// A copy with the item at `place` replaced, or removed.
pub(super) fn replaced(list: &Value, place: usize, item: Option<&Value>) -> Result<Value, Fault> {
    match (list, item) {
        (Value::Text(text), None) => Ok(Value::Text(Arc::new(
            [&text[..place], &text[place + 1..]].concat(),
        ))),
        (Value::Text(text), Some(Value::Text(new))) => Ok(Value::Text(Arc::new(
            [&text[..place], new, &text[place + 1..]].concat(),
        ))),
        (Value::Text(_), Some(item)) => {
            Err(Fault::new(say!("string-cannot-hold", found = item.kind())))
        }
        _ => {
            let mut items = Arc::unwrap_or_clone(built(list)?);
            match item {
                Some(item) => items[place] = item.clone(),
                None => _ = items.remove(place),
            }
            Ok(items.into())
        }
    }
}

/// Appends the subsets of one size, in the order of their indices.
fn subsets(items: &[Value], size: usize, all: &mut Vec<Value>) {
    let mut chosen: Vec<usize> = (0..size).collect();
    loop {
        all.push(chosen.iter().map(|&index| items[index].clone()).collect());
        let Some(turn) = (0..size).rfind(|&at| chosen[at] < items.len() - size + at) else {
            return;
        };
        let next = chosen[turn] + 1;
        chosen[turn..]
            .iter_mut()
            .zip(next..)
            .for_each(|(index, next)| *index = next);
    }
}
