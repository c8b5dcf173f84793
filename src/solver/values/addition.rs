//! A sum in normal play, answered by adding the values of its terms.

use hashbrown::HashSet;

use super::terms::{Term, Way, Wins};
use super::{Addends, Valuation};
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::Outcome;
use crate::pattern::{LawWords, Sentence};
use crate::rules::{Fault, Position, joined};
use crate::solver::{Answer, Basis, Move, Player};
use crate::value::Halt;
use crate::value::canonical::{Canonical, Dyadic, Estimate, Form, Forms};

/// The fuel for a value that the answer does not need.
const UNASKED_FUEL: u64 = 40 * MILLION;
const MOVE_FUEL: u64 = 2000 * MILLION;
/// The most terms that an explanation lists.
const SHOWN: usize = 12;

/// How an answer came about.
#[derive(Clone, Debug)]
pub(crate) struct Addition {
    /// The first terms, each with its part and any number of its region.
    pub(crate) terms: Vec<(usize, Option<usize>, Canonical)>,
    pub(crate) count: usize,
    /// If they were not added up: the sum of their means, and their greatest temperature.
    pub(crate) estimate: Option<[Dyadic; 2]>,
    /// The value of the term that is moved in, before and after.
    pub(crate) change: Option<[Canonical; 2]>,
    /// The value of the sum that the move leaves.
    pub(crate) after: Option<Canonical>,
}

/// Each with its part.
struct Terms(Vec<(usize, Term)>);

/// A move, and the value of its term before and after.
type Found = Option<(Move, [Form; 2])>;

impl Terms {
    fn values(&self) -> Vec<Form> {
        self.0.iter().map(|(_, term)| term.value).collect()
    }

    fn basis(&self) -> Basis {
        self.0
            .iter()
            .fold(Basis::Computed, |basis, (_, term)| basis.and(term.basis))
    }

    fn pattern(&self) -> Option<String> {
        let mut seen = HashSet::new();
        let patterns = self
            .0
            .iter()
            .filter_map(|(_, term)| term.pattern.as_deref());
        let patterns = Vec::from_iter(patterns.filter(|own| seen.insert(*own)).take(3));
        (!patterns.is_empty()).then(|| joined(patterns, "; "))
    }
}

/// Does work whose result may be done without.
fn if_quick<T>(
    forms: &mut Forms,
    budget: &Budget,
    work: impl FnOnce(&mut Forms) -> Result<T, Halt>,
) -> Option<T> {
    forms.set_budget(&budget.for_finishing(UNASKED_FUEL));
    let result = work(forms).ok();
    forms.set_budget(budget);
    result
}

