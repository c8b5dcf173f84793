//! What goes with an answer: the cycle of a draw, and warnings about the rules.

use super::answer::after;
use super::{Answer, Question, Solver};
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::message::say;
use crate::rules::{Error, Evaluator, Position, brief};

impl Solver {
    /// Adds the cycle of a draw, and warnings about rules that are often slips.
    pub(super) fn annotate(
        &mut self,
        question: Question<'_>,
        answer: &mut Answer,
        budget: &Budget,
    ) {
        let game = self.game.clone();
        let rules = game.rules();
        let mut warn = |error: Error| answer.warnings.push(error.warning().within(game.source()));
        if let Some(ending) = rules
            .endings
            .iter()
            .find(|ending| !ending.last_mover_wins())
            .filter(|_| question.parts.len() > 1 && rules.is_basic() && !rules.partisan)
        {
            let error = Error::at(ending.condition.span, say!("one-part-ends-all"));
            warn(error.help(say!("maybe-misere")));
        }
        let is_endless = answer.outcome == Outcome::Draw && answer.score.is_none();
        let cycle = if is_endless && rules.is_basic() {
            self.cycle(question, budget)
        } else {
            Vec::new()
        };
        let suspects = cycle
            .iter()
            .take(2)
            .flatten()
            .cloned()
            .chain(self.exact.fixed_point().filter(|_| answer.grundy.is_none()));
        let fixed = suspects.take(100).find_map(|position| {
            let steps = Evaluator::new(&game, budget)
                .list_moves(&position, 10_000)
                .ok()??;
            Some((
                steps
                    .into_iter()
                    .find(|step| step.to.contains(&position) && !rules.partisan)?
                    .rule,
                position,
            ))
        });
        if let Some((rule, position)) = fixed {
            let error = Error::at(
                rules.moves[rule].span,
                say!("moves-to-itself", position = brief(position)),
            );
            warn(error.help(say!("add-a-guard")));
        }
        answer.cycle = cycle;
    }

    /// Follows drawing moves until a sum comes round again.
    fn cycle(&mut self, question: Question<'_>, budget: &Budget) -> Vec<Vec<Position>> {
        let mut seen = hashbrown::HashMap::new();
        let mut path = Vec::new();
        let mut parts = question.parts.to_vec();
        let mut left = question.left;
        loop {
            let mut sorted = parts.clone();
            sorted.arrange();
            if let Some(start) =
                seen.insert((sorted, left && self.game.rules().partisan), path.len())
            {
                return path.split_off(start);
            }
            let drawing = self.pick(
                Question {
                    parts: &parts,
                    left,
                    wants_move: true,
                },
                0..parts.len(),
                budget,
                &mut |this, part, step| {
                    let next = after(&parts, part, &step.to);
                    Ok(this
                        .exact
                        .known_outcome(&next, !left, budget)
                        .filter(|known| known.0 == Outcome::Draw)
                        .map(|_| u64::from(next != parts)))
                },
            );
            let (Ok(Some(drawing)), Ok(())) = (drawing, budget.check()) else {
                return Vec::new();
            };
            let next = drawing.apply(&parts);
            path.push(std::mem::replace(&mut parts, next));
            left = !left;
        }
    }
}
