//! What `find` says of the values of a partisan game.

use super::{Addends, Play, Valuation, Way};
use crate::budget::{Budget, MILLION};
use crate::message::say;
use crate::pattern::small_positions;
use crate::rules::{Position, brief, joined};
use crate::solver::{Basis, Pattern, Solver};

/// The fuel for the values that are listed.
const LISTING_FUEL: u64 = 150 * MILLION;
/// The smallest positions that are valued, and the most values that are listed.
const POSITIONS: usize = 400;
const LISTED: usize = 12;

impl Addends<'_> {
    fn law(&mut self, like: &[Position], budget: &Budget) -> Option<Pattern> {
        let solver = &mut self.solvers[0];
        let law = solver
            .number_law(&mut self.stores.forms, like, budget)
            .ok()??;
        let game = solver.game();
        Some(Pattern {
            basis: Basis::Conjectured {
                checked: law.checked,
            },
            text: law.sentence.to_string(),
            formula: law.formula(),
            period: None,
            preperiod: None,
            saltus: None,
            note: say!("values-are-not-proved"),
            all_params: game.params.is_empty(),
            domain: Some(law.domain(game)),
            tells_period: false,
            remark: say!("values-are-not-proved"),
        })
    }
}

impl Solver {
    /// The first few values, each at the smallest position that has it.
    fn first_values(&mut self, budget: &Budget) -> Option<String> {
        let mut values = Vec::new();
        let mut listed = Vec::new();
        for position in small_positions(&self.game, POSITIONS, budget) {
            let parts = std::slice::from_ref(&position);
            let Ok(Valuation { value, .. }) =
                self.adding(parts, |sum| sum.value(Way::Exactly, budget))
            else {
                break;
            };
            if !values.contains(&value) && values.len() < LISTED {
                listed.push(say!(
                    "value-at",
                    value = brief(&value),
                    position = brief(position)
                ));
                values.push(value);
            }
        }
        (listed.len() > 1).then(|| {
            say!(
                "first-values",
                values = joined(listed, &say!("value-separator"))
            )
        })
    }

    /// The law of the values of a partisan game, or else a sentence about the first of them.
    pub(in crate::solver) fn value_findings(
        &mut self,
        like: &[Position],
        budget: &Budget,
    ) -> (Option<Pattern>, Option<String>) {
        if !self.game.rules().partisan || Play::of(&self.game).is_err() {
            return (None, None);
        }
        match self.adding(&[], |sum| sum.law(like, budget)) {
            Some(law) => (Some(law), None),
            None => (None, self.first_values(&budget.with_fuel(LISTING_FUEL))),
        }
    }
}
