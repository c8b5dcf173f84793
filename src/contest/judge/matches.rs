//! P1247: Nim. Of the winning moves, the judge wants the one in the first heap that has one.

use std::fmt::Write;

use super::{Numbers, Problem, Report, counted};
use crate::rules::Error;

pub(super) const PROBLEM: Problem = Problem {
    name: "P1247",
    solve,
    loss: "lose",
    limits: (1_000_000_000, 500_000, 1),
    draw,
    write: |cases| counted(&cases[0]),
};

/// Makes the winning move, and gives the heap's index and its size before.
fn win(heaps: &mut [u64]) -> Option<(usize, u64)> {
    let total = heaps.iter().fold(0, |total, heap| total ^ heap);
    let index = heaps.iter().position(|&heap| heap ^ total < heap)?;
    heaps[index] ^= total;
    Some((index, heaps[index] ^ total))
}

fn solve(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    let count = numbers.next(1, || "the count of heaps".into())?;
    let mut heaps = numbers.list(count, 0, "heap")?;
    let Some((index, before)) = win(&mut heaps) else {
        report.line("lose");
        report.explain(|| "The xor of the heaps is 0. Every move changes it, and the opponent makes it 0 again, until no match is left.".into());
        return Ok(());
    };
    let after = heaps[index];
    let number = index + 1;
    report.line(&format!("{} {number}", before - after));
    heaps
        .iter()
        .for_each(|heap| write!(report.output, "{heap} ").unwrap_or_default());
    report.output.pop();
    report.line("");
    report.explain(|| {
        format!(
            "The xor of the heaps is {total} (binary {total:b}). Heap {number} is the first that has its highest bit.\n\
             Lower it from {before} to {before} ^ {total} = {after}, which makes the xor 0, and do likewise after every reply.",
            total = before ^ after
        )
    });
    Ok(())
}

fn draw(length: usize, number: &mut dyn FnMut() -> u64, _: u64, is_lost: bool) -> Vec<u64> {
    let mut heaps: Vec<u64> = (0..length).map(|_| number().max(1)).collect();
    if is_lost && length > 1 {
        win(&mut heaps);
        heaps.retain(|&heap| heap > 0);
    }
    heaps
}
