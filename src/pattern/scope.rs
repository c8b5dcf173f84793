//! The instances that a statement speaks of.

use std::fmt;
use std::sync::Arc;

use super::structure::Structure;
use super::{Input, Instance, Phrase};
use crate::Player;
use crate::rules::{Builtin, Cmp, Expr, Game, Kind, Op, Template, Value};

/// A number that can be read off an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Zero,
    /// The least of all the numbers in an input.
    Least(Input),
    Greatest(Input),
    Length(Input),
}

/// Something that is true of some instances.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Property {
    /// The position is the `start`.
    Opening,
    /// The position is what one move leaves of a question. Only the caller can know that.
    Reply,
    Mover(Player),
    Held(Input, Value),
    /// The first is at most the second plus the number.
    AtMost(Quantity, Quantity, i64),
    /// The first is the second plus the number.
    Equal(Quantity, Quantity, i64),
    /// The remainder of the length by 2.
    Parity(Input, usize),
    Sorted(Input),
    Distinct(Input),
    Palindrome(Input),
    /// Its strings have no other letters.
    Letters(Input, Vec<char>),
    /// Its rows have one length.
    Rectangular(Input),
    /// Each item of the first is at most that of the second plus the number.
    Below(Input, Input, i64),
    Disjoint(Input, Input),
    Graph(Input, Structure),
    Passes(Arc<dyn Guard>),
}

/// A test that was learned or proved with a law.
pub(crate) trait Guard: Send + Sync {
    fn holds(&self, instance: &Instance) -> bool;

    /// `None` where the rule language cannot say it.
    fn expr(&self) -> Option<Expr>;

    fn phrase(&self, game: &Game) -> Phrase;

    /// The inputs that it reads, if those are known.
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }
}

impl fmt::Debug for dyn Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Guard")
    }
}

impl PartialEq for dyn Guard {
    fn eq(&self, other: &dyn Guard) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

/// For which params a statement holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Params {
    /// For all that have its properties.
    Any,
    Only(Vec<Value>),
}

/// Whether a law reads one part or a whole sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Part,
    Sum,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scope {
    pub(crate) params: Params,
    pub(crate) extent: Extent,
    pub(crate) properties: Vec<Property>,
}

impl Quantity {
    /// `None` for the least or greatest of nothing.
    pub(crate) fn at(self, instance: &Instance) -> Option<Value> {
        match self {
            Quantity::Zero => Some(Value::Int(0)),
            Quantity::Least(input) => instance.input(input)?.extreme(Value::min),
            Quantity::Greatest(input) => instance.input(input)?.extreme(Value::max),
            Quantity::Length(input) => Some(instance.input(input)?.len()?.into()),
        }
    }

    /// The quantity plus a number, in the rule language.
    fn expr(self, game: &Game, more: i64) -> Option<Expr> {
        let extreme = |builtin, input: Input| {
            Some(match game.depth_of(input) {
                0 => input.expr()?,
                1 => Expr::call(builtin, [input.expr()?]),
                2 => Expr::call(
                    builtin,
                    [Template::new("[x for row in A for x in row]").fill(&[input.expr()?])],
                ),
                _ => return None,
            })
        };
        let own = match self {
            Quantity::Zero => return Some(more.into()),
            Quantity::Least(input) => extreme(Builtin::Min, input)?,
            Quantity::Greatest(input) => extreme(Builtin::Max, input)?,
            Quantity::Length(input) => Expr::call(Builtin::Len, [input.expr()?]),
        };
        Some(match more {
            0 => own,
            1.. => own.binary(Op::Add, more),
            _ => own.binary(Op::Sub, -more),
        })
    }
}

impl Game {
    /// How many lists lie round the numbers of an input.
    pub(crate) fn depth_of(&self, input: Input) -> usize {
        fn depth(value: &Value) -> usize {
            match value {
                Value::List(items) => 1 + items.iter().take(16).map(depth).max().unwrap_or(0),
                other => usize::from(!other.is_integer()),
            }
        }
        let field = |index: usize| {
            let kind = self.rules().fields[index].kind;
            usize::from(kind != crate::rules::FieldKind::Number)
                + usize::from(kind.item().is_some())
        };
        match input {
            Input::Param(index) => depth(&self.params[index]),
            Input::Field(index) => field(index),
            Input::Parts(index) => 1 + field(index),
            Input::Column { .. } => 1,
        }
    }
}

/// Adds the letters of every string in a value.
pub(crate) fn gather_letters(value: &Value, letters: &mut Vec<char>) {
    match value {
        Value::Text(text) => letters.extend(text.iter()),
        Value::List(items) => items.iter().for_each(|item| gather_letters(item, letters)),
        _ => {}
    }
}

impl Property {
    pub(crate) fn at_least(input: Input, least: i64) -> Property {
        Property::AtMost(Quantity::Zero, Quantity::Least(input), -least)
    }

    pub(crate) fn at_most(input: Input, greatest: i64) -> Property {
        Property::AtMost(Quantity::Greatest(input), Quantity::Zero, greatest)
    }

