//! The computed values that guesses are fitted to and tested on.

use std::sync::Arc;
use std::time::Instant;

use hashbrown::HashSet;

use super::Subject;
use crate::budget::Budget;
use crate::exact::Grid;
use crate::exact::{Cell, Exact, Outcome, Table, tabulate};
use crate::rules::{Evaluator, Fault, FieldKind, Game, Position, Value};

#[derive(Clone)]
pub(crate) struct Row {
    /// The index of its params among the worlds.
    pub(crate) world: usize,
    pub(crate) position: Position,
    pub(crate) value: i64,
}

#[derive(Clone)]
pub(crate) struct Evidence {
    pub(crate) subject: Subject,
    /// The game that was asked about, and then the same game with other, small params.
    pub(crate) worlds: Vec<Game>,
    /// Within each world, smaller positions come first.
    pub(crate) rows: Vec<Row>,
    /// The values of the first world over a box of `coordinates`, if they are all numbers.
    pub(crate) table: Option<Arc<Table>>,
    /// The names of the fields; or of the params, for the opening position as a function of them.
    pub(crate) coordinates: Vec<String>,
    pub(crate) is_opening: bool,
    /// The largest number that the question holds.
    pub(crate) horizon: Value,
}

fn value(subject: Subject, cell: &Cell) -> Option<i64> {
    match (subject, cell) {
        (Subject::Grundy, Cell::Grundy(value)) => value.as_i64(),
        (Subject::Grundy, _) => None,
        (Subject::Losing, _) => {
            (cell.outcome() != Outcome::Draw).then(|| (cell.outcome() == Outcome::Second).into())
        }
    }
}

/// The table of the largest cube, of up to `cells` positions, that time allows.
pub(crate) fn cube(game: &Game, outcomes: bool, cells: usize, budget: &Budget) -> Option<Table> {
    let fields = &game.rules().fields;
    let mut best = None;
    let widest = ((cells as f64).powf(1.0 / fields.len() as f64) + 0.01).max(2.0) as i64;
    let budget = budget.clone().with_memory(budget.memory().min(256 << 20));
    for shrink in [256.0_f64, 16.0, 4.0, 1.0] {
        let side = ((widest as f64 / shrink.powf(1.0 / fields.len() as f64)) as i64).max(2);
        let low: Vec<i64> = fields
            .iter()
            .map(|field| if field.signed { -side / 2 } else { 0 })
            .collect();
        let grid = Grid {
            high: low.iter().map(|low| low + side - 1).collect(),
            low,
        };
        let began = Instant::now();
        let Ok(table) = tabulate(game, &grid, outcomes, true, &budget) else {
            break;
        };
        best = Some(table);
        if began.elapsed().as_secs_f64() * 4.0 > budget.seconds_left() {
            break;
        }
    }
    best
}

/// A position whose lists have about this length, and whose numbers are at most `top`.
pub(crate) fn random_fields(
    game: &Game,
    length: usize,
    top: i64,
    letters: &[char],
    random: &mut fastrand::Rng,
) -> Vec<Value> {
    let floor = i64::from(random.u8(0..3) == 0).min(top);
    let fields = game.rules().fields.iter().map(|field| {
        let least = if field.signed { -top } else { floor };
        match field.kind {
            FieldKind::Number => random.i64(least..=top).into(),
            FieldKind::Text => {
                let length = (2 * length).saturating_sub(random.usize(..2));
                Value::Text(Arc::new(
                    (0..length)
                        .map(|_| letters[random.usize(..letters.len())])
                        .collect(),
                ))
            }
            FieldKind::List | FieldKind::Bag => {
                (0..length).map(|_| random.i64(least..=top)).collect()
            }
        }
    });
    fields.collect()
}

/// The letters that the rules name, with `a` and `b` if those are fewer than two.
pub(crate) fn letters(game: &Game) -> Vec<char> {
    let mut waiting = game.constants();
    let mut letters = std::collections::BTreeSet::new();
    while let Some(value) = waiting.pop() {
        letters.extend(value.as_text().unwrap_or_default().chars());
        waiting.extend(
            value
                .as_list()
                .unwrap_or_default()
                .iter()
                .filter(|item| !item.is_integer())
                .cloned(),
        );
    }
    if letters.len() < 2 {
        letters.extend(['a', 'b']);
    }
    letters.into_iter().collect()
}

