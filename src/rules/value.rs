//! The values of the rule language.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::message::say;

/// An exact integer, a string, or a list of values. Build one with `From`, and read it with the `as_` methods.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    #[doc(hidden)]
    #[non_exhaustive]
    Int(i64),
    /// Never fits an `i64`.
    #[doc(hidden)]
    #[non_exhaustive]
    Big(Arc<BigInt>),
    #[doc(hidden)]
    #[non_exhaustive]
    Text(Arc<Vec<char>>),
    #[doc(hidden)]
    #[non_exhaustive]
    List(Arc<Vec<Value>>),
    /// The first item and the length of a list of consecutive integers that is not built.
    #[doc(hidden)]
    #[non_exhaustive]
    Range(Arc<(Value, Value)>),
}

impl Value {
    /// The integer, if it is one and fits.
    pub fn as_i64(&self) -> Option<i64> {
        if let Value::Int(n) = self {
            Some(*n)
        } else {
            None
        }
    }

    pub(crate) fn as_i128(&self) -> Option<i128> {
        match self {
            Value::Int(n) => Some((*n).into()),
            Value::Big(n) => n.to_i128(),
            _ => None,
        }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self {
            Some(items)
        } else {
            None
        }
    }

    /// The string, if it is one.
    pub fn as_text(&self) -> Option<String> {
        if let Value::Text(text) = self {
            Some(text.iter().collect())
        } else {
            None
        }
    }

    /// Whether it is an integer, of any size. `to_string` gives its digits.
    pub fn is_integer(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_))
    }

    pub(crate) fn big(&self) -> Option<BigInt> {
        match self {
            Value::Int(n) => Some(BigInt::from(*n)),
            Value::Big(n) => Some(BigInt::clone(n)),
            _ => None,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match self {
            Value::Int(n) => *n < 0,
            Value::Big(n) => n.is_negative(),
            _ => false,
        }
    }

    pub(crate) fn is_true(&self) -> bool {
        match self {
            Value::Int(n) => *n != 0,
            Value::Big(_) => true,
            _ => self.len() != Some(0),
        }
    }

    /// The length of a list or string; `usize::MAX` for a longer range.
    pub(crate) fn len(&self) -> Option<usize> {
        match self {
            Value::Text(text) => Some(text.len()),
            Value::List(items) => Some(items.len()),
            Value::Range(range) => Some(
                range
                    .1
                    .as_i64()
                    .and_then(|len| len.to_usize())
                    .unwrap_or(usize::MAX),
            ),
            _ => None,
        }
    }

    /// Item `index` of a list or string that is known to have it.
    pub(crate) fn item(&self, index: usize) -> Value {
        match self {
            Value::Text(text) => Value::Text(Arc::new(vec![text[index]])),
            Value::List(items) => items[index].clone(),
            Value::Range(range) => range.0.plus(&Value::from(index)),
            _ => self.clone(),
        }
    }

    /// The items of a list or the letters of a string; nothing for an integer.
    pub(crate) fn items(&self) -> impl Iterator<Item = Value> + '_ {
        let built = self.as_list().unwrap_or_default();
        (0..self.len().unwrap_or(0)).map(|index| match built.get(index) {
            Some(&Value::Int(number)) => Value::Int(number),
            _ => self.item(index),
        })
    }

    /// The integer, if it is one, of any size.
    pub fn to_bigint(&self) -> Option<BigInt> {
        self.big()
    }

    /// The first item and the length, if it is a list that [`Value::range`] made.
    pub fn as_range(&self) -> Option<(&Value, &Value)> {
        match self {
            Value::Range(range) => Some((&range.0, &range.1)),
            _ => None,
        }
    }

    /// The integers from `low` to `high`, both included.
    pub fn range(low: &Value, high: &Value) -> Value {
        Value::Range(Arc::new((
            low.clone(),
            high.minus(low).plus(&Value::Int(1)).max(Value::Int(0)),
        )))
    }

    fn combine(
        &self,
        other: &Value,
        small: fn(i64, i64) -> Option<i64>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Value {
        match self
            .as_i64()
            .zip(other.as_i64())
            .and_then(|(a, b)| small(a, b))
        {
            Some(n) => Value::Int(n),
            None => big(
                self.big().unwrap_or_default(),
                other.big().unwrap_or_default(),
            )
            .into(),
        }
    }

    /// The sum of two integers.
    pub(crate) fn plus(&self, other: &Value) -> Value {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub(crate) fn minus(&self, other: &Value) -> Value {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    pub(crate) fn xor(&self, other: &Value) -> Value {
        self.combine(other, |a, b| Some(a ^ b), |a, b| a ^ b)
    }

    /// Every integer in it, at any depth.
    pub(crate) fn integers(&self, found: &mut Vec<Value>) {
        match self {
            Value::Int(_) | Value::Big(_) => found.push(self.clone()),
            Value::List(items) => items.iter().for_each(|item| item.integers(found)),
            Value::Range(range) => found.extend([range.0.clone(), range.0.plus(&range.1)]),
            Value::Text(_) => {}
        }
    }

    /// The least or the greatest of those, as `pick` chooses between two.
    pub(crate) fn extreme(&self, pick: impl Fn(Value, Value) -> Value + Copy) -> Option<Value> {
        let of_item = |item: &Value| match item {
            Value::Int(number) => Some(Value::Int(*number)),
            _ => item.extreme(pick),
        };
        match self {
            Value::Int(_) | Value::Big(_) => Some(self.clone()),
            Value::List(items) => items.iter().filter_map(of_item).reduce(pick),
            Value::Range(range) => Some(pick(range.0.clone(), range.0.plus(&range.1))),
            Value::Text(_) => None,
        }
    }

    /// Its type, with an article, for messages.
    pub(crate) fn kind(&self) -> String {
        match self.class() {
            Class::Integer => say!("an-integer"),
            Class::Text => say!("a-string"),
            Class::List => say!("a-list"),
        }
    }

    pub(crate) fn class(&self) -> Class {
        match self {
            Value::Int(_) | Value::Big(_) => Class::Integer,
            Value::Text(_) => Class::Text,
            Value::List(_) | Value::Range(_) => Class::List,
        }
    }
}

/// Values of different classes are never equal, and the language does not order them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Integer,
    Text,
    List,
}

/// Cuts the middle out of a long text, for messages.
pub(crate) fn brief(text: impl ToString) -> String {
    let text = text.to_string();
    let start_of = |found: Option<(usize, char)>| found.map_or(0, |(at, _)| at);
    if text.chars().nth(120).is_none() {
        return text;
    }
    let head = &text[..start_of(text.char_indices().nth(80))];
    let tail = &text[start_of(text.char_indices().nth_back(29))..];
    format!("{head} … {tail}")
}

/// The items with `separator` between them.
pub(crate) fn joined<T: fmt::Display>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
) -> String {
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        text.push_str(if place > 0 { separator } else { "" });
        write!(text, "{item}").ok();
    }
    text
}

