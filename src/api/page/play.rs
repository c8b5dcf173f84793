//! The moves of a position, and the end of a game.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Reply, Request, keys, problems};
use crate::api::typed_move;
use crate::exact::Turn;
use crate::render::text;
use crate::rules::{Fault, Position, Value};
use crate::solver::{Move, Player};

/// The most moves that are listed.
const MOVES: usize = 3000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct PlayKeys {
    /// Whether each move is to be marked as a best one or not.
    judge: bool,
    /// Whether the player to move made the last move too.
    again: bool,
    /// A move, as it is typed.
    to: String,
}

#[derive(Serialize)]
pub(super) struct DescribedMove<'a> {
    #[serde(flatten)]
    made: &'a Move,
    after: Vec<Position>,
    text: String,
    points: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<bool>,
}

pub(super) fn described<'a>(parts: &[Position], made: &'a Move) -> DescribedMove<'a> {
    DescribedMove {
        made,
        after: made.apply(parts),
        text: text::change(parts, made),
        points: &made.points,
        best: None,
    }
}

impl Request<'_> {
    pub(super) fn moves(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let parts = sum.into_parts()?;
        let asked: PlayKeys = keys(self.body)?;
        let left = mover == Player::Left;
        let solver = &mut self.session.solver;
        let (moves, is_complete) = solver
            .first_moves(&parts, left, MOVES, self.budget)
            .map_err(Fault::into_failure)?;
        if moves.is_empty() && is_complete {
            let turn = Turn {
                left,
                is_again: asked.again,
            };
            let (outcome, payoff) = solver.result(&parts, turn, self.budget)?;
            let lead = match mover {
                Player::Left => payoff.clone(),
                Player::Right => Value::Int(0).minus(&payoff),
            };
            let end = json!({"outcome": outcome, "lead": lead, "payoff": payoff});
            return Ok(json!({"parts": parts, "moves": [], "complete": true, "end": end}));
        }
        let mut listed = Vec::from_iter(moves.iter().map(|made| described(&parts, made)));
        if !asked.judge {
            let warnings = problems(&self.doubts()?);
            return Ok(
                json!({"parts": parts, "moves": listed, "complete": is_complete, "warnings": warnings}),
            );
        }
        let answer = solver.solve_for(mover, &parts, self.budget)?;
        let (best, _) = solver.best_moves(&parts, left, &answer, self.budget)?;
        for listed in &mut listed {
            listed.best = Some(best.contains(listed.made));
        }
        let best = Vec::from_iter(best.iter().take(MOVES).map(|made| described(&parts, made)));
        Ok(json!({
            "parts": parts,
            "moves": listed,
            "complete": is_complete,
            "answer": answer,
            "best": best,
        }))
    }

    /// The move that is typed.
    pub(super) fn step(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let parts = sum.into_parts()?;
        let asked: PlayKeys = keys(self.body)?;
        let left = mover == Player::Left;
        let made = typed_move(&self.session.solver, &parts, left, &asked.to, self.budget)?;
        Ok(json!(described(&parts, &made)))
    }
}
