//! What is read off a whole list: sums, extremes, and whether some item passes a test.

use super::symbol::{List, Piece, Run, Sort, Symbol};
use super::{Read, Reader};
use crate::arithmetic::{Fold, FoldKind, Prop, Term};
use crate::proof::Construct;

impl<'a> Run<'a> {
    /// Whether some value of the index makes a proposition true.
    pub(super) fn some(self, holds: Prop<'a>) -> Prop<'a> {
        let store = self.count.store();
        let at = |place| holds.replace(self.index, place);
        if !holds.node().reads(self.index) {
            return self.count.above(0) & holds;
        }
        match store
            .total(FoldKind::Sum, self.count, |place| at(place).count())
            .support()
        {
            Some(places) => store.any(
                places
                    .into_iter()
                    .map(|own| own.within(self.count) & at(own)),
            ),
            None => store.place(FoldKind::Best, self.count, at).1,
        }
    }
}

impl<'a> List<'a> {
    /// Whether some item passes a test.
    pub(super) fn some(
        &self,
        mut passes: impl FnMut(&Symbol<'a>) -> Read<Prop<'a>>,
    ) -> Read<Prop<'a>> {
        let some = |piece: Piece<'a>| {
            let holds = piece.guard & passes(&piece.item)?;
            Ok(piece.run.map_or(holds, |run| run.some(holds)))
        };
        let each = self.pieces().into_iter().map(some);
        Ok(self.store.any(each.collect::<Read<Vec<_>>>()?))
    }

    /// Whether it has an item, and the greatest of its items times a sign.
    pub(super) fn extreme(&self, sign: i128) -> Read<(Prop<'a>, Term<'a>)> {
        let mut best: Option<(Prop<'a>, Term<'a>)> = None;
        for piece in self.elements() {
            let value = piece.item.number()? * sign;
            let (exists, value) = piece.run.map_or((piece.guard, value), |run| {
                let fold = Fold {
                    kind: FoldKind::Best,
                    index: run.index,
                    length: run.count,
                    guard: piece.guard,
                    value,
                };
                let place = fold.close();
                (fold.admits(place), fold.value_at(place))
            });
            best = Some(best.map_or((exists, value), |(existed, earlier)| {
                let stays = existed & exists.implies(earlier.at_least(value));
                (existed | exists, stays.choose(earlier, value))
            }));
        }
        Ok(best.unwrap_or((self.store.truth(false), self.store.number(0))))
    }

    /// Whether some item is less than the one before it.
    pub(super) fn falls(&self) -> Read<Prop<'a>> {
        let run = Run {
            index: self.store.variable("index"),
            count: self.known_length()?,
        };
        let before = self.at(run.index - 1)?.number()?;
        Ok(run.some(run.index.at_least(1) & self.at(run.index)?.number()?.below(before)))
    }
}

impl<'a> Reader<'a, '_> {
    /// The sum or the xor of a value for each item. Pieces whose runs have one count share a fold.
    pub(super) fn total(
        &mut self,
        kind: FoldKind,
        list: &List<'a>,
        mut value: impl FnMut(&mut Self, &Symbol<'a>) -> Read<Term<'a>>,
    ) -> Read<Term<'a>> {
        let store = self.store;
        let join = |terms: Vec<Term<'a>>| match kind {
            FoldKind::Xor => store.xor(terms),
            _ => store.sum(terms),
        };
        let index = store.variable("index");
        let mut totals = Vec::new();
        let mut runs: Vec<(Term<'a>, Vec<Term<'a>>)> = Vec::new();
        for piece in list.pieces().iter().map(|own| own.indexed_by(index)) {
            let own = piece.guard.choose(value(self, &piece.item)?, 0);
            let Some(run) = piece.run else {
                totals.push(own);
                continue;
            };
            match runs.iter_mut().find(|other| other.0 == run.count) {
                Some((_, values)) => values.push(own),
                None => runs.push((run.count, vec![own])),
            }
        }
        for (count, values) in runs {
            let value = join(values);
            totals.push(self.close(store.total(kind, count, |place| value.replace(index, place))));
        }
        Ok(join(totals))
    }

    pub(super) fn length(&mut self, list: &List<'a>) -> Read<Term<'a>> {
        let one = self.store.number(1);
        list.length
            .map_or_else(|| self.total(FoldKind::Sum, list, |_, _| Ok(one)), Ok)
    }

    pub(super) fn is_true(&mut self, symbol: &Symbol<'a>) -> Read<Prop<'a>> {
        match symbol {
            Symbol::Number(term) => Ok(!term.equals(0)),
            Symbol::List(list) => Ok(self.length(list)?.above(0)),
        }
    }

    pub(in crate::proof) fn are_equal(
        &mut self,
        first: &Symbol<'a>,
        second: &Symbol<'a>,
    ) -> Read<Prop<'a>> {
        if let Symbol::Number(number) = first {
            return Ok(number.equals(second.number()?));
        }
        let [first, second] = [first.list()?, second.list()?];
        if first.sort != second.sort {
            return Err(Construct::MixedTypes.into());
        }
        let are_as_long = self.length(first)?.equals(self.length(second)?);
        // The list that is written out, if one is, leads.
        let [leader, other] = match second.written_out() {
            Some(_) => [second, first],
            None => [first, second],
        };
        let mut differences = Vec::new();
        for piece in leader
            .pieces()
            .into_iter()
            .filter(|_| are_as_long.as_truth() != Some(false))
        {
            let twin = other.at(piece.known_place()?)?;
            let differs = piece.guard & !self.are_equal(&piece.item, &twin)?;
            differences.push(piece.run.map_or(differs, |run| run.some(differs)));
        }
        Ok(are_as_long & !self.store.any(differences))
    }

    /// The item of a list that a value stands for: for a string, the code of a letter.
    pub(super) fn as_item(list: &List<'a>, value: &Symbol<'a>) -> Read<Symbol<'a>> {
        match list.sort {
            Sort::List => Ok(value.clone()),
            Sort::Text => Ok(value.letter()?.into()),
        }
    }

    pub(super) fn contains(&mut self, list: &List<'a>, value: &Symbol<'a>) -> Read<Prop<'a>> {
        let item = Reader::as_item(list, value)?;
        match list.ends {
            Some([low, high]) => Ok(item.number()?.at_least(low) & item.number()?.at_most(high)),
            None => list.some(|own| self.are_equal(own, &item)),
        }
    }
}
