//! Shows that a move of some kind exists, by naming it.
//!
//! A *witness* is a branch with a term for each of its variables. Witnesses are guessed from samples,
//! and are not trusted: what is proved is that wherever a move is needed, one of them is it.

mod atoms;
mod cover;
mod recipe;
mod words;

pub(super) use atoms::Atoms;
pub(crate) use words::MoveWords;
pub(super) use words::in_names;

use super::symbolic::{Branch, Point, Range, Unknowns};
use crate::arithmetic::{Decision, Halt, Prop, Refutation, Valuation, refute};
use crate::budget::{Budget, MILLION};
use crate::rules::Game;
use cover::{Cover, MOST_TASKS, Witness};

/// The most atoms in a term, and the fuel for refuting. Small terms get less, since many of them
/// may patch together what one larger term says.
const SIZES: [(usize, u64); 3] = [(1, 150 * MILLION), (2, 60 * MILLION), (3, 1000 * MILLION)];
const TRY_FUEL: u64 = 4 * MILLION;
const FITS: usize = 6;
const MISSES_AT_ONCE: usize = 12;
/// The most moves that are tried at a point that the decision procedure gives.
const TURNS: usize = 100_000;

/// That wherever `premise` holds, the variables of some branch can make its success true.
pub(super) struct Quest<'a, 'q> {
    pub(super) game: &'q Game,
    pub(super) unknowns: &'q Unknowns<'a>,
    pub(super) atoms: &'q Atoms<'a>,
    pub(super) premise: Prop<'a>,
    /// More that may be assumed. It may read the branches' variables, which then have any values that make it true.
    pub(super) assumption: Prop<'a>,
    pub(super) branches: &'q [Branch<'a>],
    pub(super) successes: Vec<Prop<'a>>,
}

pub(super) enum Attained {
    Proved(Vec<MoveWords>, Refutation),
    /// With a point at which the move may be missing.
    Open(Option<Point>),
}

impl<'a> Quest<'a, '_> {
    fn holds_at(&self, prop: Prop<'a>, point: &Point, valuation: &mut Valuation) -> bool {
        self.unknowns.load(point, valuation);
        valuation.holds(prop) == Some(true)
    }

    fn has_move(&self, point: &Point, valuation: &mut Valuation) -> bool {
        self.unknowns.load(point, valuation);
        self.branches
            .iter()
            .zip(&self.successes)
            .any(|(branch, &success)| {
                let found = Range::find(&branch.ranges(), valuation, &mut { TURNS }, &mut |own| {
                    own.holds(success)
                });
                found == Some(true) && !branch.has_product()
            })
    }

    /// Up to a few of the points at which a proposition fails.
    fn misses(&self, works: Prop<'a>, points: &[Point], valuation: &mut Valuation) -> Vec<Point> {
        let is_missed = |(seed, point): &(usize, &Point)| {
            valuation.set_seed(*seed);
            !self.holds_at(works, point, valuation)
        };
        let missed = points.iter().enumerate().filter(is_missed);
        missed
            .take(MISSES_AT_ONCE)
            .map(|own| own.1.clone())
            .collect()
    }

    /// Witnesses of a size that work at every point, and that one of them works. They are fitted
    /// to the first points, among which those that were missed are put.
    fn fit(
        &self,
        points: &mut Vec<Point>,
        size: usize,
        budget: &Budget,
    ) -> Result<Option<(Vec<Witness<'a>>, Prop<'a>)>, Halt> {
        let valuation = &mut Valuation::default();
        for _ in 0..FITS {
            let tasks = &points[..points.len().min(MOST_TASKS)];
            let Some(witnesses) = Cover::new(self, tasks, size, budget).run()? else {
                break;
            };
            let works = self
                .premise
                .store()
                .any(witnesses.iter().map(|own| own.success(self)));
            let missed = self.misses(works, points, valuation);
            budget.spend(valuation.take_fuel())?;
            if missed.is_empty() {
                return Ok(Some((witnesses, works)));
            }
            points.splice(0..0, missed);
        }
        Ok(None)
    }

    /// `points` are samples. Those that need no move are passed over.
    pub(super) fn attain(&self, mut points: Vec<Point>, budget: &Budget) -> Result<Attained, Halt> {
        let store = self.premise.store();
        let valuation = &mut Valuation::default();
        points.retain(|point| self.holds_at(self.premise, point, valuation));
        let has_products = self.branches.iter().any(Branch::has_product);
        let stuck = points
            .iter()
            .take(if has_products { 0 } else { MOST_TASKS })
            .find(|own| !self.has_move(own, valuation));
        budget.spend(valuation.take_fuel())?;
        if let Some(point) = stuck {
            return Ok(Attained::Open(Some(point.clone())));
        }
        let mut tried = Vec::new();
        let mut open = None;
        for (size, fuel) in SIZES {
            let patience = budget.with_fuel(fuel);
            while let Some((witnesses, works)) = self.fit(&mut points, size, budget)? {
                patience.count(TRY_FUEL);
                if tried.contains(&works) {
                    break;
                }
                let facts = store.all(witnesses.iter().filter_map(Witness::fact));
                let point = match refute(self.premise & self.assumption & facts & !works, &patience)
                {
                    Err(Halt::Stopped(_)) if budget.check().is_ok() => break,
                    Err(halt) => return Err(halt),
                    Ok(Decision::Open(assignment)) => self.unknowns.point_of(&assignment),
                    Ok(Decision::Refuted(refutation)) => {
                        let words = witnesses.iter().map(|own| own.words(self)).collect();
                        return Ok(Attained::Proved(words, refutation));
                    }
                };
                tried.push(works);
                if self.holds_at(self.premise & !works, &point, valuation) {
                    if !self.has_move(&point, valuation) {
                        return Ok(Attained::Open(Some(point)));
                    }
                    points.insert(0, point.clone());
                }
                open = Some(point);
            }
        }
        Ok(Attained::Open(open))
    }
}
