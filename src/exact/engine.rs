//! Picks an exhaustive method for each question, and keeps what it computed.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Outcome;
use super::graph::Graph;
use super::labels::Labels;
use super::scores::Scores;
use super::tables::{Kind, Miss, Tables};
use super::values::{Values, Worth};
use super::wholes::{Grouping, Wholes, Workspace};
use crate::budget::{Budget, Stop};
use crate::exact::{Explicit, Measure, Mover, Turn, key};
use crate::form::{Quickened, clip, quicken};
use crate::rules::{Fault, Game, Position, Value};

type Search<'a, T> = &'a mut dyn FnMut(&mut Exact) -> Result<T, Fault>;

struct Layer {
    wholes: Wholes,
    labels: Labels,
    scores: Scores,
}

/// How far a question about one position had come when it was stopped.
struct Attempt {
    /// The positions that search had met before it.
    #[cfg(feature = "jit")]
    first: usize,
    /// What its short search may still list; 0 once that has failed.
    allowance: usize,
    /// The kinds of table that may yet answer it.
    kinds: &'static [Kind],
    /// The box for a dense table.
    #[cfg(feature = "jit")]
    region: Option<super::Grid>,
    /// A long search passed a limit that more fuel would not lift.
    is_search_in_vain: bool,
}

/// Whether search and tables use the rules as they are written.
enum Tricks {
    Untried,
    InUse(Arc<Quickened>),
    /// None applies, or the rules have an error, which only the written ones can name.
    Unused,
}

/// The exhaustive methods for one game. A question that was stopped goes on where it left off when it is asked again.
pub(crate) struct Exact {
    /// With its long loops clipped, so that listing its moves is quick.
    pub(crate) game: Game,
    tricks: Tricks,
    graph: Graph,
    values: Values,
    /// One for each `Grouping`.
    layers: [Layer; 3],
    tables: Tables,
    attempts: HashMap<(Measure, Vec<i64>), Attempt>,
    has_cycled: bool,
    /// For lengths, and for all about rules that are not basic.
    explicit: Option<Box<Explicit>>,
}

impl Exact {
    /// A search gets about this many bytes of moves before a table is tried.
    const SHORT: usize = 1 << 20;
    /// The fuel for a question whose answer is known.
    const QUESTION_COST: u64 = 150;

    pub(crate) fn new(game: &Game) -> Exact {
        Exact::with_tricks(&clip(game), Tricks::Untried)
    }

    fn with_tricks(game: &Game, tricks: Tricks) -> Exact {
        let played = match &tricks {
            Tricks::InUse(quickened) => &quickened.game,
            _ => game,
        };
        let rules = game.rules();
        let layer = |grouping| Layer {
            wholes: Wholes::new(rules, grouping),
            labels: Labels::default(),
            scores: Scores::default(),
        };
        Exact {
            game: game.clone(),
            graph: Graph::new(Mover::new(played)),
            tricks,
            values: Values::new(rules.misere.is_some(), !rules.endings.is_empty()),
            layers: [Grouping::Single, Grouping::Sums, Grouping::Couples].map(layer),
            tables: Tables::default(),
            attempts: HashMap::new(),
            has_cycled: false,
            explicit: None,
        }
    }

    /// Starts again on quicker rules, if there are any. Seeking them is worth it only for a long search.
    pub(crate) fn try_tricks(&mut self, budget: &Budget) {
        if let Tricks::Untried = self.tricks {
            match quicken(&self.game, budget) {
                Some(quickened) => {
                    *self = Exact::with_tricks(&self.game, Tricks::InUse(quickened.into()));
                }
                None => self.tricks = Tricks::Unused,
            }
        }
    }

    /// Starts again on the rules as they are written.
    pub(crate) fn drop_tricks(&mut self) {
        *self = Exact::with_tricks(&self.game, Tricks::Unused);
    }

    pub(crate) fn quickened(&self) -> Option<Arc<Quickened>> {
        match &self.tricks {
            Tricks::InUse(quickened) => Some(Arc::clone(quickened)),
            _ => None,
        }
    }

    /// Whether [`Exact::worth`] applies to this game.
    pub(crate) fn adds_up(&self) -> bool {
        let rules = self.game.rules();
        let is_impartial = rules.is_basic() && !rules.partisan && !rules.scores();
        is_impartial && (rules.misere.is_none() || rules.endings.is_empty())
    }

    /// Lends the graph that is written out whole.
    pub(crate) fn take_graph(&mut self) -> Box<Explicit> {
        let new = || Box::new(Explicit::new(&self.game));
        self.explicit.take().unwrap_or_else(new)
    }

    /// A graph that was left unfinished is dropped, since the next question would have to finish it.
    pub(crate) fn keep_graph(&mut self, graph: Box<Explicit>) {
        self.explicit = Some(graph).filter(|graph| graph.is_settled());
    }

    /// Asks about a sum in that graph.
    pub(crate) fn in_graph<T>(
        &mut self,
        parts: &[Position],
        turn: Turn,
        ask: impl FnOnce(&mut Explicit, u32) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut graph = self.take_graph();
        let root = graph.node(parts, turn)?;
        let result = ask(&mut graph, root);
        self.keep_graph(graph);
        result
    }

