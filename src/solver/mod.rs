//! The front door: takes a question and a budget, picks the method, and gives an answer with its basis.

mod answer;
mod by_pattern;
mod by_relative;
mod by_search;
mod check;
mod find;
mod knowledge;
mod moves;
mod table;

use hashbrown::HashMap;

pub use answer::{Answer, Basis, Failure, Move, Player};
pub use check::Verdict;
pub use find::{Findings, Pattern};
pub(crate) use knowledge::Finding;

use crate::budget::{Budget, Stop};
use crate::exact::Exact;
use crate::rules::{Fault, Game, Position, Value};

/// Answers questions about one game. What it learns serves later questions.
pub struct Solver {
    game: Game,
    exact: Exact,
    knowledge: knowledge::Knowledge,
    /// `None` where the game has no such relative.
    relatives: HashMap<by_relative::Relation, Option<Solver>>,
    /// For many questions in a row: once a long search has failed, a conjecture comes before any other.
    pub(crate) is_brisk: bool,
    /// The size of the least position that a long search failed on.
    too_large: Option<(usize, Value, Value)>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game.source().name)
            .finish_non_exhaustive()
    }
}

/// A sum of positions, and who is to move.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) parts: &'a [Position],
    pub(crate) left: bool,
    pub(crate) wants_move: bool,
}

impl Solver {
    /// A solver that has computed nothing yet.
    pub fn new(game: &Game) -> Solver {
        Solver {
            game: game.clone(),
            exact: Exact::new(game),
            knowledge: Default::default(),
            relatives: HashMap::new(),
            is_brisk: false,
            too_large: None,
        }
    }

    /// The game that it answers for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who wins the sum of these positions with Left to move, and with which move.
    pub fn solve(&mut self, parts: &[Position], budget: &Budget) -> Result<Answer, Failure> {
        self.solve_for(Player::Left, parts, budget)
    }

    /// Like [`Solver::solve`], for either player to move.
    pub fn solve_for(
        &mut self,
        mover: Player,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        self.check_parts(parts)?;
        let question = Question {
            parts,
            left: mover == Player::Left,
            wants_move: true,
        };
        let mut answer = self.answer(question, budget)?;
        if matches!(answer.basis, Basis::Computed | Basis::Proved)
            && answer.grundy.is_none()
            && self.game.rules().has_grundy()
        {
            // The outcome came first, and the value may not be far behind.
            let seconds = if answer.basis == Basis::Computed {
                3.0
            } else {
                0.4
            };
            answer = self
                .by_worth(question, &budget.share(0.5, seconds))
                .ok()
                .flatten()
                .unwrap_or(answer);
        }
        self.annotate(question, &mut answer, &budget.with_grace(0.5));
        Ok(answer)
    }

    /// A position of another game must not reach generated code.
    fn check_parts(&self, parts: &[Position]) -> Result<(), Failure> {
        let fields = &self.game.rules().fields;
        let fits = |part: &Position| {
            part.0.len() == fields.len()
                && fields.iter().zip(&part.0).all(|(field, value)| {
                    field
                        .admit(value.clone())
                        .is_ok_and(|held| held.as_ref() == Some(value))
                })
        };
        if parts.iter().all(fits) {
            Ok(())
        } else {
            Err(crate::rules::Error::new("a position belongs to another game").into())
        }
    }

    /// About how many bytes its searches and tables hold.
    pub(crate) fn held(&self) -> usize {
        self.exact.held()
            + self
                .relatives
                .values()
                .flatten()
                .map(Solver::held)
                .sum::<usize>()
    }

    /// How each rule was computed so far.
    pub(crate) fn methods(&mut self) -> Vec<String> {
        let related = self
            .relatives
            .values_mut()
            .flatten()
            .flat_map(Solver::methods);
        let related: Vec<String> = related
            .map(|method| format!("for a simpler form of the game, {method}"))
            .collect();
        [self.exact.methods(), related].concat()
    }

    /// Tries a short search, a proved pattern, a search of a second or two, any pattern, and a search for the rest of the time.
    pub(crate) fn answer(
        &mut self,
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        if self.held() > budget.memory() / 2 {
            self.exact = Exact::new(&self.game);
            self.relatives.clear();
        }
        let size =
            question
                .parts
                .iter()
                .map(Position::size)
                .max()
                .unwrap_or((0, 0.into(), 0.into()));
        let is_huge = size.1 > Value::Int(1 << 32);
        let is_hopeless = self
            .too_large
            .as_ref()
            .is_some_and(|failed| size.0 >= failed.0 && size.1.plus(&size.1) >= failed.1);
        let is_far = self
            .too_large
            .as_ref()
            .is_some_and(|failed| size.0 >= failed.0 && size.1 > failed.1.plus(&failed.1));
        // Each stage gives an answer, or says why it gave up; a fault in the rules ends the question.
        let search = |this: &mut Solver, budget: &Budget, is_hasty: bool| {
            this.exact.is_hasty = is_hasty;
            let result = this.by_search(question, budget);
            this.exact.is_hasty = false;
            match result {
                Err(Fault::Error(error)) => Err(Failure::Invalid(error.within(this.game.source()))),
                other => Ok(other),
            }
        };
        if (size.1 > Value::Int(1 << 16) || question.parts.len() > 1000)
            && let Some(answer) = self.by_known_proof(question, budget)
        {
            return Ok(answer);
        }
        if let Ok(answer) = search(
            self,
            &budget.share(0.1, if is_far { 0.01 } else { 0.1 }),
            true,
        )? {
            return Ok(answer);
        }
        if let Some(answer) = self.by_side(question, &budget.share(0.7, 1e9)) {
            return Ok(answer);
        }
        let mut guessed = None;
        let is_guess_enough = is_far || self.is_brisk && self.too_large.is_some();
        let is_guessed_first = is_huge || is_hopeless || is_guess_enough;
        if is_guessed_first {
            guessed = self.by_pattern(question, &budget.share(0.6, 60.0));
        }
        if let Some(answer) =
            guessed.take_if(|answer| is_guess_enough || answer.basis == Basis::Proved)
        {
            return Ok(answer);
        }
        let seconds = if guessed.is_none() {
            1.8
        } else if is_hopeless {
            0.15
        } else {
            0.4
        };
        if let Ok(answer) = search(self, &budget.share(0.4, seconds), false)? {
            return Ok(answer);
        }
        if !is_guessed_first {
            guessed = self.by_pattern(question, &budget.share(0.5, 60.0));
        }
        if let Some(answer) = guessed {
            self.too_large = self.too_large.take().into_iter().chain([size]).min();
            return Ok(answer);
        }
        if let Some(answer) = self
            .by_tuple(question, &budget.share(0.8, 1e9))
            .or_else(|| self.by_period(question, &budget.share(0.7, 1e9)))
        {
            return Ok(answer);
        }
        search(self, budget, false)?.map_err(|fault| {
            let (cause, advice) = match fault {
                Fault::Stopped(Stop::Time) => (
                    Stop::Time.to_string(),
                    "raise --time-limit, or try a smaller position",
                ),
                Fault::Stopped(Stop::Memory) => (
                    Stop::Memory.to_string(),
                    "raise --memory-limit, or try a smaller position",
                ),
                other => (
                    other.into_error().within(self.game.source()).summary(),
                    "try a smaller position",
                ),
            };
            Failure::Unknown(format!(
                "{cause}, after a search that met {} positions, and no pattern was found; {advice}",
                self.exact.searched()
            ))
        })
    }
}
