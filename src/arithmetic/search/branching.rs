//! Splits cases until the fractions are whole.
//!
//! Splitting on single unknowns may never end where they are unbounded. So it splits on integer
//! forms that the bounds confine, of which each has only finitely many values.

use super::Search;
use super::tableau::{Column, Side};
use crate::arithmetic::problem::{Form, Problem, collect, scaled};
use crate::arithmetic::{Halt, exact};
use crate::arrange::Arrange;

/// Where every confined form is whole there is a whole solution, which is sought only this long.
const BLIND_SPLITS: usize = 60;
const STEP_FUEL: u64 = 40;

impl Search<'_> {
    fn is_whole(&self) -> bool {
        (0..self.unknowns.len()).all(|own| self.whole(own).is_some())
    }

    /// Splits on a form that the bounds confine, and that is not whole. False if there is none.
    pub(in crate::arithmetic) fn split(&mut self, problem: &mut Problem) -> Result<bool, Halt> {
        if self.is_whole() {
            return Ok(false);
        }
        let columns = 0..self.tableau.columns();
        let narrow = columns.filter(|&own| self.width(own).is_some()).collect();
        let mut found = self.fractional_among(narrow)?;
        if found.is_err() {
            found = self.fractional_among(self.tableau.confined(self.budget)?)?;
        }
        match found {
            Ok(form) => self.split_on(problem, &form).map(|()| true),
            Err(basis) => {
                self.basis = basis;
                Ok(false)
            }
        }
    }

    /// Where `split` has found nothing: splits on any form of its basis that is not whole.
    pub(in crate::arithmetic) fn split_blindly(
        &mut self,
        problem: &mut Problem,
    ) -> Result<bool, Halt> {
        let mut basis = std::mem::take(&mut self.basis).into_iter();
        let is_fractional = |form: &Form| {
            self.value_of(form)
                .is_ok_and(|own| own.as_whole().is_none())
        };
        let Some(form) = basis
            .find(is_fractional)
            .filter(|_| self.blind_splits < BLIND_SPLITS)
        else {
            return Ok(false);
        };
        self.blind_splits += 1;
        self.split_on(problem, &form).map(|()| true)
    }

    /// Decides an inequality that the fractions lie just beside.
    fn split_on(&mut self, problem: &mut Problem, form: &Form) -> Result<(), Halt> {
        let floor = self.value_of(form)?.floor();
        let known = self.atoms.len();
        let is_above = problem.at_least(form, exact(floor.checked_add(1))?)?;
        self.read(problem)?;
        for atom in self.atoms[known..].iter_mut().flatten() {
            atom.is_optional = true;
        }
        // Toward 0, since small counterexamples are the useful ones.
        self.clauses
            .decide(if floor < 0 { is_above } else { !is_above });
        Ok(())
    }

    fn width(&self, column: Column) -> Option<i128> {
        let [low, high] = Side::BOTH.map(|side| self.tableau.bound(column, side));
        Some(high?.saturating_sub(low?))
    }

    /// Changes the basis of the integers until the forms of these columns are triangular in it, the
    /// narrowest first. Gives the first form of that basis that they confine and that is not whole,
    /// or else the whole basis.
    fn fractional_among(&self, mut columns: Vec<Column>) -> Result<Result<Form, Vec<Form>>, Halt> {
        const UNKNOWN_WIDTH: i128 = 3;
        columns.arrange_by(|&own| {
            let width = self.width(own).unwrap_or(UNKNOWN_WIDTH);
            std::cmp::Reverse((width, self.quantities[own].form.len()))
        });
        // Each in terms of the basis, less the forms of the basis that are done with.
        let mut rows = Vec::from_iter(columns.iter().map(|&own| self.quantities[own].form.clone()));
        let mut basis = Vec::from_iter((0..self.unknowns.len()).map(|own| vec![(own, 1)]));
        self.budget.count(STEP_FUEL * basis.len() as u64);
        while let Some(row) = rows.last() {
            self.budget.spend(STEP_FUEL * rows.len() as u64)?;
            let Some(&(least, unit)) = row.iter().min_by_key(|own| own.1.unsigned_abs()) else {
                rows.pop();
                continue;
            };
            if row.len() == 1 {
                if self.value_of(&basis[least])?.as_whole().is_none() {
                    return Ok(Ok(basis.swap_remove(least)));
                }
                rows.iter_mut()
                    .for_each(|row| row.retain(|own| own.0 != least));
                continue;
            }
            // One step of Euclid's algorithm on the factors of the row.
            let others = row.iter().filter(|own| own.0 != least);
            let wholes = others.map(|&(own, factor)| Ok((own, exact(factor.checked_div(unit))?)));
            let wholes: Form = wholes.collect::<Result<_, Halt>>()?;
            let mut merged = basis[least].clone();
            for &(own, whole) in &wholes {
                merged.extend(scaled(&basis[own], whole)?);
            }
            basis[least] = collect(merged)?;
            for row in &mut rows {
                if let Some(&(_, factor)) = row.iter().find(|own| own.0 == least) {
                    let taken = scaled(&wholes, exact(factor.checked_neg())?)?;
                    *row = collect(row.iter().copied().chain(taken))?;
                }
            }
        }
        Ok(Err(basis))
    }
}
