//! The conditions on params and fields under which something is proved.

use std::sync::Arc;

use crate::pattern::{Extent, Guard, Input, Instance, Params, Phrase, Property, Quantity, Scope};
use crate::rules::{Cmp, Expr, FieldKind, Game, Kind, Template, Value, for_reading};

type ItemTest = fn(&[i64]) -> bool;

/// What may be asked of one integer or list, and of two, from the narrowest to the widest. None can fail.
const OF_PARAM: [&str; 6] = [
    "A % 2 == 0",
    "A % 2 == 1",
    "A >= 3",
    "A >= 2",
    "A >= 1",
    "A >= 0",
];
const OF_NUMBER: [&str; 8] = [
    "A == 0",
    "A <= 1",
    "A % 2 == 0",
    "A % 2 == 1",
    "A >= 2",
    "A >= 1",
    "A >= 0",
    "A >= -1",
];
const OF_NUMBERS: [&str; 3] = ["A == B", "A < B", "A <= B"];
const OF_LENGTH: [&str; 5] = [
    "len(A) % 2 == 0",
    "len(A) % 2 == 1",
    "len(A) >= 3",
    "len(A) >= 2",
    "len(A) >= 1",
];
/// Each with the same test in Rust, which is much quicker on a long list of integers.
const OF_ITEMS: [(&str, ItemTest); 5] = [
    ("all(x <= 1 for x in A)", |all| all.iter().all(|&x| x <= 1)),
    ("all(x < y for x, y in zip(A, A[1:]))", |all| {
        all.is_sorted_by(|x, y| x < y)
    }),
    ("all(x <= y for x, y in zip(A, A[1:]))", |all| {
        all.is_sorted()
    }),
    ("all(x >= 1 for x in A)", |all| all.iter().all(|&x| x >= 1)),
    ("all(x >= 0 for x in A)", |all| all.iter().all(|&x| x >= 0)),
];
const OF_PLACE: [&str; 2] = ["A < len(B)", "A <= len(B)"];

/// A condition of a scope, exactly as it was proved.
struct Condition {
    expr: Expr,
    inputs: Vec<Input>,
}

impl Guard for Condition {
    fn holds(&self, instance: &Instance) -> bool {
        instance
            .evaluate(&self.expr, &for_reading())
            .is_some_and(|own| own.is_true())
    }

    fn expr(&self) -> Option<Expr> {
        Some(self.expr.clone())
    }

    fn phrase(&self, game: &Game) -> Phrase {
        Phrase::of(game, &self.expr)
    }

    fn inputs(&self) -> Vec<Input> {
        self.inputs.clone()
    }
}

/// The params that an expression reads, and then the fields.
pub(super) fn inputs(game: &Game, expr: &Expr) -> Vec<Input> {
    let is_read = |input: &Input| {
        game.rules()
            .reaches(expr, &mut |kind| match (kind, *input) {
                (Kind::Param(own), Input::Param(other))
                | (Kind::Field(own), Input::Field(other)) => *own == other,
                // Who moves is no matter of the params alone.
                (Kind::Mover(_), Input::Field(0)) => true,
                _ => false,
            })
    };
    game.inputs().into_iter().filter(is_read).collect()
}

/// The instances that meet the conditions, and whose params are the game's unless they are `varied`.
pub(super) fn scope(game: &Game, varied: &[usize], conditions: &[Expr]) -> Scope {
    let passes = conditions.iter().map(|expr| {
        Property::Passes(Arc::new(Condition {
            expr: expr.clone(),
            inputs: inputs(game, expr),
        }))
    });
    if varied.is_empty() {
        return Scope::of(game).with(passes);
    }
    let held = (0..game.params.len()).filter(|own| !varied.contains(own));
    let held = held.map(|own| Property::Held(Input::Param(own), game.params[own].clone()));
    Scope {
        params: Params::Any,
        extent: Extent::Part,
        properties: held.chain(passes).collect(),
    }
}

/// That each varied param which follows from others has the value that they give it.
pub(super) fn derivations(game: &Game, varied: &[usize]) -> Vec<Expr> {
    let derived = varied.iter().filter(|&&own| game.is_derived(own));
    let body = |param: usize| game.rules().params[param].body.clone();
    derived
        .map(|&own| Expr::from(Kind::Param(own)).compare(Cmp::Eq, body(own)))
        .collect()
}

/// The conditions of a scope on fields that the usual ones cannot say.
fn unusual(game: &Game, scope: &Scope) -> Vec<Expr> {
    let is_unusual = |property: &&Property| match property {
        Property::Letters(..) | Property::Passes(_) | Property::Held(Input::Field(_), _) => true,
        Property::AtMost(Quantity::Greatest(input), Quantity::Zero, _) => {
            game.depth_of(*input) == 0
        }
        _ => false,
    };
    scope
        .properties
        .iter()
        .filter(is_unusual)
        .filter_map(|own| own.expr(game))
        .collect()
}

/// The conditions that a domain may be made of, the narrowest first: those of a scope, and the usual
/// ones that every anchor meets.
pub(super) fn candidates(
    game: &Game,
    varied: &[usize],
    scope: &Scope,
    anchors: &[Instance],
) -> Vec<Expr> {
    let rules = game.rules();
    let params = varied.iter().map(|&own| Input::Param(own));
    let inputs = (0..rules.fields.len()).map(Input::Field).chain(params);
    let (numbers, lists): (Vec<Input>, Vec<Input>) =
        inputs.partition(|&own| game.depth_of(own) == 0);
    let mut usual = Vec::new();
    let budget = for_reading();
    let mut add = |text: &'static str, inputs: &[Input], test: Option<ItemTest>| {
        let operands = Vec::from_iter(inputs.iter().filter_map(|own| own.expr()));
        let expr = Template::new(text).fill(&operands);
        let meets = |anchor: &Instance| {
            let quickly = test.and_then(|test| {
                let list = anchor.input(inputs[0])?;
                let items = list.as_list()?.iter().map(Value::as_i64);
                Some(test(&items.collect::<Option<Vec<_>>>()?))
            });
            let slowly = || {
                anchor
                    .evaluate(&expr, &budget)
                    .is_some_and(|own| own.is_true())
            };
            quickly.unwrap_or_else(slowly)
        };
        if anchors.iter().all(meets) {
            usual.push(expr);
        }
    };
    for &own in &numbers {
        for &other in numbers.iter().filter(|&&other| other != own) {
            for text in OF_NUMBERS {
                add(text, &[own, other], None);
            }
        }
        for &list in &lists {
            for text in OF_PLACE {
                add(text, &[own, list], None);
            }
        }
    }
    for &list in &lists {
        let is_text = match list {
            Input::Field(field) => rules.fields[field].kind == FieldKind::Text,
            _ => anchors
                .iter()
                .any(|own| own.input(list).is_some_and(|own| own.as_text().is_some())),
        };
        for text in OF_LENGTH {
            add(text, &[list], None);
        }
        for (text, test) in OF_ITEMS.into_iter().filter(|_| !is_text) {
            add(text, &[list], Some(test));
        }
    }
    for &own in &numbers {
        let texts: &[&str] = match own {
            Input::Param(_) => &OF_PARAM,
            _ => &OF_NUMBER,
        };
        for text in texts {
            add(text, &[own], None);
        }
    }
    let mut candidates = [unusual(game, scope), usual].concat();
    candidates.retain(|own| rules.can_print(own));
    candidates
}
