//! Features: numbers and lists that are computed from an instance by words of the vocabulary.

use std::sync::Arc;

use hashbrown::HashMap;

use super::vocabulary::Int;
use super::vocabulary::lists::{Measure, Selection, Transform};
use super::vocabulary::numbers::{Binary, Predicate, Unary};
use super::vocabulary::sources::Source;
use crate::budget::Budget;
use crate::pattern::Instance;
use crate::rules::{Cmp, Value};

/// A test of one item of a list.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Is(&'static Predicate),
    IsNot(&'static Predicate),
    /// Against the number that is the second operand.
    Versus(Cmp),
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Unary(&'static Unary),
    Binary(&'static Binary),
    Is(&'static Predicate),
    Compare(Cmp),
    /// Whether the remainder is one of those whose bits are set.
    Among {
        modulus: u8,
        residues: u64,
    },
    Measure(&'static Measure),
    Select(Selection, Pick),
    /// From 0, each item in turn makes the next number: `then(step(item, number))`.
    Fold {
        step: &'static Binary,
        then: Option<&'static Unary>,
    },
    Transform(&'static Transform),
    Map(&'static Unary),
    /// Each item with a number.
    MapWith(&'static Binary),
    /// Each item with the one at the same place in another list.
    Zip(&'static Binary),
    /// The items at the places that another list names.
    Gather,
}

/// What an operation works on. It reads those that its kind takes.
#[derive(Clone, Copy, Default)]
pub(super) struct Operands<'a> {
    pub(super) lists: [&'a [i64]; 2],
    pub(super) numbers: [Int; 2],
}

pub(super) enum Feature {
    Source(Source),
    Applied(Operation, Vec<Arc<Feature>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Datum {
    Number(Int),
    List(Vec<i64>),
}

pub(super) fn compare(comparison: Cmp, a: Int, b: Int) -> bool {
    match comparison {
        Cmp::Eq | Cmp::In => a == b,
        Cmp::Ne | Cmp::NotIn => a != b,
        Cmp::Lt => a < b,
        Cmp::Le => a <= b,
        Cmp::Gt => a > b,
        Cmp::Ge => a >= b,
    }
}

impl Pick {
    fn passes(self, item: i64, number: Int) -> bool {
        match self {
            Pick::Is(predicate) => (predicate.holds)(item.into()),
            Pick::IsNot(predicate) => !(predicate.holds)(item.into()),
            Pick::Versus(comparison) => compare(comparison, item.into(), number),
        }
    }
}

impl Operation {
    pub(super) fn gives_list(self) -> bool {
        match self {
            Operation::Select(selection, _) => selection.gives_list(),
            Operation::Transform(_)
            | Operation::Map(_)
            | Operation::MapWith(_)
            | Operation::Zip(_)
            | Operation::Gather => true,
            _ => false,
        }
    }

    /// The fuel for one number, or for one item of a list.
    pub(super) fn fuel(self) -> u64 {
        match self {
            Operation::Unary(unary) | Operation::Map(unary) if unary.cost >= 5 => 60,
            Operation::Measure(Measure { cost: 4.., .. }) | Operation::Transform(_) => 6,
            _ => 4,
        }
    }

    /// The result of an operation that gives a number.
    #[inline]
    pub(super) fn number(self, operands: &Operands<'_>) -> Option<Int> {
        let [a, b] = operands.numbers;
        let list = operands.lists[0];
        match self {
            Operation::Unary(unary) => (unary.apply)(a),
            Operation::Binary(binary) => (binary.apply)(a, b),
            Operation::Is(predicate) => Some((predicate.holds)(a).into()),
            Operation::Compare(comparison) => Some(compare(comparison, a, b).into()),
            Operation::Among { modulus, residues } => {
                Some((residues >> a.rem_euclid(modulus.into()) & 1).into())
            }
            Operation::Measure(measure) => (measure.apply)(list, a),
            Operation::Select(selection, pick) => {
                Some(selection.number(list, |item| pick.passes(item, a)))
            }
            Operation::Fold { step, then } => list.iter().try_fold(0, |number, &item| {
                let next = (step.apply)(item.into(), number)?;
                then.map_or(Some(next), |then| (then.apply)(next))
            }),
            _ => None,
        }
    }

    /// Writes the result of an operation that gives a list into an empty one.
    #[inline]
    pub(super) fn list(self, operands: &Operands<'_>, out: &mut Vec<i64>) -> Option<()> {
        let number = operands.numbers[0];
        let [list, other] = operands.lists;
        let mut push = |item: Option<Int>| i64::try_from(item?).ok().map(|item| out.push(item));
        match self {
            Operation::Map(unary) => list
                .iter()
                .try_for_each(|&item| push((unary.apply)(item.into()))),
            Operation::MapWith(binary) => list
                .iter()
                .try_for_each(|&item| push((binary.apply)(item.into(), number))),
            Operation::Zip(binary) if list.len() == other.len() => {
                let mut pairs = list.iter().zip(other);
                pairs.try_for_each(|(&a, &b)| push((binary.apply)(a.into(), b.into())))
            }
            Operation::Gather => {
                let item = |place: i64| Some(Int::from(*list.get(usize::try_from(place).ok()?)?));
                other.iter().try_for_each(|&place| push(item(place)))
            }
            Operation::Transform(transform) => (transform.apply)(list, number, out),
            Operation::Select(selection, pick) => {
                selection.list(list, |item| pick.passes(item, number), out);
                Some(())
            }
            _ => None,
        }
    }

    pub(super) fn apply(self, data: &[&Datum], budget: &Budget) -> Option<Datum> {
        let mut operands = Operands::default();
        let mut lists = operands.lists.iter_mut();
        let mut numbers = operands.numbers.iter_mut();
        for datum in data {
            match datum {
                Datum::Number(number) => *numbers.next()? = *number,
                Datum::List(list) => *lists.next()? = list,
            }
        }
        budget.count(60 + self.fuel() * operands.lists[0].len() as u64);
        if !self.gives_list() {
            return self.number(&operands).map(Datum::Number);
        }
        let mut list = Vec::new();
        if let Operation::Map(Unary {
            surcharge: Some(surcharge),
            ..
        }) = self
        {
            // One list may take minutes to factorise, so the limits are checked as it goes.
            for chunk in operands.lists[0].chunks(256) {
                let fuel = chunk.iter().map(|item| surcharge(item.unsigned_abs()));
                budget.spend(fuel.sum()).ok()?;
                operands.lists[0] = chunk;
                self.list(&operands, &mut list)?;
            }
        } else {
            self.list(&operands, &mut list)?;
        }
        Some(Datum::List(list))
    }
}

impl Datum {
    /// `None` for a string, a nested list, or a number that is too large.
    pub(super) fn of(value: &Value) -> Option<Datum> {
        match value.len() {
            None => Int::try_from(value.big()?).ok().map(Datum::Number),
            Some(length) if length > 1 << 24 || value.as_text().is_some() => None,
            Some(_) => match value.as_list() {
                Some(built) => built.iter().map(Value::as_i64).collect::<Option<_>>(),
                None => value.items().map(|item| item.as_i64()).collect(),
            }
            .map(Datum::List),
        }
    }
}

/// Works out features of one instance, each of them once.
pub(super) struct Reader<'a> {
    instance: &'a Instance,
    budget: &'a Budget,
    /// By the address of the feature, which outlives the reader.
    known: HashMap<*const Feature, Option<Datum>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(instance: &'a Instance, budget: &'a Budget) -> Reader<'a> {
        Reader {
            instance,
            budget,
            known: HashMap::new(),
        }
    }

    pub(super) fn datum(&mut self, feature: &'a Feature) -> Option<&Datum> {
        let address = std::ptr::from_ref(feature);
        if !self.known.contains_key(&address) {
            let datum = self.work_out(feature);
            self.known.insert(address, datum);
        }
        self.known[&address].as_ref()
    }

    fn work_out(&mut self, feature: &'a Feature) -> Option<Datum> {
        self.budget.spend(100).ok()?;
        match feature {
            Feature::Source(source) => {
                let value = source.at(self.instance, self.budget)?;
                self.budget
                    .count(4 * value.len().unwrap_or(0).min(1 << 24) as u64);
                Datum::of(&value)
            }
            Feature::Applied(operation, operands) => {
                for operand in operands {
                    self.datum(operand)?;
                }
                let data = operands
                    .iter()
                    .map(|operand| self.known[&Arc::as_ptr(operand)].as_ref());
                operation.apply(&data.collect::<Option<Vec<_>>>()?, self.budget)
            }
        }
    }

    pub(super) fn number(&mut self, feature: &'a Feature) -> Option<Int> {
        match self.datum(feature)? {
            Datum::Number(number) => Some(*number),
            Datum::List(_) => None,
        }
    }

    pub(super) fn holds(&mut self, test: &'a Feature) -> Option<bool> {
        Some(self.number(test)? != 0)
    }
}

impl Feature {
    /// It and the features inside it.
    pub(super) fn parts(&self) -> Vec<&Feature> {
        let mut parts = vec![self];
        if let Feature::Applied(_, operands) = self {
            parts.extend(operands.iter().flat_map(|operand| operand.parts()));
        }
        parts
    }
}
