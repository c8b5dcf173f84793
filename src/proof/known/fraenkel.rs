//! Wythoff's game with slack, where the takes from the two heaps may differ by less than K.
//!
//! [`ARGUMENT`] is the proof.

use super::equivalence::KnownGame;
use crate::budget::Budget;
use crate::pattern::shapes;
use crate::proof::{Proved, Way};
use crate::rules::Game;

const ARGUMENT: &str = "\
A move takes any number from one heap, or takes from both, so long as the two takes differ by less than K (Fraenkel, 1982).

Let x = (2 - K + sqrt(K^2 + 4)) / 2. It is irrational, and 1 / x + 1 / (x + K) = 1. So by Beatty's theorem the numbers
a(n) = floor(n x) and b(n) = a(n) + n K, for n >= 1, hold every positive integer just once. The lost positions are the pairs
(a(n), b(n)) for n >= 0, in either order.

No number is in two pairs, so no take from one heap joins two of them. Their differences are distinct multiples of K, so no take
from both heaps does.

Take any other position (p, q) with p <= q. If p = b(n), lower q to a(n). If p = a(n) and q > b(n), lower q to b(n). Otherwise
p = a(n) and m = floor((q - p) / K) is less than n, and a take from both heaps reaches (a(m), b(m)).

Every move lowers the sum of the heaps, so play ends.
";

/// The losing positions, if the rules are those of Fraenkel's game. Automata prove Wythoff's own, where K is 1.
pub(crate) fn fraenkel(game: &Game, budget: &Budget) -> Vec<Proved> {
    let known = KnownGame {
        way: Way::Fraenkel,
        argument: ARGUMENT,
        relation: "0 <= C <= A and 0 <= D <= B and C + D < A + B and (C == A or D == B or abs(A - C - B + D) < E)",
        least: 2,
        law: shapes::along_rays,
    };
    let may_apply = game.rules().is_numeric() && game.rules().fields.len() == 2;
    Vec::from_iter(may_apply.then(|| known.apply(game, budget)).flatten())
}
