//! The values of the rule language, with terms in place of numbers.

use std::rc::Rc;

use super::Read;
use crate::arithmetic::{Prop, Substitution, Term, Terms};
use crate::arrange::Arrange;
use crate::proof::Construct;
use crate::rules::Value;

/// The most items of a list that is written out.
pub(super) const LONGEST: usize = 160;

#[derive(Clone)]
pub(in crate::proof) enum Symbol<'a> {
    Number(Term<'a>),
    List(Rc<List<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    List,
    /// Its items are code points.
    Text,
}

/// A variable that takes each value from 0 up to a count, which is never negative.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) index: Term<'a>,
    pub(super) count: Term<'a>,
}

/// Some items of a list: one, or one for each value of a run, where the guard holds.
///
/// A run goes over the places of the list that the piece was made from, however the items have
/// moved since. So folds before and after a move have the same terms.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub(super) run: Option<Run<'a>>,
    pub(super) guard: Prop<'a>,
    /// Unknown in a list that was filtered or sorted.
    pub(super) place: Option<Term<'a>>,
    pub(super) item: Symbol<'a>,
}

/// The item at a place, which is a variable.
#[derive(Clone)]
pub(super) struct Lookup<'a> {
    pub(super) place: Term<'a>,
    pub(super) item: Symbol<'a>,
}

#[derive(Clone)]
pub(in crate::proof) struct List<'a> {
    pub(super) store: &'a Terms<'a>,
    pub(super) sort: Sort,
    /// Read them through [`List::pieces`], which captures nothing.
    pub(super) own_pieces: Vec<Piece<'a>>,
    pub(super) length: Option<Term<'a>>,
    pub(super) lookup: Option<Lookup<'a>>,
    /// Its items are the integers from the first of these to the second.
    pub(super) ends: Option<[Term<'a>; 2]>,
    pub(super) is_sorted: bool,
}

impl<'a> From<Term<'a>> for Symbol<'a> {
    fn from(number: Term<'a>) -> Symbol<'a> {
        Symbol::Number(number)
    }
}

impl<'a> From<Prop<'a>> for Symbol<'a> {
    fn from(prop: Prop<'a>) -> Symbol<'a> {
        Symbol::Number(prop.count())
    }
}

impl<'a> From<List<'a>> for Symbol<'a> {
    fn from(list: List<'a>) -> Symbol<'a> {
        Symbol::List(Rc::new(list))
    }
}

impl<'a> Symbol<'a> {
    pub(in crate::proof) fn of(store: &'a Terms<'a>, value: &Value) -> Read<Symbol<'a>> {
        let number = |value: &Value| {
            let number = value.big().and_then(|own| i128::try_from(own).ok());
            number
                .map(|own| store.number(own))
                .ok_or(Construct::HugeNumber)
        };
        Ok(match value {
            Value::Int(_) | Value::Big(_) => number(value)?.into(),
            Value::Range(range) => {
                let first = number(&range.0)?;
                List::range(first, first + number(&range.1)? - 1).into()
            }
            _ if value.len() > Some(LONGEST) => return Err(Construct::LongList.into()),
            Value::Text(text) => {
                let code = |&letter: &char| store.number(u32::from(letter).into()).into();
                List::of(store, Sort::Text, text.iter().map(code).collect()).into()
            }
            Value::List(items) => {
                let items = items.iter().map(|item| Symbol::of(store, item));
                List::of(store, Sort::List, items.collect::<Read<_>>()?).into()
            }
        })
    }

    pub(super) fn tuple(store: &'a Terms<'a>, items: Vec<Symbol<'a>>) -> Symbol<'a> {
        List::of(store, Sort::List, items).into()
    }

    /// Its value, if it holds nothing unknown.
    pub(super) fn constant(&self) -> Option<Value> {
        let list = match self {
            Symbol::Number(term) => {
                return Some(num_bigint::BigInt::from(term.as_number()?).into());
            }
            Symbol::List(list) => list,
        };
        let items = list.written_out()?.into_iter().map(|item| item.constant());
        let letter = |code: Option<Value>| char::from_u32(code?.as_i64()?.try_into().ok()?);
        match list.sort {
            Sort::List => items.collect(),
            Sort::Text => Some(
                items
                    .map(letter)
                    .collect::<Option<String>>()?
                    .as_str()
                    .into(),
            ),
        }
    }

    pub(in crate::proof) fn number(&self) -> Read<Term<'a>> {
        match self {
            Symbol::Number(term) => Ok(*term),
            Symbol::List(_) => Err(Construct::MixedTypes.into()),
        }
    }

    pub(super) fn list(&self) -> Read<&List<'a>> {
        match self {
            Symbol::List(list) => Ok(list),
            Symbol::Number(_) => Err(Construct::MixedTypes.into()),
        }
    }

    /// The code point of a string of one letter.
    pub(super) fn letter(&self) -> Read<Term<'a>> {
        let list = self.list()?;
        match list.written_out().as_deref() {
            Some([only]) if list.sort == Sort::Text => only.number(),
            _ => Err(Construct::Substring.into()),
        }
    }

    /// The first where the condition holds, and otherwise the second.
    pub(super) fn choose(
        condition: Prop<'a>,
        yes: &Symbol<'a>,
        no: &Symbol<'a>,
    ) -> Read<Symbol<'a>> {
        Ok(match (condition.as_truth(), yes, no) {
            (Some(true), ..) => yes.clone(),
            (Some(false), ..) => no.clone(),
            (_, Symbol::Number(yes), Symbol::Number(no)) => condition.choose(*yes, *no).into(),
            _ => List::choose(condition, yes.list()?, no.list()?)?.into(),
        })
    }

    pub(super) fn replaced(&self, change: &mut Substitution<'a>) -> Symbol<'a> {
        let list = match self {
            Symbol::Number(term) => return change.term(*term).into(),
            Symbol::List(list) => list,
        };
        let pieces = list.own_pieces.iter().map(|own| own.replaced(change));
        let replaced = List {
            own_pieces: pieces.collect(),
            length: list.length.map(|own| change.term(own)),
            lookup: list.lookup.as_ref().map(|own| Lookup {
                place: own.place,
                item: own.item.replaced(change),
            }),
            ends: list.ends.map(|ends| ends.map(|own| change.term(own))),
            ..**list
        };
        replaced.into()
    }
}

