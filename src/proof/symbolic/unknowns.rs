//! An instance whose position, mover and some params are unknown, and the ways between it and real ones.

use super::symbol::{List, Sort, Symbol};
use super::{Bags, Frame, Read, Reader};
use crate::Player;
use crate::arithmetic::{Array, ArrayId, Assignment, Prop, Term, Terms, Valuation};
use crate::budget::Budget;
use crate::pattern::{Input, Instance};
use crate::proof::Construct;
use crate::rules::{Class, Evaluator, FieldKind, Game, Value};

/// What stands for one unknown value.
#[derive(Clone, Copy)]
pub(in crate::proof) enum Carrier<'a> {
    Number(Term<'a>),
    List(ArrayId),
    Text(ArrayId),
}

/// For each carrier, its number or its items.
pub(in crate::proof) type Point = Vec<Vec<i128>>;

#[derive(Clone)]
pub(in crate::proof) struct Unknowns<'a> {
    store: &'a Terms<'a>,
    /// What each of the first carriers stands for. The next is 1 if Left is to move.
    inputs: Vec<Input>,
    carriers: Vec<Carrier<'a>>,
    /// What the types of the values say.
    pub(in crate::proof) are_typed: Prop<'a>,
}

fn numbers(value: &Value) -> Option<Vec<i128>> {
    match value {
        Value::Text(text) => Some(text.iter().map(|&own| u32::from(own).into()).collect()),
        Value::List(items) => items
            .iter()
            .map(|own| own.as_i64().map(i128::from))
            .collect(),
        _ => Some(vec![value.as_i64()?.into()]),
    }
}

