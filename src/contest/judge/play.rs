//! What play comes to in one case after another. What is proved for one serves the next.

use super::Judged;
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::contest::Problem;
use crate::exact::Outcome;
use crate::pattern::{Instance, Subject};
use crate::render::{text, why};
use crate::rules::{Error, Position, Says, Value};
use crate::solver::{
    Answer, Basis, Failure, Finding, Means, Move, Player, Question, Reach, Solver, read_law,
};

/// The fuel for a first search of each case, and for all of those before laws are sought.
const QUICK_FUEL: u64 = 30 * MILLION;
const QUICK_FUEL_IN_ALL: u64 = 150 * MILLION;
/// A sum of more parts gets no first search.
const QUICK_PARTS: usize = 1000;
const LAW_FUEL: u64 = 4000 * MILLION;
/// The most theorems that are kept. Those for one setting of the params would pile up.
const THEOREMS: usize = 16;

pub(in crate::contest) struct Play {
    problem: Problem,
    solver: Solver,
    /// All that has been proved, with any params.
    theorems: Vec<Finding>,
    /// What is left for first searches; `None` once laws have been sought.
    quick_fuel: Option<u64>,
}

/// What the output reads of play. What the case does not have is left out.
pub(super) struct Facts {
    pub(super) values: Vec<(Says, Value)>,
    pub(super) basis: Basis,
}

/// As `winning_moves` holds it.
fn told(question: &Instance, made: &Move) -> Value {
    let after = match &made.to[..] {
        [only] if !question.game.rules().splits() => only.as_value(),
        parts => parts.iter().map(Position::as_value).collect(),
    };
    vec![
        made.part.into(),
        question.parts[made.part].as_value(),
        after,
    ]
    .into()
}

impl Play {
    pub(super) fn new(problem: &Problem) -> Play {
        Play {
            problem: problem.clone(),
            solver: Solver::new(&problem.game),
            theorems: Vec::new(),
            quick_fuel: Some(QUICK_FUEL_IN_ALL),
        }
    }

    /// The solver, with the params of a question.
    fn solver(&mut self, question: &Instance) -> &mut Solver {
        self.solver.turn_to(&question.game);
        &mut self.solver
    }

    fn is_enough(&self, answer: &Answer) -> bool {
        let lacks = |says, value: &Option<Value>| value.is_none() && self.problem.says(says);
        !lacks(Says::Grundy, &answer.grundy)
            && !lacks(Says::Score, &answer.score)
            && !lacks(Says::Total, &answer.score)
    }

    fn by_theorem(
        &self,
        question: &Instance,
        budget: &Budget,
    ) -> Option<(Answer, Option<Finding>)> {
        self.theorems.iter().find_map(|theorem| {
            let answer = read_law(theorem.statement(), question, budget)?;
            self.is_enough(&answer)
                .then(|| (answer, Some(theorem.clone())))
        })
    }

    fn keep_theorems(&mut self) {
        for proved in self.solver.theorems() {
            if !self
                .theorems
                .iter()
                .any(|own| own.statement().is_same_claim(proved.statement()))
            {
                self.theorems.push(Finding::Proved(proved.clone()));
            }
        }
        self.theorems.arrange_by(|own| {
            (
                own.statement().scope.params != crate::pattern::Params::Any,
                own.statement().subject != Subject::Grundy,
            )
        });
        self.theorems.truncate(THEOREMS);
    }

    fn by_solver(
        &mut self,
        question: &Instance,
        means: Means,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        let wants_value = self.problem.says(Says::Grundy);
        let solver = self.solver(question);
        solver.set_means(means);
        let answer = if question.is_unbuilt() {
            solver.solve_unbuilt(
                Player::Left,
                &Error::new(Judged::LargeStart.to_string()),
                budget,
            )
        } else if wants_value {
            solver.solve(&question.parts, budget)
        } else {
            solver.answer(Question::of(&question.parts, true), budget)
        };
        solver.set_means(Means::Any);
        answer
    }

    /// Proves the file's claims, and where the params vary, seeks a law for all of them.
    fn study(&mut self, question: &Instance, budget: &Budget) -> Option<(Answer, Option<Finding>)> {
        let budget = budget.with_fuel(LAW_FUEL);
        let reach = self.problem.reach();
        self.solver(question).prove_claims(reach, &budget);
        self.keep_theorems();
        let claimed = self.by_theorem(question, &budget);
        if claimed.is_some() || !self.problem.params_vary() {
            return claimed;
        }
        self.solver.laws_like(
            &Subject::all_of(question.game.rules()),
            question,
            Reach::All,
            &budget,
        );
        self.keep_theorems();
        self.by_theorem(question, &budget)
    }

