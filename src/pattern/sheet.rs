//! The values over a box of a few integer inputs, from which the shapes of law are read.

use super::{Evidence, Example, Input, Instance, Params, Property, Scope, Subject};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::exact::{Cell, Exact, Grid, Outcome, Table, tabulate};
use crate::rules::{Game, Position, Value};

pub(crate) struct Sheet {
    pub(crate) game: Game,
    pub(crate) subject: Subject,
    pub(crate) axes: Vec<Input>,
    /// Says how the inputs that are no axes are held.
    pub(crate) scope: Scope,
    pub(super) grid: Grid,
    values: Vec<Option<i64>>,
    /// From the smallest up. A long row gives only some of its cells.
    examples: Vec<Example>,
}

/// The most cells of a sheet that become examples.
const EXAMPLES: usize = 1 << 15;

fn value(subject: Subject, cell: &Cell) -> Option<i64> {
    match (subject, cell) {
        (Subject::Grundy, Cell::Grundy(value)) | (Subject::Score, Cell::Score(value)) => {
            value.as_i64()
        }
        (Subject::Losing, _) if cell.outcome() != Outcome::Draw => {
            Some((cell.outcome() == Outcome::Second).into())
        }
        _ => None,
    }
}

/// The table of the largest cube, of up to `cells` positions, that the budget allows.
pub(crate) fn cube(game: &Game, outcomes: bool, cells: usize, budget: &Budget) -> Option<Table> {
    let fields = &game.rules().fields;
    let root = |number: f64| number.powf(1.0 / fields.len() as f64);
    let widest = (root(cells as f64) + 0.01).max(2.0).floor();
    let budget = budget.clone().with_memory(budget.memory().min(256 << 20));
    let mut best = None;
    for shrink in [256.0, 16.0, 4.0, 1.0] {
        let side = ((widest / root(shrink)) as i64).max(2);
        let low: Vec<i64> = fields
            .iter()
            .map(|field| if field.signed { -side / 2 } else { 0 })
            .collect();
        let grid = Grid {
            high: low.iter().map(|low| low + side - 1).collect(),
            low,
        };
        match tabulate(game, &grid, outcomes, true, &budget) {
            Ok(table) => best = Some(table),
            Err(_) => break,
        }
    }
    best
}

impl Sheet {
    /// A table over every field. `None` where a cell has no value of this subject, as at a draw.
    pub(crate) fn of_table(
        game: &Game,
        subject: Subject,
        table: &Table,
        budget: &Budget,
    ) -> Option<Sheet> {
        let grid = table.grid.clone();
        let fields = grid.low.len();
        let numbers = |index: usize| grid.position(index)[..fields].to_vec();
        let mut values = Vec::with_capacity(grid.volume());
        for index in 0..grid.volume() {
            values.push(match table.get(&numbers(index)) {
                Some(cell) => Some(value(subject, &cell)?),
                None => None,
            });
        }
        // An odd stride meets every residue of the usual moduli.
        let stride = (values.len() / EXAMPLES) | 1;
        let mut kept: Vec<usize> = (0..values.len()).step_by(stride).collect();
        kept.arrange_by(|&index| {
            let sizes = numbers(index).into_iter().map(i64::abs);
            (sizes.clone().max(), sizes.sum::<i64>())
        });
        let example = |index: usize| {
            let instance = Instance::of(game, Position::of_numbers(&numbers(index)));
            Some(Example {
                instance,
                value: values[index]?,
            })
        };
        let examples: Vec<Example> = kept.into_iter().filter_map(example).collect();
        budget.count(40 * values.len() as u64 + 400 * examples.len() as u64);
        Some(Sheet {
            game: game.clone(),
            subject,
            axes: (0..fields).map(Input::Field).collect(),
            scope: Scope::of(game),
            grid,
            values,
            examples,
        })
    }

    /// A table that is long in one field, over a small box of the others.
    pub(crate) fn of_rows(
        game: &Game,
        subject: Subject,
        grid: &Grid,
        budget: &Budget,
    ) -> Option<Sheet> {
        let budget = budget.clone().with_memory(budget.memory().min(512 << 20));
        let table = tabulate(game, grid, subject == Subject::Losing, true, &budget).ok()?;
        let mut sheet = Sheet::of_table(game, subject, &table, &budget)?;
        for field in (0..grid.low.len())
            .rev()
            .filter(|&field| grid.side(field) == 1)
        {
            let held = Property::Held(Input::Field(field), grid.low[field].into());
            sheet.scope.properties.insert(0, held);
            sheet.axes.remove(field);
            sheet.grid.low.remove(field);
            sheet.grid.high.remove(field);
        }
        Some(sheet)
    }

