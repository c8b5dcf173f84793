//! A sum in misère play, searched on the reduced forms of its parts.

use super::Addends;
use crate::budget::{Budget, MILLION};
use crate::exact::{Outcome, Walk};
use crate::pattern::{LawWords, Sentence};
use crate::rules::{Fault, Position};
use crate::solver::{Answer, Basis, Move, Player, Solver};
use crate::value::FormStore;
use crate::value::misere::{Genus, Reduced, ReducedForms};

const MOVE_FUEL: u64 = 4000 * MILLION;

impl Solver {
    fn reduced(
        &mut self,
        store: &mut ReducedForms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Reduced, Fault> {
        let walk = self
            .values
            .misere_walk
            .get_or_insert_with(|| Walk::new(&self.game).into());
        let form = walk.value(store, position, budget);
        form.map_err(|fault| fault.map(|error| error.within(self.game.source())))
    }
}

impl Addends<'_> {
    fn reduced_parts(&mut self, budget: &Budget) -> Result<Vec<Reduced>, Fault> {
        let store = &mut self.stores.reduced;
        store.set_budget(budget);
        let parts = self.parts.iter();
        parts
            .map(|&(game, position)| self.solvers[game].reduced(store, position, budget))
            .collect()
    }

    pub(super) fn genus(&mut self, budget: &Budget) -> Result<Genus, Fault> {
        let parts = self.reduced_parts(budget)?;
        let total = self.stores.reduced.total(&parts)?;
        Ok(self.stores.reduced.genus(total)?)
    }

    /// Work that the budget cuts off is not lost.
    pub(in crate::solver) fn misere_answer(&mut self, budget: &Budget) -> Result<Answer, Fault> {
        let parts = self.reduced_parts(budget)?;
        let total = self.stores.reduced.total(&parts)?;
        let wins = self.stores.reduced.wins(total)?;
        let mut answer = Answer::new(Outcome::first_if(wins), Basis::Computed);
        answer.sentence = Some(Sentence::Plain {
            law: LawWords::ReducedForms,
        });
        if wins {
            let finishing = budget.for_finishing(MOVE_FUEL);
            // The search has met a winning move, unless the sum was reduced to one that has none.
            let known = self.misere_move(&parts, &finishing, |store, form| {
                Ok(store.known_to_win(form) == Some(false))
            });
            answer.best_move = known.or_else(|| {
                self.misere_move(&parts, &finishing, |store, form| Ok(!store.wins(form)?))
            });
        }
        Ok(answer)
    }

    fn misere_move(
        &mut self,
        parts: &[Reduced],
        budget: &Budget,
        is_lost: fn(&mut ReducedForms, Reduced) -> Result<bool, Fault>,
    ) -> Option<Move> {
        let store = &mut self.stores.reduced;
        store.set_budget(budget);
        self.parts
            .iter()
            .enumerate()
            .find_map(|(part, &(game, position))| {
                let solver = &mut self.solvers[game];
                let rest = store
                    .total(&[&parts[..part], &parts[part + 1..]].concat())
                    .ok()?;
                let step =
                    solver.first_step(position, Player::Left, budget, &mut |solver, step| {
                        let mut after = vec![rest];
                        for to in &step.to {
                            after.push(solver.reduced(store, to, budget)?);
                        }
                        let after = store.total(&after)?;
                        is_lost(store, after)
                    });
                Some(solver.to_move(part, step.ok()??))
            })
    }
}
