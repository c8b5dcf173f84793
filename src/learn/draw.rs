//! Random members of a family, of a chosen size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;
use hashbrown::HashMap;

use super::family::{Family, Shape, Variable};
use crate::Player;
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::pattern::structure::{Graph, Spelling, Structure, Topology};
use crate::pattern::{Extent, Input, Instance, Property, Quantity};
use crate::rules::{Game, Value};

/// A way in which one variable can be large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Length(usize),
    Magnitude(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// From 1. Each level adds about one item to the lists, and half a bit to the numbers.
    pub(super) level: u32,
    /// One dimension is larger than the level says, by this many bits.
    pub(super) stretch: Option<(Dimension, f64)>,
}

/// The inputs of one instance, as they are drawn.
struct Draft<'a> {
    family: &'a Family,
    random: &'a mut Rng,
    size: Size,
    /// How long the lists are, and how large their items, unless a property says otherwise.
    length: i64,
    magnitude: f64,
    known: HashMap<Quantity, i64>,
    values: HashMap<Input, Value>,
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

impl Draft<'_> {
    fn has(&self, property: &Property) -> bool {
        self.family.scope.properties.contains(property)
    }

    /// The range that the properties leave for a quantity, given what has been drawn.
    fn bounds(&self, least: Quantity, greatest: Quantity) -> RangeInclusive<i64> {
        let mut low = i64::MIN;
        let mut high = i64::MAX;
        for property in &self.family.scope.properties {
            let (Property::AtMost(small, large, more) | Property::Equal(small, large, more)) =
                property
            else {
                continue;
            };
            let is_exact = matches!(property, Property::Equal(..));
            if let Some(large) = self
                .known
                .get(large)
                .filter(|_| [least, greatest].contains(small))
            {
                high = high.min(large.saturating_add(*more));
                low = if is_exact { high } else { low };
            }
            if let Some(small) = self
                .known
                .get(small)
                .filter(|_| [least, greatest].contains(large))
            {
                low = low.max(small.saturating_sub(*more));
                high = if is_exact { low } else { high };
            }
        }
        low..=high
    }

    fn stretch(&self, dimension: Dimension) -> f64 {
        self.size
            .stretch
            .filter(|stretch| stretch.0 == dimension)
            .map_or(1.0, |stretch| stretch.1.exp2())
    }

    fn note(&mut self, input: Input, value: Value) {
        if let Some(number) = value.as_i64() {
            self.known.extend([
                (Quantity::Least(input), number),
                (Quantity::Greatest(input), number),
            ]);
        }
        self.known.extend(
            value
                .len()
                .map(|length| (Quantity::Length(input), length as i64)),
        );
        self.values.insert(input, value);
    }

    fn choose_length(&mut self, index: usize, variable: &Variable) -> Option<()> {
        let quantity = Quantity::Length(variable.input);
        let is_first = self
            .known
            .keys()
            .all(|known| !matches!(known, Quantity::Length(_)));
        let mut length = if is_first || self.random.bool() {
            self.length
        } else {
            self.random.i64(1..=self.length + 1)
        };
        match &variable.shape {
            Shape::Lists | Shape::Words => length = self.random.i64(1..=1 + length / 2),
            Shape::Graph(structure) => length += 1 + structure.surplus(),
            // Only the family of all positions has empty lists, and they are rare in it.
            _ if self.random.u8(..24) == 0 => length = 0,
            _ => {}
        }
        length = (length as f64 * self.stretch(Dimension::Length(index))) as i64;
        length = length.min(variable.length.max(12) as i64);
        let bounds = self.bounds(quantity, quantity);
        length = length.max(*bounds.start()).min(*bounds.end());
        length += i64::from(self.has(&Property::Parity(
            variable.input,
            1 - length.rem_euclid(2) as usize,
        )));
        self.known.insert(quantity, length);
        (length >= 0).then_some(())
    }

    /// The range for a variable's numbers: of about this size, and with room for this many.
    fn range(&self, index: usize, magnitude: f64, room: i64) -> Option<RangeInclusive<i64>> {
        let variable = &self.family.variables[index];
        let bounds = self.bounds(
            Quantity::Least(variable.input),
            Quantity::Greatest(variable.input),
        );
        let size = (magnitude * self.stretch(Dimension::Magnitude(index))) as i64;
        let size = size.clamp(1, variable.magnitude.clamp(16, 1 << 60).saturating_mul(2));
        let low = match *bounds.start() {
            i64::MIN if variable.is_signed => -size,
            i64::MIN => 0,
            low => low,
        };
        // A bound that the question comes near is one that its miniatures should come near.
        let high = match *bounds.end() {
            high if high <= 64 => high,
            high => high.min(low.max(0).saturating_add(size + room)),
        };
        Some(low..=high).filter(|range| !range.is_empty())
    }

    fn number(&mut self, index: usize) -> Option<Value> {
        let bits = between(self.random, 1.5, 2.0 + 0.6 * f64::from(self.size.level));
        let bits = if self.random.u8(..3) == 0 {
            bits / 2.0
        } else {
            bits
        };
        let range = self.range(index, bits.exp2(), 0)?;
        Some(self.random.i64(range).into())
    }

    /// Items in one of several manners, since judges try more than uniform ones.
    fn items(&mut self, length: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        let random = &mut *self.random;
        let mut items: Vec<i64> = (0..length).map(|_| random.i64(range.clone())).collect();
        let manner = random.u8(..16);
        let share = random.f64();
        for place in 1..length {
            items[place] = match manner {
                0 | 1 => items[random.usize(..=place)],
                2 | 3 if random.f64() < share => items[place - 1],
                4 => items[0].saturating_add(random.i64(-1..=2)),
                5 if place % 2 == 1 => items[place - 1],
                6 | 7 if random.f64() < share => *range.start() + random.i64(0..=1),
                8 if 2 * place >= length && random.u8(..6) > 0 => items[length - 1 - place],
                9 => items[place - 1].saturating_add(random.i64(0..=2)),
                _ => items[place],
            }
            .clamp(*range.start(), *range.end());
        }
        if matches!(manner, 5 | 9) && random.bool() {
            random.shuffle(&mut items);
        }
        items
    }

    fn distinct(
        &mut self,
        length: usize,
        range: RangeInclusive<i64>,
        taken: &[i64],
    ) -> Option<Vec<i64>> {
        let mut items = Vec::new();
        for _ in 0..16 * length {
            let item = self.random.i64(range.clone());
            if items.len() < length && !items.contains(&item) && !taken.contains(&item) {
                items.push(item);
            }
        }
        (items.len() == length).then_some(items)
    }

    fn numbers(&mut self, index: usize, length: usize) -> Option<Value> {
        let input = self.family.variables[index].input;
        let mut taken = Vec::new();
        let mut room = 0;
        let mut bound = None;
        for property in &self.family.scope.properties {
            let drawn = |other| {
                Some(
                    self.values
                        .get(other)?
                        .items()
                        .filter_map(|item| item.as_i64())
                        .collect::<Vec<_>>(),
                )
            };
            match property {
                Property::Disjoint(own, other) if *own == input => taken.extend(drawn(other)?),
                Property::Disjoint(_, own) if *own == input => room = length,
                Property::Below(low, own, more) if *own == input => {
                    bound = drawn(low).map(|low| (low, 1, -more))
                }
                Property::Below(own, high, more) if *own == input => {
                    bound = bound.or(drawn(high).map(|high| (high, -1, -more)))
                }
                _ => {}
            }
        }
        let is_distinct = self.has(&Property::Distinct(input)) || self.random.u8(..6) == 0;
        room += taken.len()
            + if is_distinct {
                length - length.min(2)
            } else {
                0
            };
        let range = self.range(index, self.magnitude, room as i64)?;
        let mut items = match is_distinct {
            true => self.distinct(length, range.clone(), &taken)?,
            false => self.items(length, range.clone()),
        };
        // Two lists are now and then the same, or nearly.
        let earlier = self.family.variables[..index]
            .iter()
            .rev()
            .find_map(|other| self.values.get(&other.input));
        if let Some(other) =
            earlier.filter(|other| other.len() == Some(length) && self.random.u8(..10) == 0)
        {
            items = other
                .items()
                .map(|item| item.as_i64())
                .collect::<Option<_>>()
                .unwrap_or(items);
            if self.random.bool() {
                items.reverse();
            }
        }
        if let Some((others, sign, gap)) = bound {
            for (item, other) in items.iter_mut().zip(others) {
                *item = other + sign * (gap + (*item - range.start()) / 2);
            }
        }
        Some(items.into())
    }

    /// A few letters of the alphabet, so that they repeat even in a short string.
    fn palette(&mut self, letters: &[char]) -> Vec<char> {
        let count = self.random.usize(2..=6);
        match letters.len() {
            ..=4 if self.random.bool() => letters.to_vec(),
            _ => (0..count)
                .map(|_| letters[self.random.usize(..letters.len())])
                .collect(),
        }
    }

    fn text(&mut self, palette: &[char], length: usize) -> Value {
        let picks = self.items(length, 0..=palette.len() as i64 - 1);
        Value::Text(Arc::new(
            picks
                .into_iter()
                .map(|pick| palette[pick as usize])
                .collect(),
        ))
    }

    fn graph(&mut self, structure: &Structure, vertices: usize) -> Value {
        let mut names: Vec<usize> = (0..vertices).collect();
        match (structure.topology, &structure.spelling) {
            (Topology::Backward, _) => names.reverse(),
            (Topology::Forward, _) | (_, Spelling::Parents { .. }) => {}
            _ if self.random.bool() => {}
            (Topology::Tree, Spelling::Successors) => self.random.shuffle(&mut names[1..]),
            _ => self.random.shuffle(&mut names),
        }
        let mut graph: Graph = vec![Vec::new(); vertices];
        let depth = self.random.f64();
        let density = between(self.random, 0.5, 3.0) / vertices as f64;
        let is_directed =
            structure.spelling == Spelling::Successors && structure.topology == Topology::Any;
        for later in 1..vertices {
            if structure.topology == Topology::Tree {
                let parent = if self.random.f64() < 0.8 * depth {
                    later - 1
                } else {
                    self.random.usize(..later)
                };
                graph[names[parent]].push(names[later]);
                continue;
            }
            for earlier in 0..later {
                if self.random.f64() < density {
                    graph[names[earlier]].push(names[later]);
                }
                if is_directed && self.random.f64() < density / 2.0 {
                    graph[names[later]].push(names[earlier]);
                }
            }
        }
        graph.iter_mut().for_each(|row| row.sort_unstable());
        structure.write(&graph)
    }

    fn list(&mut self, index: usize, variable: &Variable) -> Option<Value> {
        let input = variable.input;
        let owner = if let Input::Column { param, .. } = input {
            Input::Param(param)
        } else {
            input
        };
        let length = *self.known.get(&Quantity::Length(owner))? as usize;
        let widest = 1 + (self.length as usize / length.max(1)).max(2);
        let width = self.random.usize(1..=widest);
        let is_rectangular = self.has(&Property::Rectangular(input));
        let row_width = |draft: &mut Self| {
            if is_rectangular {
                width
            } else {
                draft.random.usize(1..=widest)
            }
        };
        let list = match &variable.shape {
            Shape::Number => return None,
            Shape::Numbers => self.numbers(index, length)?,
            Shape::Text => {
                let palette = self.palette(&variable.letters);
                self.text(&palette, length)
            }
            Shape::Words => {
                let palette = self.palette(&variable.letters);
                let word = |_| {
                    let width = row_width(self);
                    self.text(&palette, width)
                };
                (0..length).map(word).collect()
            }
            Shape::Lists => {
                let range = self.range(index, self.magnitude, 0)?;
                let row = |_| {
                    let width = row_width(self);
                    self.items(width, range.clone())
                };
                (0..length).map(row).collect()
            }
            Shape::Rows { width } => {
                let mut columns = Vec::new();
                for column in index + 1..=index + width {
                    let own = &self.family.variables[column];
                    columns.push(self.list(column, own)?);
                    self.note(own.input, columns.last()?.clone());
                }
                (0..length)
                    .map(|row| {
                        columns
                            .iter()
                            .map(|column| column.item(row))
                            .collect::<Value>()
                    })
                    .collect()
            }
            Shape::Graph(structure) => {
                let vertices = usize::try_from(length as i64 - structure.surplus())
                    .ok()
                    .filter(|&count| count > 0)?;
                self.graph(structure, vertices)
            }
        };
        let mut order: Vec<usize> = (0..length).collect();
        if self.has(&Property::Sorted(input)) {
            order.arrange_by(|&place| list.item(place));
        } else if self.has(&Property::Palindrome(input)) {
            order
                .iter_mut()
                .for_each(|place| *place = (*place).min(length - 1 - *place));
        }
        Some(crate::rules::operators::pick(&list, order.into_iter()))
    }

    /// Lengths first, then numbers, then items, since each may bound the next.
    fn fill(&mut self) -> Option<()> {
        let variables = self.family.variables.iter().enumerate();
        let open: Vec<(usize, &Variable)> = variables
            .filter(|(_, variable)| {
                !self.values.contains_key(&variable.input)
                    && !matches!(variable.input, Input::Column { .. })
            })
            .collect();
        let (numbers, lists): (Vec<_>, Vec<_>) = open
            .into_iter()
            .partition(|(_, variable)| variable.shape == Shape::Number);
        for (index, variable) in &lists {
            self.choose_length(*index, variable)?;
        }
        for (index, variable) in numbers {
            let number = self.number(index)?;
            self.note(variable.input, number);
        }
        for (index, variable) in lists {
            let list = self.list(index, variable)?;
            self.note(variable.input, list);
        }
        Some(())
    }
}

