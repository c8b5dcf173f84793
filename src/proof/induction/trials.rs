//! Tries a law on samples with the plain evaluator, to find the widest domain in which it can be proved.

use std::cell::{OnceCell, RefCell};

use super::thesis::Thesis;
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::{Fit, Instance, Statement, fit, with_kind};
use crate::proof::sampler::Sampler;
use crate::rules::{Expr, Fault, Step, Value};
use crate::value::{Choice, GameValue};

/// The most samples that are drawn, and the most moves of one that is tried.
const DRAWS: usize = 5000;
const MOVES: usize = 250;
/// How many samples must bear out a whole domain, and how many the dropping of one condition.
const FOR_DOMAIN: usize = 250;
const FOR_CONDITION: usize = 50;
const TRIAL_FUEL: u64 = 2 * MILLION;

/// The numbers of some candidate conditions.
pub(super) type Domain = Vec<usize>;

/// What became of the law at one instance.
pub(super) struct Trial {
    /// It has the value that its values at the options imply.
    fits: bool,
    /// Empty where a `last mover` line holds, or the moves are too many.
    pub(super) steps: Vec<Step>,
    /// Each part that a move leaves.
    pub(super) options: Vec<Instance>,
}

pub(super) struct Sample {
    pub(super) instance: Instance,
    /// For each condition: whether it holds here, and whether it holds at every option.
    holds: Vec<OnceCell<bool>>,
    is_kept: Vec<OnceCell<bool>>,
    trial: OnceCell<Option<Trial>>,
}

pub(super) struct Trials<'t> {
    thesis: &'t Thesis,
    pub(super) conditions: Vec<Expr>,
    sampler: Sampler,
    samples: Vec<Sample>,
    draws: usize,
    /// The length and the sum of each sample that had too many moves to be tried.
    too_large: RefCell<Vec<(usize, Value)>>,
    budget: &'t Budget,
}

/// Whether a law has the value that its values after these moves imply. `None` where it lacks one.
fn fits_options<V: GameValue>(
    law: &Statement,
    instance: &Instance,
    steps: &[Step],
    budget: &Budget,
) -> Option<bool> {
    let choice = |step: &Step| {
        Some(Choice {
            points: step.score.clone(),
            leaves: law.value::<V>(&instance.after(0, step), budget)?,
        })
    };
    let value = law.value::<V>(instance, budget)?;
    let implied = match instance.ending(budget).ok()? {
        Some(outcome) => V::of_ending(outcome),
        None => V::of_choices(
            &steps.iter().map(choice).collect::<Option<Vec<_>>>()?,
            instance.game.rules(),
        ),
    };
    Some(implied? == value)
}

impl Sample {
    pub(super) fn trial(&self) -> Option<&Trial> {
        self.trial.get()?.as_ref()
    }
}

