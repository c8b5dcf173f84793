//! What can be asked.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value as Json};

use super::read;
use crate::contest::emit::{self, Form, Language};
use crate::contest::flags::{Case, Cases, Flags};
use crate::message::say;
use crate::rules::{Error, Game, Position, brief};
use crate::solver::{Means, Player};

/// Reads a request from a JSON object, in which a null is a key left out. Adds the keys that the
/// request does not have to `ignored`.
pub(super) fn from_json<T: DeserializeOwned>(
    json: &Json,
    ignored: &mut Vec<String>,
) -> Result<T, Error> {
    let object = json
        .as_object()
        .ok_or_else(|| Error::new(say!("question-is-object")))?;
    let given = object.iter().filter(|(_, value)| !value.is_null());
    let given =
        serde::de::value::MapDeserializer::new(given.map(|(key, value)| (key.as_str(), value)));
    serde_ignored::deserialize(given, |key| ignored.push(key.to_string()))
        .map_err(|error: serde_json::Error| Error::new(error.to_string()))
}

/// The position that a question is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Sum {
    /// These independent parts.
    Parts(Vec<Position>),
    /// The `start` position, which is too large to build for this reason.
    Opening(Error),
}

impl Sum {
    /// What a question that gives no position is about.
    pub fn opening(game: &Game) -> Result<Sum, Error> {
        match game.start() {
            Ok(start) => Ok(Sum::Parts(vec![start])),
            Err(error) if error.limit().is_some() => Ok(Sum::Opening(error)),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn of_words(game: &Game, words: &[String]) -> Result<Sum, Error> {
        if words.is_empty() {
            Sum::opening(game)
        } else {
            read::parts(game, words).map(Sum::Parts)
        }
    }

    /// For what needs the position itself.
    pub(crate) fn into_parts(self) -> Result<Vec<Position>, Error> {
        match self {
            Sum::Parts(parts) => Ok(parts),
            Sum::Opening(error) => Err(error),
        }
    }
}

pub(super) fn player<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Player>, D::Error> {
    match Json::deserialize(source)?
        .as_str()
        .map(str::to_lowercase)
        .as_deref()
    {
        Some("left") => Ok(Some(Player::Left)),
        Some("right") => Ok(Some(Player::Right)),
        _ => Err(D::Error::custom(say!("bad-mover"))),
    }
}

/// One line of a batch. What its values mean depends on the game, so they stay JSON until that is known.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Question {
    params: Option<Json>,
    parts: Option<Json>,
    #[serde(deserialize_with = "player")]
    pub(super) mover: Option<Player>,
}

impl Question {
    /// The question, and the keys that were not understood.
    pub(super) fn read(json: &Json) -> (Result<Question, Error>, Vec<String>) {
        let mut ignored = Vec::new();
        (from_json(json, &mut ignored), ignored)
    }

    /// The question of a line that has no fault and no other keys, read in one pass.
    pub(super) fn of_line(line: &str) -> Option<Question> {
        let mut is_understood = line.trim_start().starts_with('{');
        let mut json = serde_json::Deserializer::from_str(line);
        let question = serde_ignored::deserialize(&mut json, |_| is_understood = false).ok()?;
        (is_understood && json.end().is_ok()).then_some(question)
    }

    /// The game with the question's params, and its position.
    pub fn posed(&self, game: &Game) -> Result<(Game, Sum), Error> {
        let game = match &self.params {
            Some(params) => read::with_params(game, params)?,
            None => game.clone(),
        };
        let sum = match &self.parts {
            Some(parts) => Sum::Parts(read::json_parts(&game, parts)?),
            None => Sum::opening(&game)?,
        };
        Ok((game, sum))
    }
}

/// Rules, and params as people type them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Source {
    rules: String,
    params: Map<String, Json>,
}

impl Source {
    /// A page keeps the params of rules that have since been edited, so unknown ones are passed over.
    pub(super) fn game(&self, graphs: read::Graphs) -> Result<Game, Error> {
        let mut game = Game::parse("rules", &self.rules)?;
        for (name, value) in &self.params {
            if game.param_index(name).is_ok() {
                let typed = value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned);
                game = read::set_param(&game, name, &typed, graphs)?;
            }
        }
        Ok(game)
    }
}

/// What is wanted beside an answer.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// Every best move.
    pub all_moves: bool,
    /// The length of the game.
    pub length: bool,
    /// An explanation.
    pub why: bool,
    /// The strategy, this many moves deep.
    pub tree: Option<usize>,
    /// The methods that may answer.
    pub by: Means,
}

impl Extras {
    /// Whether a law alone can give all that is wanted.
    pub(super) fn allow_routines(self) -> bool {
        let wants_more = self.all_moves || self.length || self.why || self.tree.is_some();
        !wants_more && self.by != Means::Search
    }
}

/// A claim to prove or refute.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Check {
    /// Without one, the game's `claim` lines.
    pub claim: Option<String>,
    /// Only the positions that meet this are tested.
    pub when: Option<String>,
    /// The claim is about every value of the integer params that meets `when`.
    pub all_params: bool,
}

fn language<'de, D: Deserializer<'de>>(source: D) -> Result<Language, D::Error> {
    match String::deserialize(source)?.to_lowercase().as_str() {
        "cpp" | "c++" => Ok(Language::Cpp),
        "python" | "py" => Ok(Language::Python),
        "rust" | "rs" => Ok(Language::Rust),
        other => Err(D::Error::unknown_variant(
            &brief(other),
            &["cpp", "python", "rust"],
        )),
    }
}

/// A stand-alone program to write.
#[derive(Clone, Debug, Deserialize)]
pub struct Emit {
    #[serde(deserialize_with = "language")]
    pub(crate) language: Language,
    /// Where there is no pattern, the program fills a table up to this.
    pub(crate) bound: Option<i64>,
    /// A case is a count of parts, and the parts.
    #[serde(default)]
    pub(crate) sum: bool,
    /// That count is of the numbers, and not of the parts.
    #[serde(default)]
    pub(crate) count_numbers: bool,
    #[serde(default)]
    pub(crate) layout: Cases,
    /// The answers for a win, a loss and a draw.
    pub(crate) words: Option<[String; 3]>,
    /// The name of a function to write in place of a whole program.
    pub(crate) function: Option<String>,
}

impl Emit {
    pub(super) fn flags(&self) -> Flags {
        Flags {
            cases: self.layout,
            case: Case::of(self.sum, self.count_numbers),
            words: self.words.clone(),
        }
    }

    pub(crate) fn request(&self) -> emit::Request {
        emit::Request {
            language: self.language,
            form: self.function.clone().map_or(Form::Program, Form::Function),
            bound: self.bound,
        }
    }
}
