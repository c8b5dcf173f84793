//! Looks one word deeper than the pool reaches. Every pair of its numbers is tried on a few samples
//! only, and the rare pair that nearly fits those becomes a feature.

use super::feature::Operation;
use super::mask::SAMPLES;
use super::pool::{Level, Number, Operand, Pool};
use super::vocabulary::numbers::{BINARY, Binary, Column, UNARY};
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};

/// The samples that a pair is tried on, and how many of them it may miss.
const PROBES: usize = 32;
const MISSES: u32 = 3;
/// The most pairs that become features.
const KEPT: usize = 1000;
/// The second operand of an operation is one of this many cheapest numbers.
const OPERANDS: usize = 28;

type Row = [i32; PROBES];

/// Two numbers by their ranks, and how many probes they missed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    misses: u32,
    ranks: [usize; 2],
}

impl Hit {
    /// The bits that it takes to pick the pair, past those of a rank in the pool.
    fn surplus(self) -> f32 {
        (self
            .ranks
            .iter()
            .map(|&rank| (rank as f32 + 2.0).log2())
            .sum::<f32>()
            - 12.0)
            .max(0.0)
    }
}

fn best<T>(mut hits: Vec<(Hit, T)>) -> Vec<(Hit, T)> {
    hits.arrange_by(|(hit, _)| (hit.misses, hit.ranks[0] * (hit.ranks[1] + 2)));
    hits.truncate(KEPT);
    hits
}

fn rows(numbers: &[&Number], probes: &[usize; PROBES]) -> Vec<Row> {
    let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    numbers
        .iter()
        .map(|number| probes.map(|sample| narrow(number.column[sample])))
        .collect()
}

/// The pairs of which some comparison nearly tells the class.
#[inline(always)]
fn comparisons(rows: &[Row], class: &Row) -> Vec<(Hit, ())> {
    let mut hits = Vec::new();
    for (first, a) in rows.iter().enumerate() {
        for (second, b) in rows[..first].iter().enumerate() {
            // One sum counts the misses of all three comparisons, a byte for each.
            let mut counts = 0;
            for probe in 0..PROBES {
                let truths = i32::from(a[probe] > b[probe])
                    | i32::from(a[probe] == b[probe]) << 8
                    | i32::from(a[probe] < b[probe]) << 16;
                counts += truths ^ class[probe];
            }
            let misses = |shift: u32| {
                (counts as u32 >> shift & 255).min(PROBES as u32 - (counts as u32 >> shift & 255))
            };
            let misses = misses(0).min(misses(8)).min(misses(16));
            if misses <= MISSES && hits.len() < 200 * KEPT {
                hits.push((
                    Hit {
                        misses,
                        ranks: [first, second],
                    },
                    (),
                ));
            }
        }
    }
    hits
}

