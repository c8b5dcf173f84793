//! Reads what users type or send: positions, ranges, params and JSON questions.

mod board;
mod doubts;
mod json;
mod params;
mod positions;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "cli"))]
pub(crate) use board::position_words;
pub(crate) use doubts::other_readings;
pub(crate) use json::{parts as json_parts, with_params};
pub(crate) use params::{Graphs, set_param};
#[cfg(feature = "cli")]
pub(crate) use positions::starts_position;
pub(crate) use positions::{parts, range, words};

use crate::message::say;
use crate::rules::{Class, Error, Game, Value, brief, literal};
use crate::text::fold;

fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// A literal or a sum of them. Outside strings, `^` is a power, as it is in a problem's statement.
pub(crate) fn value(text: &str) -> Result<Value, Error> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(small.into());
    }
    let has_strings = folded(text).contains(['"', '\'']);
    literal(&if has_strings {
        text.trim().to_owned()
    } else {
        folded(text).trim().replace('^', "**")
    })
    .map_err(|error| {
        let cause = match error.is_unknown_name() {
            true => say!("not-a-literal"),
            false => error.message().to_owned(),
        };
        Error::new(say!("cannot-read-value", cause, typed = brief(text.trim())))
    })
}

/// Folds the look-alikes of ASCII, other than those that the rules themselves hold.
fn plain_letters(game: &Game, word: &str) -> String {
    word.chars()
        .map(|c| {
            if c.is_ascii() || game.source().text.contains(c) {
                c
            } else {
                fold(c)
            }
        })
        .collect()
}

/// A string with or without its quotes.
fn text(game: &Game, word: &str) -> Value {
    Some(word)
        .filter(|word| word.starts_with(|c| "\"'".contains(fold(c))))
        .and_then(|word| value(word).ok())
        .filter(|value| value.class() == Class::Text)
        .unwrap_or_else(|| plain_letters(game, word).as_str().into())
}
