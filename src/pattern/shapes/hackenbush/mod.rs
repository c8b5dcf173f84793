//! Games in which a move cuts an edge, and all that no longer hangs from the ground falls.
//!
//! Rules say that with a search of the graph, which cannot be read. So it is guessed, and the moves
//! of the rules are compared with the cuts, on pieces of the question that hold each of its edges.

mod bush;
mod reading;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::arrange::distinct;
use crate::budget::{Budget, MILLION};
use crate::pattern::{
    Extent, Guess, Input, Instance, Law, LawWords, Params, Procedure, Property, Scope, Statement,
    Subject,
};
use crate::rules::{Clause, GO_ON, Game, Position, Step, Value};
use reading::{Drawing, Reading};

struct Hackenbush(Reading);

/// A guess, and small positions to try it on.
pub(crate) struct Proposal {
    pub(crate) guess: Guess,
    /// The smallest first.
    pub(crate) sprigs: Vec<Instance>,
}

/// How many sprigs are drawn of each size, and how many in all.
const SPRIGS_A_SIZE: usize = 16;
const SPRIGS: usize = 64;
/// The fuel for comparing the moves with the cuts, on all the pieces of one question.
const COMPARING: u64 = 400 * MILLION;

/// The items of a position in no order.
fn unordered(position: &Position) -> Vec<Value> {
    let mut items: Vec<Value> = position.0[0].items().collect();
    items.sort_unstable();
    items
}

impl Hackenbush {
    /// Whether the moves of a position are exactly its cuts; `None` if the budget does not tell.
    fn moves_are_cuts(&self, instance: &Instance, budget: &Budget) -> Option<bool> {
        let drawing = self.0.draw(instance, budget)?;
        let cuts = (0..drawing.places.len())
            .map(|edge| Some(vec![unordered(&drawing.after_cut(edge, budget)?)]));
        let cuts = distinct(cuts.collect::<Option<Vec<_>>>()?);
        let most = 16 * drawing.places.len();
        let steps = instance
            .evaluator(budget)
            .list_moves(instance.position()?, most);
        budget.check().ok()?;
        let moves = steps.ok().flatten().map(|steps| {
            let leaves = |step: &Step| Vec::from_iter(step.to.iter().map(unordered));
            distinct(steps.iter().map(leaves))
        });
        Some(moves == Some(cuts))
    }

    /// The move of the rules that cuts an edge. A rule that starts with a loop over the items is
    /// tried only at that item, since each of its moves searches the whole graph.
    fn cutting(
        instance: &Instance,
        drawing: &Drawing,
        edge: usize,
        budget: &Budget,
    ) -> Option<Step> {
        let position = instance.position()?;
        let wanted = unordered(&drawing.after_cut(edge, budget)?);
        let place = drawing.places[edge];
        let item = position.0[0].item(place);
        let mut evaluator = instance.evaluator(budget);
        evaluator.enter(&position.0);
        let mut found = None;
        for (index, rule) in instance.game.rules().moves.iter().enumerate() {
            let [Clause::For(binder, list), rest @ ..] = &rule.clauses[..] else {
                continue;
            };
            let list = evaluator.eval(list).ok()?;
            let turns = list.items().enumerate().take(position.0[0].len()? + 1);
            for (_, turn) in turns.filter(|(at, turn)| *at == place || *turn == item) {
                evaluator.bind(binder, turn).ok()?;
                let flow =
                    evaluator.each(rest, &mut |evaluator| match evaluator.step(rule, index)? {
                        Some(step) if step.to.iter().map(unordered).eq([wanted.clone()]) => {
                            let variables = evaluator.variables(index);
                            found = Some(Step { variables, ..step });
                            Ok(ControlFlow::Break(()))
                        }
                        _ => GO_ON,
                    });
                if flow.ok()?.is_break() {
                    return found;
                }
            }
        }
        None
    }
}

