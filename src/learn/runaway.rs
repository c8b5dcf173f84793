//! Notices play that runs away: a small question from which the numbers can grow without end.
//!
//! Search cannot settle such questions, so the miniatures that it does settle are no fair sample. A
//! law of them would name a winner where endless play is a draw.

use hashbrown::HashSet;

use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::pattern::Instance;
use crate::rules::Value;

/// The numbers of a small question are no larger.
const SMALL: i64 = 100;
/// Play has run away once it has lasted this long, and a number has grown this large.
const MOVES: usize = 1000;
const GROWN: i64 = 4 * SMALL;
/// A position with more moves is not followed.
const MOST_MOVES: usize = 50;

pub(super) fn is_small(instance: &Instance) -> bool {
    instance.position().is_some() && instance.magnitude() <= Value::Int(SMALL)
}

/// Whether a search that goes toward large numbers finds play that runs away, within the budget.
pub(super) fn runs_away(start: &Instance, budget: &Budget) -> bool {
    let mut seen = HashSet::new();
    let mut waiting = vec![(start.clone(), 0)];
    while let Some((instance, depth)) = waiting.pop() {
        if budget.spend(500).is_err() {
            break;
        }
        let is_new = seen.insert((instance.parts.clone(), instance.mover));
        let Some(position) = instance.position() else {
            continue;
        };
        if !is_new || instance.ending(budget).ok() != Some(None) {
            continue;
        }
        if depth >= MOVES && instance.magnitude() >= Value::Int(GROWN) {
            return true;
        }
        let steps = instance.evaluator(budget).list_moves(position, MOST_MOVES);
        let steps = steps.ok().flatten().unwrap_or_default();
        let mut options: Vec<Instance> = steps.iter().map(|step| instance.after(0, step)).collect();
        options.arrange_by(Instance::magnitude);
        waiting.extend(options.into_iter().map(|option| (option, depth + 1)));
    }
    false
}