impl<'t> Trials<'t> {
    pub(super) fn new(thesis: &'t Thesis, conditions: Vec<Expr>, budget: &'t Budget) -> Trials<'t> {
        let exprs = Vec::from_iter(conditions.iter().chain([&thesis.formula]));
        Trials {
            sampler: Sampler::new(&thesis.game, &thesis.varied, &exprs, budget),
            thesis,
            conditions,
            samples: Vec::new(),
            draws: 0,
            too_large: RefCell::default(),
            budget,
        }
    }

    fn sample_of(&self, instance: Instance) -> Sample {
        Sample {
            instance,
            holds: vec![OnceCell::new(); self.conditions.len()],
            is_kept: vec![OnceCell::new(); self.conditions.len()],
            trial: OnceCell::new(),
        }
    }

    fn is_met(&self, condition: usize, instance: &Instance) -> bool {
        let value = instance.evaluate(&self.conditions[condition], self.budget);
        value.is_some_and(|own| own.is_true())
    }

    fn holds(&self, condition: usize, sample: &Sample) -> bool {
        *sample.holds[condition].get_or_init(|| self.is_met(condition, &sample.instance))
    }

    fn is_kept(&self, condition: usize, sample: &Sample) -> bool {
        let mut options = sample.trial().into_iter().flat_map(|own| &own.options);
        *sample.is_kept[condition].get_or_init(|| options.all(|own| self.is_met(condition, own)))
    }

    /// `None` where the moves are too many. An error in the rules or in the law counts against the law.
    fn try_at(&self, instance: &Instance) -> Option<Trial> {
        let budget = self.budget.with_fuel(TRIAL_FUEL);
        let law = &self.thesis.everywhere;
        let steps = instance.ending(&budget).and_then(|ending| match ending {
            Some(_) => Ok(Some(Vec::new())),
            None => instance
                .evaluator(&budget)
                .list_moves(&instance.parts[0], MOVES),
        });
        let is_sound = steps.is_ok();
        let steps = match steps {
            Err(Fault::Error(error)) if error.limit().is_none() => Vec::new(),
            other => other.ok()??,
        };
        let fits = is_sound
            && with_kind!(law.subject, fits_options(law, instance, &steps, &budget)) == Some(true);
        budget.check().ok()?;
        let sums = Vec::from_iter(steps.iter().map(|step| instance.after(0, step)));
        Some(Trial {
            fits,
            options: sums.iter().flat_map(Instance::each_part).collect(),
            steps,
        })
    }

    /// Passes over an instance if several that were no larger had too many moves.
    fn try_if_small(&self, instance: &Instance) -> Option<Trial> {
        const SEVERAL: usize = 6;
        let (length, _, sum) = instance.parts[0].size();
        let mut too_large = self.too_large.borrow_mut();
        if too_large
            .iter()
            .filter(|own| own.0 <= length && own.1 <= sum)
            .count()
            >= SEVERAL
        {
            return None;
        }
        let trial = self.try_at(instance);
        too_large.extend(trial.is_none().then_some((length, sum)));
        trial
    }

    /// The numbers of up to `count` samples that have been tried, lie in a domain, and fail `outside`.
    fn members(
        &mut self,
        domain: &[usize],
        outside: Option<usize>,
        count: usize,
    ) -> Result<Vec<usize>, Stop> {
        let mut members = Vec::new();
        let mut next = 0;
        while members.len() < count {
            self.budget.spend(100)?;
            while next == self.samples.len() && self.draws < DRAWS {
                self.draws += 1;
                let drawn = self.sampler.draw(self.budget);
                self.samples.extend(drawn.map(|own| self.sample_of(own)));
                self.budget.check()?;
            }
            let Some(sample) = self.samples.get(next) else {
                break;
            };
            let is_member = outside.is_none_or(|own| !self.holds(own, sample))
                && domain.iter().all(|&own| self.holds(own, sample))
                && sample
                    .trial
                    .get_or_init(|| self.try_if_small(&sample.instance))
                    .is_some();
            members.extend(is_member.then_some(next));
            next += 1;
        }
        Ok(members)
    }

    fn bears_out(&self, domain: &[usize], sample: &Sample) -> bool {
        sample.trial().is_some_and(|own| own.fits)
            && domain.iter().all(|&own| self.is_kept(own, sample))
    }

    /// The first of up to `count` samples of a domain, outside one more condition, at which the law
    /// does not fit or a move leaves the domain. It tries few at first, since most laws that fail do so soon.
    fn first_failure(
        &mut self,
        domain: &[usize],
        outside: Option<usize>,
        count: usize,
    ) -> Result<Option<usize>, Stop> {
        for count in [count / 16, count / 4, count] {
            let members = self.members(domain, outside, count)?;
            let failure = members
                .into_iter()
                .find(|&own| !self.bears_out(domain, &self.samples[own]));
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Drops the conditions that a move does not keep, until none is left to drop. Gives an instance
    /// at which the law then fails, if there is one.
    fn close(&mut self, domain: &mut Domain) -> Result<Option<Instance>, Stop> {
        while let Some(failure) = self.first_failure(domain, None, FOR_DOMAIN)? {
            let sample = &self.samples[failure];
            let count = domain.len();
            domain.retain(|&own| self.is_kept(own, sample));
            if domain.len() == count {
                return Ok(Some(sample.instance.clone()));
            }
        }
        Ok(None)
    }

    /// Drops in turn each condition that the samples do not need. False if there is none.
    fn widen(&mut self, domain: &mut Domain) -> Result<bool, Stop> {
        let count = domain.len();
        for condition in domain.clone() {
            let wider = Domain::from_iter(domain.iter().copied().filter(|&own| own != condition));
            if self
                .first_failure(&wider, Some(condition), FOR_CONDITION)?
                .is_none()
            {
                *domain = wider;
            }
        }
        Ok(domain.len() < count)
    }

    /// The widest domain that the samples bear out, or an instance at which the law fails in the narrowest.
    pub(super) fn domain(&mut self) -> Result<Result<Domain, Instance>, Stop> {
        if self.first_failure(&[], None, FOR_DOMAIN)?.is_none() {
            return Ok(Ok(Domain::new()));
        }
        let mut domain = Domain::from_iter(0..self.conditions.len());
        if let Some(instance) = self.close(&mut domain)? {
            return Ok(Err(instance));
        }
        // A condition may be needed only to keep another, which is dropped after it.
        while self.widen(&mut domain)? {}
        // What a sample shows only now is a lesson for the next round.
        match self.first_failure(&domain, None, FOR_DOMAIN)? {
            Some(failure) if failure > 0 => {
                self.samples[..=failure].rotate_right(1);
                self.domain()
            }
            _ => Ok(Ok(domain)),
        }
    }

    pub(super) fn samples(&mut self, domain: &[usize], count: usize) -> Result<Vec<&Sample>, Stop> {
        let members = self.members(domain, None, count)?;
        Ok(members.into_iter().map(|own| &self.samples[own]).collect())
    }

    /// Puts an instance first among the samples.
    pub(super) fn add(&mut self, instance: Instance) {
        let sample = self.sample_of(instance);
        let law = &self.thesis.everywhere;
        let is_contradicted = || {
            fit(
                law,
                law,
                &sample.instance,
                &self.budget.with_fuel(20 * TRIAL_FUEL),
            ) == Fit::Contradicts
        };
        let failed = Trial {
            fits: false,
            steps: Vec::new(),
            options: Vec::new(),
        };
        sample.trial.get_or_init(|| {
            self.try_at(&sample.instance)
                .or_else(|| is_contradicted().then_some(failed))
        });
        self.samples.insert(0, sample);
    }
}
