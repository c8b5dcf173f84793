//! Picks an exhaustive method for each question, and keeps what it computed.

use super::dense::{Dense, Unfilled};
use super::graph::Graph;
use super::labels::Labels;
use super::scores::Scores;
use super::shifted::Shifted;
use super::values::{Values, Worth};
use super::wholes::{Arena, Grouping, Wholes};
use super::{Heaps, Outcome};
use crate::budget::{Budget, Stop};
use crate::form::{HeapRules, clip};
use crate::jit::{Grid, Measure, Mover, key};
use crate::rules::{Fault, Game, Position, Value};

struct Layer {
    wholes: Wholes,
    labels: Labels,
    scores: Scores,
}

pub(crate) struct Exact {
    /// With its long loops clipped, so that listing its moves is quick.
    pub(crate) game: Game,
    graph: Graph,
    values: Values,
    /// One for each `Grouping`.
    layers: [Layer; 3],
    /// The heaps, and the largest for which their rules hold.
    heaps: Option<(Heaps, usize)>,
    /// One for each `Measure`. The error says why a table is of no use.
    tables: [Option<Result<Box<Dense>, String>>; 3],
    /// Likewise, where the moves are shifts.
    shifted: [Option<Shifted>; 3],
    has_cycled: bool,
    /// While this is set, a question that a short search does not settle is given up.
    pub(crate) is_hasty: bool,
}

impl Exact {
    /// A search gets about this many bytes of moves before a table is tried.
    const SHORT: usize = 1 << 20;

    pub(crate) fn new(game: &Game) -> Exact {
        let game = &clip(game);
        let rules = game.rules();
        let layer = |grouping| Layer {
            wholes: Wholes::new(rules, grouping),
            labels: Labels::default(),
            scores: Scores::default(),
        };
        Exact {
            game: game.clone(),
            graph: Graph::new(Mover::new(game)),
            values: Values::new(rules.misere.is_some(), !rules.endings.is_empty()),
            layers: [Grouping::Single, Grouping::Sums, Grouping::Couples].map(layer),
            heaps: None,
            tables: [None, None, None],
            shifted: [None, None, None],
            has_cycled: false,
            is_hasty: false,
        }
    }

    /// Whether [`Exact::worth`] applies to this game.
    pub(crate) fn adds_up(&self) -> bool {
        let rules = self.game.rules();
        !rules.partisan && !rules.scores() && (rules.misere.is_none() || rules.endings.is_empty())
    }

    pub(crate) fn mover(&mut self) -> &mut Mover {
        &mut self.graph.source
    }

    /// Positions met by search.
    pub(crate) fn searched(&self) -> usize {
        self.graph.keys.len()
    }

    /// About how many bytes it holds.
    pub(crate) fn held(&self) -> usize {
        let tables = self
            .tables
            .iter()
            .flatten()
            .flatten()
            .map(|table| table.cells.held());
        let tables = tables.chain(self.shifted.iter().flatten().map(Shifted::held));
        self.graph.keys.held() + 24 * self.searched() + self.graph.others + tables.sum::<usize>()
    }

    /// A position that was found to move to itself.
    pub(crate) fn fixed_point(&self) -> Option<Position> {
        self.values
            .fixed_point
            .map(|id| key::unpack(self.game.rules(), self.graph.keys.get(id)))
    }

    /// How each rule was computed, for `--verbose`.
    pub(crate) fn methods(&mut self) -> Vec<String> {
        let mut methods = Vec::from_iter(
            self.heaps
                .iter()
                .map(|(heaps, _)| format!("all rules: {}", heaps.method())),
        );
        methods.extend(self.shifted.iter().flatten().map(Shifted::method));
        for table in self.tables.iter().flatten() {
            match table {
                Ok(table) => methods.extend(table.methods()),
                Err(reason) => methods.push(format!("no flat table, because {reason}")),
            }
        }
        let how = self.mover().compile().map_or_else(
            |reason| format!("the plain evaluator, because {reason}"),
            |()| "machine code".into(),
        );
        methods.push(format!(
            "search of {} packed positions, with moves by {how}",
            self.searched()
        ));
        methods
    }

