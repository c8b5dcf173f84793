//! One field of a position seen as cells, each with a small alphabet.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::rules::{Class, Field, FieldKind, Kind, Part, Position, Rules, Value};

pub(super) type Cell = u32;
/// An index into a cell's alphabet. Letter 0 is what the cell holds in the question.
pub(super) type Letter = u8;
/// A set of letters, a bit for each.
pub(super) type Letters = u64;

/// The letters of a member of a list that only shrinks.
pub(super) const PRESENT: Letters = 1;
pub(super) const GONE: Letter = 1;

/// The most letters of a cell, where there are many cells and where there are few.
const FEW_LETTERS: usize = 4;
const MANY_LETTERS: usize = 64;
const FEW_CELLS: usize = 64;
/// The most letters of a position that is not wide.
const NARROW: usize = 16;

pub(super) fn each_letter(mut letters: Letters) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then(|| letters.trailing_zeros() as usize);
        letters &= letters.wrapping_sub(1);
        letter
    })
}

/// How the field is cut into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    /// A cell for each item of a string or a list.
    Line(Class),
    /// A cell for each item of each row.
    Rows { class: Class, width: usize },
    /// A cell for each item, which says whether it is still there.
    Members,
}

pub(super) struct Layout {
    pub(super) position: Position,
    pub(super) field: usize,
    pub(super) cut: Cut,
    /// For each cell, its alphabet. Cells that start alike share one.
    kinds: Vec<u32>,
    alphabets: Vec<Vec<Value>>,
}

/// Whether a position has a string or a board of more letters than plain search is likely to manage.
pub(crate) fn is_wide(position: &Position) -> bool {
    let letters = |value: &Value| match value {
        Value::Text(text) => text.len(),
        _ => 0,
    };
    let is_wide = |field: &Value| match field {
        Value::List(rows) => rows.iter().map(letters).sum::<usize>() > NARROW,
        _ => letters(field) > NARROW,
    };
    position.0.iter().any(is_wide)
}

/// The one field that moves may change.
fn changing_field(rules: &Rules) -> Option<usize> {
    let is_kept = |index: usize| {
        let parts = rules.moves.iter().map(|rule| &rule.parts[..]);
        parts.into_iter().all(|parts| {
            matches!(parts, [Part::Fields(fields)]
                if matches!(fields[index].kind, Kind::Field(own) if own == index))
        })
    };
    let mut changing = (0..rules.fields.len()).filter(|&index| !is_kept(index));
    changing.next().filter(|_| changing.next().is_none())
}

fn cuts(field: &Field, value: &Value) -> Vec<Cut> {
    let line = Cut::Line(value.class());
    match field.kind {
        FieldKind::Number => Vec::new(),
        FieldKind::Text => vec![line],
        FieldKind::List => vec![line, Cut::Members],
        FieldKind::Bag => vec![Cut::Members, line],
        FieldKind::BagOf(_) => vec![Cut::Members],
        FieldKind::Grid | FieldKind::ListOf(_) => {
            let rows = value.items().next().and_then(|first| {
                let width = first.len().filter(|&width| width > 0)?;
                let is_rectangle = value.items().all(|row| row.len() == Some(width));
                let class = first.class();
                is_rectangle.then_some(Cut::Rows { class, width })
            });
            let members = (field.kind != FieldKind::Grid).then_some(Cut::Members);
            rows.into_iter().chain(members).collect()
        }
    }
}

impl Layout {
    /// Whether the theorems about cells can hold in a game at all.
    pub(super) fn suits(rules: &Rules) -> bool {
        rules.has_grundy() && !rules.is_numeric() && !rules.splits()
    }

    /// The ways to see a position as cells, the likeliest first.
    pub(super) fn all<'a>(
        rules: &Rules,
        position: &'a Position,
    ) -> impl Iterator<Item = Layout> + 'a {
        let field = changing_field(rules).filter(|_| Layout::suits(rules));
        let cuts = field.map(|field| cuts(&rules.fields[field], &position.0[field]));
        let cuts = cuts.into_iter().flatten();
        cuts.filter_map(move |cut| Some(Layout::new(position, field?, cut)))
    }

    fn new(position: &Position, field: usize, cut: Cut) -> Layout {
        let value = &position.0[field];
        let mut kinds = Vec::new();
        let mut alphabets = Vec::new();
        let mut known = HashMap::new();
        let mut add_row = |row: &Value| {
            for index in 0..row.len().unwrap_or(0) {
                // A key that needs no allocation, since a string may have a million letters.
                let key = match row {
                    Value::Text(text) => Value::Int(u32::from(text[index]).into()),
                    _ => row.item(index),
                };
                kinds.push(*known.entry(key).or_insert_with(|| {
                    alphabets.push(vec![row.item(index)]);
                    alphabets.len() as u32 - 1
                }));
            }
        };
        match cut {
            Cut::Line(_) => add_row(value),
            Cut::Rows { .. } => value.items().for_each(|row| add_row(&row)),
            Cut::Members => {
                kinds = vec![0; value.len().unwrap_or(0)];
                alphabets = vec![vec![true.into(), false.into()]];
            }
        }
        Layout {
            position: position.clone(),
            field,
            cut,
            kinds,
            alphabets,
        }
    }

    pub(super) fn value(&self) -> &Value {
        &self.position.0[self.field]
    }

    pub(super) fn cells(&self) -> usize {
        self.kinds.len()
    }

    pub(super) fn width(&self) -> Option<usize> {
        match self.cut {
            Cut::Rows { width, .. } => Some(width),
            _ => None,
        }
    }

    pub(super) fn alphabet(&self, cell: Cell) -> &[Value] {
        &self.alphabets[self.kinds[cell as usize] as usize]
    }

    pub(super) fn letters(&self, cell: Cell) -> Letters {
        Letters::MAX >> (Letters::BITS as usize - self.alphabet(cell).len())
    }

    /// Lets a cell, and those that start like it, hold one more letter. `None` if that is too many.
    pub(super) fn admit(&mut self, cell: Cell, letter: Value) -> Option<()> {
        let most = match self.cells() {
            ..=FEW_CELLS => MANY_LETTERS,
            _ => FEW_LETTERS,
        };
        let alphabet = &mut self.alphabets[self.kinds[cell as usize] as usize];
        if !alphabet.contains(&letter) {
            alphabet.push(letter);
        }
        (alphabet.len() <= most).then_some(())
    }

    /// The position with some cells changed.
    pub(super) fn after(&self, changes: impl Iterator<Item = (Cell, Letter)>) -> Position {
        let mut letters = vec![0; self.cells()];
        changes.for_each(|(cell, letter)| letters[cell as usize] = letter);
        let item = |cell: usize| &self.alphabet(cell as Cell)[usize::from(letters[cell])];
        let row = |class: Class, cells: std::ops::Range<usize>| match class {
            Class::Text => {
                let letter = |cell| match item(cell) {
                    Value::Text(text) => text.first().copied(),
                    _ => None,
                };
                Value::Text(Arc::new(cells.filter_map(letter).collect()))
            }
            _ => cells.map(item).cloned().collect(),
        };
        let mut position = self.position.clone();
        position.0[self.field] = match self.cut {
            Cut::Line(class) => row(class, 0..self.cells()),
            Cut::Rows { class, width } => (0..self.cells())
                .step_by(width)
                .map(|start| row(class, start..start + width))
                .collect(),
            Cut::Members => (self.value().items().zip(&letters))
                .filter_map(|(member, &letter)| (letter != GONE).then_some(member))
                .collect(),
        };
        position
    }
}