    /// Positions met by search.
    pub(crate) fn searched(&self) -> usize {
        self.graph.keys.len()
    }

    /// About how many bytes it holds.
    pub(crate) fn held(&self) -> usize {
        let explicit = self.explicit.as_ref().map_or(0, |graph| graph.held());
        let searches = self.graph.keys.held() + 24 * self.searched() + self.graph.others;
        searches + self.tables.held() + explicit
    }

    /// A position that was found to move to itself.
    pub(crate) fn fixed_point(&self) -> Option<Position> {
        self.values
            .fixed_point
            .map(|id| key::unpack(self.game.rules(), self.graph.keys.get(id)))
    }

    /// How each rule was computed, for `--verbose`.
    pub(crate) fn methods(&self) -> Vec<String> {
        let mut methods = self.quickened().map_or(Vec::new(), |own| own.methods());
        methods.extend(self.tables.methods());
        methods.extend(self.graph.source.methods(self.searched()));
        methods
    }

    fn id(&mut self, position: &Position) -> Result<u32, Stop> {
        self.graph.keys.id(&key::pack(position))
    }

    /// The box round the position and those that the search has met since it had met `first`.
    #[cfg(feature = "jit")]
    fn surroundings(&self, position: &[i64], first: usize, budget: &Budget) -> Option<super::Grid> {
        // If an earlier search met all that this one did, look at everything that was met.
        let is_old_ground = self.searched() < first + 100 && self.searched() < 1 << 20;
        let first = if is_old_ground { 0 } else { first };
        budget.count(30 * (self.searched() - first) as u64);
        let low = self
            .game
            .rules()
            .fields
            .iter()
            .zip(position)
            .map(|(field, &at)| if field.signed { at } else { 0 });
        let mut grid = super::Grid {
            low: low.collect(),
            high: position.to_vec(),
        };
        for id in first..self.searched() {
            let mut bytes = self.graph.keys.get(id as u32);
            grid.include(
                &position
                    .iter()
                    .map(|_| key::pop(&mut bytes))
                    .collect::<Option<Vec<_>>>()?,
            );
        }
        Some(grid)
    }

    /// Tries each kind of table that has not proved unsuited.
    fn by_table(
        &mut self,
        attempt: &mut Attempt,
        measure: Measure,
        position: &[i64],
        budget: &Budget,
    ) -> Result<i64, Miss> {
        let game = &self.graph.source.game;
        while let Some((kind, later)) = attempt.kinds.split_first() {
            let result = match kind {
                Kind::Shifted => self.tables.by_shifts(game, measure, position, budget),
                Kind::Heaps => self.tables.by_heaps(game, measure, position, budget),
                Kind::Runs => self.tables.by_runs(game, measure, position, budget),
                #[cfg(feature = "jit")]
                Kind::Dense => match &attempt.region {
                    Some(region) => self
                        .tables
                        .by_dense(game, measure, position, region, budget),
                    None => Err(Miss::Unsuited),
                },
            };
            if !matches!(result, Err(Miss::Unsuited)) {
                return result;
            }
            attempt.kinds = later;
        }
        Err(Miss::Unsuited)
    }

    /// A search that gives up when it has used the allowance.
    fn short_search<T>(
        &mut self,
        allowance: &mut usize,
        search: Search<'_, T>,
    ) -> Result<T, Fault> {
        self.graph.allowance = *allowance;
        let result = search(self);
        *allowance = std::mem::replace(&mut self.graph.allowance, usize::MAX).max(1);
        result
    }

    /// Tries a short search, then a table, then a long search.
    fn go_on<T>(
        &mut self,
        attempt: &mut Attempt,
        (measure, position): (Measure, &[i64]),
        read: fn(i64) -> T,
        budget: &Budget,
        search: Search<'_, T>,
    ) -> Result<T, Fault> {
        if attempt.allowance > 0 {
            match self.short_search(&mut attempt.allowance, search) {
                Err(Fault::TooLarge(_)) => attempt.allowance = 0,
                result => return result,
            }
            #[cfg(feature = "jit")]
            {
                attempt.region = self.surroundings(position, attempt.first, budget);
            }
        }
        match self.by_table(attempt, measure, position, budget) {
            Ok(value) => Ok(read(value)),
            Err(Miss::Unsuited) => search(self),
            Err(Miss::Stopped(Stop::Fuel)) if !attempt.is_search_in_vain => {
                budget.check()?;
                match search(self) {
                    // More fuel may still fill the table.
                    Err(Fault::TooLarge(_) | Fault::Stopped(Stop::Memory)) => {
                        attempt.is_search_in_vain = true;
                        Err(Stop::Fuel.into())
                    }
                    result => result,
                }
            }
            Err(Miss::Stopped(stop) | Miss::Hopeless(stop)) => Err(stop.into()),
        }
    }

