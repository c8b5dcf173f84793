//! Searches for a contradiction in a problem. Nothing here is trusted: all that it concludes is
//! written into a certificate.
//!
//! Clause learning gives every boolean a value, and the simplex method finds fractions that fit
//! those. The caller then asks what else the fractions break: a product, a xor, or being whole.

mod branching;
mod clauses;
mod products;
mod ratio;
mod tableau;
mod xors;

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_integer::Integer;

use super::problem::{Form, Inequality, Literal, Premise, Problem, Reason, Step, Unknown};
use super::{Halt, exact};
use crate::budget::Budget;
use clauses::Clauses;
use ratio::Ratio;
use tableau::{Column, Culprit, Side, Tableau};

const LITERAL_FUEL: u64 = 12;
const ATOM_FUEL: u64 = 1500;
const FIRST_RESTART: usize = 100;

/// What a column of the tableau stands for.
struct Quantity {
    form: Form,
    /// The literal of `form ≥ least`, by `least`.
    ladder: BTreeMap<i128, Literal>,
    /// The literals that gave its bounds.
    causes: [Literal; 2],
}

/// A bound as it was before the literal at some place of the trail tightened it.
struct Loosening {
    place: usize,
    column: Column,
    side: Side,
    bound: Option<i128>,
    cause: Literal,
}

#[derive(Clone, Copy)]
struct Atom {
    column: Column,
    least: i128,
    /// It was made to split one case, and need not be decided in others.
    is_optional: bool,
}

pub(super) struct Search<'b> {
    budget: &'b Budget,
    clauses: Clauses,
    tableau: Tableau,
    quantities: Vec<Quantity>,
    columns: HashMap<Form, Column>,
    /// The column of each unknown.
    unknowns: Vec<Column>,
    /// For each boolean.
    atoms: Vec<Option<Atom>>,
    loosenings: Vec<Loosening>,
    /// How many literals of the trail the tableau has, and how many clauses of the problem are read.
    bounded: usize,
    given: usize,
    conflicts: usize,
    restart: usize,
    /// How often it has split where no bounds made sure that splitting would end.
    blind_splits: usize,
    /// The basis in which the last search for a confined form ended without one.
    basis: Vec<Form>,
    /// For how many of the problem's products there are cases.
    products_with_cases: usize,
}

