//! Boards: lists of rows, read and written by `(row, column)`.

use super::builtins::replaced;
use super::limits::check_items;
use super::operators::{built, integer, length};
use super::{Class, Error, Fault, Value, brief};
use crate::message::messages;

/// What stands between the rows of a board that is written on one line.
pub(crate) const ROW_BREAK: char = '|';

messages! {
    enum BadBoard {
        NoBoard { function: &'static str, found: Value },
        NoPair { found: Value },
        Outside { row: Value, column: Value },
        Ragged { field: String, row: usize, width: usize, wanted: usize },
    }
}

impl From<BadBoard> for Fault {
    fn from(bad: BadBoard) -> Fault {
        Error::new(bad.to_string()).into()
    }
}

fn rows<'a>(function: &'static str, board: &'a Value) -> Result<&'a [Value], Fault> {
    let rows = match board {
        Value::List(rows) => Some(&rows[..]),
        Value::Range(_) if !board.is_true() => Some(&[][..]),
        _ => None,
    };
    let found = || board.clone();
    rows.filter(|rows| !rows.iter().any(Value::is_integer))
        .ok_or_else(|| {
            BadBoard::NoBoard {
                function,
                found: found(),
            }
            .into()
        })
}

/// The row and the column as indices, if they lie on the board.
fn locate(rows: &[Value], row: &Value, column: &Value) -> Result<Option<[usize; 2]>, Fault> {
    let index = |value: &Value| usize::try_from(value.as_i64()?).ok();
    let place = index(integer(row)?).zip(index(integer(column)?));
    Ok(place
        .filter(|&(row, column)| rows.get(row).and_then(Value::len) > Some(column))
        .map(Into::into))
}

/// The `(row, column)` pairs, in reading order.
pub(super) fn cells(board: &Value) -> Result<Value, Fault> {
    let mut pairs = Vec::new();
    for (row, items) in rows("cells", board)?.iter().enumerate() {
        let width = length(items)?;
        check_items(width.saturating_add(pairs.len()).saturating_mul(5))?;
        pairs.extend((0..width).map(|column| Value::from(vec![row, column])));
    }
    Ok(pairs.into())
}

/// What a cell holds, or `""` outside the board.
pub(super) fn at(board: &Value, row: &Value, column: &Value) -> Result<Value, Fault> {
    let rows = rows("at", board)?;
    Ok(match locate(rows, row, column)? {
        Some([row, column]) => rows[row].item(column),
        None => "".into(),
    })
}

/// A copy with one cell replaced.
pub(super) fn put(board: &Value, place: &Value, item: &Value) -> Result<Value, Fault> {
    let rows = rows("put", board)?;
    if place.len() != Some(2) {
        let found = place.clone();
        return Err(BadBoard::NoPair { found }.into());
    }
    let row = place.item(0);
    let column = place.item(1);
    let [row, column] = locate(rows, &row, &column)?.ok_or(BadBoard::Outside { row, column })?;
    let mut rows = rows.to_vec();
    rows[row] = replaced(&rows[row], column, Some(item))?;
    Ok(rows.into())
}

/// Refuses rows of different lengths.
pub(super) fn check_rectangle(field: &str, board: &Value) -> Result<(), Fault> {
    let rows = built(board)?;
    let width = |row: &Value| row.len().unwrap_or(0);
    let wanted = rows.first().map_or(0, width);
    match rows.iter().position(|row| width(row) != wanted) {
        None => Ok(()),
        Some(row) => Err(BadBoard::Ragged {
            field: brief(field),
            row: row + 1,
            width: width(&rows[row]),
            wanted,
        }
        .into()),
    }
}

/// A list of strings as `..#|...`, if it can be read back from that.
pub(super) fn on_one_line(value: &Value) -> Option<String> {
    let rows = value.as_list().filter(|rows| !rows.is_empty())?;
    let is_plain = |c: char| c.is_ascii_graphic() && !"|,\"'[]()\\".contains(c);
    let plain = |row: &Value| {
        let text = (row.class() == Class::Text).then(|| row.as_text())??;
        (!text.is_empty() && text != "+" && text.chars().all(is_plain)).then_some(text)
    };
    let rows = rows.iter().map(plain).collect::<Option<Vec<_>>>()?;
    Some(rows.join(&ROW_BREAK.to_string()))
}
