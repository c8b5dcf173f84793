//! Requests that carry their own rules, as the page sends them. Nothing is kept from one to the next.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::request::{self, Source};
use super::{Check, Extras, Session, Sum, read};
use crate::budget::Budget;
use crate::catalogue::CATALOGUE;
use crate::exact::{self, Cell};
use crate::render::text;
use crate::rules::{Error, Fault, Field, FieldKind, Game, Position, Value, joined};
use crate::solver::{Basis, Count, Failure, Move, Player};

/// The most cells of a view, and the most moves that are listed.
const CELLS: usize = 1 << 18;
const MOVES: usize = 3000;

/// The keys that say where play stands.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Turn {
    parts: Option<Json>,
    /// As it is typed, where there are no `parts`.
    position: String,
    #[serde(deserialize_with = "request::player")]
    mover: Option<Player>,
}

impl Turn {
    fn sum(&self, game: &Game) -> Result<Sum, Error> {
        match &self.parts {
            Some(parts) => read::json_parts(game, parts).map(Sum::Parts),
            None => Sum::of_words(game, &read::words(&self.position)),
        }
    }
}

/// The keys of the topics that have no request of their own.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Details {
    /// Of a table, with spaces between.
    ranges: String,
    /// Whether each move is to be marked as a best one or not.
    judge: bool,
    /// Whether the player to move made the last move too.
    again: bool,
    /// What a table shows in place of the values.
    of: Option<Count>,
    /// The sum that a step leads to, as it is typed.
    to: String,
}

#[derive(Serialize)]
struct Problem {
    error: String,
    /// In the rules.
    place: Option<[usize; 2]>,
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Problem {
        let place = error.place().filter(|_| error.is_in_rules());
        Problem {
            error: error.summary(),
            place: place.map(|Range { start, end }| [start, end]),
        }
    }
}

#[derive(Serialize)]
struct DescribedMove<'a> {
    #[serde(flatten)]
    made: &'a Move,
    after: Vec<Position>,
    text: String,
    points: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<bool>,
}

fn described<'a>(parts: &[Position], made: &'a Move) -> DescribedMove<'a> {
    DescribedMove {
        made,
        after: made.apply(parts),
        text: text::change(parts, made),
        points: &made.points,
        best: None,
    }
}

#[derive(Serialize)]
struct View {
    cells: Vec<Option<Cell>>,
    basis: Basis,
}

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

struct Request<'a> {
    body: &'a Json,
    session: Session,
    budget: &'a Budget,
}

type Reply = Result<Json, Failure>;

/// One body holds the keys of several types, so none of them knows which keys are unknown.
fn keys<T: DeserializeOwned>(body: &Json) -> Result<T, Error> {
    request::from_json(body, &mut Vec::new())
}