    fn by_quick_search(&mut self, question: &Instance, budget: &Budget) -> Option<Answer> {
        let left = self
            .quick_fuel
            .filter(|_| question.parts.len() < QUICK_PARTS)?;
        let quick = budget.with_fuel(QUICK_FUEL.min(left));
        let answer = self.by_solver(question, Means::Search, &quick).ok()?;
        self.quick_fuel = Some(left.checked_sub(quick.spent())?);
        Some(answer)
    }

    /// The answer, and the theorem that gave it.
    pub(in crate::contest) fn answer(
        &mut self,
        question: &Instance,
        budget: &Budget,
    ) -> Result<(Answer, Option<Finding>), Failure> {
        let known = self.by_theorem(question, budget);
        let known = known.or_else(|| Some((self.by_quick_search(question, budget)?, None)));
        if let Some(known) = known.or_else(|| {
            self.quick_fuel
                .take()
                .and_then(|_| self.study(question, budget))
        }) {
            return Ok(known);
        }
        let answer = self.by_solver(question, Means::Any, budget);
        self.keep_theorems();
        Ok((answer?, None))
    }

    /// What a winning move leaves, if one can be found.
    #[cfg(feature = "cli")]
    pub(in crate::contest) fn after_winning(
        &mut self,
        question: &Instance,
        budget: &Budget,
    ) -> Option<Vec<Position>> {
        if let Some((_, Some(theorem))) = self.by_theorem(question, budget) {
            let (part, step) = crate::solver::hinted_move(theorem.statement(), question, budget)?;
            return Some(question.after(part, &step).parts);
        }
        let wanted = Question {
            wants_move: true,
            ..Question::of(&question.parts, true)
        };
        let made = self
            .solver(question)
            .answer(wanted, budget)
            .ok()?
            .best_move?;
        Some(made.apply(&question.parts))
    }

    pub(super) fn facts(&mut self, question: &Instance, budget: &Budget) -> Result<Facts, Failure> {
        let (answer, source) = self.answer(question, budget)?;
        let mut basis = answer.basis;
        let outcomes = [
            (Says::Wins, Outcome::First),
            (Says::Loses, Outcome::Second),
            (Says::Draws, Outcome::Draw),
        ];
        let mut values = Vec::from(
            outcomes.map(|(says, outcome)| (says, Value::from(answer.outcome == outcome))),
        );
        values.extend(answer.grundy.clone().map(|grundy| (Says::Grundy, grundy)));
        values.extend(answer.score.clone().map(|score| (Says::Score, score)));
        let parts = &question.parts;
        if question.is_unbuilt() {
            return Ok(Facts { values, basis });
        }
        if self.problem.says(Says::Total) {
            values.push((
                Says::Total,
                self.solver(question)
                    .own_total(parts, true, &answer, budget)?,
            ));
        }
        if self.problem.says(Says::Length) {
            let length = self.solver(question).length(parts, true, budget)?;
            values.extend(length.map(|length| (Says::Length, length.into())));
        }
        if self.problem.lists_moves() {
            let most = if self.problem.wants_one_move() {
                1
            } else {
                usize::MAX
            };
            let moves;
            (moves, basis) = self.solver(question).winning_moves(
                Question::of(parts, true),
                (&answer, source.as_ref()),
                most,
                budget,
            )?;
            values.push((Says::Winning, moves.len().into()));
            values.push((
                Says::WinningMoves,
                moves.iter().map(|made| told(question, made)).collect(),
            ));
        }
        Ok(Facts { values, basis })
    }

    /// As `solve --why` would.
    pub(super) fn explain(
        &mut self,
        question: &Instance,
        budget: &Budget,
    ) -> Result<String, Failure> {
        if question.is_unbuilt() {
            return Ok(text::answer(
                &text::position(None),
                None,
                None,
                &self.by_solver(question, Means::Any, budget)?,
            ));
        }
        let solver = self.solver(question);
        let answer = solver.solve(&question.parts, budget)?;
        let reasons = why::explain(solver, &question.parts, true, &answer, budget);
        Ok(text::answer(
            &text::sum(&question.parts),
            Some(&question.parts),
            None,
            &answer,
        ) + &reasons)
    }
}
