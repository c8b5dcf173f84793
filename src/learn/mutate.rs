//! Neighbours of a miniature. Where one outcome is rare, the instances beside one that has it tell
//! most about the law.

use fastrand::Rng;

use super::family::{Family, Shape, Variable};
use crate::budget::Budget;
use crate::pattern::{Input, Instance};
use crate::rules::{Value, operators};

/// A change to the places of a list. Lists of one length get the same one, and so stay in step.
#[derive(Clone, Copy)]
enum Edit {
    Swap(usize, usize),
    Remove(usize),
    /// Puts this many copies of the item at the first place before the second.
    Copy(usize, usize, usize),
}

impl Edit {
    fn apply(self, list: &Value) -> Value {
        let mut places: Vec<usize> = (0..list.len().unwrap_or(0)).collect();
        match self {
            Edit::Swap(first, second) => places.swap(first, second),
            Edit::Remove(place) => drop(places.remove(place)),
            Edit::Copy(from, to, copies) => drop(places.splice(to..to, vec![from; copies])),
        }
        operators::pick(list, places.into_iter())
    }
}

/// The value with one number or letter changed.
fn nudged(value: &Value, variable: &Variable, random: &mut Rng) -> Option<Value> {
    let place = value.len().map(|length| random.usize(..length.max(1)));
    match value {
        Value::Int(number) => Some(match random.u8(..8) {
            0 => number.checked_mul(2)?.into(),
            step => number
                .checked_add([-2, -1, -1, 1, 1, 2, 3][usize::from(step) - 1])?
                .into(),
        }),
        Value::Text(text) => {
            let mut text = text.to_vec();
            *text.get_mut(place?)? = random.choice(&variable.letters).copied()?;
            Some(Value::Text(text.into()))
        }
        Value::List(items) => {
            let mut items = items.to_vec();
            let item = items.get_mut(place?)?;
            *item = nudged(item, variable, random)?;
            Some(items.into())
        }
        _ => None,
    }
}

/// The value with each of its numbers multiplied.
fn times(value: &Value, factor: i64) -> Option<Value> {
    match value {
        Value::Int(number) => number.checked_mul(factor).map(Value::from),
        Value::List(items) => items.iter().map(|item| times(item, factor)).collect(),
        _ => None,
    }
}

impl Family {
    /// The members that have the numbers of this one multiplied: those of all its inputs, or of one.
    pub(super) fn multiples(
        &self,
        instance: &Instance,
        factor: i64,
        budget: &Budget,
    ) -> Vec<Instance> {
        let has_numbers = |variable: &&Variable| {
            matches!(
                variable.shape,
                Shape::Number | Shape::Numbers | Shape::Lists
            ) && !matches!(variable.input, Input::Column { .. })
        };
        let inputs = Vec::from_iter(
            self.variables
                .iter()
                .filter(has_numbers)
                .map(|own| own.input),
        );
        let alone = inputs.chunks(1).filter(|_| inputs.len() > 1);
        let multiplied = |chosen: &[Input]| {
            let value = |input| match chosen.contains(&input) {
                true => times(&instance.input(input)?, factor),
                false => instance.input(input),
            };
            self.build(&value, instance.mover, budget)
        };
        [&inputs[..]]
            .into_iter()
            .chain(alone)
            .filter_map(multiplied)
            .collect()
    }

    /// A member that differs a little from this one, if this try keeps the properties.
    pub(super) fn neighbour(
        &self,
        instance: &Instance,
        random: &mut Rng,
        budget: &Budget,
    ) -> Option<Instance> {
        let can_change = |variable: &&Variable| {
            !matches!(variable.shape, Shape::Graph(_))
                && !matches!(variable.input, Input::Column { .. })
        };
        let variable =
            random.choice(self.variables.iter().filter(can_change).collect::<Vec<_>>())?;
        let own = instance.input(variable.input)?;
        let length = own.len().unwrap_or(0);
        budget.count(1500 + 100 * length as u64);
        if length == 0 || random.bool() {
            let changed = nudged(&own, variable, random)?;
            let value = |input| {
                if input == variable.input {
                    Some(changed.clone())
                } else {
                    instance.input(input)
                }
            };
            return self.build(&value, instance.mover, budget);
        }
        let edit = match random.u8(..4) {
            0 => Edit::Swap(random.usize(..length), random.usize(..length)),
            1 => Edit::Remove(random.usize(..length)),
            copies => Edit::Copy(
                random.usize(..length),
                random.usize(..=length),
                usize::from(copies) - 1,
            ),
        };
        let value = |input| {
            let value = instance.input(input)?;
            Some(if value.len() == Some(length) {
                edit.apply(&value)
            } else {
                value
            })
        };
        self.build(&value, instance.mover, budget)
    }
}
