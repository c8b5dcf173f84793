//! Sums and negatives of canonical forms.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::Dyadic;
use super::forms::{Form, Forms, UpStar};
use crate::arrange::Arrange;
use crate::solver::Player::{Left, Right};
use crate::value::Halt;

impl Forms {
    pub(crate) fn negative(&mut self, form: Form) -> Result<Form, Halt> {
        let node = self.node(form);
        if let Some(negative) = node.negative {
            return Ok(negative);
        }
        let negative = match node.up_star {
            Some(UpStar { ups, star }) => self.simple(-&node.stops[0], UpStar { ups: -ups, star }),
            None => {
                let [left, right] = self.mapped(form, &mut |forms, own, _| forms.negative(own))?;
                self.general([right, left])
            }
        };
        self.note_negatives(form, negative);
        Ok(negative)
    }

    pub(crate) fn sum(&mut self, one: Form, other: Form) -> Result<Form, Halt> {
        let key = (one.min(other), one.max(other));
        if key.0 == Form::ZERO {
            return Ok(key.1);
        }
        if let Some(&sum) = self.sums.get(&key) {
            return Ok(sum);
        }
        self.spend(100)?;
        let sum = self.new_sum(one, other)?;
        self.sums.insert(key, sum);
        Ok(sum)
    }

    fn new_sum(&mut self, one: Form, other: Form) -> Result<Form, Halt> {
        if self.node(one).negative == Some(other) {
            return Ok(Form::ZERO);
        }
        match [one, other].map(|form| self.node(form).up_star) {
            [Some(own), Some(more)] => {
                let ups = own.ups.checked_add(more.ups).filter(|&ups| ups > i64::MIN);
                let up_star = UpStar {
                    ups: ups.ok_or(Halt::TooLarge)?,
                    star: own.star ^ more.star,
                };
                let number = self.stop(one, Left) + self.stop(other, Left);
                Ok(self.simple(number, up_star))
            }
            [Some(_), None] => self.new_sum(other, one),
            // Adding a number to each option leaves the form canonical.
            [None, Some(UpStar::NONE)] => {
                let options = self.mapped(one, &mut |forms, own, _| forms.sum(own, other))?;
                Ok(self.general(options))
            }
            _ => {
                let mut options = self.mapped(one, &mut |forms, own, _| forms.sum(own, other))?;
                let more = self.mapped(other, &mut |forms, own, _| forms.sum(one, own))?;
                for (list, more) in options.iter_mut().zip(more) {
                    list.extend(more);
                }
                self.of_lists(options)
            }
        }
    }

    pub(crate) fn difference(&mut self, one: Form, other: Form) -> Result<Form, Halt> {
        let negative = self.negative(other)?;
        self.sum(one, negative)
    }

    /// The sum of so many copies.
    pub(crate) fn multiple(&mut self, form: Form, count: u64) -> Result<Form, Halt> {
        if count < 2 {
            return Ok(if count == 0 { Form::ZERO } else { form });
        }
        // The multiples of a game often become numbers, so pairs are added first.
        let double = self.sum(form, form)?;
        let even = match self.node(double).height <= self.node(form).height {
            true => self.multiple(double, count / 2)?,
            false => (1..count / 2).try_fold(double, |sum, _| {
                self.spend(20)?;
                self.sum(sum, double)
            })?,
        };
        self.sum(even, if count % 2 == 1 { form } else { Form::ZERO })
    }

    /// The terms that are left when equal and opposite ones have cancelled, each with its count.
    fn uncancelled(&mut self, terms: &[Form]) -> Result<Vec<(Form, u64)>, Halt> {
        let mut counts = HashMap::<Form, u64>::new();
        for &term in terms {
            match counts.get_mut(&self.negative(term)?) {
                Some(count @ 1..) => *count -= 1,
                _ => *counts.entry(term).or_default() += 1,
            }
        }
        let mut counts = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 0));
        counts.arrange_by(|&(form, _)| self.rank(form));
        Ok(counts)
    }

    pub(crate) fn total(&mut self, terms: &[Form]) -> Result<Form, Halt> {
        match *terms {
            [only] => return Ok(only),
            [one, other] => return self.sum(one, other),
            _ => {}
        }
        // Terms that differ by a number alone cancel too, once the numbers are set aside.
        let mut number = Dyadic::ZERO;
        let mut centred = Vec::new();
        for &term in terms {
            let centre = (self.stop(term, Left) + self.stop(term, Right)).half();
            number = &number + &centre;
            let offset = self.number(-&centre);
            centred.push(self.sum(term, offset)?);
        }
        let mut multiples = Vec::new();
        for (form, count) in self.uncancelled(&centred)? {
            multiples.push(self.multiple(form, count)?);
        }
        multiples.arrange_by(|&form| Reverse(self.stop(form, Left) - self.stop(form, Right)));
        multiples.push(self.number(number));
        multiples
            .into_iter()
            .try_fold(Form::ZERO, |sum, term| self.sum(sum, term))
    }
}
