//! Questions as JSON.

use serde_json::Value as Json;

use crate::rules::{Class, Error, FieldKind, Game, Position, Value, brief, integer};
use crate::solver::Player;

/// `wants_text` says whether a string at this depth of lists is text, and not an integer in quotes.
fn value(json: &Json, depth: usize, wants_text: &dyn Fn(usize) -> bool) -> Result<Value, Error> {
    let refuse = || {
        Error::new(format!(
            "{} is not an integer, a string or a list",
            brief(json)
        ))
    };
    match json {
        Json::Bool(holds) => Ok((*holds).into()),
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

/// The game with the question's params, its parts and who is to move.
pub(crate) fn question(
    game: &Game,
    json: &Json,
) -> Result<(Game, Vec<Position>, Option<Player>), Error> {
    let wrong = |key: &str, shape: &str| Error::new(format!("`{key}` must be {shape}"));
    if !json.is_object() {
        return Err(Error::new(
            r#"a question is an object, such as {"parts": [[3, 5]]}"#,
        ));
    }
    let mut game = game.clone();
    if !json["params"].is_null() {
        for (name, given) in json["params"]
            .as_object()
            .ok_or_else(|| wrong("params", "an object"))?
        {
            let default = &game.params[game.param_index(name)?];
            game = game.with_param(name, value(given, 0, &|depth| has_text_at(default, depth))?)?;
        }
    }
    let mover = match (
        &json["mover"],
        json["mover"].as_str().map(str::to_lowercase).as_deref(),
    ) {
        (Json::Null, _) => None,
        (_, Some("left")) => Some(Player::Left),
        (_, Some("right")) => Some(Player::Right),
        _ => return Err(wrong("mover", r#""left" or "right""#)),
    };
    let budget = crate::budget::Budget::default();
    let mut evaluator = crate::rules::Evaluator::new(&game, &budget);
    let part = |part: &Json| {
        let is_text = |at: usize| {
            game.rules()
                .fields
                .get(at)
                .is_some_and(|field| field.kind == FieldKind::Text)
        };
        let fields = part
            .as_array()
            .ok_or_else(|| wrong("parts", "a list of positions, each a list of its fields"))?
            .iter()
            .enumerate();
        let fields = fields
            .map(|(at, field)| value(field, 0, &|_| is_text(at)))
            .collect::<Result<_, _>>()?;
        game.checked(&mut evaluator, fields)
            .map_err(|fault| fault.into_error().within(game.source()))
    };
    let parts = match &json["parts"] {
        Json::Null => vec![game.start()?],
        parts => parts
            .as_array()
            .ok_or_else(|| wrong("parts", "a list of positions"))?
            .iter()
            .map(part)
            .collect::<Result<_, _>>()?,
    };
    Ok((game, parts, mover))
}
