//! Flat tables of games over integers, filled by machine code.

use super::kernel::{Halt, Kernel};
use super::mirror::has_images;
use super::order::{Order, Run, advanced};
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{AXES, Cells, CodeTechnique, Grid, Measure, Pace};
use crate::form::{is_mirrored, reverse_loops, specialise};
use crate::jit::Declined;
use crate::rules::Game;

/// Why a table was not filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unfilled {
    Stopped(Stop),
    /// The reason, for `--verbose`. A search may still succeed.
    Unsuited(Declined),
}

impl From<Stop> for Unfilled {
    fn from(stop: Stop) -> Unfilled {
        Unfilled::Stopped(stop)
    }
}

pub(crate) struct Dense {
    game: Game,
    measure: Measure,
    order: Order,
    /// The volume of the box that it was made for.
    asked: usize,
    pub(crate) cells: Cells,
    kernel: Kernel,
    /// The same with its loops run the other way, which may reach a winning move sooner.
    rival: Option<Kernel>,
    /// The last sweep, so that it can go on where it stopped.
    sweep: Option<Sweep>,
}

/// How far the filling of a region has come.
struct Sweep {
    region: Grid,
    order: Order,
    /// The runs that are done.
    runs: usize,
    pace: Pace,
}

impl Dense {
    /// Whether the game's values of this kind can be held in a flat table.
    pub(crate) fn suits(game: &Game, measure: Measure) -> bool {
        let rules = game.rules();
        rules.is_numeric()
            && rules.fields.len() <= AXES
            && !rules.partisan
            && (measure == Measure::Grundy || !rules.splits())
    }

    fn check_size(grid: &Grid, width: usize, budget: &Budget) -> Result<(), Stop> {
        let is_far = grid
            .low
            .iter()
            .chain(&grid.high)
            .any(|end| end.unsigned_abs() > 1 << 61);
        if is_far || !grid.has_fewer_cells_than(1 << 36) {
            Err(Stop::Memory)
        } else {
            budget.fits(grid.volume().saturating_mul(width))
        }
    }

    pub(crate) fn new(
        game: &Game,
        measure: Measure,
        grid: &Grid,
        budget: &Budget,
    ) -> Result<Dense, Unfilled> {
        Dense::check_size(grid, Cells::width(measure), budget)?;
        // Compiling takes about a million units of fuel, and no rule less than one for each cell.
        budget.affords_table(MILLION + grid.volume() as u64)?;
        if grid.volume() > 1 << 20 {
            let rules = specialise(game, super::UNROLL).rules().moves.len();
            budget.affords_table(grid.volume() as u64 * rules as u64)?;
        }
        let order = Order::best(game, grid, budget);
        let cells = Cells::new(grid.clone(), measure)?;
        let kernel = Kernel::new(game, measure, &cells, &order.step(grid.low.len()), budget)
            .map_err(Unfilled::Unsuited)?;
        Ok(Dense {
            game: game.clone(),
            measure,
            order,
            asked: grid.volume(),
            cells,
            kernel,
            rival: None,
            sweep: None,
        })
    }

    /// For each rule, its line and how it is computed.
    pub(crate) fn methods(&self) -> Vec<String> {
        let is_mirrored = self
            .sweep
            .as_ref()
            .is_some_and(|own| own.order == Order::Mirrored);
        let mirrored = is_mirrored.then_some(&CodeTechnique::Mirrored);
        let methods = self.kernel.methods.iter().chain(mirrored);
        methods.map(ToString::to_string).collect()
    }

    pub(crate) fn measure(&self) -> Measure {
        self.measure
    }

    pub(crate) fn runs_done(&self) -> usize {
        self.sweep.as_ref().map_or(0, |sweep| sweep.runs)
    }

    /// Takes saved cells of this width and limit for its own. `None` if they cannot be of this game.
    pub(crate) fn start_from(
        &mut self,
        grid: Grid,
        tier: (usize, i64),
        bytes: &[u8],
        budget: &Budget,
    ) -> Option<()> {
        let fields = self.game.rules().fields.iter();
        let mut lows = fields.zip(&grid.low);
        let is_alike = [&grid.low, &grid.high].map(Vec::len) == [self.cells.grid.low.len(); 2]
            && lows.all(|(field, &low)| field.signed || low == 0);
        is_alike.then(|| Dense::check_size(&grid, 0, budget).ok())??;
        self.asked = self.asked.max(grid.volume());
        self.cells = Cells::saved(grid, self.measure, tier, bytes)?;
        Some(())
    }

