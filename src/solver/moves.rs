//! Lists of moves.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use super::{Answer, Basis, Failure, Move, Player, Question, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::exact::{Outcome, Turn};
use crate::pattern::{Aim, Instance, Search, find_step};
use crate::rules::{Evaluator, Fault, GO_ON, Position, Step};

impl Solver {
    /// The different moves of a sum that has not ended; `None` if there are more than `most`.
    pub(crate) fn moves(
        &self,
        parts: &[Position],
        left: bool,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Failure> {
        let (moves, is_complete) = self
            .first_moves(parts, left, most, budget)
            .map_err(Fault::into_failure)?;
        Ok(is_complete.then_some(moves))
    }

    /// Up to `most` moves, and whether they are all.
    pub(crate) fn first_moves(
        &self,
        parts: &[Position],
        left: bool,
        most: usize,
        budget: &Budget,
    ) -> Result<(Vec<Move>, bool), Fault> {
        let mut evaluator = Evaluator::new(&self.exact.game, budget);
        let mut moves = Vec::new();
        let mut seen = HashSet::new();
        evaluator.left = left;
        if self.has_ended(
            Question {
                parts,
                left,
                wants_move: false,
            },
            budget,
        )? {
            return Ok((moves, true));
        }
        for (part, position) in parts.iter().enumerate() {
            let flow = evaluator.moves(position, &mut |evaluator, step| {
                let mut sorted = step.to.clone();
                sorted.arrange();
                let is_again = self.game.rules().moves[step.rule].is_again;
                if !seen.insert((part, sorted, step.score.clone(), is_again)) {
                    return GO_ON;
                }
                if moves.len() == most {
                    return Ok(ControlFlow::Break(()));
                }
                moves.push(self.to_move(
                    part,
                    Step {
                        variables: evaluator.variables(step.rule),
                        ..step
                    },
                ));
                GO_ON
            });
            match flow {
                Ok(ControlFlow::Continue(())) => {}
                Err(fault @ Fault::Error(_)) => return Err(fault),
                _ => return Ok((moves, false)),
            }
        }
        Ok((moves, true))
    }

    /// The move of one part to just these parts, if it is legal and can be found.
    pub(crate) fn move_to(
        &self,
        parts: &[Position],
        left: bool,
        part: usize,
        to: &[Position],
        budget: &Budget,
    ) -> Option<Move> {
        let sorted = |parts: &[Position]| {
            let mut parts = parts.to_vec();
            parts.arrange();
            parts
        };
        let numbers: Vec<_> = to
            .iter()
            .flat_map(|to| to.integers().into_iter().chain(to.0.iter().cloned()))
            .collect();
        let wanted = sorted(to);
        let position = parts.get(part)?;
        let mover = if left { Player::Left } else { Player::Right };
        let instance = Instance {
            mover,
            ..Instance::of(&self.game, position.clone())
        };
        let aim = Aim {
            numbers,
            changes: Vec::new(),
        };
        let guided = match find_step(&instance, 0, &aim, budget, &mut |step| {
            sorted(&step.to) == wanted
        }) {
            Search::Found(_, step) => Some(self.to_move(part, step)),
            _ => None,
        };
        guided.or_else(|| {
            let listed = self
                .first_moves(std::slice::from_ref(position), left, 200_000, budget)
                .ok()?
                .0;
            listed
                .into_iter()
                .find(|listed| sorted(&listed.to) == wanted)
                .map(|listed| Move { part, ..listed })
        })
    }

    /// The move that leads to a whole sum, which agrees with the present one before and after the part that moved.
    pub(crate) fn move_to_sum(
        &self,
        parts: &[Position],
        left: bool,
        next: &[Position],
        budget: &Budget,
    ) -> Option<Move> {
        (0..parts.len()).find_map(|part| {
            self.move_to(
                parts,
                left,
                part,
                next.strip_prefix(&parts[..part])?
                    .strip_suffix(&parts[part + 1..])?,
                budget,
            )
        })
    }

    /// The answer at a turn of play, which may follow a move `again`.
    pub(crate) fn answer_at(
        &mut self,
        question: Question<'_>,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        if turn.is_again
            && let Some(outcome) = self
                .ending(question.parts, turn, budget)
                .map_err(Fault::into_failure)?
        {
            return Ok(Answer::new(outcome, Basis::Computed));
        }
        self.answer(question, budget)
    }

    /// The outcome and the score that a move leads to, for the player who makes it.
    pub(crate) fn worth_of_move(
        &mut self,
        parts: &[Position],
        left: bool,
        made: &Move,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        let turn = Turn::first(left).next(made.is_again);
        let after = self.answer_at(Question::of(&made.apply(parts), turn.left), turn, budget)?;
        let score = after
            .score
            .map(|lead| made.points.plus(&turn.lead_of_last_mover(&lead)));
        let outcome = score
            .as_ref()
            .map_or(turn.for_last_mover(after.outcome), Outcome::of_score);
        Ok(Answer {
            score,
            ..Answer::new(outcome, after.basis)
        })
    }

    /// Every move that is as good as `answer.best_move`, and whether the list is known to be whole.
    pub(crate) fn best_moves(
        &mut self,
        parts: &[Position],
        left: bool,
        answer: &Answer,
        budget: &Budget,
    ) -> Result<(Vec<Move>, bool), Failure> {
        let Some(best) = &answer.best_move else {
            return Ok((Vec::new(), answer.outcome == Outcome::Second));
        };
        let Some(moves) = self.moves(parts, left, 200_000, &budget.with_fuel(1000 * MILLION))?
        else {
            let solving = budget.with_fuel(1000 * MILLION);
            if answer.score.is_none()
                && answer.outcome == Outcome::First
                && let Ok((moves, basis)) = self.winning_moves(
                    Question::of(parts, left),
                    (answer, None),
                    usize::MAX,
                    &solving,
                )
                && basis.is_as_sure_as(answer.basis)
            {
                return Ok((moves, true));
            }
            // Where the moves cannot be listed, the pattern gives one for each part that has any.
            let instance = self.instance(Player::Left, parts);
            let steered = answer
                .grundy
                .as_ref()
                .and_then(|total| self.moves_by_values(&instance, total, budget));
            return Ok((
                steered
                    .filter(|moves| !moves.is_empty())
                    .unwrap_or_else(|| vec![best.clone()]),
                false,
            ));
        };
        let mut found = Vec::new();
        for made in moves {
            let after = match self.worth_of_move(parts, left, &made, budget) {
                Err(Failure::Unknown(_)) => {
                    return Ok((
                        if found.is_empty() {
                            vec![best.clone()]
                        } else {
                            found
                        },
                        false,
                    ));
                }
                after => after?,
            };
            let keeps_score = after
                .score
                .as_ref()
                .map(|own| Some(own) == answer.score.as_ref());
            found.extend(
                keeps_score
                    .unwrap_or(after.outcome == answer.outcome)
                    .then_some(made),
            );
        }
        Ok((found, true))
    }
}