    fn id(&mut self, position: &Position) -> Result<u32, Stop> {
        self.graph.keys.id(&key::pack(position))
    }

    fn tabled(&self, measure: Measure, position: &[i64]) -> Option<i64> {
        if let (Some((heaps, _)), Measure::Grundy | Measure::Outcome) = (&self.heaps, measure)
            && (position[0] as usize) < heaps.len()
        {
            return Some(heaps.get(position[0] as usize).into());
        }
        let shifted = self.shifted[measure as usize]
            .as_ref()
            .and_then(|table| table.known(position));
        shifted.or_else(|| {
            self.tables[measure as usize]
                .as_ref()?
                .as_ref()
                .ok()?
                .known(position)
        })
    }

    /// The box round the position and those that the search has met since it had met `first`.
    fn surroundings(&self, position: &[i64], first: usize) -> Option<Grid> {
        let low = self
            .game
            .rules()
            .fields
            .iter()
            .zip(position)
            .map(|(field, &at)| if field.signed { at } else { 0 });
        let mut grid = Grid {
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

    fn by_heaps(&mut self, heap: usize, budget: &Budget) -> Option<i64> {
        budget.fits(heap.saturating_mul(3)).ok()?;
        if self
            .heaps
            .as_ref()
            .is_none_or(|&(_, largest)| largest < heap)
        {
            let rules = HeapRules::of(&self.game, heap + heap / 4, budget).filter(Heaps::suits)?;
            let largest = if rules.is_finite {
                usize::MAX
            } else {
                heap + heap / 4
            };
            self.heaps = Some((Heaps::new(rules, budget.vectors()), largest));
        }
        let heaps = &mut self.heaps.as_mut()?.0;
        // A trial stretch shows whether time can suffice at all.
        let began = std::time::Instant::now();
        let done = heaps.len();
        let trial = ((heap + 1).saturating_sub(done) / 64).min(1 << 20);
        heaps.extend(done + trial, budget).ok()?;
        let needed =
            began.elapsed().as_secs_f64() * heap.saturating_sub(done) as f64 / trial.max(1) as f64;
        (trial < 1 << 12 || needed < 4.0 * budget.seconds_left())
            .then(|| heaps.extend(heap + 1, budget).ok())??;
        Some(heaps.get(heap).into())
    }

    /// `None` if the method does not suit.
    fn by_shifts(
        &mut self,
        measure: Measure,
        position: &[i64],
        budget: &Budget,
    ) -> Option<Result<i64, Stop>> {
        let own = Grid {
            low: vec![0; position.len()],
            high: position.to_vec(),
        };
        let slot = &mut self.shifted[measure as usize];
        // A box that also holds the last one may serve the next question too.
        let mut both = own.clone();
        slot.iter().for_each(|last| both.include(&last.grid().high));
        let grid = if both.volume() / 2 <= own.volume() {
            both
        } else {
            own
        };
        match Shifted::fill(&self.game, measure, &grid, budget)? {
            Ok(table) => slot.insert(table).known(position).map(Ok),
            Err(stop) => Some(Err(stop)),
        }
    }

    fn by_table(
        &mut self,
        measure: Measure,
        position: &[i64],
        first: usize,
        budget: &Budget,
    ) -> Option<i64> {
        if let (&[heap @ (0..)], Measure::Grundy) = (position, measure)
            && let Some(value) = self.by_heaps(heap as usize, budget)
        {
            return Some(value);
        }
        if !Dense::suits(&self.game, measure) || self.heaps.is_some() {
            return None;
        }
        let region = self.surroundings(position, first)?;
        let slot = &mut self.tables[measure as usize];
        let holds = |table: &Dense| {
            [&region.low, &region.high]
                .iter()
                .all(|corner| table.cells.grid.holds(corner.iter().copied()))
        };
        let table = match slot.take() {
            Some(Ok(table)) if holds(&table) => Ok(table),
            Some(Err(reason)) => Err(Unfilled::Unsuited(reason)),
            _ => Dense::new(&self.game, measure, &region, budget).map(Box::new),
        };
        let result = table.and_then(|mut table| {
            // A cycle or an error may lie where the position cannot reach.
            let value = match table.fill(&region, budget) {
                Err(Unfilled::Stopped(stop)) => Err(stop.into()),
                _ => table.value(position, budget),
            };
            if value != Err(Stop::Memory.into()) {
                *slot = Some(Ok(table));
            }
            value
        });
        if let Err(Unfilled::Unsuited(reason)) = &result {
            *slot = Some(Err(reason.clone()));
        }
        result.ok()
    }

    /// Tries a short search, then a table, then a long search.
    fn answer<T>(
        &mut self,
        (measure, position): (Measure, Option<&Position>),
        read: fn(i64) -> T,
        budget: &Budget,
        search: &mut dyn FnMut(&mut Exact) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let numbers = position.and_then(Position::numbers);
        if let Some(value) = numbers
            .as_ref()
            .and_then(|numbers| self.tabled(measure, numbers))
        {
            return Ok(read(value));
        }
        let first = self.searched();
        if numbers.is_some() || self.is_hasty {
            self.graph.allowance = Exact::SHORT;
            let short = search(self);
            self.graph.allowance = usize::MAX;
            if self.is_hasty || !matches!(short, Err(Fault::TooLarge(_))) {
                return short;
            }
        }
        match numbers
            .as_ref()
            .and_then(|numbers| self.by_shifts(measure, numbers, budget))
        {
            Some(Ok(value)) => return Ok(read(value)),
            Some(Err(stop)) if measure == Measure::Grundy => return Err(stop.into()),
            Some(Err(_)) => return search(self),
            None => {}
        }
        // If an earlier search met all that this one did, look at everything that was met.
        let first = if self.searched() < first + 100 && self.searched() < 1 << 20 {
            0
        } else {
            first
        };
        match numbers.and_then(|numbers| self.by_table(measure, &numbers, first, budget)) {
            Some(value) => Ok(read(value)),
            None => search(self),
        }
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

    fn in_arena<T>(
        &mut self,
        (parts, left): (&[Position], bool),
        budget: &Budget,
        work: impl FnOnce(&mut Labels, &mut Scores, &mut Arena<'_>, u32) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let ids = parts
            .iter()
            .map(|part| self.id(part))
            .collect::<Result<_, _>>()?;
        let Layer {
            wholes,
            labels,
            scores,
        } = &mut self.layers[self.grouping(parts) as usize];
        let mut arena = Arena {
            wholes,
            graph: &mut self.graph,
            values: &mut self.values,
            budget,
        };
        let node = arena.node(ids, left)?;
        work(labels, scores, &mut arena, node)
    }

    /// The outcome of a sum, by a search that stops at the first win, and a bound on the moves that the winner needs.
    pub(crate) fn outcome(
        &mut self,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Result<(Outcome, u32), Fault> {
        let tabled = (Measure::Outcome, parts.first().filter(|_| parts.len() == 1));
        self.answer(
            tabled,
            |value| (Outcome::first_if(value != 0), u32::MAX),
            budget,
            &mut |this| {
                this.in_arena((parts, left), budget, |labels, _, arena, node| {
                    labels.solve(arena, node)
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
        let labelled = self.in_arena((parts, left), budget, |labels, _, _, node| {
            Ok(labels.get(node))
        });
        self.graph.allowance = usize::MAX;
        labelled.ok().flatten().or_else(|| {
            let value = self.tabled(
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
        self.answer(
            (Measure::Score, parts.first().filter(|_| parts.len() == 1)),
            Value::Int,
            budget,
            &mut |this| {
                this.in_arena((parts, left), budget, |_, scores, arena, node| {
                    scores.solve(arena, node)
                })
            },
        )
    }
}
