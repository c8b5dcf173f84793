//! Answers requests about one game, and keeps what it learns from one to the next.

use std::ops::RangeInclusive;

use super::reply::{BestMoves, Checked, Found, Ruling, Solved};
use super::request::{Check, Emit, Extras, Sum};
use super::valued::{Operations, Valued};
use crate::budget::{Budget, MILLION};
use crate::contest::emit::emit;
use crate::contest::judge::{Detail, Judge, Report};
use crate::contest::{Problem, typical_question};
use crate::exact::Table;
use crate::message::say;
use crate::pattern::Instance;
use crate::render::{graph, text, tree, why};
use crate::rules::{Error, Game, Position, Value};
use crate::solver::{Basis, Count, Failure, Findings, Play, Player, Solver, Totals, Verdict};

/// Answers requests about one game with one set of params.
pub struct Session {
    pub(super) solver: Solver,
}

impl Session {
    /// Nothing is computed until something is asked.
    pub fn new(game: &Game) -> Session {
        Session {
            solver: Solver::new(game),
        }
    }

    /// A session whose tables of values are for this player to move.
    pub(crate) fn for_tables(game: &Game, mover: Player) -> Session {
        match mover {
            Player::Right if game.rules().partisan => {
                Session::new(&game.with_rules(game.rules().mirrored()))
            }
            _ => Session::new(game),
        }
    }

    /// From now on its tables are saved on the way, and go on from what was saved.
    #[cfg(feature = "cli")]
    pub(crate) fn keep_tables_with(&mut self, keeper: Box<dyn crate::exact::Keeper>) {
        self.solver.keep_tables_with(keeper);
    }

    /// A session for the same rules with other params.
    pub(super) fn for_params(&self, game: &Game) -> Session {
        Session {
            solver: self.solver.for_params(game),
        }
    }

    /// The game that it answers for.
    pub fn game(&self) -> &Game {
        self.solver.game()
    }

    /// Who wins, and with which move.
    pub fn solve(
        &mut self,
        sum: &Sum,
        mover: Player,
        extras: Extras,
        budget: &Budget,
    ) -> Result<Solved, Failure> {
        self.solver.set_means(extras.by);
        let (parts, answer) = match sum {
            Sum::Parts(parts) => (Some(parts), self.solver.solve_for(mover, parts, budget)?),
            Sum::Opening(too_large) => (None, self.solver.solve_unbuilt(mover, too_large, budget)?),
        };
        let mut solved = Solved::of(self.game(), parts.cloned(), mover, answer);
        if let Some(parts) = parts {
            // An answer that took all of the budget still gets its extras.
            let fuel = budget
                .fuel_left()
                .map_or(u64::MAX, |left| left.max(2000 * MILLION));
            self.add_extras(
                &mut solved,
                parts,
                mover,
                extras,
                &budget.for_finishing(fuel),
            )?;
        }
        Ok(solved)
    }

    fn add_extras(
        &mut self,
        solved: &mut Solved,
        parts: &[Position],
        mover: Player,
        extras: Extras,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let solver = &mut self.solver;
        let left = mover == Player::Left;
        if extras.all_moves {
            let (moves, is_complete) = solver.best_moves(parts, left, &solved.answer, budget)?;
            solved.best_moves = Some(BestMoves { moves, is_complete });
        }
        if extras.length {
            match solver.length(parts, left, budget) {
                Err(Failure::Unknown(reason)) => {
                    let warning = Error::new(text::Aside::NoLength { reason }.to_string());
                    solved.answer.warnings.push(warning.warning());
                }
                length => solved.answer.length = length?,
            }
        }
        if extras.why {
            solved.why = Some(why::explain(solver, parts, left, &solved.answer, budget));
        }
        if let Some(depth) = extras.tree {
            solved.tree = Some(tree::strategy(solver, parts, left, depth, budget)?);
        }
        Ok(())
    }

    /// The value of a sum, or in misère play its genus.
    pub fn value(
        &mut self,
        sum: &Sum,
        operations: &Operations,
        budget: &Budget,
    ) -> Result<Valued, Failure> {
        let play = Play::of(self.game())?;
        let operands = operations.read(play, budget)?;
        let parts = sum
            .clone()
            .into_parts()
            .map_err(|error| Failure::Unknown(error.summary()))?;
        let position = text::sum(&parts);
        self.solver.set_means(operations.by);
        match play {
            Play::Normal => Valued::of(
                Some(position),
                self.solver.value(&parts, budget)?,
                &operands,
                budget,
            ),
            Play::Misere => Ok(Valued::of_genus(
                position,
                self.solver.genus(&parts, budget)?,
            )),
        }
    }

    /// The values of the positions in some ranges, or their outcomes alone.
    pub fn table(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        only_outcomes: bool,
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        self.solver.tabulate(ranges, only_outcomes, budget)
    }

    /// A total, a length or a count of winning moves, for each position in some ranges.
    pub fn table_of(
        &mut self,
        count: Count,
        mover: Player,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        self.solver.counts(count, mover, ranges, budget)
    }

    /// Every sum that play can reach from this one, and the moves between them, for Graphviz.
    pub fn graph(
        &self,
        parts: &[Position],
        mover: Player,
        budget: &Budget,
    ) -> Result<String, Failure> {
        graph::dot(self.game(), parts, mover, budget)
    }

