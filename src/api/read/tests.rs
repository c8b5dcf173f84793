//! Mangled positions, ranges, params and questions are read or refused, and what is read can be written and read again.

use super::params::Edges;
use super::*;
use crate::Game;
use crate::random_rules::{mangled, pick};
use crate::rules::joined;

const JUNK: &[&str] = &[
    "",
    " ",
    "\n",
    ",",
    "+",
    " + ",
    "-",
    "(",
    ")",
    "[",
    "]",
    "[]",
    "{",
    "\"",
    "'",
    "“",
    "\\",
    "^",
    "..",
    "e",
    "0",
    "１",
    "尼",
    "\u{3000}",
    "\u{feff}",
    "99999999999999999999",
    "1e99",
    "/0",
    "9^9^9",
    "1..10^12",
    "null",
    "0.5",
    "#",
    ";",
];

fn games() -> Vec<Game> {
    let params =
        r#"param k = 1; param s = "a"; param xs = [1]; param g = [[1], []]; param rows = ["ab"]"#;
    let game = |(fields, rest): (&str, &str)| {
        Game::parse(
            "game",
            &format!("{params}; position {fields}; move {rest} if false"),
        )
        .unwrap()
    };
    [
        ("n", "n"),
        ("a, b: int", "a, b"),
        ("h: bag", "h"),
        ("t: text", "t"),
        ("n, l: list, t: text", "n, l, t"),
    ]
    .map(game)
    .into()
}

#[test]
fn positions_and_ranges() {
    let mut random = fastrand::Rng::with_seed(1);
    let games = games();
    let mut read = 0;
    let samples = [
        "3 6 9",
        "3 5 + 4 -7",
        "(1, 2) (3, 4)",
        "[1, 2] [3]",
        "10^18",
        "HTH",
        "\"a b\"",
        "2 [1, 0] ab",
        "1 2\n3 4",
        "0..20",
    ];
    for _ in 0..30_000 {
        let sample = pick(&mut random, &samples);
        let game = random.choice(&games).unwrap();
        let text = mangled(&mut random, sample, JUNK);
        assert!(
            range(&text)
                .err()
                .is_none_or(|error| error.message().contains("range"))
        );
        match parts(game, &words(&text)) {
            Err(error) => assert!(error.to_string().starts_with("error: "), "{text}"),
            Ok(sum) if sum.is_empty() => panic!("{text:?} is read as no position"),
            Ok(sum) => {
                assert_eq!(
                    parts(game, &words(&joined(&sum, " + "))).ok(),
                    Some(sum),
                    "{text}"
                );
                read += 1;
            }
        }
    }
    assert!(read > 4000, "{read}");
}

#[test]
fn boards_rows_and_words() {
    let mut random = fastrand::Rng::with_seed(4);
    let game = |(fields, rest): (&str, &str)| {
        Game::parse("game", &format!("position {fields}; move {rest} if false")).unwrap()
    };
    let games = [
        ("b: grid", "b"),
        ("n, b: grid, t: text", "n, b, t"),
        ("ws: list of text", "ws"),
        ("ps: bag of list", "ps"),
    ]
    .map(game);
    let samples = [
        "..#|...",
        ".|# + xo|ox",
        "2 3\n..#\n...\n",
        "2\n. #\n# .\n+\n..",
        "7\n2 2\n.#\n#.\nab",
        "(7, .#|#., ab)",
        "[\"ab\", \"\"]",
        "(1, 2) (3, 4)",
        "[[1], [], [2, 0]]",
    ];
    let junk = [JUNK, &["|", "｜", "."]].concat();
    let mut read = 0;
    for _ in 0..30_000 {
        let sample = pick(&mut random, &samples);
        let game = random.choice(&games).unwrap();
        let text = mangled(&mut random, sample, &junk);
        match position_words(game, &text).and_then(|words| parts(game, &words)) {
            Err(error) => assert!(error.to_string().starts_with("error: "), "{text}"),
            Ok(sum) => {
                let written = joined(&sum, " + ");
                let again = parts(game, &words(&written)).ok();
                assert_eq!(again, Some(sum), "{text:?} is written {written:?}");
                read += 1;
            }
        }
    }
    assert!(read > 4000, "{read}");
}

#[test]
fn params() {
    let mut random = fastrand::Rng::with_seed(2);
    let game = &games()[0];
    let mut read = 0;
    let samples = [
        "3",
        "1 2 3",
        "1..5",
        "3 2\n1 2\n2 3\n",
        "3\n0 1\n1 2",
        "1 2\n2 3",
        "2 2\n.#\n#.\n",
        "[[1], [0]]",
        "\"ab\"",
        "",
    ];
    for _ in 0..30_000 {
        let sample = pick(&mut random, &samples);
        let name = pick(&mut random, &["k", "s", "xs", "g", "rows"]);
        let edges = random
            .choice([
                None,
                Some(Edges::Directed),
                Some(Edges::Undirected),
                Some(Edges::Rows),
            ])
            .unwrap();
        let graphs = Graphs {
            edges,
            first_vertex: random.choice([None, Some(0), Some(1)]).unwrap(),
        };
        let text = mangled(&mut random, sample, JUNK);
        match set_param(game, name, &text, graphs) {
            Err(error) => assert!(
                error.message().contains(&format!("`{name}`")),
                "{text:?}: {error}"
            ),
            Ok(_) => read += 1,
        }
    }
    assert!(read > 4000, "{read}");
}

#[test]
fn questions() {
    let mut random = fastrand::Rng::with_seed(3);
    let games = games();
    let mut read = 0;
    let samples = [
        r#"{"parts": [[3], ["10"]], "params": {"k": 2, "g": [[1], [0]]}}"#,
        r#"{"parts": [[3, -5]], "mover": "right"}"#,
        r#"{"parts": [[[2, 1]]], "params": {"rows": ["ab"], "s": "12"}}"#,
        r#"{"parts": [[1e3, [1], "ab"]]}"#,
    ];
    for _ in 0..60_000 {
        let sample = pick(&mut random, &samples);
        let game = random.choice(&games).unwrap();
        let Ok(json) = serde_json::from_str(&mangled(&mut random, sample, JUNK)) else {
            continue;
        };
        let question = crate::api::Question::read(&json)
            .0
            .and_then(|question| question.posed(game));
        match question.and_then(|(game, sum)| Ok((game, sum.into_parts()?))) {
            Err(error) => assert!(error.to_string().starts_with("error: "), "{json}"),
            Ok((game, sum)) => {
                assert!(
                    sum.iter().all(|part| game
                        .position(part.0.clone())
                        .is_ok_and(|same| same == *part)),
                    "{json}"
                );
                read += 1;
            }
        }
    }
    assert!(read > 500, "{read}");
}
