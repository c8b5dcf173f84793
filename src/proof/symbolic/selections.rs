//! Indices, slices and comprehensions.

use super::symbol::{LONGEST, List, Lookup, Piece, Sort, Symbol};
use super::{Read, Reader};
use crate::arithmetic::{Prop, Term};
use crate::proof::Construct;
use crate::rules::{Binder, Clause, Expr, Kind};

impl<'a> Reader<'a, '_> {
    /// An index or a bound of a slice, counted from the start.
    fn offset(&mut self, list: &List<'a>, index: &Expr) -> Read<Term<'a>> {
        let number = self.number(index)?;
        if matches!(index.kind, Kind::FromEnd(_)) {
            return Ok(number
                .below(0)
                .choose(list.known_length()? + number, number));
        }
        self.demand(number.at_least(0));
        Ok(number)
    }

    pub(super) fn place(&mut self, list: &List<'a>, index: &Expr) -> Read<Term<'a>> {
        let place = self.offset(list, index)?;
        self.demand(place.within(list.known_length()?));
        Ok(place)
    }

    pub(super) fn slice(
        &mut self,
        list: &List<'a>,
        [start, stop, step]: &[Option<Expr>; 3],
    ) -> Read<List<'a>> {
        let mut offset =
            |bound: &Option<Expr>| bound.as_ref().map(|own| self.offset(list, own)).transpose();
        let [start, stop] = [offset(start)?, offset(stop)?];
        let step = step.as_ref().map(|own| self.number(own)).transpose()?;
        match step.map_or(Some(1), Term::as_number) {
            Some(0) | None => Err(Construct::VariableStep.into()),
            Some(step @ 1..) => list.between(start, stop)?.every(step),
            Some(step) => {
                let last = list.known_length()? - 1;
                let [start, stop] = [start, stop].map(|bound| bound.map(|own| last - own));
                list.reversed()?.between(start, stop)?.every(-step)
            }
        }
    }

    /// It keeps the places and the length of its source, unless it filters that or has more loops.
    pub(super) fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> Read<List<'a>> {
        let store = self.store;
        let Some((clause, rest)) = clauses.split_first() else {
            return Ok(List::of(store, Sort::List, vec![self.symbol(item)?]));
        };
        let (binder, source) = match clause {
            Clause::For(binder, source) => (binder, self.symbol(source)?),
            Clause::Let(binder, value) => {
                let value = self.symbol(value)?;
                return self.with_item(binder, value, store.truth(true), item, rest);
            }
            Clause::If(condition) => {
                let holds = self.holds(condition)?;
                let mut pieces = self
                    .under(holds, |this| this.comprehension(item, rest))?
                    .pieces();
                pieces
                    .iter_mut()
                    .for_each(|own| own.guard = own.guard & holds);
                return Ok(List::unordered(store, pieces));
            }
        };
        let source = source.list()?.as_list();
        let mut pieces = Vec::new();
        for outer in source.pieces() {
            let list =
                self.with_item(binder, outer.item.clone(), outer.is_present(), item, rest)?;
            for inner in list.pieces() {
                if outer.run.is_some() && inner.run.is_some() || pieces.len() > LONGEST {
                    return Err(Construct::NestedLoops.into());
                }
                pieces.push(Piece {
                    run: outer.run.or(inner.run),
                    guard: outer.guard & inner.guard,
                    place: outer.place,
                    item: inner.item,
                });
            }
        }
        if !rest.iter().all(|own| matches!(own, Clause::Let(..))) {
            return Ok(List::unordered(store, pieces));
        }
        let lookup = Lookup::new(store, |place| {
            let list = self.with_item(binder, source.at(place)?, store.truth(false), item, rest)?;
            list.at(store.number(0))
        });
        Ok(List {
            own_pieces: pieces,
            length: source.length,
            lookup,
            ..List::unordered(store, Vec::new())
        })
    }

    /// The rest of a comprehension, where a condition holds and a variable has this value.
    fn with_item(
        &mut self,
        binder: &Binder,
        value: Symbol<'a>,
        condition: Prop<'a>,
        item: &Expr,
        rest: &[Clause],
    ) -> Read<List<'a>> {
        self.under(condition, |this| {
            this.bind(binder, value)?;
            this.comprehension(item, rest)
        })
    }
}
