//! From rules to patterns: gather evidence, guess, try to prove, and remember what came of it.

use hashbrown::HashMap;

use super::{Basis, Solver};
use crate::budget::Budget;
use crate::pattern::{self, Evidence, Guess, Law, Subject};
use crate::proof::{PeriodSearch, Proved, Prover, Refusal, maximum_nim};
use crate::reduce::flatten;
use crate::rules::{Evaluator, Expression, Game, Position, Value};

#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) guess: Guess,
    pub(crate) proved: Option<Proved>,
    /// Why it is not proved.
    pub(crate) obstacle: Option<String>,
    /// Beside a proof, a simpler form that has none.
    pub(crate) plainer: Option<Guess>,
}

impl Finding {
    pub(crate) fn conjectured(guess: Guess) -> Finding {
        Finding {
            guess,
            proved: None,
            obstacle: None,
            plainer: None,
        }
    }

    pub(super) fn proved(proved: Proved) -> Finding {
        Finding {
            guess: proved.guess().clone(),
            proved: Some(proved),
            obstacle: None,
            plainer: None,
        }
    }

    pub(crate) fn basis(&self) -> Basis {
        if self.proved.is_some() {
            Basis::Proved
        } else {
            Basis::Conjectured {
                checked: self.guess.checked,
            }
        }
    }
}

/// What has been learned about patterns, so that no search is made twice.
#[derive(Default)]
pub(super) struct Knowledge {
    pub(super) evidence: Option<[Evidence; 2]>,
    /// For each `Subject`, and then for the opening: what was found, and the seconds that the search could take.
    pub(super) findings: [(Option<Finding>, f64); 3],
    prover: Option<Result<Prover, crate::proof::Obstacle>>,
    /// `Some(None)` where the periodicity theorem does not apply.
    pub(super) period_search: Option<Option<PeriodSearch>>,
    pub(super) period: Option<Proved>,
    by_length: HashMap<(String, usize), Option<Proved>>,
    /// The outcomes along one field, by that field and the values of the others.
    pub(super) slices: HashMap<(usize, Vec<i64>), Guess>,
}

impl Knowledge {
    pub(super) fn get(&self, subject: Subject) -> Option<&Finding> {
        self.findings[subject as usize].0.as_ref()
    }

    pub(super) fn prover(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<&Prover, crate::proof::Obstacle> {
        self.prover
            .get_or_insert_with(|| Prover::new(game, &budget.with_grace(0.3).share(1.0, 1.0)))
            .as_ref()
            .map_err(Clone::clone)
    }

    fn evidence(&mut self, game: &Game, budget: &Budget) -> &mut [Evidence; 2] {
        self.evidence.get_or_insert_with(|| {
            Evidence::gather(
                game,
                0.into(),
                &budget.share(0.4, if game.rules().is_numeric() { 0.6 } else { 1.2 }),
            )
        })
    }

    /// The positions that were tabulated, smallest first.
    pub(super) fn positions(&mut self) -> impl Iterator<Item = Position> {
        self.evidence
            .iter()
            .flat_map(|evidence| &evidence[0].rows)
            .filter(|row| row.world == 0)
            .map(|row| row.position.clone())
    }
}

impl Solver {
    /// Like `finding`, but a short formula replaces a proved period if it can be proved too.
    pub(crate) fn plainest(&mut self, subject: Subject, budget: &Budget) -> Option<Finding> {
        let game = self.game.clone();
        let Some(period) = self.knowledge.period.clone() else {
            return self.finding(subject, &0.into(), budget);
        };
        let period = Finding::proved(if subject == Subject::Grundy {
            period
        } else {
            period.zeros(&game)
        });
        let is_short = matches!(&period.guess.law, Law::Period(period) if period.preperiod <= 4 && period.period <= 2000);
        let own = if let Law::Period(period) = &period.guess.law {
            period.formula(subject, game.fields().next()?)
        } else {
            None
        };
        let formula = (is_short && own.as_ref().is_none_or(|own| own.contains('%')))
            .then(|| self.search(subject, &0.into(), &budget.share(0.5, 0.5)))
            .flatten();
        let found = match formula.filter(|formula| {
            formula
                .guess
                .expression()
                .is_some_and(|text| text.text().len() < 40)
        }) {
            Some(formula) if formula.proved.is_some() => formula,
            formula => Finding {
                plainer: formula
                    .filter(|formula| {
                        formula
                            .guess
                            .expression()
                            .map(|text| text.text().to_owned())
                            != own
                    })
                    .map(|formula| formula.guess),
                ..period
            },
        };
        self.knowledge.findings[subject as usize] = (Some(found.clone()), f64::INFINITY);
        Some(found)
    }

