//! Answers by exhaustive search.

use std::ops::ControlFlow;

use super::answer::after;
use super::{Answer, Basis, Move, Question, Solver};
use crate::budget::Budget;
use crate::exact::{Outcome, Worth};
use crate::rules::{Error, Evaluator, Fault, GO_ON, Position, Step, Value, brief};

/// Ranks a move: `None` if it will not do, and 0 if no other need be looked at.
type Ranking<'a> = &'a mut dyn FnMut(&mut Solver, usize, &Step) -> Result<Option<u64>, Fault>;

impl Solver {
    pub(super) fn by_search(
        &mut self,
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Answer, Fault> {
        let Question { parts, left, .. } = question;
        let mut answer = Answer::new(Outcome::Draw, Basis::Computed);
        if self.game.rules().scores() {
            let score = self.exact.score(parts, left, budget)?;
            let grace = budget.with_grace(1.0);
            answer.best_move =
                self.pick(question, 0..parts.len(), &grace, &mut |this, part, step| {
                    Ok((step.score.minus(&this.exact.score(
                        &after(parts, part, &step.to),
                        !left,
                        &grace,
                    )?) == score)
                        .then_some(0))
                })?;
            return Ok(Answer {
                outcome: Outcome::of_score(&score),
                score: Some(score),
                ..answer
            });
        }
        let rules = self.game.rules();
        let by_parts =
            self.exact.adds_up() && (rules.has_grundy() || rules.splits() || parts.len() > 1);
        let mut dear = false;
        if by_parts {
            match self.by_worth(question, &budget.share(0.7, 1e9)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(fault)
                    if self.exact.is_hasty
                        || matches!(fault, Fault::Error(_))
                        || parts.len() > 1000 =>
                {
                    return Err(fault);
                }
                Err(_) => dear = true,
            }
        }
        // A search of wholes suits one part better than it suits many.
        let share = if dear && parts.len() > 1 { 0.3 } else { 1.0 };
        answer.outcome = match self.exact.outcome(parts, left, &budget.share(share, 1e9)) {
            Err(fault @ (Fault::Stopped(_) | Fault::TooLarge(_))) if dear => {
                return self.by_worth(question, budget)?.ok_or(fault);
            }
            result => result?.0,
        };
        let wanted = answer.outcome.reversed();
        let grace = budget.with_grace(1.0);
        if answer.outcome != Outcome::Second && !self.has_ended(question, &grace)? {
            answer.best_move =
                self.pick(question, 0..parts.len(), &grace, &mut |this, part, step| {
                    let known = this
                        .exact
                        .known_outcome(&after(parts, part, &step.to), !left, &grace)
                        .filter(|known| known.0 == wanted);
                    Ok(known.map(|(_, moves)| if moves == u32::MAX { 0 } else { moves.into() }))
                })?;
            if answer.best_move.is_none() {
                answer.best_move =
                    self.pick(question, 0..parts.len(), &grace, &mut |this, part, step| {
                        Ok((this
                            .exact
                            .outcome(&after(parts, part, &step.to), !left, &grace)?
                            .0
                            == wanted)
                            .then_some(0))
                    })?;
            }
        }
        Ok(answer)
    }

    pub(crate) fn has_ended(&self, question: Question<'_>, budget: &Budget) -> Result<bool, Fault> {
        let mut evaluator = Evaluator::new(&self.game, budget);
        evaluator.left = question.left;
        question.parts.iter().try_fold(false, |ended, part| {
            Ok(ended || evaluator.ending(part)?.is_some())
        })
    }

    fn total(&mut self, parts: &[Position], budget: &Budget) -> Result<Worth, Fault> {
        let zero = Worth::zero(self.game.rules().misere.is_some());
        parts.iter().try_fold(zero, |sum, part| {
            Ok(sum.plus(self.exact.worth(part, budget)?))
        })
    }

    /// `None` if the parts' values do not add up.
    pub(super) fn by_worth(
        &mut self,
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Option<Answer>, Fault> {
        let parts = question.parts;
        let zero = Worth::zero(self.game.rules().misere.is_some());
        if self.has_ended(question, budget)? {
            return Ok(None);
        }
        // The largest comes first, so that one table serves all, and a hopeless part is met early.
        parts
            .iter()
            .filter(|_| parts.len() > 1)
            .max_by_key(|part| part.size())
            .map(|part| self.exact.worth(part, budget))
            .transpose()?;
        let worths = parts
            .iter()
            .map(|part| self.exact.worth(part, budget))
            .collect::<Result<Vec<_>, _>>()?;
        let total = worths.iter().copied().fold(zero, Worth::plus);
        let Some(outcome) = total.outcome() else {
            return Ok(None);
        };
        let mut answer = Answer::new(outcome, Basis::Computed);
        let nimber = |worth: Worth| {
            if let Worth::Nimber(nimber) | Worth::Tame { nimber, .. } = worth {
                nimber
            } else {
                0
            }
        };
        answer.grundy = self
            .game
            .rules()
            .has_grundy()
            .then(|| Value::Int(nimber(total).into()));
        if outcome == Outcome::First {
            // A part whose value the xor lowers has a winning move, or in misère play nearly always.
            let mut order: Vec<usize> = (0..parts.len()).collect();
            order.sort_by_key(|&at| {
                (
                    worths[at] != Worth::Hot,
                    nimber(worths[at]) ^ nimber(total) >= nimber(worths[at]),
                )
            });
            let game = self.game.clone();
            let grace = budget.with_grace(1.0);
            let mut rest = (usize::MAX, zero);
            let mut evaluator = Evaluator::new(&game, &grace);
            answer.best_move = self.pick(question, order, &grace, &mut |this, part, step| {
                let ending = step
                    .to
                    .iter()
                    .map(|to| evaluator.ending(to))
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .flatten()
                    .min();
                if ending.is_some() || total == Worth::Hot {
                    return Ok(ending
                        .filter(|&line| game.rules().endings[line].last_mover_wins)
                        .map(|_| 0));
                }
                if rest.0 != part {
                    rest = (
                        part,
                        worths[..part]
                            .iter()
                            .chain(&worths[part + 1..])
                            .copied()
                            .fold(zero, Worth::plus),
                    );
                }
                Ok(
                    (this.total(&step.to, &grace)?.plus(rest.1).outcome() == Some(Outcome::Second))
                        .then_some(0),
                )
            })?;
        }
        Ok(Some(answer))
    }

    /// The move of least rank in these parts. Running out of time loses the move, not the answer.
    fn pick(
        &mut self,
        question: Question<'_>,
        order: impl IntoIterator<Item = usize>,
        budget: &Budget,
        rank: Ranking<'_>,
    ) -> Result<Option<Move>, Fault> {
        let game = self.exact.game.clone();
        let mut best = None::<(u64, Move)>;
        let mut evaluator = Evaluator::new(&game, budget);
        evaluator.left = question.left;
        for part in order.into_iter().filter(|_| question.wants_move) {
            let flow = evaluator.moves(&question.parts[part], &mut |evaluator, step| match rank(
                self, part, &step,
            )? {
                Some(rank) if best.as_ref().is_none_or(|best| rank < best.0) => {
                    best = Some((
                        rank,
                        self.to_move(
                            part,
                            Step {
                                variables: evaluator.variables(step.rule),
                                ..step
                            },
                        ),
                    ));
                    if rank == 0 {
                        Ok(ControlFlow::Break(()))
                    } else {
                        GO_ON
                    }
                }
                _ => GO_ON,
            });
            match flow {
                Ok(ControlFlow::Continue(())) => {}
                Err(fault @ Fault::Error(_)) => return Err(fault),
                _ => break,
            }
        }
        Ok(best.map(|best| best.1))
    }

    pub(super) fn to_move(&self, part: usize, step: Step) -> Move {
        let line = self
            .game
            .source()
            .line(self.game.rules().moves[step.rule].span);
        Move {
            part,
            to: step.to,
            line,
            variables: step.variables,
            points: step.score,
        }
    }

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
            .find(|ending| !ending.last_mover_wins)
            .filter(|_| question.parts.len() > 1)
        {
            let error = Error::at(
                ending.condition.span,
                "the whole sum ends as soon as one part meets this",
            );
            warn(error.help(
                "if the player who makes the very last move should lose, write `misere` instead",
            ));
        }
        let cycle = if answer.outcome == Outcome::Draw && answer.score.is_none() {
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
                format!(
                    "this line moves {} to itself, so play can go on for ever",
                    brief(position)
                ),
            );
            warn(error.help("if that is not meant, add a condition such as `if n > 0`"));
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
            sorted.sort();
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
