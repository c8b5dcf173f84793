//! Positions, sums and ranges, as words.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{board, folded, text, value};
use crate::message::{Advice, say};
use crate::rules::{Error, Evaluator, FieldKind, Game, Item, Position, Value, brief, for_reading};
use crate::text::{closes, fold};

/// Cuts text at spaces and commas outside brackets and quotes. A line break is kept as a word.
pub(crate) fn words(text: &str) -> Vec<String> {
    let text = text.trim();
    let mut words = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let mut quote = None;
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        if c.is_ascii_digit() && !is_escaped {
            continue;
        }
        let plain = fold(c);
        if depth == 0 && quote.is_none() && (plain.is_whitespace() || plain == ',') {
            words.push(text[start..at].to_owned());
            words.extend((c == '\n').then(|| "\n".to_owned()));
            start = at + c.len_utf8();
            continue;
        }
        match (plain, quote) {
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(_)) if is_escaped || c == '\\' => is_escaped = !is_escaped,
            (_, Some(open)) => quote = quote.filter(|_| !closes(open, c)),
            ('[' | '(', None) => depth += 1,
            (']' | ')', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    words.push(text[start..].to_owned());
    words.retain(|word| !word.is_empty());
    words
}

/// The value of the word that stands at this place among the fields.
fn field(game: &Game, at: usize, word: &str) -> Result<Value, Error> {
    let fields = &game.rules().fields;
    match fields[at % fields.len()].kind {
        FieldKind::Text => Ok(text(game, word)),
        kind if kind.item() == Some(Item::Text) => board::typed(game, word),
        _ => value(word),
    }
}

/// Whether a word can be read as the start of a position.
#[cfg(feature = "cli")]
pub(crate) fn starts_position(game: &Game, word: &str) -> bool {
    word.starts_with(|c| "([".contains(fold(c))) || field(game, 0, word).is_ok()
}

/// Fields in parentheses. A board among them needs no quotes.
fn tuple(game: &Game, word: &str) -> Result<Value, Error> {
    let inner = word
        .strip_prefix(|c| fold(c) == '(')
        .and_then(|rest| rest.strip_suffix(|c| fold(c) == ')'));
    let mut kinds = game.rules().fields.iter().map(|field| field.kind.item());
    match inner.filter(|_| kinds.any(|item| item == Some(Item::Text))) {
        Some(inner) => (0..)
            .zip(words(inner))
            .map(|(at, word)| field(game, at, &word))
            .collect(),
        None => value(word),
    }
}

/// The one position that several values are the items of, where the only field holds such items.
fn gathered(game: &Game, words: &[String], values: &[Value]) -> Option<Value> {
    let [field] = &game.rules().fields[..] else {
        return None;
    };
    let is_row = |row: &Value| {
        row.is_true()
            && row
                .as_list()
                .is_some_and(|row| row.iter().all(Value::is_integer))
    };
    let is_word = |word: &String| !folded(word).starts_with('[') && !folded(word).contains('|');
    match field.kind.item()? {
        _ if field.kind == FieldKind::Grid => None,
        Item::List => values.iter().all(is_row).then(|| values.to_vec().into()),
        Item::Text => words
            .iter()
            .all(is_word)
            .then(|| words.iter().map(|word| text(game, word)).collect()),
    }
}

/// The fields of each part that one run of words, with no `+` in it, stands for.
fn group(game: &Game, words: &[String]) -> Result<Vec<Vec<Value>>, Error> {
    let fields = &game.rules().fields;
    let is_tuple = |word: &String| fields.len() > 1 && word.starts_with(|c| fold(c) == '(');
    let read = |(at, word): (usize, &String)| match is_tuple(word) {
        true => tuple(game, word),
        false => field(game, at, word),
    };
    let values = words
        .iter()
        .enumerate()
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    if game.rules().is_numeric()
        && let Some(range) = values.iter().find(|value| matches!(value, Value::Range(_)))
    {
        return Err(Error::new(say!("range-for-position", range = brief(range)))
            .help(Advice::Range.to_string()));
    }
    let are_parts =
        |value: &Value| value.as_list().is_some() && fields[0].kind == FieldKind::Number;
    Ok(
        if game.is_one_list() && values.iter().all(Value::is_integer) {
            vec![vec![values.into()]]
        } else if let Some(list) = gathered(game, words, &values) {
            vec![vec![list]]
        } else if fields.len() == 1 {
            values.into_iter().map(|value| vec![value]).collect()
        } else if values
            .iter()
            .zip(words)
            .all(|(value, word)| are_parts(value) || (is_tuple(word) && value.as_list().is_some()))
        {
            values.iter().map(|tuple| tuple.items().collect()).collect()
        } else {
            vec![values]
        },
    )
}

/// The sum that the words stand for; the `start` position if there are none.
pub(crate) fn parts(game: &Game, words: &[String]) -> Result<Vec<Position>, Error> {
    if words.is_empty() {
        return Ok(vec![game.start()?]);
    }
    // A line break parts positions, unless that would cut one in two.
    let count = game.rules().fields.len();
    let breaks_part = count > 1
        && words
            .split(|word| word == "\n")
            .all(|line| line.is_empty() || line.len() == count);
    let mut words = Cow::Borrowed(words);
    if !breaks_part && words.iter().any(|word| word == "\n") {
        words.to_mut().retain(|word| word != "\n");
    }
    let budget = for_reading();
    let mut evaluator = Evaluator::new(game, &budget);
    let mut parts = Vec::new();
    for run in words.split(|word| word.len() <= 3 && (folded(word) == "+" || word == "\n")) {
        if run.is_empty() && !breaks_part {
            return Err(Error::new(say!("lone-plus")));
        }
        for fields in group(game, run)? {
            let is_crowded = fields.len() > count;
            let part = game
                .checked(&mut evaluator, fields)
                .map_err(|fault| fault.into_error().within(game.source()));
            parts.push(part.map_err(|error| {
                if is_crowded {
                    error.help(say!("join-with-plus"))
                } else {
                    error
                }
            })?);
        }
    }
    Ok(parts)
}

/// `a..b`, or one number.
pub(crate) fn range(word: &str) -> Result<RangeInclusive<i64>, Error> {
    let plain = folded(word);
    let is_digits =
        |end: &str| !end.trim().is_empty() && end.trim().bytes().all(|byte| byte.is_ascii_digit());
    if let Some((low, high)) = plain
        .split_once(['-', '~', ':'])
        .filter(|(low, high)| is_digits(low) && is_digits(high))
    {
        return Err(
            Error::new(say!("cannot-read-range", typed = brief(word))).help(say!(
                "write-range-so",
                low,
                high
            )),
        );
    }
    let (low, high) = plain.split_once("..").unwrap_or((&plain, &plain));
    let end = |end: &str| {
        let end = value(end).ok().and_then(|end| end.as_i64());
        end.ok_or_else(|| {
            Error::new(say!("cannot-read-range", typed = brief(word)))
                .help(say!("write-range-like"))
        })
    };
    Ok(end(low)?..=end(high)?)
}
