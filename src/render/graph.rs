//! The whole game graph of a position, for Graphviz.

use super::text::sum;
use crate::budget::{Budget, Stop};
use crate::exact::{Exact, Explicit, Outcome, Turn, Worth};
use crate::message::{messages, say};
use crate::rules::{Fault, Game, Position, Value};
use crate::solver::{Failure, Player};

/// Graphviz takes hours over more nodes than this.
const NODES: usize = 100_000;

messages! {
    enum Drawn {
        TooLarge { most: usize },
        LeftMoves,
        RightMoves,
        Again,
    }
}

/// The line of one node. A lost position is a box, and a drawn one a diamond.
pub(super) fn node(number: usize, label: &str, outcome: Option<Outcome>) -> String {
    let shape = match outcome {
        Some(Outcome::First) => "ellipse",
        Some(Outcome::Second) => "box",
        Some(Outcome::Draw) => "diamond",
        None => "plaintext",
    };
    let label = label
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n");
    format!("  n{number} [label=\"{label}\", shape={shape}];\n")
}

/// The outcome at a node, and its score or Grundy value where it has one.
fn worth(
    graph: &mut Explicit,
    exact: &mut Exact,
    node: u32,
    budget: &Budget,
) -> Result<(Outcome, Option<Value>), Fault> {
    if exact.game.rules().scores() {
        let score = graph.score(node, budget)?;
        return Ok((Outcome::of_score(&score), Some(score)));
    }
    let mut total = Worth::Void;
    if exact.game.rules().has_grundy() {
        total = Worth::Nimber(0);
        for part in graph.parts(node) {
            total = total.plus(exact.worth(&part, budget)?);
        }
    }
    let value = match total {
        Worth::Nimber(nimber) => Some(i64::from(nimber).into()),
        _ => None,
    };
    Ok((graph.label(node, budget)?.0, value))
}

fn draw(
    game: &Game,
    parts: &[Position],
    left: bool,
    budget: &Budget,
) -> Result<Option<String>, Fault> {
    let mut exact = Exact::new(game);
    let mut graph = exact.take_graph();
    graph.node(parts, Turn::first(left))?;
    if !graph.explore_up_to(NODES, budget)? {
        return Ok(None);
    }
    let nodes = 0..graph.len() as u32;
    let worths = nodes
        .clone()
        .map(|own| worth(&mut graph, &mut exact, own, budget));
    let worths = worths.collect::<Result<Vec<_>, _>>()?;
    let mut text = "digraph game {\n".to_owned();
    for (own, (outcome, value)) in nodes.zip(&worths) {
        let mut lines = vec![sum(&graph.parts(own))];
        let mover = if graph.turn(own).left {
            Drawn::LeftMoves
        } else {
            Drawn::RightMoves
        };
        lines.extend(game.rules().partisan.then(|| mover.to_string()));
        let word = if game.rules().scores() {
            say!("row-score")
        } else {
            say!("row-grundy")
        };
        lines.extend(value.iter().map(|value| format!("{word} {value}")));
        text += &node(own as usize, &lines.join("\n"), Some(*outcome));
        let mut children = graph.children(own).to_vec();
        children.sort_unstable();
        children.dedup();
        for child in children {
            let turn = graph.turn(child);
            let wins = turn.for_last_mover(worths[child as usize].0) == Outcome::First;
            let mut marks =
                Vec::from_iter((wins && !game.rules().scores()).then(|| "style=bold".to_owned()));
            marks.extend(turn.is_again.then(|| format!("label=\"{}\"", Drawn::Again)));
            text += &match marks.is_empty() {
                true => format!("  n{own} -> n{child};\n"),
                false => format!("  n{own} -> n{child} [{}];\n", marks.join(", ")),
            };
        }
    }
    Ok(Some(text + "}\n"))
}

/// A winning move is a bold arrow.
pub(crate) fn dot(
    game: &Game,
    parts: &[Position],
    mover: Player,
    budget: &Budget,
) -> Result<String, Failure> {
    match draw(game, parts, mover == Player::Left, budget) {
        Ok(Some(text)) => Ok(text),
        Ok(None) | Err(Fault::Stopped(Stop::Memory)) => Err(Failure::Unknown(
            Drawn::TooLarge { most: NODES }.to_string(),
        )),
        Err(fault) => Err(fault
            .map(|error| error.within(game.source()))
            .into_failure()),
    }
}
