//! Requests that carry their own rules, as the page sends them. Nothing is kept from one to the next.

mod game;
mod play;
mod questions;
mod views;

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::request::{self, Source};
use super::{Session, Sum, read};
use crate::budget::Budget;
use crate::catalogue::{CATALOGUE, PROBLEMS, translated};
use crate::message::{Audience, Locale, Medium};
use crate::rules::{Error, Game};
use crate::solver::{Failure, Player};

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

fn problems(warnings: &[Error]) -> Vec<Problem> {
    warnings.iter().map(Problem::from).collect()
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
    /// Of a typed position that can be read in two ways.
    fn doubts(&self) -> Result<Vec<Error>, Error> {
        let typed = read::words(&keys::<Turn>(self.body)?.position);
        Ok(read::other_readings(self.session.game(), &typed))
    }

    fn turn(&self) -> Result<(Sum, Player), Error> {
        let turn: Turn = keys(self.body)?;
        Ok((
            turn.sum(self.session.game())?,
            turn.mover.unwrap_or_default(),
        ))
    }
}

fn catalogue() -> Json {
    let entries = CATALOGUE.iter();
    entries
        .map(|entry| json!({"name": entry.name, "aliases": entry.aliases, "rules": translated(entry.name, entry.text)}))
        .collect()
}

fn built_in_problems() -> Json {
    let mut problems = PROBLEMS.to_vec();
    problems.dedup_by_key(|(_, rules)| *rules);
    let entry =
        |(name, rules)| json!({"name": name, "aliases": [], "rules": translated(name, rules)});
    problems.into_iter().map(entry).collect()
}

/// Answers a request whose `body` has the `rules`, any `params` as they are typed, and the keys of
/// its topic: `game`, `table`, `list`, `moves`, `solve`, `value`, `step`, `find`, `check`, `emit` or `judge`.
/// `catalogue` and `problems` list what is built in, and `expression` values its `text`. A reply that failed has the key `error`.
/// `None` for any other topic. Its words are English, unless `locale` is `"zh"`.
pub fn respond(topic: &str, body: &Json, budget: &Budget) -> Option<Json> {
    let audience = Audience {
        locale: Locale::deserialize(&body["locale"]).unwrap_or_default(),
        medium: Medium::Page,
    };
    audience.during(|| reply_to(topic, body, budget))
}

fn reply_to(topic: &str, body: &Json, budget: &Budget) -> Option<Json> {
    let work = match topic {
        "catalogue" => return Some(catalogue()),
        "problems" => return Some(built_in_problems()),
        "game" => Request::game,
        "table" => Request::table,
        "list" => Request::list,
        "moves" => Request::moves,
        "solve" => Request::solve,
        "value" => Request::value,
        "expression" => return Some(written(questions::expression(body, budget))),
        "step" => Request::step,
        "find" => Request::find,
        "check" => Request::check,
        "emit" => Request::emit,
        "judge" => Request::judge,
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
    Some(written(reply()))
}

fn written(reply: Reply) -> Json {
    match reply {
        Ok(reply) => reply,
        Err(Failure::Invalid(error)) => json!(Problem::from(&error)),
        Err(unknown) => json!({"error": unknown.to_string(), "isUnknown": true}),
    }
}
