//! The conditions that make a law true by induction on its rank. Each is shown by refuting its violations.

use super::thesis::Thesis;
use super::translation::Translation;
use super::trials::Sample;
use crate::arithmetic::{Decision, Halt, Prop, Refutation, Valuation, refute};
use crate::budget::Budget;
use crate::pattern::Subject;
use crate::proof::conditions::Obligation;
use crate::proof::symbolic::Point;
use crate::proof::witness::{Attained, MoveWords, Quest};

/// Of the values that a sample must reach, this many are tasks.
const TASKS_PER_SAMPLE: i128 = 3;

/// Why an obligation was not discharged.
pub(super) enum Undone {
    /// With a point at which it may fail.
    Open(Obligation, Option<Point>),
    Halted(Obligation, Halt),
}

/// The obligations that have been discharged.
#[derive(Default)]
pub(super) struct Discharged {
    pub(super) refutations: Vec<(Obligation, Refutation)>,
    /// The moves that win, reach a smaller value, or score best.
    pub(super) moves: Vec<MoveWords>,
}

/// That a move of some kind exists.
struct Demand<'a> {
    obligation: Obligation,
    premise: Prop<'a>,
    assumption: Prop<'a>,
    /// For each branch.
    achieves: Vec<Prop<'a>>,
}

impl<'a> Translation<'a> {
    /// The violations of the conditions that speak of every move.
    fn violations(&self, thesis: &Thesis) -> Vec<(Obligation, Prop<'a>)> {
        let mut violations = Vec::new();
        for (ending, line) in self.endings.iter().zip(&thesis.game.rules().endings) {
            let is_misjudged = !self.value.equals(i128::from(!line.last_mover_wins()));
            violations.push((
                Obligation::EndingsAgree,
                self.is_covered & *ending & is_misjudged,
            ));
        }
        violations.extend(self.hazards.iter().map(|&own| (Obligation::Defined, own)));
        if thesis.subject == Subject::Grundy {
            violations.push((Obligation::HasValue, self.is_covered & self.value.below(0)));
        }
        for (branch, sequel) in self.branches.iter().zip(&self.sequels) {
            let (obligation, is_forbidden) = match thesis.subject {
                Subject::Grundy => (Obligation::ValueChanges, sequel.value.equals(self.value)),
                Subject::Score => (
                    Obligation::NoBetterMove,
                    (branch.points - sequel.value).above(self.value),
                ),
                _ => (
                    Obligation::NoMoveWithin,
                    self.value.equals(0) & sequel.value.equals(0),
                ),
            };
            let is_made = self.is_in_play & branch.is_legal;
            violations.extend([
                (Obligation::DomainKept, is_made & !sequel.stays_in_domain),
                (Obligation::RankFalls, is_made & !sequel.lowers_rank),
                (obligation, is_made & is_forbidden),
            ]);
        }
        violations.retain(|own| own.1.as_truth() != Some(false));
        violations
    }

    /// The conditions that ask for a move. The first gives the move that a reader is shown.
    fn demands(&self, thesis: &Thesis) -> Vec<Demand<'a>> {
        let store = self.value.store();
        let always = store.truth(true);
        let has_move = store.any(self.branches.iter().map(|own| own.is_legal));
        let moves = || self.branches.iter().zip(&self.sequels);
        let leaves = |value| Vec::from_iter(moves().map(|own| own.1.value.equals(value)));
        let demand = |obligation, premise, assumption, achieves| Demand {
            obligation,
            premise: self.is_in_play & premise,
            assumption,
            achieves,
        };
        let is_zero = self.value.equals(0);
        match thesis.subject {
            Subject::Grundy => {
                vec![demand(
                    Obligation::SmallerReached,
                    self.wanted.within(self.value),
                    always,
                    leaves(self.wanted),
                )]
            }
            // A player who has no move scores nothing.
            Subject::Score => {
                let is_best = moves()
                    .map(|(branch, sequel)| (branch.points - sequel.value).equals(self.value));
                vec![demand(
                    Obligation::BestMoveExists,
                    always,
                    has_move | !is_zero,
                    is_best.collect(),
                )]
            }
            _ if thesis.game.rules().misere.is_some() => vec![
                demand(
                    Obligation::MoveIntoSet,
                    !is_zero,
                    has_move,
                    leaves(store.number(0)),
                ),
                demand(
                    Obligation::StuckIsWon,
                    is_zero,
                    always,
                    vec![always; self.branches.len()],
                ),
            ],
            _ => vec![demand(
                Obligation::MoveIntoSet,
                !is_zero,
                always,
                leaves(store.number(0)),
            )],
        }
    }

    /// The points of the samples that have a move, with some values to reach.
    fn points(&self, thesis: &Thesis, samples: &[&Sample]) -> Vec<Point> {
        let mut random = fastrand::Rng::with_seed(31);
        let mut valuation = Valuation::default();
        let mut points = Vec::new();
        for sample in samples
            .iter()
            .filter(|own| own.trial().is_some_and(|own| !own.steps.is_empty()))
        {
            let point = |wanted: i128| {
                self.unknowns
                    .point(&sample.instance, &[(wanted as i64).into()])
            };
            let Some(first) = point(0) else { continue };
            self.unknowns.load(&first, &mut valuation);
            match valuation
                .value(self.value)
                .filter(|_| thesis.subject == Subject::Grundy)
            {
                Some(value) => points.extend(
                    (0..value.min(TASKS_PER_SAMPLE)).filter_map(|_| point(random.i128(0..value))),
                ),
                None => points.push(first),
            }
        }
        random.shuffle(&mut points);
        points
    }

    pub(super) fn discharge(
        &self,
        thesis: &Thesis,
        samples: &[&Sample],
        budget: &Budget,
    ) -> Result<Discharged, Undone> {
        let mut discharged = Discharged::default();
        for (obligation, violation) in self.violations(thesis) {
            match refute(violation, budget).map_err(|halt| Undone::Halted(obligation, halt))? {
                Decision::Refuted(refutation) => {
                    discharged.refutations.push((obligation, refutation))
                }
                Decision::Open(assignment) => {
                    return Err(Undone::Open(
                        obligation,
                        Some(self.unknowns.point_of(&assignment)),
                    ));
                }
            }
        }
        let points = self.points(thesis, samples);
        for (number, demand) in self.demands(thesis).into_iter().enumerate() {
            let successes = self.branches.iter().zip(demand.achieves);
            let quest = Quest {
                game: &thesis.game,
                unknowns: &self.unknowns,
                atoms: &self.atoms,
                premise: demand.premise,
                assumption: demand.assumption,
                branches: &self.branches,
                successes: successes
                    .map(|(branch, achieves)| branch.is_legal & achieves)
                    .collect(),
            };
            let obligation = demand.obligation;
            match quest
                .attain(points.clone(), budget)
                .map_err(|halt| Undone::Halted(obligation, halt))?
            {
                Attained::Open(point) => return Err(Undone::Open(obligation, point)),
                Attained::Proved(moves, refutation) => {
                    discharged.refutations.push((obligation, refutation));
                    discharged
                        .moves
                        .extend(moves.into_iter().filter(|_| number == 0));
                }
            }
        }
        Ok(discharged)
    }
}
