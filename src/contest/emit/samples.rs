//! Cases drawn from a problem's limits, on which laws and searches are tried before they are written.

use fastrand::Rng;
use hashbrown::HashSet;

use super::measure::{Walk, is_small};
use super::solve::{Lesson, Needs};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::contest::Problem;
use crate::contest::draw::{Aim, Size};
use crate::pattern::{Extent, Fit, Input, Instance, Params, Property, Statement, Subject, fit};
use crate::rules::{Fault, Given, Value};
use crate::solver::{Finding, Means, Question, Solver, read_law};

/// How many tiny cases are drawn.
const TINY: usize = 120;
/// The fuel for searching one of them, for searching them all, and for looking into a law at a larger one.
const SEARCH_FUEL: u64 = 40 * MILLION;
const TESTING_FUEL: u64 = 2500 * MILLION;
const DOUBT_FUEL: u64 = 300 * MILLION;
/// The most moves that a case outside a law's domain may lead to.
const EXCEPTION_MOVES: usize = 100_000;

/// About what the plain evaluator takes for a move that a program makes in a microsecond.
const FUEL_PER_MOVE: u64 = 2000;

#[derive(Clone, Default)]
pub(super) struct Samples {
    tiny: Vec<Instance>,
    /// With numbers of any size, in short lists.
    middling: Vec<Instance>,
    /// Each number at an end of its range, in short lists.
    corners: Vec<Instance>,
    /// At the edges of the limits.
    largest: Vec<Instance>,
}

/// How many things are true of a question that need not be true of others.
fn accidents(question: &Instance) -> usize {
    let inputs = question.game.inputs().into_iter().chain([Input::Parts(0)]);
    let values = Vec::from_iter(inputs.filter_map(|input| question.input(input)));
    let of_list = |list: &[Value]| {
        let is_distinct = HashSet::<&Value>::from_iter(list).len() == list.len();
        let is_tame = list.iter().min() > Some(&Value::Int(1));
        2 * usize::from(list.is_sorted())
            + usize::from(is_distinct)
            + usize::from(is_tame)
            + 2 * usize::from(list.len() < 10)
    };
    values.iter().filter_map(Value::as_list).map(of_list).sum()
}