/// For a game on strings: which were tried, in words.
pub(crate) fn alphabet(game: &Game) -> Option<String> {
    let has_text = game
        .rules()
        .fields
        .iter()
        .any(|field| field.kind == FieldKind::Text);
    has_text.then(|| {
        format!(
            "strings of the letters in {}",
            Value::Text(Arc::new(letters(game)))
        )
    })
}

/// Solves random positions of growing size, and one losing option of each, since few random positions are lost.
fn scattered(game: &Game, outcomes: bool, budget: &Budget) -> Vec<(Position, Cell)> {
    let mut exact = Exact::new(game);
    let mut evaluator = Evaluator::new(game, budget);
    let mut random = fastrand::Rng::with_seed(7);
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    let letters = letters(game);
    let mut shapes: Vec<(usize, i64)> = (0..=9)
        .flat_map(|length| [1, 2, 3, 4, 5, 7, 11, 17].map(|top| (length, top)))
        .collect();
    shapes.sort_by_key(|&(length, top)| (top + 1).pow(length as u32));
    for (length, top) in shapes
        .into_iter()
        .filter(|&(length, top)| (top + 1).pow(length as u32) < 300_000)
    {
        let brief = budget.share(0.1, 1.0);
        for _ in 0..40 {
            let Ok(Some(position)) =
                evaluator.admit(random_fields(game, length, top, &letters, &mut random))
            else {
                continue;
            };
            if !seen.insert(position.clone()) {
                continue;
            }
            let cell = match exact.cell(&position, outcomes, &brief) {
                Ok(cell) => cell,
                Err(Fault::Error(_)) => continue,
                Err(_) => break,
            };
            let steps = evaluator
                .list_moves(&position, 200)
                .ok()
                .flatten()
                .unwrap_or_default();
            found.push((position, cell));
            let options = steps
                .into_iter()
                .filter_map(|mut step| step.to.pop().filter(|_| step.to.is_empty()));
            let mut solved = options
                .map_while(|option| Some((exact.cell(&option, outcomes, &brief).ok()?, option)));
            let lost = solved.find(|(cell, option)| {
                cell.outcome() == Outcome::Second && seen.insert(option.clone())
            });
            found.extend(lost.map(|(cell, option)| (option, cell)));
        }
    }
    found
}

/// The game with its integer params set to small numbers in the same order as the given ones.
fn shrunk(game: &Game, top: i64, random: &mut fastrand::Rng) -> Option<Game> {
    let mut params: Vec<(&str, &Value)> = game
        .params()
        .filter(|(_, value)| value.is_integer())
        .collect();
    let mut values: Vec<i64> = params.iter().map(|_| random.i64(2..=top)).collect();
    params.sort_by_key(|param| param.1);
    values.sort_unstable();
    params
        .into_iter()
        .zip(values)
        .try_fold(game.clone(), |world, ((name, given), value)| {
            world
                .with_param(
                    name,
                    if *given < Value::Int(2) && random.bool() {
                        given.clone()
                    } else {
                        value.into()
                    },
                )
                .ok()
        })
}

impl Evidence {
    pub(crate) fn game(&self) -> &Game {
        &self.worlds[0]
    }

