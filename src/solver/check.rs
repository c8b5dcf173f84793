//! Tests a claim: on the smallest positions first, then by proof, then on large and boundary positions.

use super::goal::{Asked, Origin, Wanted};
use super::{Failure, Finding, Solver};
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{AXES, Cell, Outcome};
use crate::form::{HeapRules, TakeLimit, fold, same_formula};
use crate::message::messages;
use crate::pattern::{
    self, Fit, Instance, Scope, Statement, Subject, cube, fit, letters, small_positions,
};
use crate::proof::{Construct, Obstacle, Proved, Refusal, Way, listed_positions, maximum_nim};
use crate::rules::{Error, Evaluator, Expression, Fact, Fault, Kind, Position, Value};

/// What became of a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds at every position.
    #[non_exhaustive]
    Proved {
        /// How that was shown.
        method: String,
    },
    /// It is false.
    #[non_exhaustive]
    Refuted {
        /// The smallest position found at which it is false. `None` if it contradicts the rules somewhere too large to solve.
        counterexample: Option<Position>,
        /// What holds there.
        reason: String,
    },
    /// It was neither proved nor refuted.
    #[non_exhaustive]
    HoldsSoFar {
        /// How many positions it was tested on.
        checked: u64,
        /// Why there is no proof.
        obstacle: String,
    },
}

messages! {
    /// What is said with a verdict.
    enum Comment {
        Wins,
        Loses,
        Draws,
        Grundy { value: Value },
        Moves { count: Value },
        Both { first: Box<Comment>, second: Box<Comment> },
        ByAutomata,
        Inconsistent { position: Position },
        UnlessEndless { comment: Box<Comment> },
        Unproved { obstacle: Obstacle },
        OnlyLetters { comment: Box<Comment>, letters: String },
        NothingTested,
    }
}

/// The fuel for the small positions, for those that the condition pins down, for a proof, and for the far ones.
const SMALL_FUEL: u64 = 1000 * MILLION;
const PINNED_FUEL: u64 = 3000 * MILLION;
const PROOF_FUEL: u64 = 2500 * MILLION;
const FAR_FUEL: u64 = 1500 * MILLION;
/// The most moves that are counted at a position.
const MOVES: usize = 1 << 20;

struct Claim<'a> {
    claim: &'a Expression,
    when: Option<&'a Expression>,
    /// The law that it gives, if it gives one.
    law: Option<Statement>,
    checked: u64,
    /// A position at which it does not fit its own values at the options.
    doubt: Option<Position>,
}

