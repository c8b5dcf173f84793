//! P1199: the human always wins, with the largest of each general's second-best score.

use super::{Numbers, Problem, Report};
use crate::rules::{Error, joined};

pub(super) const PROBLEM: Problem = Problem {
    name: "P1199",
    solve,
    loss: "0",
    limits: (1_000_000_000, 500, 1),
    draw,
    write,
};

fn solve(numbers: &mut Numbers<'_>, report: &mut Report) -> Result<(), Error> {
    let count = numbers.next(4, || "the count of generals".into())?;
    if count % 2 == 1 {
        return Err(numbers.error(format!("the count of generals must be even, not {count}")));
    }
    // For each general, the two best scores and their partners.
    let mut best = Vec::<[Option<(u64, u64)>; 2]>::new();
    let mut seen = hashbrown::HashSet::new();
    seen.reserve(count.min(500).pow(2) as usize / 2);
    for (a, b) in (1..count).flat_map(|a| (a + 1..=count).map(move |b| (a, b))) {
        let score = numbers.next(0, || format!("the score of generals {a} and {b}"))?;
        if !seen.insert(score) {
            return Err(numbers.error(format!(
                "the score {score} of generals {a} and {b} is tied with an earlier one, but all scores must differ"
            )));
        }
        best.resize(best.len().max(b as usize + 1), [None; 2]);
        for (general, entry) in [(a, Some((score, b))), (b, Some((score, a)))] {
            let [first, second] = &mut best[general as usize];
            if entry > *second {
                (*first, *second) = (entry.max(*first), entry.min(*first));
            }
        }
    }
    let choices = best
        .iter()
        .enumerate()
        .filter_map(|(general, &[first, second])| Some((second?, first?, general)));
    let ((score, partner), (_, taken), general) = choices.max().unwrap_or_default();
    report.line(&format!("1\n{score}"));
    report.explain(|| {
        format!(
            "The machine always takes the best partner of a general of yours, so you can never have a general's best pair.\n\
             Draft general {general}. The machine takes {taken}; then draft general {partner}, for {score}, the largest second-best score.\n\
             A higher score is the best pair of both its generals. When the machine takes one of such a pair, draft the other."
        )
    });
    Ok(())
}

fn draw(length: usize, number: &mut dyn FnMut() -> u64, top: u64, _: bool) -> Vec<u64> {
    let count = (length as u64 / 2 * 2).max(4);
    let pairs = count * (count - 1) / 2;
    let mut seen = hashbrown::HashSet::new();
    let mut random = fastrand::Rng::with_seed(number() ^ number() << 20);
    std::iter::repeat_with(|| random.u64(0..=top.max(2 * pairs)))
        .filter(|&score| seen.insert(score))
        .take(pairs as usize)
        .collect()
}

fn write(cases: &[Vec<u64>]) -> String {
    let count = (2 * cases[0].len()).isqrt() + 1;
    let mut scores = cases[0].iter();
    (1..count).fold(format!("{count}\n"), |text, row| {
        text + &joined(scores.by_ref().take(count - row), " ") + "\n"
    })
}