impl Family {
    /// The ways in which its members can be large.
    pub(super) fn dimensions(&self) -> Vec<Dimension> {
        let of_variable = |(index, variable): (usize, &Variable)| match variable.shape {
            Shape::Number => vec![Dimension::Magnitude(index)],
            Shape::Numbers if matches!(variable.input, Input::Column { .. }) => {
                vec![Dimension::Magnitude(index)]
            }
            Shape::Numbers | Shape::Lists => {
                vec![Dimension::Length(index), Dimension::Magnitude(index)]
            }
            _ => vec![Dimension::Length(index)],
        };
        self.variables
            .iter()
            .enumerate()
            .flat_map(of_variable)
            .collect()
    }

    /// A random member, with the params of `world` if one is given. `None` if this try broke a property.
    pub(super) fn draw(
        &self,
        size: Size,
        world: Option<&Game>,
        random: &mut Rng,
        budget: &Budget,
    ) -> Option<Instance> {
        let level = i64::from(size.level);
        let mut length = if random.u8(..5) < 2 {
            random.i64(1..=level + 2)
        } else {
            random.i64(1.max(level - 1)..=level + 2)
        };
        let mut magnitude = between(random, 1.0, 1.6 + 0.55 * level as f64).exp2();
        // Short lists of large numbers, and long lists of small ones, tell other things than the rest.
        match random.u8(..7) {
            0 => {
                length = random.i64(1..=3);
                magnitude *= 2.5;
            }
            1 => {
                length += random.i64(1..=3);
                magnitude = between(random, 1.0, 3.0);
            }
            _ => {}
        }
        let known = HashMap::from([(Quantity::Zero, 0)]);
        let mut draft = Draft {
            family: self,
            random,
            size,
            length,
            magnitude,
            known,
            values: HashMap::new(),
        };
        for (param, value) in world
            .iter()
            .flat_map(|world| world.params.iter().enumerate())
        {
            draft.note(Input::Param(param), value.clone());
        }
        draft.fill()?;
        let values = draft.values;
        let items: usize = values.values().filter_map(Value::len).sum();
        budget.count(1500 + 150 * items as u64);
        let mover = if self.game.rules().partisan && random.bool() {
            Player::Right
        } else {
            Player::Left
        };
        self.build(&|input| values.get(&input).cloned(), mover, budget)
    }

