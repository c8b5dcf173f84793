//! The built-in functions, on symbols. One that has no arm here is applied to known values.

use std::rc::Rc;

use super::expressions::is_from_end;
use super::rows::indices;
use super::symbol::{Member, Piece, Row, Symbol};
use super::{Halt, Traced, Tracer};
use crate::cells::layout::{Cell, Cut};
use crate::rules::{Builtin, Class, Expr, Kind, Value, limits, operators};

impl Tracer<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Traced<Symbol> {
        if let (Builtin::Any | Builtin::All, [only]) = (builtin, arguments)
            && let Kind::Each {
                item,
                clauses,
                bare: true,
            } = &only.kind
        {
            let sought = builtin == Builtin::Any;
            return Ok((self.seek(item, clauses, sought)? == sought).into());
        }
        let from_end = arguments.get(1).is_some_and(is_from_end);
        let arguments = self.symbols(arguments)?;
        if !arguments.iter().all(Symbol::is_simple)
            && let Some(result) = self.on_lists(builtin, &arguments, from_end)?
        {
            return Ok(result);
        }
        let is_cheap = matches!(builtin, Builtin::Len | Builtin::Indices | Builtin::At);
        if let Some(first) = arguments
            .first()
            .and_then(Symbol::known)
            .filter(|_| !is_cheap)
        {
            self.spend_on_items(first.len().unwrap_or(0).min(limits::ITEMS))?;
        }
        let budget = self.budget;
        let result = self.lift(&arguments, |values| builtin.apply(values, from_end, budget))?;
        result.known().map(|value| self.weigh(value)).transpose()?;
        Ok(result)
    }

    /// The result, where it can be had without knowing every item.
    fn on_lists(
        &mut self,
        builtin: Builtin,
        arguments: &[Symbol],
        from_end: bool,
    ) -> Traced<Option<Symbol>> {
        let result = match (builtin, arguments) {
            (Builtin::Len, [Symbol::Row(row)]) => Symbol::Known(row.len.into()),
            (Builtin::Indices, [Symbol::Row(row)]) => Symbol::Known(indices(row.len)),
            (Builtin::Any | Builtin::All, [list]) => {
                let sought = builtin == Builtin::Any;
                let is_found = self.finds(list, |this, item| Ok(this.is_true(item)? == sought))?;
                (is_found == sought).into()
            }
            (Builtin::Cells, [Symbol::Row(board)]) if board.is_board() => self.cells(board)?,
            (Builtin::At, [Symbol::Row(board), row, column]) if board.is_board() => {
                self.at(board, row, column)?
            }
            (Builtin::Put, [Symbol::Row(row), place, item]) => {
                self.put(row, place, from_end, item)?
            }
            (Builtin::Drop, [Symbol::Row(row), place]) => {
                let place = self.place(row, place, from_end)?;
                self.spend_on_items(row.pieces.len())?;
                let mut rest = Row::new(row.class);
                rest.extend(row, 0..place);
                rest.extend(row, place + 1..row.len);
                rest.into()
            }
            (Builtin::Join, [Symbol::Row(row)]) => self.join(row)?,
            (Builtin::Reversed, [list @ Symbol::Row(_)]) => {
                let items = self.members(list)?.into_iter().rev();
                Row::of(Class::List, items.map(|member| Piece::Item(member.item))).into()
            }
            (Builtin::Enumerate, [list @ Symbol::Row(_)]) => {
                let items = self.members(list)?.into_iter().enumerate();
                let pairs = items.map(|(index, member)| pair(Symbol::Known(index.into()), member));
                Row::of(Class::List, pairs.map(Piece::Item)).into()
            }
            (Builtin::Indices | Builtin::Enumerate, [Symbol::Sparse(members)]) => {
                self.spend_on_items(4 * members.len())?;
                let indexed = members.iter().enumerate().map(|(index, member)| {
                    let place = Symbol::Place(Rc::clone(members), index);
                    let item = match builtin {
                        Builtin::Indices => place,
                        _ => pair(place, member.clone()),
                    };
                    Member { item, ..*member }
                });
                Symbol::Sparse(indexed.collect())
            }
            (Builtin::Drop, [Symbol::Sparse(members), Symbol::Place(own, place)])
                if Rc::ptr_eq(members, own) =>
            {
                self.spend_on_items(members.len())?;
                let rest = members[..*place].iter().chain(&members[place + 1..]);
                Symbol::Sparse(rest.cloned().collect())
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    fn cells(&mut self, board: &Row) -> Traced<Symbol> {
        let mut pairs = Vec::new();
        for row in 0..board.len {
            let items = self.item(board, row)?;
            let width = self.span(&items)?;
            limits::check_items(width.saturating_add(pairs.len()).saturating_mul(5))?;
            self.spend_on_items(5 * width)?;
            pairs.extend((0..width).map(|column| Value::from(vec![row, column])));
        }
        Ok(Symbol::Known(pairs.into()))
    }

    /// A row or a column as an index, unless it is negative or huge.
    fn coordinate(&mut self, symbol: &Symbol) -> Traced<Option<usize>> {
        let number = operators::integer(&self.force(symbol)?)?.as_i64();
        Ok(number.and_then(|number| usize::try_from(number).ok()))
    }

    fn at(&mut self, board: &Row, row: &Symbol, column: &Symbol) -> Traced<Symbol> {
        let outside = || Ok(Symbol::Known("".into()));
        let row = self.coordinate(row)?.filter(|&row| row < board.len);
        let (Some(row), Some(column)) = (row, self.coordinate(column)?) else {
            return outside();
        };
        self.spend_on_items(board.pieces.len())?;
        if let Some((Piece::Rows(rows), offset)) = board.find(row)
            && let Cut::Rows { width, .. } = self.layout.cut
            && column < width
        {
            return Ok(Symbol::Content(
                ((rows.start + offset) * width + column) as Cell,
            ));
        }
        let items = self.item(board, row)?;
        if column >= self.span(&items)? {
            return outside();
        }
        Ok(self.member(&items, column)?.item)
    }

    fn put(&mut self, list: &Row, place: &Symbol, from_end: bool, item: &Symbol) -> Traced<Symbol> {
        let place = self.force(place)?;
        if place.class() != Class::List {
            let place = self.place(list, &Symbol::Known(place), from_end)?;
            return self.replace(list, place, item);
        }
        if !list.is_board() || place.len() != Some(2) {
            return Err(Halt::Unreadable);
        }
        let row = self.place(list, &Symbol::Known(place.item(0)), false)?;
        let items = self.item(list, row).and_then(|items| self.row(&items))?;
        let column = self.place(&items, &Symbol::Known(place.item(1)), false)?;
        let items = self.replace(&items, column, item)?;
        self.spend_on_items(list.pieces.len())?;
        Ok(list.replaced(row, items).into())
    }

    fn replace(&mut self, row: &Row, place: usize, item: &Symbol) -> Traced<Symbol> {
        self.spend_on_items(4 + row.pieces.len())?;
        if row.class == Class::List {
            // This refuses an item that is nested too deep.
            self.list(std::slice::from_ref(item))?;
        }
        if row.class == Class::List || self.is_one_letter(item)? {
            return Ok(row.replaced(place, item.clone()).into());
        }
        let text = self.row(item)?;
        if text.class != Class::Text {
            return Err(Halt::Unreadable);
        }
        self.spend_on_items(text.pieces.len())?;
        let mut result = Row::new(Class::Text);
        result.extend(row, 0..place);
        result.extend(&text, 0..text.len);
        result.extend(row, place + 1..row.len);
        result.bounded()
    }

    fn join(&mut self, texts: &Row) -> Traced<Symbol> {
        let mut joined = Row::new(Class::Text);
        for index in 0..texts.len {
            let text = self.item(texts, index).and_then(|text| self.row(&text))?;
            if text.class != Class::Text || !joined.is_bounded() {
                return Err(Halt::Unreadable);
            }
            self.spend_on_items(4 + text.pieces.len())?;
            joined.extend(&text, 0..text.len);
        }
        joined.bounded()
    }
}

fn pair(index: Symbol, member: Member) -> Symbol {
    Row::of(Class::List, [index, member.item].map(Piece::Item)).into()
}

impl Row {
    /// Whether it is within the limits of the language, and not huge to hold.
    fn is_bounded(&self) -> bool {
        self.len <= limits::ITEMS && self.pieces.len() <= 1 << 21
    }

    pub(super) fn bounded(self) -> Traced<Symbol> {
        self.is_bounded()
            .then(|| self.into())
            .ok_or(Halt::Unreadable)
    }
}
