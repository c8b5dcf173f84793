//! Folds: all that can be said of a whole list is said with these.

use super::{Prop, Shape, Substitution, Term, Terms, Variable};
use crate::arrange::Arrange;

/// A stretch of places is taken out of a fold only if it is this short.
const WIDEST_GAP: i128 = 4;
const MOST_GAPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FoldKind {
    Sum,
    Xor,
    /// A place that meets the guard, and has the greatest value among those. Any number if there is none.
    Best,
    /// Like `Best`, where all values are equal. No axiom says that it is found whenever there is one,
    /// so it serves to name what another axiom shows to exist.
    Example,
}

/// Goes through the places from 0 up to `length`. Sums and xors have no guard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fold<'a> {
    pub(crate) kind: FoldKind,
    pub(crate) index: Term<'a>,
    pub(crate) length: Term<'a>,
    pub(crate) guard: Prop<'a>,
    pub(crate) value: Term<'a>,
}

/// A few neighbouring places, outside which some inequalities of the index all say the same.
struct Gap<'a> {
    places: Vec<Term<'a>>,
    inequalities: Vec<Prop<'a>>,
    common: Prop<'a>,
}

impl<'a> Terms<'a> {
    /// The sum or the xor of `value` at each place.
    pub(crate) fn total(
        &'a self,
        kind: FoldKind,
        length: Term<'a>,
        value: impl FnOnce(Term<'a>) -> Term<'a>,
    ) -> Fold<'a> {
        let index = self.variable("index");
        Fold {
            kind,
            index,
            length,
            guard: self.truth(true),
            value: value(index),
        }
    }

    /// A place that passes a test, and the proposition that it does.
    pub(crate) fn place(
        &'a self,
        kind: FoldKind,
        length: Term<'a>,
        passes: impl FnOnce(Term<'a>) -> Prop<'a>,
    ) -> (Term<'a>, Prop<'a>) {
        let index = self.variable("index");
        let fold = Fold {
            kind,
            index,
            length,
            guard: passes(index),
            value: self.number(0),
        };
        let place = fold.close();
        (place, fold.admits(place))
    }
}

impl<'a> Term<'a> {
    pub(crate) fn as_fold(self, kind: FoldKind) -> Option<&'a Fold<'a>> {
        match self.shape() {
            Shape::Fold(fold) if fold.kind == kind => Some(fold),
            _ => None,
        }
    }
}

impl<'a> Fold<'a> {
    pub(crate) fn value_at(&self, place: Term<'a>) -> Term<'a> {
        self.value.replace(self.index, place)
    }

    /// That this is one of its places, and meets its guard.
    pub(crate) fn admits(&self, place: Term<'a>) -> Prop<'a> {
        place.within(self.length) & self.guard.replace(self.index, place)
    }

    /// Its result. The index must be a free variable that nothing outside it reads.
    pub(crate) fn close(self) -> Term<'a> {
        let store = self.length.store();
        let count = self.length.greater(0);
        match self.kind {
            FoldKind::Sum if !self.value.reads(self.index) => return count * self.value,
            FoldKind::Xor if !self.value.reads(self.index) => {
                return (count % 2).above(0).choose(self.value, 0);
            }
            _ => {}
        }
        let depth = self.guard.0.0.folds.max(self.value.0.folds);
        let index = store.intern(Shape::Variable(Variable::Bound(depth)));
        let mut binding = Substitution::of(self.index, index);
        store.intern(Shape::Fold(Fold {
            index,
            guard: binding.prop(self.guard),
            value: binding.term(self.value),
            ..self
        }))
    }

    /// The result of a sum or a xor, written with one of the `known` folds where it differs from
    /// that at a few places only. That is how a fold after a move is tied to the one before.
    pub(crate) fn close_near(self, known: &[Term<'a>]) -> Term<'a> {
        let (inner, at_ends) = self.gaps();
        let count = inner.len();
        let gaps = Vec::from_iter(inner.into_iter().chain(at_ends).take(MOST_GAPS));
        let mut choices = Vec::from_iter(0..1_u32 << gaps.len());
        choices.arrange_by(|choice| choice.count_ones());
        for choice in choices {
            let chosen = (0..gaps.len()).filter(|gap| choice >> gap & 1 == 1);
            let chosen = Vec::from_iter(chosen.map(|gap| &gaps[gap]));
            let plain = self.without(&chosen);
            if !plain.value.reads(self.index) || known.contains(&plain.close()) {
                return self.corrected(plain, &chosen);
            }
        }
        let chosen = Vec::from_iter(gaps.iter().take(count));
        self.corrected(self.without(&chosen), &chosen)
    }

    /// A few places, if its value is 0 at all others.
    pub(crate) fn support(self) -> Option<Vec<Term<'a>>> {
        let (inner, at_ends) = self.gaps();
        let gaps = Vec::from_iter(inner.iter().chain(&at_ends));
        let places = gaps.iter().flat_map(|gap| gap.places.iter().copied());
        (self.without(&gaps).value.as_number() == Some(0)).then(|| places.collect())
    }

    /// Each term that the value compares the index with, as in "index ≥ term".
    fn thresholds(&self) -> Vec<Term<'a>> {
        let threshold = |node: Term<'a>| {
            let Shape::Natural(sum) = *node.shape() else {
                return None;
            };
            let candidates = [self.index - sum, self.index + sum + 1];
            candidates.into_iter().find(|own| !own.reads(self.index))
        };
        let nodes = Term::ground([self.value]).into_iter();
        let nodes = nodes.filter(|node| node.reads(self.index));
        nodes.filter_map(threshold).collect()
    }

