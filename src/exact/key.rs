//! Positions packed into bytes: each integer in seven bits a byte, and each list as its length and items.

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;

use crate::rules::{FieldKind, Item, Position, Rules, Value};

#[inline]
pub(crate) fn push(key: &mut Vec<u8>, number: i64) {
    let mut rest = ((number << 1) ^ (number >> 63)) as u64;
    while rest >= 0x80 {
        key.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    key.push(rest as u8);
}

#[cfg(feature = "jit")]
#[inline]
pub(crate) fn push_all(key: &mut Vec<u8>, numbers: &[i64]) {
    let start = key.len();
    let mut all = 0;
    key.extend(numbers.iter().map(|&number| {
        all |= number as u64;
        (number << 1) as u8
    }));
    if all >= 64 {
        key.truncate(start);
        numbers.iter().for_each(|&number| push(key, number));
    }
}

/// Takes one number off the front. `None`, with nothing taken, if it is not a machine word.
#[inline]
pub(crate) fn pop(key: &mut &[u8]) -> Option<i64> {
    let mut word = 0_u64;
    for (at, &byte) in key.iter().enumerate() {
        if at == 9 && byte > 1 {
            return None;
        }
        word |= u64::from(byte & 0x7f) << (7 * at);
        if byte < 0x80 {
            *key = &key[at + 1..];
            return Some((word >> 1) as i64 ^ -((word & 1) as i64));
        }
    }
    None
}

fn push_value(key: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Int(number) => push(key, *number),
        Value::Big(number) => {
            let folded = (number.magnitude() << 1_u8) - u8::from(number.is_negative());
            let digits = folded.to_radix_le(128);
            key.extend(digits.iter().enumerate().map(|(at, digit)| {
                if at + 1 < digits.len() {
                    digit | 0x80
                } else {
                    *digit
                }
            }));
        }
        Value::Text(text) => {
            push(key, text.len() as i64);
            text.iter().for_each(|&letter| push(key, letter as i64));
        }
        _ => {
            push(key, value.len().unwrap_or(0) as i64);
            value.items().for_each(|item| push_value(key, &item));
        }
    }
}

fn pop_value(key: &mut &[u8]) -> Value {
    if let Some(number) = pop(key) {
        return Value::Int(number);
    }
    let (bytes, rest) = key.split_at(
        key.iter()
            .position(|&byte| byte < 0x80)
            .map_or(key.len(), |last| last + 1),
    );
    *key = rest;
    let digits: Vec<u8> = bytes.iter().map(|byte| byte & 0x7f).collect();
    let folded = BigUint::from_radix_le(&digits, 128).unwrap_or_default();
    let half = BigInt::from(&folded >> 1);
    Value::from(if folded.bit(0) { !half } else { half })
}

pub(crate) fn append(key: &mut Vec<u8>, position: &Position) {
    position.0.iter().for_each(|field| push_value(key, field));
}

pub(crate) fn pack(position: &Position) -> Vec<u8> {
    let mut key = Vec::new();
    append(&mut key, position);
    key
}

fn pop_text(key: &mut &[u8]) -> Value {
    let letters = (0..pop(key).unwrap_or(0)).filter_map(|_| char::from_u32(pop(key)? as u32));
    Value::Text(std::sync::Arc::new(letters.collect()))
}

fn pop_list(key: &mut &[u8], pop_item: impl Fn(&mut &[u8]) -> Value) -> Value {
    (0..pop(key).unwrap_or(0)).map(|_| pop_item(key)).collect()
}

pub(crate) fn unpack(rules: &Rules, mut key: &[u8]) -> Position {
    let key = &mut key;
    let fields = rules
        .fields
        .iter()
        .map(|field| match (field.kind, field.kind.item()) {
            (FieldKind::Number, _) => pop_value(key),
            (FieldKind::Text, _) => pop_text(key),
            (_, None) => pop_list(key, pop_value),
            (_, Some(Item::Text)) => pop_list(key, pop_text),
            (_, Some(Item::List)) => pop_list(key, |key| pop_list(key, pop_value)),
        });
    Position(fields.collect())
}
