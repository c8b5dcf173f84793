//! Picks the method for a table.

#[cfg(feature = "jit")]
use super::CodeTechnique;
use super::shifted::{NoSweep, Shifted, Sweep};
use super::table::Storage;
use super::{Cell, Exact, Heaps, Outcome, Table, Worth};
use crate::budget::{Budget, Stop};
use crate::exact::{AXES, Grid, Measure};
use crate::form::{HeapRules, clip};
#[cfg(feature = "jit")]
use crate::jit::{Dense, Unfilled};
use crate::message::say;
use crate::rules::{Evaluator, Fault, Game, Position, Value};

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
    let game = &clip(game);
    let rules = game.rules();
    let mut methods = Vec::new();
    if !rules.is_numeric() || rules.fields.len() > AXES {
        return Err(Fault::new(say!("table-needs-integers", most = AXES)));
    }
    let shown = match rules {
        _ if rules.scores() && !outcomes => Measure::Score,
        _ if rules.has_grundy() && !outcomes => Measure::Grundy,
        _ => Measure::Outcome,
    };
    let table = |storage, methods| Table {
        grid: grid.clone(),
        measure: shown,
        storage,
        methods,
        title: None,
    };
    let low = rules
        .fields
        .iter()
        .zip(&grid.low)
        .map(|(field, &low)| if field.signed { low } else { 0 });
    let region = Grid {
        low: low.collect(),
        high: grid.high.clone(),
    };
    // A few positions far from the origin may be quicker to search for.
    let is_compact = region.volume() > 0 && region.volume() / 1024 < grid.volume().max(1 << 14);
    let is_compact = is_compact && rules.is_basic();
    let swept = || {
        let mut sweep = Sweep::new(game, shown, &region, budget)?;
        let is_all_reached = sweep.is_all_reached;
        sweep.run(budget).map_err(|stop| NoSweep::Stopped {
            stop,
            is_all_reached,
        })?;
        Ok(sweep.finish())
    };
    match is_compact.then(swept) {
        Some(Ok(shifted)) => {
            let methods = vec![shifted.method().to_string()];
            return Ok(match shifted {
                Shifted::Values(cells) => table(Storage::Flat(cells), methods),
                Shifted::Outcomes(losses) => table(Storage::Losses(losses), methods),
            });
        }
        Some(Err(NoSweep::Stopped {
            stop,
            is_all_reached: true,
        })) if stop != Stop::Memory => return Err(stop.into()),
        _ => {}
    }
    if is_compact
        && let Some(rules) = HeapRules::of(game, region.volume() - 1, budget).filter(Heaps::suits)
    {
        let mut heaps = Box::new(Heaps::new(rules, budget.vectors()));
        heaps.extend(region.volume(), budget)?;
        let methods = vec![heaps.method().to_string()];
        return Ok(table(Storage::Heaps(heaps), methods));
    }
    #[cfg(feature = "jit")]
    if is_compact && let Some(cells) = by_machine_code(game, shown, &region, &mut methods, budget)?
    {
        return Ok(table(Storage::Flat(cells), methods));
    }
    budget.check()?;
    budget.fits(grid.volume().saturating_mul(2 * size_of::<Option<Cell>>()))?;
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
            budget.spend(256 * 150)?;
        }
    }
    methods.extend(exact.methods());
    Ok(table(Storage::Listed(cells), methods))
}

/// The cells of the region, if a flat table suits the rules and fits the memory. Adds how, or why not, to `methods`.
#[cfg(feature = "jit")]
fn by_machine_code(
    game: &Game,
    shown: Measure,
    region: &Grid,
    methods: &mut Vec<String>,
    budget: &Budget,
) -> Result<Option<super::Cells>, Stop> {
    let rules = game.rules();
    let measure = if rules.splits() && rules.has_grundy() {
        Measure::Grundy
    } else {
        shown
    };
    if !Dense::suits(game, measure) || rules.scores() != (measure == Measure::Score) {
        return Ok(None);
    }
    let filled = Dense::new(game, measure, region, budget)
        .and_then(|mut dense| dense.fill(region, budget).map(|()| dense));
    match filled {
        Ok(dense) if measure == shown => {
            methods.extend(dense.methods());
            return Ok(Some(dense.cells));
        }
        Ok(mut dense) => {
            dense.cells.keep_outcomes();
            methods.push(CodeTechnique::OutcomesFromValues.to_string());
            return Ok(Some(dense.cells));
        }
        Err(Unfilled::Stopped(Stop::Memory)) => {
            methods.push(CodeTechnique::TableTooLarge.to_string())
        }
        Err(Unfilled::Stopped(stop)) => return Err(stop),
        Err(Unfilled::Unsuited(reason)) => {
            methods.push(CodeTechnique::TableDeclined { reason }.to_string())
        }
    }
    Ok(None)
}
