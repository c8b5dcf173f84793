//! The front door: takes a question and a budget, runs the methods, and gives an answer with its basis.

mod annotate;
mod answer;
mod apply;
mod check;
mod counting;
mod extended;
mod find;
mod goal;
mod knowledge;
mod lessons;
mod methods;
mod moves;
mod observe;
mod routine;
mod schedule;
mod table;
mod totals;
mod values;
mod winning;

pub use answer::{Answer, Basis, Failure, Move, Player};
#[cfg(feature = "cli")]
pub(crate) use apply::hinted_move;
pub(crate) use apply::read_law;
pub use check::Verdict;
pub use counting::Count;
pub use find::{Findings, Pattern};
pub use goal::Means;
pub(crate) use goal::Reach;
pub(crate) use knowledge::Finding;
pub(crate) use routine::Routine;
pub use totals::Totals;
pub(crate) use values::{Addition, Play, ShownTerm};
pub use values::{Mixed, Valuation};

use goal::{Asked, Goal, Origin, Wanted};
use lessons::Lessons;
use methods::{METHODS, Method};
use schedule::Agenda;

use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{Exact, Keeper};
use crate::message::{messages, say};
use crate::pattern::Instance;
use crate::reduce::Relation;
use crate::rules::{Fault, Game, Position};

/// Answers questions about one game. What it learns serves later questions.
pub struct Solver {
    game: Game,
    exact: Exact,
    cells: methods::CellWork,
    values: values::ValueWork,
    /// Where those values are kept, unless the solver serves a mixed sum.
    stores: Option<Box<values::Stores>>,
    means: Means,
    keeper: Option<Box<dyn Keeper>>,
    /// One for each row of the table.
    methods: Vec<Box<dyn Method>>,
    knowledge: knowledge::Knowledge,
    lessons: Lessons,
    /// `None` where the game has no such relative.
    relatives: Vec<(Relation, Option<Solver>)>,
    /// The `start` position, once it has been looked at.
    start: Option<Option<Position>>,
    /// For the present question: the limit that ended its search, and the positions met by then.
    search_limit: Option<(Fault, usize)>,
    /// For the present question: a law was found, and not trusted there.
    has_doubted: bool,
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

impl Question<'_> {
    /// One that needs no move.
    pub(crate) fn of(parts: &[Position], left: bool) -> Question<'_> {
        Question {
            parts,
            left,
            wants_move: false,
        }
    }
}

messages! {
    /// Why there is no answer.
    enum GaveUp {
        Whole { cause: String, searched: usize, patterns: Box<GaveUp>, advice: Box<GaveUp> },
        Unbuilt { cause: String, patterns: Box<GaveUp> },
        NoValue { stop: Stop, advice: Box<GaveUp> },
        NoPattern,
        PatternsUnfinished,
        PatternsNotSought,
        PatternInDoubt,
        MoreTime,
        MoreMemory,
        MoreFuel,
        Smaller,
    }
}

impl GaveUp {
    fn advice(cause: &Fault) -> GaveUp {
        match cause {
            Fault::Stopped(Stop::Time) => GaveUp::MoreTime,
            Fault::Stopped(Stop::Memory) => GaveUp::MoreMemory,
            Fault::Stopped(Stop::Fuel) => GaveUp::MoreFuel,
            _ => GaveUp::Smaller,
        }
    }
}

messages! {
    /// What `--verbose` says of the methods.
    enum Worked {
        OnRelative { method: String },
    }
}

/// The most simpler forms of a game that are kept.
const RELATIVES: usize = 12;

impl Solver {
    /// A solver that has computed nothing yet.
    pub fn new(game: &Game) -> Solver {
        Solver::with_lessons(game, Lessons::default())
    }

    fn with_lessons(game: &Game, lessons: Lessons) -> Solver {
        Solver {
            game: game.clone(),
            exact: Exact::new(game),
            cells: Default::default(),
            values: Default::default(),
            stores: None,
            means: Means::Any,
            keeper: None,
            methods: METHODS.iter().map(|row| (row.new)()).collect(),
            knowledge: Default::default(),
            lessons,
            relatives: Vec::new(),
            start: None,
            search_limit: None,
            has_doubted: false,
        }
    }

