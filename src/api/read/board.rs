//! Boards as people type them, `..#|...`, and as judges write them, a row to a line.

use super::{folded, plain_letters, value};
use crate::message::messages;
use crate::pattern::letters;
use crate::rules::{Error, Game, ROW_BREAK, Value};
use crate::text::fold;
#[cfg(any(test, feature = "cli"))]
use {super::words, crate::rules::FieldKind};

messages! {
    enum BadRows {
        Ragged { line: usize, row: usize, width: usize, wanted: usize },
        WrongSize { line: usize, stated: String, rows: usize, width: usize },
        SizeOrRow { line: usize },
        WriteOnOneLine,
        NoRows,
    }
}

impl From<BadRows> for Error {
    fn from(bad: BadRows) -> Error {
        Error::new(bad.to_string())
    }
}

/// The number of a line, from 1, and its text.
type Line<'a> = (usize, &'a str);

/// A list of strings: a literal, or the strings with `|` between them.
pub(super) fn typed(game: &Game, word: &str) -> Result<Value, Error> {
    let word = word.trim();
    if word.starts_with(|c| fold(c) == '[') {
        return value(word);
    }
    let plain = match super::text(game, word).as_text() {
        Some(plain) if !plain.is_empty() => plain,
        _ => return Ok(Vec::<Value>::new().into()),
    };
    Ok(plain.split(ROW_BREAK).collect())
}

struct Row {
    line: usize,
    cells: String,
    /// Something stood between its cells.
    is_spaced: bool,
}

impl Row {
    /// `separators` are dropped where they stand between single characters, or at the ends.
    fn read(game: &Game, (line, text): Line<'_>, separators: &[char]) -> Row {
        let text = plain_letters(game, text);
        let text = text.trim_matches(separators);
        let pieces = Vec::from_iter(text.split(separators).filter(|piece| !piece.is_empty()));
        let is_spaced = pieces.len() > 1 && pieces.iter().all(|piece| piece.chars().count() == 1);
        let cells = if is_spaced {
            pieces.concat()
        } else {
            text.to_owned()
        };
        Row {
            line,
            cells,
            is_spaced,
        }
    }

    fn width(&self) -> usize {
        self.cells.chars().count()
    }
}

/// The one or two numbers of a line that may give the size.
fn stated_size(text: &str) -> Option<Vec<usize>> {
    let plain = folded(text);
    let pieces = plain
        .split([' ', '\t', ',', ';'])
        .filter(|piece| !piece.is_empty());
    let number = |piece: &str| {
        let number: usize = piece.parse().ok()?;
        (number > 0 && number.to_string() == piece).then_some(number)
    };
    let numbers = pieces.map(number).collect::<Option<Vec<_>>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}

/// Whether the first line gives the size of the rest, and so is no row.
fn has_size_line(first: Line<'_>, rows: &[Row]) -> Result<bool, Error> {
    let (Some(size), [as_row, next, ..]) = (stated_size(first.1), rows) else {
        return Ok(false);
    };
    let count = rows.len() - 1;
    let width = next.width();
    // Some judges give the width first.
    let fits = [count, width].starts_with(&size) || size == [width, count];
    let has_digits = |row: &Row| row.cells.contains(|c: char| c.is_ascii_digit());
    let may_be_row = as_row.width() == width
        && as_row.is_spaced == next.is_spaced
        && rows[1..].iter().any(has_digits);
    let line = first.0;
    match (fits, may_be_row) {
        (true, true) => {
            Err(Error::from(BadRows::SizeOrRow { line }).help(BadRows::WriteOnOneLine.to_string()))
        }
        (false, false) => {
            check_widths(&rows[1..])?;
            let stated = first.1.trim().to_owned();
            Err(BadRows::WrongSize {
                line,
                stated,
                rows: count,
                width,
            }
            .into())
        }
        _ => Ok(fits),
    }
}

fn check_widths(rows: &[Row]) -> Result<(), Error> {
    let wanted = rows.first().ok_or(BadRows::NoRows)?.width();
    match rows.iter().position(|row| row.width() != wanted) {
        None => Ok(()),
        Some(at) => Err(BadRows::Ragged {
            line: rows[at].line,
            row: at + 1,
            width: rows[at].width(),
            wanted,
        }
        .into()),
    }
}

/// A row to a line, after a line that gives the size, if there is one.
fn of_lines(game: &Game, lines: &[Line<'_>]) -> Result<Value, Error> {
    let own = letters(game);
    let mut separators = vec![' ', '\t', ',', ';'];
    separators.retain(|separator| !own.contains(separator));
    let mut rows = Vec::from_iter(lines.iter().map(|&line| Row::read(game, line, &separators)));
    let first = lines.iter().zip(&rows).find(|(_, row)| row.width() > 0);
    let first = *first.ok_or(BadRows::NoRows)?.0;
    rows.retain(|row| row.width() > 0);
    let rows = &rows[has_size_line(first, &rows)?.into()..];
    check_widths(rows)?;
    Ok(rows.iter().map(|row| row.cells.as_str()).collect())
}

fn numbered(text: &str) -> Vec<Line<'_>> {
    (1..)
        .zip(text.lines())
        .filter(|line| !line.1.is_empty())
        .collect()
}

fn is_typed(text: &str) -> bool {
    let plain = folded(text);
    plain.contains(ROW_BREAK) || plain.trim_start().starts_with(['[', '(', '"', '\''])
}

/// A board that is a param, in either form.
pub(super) fn param(game: &Game, text: &str) -> Result<Value, Error> {
    if is_typed(text) {
        typed(game, &text.lines().map(str::trim).collect::<String>())
    } else {
        of_lines(game, &numbered(text))
    }
}

/// The words of one position, whose other fields stand on lines before and after its board.
#[cfg(any(test, feature = "cli"))]
fn with_other_fields(
    game: &Game,
    field: usize,
    mut lines: &[Line<'_>],
) -> Result<Vec<String>, Error> {
    let mut before = Vec::new();
    while before.len() < field
        && let Some(line) = lines.split_off_first()
    {
        before.extend(words(line.1));
    }
    let later = &game.rules().fields[field + 1..];
    let needed = later.iter().filter(|field| field.default.is_none()).count();
    let mut after = Vec::new();
    while after.len() < needed
        && let Some(line) = lines.split_off_last()
    {
        after.splice(..0, words(line.1));
    }
    Ok([before, vec![of_lines(game, lines)?.to_string()], after].concat())
}

/// Like [`words`], but the rows of a board that is written a row to a line become one word.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn position_words(game: &Game, text: &str) -> Result<Vec<String>, Error> {
    let fields = &game.rules().fields;
    let grids = Vec::from_iter((0..fields.len()).filter(|&at| fields[at].kind == FieldKind::Grid));
    if grids.is_empty() {
        return Ok(words(text));
    }
    let is_one_line = text.trim().lines().count() <= 1;
    let is_typed =
        is_typed(text) || is_one_line && (fields.len() > 1 || folded(text).contains(" + "));
    let (&[field], false) = (&grids[..], is_typed || text.trim().is_empty()) else {
        return Ok(words(text));
    };
    let parts = numbered(text)
        .split(|line| folded(line.1).trim() == "+")
        .map(|lines| with_other_fields(game, field, lines))
        .collect::<Result<Vec<_>, _>>()?;
    Ok(parts.join(&"+".to_owned()))
}
