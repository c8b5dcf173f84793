//! Finds a move in a very long list, where each move that is tried costs a pass over it.
//!
//! A few passes pick out the places at which a move is likely, and the amounts by which their items should change.

use super::Instance;
use super::steer::{Search, guided_step};
use crate::budget::Budget;
use crate::rules::{Position, Step, Value};

/// With more items than this, a list is long.
const LONG: usize = 256;

/// A place in the list, and the numbers that a loop may need to change its item.
struct Proposal {
    place: usize,
    /// Without any, the ends of each range are tried.
    amounts: Vec<Value>,
}

/// The longest list of a position, if it is that long.
pub(super) fn long_list(position: &Position) -> Option<&[Value]> {
    let lists = position.0.iter().filter_map(Value::as_list);
    let longest = lists.max_by_key(|list| list.len())?;
    (longest.len() > LONG).then_some(longest)
}

/// The first even and the first odd place at which a xor with `change` lowers a number, and by how much.
fn lowerable(
    numbers: impl Iterator<Item = i64> + Clone,
    change: i64,
) -> impl Iterator<Item = (usize, i64)> {
    (0..2).filter_map(move |parity| {
        let mut places = numbers.clone().enumerate().skip(parity).step_by(2);
        let (place, number) = places.find(|&(_, own)| (0..own).contains(&(own ^ change)))?;
        Some((place, number - (number ^ change)))
    })
}

/// To lower an item or a gap between items so that its xor with the others changes.
fn by_xor(items: &[i64], change: i64) -> Vec<Proposal> {
    let moved = |place: usize, by: i64| Proposal {
        place,
        amounts: vec![
            by.saturating_abs().into(),
            items[place].saturating_add(by).into(),
        ],
    };
    let lowered = lowerable(items.iter().copied(), change);
    let mut proposals = Vec::from_iter(lowered.map(|(place, by)| moved(place, -by)));
    for spacing in [1, 0].into_iter().filter(|_| items.is_sorted()) {
        let before = std::iter::once(&0).chain(items);
        let gaps = items.iter().zip(before);
        let gaps = gaps.map(|(item, before)| item.saturating_sub(*before).saturating_sub(spacing));
        for (place, by) in lowerable(gaps, change) {
            proposals.push(moved(place, -by));
            proposals.extend(place.checked_sub(1).map(|before| moved(before, by)));
        }
    }
    proposals
}

/// The places that laws single out most often.
fn special_places(items: &[i64]) -> Vec<usize> {
    let places = || 0..items.len();
    let mut special = vec![Some(0), Some(items.len() - 1), Some(1)];
    special.push(places().max_by_key(|&place| items[place]));
    special.push(places().min_by_key(|&place| items[place]));
    for least in [1, 2] {
        special.push(places().find(|&place| items[place] >= least));
        special.push(places().rfind(|&place| items[place] >= least));
    }
    for parity in [0, 1] {
        special.push(places().find(|&place| items[place] > 0 && items[place] % 2 == parity));
    }
    let mut distinct = Vec::new();
    for place in special.into_iter().flatten() {
        if !distinct.contains(&place) {
            distinct.push(place);
        }
    }
    distinct
}

fn try_proposal(
    instance: &Instance,
    (part, items): (usize, &[i64]),
    proposal: &Proposal,
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Search {
    let is_near_length = |number: i64| number.abs_diff(items.len() as i64) <= 4;
    let guide = |lists: &[Value], _: bool| {
        let Some((low, count)) = lists[0].as_range() else {
            return Vec::new();
        };
        let high = low.plus(count).minus(&1.into());
        let is_of_places = count.as_i64().is_some_and(is_near_length);
        let mut picks = Vec::from_iter(is_of_places.then(|| proposal.place.into()));
        if !is_of_places || is_near_length(items[proposal.place]) {
            picks.extend_from_slice(&proposal.amounts);
            if proposal.amounts.is_empty() {
                picks.extend([low.clone(), high.minus(&1.into()), high]);
            }
        }
        picks
    };
    guided_step(instance, part, (&guide, 0), budget, accepts)
}

/// A move in a part that has a long list, by which the law's terms are likely to change as one of `changes` says.
pub(super) fn find_step(
    instance: &Instance,
    part: usize,
    changes: &[Value],
    budget: &Budget,
    accepts: &mut dyn FnMut(&Step) -> bool,
) -> Search {
    let list = long_list(&instance.parts[part]);
    let Some(items) =
        list.and_then(|list| list.iter().map(Value::as_i64).collect::<Option<Vec<_>>>())
    else {
        return Search::Fruitless;
    };
    let changes = changes
        .iter()
        .filter_map(Value::as_i64)
        .filter(|&own| own > 0);
    let special = std::iter::once_with(|| special_places(&items)).flatten();
    let special = special.map(|place| Proposal {
        place,
        amounts: Vec::new(),
    });
    for proposal in changes.flat_map(|own| by_xor(&items, own)).chain(special) {
        match try_proposal(instance, (part, &items), &proposal, budget, accepts) {
            Search::Fruitless => {}
            other => return other,
        }
    }
    Search::Fruitless
}
