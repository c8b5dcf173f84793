//! Random expressions and games are emitted in each language, built, and run against the judge.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use super::{Judge, budget, problem};
use crate::contest::Problem;
use crate::contest::emit::{Form, Language, Request, emit};
use crate::contest::stress::Setter;
use crate::random_rules::{Grammar, pick};
use crate::rules::{Expr, Kind};
use crate::{Budget, budget::MILLION};

/// How each language is built and run.
const TOOLS: [(Language, &str, &str); 3] = [
    (
        Language::Cpp,
        "g++ -std=c++98 -pedantic-errors -Wno-long-long -ftrapv -D_GLIBCXX_ASSERTIONS -x c++ source -o a",
        "./a",
    ),
    (Language::Python, "python3 --version", "python3 source"),
    (Language::Rust, "rustc --edition 2021 source -o a", "./a"),
];

/// The seed of each test may be moved, to try more games than CI has time for.
fn seeded(seed: u64) -> Rng {
    let shift = std::env::var("SPRAGUE_SEED").map_or(0, |own| own.parse::<u64>().unwrap());
    Rng::with_seed(seed + 1000 * shift)
}

fn shell(line: &str, folder: &Path, about: &str) -> String {
    let ran = Command::new("sh")
        .args(["-c", line])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        ran.status.success(),
        "{about}\n{line}: {}",
        String::from_utf8_lossy(&ran.stderr)
    );
    String::from_utf8(ran.stdout).unwrap()
}

/// The program of `emitted` must print what the judge of `judged` does, on tiny inputs and at the limits.
fn check(judged: &Problem, emitted: &Problem, fuel: u64, random: &mut Rng) {
    let rules = &judged.game.source().text;
    let mut setter = Setter::new(Judge::new(judged), Box::new(budget));
    let tests = Vec::from_iter((0..9).filter_map(|round| setter.make(round, 9, random)));
    assert!(tests.len() >= 6 && setter.shortfall().is_none(), "{rules}");
    let folder = tempfile::tempdir().unwrap();
    for (language, build, run) in TOOLS {
        let tool = build.split(' ').next().unwrap();
        if Command::new(tool).arg("--version").output().is_err()
            && std::env::var_os("SPRAGUE_ALL_COMPILERS").is_none()
        {
            continue;
        }
        let request = Request {
            language,
            form: Form::Program,
            bound: None,
        };
        let code = emit(emitted, &request, &Budget::unlimited().with_fuel(fuel))
            .unwrap_or_else(|failure| panic!("{rules}\n{failure}"));
        let about = format!("{rules}\n{code}");
        std::fs::write(folder.path().join("source"), &code).unwrap();
        shell(build, folder.path(), &about);
        for test in &tests {
            std::fs::write(folder.path().join("input"), &test.input).unwrap();
            let output = shell(
                &format!("{run} < input"),
                folder.path(),
                &format!("{about}\n{}", test.input),
            );
            let lines = |text: &str| {
                Vec::from_iter(
                    text.lines()
                        .filter(|line| !line.is_empty())
                        .map(str::to_owned),
                )
            };
            assert_eq!(
                lines(&output),
                lines(&test.expected),
                "{about}\n{}",
                test.input
            );
        }
    }
}

fn check_rules(rules: &str, random: &mut Rng) {
    check(&problem(rules), &problem(rules), 30_000 * MILLION, random);
}

