//! Typed positions that can be read in two ways.

use super::{folded, parts, words};
use crate::message::say;
use crate::rules::{Error, Game, brief, joined};

/// The same word with spaces round each `+` that is in no brackets, if it has any between two things.
fn spaced_out(word: &str) -> Option<String> {
    let plain = Some(word)
        .filter(|word| word.contains(['+', '＋']))
        .map(folded)?;
    let pieces = words(&plain.replace('+', " + "));
    let is_sum = pieces.iter().filter(|piece| *piece != "+").count() > 1;
    // In `1e+9` the sign belongs to the number.
    (is_sum && !plain.to_lowercase().contains("e+")).then(|| pieces.join(" "))
}

/// `1+2`, where `1 + 2` would be a position too.
fn tight_sum(game: &Game, typed: &[String]) -> Option<Error> {
    let mut sums = typed
        .iter()
        .filter_map(|word| Some((word, spaced_out(word)?)));
    let (word, spaced) = sums.next()?;
    let respaced = |word: &String| spaced_out(word).unwrap_or_else(|| word.clone());
    parts(game, &words(&joined(typed.iter().map(respaced), " "))).ok()?;
    let word = brief(word);
    let advice = say!("space-or-bracket", spaced = brief(spaced), word);
    Some(Error::new(say!("plus-without-spaces", word)).help(advice))
}

/// `1,000`, which is two numbers.
fn grouped_digits(typed: &[String]) -> Option<Error> {
    let is_digits = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
    let pair = typed.windows(2).find(|pair| {
        let is_group = pair[1].len() == 3 && pair[1].starts_with('0');
        is_group && pair.iter().all(is_digits)
    })?;
    let doubt = say!("digits-in-groups", word = pair[1], before = brief(&pair[0]));
    Some(Error::new(doubt).help(say!("join-the-digits")))
}

/// Warnings of words that are a position as they stand, and could have been meant as another.
pub(crate) fn other_readings(game: &Game, typed: &[String]) -> Vec<Error> {
    let mut fields = game.rules().fields.iter();
    if fields.any(|field| field.kind.has_text()) {
        return Vec::new();
    }
    let doubts = [grouped_digits(typed), tight_sum(game, typed)];
    let doubts = doubts.into_iter().flatten().map(Error::warning);
    doubts.filter(|_| parts(game, typed).is_ok()).collect()
}
