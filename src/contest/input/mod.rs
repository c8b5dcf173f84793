//! How each entry of an input is spelled, and the reader and the writer of whole inputs.

mod read;
#[cfg(feature = "cli")]
mod write;

pub(super) use read::Reader;

use super::Problem;
use crate::message::messages;
use crate::rules::{Class, Entry, Error, Expr, Field, FieldKind, Given, Item, Layout, Slot, Value};

messages! {
    enum Unspelled {
        Mismatch { name: String, example: String },
        NoFields,
    }
}

#[derive(Clone, Debug)]
pub(super) enum Spelling {
    Number,
    /// With its length, where the format gives that.
    Word(Option<Expr>),
    /// A length, and then that many.
    Counted(Box<Spelling>),
    Items {
        count: Expr,
        /// It holds the item's number, for the lengths inside.
        place: Option<Slot>,
        item: Box<Spelling>,
    },
    Tuple(Vec<Spelling>),
    /// Its value is the list of the edges, between vertices from 0.
    Graph {
        vertices: Expr,
        edges: Expr,
        first: i64,
        is_directed: bool,
    },
}

/// What a name holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Number,
    Word,
    Numbers,
    Words,
    /// Lists of numbers, with their length where a param's default shows one.
    Rows(Option<usize>),
    /// A new name holds what its brackets say.
    Anything,
}

impl Holds {
    fn of_field(field: &Field) -> Holds {
        match (field.kind, field.kind.item()) {
            (FieldKind::Number, _) => Holds::Number,
            (FieldKind::Text, _) => Holds::Word,
            (_, None) => Holds::Numbers,
            (_, Some(Item::Text)) => Holds::Words,
            (_, Some(Item::List)) => Holds::Rows(None),
        }
    }

    fn of_value(value: &Value) -> Holds {
        let first = value.items().next();
        match (value.class(), first.as_ref().map(Value::class)) {
            (Class::Integer, _) => Holds::Number,
            (Class::Text, _) => Holds::Word,
            (_, None) => Holds::Anything,
            (_, Some(Class::Integer)) => Holds::Numbers,
            (_, Some(Class::Text)) => Holds::Words,
            (_, Some(Class::List)) => {
                let width = first.and_then(|row| row.len());
                Holds::Rows(width.filter(|_| value.items().all(|row| row.len() == width)))
            }
        }
    }

    /// How it is written where no brackets give a length.
    fn alone(self) -> Spelling {
        match self {
            Holds::Number | Holds::Anything => Spelling::Number,
            Holds::Word => Spelling::Word(None),
            _ => Spelling::Counted(self.item().into()),
        }
    }

    fn item(self) -> Spelling {
        match self {
            Holds::Words => Spelling::Word(None),
            Holds::Rows(Some(width @ 1..)) => Spelling::Tuple(vec![Spelling::Number; width]),
            Holds::Rows(_) => Holds::Numbers.alone(),
            _ => Spelling::Number,
        }
    }

    fn example(self, name: &str) -> String {
        match self {
            Holds::Number | Holds::Word => name.to_owned(),
            Holds::Rows(_) => format!("{name}[n][m]"),
            _ => format!("{name}[n]"),
        }
    }
}

fn items(count: &Expr, place: Option<Slot>, item: Spelling) -> Spelling {
    Spelling::Items {
        count: count.clone(),
        place,
        item: item.into(),
    }
}

impl Spelling {
    fn of_part(problem: &Problem, entry: &Entry) -> Result<Spelling, Error> {
        let fields = &problem.game.rules().fields;
        let spelling = |&field: &usize| Holds::of_field(&fields[field]).alone();
        let mut spellings = Vec::from_iter(problem.part_fields.iter().map(spelling));
        match spellings.len() {
            0 => Err(Error::at(entry.span, Unspelled::NoFields.to_string())),
            1 => Ok(spellings.remove(0)),
            _ => Ok(Spelling::Tuple(spellings)),
        }
    }

    pub(super) fn of(problem: &Problem, entry: &Entry) -> Result<Spelling, Error> {
        let game = &problem.game;
        let holds = match (entry.given, &entry.layout) {
            (Given::Parts(_), Layout::Row(count)) => {
                return Ok(items(count, None, Spelling::of_part(problem, entry)?));
            }
            (Given::Param(index), _) => Holds::of_value(&game.params[index]),
            (Given::Field(index), _) => Holds::of_field(&game.rules().fields[index]),
            _ => Holds::Anything,
        };
        Ok(match (&entry.layout, holds) {
            (Layout::One, Holds::Anything) if matches!(entry.given, Given::Param(_)) => {
                Holds::Numbers.alone()
            }
            (Layout::One, _) => holds.alone(),
            (Layout::Row(length), Holds::Word) => Spelling::Word(Some(length.clone())),
            (Layout::Row(count), _) if holds != Holds::Number => items(count, None, holds.item()),
            (
                Layout::Table { rows, row, columns },
                Holds::Words | Holds::Rows(_) | Holds::Anything,
            ) => {
                let item = match holds {
                    Holds::Words => Spelling::Word(Some(columns.clone())),
                    _ => items(columns, None, Spelling::Number),
                };
                items(rows, row.as_ref().map(|row| row.slots()[0].0), item)
            }
            (
                &Layout::Graph {
                    ref vertices,
                    ref edges,
                    first,
                    is_directed,
                },
                Holds::Rows(_) | Holds::Anything,
            ) => Spelling::Graph {
                vertices: vertices.clone(),
                edges: edges.clone(),
                first,
                is_directed,
            },
            _ => {
                let name = entry.name.clone();
                let example = holds.example(&name);
                return Err(Error::at(
                    entry.span,
                    Unspelled::Mismatch { name, example }.to_string(),
                ));
            }
        })
    }

    /// How many numbers each item has, where those are tuples; otherwise 0.
    pub(super) fn width(&self) -> usize {
        let (Spelling::Counted(item) | Spelling::Items { item, .. }) = self else {
            return 0;
        };
        match &**item {
            Spelling::Tuple(members) => members.len(),
            _ => 0,
        }
    }

    pub(super) fn has_words(&self) -> bool {
        match self {
            Spelling::Number | Spelling::Graph { .. } => false,
            Spelling::Word(_) => true,
            Spelling::Counted(item) | Spelling::Items { item, .. } => item.has_words(),
            Spelling::Tuple(items) => items.iter().any(Spelling::has_words),
        }
    }
}
