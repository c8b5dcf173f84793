//! Remembers which miniatures were too large to solve, so that little fuel goes to others like them.

use crate::pattern::Instance;
use crate::rules::Value;

/// For each param and each field: how many items it has, and how large they are in all.
#[derive(Clone)]
pub(super) struct Bulk(Vec<i64>);

/// The least bulks at which search has failed.
#[derive(Default)]
pub(super) struct Frontier(Vec<Bulk>);

/// The most failures that are remembered.
const KEPT: usize = 200;

fn weigh(value: &Value, [items, total]: &mut [i64; 2]) {
    match value {
        Value::List(list) => list.iter().for_each(|item| {
            let mut own = [1, 0];
            weigh(item, &mut own);
            *items += own[0];
            *total = total.saturating_add(own[1]);
        }),
        Value::Int(number) => *total = total.saturating_add(number.saturating_abs()),
        other => *items = items.saturating_add(other.len().unwrap_or(1 << 20).min(1 << 20) as i64),
    }
}

impl Bulk {
    pub(super) fn of(instance: &Instance) -> Bulk {
        let params = &instance.game.params;
        let mut sizes = vec![[0; 2]; params.len() + instance.game.rules().fields.len()];
        params
            .iter()
            .zip(&mut sizes)
            .for_each(|(param, size)| weigh(param, size));
        for part in &instance.parts {
            part.0
                .iter()
                .zip(&mut sizes[params.len()..])
                .for_each(|(field, size)| weigh(field, size));
        }
        sizes.push([instance.parts.len() as i64, 0]);
        Bulk(sizes.concat())
    }

    fn covers(&self, other: &Bulk) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own >= other)
    }

    /// A failure tells against bulks that fall a little short of it too.
    fn nearly_covers(&self, other: &Bulk) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .all(|(own, other)| *own >= other - other / 8)
    }
}

impl Frontier {
    pub(super) fn forbids(&self, bulk: &Bulk) -> bool {
        self.0.iter().any(|failed| bulk.nearly_covers(failed))
    }

    pub(super) fn note_failure(&mut self, bulk: Bulk) {
        self.0.retain(|failed| !failed.covers(&bulk));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        self.0.push(bulk);
    }

    /// Size is not all that makes search hard, so a success can overturn a failure.
    pub(super) fn note_success(&mut self, bulk: &Bulk) {
        self.0.retain(|failed| !bulk.covers(failed));
    }
}
