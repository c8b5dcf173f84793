//! Flat tables of games over integers, filled by machine code.

use crate::budget::{Budget, Pace, Stop};
use crate::compile::{Cells, Grid, Halt, Kernel, Measure, specialise};
use crate::rules::{Evaluator, Game, Position};

/// Why a table was not filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unfilled {
    Stopped(Stop),
    /// The reason, for `--verbose`. A search may still succeed.
    Unsuited(String),
}

impl From<Stop> for Unfilled {
    fn from(stop: Stop) -> Unfilled {
        Unfilled::Stopped(stop)
    }
}

/// The order of a sweep. Any order gives the right values; a good one seldom has to fetch a cell out of turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    /// Row by row. Each set bit is an axis that is walked downwards.
    Rows(u32),
    /// By the sum of the two fields.
    Diagonals,
    /// Of two fields, row by row within a strip of columns, so that what the columns need stays in the cache. Each row
    /// of a strip is cut into this many runs, and a thread that keeps to one of them waits only for those to its left.
    Strips(i64),
}

type Run = (Vec<i64>, i64);

impl Order {
    /// The most cells between two looks at the clock.
    const RUN: i64 = 4096;
    /// The most cells in a run of a strip.
    const STRIP: i64 = 256;

    /// The order that the most moves of a few positions agree with.
    fn best(game: &Game, grid: &Grid, budget: &Budget) -> Order {
        let (axes, mut random) = (grid.low.len(), fastrand::Rng::with_seed(1));
        let budget = budget.share(0.1, 0.02);
        let (mut evaluator, mut moves) = (Evaluator::new(game, &budget), Vec::new());
        for _ in 0..24 {
            let near = |axis: usize| grid.low[axis].max(-8).min(grid.high[axis]) + random.i64(0..16);
            let from: Vec<i64> = (0..axes).map(near).collect();
            let steps = evaluator.list_moves(&Position::of_numbers(&from), 64).ok().flatten().unwrap_or_default();
            moves.extend(
                steps.iter().flat_map(|step| &step.to).filter_map(Position::numbers).map(|to| (from.clone(), to)),
            );
        }
        let orders = (0..1 << axes.min(4)).map(Order::Rows).chain((axes == 2).then_some(Order::Diagonals));
        let stays_left = |(from, to): &(Vec<i64>, Vec<i64>)| to[0] <= from[0] && to[1] <= from[1];
        if axes == 2 && grid.side(1) > 2 * Order::STRIP && moves.iter().all(stays_left) {
            return Order::Strips(budget.threads().min(16) as i64);
        }
        let against = |order: &Order| moves.iter().filter(|(from, to)| order.rank(to) > order.rank(from)).count();
        orders.min_by_key(against).unwrap_or(Order::Rows(0))
    }

    fn rank(self, position: &[i64]) -> Vec<i64> {
        match self {
            Order::Rows(down) => {
                position.iter().enumerate().map(|(axis, at)| if down >> axis & 1 == 1 { !at } else { *at }).collect()
            }
            Order::Strips(_) => position.to_vec(),
            Order::Diagonals => vec![position[0].saturating_add(position[1]), position[0]],
        }
    }

    fn step(self, axes: usize) -> Vec<i64> {
        match self {
            Order::Rows(down) => {
                (0..axes).map(|axis| i64::from(axis + 1 == axes) * (1 - 2 * i64::from(down >> axis & 1))).collect()
            }
            Order::Strips(_) => vec![0, 1],
            Order::Diagonals => vec![1, -1],
        }
    }

    fn runs(self, grid: &Grid) -> impl Iterator<Item = Run> + '_ {
        let axes = grid.low.len();
        let lines: Box<dyn Iterator<Item = Run>> = match self {
            Order::Rows(down) => Box::new(grid.rows().map(move |row| {
                let at = |axis: usize| {
                    if down >> axis & 1 == 1 { grid.high[axis] - (row[axis] - grid.low[axis]) } else { row[axis] }
                };
                ((0..axes).map(at).collect(), grid.side(axes - 1))
            })),
            Order::Strips(cuts) => {
                Box::new((grid.low[1]..=grid.high[1]).step_by((cuts * Order::STRIP) as usize).flat_map(move |left| {
                    let width = (cuts * Order::STRIP).min(grid.high[1] + 1 - left);
                    let edge = move |cut: i64| left + width * cut / cuts;
                    (grid.low[0]..=grid.high[0]).flat_map(move |row| {
                        (0..cuts).map(move |cut| (vec![row, edge(cut)], edge(cut + 1) - edge(cut)))
                    })
                }))
            }
            Order::Diagonals => Box::new((0..grid.side(0) + grid.side(1) - 1).map(|sum| {
                let (first, last) = ((sum - grid.side(1) + 1).max(0), sum.min(grid.side(0) - 1));
                (vec![grid.low[0] + first, grid.low[1] + sum - first], last - first + 1)
            })),
        };
        lines.flat_map(move |(start, count)| {
            let piece = move |done: i64| (advanced(&start, &self.step(axes), done), Order::RUN.min(count - done));
            (0..count).step_by(Order::RUN as usize).map(piece)
        })
    }
}

