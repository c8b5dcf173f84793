//! The Grundy value of a graph in green Hackenbush, and the cut that changes it.
//!
//! By the fusion principle the vertices of a cycle count as one, and each edge among them as a
//! stalk of length 1. By the colon principle the branches at a vertex count as one stalk, whose
//! length is the xor of their values.

use hashbrown::HashMap;

/// A graph whose edges all hang from the ground. Vertex 0 is the ground, and the others are
/// numbered breadth first, so that each comes after its parent.
pub(super) struct Bush {
    edges: Vec<[usize; 2]>,
    /// For each vertex but the ground, the edge to its parent.
    stems: Vec<Option<usize>>,
    parents: Vec<usize>,
    /// For each vertex, the lowest one that it is fused with.
    heads: Vec<usize>,
    /// For each head, the value of all that grows there.
    values: Vec<u64>,
}

/// The vertices that hang from the ground, breadth first, each with the edge that leads to it.
fn hanging(edges: &[[i64; 2]], ground: i64) -> Vec<(i64, Option<usize>)> {
    let mut beside = HashMap::<i64, Vec<(i64, Option<usize>)>>::new();
    for (edge, &[a, b]) in edges.iter().enumerate() {
        beside.entry(a).or_default().push((b, Some(edge)));
        beside.entry(b).or_default().push((a, Some(edge)));
    }
    let mut found = Vec::new();
    let mut waiting = std::collections::VecDeque::from([(ground, None)]);
    while let Some((vertex, stem)) = waiting.pop_front() {
        if let Some(next) = beside.remove(&vertex) {
            found.push((vertex, stem));
            waiting.extend(next);
        } else if stem.is_none() {
            found.push((vertex, stem));
        }
    }
    found
}

/// The head of a vertex so far. Shortens the way there.
fn head(heads: &mut [usize], mut vertex: usize) -> usize {
    while heads[vertex] != vertex {
        heads[vertex] = heads[heads[vertex]];
        vertex = heads[vertex];
    }
    vertex
}

impl Bush {
    /// `None` if an edge does not hang from the ground.
    pub(super) fn new(edges: &[[i64; 2]], ground: i64) -> Option<Bush> {
        let (labels, stems): (Vec<i64>, Vec<_>) = hanging(edges, ground).into_iter().unzip();
        let numbers: HashMap<i64, usize> = labels.into_iter().zip(0..).collect();
        let numbered = |[a, b]: &[i64; 2]| Some([*numbers.get(a)?, *numbers.get(b)?]);
        let edges: Vec<[usize; 2]> = edges.iter().map(numbered).collect::<Option<_>>()?;
        let parent =
            |stem: &Option<usize>| stem.map_or(0, |edge| edges[edge][0].min(edges[edge][1]));
        let mut bush = Bush {
            parents: stems.iter().map(parent).collect(),
            heads: (0..stems.len()).collect(),
            values: vec![0; stems.len()],
            edges,
            stems,
        };
        bush.fuse();
        bush.add_up();
        Some(bush)
    }

    fn is_stem(&self, edge: usize) -> bool {
        let [a, b] = self.edges[edge];
        self.stems[a.max(b)] == Some(edge)
    }

    /// Each edge that is no stem closes a cycle with the stems below its ends.
    fn fuse(&mut self) {
        for edge in 0..self.edges.len() {
            if self.is_stem(edge) {
                continue;
            }
            let [mut a, mut b] = self.edges[edge].map(|end| head(&mut self.heads, end));
            while a != b {
                let later = a.max(b);
                self.heads[later] = self.parents[later];
                [a, b] = [a, b].map(|end| head(&mut self.heads, end));
            }
        }
        for vertex in 0..self.heads.len() {
            self.heads[vertex] = self.heads[self.heads[vertex]];
        }
    }

    fn add_up(&mut self) {
        for &[a, b] in &self.edges {
            self.values[self.heads[a]] ^= u64::from(self.heads[a] == self.heads[b]);
        }
        for vertex in (1..self.heads.len()).rev() {
            if self.heads[vertex] == vertex {
                self.values[self.heads[self.parents[vertex]]] ^= self.values[vertex] + 1;
            }
        }
    }

    pub(super) fn value(&self) -> u64 {
        self.values[0]
    }

    /// Some edges, of which one leaves the value `wanted` when it is cut. That is less than the value.
    pub(super) fn cuts_toward(&self, mut wanted: u64) -> Vec<usize> {
        let mut head = 0;
        for vertex in 1..self.heads.len() {
            let is_branch =
                self.heads[vertex] == vertex && self.heads[self.parents[vertex]] == head;
            let stalk = self.values[vertex] + 1;
            let shorter = stalk ^ self.values[head] ^ wanted;
            if is_branch && shorter == 0 {
                return Vec::from_iter(self.stems[vertex]);
            }
            if is_branch && shorter < stalk {
                head = vertex;
                wanted = shorter - 1;
            }
        }
        let is_fused = |edge: &usize| self.edges[*edge].iter().all(|&end| self.heads[end] == head);
        (0..self.edges.len()).filter(is_fused).collect()
    }

    /// The edges that no other needs in order to hang from the ground.
    pub(super) fn tips(&self) -> Vec<usize> {
        let mut is_needed = vec![false; self.edges.len()];
        for (edge, ends) in self.edges.iter().enumerate() {
            let stems = ends.iter().filter_map(|&end| self.stems[end]);
            stems.for_each(|stem| is_needed[stem] |= stem != edge);
        }
        (0..self.edges.len())
            .filter(|&edge| !is_needed[edge])
            .collect()
    }

    /// An edge, and the stems from both its ends down to the ground.
    pub(super) fn holding(&self, edge: usize) -> Vec<usize> {
        let mut found = vec![edge];
        for mut vertex in self.edges[edge] {
            while let Some(stem) = self.stems[vertex] {
                found.push(stem);
                vertex = self.parents[vertex];
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Up to `count` edges that hang from the ground by each other, drawn at random.
    pub(super) fn sprig(&self, count: usize, random: &mut fastrand::Rng) -> Vec<usize> {
        let mut held = vec![0];
        let mut found = Vec::new();
        for _ in 0..count {
            let is_beside = |edge: &usize| {
                self.edges[*edge].iter().any(|end| held.contains(end)) && !found.contains(edge)
            };
            let beside: Vec<usize> = (0..self.edges.len()).filter(is_beside).collect();
            let Some(edge) = random.choice(beside) else {
                break;
            };
            held.extend(self.edges[edge]);
            found.push(edge);
        }
        found.sort_unstable();
        found
    }
}

/// The edges that still hang from the ground once one is cut.
pub(super) fn left_by_cut(edges: &[[i64; 2]], ground: i64, cut: usize) -> Vec<usize> {
    let rest = [&edges[..cut], &edges[cut + 1..]].concat();
    let held: HashMap<i64, _> = hanging(&rest, ground).into_iter().collect();
    let is_left = |&edge: &usize| edge != cut && held.contains_key(&edges[edge][0]);
    (0..edges.len()).filter(is_left).collect()
}
