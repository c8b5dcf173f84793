//! What a question has in common with its miniatures.

mod describe;

use super::Vocabulary;
use crate::budget::Budget;
use crate::pattern::structure::Structure;
use crate::pattern::{
    Extent, Input, Instance, Params, Property, Scope, gather_letters, letters, magnitude,
    rule_constants,
};
use crate::rules::{Class, Clause, Expr, Field, FieldKind, Game, Kind, Rule, Value};

/// How much of a question its miniatures keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    /// Every position, with the integer params varied.
    AnyParams,
    /// Every position, with the params as they are.
    GivenParams,
    /// The start, with every integer param varied.
    Openings,
    /// Like `Broad`, but with no input bound by another, except for lengths that go together.
    Bare,
    /// What is unlikely to hold of the question by chance.
    Broad,
    /// Also what may: the order of its numbers, the parity of its lengths, its small values.
    Narrow,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Number,
    Numbers,
    Text,
    /// Pairs or triples, whose columns are inputs of their own.
    Rows {
        width: usize,
    },
    /// Lists of numbers.
    Lists,
    /// Strings.
    Words,
    Graph(Structure),
}

/// An input that differs from one miniature to the next.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) input: Input,
    pub(super) shape: Shape,
    pub(super) is_signed: bool,
    /// Its sizes in the question, which miniatures need not pass by much.
    pub(super) length: usize,
    pub(super) magnitude: i64,
    /// The letters to draw from, the likelier ones more than once.
    pub(super) letters: Vec<char>,
}

#[derive(Clone)]
pub(crate) struct Family {
    pub(super) game: Game,
    pub(crate) scope: Scope,
    pub(super) variables: Vec<Variable>,
    /// Its members are those that one move leaves from the instances that the rest describes.
    pub(crate) is_after_move: bool,
    /// The words that its laws may use.
    pub(crate) vocabulary: Vocabulary,
}

/// One input, as the questions give it.
struct Given {
    variable: Variable,
    /// One for each question.
    values: Vec<Value>,
}

/// A list this long does not have a property by chance.
const LONG: usize = 8;

fn numbers(values: &[Value]) -> Vec<Value> {
    let mut numbers = Vec::new();
    values.iter().for_each(|value| value.integers(&mut numbers));
    numbers
}

fn shape(input: Input, value: &Value) -> Option<Shape> {
    let is_param = matches!(input, Input::Param(_));
    let all = |test: &dyn Fn(&Value) -> bool| value.items().all(|item| test(&item));
    let is_row =
        |row: &Value| row.class() == Class::List && row.items().all(|item| item.is_integer());
    Some(match value.class() {
        Class::Integer => Shape::Number,
        Class::Text => Shape::Text,
        Class::List if value.as_list().is_none() => return None,
        Class::List if let Some(structure) = Structure::of(value).filter(|_| is_param) => {
            Shape::Graph(structure)
        }
        Class::List if all(&Value::is_integer) => Shape::Numbers,
        Class::List if all(&|item| item.class() == Class::Text) => Shape::Words,
        Class::List if !all(&is_row) => return None,
        Class::List => match value.item(0).len() {
            Some(width @ 1..=4) if all(&|row| row.len() == Some(width)) => Shape::Rows { width },
            _ => Shape::Lists,
        },
    })
}

/// The letters of the strings, with those that the rules name, and all of an alphabet that they use freely.
fn alphabet(game: &Game, values: &[Value], budget: &Budget) -> Vec<char> {
    let mut own = Vec::new();
    values
        .iter()
        .for_each(|value| gather_letters(value, &mut own));
    own.sort_unstable();
    let mut letters: Vec<char> = own.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
    for range in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if letters
            .iter()
            .filter(|&letter| range.contains(letter))
            .count()
            > 4
        {
            letters.retain(|letter| !range.contains(letter));
            letters.extend(range);
        }
    }
    let mut named = Vec::new();
    for constant in rule_constants(game, budget)
        .iter()
        .filter(|constant| constant.len() == Some(1))
    {
        gather_letters(constant, &mut named);
    }
    if letters.len() < 2 {
        letters.extend(named.iter().filter(|letter| !own.contains(letter)));
        let partner =
            |letter: &char| char::from_u32(*letter as u32 ^ 1).filter(char::is_ascii_alphanumeric);
        letters.extend(
            letters
                .first()
                .and_then(partner)
                .filter(|_| letters.len() < 2),
        );
    }
    // In a wide alphabet, a letter that the rules single out must still turn up.
    named.retain(|letter| letters.contains(letter) && letters.len() > 4);
    letters.extend(named.repeat(4));
    letters
}

