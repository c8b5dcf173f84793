//! Loops over lists that need not be built.

use super::draft::{Draft, variable};
use crate::form::{Atom, Condition, Domain, Move, Stage, Term};

/// The most items of a list that become a move each.
const MOST_ITEMS: usize = 8;

fn lists<'a>(draft: &'a Draft<'_>) -> impl Iterator<Item = (usize, &'a Term)> {
    let domains = draft.lowered.variables.iter().enumerate();
    domains.filter_map(|(index, domain)| match domain {
        Domain::Items(list) => Some((index, list)),
        Domain::Integers => None,
    })
}

/// `for s in [k * k for k in 1..n]`: the loop of the comprehension takes the place of the rule's.
pub(super) fn joined(draft: &Draft<'_>) -> Option<Vec<Move>> {
    lists(draft).find_map(|(index, list)| {
        let Atom::Each(each) = list.as_atom()? else {
            return None;
        };
        let [Stage::For(slot, source), filters @ ..] = &each.stages[..] else {
            return None;
        };
        let item = Atom::Item(*slot);
        let own = variable(index);
        let filter = |stage: &Stage| match stage {
            Stage::If(condition) => Some(condition.substitute(&item, &own)),
            Stage::For(..) => None,
        };
        let mut guard: Vec<Condition> = filters.iter().map(filter).collect::<Option<_>>()?;
        let value = each.item.substitute(&item, &own);
        let mut lowered = draft.lowered.substitute(index, &value);
        lowered.variables[index] = match source.range_ends() {
            Some([low, high]) => {
                guard.extend([
                    Condition::at_most(&low, &own),
                    Condition::at_most(&own, &high),
                ]);
                Domain::Integers
            }
            None => Domain::Items(source.clone()),
        };
        Some(vec![lowered.guarded(guard)])
    })
}

/// `for s in [x, y] for k in 1..s`: a move for each item, so that the long loop is the only one.
pub(super) fn by_items(draft: &Draft<'_>) -> Option<Vec<Move>> {
    let count = draft.lowered.variables.len();
    let is_numeric = draft.positions.game().rules().is_numeric();
    lists(draft).find_map(|(index, list)| {
        let items = list.items().filter(|all| all.len() <= MOST_ITEMS)?;
        let of_item = |item: &Term| draft.lowered.without(index, item);
        (is_numeric && (0..count).any(|other| draft.is_long(other)))
            .then(|| items.iter().map(of_item).collect())
    })
}
