//! The strategy as a tree: one move for the player who does not lose, and every move for the other.

use super::graph;
use super::text::{for_mover, sum};
use crate::budget::Budget;
use crate::exact::{Outcome, Turn};
use crate::message::say;
use crate::rules::Position;
use crate::solver::{Failure, Question, Solver};

/// In depth-first order.
#[derive(serde::Serialize)]
pub(crate) struct Node {
    pub(crate) parent: Option<usize>,
    #[serde(skip)]
    pub(crate) depth: usize,
    /// Whether the first player made the move that leads here.
    #[serde(skip)]
    is_firsts: bool,
    #[serde(rename = "position")]
    pub(crate) label: String,
    /// For the player to move. `None` for the node that stands for moves that are left out.
    pub(crate) outcome: Option<Outcome>,
}

const BRANCHES: usize = 16;
const NODES: usize = 2000;

pub(crate) fn strategy(
    solver: &mut Solver,
    parts: &[Position],
    left: bool,
    depth: usize,
    budget: &Budget,
) -> Result<Vec<Node>, Failure> {
    // Each entry: its parent, its depth, its turn, and its sum, if it is not left out.
    let mut nodes = Vec::new();
    let mut waiting = vec![(None, 0, Turn::first(left), Some(parts.to_vec()))];
    let mut chooser = None;
    while let Some((parent, level, turn, parts)) = waiting.pop() {
        let is_firsts = (turn.left == left) == turn.is_again;
        let Some(parts) = parts.filter(|_| nodes.len() < NODES) else {
            nodes.push(Node {
                parent,
                depth: level,
                is_firsts,
                label: say!("other-moves"),
                outcome: None,
            });
            waiting.truncate(if nodes.len() > NODES {
                0
            } else {
                waiting.len()
            });
            continue;
        };
        let question = Question {
            wants_move: true,
            ..Question::of(&parts, turn.left)
        };
        let answer = solver.answer_at(question, turn, budget)?;
        let chooses = *chooser.get_or_insert(left != (answer.outcome == Outcome::Second));
        let (moves, is_complete) = match chooses == turn.left {
            _ if level == depth => (Vec::new(), true),
            true => (Vec::from_iter(answer.best_move), true),
            false => solver
                .first_moves(&parts, turn.left, BRANCHES, budget)
                .map_err(crate::rules::Fault::into_failure)?,
        };
        let children = moves
            .iter()
            .map(|made| (turn.next(made.is_again), Some(made.apply(&parts))))
            .chain((!is_complete).then_some((turn.next(false), None)));
        waiting.extend(
            children
                .rev()
                .map(|(turn, child)| (Some(nodes.len()), level + 1, turn, child)),
        );
        nodes.push(Node {
            parent,
            depth: level,
            is_firsts,
            label: sum(&parts),
            outcome: Some(answer.outcome),
        });
    }
    Ok(nodes)
}

pub(crate) fn text(nodes: &[Node]) -> String {
    let line = |node: &Node| {
        let state = node
            .outcome
            .map(|outcome| format!("  ({})", for_mover(outcome)));
        let state = state.unwrap_or_default();
        let player = match node.is_firsts {
            _ if node.depth == 0 => String::new(),
            true => say!("first-player") + " → ",
            false => say!("second-player") + " → ",
        };
        format!("{}{player}{}{state}\n", "  ".repeat(node.depth), node.label)
    };
    nodes.iter().map(line).collect()
}

/// For Graphviz. Lost positions are boxes.
pub(crate) fn dot(nodes: &[Node]) -> String {
    let mut text = "digraph strategy {\n".to_owned();
    for (at, node) in nodes.iter().enumerate() {
        text += &graph::node(at, &node.label, node.outcome);
        text.extend(node.parent.map(|parent| format!("  n{parent} -> n{at};\n")));
    }
    text + "}\n"
}
