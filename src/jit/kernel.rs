//! Machine code that fills a run of cells of a flat table.

mod along;
mod code;
mod scores;
mod segments;

use std::sync::atomic::{AtomicBool, Ordering};

use super::UNROLL;
use super::builder::Generated;
use super::lines::Lines;
use super::machine::{Function, Machine};
use super::runtime::{FAIL, Runtime, SEGMENTS};
use super::windows::Windows;
use crate::budget::{Budget, Stop};
use crate::exact::{AXES, Cells, CodeTechnique, Grid, Measure};
use crate::form::Segment;
use crate::form::specialise;
use crate::jit::Declined;
use crate::memory;
use crate::rules::Game;

/// Why a kernel did not finish its run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The current cell needs this position, which is not computed, or lies outside the grid.
    Needs([i64; AXES]),
    /// A value does not fit the cells.
    TooNarrow,
    /// Overflow or an error: the plain evaluator must decide.
    Failed,
    Stopped(Stop),
}

/// The fuel for starting a run, however short.
const RUN_COST: u64 = 120;

const DONE: i64 = 0;
const NEEDS_POSITION: i64 = 1;
const NEEDS_CELL: i64 = 2;
const TOO_NARROW: i64 = 3;

pub(crate) struct Kernel {
    function: Function,
    runtime: Box<Runtime>,
    machine: Machine,
    game: Game,
    /// The layout that the code assumes.
    grid: Grid,
    width: usize,
    step: Vec<i64>,
    /// How each rule is computed.
    pub(crate) methods: Vec<CodeTechnique>,
}

impl Kernel {
    /// `step` leads from each cell of a run to the next.
    pub(crate) fn new(
        game: &Game,
        measure: Measure,
        cells: &Cells,
        step: &[i64],
        budget: &Budget,
    ) -> Generated<Kernel> {
        let game = specialise(game, UNROLL);
        let mut machine = Machine::new()?;
        let mut lines = Lines::default();
        let mut methods = Vec::new();
        let mut segments = Vec::new();
        let mut sliding = Vec::new();
        let mut points = Vec::new();
        let positions = crate::form::Positions::of(&game).ok();
        for rule in &game.rules().moves {
            let line = game.source().line(rule.span);
            let fits = |segment: &Segment| {
                let count = cells.grid.lines(&segment.direction).count;
                let held = count
                    .saturating_mul(Lines::LINE_BYTES.max(Windows::LINE_BYTES))
                    .saturating_add(lines.held());
                budget.fits(held.saturating_mul(2)).is_ok()
            };
            let mut segment = positions
                .as_ref()
                .and_then(|positions| Segment::of(positions, rule))
                .filter(fits)
                .filter(|_| segments.len() + sliding.len() < SEGMENTS);
            let gain = segment.as_mut().and_then(|segment| segment.gain.take());
            let method = match (segment, gain) {
                (Some(segment), Some(gain)) => {
                    let direction = segment.direction.clone();
                    sliding.push(scores::Sliding { segment, gain });
                    CodeTechnique::Windows { line, direction }
                }
                (Some(segment), None) if measure != Measure::Score => {
                    let along = cells.grid.lines(&segment.direction);
                    let method = CodeTechnique::Lines {
                        line,
                        direction: segment.direction.clone(),
                    };
                    let is_shared = |&axis: &usize| {
                        64 * cells.grid.side(axis) as usize <= cells.grid.volume().max(1 << 12)
                    };
                    let axis = segment
                        .only_field(game.rules())
                        .filter(|_| step.len() > 1)
                        .filter(is_shared);
                    let shared =
                        axis.map(|axis| (axis, lines.add_words(cells.grid.side(axis) as usize)));
                    segments.push(segments::Placed {
                        segment,
                        lines: lines.add_rule(along.stride, along.count),
                        shared,
                    });
                    method
                }
                _ => {
                    points.push(rule);
                    CodeTechnique::MoveByMove { line }
                }
            };
            methods.push(method);
        }
        methods.dedup();
        lines.with_stamps = measure == Measure::Grundy && !points.is_empty();
        let plan = code::Plan {
            measure,
            cells,
            step,
            segments: &segments,
            sliding: &sliding,
            points: &points,
        };
        let function = machine.define(game.rules(), |builder| plan.write(builder))?;
        budget.count(machine.work);
        methods.extend(machine.pool().techniques(game.rules()));
        if !memory::is_granted(Runtime::BYTES + 4 * cells.stamps()) {
            return Err(Declined::ScantMemory);
        }
        let mut runtime = Box::new(machine.runtime(game.rules()));
        runtime.lines = lines;
        let windows = |rule: &scores::Sliding| rule.windows(&game, &cells.grid, budget);
        runtime.windows = sliding.iter().map(windows).collect();
        runtime.stamps = vec![0; cells.stamps()];
        Ok(Kernel {
            function,
            runtime,
            machine,
            game,
            grid: cells.grid.clone(),
            width: cells.width,
            step: step.to_vec(),
            methods,
        })
    }

    /// Bytes held beside the table.
    pub(crate) fn held(&self) -> usize {
        let windows = self.runtime.windows.iter().map(Windows::held);
        self.runtime.lines.held() + windows.sum::<usize>()
    }

