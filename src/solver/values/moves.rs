//! Finds the move in a term that leaves a winning value. The plain evaluator makes it.

use std::ops::ControlFlow;

use super::terms::Source;
use crate::budget::Budget;
use crate::learn::numbers::sampled_step;
use crate::pattern::{Aim, Instance, Search, Subject, find_step};
use crate::rules::{Evaluator, Fault, GO_ON, Position, Step, Value};
use crate::solver::{Basis, Move, Player, Solver};
use crate::value::Halt;
use crate::value::canonical::{Dyadic, Form, Forms, UpStar};

/// How many nimbers are tried as the aim of a move, for the term and for the whole sum.
const AIMS: u64 = 256;

/// The move that is sought in one term.
pub(super) struct Quest<'a> {
    pub(super) side: Player,
    /// Whether a move wins that leaves the term with this value.
    pub(super) wins: &'a mut dyn FnMut(&mut Forms, Form) -> Result<bool, Halt>,
    /// The sum of the terms that are nimbers.
    pub(super) star: u64,
    /// That of the term.
    pub(super) basis: Basis,
    pub(super) forms: &'a mut Forms,
    pub(super) budget: &'a Budget,
}

/// A move, whose part is yet to be set, and the value that it leaves of its term.
pub(super) type Found = Option<(Move, Form)>;

impl Solver {
    /// The first move of a side in a position that `accepts`.
    pub(super) fn first_step(
        &mut self,
        position: &Position,
        side: Player,
        budget: &Budget,
        accepts: &mut dyn FnMut(&mut Solver, &Step) -> Result<bool, Fault>,
    ) -> Result<Option<Step>, Fault> {
        let game = self.exact.game.clone();
        let mut evaluator = Evaluator::new(&game, budget);
        evaluator.left = side == Player::Left;
        let mut found = None;
        let _: ControlFlow<()> = evaluator.moves(position, &mut |evaluator, step| {
            if !accepts(self, &step)? {
                return GO_ON;
            }
            let variables = evaluator.variables(step.rule);
            found = Some(Step { variables, ..step });
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        source: &Source,
        quest: &mut Quest<'_>,
    ) -> Result<Found, Fault> {
        let Quest { side, budget, .. } = *quest;
        let mut left = Form::ZERO;
        let step = match source {
            Source::Walk => self.first_step(position, side, budget, &mut |this, step| {
                let values = step
                    .to
                    .iter()
                    .map(|part| this.walked(quest.forms, part, budget));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                left = quest.forms.total(&values)?;
                Ok((quest.wins)(quest.forms, left)?)
            })?,
            Source::Region(region) => {
                let Some(store) = &mut self.values.cells else {
                    return Ok(None);
                };
                let mut options = store
                    .options(*region, side, quest.forms, budget)?
                    .into_iter();
                let Some((index, value)) =
                    options.find(|own| (quest.wins)(quest.forms, own.1) == Ok(true))
                else {
                    return Ok(None);
                };
                left = value;
                let to = [store.after(*region, index)];
                self.first_step(position, side, budget, &mut |_, step| Ok(step.to == to))?
            }
            Source::Law(law) => sampled_step(&self.game, position, side, budget, &mut |step| {
                law.value(&self.game, &step.to, budget)
                    .is_some_and(|value| {
                        left = quest.forms.number(value);
                        (quest.wins)(quest.forms, left) == Ok(true)
                    })
            }),
            Source::Addend(number, source) => {
                return self.apart().map_or(Ok(None), |apart| {
                    apart.winning_move(position, *number, source, quest)
                });
            }
            Source::Grundy(own) => return self.winning_nimber(position, *own, quest),
        };
        Ok(step.map(|step| (self.to_move(0, step), left)))
    }

    fn winning_nimber(
        &mut self,
        position: &Position,
        own: u64,
        quest: &mut Quest<'_>,
    ) -> Result<Found, Fault> {
        let others = own ^ quest.star;
        let aims = (0..AIMS).map(|total| others ^ total).chain(0..AIMS);
        for aim in aims.filter(|&aim| aim < own) {
            let value = quest.forms.simple(Dyadic::ZERO, UpStar::star(aim));
            if (quest.wins)(quest.forms, value) == Ok(true) {
                let made = self.move_to_nimber(position, [own, aim], quest.basis, quest.budget)?;
                return Ok(made.map(|made| (made, value)));
            }
        }
        Ok(None)
    }

    /// A move from one Grundy value to a smaller one, as sure as `basis`.
    fn move_to_nimber(
        &mut self,
        position: &Position,
        [own, aim]: [u64; 2],
        basis: Basis,
        budget: &Budget,
    ) -> Result<Option<Move>, Fault> {
        let instance = Instance::of(&self.game, position.clone());
        let leads = |this: &mut Solver, to: &[Position]| {
            let found = this.grundy_of(to, budget).ok().flatten();
            found.is_some_and(|own| own.value == aim.into() && own.basis.is_as_sure_as(basis))
        };
        let hinted = self.moves_by_values(&instance, &(own ^ aim).into(), budget);
        let law = self
            .knowledge
            .best(&self.game, Subject::Grundy, Some(&instance));
        let is_trusted = law.is_some_and(|law| law.basis().is_as_sure_as(basis));
        if let Some(made) = hinted
            .into_iter()
            .flatten()
            .find(|made| is_trusted || leads(self, &made.to))
        {
            return Ok(Some(made));
        }
        let aim = Aim {
            numbers: vec![Value::from(aim)],
            changes: Vec::new(),
        };
        let step = match find_step(&instance, 0, &aim, budget, &mut |step| {
            leads(self, &step.to)
        }) {
            Search::Found(_, step) => Some(step),
            _ => self.first_step(position, Player::Left, budget, &mut |this, step| {
                Ok(leads(this, &step.to))
            })?,
        };
        Ok(step.map(|step| self.to_move(0, step)))
    }
}
