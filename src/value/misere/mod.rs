//! Impartial games in misère play, as reduced forms. Nothing here knows of rules.
//!
//! Conway's rule reduces a game to H if it has all the options of H, and each of its other options has H as an option;
//! if H is 0, the mover must also win the game. A sum is not multiplied out, but kept as its terms.

mod genus;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hashbrown::HashMap;

pub use genus::Genus;

use super::{FormStore, Halt};
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};
use crate::rules::limits::deeper;

/// A sum of reduced forms, by its place in one store. Games with the same one are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Reduced(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Term {
    Heap(u32),
    /// A game that is no Nim heap, by its place among those.
    Other(u32),
}

struct Other {
    options: Arc<[Reduced]>,
    /// The most moves in it.
    height: u64,
    /// Its Grundy values in normal and in misère play, if it is known to be tame.
    tame: Option<[u32; 2]>,
}

struct Entry {
    /// In order. Only the first heap may be odd, and only if it is the only heap may it be 1.
    terms: Arc<[Term]>,
    genus: Option<Genus>,
    /// Whether the player to move wins.
    wins: Option<bool>,
}

pub(crate) struct ReducedForms {
    entries: Vec<Entry>,
    places: HashMap<Arc<[Term]>, Reduced>,
    others: Vec<Other>,
    /// The value of each set of options that has been met and is not that of a heap.
    by_options: HashMap<Arc<[Reduced]>, Reduced>,
    bytes: usize,
    budget: Budget,
}

impl ReducedForms {
    pub(crate) fn new(budget: &Budget) -> ReducedForms {
        ReducedForms {
            entries: Vec::new(),
            places: HashMap::new(),
            others: Vec::new(),
            by_options: HashMap::new(),
            bytes: 0,
            budget: budget.clone(),
        }
    }

