//! Boards, drawn for a terminal.

use super::columns;
use crate::rules::{FieldKind, Game, Position, Value};
use crate::solver::Move;

/// A larger drawing would not fit a screen.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS: usize = 100;

/// Lines that are padded to one width.
type Block = Vec<String>;

fn block(board: &Value) -> Block {
    let letters = |row: Value| {
        let cells = row.as_text().unwrap_or_default();
        let shown = cells.chars().map(|c| if c.is_control() { '?' } else { c });
        Vec::from_iter(shown.map(String::from))
    };
    let rows = Vec::from_iter(board.items().take(MOST_ROWS + 1).map(letters));
    let widest = rows.iter().flatten().map(|cell| columns::width(cell)).max();
    let padded = |cell: &String| columns::left(cell, widest.unwrap_or(1));
    let spaced = |row: &Vec<String>| crate::rules::joined(row.iter().map(padded), " ");
    rows.iter().map(spaced).collect()
}

/// The boards of a sum, each after the sign that stands before it.
fn signed_blocks(
    game: &Game,
    parts: &[Position],
    first_sign: &'static str,
) -> Vec<(&'static str, Block)> {
    let mut blocks = Vec::new();
    for (index, part) in parts.iter().take(MOST_COLUMNS).enumerate() {
        let mut sign = if index == 0 { first_sign } else { "  +  " };
        for (field, value) in game.rules().fields.iter().zip(&part.0) {
            if field.kind == FieldKind::Grid {
                blocks.push((std::mem::replace(&mut sign, "     "), block(value)));
            }
        }
    }
    blocks
}

fn side_by_side(blocks: &[(&str, Block)]) -> Option<String> {
    let height = blocks.iter().map(|(_, block)| block.len()).max()?;
    let mut lines = vec![String::new(); height];
    for (sign, block) in blocks {
        let gap = sign.chars().count();
        let width = block.first().map_or(0, |row| columns::width(row));
        for (at, line) in lines.iter_mut().enumerate() {
            let sign = if at == (height - 1) / 2 { sign } else { "" };
            let row = block.get(at).map_or("", String::as_str);
            *line += &format!("{sign:gap$}{}", columns::left(row, width));
        }
    }
    let fits = height <= MOST_ROWS && columns::width(lines.first()?) <= MOST_COLUMNS;
    let is_blank = lines.iter().all(|line| line.trim().is_empty());
    (fits && !is_blank).then(|| {
        lines
            .iter()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect()
    })
}

/// The boards of a sum, and beside them what a move leaves. `None` if there are none, or they are too large.
pub(crate) fn drawing(game: &Game, parts: &[Position], made: Option<&Move>) -> Option<String> {
    let before = signed_blocks(game, parts, "  ");
    let after = made.map_or_else(Vec::new, |made| {
        signed_blocks(game, &made.apply(parts), "   →   ")
    });
    side_by_side(&[before.clone(), after].concat()).or_else(|| side_by_side(&before))
}