    pub(crate) fn holds(&self, instance: &Instance) -> bool {
        self.test(instance).unwrap_or(false)
    }

    /// For a property of the order of one list's items: whether this list has it.
    pub(crate) fn holds_of(&self, list: &Value) -> bool {
        let items = crate::rules::operators::built(list).unwrap_or_default();
        match self {
            Property::Sorted(_) => items.is_sorted(),
            Property::Distinct(_) => {
                let mut seen = hashbrown::HashSet::new();
                items.iter().all(|item| seen.insert(item))
            }
            Property::Palindrome(_) => items.iter().eq(items.iter().rev()),
            _ => false,
        }
    }

    fn test(&self, instance: &Instance) -> Option<bool> {
        let items = |input: &Input| Some(Vec::from_iter(instance.input(*input)?.items()));
        let set = |input: &Input| Some(hashbrown::HashSet::<Value>::from_iter(items(input)?));
        Some(match self {
            Property::Opening => instance.is_opening,
            Property::Reply => true,
            Property::Passes(guard) => guard.holds(instance),
            Property::Mover(mover) => instance.mover == *mover,
            Property::Held(input, value) => instance.input(*input)? == *value,
            Property::AtMost(small, large, more) => {
                match (small.at(instance), large.at(instance)) {
                    (Some(small), Some(large)) => small <= large.plus(&Value::Int(*more)),
                    _ => true,
                }
            }
            Property::Equal(first, second, more) => {
                first.at(instance)? == second.at(instance)?.plus(&Value::Int(*more))
            }
            Property::Parity(input, parity) => instance.input(*input)?.len()? % 2 == *parity,
            Property::Sorted(input) | Property::Distinct(input) | Property::Palindrome(input) => {
                self.holds_of(&instance.input(*input)?)
            }
            Property::Letters(input, allowed) => {
                let mut letters = Vec::new();
                gather_letters(&instance.input(*input)?, &mut letters);
                letters.iter().all(|letter| allowed.contains(letter))
            }
            Property::Rectangular(input) => items(input)?
                .windows(2)
                .all(|pair| pair[0].len() == pair[1].len()),
            Property::Below(low, high, more) => {
                let mut pairs = items(low)?.into_iter().zip(items(high)?);
                pairs.all(|(low, high)| low <= high.plus(&Value::Int(*more)))
            }
            Property::Disjoint(first, second) => set(first)?.is_disjoint(&set(second)?),
            Property::Graph(input, structure) => structure.read(&instance.input(*input)?).is_some(),
        })
    }

    /// As a condition of the rule language, if that can say it.
    pub(crate) fn expr(&self, game: &Game) -> Option<Expr> {
        let of = |text, input: &Input| Some(Template::new(text).fill(&[input.expr()?]));
        let of_two = |text, input: &Input, other: Expr| {
            Some(Template::new(text).fill(&[input.expr()?, other]))
        };
        match self {
            Property::Opening | Property::Reply | Property::Graph(..) => None,
            Property::Passes(guard) => guard.expr().filter(|expr| game.rules().can_print(expr)),
            Property::Mover(mover) => Some(Kind::Mover(*mover == Player::Left).into()),
            Property::Held(input, value) => Some(input.expr()?.compare(Cmp::Eq, value.clone())),
            Property::AtMost(Quantity::Zero, large, more) => {
                Some(large.expr(game, 0)?.compare(Cmp::Ge, -more))
            }
            Property::AtMost(small, large, -1) if *large != Quantity::Zero => {
                Some(small.expr(game, 0)?.compare(Cmp::Lt, large.expr(game, 0)?))
            }
            Property::AtMost(small, large, more) => Some(
                small
                    .expr(game, 0)?
                    .compare(Cmp::Le, large.expr(game, *more)?),
            ),
            Property::Equal(first, second, more) => Some(
                first
                    .expr(game, 0)?
                    .compare(Cmp::Eq, second.expr(game, *more)?),
            ),
            Property::Parity(input, parity) => {
                of_two("len(A) % 2 == B", input, Value::from(*parity).into())
            }
            Property::Sorted(input) => of("all(x <= y for x, y in zip(A, A[1:]))", input),
            Property::Distinct(input) => of("all(count(A, x) == 1 for x in A)", input),
            Property::Palindrome(input) => of("A == A[::-1]", input),
            Property::Letters(input, letters) => {
                let letters = Value::from(String::from_iter(letters).as_str());
                match game.depth_of(*input) {
                    1 => of_two("all(c in B for c in A)", input, letters.into()),
                    _ => of_two(
                        "all(c in B for row in A for c in row)",
                        input,
                        letters.into(),
                    ),
                }
            }
            Property::Rectangular(input) => of("all(len(row) == len(A[0]) for row in A)", input),
            Property::Below(low, high, 0) => {
                of_two("all(x <= y for x, y in zip(A, B))", low, high.expr()?)
            }
            Property::Below(low, high, _) => {
                of_two("all(x < y for x, y in zip(A, B))", low, high.expr()?)
            }
            Property::Disjoint(first, second) => {
                of_two("all(x not in B for x in A)", first, second.expr()?)
            }
        }
    }

