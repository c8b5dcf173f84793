//! Stable sorts that share one copy of their code.
//!
//! Each use of a sort of the standard library compiles to several kilobytes, which the page would have to download.
//! Only the sorts of inner loops are worth that.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    fn arrange(&mut self)
    where
        T: Ord;

    /// Works out each key once.
    fn arrange_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange(&mut self)
    where
        T: Ord,
    {
        if !self.is_sorted() {
            let places = order(self.len(), &|a, b| self[a].cmp(&self[b]));
            permute(places, &mut |a, b| self.swap(a, b));
        }
    }

    fn arrange_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys = Vec::from_iter(self.iter().map(key));
            let places = order(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
            permute(places, &mut |a, b| self.swap(a, b));
        }
    }
}

/// The different items, in order.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.arrange();
    items.dedup();
    items
}

/// The places of the items, from the least to the greatest.
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings to each place the item that was at its source.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_stable_sorts_of_the_standard_library() {
        for count in 0..200_usize {
            let items = Vec::from_iter((0..count).map(|at| ((at * at + count) % 13, count - at)));
            let (mut own, mut standard) = (items.clone(), items);
            own.arrange_by(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(own, standard);
            own.arrange();
            standard.sort();
            assert_eq!(own, standard);
        }
    }
}
