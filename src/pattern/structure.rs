//! Trees and graphs, in each of the ways that a list can spell one.

use crate::rules::Value;

/// How a list spells a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// For each vertex its neighbours, so that each edge is there twice.
    Neighbours,
    /// For each vertex those that its arrows lead to.
    Successors,
    /// These entries that mean nothing, and then for each vertex but the root an earlier one.
    Parents { head: Vec<Value> },
    /// A pair for each edge.
    Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topology {
    /// Arrows, if there are any, lead away from the first vertex.
    Tree,
    /// Every arrow leads to a later vertex.
    Forward,
    /// Every arrow leads to an earlier vertex.
    Backward,
    Acyclic,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    pub(crate) spelling: Spelling,
    /// The number of the first vertex: 0 or 1.
    pub(crate) first: usize,
    pub(crate) topology: Topology,
}

/// For each vertex from 0, the vertices that it leads to.
pub(crate) type Graph = Vec<Vec<usize>>;

impl Structure {
    /// The narrowest structure that the value has.
    pub(crate) fn of(value: &Value) -> Option<Structure> {
        let items = value.as_list()?;
        let mut readings = Vec::new();
        if items.iter().all(Value::is_integer) {
            // A short list, or one of tiny numbers, may be a list of parents by chance.
            if items.len() <= 8 || items.iter().all(|item| *item < Value::Int(4)) {
                return None;
            }
            for (skipped, first) in [(2, 1), (1, 0), (1, 1), (0, 1), (0, 0)] {
                let head = items[..skipped].to_vec();
                if head.iter().all(|entry| *entry <= Value::Int(1)) {
                    readings.push((Spelling::Parents { head }, first));
                }
            }
        } else {
            for spelling in [Spelling::Neighbours, Spelling::Successors, Spelling::Edges] {
                readings.extend([(spelling.clone(), 1), (spelling, 0)]);
            }
        }
        let is_table = items.len() > 4 && items.iter().all(|row| row.len() == items[0].len());
        let topologies = [
            Topology::Tree,
            Topology::Forward,
            Topology::Backward,
            Topology::Acyclic,
            Topology::Any,
        ];
        for topology in topologies {
            for (spelling, first) in &readings {
                let is_likely = match spelling {
                    Spelling::Parents { .. } | Spelling::Edges => topology == Topology::Tree,
                    Spelling::Neighbours => matches!(topology, Topology::Tree | Topology::Any),
                    Spelling::Successors => !is_table,
                };
                let structure = Structure {
                    spelling: spelling.clone(),
                    first: *first,
                    topology,
                };
                if is_likely && structure.read(value).is_some() {
                    return Some(structure);
                }
            }
        }
        None
    }

    /// The graph, if the value has this structure. The edges of a tree lead both ways.
    pub(crate) fn read(&self, value: &Value) -> Option<Graph> {
        let items = value.as_list()?;
        let graph = match &self.spelling {
            Spelling::Neighbours | Spelling::Successors => self.read_rows(items)?,
            Spelling::Parents { head } => {
                let parents = items.strip_prefix(&head[..])?;
                let mut graph = vec![Vec::new(); parents.len() + 1];
                for (child, parent) in (1..).zip(parents) {
                    graph[self.vertex(parent, child)?].push(child);
                }
                graph
            }
            Spelling::Edges => {
                let mut graph = vec![Vec::new(); items.len() + 1];
                for edge in items {
                    let [from, to] = edge.as_list()? else {
                        return None;
                    };
                    let to = self.vertex(to, graph.len())?;
                    graph[self.vertex(from, items.len() + 1)?].push(to);
                }
                both_ways(&graph)
            }
        };
        let edges = graph.iter().map(Vec::len).sum::<usize>();
        let is_undirected = matches!(self.spelling, Spelling::Neighbours | Spelling::Edges);
        let mut arrows =
            (0..graph.len()).flat_map(|from| graph[from].iter().map(move |&to| (from, to)));
        let has_topology = match self.topology {
            Topology::Tree => {
                edges == (graph.len() - 1) << usize::from(is_undirected)
                    && breadth_first(&graph, 0).len() == graph.len()
            }
            Topology::Forward => arrows.all(|(from, to)| from < to),
            Topology::Backward => arrows.all(|(from, to)| from > to),
            Topology::Acyclic => sinks_first(&graph).len() == graph.len(),
            Topology::Any => true,
        };
        match self.topology {
            _ if !has_topology => None,
            Topology::Tree if !is_undirected => Some(both_ways(&graph)),
            _ => Some(graph),
        }
    }

