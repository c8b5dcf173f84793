//! A partisan position whose items, or groups of fields, are played side by side.

use std::sync::Arc;

use super::moves::{Found, Quest};
use super::terms::{Source, Term, Way};
use crate::budget::{Budget, Stop};
use crate::message::say;
use crate::reduce::{Addend, Decomposition, Groups, Items};
use crate::rules::{Fault, Position, joined};
use crate::solver::{Move, Solver};
use crate::value::canonical::Forms;

pub(super) struct Apart {
    way: Taken,
    /// One for each of the simpler games. Their values are in the stores of the whole.
    pub(super) solvers: Vec<Solver>,
}

enum Taken {
    ByItems(Items),
    ByGroups(Groups),
}

impl Solver {
    pub(super) fn apart(&mut self) -> Option<&mut Apart> {
        let apart = self.values.apart.get_or_insert_with(|| {
            let way = Items::of_any_sides(&self.game).map(Taken::ByItems);
            let way = way.or_else(|| Groups::of_any_sides(&self.game).map(Taken::ByGroups))?;
            let games = match &way {
                Taken::ByItems(items) => items.games(),
                Taken::ByGroups(groups) => groups.games(),
            };
            let solvers = games.iter().map(Solver::new).collect();
            Some(Apart { way, solvers }.into())
        });
        let apart = apart.as_deref_mut()?;
        apart
            .solvers
            .iter_mut()
            .for_each(|own| own.set_means(self.means));
        Some(apart)
    }
}

impl Apart {
    fn addends(&self, position: &Position) -> Vec<Addend> {
        match &self.way {
            Taken::ByItems(items) => items.addends(position),
            Taken::ByGroups(groups) => groups.addends(position),
        }
    }

    pub(super) fn terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Term>, Fault> {
        let way = if way == Way::IfApart {
            Way::Exactly
        } else {
            way
        };
        let mut terms = Vec::new();
        for (number, addend) in self.addends(position).into_iter().enumerate() {
            budget.spend(500)?;
            let own = self.solvers[addend.game].terms(forms, &addend.position, way, budget)?;
            let fields = || joined(self.solvers[addend.game].game.fields(), ", ");
            let retold = |law: Arc<str>| match self.way {
                Taken::ByItems(_) => say!("law-of-items", fields = fields(), law).into(),
                Taken::ByGroups(_) => say!("law-of-addend", fields = fields(), law).into(),
            };
            terms.extend(own.into_iter().map(|term| Term {
                source: Source::Addend(number, term.source.into()),
                pattern: term.pattern.map(retold),
                ..term
            }));
        }
        Ok(terms)
    }

    pub(super) fn has_law_for(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        for addend in self.addends(position) {
            if self.solvers[addend.game].has_law_for(forms, &addend.position, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A winning move in a term of the addend with this number.
    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        number: usize,
        source: &Source,
        quest: &mut Quest<'_>,
    ) -> Result<Found, Fault> {
        let addend = self.addends(position).swap_remove(number);
        quest.budget.spend(100 * number as u64)?;
        let found = self.solvers[addend.game].winning_move(&addend.position, source, quest)?;
        Ok(found.and_then(|(made, value)| {
            let made = Move {
                part: number,
                ..made
            };
            let whole = match &self.way {
                Taken::ByItems(items) => items.carry_back(position, made),
                Taken::ByGroups(groups) => groups.carry_back(position, made),
            };
            Some((whole?, value))
        }))
    }
}