    pub(crate) fn seek_period(&mut self, budget: &Budget) {
        let game = &self.game;
        let knowledge = &mut self.knowledge;
        if let (Some(search), None) = (
            knowledge
                .period_search
                .get_or_insert_with(|| PeriodSearch::new(game, budget)),
            &knowledge.period,
        ) {
            knowledge.period = search.run(budget);
            if let Some(proved) = &knowledge.period {
                knowledge.findings[Subject::Grundy as usize] =
                    (Some(Finding::proved(proved.clone())), f64::INFINITY);
            }
        }
    }

    /// Whether the guess fits the values that a search for a period has computed, which go far past the evidence.
    pub(super) fn agrees_with_heaps(&self, guess: &Guess, budget: &Budget) -> bool {
        let Some(Some(search)) = &self.knowledge.period_search else {
            return true;
        };
        let mut evaluator = Evaluator::new(&self.game, budget);
        let mut fits = |heap: usize, value: u32| {
            let value = if guess.subject == Subject::Grundy {
                value
            } else {
                (value == 0).into()
            };
            guess.at(&mut evaluator, &Position::of_numbers(&[heap as i64]))
                == Some(Value::Int(value.into()))
        };
        let stride = search.computed() / 100_003 + 1;
        (0..search.computed()).all(|heap| {
            search.value(heap).is_none_or(|value| {
                (heap % stride > 0 && (value > 0 || heap > 1 << 21)) || fits(heap, value)
            })
        })
    }

    pub(crate) fn finding(
        &mut self,
        subject: Subject,
        horizon: &Value,
        budget: &Budget,
    ) -> Option<Finding> {
        let (found, effort) = &self.knowledge.findings[subject as usize];
        let falls_short = found
            .as_ref()
            .and_then(|found| found.guess.reach.as_ref())
            .is_some_and(|reach| reach < horizon);
        if falls_short || (found.is_none() && budget.seconds_left() > 2.0 * effort) {
            let allowed = budget.seconds_left();
            let found = self.search(subject, horizon, budget);
            self.knowledge.findings[subject as usize] = (
                found,
                if budget.check().is_ok() && allowed > 2.0 {
                    f64::INFINITY
                } else {
                    allowed
                },
            );
        }
        self.knowledge.get(subject).cloned()
    }

    /// Where the rules have a theorem of their own, a brief search may still prove something plainer.
    fn search(&mut self, subject: Subject, horizon: &Value, budget: &Budget) -> Option<Finding> {
        let theorem = maximum_nim(&self.game).filter(|values| {
            values
                .guess()
                .reach
                .as_ref()
                .is_none_or(|reach| reach >= horizon)
        });
        let Some(values) = theorem else {
            return self.guess(subject, horizon, budget);
        };
        let found = self.guess(subject, horizon, &budget.share(0.5, 0.6));
        let mut proved = Finding::proved(if subject == Subject::Grundy {
            values
        } else {
            values.zeros(&self.game)
        });
        match found {
            Some(found) if found.proved.is_some() => return Some(found),
            Some(found) if proved.guess.expression().is_none() => {
                proved.plainer = Some(found.guess)
            }
            _ => {}
        }
        Some(proved)
    }

