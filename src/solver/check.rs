//! Tests a claim: on the smallest positions first, then by proof, then on large and boundary positions.

use super::{Basis, Failure, Question, Solver};
use crate::budget::Budget;
use crate::exact::{Cell, Outcome};
use crate::form::{HeapRules, TakeLimit};
use crate::pattern::{self, Guess, Subject, cube, is_consistent, letters, random_fields};
use crate::proof::{Refusal, maximum_nim};
use crate::rules::{
    Error, Evaluator, Expression, Fact, Fault, Game, Kind, Position, Value, brief, joined,
};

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

struct Claim<'a> {
    claim: &'a Expression,
    when: Option<&'a Expression>,
    checked: u64,
    /// A position at which it does not fit its own values at the options.
    doubt: Option<Position>,
}

impl Claim<'_> {
    fn reads(&self, wanted: Fact) -> bool {
        [self.claim].into_iter().chain(self.when).any(|part| {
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
                solver.first_moves(std::slice::from_ref(position), true, 5000, budget)?
            else {
                return Ok(None);
            };
            count = Some(
                moves
                    .iter()
                    .map(|made| &made.to)
                    .collect::<hashbrown::HashSet<_>>()
                    .len()
                    .into(),
            );
        }
        let is = |outcome: Outcome| cell.map(|cell| (cell.outcome() == outcome).into());
        let grundy = if let Some(Cell::Grundy(value)) = cell {
            Some(value.clone())
        } else {
            None
        };
        evaluator.facts = [is(Outcome::First), is(Outcome::Second), grundy, count];
        if self
            .when
            .map(|when| when.at(&mut evaluator, position))
            .transpose()?
            .is_some_and(|holds| !holds.is_true())
        {
            return Ok(None);
        }
        self.checked += 1;
        if self.claim.at(&mut evaluator, position)?.is_true() {
            return Ok(None);
        }
        let outcome = cell.map(|cell| {
            [
                "the player to move wins",
                "the player to move loses",
                "it is a draw",
            ][cell.outcome() as usize]
                .to_owned()
        });
        let numbers = ["the Grundy value", "the count of moves"]
            .into_iter()
            .zip(&evaluator.facts[2..])
            .filter_map(|(name, value)| Some(format!("{name} is {}", value.as_ref()?)));
        Ok(Some(Verdict::Refuted {
            counterexample: Some(position.clone()),
            reason: joined(outcome.into_iter().chain(numbers), ", and "),
        }))
    }
}

