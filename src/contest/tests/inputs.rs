//! Each way to spell an input, and each way to get one wrong.

use super::judged;
use crate::Game;
use crate::contest::Problem;

const HEAP: &str = "position n; move n - k for k in 1..3\n";

#[test]
fn each_entry_is_read_as_its_brackets_say() {
    for (format, input, output) in [
        (
            "input cases: n\noutput [case, grundy]",
            "2 5 8",
            "1 1\n2 0\n",
        ),
        (
            "input until eof: n\noutput wins",
            "5\r\n\r\n８\r\n",
            "1\n0\n",
        ),
        ("input until zero: n, m\noutput m", "5 6 7 8 0 0", "6\n8\n"),
        (
            "input once: q\ninput q cases: n\noutput q * n",
            "2 5 6",
            "10\n12\n",
        ),
        (
            "input once: n / m[n][i: n - i]\noutput m",
            "2 1 2 3",
            "1 2\n3\n",
        ),
        (
            "input once: n, e / graph g[n][e] from 1\noutput g",
            "3 2 1 2 3 2",
            "1\n0 2\n1\n",
        ),
        (
            "input once: n, e / digraph g[n][e]\noutput [len(row) for row in g]",
            "3 2 0 1 0 2",
            "2 0 0\n",
        ),
        (
            "param b = [\"..\"]\ninput once: n / b[n][2]\noutput b[::-1]",
            "2 黑# .x",
            ".x 黑#\n",
        ),
        (
            "param p = [(1, 2)]\ninput once: n / p[n]\noutput p",
            "2 1 2 3 4",
            "1 2\n3 4\n",
        ),
        (
            "input once: c / parts[c]\noutput winning_moves",
            "3 1 1 1",
            "0 1 0\n1 1 0\n2 1 0\n",
        ),
        ("input once: n\noutput [\"Yes\", [length]]", "9", "Yes\n5\n"),
    ] {
        let report = judged(&format!("{HEAP}{format}"), input).unwrap();
        assert_eq!(
            (&report.output[..], report.warnings.len()),
            (output, 0),
            "{format}"
        );
    }
}

#[test]
fn bad_input_names_the_case_and_the_item() {
    for (format, input, message) in [
        (
            "input cases: n / xs[n]",
            "2\n1\n5\n3\n1 x 3",
            "line 5, case 2: `x` is not a number; it should be item 2 of `xs`",
        ),
        (
            "input cases: n / xs[n]",
            "1\n2\n5",
            "line 3, case 1: the input ends before item 2 of `xs`",
        ),
        ("input cases: n", "-1", "the count of cases cannot have -1"),
        ("input once: n, m / xs[m]", "1 -2", "`xs` cannot have -2"),
        (
            "input once: n / graph g[n][1] from 1",
            "2 0 1",
            "edge 1 of `g` names the vertex 0, but they go from 1 to 2",
        ),
        (
            "input once: n / graph g[n][0]",
            "99999999999",
            "cannot have 99999999999",
        ),
        (
            "input once: n / m[n][0]",
            "99999999999",
            "cannot have 99999999999",
        ),
        (
            "param b = [\".\"]\ninput once: n / b[1][n]",
            "2 ...",
            "item 1 of `b` should have 2 letters",
        ),
        (
            "input cases: n\noutput 1 / n",
            "2 1 0",
            "case 2: division by zero",
        ),
    ] {
        let error = judged(&format!("{HEAP}{format}"), input).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_case_past_a_limit_is_answered_with_a_warning() {
    let report = judged(&format!("{HEAP}input cases: n\nlimit n <= 9"), "2 4 13 7").unwrap();
    let warnings = Vec::from_iter(report.warnings.iter().map(ToString::to_string));
    assert_eq!(report.output, "Second\nFirst\n");
    assert!(
        warnings[0].contains("case 2: the input breaks the limit `n <= 9`"),
        "{warnings:?}"
    );
    assert!(
        warnings[1].contains("goes on after its last case"),
        "{warnings:?}"
    );
}

#[test]
fn what_a_draw_lacks_is_missed_only_where_it_is_read() {
    let rules = "position n; move n - 1; move n if n == 2\ninput cases: n\noutput ";
    assert_eq!(
        judged(&format!("{rules}-1 if draws else length"), "2 1 2")
            .unwrap()
            .output,
        "1\n-1\n"
    );
    let error = judged(&format!("{rules}length"), "1 2").err().unwrap();
    assert!(error.to_string().contains("reads `length`"), "{error}");
}

#[test]
fn a_format_that_poses_no_position_is_refused() {
    for (rules, message) in [
        (
            "position a, b; move a - 1, b\ninput cases: a",
            "does not give the field `b`",
        ),
        (
            "position a; move a - 1\ninput cases: n / a[n]",
            "write it like `a`",
        ),
        (
            "position a; move a - 1\ninput cases: n / parts[n]\noutput a",
            "only through `parts`",
        ),
        ("position a; move a - 1", "no `input` line"),
    ] {
        let error = Problem::of(&Game::parse("test", rules).unwrap())
            .err()
            .unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}
