//! Questions as JSON.

use serde_json::Value as Json;

use crate::message::say;
use crate::rules::{
    Class, Error, Evaluator, FieldKind, Game, Item, Position, Value, brief, for_reading, integer,
};

/// `wants_text` says whether a string at this depth of lists is text, and not an integer in quotes.
fn value(json: &Json, depth: usize, wants_text: &dyn Fn(usize) -> bool) -> Result<Value, Error> {
    let refuse = || Error::new(say!("not-a-value", found = brief(json)));
    match json {
        Json::Bool(holds) => Ok((*holds).into()),
        Json::Number(number) if let Some(small) = number.as_i64() => Ok(small.into()),
        Json::Number(number) => {
            let digits = number.to_string().replace("e+", "e");
            // A spreadsheet writes 3 as 3.0.
            let digits = digits.strip_suffix(".0").unwrap_or(&digits);
            let size = integer(digits.trim_start_matches('-')).map_err(|_| refuse())?;
            Ok(if digits.starts_with('-') {
                Value::Int(0).minus(&size)
            } else {
                size
            })
        }
        Json::String(text) if wants_text(depth) => Ok(text.as_str().into()),
        Json::String(digits) => Ok(super::value(digits)
            .ok()
            .filter(Value::is_integer)
            .unwrap_or_else(|| digits.as_str().into())),
        Json::Array(items) => items
            .iter()
            .map(|item| value(item, depth + 1, wants_text))
            .collect(),
        _ => Err(refuse()),
    }
}

fn has_text_at(default: &Value, depth: usize) -> bool {
    depth
        .checked_sub(1)
        .map_or(default.class() == Class::Text, |deeper| {
            default
                .as_list()
                .is_some_and(|items| items.iter().take(16).any(|item| has_text_at(item, deeper)))
        })
}

fn wrong(key: &str, shape: &str) -> Error {
    Error::new(say!("key-must-be", key, shape))
}

/// The game with the params of a JSON object.
pub(crate) fn with_params(game: &Game, params: &Json) -> Result<Game, Error> {
    let mut game = game.clone();
    for (name, given) in params
        .as_object()
        .ok_or_else(|| wrong("params", &say!("an-object")))?
    {
        let default = &game.params[game.param_index(name)?];
        game = game.with_param(name, value(given, 0, &|depth| has_text_at(default, depth))?)?;
    }
    Ok(game)
}

/// A list of strings may also be one string, as it is typed.
fn field_value(game: &Game, field: usize, json: &Json) -> Result<Value, Error> {
    let kind = game.rules().fields.get(field).map(|field| field.kind);
    match (json, kind.and_then(FieldKind::item)) {
        (Json::String(typed), Some(Item::Text)) => super::board::typed(game, typed),
        _ => value(json, 0, &|_| kind.is_some_and(FieldKind::has_text)),
    }
}

/// The positions of a JSON list.
pub(crate) fn parts(game: &Game, parts: &Json) -> Result<Vec<Position>, Error> {
    let budget = for_reading();
    let mut evaluator = Evaluator::new(game, &budget);
    let part = |part: &Json| {
        let fields = part
            .as_array()
            .ok_or_else(|| wrong("parts", &say!("positions-as-lists")))?
            .iter()
            .enumerate();
        let fields = fields
            .map(|(at, field)| field_value(game, at, field))
            .collect::<Result<_, _>>()?;
        game.checked(&mut evaluator, fields)
            .map_err(|fault| fault.into_error().within(game.source()))
    };
    let parts = parts
        .as_array()
        .ok_or_else(|| wrong("parts", &say!("list-of-positions")))?;
    parts.iter().map(part).collect()
}
