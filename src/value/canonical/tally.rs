//! What is known of a sum of many values: enough to tell who wins, and by which change of one term.

use super::forms::{Form, Forms, LISTED_STAR, UpStar};
use super::operators::Thermographs;
use super::{Canonical, Dyadic};
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

pub(crate) struct Tally(Known);

enum Known {
    Total(Form),
    /// The sum of the nimbers is too large to add to that of the rest, but the two can be compared.
    Remote {
        rest: Form,
        star: u64,
    },
    /// The means of the terms add, and the sum is no hotter than the hottest. That bounds its stops.
    Estimate {
        mean: Dyadic,
        temperature: Dyadic,
        graphs: Thermographs,
    },
}

fn is_ahead(side: Player, mean: &Dyadic, margin: &Dyadic) -> bool {
    match side {
        Left => mean > margin,
        Right => -mean > *margin,
    }
}

fn nimber(forms: &mut Forms, star: u64) -> Form {
    forms.simple(Dyadic::ZERO, UpStar::star(star))
}

impl Tally {
    pub(crate) fn exact(forms: &mut Forms, terms: &[Form]) -> Result<Tally, Halt> {
        let stars = terms.iter().filter_map(|&term| forms.as_nimber(term));
        if stars.clone().all(|star| star < LISTED_STAR) {
            return Ok(Tally(Known::Total(forms.total(terms)?)));
        }
        let star = stars.fold(0, |all, own| all ^ own);
        let rest = Vec::from_iter(
            terms
                .iter()
                .copied()
                .filter(|&term| forms.as_nimber(term).is_none()),
        );
        Ok(Tally(Known::Remote {
            rest: forms.total(&rest)?,
            star,
        }))
    }

    pub(crate) fn estimated(forms: &mut Forms, terms: &[Form]) -> Result<Tally, Halt> {
        let mut mean = Dyadic::ZERO;
        let mut temperature = Dyadic::ZERO;
        let mut graphs = Thermographs::default();
        for &term in terms {
            let graph = graphs.of(forms, term)?;
            mean = &mean + &graph.mean();
            temperature = temperature.max(graph.top());
        }
        Ok(Tally(Known::Estimate {
            mean,
            temperature,
            graphs,
        }))
    }

    /// Unless it is exact: the sum of the means, and the greatest temperature.
    pub(crate) fn estimate(&self) -> Option<[Dyadic; 2]> {
        match &self.0 {
            Known::Estimate {
                mean, temperature, ..
            } => Some([mean.clone(), temperature.clone()]),
            _ => None,
        }
    }

    /// Whether a side wins by starting; `None` if an estimate does not tell.
    pub(crate) fn wins_first(
        &mut self,
        forms: &mut Forms,
        side: Player,
    ) -> Result<Option<bool>, Halt> {
        let unchanged = [Form::ZERO; 2];
        Ok(if self.wins_after(forms, side.other(), unchanged)? {
            Some(false)
        } else {
            (self.estimate().is_none() || self.wins_after(forms, side, unchanged)?).then_some(true)
        })
    }

    /// Whether a side is sure to win moving second, once one term has become another.
    pub(crate) fn wins_after(
        &mut self,
        forms: &mut Forms,
        side: Player,
        change: [Form; 2],
    ) -> Result<bool, Halt> {
        let [term, option] = change;
        match &mut self.0 {
            Known::Total(total) => {
                let loss = forms.difference(term, option)?;
                forms.prefers(side, *total, loss)
            }
            Known::Remote { rest, star } => {
                let [rest, star] = remote_after(forms, *rest, *star, change)?;
                forms.prefers(side, rest, star)
            }
            Known::Estimate {
                mean,
                temperature,
                graphs,
            } => {
                let [before, after] = [graphs.of(forms, term)?, graphs.of(forms, option)?];
                let mean = &(&*mean - &before.mean()) + &after.mean();
                Ok(is_ahead(side, &mean, &after.top().max(temperature.clone())))
            }
        }
    }

    /// The value of the sum, once one term has become another.
    pub(crate) fn value_after(
        &self,
        forms: &mut Forms,
        change: [Form; 2],
    ) -> Result<Canonical, Halt> {
        let [one, other] = match self.0 {
            Known::Total(total) => [total, forms.difference(change[1], change[0])?],
            Known::Remote { rest, star } => remote_after(forms, rest, star, change)?,
            Known::Estimate { .. } => return Err(Halt::TooLarge),
        };
        let total = forms.sum(one, other)?;
        forms.export(total)
    }
}

/// The sum of the terms that are no nimbers, and that of the others.
fn remote_after(
    forms: &mut Forms,
    mut rest: Form,
    mut star: u64,
    [term, option]: [Form; 2],
) -> Result<[Form; 2], Halt> {
    for form in [forms.negative(term)?, option] {
        match forms.as_nimber(form) {
            Some(own) => star ^= own,
            None => rest = forms.sum(rest, form)?,
        }
    }
    Ok([rest, nimber(forms, star)])
}