impl<'a> Piece<'a> {
    fn replaced(&self, change: &mut Substitution<'a>) -> Piece<'a> {
        Piece {
            run: self.run.map(|run| Run {
                index: change.term(run.index),
                count: change.term(run.count),
            }),
            guard: change.prop(self.guard),
            place: self.place.map(|own| change.term(own)),
            item: self.item.replaced(change),
        }
    }

    /// The same items, with this variable as the index of its run.
    pub(super) fn indexed_by(&self, index: Term<'a>) -> Piece<'a> {
        match self.run {
            Some(run) => self.replaced(&mut Substitution::of(run.index, index)),
            None => self.clone(),
        }
    }

    /// That the index of its run has a value which gives an item.
    pub(super) fn is_present(&self) -> Prop<'a> {
        self.run
            .map_or(self.guard, |run| run.index.within(run.count) & self.guard)
    }

    pub(super) fn known_place(&self) -> Read<Term<'a>> {
        Ok(self.place.ok_or(Construct::Order)?)
    }
}

impl<'a> Lookup<'a> {
    pub(super) fn new(
        store: &'a Terms<'a>,
        item: impl FnOnce(Term<'a>) -> Read<Symbol<'a>>,
    ) -> Option<Lookup<'a>> {
        let place = store.variable("place");
        Some(Lookup {
            place,
            item: item(place).ok()?,
        })
    }
}

impl<'a> List<'a> {
    /// A list of which nothing is known but its items.
    pub(super) fn unordered(store: &'a Terms<'a>, mut pieces: Vec<Piece<'a>>) -> List<'a> {
        pieces.iter_mut().for_each(|piece| piece.place = None);
        List {
            store,
            sort: Sort::List,
            own_pieces: pieces,
            length: None,
            lookup: None,
            ends: None,
            is_sorted: false,
        }
    }

    /// A list that is written out.
    pub(super) fn of(store: &'a Terms<'a>, sort: Sort, items: Vec<Symbol<'a>>) -> List<'a> {
        let piece = |(place, item): (i128, &Symbol<'a>)| Piece {
            run: None,
            guard: store.truth(true),
            place: Some(store.number(place)),
            item: item.clone(),
        };
        List {
            sort,
            own_pieces: (0..).zip(&items).map(piece).collect(),
            length: Some(store.number(items.len() as i128)),
            ends: match (&items[..], sort) {
                ([Symbol::Number(only)], Sort::List) => Some([*only; 2]),
                _ => None,
            },
            ..List::unordered(store, Vec::new())
        }
    }

    /// The list with `item` at each place.
    pub(super) fn table(length: Term<'a>, item: impl FnOnce(Term<'a>) -> Term<'a>) -> List<'a> {
        let store = length.store();
        let index = store.variable("place");
        let item = Symbol::Number(item(index));
        let piece = Piece {
            run: Some(Run {
                index,
                count: length,
            }),
            guard: store.truth(true),
            place: Some(index),
            item: item.clone(),
        };
        List {
            own_pieces: vec![piece],
            length: Some(length),
            lookup: Some(Lookup { place: index, item }),
            ..List::unordered(store, Vec::new())
        }
    }

    /// A range of a known, small length is written out.
    pub(super) fn range(low: Term<'a>, high: Term<'a>) -> List<'a> {
        const SHORT: i128 = 16;
        let count = high - low + 1;
        let list = match count.as_number() {
            Some(count @ ..=SHORT) => {
                let items = (0..count).map(|step| (low + step).into());
                List::of(low.store(), Sort::List, items.collect())
            }
            _ if low.store().is_length(count) => List::table(count, |place| low + place),
            _ => List::table(count.greater(0), |place| low + place),
        };
        List {
            ends: Some([low, high]),
            is_sorted: true,
            ..list
        }
    }

    /// Its pieces, each run with a new index.
    pub(super) fn pieces(&self) -> Vec<Piece<'a>> {
        let present = self
            .own_pieces
            .iter()
            .filter(|own| own.guard.as_truth() != Some(false));
        present
            .map(|own| own.indexed_by(self.store.variable("index")))
            .collect()
    }

