//! Each direct algorithm against the solver on the literal rules.

use super::*;
use crate::{Budget, Game, Outcome, Solver, Value};

fn judged(name: &str, case: &[u64]) -> String {
    let problem = Problem::named(name).unwrap();
    problem
        .judge(&(problem.write)(&[case.to_vec()]), true)
        .unwrap()
        .output
}

fn lists(length: u32, least: u64, count: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..count.pow(length)).map(move |code| {
        (0..length)
            .map(|at| least + code / count.pow(at) % count)
            .collect()
    })
}

/// The solver's answer, for a game whose parts each take `width` of the numbers, or all of them as a list.
fn solved(solver: &mut Solver, numbers: &[u64], width: Option<usize>) -> crate::Answer {
    let game = solver.game().clone();
    let parts: Vec<_> = match width {
        Some(width) => numbers
            .chunks(width)
            .map(|part| game.position(part.to_vec()).unwrap())
            .collect(),
        None => vec![game.position([numbers.to_vec()]).unwrap()],
    };
    solver.solve(&parts, &Budget::unlimited()).unwrap()
}

fn solver(name: &str) -> Solver {
    Solver::new(&Game::named(name).unwrap())
}

#[test]
fn ring() {
    let mut solver = solver("P1288");
    for edges in (1..=6)
        .flat_map(|length| lists(length, 0, 4))
        .filter(|edges| edges.contains(&0))
    {
        assert_eq!(
            judged("P1288", &edges) == "YES\n",
            solved(&mut solver, &edges, None).outcome == Outcome::First,
            "{edges:?}"
        );
    }
}

#[test]
fn euclid_and_its_twins() {
    let mut solver = solver("P1290");
    for pair in lists(2, 1, 60) {
        let expected = if solved(&mut solver, &pair, Some(2)).outcome == Outcome::First {
            "Stan wins\n"
        } else {
            "Ollie wins\n"
        };
        assert_eq!(
            [judged("P1290", &pair), judged("uva10368", &pair)],
            [expected; 2],
            "{pair:?}"
        );
    }
    assert_eq!(judged("P1290", &[u64::MAX, u64::MAX - 1]), "Ollie wins\n");
}

#[test]
fn pairs() {
    let mut solver = solver("P2148");
    for heaps in lists(2, 1, 40).chain(lists(4, 1, 8)) {
        let answer = solved(&mut solver, &heaps, Some(2));
        assert_eq!(
            judged("P2148", &heaps) == "YES\n",
            answer.outcome == Outcome::First,
            "{heaps:?}"
        );
        for wanted in (0..answer.grundy.unwrap().as_i64().unwrap()).filter(|_| heaps.len() == 2) {
            let parts = pairs::split(&heaps, wanted as u32);
            assert_eq!(
                solved(&mut solver, &parts[1..], Some(2)).grundy,
                Some(wanted.into())
            );
        }
    }
}

#[test]
fn matches_with_the_judges_tie_break() {
    let mut solver = solver("P1247");
    for heaps in (1..=4).flat_map(|length| lists(length, 0, 6)) {
        let moves = (0..heaps.len()).flat_map(|at| (1..=heaps[at]).map(move |taken| (at, taken)));
        let winning = moves.into_iter().find_map(|(at, taken)| {
            let mut after = heaps.clone();
            after[at] -= taken;
            let is_lost = solved(&mut solver, &after, Some(1)).outcome == Outcome::Second;
            is_lost.then(|| {
                format!(
                    "{taken} {}\n{}\n",
                    at + 1,
                    crate::rules::joined(&after, " ")
                )
            })
        });
        assert_eq!(judged("P1247", &heaps), winning.unwrap_or("lose\n".into()));
    }
}

#[test]
fn generals() {
    let mut random = fastrand::Rng::with_seed(1);
    let every_order_of_four =
        lists(6, 1, 6).filter(|scores| (1..=6).all(|score| scores.contains(&score)));
    let larger = (0..40).map(|round| {
        (generals::PROBLEM.draw)(6 + round % 2 * 2, &mut || random.u64(..), 99, false)
    });
    for scores in every_order_of_four.chain(larger) {
        let count = (2 * scores.len()).isqrt() + 1;
        let mut bond = vec![vec![0; count]; count];
        for ((a, b), &score) in (0..count)
            .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
            .zip(&scores)
        {
            bond[a][b] = score;
            bond[b][a] = score;
        }
        let game = Game::named("P1199")
            .unwrap()
            .with_param("bond", Value::from(bond))
            .unwrap();
        let score = Solver::new(&game)
            .solve(&[game.start().unwrap()], &Budget::unlimited())
            .unwrap()
            .score
            .unwrap();
        assert_eq!(
            judged("P1199", &scores),
            format!("1\n{score}\n"),
            "{scores:?}"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_line() {
    for (name, input, message) in [
        (
            "P1247",
            "100000000000000\n1 2 3\n",
            "line 2: the input ends before heap 4",
        ),
        ("P1247", "2\n1\nx", "line 3: `x` is not a number"),
        ("P1247", "1\n-4", "is negative"),
        ("P1247", "1\n18446744073709551616", "64 bits"),
        (
            "P2148",
            "1\n3\n1 2 3",
            "line 2: the count of heaps must be even",
        ),
        (
            "P1288",
            "2\n1 2\n",
            "line 2: the ring has no edge with a zero",
        ),
        (
            "P1199",
            "4\n1 2 3\n4 2\n6",
            "line 3: the score 2 of generals 2 and 4 is tied",
        ),
        ("P1199", "2\n1", "at least 4"),
        ("P1199", "100000000000000\n1 2 3", "the input ends"),
        ("HDU1525", "3 0\n", "must be positive"),
    ] {
        let error = Problem::named(name)
            .unwrap()
            .judge(input, false)
            .err()
            .unwrap();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn mangled_input_gives_an_answer_or_an_error_with_its_line() {
    let junk = [
        "",
        " ",
        "\n",
        "0",
        " 0 ",
        "1",
        "-",
        "+",
        "x",
        "７",
        "尼",
        "\u{a0}",
        "1.5",
        "18446744073709551615 ",
        "99999999999",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut answered = 0;
    for problem in PROBLEMS.iter().cycle().take(40_000) {
        let top = random.choice([3, 100, problem.limits.0]).unwrap();
        let is_lost = random.bool();
        let case = (problem.draw)(random.usize(1..8), &mut || random.u64(..=top), top, is_lost);
        let input = crate::random_rules::mangled(&mut random, &(problem.write)(&[case]), &junk);
        match problem.judge(&input, true) {
            Ok(report) => {
                assert_eq!(
                    report.output,
                    problem.judge(&input, false).unwrap().output,
                    "{input}"
                );
                answered += 1;
            }
            Err(error) => assert!(error.message().starts_with("line "), "{input}: {error}"),
        }
    }
    assert!(answered > 10_000);
}