    fn vertex(&self, number: &Value, count: usize) -> Option<usize> {
        let vertex = usize::try_from(number.as_i64()?)
            .ok()?
            .checked_sub(self.first)?;
        (vertex < count).then_some(vertex)
    }

    fn read_rows(&self, rows: &[Value]) -> Option<Graph> {
        let (unused, rows) = rows.split_at_checked(self.first)?;
        let row = |row: &Value| {
            row.as_list()?
                .iter()
                .map(|to| self.vertex(to, rows.len()))
                .collect()
        };
        let graph: Graph = rows.iter().map(row).collect::<Option<_>>()?;
        let is_plain = !rows.is_empty() && unused.iter().all(|row| row.len() == Some(0));
        let is_symmetric = || {
            let mut sorted = graph.clone();
            sorted.iter_mut().for_each(|row| row.sort_unstable());
            sorted == reversed(&graph)
        };
        (is_plain && (self.spelling != Spelling::Neighbours || is_symmetric())).then_some(graph)
    }

    /// Spells a graph that has each edge once. A tree's lead from parents to children.
    pub(crate) fn write(&self, graph: &Graph) -> Value {
        let number = |vertex: &usize| Value::from(vertex + self.first);
        let rows = |graph: &Graph| {
            let unused = vec![Vec::new(); self.first];
            let rows = unused.iter().chain(graph);
            rows.map(|row| row.iter().map(number).collect::<Value>())
                .collect()
        };
        match &self.spelling {
            Spelling::Neighbours => rows(&both_ways(graph)),
            Spelling::Successors => rows(graph),
            Spelling::Parents { head } => {
                let parents = reversed(graph).concat();
                head.iter()
                    .cloned()
                    .chain(parents.iter().map(number))
                    .collect()
            }
            Spelling::Edges => (0..graph.len())
                .flat_map(|from| {
                    graph[from]
                        .iter()
                        .map(move |to| vec![number(&from), number(to)])
                })
                .collect(),
        }
    }

    /// How many more items the list has than the graph has vertices.
    pub(crate) fn surplus(&self) -> i64 {
        match &self.spelling {
            Spelling::Neighbours | Spelling::Successors => self.first as i64,
            Spelling::Parents { head } => head.len() as i64 - 1,
            Spelling::Edges => -1,
        }
    }
}

/// The graph with every arrow turned round. Each row ascends.
pub(crate) fn reversed(graph: &Graph) -> Graph {
    let mut turned = vec![Vec::new(); graph.len()];
    for (from, row) in graph.iter().enumerate() {
        row.iter().for_each(|&to| turned[to].push(from));
    }
    turned
}

fn both_ways(graph: &Graph) -> Graph {
    let mut both = reversed(graph);
    for (row, forward) in both.iter_mut().zip(graph) {
        row.extend(forward);
        row.sort_unstable();
    }
    both
}

/// Each vertex that the root reaches, nearest first, with the one before it on the way.
pub(crate) fn breadth_first(graph: &Graph, root: usize) -> Vec<(usize, usize)> {
    let mut is_seen = vec![false; graph.len()];
    is_seen[root] = true;
    let mut order = vec![(root, root)];
    let mut next = 0;
    while let Some(&(from, _)) = order.get(next) {
        for &to in &graph[from] {
            if !std::mem::replace(&mut is_seen[to], true) {
                order.push((to, from));
            }
        }
        next += 1;
    }
    order
}

/// The vertices that reach no cycle, each after all that it leads to.
pub(crate) fn sinks_first(graph: &Graph) -> Vec<usize> {
    let sources = reversed(graph);
    let mut open: Vec<usize> = graph.iter().map(Vec::len).collect();
    let mut order: Vec<usize> = (0..graph.len())
        .filter(|&vertex| open[vertex] == 0)
        .collect();
    let mut next = 0;
    while let Some(&done) = order.get(next) {
        for &source in &sources[done] {
            open[source] -= 1;
            order.extend((open[source] == 0).then_some(source));
        }
        next += 1;
    }
    order
}
