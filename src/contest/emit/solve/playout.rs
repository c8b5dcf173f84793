//! A function that plays a game out by a greedy policy.

use super::Task;
use super::states::{Arena, State};
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::pattern::Recipe;
use crate::rules::{Expr, Kind, Op};

/// A missing key is 0.
const KEYS: usize = 2;

const OPENING: &str = "
now: first = first
lead: like = 0
sign: -1 = 1
";

const TURN: &str = "
state = now
place: COUNT = 0
has_move: COUNT > 0 = 0 > 1
best_key: like_key = 0
best_tie: like_key = 0
gain: like = 0
";

const MOVE: &str = "
key = first_key
tie = second_key
if not has_move or key > best_key or key == best_key and tie > best_tie:
    has_move = 1 > 0
    best_key = key
    best_tie = tie
    gain = points
    now = next
";

const CLOSING: &str = "
if not has_move:
    return lead if scores else sign * stuck
lead += sign * gain
sign = -sign
";

fn reads_place(key: &Expr) -> bool {
    key.has(&mut |kind| matches!(kind, Kind::Name(name, None) if name == Recipe::PLACE))
}

impl Coder {
    /// Leaves the state after the best move in `now`.
    fn choice(
        &mut self,
        keys: &[Vec<Expr>],
        arena: &Arena,
        state: &State,
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let mut out = Vec::new();
        for (rule, keys) in arena.game.rules().moves.iter().zip(keys) {
            out.extend(self.clauses(&rule.clauses, scope, &mut |this, scope| {
                let mut turn = this.step(rule, scope, &mut |this, step, scope| {
                    let mut keys = this.exprs(keys, scope)?;
                    keys.resize(KEYS, 0.into());
                    let next = arena.key(&this.next(arena, (state, &0.into()), step, scope)?)?;
                    let mut scope = scope.with([("points", step.points.clone()), ("next", next)]);
                    scope.set("first_key", keys[0].as_number()?);
                    scope.set("second_key", keys[1].as_number()?);
                    this.sketch(MOVE, &mut scope)
                })?;
                if keys.iter().any(reads_place) {
                    turn.extend(this.sketch("place += 1", &mut scope.clone())?);
                }
                Ok(turn)
            })?);
        }
        Ok(out)
    }

    /// It gives the score, or the sign of the outcome.
    pub(super) fn playout(&mut self, keys: &[Vec<Vec<Expr>>; 2], task: &Task) -> Coded<usize> {
        let rules = task.game.rules();
        let reach = self.reach(&task.game, &task.fields)?;
        let arena = Arena::of_parts(&task.game, reach.fields.clone());
        let longest = reach
            .fields
            .iter()
            .map(|field| field.length().high)
            .max()
            .filter(|&longest| longest > 0);
        let turns = reach
            .depth
            .or(longest.map(|longest| longest as f64))
            .ok_or(Refusal::MayCycle)?;
        let result = if rules.scores() {
            self.points(&arena, &reach)?
        } else {
            Shape::Number(Interval::new(-1, 1))
        };
        let (function, first) = self.open_function("play_out", &arena, result.clone());
        let like = |shape: Shape| Head::Empty.of([], shape);
        let mut scope = self.scope(&task.game).with([
            ("first", arena.key(&first)?),
            ("like", like(result.clone())),
            ("like_key", like(Shape::Number(Interval::new(-1, 1)))),
            ("scores", rules.scores().into()),
            ("stuck", arena.stuck()),
        ]);
        let mut body = self.sketch(OPENING, &mut scope)?;
        let mut turn = self.sketch(TURN, &mut scope)?;
        let state = self.open_key(&arena, scope.get("state")?, &mut scope, &mut turn)?;
        turn.extend(self.stand(&arena, &state, &mut scope));
        let sign = scope.get("sign")?;
        turn.extend(self.if_ended(&arena, &state, &scope, &|result| {
            sign.apply(Op::Mul, result)
        })?);
        let running = self.running(&scope)?;
        let mut of_side =
            |keys, is_side: Node| self.choice(keys, &arena, &state, &running.assuming(&is_side));
        let left = of_side(&keys[0], state.left())?;
        let right = if rules.partisan {
            of_side(&keys[1], state.left().negated())?
        } else {
            Vec::new()
        };
        turn.extend(Node::when(state.left(), left, right));
        turn.extend(self.sketch(CLOSING, &mut scope)?);
        body.push(Node::repeat(true.into(), turn, turns));
        self.close_function(function, result, body);
        Ok(function)
    }
}
