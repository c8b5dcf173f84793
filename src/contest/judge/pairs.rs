//! P2148: a pair's value is the number of trailing one bits of `(x - 1) | (y - 1)`.

use super::{Numbers, Problem, Report, counted};
use crate::rules::{Error, brief, joined};

pub(super) const PROBLEM: Problem = Problem {
    name: "P2148",
    solve,
    loss: "NO",
    limits: (2_000_000_000, 20_000, 20),
    draw,
    write: |cases| {
        cases
            .iter()
            .fold(format!("{}\n", cases.len()), |text, case| {
                text + &counted(case)
            })
    },
};

fn value(pair: &[u64]) -> u32 {
    ((pair[0] - 1) | (pair[1] - 1)).trailing_ones()
}

/// The heap to split and its two parts, for a pair of a value above `wanted`. A heap h can be split to each value
/// whose bit is set in h - 1.
pub(super) fn split(pair: &[u64], wanted: u32) -> [u64; 3] {
    let heap = if (pair[0] - 1) >> wanted & 1 == 1 {
        pair[0]
    } else {
        pair[1]
    };
    [heap, 1 << wanted, heap - (1 << wanted)]
}

fn solve(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    for case in 1..=numbers.next(0, || "the count of cases".into())? {
        let count = numbers.next(2, || format!("the count of heaps in case {case}"))?;
        if count % 2 == 1 {
            return Err(numbers.error(format!(
                "the count of heaps must be even, since they form pairs, but {count} is odd"
            )));
        }
        let heaps = numbers.list(count, 1, "heap")?;
        let total = heaps
            .chunks(2)
            .map(value)
            .fold(0, |total, value| total ^ value);
        report.line(if total == 0 { "NO" } else { "YES" });
        report.explain(|| {
            let values = brief(joined(heaps.chunks(2).map(value), " ^ "));
            let advice = (1..).zip(heaps.chunks(2)).find(|(_, pair)| value(pair) ^ total < value(pair)).map(|(number, pair)| {
                let [heap, a, b] = split(pair, value(pair) ^ total);
                format!("In pair {number}, ({}, {}), keep {heap} and split it into {a} and {b}, which makes the xor 0.", pair[0], pair[1])
            });
            let advice = advice.unwrap_or_else(|| "Every move changes the xor, and the opponent makes it 0 again.".into());
            format!("Case {case}: a pair's value is the count of trailing ones of (x-1)|(y-1). Here {values} = {total}. {advice}")
        });
    }
    Ok(())
}

fn draw(length: usize, number: &mut dyn FnMut() -> u64, _: u64, is_lost: bool) -> Vec<u64> {
    let mut heaps: Vec<u64> = (0..(length / 2 * 2).max(2))
        .map(|_| number().max(1))
        .collect();
    let total = heaps
        .chunks(2)
        .map(value)
        .fold(0, |total, value| total ^ value);
    if let Some(pair) = heaps
        .chunks_mut(2)
        .find(|pair| is_lost && value(pair) ^ total < value(pair))
    {
        let parts = split(pair, value(pair) ^ total);
        pair.copy_from_slice(&parts[1..]);
    }
    heaps
}
