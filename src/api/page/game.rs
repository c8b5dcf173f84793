//! What the page needs to know of the rules to lay out its boxes and draw a position.

use serde_json::{Value as Json, json};

use super::{Reply, Request, problems};
use crate::exact::AXES;
use crate::rules::{Field, FieldKind, Game, Kind, Op, Position, Rules, Value, joined};

/// A longer param is neither shown in its box nor drawn.
const LONGEST_SHOWN: usize = 10_000;
const LONGEST_DRAWN: usize = 24;

/// A position to try first: the start, or small numbers that the rules allow.
fn sample(game: &Game) -> Option<Position> {
    let field = |numbers: &[i64], at: usize, field: &Field| match field.kind {
        FieldKind::Number => Value::from(numbers[at % numbers.len()]),
        FieldKind::Text => {
            let letters = crate::pattern::letters(game).into_iter().cycle();
            Value::Text(Vec::from_iter(letters.take(5)).into())
        }
        FieldKind::List | FieldKind::Bag => numbers.to_vec().into(),
        kind if kind.has_text() => {
            let letters = crate::pattern::letters(game);
            let free = letters.iter().find(|&&letter| letter == '.');
            let row = free.unwrap_or(&letters[0]).to_string().repeat(4);
            vec![row.as_str(); 3].into()
        }
        _ => numbers.windows(2).map(<[i64]>::to_vec).collect(),
    };
    let position = |numbers: &[i64]| {
        let fields = game.rules().fields.iter().enumerate();
        game.position(fields.map(|(at, kind)| field(numbers, at, kind)))
            .ok()
    };
    let samples: [&[i64]; 3] = [&[7, 12, 5], &[3, 5, 0, 2], &[4, 3, 1]];
    game.start()
        .ok()
        .or_else(|| samples.into_iter().find_map(position))
}

/// Whether play can evaluate something that passes `test`.
fn uses(rules: &Rules, mut test: impl FnMut(&Kind) -> bool) -> bool {
    rules.exprs().any(|expr| rules.reaches(expr, &mut test))
}

/// Whether a move takes the first item off a list and puts one on its end.
fn is_ring(rules: &Rules, field: usize) -> bool {
    let is_tail = |kind: &Kind| {
        matches!(kind, Kind::Slice(list, bounds) if list.is_field(field)
            && matches!(&**bounds, [Some(start), None, None] if start.number() == Some(1)))
    };
    uses(rules, |kind| {
        matches!(kind, Kind::Binary(Op::Add, sides)
            if is_tail(&sides[0].kind) && matches!(sides[1].kind, Kind::List(_)))
    })
}

/// Whether the rules look things up in a param, as in a graph or a row of prizes.
fn is_looked_up(rules: &Rules, param: usize) -> bool {
    uses(
        rules,
        |kind| matches!(kind, Kind::Index(operands) if matches!(operands[0].kind, Kind::Param(own) if own == param)),
    )
}

impl Request<'_> {
    pub(super) fn game(&mut self) -> Reply {
        let game = self.session.game();
        let rules = game.rules();
        let field = |(at, field): (usize, &Field)| {
            json!({
                "name": field.name,
                "kind": field.kind.name(),
                "signed": field.signed,
                "isRing": is_ring(rules, at),
            })
        };
        let param = |(at, (name, value)): (usize, (&str, &Value))| {
            let is_shown = value.len() <= Some(LONGEST_SHOWN);
            let is_small = |list: &Value| list.len() <= Some(LONGEST_DRAWN);
            let is_drawn = is_looked_up(rules, at)
                && is_small(value)
                && value.items().all(|item| is_small(&item));
            json!({
                "name": name,
                "value": if is_shown { value.to_string() } else { String::new() },
                "isNumber": value.is_integer(),
                "declared": game.declaration(at),
                "drawn": is_drawn.then_some(value),
            })
        };
        Ok(json!({
            "fields": Json::from_iter(rules.fields.iter().enumerate().map(field)),
            "params": Json::from_iter(game.params().enumerate().map(param)),
            "warnings": problems(game.warnings()),
            "sample": sample(game).map(|position| joined(position.words(), " ")),
            "fingerprint": game.fingerprint().to_string(),
            "scores": rules.scores(),
            "isPartisan": rules.partisan,
            "hasGrundy": rules.has_grundy(),
            "hasTable": rules.is_numeric() && rules.fields.len() <= AXES,
            "hasStart": rules.start.is_some(),
            "hasClaims": !rules.claims.is_empty(),
            "hasFormat": rules.format.input.is_some(),
        }))
    }
}