impl Family {
    /// The family of one question, or of the parts of one. `None` if nothing in it can be varied.
    pub(crate) fn new(framing: Framing, questions: &[Instance], budget: &Budget) -> Option<Family> {
        let first = questions.first()?;
        let game = &first.game;
        let is_general = matches!(framing, Framing::AnyParams | Framing::GivenParams);
        let is_sum = !is_general && !first.is_opening && first.parts.len() != 1;
        let scope = Scope {
            params: Params::Any,
            extent: if is_sum { Extent::Sum } else { Extent::Part },
            properties: Vec::new(),
        };
        let mut family = Family {
            game: game.clone(),
            scope,
            variables: Vec::new(),
            is_after_move: false,
            vocabulary: Vocabulary::Usual,
        };
        let mut inputs: Vec<Input> = (0..game.params.len())
            .filter(|&param| !game.is_derived(param))
            .map(Input::Param)
            .collect();
        let fields = 0..game.rules().fields.len();
        match first {
            _ if is_general => {}
            _ if first.is_opening => family.add(Property::Opening),
            _ if is_sum && !game.rules().is_numeric() => return None,
            _ if is_sum => inputs.extend(fields.map(Input::Parts)),
            _ => inputs.extend(fields.map(Input::Field)),
        }
        if game.rules().partisan && !is_general {
            family.add(Property::Mover(first.mover));
        }

        let mut varied = Vec::new();
        for input in inputs {
            let values = questions.iter().map(|question| question.input(input));
            let values: Vec<Value> = values.collect::<Option<_>>()?;
            match shape(input, &values[0]).filter(|_| !is_held(framing, game, input, &values)) {
                Some(shape) => {
                    varied.extend(family.describe(framing, input, shape, values, budget))
                }
                None => family.add(Property::Held(input, values[0].clone())),
            }
        }
        for (index, first) in varied.iter().enumerate() {
            for (other, second) in varied.iter().enumerate() {
                family.relate(framing, first, second, index.cmp(&other));
            }
        }
        family.variables = varied.into_iter().map(|given| given.variable).collect();
        if family
            .variables
            .iter()
            .all(|variable| !matches!(variable.input, Input::Param(_)))
        {
            family.scope.params = Params::Only(game.params.clone());
            family
                .scope
                .properties
                .retain(|property| !property.is_of_params());
        }
        if is_general {
            family.vary_fields();
        }
        let is_sound = is_general
            || questions
                .iter()
                .all(|question| family.scope.covers(question));
        (is_sound && !family.variables.is_empty()).then_some(family)
    }

    /// The instances that one move leaves from those of this family.
    pub(crate) fn after_move(&self) -> Family {
        Family {
            is_after_move: true,
            ..self.clone()
        }
    }

    /// Whether an option of a member is of another kind, and not just the other player's.
    pub(super) fn is_left_by(&self, option: &Instance) -> bool {
        let mut properties = self.scope.properties.iter();
        option.parts.len() == 1
            && properties
                .any(|property| !matches!(property, Property::Mover(_)) && !property.holds(option))
    }

    /// Whether the two have the same members.
    pub(crate) fn is_same(&self, other: &Family) -> bool {
        let kinds = |family: &Family| {
            Vec::from_iter(
                family
                    .variables
                    .iter()
                    .map(|own| (own.input, own.shape.clone(), own.is_signed)),
            )
        };
        self.scope == other.scope
            && self.is_after_move == other.is_after_move
            && self.vocabulary == other.vocabulary
            && kinds(self) == kinds(other)
    }

    pub(super) fn add(&mut self, property: Property) {
        if !self.scope.properties.contains(&property) {
            self.scope.properties.push(property);
        }
    }

    /// Each field, taking any value of its type.
    pub(super) fn any_fields(&self) -> Vec<Variable> {
        let variable = |(index, field): (usize, &Field)| Variable {
            input: Input::Field(index),
            shape: match field.kind {
                FieldKind::Number => Shape::Number,
                FieldKind::List | FieldKind::Bag => Shape::Numbers,
                FieldKind::Text => Shape::Text,
                kind if kind.has_text() => Shape::Words,
                _ => Shape::Lists,
            },
            is_signed: field.signed,
            length: 16,
            magnitude: i64::MAX,
            letters: letters(&self.game),
        };
        self.game
            .rules()
            .fields
            .iter()
            .enumerate()
            .map(variable)
            .collect()
    }

    fn vary_fields(&mut self) {
        for variable in self.any_fields() {
            if matches!(variable.shape, Shape::Text | Shape::Words) {
                self.add(Property::Letters(variable.input, variable.letters.clone()));
            }
            if let Input::Field(field) = variable.input
                && self.game.rules().fields[field].kind == FieldKind::Grid
            {
                self.add(Property::Rectangular(variable.input));
            }
            self.variables.push(variable);
        }
    }
}

/// Whether miniatures keep an input as the questions have it.
fn is_held(framing: Framing, game: &Game, input: Input, values: &[Value]) -> bool {
    let value = &values[0];
    let is_within = |most: i64| magnitude(value) <= Value::Int(most);
    let is_same = values.iter().all(|other| other == value);
    // A short list that the rules spell out, such as the steps of a knight, is part of the rules.
    let is_rule = matches!(input, Input::Param(param) if !game.is_given(param)) && is_within(32);
    is_same
        && match framing {
            Framing::GivenParams => true,
            Framing::AnyParams | Framing::Openings => !value.is_integer(),
            _ if matches!(input, Input::Parts(_)) => false,
            _ if !value.is_integer() && (is_rule || value.len() == Some(0)) => true,
            Framing::Bare | Framing::Broad => value.is_integer() && is_within(2),
            Framing::Narrow => is_within(if value.is_integer() { 12 } else { 8 }),
        }
}

/// Whether the rules look anything up by an item of a list, or by a variable that runs over one.
fn uses_items_as_places(game: &Game) -> bool {
    let rules = game.rules();
    let is_item = |expr: &Expr| expr.has(&mut |kind| matches!(kind, Kind::Index(_)));
    let mut looks_up = |kind: &Kind| matches!(kind, Kind::Index(operands) if is_item(&operands[1]));
    let has_counting_loop = |rule: &Rule| {
        let counts = |list: &Expr| matches!(list.kind, Kind::Range(_) | Kind::Call(..));
        rule.clauses
            .iter()
            .all(|clause| !matches!(clause, Clause::For(_, list) if !counts(list)))
    };
    let mut indexes = |kind: &Kind| matches!(kind, Kind::Index(_));
    rules.exprs().any(|expr| rules.reaches(expr, &mut looks_up))
        || !rules.moves.iter().all(has_counting_loop)
            && rules.exprs().any(|expr| rules.reaches(expr, &mut indexes))
}
