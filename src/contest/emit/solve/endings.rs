//! The lines that end a game, and its payoff.

use super::states::{Arena, State};
use crate::contest::emit::Coded;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Node};
use crate::rules::Expr;

impl Coder {
    /// The same scope, where no line has ended the game.
    pub(in crate::contest::emit) fn running(&mut self, scope: &Scope) -> Coded<Scope> {
        let mut inner = scope.clone();
        for ending in &scope.game.rules().endings {
            let has_ended = self.condition(&ending.condition, &inner)?;
            inner.facts.assume(&has_ended.negated());
        }
        Ok(inner)
    }

    fn over_parts(
        &mut self,
        gather: Gather,
        expr: &Expr,
        (arena, state): (&Arena, &State),
        scope: &Scope,
    ) -> Coded<Node> {
        let own = |this: &mut Coder, scope: &Scope| match gather {
            Gather::Any => this.condition(expr, scope),
            _ => this.expr(expr, scope)?.as_number(),
        };
        if !arena.is_whole() {
            return own(self, scope);
        }
        let items = self.in_each_part(arena, state, scope, &mut |this, _, scope| {
            own(this, scope)?.yielded()
        })?;
        Node::gather(gather, items)
    }

    /// The test of each line that ends the game, with its result for the player to move.
    pub(in crate::contest::emit) fn endings(
        &mut self,
        arena: &Arena,
        state: &State,
        scope: &Scope,
    ) -> Coded<Vec<(Node, Node)>> {
        let mut scope = scope.clone();
        let mut all = Vec::new();
        for ending in &arena.game.rules().endings {
            let has_ended =
                self.over_parts(Gather::Any, &ending.condition, (arena, state), &scope)?;
            let goes_on = has_ended.clone().negated();
            if !scope.facts.implies(&goes_on) {
                scope.facts.assume(&goes_on);
                all.push((has_ended, state.result(ending.finish)?));
            }
        }
        Ok(all)
    }

    /// What the payoff adds to the lead of the player who has no move.
    pub(super) fn last_lead(&mut self, arena: &Arena, state: &State, scope: &Scope) -> Coded<Node> {
        let Some(payoff) = &arena.game.rules().payoff else {
            return Ok(0.into());
        };
        let points = self.over_parts(Gather::Sum, payoff, (arena, state), scope)?;
        state.left().choose(points.clone(), points.minus()?)
    }
}
