//! Pads text by the columns that it takes in a terminal, where a Chinese character takes two.

use unicode_width::UnicodeWidthStr;

pub(crate) fn width(text: &str) -> usize {
    text.width()
}

fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

/// Against the left edge of so many columns.
pub(crate) fn left(text: &str, columns: usize) -> String {
    format!("{text}{}", padding(text, columns))
}

/// Against their right edge.
pub(crate) fn right(text: &str, columns: usize) -> String {
    padding(text, columns) + text
}
