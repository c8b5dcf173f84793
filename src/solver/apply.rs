//! From a finding to an answer and its move.

use std::ops::ControlFlow;

use super::goal::{Asked, Wanted};
use super::knowledge::Finding;
use super::{Answer, Basis, Move, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::Outcome;
use crate::pattern::{
    Aim, Extent, Fit, Instance, Law, Search, Sentence, Statement, Subject, find_move, find_step,
    fit, value_after, with_kind,
};
use crate::rules::{GO_ON, Step, Value};
use crate::value::{Choice, GameValue, Nimber};

/// The fuel for the value of a law at a question, for its doubts, for testing it there, and for its move.
const VALUE_FUEL: u64 = 1200 * MILLION;
const DOUBT_FUEL: u64 = 1500 * MILLION;
const FIT_FUEL: u64 = 60 * MILLION;
const MOVE_FUEL: u64 = 1000 * MILLION;
/// What a move may take besides, for each part and each item of a list.
const MOVE_FUEL_BY_ITEM: u64 = 15_000;
/// The most parts of a sum whose doubts are looked into.
const DOUBTED_PARTS: usize = 12;

pub(super) fn move_fuel(instance: &Instance) -> u64 {
    let fields = instance.parts.iter().flat_map(|part| &part.0);
    let items = fields.map(|field| field.as_list().map_or(1, <[Value]>::len));
    MOVE_FUEL + MOVE_FUEL_BY_ITEM * items.sum::<usize>() as u64
}

/// The questions that a statement is read at: the whole, or some of its parts, the largest first.
fn readings(statement: &Statement, instance: &Instance) -> Vec<Instance> {
    if statement.scope.extent == Extent::Sum || instance.parts.len() <= 1 {
        return vec![instance.clone()];
    }
    let mut parts = instance.parts.clone();
    parts.arrange_by(|part| std::cmp::Reverse(part.size()));
    let stride = parts.len().div_ceil(DOUBTED_PARTS);
    parts
        .into_iter()
        .step_by(stride)
        .map(|part| instance.with_parts(vec![part]))
        .collect()
}

fn is_in_doubt(statement: &Statement, instance: &Instance, budget: &Budget) -> bool {
    let budget = budget.with_fuel(DOUBT_FUEL);
    readings(statement, instance)
        .iter()
        .any(|reading| statement.law.is_in_doubt(reading, &budget))
}

/// The first move in the order of the rules that gets all that the value offers, or the only move.
fn walk<V: GameValue>(
    replies: &Statement,
    instance: &Instance,
    value: &V,
    budget: &Budget,
) -> Option<(usize, Step)> {
    let mut walker = instance.evaluator(budget);
    let mut found = None;
    let mut count = 0;
    for (part, position) in instance.parts.iter().enumerate() {
        let flow = walker.moves(position, &mut |walker, step| {
            let leaves = value_after::<V>(replies, &instance.after(part, &step), budget);
            let is_best = leaves.is_some_and(|leaves| {
                value.is_kept_by(&Choice {
                    points: step.score.clone(),
                    leaves,
                })
            });
            if is_best || count == 0 {
                found = Some((
                    part,
                    Step {
                        variables: walker.variables(step.rule),
                        ..step
                    },
                ));
            }
            count += 1;
            budget.spend(20 * instance.parts.len() as u64)?;
            if is_best {
                Ok(ControlFlow::Break(()))
            } else {
                GO_ON
            }
        });
        if flow.ok()?.is_break() {
            return found;
        }
    }
    found.filter(|_| count == 1)
}

/// What a law says of a question, on the basis of a proof, and with no move. The law is not tested.
pub(crate) fn read_law(
    statement: &Statement,
    instance: &Instance,
    budget: &Budget,
) -> Option<Answer> {
    fn read<V: GameValue>(
        statement: &Statement,
        instance: &Instance,
        budget: &Budget,
    ) -> Option<Answer> {
        let value = statement.value::<V>(instance, budget)?;
        Some(told(statement.subject, &value, Basis::Proved))
    }
    speaks_of(statement, instance)
        .then(|| with_kind!(statement.subject, read(statement, instance, budget)))?
}

/// A move to a lost position, where the law's own hints lead to one.
#[cfg(feature = "cli")]
pub(crate) fn hinted_move(
    statement: &Statement,
    instance: &Instance,
    budget: &Budget,
) -> Option<(usize, Step)> {
    fn find<V: GameValue>(
        statement: &Statement,
        instance: &Instance,
        budget: &Budget,
    ) -> Option<(usize, Step)> {
        match find_move(
            statement,
            instance,
            &statement.value::<V>(instance, budget)?,
            budget,
        ) {
            Search::Found(part, step) => Some((part, step)),
            _ => None,
        }
    }
    with_kind!(statement.subject, find(statement, instance, budget))
}

/// A law of one part does not know that another has ended the game.
pub(super) fn speaks_of(statement: &Statement, instance: &Instance) -> bool {
    instance.parts.len() <= 1
        || statement.scope.extent == Extent::Sum
        || instance.game.rules().endings.is_empty()
}

pub(super) fn told<V: GameValue>(subject: Subject, value: &V, basis: Basis) -> Answer {
    let mut answer = Answer::new(value.outcome(), basis);
    match subject {
        Subject::Grundy => answer.grundy = Some(value.number()),
        Subject::Score => answer.score = Some(value.number()),
        _ => {}
    }
    answer
}

fn answer_of<V: GameValue>(
    solver: &mut Solver,
    finding: &Finding,
    asked: &Asked,
    budget: &Budget,
) -> Result<Option<Answer>, Stop> {
    let statement = finding.statement();
    let instance = &asked.instance;
    let Some(value) = statement.value::<V>(instance, &budget.with_fuel(VALUE_FUEL)) else {
        return budget.check().map(|()| None);
    };
    let replies = solver.lessons.replies(instance, statement.subject);
    if finding.proved().is_none() {
        let is_in_doubt = is_in_doubt(statement, instance, budget);
        let fit = (!is_in_doubt)
            .then(|| fit(statement, statement, instance, &budget.with_fuel(FIT_FUEL)));
        budget.check()?;
        if fit == Some(Fit::Contradicts) {
            solver.retract(statement);
        }
        if matches!(fit, None | Some(Fit::Contradicts)) {
            solver.has_doubted = true;
            return Ok(None);
        }
    }
    let mut answer = told(statement.subject, &value, finding.basis());
    answer.sentence = Some(statement.sentence(&solver.game));
    answer.proof = finding.proved().cloned();
    let finishing = budget.for_finishing(move_fuel(instance));
    if answer.lacks_move()
        && asked.wanted >= Wanted::Move
        && instance.ending(&finishing).is_ok_and(|end| end.is_none())
    {
        let found = solver.move_by_law(finding, replies.as_ref(), instance, &value, &finishing);
        answer.best_move = found.map(|(part, step)| solver.to_move(part, step));
    }
    Ok(Some(answer))
}

impl Solver {
    /// The answer that a finding gives, unless it says nothing of the question or cannot be trusted there.
    pub(super) fn apply(
        &mut self,
        finding: &Finding,
        asked: &Asked,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let statement = finding.statement();
        let parts = &asked.instance.parts;
        if !speaks_of(statement, &asked.instance) {
            return Ok(None);
        }
        let length = parts.first().and_then(|first| first.0[0].len());
        // Induction may yet prove it for every length.
        let length = length.filter(|_| !self.may_offer(statement));
        let length = length.filter(|&length| {
            finding.proved().is_none() && parts.iter().all(|part| part.0[0].len() == Some(length))
        });
        let proved = length
            .map(|length| self.proof_for_length(statement, length, budget))
            .transpose()?
            .flatten();
        let (Some(length), Some(proved)) = (length, proved) else {
            return with_kind!(statement.subject, answer_of(self, finding, asked, budget));
        };
        let law = statement.law_words(&self.game);
        let sentence = Some(Sentence::ForLength {
            sentence: Sentence::Plain { law }.into(),
            length,
        });
        let answer = with_kind!(
            statement.subject,
            answer_of(self, &Finding::Proved(proved), asked, budget)
        )?;
        Ok(answer.map(|answer| Answer { sentence, ..answer }))
    }

    fn move_by_law<V: GameValue>(
        &mut self,
        finding: &Finding,
        replies: Option<&Statement>,
        instance: &Instance,
        value: &V,
        budget: &Budget,
    ) -> Option<(usize, Step)> {
        let statement = finding.statement();
        if let Law::Procedure(procedure) = &statement.law
            && let Some(found) = procedure.best_move(instance, budget)
        {
            return Some(found);
        }
        let laws = || {
            [statement]
                .into_iter()
                .filter(|own| !own.scope.is_opening())
                .chain(replies)
        };
        for law in laws() {
            if let Search::Found(part, step) = find_move(
                law,
                instance,
                value,
                &budget.with_fuel(move_fuel(instance) / 3),
            ) {
                return Some((part, step));
            }
        }
        let solved = self.move_by_automata(finding, instance, value, budget);
        solved.or_else(|| {
            walk(
                replies.unwrap_or(statement),
                instance,
                value,
                &budget.with_fuel(MOVE_FUEL / 8),
            )
        })
    }

    /// Solves the automata of a proof for the move.
    fn move_by_automata<V: GameValue>(
        &mut self,
        finding: &Finding,
        instance: &Instance,
        value: &V,
        budget: &Budget,
    ) -> Option<(usize, Step)> {
        let proved = finding.proved()?;
        let statement = proved.statement();
        let prover = self.prover(budget).ok()?.ok()?;
        instance.each_part().enumerate().find_map(|(part, own)| {
            let wanted = value
                .aims(&statement.value(&own, budget)?)
                .into_iter()
                .next()?;
            let numbers = prover.targets(proved, &own.parts[0], &wanted, budget)?;
            let aim = Aim {
                numbers,
                changes: Vec::new(),
            };
            let search = find_step(instance, part, &aim, budget, &mut |step| {
                value_after::<V>(statement, &instance.after(part, step), budget)
                    .is_some_and(|left| left.outcome() == Outcome::Second)
            });
            match search {
                Search::Found(part, step) => Some((part, step)),
                _ => None,
            }
        })
    }

    /// For each part that has one, a move that a law of Grundy values shows to win.
    pub(super) fn moves_by_values(
        &mut self,
        instance: &Instance,
        total: &Value,
        budget: &Budget,
    ) -> Option<Vec<Move>> {
        let finding = self
            .knowledge
            .best(&self.game, Subject::Grundy, Some(instance))?;
        let statement = finding.statement();
        let parts = instance
            .each_part()
            .enumerate()
            .take_while(|_| budget.check().is_ok());
        let winning = parts.filter_map(|(part, own)| {
            let wanted = Nimber(total.clone())
                .aims(&statement.value(&own, budget)?)
                .pop()?;
            let accepts = &mut |step: &Step| {
                statement.value(&own.after(0, step), budget) == Some(Nimber(wanted.clone()))
            };
            match crate::pattern::steer(&statement.law, &own, 0, &wanted, budget, accepts) {
                Search::Found(_, step) => Some(self.to_move(part, step)),
                _ => None,
            }
        });
        Some(winning.collect())
    }
}
