//! Sums over a list, and counts of its items.

use super::{Tier, folds, pairs};
use crate::arithmetic::{Fold, FoldKind, Prop, Shape, Term};

/// The most counts whose overlaps are spelled out.
const MOST_COUNTS: usize = 4;

impl<'a> Fold<'a> {
    /// Whether its values are 1 and 0.
    fn is_count(&self) -> bool {
        let Shape::Choice(_, yes, no) = self.value.shape() else {
            return false;
        };
        matches!(
            [yes.as_number(), no.as_number()],
            [Some(1), Some(0)] | [Some(0), Some(1)]
        )
    }
}

/// A place other than `except` whose value is positive, and the proposition that it is one.
pub(crate) fn other_positive<'a>(sum: &Fold<'a>, except: Term<'a>) -> (Term<'a>, Prop<'a>) {
    sum.example(|place, value| value.above(0) & !place.equals(except))
}

/// Which places of a count are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    Counted,
    Uncounted,
}

/// That `place` is one of the first `many` places of a kind, and the axiom that there are exactly so
/// many of those: as their end moves on, their number rises by at most 1 at a time.
pub(crate) fn first_places<'a>(
    count: Term<'a>,
    among: Among,
    many: Term<'a>,
    place: Term<'a>,
) -> Option<[Prop<'a>; 2]> {
    let store = count.store();
    let all = count.as_fold(FoldKind::Sum).filter(|own| own.is_count())?;
    let length = all.length.greater(0);
    let is_before = |place: Term<'a>, end: Term<'a>| {
        all.value_at(place)
            .above(0)
            .agrees(store.truth(among == Among::Counted))
            & place.below(end)
    };
    let before = |end| {
        store
            .total(FoldKind::Sum, all.length, |own| is_before(own, end).count())
            .close()
    };
    let (end, fits) = store.place(FoldKind::Example, length + 1, |end| {
        before(end).equals(many)
    });
    let most = match among {
        Among::Counted => count,
        Among::Uncounted => length - count,
    };
    Some([is_before(place, end), many.within(most + 1).implies(fits)])
}

/// A negative sum has a negative value. One that exceeds its value at some place has a positive value elsewhere.
pub(super) fn examples<'a>(nodes: &[Term<'a>]) -> Vec<Prop<'a>> {
    let plain_place = |node: &Term<'a>| match node.shape() {
        Shape::Item(_, place) if matches!(place.shape(), Shape::Variable(_)) => Some(*place),
        _ => None,
    };
    let mut axioms = Vec::new();
    for (sum, fold) in folds(nodes, FoldKind::Sum) {
        axioms.push(sum.at_least(0) | fold.has_negative());
        let nowhere = sum.store().number(-1);
        for place in nodes
            .iter()
            .filter_map(plain_place)
            .take(3)
            .chain([nowhere])
        {
            let own = place.within(fold.length).choose(fold.value_at(place), 0);
            axioms.push(sum.above(own).implies(other_positive(fold, place).1));
        }
        if fold.is_count() {
            let is_missed = fold.example(|_, value| value.below(1)).1;
            axioms.push(sum.at_most(fold.length.greater(0)));
            axioms.push(sum.below(fold.length).implies(is_missed));
        }
    }
    axioms
}

/// A sum of natural numbers is at least any one of them, or any two. A count that misses a place is short of all.
pub(super) fn bounds<'a>(nodes: &[Term<'a>], places: &[Term<'a>], tier: Tier) -> Vec<Prop<'a>> {
    let mut axioms = Vec::new();
    for (sum, fold) in folds(nodes, FoldKind::Sum) {
        let has_negative = fold.has_negative();
        let values = Vec::from_iter(places.iter().map(|&own| (own, fold.value_at(own))));
        for &(place, value) in &values {
            let is_inside = place.within(fold.length);
            axioms.push(is_inside.implies(has_negative | sum.at_least(value)));
            if fold.is_count() {
                axioms.push((is_inside & value.below(1)).implies(sum.below(fold.length)));
            }
        }
        let two = pairs(&values).take(if tier == Tier::Rare { 100 } else { 0 });
        for ((first, value), (second, other)) in two {
            let are_two =
                first.within(fold.length) & second.within(fold.length) & !first.equals(second);
            axioms.push(are_two.implies(has_negative | sum.at_least(value + other)));
        }
    }
    axioms
}

/// The difference of two sums is the sum of the differences, and counts add up from their overlaps.
pub(super) fn relations<'a>(nodes: &[Term<'a>]) -> Vec<Prop<'a>> {
    let sums = folds(nodes, FoldKind::Sum);
    let counts = Vec::from_iter(sums.iter().copied().filter(|own| own.1.is_count()));
    let has_one_length = counts
        .windows(2)
        .all(|pair| pair[0].1.length == pair[1].1.length);
    let has_overlaps = has_one_length && (2..=MOST_COUNTS).contains(&counts.len());
    let mut axioms = if has_overlaps {
        overlaps(&counts)
    } else {
        Vec::new()
    };
    for ((first, own), (second, other)) in pairs(&sums) {
        if own.length == other.length && !(has_overlaps && own.is_count() && other.is_count()) {
            let difference = |place| own.value_at(place) - other.value_at(place);
            let sum = first.store().total(FoldKind::Sum, own.length, difference);
            axioms.push((first - second).equals(sum.close_near(&[])));
        }
    }
    axioms
}

/// Each place lies in just one region of the Venn diagram of some counts.
fn overlaps<'a>(counts: &[(Term<'a>, &Fold<'a>)]) -> Vec<Prop<'a>> {
    let length = counts[0].1.length;
    let store = length.store();
    let size = |region: usize| {
        let is_inside = |place| {
            let sides = counts.iter().enumerate().map(|(bit, (_, fold))| {
                fold.value_at(place)
                    .above(0)
                    .agrees(store.truth(region >> bit & 1 == 1))
            });
            store.all(sides).count()
        };
        store.total(FoldKind::Sum, length, is_inside).close()
    };
    let sizes = Vec::from_iter((0..1 << counts.len()).map(size));
    let adds_up = counts.iter().enumerate().map(|(bit, (count, _))| {
        let regions = (0..sizes.len()).filter(|region| region >> bit & 1 == 1);
        count.equals(store.sum(regions.map(|region| sizes[region])))
    });
    let covers = length.greater(0).equals(store.sum(sizes.iter().copied()));
    adds_up.chain([covers]).collect()
}
