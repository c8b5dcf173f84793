//! `value`, sums of different games and `--misere`, from the command line.

pub mod common;

use common::{json, run};

#[test]
fn a_value_comes_with_its_measures() {
    let found = json(&["value", "domineering", "...|..."]);
    let keys = [
        "value",
        "class",
        "left_stop",
        "right_stop",
        "mean",
        "temperature",
        "basis",
    ];
    assert_eq!(
        keys.map(|key| found[key].as_str().unwrap()),
        ["{2|-1/2}", "N", "2", "-1/2", "3/4", "5/4", "computed"]
    );
    assert_eq!(json(&["value", "--of", "-1/2^*"])["value"], "-1/2^*");
    assert_eq!(
        json(&["value", "--of", "-^", "--compare", "*"])["comparison"],
        "||"
    );
    assert_eq!(
        json(&["value", "--of", "{2|-1}", "--cool", "3/2"])["value"],
        "1/2*"
    );
    assert_eq!(
        json(&["value", "--of", "{3||2*|1*}", "--heat", "-1"])["value"],
        "9/4"
    );
    assert!(
        run(&["value", "--of", "-"], "\u{feff}{1|\r\n0}\r\n")
            .out
            .starts_with("The value is {1|0}.")
    );
}

#[test]
fn a_word_after_a_plus_names_a_game_only_where_it_is_no_position() {
    assert_eq!(
        json(&["solve", "nim", "3", "+", "kayles", "4"])["grundy"],
        2
    );
    assert_eq!(json(&["value", "nim", "3 + 0.77 4 + 5"])["value"], "*6");
    assert_eq!(
        json(&["value", "nim", "1", "+", "bash", "7", "-p", "k=4"])["value"],
        "*3"
    );
    let huge = json(&["solve", "nim", "1e18", "+", "kayles", "4"]);
    assert_eq!(huge["move"], serde_json::json!({"part": 0, "to": [[1]]}));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my heap (2).game");
    std::fs::write(&path, "position n; move n - 1").unwrap();
    assert_eq!(
        json(&["value", "nim", "2", "+", path.to_str().unwrap(), "5"])["value"],
        "*3"
    );
    let as_text = run(&["value", "toads", "t.f", "+", "nim", "1"], "");
    assert!(as_text.out.starts_with("The value is *.") && as_text.err.contains("--plus"));
    assert_eq!(
        json(&["value", "toads", "t.f", "--plus", "nim 1"])["value"],
        "0"
    );
}

#[test]
fn misere_is_a_line_for_every_command() {
    assert_eq!(
        json(&["solve", "nim", "1", "--misere"])["outcome"],
        "second"
    );
    assert_eq!(
        json(&["solve", "misere-nim", "1", "--misere"])["outcome"],
        "second"
    );
    assert_eq!(
        json(&["solve", "nim", "1", "+", "kayles", "1", "--misere"])["outcome"],
        "first"
    );
    assert_eq!(
        json(&["table", "bash", "1..2", "--misere"])["values"],
        serde_json::json!(["second", "first"])
    );
    assert_eq!(
        json(&["check", "bash", "loses == (n % 4 == 1)", "--misere"])["verdict"],
        "proved"
    );
    assert!(
        run(&["games", "nim", "--misere"], "")
            .out
            .ends_with("\nmisere\n")
    );
    assert!(
        run(&["find", "--batch", "--misere"], r#"{"game": "bash"}"#)
            .out
            .contains(r#""grundy":null"#)
    );
    assert_eq!(
        run(&["judge", "P1247", "--misere"], "1\n1\n").out.trim(),
        "lose"
    );
    let genus = json(&["value", "0.77", "5", "--misere"]);
    assert_eq!(
        (genus["genus"].as_str(), genus["tame"].as_bool()),
        (Some("4^146"), Some(false))
    );
}

#[test]
fn what_has_no_value_is_refused_with_the_reason() {
    for (words, reason) in [
        (&["value", "either-end"][..], "played for points"),
        (&["value", "toads", "--misere"], "partisan and misère"),
        (&["value", "nim", "1", "--cool", "-1"], "at least 0"),
        (&["value", "nim", "1", "-o", "graph.jpg"], ".png or .svg"),
        (
            &["solve", "nim", "1", "+", "misere-nim", "1"],
            "misere-nim is misère and nim is not",
        ),
        (&["solve", "nim", "1", "+", "kayls", "1"], "kayles"),
        (
            &["solve", "nim", "1", "+", "kayles", "1", "-p", "q=1"],
            "`q`",
        ),
        (
            &[
                "table", "kayles", "0..3", "--of", "value", "--format", "bfile",
            ],
            "integers",
        ),
    ] {
        let ran = run(words, "");
        assert!(
            ran.status == 2 && ran.err.contains(reason),
            "{words:?}: {}",
            ran.err
        );
    }
}

#[test]
fn a_thermograph_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("hot.png", &b"\x89PNG"[..]), ("hot.svg", b"<svg")] {
        let path = folder.path().join(name);
        assert_eq!(
            run(
                &["value", "--of", "{^<2>|-3}", "-o", path.to_str().unwrap()],
                ""
            )
            .status,
            0
        );
        assert!(std::fs::read(&path).unwrap().starts_with(start));
    }
    let svg = std::fs::read_to_string(folder.path().join("hot.svg")).unwrap();
    assert!(svg.contains("^&lt;2&gt;") && svg.matches("<polyline").count() == 3);
}