    /// The fuel that its runs on one thread have taken.
    pub(crate) fn work(&self) -> u64 {
        self.runtime.counted
    }

    /// Whether it was compiled for cells of this box and width.
    pub(crate) fn is_for(&self, cells: &Cells) -> bool {
        cells.grid == self.grid && cells.width == self.width
    }

    fn check(&self, cells: &Cells, start: &[i64], count: i64) {
        let end = start
            .iter()
            .zip(&self.step)
            .map(|(at, step)| at + step * (count - 1));
        let fits = self.is_for(cells) && count > 0;
        assert!(
            fits && self.grid.holds(start.iter().copied()) && self.grid.holds(end),
            "a run lies in the kernel's own grid"
        );
    }

    /// Computes `count` cells from `start` on. On a halt, it gives how many of them are still to do.
    pub(crate) fn run(
        &mut self,
        cells: &mut Cells,
        start: &[i64],
        count: i64,
        budget: &Budget,
    ) -> Result<(), (i64, Halt)> {
        self.check(cells, start, count);
        let table = cells.address();
        std::mem::swap(&mut self.runtime.cells, &mut cells.bytes);
        let result = run(
            self.function,
            &mut self.runtime,
            &self.grid,
            table,
            start,
            count,
            budget,
        );
        std::mem::swap(&mut self.runtime.cells, &mut cells.bytes);
        result
    }

    /// Whether cells can be computed side by side: no state passes from one to the next.
    pub(crate) fn is_stateless(&self) -> bool {
        self.held() == 0
    }

    /// Does runs on several threads, each in its turn, and says which were finished. A thread that needs a cell
    /// which another has not yet written waits or gives up, so every cell gets the value that one thread would give it.
    pub(crate) fn race(
        &mut self,
        cells: &mut Cells,
        runs: &[(Vec<i64>, i64)],
        budget: &Budget,
    ) -> Vec<bool> {
        runs.iter()
            .for_each(|(start, count)| self.check(cells, start, *count));
        let table = cells.address();
        let stamps = cells.stamps();
        let threads = budget.threads();
        // An allocator sets addresses aside for each new thread.
        if !memory::is_granted(threads * (Runtime::BYTES + 4 * stamps + (128 << 20))) {
            return vec![false; runs.len()];
        }
        let function = self.function;
        let grid = &self.grid;
        let rules = self.game.rules();
        let pool = self.machine.pool();
        let step = &self.step;
        let is_stuck = AtomicBool::new(false);
        let work = |first: usize| {
            let mut runtime = pool.runtime(rules);
            runtime.stamps = vec![0; stamps];
            let mut finish = |(start, count): &(Vec<i64>, i64)| {
                let mut from = start.clone();
                let mut left = *count;
                let mut waits = 0;
                loop {
                    let Err((still, halt)) =
                        run(function, &mut runtime, grid, table, &from, left, budget)
                    else {
                        return true;
                    };
                    from.iter_mut()
                        .zip(step)
                        .for_each(|(at, step)| *at += step * (left - still));
                    waits = if still < left { 0 } else { waits + 1 };
                    left = still;
                    if !matches!(halt, Halt::Needs(_))
                        || waits > 10_000
                        || is_stuck.load(Ordering::Relaxed)
                    {
                        is_stuck.store(true, Ordering::Relaxed);
                        return false;
                    }
                    std::hint::spin_loop();
                }
            };
            runs.iter()
                .skip(first)
                .step_by(threads)
                .take_while(|run| finish(run))
                .count()
        };
        let finished: Vec<usize> = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads)
                .map(|first| std::thread::Builder::new().spawn_scoped(scope, move || work(first)))
                .collect();
            [work(0)]
                .into_iter()
                .chain(
                    others
                        .into_iter()
                        .map(|other| other.map_or(0, |other| other.join().unwrap_or_default())),
                )
                .collect()
        });
        (0..runs.len())
            .map(|at| at / threads < finished[at % threads])
            .collect()
    }
}

fn run(
    function: Function,
    runtime: &mut Runtime,
    grid: &Grid,
    table: usize,
    start: &[i64],
    count: i64,
    budget: &Budget,
) -> Result<(), (i64, Halt)> {
    if runtime.stamp + count >= i64::from(u32::MAX) {
        runtime.stamps = vec![0; runtime.stamps.len()];
        runtime.stamp = 0;
    }
    runtime.at[..start.len()].copy_from_slice(start);
    runtime.count = count;
    runtime.top = runtime.floor;
    runtime.budget.follow(budget);
    let result = function.run(runtime, table, 1);
    runtime.uncounted += RUN_COST;
    runtime.flush();
    let halt = match result {
        DONE => return Ok(()),
        NEEDS_POSITION => Halt::Needs(runtime.missed),
        NEEDS_CELL => Halt::Needs(grid.position(runtime.missed[0] as usize)),
        TOO_NARROW => Halt::TooNarrow,
        result => {
            debug_assert_eq!(result, FAIL);
            runtime.stopped.take().map_or(Halt::Failed, Halt::Stopped)
        }
    };
    Err((runtime.count, halt))
}
