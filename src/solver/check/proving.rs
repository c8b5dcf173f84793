//! Proves a claim: as a law of its own, or from the patterns that are proved.

use super::testing::Claim;
use crate::budget::{Budget, MILLION};
use crate::form::{HeapRules, TakeLimit, same_formula};
use crate::pattern::{Statement, Subject};
use crate::proof::{Assertion, Construct, Obstacle, Proved, Refusal, Setback, Way, maximum_nim};
use crate::rules::{Fact, Game};
use crate::solver::goal::Reach;
use crate::solver::{Finding, Solver};

const PROOF_FUEL: u64 = 2500 * MILLION;

impl Claim<'_> {
    fn assertion<'c>(&'c self, game: &'c Game, varied: &'c [usize]) -> Assertion<'c> {
        Assertion {
            game,
            claim: &self.claim.expr,
            when: self.when.map(|when| &when.expr),
            varied,
        }
    }
}

impl Solver {
    pub(super) fn is_known_to_end(&mut self, budget: &Budget) -> bool {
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

    /// Proves a claim by a theorem, by automata or by arithmetic, for the params that are given.
    pub(super) fn decide(
        &mut self,
        claim: &mut Claim<'_>,
        budget: &Budget,
    ) -> Result<Way, Refusal> {
        if let Some(theorem) = claim
            .law
            .as_ref()
            .and_then(|law| self.known_theorem(law, budget))
        {
            return Ok(theorem.way());
        }
        let of_automata = match self.decide_by_automata(claim, budget) {
            Err(Refusal::OutOfReach(obstacle)) => obstacle,
            decided => return decided,
        };
        let setback = match self.decide_by_arithmetic(claim, budget) {
            Ok(way) => return Ok(way),
            Err(setback) => setback,
        };
        claim.suspect = setback.suspect.map(|own| *own);
        let lengths = claim
            .law
            .as_ref()
            .map(|law| self.proved_lengths(law, budget));
        Err(Refusal::OutOfReach(
            match lengths.filter(|own| !own.is_empty()) {
                Some(lengths) => Obstacle::OnlyLengths { lengths },
                None if self.prover(budget).is_ok_and(|own| own.is_ok()) => of_automata,
                None => setback.obstacle,
            },
        ))
    }

    /// Proves the law that a claim gives by induction, for every value of the `varied` params.
    pub(super) fn induce_claim(
        &self,
        claim: &Claim<'_>,
        varied: &[usize],
        budget: &Budget,
    ) -> Option<Result<Way, Setback>> {
        if !self.game.rules().is_basic() {
            return None;
        }
        let result = claim
            .assertion(&self.game, varied)
            .induce(&budget.with_fuel(PROOF_FUEL))?;
        Some(result.map(|proved| proved.way()))
    }

    fn decide_by_arithmetic(&mut self, claim: &Claim<'_>, budget: &Budget) -> Result<Way, Setback> {
        match self.induce_claim(claim, &[], budget) {
            Some(Ok(way)) => Ok(way),
            Some(Err(setback)) => self.derive_claim(claim, &[], budget).map_err(|_| setback),
            None => self.derive_claim(claim, &[], budget),
        }
    }

    /// Proves a claim from the patterns of the game, for every value of the `varied` params.
    pub(super) fn derive_claim(
        &mut self,
        claim: &Claim<'_>,
        varied: &[usize],
        budget: &Budget,
    ) -> Result<Way, Setback> {
        let game = self.game.clone();
        if !game.rules().is_basic() {
            return Err(Obstacle::NotBasic.into());
        }
        let assertion = claim.assertion(&game, varied);
        let reads_outcome = claim.reads(Fact::Wins) || claim.reads(Fact::Loses);
        let subjects = [
            (Subject::Grundy, claim.reads(Fact::Grundy)),
            (Subject::Losing, reads_outcome && !game.rules().scores()),
            (Subject::Score, claim.reads_play() && game.rules().scores()),
        ];
        let subjects = Vec::from_iter(subjects.into_iter().filter(|own| own.1).map(|own| own.0));
        if !subjects.is_empty() {
            let reach = if varied.is_empty() {
                Reach::Given
            } else {
                Reach::All
            };
            self.seek(&subjects, None, reach, budget);
        }
        let law = |&subject: &Subject| {
            let ranked = self.knowledge.ranked(&game, subject, None);
            ranked
                .iter()
                .filter_map(Finding::proved)
                .find(|own| assertion.can_use(own))
                .cloned()
        };
        let Some(laws) = subjects.iter().map(law).collect::<Option<Vec<_>>>() else {
            budget.check()?;
            return Err(Obstacle::NoProvedPattern.into());
        };
        assertion.follows_from(&laws, &budget.with_fuel(PROOF_FUEL))?;
        Ok(laws
            .first()
            .map_or(Way::Symbolically, |law| Way::FromPattern {
                way: law.way().into(),
            }))
    }

    fn decide_by_automata(&mut self, claim: &Claim<'_>, budget: &Budget) -> Result<Way, Refusal> {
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
}