    /// The inputs that it reads.
    pub(crate) fn inputs(&self) -> Vec<Input> {
        let input = |quantity: &Quantity| match *quantity {
            Quantity::Zero => None,
            Quantity::Least(input) | Quantity::Greatest(input) | Quantity::Length(input) => {
                Some(input)
            }
        };
        match self {
            Property::Opening | Property::Reply | Property::Mover(_) => Vec::new(),
            Property::Passes(guard) => guard.inputs(),
            Property::AtMost(first, second, _) | Property::Equal(first, second, _) => {
                [first, second].into_iter().filter_map(input).collect()
            }
            Property::Below(first, second, _) | Property::Disjoint(first, second) => {
                vec![*first, *second]
            }
            Property::Held(input, _)
            | Property::Parity(input, _)
            | Property::Sorted(input)
            | Property::Distinct(input)
            | Property::Palindrome(input)
            | Property::Letters(input, _)
            | Property::Rectangular(input)
            | Property::Graph(input, _) => vec![*input],
        }
    }

    /// Whether it speaks of the params alone.
    pub(crate) fn is_of_params(&self) -> bool {
        let inputs = self.inputs();
        let is_param = |input: &Input| matches!(input, Input::Param(_) | Input::Column { .. });
        !inputs.is_empty() && inputs.iter().all(is_param)
    }
}

impl Scope {
    /// Every position of a game, with its params as they are.
    pub(crate) fn of(game: &Game) -> Scope {
        Scope {
            params: Params::Only(game.params.clone()),
            extent: Extent::Part,
            properties: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, properties: impl IntoIterator<Item = Property>) -> Scope {
        self.properties.extend(properties);
        self
    }

    /// The positions whose numbers are at most this.
    pub(crate) fn up_to(self, game: &Game, greatest: i64) -> Scope {
        let fields = 0..game.rules().fields.len();
        self.with(fields.map(|field| Property::at_most(Input::Field(field), greatest)))
    }

    pub(crate) fn covers(&self, instance: &Instance) -> bool {
        let has_params = match &self.params {
            Params::Any => true,
            Params::Only(params) => *params == instance.game.params,
        };
        let has_extent = match self.extent {
            Extent::Part => instance.parts.len() == 1 || instance.is_unbuilt() && self.is_opening(),
            Extent::Sum => !instance.is_unbuilt(),
        };
        has_params
            && has_extent
            && self
                .properties
                .iter()
                .all(|property| property.holds(instance))
    }

    /// What is left to ask of each part of a sum, if its params are in the scope. Long params are
    /// then read once, and not once for each part.
    pub(crate) fn of_parts(&self, sum: &Instance) -> Option<Scope> {
        let (of_params, properties): (Vec<_>, Vec<_>) = self
            .properties
            .iter()
            .cloned()
            .partition(Property::is_of_params);
        let holds = of_params.iter().all(|property| property.holds(sum));
        holds.then(|| Scope {
            params: self.params.clone(),
            extent: self.extent,
            properties,
        })
    }

    pub(crate) fn covers_each_part(&self, sum: &Instance) -> bool {
        let scope = self.of_parts(sum);
        scope.is_some_and(|scope| sum.each_part().all(|part| scope.covers(&part)))
    }

    pub(crate) fn is_opening(&self) -> bool {
        self.properties.contains(&Property::Opening)
    }

    /// Whether it speaks of single positions, and not only of the start.
    pub(crate) fn is_of_positions(&self) -> bool {
        self.extent == Extent::Part && !self.is_opening()
    }

    /// Whether it covers any instance with the params of this game.
    pub(crate) fn allows_params(&self, game: &Game) -> bool {
        let properties = self
            .properties
            .iter()
            .filter(|property| property.is_of_params());
        Scope {
            params: self.params.clone(),
            extent: Extent::Sum,
            properties: properties.cloned().collect(),
        }
        .covers(&Instance::of_params(game))
    }

    /// Whether it speaks of more than one value of a param.
    pub(crate) fn leaves_free(&self, param: usize) -> bool {
        let is_held =
            |own: &Property| matches!(own, Property::Held(Input::Param(held), _) if *held == param);
        self.params == Params::Any && !self.properties.iter().any(is_held)
    }

    pub(crate) fn is_reply(&self) -> bool {
        self.properties.contains(&Property::Reply)
    }

    /// Whether it covers every position of this game, with either player to move.
    pub(crate) fn is_total(&self, game: &Game) -> bool {
        self.extent == Extent::Part
            && self.properties.iter().all(Property::is_of_params)
            && self.allows_params(game)
    }

    /// The condition under which it holds, apart from the params of `Params::Only` and being the
    /// opening. `None` if the rule language cannot say it.
    pub(crate) fn domain(&self, game: &Game) -> Option<Expr> {
        let properties = self
            .properties
            .iter()
            .filter(|property| **property != Property::Opening);
        let conditions: Vec<Expr> = properties
            .map(|property| property.expr(game))
            .collect::<Option<_>>()?;
        Some(conditions.into_iter().reduce(Expr::and).unwrap_or(1.into()))
    }
}
