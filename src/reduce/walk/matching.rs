//! Maximum matchings of an undirected graph, by Edmonds's method of shrinking odd cycles.

use std::collections::VecDeque;

use crate::budget::{Budget, Stop};

/// The fuel for looking at one edge.
const EDGE: u64 = 12;

pub(super) struct Matching<'a> {
    neighbours: &'a [Vec<usize>],
    mate: Vec<Option<usize>>,
    /// In the present search: the vertex before this one on an alternating path from the root.
    before: Vec<Option<usize>>,
    /// Leads toward the base of the shrunken cycle that a vertex is in.
    base: Vec<usize>,
    /// Whether a path of even length reaches it.
    is_even: Vec<bool>,
    /// The last walk toward the root that passed it.
    walked: Vec<u64>,
    walks: u64,
    /// The vertices whose marks the present search has changed.
    touched: Vec<usize>,
    /// No later path can pass through a vertex that a failed search has reached.
    is_settled: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// A maximum matching of the graph without the vertex `absent`, to which no edge may lead.
    pub(super) fn without(
        neighbours: &'a [Vec<usize>],
        absent: usize,
        budget: &Budget,
    ) -> Result<Matching<'a>, Stop> {
        let count = neighbours.len();
        let mut matching = Matching {
            neighbours,
            mate: vec![None; count],
            before: vec![None; count],
            base: (0..count).collect(),
            is_even: vec![false; count],
            walked: vec![0; count],
            walks: 0,
            touched: Vec::new(),
            is_settled: vec![false; count],
        };
        for vertex in (0..count).filter(|&vertex| vertex != absent) {
            if matching.mate[vertex].is_none() {
                matching.cover(vertex, budget)?;
            }
        }
        // A path from the absent vertex may yet end in what was settled.
        matching.is_settled.fill(false);
        Ok(matching)
    }

    /// Enlarges the matching by a path from a vertex that has no mate, if it can, and gives its mate.
    pub(super) fn cover(&mut self, root: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
        let mut end = self.path_from(root, budget)?;
        while let Some(vertex) = end
            && let Some(before) = self.before[vertex]
        {
            end = self.mate[before].replace(vertex);
            self.mate[vertex] = Some(before);
        }
        for vertex in self.touched.drain(..) {
            self.before[vertex] = None;
            self.base[vertex] = vertex;
            self.is_even[vertex] = false;
            self.is_settled[vertex] = self.mate[root].is_none();
        }
        Ok(self.mate[root])
    }

    /// The far end of an alternating path to another vertex that has no mate.
    fn path_from(&mut self, root: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
        let mut waiting = VecDeque::new();
        self.reach(root, &mut waiting);
        while let Some(vertex) = waiting.pop_front() {
            let neighbours = &self.neighbours[vertex];
            budget.spend(EDGE * (4 + neighbours.len() as u64))?;
            for &next in neighbours {
                if self.is_settled[next] || self.base_of(vertex) == self.base_of(next) {
                    continue;
                }
                if self.is_even[next] {
                    let base = self.meeting(vertex, next);
                    self.shrink(vertex, next, base, &mut waiting);
                    self.shrink(next, vertex, base, &mut waiting);
                } else if self.before[next].is_none() {
                    self.before[next] = Some(vertex);
                    self.touched.push(next);
                    match self.mate[next] {
                        Some(mate) => self.reach(mate, &mut waiting),
                        None => return Ok(Some(next)),
                    }
                }
            }
        }
        Ok(None)
    }

    fn reach(&mut self, vertex: usize, waiting: &mut VecDeque<usize>) {
        if !std::mem::replace(&mut self.is_even[vertex], true) {
            self.touched.push(vertex);
            waiting.push_back(vertex);
        }
    }

    fn base_of(&mut self, vertex: usize) -> usize {
        let mut vertex = vertex;
        while self.base[vertex] != vertex {
            self.base[vertex] = self.base[self.base[vertex]];
            vertex = self.base[vertex];
        }
        vertex
    }

    /// The base at which the paths from two even vertices toward the root first meet.
    fn meeting(&mut self, first: usize, second: usize) -> usize {
        self.walks += 1;
        let mut ends = [Some(first), Some(second)];
        loop {
            if let Some(vertex) = ends[0] {
                let base = self.base_of(vertex);
                if std::mem::replace(&mut self.walked[base], self.walks) == self.walks {
                    return base;
                }
                ends[0] = self.mate[base].and_then(|mate| self.before[mate]);
            }
            ends.swap(0, 1);
        }
    }

    /// Joins one side of an odd cycle to its base. The cycle is closed by the edge to `across`.
    fn shrink(&mut self, start: usize, across: usize, base: usize, waiting: &mut VecDeque<usize>) {
        let mut vertex = start;
        let mut across = across;
        while self.base_of(vertex) != base
            && let Some(mate) = self.mate[vertex]
        {
            self.before[vertex] = Some(across);
            self.reach(mate, waiting);
            for own in [vertex, mate] {
                if self.base[own] == own {
                    self.base[own] = base;
                }
            }
            across = mate;
            vertex = self.before[mate].unwrap_or(base);
        }
    }
}
