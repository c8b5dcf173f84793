//! The terms of a position, each with its value: its items or groups of fields, its regions, or else the whole.

use std::sync::Arc;

use super::apart::Apart;
use super::grundy::Grundy;
use crate::budget::{Budget, MILLION, Stop};
use crate::cells::{RegionId, SidedStore};
use crate::exact::Walk;
use crate::learn::numbers::NumberLaw;
use crate::message::say;
use crate::rules::{Fault, Position};
use crate::solver::{Basis, Means, Solver};
use crate::value::Halt;
use crate::value::canonical::{Dyadic, Form, Forms, UpStar};
use crate::value::misere::ReducedForms;

/// The fuel for computing a value before a law is sought, and once one is known.
const BEFORE_LAW: u64 = 800 * MILLION;
const BESIDE_LAW: u64 = MILLION / 10;
/// The fuel for the exact values that a law is fitted to.
const EXAMPLE_FUEL: u64 = 250 * MILLION;
/// A law is tried at each of the first so many positions that it is read at, and then ever more rarely.
const TRIED: u64 = 32;

/// How partisan positions are valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Way {
    Exactly,
    /// Exactly, but only if they fall apart or suit bit masks. Otherwise a search for the winner alone is quicker.
    IfApart,
    /// By a law, where it covers them.
    ByLaw,
    /// Exactly if that is quick, or if there is no law.
    Either,
}

/// What a solver keeps of the values in its game. Each part is made when it is first needed.
#[derive(Default)]
pub(in crate::solver) struct ValueWork {
    walk: Option<Box<Walk<Forms>>>,
    pub(super) misere_walk: Option<Box<Walk<ReducedForms>>>,
    pub(super) cells: Option<Box<SidedStore>>,
    /// `Some(None)` if the positions have no items or groups.
    pub(super) apart: Option<Option<Box<Apart>>>,
    /// `Some(None)` if one was sought in vain.
    law: Option<Option<Arc<NumberLaw>>>,
    law_readings: u64,
}

pub(super) struct Term {
    pub(super) value: Form,
    pub(super) basis: Basis,
    pub(super) pattern: Option<Arc<str>>,
    pub(super) source: Source,
}

/// Where the value of a term comes from, and so where its moves do.
pub(super) enum Source {
    Walk,
    Region(RegionId),
    /// The addend with this number, and the source of the term in that.
    Addend(usize, Box<Source>),
    Grundy(u64),
    Law(Arc<NumberLaw>),
}

impl Term {
    fn computed(value: Form, source: Source) -> Term {
        Term {
            value,
            basis: Basis::Computed,
            pattern: None,
            source,
        }
    }
}

impl ValueWork {
    fn addend_work(&self) -> impl Iterator<Item = &ValueWork> {
        let solvers = self.apart.iter().flatten().flat_map(|apart| &apart.solvers);
        solvers.map(|solver| &solver.values)
    }

    /// How many positions have been met: by the two walks, on masks, and by local moves.
    fn met(&self) -> [usize; 4] {
        let walked = self.walk.as_ref().map_or(0, |walk| walk.positions());
        let reduced = self.misere_walk.as_ref().map_or(0, |walk| walk.positions());
        let [masked, local] = self
            .cells
            .as_ref()
            .map_or([0; 2], |store| store.regions_met());
        let add =
            |all: [usize; 4], more: [usize; 4]| std::array::from_fn(|way| all[way] + more[way]);
        self.addend_work()
            .map(ValueWork::met)
            .fold([walked, reduced, masked, local], add)
    }

    pub(in crate::solver) fn positions(&self) -> usize {
        self.met().iter().sum()
    }