    fn recompile(&mut self, budget: &Budget) -> Result<(), Unfilled> {
        let step = self.order.step(self.cells.grid.low.len());
        self.rival = None;
        self.kernel = Kernel::new(&self.game, self.measure, &self.cells, &step, budget)
            .map_err(Unfilled::Unsuited)?;
        Ok(())
    }

    /// Makes room for the position, and half as much again on each side that has to move.
    fn reach(&mut self, position: &[i64], budget: &Budget) -> Result<(), Unfilled> {
        let mut grid = self.cells.grid.clone();
        if grid.holds(position.iter().copied()) {
            return Ok(());
        }
        for (axis, field) in self.game.rules().fields.iter().enumerate() {
            let at = position[axis];
            let spare = grid.side(axis) / 2;
            if at > grid.high[axis] {
                grid.high[axis] = at.max(grid.high[axis] + spare);
            } else if at < grid.low[axis] {
                grid.low[axis] =
                    at.min(grid.low[axis] - spare)
                        .max(if field.signed { i64::MIN } else { 0 });
            }
        }
        // Moves that lead far out of the box are a sign that few of the cells out there are needed, or that they never end.
        if grid.volume() / 64 > self.asked.max(1 << 14) {
            return Err(Unfilled::Unsuited(Declined::FarMoves));
        }
        Dense::check_size(&grid, 2 * self.cells.width, budget)?;
        budget.count(self.cells.held() as u64);
        self.cells.grow(grid)?;
        self.recompile(budget)
    }

