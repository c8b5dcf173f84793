//! Answers by exhaustive search.

use std::ops::ControlFlow;

use super::{Attempt, Method, Need, Task};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{Exact, Outcome, Worth};
use crate::reduce::{Reduction, Side};
use crate::rules::{Evaluator, Fault, GO_ON, Position, Step, Value};
use crate::solver::answer::after;
use crate::solver::goal::Asked;
use crate::solver::{Answer, Basis, Move, Question, Solver};

/// Ranks a move: `None` if it will not do, and 0 if no other need be looked at.
type Ranking<'a> = &'a mut dyn FnMut(&mut Solver, usize, &Step) -> Result<Option<u64>, Fault>;

/// The fuel for finding the move of an outcome that is known.
const MOVE_FUEL: u64 = 2000 * MILLION;
/// Past this much fuel, a partisan game is left to its impartial form, which has tables.
const BEFORE_SIDE: u64 = 100 * MILLION;

/// A table that this much fuel will fill is not kept waiting, once the quick guesses have failed.
const REACH: u64 = 5000 * MILLION;
const AFTER_QUICK_GUESSES: u64 = 700 * MILLION;

/// The two ways to search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// Values each part alone, and adds the values.
    Parts,
    /// Plays the whole sum, and stops at the first win.
    Wholes,
}

#[derive(Default)]
pub(super) struct Search {
    /// The ways that may yet succeed.
    ways: Option<Vec<Way>>,
    spent: u64,
    /// A way whose table needs about this much more fuel.
    within_reach: Option<(Way, u64)>,
}

fn ways(solver: &Solver, asked: &Asked) -> Vec<Way> {
    let rules = solver.game.rules();
    let parts = asked.instance.parts.len();
    match solver.exact.adds_up() && (rules.has_grundy() || rules.splits() || parts > 1) {
        _ if asked.instance.is_unbuilt() => Vec::new(),
        true => vec![Way::Parts, Way::Wholes],
        false => vec![Way::Wholes],
    }
}

impl Way {
    /// Its tenths of the fuel while both are tried. A search of wholes suits one part better than many.
    fn share(self, parts: usize) -> u64 {
        match (self, parts) {
            (Way::Parts, ..=1) => 6,
            (Way::Wholes, ..=1) => 4,
            (Way::Parts, ..=1000) => 9,
            (Way::Wholes, ..=1000) => 1,
            (Way::Parts, _) => 10,
            (Way::Wholes, _) => 0,
        }
    }
}

impl Method for Search {
    fn begin(&mut self) {
        *self = Search::default();
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Some(asked) = task.goal.asked() else {
            return Ok(Attempt::Exhausted);
        };
        let ways = self.ways.get_or_insert_with(|| ways(solver, asked));
        ways.retain(|&way| way == Way::Parts || task.need != Need::Value);
        if ways.is_empty() || self.spent > BEFORE_SIDE && Side::of(&asked.instance).is_some() {
            return Ok(Attempt::Exhausted);
        }
        if self.spent > 0 {
            solver.exact.try_tricks(task.budget);
        }
        self.spent += task.fuel;
        for way in ways.clone() {
            let tenths = if ways.len() == 1 {
                10
            } else {
                way.share(asked.instance.parts.len())
            };
            let reach = self.within_reach.take_if(|(own, _)| {
                *own == way && task.need == Need::Law && self.spent > AFTER_QUICK_GUESSES
            });
            let slice = task
                .budget
                .with_fuel((task.fuel / 10 * tenths).max(reach.map_or(0, |(_, fuel)| 2 * fuel)));
            let result = match way {
                Way::Parts => solver.by_worth(asked, &slice),
                Way::Wholes => solver.by_wholes(asked, &slice).map(Some),
            };
            if let Some(fuel) = slice
                .refused()
                .filter(|&fuel| fuel < self.within_reach.map_or(REACH, |other| other.1))
            {
                self.within_reach = Some((way, fuel));
            }
            match result {
                Ok(Some(answer)) => {
                    ways.retain(|&other| other == Way::Parts && other != way);
                    return Ok(Attempt::Answered(answer.into()));
                }
                Ok(None) => ways.retain(|&other| other != way),
                // With no params to make it smaller, a constant that is too large is a fault of the rules.
                Err(Fault::Error(error))
                    if error.limit().is_none() || solver.game.params.is_empty() =>
                {
                    return Err(error.into());
                }
                Err(Fault::Stopped(Stop::Fuel | Stop::Time | Stop::Cancelled)) => {
                    task.budget.check()?
                }
                Err(limit) => {
                    ways.retain(|&other| other != way);
                    solver.give_up_search(limit);
                }
            }
        }
        Ok(Attempt::OutOfFuel)
    }
}

impl Solver {
    /// Notes a limit that more fuel would not lift. A search that filled the memory makes room for other methods.
    fn give_up_search(&mut self, limit: Fault) {
        let searched = self.exact.searched();
        if matches!(limit, Fault::Stopped(Stop::Memory)) {
            self.exact = Exact::new(&self.game);
        }
        self.search_limit = Some((limit, searched));
    }