    /// The gaps between thresholds that lie close together, and those between a threshold and an end.
    fn gaps(&self) -> (Vec<Gap<'a>>, Vec<Gap<'a>>) {
        let store = self.length.store();
        let mut thresholds = self.thresholds();
        let stem = |term: &Term<'a>| *term - term.as_sum().0;
        thresholds.arrange_by(|own| (stem(own), own.as_sum().0));
        let mut inner = Vec::new();
        let mut at_ends = Vec::new();
        for group in thresholds.chunk_by(|a, b| stem(a) == stem(b)) {
            let gap = |from: Term<'a>, to: Term<'a>, common: Prop<'a>| {
                let width = (to - from).as_number().filter(|&own| own <= WIDEST_GAP)?;
                Some(Gap {
                    places: (0..width).map(|step| from + step).collect(),
                    inequalities: group.iter().map(|&own| self.index.at_least(own)).collect(),
                    common,
                })
            };
            let first = group[0];
            let last = group[group.len() - 1];
            let at_end = gap(store.number(0), last, store.truth(true))
                .or_else(|| gap(first, self.length, store.truth(false)));
            match at_end {
                Some(at_end) => at_ends.push(at_end),
                None if first != last => inner.extend(gap(first, last, self.index.at_least(last))),
                None => {}
            }
        }
        (inner, at_ends)
    }

    /// A plainer fold that has the same value at every place outside the gaps.
    fn without(self, gaps: &[&Gap<'a>]) -> Fold<'a> {
        let store = self.length.store();
        let mut value = self.value;
        for gap in gaps {
            let assume = |value: Term<'a>, holds: Prop<'a>| {
                let inequalities = gap.inequalities.iter();
                let with = |all: Substitution<'a>, &own| all.with_prop(own, holds);
                inequalities.fold(Substitution::default(), with).term(value)
            };
            let [after, before] = [true, false].map(|holds| assume(value, store.truth(holds)));
            value = match after == before {
                true => after,
                false => assume(value, gap.common),
            };
        }
        Fold { value, ..self }
    }

    /// The result of a plainer fold, put right at the places of the gaps.
    fn corrected(self, plain: Fold<'a>, gaps: &[&Gap<'a>]) -> Term<'a> {
        let store = self.length.store();
        let places = Vec::from_iter(gaps.iter().flat_map(|gap| gap.places.iter().copied()));
        let mut result = plain.close();
        for (count, &place) in places.iter().enumerate() {
            let repeats = places[..count].iter().map(|&own| place.equals(own));
            let counts = place.within(self.length) & !store.any(repeats);
            let right = self.value_at(place);
            let wrong = plain.value_at(place);
            result = match self.kind {
                FoldKind::Xor => counts.choose(result ^ wrong ^ right, result),
                _ => result + counts.choose(right - wrong, 0),
            };
        }
        result
    }
}
