//! Values that depend on what the cells hold.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::cells::layout::{Cell, Letters};
use crate::cells::reading::Condition;
use crate::rules::{Class, Value};

#[derive(Clone)]
pub(super) enum Symbol {
    Known(Value),
    /// What a cell holds.
    Content(Cell),
    /// A value for each letter of one cell. Those for letters that are ruled out mean nothing.
    Varies(Cell, Rc<[Value]>),
    /// A string or a list whose length is known.
    Row(Rc<Row>),
    /// A list whose items may or may not be there.
    Sparse(Rc<[Member]>),
    /// The index of one of those items, which is there.
    Place(Rc<[Member]>, usize),
}

#[derive(Clone)]
pub(super) struct Member {
    /// When it is there; `None` for always.
    pub(super) guard: Option<Condition>,
    pub(super) item: Symbol,
}

/// A stretch of the field is one piece, so a move in a long string costs no more than in a short one.
#[derive(Clone)]
pub(super) enum Piece {
    /// The contents of these cells.
    Cells(Range<usize>),
    /// These rows of the field.
    Rows(Range<usize>),
    /// In a string, this is always one letter.
    Item(Symbol),
}

pub(super) struct Row {
    pub(super) class: Class,
    pub(super) len: usize,
    /// None is empty.
    pub(super) pieces: SmallVec<[Piece; 4]>,
}

impl Symbol {
    /// The one cell on which it depends, if it is of that kind.
    pub(super) fn cell(&self) -> Option<Cell> {
        match self {
            Symbol::Content(cell) | Symbol::Varies(cell, _) => Some(*cell),
            _ => None,
        }
    }

    /// Whether it is known, or follows from one cell.
    pub(super) fn is_simple(&self) -> bool {
        matches!(self, Symbol::Known(_)) || self.cell().is_some()
    }

    pub(super) fn known(&self) -> Option<&Value> {
        match self {
            Symbol::Known(value) => Some(value),
            _ => None,
        }
    }
}

impl From<bool> for Symbol {
    fn from(holds: bool) -> Symbol {
        Symbol::Known(holds.into())
    }
}

impl From<Row> for Symbol {
    fn from(row: Row) -> Symbol {
        Symbol::Row(Rc::new(row))
    }
}

impl Member {
    pub(super) fn when(cell: Cell, letters: Letters, item: Symbol) -> Member {
        let guard = Some(Condition { cell, letters });
        Member { guard, item }
    }
}

impl Piece {
    pub(super) fn len(&self) -> usize {
        match self {
            Piece::Cells(range) | Piece::Rows(range) => range.len(),
            Piece::Item(_) => 1,
        }
    }

    fn cut(&self, within: Range<usize>) -> Piece {
        let part = |range: &Range<usize>| range.start + within.start..range.start + within.end;
        match self {
            Piece::Cells(range) => Piece::Cells(part(range)),
            Piece::Rows(range) => Piece::Rows(part(range)),
            Piece::Item(_) => self.clone(),
        }
    }
}

impl Row {
    pub(super) fn new(class: Class) -> Row {
        Row {
            class,
            len: 0,
            pieces: SmallVec::new(),
        }
    }

    pub(super) fn of(class: Class, pieces: impl IntoIterator<Item = Piece>) -> Row {
        let mut row = Row::new(class);
        pieces.into_iter().for_each(|piece| row.push(piece));
        row
    }

    pub(super) fn push(&mut self, piece: Piece) {
        if piece.len() > 0 {
            self.len += piece.len();
            self.pieces.push(piece);
        }
    }

    /// Appends a stretch of another row.
    pub(super) fn extend(&mut self, other: &Row, stretch: Range<usize>) {
        let mut start = 0;
        for piece in &other.pieces {
            let end = start + piece.len();
            if stretch.start.max(start) < stretch.end.min(end) {
                self.push(
                    piece.cut(stretch.start.max(start) - start..stretch.end.min(end) - start),
                );
            }
            start = end;
        }
    }

    /// The piece that has an item, and where it is in that piece.
    pub(super) fn find(&self, mut index: usize) -> Option<(&Piece, usize)> {
        if self.pieces.len() == self.len {
            return Some((self.pieces.get(index)?, 0));
        }
        for piece in &self.pieces {
            if index < piece.len() {
                return Some((piece, index));
            }
            index -= piece.len();
        }
        None
    }

    pub(super) fn replaced(&self, index: usize, item: Symbol) -> Row {
        let mut row = Row::new(self.class);
        row.extend(self, 0..index);
        row.push(Piece::Item(item));
        row.extend(self, index + 1..self.len);
        row
    }

    /// Whether it is plainly a list of strings or lists.
    pub(super) fn is_board(&self) -> bool {
        let is_row = |piece: &Piece| match piece {
            Piece::Rows(_) | Piece::Item(Symbol::Row(_)) => true,
            Piece::Item(Symbol::Known(value)) => !value.is_integer(),
            _ => false,
        };
        self.class == Class::List && self.pieces.iter().all(is_row)
    }
}
