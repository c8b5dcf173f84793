//! Picks the method for a table.

#[cfg(feature = "jit")]
use super::CodeTechnique;
use super::shifted::{NoSweep, Shifted, Sweep};
use super::snapshot::{Filling, Keeper, fill_kept};
use super::table::Storage;
use super::{Cell, Exact, Heaps, Outcome, Table, Technique, Worth};
use crate::budget::{Budget, Stop};
use crate::exact::{AXES, Grid, Measure};
use crate::form::{HeapRules, clip, quicken};
#[cfg(feature = "jit")]
use crate::jit::{Dense, Unfilled};
use crate::message::say;
use crate::rules::{Evaluator, Fault, Game, Position, Value};
use crate::stretch::{Halt, Runs};

impl Exact {
    /// The cell of one position, with Left to move.
    pub(crate) fn cell(
        &mut self,
        position: &Position,
        outcomes: bool,
        budget: &Budget,
    ) -> Result<Cell, Fault> {
        let rules = self.game.rules();
        let parts = std::slice::from_ref(position);
        let wants_grundy = rules.has_grundy() && !outcomes;
        if rules.scores() {
            let score = self.score(parts, true, budget)?;
            return Ok(if outcomes {
                Cell::Outcome(Outcome::of_score(&score))
            } else {
                Cell::Score(score)
            });
        }
        let worth = if wants_grundy || (rules.splits() && self.adds_up()) {
            self.worth(position, budget)?
        } else {
            Worth::Void
        };
        Ok(match (worth, worth.outcome()) {
            (Worth::Nimber(nimber), _) if wants_grundy => Cell::Grundy(Value::Int(nimber.into())),
            (_, Some(outcome)) => Cell::Outcome(outcome),
            _ => Cell::Outcome(self.outcome(parts, true, budget)?.0),
        })
    }
}

/// Computes a table. If `lenient`, a position from which an error can be reached is left blank.
pub(crate) fn tabulate(
    game: &Game,
    grid: &Grid,
    outcomes: bool,
    lenient: bool,
    budget: &Budget,
) -> Result<Table, Fault> {
    Tabulator::new(&clip(game), grid, outcomes, None, budget)?.table(lenient)
}

/// Computes a table on quicker rules, if there are any. With a keeper it is saved on the way.
pub(crate) fn tabulate_by_tricks(
    game: &Game,
    grid: &Grid,
    outcomes: bool,
    mut keeper: Option<&mut dyn Keeper>,
    budget: &Budget,
) -> Result<Table, Fault> {
    let game = &clip(game);
    if let Some(quickened) = quicken(game, budget) {
        let keeper = keeper.as_mut().map(|keeper| &mut **keeper as _);
        let mut tabulator = Tabulator::new(&quickened.game, grid, outcomes, keeper, budget)?;
        tabulator.methods = quickened.methods();
        match tabulator.table(false) {
            // Only the written rules can say what the error is.
            Err(Fault::Error(_)) if !tabulator.has_keeper_failed => {}
            result => return result,
        }
    }
    let keeper = keeper.map(|keeper| keeper as _);
    Tabulator::new(game, grid, outcomes, keeper, budget)?.table(false)
}

/// Tries the kinds of table in turn. Each gives `None` if it does not suit.
struct Tabulator<'a> {
    game: &'a Game,
    grid: &'a Grid,
    /// The grid, and the positions below it down to 0.
    region: Grid,
    shown: Measure,
    keeper: Option<&'a mut dyn Keeper>,
    has_keeper_failed: bool,
    methods: Vec<String>,
    budget: &'a Budget,
}

