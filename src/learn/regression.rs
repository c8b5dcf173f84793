//! Seeks a sum of a few features, with small whole factors, that equals the targets or twice them.
//! A score is often such a sum, and has too many terms for the grammar to reach.

use super::mask::SAMPLES;
use super::pool::Number;
use super::vocabulary::numbers::Column;
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};

/// The samples that the factors are fitted on.
const ROWS: usize = 96;
const CANDIDATES: usize = 2500;
/// Terms that were picked in error get the factor 0 once the right ones are among them.
const PICKS: usize = 14;
const TERMS: usize = 5;
const LARGEST_FACTOR: i64 = 12;

type Vector = [f64; ROWS];

/// `(constant + the sum of factor × number) / divisor`.
pub(super) struct Combination<'a> {
    pub(super) terms: Vec<(i64, &'a Number)>,
    pub(super) constant: i64,
    pub(super) divisor: i64,
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    // Four sums at once, in a fixed order.
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// Takes from a vector what lies along a unit vector, and gives the length of that.
fn project_out(vector: &mut Vector, unit: &Vector) -> f64 {
    let along = dot(vector, unit);
    vector
        .iter_mut()
        .zip(unit)
        .for_each(|(own, unit)| *own -= along * unit);
    along
}

/// A column, less what the picks so far explain, and how much of each pick that was.
struct Residual {
    rest: Vector,
    along: Vec<f64>,
}

impl Residual {
    fn of(column: &Column) -> Residual {
        let mut rest = std::array::from_fn(|row| column[row * (SAMPLES / ROWS)] as f64);
        project_out(&mut rest, &[1.0 / (ROWS as f64).sqrt(); ROWS]);
        Residual {
            rest,
            along: Vec::new(),
        }
    }
}

/// The numbers that explain the targets, picked one at a time, each with its factor.
fn least_squares(
    numbers: &[&Number],
    targets: &Column,
    budget: &Budget,
) -> Result<Option<Vec<(usize, f64)>>, Stop> {
    let mut target = Residual::of(targets);
    let mut columns: Vec<Residual> = numbers
        .iter()
        .map(|number| Residual::of(&number.column))
        .collect();
    let mut picks: Vec<usize> = Vec::new();
    while dot(&target.rest, &target.rest) > 1e-6 {
        budget.spend(150 * columns.len() as u64)?;
        let gain = |place: usize| {
            let rest = &columns[place].rest;
            let size = dot(rest, rest);
            let gain = dot(rest, &target.rest).powi(2) / size
                * (1.0 - 0.004 * f64::from(numbers[place].cost));
            (size > 1e-6).then_some((gain, place))
        };
        let best = (0..columns.len())
            .rev()
            .filter_map(gain)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, pick)) = best.filter(|_| picks.len() < PICKS) else {
            return Ok(None);
        };
        let length = dot(&columns[pick].rest, &columns[pick].rest).sqrt();
        let unit = columns[pick].rest.map(|value| value / length);
        for column in columns.iter_mut().chain([&mut target]) {
            let along = project_out(&mut column.rest, &unit);
            column.along.push(along);
        }
        picks.push(pick);
    }
    let mut factors = Vec::new();
    for (step, &pick) in picks.iter().enumerate().rev() {
        let later: f64 = factors
            .iter()
            .map(|&(other, factor): &(usize, f64)| factor * columns[other].along[step])
            .sum();
        factors.push((
            pick,
            (target.along[step] - later) / columns[pick].along[step],
        ));
    }
    Ok(Some(factors))
}

/// The combination, if there is one that is exact at every sample.
pub(super) fn combine<'a>(
    numbers: &[&'a Number],
    targets: &Column,
    budget: &Budget,
) -> Result<Option<Combination<'a>>, Stop> {
    let is_moderate = |column: &Column| column.iter().all(|value| value.unsigned_abs() < 1 << 24);
    let usable = numbers
        .iter()
        .filter(|number| !number.is_constant && is_moderate(&number.column));
    let numbers: Vec<&Number> = usable.copied().take(CANDIDATES).collect();
    let Some(factors) = is_moderate(targets)
        .then(|| least_squares(&numbers, targets, budget))
        .transpose()?
        .flatten()
    else {
        return Ok(None);
    };
    let exact = |divisor: i64| {
        let whole = |&(place, factor): &(usize, f64)| {
            ((factor * divisor as f64).round() as i64, numbers[place])
        };
        let mut terms: Vec<(i64, &Number)> = factors
            .iter()
            .map(whole)
            .filter(|term| term.0 != 0)
            .collect();
        terms.arrange_by(|(factor, number)| (*factor < 0, number.id));
        let is_short = terms.len() <= TERMS
            && terms
                .iter()
                .all(|term| term.0.unsigned_abs() <= LARGEST_FACTOR as u64);
        let rest = |sample: usize| {
            divisor * targets[sample]
                - terms
                    .iter()
                    .map(|(factor, number)| factor * number.column[sample])
                    .sum::<i64>()
        };
        let constant = is_short.then(|| rest(0))?;
        (0..SAMPLES)
            .all(|sample| rest(sample) == constant)
            .then_some(Combination {
                terms,
                constant,
                divisor,
            })
    };
    Ok([1, 2].into_iter().find_map(exact))
}