fn advanced(start: &[i64], step: &[i64], times: i64) -> Vec<i64> {
    start.iter().zip(step).map(|(at, step)| at + step * times).collect()
}

pub(super) struct Dense {
    game: Game,
    measure: Measure,
    order: Order,
    /// The volume of the box that it was made for.
    asked: usize,
    pub(super) cells: Cells,
    kernel: Kernel,
}

impl Dense {
    /// Whether the game's values of this kind can be held in a flat table.
    pub(super) fn suits(game: &Game, measure: Measure) -> bool {
        let rules = game.rules();
        rules.is_numeric()
            && rules.fields.len() <= Kernel::AXES
            && !rules.partisan
            && (measure == Measure::Grundy || !rules.splits())
    }

    fn check_size(grid: &Grid, width: usize, budget: &Budget) -> Result<(), Stop> {
        let is_far = grid.low.iter().chain(&grid.high).any(|end| end.unsigned_abs() > 1 << 61);
        if is_far || grid.volume() > 1 << 36 { Err(Stop::Memory) } else { budget.fits(grid.volume() * width) }
    }

    pub(super) fn new(game: &Game, measure: Measure, grid: &Grid, budget: &Budget) -> Result<Dense, Unfilled> {
        Dense::check_size(grid, Cells::width(measure), budget)?;
        // No rule takes less than a nanosecond a cell.
        if grid.volume() > 1 << 20
            && 1e-9 * grid.volume() as f64 * specialise(game, 16).rules().moves.len() as f64 > budget.seconds_left()
        {
            return Err(Stop::Time.into());
        }
        let (order, cells) = (Order::best(game, grid, budget), Cells::new(grid.clone(), measure)?);
        let kernel =
            Kernel::new(game, measure, &cells, &order.step(grid.low.len()), budget).map_err(Unfilled::Unsuited)?;
        Ok(Dense { game: game.clone(), measure, order, asked: grid.volume(), cells, kernel })
    }

    /// For each rule, its line and how it is computed.
    pub(super) fn methods(&self) -> Vec<String> {
        self.kernel.methods.iter().map(|(line, method)| format!("line {line}: flat table, {method}")).collect()
    }

    fn recompile(&mut self, budget: &Budget) -> Result<(), Unfilled> {
        let step = self.order.step(self.cells.grid.low.len());
        self.kernel = Kernel::new(&self.game, self.measure, &self.cells, &step, budget).map_err(Unfilled::Unsuited)?;
        Ok(())
    }

    /// Makes room for the position, and half as much again on each side that has to move.
    fn reach(&mut self, position: &[i64], budget: &Budget) -> Result<(), Unfilled> {
        let mut grid = self.cells.grid.clone();
        if grid.holds(position.iter().copied()) {
            return Ok(());
        }
        for (axis, field) in self.game.rules().fields.iter().enumerate() {
            let (at, spare) = (position[axis], grid.side(axis) / 2);
            if at > grid.high[axis] {
                grid.high[axis] = at.max(grid.high[axis] + spare);
            } else if at < grid.low[axis] {
                grid.low[axis] = at.min(grid.low[axis] - spare).max(if field.signed { i64::MIN } else { 0 });
            }
        }
        // Moves that lead far out of the box are a sign that few of the cells out there are needed, or that they never end.
        if grid.volume() / 64 > self.asked.max(1 << 14) {
            return Err(Unfilled::Unsuited("moves lead far outside the table".into()));
        }
        Dense::check_size(&grid, 2 * self.cells.width, budget)?;
        self.cells.grow(grid)?;
        self.recompile(budget)
    }

