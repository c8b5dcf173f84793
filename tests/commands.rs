//! The command line's contract: JSON keys, exit statuses, limits, and files as people save them.

pub mod common;

use common::{json, run, shell};
use serde_json::json;

#[test]
fn positions_are_read_in_every_form() {
    let expected = json!({"outcome": "first", "grundy": 12, "move": {"part": 2, "to": [[5]]}, "basis": "computed"});
    assert_eq!(json(&["solve", "尼姆", "３", "6e0", "3^2"]), expected);
    assert_eq!(
        run(&["solve", "nim", "-", "--json"], "\u{feff}3 6\r\n9\x1a").out,
        format!("{expected}\n")
    );
    assert!(
        run(&["solve", "wythoff", "-"], "3 5\n4 7\n")
            .out
            .contains("(3, 5) + (4, 7)")
    );
    assert!(
        run(
            &[
                "solve",
                "-e",
                "position n: int, xs: bag, s: text; move n + 1, xs, s if n < 0",
                "-5",
                "[2,1]",
                "a b"
            ],
            ""
        )
        .out
        .contains(r#"(-5, [1, 2], "a b")"#)
    );
    assert!(
        run(&["solve", "fibonacci-nim", "13"], "")
            .out
            .contains("(13, 12)")
    );
    assert_eq!(
        json(&["solve", "nim", "1", "1", "1", "--all-moves"])["moves"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn a_batch_goes_on_after_a_bad_line() {
    let ran = run(
        &["solve", "bash", "--batch"],
        "{\"params\": {\"k\": \"2\"}, \"parts\": [[4]]}\n[\n{\"parts\": [[-1]]}\n{\"parts\": [[100000000000000000001]]}",
    );
    let lines: Vec<serde_json::Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (
            ran.status,
            &lines[0]["grundy"],
            lines[1]["error"].is_string(),
            lines[2]["error"].is_string()
        ),
        (2, &json!(1), true, true)
    );
    assert_eq!(lines[3]["move"]["to"], json!([["100000000000000000000"]]));
}

#[test]
fn limits_end_in_a_refusal_or_in_unknown() {
    for (rules, status, words) in [
        ("move n - 9 ** 9 ** 9", 2, "limit of 1048576 bits"),
        (
            "move len(s) for s in subsets(1..60)",
            2,
            "limit of 33554432 items",
        ),
        (
            "def f(x) = f(x + 1); move f(n)",
            2,
            "calls itself more than",
        ),
        (
            "def d(x, k) = x if k == 0 else d([x, x], k - 1); move d(n, 60)",
            3,
            "limit",
        ),
        (
            "move n - 1 if [[n] * 10**6] * 10**6 == [[n] * 10**6] * 10**6",
            3,
            "limit",
        ),
        ("move len(sum([[n] * 10] * 10**6, []))", 3, "limit"),
        (
            "move len([2**1000000] * 10**7)",
            2,
            "limit of 33554432 items",
        ),
        (
            "move len(reversed(10**1000..10**1000 + 10**7))",
            2,
            "limit of 33554432 items",
        ),
        (
            "def f(k) = [f(k - 1)] if k else 0; move len(f(300))",
            2,
            "nested more than 250",
        ),
        ("move n + 1", 3, "limit was reached"),
        (
            "move 0 for k in 1..10**18 if k * k % 7 == n",
            3,
            "time limit",
        ),
        ("move n score 1", 3, "can cycle"),
    ] {
        let ran = run(
            &[
                "solve",
                "-e",
                &format!("position n; {rules}"),
                "5",
                "--time-limit",
                "1",
                "--memory-limit",
                "64M",
            ],
            "",
        );
        assert!(
            ran.status == status && (ran.out.clone() + &ran.err).contains(words),
            "{rules}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn a_wide_range_of_takes_costs_no_more_than_the_heap() {
    let answer = json(&[
        "solve",
        "-e",
        "position n; move n - 2 * k for k in 1..10**15 if k != 3",
        "11",
    ]);
    assert_eq!(
        (&answer["grundy"], &answer["basis"]),
        (&json!(2), &json!("computed"))
    );
}

#[test]
fn a_header_is_never_read_as_data() {
    let read = |default: &str, text: &str| {
        let rules = format!("param p = {default}; position n; move n - 1");
        let ran = run(
            &[
                "play",
                "-e",
                &rules,
                "0",
                "-p",
                &format!("p={text}"),
                "--edges",
                if text.starts_with('4') {
                    "directed"
                } else {
                    "rows"
                },
            ],
            "",
        );
        (ran.out + &ran.err).split_whitespace().collect::<String>()
    };
    for (default, text, expected) in [
        ("[1]", "3\n7 8 9", "p=[7,8,9]"),
        ("[1]", "7\n8\n9", "p=[7,8,9]"),
        ("[1]", "2\n8\n9", "orcountthe2"),
        ("[1]", "3 5\n7 8 9", "orcountthe3"),
        ("[[1]]", "2 3\n1 2 3\n4 5 6", "p=0:[1,2,3]1:[4,5,6]"),
        ("[[1]]", "4 3\n1 2\n2 3\n3 4\n1 2", "announce3edges"),
        ("['.#']", "．＃", r##"p=[".#"]"##),
    ] {
        assert!(
            read(default, text).contains(expected),
            "{text}: {}",
            read(default, text)
        );
    }
    assert!(
        run(&["solve", "nim", "-"], "3\n1 2 4")
            .err
            .contains("not as a count")
    );
    assert!(run(&["table", "nim", "1-10"], "").err.contains("`1..10`"));
}

#[test]
fn deep_games_need_no_native_stack() {
    assert_eq!(
        json(&[
            "solve",
            "-e",
            "position n; move n - 1 if left or n > 0",
            "1000001",
            "--time-limit",
            "100"
        ])["outcome"],
        "first"
    );
}

#[test]
fn an_error_counts_only_where_the_question_reaches() {
    let answer = json(&[
        "solve",
        "-e",
        "position n; move n - 2 if 1 / (n - 7) < 9",
        "200002",
    ]);
    assert_eq!(
        (&answer["outcome"], &answer["basis"]),
        (&json!("first"), &json!("computed"))
    );
}

#[test]
fn saved_files_and_contest_params_read_like_clean_ones() {
    let folder = tempfile::tempdir().unwrap();
    let messy = "\t# 取石子\r\n\tposition 堆\r\n\tmove\u{a0}堆 － k\r\n\t\tfor k in 【１，３】";
    let utf16: Vec<u8> = format!("\u{feff}{messy}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        messy.as_bytes(),
        &utf16,
        &encoding_rs::GB18030.encode(messy).0,
    ] {
        std::fs::write(folder.path().join("石子.game"), bytes).unwrap();
        assert_eq!(
            shell("sprague table 石子.game 0..2 --format bfile", folder.path()).out,
            "0 0\n1 1\n2 0\n"
        );
    }
    std::fs::write(folder.path().join("edges"), "3 2\n1 2\n2 3\n").unwrap();
    assert!(
        shell(
            "sprague solve token-on-a-graph 1 -p adj=@edges",
            folder.path()
        )
        .err
        .contains("--edges directed")
    );
    assert!(
        shell(
            "sprague solve token-on-a-graph 1 -p adj=@edges --edges directed",
            folder.path()
        )
        .out
        .starts_with("The second")
    );
    assert!(
        shell(
            "sprague solve token-on-a-graph 1 -p adj=@edges --edges undirected",
            folder.path()
        )
        .out
        .contains("draw")
    );
    assert!(
        shell(
            ": > none; sprague solve token-on-a-graph 1 -p adj=@none",
            folder.path()
        )
        .err
        .contains("none is empty")
    );
    std::fs::write(folder.path().join("grid"), "2 3\n.#.\n...\n").unwrap();
    let ran = shell(
        "sprague solve -e 'param g = [\"\"]; position n; start len(g) * count(g[0], \".\"); move n - 1' -p g=@grid",
        folder.path(),
    );
    assert!(ran.out.contains("position  4"), "{}", ran.err);
}

#[test]
fn output_is_whole_or_absent_and_a_closed_pipe_is_quiet() {
    let folder = tempfile::tempdir().unwrap();
    let ran = shell(
        "echo old > t.csv; sprague table -e 'position n; move 1 / (5 - n) - 9' 0..9 -o t.csv; cat t.csv; ls -A",
        folder.path(),
    );
    assert_eq!(ran.out, "old\nt.csv\n");
    assert_eq!(
        shell(
            "sprague table bash 0..1000000 | head -1 >/dev/null",
            folder.path()
        )
        .err,
        ""
    );
    shell(
        "printf '# <b> &\\nposition a, b; move a - 1, b' > x.game; sprague table x.game 0..5 0..5 -o x.svg; sprague table x.game 0..5 0..5 -o x.png",
        folder.path(),
    );
    assert!(
        std::fs::read_to_string(folder.path().join("x.svg"))
            .unwrap()
            .contains("&lt;b&gt; &amp;")
    );
    assert!(
        std::fs::read(folder.path().join("x.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

/// Each file in `tests/faulty` ends with the message that solving it at 5 gives, as comment lines that start `#> `.
#[test]
fn faulty_rules_get_their_messages() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faulty");
    for entry in std::fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let expected: String = text
            .lines()
            .filter_map(|line| Some(line.strip_prefix("#> ")?.to_owned() + "\n"))
            .collect();
        assert_eq!(
            shell(
                &format!("sprague solve {} 5 + 5", entry.file_name().display()),
                &folder
            )
            .err,
            expected
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_gives_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let questions = [
        "table -e 'position a, b; move a - 1, b / 2; move a / 3, b - 1' 0..50000 0..50000 --format summary",
        "table -e 'position n; move n + 1 if left; move n + 2 if right' 0..3 --fuel 1e11",
        "table -e 'position n; move n - 1 if sorted([n] * 30000000)[0]' 0..3",
        "solve -e 'param xs = [1] * 30000000; position n; move n - xs[0]' 5",
        // The cells of this table grow until the kernel for the wider ones is refused.
        "solve -e 'position n; move n + 1' 5 --fuel 1e11",
    ];
    for kilobytes in [100_000, 400_000] {
        for question in questions {
            let line = format!("ulimit -v {kilobytes}; sprague {question} --json");
            let ran = shell(&line, folder.path());
            assert_eq!(ran.status, 3, "{line}: {}{}", ran.out, ran.err);
            let reply: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
            assert_eq!(reply["outcome"], "unknown", "{line}");
            assert!(
                reply["reason"].as_str().unwrap().contains("memory"),
                "{line}: {reply}"
            );
            assert!(ran.err.contains("the system gives"), "{line}: {}", ran.err);
        }
    }
    // What fits is still answered, with as many threads as the system allows.
    let line = "ulimit -v 300000; sprague table euclid 0..700 0..700 --format summary --threads 8";
    let ran = shell(line, folder.path());
    assert!(
        ran.out.contains(r#""count":491401"#),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn a_batch_warns_of_a_key_that_it_ignores() {
    let ran = run(
        &["solve", "bash", "--batch"],
        r#"{"param": {"k": 4}, "parts": [[4]]}"#,
    );
    assert_eq!(ran.status, 0);
    assert!(ran.out.contains(r#""ignored":["param"]"#), "{}", ran.out);
    assert!(
        ran.err
            .starts_with("warning: input line 1: the key `param`"),
        "{}",
        ran.err
    );
}

#[test]
fn fuel_limits_a_question() {
    let table = |fuel| {
        run(
            &[
                "table", "euclid", "0..900", "0..900", "--format", "summary", "--fuel", fuel,
            ],
            "",
        )
    };
    assert_eq!(table("10^9").status, 0);
    assert_eq!(table("10^4").status, 3);
}
