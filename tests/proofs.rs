//! Proofs for every param and length, and the questions that rest on them, through the command.

pub mod common;

use std::path::Path;
use std::process::Command;

use common::{has, json, run, shell};
use serde_json::{Value, json};

/// Enough for every method to finish, on any machine.
const FUEL: [&str; 2] = ["--fuel", "3e10"];

fn ask(arguments: &[&str]) -> Value {
    json(&[arguments, &FUEL].concat())
}

fn files_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn z3_agrees_with_every_obligation() {
    let games = [
        vec!["bash"],
        vec!["euclid"],
        vec!["ring-coin"],
        vec!["staircase-nim"],
        vec!["moore-nim"],
        vec![
            "-e",
            "param L = 2; param R = 5; position n; move n - t for t in L..R",
        ],
        vec!["-e", "position n; move n - t for t in [1] + primes(n)"],
        vec![
            "-e",
            "position 堆: list; move put(堆, i, y) for i, x in enumerate(堆) for y in 0..x - 1; misere",
        ],
    ];
    for game in games {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let found = ask(&[&["find"], &game[..], &["--proof", path]].concat());
        assert_eq!(found["losing"]["basis"], "proved", "{game:?}");
        assert_eq!(found["losing"]["all_params"], true, "{game:?}");
        let text = std::fs::read_to_string(folder.path().join("losing.md")).unwrap();
        assert!(text.contains("smt/losing-1.smt2"), "{text}");
        let scripts = files_in(&folder.path().join("smt"));
        assert!(scripts.len() >= 2, "{game:?}");
        for script in scripts.iter().filter(|_| has("z3")) {
            let verdict = Command::new("z3").arg(script).output().unwrap().stdout;
            assert_eq!(
                String::from_utf8_lossy(&verdict),
                "unsat\n",
                "{game:?}: {script:?}"
            );
            // Without the counterexample that it asks for, what a script assumes must be consistent.
            let text = std::fs::read_to_string(script).unwrap();
            let goal = text
                .lines()
                .find(|line| line.starts_with("(assert"))
                .unwrap();
            std::fs::write(script, text.replacen(goal, "", 1)).unwrap();
            let verdict = Command::new("z3").arg(script).output().unwrap().stdout;
            assert_eq!(
                String::from_utf8_lossy(&verdict),
                "sat\n",
                "{game:?}: {script:?}"
            );
        }
    }
}

#[test]
fn a_theorem_for_every_param_serves_the_rest_of_a_batch() {
    let line = |k: i64| {
        json!({"params": {"k": k}, "parts": [[(7 * k + 7) * 1000 + k % 2]]}).to_string() + "\n"
    };
    let lines = String::from_iter((1_000_000_000..1_000_000_020).map(line));
    let ran = run(&[&["solve", "bash", "--batch"], &FUEL[..]].concat(), &lines);
    assert_eq!(ran.out.lines().count(), 20);
    for (number, reply) in ran.out.lines().enumerate() {
        let reply: Value = serde_json::from_str(reply).unwrap();
        assert_eq!(
            (&reply["basis"], &reply["grundy"]),
            (&json!("proved"), &json!(number % 2))
        );
    }
}

#[test]
fn the_number_that_is_0_at_the_losses_is_tried_as_the_value() {
    // The fuel would not do to learn the values as well.
    let steps = ["10^18", "10^17", "10^16", "10^15", "10^14"];
    let reply = json(&[&["solve", "staircase-nim", "--fuel", "1e9"], &steps[..]].concat());
    let value = 10_i64.pow(17) ^ 10_i64.pow(15);
    assert_eq!(reply["basis"], "proved");
    assert_eq!(reply["grundy"], value.to_string());
}