    /// By either way, the one after the other.
    pub(in crate::solver) fn by_search(
        &mut self,
        asked: &Asked,
        budget: &Budget,
    ) -> Result<Answer, Fault> {
        let by_parts = ways(self, asked).contains(&Way::Parts);
        match by_parts
            .then(|| self.by_worth(asked, budget))
            .transpose()?
            .flatten()
        {
            Some(answer) => Ok(answer),
            None => self.by_wholes(asked, budget),
        }
    }

    pub(super) fn by_wholes(&mut self, asked: &Asked, budget: &Budget) -> Result<Answer, Fault> {
        let question = asked.question();
        let Question { parts, left, .. } = question;
        if self.game.rules().scores() {
            let score = self.exact.score(parts, left, budget)?;
            let finishing = budget.for_finishing(MOVE_FUEL);
            let mut answer = Answer::new(Outcome::of_score(&score), Basis::Computed);
            answer.best_move = self.pick(
                question,
                0..parts.len(),
                &finishing,
                &mut |this, part, step| {
                    let theirs =
                        this.exact
                            .score(&after(parts, part, &step.to), !left, &finishing)?;
                    Ok((step.score.minus(&theirs) == score).then_some(0))
                },
            )?;
            answer.score = Some(score);
            return Ok(answer);
        }
        let mut answer = Answer::new(self.exact.outcome(parts, left, budget)?.0, Basis::Computed);
        let wanted = answer.outcome.reversed();
        let finishing = budget.for_finishing(MOVE_FUEL);
        if answer.outcome == Outcome::Second || self.has_ended(question, &finishing)? {
            return Ok(answer);
        }
        answer.best_move = self.pick(
            question,
            0..parts.len(),
            &finishing,
            &mut |this, part, step| {
                let known =
                    this.exact
                        .known_outcome(&after(parts, part, &step.to), !left, &finishing);
                let known = known.filter(|known| known.0 == wanted);
                Ok(known.map(|(_, moves)| if moves == u32::MAX { 0 } else { moves.into() }))
            },
        )?;
        if answer.best_move.is_none() {
            answer.best_move = self.pick(
                question,
                0..parts.len(),
                &finishing,
                &mut |this, part, step| {
                    let (outcome, _) =
                        this.exact
                            .outcome(&after(parts, part, &step.to), !left, &finishing)?;
                    Ok((outcome == wanted).then_some(0))
                },
            )?;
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
    fn by_worth(&mut self, asked: &Asked, budget: &Budget) -> Result<Option<Answer>, Fault> {
        let question = asked.question();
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
            order.arrange_by(|&at| {
                (
                    worths[at] != Worth::Hot,
                    nimber(worths[at]) ^ nimber(total) >= nimber(worths[at]),
                )
            });
            let game = self.game.clone();
            let grace = budget.for_finishing(MOVE_FUEL);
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
                        .filter(|&line| game.rules().endings[line].last_mover_wins())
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
    pub(in crate::solver) fn pick(
        &mut self,
        question: Question<'_>,
        order: impl IntoIterator<Item = usize>,
        budget: &Budget,
        rank: Ranking<'_>,
    ) -> Result<Option<Move>, Fault> {
        let written = self.exact.game.clone();
        let quickened = self.exact.quickened();
        let game = quickened.as_ref().map_or(&written, |own| &own.game);
        let mut best = None::<(u64, Move)>;
        let mut evaluator = Evaluator::new(game, budget);
        evaluator.left = question.left;
        for part in order.into_iter().filter(|_| question.wants_move) {
            let position = &question.parts[part];
            let flow = evaluator.moves(position, &mut |evaluator, step| {
                let is_better = |rank: &u64| best.as_ref().is_none_or(|best| *rank < best.0);
                let Some(rank) = rank(self, part, &step)?.filter(is_better) else {
                    return GO_ON;
                };
                let step = match &quickened {
                    Some(quickened) => quickened.written_step(evaluator, position, step.rule)?,
                    None => Some(Step {
                        variables: evaluator.variables(step.rule),
                        ..step
                    }),
                };
                let Some(step) = step else {
                    return GO_ON;
                };
                best = Some((rank, self.to_move(part, step)));
                match rank {
                    0 => Ok(ControlFlow::Break(())),
                    _ => GO_ON,
                }
            });
            match flow {
                Ok(ControlFlow::Continue(())) => {}
                Err(Fault::Error(_)) if quickened.is_some() => {
                    self.exact.drop_tricks();
                    return self.pick(question, 0..question.parts.len(), budget, rank);
                }
                Err(fault @ Fault::Error(_)) => return Err(fault),
                _ => break,
            }
        }
        Ok(best.map(|best| best.1))
    }

    pub(in crate::solver) fn to_move(&self, part: usize, step: Step) -> Move {
        Move::of(&self.game, part, step)
    }
}
