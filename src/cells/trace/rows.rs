//! Strings and lists whose items are symbols.

use std::rc::Rc;
use std::sync::Arc;

use super::expressions::is_letter;
use super::symbol::{Member, Piece, Row, Symbol};
use super::{Halt, Traced, Tracer};
use crate::cells::layout::{Cell, Cut};
use crate::rules::operators::{self, Index};
use crate::rules::{Class, Cmp, Value};

/// The most cells that are fixed to learn the value of one list. Each at least doubles the cases.
const FORCED: usize = 12;
/// The longest known list that is joined to symbols.
const LONGEST: usize = 1 << 21;

pub(super) fn indices(len: usize) -> Value {
    Value::range(&0.into(), &(len as i64 - 1).into())
}

impl Tracer<'_> {
    /// The count of the members of a list, whether they are there or not.
    pub(super) fn span(&self, list: &Symbol) -> Traced<usize> {
        match list {
            Symbol::Known(value) => value.len().ok_or(Halt::Unreadable),
            Symbol::Row(row) => Ok(row.len),
            Symbol::Sparse(members) => Ok(members.len()),
            _ => Err(Halt::Unreadable),
        }
    }

    /// One of those members.
    pub(super) fn member(&mut self, list: &Symbol, index: usize) -> Traced<Member> {
        let item = match list {
            Symbol::Known(value) => Symbol::Known(value.item(index)),
            Symbol::Row(row) => self.item(row, index)?,
            Symbol::Sparse(members) => return Ok(members[index].clone()),
            _ => return Err(Halt::Unreadable),
        };
        Ok(Member { guard: None, item })
    }

    pub(super) fn members(&mut self, list: &Symbol) -> Traced<Vec<Member>> {
        let list = self.walkable(list.clone())?;
        let span = Some(self.span(&list)?).filter(|&span| span <= LONGEST);
        let span = span.ok_or(Halt::Unreadable)?;
        self.spend_on_items(span)?;
        (0..span).map(|index| self.member(&list, index)).collect()
    }

    /// The same list, in a form that has members.
    pub(super) fn walkable(&mut self, list: Symbol) -> Traced<Symbol> {
        match list.cell() {
            Some(_) => self.force(&list).map(Symbol::Known),
            None => Ok(list),
        }
    }

    pub(super) fn is_there(&mut self, member: &Member) -> Traced<bool> {
        member.guard.map_or(Ok(true), |guard| self.decide(guard))
    }

    pub(super) fn item(&mut self, row: &Row, index: usize) -> Traced<Symbol> {
        if row.pieces.len() < row.len {
            self.spend(row.pieces.len() as u64)?;
        }
        Ok(match (row.find(index), self.layout.cut) {
            (Some((Piece::Item(item), _)), _) => item.clone(),
            (Some((Piece::Cells(cells), offset)), _) => {
                Symbol::Content((cells.start + offset) as Cell)
            }
            (Some((Piece::Rows(rows), offset)), Cut::Rows { class, width }) => {
                let start = (rows.start + offset) * width;
                Row::of(class, [Piece::Cells(start..start + width)]).into()
            }
            _ => return Err(Halt::Unreadable),
        })
    }

    /// Whether some item of a list passes a test.
    pub(super) fn finds(
        &mut self,
        list: &Symbol,
        test: impl Fn(&mut Self, &Symbol) -> Traced<bool>,
    ) -> Traced<bool> {
        for index in 0..self.span(list)? {
            self.spend_on_items(1)?;
            let member = self.member(list, index)?;
            // Whether an item is there matters only if it may pass.
            let is_irrelevant = match member.guard {
                Some(guard) if self.settled(guard).is_none() => {
                    self.trial(guard, |this| test(this, &member.item))? == Some(false)
                }
                _ => false,
            };
            if !is_irrelevant && self.is_there(&member)? && test(self, &member.item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn equals(&mut self, row: &Row, known: &Value) -> Traced<bool> {
        if row.class != known.class() || Some(row.len) != known.len() {
            return Ok(false);
        }
        for index in 0..row.len {
            self.spend_on_items(1)?;
            let item = self.item(row, index)?;
            let is_equal = match (item.cell(), known) {
                (Some(cell), Value::Text(text)) => {
                    let is_same = |own: &Value| {
                        Ok(matches!(own, Value::Text(own) if own[..] == text[index..=index]))
                    };
                    self.decide(self.passes(cell, &item, is_same)?)?
                }
                _ => self.is_so(Cmp::Eq, &item, &Symbol::Known(known.item(index)))?,
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn force_list(&mut self, list: &Symbol) -> Traced<Value> {
        let depth = self.trail.len();
        let mut items = Vec::new();
        for index in 0..self.span(list)? {
            let member = self.member(list, index)?;
            if self.is_there(&member)? {
                items.push(self.force(&member.item)?);
            }
            self.spend_on_items(2)?;
            if self.trail.len() > depth + FORCED {
                return Err(Halt::Unreadable);
            }
        }
        let value = match list {
            Symbol::Row(row) if row.class == Class::Text => {
                let letters = items.iter().filter_map(Value::as_text).collect::<String>();
                Value::Text(Arc::new(letters.chars().collect()))
            }
            _ => items.into(),
        };
        self.weigh(&value).map(|()| value)
    }

    /// Whether a symbol is one letter of a string in every case.
    pub(super) fn is_one_letter(&self, symbol: &Symbol) -> Traced<bool> {
        match symbol.cell() {
            Some(cell) => {
                let letter = self.passes(cell, symbol, |value| Ok(is_letter(value)))?;
                Ok(self.settled(letter) == Some(true))
            }
            None => Ok(symbol.known().is_some_and(is_letter)),
        }
    }

    /// A string or a list as a row.
    pub(super) fn row(&mut self, symbol: &Symbol) -> Traced<Rc<Row>> {
        let row = match symbol {
            Symbol::Row(row) => return Ok(Rc::clone(row)),
            _ if self.is_one_letter(symbol)? => Row::of(Class::Text, [Piece::Item(symbol.clone())]),
            _ => {
                let value = self.force(symbol)?;
                let len = value.len().filter(|&len| len <= LONGEST);
                self.spend_on_items(4 * len.ok_or(Halt::Unreadable)?)?;
                let items = value.items().map(Symbol::Known);
                Row::of(value.class(), items.map(Piece::Item))
            }
        };
        Ok(Rc::new(row))
    }

    pub(super) fn concatenate(&mut self, left: &Symbol, right: &Symbol) -> Traced<Symbol> {
        let both = [left, right];
        if both.iter().any(|one| matches!(one, Symbol::Sparse(_))) {
            let mut members = Vec::new();
            for one in both {
                if !matches!(one, Symbol::Sparse(_)) && self.row(one)?.class != Class::List {
                    return Err(Halt::Unreadable);
                }
                members.extend(self.members(one)?);
            }
            return Ok(Symbol::Sparse(members.into()));
        }
        let left = self.row(left)?;
        let right = self.row(right)?;
        if left.class != right.class {
            return Err(Halt::Unreadable);
        }
        self.spend_on_items(left.pieces.len() + right.pieces.len())?;
        Row::of(left.class, left.pieces.iter().chain(&right.pieces).cloned()).bounded()
    }

    /// An index counted from the start, and in range.
    pub(super) fn place(&mut self, row: &Row, index: &Symbol, from_end: bool) -> Traced<usize> {
        let place = match self.force(index)? {
            Value::Int(place) if (0..row.len as i64).contains(&place) => Some(place),
            other => operators::place(&indices(row.len), &(other, from_end))?.as_i64(),
        };
        place.map(|place| place as usize).ok_or(Halt::Unreadable)
    }

    pub(super) fn index(&mut self, list: Symbol, index: Symbol, from_end: bool) -> Traced<Symbol> {
        match (&list, &index) {
            (Symbol::Row(row), _) => {
                let place = self.place(row, &index, from_end)?;
                self.item(row, place)
            }
            (Symbol::Sparse(members), Symbol::Place(own, place)) if Rc::ptr_eq(members, own) => {
                Ok(members[*place].item.clone())
            }
            (Symbol::Known(list), Symbol::Known(index)) => Ok(Symbol::Known(operators::index(
                list,
                &(index.clone(), from_end),
            )?)),
            _ => self.lift(&[list, index], |both| {
                operators::index(&both[0], &(both[1].clone(), from_end))
            }),
        }
    }

    pub(super) fn slice(&mut self, list: &Symbol, bounds: [Option<Index>; 3]) -> Traced<Symbol> {
        let Symbol::Row(row) = list else {
            let slice = operators::slice(&self.force(list)?, bounds)?;
            self.weigh(&slice)?;
            return Ok(Symbol::Known(slice));
        };
        self.spend_on_items(row.pieces.len())?;
        let plain = |bound: &Option<Index>, absent: usize| match bound {
            Some((bound, _)) => usize::try_from(bound.as_i64()?).ok(),
            None => Some(absent),
        };
        let mut slice = Row::new(row.class);
        match (plain(&bounds[0], 0), plain(&bounds[1], row.len), &bounds[2]) {
            (Some(start), Some(stop), None) => slice.extend(row, start..stop),
            _ => {
                let places = operators::slice(&indices(row.len), bounds)?;
                self.spend_on_items(4 * places.len().unwrap_or(0))?;
                for place in places.items().filter_map(|place| place.as_i64()) {
                    slice.push(Piece::Item(self.item(row, place as usize)?));
                }
            }
        }
        Ok(slice.into())
    }
}
