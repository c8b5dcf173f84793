//! Tests a claim at single positions: small ones, those that its condition pins down, and far ones.

use std::cell::RefCell;

use super::{Comment, Verdict};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{AXES, Cell, Outcome};
use crate::form::fold;
use crate::pattern::{self, Fit, Instance, Scope, Statement, Subject, cube, fit, small_positions};
use crate::proof::{Way, listed_positions};
use crate::rules::{Error, Evaluator, Expression, Fact, Fault, Game, Position, Value, brief};
use crate::solver::goal::{Asked, Origin, Wanted};
use crate::solver::{Failure, Solver};

/// The fuel for the small positions, for those that the condition pins down, and for the far ones.
pub(super) const SMALL_FUEL: u64 = 1000 * MILLION;
pub(super) const PINNED_FUEL: u64 = 3000 * MILLION;
pub(super) const FAR_FUEL: u64 = 1500 * MILLION;
/// The most moves that are counted at a position.
const MOVES: usize = 1 << 20;

/// What a claim reads of a position that has been solved.
fn fact_of(cell: &Cell, fact: Fact) -> Option<Value> {
    match (fact, cell) {
        (Fact::Wins, _) => Some((cell.outcome() == Outcome::First).into()),
        (Fact::Loses, _) => Some((cell.outcome() == Outcome::Second).into()),
        (Fact::Grundy, Cell::Grundy(value)) | (Fact::Score, Cell::Score(value)) => {
            Some(value.clone())
        }
        _ => None,
    }
}

pub(super) struct Claim<'a> {
    pub(super) claim: &'a Expression,
    pub(super) when: Option<&'a Expression>,
    /// The law that it gives, if it gives one.
    pub(super) law: Option<Statement>,
    pub(super) checked: u64,
    /// A position at which it does not fit its own values at the options.
    pub(super) doubt: Option<Position>,
    /// An instance at or just after which a failed proof hints that it is false.
    pub(super) suspect: Option<Instance>,
}

