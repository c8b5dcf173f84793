//! Random games of every type of field and every kind of play go through every command.

pub mod common;

use common::run;

/// A `position` line, rules to pick from, a small position and a large one.
const SHAPES: [(&str, [&str; 3], &str, &str); 11] = [
    (
        "n",
        ["n - 1", "n - k for k in 2..n / 2", "n / 3 if n > 0"],
        "7",
        "10^18",
    ),
    (
        "n: int",
        ["n - 1 if n > 0", "n + 2 if n < -1", "1 - n if n > 1"],
        "-7",
        "10^18",
    ),
    (
        "a, b: int",
        [
            "a - 1, -b",
            "a, b - k for k in 1..b",
            "a / 2, b + 1 if a > 0",
        ],
        "3 -2",
        "10^15 7",
    ),
    (
        "xs: list",
        [
            "xs[1:] if xs",
            "put(xs, i, x - 1) for i, x in enumerate(xs)",
            "xs[:-2] if len(xs) > 1",
        ],
        "[2,0,1]",
        "[9,99,999,9999,99999,5]",
    ),
    (
        "xs: list of int",
        [
            "drop(xs, i) for i, x in enumerate(xs) if x < 0",
            "xs[:-1] if xs",
            "put(xs, 0, -xs[0]) if xs and xs[0] > 0",
        ],
        "[-1,4]",
        "[-9,99,-999,9999,-99999,5]",
    ),
    (
        "xs: bag",
        [
            "xs[1:] if xs",
            "put(xs, i, x / 2) for i, x in enumerate(xs) if x",
            "xs[2:] + [xs[0] + xs[1]] if len(xs) > 1",
        ],
        "[2,3]",
        "[9,99,999,9999,99999,5]",
    ),
    (
        "xs: bag of int",
        [
            "xs[:-1] if xs",
            "put(xs, 0, xs[0] + 1) if xs and xs[0] < 0",
            "xs[2:] if len(xs) > 1",
        ],
        "[-2,3]",
        "[-9,99,-999,9999,-99999,5]",
    ),
    (
        "s: text",
        [
            "s[1:] if s",
            r#"s[:i] + s[i + 2:] for i in indices(s) if s[i:i + 2] == "ab""#,
            "s[::-2] if len(s) > 1",
        ],
        "abba",
        "abbabaababbabaababbbabaababbabaab",
    ),
    (
        "b: grid",
        [
            r#"put(b, (r, c), "x") for r, c in cells(b) if at(b, r, c) == ".""#,
            "b[1:] if b",
            "[row[1:] for row in b] if b and b[0]",
        ],
        ".x|..",
        "..x......|.....x...|x........|.......x.|...x.....",
    ),
    (
        "ps: bag of list",
        [
            "ps[1:] if ps",
            "put(ps, i, (a / 2, b)) for i, (a, b) in enumerate(ps) if a",
            "put(ps, 0, (ps[0][0], ps[0][1] - 1)) if ps",
        ],
        "[[2,1],[1,0]]",
        "[[99,9],[999,5],[9999,7],[3,99999]]",
    ),
    (
        "ws: list of text",
        [
            "ws[1:] if ws",
            "put(ws, i, w[1:]) for i, w in enumerate(ws) if w",
            r#"drop(ws, i) for i, w in enumerate(ws) if "a" in w"#,
        ],
        "ab|b",
        "abbabaab|abbab|aababbba|baababb|abaab|bbbbbbbbb",
    ),
];

/// The rules with one more in this kind of play.
fn played(kind: usize, rules: [&str; 2], is_one_field: bool) -> String {
    let [first, second] = rules;
    let (target, clauses) = second.split_at(
        [" for ", " if "]
            .iter()
            .filter_map(|word| second.find(word))
            .min()
            .unwrap_or(second.len()),
    );
    let last = match kind {
        0 => format!("move {second}"),
        1 => format!("move {second}; misere"),
        2 => format!("move {second} if left"),
        3 => format!("move {target} score 2{clauses}"),
        4 => format!("move {second}; last mover loses if right and 0"),
        _ if is_one_field => format!("split {target}, {target}{clauses}"),
        _ => format!("split ({target}), ({target}){clauses}"),
    };
    format!("move {first}; {last}")
}

#[test]
fn no_command_fails_and_patterns_agree_with_search() {
    let mut random = fastrand::Rng::with_seed(21);
    let mut compared = 0;
    for (shape, (fields, mut rules, small, large)) in SHAPES.into_iter().enumerate() {
        for kind in 0..6 {
            random.shuffle(&mut rules);
            let game = format!(
                "position {fields}; {}",
                played(kind, [rules[0], rules[1]], !fields.contains(','))
            );
            // One kind of play for each shape gets the fuel to reach the learner.
            let fuel = if kind == shape % 6 {
                "500000000"
            } else {
                "20000000"
            };
            let ask = |command: &str, rest: &str, input: &str| {
                let arguments = [
                    &[command, "-e", &game, "--fuel", fuel, "--json"][..],
                    &Vec::from_iter(rest.split_whitespace()),
                ]
                .concat();
                let ran = run(&arguments, input);
                assert!(
                    (0..=3).contains(&ran.status) && !ran.err.contains("panicked"),
                    "{arguments:?}: {}",
                    ran.err
                );
                ran
            };
            let searched = ask(
                "solve",
                &format!("--why --all-moves --tree 2 -- {small}"),
                "",
            );
            assert_eq!(
                searched.status, 0,
                "{game}: {}{}",
                searched.out, searched.err
            );
            let guessed = ask("solve", &format!("--by patterns -- {small}"), "");
            if guessed.status == 0 {
                let [searched, guessed] = [searched, guessed]
                    .map(|ran| serde_json::from_str::<serde_json::Value>(&ran.out).unwrap());
                assert_eq!(searched["outcome"], guessed["outcome"], "{game}");
                compared += 1;
            }
            ask("solve", &format!("-- {large}"), "");
            ask("find", "", "");
            ask("check", "wins", "");
            ask(
                "table",
                if fields.contains(',') {
                    "0..3 0..3"
                } else {
                    "0..5"
                },
                "",
            );
            ask("emit", "--lang python --bound 9", "");
            ask("stress", "--runs 2 --max 9 --max-length 3 -- cat", "");
            ask("play", &format!("-- {small}"), "hint\n#1\nreview\nquit\n");
        }
    }
    assert!(compared >= 6, "{compared}");
}

#[test]
fn the_output_does_not_depend_on_the_clock_or_the_threads() {
    for arguments in [
        &[
            "solve",
            "ring-coin",
            "[900,800,700,0,600,500,400,300,200,100,50,40,30,20,10,5,4,3]",
        ][..],
        &["find", "split-pair"],
        &["check", "euclid", "wins", "--when", "a >= 2 * b and b > 0"],
    ] {
        let limits = [
            ["--threads", "1", "--time-limit", "200"],
            ["--threads", "3", "--time-limit", "9000"],
        ];
        let [first, second] = limits.map(|limits| run(&[arguments, &limits].concat(), ""));
        assert_eq!((first.status, &first.out), (0, &second.out));
    }
}