/// None of these forms can fail.
const GRAMMAR: Grammar<'_> = Grammar {
    integers: &[
        "~",
        "?",
        "# + #",
        "# - #",
        "# * ?",
        "a * b",
        "# / (abs(#) + 1)",
        "# % (? + 2)",
        "# / -3",
        "# % -4",
        "# ^ #",
        "# & #",
        "# | #",
        "# >> ?",
        "a >> abs(b)",
        "# << ?",
        "(# % 5) ** ?",
        "-#",
        "min(#, #)",
        "max(#, #, #)",
        "gcd(#, #)",
        "lcm(a, 6)",
        "isqrt(abs(#))",
        "popcount(#)",
        "bit_length(#)",
        "ctz(abs(#) + 1)",
        "lowbit(#)",
        "is_prime(# % 100)",
        "# < #",
        "# <= # < #",
        "not #",
        "# and #",
        "# or #",
        "# if # else #",
        "len(@)",
        "sum(@)",
        "xor(@)",
        "gcd(@ + [6])",
        "max(@ + [#])",
        "min(@ or [#])",
        "any(@)",
        "all(@)",
        "count(@, #)",
        "# in @",
        "# not in ?..#",
        "@ == @",
        "@ < @",
        "(@ + [#])[-1]",
        "([#] + @)[0]",
        "len($)",
        "$ == $",
        "$ < $",
        "$ in $",
        "count($, $)",
        "ord(($ + \"a\")[0])",
        "int(str(# % 1000))",
        "twice(#)",
        "depth(abs(#) % 20)",
        "fibonacci(abs(#) % 25)",
        "sum(x * i for i, x in enumerate(@, 1))",
        "any(x > y + # for x in @ for y in @)",
        "all(x != y for x, y in zip(@, @))",
        "# and sum(a / x for x in @ if x)",
        "len(subsets(@[:4], 2))",
        "sum(sum(c) for c in product([@[:2], [1, 2]]))",
        "max([(x % 3, x) for x in @ + [0]])[1]",
        "sum(at([s, s], 1, i) == \"a\" for i in -1..3)",
        "min(($, #), ($, #))[1]",
    ],
    lists: &[
        "xs",
        "[?, #]",
        "@ + @",
        "@ * 2",
        "[#] * (# % 3)",
        "sorted(@)",
        "reversed(@)",
        "@[?:]",
        "@[:-?]",
        "@[?:abs(#) % 5]",
        "@[::2]",
        "@[::-1]",
        "@[1::-0 + 2]",
        "put(@ + [0], -1, #)",
        "drop([0] + @, 0)",
        "[x + # for x in @ if x % 2]",
        "[x for x in ?..# % 6]",
        "digits(abs(#))",
        "digits(abs(#), 3)",
        "divisors(abs(#) % 90 + 1)",
        "factors(abs(#) % 900 + 1)",
        "primes(# % 30)",
        "indices(@)",
        "@ if # else @",
        "[y for x in @[:3] let y = x * 2 for x in 0..y % 2]",
        "[ord(c) for c in $]",
        "sum([[x, x] for x in @], [])",
        "[]",
    ],
    texts: &[
        "s",
        "\"a\"",
        "\"黑\\\"\"",
        "$ + $",
        "$ * 2",
        "$[?:]",
        "$[:-1]",
        "$[::-1]",
        "str(#)",
        "join(sorted($))",
        "put($ + \"b\", 0, $)",
        "drop(\"c\" + $, -1)",
        "$ if # else $",
        "chr(97 + # % 26)",
        "s[0]",
        "\"\"",
        "at([s], 0, ?)",
        "join(c for c in $ if c != \"a\")",
    ],
    names: &["a", "b", "n"],
};

#[test]
fn expressions_mean_the_same_in_each_language() {
    let mut random = seeded(1);
    for round in 0..6 {
        let lines = (0..30).map(|line| {
            GRAMMAR.expand(
                ["[#]", "[#]", "@ + [0]", "[\"<\" + $]"][line % 4],
                3,
                &mut random,
            )
        });
        let rules = format!(
            "param s = \"ab\"; position p; start 0; split\ndef twice(x) = 2 * x\ndef depth(x) = 1 + depth(x - 1) if x else 0\n\
             def fibonacci(x) = x if x < 2 else (fibonacci(x - 1) + fibonacci(x - 2)) % 1000\n\
             input cases: a, b, s, n / xs[n]\nlimit abs(a) <= {top} and abs(b) <= {top} and n <= 6 and len(s) <= 5\n\
             limit all(abs(x) <= 50 for x in xs) and all(c in \"ab黑😀\" for c in s)\noutput [[0], {}]",
            crate::rules::joined(lines, ",\n  "),
            top = ["9", "10**5", "2**31"][round % 3],
        );
        check_rules(&rules, &mut random);
    }
}

#[test]
fn games_with_every_kind_of_ending_are_played_alike() {
    let mut random = seeded(2);
    for round in 0..10 {
        let scores = round % 3 == 0;
        let outputs: &[&str] = match scores {
            true => &["score", "[score, total]", "[wins, winning]"],
            false => &[
                "wins - loses",
                "-1 if draws else length",
                "[wins, draws, winning]",
                "[[0]] + [[p, sum(q)] for p, q, _ in winning_moves]",
            ],
        };
        let format = pick(
            &mut random,
            &[
                "input cases: a, b\nlimit a <= 9 and b <= 9",
                "input until eof: n / parts[n]\nlimit 1 <= n <= 2 and a <= 3 and b <= 3",
            ],
        );
        let rules = super::played::random_rules(&mut random, scores);
        check_rules(
            &format!("{rules}\n{format}\noutput {}", pick(&mut random, outputs)),
            &mut random,
        );
    }
}

