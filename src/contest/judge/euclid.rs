//! P1290 and its twins: whoever first faces equal numbers, or one at least twice the other, wins.

use super::{Numbers, Problem, Report};
use crate::rules::{Error, joined};

pub(super) const COUNTED: Problem = Problem {
    name: "P1290",
    solve: counted,
    loss: "Ollie",
    limits: ((1 << 31) - 1, 2, 6),
    draw,
    write: |cases| format!("{}\n{}", cases.len(), lines(cases)),
};
pub(super) const UNTIL_ZEROS: Problem = Problem {
    solve: until_zeros,
    write: |cases| lines(cases) + "0 0\n",
    ..COUNTED
};

/// The forced moves before some player has a choice or can make a zero. It never doubles a number, so cannot overflow.
fn forced_moves(mut large: u64, mut small: u64) -> (u32, u64, u64) {
    let mut count = 0;
    while large != small && large - small < small {
        (large, small, count) = (small, large - small, count + 1);
    }
    (count, large, small)
}

fn answer(a: u64, b: u64, report: &mut Report) {
    let (forced, large, small) = forced_moves(a.max(b), a.min(b));
    let winner = if forced % 2 == 0 {
        "Stan wins"
    } else {
        "Ollie wins"
    };
    report.line(winner);
    report.explain(|| {
        let times = large / small;
        let rest = large % small;
        let times = if rest == 0 || forced_moves(small, rest).0 % 2 == 1 { times } else { times - 1 };
        let lead = if forced == 0 { "at once".to_owned() } else { format!("after {forced} forced move{}", if forced == 1 { "" } else { "s" }) };
        let reason = if rest == 0 { "which makes a zero" } else { "which leaves the opponent an odd number of forced moves before the next choice" };
        format!("{a} {b}: {winner}, by facing ({large}, {small}) {lead}. Take {times} × {small}, to ({}, {small}), {reason}.", large - times * small)
    });
}

fn counted(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    for case in 1..=numbers.next(0, || "the count of cases".into())? {
        let a = numbers.next(1, || format!("the first number of case {case}"))?;
        answer(
            a,
            numbers.next(1, || format!("the second number of case {case}"))?,
            report,
        );
    }
    Ok(())
}

fn until_zeros(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    loop {
        match (
            numbers.next(0, || "a pair of numbers".into())?,
            numbers.next(0, || "the second number of the pair".into())?,
        ) {
            (0, 0) => return Ok(()),
            (0, _) | (_, 0) => {
                return Err(
                    numbers.error("both numbers must be positive, except in the closing `0 0`")
                );
            }
            (a, b) => answer(a, b, report),
        }
        if numbers.is_done() {
            return Ok(());
        }
    }
}

fn lines(cases: &[Vec<u64>]) -> String {
    cases.iter().map(|case| joined(case, " ") + "\n").collect()
}

/// The losing pairs lie between the diagonal and the golden ray.
fn draw(_: usize, number: &mut dyn FnMut() -> u64, _: u64, is_lost: bool) -> Vec<u64> {
    let a = number().max(1);
    let b = number().max(1);
    let edge = (((5 * u128::from(a).pow(2)).isqrt() - u128::from(a)) / 2) as u64;
    let other = match (is_lost, b % 3) {
        (_, 0) => edge + u64::from(is_lost),
        (true, _) => edge + 1 + b % (a - edge),
        (false, _) => b,
    };
    if b.is_multiple_of(2) {
        vec![a, other.clamp(1, a.max(b))]
    } else {
        vec![other.clamp(1, a.max(b)), a]
    }
}
