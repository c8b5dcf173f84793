//! Linear equations modulo a prime.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::budget::{Budget, Stop};
use crate::value::canonical::Dyadic;

/// Factors are found modulo this prime.
pub(super) const PRIME: u64 = (1 << 31) - 1;

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        result = if exponent % 2 == 1 {
            result * base % PRIME
        } else {
            result
        };
        base = base * base % PRIME;
        exponent /= 2;
    }
    result
}

pub(super) fn residue(number: &Dyadic) -> u64 {
    let numerator = number.numerator().mod_floor(&BigInt::from(PRIME)).to_u64();
    numerator.unwrap_or(0) * power(PRIME.div_ceil(2), number.exponent()) % PRIME
}

/// The factor of each column with which they add up to the last one. A column that earlier ones make up gets none.
pub(super) fn eliminate(
    mut rows: Vec<Vec<u64>>,
    budget: &Budget,
) -> Result<Option<Vec<(usize, u64)>>, Stop> {
    let last = rows[0].len() - 1;
    let mut pivots = Vec::new();
    for column in 0..last {
        let Some(place) = (pivots.len()..rows.len()).find(|&row| rows[row][column] != 0) else {
            continue;
        };
        budget.spend(2 * (rows.len() * (last - column)) as u64)?;
        rows.swap(pivots.len(), place);
        let inverse = power(rows[pivots.len()][column], PRIME - 2);
        let pivot = Vec::from_iter(rows[pivots.len()].iter().map(|own| own * inverse % PRIME));
        for row in &mut rows {
            let factor = PRIME - row[column];
            for (own, from) in row.iter_mut().zip(&pivot).skip(column) {
                *own = (*own + factor * from) % PRIME;
            }
        }
        rows[pivots.len()] = pivot;
        pivots.push(column);
    }
    let is_solved = rows[pivots.len()..].iter().all(|row| row[last] == 0);
    let factors = pivots
        .iter()
        .zip(&rows)
        .map(|(&column, row)| (column, row[last]));
    Ok(is_solved.then(|| factors.filter(|&(_, factor)| factor != 0).collect()))
}
