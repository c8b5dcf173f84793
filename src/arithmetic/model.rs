//! What the search's present fractions say of terms. It only guides the choice of axioms.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::encoder::Encoder;
use super::search::Search;
use super::{Prop, Shape, Term};

pub(super) struct Model<'m, 'a> {
    pub(super) encoder: &'m Encoder<'a>,
    search: &'m Search<'m>,
    cache: RefCell<HashMap<Term<'a>, Option<i128>>>,
}

impl<'m, 'a> Model<'m, 'a> {
    pub(super) fn new(encoder: &'m Encoder<'a>, search: &'m Search<'m>) -> Model<'m, 'a> {
        Model {
            encoder,
            search,
            cache: RefCell::default(),
        }
    }

    /// How many terms have been looked at.
    pub(super) fn work(&self) -> u64 {
        self.cache.borrow().len() as u64
    }

    /// `None` where it depends on a term that the search does not know, or on a fraction.
    pub(super) fn holds(&self, prop: Prop<'a>) -> Option<bool> {
        Some(self.value(prop.node())? != 0)
    }

    /// `None` where it depends on a term that the search does not know, or on a fraction.
    pub(super) fn value(&self, term: Term<'a>) -> Option<i128> {
        if let Some(unknown) = self.encoder.known(term) {
            return self.search.whole(unknown);
        }
        if let Some(&known) = self.cache.borrow().get(&term) {
            return known;
        }
        let value = self.work_out(term);
        self.cache.borrow_mut().insert(term, value);
        value
    }

    fn work_out(&self, term: Term<'a>) -> Option<i128> {
        match term.shape() {
            Shape::Sum(constant, multiples) => multiples
                .iter()
                .try_fold(*constant, |sum, &(leaf, factor)| {
                    sum.checked_add(self.value(leaf)?.checked_mul(factor)?)
                }),
            Shape::Choice(condition, yes, no) => {
                self.value(if self.holds(*condition)? { *yes } else { *no })
            }
            Shape::Quotient(dividend, divisor) => {
                Some(self.value(*dividend)?.div_euclid(divisor.as_number()?))
            }
            Shape::Natural(inner) => Some((self.value(*inner)? >= 0).into()),
            Shape::Not(opposite) => Some((!self.holds(*opposite)?).into()),
            Shape::All(conjuncts) => {
                let truths = || conjuncts.iter().map(|&own| self.holds(own));
                match truths().any(|own| own == Some(false)) {
                    true => Some(0),
                    false => truths().all(|own| own.is_some()).then_some(1),
                }
            }
            _ => None,
        }
    }
}
