//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lists<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists {
            items: Vec::new(),
            ends: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    /// The items of all the lists.
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.ends[..])
    }
}

impl Lists<u32> {
    /// For each of `count` numbers, the lists that hold it, in order.
    pub(super) fn inverse(&self, count: usize) -> Lists<u32> {
        let mut ends = vec![0; count];
        for &item in &self.items {
            ends[item as usize] += 1;
        }
        // Each entry starts as the start of its list, and is moved to the end as the list fills.
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut items = vec![0; total];
        for (index, list) in self.iter().enumerate() {
            for &item in list {
                items[ends[item as usize]] = index as u32;
                ends[item as usize] += 1;
            }
        }
        Lists { items, ends }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |last| self.ends[last]);
        &self.items[start..self.ends[index]]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Lists::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
