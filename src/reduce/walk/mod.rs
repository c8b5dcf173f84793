//! A token walks on an undirected graph, and never returns to a vertex. The player to move then wins
//! exactly when every maximum matching covers the token's vertex, by moving along such a matching
//! (Fraenkel, Scheinerman and Ullman, 1993).

mod matching;
#[cfg(test)]
mod tests;
mod trail;

use hashbrown::{HashMap, HashSet};

use crate::budget::Budget;
use crate::rules::{Evaluator, Fault, Game, Position, Step, Value};
use matching::Matching;
use trail::Trail;

/// Rules that keep a list of where the token has been, and read it only to keep the token away.
pub(crate) struct Walk {
    game: Game,
    trail: Trail,
}

/// What the theorem says of a position.
pub(crate) enum Verdict {
    Wins(Step),
    Loses,
    /// The graph does not meet its conditions.
    Silent,
}

/// The vertices that the token can reach. Vertex 0 is the position itself, which no edge leads to.
#[derive(Default)]
struct Graph {
    /// The position at each vertex, without its trail.
    places: Vec<Position>,
    numbers: HashMap<Position, usize>,
    neighbours: Vec<Vec<usize>>,
    /// What stands in the trail for each vertex.
    marks: Vec<Option<Value>>,
}

/// The memory that the graph and its matching take for each vertex, and for each edge.
const VERTEX_BYTES: usize = 400;
const EDGE_BYTES: usize = 16;

impl Graph {
    fn add(&mut self, place: Position, mark: Option<Value>) -> usize {
        self.places.push(place);
        self.neighbours.push(Vec::new());
        self.marks.push(mark);
        self.places.len() - 1
    }

    /// The number of a vertex; `None` if it was met before under another mark.
    fn vertex(&mut self, place: Position, mark: Value) -> Option<usize> {
        if let Some(&number) = self.numbers.get(&place) {
            return (self.marks[number] == Some(mark)).then_some(number);
        }
        self.numbers.insert(place.clone(), self.places.len());
        Some(self.add(place, Some(mark)))
    }

    /// Whether each edge goes both ways, and each vertex has a mark of its own.
    fn is_undirected(&self) -> bool {
        let mut edges = self.neighbours.iter().enumerate().skip(1);
        let has_edge = |from: usize, to: usize| self.neighbours[from].binary_search(&to).is_ok();
        self.marks.iter().collect::<HashSet<_>>().len() == self.marks.len()
            && edges.all(|(from, all)| all.iter().all(|&to| to != from && has_edge(to, from)))
    }
}

impl Walk {
    pub(crate) fn of(game: &Game) -> Option<Walk> {
        Some(Walk {
            game: game.clone(),
            trail: Trail::of(game)?,
        })
    }

    /// `None` unless each move keeps the token off the vertices that it has been on, and no others.
    fn graph(&self, position: &Position, budget: &Budget) -> Result<Option<Graph>, Fault> {
        let mut evaluator = Evaluator::new(self.trail.game(), budget);
        let mut closed: HashSet<Value> = self.trail.marks(position).collect();
        let mut graph = Graph::default();
        graph.add(self.trail.place(position), None);
        // Whether a move marks the vertex that it enters, and not the one that it leaves.
        let mut marks_entry = None;
        let mut edges = 0;
        let mut from = 0;
        while from < graph.places.len() {
            let Some(strides) = self.trail.strides(&graph.places[from], &mut evaluator)? else {
                return Ok(None);
            };
            let mut left = graph.marks[from].clone();
            for stride in strides {
                if closed.contains(&stride.tested) {
                    continue;
                }
                let is_entry = stride.added == stride.tested;
                let is_regular = *marks_entry.get_or_insert(is_entry) == is_entry
                    && (is_entry || *left.get_or_insert(stride.added.clone()) == stride.added);
                match graph.vertex(stride.to, stride.tested) {
                    Some(to) if is_regular => graph.neighbours[from].push(to),
                    _ => return Ok(None),
                }
            }
            if from == 0 {
                closed.extend(left);
            }
            graph.neighbours[from].sort_unstable();
            edges += graph.neighbours[from].len();
            budget.fits(graph.places.len() * VERTEX_BYTES + edges * EDGE_BYTES)?;
            from += 1;
        }
        Ok(graph.is_undirected().then_some(graph))
    }

    pub(crate) fn solve(&self, position: &Position, budget: &Budget) -> Result<Verdict, Fault> {
        let Some(graph) = self.graph(position, budget)? else {
            return Ok(Verdict::Silent);
        };
        let mut matching = Matching::without(&graph.neighbours, 0, budget)?;
        let Some(mate) = matching.cover(0, budget)? else {
            return Ok(Verdict::Loses);
        };
        let mut verdict = Verdict::Silent;
        let mut evaluator = Evaluator::new(&self.game, budget);
        let _ = evaluator.moves(position, &mut |evaluator, step| {
            if self.trail.place(&step.to[0]) != graph.places[mate] {
                return crate::rules::GO_ON;
            }
            let variables = evaluator.variables(step.rule);
            verdict = Verdict::Wins(Step { variables, ..step });
            Ok(std::ops::ControlFlow::Break(()))
        })?;
        Ok(verdict)
    }
}