impl Request<'_> {
    fn turn(&self) -> Result<(Sum, Player), Error> {
        let turn: Turn = keys(self.body)?;
        Ok((
            turn.sum(self.session.game())?,
            turn.mover.unwrap_or_default(),
        ))
    }

    fn game(&mut self) -> Reply {
        let game = self.session.game();
        let field = |field: &Field| {
            let kind = field.kind.name();
            json!({"name": field.name, "kind": kind, "signed": field.signed})
        };
        let param = |(name, value): (&str, &Value)| {
            let is_long = value.len() > Some(10_000);
            let shown = if is_long {
                String::new()
            } else {
                value.to_string()
            };
            json!({"name": name, "value": shown, "isNumber": value.is_integer()})
        };
        Ok(json!({
            "fields": Json::from_iter(game.rules().fields.iter().map(field)),
            "params": Json::from_iter(game.params().map(param)),
            "warnings": Vec::from_iter(game.warnings().iter().map(Problem::from)),
            "sample": sample(game).map(|position| joined(position.words(), " ")),
            "scores": game.rules().scores(),
            "hasFormat": game.rules().format.input.is_some(),
        }))
    }

    fn table(&mut self) -> Reply {
        let details: Details = keys(self.body)?;
        let ranges = details
            .ranges
            .split(' ')
            .map(read::range)
            .collect::<Result<Vec<_>, _>>()?;
        let sides = ranges
            .iter()
            .map(|range| range.end().abs_diff(*range.start()) as f64 + 1.0);
        if sides.product::<f64>() > CELLS as f64 {
            return Err(Error::new(format!("a view has at most {CELLS} cells")).into());
        }
        let (table, basis) = match details.of {
            Some(count) => self.session.table_of(count, &ranges, self.budget)?,
            None => self.session.table(&ranges, false, self.budget)?,
        };
        let cell = |index| table.get(&table.grid.position(index)[..ranges.len()]);
        let cells = (0..table.grid.volume()).map(cell).collect();
        Ok(json!(View { cells, basis }))
    }

    fn moves(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let parts = sum.into_parts()?;
        let left = mover == Player::Left;
        let solver = &mut self.session.solver;
        let (moves, is_complete) = solver
            .first_moves(&parts, left, MOVES, self.budget)
            .map_err(Fault::into_failure)?;
        let mut listed = Vec::from_iter(moves.iter().map(|made| described(&parts, made)));
        let details: Details = keys(self.body)?;
        if moves.is_empty() && is_complete {
            let turn = exact::Turn {
                left,
                is_again: details.again,
            };
            let (outcome, lead) = solver.result(&parts, turn, self.budget)?;
            let end = json!({"outcome": outcome, "lead": lead});
            return Ok(json!({"parts": parts, "moves": [], "complete": true, "end": end}));
        }
        if details.judge {
            let answer = solver.solve_for(mover, &parts, self.budget)?;
            let (best, _) = solver.best_moves(&parts, left, &answer, self.budget)?;
            for listed in &mut listed {
                listed.best = Some(best.contains(listed.made));
            }
        }
        Ok(json!({"parts": parts, "moves": listed, "complete": is_complete}))
    }

    fn solve(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let mut extras: Extras = keys(self.body)?;
        // The page asks for it whatever the game.
        extras.length &= !self.session.game().rules().scores();
        let mut solved = self.session.solve(&sum, mover, extras, self.budget)?;
        let why = solved.why.take();
        let parts = solved.parts.as_deref();
        let best = parts
            .zip(solved.answer.best_move.as_ref())
            .map(|(parts, best)| described(parts, best));
        let position = text::position(parts);
        Ok(
            json!({"answer": solved, "position": position, "drawing": solved.drawing, "best": best, "why": why}),
        )
    }

    /// The move to a typed sum.
    fn step(&mut self) -> Reply {
        let (sum, mover) = self.turn()?;
        let parts = sum.into_parts()?;
        let details: Details = keys(self.body)?;
        let typed = read::parts(self.session.game(), &read::words(&details.to))?;
        let made =
            self.session
                .solver
                .move_to_sum(&parts, mover == Player::Left, &typed, self.budget);
        let made = made
            .ok_or_else(|| Error::new(format!("no legal move leads to {}", text::sum(&typed))))?;
        Ok(json!(described(&parts, &made)))
    }

    fn find(&mut self) -> Reply {
        Ok(json!(self.session.find(self.budget)))
    }

    fn check(&mut self) -> Reply {
        let mut request: Check = keys(self.body)?;
        request.when.take_if(|when| when.trim().is_empty());
        let checked = self.session.check(&request, &|| self.budget.clone())?;
        let mut reply = json!(checked);
        reply["text"] = self.session.explain(&checked, self.budget).into();
        Ok(reply)
    }

    fn emit(&mut self) -> Reply {
        Ok(json!({"code": self.session.emit(&keys(self.body)?, self.budget)?}))
    }
}

/// Answers a request whose `body` has the `rules`, any `params` as they are typed, and the keys of
/// its topic: `catalogue`, `game`, `table`, `moves`, `solve`, `step`, `find`, `check` or `emit`.
/// A reply that failed has the key `error`. `None` for any other topic.
pub fn respond(topic: &str, body: &Json, budget: &Budget) -> Option<Json> {
    let work = match topic {
        "catalogue" => {
            let entries = CATALOGUE.iter();
            return Some(entries.map(|entry| json!({"name": entry.name, "aliases": entry.aliases, "rules": entry.text})).collect());
        }
        "game" => Request::game,
        "table" => Request::table,
        "moves" => Request::moves,
        "solve" => Request::solve,
        "step" => Request::step,
        "find" => Request::find,
        "check" => Request::check,
        "emit" => Request::emit,
        _ => return None,
    };
    let reply = || {
        let session = Session::new(&keys::<Source>(body)?.game(keys(body)?)?);
        work(&mut Request {
            body,
            session,
            budget,
        })
    };
    Some(match reply() {
        Ok(reply) => reply,
        Err(Failure::Invalid(error)) => json!(Problem::from(&error)),
        Err(unknown) => json!({"error": unknown.to_string()}),
    })
}
