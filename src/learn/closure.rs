//! Families that no move leaves, since only a law of such a family can be proved by induction.

use super::family::{Family, Framing};
use super::miniatures::Miniatures;
use crate::budget::Budget;
use crate::pattern::{Input, Instance, Property, Quantity, Subject};
use crate::rules::Part;

/// How many members are drawn to see which properties their options keep.
const DRAWS: usize = 60;

/// Whether the prover has a condition that says as much.
fn is_usual(property: &Property) -> bool {
    match property {
        Property::AtMost(Quantity::Length(_), Quantity::Zero, _) => false,
        Property::AtMost(..)
        | Property::Parity(..)
        | Property::Sorted(_)
        | Property::Distinct(_) => true,
        _ => false,
    }
}

impl Family {
    /// Drops the properties that some option of a member lacks, until all that are left are kept.
    fn close(&mut self, budget: &Budget) {
        loop {
            let mut miniatures = Miniatures::new(self.clone(), Subject::Losing);
            let count = self.scope.properties.len();
            for _ in 0..DRAWS {
                let Some(member) = miniatures.draw_any(budget) else {
                    continue;
                };
                let options = miniatures.options(&member, budget);
                let parts = Vec::from_iter(options.iter().flat_map(Instance::each_part));
                let is_kept =
                    |own: &Property| !is_usual(own) || parts.iter().all(|part| own.holds(part));
                self.scope.properties.retain(is_kept);
            }
            if self.scope.properties.len() == count {
                return;
            }
        }
    }

    /// Every position under any params, and then those with the properties of the anchors that moves keep.
    pub(crate) fn closed(anchors: &[Instance], budget: &Budget) -> Vec<Family> {
        let Some(general) = Family::new(Framing::AnyParams, anchors, budget) else {
            return Vec::new();
        };
        let mut narrow = general.clone();
        for framing in [Framing::Broad, Framing::Narrow] {
            let like =
                Family::new(framing, anchors, budget).filter(|_| !anchors[0].parts.is_empty());
            let properties = like.into_iter().flat_map(|own| own.scope.properties);
            properties.filter(is_usual).for_each(|own| narrow.add(own));
        }
        // A law is often another at the least value of a param.
        for variable in general
            .variables
            .iter()
            .filter(|own| general.game.depth_of(own.input) == 0)
        {
            let is_above_one = Property::at_least(variable.input, 2);
            if is_above_one.is_of_params() && is_above_one.holds(&anchors[0]) {
                narrow.add(is_above_one);
            }
        }
        narrow.close(budget);
        match narrow.is_same(&general) {
            true => vec![general],
            false => vec![general, narrow],
        }
    }

    /// Every position that has the flags which the first move from this one sets for good. That
    /// suits a game whose opening move has rules of its own.
    pub(crate) fn after_opening(instance: &Instance, budget: &Budget) -> Option<Family> {
        instance.position()?;
        let option = instance.first_option(budget)?;
        let mut family = Family::new(Framing::AnyParams, std::slice::from_ref(instance), budget)?;
        let rules = instance.game.rules();
        for (field, value) in option.position()?.0.iter().enumerate() {
            let is_set = |part: &Part| matches!(part, Part::Fields(own) if own[field].constant() == Some(value));
            let input = Input::Field(field);
            if rules.moves.iter().flat_map(|rule| &rule.parts).all(is_set)
                && instance.input(input)? != *value
            {
                family.variables.retain(|own| own.input != input);
                family.add(Property::Held(input, value.clone()));
            }
        }
        Some(family).filter(|own| !own.scope.covers(instance) && !own.variables.is_empty())
    }
}