    /// The member with these values of the variables, if there is one.
    pub(super) fn build(
        &self,
        value: &dyn Fn(Input) -> Option<Value>,
        mut mover: Player,
        budget: &Budget,
    ) -> Option<Instance> {
        let mut fields = vec![None; self.game.rules().fields.len()];
        for property in &self.scope.properties {
            match property {
                Property::Mover(held) => mover = *held,
                Property::Held(Input::Field(field), held) => fields[*field] = Some(held.clone()),
                _ => {}
            }
        }
        let mut params = Vec::new();
        for variable in &self.variables {
            match variable.input {
                Input::Param(param) => params.push((param, value(variable.input)?)),
                Input::Field(field) | Input::Parts(field) => fields[field] = value(variable.input),
                Input::Column { .. } => {}
            }
        }
        let game = self.game.with_params(params, budget).ok()?;
        if self.scope.is_opening() {
            let opening = Instance::opening(&game, mover, budget).ok()?;
            return self.scope.covers(&opening).then_some(opening);
        }
        let fields: Vec<Value> = fields.into_iter().collect::<Option<_>>()?;
        let parts: Vec<Vec<Value>> = match self.scope.extent {
            Extent::Part => vec![fields],
            Extent::Sum => {
                let count = fields.iter().filter_map(Value::len).min()?;
                (0..count)
                    .map(|part| fields.iter().map(|column| column.item(part)).collect())
                    .collect()
            }
        };
        let mut evaluator = crate::rules::Evaluator::new(&game, budget);
        let parts = parts
            .into_iter()
            .filter_map(|fields| evaluator.admit(fields).ok()?)
            .collect();
        let instance = Instance {
            game,
            parts,
            mover,
            is_opening: false,
        };
        self.scope.covers(&instance).then_some(instance)
    }
}
