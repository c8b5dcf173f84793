//! The best place of a fold is at least as good as any other.

use super::folds;
use crate::arithmetic::{FoldKind, Prop, Shape, Term};

/// The places that a formula speaks of: those that it reads or names, and the first.
pub(super) fn of<'a>(nodes: &[Term<'a>]) -> Vec<Term<'a>> {
    let place = |&node: &Term<'a>| match node.shape() {
        Shape::Item(_, place) => Some(*place),
        Shape::Fold(fold) if matches!(fold.kind, FoldKind::Best | FoldKind::Example) => Some(node),
        _ => None,
    };
    let first = nodes.first().map(|own| own.store().number(0));
    let mut places = Vec::from_iter(nodes.iter().filter_map(place).chain(first));
    places.sort_unstable();
    places.dedup();
    places
}

pub(super) fn instances<'a>(nodes: &[Term<'a>], places: &[Term<'a>]) -> Vec<Prop<'a>> {
    let mut axioms = Vec::new();
    for (best, fold) in folds(nodes, FoldKind::Best) {
        let exists = fold.admits(best);
        let greatest = fold.value_at(best);
        // A fold that also reads the next item is about a place and its neighbour.
        let own = Term::ground([fold.guard.node(), fold.value]);
        let shift = |node: &Term<'a>| match node.shape() {
            Shape::Item(_, place) => (*place - fold.index).as_number(),
            _ => None,
        };
        let mut shifts = Vec::from_iter(own.iter().filter_map(shift).chain([0]));
        shifts.sort_unstable();
        shifts.dedup();
        for place in places
            .iter()
            .flat_map(|&own| shifts.iter().map(move |&shift| own - shift))
        {
            let is_no_better = fold.value_at(place).at_most(greatest);
            axioms.push(fold.admits(place).implies(exists & is_no_better));
        }
    }
    axioms
}
