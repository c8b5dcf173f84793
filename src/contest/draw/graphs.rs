//! Graphs with no loop and no edge twice. One without arrows is connected if it has enough edges.

use fastrand::Rng;
use hashbrown::HashSet;

use crate::rules::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrows {
    None,
    Acyclic,
    Any,
}

/// The list of the edges; `None` if there is no room for them.
pub(super) fn draw(
    vertices: usize,
    count: usize,
    arrows: Arrows,
    random: &mut Rng,
) -> Option<Value> {
    if count > vertices * vertices.checked_sub(1)? / 2 {
        return None;
    }
    // Paths and stars are the trees that programs fear.
    let reach = [1, 3, vertices, vertices][random.usize(..4)];
    let is_star = random.u8(..8) == 0;
    let mut parent = |child: usize| {
        if is_star {
            0
        } else {
            random.usize(child.saturating_sub(reach)..child)
        }
    };
    let mut edges = Vec::from_iter(
        (1..vertices)
            .take(count)
            .map(|child| [parent(child), child]),
    );
    let mut seen = HashSet::<[usize; 2]>::from_iter(edges.iter().copied());
    while edges.len() < count {
        let [from, to] = [(); 2].map(|()| random.usize(..vertices));
        let is_allowed = from < to || from > to && arrows == Arrows::Any;
        if is_allowed && seen.insert([from, to]) {
            edges.push([from, to]);
        }
    }
    let mut names = Vec::from_iter(0..vertices);
    match random.u8(..3) {
        0 => {}
        1 => random.shuffle(&mut names[1..]),
        _ => random.shuffle(&mut names),
    }
    random.shuffle(&mut edges);
    let mut edge = |mut ends: [usize; 2]| {
        if arrows == Arrows::None && random.bool() {
            ends.reverse();
        }
        Value::from_iter(ends.map(|end| names[end]))
    };
    Some(edges.into_iter().map(&mut edge).collect())
}

#[cfg(feature = "cli")]
pub(in crate::contest) fn is_connected(vertices: usize, edges: &Value) -> bool {
    let mut graph = vec![Vec::new(); vertices];
    for edge in edges.items() {
        let [from, to] = [0, 1].map(|end| edge.item(end).as_i64().unwrap_or(0) as usize);
        graph[from].push(to);
        graph[to].push(from);
    }
    vertices > 0 && crate::pattern::structure::breadth_first(&graph, 0).len() == vertices
}
