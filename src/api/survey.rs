//! The patterns of many games, a line of JSON for each.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::batch::parse;
use super::request::from_json;
use super::{Found, Session, failure, read};
use crate::budget::Budget;
use crate::message::say;
use crate::rules::{Error, Game};
use crate::solver::Failure;

/// One line of a survey.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    game: Option<String>,
    rules: Option<String>,
    params: Option<Json>,
}

/// The reply to one line of a survey.
#[non_exhaustive]
pub struct SurveyReply {
    /// The patterns, or why none was sought.
    pub result: Result<Found, Failure>,
    /// The keys of the line that were not understood.
    pub ignored: Vec<String>,
}

impl Serialize for SurveyReply {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        super::batch::Keys::of(&self.result, &self.ignored).serialize(out)
    }
}

impl Line {
    fn game(&self, usual: Option<&Game>) -> Result<Game, Error> {
        let game = match (&self.game, &self.rules, usual) {
            (Some(_), Some(_), _) => {
                return Err(Error::new(say!("game-or-rules")));
            }
            (Some(name), ..) => Game::named(name)?,
            (_, Some(rules), _) => Game::parse("rules", rules)?,
            (.., Some(usual)) => usual.clone(),
            _ => {
                return Err(Error::new(say!("line-without-game")));
            }
        };
        self.params
            .as_ref()
            .map_or(Ok(game.clone()), |params| read::with_params(&game, params))
    }
}

/// Finds the patterns for the line with this number, which counts from 1. `usual` is the game of a
/// line that names none. Nothing is kept from line to line, so a survey may be split in any way.
pub fn survey(number: usize, line: &str, usual: Option<&Game>, budget: &Budget) -> SurveyReply {
    survey_with(number, line, usual, &Ok, budget)
}

/// The same for a game that is made from that of the line.
pub(crate) fn survey_with(
    number: usize,
    line: &str,
    usual: Option<&Game>,
    change: &dyn Fn(Game) -> Result<Game, Error>,
    budget: &Budget,
) -> SurveyReply {
    let mut ignored = Vec::new();
    let line = parse(number, line).and_then(|json| from_json::<Line>(&json, &mut ignored));
    let game = line.and_then(|line| line.game(usual)).and_then(change);
    SurveyReply {
        result: game
            .map(|game| Session::new(&game).find(budget))
            .map_err(failure),
        ignored,
    }
}
