//! Primes and factors for generated code, from a sieve that grows as it comes to be worth it.

use std::sync::{Arc, Mutex, PoisonError};

use super::runtime::{Runtime, helpers};
use crate::rules::primes;

/// For each odd number, its least prime factor, or 0 if it has none but itself.
type Factors = Arc<Vec<u16>>;

/// The threads of a table share the longest sieve that any has made.
#[derive(Clone, Default)]
pub(super) struct Sieve {
    own: Factors,
    shared: Arc<Mutex<Factors>>,
    /// The fuel that has gone on numbers beyond it.
    missed: u64,
    /// The primes up to `listed`.
    primes: Vec<i64>,
    listed: i64,
}

fn sieved(end: usize) -> Vec<u16> {
    let mut least = vec![0; end / 2];
    for prime in (3..=end.isqrt()).step_by(2) {
        if least[prime / 2] == 0 {
            for factor in least.iter_mut().skip(prime * prime / 2).step_by(prime) {
                *factor = if *factor == 0 { prime as u16 } else { *factor };
            }
        }
    }
    least
}

impl Runtime {
    /// No sieve goes further than this.
    const LONGEST_SIEVE: u64 = 1 << 26;

    /// Whether the sieve holds a number. It grows to, once doing without has cost as much as that will.
    fn sieves(&mut self, number: u64, fuel_without: u64) -> bool {
        let holds = |factors: &Factors| number / 2 < factors.len() as u64;
        if holds(&self.sieve.own) {
            return true;
        }
        self.sieve.missed += fuel_without;
        self.uncounted += fuel_without;
        let end = number.saturating_add(1024).saturating_mul(2);
        let is_worthwhile = end <= self.sieve.missed.min(Runtime::LONGEST_SIEVE)
            && self.budget.fits(4 * end as usize).is_ok();
        let sieve = &mut self.sieve;
        let mut shared = sieve.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if is_worthwhile && !holds(&shared) {
            *shared = sieved(end as usize).into();
            self.uncounted += 2 * end;
        }
        sieve.own = Arc::clone(&shared);
        holds(&sieve.own)
    }

    /// Ascending, with repeats.
    fn prime_factors(&mut self, number: u64) -> primes::Factors {
        if !self.sieves(number, 100 + primes::factoring_fuel(number)) {
            return primes::factors(number).into();
        }
        let twos = number.trailing_zeros();
        let mut factors = primes::Factors::from_elem(2, twos as usize);
        let mut rest = (number >> twos) as u32;
        while rest > 1 {
            let factor = match self.sieve.own[rest as usize / 2] {
                0 => rest,
                least => least.into(),
            };
            factors.push(factor.into());
            rest /= factor;
        }
        self.uncounted += 10 + 8 * factors.len() as u64;
        factors
    }
}

helpers! {
    fn is_prime(this, number, _, _) {
        let number = number.max(0) as u64;
        let is_prime = match number {
            _ if number.is_multiple_of(2) || number == 1 => number == 2,
            _ if this.sieves(number, 20 + primes::testing_fuel(number)) => this.sieve.own[number as usize / 2] == 0,
            _ => primes::is_prime(number),
        };
        Some(is_prime.into())
    }

    fn factors(this, number, _, _) {
        let factors = this.prime_factors(u64::try_from(number).ok().filter(|&number| number > 0)?);
        this.list_of(&factors)
    }

    fn divisors(this, number, _, _) {
        let factors = this.prime_factors(u64::try_from(number).ok().filter(|&number| number > 0)?);
        let divisors = primes::products(&factors);
        this.uncounted += 8 * divisors.len() as u64;
        this.list_of(&divisors)
    }

    fn primes_up_to(this, top, _, _) {
        if top > this.sieve.listed {
            let listed = top.checked_mul(2).filter(|&listed| listed as u64 <= Runtime::LONGEST_SIEVE)?;
            let found = primes::up_to(listed as usize, &this.budget).ok()?;
            this.sieve.primes = found.into_iter().map(|prime| prime as i64).collect();
            this.sieve.listed = listed;
            this.uncounted += 2 * listed as u64;
        }
        let count = this.sieve.primes.partition_point(|&prime| prime <= top);
        let list = this.allocate(count)?;
        this.arena[list + 1..][..count].copy_from_slice(&this.sieve.primes[..count]);
        Some(list as i64)
    }
}