impl From<i64> for Value {
    fn from(n: i64) -> Value {
        Value::Int(n)
    }
}

impl From<i32> for Value {
    fn from(n: i32) -> Value {
        Value::Int(n.into())
    }
}

impl From<u64> for Value {
    fn from(n: u64) -> Value {
        i64::try_from(n).map_or_else(|_| BigInt::from(n).into(), Value::Int)
    }
}

impl From<usize> for Value {
    fn from(n: usize) -> Value {
        Value::from(n as u64)
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Value {
        Value::Int(holds.into())
    }
}

#[doc(hidden)]
impl From<BigInt> for Value {
    fn from(n: BigInt) -> Value {
        n.to_i64()
            .map_or_else(|| Value::Big(Arc::new(n)), Value::Int)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(Arc::new(text.chars().collect()))
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            _ => self.uncommon_order(other),
        }
    }
}

impl Value {
    fn uncommon_order(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::List(a), Value::List(b)) if Arc::ptr_eq(a, b) => Ordering::Equal,
            (Value::Text(a), Value::Text(b)) if Arc::ptr_eq(a, b) => Ordering::Equal,
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => a.cmp(b),
            (Value::Range(a), Value::Range(b)) if self.is_true() && other.is_true() => a.cmp(b),
            _ if self.class() != other.class() => self.class().cmp(&other.class()),
            _ if self.is_integer() => self.big().cmp(&other.big()),
            _ => self.items().cmp(other.items()),
        }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Int(n) => n.hash(state),
            Value::Big(n) => n.hash(state),
            Value::Text(text) => text.hash(state),
            // A range hashes like its list, and an endless one must not be walked.
            _ => self.items().take(256).for_each(|item| item.hash(state)),
        }
    }
}

/// As a literal of the rule language.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => n.fmt(f),
            Value::Big(n) => n.fmt(f),
            Value::Text(text) => {
                let written = |&c: &char| {
                    if c.is_control() || "\\\"".contains(c) {
                        c.escape_debug().to_string()
                    } else {
                        c.to_string()
                    }
                };
                write!(f, "\"{}\"", String::from_iter(text.iter().map(written)))
            }
            Value::List(items) => write!(f, "[{}]", joined(items.iter(), ", ")),
            Value::Range(range) => write!(
                f,
                "{}..{}",
                range.0,
                range.0.plus(&range.1).minus(&Value::Int(1))
            ),
        }
    }
}