    /// Computes a run of cells, and first whichever others they need.
    fn compute(&mut self, start: &[i64], count: i64, budget: &Budget) -> Result<(), Unfilled> {
        // The cells may have grown, and the memory for a new kernel then been refused.
        if !self.kernel.is_for(&self.cells) {
            self.recompile(budget)?;
        }
        let axes = start.len();
        let mut left = count;
        // The cells that are needed, each by the one before it.
        let mut path: Vec<usize> = Vec::new();
        for turn in 1_u64.. {
            let result = match path.last() {
                Some(&index) => {
                    let position = self.cells.grid.position(index);
                    self.kernel
                        .run(&mut self.cells, &position[..axes], 1, budget)
                }
                None => {
                    let from = advanced(start, &self.order.step(axes), count - left);
                    self.kernel
                        .run(&mut self.cells, &from, left, budget)
                        .inspect_err(|halt| left = halt.0)
                }
            };
            match result.map_err(|halt| halt.1) {
                Ok(()) if path.pop().is_none() => break,
                Ok(()) => {}
                Err(Halt::Needs(position)) if self.cells.grid.holds(position) => {
                    let index = self.cells.grid.index(&position);
                    // Brent's test: a path that cycles comes back to the cell at the last power of two.
                    if !path.is_empty() && path[(1 << path.len().ilog2()) - 1] == index {
                        return Err(Unfilled::Unsuited(Declined::Cycle));
                    }
                    path.push(index);
                }
                Err(Halt::Needs(position)) => {
                    let before = self.cells.grid.clone();
                    self.reach(&position[..axes], budget)?;
                    path.iter_mut()
                        .for_each(|index| *index = self.cells.grid.index(&before.position(*index)));
                }
                Err(Halt::TooNarrow) => {
                    let width = self.cells.next_width().ok_or(Stop::Memory)?;
                    Dense::check_size(
                        &self.cells.grid,
                        width
                            + if width > self.cells.width {
                                self.cells.width
                            } else {
                                0
                            },
                        budget,
                    )?;
                    self.cells.widen(budget)?;
                    self.recompile(budget)?;
                }
                Err(Halt::Failed) => {
                    return Err(Unfilled::Unsuited(Declined::Fails));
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

    /// Computes every cell of the region, from where the last call for it stopped. Gives up early if
    /// the pace shows that the fuel cannot suffice.
    pub(crate) fn fill(&mut self, region: &Grid, budget: &Budget) -> Result<(), Unfilled> {
        let mut sweep = match self.sweep.take() {
            Some(sweep) if sweep.region == *region => sweep,
            _ => self.begin(region, budget)?,
        };
        let result = self.go_on(&mut sweep, budget);
        self.sweep = Some(sweep);
        result
    }

    fn begin(&mut self, region: &Grid, budget: &Budget) -> Result<Sweep, Unfilled> {
        self.reach(&region.low, budget)?;
        self.reach(&region.high, budget)?;
        if !self.kernel.is_for(&self.cells) {
            self.recompile(budget)?;
        }
        let is_halved = region.volume() > 1 << 18
            && has_images(region)
            && region.side(1) <= 1 << 18
            && self.order.step(2) == Order::Mirrored.step(2)
            && self.kernel.is_stateless()
            && is_mirrored(&self.game);
        if self.measure == Measure::Outcome
            && region.volume() > 1 << 18
            && self.kernel.is_stateless()
        {
            let step = self.order.step(region.low.len());
            let compiled =
                |game: Game| Kernel::new(&game, self.measure, &self.cells, &step, budget).ok();
            self.rival = reverse_loops(&self.game)
                .and_then(compiled)
                .filter(Kernel::is_stateless);
        }
        Ok(Sweep {
            region: region.clone(),
            order: if is_halved {
                Order::Mirrored
            } else {
                self.order
            },
            runs: 0,
            pace: Pace::new(region.volume()),
        })
    }

    fn go_on(&mut self, sweep: &mut Sweep, budget: &Budget) -> Result<(), Unfilled> {
        sweep.pace.check(budget)?;
        let mut runs = sweep.order.runs(&sweep.region).skip(sweep.runs).peekable();
        let mut batch = Vec::new();
        // Batches to do on one thread before trying several again, and how many that was last time.
        let mut pause = 2_u32;
        let mut last_pause = 1;
        while runs.peek().is_some() {
            batch.clear();
            let count = match (pause, sweep.order) {
                (1.., _) => 32,
                (_, Order::Mirrored) => ((1 << 21) / sweep.region.side(1)).clamp(32, 256) as usize,
                _ => 1024,
            };
            batch.extend(runs.by_ref().take(count));
            let lengths = Vec::from_iter(batch.iter().map(|(_, length)| *length as usize));
            if sweep.order == Order::Mirrored {
                self.cells.mirror(&sweep.region, &mut batch);
            }
            let mut finished = vec![false; batch.len()];
            self.try_rival(&batch, budget)?;
            if pause == 0 && budget.threads() > 1 && self.kernel.is_stateless() {
                finished = self.kernel.race(&mut self.cells, &batch, budget);
                if 4 * finished.iter().filter(|&&finished| finished).count() < 3 * batch.len() {
                    pause = 2 * last_pause;
                    last_pause = (2 * last_pause).min(64);
                }
            }
            pause = pause.saturating_sub(1);
            for ((run, is_finished), length) in batch.iter().zip(finished).zip(lengths) {
                let work = if is_finished {
                    0
                } else {
                    self.work_of(run, budget)?
                };
                sweep.runs += 1;
                sweep.pace.record(length, work);
            }
            sweep.pace.check(budget)?;
        }
        Ok(())
    }

    /// Computes a run, and gives the fuel that the kernel took.
    fn work_of(&mut self, (start, count): &Run, budget: &Budget) -> Result<u64, Unfilled> {
        let before = self.kernel.work();
        self.compute(start, *count, budget)?;
        // A kernel that was compiled again counts from zero.
        Ok(self.kernel.work().saturating_sub(before))
    }

    /// Lets the kernel and its rival take turns at the start of the first runs, and keeps the one that does less work.
    fn try_rival(&mut self, runs: &[Run], budget: &Budget) -> Result<(), Unfilled> {
        const PIECE: i64 = 32;
        const PAIRS: i64 = 12;
        if self.rival.is_none() {
            return Ok(());
        }
        let step = self.order.step(self.cells.grid.low.len());
        let mut work = [0; 2];
        for (start, count) in runs.iter().take(2) {
            for piece in 0..2 * PAIRS.min(count / PIECE / 2) {
                let run = (advanced(start, &step, piece * PIECE), PIECE);
                work[piece as usize % 2] += self.work_of(&run, budget)?;
                self.swap_kernels();
            }
        }
        if 9 * work[1] < 8 * work[0] {
            self.swap_kernels();
        }
        Ok(())
    }

    fn swap_kernels(&mut self) {
        if let Some(rival) = &mut self.rival {
            std::mem::swap(rival, &mut self.kernel);
        }
    }

    pub(crate) fn known(&self, position: &[i64]) -> Option<i64> {
        self.cells
            .is_computed(position)
            .then(|| self.cells.value(self.cells.grid.index(position)))?
    }

    /// Computes one position and what it needs, and nothing else.
    pub(crate) fn value(&mut self, position: &[i64], budget: &Budget) -> Result<i64, Unfilled> {
        self.reach(position, budget)?;
        self.compute(position, 1, budget)?;
        self.known(position)
            .ok_or(Unfilled::Unsuited(Declined::NoPosition))
    }
}
