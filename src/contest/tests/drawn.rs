//! Drawn cases lie inside the limits, reach their edges, and read back as they were written.

use fastrand::Rng;

use super::problem;
use crate::Value;
use crate::contest::case::Case;
use crate::contest::draw::{Size, is_connected};
use crate::contest::input::Reader;

fn drawn(format: &str) -> Vec<Case> {
    let problem = problem(&format!(
        "param s = [\"ab\"]; position n; start 1; move n - 1\n{format}"
    ));
    let mut random = Rng::with_seed(1);
    let draw = |round: i128| {
        let size = if round % 2 == 0 {
            Size::LARGEST
        } else {
            Size::up_to(1 << (round / 4), round / 8)
        };
        let (case, _) = problem.draw(&[], 1, size, &mut random).expect(format);
        let input = problem.write(std::slice::from_ref(&case));
        let mut reader = Reader::new(&problem, &input).unwrap();
        assert_eq!(reader.next_case().unwrap().as_ref(), Some(&case), "{input}");
        assert!(
            reader.next_case().unwrap().is_none() && reader.finish().is_none(),
            "{input}"
        );
        case
    };
    (0..200).map(draw).collect()
}

fn ends(cases: &[Case], entry: usize) -> [Value; 2] {
    let mut numbers = Vec::new();
    cases
        .iter()
        .for_each(|case| case.values[entry].integers(&mut numbers));
    [
        numbers.iter().min().unwrap().clone(),
        numbers.iter().max().unwrap().clone(),
    ]
}

#[test]
fn numbers_reach_both_ends_of_their_limits() {
    let cases = drawn("input until zero: p, q, r, t\nlimit 3 <= p < q <= 1000 and abs(r) <= 5");
    let expected =
        [[3, 999], [4, 1000], [-5, 5], [0, 10_i64.pow(18)]].map(|ends| ends.map(Value::Int));
    assert_eq!([0, 1, 2, 3].map(|entry| ends(&cases, entry)), expected);
}

#[test]
fn lists_meet_limits_that_chance_would_not() {
    for limit in [
        "sorted(xs) == [i for i in 1..k]",
        "all(1 <= x < y <= 300 for x, y in zip(xs, xs[1:])) and max(xs) <= 300",
        "sum(xs) <= 500 and min(xs) >= 1",
        "0 in xs",
        "all(1 <= x <= i + 1 for i, x in enumerate(xs))",
    ] {
        let limits = if limit.starts_with("sorted") || limit.contains("enumerate") {
            "limit min(xs) >= 1\n"
        } else {
            ""
        };
        let cases = drawn(&format!(
            "input cases: k / xs[k]\n{limits}limit 1 <= k <= 100\nlimit {limit}"
        ));
        assert_eq!(ends(&cases, 0)[1], Value::Int(100), "{limit}");
    }
}

#[test]
fn boards_keep_to_their_letters_and_their_area() {
    let cases = drawn(
        "input once: r, c / s[r][c]\nlimit r <= 30 and r * c <= 200 and all(x in \"#.\" for row in s for x in row)\nlimit r >= 1",
    );
    let area = |case: &Case| {
        case.values[2]
            .items()
            .map(|row| row.len().unwrap())
            .sum::<usize>()
    };
    assert!(cases.iter().map(area).max() >= Some(180));
}

#[test]
fn graphs_are_connected_and_trees_are_trees() {
    for edges in ["v, m / graph g[v][m]", "v, m / graph g[v][v - 1]"] {
        for case in drawn(&format!(
            "input once: {edges} from 1\nlimit 1 <= v <= 50 and m <= 200"
        )) {
            assert!(
                is_connected(case.values[0].as_i64().unwrap() as usize, &case.values[2]),
                "{case:?}"
            );
        }
    }
}