    /// An item as a loop or an index gives it: a letter is a string.
    pub(super) fn element(&self, item: Symbol<'a>) -> Symbol<'a> {
        match self.sort {
            Sort::List => item,
            Sort::Text => List::of(self.store, Sort::Text, vec![item]).into(),
        }
    }

    /// Like [`List::pieces`], with the items as a loop gives them.
    pub(super) fn elements(&self) -> Vec<Piece<'a>> {
        let mut pieces = self.pieces();
        pieces
            .iter_mut()
            .for_each(|own| own.item = self.element(own.item.clone()));
        pieces
    }

    /// Its items in order, if it is written out.
    pub(super) fn written_out(&self) -> Option<Vec<Symbol<'a>>> {
        let present = self
            .own_pieces
            .iter()
            .filter(|own| own.guard.as_truth() != Some(false));
        let placed = |piece: &Piece<'a>| {
            piece.guard.as_truth().filter(|_| piece.run.is_none())?;
            Some((piece.place?.as_number()?, piece.item.clone()))
        };
        let mut items = present.map(placed).collect::<Option<Vec<_>>>()?;
        items.arrange_by(|own| own.0);
        Some(items.into_iter().map(|own| own.1).collect())
    }

    /// The item at a place, which must be inside the list for the result to mean anything.
    pub(super) fn at(&self, place: Term<'a>) -> Read<Symbol<'a>> {
        let Some(items) = self.written_out() else {
            let lookup = self.lookup.as_ref().ok_or(Construct::Order)?;
            return Ok(lookup
                .item
                .replaced(&mut Substitution::of(lookup.place, place)));
        };
        let last = items.last().cloned().unwrap_or(self.store.number(0).into());
        let mut earlier = items.iter().enumerate().rev().skip(1);
        earlier.try_fold(last, |later, (own, item)| {
            Symbol::choose(place.at_most(own as i128), item, &later)
        })
    }

    fn choose(condition: Prop<'a>, yes: &List<'a>, no: &List<'a>) -> Read<List<'a>> {
        let store = yes.store;
        if yes.sort != no.sort {
            return Err(Construct::MixedTypes.into());
        }
        let choose = |(yes, no): (Term<'a>, Term<'a>)| condition.choose(yes, no);
        let ends = yes
            .ends
            .zip(no.ends)
            .map(|(a, b)| [(a[0], b[0]), (a[1], b[1])].map(choose));
        if let Some((first, second)) = yes.written_out().zip(no.written_out())
            && first.len() == second.len()
        {
            let items = first
                .iter()
                .zip(&second)
                .map(|(a, b)| Symbol::choose(condition, a, b));
            return Ok(List {
                ends,
                ..List::of(store, yes.sort, items.collect::<Read<_>>()?)
            });
        }
        let only_if = |list: &List<'a>, holds: Prop<'a>| {
            let pieces = list.pieces().into_iter();
            pieces.map(move |own| Piece {
                guard: own.guard & holds,
                ..own
            })
        };
        Ok(List {
            store,
            sort: yes.sort,
            own_pieces: only_if(yes, condition)
                .chain(only_if(no, !condition))
                .collect(),
            length: yes.length.zip(no.length).map(choose),
            lookup: Lookup::new(store, |place| {
                Symbol::choose(condition, &yes.at(place)?, &no.at(place)?)
            }),
            ends,
            is_sorted: yes.is_sorted && no.is_sorted,
        })
    }
}
