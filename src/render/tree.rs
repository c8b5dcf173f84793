//! The strategy as a tree: one move for the player who does not lose, and every move for the other.

use super::text::sum;
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::rules::Position;
use crate::solver::{Failure, Question, Solver};

/// In depth-first order.
#[derive(serde::Serialize)]
pub(crate) struct Node {
    pub(crate) parent: Option<usize>,
    #[serde(skip)]
    pub(crate) depth: usize,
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
    // Each entry: its parent, its depth, and its sum, if it is not left out.
    let mut nodes = Vec::new();
    let mut waiting = vec![(None, 0, Some(parts.to_vec()))];
    let mut chooser = None;
    while let Some((parent, level, parts)) = waiting.pop() {
        let Some(parts) = parts.filter(|_| nodes.len() < NODES) else {
            nodes.push(Node {
                parent,
                depth: level,
                label: "and other moves".into(),
                outcome: None,
            });
            waiting.truncate(if nodes.len() > NODES {
                0
            } else {
                waiting.len()
            });
            continue;
        };
        let left = left == (level % 2 == 0);
        let answer = solver.answer(
            Question {
                parts: &parts,
                left,
                wants_move: true,
            },
            budget,
        )?;
        let (moves, is_complete) = match *chooser
            .get_or_insert(usize::from(answer.outcome == Outcome::Second))
            == level % 2
        {
            _ if level == depth => (Vec::new(), true),
            true => (Vec::from_iter(answer.best_move), true),
            false => solver
                .first_moves(&parts, left, BRANCHES, budget)
                .map_err(crate::rules::Fault::into_failure)?,
        };
        let children = moves
            .iter()
            .map(|made| Some(made.apply(&parts)))
            .chain((!is_complete).then_some(None));
        waiting.extend(
            children
                .rev()
                .map(|child| (Some(nodes.len()), level + 1, child)),
        );
        nodes.push(Node {
            parent,
            depth: level,
            label: sum(&parts),
            outcome: Some(answer.outcome),
        });
    }
    Ok(nodes)
}

pub(crate) fn text(nodes: &[Node]) -> String {
    let line = |node: &Node| {
        let state = node.outcome.map_or("", |outcome| {
            ["  (the mover wins)", "  (the mover loses)", "  (a draw)"][outcome as usize]
        });
        let player = if node.depth == 0 {
            ""
        } else {
            ["second → ", "first → "][node.depth % 2]
        };
        format!("{}{player}{}{state}\n", "  ".repeat(node.depth), node.label)
    };
    nodes.iter().map(line).collect()
}

/// For Graphviz. Lost positions are boxes.
pub(crate) fn dot(nodes: &[Node]) -> String {
    let mut text = "digraph strategy {\n".to_owned();
    for (at, node) in nodes.iter().enumerate() {
        let shape = node.outcome.map_or("plaintext", |outcome| {
            ["ellipse", "box", "diamond"][outcome as usize]
        });
        text += &format!(
            "  n{at} [label=\"{}\", shape={shape}];\n",
            node.label.replace('\\', "\\\\").replace('"', "\\\"")
        );
        text.extend(node.parent.map(|parent| format!("  n{parent} -> n{at};\n")));
    }
    text + "}\n"
}