/// The operations on a number and a cheap one for which `count_misses` gives a count.
fn operations(
    words: &[&'static Binary],
    rows: &[Row],
    budget: &Budget,
    count_misses: impl Fn(&dyn Fn(usize) -> Option<i64>) -> Option<u32>,
) -> Result<Vec<(Hit, &'static Binary)>, Stop> {
    let mut hits = Vec::new();
    for cheap in 0..rows.len().min(OPERANDS) {
        budget.spend(40 * (rows.len() * words.len()) as u64)?;
        for (other, &word) in
            (0..rows.len()).flat_map(|other| words.iter().map(move |word| (other, word)))
        {
            for ranks in [[other, cheap], [cheap, other]]
                .into_iter()
                .take(if word.is_symmetric { 1 } else { 2 })
            {
                let value = |probe: usize| {
                    (word.apply_word)(rows[ranks[0]][probe].into(), rows[ranks[1]][probe].into())
                };
                hits.extend(count_misses(&value).map(|misses| (Hit { misses, ranks }, word)));
            }
        }
    }
    Ok(best(hits))
}

fn apply(
    pool: &mut Pool<'_>,
    numbers: &[&Number],
    hits: Vec<(Hit, &'static Binary)>,
) -> Result<(), Stop> {
    for (hit, word) in hits {
        let [a, b] = hit.ranks.map(|rank| numbers[rank]);
        pool.price(a.cost + b.cost + word.cost, hit.surplus());
        pool.apply(
            Operation::Binary(word),
            &[Operand::Number(a), Operand::Number(b)],
        )?;
    }
    Ok(())
}

fn screen_tests(
    pool: &mut Pool<'_>,
    numbers: &[&Number],
    targets: &Column,
    class: i64,
    budget: &Budget,
) -> Result<(), Stop> {
    let sides = [true, false].map(|is_in| {
        Vec::from_iter((0..SAMPLES).filter(|&sample| (targets[sample] == class) == is_in))
    });
    if sides.iter().any(|side| side.len() < PROBES / 2) {
        return Ok(());
    }
    let probes = std::array::from_fn(|probe| {
        let side = &sides[probe % 2];
        side[probe / 2 * side.len() / (PROBES / 2)]
    });
    let rows = rows(numbers, &probes);
    budget.spend(3 * (rows.len() * rows.len()) as u64)?;
    let truths: Row = std::array::from_fn(|probe| if probe % 2 == 0 { 0x01_0101 } else { 0 });
    let hits = budget.vectors().run(
        #[inline(always)]
        || comparisons(&rows, &truths),
    );
    for (hit, ()) in best(hits) {
        let [a, b] = hit.ranks.map(|rank| numbers[rank]);
        pool.price(a.cost + b.cost, hit.surplus());
        pool.compare(a, b);
    }

    // The result is tested for being 0 and for being even, either way round.
    let count_misses = |value: &dyn Fn(usize) -> Option<i64>| {
        let mut misses = [0; 4];
        for probe in 0..PROBES {
            let value = value(probe)?;
            for (place, holds) in [value == 0, value != 0, value & 1 == 0, value & 1 == 1]
                .into_iter()
                .enumerate()
            {
                misses[place] += u32::from(holds != (probe % 2 == 0));
            }
            if misses
                .iter()
                .all(|&misses| misses > (1 + probe as u32 / 8).min(MISSES))
            {
                return None;
            }
        }
        misses.into_iter().min()
    };
    let words: Vec<_> = BINARY
        .iter()
        .filter(|word| {
            matches!(
                word.name,
                "modulo" | "modulo-next" | "over" | "least" | "bit-and"
            )
        })
        .collect();
    let hits = operations(&words, &rows[..rows.len().min(3000)], budget, count_misses)?;
    apply(pool, numbers, hits)
}

fn screen_formulas(
    pool: &mut Pool<'_>,
    numbers: &[&Number],
    targets: &Column,
    budget: &Budget,
) -> Result<(), Stop> {
    // Each value in turn, since a common one is easily hit by chance.
    let mut met = hashbrown::HashMap::<i64, usize>::new();
    let mut order: Vec<usize> = (0..SAMPLES).collect();
    order.arrange_by(|&sample| {
        let count = met.entry(targets[sample]).or_default();
        *count += 1;
        *count
    });
    let probes = std::array::from_fn(|probe| order[probe]);
    let rows = rows(numbers, &probes);
    let count_misses = |value: &dyn Fn(usize) -> Option<i64>| {
        (0..PROBES).try_fold(0, |misses, probe| {
            let misses = misses + u32::from(value(probe) != Some(targets[probes[probe]]));
            (misses <= 2 + probe as u32 / 4).then_some(misses)
        })
    };
    let hits = operations(&Vec::from_iter(&BINARY), &rows, budget, count_misses)?;
    apply(pool, numbers, hits)?;
    for (row, number) in rows.iter().zip(numbers) {
        budget.spend(600)?;
        for word in UNARY.iter().filter(|word| word.cost < 5) {
            if count_misses(&|probe| i64::try_from((word.apply)(row[probe].into())?).ok()).is_some()
            {
                pool.price(number.cost + word.cost, 2.0);
                pool.apply(Operation::Unary(word), &[Operand::Number(number)])?;
            }
        }
    }
    Ok(())
}

pub(super) fn screen(pool: &mut Pool<'_>, levels: &[Level], budget: &Budget) -> Result<(), Stop> {
    let numbers: Vec<&Number> = levels.iter().flat_map(|level| &level.numbers).collect();
    let ground = pool.ground;
    if ground.wants_formula {
        return screen_formulas(pool, &numbers, ground.targets, budget);
    }
    [1, -1]
        .into_iter()
        .try_for_each(|class| screen_tests(pool, &numbers, ground.targets, class, budget))
}
