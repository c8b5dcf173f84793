//! A sum in normal play, answered by adding the values of its terms.

use hashbrown::HashSet;

use super::moves::Quest;
use super::terms::{Term, Way};
use super::{Addends, Valuation};
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::Outcome;
use crate::pattern::{LawWords, Sentence};
use crate::rules::{Fault, joined};
use crate::solver::{Answer, Basis, Move, Player};
use crate::value::Halt;
use crate::value::canonical::{Canonical, Dyadic, Form, Forms, Tally};

/// The fuel for a value that the answer does not need.
const UNASKED_FUEL: u64 = 40 * MILLION;
const MOVE_FUEL: u64 = 2000 * MILLION;
/// The most terms that an explanation lists.
const SHOWN: usize = 12;

/// How an answer came about.
#[derive(Clone, Debug)]
pub(crate) struct Addition {
    /// The first terms.
    pub(crate) terms: Vec<ShownTerm>,
    pub(crate) count: usize,
    /// If they were not added up: the sum of their means, and their greatest temperature.
    pub(crate) estimate: Option<[Dyadic; 2]>,
    /// The value of the term that is moved in, before and after.
    pub(crate) change: Option<[Canonical; 2]>,
    /// The value of the sum that the move leaves.
    pub(crate) after: Option<Canonical>,
}

#[derive(Clone, Debug)]
pub(crate) struct ShownTerm {
    pub(crate) part: usize,
    /// Its number among the terms of that part, if there are several.
    pub(crate) piece: Option<usize>,
    pub(crate) value: Canonical,
}

/// Each with its part.
struct Terms(Vec<(usize, Term)>);

/// A move, and the value of its term before and after.
type Win = Option<(Move, [Form; 2])>;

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
        let mut patterns = Vec::new();
        for pattern in self
            .0
            .iter()
            .filter_map(|(_, term)| term.pattern.as_deref())
        {
            if patterns.len() < 3 && !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        (!patterns.is_empty()).then(|| joined(patterns, "; "))
    }

    fn told(
        &self,
        forms: &mut Forms,
        tally: &Tally,
        change: Option<[Form; 2]>,
    ) -> Result<Addition, Halt> {
        let mut terms = Vec::new();
        for own in self.0.chunk_by(|one, next| one.0 == next.0) {
            for (piece, (part, term)) in own.iter().enumerate().take(SHOWN - terms.len()) {
                terms.push(ShownTerm {
                    part: *part,
                    piece: (own.len() > 1).then_some(piece),
                    value: forms.export(term.value)?,
                });
            }
        }
        Ok(Addition {
            terms,
            count: self.0.len(),
            estimate: tally.estimate(),
            change: match change {
                Some([term, option]) => Some([forms.export(term)?, forms.export(option)?]),
                None => None,
            },
            after: None,
        })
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
            budget.spend(300)?;
            let own = self.solvers[game].terms(&mut self.stores.forms, position, way, budget)?;
            terms.extend(own.into_iter().map(|term| (part, term)));
        }
        self.stores.forms.set_budget(budget);
        Ok(Terms(terms))
    }

    /// Whether a law gives the value of one of its terms.
    pub(in crate::solver) fn has_law(&mut self, budget: &Budget) -> Result<bool, Stop> {
        for &(game, position) in &self.parts {
            if self.solvers[game].has_law_for(&mut self.stores.forms, position, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn value(&mut self, way: Way, budget: &Budget) -> Result<Valuation, Fault> {
        let terms = self.terms(way, budget)?;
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
        let (tally, wins, win) = self.decide(&terms, side, budget)?;
        let mut answer = Answer::new(Outcome::first_if(wins), terms.basis());
        let law = match terms.pattern() {
            Some(law) => Some(LawWords::ValuesByLaw { law }),
            None => (terms.0.len() > 1).then_some(LawWords::ValuesAdd),
        };
        answer.sentence = law.map(|law| Sentence::Plain { law });
        let forms = &mut self.stores.forms;
        let change = win.as_ref().map(|win| win.1);
        answer.value = if_quick(forms, budget, |forms| {
            tally.value_after(forms, [Form::ZERO; 2])
        });
        answer.addition =
            if_quick(forms, budget, |forms| terms.told(forms, &tally, change)).map(Box::new);
        if let (Some(addition), Some(change)) = (&mut answer.addition, change) {
            addition.after = if_quick(forms, budget, |forms| tally.value_after(forms, change));
        }
        answer.best_move = win.map(|win| win.0);
        Ok(answer)
    }

    /// Whether a side wins by starting, and how. The terms are added up if that is quick, or if nothing less will do.
    fn decide(
        &mut self,
        terms: &Terms,
        side: Player,
        budget: &Budget,
    ) -> Result<(Tally, bool, Win), Halt> {
        let values = terms.values();
        let mut tally = match if_quick(&mut self.stores.forms, budget, |forms| {
            Tally::exact(forms, &values)
        }) {
            Some(exact) => exact,
            None => Tally::estimated(&mut self.stores.forms, &values)?,
        };
        loop {
            let wins = tally.wins_first(&mut self.stores.forms, side)?;
            let finishing = budget.for_finishing(MOVE_FUEL);
            let win = (wins == Some(true))
                .then(|| self.first_win(terms, &mut tally, side, &finishing))
                .flatten();
            self.stores.forms.set_budget(budget);
            match wins {
                Some(wins) if !wins || win.is_some() || tally.estimate().is_none() => {
                    return Ok((tally, wins, win));
                }
                _ => tally = Tally::exact(&mut self.stores.forms, &values)?,
            }
        }
    }

    /// A stop loses the move, not the answer.
    fn first_win(
        &mut self,
        terms: &Terms,
        tally: &mut Tally,
        side: Player,
        budget: &Budget,
    ) -> Win {
        let forms = &mut self.stores.forms;
        forms.set_budget(budget);
        let star = terms
            .0
            .iter()
            .filter_map(|(_, term)| forms.as_nimber(term.value))
            .fold(0, |all, own| all ^ own);
        // If a sum has a winning move, it has one in the first term of some value.
        let mut tried = HashSet::new();
        let mut firsts = terms.0.iter().filter(|(_, term)| tried.insert(term.value));
        firsts.find_map(|(part, term)| {
            let (game, position) = self.parts[*part];
            let mut quest = Quest {
                side,
                wins: &mut |forms, option| tally.wins_after(forms, side, [term.value, option]),
                star,
                basis: term.basis,
                forms,
                budget,
            };
            budget.check().ok()?;
            let (made, option) = self.solvers[game]
                .winning_move(position, &term.source, &mut quest)
                .ok()??;
            Some((
                Move {
                    part: *part,
                    ..made
                },
                [term.value, option],
            ))
        })
    }
}