    /// The evidence about the losing positions, and about the Grundy values where there are any.
    pub(crate) fn gather(game: &Game, horizon: Value, budget: &Budget) -> [Evidence; 2] {
        let rules = game.rules();
        let mut random = fastrand::Rng::with_seed(11);
        let mut worlds = vec![game.clone()];
        for top in [3, 4, 4, 5, 6, 7, 9, 9, 14, 23] {
            let world = shrunk(
                game,
                if rules.is_numeric() { top } else { top.min(4) },
                &mut random,
            );
            worlds.extend(
                world.filter(|world| worlds.iter().all(|other| other.params != world.params)),
            );
        }
        let mut table = None;
        let mut cells = Vec::new();
        for (world, game) in worlds.iter().enumerate() {
            let left = (worlds.len() - world) as f64;
            let budget = budget.share(
                if world == 0 {
                    (2.0 / left).min(1.0)
                } else {
                    1.0 / left
                },
                1e9,
            );
            if !rules.is_numeric() {
                cells.extend(
                    scattered(game, false, &budget)
                        .into_iter()
                        .map(|(position, cell)| (world, position, cell)),
                );
            } else if let Some(found) = cube(
                game,
                false,
                [1 << 14, 1 << 15][usize::from(rules.fields.len() > 2)] >> (world.min(1) * 3),
                &budget,
            ) {
                let start = cells.len();
                cells.extend(
                    found
                        .cells()
                        .map(|(fields, cell)| (world, Position::of_numbers(&fields), cell)),
                );
                cells[start..].sort_by_cached_key(|(_, position, _)| position.size());
                table = table.or((world == 0).then(|| Arc::new(found)));
            }
        }
        [Subject::Losing, Subject::Grundy].map(|subject| {
            let row = |(world, position, cell): &(usize, Position, Cell)| {
                Some(Row {
                    world: *world,
                    position: position.clone(),
                    value: value(subject, cell)?,
                })
            };
            // Draws and cycles fit no pattern here.
            let rows = cells
                .iter()
                .map(row)
                .collect::<Option<_>>()
                .filter(|_| !rules.partisan && !rules.scores())
                .unwrap_or_default();
            let coordinates = game.fields().map(String::from).collect();
            Evidence {
                subject,
                worlds: worlds.clone(),
                rows,
                table: table.clone(),
                coordinates,
                is_opening: false,
                horizon: horizon.clone(),
            }
        })
    }

    /// The outcome of the `start` position for small values of the integer params, of which there are up to three.
    pub(crate) fn opening(game: &Game, budget: &Budget) -> Option<Evidence> {
        let coordinates: Vec<String> = game
            .params()
            .filter(|(_, value)| value.is_integer())
            .map(|(name, _)| name.into())
            .collect();
        let side = *[1024, 32, 10].get(coordinates.len().checked_sub(1)?)?;
        let grid = Grid {
            low: vec![0; coordinates.len()],
            high: vec![side - 1; coordinates.len()],
        };
        let mut order: Vec<usize> = (0..grid.volume()).collect();
        order.sort_by_key(|&index| {
            grid.position(index)[..coordinates.len()]
                .iter()
                .product::<i64>()
        });
        let mut worlds = vec![game.clone()];
        let mut rows = Vec::new();
        let mut cells = vec![None; grid.volume()];
        let mut failures = 0;
        // `None` where the params give no start.
        let mut solve = |numbers: &[i64], seconds: f64| {
            let set = |world: Game, (name, &value): (&String, &i64)| world.with_param(name, value);
            let world = coordinates
                .iter()
                .zip(numbers)
                .try_fold(game.clone(), set)
                .ok()?;
            let position = world.start().ok()?;
            let cell = Exact::new(&world).cell(&position, true, &budget.share(0.1, seconds));
            if let Some(value) = cell
                .as_ref()
                .ok()
                .and_then(|cell| value(Subject::Losing, cell))
            {
                rows.push(Row {
                    world: worlds.len(),
                    position,
                    value,
                });
                worlds.push(world);
            }
            Some(cell)
        };
        for index in order {
            let numbers = &grid.position(index)[..coordinates.len()];
            match solve(numbers, if numbers.contains(&0) { 0.002 } else { 0.1 }) {
                Some(Ok(cell)) if cell.outcome() != Outcome::Draw => cells[index] = Some(cell),
                None => {}
                _ if numbers.contains(&0) => {}
                Some(Ok(_)) => return None,
                Some(Err(_)) if failures == 5 => break,
                Some(Err(_)) => failures += 1,
            }
        }
        // Ever larger params, for as long as the search stays short, test what the small ones suggest.
        let mut random = fastrand::Rng::with_seed(19);
        let tops = std::iter::successors(Some(side), |top| Some(top + top / 4)).take(60);
        let draw = |top: i64| Vec::from_iter(coordinates.iter().map(|_| random.i64(top / 2..=top)));
        tops.map(draw)
            .filter(|numbers| matches!(solve(numbers, 0.02), Some(Err(_))))
            .take(3)
            .for_each(drop);
        // The rules may change their ways at a constant that these params never came near.
        let is_far = |constant: &Value| {
            constant.is_integer()
                && *constant > Value::Int(side / 2)
                && !game.params.contains(constant)
        };
        let table = Some(Arc::new(Table::listed(grid, cells, Vec::new())));
        (!game.constants().iter().any(is_far)).then_some(Evidence {
            subject: Subject::Losing,
            worlds,
            rows,
            table,
            coordinates,
            is_opening: true,
            horizon: 0.into(),
        })
    }