    /// The first guess that survives and is not refuted; or a proved automaton, if that guess is beyond the prover.
    fn guess(&mut self, subject: Subject, horizon: &Value, budget: &Budget) -> Option<Finding> {
        let game = self.game.clone();
        let evidence = &mut self.knowledge.evidence(&game, budget)[subject as usize];
        evidence.horizon = horizon.clone();
        let evidence = Some(evidence.clone()).filter(|evidence| !evidence.rows.is_empty())?;
        self.knowledge.prover(&game, budget).ok();
        let prover = self.knowledge.prover.as_ref()?.as_ref();
        let values = self
            .knowledge
            .get(Subject::Grundy)
            .and_then(|found| found.proved.as_ref())
            .filter(|_| subject == Subject::Losing && game.rules().splits());
        let prove = |guess: &Guess| {
            let prover = prover.map_err(|reason| Refusal::from(reason.clone()))?;
            let budget = budget.share(0.4, 2.0);
            values.map_or_else(
                || prover.prove(guess, false, &budget),
                |values| prover.prove_zeros(guess, values, &budget),
            )
        };
        let mut found = None;
        let judge = &mut |guess: Guess| {
            found = match Some(&guess)
                .filter(|guess| self.agrees_with_heaps(guess, budget))
                .map(prove)
            {
                Some(Ok(proved)) => Some(Finding::proved(proved)),
                Some(Err(Refusal::OutOfReach(reason))) => Some(Finding {
                    obstacle: Some(reason.to_string()),
                    ..Finding::conjectured(guess)
                }),
                _ => None,
            };
            found.is_some()
        };
        let claims = game.claims();
        let mut claimed = claims
            .iter()
            .filter_map(|claim| Guess::of_claim(&game, claim))
            .filter(|guess| guess.subject == subject);
        if !claimed.any(|guess| pattern::trial(guess, &evidence, budget).is_some_and(&mut *judge)) {
            pattern::guess(&evidence, budget, judge);
        }
        let mut found = found?;
        if let Some(strings) = pattern::alphabet(&game) {
            found.guess.text = format!("for {strings}, {}", found.guess.text);
        }
        if found.proved.is_none() && prover.is_ok() && !matches!(found.guess.law, Law::Automatic(_))
        {
            let plainer = Some(found.guess.clone());
            pattern::guess_automata(&evidence, budget, &mut |guess| {
                prove(&guess)
                    .map(|proved| {
                        found = Finding {
                            plainer: plainer.clone(),
                            ..Finding::proved(proved)
                        }
                    })
                    .is_ok()
            });
        }
        Some(found)
    }

    /// A proof of a formula about one list, for the lists of one length.
    pub(super) fn proof_for_length(
        &mut self,
        guess: &Guess,
        length: usize,
        budget: &Budget,
    ) -> Option<Proved> {
        let game = &self.game;
        let formula = guess.expression().filter(|_| self.game.is_one_list())?;
        let prove = || {
            let (flat, expr) = flatten(game, length, Some(&formula.expr))?;
            let law = Law::Formula(Expression {
                expr: expr?,
                ..formula.clone()
            });
            Prover::new(&flat, budget)
                .ok()?
                .prove(
                    &Guess {
                        law,
                        ..guess.clone()
                    },
                    false,
                    budget,
                )
                .ok()
        };
        self.knowledge
            .by_length
            .entry((guess.text.clone(), length))
            .or_insert_with(prove)
            .clone()
    }

    pub(super) fn opening(&mut self, budget: &Budget) -> Option<Finding> {
        let (found, effort) = &mut self.knowledge.findings[2];
        if found.is_none() && budget.seconds_left() > 2.0 * *effort {
            *effort = budget.seconds_left();
            pattern::guess(
                &Evidence::opening(&self.game, &budget.share(0.5, 1.5))?,
                budget,
                &mut |guess| {
                    let text = format!("at the start, {}", guess.text);
                    let obstacle =
                        Some("proofs fix the params, and this pattern is about them".into());
                    found
                        .replace(Finding {
                            obstacle,
                            ..Finding::conjectured(Guess { text, ..guess })
                        })
                        .is_none()
                },
            );
        }
        found.clone()
    }
}