    /// A solver for the same rules with other params. The two share the laws that cover both.
    pub(crate) fn for_params(&self, game: &Game) -> Solver {
        Solver::with_lessons(game, self.lessons.clone())
    }

    /// Becomes a solver for those params, unless it is one already.
    pub(crate) fn turn_to(&mut self, game: &Game) {
        if self.game.params != game.params {
            *self = self.for_params(game);
        }
    }

    /// Limits the methods that answer its questions from now on.
    pub fn set_means(&mut self, means: Means) {
        self.means = means;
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
        let instance = self.instance(mover, parts);
        let mut answer = self.settle(
            Asked::new(instance, Wanted::Everything, Origin::User),
            budget,
        )?;
        let question = Question {
            parts,
            left: mover == Player::Left,
            wants_move: true,
        };
        self.annotate(question, &mut answer, &budget.for_finishing(500 * MILLION));
        if answer.basis == Basis::Computed && answer.score.is_some() {
            let budget = budget.for_finishing(counting::UNASKED_TOTAL);
            answer.total = self.own_total(parts, question.left, &answer, &budget).ok();
        }
        Ok(answer)
    }

    /// Who wins from a `start` that is too large to build, for the reason given.
    pub(crate) fn solve_unbuilt(
        &mut self,
        mover: Player,
        reason: &crate::Error,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        let instance = Instance {
            game: self.game.clone(),
            parts: Vec::new(),
            mover,
            is_opening: true,
        };
        self.settle(Asked::new(instance, Wanted::Outcome, Origin::User), budget)
            .map_err(|failure| match failure {
                Failure::Unknown(_) => {
                    let patterns = self.state_of_patterns(budget.check().err()).into();
                    Failure::Unknown(
                        GaveUp::Unbuilt {
                            cause: reason.summary(),
                            patterns,
                        }
                        .to_string(),
                    )
                }
                invalid => invalid,
            })
    }