#[test]
fn impartial_games_are_answered_at_the_edges_of_their_limits() {
    let mut random = seeded(3);
    for round in 0..8 {
        let (game, format) = match round % 4 {
            0 => (
                crate::random_rules::heap_game(&mut random),
                "c / parts[c]\nlimit 1 <= c <= 5 and n <= 300\noutput [grundy, winning]",
            ),
            1 => (
                crate::random_rules::heap_game(&mut random),
                "n\nlimit n <= 1000",
            ),
            2 => (
                crate::random_rules::shift_game(&mut random, &["a", "b"]),
                "a, b\nlimit a <= 70 and b <= 70",
            ),
            _ => (
                crate::random_rules::linear_game(
                    &mut random,
                    &["", "misere", "last mover wins if a == 2"],
                ),
                "a, b\nlimit a <= 25 and b <= 25",
            ),
        };
        check_rules(
            &format!("{}\ninput cases: {format}", game.source().text),
            &mut random,
        );
    }
}

#[test]
fn the_kinds_of_program_that_can_go_wrong_do_not() {
    let mut random = seeded(4);
    for rules in [
        // A variable of the `require` has the name of one of the move.
        "position n; require all(n % k != 0 for k in [5, 7]); move n - k * k for k in 1..isqrt(n)\ninput cases: n\nlimit n <= 200",
        // Names that each language has for itself.
        "param y1 = 2; param time = [1]; position int, class; def main(self) = self + y1; def min(fn) = fn\n\
         move int - main(min(EOF)), class for EOF in time; move int, class - 次 for 次 in 1..2\n\
         input cases: int, class, y1, len / time[len]\nlimit int <= 20 and class <= 9 and 1 <= y1 <= 3 and len <= 3 and all(x <= 4 for x in time)",
        // Play is deeper than a stack.
        "position a, b; move a - 1, b; move a - 2, 1 - b\ninput cases: a, b\nlimit case <= 2 and a <= 100000 and b <= 1",
        "position a, b; def cube(x) = x * x * x; move 0, 0 if cube(a) > b; claim loses == (cube(a) <= b)\ninput cases: a, b\nlimit a <= 10**12",
        "position s: text; move drop(s, i) for i in indices(s) if s[i] == \"黑\"\ninput cases: s\nlimit len(s) <= 6\noutput [s, len(s), winning]",
        "position n; move n - k * k for k in 1..isqrt(n); move 21 if n == 20\ninput cases: c / parts[c]\nlimit 1 <= c <= 2 and n <= 30",
        "position n; move n - 1\ninput cases: n\noutput \"\\\"??/ %d {} \\\\ */ 先手'\" if wins else \"\\\\\\\\n{\" + str(case)",
        "param adj = [[1], []]; position v; move u for u in adj[v]\ninput once: n, m, q / digraph adj[n][m] from 1\ninput q cases: v\n\
         limit 1 <= n <= 300 and m <= 500 and q <= 30 and v < n\noutput -1 if draws else length",
        "param adj = [[1], []]; position v; move u for u in adj[v]\ninput cases: n, m, k / digraph adj[n][m] / parts[k]\n\
         limit 1 <= n <= 300 and m <= 500 and 1 <= k <= 5 and v < n\noutput grundy",
        "param spans = [(1, 2)]; position l = 1, r = 30; split (l, a), (b, r) for a, b in spans if l <= a and b <= r\n\
         input cases: n / spans[n]\nlimit 1 <= n <= 30 and all(1 <= a < b <= 30 for a, b in spans)",
        "position h; move h - k for k in 1..h\ninput until zero: m / parts[m]\nlimit m <= 300 and h <= 10**9\n\
         output [[\"Yes\"]] + [[b, a] for p, b, a in winning_moves] if wins else \"No\"",
        "position xs: bag; move put(xs, i, xs[i] - k * k) for i in indices(xs) for k in 1..isqrt(xs[i])\n\
         input cases: n / xs[n]\nlimit 1 <= n <= 50 and max(xs) <= 3000",
        "position a, b; split (a - 1, 0), (0, b - 1); move a - k, b for k in 1..2\n\
         input cases: a, b\nlimit a <= 20 and b <= 20\noutput [[0]] + [[sum(p) for p in after] for _, _, after in winning_moves[:1]]",
        "position n; split *([n / d] * d) for d in divisors(n) if d > 1\ninput cases: n\nlimit 1 <= n <= 200\noutput grundy",
    ] {
        check_rules(rules, &mut random);
    }
}

