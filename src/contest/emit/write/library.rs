//! The functions that a program may need beside its own. Each is a paragraph of a file in `library/`.

use crate::contest::emit::Language;

const HELPERS: [&str; 3] = [
    include_str!("../library/helpers.cpp"),
    include_str!("../library/helpers.py.txt"),
    include_str!("../library/helpers.rs.txt"),
];

fn is_of_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether some code has a word, outside its strings and other than as a method.
pub(super) fn mentions(code: &str, word: &str) -> bool {
    code.split('"').step_by(2).any(|piece| {
        piece.match_indices(word).any(|(at, _)| {
            let [before, after] = [&piece[..at], &piece[at + word.len()..]];
            let is_method = before.ends_with('.') && !before.ends_with("..");
            !is_method && !before.ends_with(is_of_word) && !after.starts_with(is_of_word)
        })
    })
}

/// The code with one word in place of another.
pub(super) fn respelled(code: &str, word: &str, other: &str) -> String {
    let letters = Vec::from_iter(code.chars());
    let pieces = letters
        .chunk_by(|a, b| is_of_word(*a) && is_of_word(*b))
        .map(String::from_iter);
    pieces
        .map(|piece| {
            if piece == word {
                other.to_owned()
            } else {
                piece
            }
        })
        .collect()
}

/// The name that a paragraph defines stands last before its arguments or its value.
fn name(paragraph: &str) -> &str {
    let head = paragraph
        .split(['(', '=', ':'])
        .next()
        .unwrap_or_default()
        .trim_end();
    let head = head
        .strip_suffix('>')
        .and_then(|head| head.rsplit_once('<'))
        .map_or(head, |(head, _)| head);
    let head = if head.starts_with("fn ") {
        head.split('<').next().unwrap_or(head)
    } else {
        head
    };
    head.rsplit(' ').next().unwrap_or(head)
}

fn paragraphs(language: Language) -> impl DoubleEndedIterator<Item = &'static str> {
    Vec::from_iter(language.pick(HELPERS).trim_end().split("\n\n")).into_iter()
}

pub(super) fn defines(language: Language, word: &str) -> bool {
    paragraphs(language).any(|paragraph| name(paragraph) == word)
}

/// Those that some code calls, and those that they call.
pub(super) fn needed_by(code: &str, language: Language) -> Vec<String> {
    let mut needed: Vec<String> = Vec::new();
    for paragraph in paragraphs(language).rev() {
        if mentions(code, name(paragraph))
            || needed.iter().any(|other| mentions(other, name(paragraph)))
        {
            needed.insert(0, paragraph.to_owned());
        }
    }
    needed
}
