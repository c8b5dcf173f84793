//! Takes a position apart, asks a simpler game about each kind of addend, and adds the answers.

use std::sync::Arc;

use super::{Attempt, Method, Task};
use crate::Player;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::pattern::{Conjecture, Instance, LawWords, Sentence, Subject};
use crate::proof::Proved;
use crate::reduce::{Decomposition, Relation, sum_of_laws};
use crate::rules::{Fault, Op, Position, Value, operators};
use crate::solver::goal::{Asked, Goal, Origin, Reach, Wanted};
use crate::solver::schedule::Agenda;
use crate::solver::{Answer, Basis, Finding, Move, Question, Solver};

const MOVE_FUEL: u64 = 1500 * MILLION;

pub(super) struct Sums<D> {
    /// `None` until the rules have been read.
    decomposition: Option<Option<Arc<D>>>,
    /// One for each simpler game, once the goal is begun.
    shares: Vec<Share>,
    /// The outcome that was last offered for this goal, with its basis.
    offered: Option<(Outcome, Basis)>,
    is_over: bool,
}

/// The work on one of the simpler games.
struct Share {
    agenda: Agenda,
    is_finished: bool,
    /// Its addends, and where each comes from.
    parts: Vec<Position>,
    origins: Vec<Place>,
}

/// A part of the question, and the place of an addend among those of that part.
type Place = (usize, usize);

impl<D> Default for Sums<D> {
    fn default() -> Self {
        Sums {
            decomposition: None,
            shares: Vec::new(),
            offered: None,
            is_over: false,
        }
    }
}

fn relative<'a, D: Decomposition>(
    solver: &'a mut Solver,
    decomposition: &D,
    game: usize,
) -> Option<&'a mut Solver> {
    let relation = Relation(D::NAME, vec![game.into()]);
    solver.relative(relation, |_| Some(decomposition.games()[game].clone()))
}

fn shares<D: Decomposition>(decomposition: &D, goal: &Goal) -> Vec<Share> {
    let games = decomposition.games();
    let mut addends = vec![Vec::new(); games.len()];
    for (part, position) in goal
        .asked()
        .iter()
        .flat_map(|own| &own.instance.parts)
        .enumerate()
    {
        for (place, addend) in decomposition.addends(position).into_iter().enumerate() {
            addends[addend.game].push(((part, place), addend.position));
        }
    }
    let share = |(game, addends): (&crate::Game, Vec<(Place, Position)>)| {
        let (origins, parts): (Vec<_>, Vec<_>) = addends.into_iter().unzip();
        let instance = Instance {
            game: game.clone(),
            parts: parts.clone(),
            mover: Player::Left,
            is_opening: false,
        };
        let goal = match goal {
            Goal::Answer(asked) if games.len() == 1 => {
                Goal::Answer(Asked::new(instance, asked.wanted, Origin::Reduction))
            }
            Goal::Answer(_) => {
                Goal::Answer(Asked::new(instance, Wanted::Everything, Origin::Reduction))
            }
            Goal::Patterns { .. } => Goal::Patterns {
                subjects: vec![Subject::Grundy],
                like: None,
                reach: Reach::Given,
            },
        };
        Share {
            agenda: Agenda::new(goal),
            is_finished: false,
            origins,
            parts,
        }
    };
    games.iter().zip(addends).map(share).collect()
}

impl Solver {
    /// A move that takes the Grundy value of a sum from `value` to `wanted`, which is less.
    fn move_to_value(
        &mut self,
        parts: &[Position],
        [value, wanted]: [&Value; 2],
        budget: &Budget,
    ) -> Option<Move> {
        let change = operators::binary(Op::Xor, value, wanted).ok()?;
        let instance = self.instance(Player::Left, parts);
        if let Some(steered) = self.moves_by_values(&instance, &change, budget)
            && !steered.is_empty()
        {
            return steered.into_iter().next();
        }
        let question = Question {
            parts,
            left: true,
            wants_move: true,
        };
        let found = self.pick(question, 0..parts.len(), budget, &mut |this, part, step| {
            let made = this.to_move(part, step.clone());
            let after = this
                .answer(Question::of(&made.apply(parts), true), budget)
                .ok();
            budget.check()?;
            let after = after.filter(Answer::is_certain);
            Ok((after.and_then(|after| after.grundy).as_ref() == Some(wanted)).then_some(0))
        });
        found.ok()?
    }
}

/// The answer that the values of several sums give, without its move.
fn added(answers: &[&Answer]) -> Option<Answer> {
    let total = answers.iter().try_fold(Value::Int(0), |sum, answer| {
        operators::binary(Op::Xor, &sum, answer.grundy.as_ref()?).ok()
    })?;
    let bases = answers.iter().map(|answer| answer.basis);
    let basis = bases.fold(Basis::Computed, Basis::and);
    let mut answer = Answer::new(Outcome::first_if(total.is_true()), basis);
    answer.grundy = Some(total);
    Some(answer)
}

