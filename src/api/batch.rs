//! Many questions about one game, a line of JSON for each.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::{Extras, Question, Session, Solved, Sum, Unanswered, failure};
use crate::budget::{Budget, MILLION};
use crate::message::say;
use crate::rules::{Error, Game, Position};
use crate::solver::{Answer, Failure, Player, Routine};
use crate::text::fold;

/// Answers questions that may each set the params, and keeps what it learned for the last few settings.
pub struct Batch {
    game: Game,
    /// Who moves, unless a question says.
    mover: Player,
    extras: Extras,
    /// The most recently used comes last.
    sessions: Vec<Session>,
    /// From the last proofs that answers were read from.
    routines: Vec<Routine>,
    toil: Toil,
}

/// The work on the lines that no routine answered, since a law was last sought for them.
#[derive(Default)]
struct Toil {
    lines: u64,
    fuel: u64,
    /// How many of them needed a proof for their own params.
    new_proofs: u64,
    searches: u32,
}

impl Toil {
    /// The fuel for seeking a law, if the lines so far suggest that it will be repaid.
    fn take_search(&mut self) -> Option<u64> {
        let patience = 1_u64.checked_shl(2 * self.searches)?;
        let is_due = self.new_proofs >= 4 * patience
            || self.lines >= 32
                && self.fuel / self.lines > MILLION / 10
                && self.fuel / patience > 300 * MILLION;
        is_due.then(|| {
            *self = Toil {
                searches: self.searches + 1,
                ..Toil::default()
            };
            1500 * MILLION
        })
    }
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
    const MOST_ROUTINES: usize = 4;

    /// `mover` is for the questions that name none.
    pub fn new(game: &Game, mover: Player, extras: Extras) -> Batch {
        Batch {
            game: game.clone(),
            mover,
            extras,
            sessions: Vec::new(),
            routines: Vec::new(),
            toil: Toil::default(),
        }
    }

    /// Answers the line with this number, which counts from 1.
    pub fn answer(&mut self, number: usize, line: &str, budget: &Budget) -> BatchReply {
        self.answer_or_warn(number, line, budget, &mut || {})
    }

    /// Likewise. If the answer may take a while, it first calls `before_work`.
    pub(crate) fn answer_or_warn(
        &mut self,
        number: usize,
        line: &str,
        budget: &Budget,
        before_work: &mut dyn FnMut(),
    ) -> BatchReply {
        let (question, ignored) = match Question::of_line(line) {
            Some(question) => (Ok(question), Vec::new()),
            None => match parse(number, line) {
                Ok(json) => Question::read(&json),
                Err(error) => (Err(error), Vec::new()),
            },
        };
        let result = question.map_err(failure).and_then(|question| {
            let (game, sum) = question.posed(&self.game).map_err(failure)?;
            let mover = question.mover.unwrap_or(self.mover);
            if let Sum::Parts(parts) = &sum
                && let Some(answer) = self.by_routine(&game, parts, mover, budget)
            {
                return Ok(Solved::of(&game, sum.into_parts().ok(), mover, answer));
            }
            before_work();
            self.solve(&game, &sum, mover, budget)
        });
        BatchReply { result, ignored }
    }

    fn by_routine(
        &mut self,
        game: &Game,
        parts: &[Position],
        mover: Player,
        budget: &Budget,
    ) -> Option<Answer> {
        let mut routines = self.routines.iter_mut().rev();
        routines.find_map(|routine| routine.answer(game, parts, mover, budget))
    }

    fn keep(&mut self, new: Routine) {
        if !self.routines.iter().any(|known| known.is_same(&new)) {
            let dropped = self.routines.len().saturating_sub(Batch::MOST_ROUTINES - 1);
            self.routines.drain(..dropped);
            self.routines.push(new);
            self.toil.new_proofs += 1;
        }
    }

    /// Keeps the proof that a line was answered from, and seeks a law if lines keep needing work.
    fn learn_from(&mut self, answer: &Answer, session: &mut Session, work: u64, budget: &Budget) {
        if let Some(routine) = Routine::after(answer, session.game()) {
            self.keep(routine);
        }
        self.toil.lines += 1;
        self.toil.fuel = self.toil.fuel.saturating_add(work);
        if let Some(fuel) = self.toil.take_search()
            && let Some(routine) = Routine::seek(&mut session.solver, &budget.with_fuel(fuel))
        {
            self.keep(routine);
        }
    }

    /// The session that answered last.
    pub fn latest(&mut self) -> Option<&mut Session> {
        self.sessions.last_mut()
    }

    fn solve(
        &mut self,
        game: &Game,
        sum: &Sum,
        mover: Player,
        budget: &Budget,
    ) -> Result<Solved, Failure> {
        let mut session = self.take_session(game);
        self.sessions
            .retain(|other| other.solver.held() < budget.memory() / 64);
        self.sessions
            .drain(..self.sessions.len().saturating_sub(Batch::MOST_SESSIONS - 1));
        let metered = budget.with_fuel(u64::MAX);
        let result = session.solve(sum, mover, self.extras, &metered);
        if let Ok(solved) = &result
            && self.extras.allow_routines()
        {
            self.learn_from(solved.answer(), &mut session, metered.spent(), budget);
        }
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