impl Claim<'_> {
    fn reads(&self, wanted: Fact) -> bool {
        let mut parts = [self.claim].into_iter().chain(self.when);
        parts.any(|part| {
            part.expr
                .has(&mut |kind| matches!(kind, Kind::Fact(fact) if *fact == wanted))
        })
    }

    fn reads_play(&self) -> bool {
        [Fact::Wins, Fact::Loses, Fact::Grundy]
            .into_iter()
            .any(|fact| self.reads(fact))
    }

    /// A refutation, if the claim is false at this position.
    fn test(
        &mut self,
        solver: &Solver,
        position: &Position,
        cell: Option<&Cell>,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Fault> {
        let mut evaluator = Evaluator::new(&solver.game, budget);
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
        let is = |outcome: Outcome| cell.map(|cell| (cell.outcome() == outcome).into());
        let grundy = match cell {
            Some(Cell::Grundy(value)) => Some(value.clone()),
            _ => None,
        };
        evaluator.facts = [
            is(Outcome::First),
            is(Outcome::Second),
            grundy.clone(),
            count.clone(),
        ];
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
            grundy.map(|value| Comment::Grundy { value }),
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
    fn search_and_test(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Fault> {
        let outcomes = !self.reads(Fact::Grundy);
        let cell = self
            .reads_play()
            .then(|| solver.exact.cell(position, outcomes, budget))
            .transpose()?;
        self.test(solver, position, cell.as_ref(), budget)
    }
}

impl Solver {
    /// Proves a claim or finds its smallest counterexample, among the positions that meet `when`. Both are expressions
    /// that may also read `wins`, `loses`, `grundy` and `moves`.
    pub fn check(
        &mut self,
        claim: &str,
        when: Option<&str>,
        budget: &Budget,
    ) -> Result<Verdict, Failure> {
        let when = when
            .map(|when| self.game.expression("the condition", when))
            .transpose()?;
        self.check_claim(
            &self.game.expression("the claim", claim)?,
            when.as_ref(),
            budget,
        )
    }

    pub(crate) fn check_claim(
        &mut self,
        claim: &Expression,
        when: Option<&Expression>,
        budget: &Budget,
    ) -> Result<Verdict, Failure> {
        let game = self.game.clone();
        let law = Statement::of_claim(&game, &claim.expr).filter(|_| when.is_none());
        let mut claim = Claim {
            claim,
            when,
            law,
            checked: 0,
            doubt: None,
        };
        if claim.reads(Fact::Grundy) && !game.rules().has_grundy() {
            let error = Error::new("the claim reads `grundy`, but this game has no Grundy values");
            return Err(error.help("they exist only without `misere`, `score`, `left`, `right` and `last mover`; use `wins` or `loses`").into());
        }
        if let Some(verdict) = self.test_pinned(&mut claim, &budget.with_fuel(PINNED_FUEL))? {
            return Ok(verdict);
        }
        if let Some(refuted) = self.test_small(&mut claim, &budget.with_fuel(SMALL_FUEL))? {
            return Ok(refuted);
        }
        let mut comment = match self.decide(&claim, budget) {
            Ok(way) => {
                return Ok(Verdict::Proved {
                    method: way.to_string(),
                });
            }
            Err(Refusal::Refuted(counterexample)) => {
                return Ok(Verdict::Refuted {
                    counterexample,
                    reason: Comment::ByAutomata.to_string(),
                });
            }
            Err(Refusal::OutOfReach(obstacle)) => Comment::Unproved { obstacle },
        };
        if let Some(refuted) = self.test_far(&mut claim, &budget.with_fuel(FAR_FUEL)) {
            return Ok(refuted);
        }
        if let Some(position) = claim.doubt {
            comment = Comment::Inconsistent { position };
            // A position that is not lost need not be won, if it may be a draw.
            if self.is_known_to_end(budget) {
                return Ok(Verdict::Refuted {
                    counterexample: None,
                    reason: comment.to_string(),
                });
            }
            comment = Comment::UnlessEndless {
                comment: comment.into(),
            };
        }
        if game
            .rules()
            .fields
            .iter()
            .any(|field| field.kind.has_text())
        {
            let letters = Value::from(String::from_iter(letters(&game)).as_str()).to_string();
            comment = Comment::OnlyLetters {
                comment: comment.into(),
                letters,
            };
        }
        if claim.checked == 0 {
            return Err(Failure::Unknown(Comment::NothingTested.to_string()));
        }
        Ok(Verdict::HoldsSoFar {
            checked: claim.checked,
            obstacle: comment.to_string(),
        })
    }

    /// Where the condition or the rules leave few positions, testing them all settles the claim.
    fn test_pinned(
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
        positions.sort_by_cached_key(Position::size);
        // The largest comes first, so that one table serves all.
        if let Some(largest) = positions.last().filter(|_| claim.reads_play()) {
            self.exact
                .cell(
                    largest,
                    !claim.reads(Fact::Grundy),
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

    fn test_small(
        &mut self,
        claim: &mut Claim<'_>,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Failure> {
        let game = self.game.clone();
        let has_table = game.rules().is_numeric() && game.fields().count() <= AXES;
        let table = has_table
            .then(|| {
                cube(
                    &game,
                    !claim.reads(Fact::Grundy),
                    1 << 14,
                    &budget.with_fuel(SMALL_FUEL / 3),
                )
            })
            .flatten();
        let mut known: Vec<(Position, Option<Cell>)> = match &table {
            Some(table) => table
                .cells()
                .map(|(fields, cell)| (Position::of_numbers(&fields), Some(cell)))
                .collect(),
            None => small_positions(&game, 1 << 14, budget)
                .into_iter()
                .map(|position| (position, None))
                .collect(),
        };
        known.sort_by_cached_key(|(position, _)| position.size());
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

    fn is_known_to_end(&mut self, budget: &Budget) -> bool {
        matches!(self.prover(budget), Ok(Ok(_)))
            || HeapRules::of(&self.game, 0, budget).is_some()
            || TakeLimit::of(&self.game).is_some()
    }

    /// A theorem that is known by heart, if the law is its formula.
    fn known_theorem(&self, law: &Statement, budget: &Budget) -> Option<Proved> {
        let game = &self.game;
        let formula = law.formula(game)?;
        let says_it = |theorem: &Proved| {
            let own = theorem.statement();
            own.subject == law.subject
                && own
                    .formula(game)
                    .is_some_and(|own| same_formula(game, &own, &formula))
        };
        maximum_nim(game, budget)
            .into_iter()
            .flat_map(|values| [values.zeros(game), values])
            .find(says_it)
    }

    fn decide(&mut self, claim: &Claim<'_>, budget: &Budget) -> Result<Way, Refusal> {
        if let Some(law) = &claim.law {
            let lengths = self.proved_lengths(law, budget);
            if !lengths.is_empty() {
                return Err(Obstacle::OnlyLengths { lengths }.into());
            }
            if let Some(theorem) = self.known_theorem(law, budget) {
                return Ok(theorem.way());
            }
        }
        let prover = self.prover(budget).map_err(Obstacle::from)??;
        if claim.reads(Fact::Moves) {
            return Err(Obstacle::InFormula {
                construct: Construct::Moves,
            }
            .into());
        }
        let direct = match claim
            .law
            .as_ref()
            .map(|law| prover.prove(law, true, &budget.with_fuel(PROOF_FUEL)))
        {
            Some(Ok(proved)) => return Ok(proved.way()),
            Some(Err(refusal @ Refusal::Refuted(Some(_)))) => return Err(refusal),
            other => other.and_then(Result::err),
        };
        let mut known = None;
        if claim.reads_play() {
            let subject = if claim.reads(Fact::Grundy) {
                Subject::Grundy
            } else {
                Subject::Losing
            };
            let needs_values = subject == Subject::Losing && self.game.rules().splits();
            let laws = self.laws(
                &[subject, Subject::Grundy][..1 + usize::from(needs_values)],
                budget,
            );
            known = laws.iter().find_map(Finding::proved).cloned();
            if known.is_none() {
                let obstacle = budget
                    .check()
                    .map_or_else(Obstacle::from, |()| Obstacle::NoProvedPattern);
                return Err(direct.unwrap_or(obstacle.into()));
            }
        }
        let prover = self.prover(budget).map_err(Obstacle::from)??;
        let when = claim.when.map(|when| &when.expr);
        match prover.check(
            &claim.claim.expr,
            when,
            known.as_ref(),
            &budget.with_fuel(PROOF_FUEL),
        ) {
            Ok(()) => Ok(known.map_or(Way::Decided, |known| Way::FromPattern {
                way: known.way().into(),
            })),
            Err(refusal @ Refusal::OutOfReach(_)) => Err(direct.unwrap_or(refusal)),
            Err(refuted) => Err(refuted),
        }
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
        Some(
            answer
                .grundy
                .map_or(Cell::Outcome(answer.outcome), Cell::Grundy),
        )
    }

    fn test_far(&mut self, claim: &mut Claim<'_>, budget: &Budget) -> Option<Verdict> {
        let game = self.game.clone();
        let mut constants = Vec::new();
        for part in [claim.claim].into_iter().chain(claim.when) {
            fold(&game, &part.expr).rewrite(&mut |expr| constants.extend(expr.constant().cloned()));
        }
        let (critical, random) = pattern::probes(&game, &Scope::of(&game), &constants, budget);
        let mut failures = 0;
        for (mut probes, fuel) in [(critical, FAR_FUEL / 4), (random, FAR_FUEL / 16)] {
            probes.sort_by_cached_key(|probe| probe.parts[0].size());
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
                    cell.filter(|cell| {
                        matches!(cell, Cell::Grundy(_)) || !claim.reads(Fact::Grundy)
                    })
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
