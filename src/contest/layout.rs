//! How positions are laid out as a program's input, and what it prints for them.

use crate::message::messages;
use crate::rules::{Error, Game};

messages! {
    enum NoLayout {
        NestedField { field: String },
    }
}

/// Refuses a game whose positions cannot be written as a program's input.
pub(crate) fn check_fields(game: &Game) -> Result<(), Error> {
    let Some(field) = game.rules().nested_field() else {
        return Ok(());
    };
    let field = field.name.clone();
    Err(Error::new(NoLayout::NestedField { field }.to_string()))
}

/// How the end of the input is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Cases {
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
    /// The same, where the count before a sum is of its numbers.
    pub(crate) fn counting_numbers(self, game: &Game) -> Result<Layout, Error> {
        if !game.rules().is_numeric() {
            return Err(Error::new(
                "`--count-numbers` needs a position of integers alone",
            ));
        }
        Ok(Layout {
            count_per_part: game.fields().count(),
            ..self
        })
    }
}
