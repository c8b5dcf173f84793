//! Operations that make a list of others.

use super::Read;
use super::symbol::{LONGEST, List, Lookup, Piece, Sort, Symbol};
use crate::arithmetic::Term;
use crate::proof::Construct;

impl<'a> List<'a> {
    pub(super) fn known_length(&self) -> Read<Term<'a>> {
        Ok(self.length.ok_or(Construct::Order)?)
    }

    /// A list of the same sort whose pieces are made from these.
    fn rearranged(
        &self,
        length: Option<Term<'a>>,
        piece: impl Fn(Piece<'a>) -> Read<Piece<'a>>,
        item: impl FnOnce(Term<'a>) -> Read<Symbol<'a>>,
    ) -> Read<List<'a>> {
        Ok(List {
            sort: self.sort,
            own_pieces: self.pieces().into_iter().map(piece).collect::<Read<_>>()?,
            length,
            lookup: Lookup::new(self.store, item),
            ..List::unordered(self.store, Vec::new())
        })
    }

    /// Its items, in an order that is not known.
    pub(super) fn shuffled(&self) -> List<'a> {
        List {
            length: self.length,
            ..List::unordered(self.store, self.elements())
        }
    }

    /// A string as the list of its letters.
    pub(super) fn as_list(&self) -> List<'a> {
        match self.sort {
            Sort::List => self.clone(),
            Sort::Text => List {
                own_pieces: self.elements(),
                length: self.length,
                lookup: Lookup::new(self.store, |place| Ok(self.element(self.at(place)?))),
                ..List::unordered(self.store, Vec::new())
            },
        }
    }

    /// A list of letters as a string.
    pub(super) fn joined(&self) -> Read<List<'a>> {
        let letters = self.as_list();
        let piece = |own: Piece<'a>| {
            Ok(Piece {
                item: own.item.letter()?.into(),
                ..own
            })
        };
        let item = |place| Ok(letters.at(place)?.letter()?.into());
        Ok(List {
            sort: Sort::Text,
            ..letters.rearranged(self.length, piece, item)?
        })
    }

    pub(super) fn followed_by(&self, other: &List<'a>) -> Read<List<'a>> {
        if self.sort != other.sort {
            return Err(Construct::MixedTypes.into());
        }
        if self.own_pieces.len() + other.own_pieces.len() > LONGEST {
            return Err(Construct::LongList.into());
        }
        let shifted = |own: Piece<'a>| {
            let place = own
                .place
                .zip(self.length)
                .map(|(place, before)| place + before);
            Ok(Piece { place, ..own })
        };
        let item = |place: Term<'a>| match (self.known_length()?, other.known_length()?) {
            (before, _) if before.as_number() == Some(0) => other.at(place),
            (_, after) if after.as_number() == Some(0) => self.at(place),
            (before, _) => Symbol::choose(
                place.below(before),
                &self.at(place)?,
                &other.at(place - before)?,
            ),
        };
        let length = self
            .length
            .zip(other.length)
            .map(|(own, other)| own + other);
        let mut both = other.rearranged(length, shifted, item)?;
        both.own_pieces.splice(0..0, self.pieces());
        Ok(both)
    }

    pub(super) fn repeated(&self, times: Term<'a>) -> Read<List<'a>> {
        match self.written_out().as_deref() {
            Some([Symbol::Number(only)]) => Ok(List {
                sort: self.sort,
                ..List::table(times.greater(0), |_| *only)
            }),
            _ => Err(Construct::Repetition.into()),
        }
    }

    pub(super) fn reversed(&self) -> Read<List<'a>> {
        let mirror = |place: Term<'a>| Ok(self.known_length()? - place - 1);
        let piece = |own: Piece<'a>| {
            let place = own.known_place().and_then(mirror).ok();
            Ok(Piece { place, ..own })
        };
        self.rearranged(self.length, piece, |place| self.at(mirror(place)?))
    }

    /// The items from one place up to another, either of which may lie outside the list.
    pub(super) fn between(
        &self,
        start: Option<Term<'a>>,
        stop: Option<Term<'a>>,
    ) -> Read<List<'a>> {
        if start.is_none() && stop.is_none() {
            return Ok(self.clone());
        }
        let length = self.known_length()?;
        let skipped = start.map_or(self.store.number(0), |own| own.greater(0));
        let end = stop.map_or(length, |own| own.lesser(length));
        let piece = |own: Piece<'a>| {
            let place = own.known_place()?;
            let is_past_start = start.map(|start| place.at_least(start));
            let is_before_stop = stop.map(|stop| place.below(stop));
            Ok(Piece {
                guard: self
                    .store
                    .all(is_past_start.into_iter().chain(is_before_stop))
                    & own.guard,
                place: Some(place - skipped),
                ..own
            })
        };
        let length = (end - skipped).greater(0);
        Ok(List {
            is_sorted: self.is_sorted,
            ..self.rearranged(Some(length), piece, |place| self.at(place + skipped))?
        })
    }

    /// The first item, and each that is a multiple of `step` after it.
    pub(super) fn every(&self, step: i128) -> Read<List<'a>> {
        if step == 1 {
            return Ok(self.clone());
        }
        let piece = |own: Piece<'a>| {
            let place = own.known_place()?;
            Ok(Piece {
                guard: own.guard & (place % step).at_most(0),
                place: Some(place / step),
                ..own
            })
        };
        let length = (self.known_length()? + (step - 1)) / step;
        self.rearranged(Some(length), piece, |place| self.at(place * step))
    }

    pub(super) fn with_item(&self, place: Term<'a>, new: &Symbol<'a>) -> Read<List<'a>> {
        let item = |own: Term<'a>, old: &Symbol<'a>| Symbol::choose(own.equals(place), new, old);
        let piece = |own: Piece<'a>| {
            Ok(Piece {
                item: item(own.known_place()?, &own.item)?,
                ..own
            })
        };
        self.rearranged(self.length, piece, |own| item(own, &self.at(own)?))
    }

    /// The place must be inside the list.
    pub(super) fn without_item(&self, place: Term<'a>) -> Read<List<'a>> {
        let piece = |own: Piece<'a>| {
            let old = own.known_place()?;
            Ok(Piece {
                guard: own.guard & !old.equals(place),
                place: Some(old.above(place).choose(old - 1, old)),
                ..own
            })
        };
        let item =
            |own: Term<'a>| Symbol::choose(own.below(place), &self.at(own)?, &self.at(own + 1)?);
        Ok(List {
            is_sorted: self.is_sorted,
            ..self.rearranged(Some(self.known_length()? - 1), piece, item)?
        })
    }

    pub(super) fn enumerated(&self, first: Term<'a>) -> Read<List<'a>> {
        let list = self.as_list();
        let pair =
            |place: Term<'a>, item| Symbol::tuple(self.store, vec![(first + place).into(), item]);
        let piece = |own: Piece<'a>| {
            Ok(Piece {
                item: pair(own.known_place()?, own.item.clone()),
                ..own
            })
        };
        list.rearranged(self.length, piece, |place| Ok(pair(place, list.at(place)?)))
    }

    /// It has the pieces of the list that has fewest, of which there must be one.
    pub(super) fn zipped(lists: &[List<'a>]) -> Read<List<'a>> {
        let places = (0..lists.len()).rev();
        let base = places.min_by_key(|&own| lists[own].own_pieces.len());
        let base = base.ok_or(Construct::MixedTypes)?;
        let store = lists[base].store;
        let lengths = lists
            .iter()
            .map(List::known_length)
            .collect::<Read<Vec<_>>>()?;
        let shortest = lengths
            .iter()
            .fold(lengths[base], |all, &own| all.lesser(own));
        let may_end_first =
            |length: &&Term<'a>| length.at_least(lengths[base]).as_truth() != Some(true);
        let tuple = |items: Read<Vec<_>>| Ok(Symbol::tuple(store, items?));
        let piece = |own: Piece<'a>| {
            let place = own.known_place()?;
            let is_inside = lengths
                .iter()
                .filter(may_end_first)
                .map(|&length| place.below(length));
            let item = |list: usize| match list == base {
                true => Ok(own.item.clone()),
                false => lists[list].at(place),
            };
            Ok(Piece {
                guard: own.guard & store.all(is_inside),
                item: tuple((0..lists.len()).map(item).collect())?,
                ..own
            })
        };
        let item = |place| tuple(lists.iter().map(|list| list.at(place)).collect());
        lists[base].rearranged(Some(shortest), piece, item)
    }
}