#[test]
fn laws_that_are_algorithms_are_written_right() {
    let mut random = seeded(5);
    for rules in [
        "position n; move n - k for k in 1..n / 100\ninput cases: n\noutput grundy",
        "position n; move n - k for k in 1..n / 2\ninput cases: n\noutput grundy",
        "position n, most; move n - k, 3 * k for k in 1..min(n, most)\ninput cases: n, most",
        "position n; split i, n - k - i for k in 1..2 for i in 0..n - k\ninput cases: c / parts[c]\nlimit 1 <= c <= 9",
        "position n; move n - k for k in 1..5; misere\ninput cases: c / parts[c]\nlimit 1 <= c <= 9 and 1 <= n <= 10**9",
        "param k = 3; position n; move n - t for t in 1..k\ninput cases: k, c / parts[c]\nlimit 1 <= c <= 5 and k >= 1\noutput winning_moves",
    ] {
        check_rules(rules, &mut random);
    }
}

/// Each `def` says slowly what the routine of its name does.
#[test]
fn the_routines_of_learned_laws_agree_with_their_definitions() {
    let rules = "position p; start 0; split
def lead(xs, x) = min(i for i, y in enumerate(xs + [x + 1]) if y != x)
def runs(xs) = [lead(xs[i:], xs[i]) for i in indices(xs) if i == 0 or xs[i] != xs[i - 1]]
def runs_of(xs) = [lead(xs[i:], 1) for i in indices(xs) if xs[i] and (i == 0 or not xs[i - 1])]
def distinct(xs) = [x for x in -9..9 if x in xs]
def counts(xs) = [count(xs, x) for x in distinct(xs)]
def push(kept, x) = kept[:-1] if kept and kept[-1] == x else kept + [x]
def cancelled(xs) = push(cancelled(xs[:-1]), xs[-1]) if xs else []
def prefix_sums(xs) = [sum(xs[:i + 1]) for i in indices(xs)]
def prefix_xors(xs) = [xor(xs[:i + 1]) for i in indices(xs)]
def or_all(xs) = xs[0] | or_all(xs[1:]) if xs else 0
def mex(xs) = min(m for m in 0..len(xs) if m not in xs)
def positive_mex(xs) = min(m for m in 1..len(xs) + 1 if m not in xs)
def inversions(xs) = sum(x > y for i, x in enumerate(xs) for y in xs[i + 1:])
def records(xs) = sum(all(y < x for y in xs[:i]) for i, x in enumerate(xs))
def far(g, u, v, before) = 0 if u == v else 1 + min([99] + [far(g, w, v, u) for w in g[u] if w != before])
def depths(g, root) = [far(g, root, v, -1) for v in indices(g)]
def reaches(g) = [max(depths(g, v)) for v in indices(g)]
def in_degrees(g) = [sum(count(row, v) for row in g) for v in indices(g)]
def components(g) = [len(g)]
def hung(g, root) = [[v for v in g[u] if far(g, root, v, -1) > far(g, root, u, -1)] for u in indices(g)]
input cases: n, k / xs[n] / graph g[k][k - 1]
limit n <= 14 and all(-2 <= x <= 5 for x in xs) and 1 <= k <= 7
output [runs(xs), runs_of([x > 0 for x in xs]), distinct(xs), counts(xs), cancelled(xs), prefix_sums(xs), prefix_xors(xs),
    [or_all(xs), mex(xs), positive_mex(xs), inversions(xs), records(xs)],
    depths(g, k - 1), reaches(g), in_degrees(g), components(g), hung(g, 0)]";
    let judged = problem(rules);
    let mut emitted = judged.clone();
    emitted.output.rewrite(&mut |expr| {
        if let Kind::Def(index, arguments) = &expr.kind {
            *expr = Expr::routine(&judged.game.rules().defs[*index].name, arguments.clone());
        }
    });
    check(&judged, &emitted, 1000 * MILLION, &mut seeded(6));
}
