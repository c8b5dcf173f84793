//! Periods of take-and-break games with finitely many rules.
//!
//! Let t be the most tokens that a move removes, and e a heap, no smaller than any part that a rule requires, from
//! which g(n + p) = g(n) has been seen. Without splits, if that holds for t heaps on end it holds for ever. With splits
//! it must hold up to n = 2e + p + t: past that, the larger part of each split of n + p is at least e + p, so taking
//! p from it gives a split of n with the same value, and the other way round (Guy and Smith, 1956). A ban on equal
//! parts can spoil one such match, and 2p more heaps leave room for another split of the same value.

use std::sync::Arc;

use super::{Argument, Proved};
use crate::budget::{Budget, Stop};
use crate::exact::Heaps;
use crate::form::HeapRules;
use crate::pattern::{Law, Period, Periodic, Scope, Statement, Subject};
use crate::rules::Game;

/// A search for a period, which can be taken up again with more fuel.
pub(crate) struct PeriodSearch {
    game: Game,
    heaps: Heaps,
    /// How many values the next look for a period waits for.
    goal: usize,
}

impl PeriodSearch {
    /// `None` unless the theorem applies to the rules.
    pub(crate) fn new(game: &Game, budget: &Budget) -> Option<PeriodSearch> {
        let rules = HeapRules::of(game, 0, budget).filter(|rules| rules.is_finite)?;
        Some(PeriodSearch {
            game: game.clone(),
            heaps: Heaps::new(rules, budget.vectors()),
            goal: 64,
        })
    }

    /// How many values have been computed.
    pub(crate) fn computed(&self) -> usize {
        self.heaps.len()
    }

    /// The value of a heap, if it has been computed and is a position.
    pub(crate) fn value(&self, heap: usize) -> Option<u32> {
        (self.heaps.rules.smallest..self.heaps.len())
            .contains(&heap)
            .then(|| self.heaps.get(heap))
    }

    /// Computes values until a period is proved, or the budget is spent.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Proved, Stop> {
        loop {
            if let Some(proved) = self.step(budget)? {
                return Ok(proved);
            }
        }
    }

    /// Computes some more values, and looks for a period once.
    pub(crate) fn step(&mut self, budget: &Budget) -> Result<Option<Proved>, Stop> {
        budget.check()?;
        budget.fits(5 * self.goal)?;
        self.heaps.extend(self.goal, budget)?;
        self.goal += self.goal / 8 + 64;
        budget.count(3 * self.heaps.len() as u64);
        Ok(self.prove())
    }

    fn prove(&self) -> Option<Proved> {
        let heaps = &self.heaps;
        let rules = &self.heaps.rules;
        let length = self.heaps.len();
        let takes = rules.takes.iter();
        let splits = rules.splits.iter();
        let longest_move = takes
            .clone()
            .map(|take| take.count)
            .chain(splits.clone().map(|split| split.count))
            .max()
            .unwrap_or(0);
        // From this heap on, every heap has the same kinds of moves.
        let starts = takes
            .map(|take| take.from)
            .chain(splits.clone().map(|split| split.from));
        let settled = starts
            .chain(rules.clears.iter().map(|heap| heap + 1))
            .max()
            .unwrap_or(0);
        let least = splits
            .clone()
            .map(|split| split.least.max(1))
            .chain([rules.smallest])
            .max()
            .unwrap_or(0);
        let has_splits = !rules.splits.is_empty();
        let margin = usize::from(splits.clone().any(|split| split.unequal));
        let suffices = |&(period, preperiod): &(usize, usize)| {
            let from = preperiod.max(least);
            let needed = if has_splits {
                2 * from + period + 2 * margin * (period + 1)
            } else {
                from
            } + longest_move;
            needed.max(settled) + period <= length
        };
        let (period, preperiod) =
            Period::preperiods(length, length / 2, |heap| heaps.get(heap)).find(suffices)?;
        let values = (0..preperiod + period)
            .map(|heap| heaps.get(heap))
            .collect();
        let period = Period {
            first: rules.smallest,
            preperiod,
            period,
            saltus: 0,
            values,
        };
        let statement = Statement {
            subject: Subject::Grundy,
            law: Law::Periodic(Arc::new(Periodic::of_heap(period))),
            scope: Scope::of(&self.game),
        };
        Some(Proved::new(
            statement,
            Argument::Periodicity {
                computed: length,
                longest_move,
                has_splits,
            },
        ))
    }
}
