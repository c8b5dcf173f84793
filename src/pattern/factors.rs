//! Values that depend on how a number factorises.

use std::collections::BTreeMap;

use super::formulas::{fit, patched};
use super::{Evidence, Family, Guess, Judge, Subject};
use crate::budget::Budget;
use crate::rules::{joined, primes};

pub(super) struct Factors;

impl Family for Factors {
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let Some((first, values)) = evidence.sequence() else {
            return false;
        };
        let name = &evidence.coordinates[0];
        let p = evidence.game().fresh_name("p");
        let n = if first == 0 {
            format!("max({name}, 1)")
        } else {
            name.clone()
        };
        let twos = format!("ctz({n})");
        let odd = format!("len(factors({n})) - ctz({n})");
        let atoms = [
            format!("len(factors({n}))"),
            twos.clone(),
            odd.clone(),
            format!("len(divisors({n}))"),
            format!("is_prime({name})"),
        ];
        let more = [
            format!("sum(is_prime({p}) for {p} in divisors({n}))"),
            format!("xor(count(factors({n}), {p}) for {p} in divisors({n}))"),
        ];
        let atoms = atoms
            .into_iter()
            .chain(more)
            .chain(["1", "2", "3"].map(String::from))
            .collect();
        let evidence = &evidence.alone().unwrap_or_else(|| evidence.clone());
        // A table by the counts of twos and of odd primes, each capped.
        let by_counts = |cap: usize| -> Option<Guess> {
            let mut table = BTreeMap::new();
            for (n, &value) in (first as u64..)
                .zip(&values)
                .take(values.len() / 2)
                .filter(|&(n, _)| n > 0)
            {
                let twos = n.trailing_zeros() as usize;
                table.insert(
                    (twos.min(cap), (primes::factors(n).len() - twos).min(cap)),
                    value,
                );
            }
            let twos = format!("min({twos}, {cap})");
            let odd = format!("min({odd}, {cap})");
            let row = |i| {
                (0..=cap)
                    .map(|j| table.get(&(i, j)))
                    .collect::<Option<Vec<_>>>()
                    .map(|row| format!("[{}]", joined(row, ", ")))
            };
            let rows = (0..=cap).map(row).collect::<Option<Vec<_>>>()?;
            let lost = table
                .iter()
                .filter(|&(_, &value)| value == 1)
                .map(|(counts, _)| format!("{counts:?}"));
            // If only 1 is lost, the counts explain nothing.
            if table
                .iter()
                .all(|(&counts, &value)| counts == (0, 0) || value == 0)
            {
                return None;
            }
            let text = match evidence.subject {
                Subject::Losing => format!("({twos}, {odd}) in [{}]", joined(lost, ", ")),
                Subject::Grundy => format!("[{}][{twos}][{odd}]", rows.join(", ")),
            };
            patched(evidence, &text, budget)
        };
        fit(evidence, atoms, 3, budget, judge) || (1..=3).filter_map(by_counts).any(judge)
    }
}