    /// The totals of such a table. Where the ranges are too large to go through, a proved pattern gives them.
    pub fn totals(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        only_outcomes: bool,
        budget: &Budget,
    ) -> Result<(Totals, Basis), Failure> {
        self.solver.totals(ranges, only_outcomes, budget)
    }

    /// The patterns, proved where that can be done. With a judge's format they are sought inside its limits too.
    pub fn find(&mut self, budget: &Budget) -> Found {
        let mut findings = self.solver.find(budget);
        let is_for_problem = |findings: &Findings, question: &Instance| {
            let is_for_params = question.game.params == self.game().params;
            findings
                .best()
                .is_some_and(|best| best.all_params || is_for_params)
        };
        if let Some(question) = typical_question(self.game())
            && !is_for_problem(&findings, &question)
        {
            let mut solver = self.solver.for_params(&question.game);
            let within = match question.is_unbuilt() {
                true => Some(solver.find_like_unbuilt(Player::Left, budget)),
                false => solver.find_like(Player::Left, &question.parts, budget).ok(),
            };
            if let Some(within) = within.filter(|own| is_for_problem(own, &question)) {
                self.solver = solver;
                findings = within;
            }
        }
        Found {
            findings,
            game: self.game().clone(),
        }
    }

    /// The patterns among the questions that resemble this one.
    pub fn find_like(
        &mut self,
        sum: &Sum,
        mover: Player,
        budget: &Budget,
    ) -> Result<Found, Failure> {
        let findings = match sum {
            Sum::Parts(parts) => self.solver.find_like(mover, parts, budget)?,
            Sum::Opening(_) => self.solver.find_like_unbuilt(mover, budget),
        };
        Ok(Found {
            findings,
            game: self.game().clone(),
        })
    }

    /// The first proof that was found, in a few lines.
    pub fn proof_outline(&mut self, budget: &Budget) -> Vec<String> {
        self.solver.proof_outline(budget)
    }

    /// The name and contents of each file of the proofs that were found.
    pub fn proof_documents(&mut self, budget: &Budget) -> Vec<(String, String)> {
        self.solver.proof_documents(budget)
    }

    /// Proves or refutes claims. Each has a budget of its own.
    pub fn check(
        &mut self,
        request: &Check,
        budgets: &dyn Fn() -> Budget,
    ) -> Result<Checked, Failure> {
        let game = self.game().clone();
        let claims = match &request.claim {
            Some(claim) => vec![game.expression(&say!("the-claim"), claim)?],
            None => game.claims(),
        };
        if claims.is_empty() {
            let error = Error::new(say!("no-claim"));
            return Err(error.help(say!("give-a-claim")).into());
        }
        let when = request
            .when
            .as_ref()
            .map(|when| game.expression(&say!("the-condition"), when))
            .transpose()?;
        let mut rulings = Vec::new();
        for claim in &claims {
            let stated = match &when {
                Some(when) => say!("claim-when", claim = claim.text(), when = when.text()),
                None => claim.text().to_owned(),
            };
            let (verdict, game) = match request.all_params {
                true => self
                    .solver
                    .check_for_all_params(claim, when.as_ref(), &budgets())?,
                false => (
                    self.solver.check_claim(claim, when.as_ref(), &budgets())?,
                    game.clone(),
                ),
            };
            let has_only_lists =
                !game.params.is_empty() && !game.params.iter().any(Value::is_integer);
            let is_about_all = request.all_params
                && !has_only_lists
                && !matches!(verdict, Verdict::Refuted { .. });
            rulings.push(Ruling {
                claim: stated,
                verdict,
                game: (!is_about_all).then_some(game),
            });
        }
        let warnings = claims
            .into_iter()
            .chain(when)
            .flat_map(|expression| expression.warnings)
            .collect();
        Ok(Checked { rulings, warnings })
    }

    /// The verdicts for people. A refutation comes with the play at its counterexample.
    pub fn explain(&mut self, checked: &Checked, budget: &Budget) -> String {
        let explain = |Ruling {
                           claim,
                           verdict,
                           game,
                       }: &Ruling| match game {
            Some(game) if game.params != self.game().params => text::verdict(
                Some(&mut self.solver.for_params(game)),
                claim,
                verdict,
                budget,
            ),
            _ => text::verdict(
                game.as_ref().map(|_| &mut self.solver),
                claim,
                verdict,
                budget,
            ),
        };
        checked.rulings.iter().map(explain).collect()
    }

    /// The output for a judge's input, in the format of the rules. Each case has a budget of its own.
    pub fn judge(
        &self,
        input: &str,
        detail: Detail,
        budgets: &dyn Fn() -> Budget,
    ) -> Result<Report, Failure> {
        Judge::new(&Problem::of(self.game())?).judge(input, detail, budgets)
    }

    /// A stand-alone program, in the format of the rules if they have one.
    pub fn emit(&mut self, request: &Emit, budget: &Budget) -> Result<String, Failure> {
        emit(
            &request.flags().problem(self.game())?,
            &request.request(),
            budget,
        )
    }

    /// How each rule was computed for the positions that were solved, a line for each.
    pub fn methods(&mut self) -> Vec<String> {
        self.solver.methods()
    }

    /// Likewise for the tables from which patterns were read.
    pub fn table_methods(&mut self) -> Vec<String> {
        self.solver.table_methods()
    }
}
