//! A bound on the work of a program at its limits, in steps of about a nanosecond of C++.

use super::node::{Head, Node};
use super::program::{MAIN, Program, Work};
use super::shape::Shape;
use crate::rules::Op;

const OPERATION: f64 = 0.5;
const DIVISION: f64 = 3.0;
const ALLOCATION: f64 = 30.0;
const LOOK_UP: f64 = 100.0;
/// Calls are followed no deeper than this.
const DEPTH: usize = 40;

/// Counts of steps.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// Those of the first function.
    pub(super) cases: f64,
    /// Those that fill its tables once.
    pub(super) tables: f64,
    /// Those for one position of a search.
    pub(super) position: f64,
}

impl Program {
    /// For the neighbours of a vertex it is their mean, since a search goes through every vertex.
    fn turns(&self, source: &Node) -> f64 {
        let graph = self
            .graphs
            .iter()
            .find(|(var, _)| source.head == Head::Index && source.root() == Some(*var));
        graph.map_or(source.shape.length().high as f64, |(_, degree)| {
            degree + 1.0
        })
    }

    fn steps(&self, node: &Node, depth: usize) -> f64 {
        let of = |at: usize| self.steps(&node.operands[at], depth);
        let is_map = || matches!(node.operands[0].shape, Shape::Map(_));
        let own = match &node.head {
            Head::For(_) => return of(0) + self.turns(&node.operands[0]) * (OPERATION + of(1)),
            Head::While => return node.range().high as f64 * (of(0) + of(1)),
            Head::If | Head::When => return of(0) + of(1).max(of(2)),
            Head::Call(callee) => match self.functions[*callee].work {
                Work::Declared(steps) => steps,
                Work::Each if depth < DEPTH => self.steps(&self.functions[*callee].body, depth + 1),
                _ => 0.0,
            },
            Head::Index | Head::Has if is_map() => LOOK_UP,
            Head::Push if node.operands[0].head == Head::Index => ALLOCATION,
            Head::Arithmetic(Op::Div | Op::Mod) => DIVISION,
            Head::Helper("min" | "max" | "abs" | "ord") => OPERATION,
            Head::Helper("sorted") => node.shape.size() * node.shape.size().log2().max(1.0),
            Head::Helper(_) if node.shape.is_small() => {
                DIVISION
                    + node
                        .operands
                        .iter()
                        .map(|own| own.shape.size())
                        .sum::<f64>()
            }
            Head::Helper(_) | Head::List => ALLOCATION + node.shape.size(),
            _ if node.operands.is_empty() => 0.0,
            _ => OPERATION,
        };
        own + (0..node.operands.len()).map(of).sum::<f64>()
    }

    pub(super) fn cost(&self) -> Cost {
        let kept = |function: usize| match self.functions[function].work {
            Work::Kept(states) if states > 0.0 => Some((&self.functions[function].body, states)),
            _ => None,
        };
        let labelled = self.searches.iter().map(|(body, states)| (body, *states));
        let searches = self
            .needed_by(MAIN)
            .into_iter()
            .filter_map(kept)
            .chain(labelled);
        let searches = Vec::from_iter(searches.map(|(body, states)| (self.steps(body, 0), states)));
        Cost {
            cases: self.steps(&self.functions[MAIN].body, 0),
            tables: searches.iter().map(|(steps, states)| steps * states).sum(),
            position: searches.iter().map(|(steps, _)| *steps).fold(0.0, f64::max),
        }
    }

    /// How many nodes it has.
    pub(super) fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
    }
}