impl Addends<'_> {
    fn terms(&mut self, way: Way, budget: &Budget) -> Result<Terms, Fault> {
        let mut terms = Vec::new();
        for (part, &(game, position)) in self.parts.iter().enumerate() {
            let own = self.solvers[game].terms(&mut self.stores.forms, position, way, budget)?;
            terms.extend(own.into_iter().map(|term| (part, term)));
        }
        self.stores.forms.set_budget(budget);
        Ok(Terms(terms))
    }

    /// Whether a law gives the value of one of its parts, which are of one game.
    pub(in crate::solver) fn has_law(
        &mut self,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.solvers[0].has_law_for(&mut self.stores.forms, parts, budget)
    }

    pub(super) fn value(&mut self, budget: &Budget) -> Result<Valuation, Fault> {
        let terms = self.terms(Way::Either, budget)?;
        let total = self.stores.forms.total(&terms.values())?;
        Ok(Valuation {
            value: self.stores.forms.export(total)?,
            basis: terms.basis(),
            pattern: terms.pattern(),
        })
    }

    /// Work that the budget cuts off is not lost.
    pub(in crate::solver) fn answer(
        &mut self,
        side: Player,
        way: Way,
        budget: &Budget,
    ) -> Result<Answer, Fault> {
        let terms = self.terms(way, budget)?;
        let values = terms.values();
        let finishing = budget.for_finishing(MOVE_FUEL);
        let mut total = if_quick(&mut self.stores.forms, budget, |forms| forms.total(&values));
        let mut bounds = None;
        let mut found = None;
        if total.is_none() {
            let mut estimate = Estimate::of(&mut self.stores.forms, &values)?;
            if estimate.favours(side) {
                found = self.first_win(&terms, (side, 0), &finishing, &mut |forms, change| {
                    estimate.favours_after(forms, side, change)
                });
            }
            self.stores.forms.set_budget(budget);
            match found.is_some() || estimate.favours(side.other()) {
                true => bounds = Some([estimate.mean, estimate.temperature]),
                false => total = Some(self.stores.forms.total(&values)?),
            }
        }
        let mut wins = found.is_some();
        if let Some(total) = total {
            let forms = &mut self.stores.forms;
            wins = !forms.prefers(side.other(), total, Form::ZERO)?;
            let star = forms.above(total, &Dyadic::ZERO).map_or(0, |own| own.star);
            if wins {
                found = self.first_win(
                    &terms,
                    (side, star),
                    &finishing,
                    &mut |forms, [term, option]| {
                        let loss = forms.difference(term, option)?;
                        forms.prefers(side, total, loss)
                    },
                );
            }
        }
        let mut answer = Answer::new(Outcome::first_if(wins), terms.basis());
        let law = match terms.pattern() {
            Some(law) => Some(LawWords::ValuesByLaw { law }),
            None => (values.len() > 1).then_some(LawWords::ValuesAdd),
        };
        answer.sentence = law.map(|law| Sentence::Plain { law });
        let forms = &mut self.stores.forms;
        answer.value = total.and_then(|total| if_quick(forms, budget, |forms| forms.export(total)));
        let change = found.as_ref().map(|found| found.1);
        answer.addition = if_quick(forms, budget, |forms| told(forms, &terms, bounds, change)).map(
            |mut addition| {
                addition.after = total.zip(change).and_then(|(total, [term, option])| {
                    if_quick(forms, budget, |forms| {
                        let loss = forms.difference(term, option)?;
                        let after = forms.difference(total, loss)?;
                        forms.export(after)
                    })
                });
                addition.into()
            },
        );
        answer.best_move = found.map(|found| found.0);
        Ok(answer)
    }

    /// The first move for which `wins` holds of its term before and after. A stop loses the move, not the answer.
    fn first_win(
        &mut self,
        terms: &Terms,
        (side, star): (Player, u64),
        budget: &Budget,
        wins: &mut dyn FnMut(&mut Forms, [Form; 2]) -> Result<bool, Halt>,
    ) -> Found {
        let forms = &mut self.stores.forms;
        forms.set_budget(budget);
        // If a sum has a winning move, it has one in the first term of some value.
        let mut tried = HashSet::new();
        let mut firsts = terms.0.iter().filter(|(_, term)| tried.insert(term.value));
        firsts.find_map(|(part, term)| {
            let (game, position) = self.parts[*part];
            let solver = &mut self.solvers[game];
            let wins: Wins<'_> = &mut |forms, option| wins(forms, [term.value, option]);
            let (step, option) = solver
                .winning_step(forms, (position, term), (side, star), wins, budget)
                .ok()??;
            Some((solver.to_move(*part, step), [term.value, option]))
        })
    }
}

fn told(
    forms: &mut Forms,
    terms: &Terms,
    estimate: Option<[Dyadic; 2]>,
    change: Option<[Form; 2]>,
) -> Result<Addition, Halt> {
    let shown = terms.0.iter().take(SHOWN);
    let shown = shown.map(|(part, term)| Ok((*part, term.region(), forms.export(term.value)?)));
    Ok(Addition {
        terms: shown.collect::<Result<_, Halt>>()?,
        count: terms.0.len(),
        estimate,
        change: match change {
            Some([term, option]) => Some([forms.export(term)?, forms.export(option)?]),
            None => None,
        },
        after: None,
    })
}