/// Every position whose lists and numbers are tiny, and then random ones, smallest first.
fn small_positions(game: &Game, budget: &Budget) -> Vec<Position> {
    let mut evaluator = Evaluator::new(game, budget);
    let mut random = fastrand::Rng::with_seed(23);
    let letters = letters(game);
    let shapes =
        (0..=6_usize).flat_map(|length| [0, 1, 2, 3, 4, 6, 9].map(|top: i64| (length, top)));
    let shapes = shapes.filter(|&(length, top)| (top + 1).pow(length as u32) < 5000);
    let draws = shapes.flat_map(|(length, top)| {
        std::iter::repeat_n(
            (length, top),
            12 * (top as usize + 1).pow(length as u32).clamp(16, 130),
        )
    });
    let mut draw = |(length, top)| {
        evaluator
            .admit(random_fields(game, length, top, &letters, &mut random))
            .ok()?
    };
    let mut positions: Vec<Position> = draws.filter_map(&mut draw).collect();
    positions.sort_by_cached_key(|position| (position.size(), position.clone()));
    positions.dedup();
    positions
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
        let mut claim = Claim {
            claim,
            when,
            checked: 0,
            doubt: None,
        };
        if claim.reads(Fact::Grundy) && !game.rules().has_grundy() {
            let error = Error::new("the claim reads `grundy`, but this game has no Grundy values");
            return Err(error.help("they exist only without `misere`, `score`, `left`, `right` and `last mover`; use `wins` or `loses`").into());
        }
        let outcomes = !claim.reads(Fact::Grundy);
        let first = budget.share(0.3, 1.5);
        let table = game
            .rules()
            .is_numeric()
            .then(|| cube(&game, outcomes, 1 << 14, &first.share(0.5, 0.5)))
            .flatten();
        let mut known: Vec<(Position, Option<Cell>)> = match &table {
            Some(table) => table
                .cells()
                .map(|(fields, cell)| (Position::of_numbers(&fields), Some(cell)))
                .collect(),
            None => small_positions(&game, &first)
                .into_iter()
                .map(|position| (position, None))
                .collect(),
        };
        known.sort_by_cached_key(|(position, _)| position.size());
        for (position, cell) in known.into_iter().take_while(|_| first.check().is_ok()) {
            let cell = if cell.is_none() && claim.reads_play() {
                self.exact
                    .cell(&position, outcomes, &first.share(0.2, 1e9))
                    .map(Some)
            } else {
                Ok(cell)
            };
            match cell.and_then(|cell| claim.test(self, &position, cell.as_ref(), &first)) {
                Ok(Some(refuted)) => return Ok(refuted),
                Err(Fault::Error(error)) => return Err(error.into()),
                _ => {}
            }
        }
        let guess = Guess::of_claim(&game, claim.claim).filter(|_| when.is_none());
        let mut obstacle = match self.decide(&claim, guess.as_ref(), &budget.share(0.7, 1e9)) {
            Ok(method) => return Ok(Verdict::Proved { method }),
            Err(Refusal::Refuted(counterexample)) => {
                return Ok(Verdict::Refuted {
                    counterexample,
                    reason: "automata show that it fails there".into(),
                });
            }
            Err(Refusal::OutOfReach(obstacle)) => obstacle.to_string(),
        };
        if let Some(refuted) = self.test_far(&mut claim, guess.as_ref(), &budget.share(0.8, 2.0))? {
            return Ok(refuted);
        }
        if let Some(position) = &claim.doubt {
            let reason = format!(
                "what it says of {} and of the positions just after it contradicts the rules",
                brief(position)
            );
            // A position that is not lost need not be won, if it may be a draw.
            if self.is_known_to_end(budget) {
                return Ok(Verdict::Refuted {
                    counterexample: None,
                    reason,
                });
            }
            obstacle = format!("{reason}, unless play from there can go on for ever");
        }
        obstacle
            .extend(pattern::alphabet(&game).map(|letters| format!("; only {letters} were tried")));
        if claim.checked == 0 {
            return Err(Failure::Unknown(
                "no position that meets the condition could be tested".into(),
            ));
        }
        Ok(Verdict::HoldsSoFar {
            checked: claim.checked,
            obstacle,
        })
    }

    fn is_known_to_end(&mut self, budget: &Budget) -> bool {
        let game = &self.game;
        self.knowledge.prover(game, budget).is_ok()
            || HeapRules::of(game, 0, budget).is_some()
            || TakeLimit::of(game).is_some()
    }

    /// The method of a proof.
    fn decide(
        &mut self,
        claim: &Claim<'_>,
        guess: Option<&Guess>,
        budget: &Budget,
    ) -> Result<String, Refusal> {
        let game = self.game.clone();
        if let Some(guess) = guess.filter(|_| game.is_one_list()) {
            let lengths: Vec<usize> = (1..=4)
                .filter(|&length| {
                    self.proof_for_length(guess, length, &budget.share(0.3, 1.0))
                        .is_some()
                })
                .collect();
            if !lengths.is_empty() {
                return Err(crate::proof::Obstacle::OnlyLengths { lengths }.into());
            }
        }
        let mut theorems = maximum_nim(&game)
            .into_iter()
            .flat_map(|values| [values.zeros(&game), values]);
        if let Some(theorem) = theorems
            .find(|theorem| guess.is_some_and(|guess| guess.is_same_formula(theorem.guess())))
        {
            return Ok(theorem.method());
        }
        let prover = self.knowledge.prover(&game, budget)?;
        if claim.reads(Fact::Moves) {
            return Err(crate::proof::Obstacle::InFormula {
                construct: crate::proof::Construct::Moves,
            }
            .into());
        }
        let direct = match guess.map(|guess| prover.prove(guess, true, &budget.share(0.5, 3.0))) {
            Some(Ok(proved)) => return Ok(proved.method()),
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        let mut proved = None;
        if claim.reads_play() {
            self.seek_period(&budget.share(0.3, 1.0));
            let subjects = [Subject::Losing, Subject::Grundy]
                .into_iter()
                .filter(|&subject| subject == Subject::Grundy || !claim.reads(Fact::Grundy));
            proved = subjects.into_iter().find_map(|subject| {
                self.finding(subject, &0.into(), &budget.share(0.5, 1e9))?
                    .proved
            });
            if proved.is_none() {
                return Err(
                    direct.unwrap_or_else(|| crate::proof::Obstacle::NoProvedPattern.into())
                );
            }
        }
        let prover = self.knowledge.prover(&game, budget)?;
        match prover.check(
            &claim.claim.expr,
            claim.when.map(|when| &when.expr),
            proved.as_ref(),
            budget,
        ) {
            Ok(()) => Ok(proved.map_or("by automata".into(), |proved| {
                format!("from the game's pattern, itself proved {}", proved.method())
            })),
            Err(refusal @ Refusal::OutOfReach(_)) => Err(direct.unwrap_or(refusal)),
            Err(refuted) => Err(refuted),
        }
    }

    fn test_far(
        &mut self,
        claim: &mut Claim<'_>,
        guess: Option<&Guess>,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Failure> {
        let game = self.game.clone();
        let mut constants = Vec::new();
        for part in [claim.claim].into_iter().chain(claim.when) {
            crate::form::fold(&game, &part.expr).has(&mut |kind| {
                constants.extend(if let Kind::Const(value) = kind {
                    Some(value.clone())
                } else {
                    None
                });
                false
            });
        }
        let mut probes = pattern::probes(&game, &constants, budget);
        probes.sort_by_cached_key(|(position, is_critical)| (!is_critical, position.size()));
        let mut failures = 0;
        for (position, is_critical) in probes.into_iter().take_while(|_| budget.check().is_ok()) {
            let brief = budget.share(if is_critical { 0.5 } else { 0.1 }, 1e9);
            let mut cell = None;
            if guess.is_some_and(|guess| {
                claim.doubt.is_none()
                    && is_consistent(guess, &game, &position, false, &budget.share(0.1, 0.01))
                        == Some(false)
            }) {
                claim.doubt = Some(position.clone());
            }
            if claim.reads_play() {
                let question = Question {
                    parts: std::slice::from_ref(&position),
                    left: true,
                    wants_move: false,
                };
                let answer = self
                    .by_known_proof(question, &brief)
                    .or_else(|| (failures < 3).then(|| self.by_search(question, &brief).ok())?);
                let answer = answer.filter(|answer| {
                    !matches!(answer.basis, Basis::Conjectured { .. })
                        && (answer.grundy.is_some() || !claim.reads(Fact::Grundy))
                });
                let Some(answer) = answer else {
                    failures += 1;
                    continue;
                };
                cell = Some(
                    answer
                        .grundy
                        .map_or(Cell::Outcome(answer.outcome), |value: Value| {
                            Cell::Grundy(value)
                        }),
                );
            }
            if let Ok(Some(refuted)) = claim.test(self, &position, cell.as_ref(), &brief) {
                return Ok(Some(refuted));
            }
        }
        Ok(None)
    }
}