    /// The outcome at the start for small values of one or two params, with the others as they are.
    /// The box is the largest whose every cell the budget can solve.
    pub(crate) fn of_openings(like: &Instance, params: &[usize], budget: &Budget) -> Option<Sheet> {
        let mut solved = hashbrown::HashMap::new();
        let mut examples = Vec::new();
        let mut solve = |numbers: Vec<i64>| {
            let given = params
                .iter()
                .zip(&numbers)
                .map(|(&param, &number)| (param, number.into()));
            let brief = budget.with_fuel(if numbers.contains(&0) { 2 } else { 30 } * MILLION);
            let world = like.game.with_params(given, &brief).ok();
            let Some(Ok(instance)) =
                world.map(|world| Instance::opening(&world, like.mover, &brief))
            else {
                return Some(());
            };
            match instance.solve(Subject::Losing, &mut Exact::new(&instance.game), &brief) {
                Ok(Some(value @ 0..=1)) if !instance.is_unbuilt() => {
                    solved.insert(numbers, value);
                    examples.push(Example { instance, value });
                }
                // A param of 0 is often senseless, and the game endless.
                _ if numbers.contains(&0) => {}
                _ => return None,
            }
            Some(())
        };
        let mut side = 0;
        while side < *[4096, 64].get(params.len().checked_sub(1)?)? {
            let shell: Vec<Vec<i64>> = match params.len() {
                1 => vec![vec![side]],
                _ => (0..side)
                    .flat_map(|less| [vec![less, side], vec![side, less]])
                    .chain([vec![side, side]])
                    .collect(),
            };
            if shell.into_iter().try_for_each(&mut solve).is_none() {
                break;
            }
            side += 1;
        }
        let grid = Grid {
            low: vec![0; params.len()],
            high: vec![side.max(1) - 1; params.len()],
        };
        let value = |index: usize| solved.get(&grid.position(index)[..params.len()]).copied();
        let game = &like.game;
        let held = (0..game.params.len())
            .filter(|param| !params.contains(param) && !game.is_derived(*param));
        let held =
            held.map(|param| Property::Held(Input::Param(param), game.params[param].clone()));
        let mut scope = Scope {
            params: Params::Any,
            ..Scope::of(game)
        }
        .with([Property::Opening])
        .with(held);
        scope
            .properties
            .extend(game.rules().partisan.then_some(Property::Mover(like.mover)));
        scope.properties.extend(
            params
                .iter()
                .map(|&param| Property::at_least(Input::Param(param), 1)),
        );
        Some(Sheet {
            game: game.clone(),
            subject: Subject::Losing,
            axes: params.iter().copied().map(Input::Param).collect(),
            scope,
            values: (0..grid.volume()).map(value).collect(),
            grid,
            examples,
        })
    }

    pub(crate) fn examples(&self) -> &[Example] {
        &self.examples
    }

    /// Where the axes are the fields: the smallest positions that have a value, with none left out.
    pub(crate) fn smallest_with(&self, value: i64, count: usize) -> Vec<Position> {
        let places = (0..self.values.len()).filter(|&place| self.values[place] == Some(value));
        let position = |place| Position::of_numbers(&self.grid.position(place)[..self.axes.len()]);
        let mut positions = Vec::from_iter(places.map(position));
        positions.arrange_by(Position::size);
        positions.truncate(count);
        positions
    }

    /// No shape is fitted to the last quarter of the longest axis, so that it can test them.
    pub(crate) fn evidence(&self) -> Evidence<'_> {
        let (shown, hidden) = self.examples.split_at(self.examples.len() * 3 / 4);
        Evidence {
            game: &self.game,
            shown,
            hidden,
            far: &[],
        }
    }

    pub(super) fn at(&self, numbers: &[i64]) -> Option<i64> {
        let is_inside = self.grid.holds(numbers.iter().copied());
        is_inside.then(|| self.values[self.grid.index(numbers)])?
    }

    /// The side of the box that shapes may look at, if it starts at 0 on every axis.
    pub(super) fn side(&self) -> Option<i64> {
        let shortest = (0..self.axes.len())
            .map(|axis| self.grid.side(axis))
            .min()?;
        self.grid
            .low
            .iter()
            .all(|&low| low == 0)
            .then_some(shortest * 3 / 4)
    }

    /// For one axis: the first number that has a value, and the values from there on.
    pub(super) fn sequence(&self) -> Option<(i64, Vec<i64>)> {
        let side = self.side().filter(|_| self.axes.len() == 1)?;
        let first = (0..side).find(|&n| self.at(&[n]).is_some())?;
        Some((first, (first..side).map_while(|n| self.at(&[n])).collect()))
    }

    /// The bits that it takes to tell one cell.
    pub(super) fn bits_per_cell(&self) -> f64 {
        let greatest = self
            .values
            .iter()
            .flatten()
            .map(|value| value.abs())
            .max()
            .unwrap_or(0);
        let ones = self
            .values
            .iter()
            .filter(|value| **value == Some(1))
            .count();
        let share = (ones as f64 / self.values.len() as f64).clamp(1e-4, 1.0 - 1e-4);
        match greatest {
            0 | 1 => -share * share.log2() - (1.0 - share) * (1.0 - share).log2(),
            _ => 1.0,
        }
    }
}

/// The value of each axis at an instance.
pub(super) fn coordinates(axes: &[Input], instance: &Instance) -> Option<Vec<Value>> {
    axes.iter().map(|&axis| instance.input(axis)).collect()
}