impl<'b> Search<'b> {
    pub(super) fn new(budget: &'b Budget) -> Search<'b> {
        Search {
            budget,
            clauses: Clauses::default(),
            tableau: Tableau::default(),
            quantities: Vec::new(),
            columns: HashMap::new(),
            unknowns: Vec::new(),
            atoms: Vec::new(),
            loosenings: Vec::new(),
            bounded: 0,
            given: 0,
            conflicts: 0,
            restart: FIRST_RESTART,
            blind_splits: 0,
            basis: Vec::new(),
            products_with_cases: 0,
        }
    }

    /// The certificate, if the problem is refuted. Otherwise every boolean has a value that fits the fractions.
    pub(super) fn run(&mut self, problem: &mut Problem) -> Result<Option<&[Step]>, Halt> {
        self.add_cases_of_factors(problem)?;
        self.read(problem)?;
        for (number, clause) in problem.clauses().iter().enumerate().skip(self.given) {
            self.clauses.add(clause.clone(), Reason::Given(number));
        }
        self.given = problem.clauses().len();
        let mut undecided = None;
        while !self.clauses.is_refuted {
            let work = std::mem::take(&mut self.clauses.work);
            self.budget.spend(LITERAL_FUEL * (work + 8))?;
            if let Some(conflict) = self.find_conflict()? {
                self.learn(conflict);
                undecided = None;
                continue;
            }
            let open = undecided.get_or_insert_with(|| self.undecided());
            let is_open = |&own: &usize| self.clauses.value(Literal::of(own, true)).is_none();
            match std::iter::from_fn(|| open.pop()).find(is_open) {
                Some(boolean) => self.decide(boolean),
                None => return Ok(None),
            }
        }
        Ok(Some(&self.clauses.steps))
    }

    /// The value of an unknown, if that is whole.
    pub(super) fn whole(&self, unknown: Unknown) -> Option<i128> {
        self.tableau.value(*self.unknowns.get(unknown)?).as_whole()
    }

    /// The value of an unknown, rounded down.
    pub(super) fn floor(&self, unknown: Unknown) -> i128 {
        self.value(unknown).floor()
    }

    fn value(&self, unknown: Unknown) -> Ratio {
        self.tableau.value(self.unknowns[unknown])
    }

    fn value_of(&self, form: &Form) -> Result<Ratio, Halt> {
        form.iter()
            .try_fold(Ratio::ZERO, |sum, &(unknown, factor)| {
                sum.plus_product(Ratio::whole(factor), self.value(unknown))
            })
    }

    fn undecided(&self) -> Vec<usize> {
        self.budget
            .count(2 * LITERAL_FUEL * self.atoms.len() as u64);
        let mut open = self.clauses.undecided();
        open.retain(|&own| self.atoms[own].is_none_or(|atom| !atom.is_optional));
        open
    }

    /// An inequality gets the truth that it has now, so that the fractions need not change.
    fn decide(&mut self, boolean: usize) {
        let holds = match self.atoms[boolean] {
            Some(atom) => self.tableau.value(atom.column).compare(atom.least).is_ge(),
            None => self.clauses.last_value(boolean),
        };
        self.clauses.decide(Literal::of(boolean, holds));
    }

    fn learn(&mut self, conflict: usize) {
        self.clauses.learn(conflict);
        self.conflicts += 1;
        if self.conflicts > self.restart {
            self.restart += FIRST_RESTART / 2 + self.restart / 8;
            self.clauses.backtrack(0);
        }
    }

    /// Adds a clause whose inequalities may be new.
    fn add_lemma(
        &mut self,
        problem: &Problem,
        clause: Vec<Literal>,
        reason: Reason,
    ) -> Result<(), Halt> {
        self.read(problem)?;
        for literal in &clause {
            if let Some(Some(atom)) = self.atoms.get_mut(literal.boolean()) {
                atom.is_optional = false;
            }
        }
        self.clauses.add(clause, reason);
        Ok(())
    }

    /// Takes in the unknowns and booleans that the problem has gained.
    fn read(&mut self, problem: &Problem) -> Result<(), Halt> {
        for unknown in self.unknowns.len()..problem.monomials().len() {
            let column = self.tableau.add_free();
            self.unknowns.push(column);
            self.name_column(vec![(unknown, 1)], column);
        }
        for inequality in &problem.atoms()[self.atoms.len()..] {
            // The empty clause stays the last step.
            if self.clauses.is_refuted {
                break;
            }
            self.budget.spend(ATOM_FUEL)?;
            self.clauses.add_boolean();
            let atom = inequality.as_ref().map(|own| self.add_atom(own));
            self.atoms.push(atom.transpose()?);
        }
        Ok(())
    }

    fn name_column(&mut self, form: Form, column: Column) {
        self.columns.insert(form.clone(), column);
        self.quantities.push(Quantity {
            form,
            ladder: BTreeMap::new(),
            causes: [Literal::TRUE; 2],
        });
    }

    /// Ties the inequality of the next boolean to its neighbours on the same form.
    fn add_atom(&mut self, Inequality { form, least }: &Inequality) -> Result<Atom, Halt> {
        if !self.columns.contains_key(form) {
            let multiples = form
                .iter()
                .map(|&(own, factor)| (self.unknowns[own], factor));
            let column = self.tableau.add_sum(multiples)?;
            self.name_column(form.clone(), column);
        }
        let column = self.columns[form];
        let literal = Literal::of(self.atoms.len(), true);
        let ladder = &mut self.quantities[column].ladder;
        let weaker = ladder
            .range(..least)
            .next_back()
            .map(|(_, &own)| [literal, !own]);
        let stronger = ladder
            .range(least..)
            .next()
            .map(|(_, &own)| [own, !literal]);
        ladder.insert(*least, literal);
        for clash in weaker.into_iter().chain(stronger) {
            let number = self.record_sum(clash.map(|own| (own, 1)).to_vec());
            self.clauses.watch(number);
        }
        Ok(Atom {
            column,
            least: *least,
            is_optional: false,
        })
    }

    /// Records that these literals cannot all hold, as their sum with these weights shows.
    fn record_sum(&mut self, weighted: Vec<(Literal, i128)>) -> usize {
        let premise = |&(literal, weight): &(Literal, i128)| Premise {
            weight,
            literal,
            times: None,
        };
        let clause = weighted.iter().map(|own| !own.0).collect();
        let reason = Reason::Sum(weighted.iter().map(premise).collect());
        self.clauses.record(clause, reason)
    }

    fn record_culprits(&mut self, culprits: &[Culprit]) -> Result<usize, Halt> {
        let mut scale = 1_i128;
        for culprit in culprits {
            let own = culprit.weight.denominator;
            scale = exact((scale / scale.gcd(&own)).checked_mul(own))?;
        }
        let weighted = |culprit: &Culprit| {
            let weight = culprit.weight.times(Ratio::whole(scale))?.numerator;
            let cause = self.quantities[culprit.column].causes[culprit.side as usize];
            Ok((cause, exact(weight.checked_abs())?))
        };
        let weighted = culprits.iter().map(weighted).collect::<Result<_, Halt>>()?;
        Ok(self.record_sum(weighted))
    }

    /// A clause that is false: one that was there, or one that the bounds give.
    fn find_conflict(&mut self) -> Result<Option<usize>, Halt> {
        if let Some(conflict) = self.clauses.propagate() {
            return Ok(Some(conflict));
        }
        self.loosen_to_trail();
        while self.bounded < self.clauses.trail.len() {
            if let Some(conflict) = self.tighten(self.bounded)? {
                return Ok(Some(conflict));
            }
            self.bounded += 1;
        }
        let culprits = self.tableau.settle(self.budget)?;
        culprits.map(|own| self.record_culprits(&own)).transpose()
    }

    /// Drops the bounds of the literals that backtracking has undone.
    fn loosen_to_trail(&mut self) {
        let kept = std::mem::replace(&mut self.clauses.shortest_trail, usize::MAX);
        self.bounded = self.bounded.min(kept);
        while let Some(old) = self.loosenings.pop_if(|own| own.place >= kept) {
            self.tableau.loosen(old.column, old.side, old.bound);
            self.quantities[old.column].causes[old.side as usize] = old.cause;
        }
    }

    /// Gives the tableau the bound of the literal at this place of the trail.
    fn tighten(&mut self, place: usize) -> Result<Option<usize>, Halt> {
        let literal = self.clauses.trail[place];
        let Some(Atom { column, least, .. }) = self.atoms[literal.boolean()] else {
            return Ok(None);
        };
        let (side, bound) = match literal.is_positive() {
            true => (Side::Lower, least),
            false => (Side::Upper, least - 1),
        };
        let room =
            |side: Side| Some(side.room(Ratio::whole(bound), self.tableau.bound(column, side)?));
        let causes = self.quantities[column].causes;
        if room(side).is_some_and(|room| room.is_le()) {
            return Ok(None);
        }
        if room(side.opposite()).is_some_and(|room| room.is_lt()) {
            let clash = vec![(literal, 1), (causes[side.opposite() as usize], 1)];
            return Ok(Some(self.record_sum(clash)));
        }
        self.loosenings.push(Loosening {
            place,
            column,
            side,
            bound: self.tableau.bound(column, side),
            cause: causes[side as usize],
        });
        self.quantities[column].causes[side as usize] = literal;
        self.tableau.tighten(column, side, bound, self.budget)?;
        Ok(None)
    }
}
