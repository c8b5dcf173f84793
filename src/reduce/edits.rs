//! Reads a rule that picks one item of a list, and leaves the other items as they are.

use crate::rules::{Binder, Builtin, Clause, Expr, Kind, Op, Rules, Slot, Span};

/// A `for` that goes through the places of a field.
#[derive(Clone)]
pub(super) struct ItemLoop {
    pub(super) field: usize,
    pub(super) index: Slot,
    pub(super) index_name: String,
    /// What `enumerate` binds to the item.
    pub(super) item: Option<Binder>,
}

/// A piece of the list that a move leaves.
#[derive(Clone)]
pub(super) enum Piece {
    /// The items before the one that was picked.
    Before,
    After,
    One(Expr),
    Many(Expr),
}

/// The body of a `let`, in place of its name.
pub(super) fn unnamed<'a>(rules: &'a Rules, expr: &'a Expr) -> &'a Expr {
    let mut expr = expr;
    while let Kind::Let(index) = expr.kind {
        expr = &rules.lets[index].body;
    }
    expr
}

/// The field that is the one argument of a call of `builtin`.
fn field_of(rules: &Rules, builtin: Builtin, expr: &Expr) -> Option<usize> {
    match &unnamed(rules, expr).kind {
        Kind::Call(own, arguments) if *own == builtin => match &arguments[..] {
            [only] => match unnamed(rules, only).kind {
                Kind::Field(field) => Some(field),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

/// The field of `indices(xs)` or of `0..len(xs) - 1`.
fn indexed_field(rules: &Rules, list: &Expr) -> Option<usize> {
    let Kind::Range(ends) = &unnamed(rules, list).kind else {
        return field_of(rules, Builtin::Indices, list);
    };
    let Kind::Binary(Op::Sub, last) = &unnamed(rules, &ends[1]).kind else {
        return None;
    };
    let is_whole = ends[0].number() == Some(0) && last[1].number() == Some(1);
    field_of(rules, Builtin::Len, &last[0]).filter(|_| is_whole)
}

impl ItemLoop {
    pub(super) fn of(rules: &Rules, clause: &Clause) -> Option<ItemLoop> {
        let Clause::For(binder, list) = clause else {
            return None;
        };
        let (field, index, item) = match binder {
            Binder::One { .. } => (indexed_field(rules, list)?, binder, None),
            Binder::Many(binders, _) => match &binders[..] {
                [index, item] => {
                    let field = field_of(rules, Builtin::Enumerate, list)?;
                    (field, index, Some(item.clone()))
                }
                _ => return None,
            },
        };
        let Binder::One { name, slot, .. } = index else {
            return None;
        };
        Some(ItemLoop {
            field,
            index: *slot,
            index_name: name.clone(),
            item,
        })
    }

    pub(super) fn is_index(&self, expr: &Expr) -> bool {
        matches!(expr.kind, Kind::Local(slot) if slot == self.index)
    }

    fn is_next_index(&self, expr: &Expr) -> bool {
        let Kind::Binary(Op::Add, operands) = &expr.kind else {
            return false;
        };
        let [a, b] = &**operands;
        self.is_index(a) && b.number() == Some(1) || a.number() == Some(1) && self.is_index(b)
    }

    /// Whether it is `xs[i]`, or the variable that holds that.
    pub(super) fn is_item(&self, expr: &Expr) -> bool {
        match (&expr.kind, &self.item) {
            (Kind::Index(both), _) => both[0].is_field(self.field) && self.is_index(&both[1]),
            (Kind::Local(slot), Some(Binder::One { slot: own, .. })) => slot == own,
            _ => false,
        }
    }

    /// The pieces of a list that has each of the other items once, in their order.
    pub(super) fn edit(&self, target: &Expr) -> Option<Vec<Piece>> {
        let pieces = self.pieces(target);
        let kept: Vec<&Piece> = pieces
            .iter()
            .filter(|piece| matches!(piece, Piece::Before | Piece::After))
            .collect();
        matches!(kept[..], [Piece::Before, Piece::After]).then_some(pieces)
    }

    fn pieces(&self, list: &Expr) -> Vec<Piece> {
        let is_picked =
            |arguments: &[Expr]| arguments[0].is_field(self.field) && self.is_index(&arguments[1]);
        let whole = || vec![Piece::Many(list.clone())];
        match &list.kind {
            Kind::Binary(Op::Add, both) => both.iter().flat_map(|own| self.pieces(own)).collect(),
            Kind::Call(Builtin::Drop, arguments) if is_picked(arguments) => {
                vec![Piece::Before, Piece::After]
            }
            Kind::Call(Builtin::Put, arguments) if is_picked(arguments) => {
                vec![
                    Piece::Before,
                    Piece::One(arguments[2].clone()),
                    Piece::After,
                ]
            }
            Kind::Slice(own, bounds) if own.is_field(self.field) => match &**bounds {
                [None, Some(end), None] if self.is_index(end) => vec![Piece::Before],
                [Some(start), None, None] if self.is_next_index(start) => vec![Piece::After],
                _ => whole(),
            },
            Kind::List(items) => items.iter().cloned().map(Piece::One).collect(),
            Kind::Const(value) if value.len().is_some_and(|length| length <= 8) => {
                value.items().map(|item| Piece::One(item.into())).collect()
            }
            _ => whole(),
        }
    }

    /// The same loop over these places and items alone.
    pub(super) fn narrowed(&self, places: Vec<(usize, crate::Value)>) -> Clause {
        let index = Binder::One {
            name: self.index_name.clone(),
            slot: self.index,
            span: Span::NOWHERE,
        };
        let turn = |(place, item): (usize, crate::Value)| match self.item {
            Some(_) => vec![place.into(), item].into(),
            None => crate::Value::from(place),
        };
        let list = crate::Value::from_iter(places.into_iter().map(turn));
        let binder = match &self.item {
            Some(item) => Binder::Many(vec![index, item.clone()], Span::NOWHERE),
            None => index,
        };
        Clause::For(binder, list.into())
    }
}
