//! Asks the question of a simpler game, and carries the answer back.

use super::{Attempt, Method, Task};
use crate::Player;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::pattern::Instance;
use crate::reduce::Reduction;
use crate::rules::Fault;
use crate::solver::goal::{Asked, Goal, Origin};
use crate::solver::schedule::Agenda;
use crate::solver::{Answer, Solver};

const MOVE_FUEL: u64 = 1000 * MILLION;

/// The simpler question has a schedule of its own, of which each attempt runs one round.
#[derive(Default)]
pub(super) enum Reduce<R> {
    #[default]
    Unstarted,
    Working(R, Box<Agenda>),
    Over,
}

fn start<R: Reduction>(solver: &mut Solver, asked: &Asked) -> Option<Reduce<R>> {
    let (reduction, parts) = R::of(&asked.instance)?;
    let game = solver
        .relative(reduction.relation(), |game| reduction.simplify(game))?
        .game
        .clone();
    let instance = Instance {
        game,
        parts,
        mover: Player::Left,
        is_opening: false,
    };
    let goal = Goal::Answer(Asked::new(instance, asked.wanted, Origin::Reduction));
    Some(Reduce::Working(reduction, Box::new(Agenda::new(goal))))
}

fn restore<R: Reduction>(
    reduction: &R,
    question: &Instance,
    mut answer: Answer,
    budget: &Budget,
) -> Answer {
    let budget = budget.for_finishing(MOVE_FUEL);
    answer = answer.without_proof();
    answer.best_move = answer
        .best_move
        .and_then(|made| reduction.carry_back(question, made, &budget));
    answer.sentence = reduction.retell(answer.sentence, &question.game);
    if !R::KEEPS_VALUES {
        answer.grundy = None;
        answer.conjectured_grundy = None;
    }
    answer
}

impl<R: Reduction> Method for Reduce<R> {
    fn begin(&mut self) {
        *self = Reduce::Unstarted;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(asked) = task.goal.asked() else {
            return Ok(Attempt::Exhausted);
        };
        if matches!(self, Reduce::Unstarted) {
            *self = start(solver, asked).unwrap_or(Reduce::Over);
        }
        let Reduce::Working(reduction, mut agenda) = std::mem::replace(self, Reduce::Over) else {
            return Ok(Attempt::Exhausted);
        };
        let Some(relative) = solver.relative(reduction.relation(), |_| None) else {
            return Ok(Attempt::Exhausted);
        };
        let had_answer = agenda.best().is_some();
        let answer = match agenda.round(relative, task.budget) {
            // An error is better told in the user's own terms, by the search of the user's game.
            Err(Fault::Error(_)) => None,
            Err(stop) if agenda.best().is_none() => return Err(stop),
            Ok(flow) if flow.is_continue() => {
                let first = agenda.best().filter(|_| !had_answer).cloned();
                let first = first
                    .filter(|answer| answer.outcome != Outcome::Draw)
                    .map(|answer| restore(&reduction, &asked.instance, answer, task.budget));
                *self = Reduce::Working(reduction, agenda);
                return Ok(
                    first.map_or(Attempt::Advanced, |answer| Attempt::Answered(answer.into()))
                );
            }
            _ => agenda.finish(relative),
        };
        Ok(match answer {
            None => Attempt::Exhausted,
            // Only the game itself can show the cycle of a draw.
            Some(answer) if answer.outcome == Outcome::Draw && answer.score.is_none() => {
                Attempt::Answered(solver.by_wholes(asked, task.budget)?.into())
            }
            Some(answer) => {
                Attempt::Answered(restore(&reduction, &asked.instance, answer, task.budget).into())
            }
        })
    }
}
