//! Emitted programs, stress tests and whole games of `play`.

pub mod common;

use common::{has, run, shell};

/// Compiles the emitted program in each language, and stress-tests it on positions up to the limit.
fn check_emitted(game: &str, emit: &str, stress: &str) {
    let folder = tempfile::tempdir().unwrap();
    let saved = shell(
        &format!(
            "sprague stress {game} {stress} --runs 12 --save data && cat data/*.out > expected"
        ),
        folder.path(),
    );
    assert_eq!(saved.status, 0, "{game}: {}", saved.err);
    for (language, compiler, build, program) in [
        ("cpp", "g++", "g++ -std=c++17 -x c++ source -o a", "./a"),
        ("python", "python3", "true", "python3 source"),
        ("rust", "rustc", "rustc --edition 2021 source -o a", "./a"),
    ] {
        if has(compiler) {
            let line = format!(
                "sprague emit {game} {emit} --lang {language} > source && {build} && for f in data/*.in; do {program} < $f; done | diff - expected"
            );
            let ran = shell(&line, folder.path());
            assert_eq!(
                ran.status, 0,
                "{game} in {language}: {}{}",
                ran.out, ran.err
            );
        }
    }
}

#[test]
fn emitted_programs_answer_single_positions() {
    for game in ["wythoff", "euclid", "fibonacci-nim", "take-at-most-half"] {
        check_emitted(game, "", "");
    }
}

#[test]
fn emitted_programs_answer_sums() {
    for game in [
        "nim",
        "split-pair",
        "kayles",
        "take-at-most-half",
        "bash -p k=10^9",
    ] {
        check_emitted(game, "--sum", "--sum");
    }
}

#[test]
fn emitted_programs_handle_lists_tables_and_layouts() {
    check_emitted(
        "ring-coin",
        "--words 'Y\"/否' --layout eof",
        "--words 'Y\"/否' --layout eof",
    );
    check_emitted("staircase", "--layout single", "--layout single");
    check_emitted(
        "wythoff",
        "--sum --count-numbers --bound 25",
        "--sum --count-numbers --max 25",
    );
    check_emitted(
        "-e 'position n; move n - max(digits(n)) if n'",
        "--sum --bound 999",
        "--sum --max 999",
    );
}

/// LeetCode adds a caller, and in Rust the type, to the code that is submitted.
#[test]
fn the_function_form_answers_each_call_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "param row = [1]; position i, j; start 0, len(row)
        move i + 1, j score row[i] if i < j; move i, j - 1 score row[j - 1] if i < j
        input once: n / row[n]; limit 1 <= n <= 20 and all(0 <= x <= 10**7 for x in row); output score";
    std::fs::write(folder.path().join("ends.game"), rules).unwrap();
    let callers = [
        (
            "cpp",
            "g++",
            "g++ -x c++ source -o a && ./a",
            r#"#include <cstdio>
int main() { printf("%d %d\n", (int)Solution().lead({1, 5, 2}), (int)Solution().lead({1, 5, 233, 7})); }"#,
        ),
        (
            "python",
            "python3",
            "python3 source",
            "print(Solution().lead([1, 5, 2]), Solution().lead([1, 5, 233, 7]))",
        ),
        (
            "rust",
            "rustc",
            "rustc --edition 2021 source -o a && ./a",
            r#"struct Solution;
fn main() { println!("{} {}", Solution::lead(vec![1, 5, 2]), Solution::lead(vec![1, 5, 233, 7])); }"#,
        ),
    ];
    for (language, compiler, start, caller) in callers {
        if has(compiler) {
            std::fs::write(folder.path().join("caller"), caller).unwrap();
            let line = format!(
                "sprague emit ends.game --function lead --lang {language} > source && cat caller >> source && {start}"
            );
            let ran = shell(&line, folder.path());
            assert_eq!(ran.out, "-2 222\n", "{language}: {}", ran.err);
        }
    }
}

