//! Primes and factors of machine words.

use crate::budget::{Budget, Stop};

use num_integer::Integer;

/// Factors of one number, of which most have few.
pub(crate) type Factors = smallvec::SmallVec<[u64; 32]>;

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// Miller and Rabin's test with the first twelve primes as bases, which is exact below 2^64.
pub(crate) fn is_prime(n: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if let Some(&base) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == base;
    }
    if n < 41 * 41 {
        return n > 1;
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.into_iter().all(|base| {
        let step = |power, bit: u32| {
            times(
                times(power, power, n),
                if odd >> bit & 1 == 1 { base } else { 1 },
                n,
            )
        };
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        power == 1
            || std::iter::successors(Some(power), |&x| Some(times(x, x, n)))
                .take(twos as usize)
                .any(|x| x == n - 1)
    })
}

/// About the fuel that [`is_prime`] takes for a number of this size.
pub(crate) fn testing_fuel(n: u64) -> u64 {
    20 * u64::from((n >> 10 | 1).ilog2())
}

/// About the fuel that [`factors`] takes for a number of this size.
pub(crate) fn factoring_fuel(n: u64) -> u64 {
    n.isqrt().min(1000) + 4 * n.isqrt().isqrt() + testing_fuel(n)
}

/// A proper divisor of a composite with no small factor, by Pollard's rho.
fn divisor(n: u64) -> u64 {
    let attempt = |shift: u64| {
        let step =
            |x: u64| ((u128::from(x) * u128::from(x) + u128::from(shift)) % u128::from(n)) as u64;
        let walk = std::iter::successors(Some((step(2), step(step(2)))), |&(slow, fast)| {
            Some((step(slow), step(step(fast))))
        });
        walk.map(|(slow, fast)| slow.abs_diff(fast).gcd(&n))
            .find(|&common| common > 1)
            .filter(|&common| common < n)
    };
    (1..).find_map(attempt).unwrap_or(n)
}

/// Ascending, with repeats.
pub(crate) fn factors(mut n: u64) -> Vec<u64> {
    let mut found = Vec::new();
    let mut trial = 2;
    while trial < 1000 && trial * trial <= n {
        while n.is_multiple_of(trial) {
            found.push(trial);
            n /= trial;
        }
        trial += 1 + trial % 2;
    }
    let mut waiting = Vec::from_iter((n > 1).then_some(n));
    while let Some(n) = waiting.pop() {
        if n < trial * trial || is_prime(n) {
            found.push(n);
        } else {
            let divisor = divisor(n);
            waiting.extend([divisor, n / divisor]);
        }
    }
    found.sort_unstable();
    found
}

/// Ascending.
pub(crate) fn divisors(n: u64) -> Vec<u64> {
    products(&factors(n)).into_vec()
}

/// The divisors of the number that has these prime factors, ascending.
pub(crate) fn products(factors: &[u64]) -> Factors {
    let mut found = Factors::from_elem(1, 1);
    for run in factors.chunk_by(|a, b| a == b) {
        for index in 0..found.len() * run.len() {
            found.push(found[index] * run[0]);
        }
    }
    found.sort_unstable();
    found
}

/// The primes up to `n`, by a sieve over the odd numbers.
pub(crate) fn up_to(n: usize, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let mut composite = vec![false; n.div_ceil(2)];
    let mut found = Vec::from_iter((n >= 2).then_some(2));
    for prime in (3..=n).step_by(2) {
        if !composite[prime / 2] {
            found.push(prime as u64);
            if n > 1 << 18 && (prime < 1 << 10 || found.len().is_multiple_of(1 << 10)) {
                budget.check()?;
            }
            composite
                .iter_mut()
                .skip(prime.saturating_mul(prime) / 2)
                .step_by(prime)
                .for_each(|mark| *mark = true);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_the_sieve_and_the_factors_agree() {
        assert_eq!(
            up_to(5000, &Budget::unlimited()).unwrap(),
            (0..=5000).filter(|&n| is_prime(n)).collect::<Vec<_>>()
        );
        for n in 1..2000_u64 {
            assert_eq!(
                divisors(n),
                (1..=n).filter(|&d| n.is_multiple_of(d)).collect::<Vec<_>>()
            );
        }
        assert_eq!(
            factors(1_000_000_007 * 998_244_353),
            [998_244_353, 1_000_000_007]
        );
        assert_eq!(factors(1009 * 1009), [1009, 1009]);
        assert!(!is_prime(3_825_123_056_546_413_051));
    }
}
