//! Proves a formula by induction on a rank, for every value of its params and every length of its lists.
//!
//! The domain, the rank and the moves that win are all guessed from samples. Then each obligation
//! is refuted symbolically. One that stays open gives a new sample, and the guesses are made again.

mod obligations;
mod rank;
#[cfg(test)]
mod tests;
mod thesis;
mod translation;
mod trials;

use super::conditions::Obligation;
use super::symbolic::Unread;
use super::translate::obstacle_at;
use super::witness::MoveWords;
use super::{Argument, Obstacle, Proved, domain};
use crate::arithmetic::{Halt, Refutation, Terms, Valuation};
use crate::budget::{Budget, Stop};
use crate::pattern::{Instance, Statement};
use crate::rules::{Expr, Game};
use obligations::Undone;
use thesis::Thesis;
use translation::Translation;
use trials::Trials;

/// The most samples that open obligations may add.
const LESSONS: usize = 8;
/// How many samples the witnesses are fitted to, the rank is fitted to, and the terms are replayed at.
const SAMPLES: usize = 400;
const RANKED: usize = 80;
const REPLAYED: usize = 40;

/// The argument for a law.
pub(crate) struct Induction {
    pub(super) statement: Statement,
    /// Each move lowers one of these, and raises none before it.
    pub(super) rank: Vec<Expr>,
    pub(super) moves: Vec<MoveWords>,
    pub(super) refutations: Vec<(Obligation, Refutation)>,
}

/// Why a law or a claim was not proved.
#[derive(Clone, Debug)]
pub(crate) struct Setback {
    pub(crate) obstacle: Obstacle,
    /// An instance at or just after which it is likely to be false.
    pub(crate) suspect: Option<Box<Instance>>,
}

impl From<Obstacle> for Setback {
    fn from(obstacle: Obstacle) -> Setback {
        Setback {
            obstacle,
            suspect: None,
        }
    }
}

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Setback {
        Obstacle::from(stop).into()
    }
}

impl Unread {
    /// What the store has met comes first, since a translation that it cut short fails too.
    pub(super) fn into_obstacle(self, game: &Game, store: &Terms<'_>) -> Obstacle {
        match store.check() {
            Err(halt) => halt.into(),
            Ok(()) => obstacle_at(game, self.span, self.construct),
        }
    }
}

/// A try with one domain and one rank.
enum Round {
    Proved(Induction),
    /// With an instance at which the obligation may fail.
    Open(Obligation, Option<Instance>),
}

fn round(
    thesis: &Thesis,
    domain: &[Expr],
    rank: Vec<Expr>,
    samples: &[&trials::Sample],
    budget: &Budget,
) -> Result<Round, Obstacle> {
    let game = &thesis.game;
    let store = Terms::new(budget);
    let translation = Translation::new(&store, thesis, domain, &rank)
        .map_err(|own| own.into_obstacle(game, &store))?;
    store.check()?;
    let valuation = &mut Valuation::default();
    let agrees = samples
        .iter()
        .take(REPLAYED)
        .all(|own| translation.agrees_at(thesis, own, valuation, budget));
    debug_assert!(agrees, "the terms differ from the plain evaluator");
    if !agrees {
        return Err(Obstacle::Mistranslated);
    }
    match translation.discharge(thesis, samples, budget) {
        Ok(discharged) => Ok(Round::Proved(Induction {
            statement: Statement {
                subject: thesis.subject,
                law: thesis.law.clone(),
                scope: domain::scope(game, &thesis.varied, domain),
            },
            rank,
            moves: discharged.moves,
            refutations: discharged.refutations,
        })),
        Err(Undone::Halted(obligation, Halt::Stopped(Stop::Fuel))) => {
            Ok(Round::Open(obligation, None))
        }
        Err(Undone::Halted(_, halt)) => Err(halt.into()),
        Err(Undone::Open(obligation, point)) => {
            let instance = point.and_then(|own| translation.unknowns.instance(game, &own, budget));
            Ok(Round::Open(obligation, instance))
        }
    }
}

/// What keeps the rules or the law of a statement from being read at all. That takes no samples.
pub(crate) fn unreadable(game: &Game, statement: &Statement, budget: &Budget) -> Option<Obstacle> {
    let store = Terms::new(budget);
    let read = |thesis| {
        Translation::new(&store, &thesis, &[], &[]).map_err(|own| own.into_obstacle(game, &store))
    };
    Thesis::of(game, statement).and_then(read).err()
}

/// Proves the law of a statement in the widest domain that it finds, which need not be the
/// statement's own scope. The domain has the `anchors`: some positions, or an instance with no
/// parts that gives only the params.
pub(crate) fn induce(
    game: &Game,
    statement: &Statement,
    anchors: &[Instance],
    budget: &Budget,
) -> Result<Proved, Setback> {
    let varied = Thesis::of(game, statement)?.varied;
    induce_within(
        game,
        statement,
        domain::candidates(game, &varied, &statement.scope, anchors),
        budget,
    )
}

/// Like [`induce`], with a domain made of some of these conditions.
pub(super) fn induce_within(
    game: &Game,
    statement: &Statement,
    candidates: Vec<Expr>,
    budget: &Budget,
) -> Result<Proved, Setback> {
    unreadable(game, statement, budget).map_or(Ok(()), Err)?;
    let thesis = Thesis::of(game, statement)?;
    let mut trials = Trials::new(&thesis, candidates, budget);
    let mut tried = Vec::new();
    let mut open = Obligation::Defined;
    for _ in 0..LESSONS {
        let chosen = trials.domain()?.map_err(|misfit| Setback {
            obstacle: Obstacle::NotInductive,
            suspect: Some(misfit.into()),
        })?;
        let mut conditions = domain::derivations(game, &thesis.varied);
        conditions.extend(chosen.iter().map(|&own| trials.conditions[own].clone()));
        let samples = trials.samples(&chosen, SAMPLES)?;
        let rank = rank::guess(game, &samples[..samples.len().min(RANKED)], budget)?
            .ok_or(Obstacle::NoRank)?;
        let guesses = (
            chosen,
            Vec::from_iter(rank.iter().map(|own| game.rules().print(own))),
        );
        if tried.contains(&guesses) {
            break;
        }
        tried.push(guesses);
        match round(&thesis, &conditions, rank, &samples, budget)? {
            Round::Proved(induction) => {
                return Ok(Proved::new(
                    induction.statement.clone(),
                    Argument::Induction(induction.into()),
                ));
            }
            Round::Open(obligation, instance) => {
                open = obligation;
                let Some(instance) = instance else { break };
                trials.add(instance);
            }
        }
    }
    Err(Obstacle::Open { obligation: open }.into())
}
