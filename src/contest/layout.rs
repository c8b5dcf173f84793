//! How positions are laid out as a program's input, and what it prints for them.

use crate::rules::{Position, Value, joined};

/// How the end of the input is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Cases {
    /// A count of cases comes first
    #[default]
    Count,
    /// There is one case, and no count
    Single,
    /// Cases follow each other to the end of the input
    Eof,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) cases: Cases,
    /// A case is a count of parts and the parts, not one position.
    pub(crate) is_sum: bool,
    /// What each part adds to that count.
    pub(crate) count_per_part: usize,
    /// For a win, a loss and a draw of the player to move.
    pub(crate) words: [String; 3],
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            cases: Cases::Count,
            is_sum: false,
            count_per_part: 1,
            words: ["First", "Second", "Draw"].map(String::from),
        }
    }
}

impl Layout {
    pub(crate) fn input(&self, cases: &[Vec<Position>]) -> String {
        let field = |value: &Value| match value.as_list() {
            Some(items) => joined([items.len().into()].iter().chain(items), " "),
            None => value.as_text().unwrap_or_else(|| value.to_string()),
        };
        let mut lines =
            Vec::from_iter((self.cases == Cases::Count).then(|| cases.len().to_string()));
        for parts in cases {
            lines.extend(
                self.is_sum
                    .then(|| (parts.len() * self.count_per_part).to_string()),
            );
            lines.extend(
                parts
                    .iter()
                    .map(|part| joined(part.0.iter().map(field), " ")),
            );
        }
        lines.join("\n") + "\n"
    }
}