impl<'a> Tabulator<'a> {
    fn new(
        game: &'a Game,
        grid: &'a Grid,
        outcomes: bool,
        keeper: Option<&'a mut dyn Keeper>,
        budget: &'a Budget,
    ) -> Result<Tabulator<'a>, Fault> {
        let rules = game.rules();
        if !rules.is_numeric() || rules.fields.len() > AXES {
            return Err(Fault::new(say!("table-needs-integers", most = AXES)));
        }
        let shown = match rules {
            _ if rules.scores() && !outcomes => Measure::Score,
            _ if rules.has_grundy() && !outcomes => Measure::Grundy,
            _ => Measure::Outcome,
        };
        let lows = rules.fields.iter().zip(&grid.low);
        let low = lows.map(|(field, &low)| if field.signed { low } else { 0 });
        let region = Grid {
            low: low.collect(),
            high: grid.high.clone(),
        };
        Ok(Tabulator {
            game,
            grid,
            region,
            shown,
            keeper,
            has_keeper_failed: false,
            methods: Vec::new(),
            budget,
        })
    }

    fn table(&mut self, lenient: bool) -> Result<Table, Fault> {
        let storage = match self.at_once()? {
            Some(storage) => storage,
            None => self.by_search(lenient)?,
        };
        Ok(Table {
            grid: self.grid.clone(),
            measure: self.shown,
            storage,
            methods: std::mem::take(&mut self.methods),
            title: None,
        })
    }

    fn at_once(&mut self) -> Result<Option<Storage>, Fault> {
        let volume = self.region.volume();
        // A few positions far from the origin may be quicker to search for.
        let is_compact = volume > 0
            && volume / 1024 < self.grid.volume().max(1 << 14)
            && self.game.rules().is_basic();
        let kinds = [
            Tabulator::by_shifts,
            Tabulator::by_heaps,
            Tabulator::by_runs,
            #[cfg(feature = "jit")]
            Tabulator::by_machine_code,
        ];
        let mut kinds = kinds.into_iter().filter(|_| is_compact);
        kinds.find_map(|kind| kind(self).transpose()).transpose()
    }

    fn fill<F: Filling>(&mut self, table: &mut F) -> Result<Result<(), F::Failure>, Fault> {
        let Some(keeper) = &mut self.keeper else {
            return Ok(table.fill(&self.region, self.budget)?);
        };
        let result = fill_kept(table, &self.region, *keeper, self.budget);
        self.has_keeper_failed = matches!(result, Err(Fault::Error(_)));
        result
    }

    fn by_shifts(&mut self) -> Result<Option<Storage>, Fault> {
        let (filled, is_all_reached) =
            match Sweep::new(self.game, self.shown, &self.region, self.budget) {
                Ok(mut sweep) => {
                    let is_all_reached = sweep.is_all_reached;
                    (
                        self.fill(&mut sweep).map(|_| sweep.finish()),
                        is_all_reached,
                    )
                }
                Err(NoSweep::Unsuited) => return Ok(None),
                Err(NoSweep::Stopped {
                    stop,
                    is_all_reached,
                }) => (Err(stop.into()), is_all_reached),
            };
        let shifted = match filled {
            Err(Fault::Stopped(Stop::Memory)) => return Ok(None),
            Err(Fault::Stopped(Stop::Fuel)) if !is_all_reached => return Ok(None),
            filled => filled?,
        };
        self.methods.push(shifted.method().to_string());
        Ok(Some(match shifted {
            Shifted::Values(cells) => Storage::Flat(cells),
            Shifted::Outcomes(losses) => Storage::Losses(losses),
        }))
    }

    fn by_heaps(&mut self) -> Result<Option<Storage>, Fault> {
        let rules = HeapRules::of(self.game, self.region.volume() - 1, self.budget);
        let Some(rules) = rules.filter(Heaps::suits) else {
            return Ok(None);
        };
        let mut heaps = Box::new(Heaps::new(rules, self.budget.vectors()));
        let Ok(()) = self.fill(&mut *heaps)?;
        self.methods.push(heaps.method().to_string());
        Ok(Some(Storage::Heaps(heaps)))
    }

    fn by_runs(&mut self) -> Result<Option<Storage>, Fault> {
        let last = self.region.high[0];
        let Some(mut runs) = Runs::of(self.game, self.shown, last) else {
            return Ok(None);
        };
        match runs.extend(last, self.budget) {
            Ok(()) => {}
            Err(Halt::Unfit) => return Ok(None),
            Err(Halt::Stopped(stop)) => return Err(stop.into()),
        }
        let method = Technique::Runs { runs: runs.count() };
        self.methods.push(method.to_string());
        Ok(Some(Storage::Runs(runs.into())))
    }

    #[cfg(feature = "jit")]
    fn by_machine_code(&mut self) -> Result<Option<Storage>, Fault> {
        let rules = self.game.rules();
        let measure = match rules.splits() && rules.has_grundy() {
            true => Measure::Grundy,
            false => self.shown,
        };
        if !Dense::suits(self.game, measure) || rules.scores() != (measure == Measure::Score) {
            return Ok(None);
        }
        let filled = match Dense::new(self.game, measure, &self.region, self.budget) {
            Ok(mut dense) => self.fill(&mut dense).map(|filled| filled.map(|()| dense)),
            Err(Unfilled::Unsuited(reason)) => Ok(Err(reason)),
            Err(Unfilled::Stopped(stop)) => Err(stop.into()),
        };
        let declined = match filled {
            Ok(Ok(dense)) if measure == self.shown => {
                self.methods.extend(dense.methods());
                return Ok(Some(Storage::Flat(dense.cells)));
            }
            Ok(Ok(mut dense)) => {
                dense.cells.keep_outcomes();
                self.methods
                    .push(CodeTechnique::OutcomesFromValues.to_string());
                return Ok(Some(Storage::Flat(dense.cells)));
            }
            Ok(Err(reason)) => CodeTechnique::TableDeclined { reason },
            Err(Fault::Stopped(Stop::Memory)) => CodeTechnique::TableTooLarge,
            Err(fault) => return Err(fault),
        };
        self.methods.push(declined.to_string());
        Ok(None)
    }

    fn by_search(&mut self, lenient: bool) -> Result<Storage, Fault> {
        let Tabulator {
            game, grid, budget, ..
        } = *self;
        budget.check()?;
        self.keeper
            .iter_mut()
            .for_each(|own| own.hear(super::News::Unkept));
        budget.fits(grid.volume().saturating_mul(2 * size_of::<Option<Cell>>()))?;
        let outcomes = self.shown == Measure::Outcome;
        let mut exact = Exact::new(game);
        let mut evaluator = Evaluator::new(game, budget);
        let mut cells = Vec::new();
        for index in 0..grid.volume() {
            let fields = Position::of_numbers(&grid.position(index)[..grid.low.len()]).0;
            let cell = evaluator.admit(fields).and_then(|position| {
                position
                    .map(|position| exact.cell(&position, outcomes, budget))
                    .transpose()
            });
            cells.push(if lenient && matches!(cell, Err(Fault::Error(_))) {
                None
            } else {
                cell.map_err(|fault| fault.map(|error| error.within(game.source())))?
            });
            if index % 256 == 255 {
                budget.report(index as u64, Some(grid.volume() as u64));
                budget.spend(256 * 150)?;
            }
        }
        self.methods.extend(exact.methods());
        Ok(Storage::Listed(cells))
    }
}