impl<'a> Unknowns<'a> {
    /// The unknowns, and a reader at their position. The params that are not `varied` have their values.
    pub(in crate::proof) fn new<'g>(
        store: &'a Terms<'a>,
        game: &'g Game,
        varied: &[usize],
        bags: Bags,
    ) -> Read<(Unknowns<'a>, Reader<'a, 'g>)> {
        let rules = game.rules();
        let mut unknowns = Unknowns {
            store,
            inputs: varied.iter().map(|&own| Input::Param(own)).collect(),
            carriers: Vec::new(),
            are_typed: store.truth(true),
        };
        let mut params = Vec::from_iter(game.params.iter().map(|own| Symbol::of(store, own)));
        for &param in varied {
            let kind = match game.params[param].class() {
                Class::Integer => FieldKind::Number,
                Class::Text => FieldKind::Text,
                Class::List => FieldKind::List,
            };
            params[param] = Ok(unknowns.add(&rules.params[param].name, kind, Sign::Any)?);
        }
        unknowns
            .inputs
            .extend((0..rules.fields.len()).map(Input::Field));
        let sign = |is_signed| if is_signed { Sign::Any } else { Sign::Natural };
        let fields = rules
            .fields
            .iter()
            .map(|own| unknowns.add(&own.name, own.kind, sign(own.signed)));
        let fields = fields.collect::<Read<_>>()?;
        let mover = unknowns
            .add("left", FieldKind::Number, Sign::Any)?
            .number()?;
        let frame = Frame {
            fields,
            is_left: mover.above(0) | store.truth(!rules.partisan),
        };
        Ok((unknowns, Reader::new(game, params, frame, bags)))
    }

    /// Adds an unknown for each field as a move may write it: a list keeps its length, and a bag need not be sorted.
    pub(in crate::proof) fn add_target(&mut self) -> Vec<Symbol<'a>> {
        let fields = Vec::from_iter(self.inputs().filter(|own| matches!(own.0, Input::Field(_))));
        let target = |(_, carrier): (Input, Carrier<'a>)| match carrier {
            Carrier::Number(_) => self.add_number("target").into(),
            Carrier::List(array) | Carrier::Text(array) => {
                let target = Array {
                    name: "target".to_owned(),
                    length: self.store.array(array).length,
                    is_natural: false,
                    is_sorted: false,
                };
                self.add_list(target, Sort::List)
            }
        };
        fields.into_iter().map(target).collect()
    }

    fn add_list(&mut self, array: Array<'a>, sort: Sort) -> Symbol<'a> {
        let store = self.store;
        let id = store.new_array(array.clone());
        self.carriers.push(match sort {
            Sort::List => Carrier::List(id),
            Sort::Text => Carrier::Text(id),
        });
        let list = List {
            sort,
            is_sorted: array.is_sorted,
            ..List::table(array.length, |place| store.item(id, place))
        };
        list.into()
    }

    pub(in crate::proof) fn add_number(&mut self, name: &str) -> Term<'a> {
        let number = self.store.variable(name);
        self.carriers.push(Carrier::Number(number));
        number
    }

    fn add(&mut self, name: &str, kind: FieldKind, sign: Sign) -> Read<Symbol<'a>> {
        let store = self.store;
        if kind == FieldKind::Number {
            let number = self.add_number(name);
            self.are_typed = self.are_typed & (number.at_least(0) | store.truth(sign == Sign::Any));
            return Ok(number.into());
        }
        let length = store.variable(&format!("len({name})"));
        self.are_typed = self.are_typed & length.at_least(0);
        let array = Array {
            name: name.to_owned(),
            length,
            is_natural: sign == Sign::Natural,
            is_sorted: kind.is_bag(),
        };
        match kind {
            FieldKind::List | FieldKind::Bag => Ok(self.add_list(array, Sort::List)),
            FieldKind::Text => Ok(self.add_list(array, Sort::Text)),
            _ => Err(Construct::NestedLists.into()),
        }
    }

    pub(in crate::proof) fn carriers(&self) -> &[Carrier<'a>] {
        &self.carriers
    }

    /// Each param that is varied and each field, with its carrier.
    pub(in crate::proof) fn inputs(&self) -> impl Iterator<Item = (Input, Carrier<'a>)> {
        self.inputs
            .iter()
            .copied()
            .zip(self.carriers.iter().copied())
    }

    /// The point of an instance, and of some values for the carriers that were added later.
    pub(in crate::proof) fn point(&self, instance: &Instance, more: &[Value]) -> Option<Point> {
        let own = self.inputs.iter().map(|&input| instance.input(input));
        let is_left = Value::from(instance.mover == Player::Left);
        let all = own.chain([&is_left].into_iter().chain(more).cloned().map(Some));
        all.map(|value| numbers(&value?)).collect()
    }

    pub(in crate::proof) fn load(&self, point: &Point, valuation: &mut Valuation) {
        for (carrier, numbers) in self.carriers.iter().zip(point) {
            match *carrier {
                Carrier::Number(variable) => valuation.set(variable, numbers[0]),
                Carrier::List(array) | Carrier::Text(array) => {
                    valuation.set(self.store.array(array).length, numbers.len() as i128);
                    valuation.set_array(array, numbers);
                }
            }
        }
    }

    pub(in crate::proof) fn point_of(&self, assignment: &Assignment<'a>) -> Point {
        let numbers = |carrier: &Carrier<'a>| match *carrier {
            Carrier::Number(variable) => vec![assignment.value(variable)],
            Carrier::List(array) | Carrier::Text(array) => {
                assignment.items(array, assignment.value(self.store.array(array).length))
            }
        };
        self.carriers.iter().map(numbers).collect()
    }

    /// The instance of a point, if it is one.
    pub(in crate::proof) fn instance(
        &self,
        game: &Game,
        point: &Point,
        budget: &Budget,
    ) -> Option<Instance> {
        let number = |&own: &i128| Value::from(num_bigint::BigInt::from(own));
        let letter = |&own: &i128| char::from_u32(own.try_into().ok()?);
        let mut params = Vec::new();
        let mut fields = Vec::new();
        for ((input, carrier), numbers) in self.inputs().zip(point) {
            let value = match carrier {
                Carrier::Number(_) => number(&numbers[0]),
                Carrier::List(_) => numbers.iter().map(number).collect(),
                Carrier::Text(_) => numbers
                    .iter()
                    .map(letter)
                    .collect::<Option<String>>()?
                    .as_str()
                    .into(),
            };
            match input {
                Input::Param(param) => params.push((param, value)),
                _ => fields.push(value),
            }
        }
        let game = game.with_params(params, budget).ok()?;
        let position = Evaluator::new(&game, budget).admit(fields).ok()??;
        let is_left = point[self.inputs.len()][0] > 0 || !game.rules().partisan;
        Some(Instance {
            mover: if is_left { Player::Left } else { Player::Right },
            ..Instance::of(&game, position)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Natural,
    Any,
}