#[test]
fn why_outlines_the_proof() {
    let ran = run(
        &[
            &["solve", "bash", "10^18", "-p", "k=10^9", "--why"],
            &FUEL[..],
        ]
        .concat(),
        "",
    );
    for words in [
        "A proof by induction",
        "Line 4 leaves `(n - t) % (k + 1)`",
        "t = n % (k + 1) - g",
        "lowers `n`",
    ] {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn claims_about_all_params_other_positions_and_scores() {
    let scoring = "param c = 2; position n; move n - 1 score c; move n - 2 score c";
    let between = "param L = 2; param R = 5; position n; move n - t for t in L..R";
    let all = "--all-params";
    let cases = [
        (
            vec!["bash", "grundy == n % (k + 1)", all, "--when", "k >= 1"],
            "proved",
            json!("all"),
        ),
        (
            vec![
                "bash",
                "grundy(n + k + 1) == grundy",
                all,
                "--when",
                "k >= 1",
            ],
            "proved",
            json!("all"),
        ),
        (
            vec!["bash", "wins", all, "--when", "1 <= n <= k"],
            "proved",
            json!("all"),
        ),
        (
            vec![
                "-e",
                between,
                "loses == (n % (L + R) < L)",
                all,
                "--when",
                "1 <= L <= R",
            ],
            "proved",
            json!("all"),
        ),
        (
            vec![
                "bash",
                "loses == (n % (2 * k - 2) == 0)",
                all,
                "--when",
                "k >= 2",
            ],
            "refuted",
            json!({"k": 2}),
        ),
        (
            vec![
                "bash",
                "loses == (n % (k + 1) == 0 and k != 500)",
                all,
                "--when",
                "k >= 1",
            ],
            "refuted",
            json!({"k": 500}),
        ),
        (
            vec!["bash", "grundy(n + 4) == grundy"],
            "proved",
            json!({"k": 3}),
        ),
        (
            vec!["bash", "grundy(n + 4) == grundy", all, "--when", "k >= 1"],
            "refuted",
            json!({"k": 2}),
        ),
        (
            vec!["kayles", "grundy(n + 12) == grundy", "--when", "n >= 71"],
            "proved",
            json!({}),
        ),
        (
            vec!["kayles", "grundy(n + 12) == grundy", "--when", "n >= 70"],
            "refuted",
            json!({}),
        ),
        (vec!["wythoff", "loses(b, a) == loses"], "proved", json!({})),
        (
            vec!["split-pair", "grundy(2 * x, 2 * y) == grundy + 1"],
            "proved",
            json!({}),
        ),
        (
            vec!["euclid", "wins", "--when", "moves >= 2"],
            "proved",
            json!({}),
        ),
        (
            vec!["euclid", "wins", "--when", "moves >= 1"],
            "refuted",
            json!({}),
        ),
        (
            vec!["staircase-nim", "grundy(steps + [0]) == grundy"],
            "proved",
            json!({}),
        ),
        (
            vec![
                "-e",
                scoring,
                "score == (c if n % 3 else 0)",
                all,
                "--when",
                "c > 0",
            ],
            "proved",
            json!("all"),
        ),
        (
            vec![
                "-e",
                scoring,
                "score(n + 3) == score and wins == (n % 3 > 0)",
            ],
            "proved",
            json!({"c": 2}),
        ),
        (
            vec!["-e", scoring, "score(n + 2) == score"],
            "refuted",
            json!({"c": 2}),
        ),
    ];
    for (arguments, verdict, params) in cases {
        let reply = ask(&[&["check"], &arguments[..]].concat());
        assert_eq!(
            (&reply["verdict"], &reply["params"]),
            (&json!(verdict), &params),
            "{arguments:?}: {reply}"
        );
    }
    let faults = [
        (
            vec!["bash", "grundy(n - 4) == grundy"],
            "-4 is not a position",
        ),
        (
            vec!["bash", "grundy(n, 1) == 0"],
            "`grundy` takes 1 argument, not 2",
        ),
        (vec!["bash", "score == 0"], "no move of this game scores"),
        (vec!["bash", "grundy == n % (k + 1)", all], "k = -1"),
        (
            vec!["-e", "position n; move n - 1 if grundy(n - 1)", "wins"],
            "no function named `grundy`",
        ),
    ];
    for (arguments, words) in faults {
        let ran = run(&[&["check"], &arguments[..], &FUEL].concat(), "");
        assert!(
            ran.status == 2 && ran.err.contains(words),
            "{arguments:?}: {}",
            ran.err
        );
    }
}

#[test]
fn a_verdict_says_what_it_leaves_out() {
    let check = |rules: &str, claim: &str, when: &str| {
        ask(&["check", "-e", rules, claim, "--all-params", "--when", when])
    };
    let has_note = |reply: &Value, words: &str| reply["note"].as_str().unwrap().contains(words);
    let bash = "param k = 3; position n; move n - t for t in 1..k";
    let unmet = "meets the condition";
    assert!(has_note(
        &check(bash, "grundy == 77", "k > 5 and k < 3"),
        unmet
    ));
    assert!(has_note(
        &ask(&["check", "bash", "grundy == 77", "--when", "n < 0"]),
        unmet
    ));
    assert!(!has_note(
        &check(bash, "grundy == n % (k + 1)", "k > 5"),
        unmet
    ));
    assert_eq!(
        check(bash, "grundy == n % (k + 1)", "k != -1")["params"],
        json!({"k": -3})
    );

    let derived = "param k = 3; param m = k + 1; position n; move n - t for t in 1..m - 1";
    assert!(has_note(
        &check(derived, "grundy == n % m", "k >= 1"),
        "with m = k + 1"
    ));
    let listed = "param S = [1, 2]; position n; move n - s for s in S";
    assert_eq!(
        check(listed, "grundy == n % 3", "true")["params"],
        json!({"S": [1, 2]})
    );

    // The rules have an error at k = -1, which the condition leaves out.
    let sliced = "param k = 1; position s: list; move s[k:] if len(s) >= abs(k)";
    let reply = check(sliced, "grundy == len(s) / k % 2", "k > 0");
    assert_eq!(reply["verdict"], "proved");
}

#[test]
fn totals_to_a_quintillion_come_from_a_proved_law() {
    let totals =
        |arguments: &[&str]| ask(&[&["table"], arguments, &["--format", "summary"]].concat());
    let expected = json!({
        "count": "1000000000000000001", "sum": "1500000000000000000", "zeros": "250000000000000001", "max": 3, "last": 0,
    });
    assert_eq!(totals(&["bash", "0..10^18"]), expected);
    // The pairs of odd numbers are lost, and the greatest value is at (1, 2^59).
    let pairs = totals(&["split-pair", "0..2^59", "0..2^59"]);
    assert_eq!(pairs["count"], (1_u128 << 118).to_string());
    assert_eq!(pairs["zeros"], (1_u128 << 116).to_string());
    assert_eq!(pairs["max"], 59);
    // Each number is in just one pair of Wythoff's, and its partner is below three times it.
    assert_eq!(
        totals(&["wythoff", "0..10^17", "0..10^18", "--outcomes"])["zeros"],
        "100000000000000001"
    );
    let unproved = run(
        &[
            &[
                "table",
                "euclid",
                "0..10^18",
                "0..10^18",
                "--outcomes",
                "--format",
                "summary",
            ],
            &FUEL[..],
        ]
        .concat(),
        "",
    );
    assert!(
        unproved.status == 3 && unproved.err.contains("cannot be counted"),
        "{}",
        unproved.err
    );
}

#[test]
fn a_survey_gives_the_same_lines_when_it_is_split() {
    let lines = [
        json!({"game": "bash", "params": {"k": 5}}),
        json!({"game": "0.07"}),
        json!({"rules": "position n; move n - s for s in [2, 5]", "name": "mine"}),
        json!({"game": "subtraction", "params": {"S": [1, 4]}}),
        json!({"game": "no-such-game"}),
    ];
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("games.jsonl"),
        String::from_iter(lines.map(|own| format!("{own}\n"))),
    )
    .unwrap();
    let whole = shell(
        "sprague find --batch --fuel 5e9 < games.jsonl",
        folder.path(),
    );
    let replies = Vec::from_iter(
        whole
            .out
            .lines()
            .map(|own| serde_json::from_str::<Value>(own).unwrap()),
    );
    let periods = Vec::from_iter(replies.iter().map(|own| own["grundy"]["period"].as_i64()));
    assert_eq!(periods, [Some(6), Some(34), Some(7), Some(5), None]);
    assert_eq!(replies[2]["ignored"], json!(["name"]));
    assert!(
        whole.status == 2
            && replies[4]["error"]
                .as_str()
                .unwrap()
                .contains("no-such-game")
    );
    if has("parallel") {
        let split = shell(
            "parallel --pipe -k -N1 sprague find --batch --fuel 5e9 < games.jsonl",
            folder.path(),
        );
        assert_eq!(split.out, whole.out);
    }
}

#[test]
fn walnut_scripts_name_the_formula_and_spell_out_large_constants() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let rules = "position a, b; move a - 1, b if a < 2 ** 40; move a, b - 1; claim loses == (((a if a < 2 ** 40 else 0) + b) % 2 == 0)";
    assert_eq!(
        ask(&["find", "-e", rules, "--proof", path])["losing"]["basis"],
        "proved"
    );
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("losing.md").contains("The last one says that the automaton gives `"));
    let script = read("walnut/Command Files/losing.txt");
    assert!(script.starts_with("reg losing_large0 lsd_2 \""), "{script}");
    let evals = script.lines().filter(|line| line.starts_with("eval"));
    let numbers = evals.flat_map(|line| line.split(|letter: char| !letter.is_ascii_digit()));
    assert!(
        numbers
            .filter_map(|own| own.parse::<u64>().ok())
            .all(|own| own < 1 << 31),
        "{script}"
    );
}