    /// Its work counts against this budget from now on. What a stop cuts off is not kept.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    fn entry(&self, form: Reduced) -> &Entry {
        &self.entries[form.0 as usize]
    }

    /// The sum of some terms. A heap of 1 changes the parity of any heap, so all the odd counters go to the first.
    fn of_terms(&mut self, terms: &mut Vec<Term>) -> Reduced {
        let mut odd = 0;
        for term in terms.iter_mut() {
            if let Term::Heap(size) = term {
                odd ^= *size & 1;
                *size &= !1;
            }
        }
        terms.retain(|term| *term != Term::Heap(0));
        terms.sort_unstable();
        match terms.first_mut() {
            Some(Term::Heap(size)) => *size |= odd,
            _ if odd == 1 => terms.insert(0, Term::Heap(1)),
            _ => {}
        }
        if let Some(&form) = self.places.get(&terms[..]) {
            return form;
        }
        let form = Reduced(self.entries.len() as u32);
        let terms = Arc::<[Term]>::from(&terms[..]);
        self.bytes += 250 + size_of_val(&*terms);
        self.places.insert(Arc::clone(&terms), form);
        self.entries.push(Entry {
            terms,
            genus: None,
            wins: None,
        });
        form
    }

    fn heap(&mut self, size: u32) -> Reduced {
        self.of_terms(&mut vec![Term::Heap(size)])
    }

    fn as_heap(&self, form: Reduced) -> Option<u32> {
        match *self.entry(form).terms {
            [] => Some(0),
            [Term::Heap(size)] => Some(size),
            _ => None,
        }
    }

    fn height(&self, form: Reduced) -> u64 {
        let height = |term: &Term| match *term {
            Term::Heap(size) => size.into(),
            Term::Other(place) => self.others[place as usize].height,
        };
        self.entry(form)
            .terms
            .iter()
            .map(height)
            .fold(0, u64::saturating_add)
    }

    fn spend(&self, terms: usize) -> Result<(), Stop> {
        self.budget.spend(150 + 8 * terms as u64)?;
        if self.entries.len() > 1 << 30 {
            return Err(Stop::Memory);
        }
        self.budget.fits(self.bytes)
    }

    /// In order, with no repeats.
    fn options(&mut self, form: Reduced) -> Result<Vec<Reduced>, Stop> {
        let terms = Arc::clone(&self.entry(form).terms);
        let mut options = Vec::new();
        let mut next = Vec::new();
        for (place, &term) in terms.iter().enumerate() {
            let results = match term {
                _ if place > 0 && terms[place - 1] == term => continue,
                Term::Heap(size) => (0..size).map(|smaller| self.heap(smaller)).collect(),
                Term::Other(other) => Arc::clone(&self.others[other as usize].options),
            };
            for &result in results.iter() {
                self.spend(terms.len())?;
                next.clear();
                next.extend(terms[..place].iter().chain(&terms[place + 1..]));
                next.extend(self.entry(result).terms.iter());
                options.push(self.of_terms(&mut next));
            }
        }
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// Whether the player to move wins. The search stops at the first winning move.
    pub(crate) fn wins(&mut self, form: Reduced) -> Result<bool, Stop> {
        if let Some(wins) = self.known_to_win(form) {
            return Ok(wins);
        }
        let mut options = self.options(form)?;
        let mut wins = options
            .iter()
            .any(|&option| self.known_to_win(option) == Some(false));
        options.arrange_by(|&option| self.height(option));
        for option in options {
            wins = wins || !deeper(|| self.wins(option))?;
        }
        self.entries[form.0 as usize].wins = Some(wins);
        Ok(wins)
    }

    /// Whether the player to move wins, if that takes no search.
    pub(crate) fn known_to_win(&self, form: Reduced) -> Option<bool> {
        let entry = self.entry(form);
        let by_genus = || Some(entry.genus.as_ref()?.misere_grundy() > 0);
        let if_tame = || Some(self.tame_pair(form)?[1] > 0);
        entry.wins.or_else(by_genus).or_else(if_tame)
    }

    /// Whether Conway's rule reduces the game with these options to a simpler one.
    fn reduces_to(&mut self, options: &[Reduced], simpler: Reduced) -> Result<bool, Stop> {
        let kept = self.options(simpler)?;
        if !kept.iter().all(|own| options.binary_search(own).is_ok()) {
            return Ok(false);
        }
        let mut is_won = !kept.is_empty();
        for &option in options
            .iter()
            .filter(|own| kept.binary_search(own).is_err())
        {
            if self.options(option)?.binary_search(&simpler).is_err() {
                return Ok(false);
            }
            is_won = is_won || !self.wins(option)?;
        }
        Ok(is_won)
    }

    /// The heap that a game is, if all its options are heaps.
    fn of_heaps(&mut self, options: &[Reduced]) -> Option<Reduced> {
        let sizes = options.iter().map(|&own| self.as_heap(own));
        let sizes = sizes.collect::<Option<Vec<u32>>>()?;
        let size = genus::mex(sizes.iter().copied());
        (size > 0 || sizes.is_empty() || sizes.contains(&1)).then(|| self.heap(size))
    }

    fn reduced(&mut self, options: &Arc<[Reduced]>) -> Result<Reduced, Stop> {
        // The longest option would have to be one of those that are dropped.
        let longest = options.iter().copied().max_by_key(|&own| self.height(own));
        let height = longest.map_or(0, |own| self.height(own).saturating_add(1));
        for simpler in longest.map_or(Ok(Vec::new()), |own| self.options(own))? {
            if self.reduces_to(options, simpler)? {
                return Ok(simpler);
            }
        }
        let tame = self.tame_by_options(options)?;
        self.others.push(Other {
            options: Arc::clone(options),
            height,
            tame,
        });
        Ok(self.of_terms(&mut vec![Term::Other(self.others.len() as u32 - 1)]))
    }
}

impl FormStore for ReducedForms {
    type Form = Reduced;

    const MOVERS: &[bool] = &[true];

    fn total(&mut self, parts: &[Reduced]) -> Result<Reduced, Halt> {
        if let [only] = parts {
            return Ok(*only);
        }
        let terms = parts.iter().flat_map(|&part| self.entry(part).terms.iter());
        let mut terms = Vec::from_iter(terms.copied());
        self.spend(terms.len())?;
        Ok(self.of_terms(&mut terms))
    }

    fn of_options(&mut self, [options, _]: [&mut [Reduced]; 2]) -> Result<Reduced, Halt> {
        self.spend(options.len())?;
        if let Some(heap) = self.of_heaps(options) {
            return Ok(heap);
        }
        options.sort_unstable();
        let options = options
            .chunk_by(Reduced::eq)
            .map(|repeats| repeats[0])
            .collect();
        if let Some(&form) = self.by_options.get(&options) {
            return Ok(form);
        }
        let form = self.reduced(&options)?;
        self.bytes += 150 + size_of_val(&*options);
        self.by_options.insert(options, form);
        Ok(form)
    }
}
