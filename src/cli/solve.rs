//! `sprague solve`.

use std::io::Write;

use serde_json::{Value as Json, json};

use super::arguments::{Side, Solve};
use super::context::{self, Context};
use super::{Done, Status, remark};
use crate::render::{json, text, tree, why};
use crate::request;
use crate::rules::{Error, Game, Position};
use crate::solver::{Failure, Player, Solver};
use crate::text::{Lines, fold};

/// The answer and all that was asked for with it, as text and as JSON.
fn report(
    solver: &mut Solver,
    parts: &[Position],
    mover: Player,
    arguments: &Solve,
    context: &Context,
) -> Result<(String, Json), Failure> {
    let budget = context.budget();
    let left = mover == Player::Left;
    let answer = solver.solve_for(mover, parts, &budget);
    context.settle();
    if context.common.verbose {
        solver.methods().iter().for_each(remark);
    }
    let answer = answer?;
    let budget = budget.with_grace(2.0);
    answer.warnings.iter().for_each(remark);
    let mut words = text::answer(
        parts,
        solver.game().rules().partisan.then_some(mover),
        &answer,
    );
    let mut object = json::answer(&answer);
    if arguments.all_moves {
        let (moves, is_complete) = solver.best_moves(parts, left, &answer, &budget)?;
        object["moves"] = moves.iter().map(json::made).collect();
        object["moves_complete"] = is_complete.into();
        let kind = if answer.score.is_some() {
            "best"
        } else if answer.outcome == crate::Outcome::Draw {
            "drawing"
        } else {
            "winning"
        };
        words += &format!(
            "\n{} {kind} move{}{}\n",
            moves.len(),
            if moves.len() == 1 { "" } else { "s" },
            if is_complete {
                ""
            } else {
                " found; there are too many moves to try all"
            }
        );
        words.extend(
            moves
                .iter()
                .map(|made| format!("  {}\n", text::change(parts, made))),
        );
    }
    if arguments.why {
        let why = why::explain(solver, parts, left, &answer, &budget);
        words += &format!("\n{why}");
        object["why"] = why.into();
    }
    if let Some(depth) = arguments.tree {
        let nodes = tree::strategy(solver, parts, left, depth, &budget)?;
        words = if arguments.dot {
            tree::dot(&nodes)
        } else {
            format!("{words}\n{}", tree::text(&nodes))
        };
        object["tree"] = nodes.iter().map(|node| json!({"parent": node.parent, "position": node.label, "outcome": node.outcome.map(|outcome| outcome.to_string())})).collect();
    }
    context.settle();
    Ok((words, object))
}

pub(super) fn run(arguments: &Solve, context: &Context, out: &mut dyn Write) -> Done {
    let (game, words) = context.game(&arguments.words)?;
    let mover = if arguments.mover == Side::Left {
        Player::Left
    } else {
        Player::Right
    };
    if arguments.batch {
        return if words.is_empty() {
            batch(&game, mover, arguments, context, out)
        } else {
            Err(Error::new("`--batch` reads its positions from standard input").into())
        };
    }
    let parts = context::parts(&game, words)?;
    let mut solver = Solver::new(&game);
    let result = report(&mut solver, &parts, mover, arguments, context);
    // Freeing a large search takes longer than leaving it to the end of the process.
    std::mem::forget(solver);
    match result {
        Ok((_, object)) if context.common.json => writeln!(out, "{object}")?,
        Ok((words, _)) => out.write_all(words.as_bytes())?,
        Err(Failure::Unknown(reason)) if !context.common.json => {
            writeln!(
                out,
                "The outcome is unknown.\n  position  {}\n  reason    {reason}",
                text::sum(&parts)
            )?;
            return Ok(Status::GaveUp);
        }
        Err(failure) => return Err(failure.into()),
    }
    Ok(Status::Answered)
}

fn batch(
    game: &Game,
    mover: Player,
    arguments: &Solve,
    context: &Context,
    out: &mut dyn Write,
) -> Done {
    // The most recently used comes last.
    let mut solvers = Vec::<Solver>::new();
    let mut status = Status::Answered;
    for (number, line) in (1..).zip(Lines::new(std::io::stdin().lock())) {
        let line =
            line.map_err(|error| Error::new(format!("cannot read standard input: {error}")))?;
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        let answer = || {
            let line = line.map_err(|error| Error::new(error.to_string()))?;
            let json = serde_json::from_str(&line).or_else(|error| {
                serde_json::from_str(&line.chars().map(fold).collect::<String>()).map_err(|_| error)
            });
            let json = json.map_err(|error| {
                Error::new(format!(
                    "input line {number} is not JSON: {}",
                    error.to_string().replace("line 1 ", "")
                ))
            })?;
            let (game, parts, asked) = request::question(game, &json)?;
            let known = solvers
                .iter()
                .position(|solver| solver.game().params == game.params);
            let mut solver = known.map_or_else(|| Solver::new(&game), |at| solvers.remove(at));
            let room = context
                .common
                .memory_limit
                .unwrap_or(crate::Budget::DEFAULT_MEMORY)
                / 64;
            solvers.retain(|other| other.held() < room);
            solvers.drain(..solvers.len().saturating_sub(7));
            let result = report(
                &mut solver,
                &parts,
                asked.unwrap_or(mover),
                arguments,
                context,
            );
            solvers.push(solver);
            result
        };
        let object = answer()
            .map(|(_, object)| object)
            .unwrap_or_else(|failure| {
                status = if status == Status::BadInput || matches!(failure, Failure::Invalid(_)) {
                    Status::BadInput
                } else {
                    Status::GaveUp
                };
                json::failure(&failure)
            });
        writeln!(out, "{object}")?;
        out.flush()?;
    }
    Ok(status)
}
