//! The positions of a game.

use std::fmt;

use super::{Value, board, joined};

/// One value for each field of a game. [`Game::position`](crate::Game::position) makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) Vec<Value>);

impl Position {
    /// The values, in the order of the `position` line.
    pub fn fields(&self) -> &[Value] {
        &self.0
    }

    pub(crate) fn of_numbers(numbers: &[i64]) -> Position {
        Position(numbers.iter().map(|&n| Value::Int(n)).collect())
    }

    /// Each field as it is typed.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let word = |field: &Value| board::on_one_line(field).unwrap_or_else(|| field.to_string());
        self.0.iter().map(word)
    }

    /// The fields, if all are machine words.
    pub(crate) fn numbers(&self) -> Option<Vec<i64>> {
        self.0.iter().map(Value::as_i64).collect()
    }

    /// Orders positions from small to large: by their longest list, their largest number, and the sum of their numbers.
    pub(crate) fn size(&self) -> (usize, Value, Value) {
        let sizes = self
            .integers()
            .into_iter()
            .map(|number| Value::Int(0).minus(&number).max(number));
        let (largest, sum) = sizes.fold((Value::Int(0), Value::Int(0)), |(largest, sum), size| {
            (largest.max(size.clone()), sum.plus(&size))
        });
        (
            self.0.iter().filter_map(Value::len).max().unwrap_or(0),
            largest,
            sum,
        )
    }

    /// Every integer in the fields and their lists.
    pub(crate) fn integers(&self) -> Vec<Value> {
        let mut found = Vec::new();
        self.0.iter().for_each(|field| field.integers(&mut found));
        found
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [field] => match board::on_one_line(field) {
                Some(rows) => f.write_str(&rows),
                None => field.fmt(f),
            },
            _ => write!(f, "({})", joined(self.words(), ", ")),
        }
    }
}