#[test]
fn stress_finds_and_shrinks_real_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let stress = |problem: &str, body: &str| {
        std::fs::write(
            folder.path().join("a.cpp"),
            format!("#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ {body} }}"),
        )
        .unwrap();
        let ran = shell(
            &format!("g++ -fwrapv a.cpp -o a && sprague stress {problem} --json -- ./a"),
            folder.path(),
        );
        (
            ran.status,
            ran.out.parse::<serde_json::Value>().unwrap()["input"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
        )
    };
    let euclid = "int t; cin >> t; while (t--) { T n, m; cin >> n >> m; bool stan = 1; if (n < m) swap(n, m);
        while (n != m && n < 2 * m) n -= m, swap(n, m), stan ^= 1; puts(stan ? \"Stan wins\" : \"Ollie wins\"); }";
    let nim = "int k, x = 0; cin >> k; vector<int> a(k); for (int& v : a) cin >> v, x ^= v; if (!x) return puts(\"lose\"), 0;
        int i = k - 1; while ((a[i] ^ x) > a[i]) i--; cout << a[i] - (a[i] ^ x) << ' ' << i + 1 << '\\n'; a[i] ^= x; for (int v : a) cout << v << ' ';";
    let golden = "int t; cin >> t; while (t--) { long long a, b; cin >> a >> b; puts(min(a, b) == (long long)(abs(a - b) * (1 + sqrt(5)) / 2) ? \"Second\" : \"First\"); }";
    if has("g++") {
        assert_eq!(
            stress("P1290", &format!("using T = long long; {euclid}")).0,
            0
        );
        let (status, input) = stress("P1290", &format!("using T = int; {euclid}"));
        assert!(
            status == 1 && input.lines().count() == 2 && input.contains("1073741824"),
            "{input}"
        );
        assert_eq!(stress("P1247", nim).1.lines().next(), Some("3"));
        assert_eq!(stress("wythoff", golden).0, 1);
    }
}

#[test]
fn stress_counts_crashes_and_time_outs_and_leaves_nothing_running() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        run(&["stress", "P1288", "--", "sh", "-c", "exit 7"], "")
            .out
            .contains("crashed")
    );
    let ran = shell(
        "sprague stress P1288 --timeout 0.1 -- sh -c '(sleep 1; touch alive) & sleep 9'; sleep 1.5; ls",
        folder.path(),
    );
    assert!(
        ran.out.contains("timed out") && !ran.out.contains("alive"),
        "{}",
        ran.out
    );
    for problem in ["P1288", "P1199", "P2148", "P1247", "HDU1525"] {
        assert_eq!(
            run(
                &[
                    "stress",
                    problem,
                    "--runs",
                    "9",
                    "--",
                    common::SPRAGUE,
                    "judge",
                    problem
                ],
                ""
            )
            .status,
            0,
            "{problem}"
        );
    }
}

#[test]
fn from_a_won_position_the_computer_never_loses() {
    let mut random = fastrand::Rng::with_seed(1);
    let cyclic = [
        "token-on-a-graph",
        "0",
        "-p",
        "adj=[[3, 1], [2], [0, 5], [4], [0], []]",
    ];
    for game in [
        &["nim", "3", "4", "5"][..],
        &["wythoff", "9", "12"],
        &["kayles", "11"],
        &["misere-nim", "2", "3", "4"],
        &["chomp", "4", "4", "4"],
        &["P1199"],
        &["either-end"],
        &cyclic,
    ] {
        for _ in 0..6 {
            let replies: String = (0..300)
                .map(|_| format!("#{}\n", random.usize(1..5)))
                .collect();
            let ran = run(&[&["play"], game, &["--second"]].concat(), &replies);
            assert!(
                ran.out.contains("The computer wins."),
                "{game:?}: {}",
                ran.out
            );
        }
    }
}

#[test]
fn play_takes_typed_moves_hints_and_undo_at_any_size() {
    let ran = run(
        &["play", "nim", "10^18", "5"],
        "hint\n7 7\n1: 123456789012345\nundo\n6 5\nquit\n",
    );
    for words in [
        "play 1000000000000000000 → 5 in part 1",
        "no legal move",
        "plays 123456789012345 → 5",
        "your move 1, 1000000000000000000 → 6 in part 1, threw away",
    ] {
        assert!(ran.out.contains(words), "{words}: {}", ran.out);
    }
}
