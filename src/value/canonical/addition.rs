//! Sums of many values: what cancels, what bounds their stops, and the order in which they are added.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::Dyadic;
use super::forms::{Form, Forms};
use super::operators::Thermographs;
use crate::arrange::Arrange;
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

/// Bounds on the stops of a sum that is not added up. The means of its terms add, and it is no hotter than the hottest.
pub(crate) struct Estimate {
    pub(crate) mean: Dyadic,
    pub(crate) temperature: Dyadic,
    graphs: Thermographs,
}

impl Forms {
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

impl Estimate {
    pub(crate) fn of(forms: &mut Forms, terms: &[Form]) -> Result<Estimate, Halt> {
        let mut estimate = Estimate {
            mean: Dyadic::ZERO,
            temperature: Dyadic::ZERO,
            graphs: Thermographs::default(),
        };
        for &term in terms {
            let graph = estimate.graphs.of(forms, term)?;
            estimate.mean = &estimate.mean + &graph.mean();
            estimate.temperature = estimate.temperature.max(graph.top());
        }
        Ok(estimate)
    }

    fn is_ahead(side: Player, mean: &Dyadic, margin: &Dyadic) -> bool {
        match side {
            Left => mean > margin,
            Right => -mean > *margin,
        }
    }

    /// Whether a side is sure to win, whoever starts.
    pub(crate) fn favours(&self, side: Player) -> bool {
        Estimate::is_ahead(side, &self.mean, &self.temperature)
    }

    /// The same, once one term has become another.
    pub(crate) fn favours_after(
        &mut self,
        forms: &mut Forms,
        side: Player,
        [term, option]: [Form; 2],
    ) -> Result<bool, Halt> {
        let before = self.graphs.of(forms, term)?;
        let after = self.graphs.of(forms, option)?;
        let mean = &(&self.mean - &before.mean()) + &after.mean();
        Ok(Estimate::is_ahead(
            side,
            &mean,
            &after.top().max(self.temperature.clone()),
        ))
    }
}
