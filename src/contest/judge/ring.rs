//! P1288: the mover wins when the run of non-zero edges on either side of the coin has odd length.

use super::{Numbers, Problem, Report, counted};
use crate::rules::Error;

pub(super) const PROBLEM: Problem = Problem {
    name: "P1288",
    solve,
    loss: "NO",
    limits: (30, 20, 1),
    draw,
    write: |cases| counted(&cases[0]),
};

fn solve(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    let count = numbers.next(1, || "the count of edges".into())?;
    let edges = numbers.list(count, 0, "edge")?;
    let ahead = edges
        .iter()
        .position(|&edge| edge == 0)
        .ok_or_else(|| numbers.error("the ring has no edge with a zero"))?;
    let behind = edges.iter().rev().take_while(|&&edge| edge > 0).count();
    let way = [(ahead, 1), (behind, count)]
        .into_iter()
        .find(|(run, _)| run % 2 == 1);
    report.line(if way.is_some() { "YES" } else { "NO" });
    report.explain(|| {
        format!("From the coin, {ahead} edges come before a zero going forwards, and {behind} going backwards.")
    });
    report.explain(|| match way {
        Some((run, edge)) => format!(
            "{run} is odd, so walk that way, starting across edge {edge}, and lower each edge that you cross to 0.\n\
             Your opponent can only go on ahead. If they leave a number behind, step back across it and make it 0; if not, you cross the last edge."
        ),
        None => "Both are even. Whichever way you go, your opponent has an odd run ahead, and wins by lowering each edge to 0.".into(),
    });
    Ok(())
}

fn draw(length: usize, number: &mut dyn FnMut() -> u64, _: u64, _: bool) -> Vec<u64> {
    let mut edges: Vec<u64> = (0..length).map(|_| number()).collect();
    edges[(number() + number() + number()) as usize % length] = 0;
    edges
}
