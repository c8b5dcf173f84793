//! Many questions about one game, a line of JSON for each.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::{Extras, Question, Session, Solved, Unanswered, failure};
use crate::budget::Budget;
use crate::message::say;
use crate::rules::{Error, Game};
use crate::solver::{Failure, Player};
use crate::text::fold;

/// Answers questions that may each set the params, and keeps what it learned for the last few settings.
pub struct Batch {
    game: Game,
    /// Who moves, unless a question says.
    mover: Player,
    extras: Extras,
    /// The most recently used comes last.
    sessions: Vec<Session>,
}

/// The reply to one line.
#[non_exhaustive]
pub struct BatchReply {
    /// The answer, or why there is none.
    pub result: Result<Solved, Failure>,
    /// The keys of the line that were not understood.
    pub ignored: Vec<String>,
}

/// The JSON of the reply to a line.
#[derive(Serialize)]
pub(super) struct Keys<'a, T> {
    #[serde(flatten)]
    answered: Option<&'a T>,
    #[serde(flatten)]
    unanswered: Option<Unanswered>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    ignored: &'a [String],
}

impl<'a, T> Keys<'a, T> {
    pub(super) fn of(result: &'a Result<T, Failure>, ignored: &'a [String]) -> Keys<'a, T> {
        Keys {
            answered: result.as_ref().ok(),
            unanswered: result.as_ref().err().map(Unanswered::from),
            ignored,
        }
    }
}

impl Serialize for BatchReply {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Keys::of(&self.result, &self.ignored).serialize(out)
    }
}

/// A line that was typed with look-alikes of JSON's punctuation is read too.
pub(super) fn parse(number: usize, line: &str) -> Result<Json, Error> {
    serde_json::from_str(line).or_else(|error| {
        let folded: String = line.chars().map(fold).collect();
        serde_json::from_str(&folded).map_err(|_| {
            let cause = error.to_string().replace("line 1 ", "");
            Error::new(say!("not-json", number, cause, column = error.column()))
        })
    })
}

impl Batch {
    const MOST_SESSIONS: usize = 8;

    /// `mover` is for the questions that name none.
    pub fn new(game: &Game, mover: Player, extras: Extras) -> Batch {
        Batch {
            game: game.clone(),
            mover,
            extras,
            sessions: Vec::new(),
        }
    }

    /// Answers the line with this number, which counts from 1.
    pub fn answer(&mut self, number: usize, line: &str, budget: &Budget) -> BatchReply {
        let (question, ignored) = match parse(number, line) {
            Ok(json) => Question::read(&json),
            Err(error) => (Err(error), Vec::new()),
        };
        let result = question
            .map_err(failure)
            .and_then(|question| self.solve(&question, budget));
        BatchReply { result, ignored }
    }

    /// The session that answered last.
    pub fn latest(&mut self) -> Option<&mut Session> {
        self.sessions.last_mut()
    }

    fn solve(&mut self, question: &Question, budget: &Budget) -> Result<Solved, Failure> {
        let (game, sum) = question.posed(&self.game).map_err(failure)?;
        let mut session = self.take_session(&game);
        self.sessions
            .retain(|other| other.solver.held() < budget.memory() / 64);
        self.sessions
            .drain(..self.sessions.len().saturating_sub(Batch::MOST_SESSIONS - 1));
        let result = session.solve(
            &sum,
            question.mover.unwrap_or(self.mover),
            self.extras,
            budget,
        );
        self.sessions.push(session);
        result
    }

    fn take_session(&mut self, game: &Game) -> Session {
        let known = self
            .sessions
            .iter()
            .position(|session| session.game().params == game.params);
        match (known, self.sessions.last()) {
            (Some(at), _) => self.sessions.remove(at),
            (None, Some(previous)) => previous.for_params(game),
            (None, None) => Session::new(game),
        }
    }
}
