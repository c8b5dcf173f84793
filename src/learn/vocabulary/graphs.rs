//! What can be measured of a tree or a graph.

use crate::pattern::structure::{
    Graph, Spelling, Structure, Topology, breadth_first, reversed, sinks_first,
};

/// How a vertex gets its number from those of the vertices below it. A leaf gets 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) struct Fold {
    pub(in crate::learn) step: Step,
    pub(in crate::learn) combine: Combine,
}

/// What each number from below becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum Step {
    Same,
    Next,
    IsZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum Combine {
    Max,
    Sum,
    Xor,
    Min,
    Mex,
}

/// A number for each vertex, or for each component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum View {
    Degrees,
    InDegrees,
    Components,
    /// From the root; -1 where it does not reach.
    Depths,
    /// The distance to the farthest vertex of a tree.
    Reaches,
    /// 1 for each vertex of a tree that is left over by a largest matching.
    Unmatched,
    Fold(Fold),
}

impl Fold {
    pub(in crate::learn) fn names(self) -> [&'static str; 2] {
        [
            [
                "combine-max",
                "combine-sum",
                "combine-xor",
                "combine-min",
                "combine-mex",
            ][self.combine as usize],
            ["step-same", "step-next", "step-is-zero"][self.step as usize],
        ]
    }

    fn of(self, below: impl Iterator<Item = i64>) -> i64 {
        let stepped = below.map(|value| match self.step {
            Step::Same => value,
            Step::Next => value.saturating_add(1),
            Step::IsZero => (value == 0).into(),
        });
        match self.combine {
            Combine::Max => stepped.max().unwrap_or(0),
            Combine::Sum => stepped.fold(0, i64::saturating_add),
            Combine::Xor => stepped.fold(0, |all, value| all ^ value),
            Combine::Min => stepped.min().unwrap_or(0),
            Combine::Mex => {
                let mut values: Vec<i64> = stepped.collect();
                values.sort_unstable();
                values
                    .into_iter()
                    .fold(0, |least, value| least + i64::from(value == least))
            }
        }
    }
}

fn depths(graph: &Graph, root: usize) -> Vec<i64> {
    let mut depths = vec![-1; graph.len()];
    for (vertex, parent) in breadth_first(graph, root) {
        depths[vertex] = depths[parent] + 1;
    }
    depths
}

/// The arrows of a tree, led away from the root.
fn hung(tree: &Graph, root: usize) -> Graph {
    let mut children = vec![Vec::new(); tree.len()];
    for (vertex, parent) in breadth_first(tree, root).into_iter().skip(1) {
        children[parent].push(vertex);
    }
    children
}

fn components(graph: &Graph) -> Vec<i64> {
    let mut is_seen = vec![false; graph.len()];
    let mut sizes = Vec::new();
    for root in 0..graph.len() {
        let mut waiting = vec![root];
        let mut size = 0;
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                size += 1;
                waiting.extend(&graph[vertex]);
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    sizes
}

/// The farthest vertex from any other is an end of a longest path.
fn reaches(tree: &Graph) -> Vec<i64> {
    let farthest = |root| breadth_first(tree, root).last().map_or(root, |last| last.0);
    let one_end = farthest(0);
    let other_end = farthest(one_end);
    let both = depths(tree, one_end)
        .into_iter()
        .zip(depths(tree, other_end));
    both.map(|(one, other)| one.max(other)).collect()
}

/// Matching each vertex with its parent, from the leaves up, is best.
fn unmatched(tree: &Graph) -> Vec<i64> {
    let mut is_free = vec![1; tree.len()];
    for (vertex, parent) in breadth_first(tree, 0).into_iter().skip(1).rev() {
        if is_free[vertex] + is_free[parent] == 2 {
            is_free[vertex] = 0;
            is_free[parent] = 0;
        }
    }
    is_free
}

impl View {
    /// Those that suit a structure, with their costs.
    pub(in crate::learn) fn all(structure: &Structure) -> Vec<(View, u8)> {
        let mut views = vec![(View::Degrees, 1), (View::Depths, 2)];
        match (structure.topology, &structure.spelling) {
            (Topology::Tree, _) => views.extend([(View::Reaches, 2), (View::Unmatched, 3)]),
            (_, Spelling::Neighbours) => views.push((View::Components, 2)),
            _ => views.push((View::InDegrees, 2)),
        }
        if structure.topology != Topology::Any {
            for combine in [Combine::Max, Combine::Sum, Combine::Xor, Combine::Min] {
                views.extend(
                    [Step::Next, Step::IsZero].map(|step| (View::Fold(Fold { step, combine }), 4)),
                );
            }
            views.push((
                View::Fold(Fold {
                    step: Step::Same,
                    combine: Combine::Mex,
                }),
                4,
            ));
        }
        views
    }

    pub(in crate::learn) fn name(self) -> &'static str {
        match self {
            View::Degrees => "degrees",
            View::InDegrees => "in-degrees",
            View::Components => "components",
            View::Depths => "depths",
            View::Reaches => "reaches",
            View::Unmatched => "unmatched",
            View::Fold(_) => "folded",
        }
    }

    /// Whether it depends on which vertex is the root.
    pub(in crate::learn) fn has_root(self, structure: &Structure) -> bool {
        self == View::Depths
            || matches!(self, View::Fold(_)) && structure.topology == Topology::Tree
    }

    pub(in crate::learn) fn of(
        self,
        graph: &Graph,
        structure: &Structure,
        root: usize,
    ) -> Vec<i64> {
        let lengths = |graph: &Graph| graph.iter().map(|row| row.len() as i64).collect();
        match self {
            View::Degrees => lengths(graph),
            View::InDegrees => lengths(&reversed(graph)),
            View::Components => components(graph),
            View::Depths => depths(graph, root),
            View::Reaches => reaches(graph),
            View::Unmatched => unmatched(graph),
            View::Fold(fold) => {
                let hung = (structure.topology == Topology::Tree).then(|| hung(graph, root));
                let arrows = hung.as_ref().unwrap_or(graph);
                let mut values = vec![0; graph.len()];
                for vertex in sinks_first(arrows) {
                    values[vertex] = fold.of(arrows[vertex].iter().map(|&below| values[below]));
                }
                values
            }
        }
    }
}
