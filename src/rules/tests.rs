use super::*;
use crate::random_rules::mangled;
use crate::{Budget, Solver};

#[test]
fn expressions_mean_what_they_mean_in_python() {
    for (text, expected) in [
        (
            "-7 // 2, -7 % 3, 7 % -3, -2 ** 2, 2 ** 3 ** 2, ~5, -1 >> 99, 1 + 2 << 1 & 7",
            "[-4, 2, -2, -4, 512, -6, -1, 6]",
        ),
        (
            "9223372036854775807 + 1, -9223372036854775808 / -1, 1e20 ^ 1, 1_000, isqrt(10**40)",
            "[9223372036854775808, 9223372036854775808, 100000000000000000001, 1000, 100000000000000000000]",
        ),
        (
            "1 < 2 < 2, 0 or 5, 3 and [], not 1 == 2, !1 == 2, True && 4, 0 and 1 / 0, (1, 2) == [1, 2]",
            "[0, 5, [], 1, 0, 4, 0, 1]",
        ),
        (
            "[1, 2, 3, 4][::-2], [1, 2, 3][-2:], 'abc'[1:9], [1, 2][5:], (1..9)[7:2:-2], 'ab' * 2, 2 * [0]",
            r#"[[4, 2], [2, 3], "bc", [], [8, 6, 4], "abab", [0, 0]]"#,
        ),
        (
            "len(1..10**30), 10**20 in 1..10**30, sum(1..10**9), max(1..10**18), (0..10**18)[-2], 3..2 == []",
            "[1000000000000000000000000000000, 1, 500000000500000000, 1000000000000000000, 999999999999999999, 1]",
        ),
        (
            "[i * x for i, x in enumerate([5, 6]) if x], any(1 / x for x in [1, 0]), [[y for y in 0..1]], zip('ab', 1..5)",
            r#"[[0, 6], 1, [[0, 1]], [["a", 1], ["b", 2]]]"#,
        ),
        (
            "gcd([12, 18]), lcm(4, 6), ctz(-8), digits(6, 2), factors(12), divisors(6), primes(7), xor([1, 3])",
            "[6, 12, 3, [1, 1, 0], [2, 2, 3], [1, 2, 3, 6], [2, 3, 5, 7], 2]",
        ),
        (
            "put([1, 2], -1, 0), drop('abc', 0), subsets([1, 2]), subsets(1..3, 4), product([[1, 2], [3]]), join(sorted('ba'))",
            r#"[[1, 0], "bc", [[], [1], [2], [1, 2]], [], [[1, 3], [2, 3]], "ab"]"#,
        ),
        ("（１，２）【０】 ＋ len(“尼姆”)", "3"),
    ] {
        assert_eq!(literal(text).unwrap().to_string(), expected);
    }
}

#[test]
fn long_and_deep_input_is_refused_or_read_without_overflowing_the_stack() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("-", ""),
        ("not ", ""),
        ("1 + ", ""),
        ("2 ** ", ""),
        ("1 if 1 else ", ""),
        ("", "[0]"),
    ] {
        let error =
            literal(&format!("{}1{}", open.repeat(50_000), close.repeat(50_000))).unwrap_err();
        assert!(
            error.message().contains("nested more than"),
            "{open}: {}",
            error.message()
        );
    }
    assert_eq!(
        literal(&format!("{}1{}", "(".repeat(200), ")".repeat(200))).unwrap(),
        1.into()
    );
}

#[test]
fn mangled_rules_give_an_error_or_an_answer_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(9);
    let junk = [
        "", "(", ")", "[", "]", ",", "-", "*", "**", "..", ":", "\n", "\n ", ";", "\"", "尼", "０",
        " for ", " if ", " let ", "1e99", "0", "left", "[]", "split ", "#",
    ];
    let mut parsed = 0;
    for _ in 0..6000 {
        let lines = random
            .choice(crate::catalogue::CATALOGUE)
            .unwrap()
            .text
            .lines();
        let text = joined(lines.filter(|line| !line.starts_with('#')), "\n");
        match Game::parse("mangled", &mangled(&mut random, &text, &junk)) {
            Err(error) => assert!(error.to_string().starts_with("error")),
            Ok(game) => {
                parsed += 1;
                let positions = [
                    game.start(),
                    game.position([3]),
                    game.position([3, 2]),
                    game.position([vec![2, 1, 0]]),
                    game.position(["HTH"]),
                ];
                let answer = positions.into_iter().find_map(Result::ok).map(|position| {
                    Solver::new(&game).solve(&[position], &Budget::unlimited().with_fuel(5_000_000))
                });
                assert!(
                    answer
                        .and_then(Result::err)
                        .is_none_or(|failure| !failure.to_string().is_empty())
                );
            }
        }
    }
    assert!(parsed > 200);
}