    /// Computes a run of cells, and first whichever others they need.
    fn compute(&mut self, start: &[i64], count: i64, budget: &Budget) -> Result<(), Unfilled> {
        let (axes, mut left) = (start.len(), count);
        // The cells that are needed, each by the one before it.
        let mut path: Vec<usize> = Vec::new();
        for turn in 1_u64.. {
            let result = match path.last() {
                Some(&index) => {
                    let position = self.cells.grid.position(index);
                    self.kernel.run(&mut self.cells, &position[..axes], 1, budget)
                }
                None => {
                    let from = advanced(start, &self.order.step(axes), count - left);
                    self.kernel.run(&mut self.cells, &from, left, budget).inspect_err(|halt| left = halt.0)
                }
            };
            match result.map_err(|halt| halt.1) {
                Ok(()) if path.pop().is_none() => break,
                Ok(()) => {}
                Err(Halt::Needs(position)) if self.cells.grid.holds(position) => {
                    let index = self.cells.grid.index(&position);
                    // Brent's test: a path that cycles comes back to the cell at the last power of two.
                    if !path.is_empty() && path[(1 << path.len().ilog2()) - 1] == index {
                        return Err(Unfilled::Unsuited("play can cycle".into()));
                    }
                    path.push(index);
                }
                Err(Halt::Needs(position)) => {
                    let before = self.cells.grid.clone();
                    self.reach(&position[..axes], budget)?;
                    path.iter_mut().for_each(|index| *index = self.cells.grid.index(&before.position(*index)));
                }
                Err(Halt::TooNarrow) => {
                    let width = self.cells.next_width().ok_or(Stop::Memory)?;
                    Dense::check_size(
                        &self.cells.grid,
                        width + if width > self.cells.width { self.cells.width } else { 0 },
                        budget,
                    )?;
                    self.cells.widen(budget)?;
                    self.recompile(budget)?;
                }
                Err(Halt::Failed) => {
                    return Err(Unfilled::Unsuited("a position in the table overflows or has an error".into()));
                }
                Err(Halt::Stopped(stop)) => return Err(stop.into()),
            }
            if turn % 64 == 0 {
                self.check(8 * path.len(), budget)?;
            }
        }
        self.check(0, budget)
    }

    fn check(&self, more: usize, budget: &Budget) -> Result<(), Unfilled> {
        budget.fits(self.cells.held() + self.kernel.held() + more)?;
        Ok(budget.check()?)
    }

    /// Computes every cell of the region. Gives up early if the pace shows that time will not suffice.
    pub(super) fn fill(&mut self, region: &Grid, budget: &Budget) -> Result<(), Unfilled> {
        [&region.low, &region.high].into_iter().try_for_each(|corner| self.reach(corner, budget))?;
        let mut pace = Pace::new(region.volume() as u64, budget);
        let (mut runs, mut batch) = (self.order.runs(region).peekable(), Vec::new());
        // Batches to do on one thread before trying several again, and how many that was last time.
        let (mut pause, mut last_pause) = (2_u32, 1);
        while runs.peek().is_some() {
            batch.clear();
            batch.extend(runs.by_ref().take(if pause == 0 { 1024 } else { 32 }));
            let mut finished = vec![false; batch.len()];
            if pause == 0 && budget.threads() > 1 && self.kernel.is_stateless() {
                finished = self.kernel.race(&mut self.cells, &batch, budget);
                if 4 * finished.iter().filter(|&&finished| finished).count() < 3 * batch.len() {
                    (pause, last_pause) = (2 * last_pause, (2 * last_pause).min(64));
                }
            }
            pause = pause.saturating_sub(1);
            for ((start, count), finished) in batch.iter().zip(finished) {
                if !finished {
                    self.compute(start, *count, budget)?;
                }
            }
            let done: i64 = batch.iter().map(|(_, count)| count).sum();
            pace.advance(done as u64, 1 << 16)?;
        }
        Ok(())
    }

    pub(super) fn known(&self, position: &[i64]) -> Option<i64> {
        self.cells.is_computed(position).then(|| self.cells.value(self.cells.grid.index(position)))?
    }

    /// Computes one position and what it needs, and nothing else.
    pub(super) fn value(&mut self, position: &[i64], budget: &Budget) -> Result<i64, Unfilled> {
        self.reach(position, budget)?;
        self.compute(position, 1, budget)?;
        self.known(position).ok_or_else(|| Unfilled::Unsuited("this is not a position".into()))
    }
}