impl Procedure for Hackenbush {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        Some(self.0.draw(instance, budget)?.bush.value().into())
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        LawWords::Hackenbush {
            ground: self.0.ground.into(),
        }
    }

    fn best_move(&self, instance: &Instance, budget: &Budget) -> Option<(usize, Step)> {
        let parts: Vec<Instance> = instance.each_part().collect();
        let drawings = parts.iter().map(|part| self.0.draw(part, budget));
        let drawings: Vec<Drawing> = drawings.collect::<Option<_>>()?;
        let values = || drawings.iter().map(|drawing| drawing.bush.value());
        let total = values().fold(0, |total, value| total ^ value);
        let part = values().position(|value| value ^ total < value)?;
        let drawing = &drawings[part];
        let wanted = drawing.bush.value() ^ total;
        let edge = drawing.bush.cuts_toward(wanted).into_iter().find(|&edge| {
            let left = drawing.after_cut(edge, budget);
            let value = left.and_then(|left| self.at(&instance.with_parts(vec![left]), budget));
            value == Some(wanted.into())
        })?;
        Some((
            part,
            Hackenbush::cutting(&parts[part], drawing, edge, budget)?,
        ))
    }

    /// Where the pieces are too deep to try them all, another param may mark an edge of those left.
    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        let Some(drawing) = self.0.draw(instance, budget) else {
            return true;
        };
        let budget = budget.with_fuel(COMPARING);
        for tip in drawing.bush.tips() {
            budget.count(drawing.places.len() as u64);
            let piece = instance.with_parts(vec![drawing.keeping(&drawing.bush.holding(tip))]);
            match self.moves_are_cuts(&piece, &budget) {
                Some(true) => {}
                Some(false) => return true,
                None => return instance.game.params.len() > self.0.param().iter().len(),
            }
        }
        false
    }
}

/// Different pieces of a drawing, the smallest first.
fn sprigs(instance: &Instance, drawing: &Drawing, budget: &Budget) -> Vec<Instance> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut found: Vec<Position> = Vec::new();
    for size in 1..=SPRIGS.min(drawing.places.len()) {
        for _ in 0..SPRIGS_A_SIZE {
            if found.len() >= SPRIGS
                || budget
                    .spend((size * size * drawing.places.len()) as u64)
                    .is_err()
            {
                break;
            }
            let sprig = drawing.keeping(&drawing.bush.sprig(size, &mut random));
            if !found.contains(&sprig) {
                found.push(sprig);
            }
        }
    }
    let instances = found
        .into_iter()
        .map(|sprig| instance.with_parts(vec![sprig]));
    instances.collect()
}

/// The law, if under some reading of one part the moves of its smallest pieces are their cuts.
pub(crate) fn hackenbush(part: &Instance, budget: &Budget) -> Option<Proposal> {
    let game = &part.game;
    if !game.rules().has_grundy() || game.rules().fields.len() != 1 {
        return None;
    }
    let (law, drawing) = Reading::all(game).into_iter().find_map(|reading| {
        let law = Hackenbush(reading);
        let drawing = reading.draw(part, budget)?;
        let sprig = drawing.bush.sprig(6, &mut fastrand::Rng::with_seed(1));
        let piece = part.with_parts(vec![drawing.keeping(&sprig)]);
        (!sprig.is_empty() && law.moves_are_cuts(&piece, budget)?).then_some((law, drawing))
    })?;
    let others = (0..game.params.len()).filter(|&param| Some(param) != law.0.param());
    let held = others.map(|param| Property::Held(Input::Param(param), game.params[param].clone()));
    let scope = Scope {
        params: Params::Any,
        extent: Extent::Part,
        properties: held.collect(),
    };
    Some(Proposal {
        guess: Guess {
            statement: Statement {
                subject: Subject::Grundy,
                law: Law::of_procedure(law),
                scope,
            },
            bits: 4.0,
        },
        sprigs: sprigs(part, &drawing, budget),
    })
}
