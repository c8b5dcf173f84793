//! Loops over lists that need not be built.

use super::draft::{Draft, variable};
use crate::form::{Atom, Condition, Domain, Move, Stage, Term};
use crate::rules::Builtin;

/// The most items of a list that become a move each.
const MOST_ITEMS: usize = 8;

fn lists<'a>(draft: &'a Draft<'_>) -> impl Iterator<Item = (usize, &'a Term)> {
    let domains = draft.lowered.variables.iter().enumerate();
    domains.filter_map(|(index, domain)| match domain {
        Domain::Items(list) => Some((index, list)),
        Domain::Integers => None,
    })
}

/// A comprehension of one loop, as a loop of a move.
struct Unrolled {
    domain: Domain,
    guard: Vec<Condition>,
    item: Term,
}

impl Unrolled {
    fn of(list: &Term, index: usize) -> Option<Unrolled> {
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
        let domain = match source.range_ends() {
            Some([low, high]) => {
                guard.extend([
                    Condition::at_most(&low, &own),
                    Condition::at_most(&own, &high),
                ]);
                Domain::Integers
            }
            None => Domain::Items(source.clone()),
        };
        Some(Unrolled {
            domain,
            guard,
            item: each.item.substitute(&item, &own),
        })
    }
}

/// `for s in [k * k for k in 1..n]`: the loop of the comprehension takes the place of the rule's.
pub(super) fn joined(draft: &Draft<'_>) -> Option<Vec<Move>> {
    lists(draft).find_map(|(index, list)| {
        let unrolled = Unrolled::of(list, index)?;
        let mut lowered = draft.lowered.substitute(index, &unrolled.item);
        lowered.variables[index] = unrolled.domain;
        Some(vec![lowered.guarded(unrolled.guard)])
    })
}

/// `if any(r * r == k for r in 1..k)`: one more loop, which the equation may then solve.
pub(super) fn from_any(draft: &Draft<'_>) -> Option<Vec<Move>> {
    let index = draft.lowered.variables.len();
    draft.loop_conditions().find_map(|(condition, _)| {
        let Condition::Zero(term) = condition.not() else {
            return None;
        };
        let Atom::Call(Builtin::Any, arguments) = term.as_atom()? else {
            return None;
        };
        let mut unrolled = Unrolled::of(&arguments[0], index)?;
        let Atom::Choice(test, values) = unrolled.item.as_atom()? else {
            return None;
        };
        let test = match values.each_ref().map(Term::as_i64) {
            [Some(1), Some(0)] => (**test).clone(),
            [Some(0), Some(1)] => test.not(),
            _ => return None,
        };
        matches!(test, Condition::Zero(_)).then_some(())?;
        unrolled.guard.push(test);
        let mut lowered = draft.exchanged(condition, unrolled.guard);
        lowered.variables.push(unrolled.domain);
        Some(vec![lowered])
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
