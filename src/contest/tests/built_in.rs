//! Each built-in problem against search on small cases, and against its textbook answer on large ones.

use fastrand::Rng;

use super::{Detail, Judge, budget};
use crate::contest::built_in::{named, names};
use crate::contest::draw::Size;
use crate::rules::joined;
use crate::{Basis, Means, Solver, Value};

fn output(judge: &mut Judge, input: &str) -> String {
    judge.judge(input, Detail::Output, &budget).unwrap().output
}

fn counted(numbers: &[u64]) -> String {
    format!("{}\n{}\n", numbers.len(), joined(numbers, " "))
}

fn numbers(random: &mut Rng, count: usize, least: u64, most: u64) -> Vec<u64> {
    let most = [least + 4, most][random.usize(..2)];
    (0..count).map(|_| random.u64(least..=most)).collect()
}

#[test]
fn a_coin_on_a_ring_wins_along_an_odd_run() {
    let mut judge = named("P1288").unwrap();
    let mut random = Rng::with_seed(1);
    for round in 0..600 {
        let mut edges = numbers(&mut random, 1 + round % 20, 0, 30);
        edges[random.usize(..=round % 20)] = 0;
        let ahead = edges.iter().take_while(|&&edge| edge > 0).count();
        let behind = edges.iter().rev().take_while(|&&edge| edge > 0).count();
        let wins = ahead % 2 == 1 || behind % 2 == 1;
        assert_eq!(
            output(&mut judge, &counted(&edges)) == "YES\n",
            wins,
            "{edges:?}"
        );
    }
}

#[test]
fn euclid_goes_to_whoever_first_has_a_choice() {
    let [mut counted, mut until_zero] = ["P1290", "uva10368"].map(|name| named(name).unwrap());
    let mut random = Rng::with_seed(2);
    let mut pairs = vec![
        [u64::MAX, u64::MAX - 1],
        [1_836_311_903, 1_134_903_170],
        [701_408_733, 1_134_903_170],
    ];
    pairs.extend(
        (0..2000).map(|_| <[u64; 2]>::try_from(numbers(&mut random, 2, 1, 1 << 31)).unwrap()),
    );
    for [a, b] in pairs {
        let [mut large, mut small] = [a.max(b), a.min(b)];
        let mut is_first = true;
        while large != small && large - small < small {
            [large, small] = [small, large - small];
            is_first = !is_first;
        }
        let expected = if is_first {
            "Stan wins\n"
        } else {
            "Ollie wins\n"
        };
        assert_eq!(
            output(&mut counted, &format!("1 {a} {b}")),
            expected,
            "{a} {b}"
        );
        assert_eq!(
            output(&mut until_zero, &format!("{a} {b} 0 0")),
            expected,
            "{a} {b}"
        );
    }
}

#[test]
fn pairs_add_their_trailing_ones() {
    let mut judge = named("P2148").unwrap();
    let mut random = Rng::with_seed(3);
    for round in 0..600 {
        let heaps = numbers(&mut random, 2 + round % 5 * 2, 1, 2_000_000_000);
        let total = heaps.chunks(2).fold(0, |total, pair| {
            total ^ ((pair[0] - 1) | (pair[1] - 1)).trailing_ones()
        });
        assert_eq!(
            output(&mut judge, &format!("1 {}", counted(&heaps))) == "NO\n",
            total == 0,
            "{heaps:?}"
        );
    }
}

#[test]
fn nim_takes_from_the_first_heap_that_wins() {
    let mut judge = named("P1247").unwrap();
    let mut random = Rng::with_seed(4);
    for round in 0..600 {
        let mut heaps = numbers(&mut random, 1 + round % 6, 0, 1_000_000_000);
        let input = counted(&heaps);
        let total = heaps.iter().fold(0, |total, heap| total ^ heap);
        let expected = heaps
            .iter()
            .position(|&heap| heap ^ total < heap)
            .map(|place| {
                let taken = heaps[place] - (heaps[place] ^ total);
                heaps[place] -= taken;
                format!("{taken} {}\n{}\n", place + 1, joined(&heaps, " "))
            });
        assert_eq!(
            output(&mut judge, &input),
            expected.unwrap_or("lose\n".into()),
            "{input}"
        );
    }
}

#[test]
fn the_output_line_of_the_draft_is_the_score_that_search_finds() {
    let mut judge = named("P1199").unwrap();
    let problem = judge.problem.clone();
    let mut random = Rng::with_seed(5);
    for round in 0..300 {
        let size = Size::up_to(99, if round % 10 == 0 { 8 } else { 6 });
        let (case, posed) = problem.draw(&[], 1, size, &mut random).unwrap();
        let mut solver = Solver::new(&posed.question.game);
        solver.set_means(Means::Search);
        let score: Value = solver
            .solve(&posed.question.parts, &budget())
            .unwrap()
            .score
            .unwrap();
        assert_eq!(
            output(&mut judge, &problem.write(&[case])),
            format!("1\n{score}\n")
        );
    }
}

#[test]
fn the_largest_cases_are_answered_by_proofs() {
    for name in ["P1288", "P1290", "P2148", "P1247"] {
        let mut judge = named(name).unwrap();
        let (case, _) = judge
            .problem
            .draw(&[], 1, Size::LARGEST, &mut Rng::with_seed(6))
            .unwrap();
        let input = if name == "P1290" {
            "1 2147483647 1".to_owned()
        } else {
            judge.problem.write(&[case])
        };
        let report = judge.judge(&input, Detail::Output, &budget).unwrap();
        assert_eq!(
            (report.basis, report.warnings.len()),
            (Some(Basis::Proved), 0),
            "{name}"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_line() {
    for (name, input, message) in [
        (
            "P1247",
            "100000000000000\n1 2 3\n",
            "line 2: the input ends before item 4 of `parts`",
        ),
        ("P1247", "2\n1\nx", "line 3: `x` is not a number"),
        ("P1247", "1\n-4", "part 1: `n` cannot be negative"),
        (
            "P2148",
            "1\n3\n1 2 3",
            "case 1: the input breaks the limit `n % 2 == 0`",
        ),
        ("P1288", "2\n1 2\n", "line 2: [1, 2] is not a position"),
        (
            "P1199",
            "4\n1 2 3\n4 2\n6",
            "line 4: the input breaks the limit `differ(",
        ),
        ("P1199", "2\n1", "4 <= n"),
        ("P1199", "100000000000000\n1 2 3", "the input ends"),
        ("HDU1525", "3 0\n", "1 <= b"),
    ] {
        let error = named(name)
            .unwrap()
            .judge(input, Detail::Output, &budget)
            .err()
            .unwrap();
        assert!(error.to_string().contains(message), "{error}");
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
    let mut random = Rng::with_seed(7);
    let mut answered = 0;
    for mut judge in names().take(6).map(|name| named(name).unwrap()) {
        for _ in 0..500 {
            let size = Size::up_to([3, 100, i128::MAX][random.usize(..3)], 7);
            let (case, _) = judge.problem.draw(&[], 1, size, &mut random).unwrap();
            let input =
                crate::random_rules::mangled(&mut random, &judge.problem.write(&[case]), &junk);
            match judge.judge(&input, Detail::Output, &budget) {
                Ok(_) => answered += 1,
                Err(error) => assert!(
                    error.to_string().starts_with("error: line "),
                    "{input}: {error}"
                ),
            }
        }
    }
    assert!(answered > 700, "{answered}");
}
