//! Wythoff's game with slack, where the takes from the two heaps may differ by less than K.
//!
//! The message `argument-fraenkel` is the proof.

use super::equivalence::KnownGame;
use crate::budget::Budget;
use crate::message::say;
use crate::pattern::shapes;
use crate::proof::{Proved, Way};
use crate::rules::Game;

/// The losing positions, if the rules are those of Fraenkel's game. Automata prove Wythoff's own, where K is 1.
pub(crate) fn fraenkel(game: &Game, budget: &Budget) -> Vec<Proved> {
    let known = KnownGame {
        way: Way::Fraenkel,
        argument: || say!("argument-fraenkel"),
        relation: "0 <= C <= A and 0 <= D <= B and C + D < A + B and (C == A or D == B or abs(A - C - B + D) < E)",
        least: 2,
        law: shapes::along_rays,
    };
    let may_apply = game.rules().is_numeric() && game.rules().fields.len() == 2;
    Vec::from_iter(may_apply.then(|| known.apply(game, budget)).flatten())
}