    /// Answers by `search`, or from a table if the question is about one position of integers.
    fn answer<T>(
        &mut self,
        (measure, position): (Measure, Option<&Position>),
        read: fn(i64) -> T,
        budget: &Budget,
        search: Search<'_, T>,
    ) -> Result<T, Fault> {
        let numbers = position.and_then(Position::numbers);
        let known = numbers
            .as_ref()
            .and_then(|numbers| self.tables.known(measure, numbers));
        let result = match (known, numbers) {
            (Some(value), _) => Ok(read(value)),
            (None, None) => search(self),
            (None, Some(numbers)) => {
                let question = (measure, numbers);
                let mut attempt = self.attempts.remove(&question).unwrap_or(Attempt {
                    #[cfg(feature = "jit")]
                    first: self.searched(),
                    allowance: Exact::SHORT,
                    kinds: Kind::ALL,
                    #[cfg(feature = "jit")]
                    region: None,
                    is_search_in_vain: false,
                });
                let result = self.go_on(&mut attempt, (measure, &question.1), read, budget, search);
                if let Err(Fault::Stopped(Stop::Fuel)) = result {
                    self.attempts.insert(question, attempt);
                }
                result
            }
        };
        self.graph.count(Exact::QUESTION_COST);
        self.graph.flush(budget);
        if let (Err(Fault::Error(_)), Tricks::InUse(_)) = (&result, &self.tricks) {
            self.drop_tricks();
            return self.answer((measure, position), read, budget, search);
        }
        result
    }

    pub(crate) fn worth(&mut self, position: &Position, budget: &Budget) -> Result<Worth, Fault> {
        let tabled = (
            Measure::Grundy,
            Some(position).filter(|_| self.game.rules().has_grundy()),
        );
        let worth = self.answer(
            tabled,
            |value| Worth::Nimber(value as u32),
            budget,
            &mut |this| {
                let id = this.id(position)?;
                this.values.worth(&mut this.graph, id, budget)
            },
        )?;
        self.has_cycled |= worth == Worth::Void;
        Ok(worth)
    }

    fn grouping(&self, parts: &[Position]) -> Grouping {
        match self.game.rules() {
            rules if parts.len() == 1 && !rules.splits() => Grouping::Single,
            rules if rules.has_grundy() && !self.has_cycled => Grouping::Couples,
            _ => Grouping::Sums,
        }
    }

    fn in_workspace<T>(
        &mut self,
        (parts, left): (&[Position], bool),
        budget: &Budget,
        work: impl FnOnce(&mut Labels, &mut Scores, &mut Workspace<'_>, u32) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // Naming a very long sum cannot stop half way.
        budget.affords(2000 * parts.len().saturating_sub(1000) as u64)?;
        let ids = parts
            .iter()
            .map(|part| self.id(part))
            .collect::<Result<_, _>>()?;
        let Layer {
            wholes,
            labels,
            scores,
        } = &mut self.layers[self.grouping(parts) as usize];
        let mut space = Workspace {
            wholes,
            graph: &mut self.graph,
            values: &mut self.values,
            budget,
        };
        let node = space.node(ids, left)?;
        work(labels, scores, &mut space, node)
    }

    /// The outcome of a sum, by a search that stops at the first win, and a bound on the moves that the winner needs.
    pub(crate) fn outcome(
        &mut self,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Result<(Outcome, u32), Fault> {
        if !self.game.rules().is_basic() {
            return self.in_graph(parts, Turn::first(left), |own, root| {
                own.label(root, budget)
            });
        }
        let tabled = (Measure::Outcome, parts.first().filter(|_| parts.len() == 1));
        self.answer(
            tabled,
            |value| (Outcome::first_if(value != 0), u32::MAX),
            budget,
            &mut |this| {
                this.in_workspace((parts, left), budget, |labels, _, space, node| {
                    labels.solve(space, node)
                })
            },
        )
    }

    /// Like [`Exact::outcome`], but only from what has been computed.
    pub(crate) fn known_outcome(
        &mut self,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Option<(Outcome, u32)> {
        self.graph.allowance = Exact::SHORT >> 8;
        let labelled = self.in_workspace((parts, left), budget, |labels, _, _, node| {
            Ok(labels.get(node))
        });
        self.graph.allowance = usize::MAX;
        self.graph.count(Exact::QUESTION_COST);
        self.graph.flush(budget);
        labelled.ok().flatten().or_else(|| {
            let value = self.tables.known(
                Measure::Outcome,
                &parts.first().filter(|_| parts.len() == 1)?.numbers()?,
            )?;
            Some((Outcome::first_if(value != 0), u32::MAX))
        })
    }

    pub(crate) fn score(
        &mut self,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Result<Value, Fault> {
        if !self.game.rules().is_basic() {
            return self.in_graph(parts, Turn::first(left), |own, root| {
                own.score(root, budget)
            });
        }
        self.answer(
            (Measure::Score, parts.first().filter(|_| parts.len() == 1)),
            Value::Int,
            budget,
            &mut |this| {
                this.in_workspace((parts, left), budget, |_, scores, space, node| {
                    scores.solve(space, node)
                })
            },
        )
    }
}