    /// Like [`Solver::solve_for`], without the extras that only a user's own question is worth.
    pub(crate) fn answer(
        &mut self,
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        let mover = if question.left {
            Player::Left
        } else {
            Player::Right
        };
        let wanted = if question.wants_move {
            Wanted::Move
        } else {
            Wanted::Outcome
        };
        let instance = self.instance(mover, question.parts);
        self.settle(Asked::new(instance, wanted, Origin::User), budget)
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
            Err(crate::rules::Error::new(say!("foreign-position")).into())
        }
    }

    fn instance(&mut self, mover: Player, parts: &[Position]) -> Instance {
        let game = &self.game;
        let is_opening = match parts {
            [only] => self.start.get_or_insert_with(|| game.start().ok()).as_ref() == Some(only),
            _ => false,
        };
        let mover = if game.rules().partisan {
            mover
        } else {
            Player::Left
        };
        Instance {
            game: game.clone(),
            parts: parts.to_vec(),
            mover,
            is_opening,
        }
    }

    fn settle(&mut self, asked: Asked, budget: &Budget) -> Result<Answer, Failure> {
        if self.held() > budget.memory() / 2 {
            self.exact = Exact::new(&self.game);
            self.cells = Default::default();
            self.forget_values();
            self.relatives.clear();
        }
        self.search_limit = None;
        self.has_doubted = false;
        self.knowledge.offered.clear();
        if !self.game.rules().is_basic() {
            return self.settle_extended(&asked, budget);
        }
        let mut agenda = Agenda::new(Goal::Answer(asked));
        let stop = match agenda.run(self, budget) {
            Ok(()) => None,
            Err(Fault::Stopped(stop)) => Some(stop),
            // An error that only the search for the Grundy value meets does not touch the outcome.
            Err(_) if agenda.best().is_some_and(Answer::is_certain) => None,
            Err(Fault::Error(error)) => return Err(error.within(self.game.source()).into()),
            Err(limit) => {
                self.search_limit = Some((limit, self.exact.searched()));
                None
            }
        };
        let mut answer = agenda.finish(self).ok_or_else(|| self.failure(stop))?;
        answer.pattern = answer.sentence.as_ref().map(ToString::to_string);
        Ok(answer)
    }

    fn state_of_patterns(&self, stop: Option<Stop>) -> GaveUp {
        match stop {
            _ if self.means == Means::Search => GaveUp::PatternsNotSought,
            _ if self.has_doubted => GaveUp::PatternInDoubt,
            Some(_) => GaveUp::PatternsUnfinished,
            None => GaveUp::NoPattern,
        }
    }

    /// Why the methods gave no answer. `stop` is what cut them off, if anything did.
    fn failure(&mut self, stop: Option<Stop>) -> Failure {
        let limit = self.search_limit.take();
        let searched = self
            .searched()
            .max(limit.as_ref().map_or(0, |limit| limit.1));
        if self.means == Means::Patterns && stop.is_none() {
            return Failure::Unknown(self.state_of_patterns(stop).to_string());
        }
        let cause = match (stop, limit) {
            (Some(stop), _) => Fault::Stopped(stop),
            // With no params to make it smaller, an expression that is too large is a fault of the rules.
            (None, Some((Fault::Error(error), _))) if self.game.params.is_empty() => {
                return error.within(self.game.source()).into();
            }
            (None, Some((limit, _))) => limit,
            (None, None) => Fault::Stopped(Stop::Memory),
        };
        let advice = GaveUp::advice(&cause);
        let cause = match cause {
            Fault::Stopped(stop) => stop.to_string(),
            other => other.into_error().within(self.game.source()).summary(),
        };
        let patterns = self.state_of_patterns(stop).into();
        Failure::Unknown(
            GaveUp::Whole {
                cause,
                searched,
                patterns,
                advice: advice.into(),
            }
            .to_string(),
        )
    }

    /// The solver of a simpler form of the game, which `make` gives if it is not there yet.
    fn relative(
        &mut self,
        relation: Relation,
        make: impl FnOnce(&Game) -> Option<Game>,
    ) -> Option<&mut Solver> {
        let entry = match self.relatives.iter().position(|(own, _)| *own == relation) {
            Some(place) => self.relatives.remove(place),
            None => {
                let solver = make(&self.game)
                    .map(|game| Solver::with_lessons(&game, self.lessons.of_relative(&relation)));
                (relation, solver)
            }
        };
        self.relatives
            .drain(..self.relatives.len().saturating_sub(RELATIVES));
        self.relatives.push(entry);
        let relative = self.relatives.last_mut()?.1.as_mut()?;
        relative.means = self.means;
        Some(relative)
    }

    fn related(&self) -> impl Iterator<Item = &Solver> {
        self.relatives
            .iter()
            .filter_map(|(_, solver)| solver.as_ref())
    }

    fn searched(&self) -> usize {
        self.exact.searched()
            + self.cells.store.positions()
            + self.values.positions()
            + self.related().map(Solver::searched).sum::<usize>()
    }

    /// About how many bytes its searches and tables hold.
    pub(crate) fn held(&self) -> usize {
        self.exact.held()
            + self.cells.store.bytes()
            + self.values.bytes()
            + self.stores.as_ref().map_or(0, |stores| stores.bytes())
            + self.related().map(Solver::held).sum::<usize>()
    }

    /// How each rule was computed so far.
    pub(crate) fn methods(&self) -> Vec<String> {
        let related = self
            .related()
            .flat_map(Solver::methods)
            .map(|method| Worked::OnRelative { method }.to_string());
        let valued = self.values.methods();
        let is_searched = valued.is_empty() || self.exact.searched() > 0;
        let searched = self.exact.methods().into_iter().filter(|_| is_searched);
        searched.chain(valued).chain(related).collect()
    }
}