impl<'a> Claim<'a> {
    /// An error if it reads something that the game does not have.
    pub(super) fn new(
        game: &Game,
        claim: &'a Expression,
        when: Option<&'a Expression>,
    ) -> Result<Claim<'a>, Error> {
        let claim = Claim {
            claim,
            when,
            law: Statement::of_claim(game, &claim.expr).filter(|_| when.is_none()),
            checked: 0,
            doubt: None,
            suspect: None,
        };
        if claim.reads(Fact::Grundy) && !game.rules().has_grundy() {
            let error = Error::new("the claim reads `grundy`, but this game has no Grundy values");
            return Err(error.help("they exist only without `misere`, `score`, `left`, `right` and `last mover`; use `wins` or `loses`"));
        }
        if claim.reads(Fact::Score) && !game.rules().scores() {
            return Err(Error::new(
                "the claim reads `score`, but no move of this game scores",
            ));
        }
        Ok(claim)
    }

    /// How it was proved. A condition that nothing meets makes any claim true, so that gets a word.
    pub(super) fn method(&self, way: &Way) -> String {
        let method = way.to_string();
        match self.when.is_some() && self.checked == 0 {
            true => Comment::NeverMet { method }.to_string(),
            false => method,
        }
    }

    pub(super) fn reads(&self, wanted: Fact) -> bool {
        let mut parts = [self.claim].into_iter().chain(self.when);
        parts.any(|part| part.expr.reads_fact(|fact| fact == wanted))
    }

    pub(super) fn reads_play(&self) -> bool {
        self.reads(Fact::Wins) || self.reads(Fact::Loses) || self.reads_number()
    }

    /// Whether outcomes alone cannot settle it.
    fn reads_number(&self) -> bool {
        self.reads(Fact::Grundy) || self.reads(Fact::Score)
    }

    /// A refutation, if the claim is false at this position.
    fn test(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        cell: Option<&Cell>,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Fault> {
        let mut count = None;
        if self.reads(Fact::Moves) {
            let (moves, true) =
                solver.first_moves(std::slice::from_ref(position), true, MOVES, budget)?
            else {
                return Err(Stop::Fuel.into());
            };
            count = Some(
                hashbrown::HashSet::<_>::from_iter(moves.iter().map(|made| &made.to))
                    .len()
                    .into(),
            );
        }
        let game = solver.game.clone();
        let only_outcomes = !self.reads_number();
        let exact = RefCell::new(&mut solver.exact);
        let elsewhere = |fact: Fact, other: &Position| {
            let cell = exact.borrow_mut().cell(other, only_outcomes, budget)?;
            fact_of(&cell, fact)
                .ok_or_else(|| Fault::new(format!("{} has no such value", brief(other))))
        };
        let mut evaluator = Evaluator::new(&game, budget);
        evaluator.elsewhere = Some(&elsewhere);
        evaluator.facts = Fact::ALL.map(|fact| match fact {
            Fact::Moves => count.clone(),
            _ => fact_of(cell?, fact),
        });
        if let Some(when) = self.when
            && !when.at(&mut evaluator, position)?.is_true()
        {
            return Ok(None);
        }
        self.checked += 1;
        if self.claim.at(&mut evaluator, position)?.is_true() {
            return Ok(None);
        }
        let outcome = cell.map(|cell| match cell.outcome() {
            Outcome::First => Comment::Wins,
            Outcome::Second => Comment::Loses,
            Outcome::Draw => Comment::Draws,
        });
        let facts = [
            outcome,
            cell.and_then(|cell| fact_of(cell, Fact::Grundy))
                .map(|value| Comment::Grundy { value }),
            cell.and_then(|cell| fact_of(cell, Fact::Score))
                .map(|value| Comment::Score { value }),
            count.map(|count| Comment::Moves { count }),
        ];
        let reason = facts
            .into_iter()
            .flatten()
            .reduce(|first, second| Comment::Both {
                first: first.into(),
                second: second.into(),
            });
        Ok(Some(Verdict::Refuted {
            counterexample: Some(position.clone()),
            reason: reason.map_or(String::new(), |reason| reason.to_string()),
        }))
    }

    /// Like `test`, with what the claim reads of play found by search.
    pub(super) fn search_and_test(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Fault> {
        let outcomes = !self.reads_number();
        let cell = self
            .reads_play()
            .then(|| solver.exact.cell(position, outcomes, budget))
            .transpose()?;
        self.test(solver, position, cell.as_ref(), budget)
    }
}

impl Solver {
    /// Where the condition or the rules leave few positions, testing them all settles the claim.
    pub(super) fn test_pinned(
        &mut self,
        claim: &mut Claim<'_>,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Failure> {
        let when = claim.when.map(|when| &when.expr);
        let Some(mut positions) =
            listed_positions(&self.game, when, budget).filter(|listed| !listed.is_empty())
        else {
            return Ok(None);
        };
        positions.arrange_by(Position::size);
        // The largest comes first, so that one table serves all.
        if let Some(largest) = positions.last().filter(|_| claim.reads_play()) {
            self.exact
                .cell(
                    largest,
                    !claim.reads_number(),
                    &budget.with_fuel(PINNED_FUEL / 2),
                )
                .ok();
        }
        for position in &positions {
            match claim.search_and_test(self, position, &budget.with_fuel(PINNED_FUEL / 4)) {
                Ok(None) => {}
                Ok(refuted) => return Ok(refuted),
                Err(Fault::Error(error)) => return Err(error.into()),
                Err(_) => return Ok(None),
            }
        }
        // A partisan claim was tested only with Left to move.
        let is_settled = claim.checked > 0 && !self.game.rules().partisan;
        Ok(is_settled.then(|| Verdict::Proved {
            method: Way::Listing {
                count: claim.checked as usize,
            }
            .to_string(),
        }))
    }

    /// Tests up to `count` of the smallest positions.
    pub(super) fn test_small(
        &mut self,
        claim: &mut Claim<'_>,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Failure> {
        let game = self.game.clone();
        let has_table = game.rules().is_numeric() && game.fields().count() <= AXES;
        let table = has_table
            .then(|| {
                cube(
                    &game,
                    !claim.reads_number(),
                    count,
                    &budget.with_fuel(SMALL_FUEL / 3),
                )
            })
            .flatten();
        let mut known: Vec<(Position, Option<Cell>)> = match &table {
            Some(table) => table
                .cells()
                .map(|(fields, cell)| (Position::of_numbers(&fields), Some(cell)))
                .collect(),
            None => small_positions(&game, count, budget)
                .into_iter()
                .map(|position| (position, None))
                .collect(),
        };
        known.arrange_by(|(position, _)| position.size());
        for (position, cell) in known.into_iter().take_while(|_| budget.check().is_ok()) {
            let brief = budget.with_fuel(SMALL_FUEL / 5);
            let result = match cell {
                Some(cell) => claim.test(self, &position, Some(&cell), &brief),
                None => claim.search_and_test(self, &position, &brief),
            };
            match result {
                Ok(Some(refuted)) => return Ok(Some(refuted)),
                Err(Fault::Error(error)) => return Err(error.into()),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Tests the position of a suspect that has this solver's params, and some of its options.
    pub(super) fn test_suspect(
        &mut self,
        claim: &mut Claim<'_>,
        suspect: &Instance,
        budget: &Budget,
    ) -> Option<Verdict> {
        const OPTIONS: usize = 200;
        let steps = suspect
            .evaluator(budget)
            .list_moves(&suspect.parts[0], OPTIONS);
        let options = steps
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|step| step.to);
        let mut positions = Vec::from_iter(options.chain(suspect.parts.clone()));
        positions.arrange_by(Position::size);
        positions
            .iter()
            .find_map(|own| claim.search_and_test(self, own, budget).ok()?)
    }

    /// What is certain of a large position: from a proof, or else by a short search.
    fn certain_cell(
        &mut self,
        instance: Instance,
        may_search: bool,
        budget: &Budget,
    ) -> Option<Cell> {
        let asked = Asked::new(instance, Wanted::Outcome, Origin::User);
        let known = self
            .knowledge
            .best(&self.game, Subject::Grundy, None)
            .filter(|known| known.proved().is_some());
        let answer = known.and_then(|known| self.apply(&known, &asked, budget).ok()?);
        let answer =
            answer.or_else(|| may_search.then(|| self.by_search(&asked, budget).ok())?)?;
        let number = answer
            .grundy
            .map(Cell::Grundy)
            .or(answer.score.map(Cell::Score));
        Some(number.unwrap_or(Cell::Outcome(answer.outcome)))
    }

    pub(super) fn test_far(&mut self, claim: &mut Claim<'_>, budget: &Budget) -> Option<Verdict> {
        let game = self.game.clone();
        let mut constants = Vec::new();
        for part in [claim.claim].into_iter().chain(claim.when) {
            fold(&game, &part.expr).rewrite(&mut |expr| constants.extend(expr.constant().cloned()));
        }
        let (critical, random) = pattern::probes(&game, &Scope::of(&game), &constants, budget);
        let mut failures = 0;
        for (mut probes, fuel) in [(critical, FAR_FUEL / 4), (random, FAR_FUEL / 16)] {
            probes.arrange_by(|probe| probe.parts[0].size());
            for probe in probes.into_iter().take_while(|_| budget.check().is_ok()) {
                let position = probe.parts[0].clone();
                let probe = Instance::of(&game, position.clone());
                if let Some(law) = claim.law.as_ref().filter(|_| claim.doubt.is_none())
                    && fit(law, law, &probe, &budget.with_fuel(5 * MILLION)) == Fit::Contradicts
                {
                    claim.doubt = Some(position.clone());
                }
                let brief = budget.with_fuel(fuel);
                let cell = claim
                    .reads_play()
                    .then(|| self.certain_cell(probe, failures < 3, &brief));
                let cell = cell.map(|cell| {
                    cell.filter(|cell| !matches!(cell, Cell::Outcome(_)) || !claim.reads_number())
                });
                if matches!(cell, Some(None)) {
                    failures += 1;
                } else if let Ok(Some(refuted)) = claim.test(
                    self,
                    &position,
                    cell.flatten().as_ref(),
                    &budget.with_fuel(10 * MILLION),
                ) {
                    return Some(refuted);
                }
            }
        }
        None
    }
}