    /// How the values were computed, for `--verbose`.
    pub(in crate::solver) fn methods(&self) -> Vec<String> {
        let [walked, reduced, masked, local] = self.met();
        let lines = [
            (walked > 0).then(|| say!("values-by-walk", positions = walked)),
            (reduced > 0).then(|| say!("reduced-by-walk", positions = reduced)),
            (masked > 0).then(|| say!("values-on-masks", regions = masked)),
            (local > 0).then(|| say!("values-by-local-moves", regions = local)),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(in crate::solver) fn bytes(&self) -> usize {
        let walked = self.walk.as_ref().map_or(0, |walk| walk.bytes());
        let reduced = self.misere_walk.as_ref().map_or(0, |walk| walk.bytes());
        let cells = self.cells.as_ref().map_or(0, |store| store.bytes());
        walked + reduced + cells + self.addend_work().map(ValueWork::bytes).sum::<usize>()
    }
}

impl Solver {
    /// Leaves `forms` with some budget of its own.
    pub(super) fn terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Term>, Fault> {
        if !self.game.rules().partisan {
            let term = self.nimber_term(forms, position, budget)?;
            return term.map_or_else(
                || self.exact_terms(forms, position, way, budget),
                |term| Ok(vec![term]),
            );
        }
        if let Some(apart) = self.apart() {
            return apart.terms(forms, position, way, budget);
        }
        let may_guess = self.means != Means::Search && matches!(way, Way::ByLaw | Way::Either);
        if may_guess && way == Way::Either && self.means != Means::Patterns {
            let has_law = matches!(self.values.law, Some(Some(_)));
            let fuel = if has_law { BESIDE_LAW } else { BEFORE_LAW };
            match self.exact_terms(forms, position, way, &budget.with_fuel(fuel)) {
                Err(Fault::Stopped(_) | Fault::TooLarge(_)) => budget.check()?,
                result => return result,
            }
        }
        if may_guess && let Some(term) = self.law_term(forms, position, budget)? {
            return Ok(vec![term]);
        }
        if may_guess && self.means == Means::Patterns {
            return Err(super::no_law());
        }
        self.exact_terms(forms, position, way, budget)
    }

    fn nimber_term(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Term>, Fault> {
        let Some(Grundy {
            value,
            basis,
            pattern,
        }) = self.grundy_of(std::slice::from_ref(position), budget)?
        else {
            return Ok(None);
        };
        let star = value.big().and_then(|own| u64::try_from(own).ok());
        let star = star.ok_or(Halt::TooLarge)?;
        Ok(Some(Term {
            value: forms.simple(Dyadic::ZERO, UpStar::star(star)),
            basis,
            pattern: pattern.map(Arc::from),
            source: Source::Grundy(star),
        }))
    }

    fn exact_terms(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        way: Way,
        budget: &Budget,
    ) -> Result<Vec<Term>, Fault> {
        forms.set_budget(budget);
        let store = self
            .values
            .cells
            .get_or_insert_with(|| SidedStore::new(&self.game).into());
        let mut regions = store.regions(position, forms, budget)?;
        regions.take_if(|regions| {
            way == Way::IfApart && matches!(regions[..], [only] if !store.is_masked(only))
        });
        let term = |region: RegionId| {
            Ok(Term::computed(
                store.value(region, forms, budget)?,
                Source::Region(region),
            ))
        };
        match regions.map(|regions| regions.into_iter().map(term).collect()) {
            Some(Ok(terms)) => Ok(terms),
            Some(Err(Halt::Stopped(stop))) => Err(stop.into()),
            _ if way == Way::IfApart => Err(Halt::TooLarge.into()),
            // If a region has a cycle, the walk names a position on it.
            _ => Ok(vec![Term::computed(
                self.walked(forms, position, budget)?,
                Source::Walk,
            )]),
        }
    }

    pub(super) fn walked(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Form, Fault> {
        let walk = self
            .values
            .walk
            .get_or_insert_with(|| Walk::new(&self.game).into());
        let value = walk.value(forms, position, budget);
        value.map_err(|fault| fault.map(|error| error.within(self.game.source())))
    }

    /// The law of the values, if they are all numbers and have one. `like` has the letters that it must cover.
    pub(super) fn number_law(
        &mut self,
        forms: &mut Forms,
        like: &[Position],
        budget: &Budget,
    ) -> Result<Option<Arc<NumberLaw>>, Stop> {
        if let Some(law) = &self.values.law {
            return Ok(law.clone());
        }
        let game = self.game.clone();
        let solving = budget.with_fuel(EXAMPLE_FUEL);
        forms.set_budget(&solving);
        let mut oracle = |position: &Position| match self.walked(forms, position, &solving) {
            Ok(value) => Ok(forms.as_number(value).cloned()),
            Err(_) => budget.check().map(|()| None),
        };
        let law = NumberLaw::learn(&game, like, &mut oracle, budget)?.map(Arc::new);
        Ok(self.values.law.insert(law).clone())
    }

    /// Whether a law gives the value of a term of a position.
    pub(super) fn has_law_for(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if let Some(apart) = self.apart() {
            return apart.has_law_for(forms, position, budget);
        }
        let parts = std::slice::from_ref(position);
        let law = self.number_law(forms, parts, budget)?;
        Ok(law.is_some_and(|law| law.value(&self.game, parts, budget).is_some()))
    }

    fn law_term(
        &mut self,
        forms: &mut Forms,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Term>, Stop> {
        let parts = std::slice::from_ref(position);
        let Some(law) = self.number_law(forms, parts, budget)? else {
            return Ok(None);
        };
        self.values.law_readings += 1;
        let is_tried =
            self.values.law_readings <= TRIED || self.values.law_readings.is_power_of_two();
        if is_tried && law.is_refuted_at(&self.game, position, budget) {
            self.values.law = Some(None);
            return Ok(None);
        }
        let value = law.value(&self.game, parts, budget);
        budget.check()?;
        Ok(value.map(|value| Term {
            value: forms.number(value),
            basis: Basis::Conjectured {
                checked: law.checked,
            },
            pattern: Some(Arc::clone(&law.sentence)),
            source: Source::Law(law),
        }))
    }
}