impl<D: Decomposition> Sums<D> {
    /// A winning move, and the share that it is made in.
    fn winning_move(
        &self,
        solver: &mut Solver,
        decomposition: &D,
        total: &Value,
        budget: &Budget,
    ) -> Option<(usize, Move)> {
        let budget = budget.for_finishing(MOVE_FUEL);
        self.shares.iter().enumerate().find_map(|(game, share)| {
            let value = share.agenda.best()?.grundy.as_ref()?;
            let wanted = operators::binary(Op::Xor, value, total).ok()?;
            let relative = relative(solver, decomposition, game).filter(|_| wanted < *value)?;
            Some((
                game,
                relative.move_to_value(&share.parts, [value, &wanted], &budget)?,
            ))
        })
    }

    /// `None` unless the shares give an answer that has not been offered, or give their last.
    fn answer(
        &mut self,
        solver: &mut Solver,
        decomposition: &D,
        asked: &Asked,
        budget: &Budget,
    ) -> Option<Answer> {
        let answers = self.shares.iter().map(|share| share.agenda.best());
        let answers: Vec<&Answer> = answers.collect::<Option<_>>()?;
        let mut answer = match answers[..] {
            [only] => only.clone().without_proof(),
            _ => added(&answers)?,
        };
        // Only the game itself can show the cycle of a draw.
        let gist = (answer.outcome, answer.basis);
        if answer.outcome == Outcome::Draw || self.offered == Some(gist) && !self.is_over {
            return None;
        }
        let made = match (answers.len(), &answer.grundy) {
            (1, _) => answer.best_move.take().map(|made| (0, made)),
            (_, Some(total)) if asked.wanted >= Wanted::Move => {
                self.winning_move(solver, decomposition, total, budget)
            }
            _ => None,
        };
        answer.best_move = made.and_then(|(game, made)| {
            let (part, place) = self.shares[game].origins[made.part];
            let made = Move {
                part: place,
                ..made
            };
            let made = decomposition.carry_back(&asked.instance.parts[part], made)?;
            Some(Move { part, ..made })
        });
        let reason = decomposition.reason();
        let laws = answers.iter().map(|answer| answer.sentence.clone());
        let law = match laws.collect() {
            Some(laws) => LawWords::SumOfLaws { reason, laws },
            None => LawWords::Sum { reason },
        };
        answer.sentence = Some(Sentence::Plain { law });
        self.offered = Some(gist);
        Some(answer)
    }
}

/// The law of every position, if each of the simpler games has one.
fn law<D: Decomposition>(solver: &mut Solver, decomposition: &Arc<D>) -> Option<Finding> {
    let mut findings = Vec::new();
    for (place, game) in decomposition.games().iter().enumerate() {
        let knowledge = &relative(solver, &**decomposition, place)?.knowledge;
        let ranked = knowledge.ranked(game, Subject::Grundy, None);
        let is_total = |finding: &Finding| finding.statement().scope.is_total(game);
        findings.push(ranked.into_iter().find(is_total)?);
    }
    let laws = findings.iter().map(|finding| finding.statement().clone());
    let statement = sum_of_laws(&solver.game, Arc::clone(decomposition), laws.collect());
    let weakest = findings.iter().find_map(|finding| match finding {
        Finding::Conjectured(conjecture, obstacle) => Some((conjecture, obstacle)),
        Finding::Proved(_) => None,
    });
    Some(match weakest {
        Some((conjecture, obstacle)) => {
            Finding::Conjectured(Conjecture::of_sum(statement, conjecture), obstacle.clone())
        }
        None => {
            let proofs = findings.iter().filter_map(Finding::proved).cloned();
            let games = decomposition.games().iter().cloned();
            Finding::Proved(Proved::of_sum(statement, games.zip(proofs).collect()))
        }
    })
}

impl<D: Decomposition> Method for Sums<D> {
    fn begin(&mut self) {
        *self = Sums {
            decomposition: self.decomposition.take(),
            ..Sums::default()
        };
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let known = self
            .decomposition
            .get_or_insert_with(|| D::of(&solver.game).map(Arc::new));
        let is_unbuilt = task.goal.instance().is_some_and(Instance::is_unbuilt);
        let Some(decomposition) = known.clone().filter(|_| !self.is_over && !is_unbuilt) else {
            return Ok(Attempt::Exhausted);
        };
        if self.shares.is_empty() {
            self.shares = shares(&*decomposition, task.goal);
        }
        for (game, share) in self.shares.iter_mut().enumerate() {
            let Some(relative) = relative(solver, &*decomposition, game) else {
                return Ok(Attempt::Exhausted);
            };
            if share.is_finished {
                continue;
            }
            match share.agenda.round(relative, task.budget) {
                Ok(flow) => share.is_finished = flow.is_break(),
                // An error is better told in the user's own terms, by the search of the user's game.
                Err(Fault::Error(_)) => return Ok(Attempt::Exhausted),
                Err(stop) if share.agenda.best().is_none() => return Err(stop),
                Err(_) => share.is_finished = true,
            }
            if share.is_finished {
                share.agenda.conclude(relative);
            }
        }
        self.is_over = self.shares.iter().all(|share| share.is_finished);
        let attempt = match task.goal {
            Goal::Answer(asked) => self
                .answer(solver, &decomposition, asked, task.budget)
                .map(|answer| Attempt::Answered(answer.into())),
            Goal::Patterns { .. } if self.is_over => law(solver, &decomposition)
                .map(|finding| Attempt::Found(vec![solver.knowledge.add(finding)])),
            Goal::Patterns { .. } => None,
        };
        Ok(attempt.unwrap_or(Attempt::Advanced))
    }
}