    /// The same evidence for the given params only, if it had others.
    pub(crate) fn alone(&self) -> Option<Evidence> {
        let rows = || {
            self.rows
                .iter()
                .filter(|row| row.world == 0)
                .cloned()
                .collect()
        };
        (self.worlds.len() > 1 && !self.is_opening).then(|| Evidence {
            worlds: vec![self.game().clone()],
            rows: rows(),
            ..self.clone()
        })
    }

    /// The outcomes along one field, with the others as in `position`.
    pub(crate) fn slice(
        game: &Game,
        position: &Position,
        axis: usize,
        length: i64,
        budget: &Budget,
    ) -> Option<Evidence> {
        let fixed = position
            .0
            .iter()
            .enumerate()
            .map(|(at, field)| if at == axis { Some(0) } else { field.as_i64() });
        let mut grid = Grid {
            low: fixed.collect::<Option<_>>()?,
            high: Vec::new(),
        };
        grid.high.clone_from(&grid.low);
        grid.high[axis] = length - 1;
        let table = tabulate(
            game,
            &grid,
            true,
            true,
            &budget.clone().with_memory(budget.memory().min(512 << 20)),
        )
        .ok()?;
        let row = |(fields, cell): (Vec<i64>, Cell)| {
            Some(Row {
                world: 0,
                position: Position::of_numbers(&fields),
                value: value(Subject::Losing, &cell)?,
            })
        };
        let rows = table.cells().map(row).collect::<Option<_>>()?;
        let coordinates = game.fields().map(String::from).collect();
        Some(Evidence {
            subject: Subject::Losing,
            worlds: vec![game.clone()],
            rows,
            table: None,
            coordinates,
            is_opening: false,
            horizon: position.0[axis].clone(),
        })
    }

    pub(crate) fn at(&self, coordinates: &[i64]) -> Option<i64> {
        value(self.subject, &self.table.as_ref()?.get(coordinates)?)
    }

    /// The side of the table, if it starts at 0 on every axis.
    pub(crate) fn side(&self) -> Option<i64> {
        let grid = &self.table.as_ref()?.grid;
        grid.low.iter().all(|&low| low == 0).then(|| grid.side(0))
    }

    /// For one coordinate: the first number that has a value, and the values from there on.
    pub(crate) fn sequence(&self) -> Option<(i64, Vec<i64>)> {
        let first = (0..self.side().filter(|_| self.coordinates.len() == 1)?)
            .find(|&n| self.at(&[n]).is_some())?;
        Some((first, (first..).map_while(|n| self.at(&[n])).collect()))
    }

    /// What can be seen without a pattern: the first losing positions and their density, or how the values grow.
    pub(crate) fn observations(&self) -> Option<String> {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| row.world == 0).collect();
        let count = rows.len();
        let small = &rows[..rows.len() / 16];
        let greatest = |rows: &[&Row]| rows.iter().map(|row| row.value).max().unwrap_or(0);
        let lost = || rows.iter().filter(|row| row.value == 1);
        (count > 0).then(|| match self.subject {
            Subject::Grundy if small.is_empty() => {
                format!(
                    "the greatest value is {} among {count} positions",
                    greatest(&rows)
                )
            }
            Subject::Grundy => format!(
                "the greatest value is {} among the first {} positions, and {} among {count}",
                greatest(small),
                small.len(),
                greatest(&rows)
            ),
            Subject::Losing => {
                let first = crate::rules::joined(lost().take(12).map(|row| &row.position), ", ");
                let share = 100.0 * lost().count() as f64 / count as f64;
                format!(
                    "{} of {count} positions are lost ({share:.1}%), starting with {first}",
                    lost().count()
                )
            }
        })
    }
}