impl Samples {
    pub(super) fn of(problem: &Problem) -> Samples {
        let mut random = Rng::with_seed(1);
        let mut draw = |sizes: &mut dyn Iterator<Item = Size>| {
            let drawn = sizes.map_while(|size| problem.draw(&[], 1, size, &mut random));
            Vec::from_iter(drawn.map(|(_, posed)| posed.question))
        };
        let long = Size {
            longest: 60,
            ..Size::LARGEST
        };
        Samples {
            tiny: draw(
                &mut (0..TINY as i128).map(|round| Size::up_to(1 + round / 4, 1 + round / 16)),
            ),
            middling: draw(&mut (0..24).map(|round| {
                if round % 2 == 0 {
                    long
                } else {
                    Size::up_to(i128::MAX, 30)
                }
            })),
            corners: draw(
                &mut [Size {
                    aim: Aim::Corner,
                    ..long
                }; 12]
                    .into_iter(),
            ),
            largest: draw(&mut [Size::LARGEST; 3].into_iter()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    fn all(&self) -> impl Iterator<Item = &Instance> {
        self.tiny
            .iter()
            .chain(&self.middling)
            .chain(&self.corners)
            .chain(&self.largest)
    }

    /// Whether none of the largest cases leads to more than so many moves. One at which the rules fail is no case.
    pub(super) fn are_small(&self, walk: Walk, most: usize, budget: &Budget) -> bool {
        let mut corners = Vec::from_iter(&self.corners);
        corners.dedup_by(|a, b| a.parts == b.parts && a.game.params == b.game.params);
        let mut questions = corners.into_iter().chain(self.middling.iter().take(4));
        let is_small = |question: &Instance| {
            is_small(
                question,
                walk,
                most,
                &budget.with_fuel(most as u64 * FUEL_PER_MOVE),
            )
        };
        let mut largest = self
            .largest
            .iter()
            .map(is_small)
            .filter(|own| !matches!(own, Err(Fault::Error(_))))
            .peekable();
        largest.peek().is_some()
            && largest.all(|own| own.unwrap_or(false))
            && questions.all(|question| {
                is_small(question).unwrap_or_else(|fault| matches!(fault, Fault::Error(_)))
            })
    }

    /// The same questions, of another game.
    pub(super) fn recast(&self, recast: impl Fn(&Instance) -> Instance) -> Samples {
        let [tiny, middling, corners, largest] =
            [&self.tiny, &self.middling, &self.corners, &self.largest]
                .map(|own| own.iter().map(&recast).collect());
        Samples {
            tiny,
            middling,
            corners,
            largest,
        }
    }

    /// The large questions that are most like any other, in that order.
    pub(super) fn typical(&self) -> Vec<&Instance> {
        let mut all = Vec::from_iter(
            self.middling
                .iter()
                .step_by(2)
                .chain(&self.largest)
                .chain(self.tiny.last()),
        );
        all.arrange_by(|question| accidents(question));
        all
    }

    fn is_covered(statement: &Statement, question: &Instance) -> bool {
        match statement.scope.extent == Extent::Part && question.parts.len() > 1 {
            true => statement.scope.covers_each_part(question),
            false => statement.scope.covers(question),
        }
    }

    /// The law with what it must test of a case, if it serves every case but some small ones.
    pub(super) fn lesson(
        &self,
        finding: &Finding,
        problem: &Problem,
        needs: Needs,
        budget: &Budget,
    ) -> Option<Lesson> {
        let statement = finding.statement();
        let scope = &statement.scope;
        let game = &self.all().next()?.game;
        let gives_enough = (!needs.grundy || statement.subject == Subject::Grundy)
            && (!needs.score || statement.subject == Subject::Score);
        let is_for_params = scope.params == Params::Any || !problem.reads_params();
        if !gives_enough || !is_for_params || needs.total || needs.length || scope.is_reply() {
            return None;
        }
        let mut domain = Vec::new();
        for property in &scope.properties {
            let is_fixed = |input: &Input| match input {
                Input::Param(param) | Input::Column { param, .. } => !problem.is_input(*param),
                _ => false,
            };
            let is_given = match property {
                Property::Opening | Property::Mover(_) => !needs.options,
                Property::Sorted(Input::Field(field))
                    if game.rules().fields[*field].kind.is_bag() =>
                {
                    true
                }
                Property::Graph(Input::Param(index), _)
                    if problem.reading.reads(Given::Param(*index)) =>
                {
                    true
                }
                _ => property.is_of_params() && property.inputs().iter().all(is_fixed),
            };
            match property.expr(game).filter(|_| !is_given) {
                Some(condition) => domain.push(condition),
                // Only the drawn cases speak for it, which is no ground for a proof.
                None if !is_given && (finding.proved().is_some() || needs.options) => return None,
                None => self
                    .all()
                    .all(|question| {
                        property.holds(question)
                            || question.parts.len() > 1
                                && question.each_part().all(|part| property.holds(&part))
                    })
                    .then_some(())?,
            }
        }
        let is_served = |question: &Instance| {
            Samples::is_covered(statement, question)
                || !domain.is_empty()
                    && is_small(
                        question,
                        Walk::of(statement.subject),
                        EXCEPTION_MOVES,
                        budget,
                    )
                    .unwrap_or(false)
        };
        self.all().all(is_served).then(|| Lesson {
            finding: finding.clone(),
            domain,
        })
    }

    /// Whether a conjecture agrees with search where that ends, and raises no doubt elsewhere.
    pub(super) fn bear_out(&self, statement: &Statement, budget: &Budget) -> bool {
        let covered = |question: &&Instance| Samples::is_covered(statement, question);
        let testing = budget.with_fuel(TESTING_FUEL);
        let agrees = |question: &Instance| {
            let mut solver = Solver::new(&question.game);
            solver.set_means(Means::Search);
            let searched = solver.answer(
                Question::of(&question.parts, true),
                &testing.with_fuel(SEARCH_FUEL),
            );
            searched.map_or(true, |right| {
                read_law(statement, question, budget).is_some_and(|told| !told.contradicts(&right))
            })
        };
        let is_sure = |question: &Instance| {
            let is_whole = statement.scope.extent == Extent::Sum || question.parts.len() <= 1;
            let first = if is_whole {
                Some(question.clone())
            } else {
                question.each_part().next()
            };
            let budget = budget.with_fuel(DOUBT_FUEL);
            first.is_some_and(|own| {
                !statement.law.is_in_doubt(&own, &budget)
                    && fit(statement, statement, &own, &budget.with_fuel(SEARCH_FUEL))
                        != Fit::Contradicts
            })
        };
        self.tiny
            .iter()
            .filter(covered)
            .filter(|own| !own.is_unbuilt())
            .all(agrees)
            && self.middling.iter().filter(covered).step_by(3).all(is_sure)
            && budget.check().is_ok()
    }
}
