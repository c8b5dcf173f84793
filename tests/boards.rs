//! Boards and fields of rows or words, through the command line.

pub mod common;

use common::{json, run};
use serde_json::json;

const PAIRS: &str = "position ps: bag of list; move put(ps, i, (a - k, b)) for i, (a, b) in enumerate(ps) for k in 1..a";
const WORDS: &str =
    "position ws: list of text; move put(ws, i, w[1:]) for i, w in enumerate(ws) if w";

fn refusal(arguments: &[&str], input: &str) -> String {
    let ran = run(arguments, input);
    assert_eq!(ran.status, 2, "{arguments:?}: {}{}", ran.out, ran.err);
    ran.err
}

#[test]
fn a_board_means_the_same_however_it_is_written() {
    let typed = run(&["solve", "cram-grid", "..#|..."], "").out;
    assert!(typed.contains("position  ..#|...\n"), "{typed}");
    assert!(typed.ends_with("  . . #\n  . . .\n"), "{typed}");
    for word in [
        r#"["..#", "..."]"#,
        "\"..#|...\"",
        "。。＃｜。。。",
        "..#\n...",
    ] {
        assert_eq!(run(&["solve", "cram-grid", word], "").out, typed, "{word}");
    }
    for file in [
        "..#\n...\n",
        "..#|...\n",
        "2 3\n..#\n...",
        "3 2\r\n..# \r\n...\r\n\r\n",
        "2\n..#\n...\n",
        "2 3\n. . #\n. . .\n",
        "2,3,\n.,.,#\n.,.,.\n,,\n",
    ] {
        assert_eq!(run(&["solve", "cram-grid", "-"], file).out, typed, "{file}");
    }
}

#[test]
fn a_move_is_drawn_beside_its_board() {
    let drawn = run(&["solve", "cram-grid", ".#|.#"], "").out;
    assert!(
        drawn.ends_with("  . #   →   # #\n  . #       # #\n"),
        "{drawn}"
    );
}

#[test]
fn a_file_may_hold_a_sum_or_other_fields() {
    let sum = run(&["solve", "cram-grid", "-"], "..\n..\n+\n1 3\n...\n").out;
    assert!(sum.contains("position  ..|.. + ...\n"), "{sum}");
    let walk = "position board: grid, r, c; move board, r + 1, c if at(board, r + 1, c) == '.'";
    let read = run(&["solve", "-e", walk, "-"], "2 2\n..\n#.\n0 1\n").out;
    assert!(read.contains("(..|#., 0, 1) → (..|#., 1, 1)"), "{read}");
    assert_eq!(run(&["solve", "-e", walk, "(..|#., 0, 1)"], "").out, read);
}

#[test]
fn a_bad_board_is_refused_with_its_row() {
    let from_file = |file| refusal(&["solve", "cram-grid", "-"], file);
    assert!(refusal(&["solve", "cram-grid", "...|...|.."], "").contains("row 3 has 2 cells"));
    assert!(from_file("3 3\n...\n..\n...\n").contains("line 3: the board is ragged: row 2"));
    assert!(from_file("3 3\n...\n...\n").contains("the board that follows is 2 by 3"));
    assert!(from_file("2 2\n1 0\n0 1\n").contains("line 1 may give the size"));
    let outside = "position b: grid; move put(b, (0, 5), '#')";
    assert!(refusal(&["solve", "-e", outside, ".."], "").contains("(0, 5) is outside"));
    let widening = "position b: grid; move put(b, (1, 0), '##')";
    assert!(refusal(&["solve", "-e", widening, "..|.."], "").contains("row 2 has 3 cells"));
}

#[test]
fn lists_and_bags_hold_rows_and_words() {
    let pairs = json(&["solve", "-e", PAIRS, "(5, 0)", "(3, 9)"]);
    assert_eq!(pairs["grundy"], 6);
    assert_eq!(pairs["move"]["to"], json!([[[[3, 0], [3, 9]]]]));
    assert_eq!(json(&["solve", "-e", PAIRS, "[[3, 9], [5, 0]]"]), pairs);
    assert!(refusal(&["solve", "-e", PAIRS, "[[1, -2]]"], "").contains("cannot be negative"));
    assert!(refusal(&["solve", "-e", PAIRS, "[1, [2]]"], "").contains("a list of lists"));
    let words = json(&["solve", "-e", WORDS, "12", "abc"]);
    assert_eq!(words["move"]["to"], json!([[["2", "abc"]]]));
    assert_eq!(json(&["solve", "-e", WORDS, "12|abc"]), words);
    let batch = run(
        &["solve", "-e", WORDS, "--batch"],
        r#"{"parts": [[["12", "abc"]]]}"#,
    );
    assert_eq!(batch.out.trim(), words.to_string());
}

#[test]
fn the_names_of_a_file_hide_the_functions_of_boards() {
    let rules = "param cells = 2; param grid = 1; def at(x) = x - cells; def put(x) = x - grid
position n; move at(n); move put(n)";
    assert_eq!(json(&["solve", "-e", rules, "8"])["grundy"], 2);
}

#[test]
fn every_command_takes_a_board_or_says_why_not() {
    let lines = r#"{"parts": [["..|.."], [["...", "..#"]]]}"#;
    let batch = run(&["solve", "cram-grid", "--batch"], lines).out;
    assert_eq!(
        batch.trim(),
        json(&["solve", "cram-grid", "..|..", "...|..#"]).to_string()
    );
    let played = run(&["play", "cram-grid", "#.|.."], "#.|##\n").out;
    assert!(
        played.contains("  # .\n  . .\n") && played.contains("You win."),
        "{played}"
    );
    let verdict = json(&["check", "cram-grid", "grundy < 2", "--fuel", "3000000000"]);
    assert_eq!(verdict["verdict"], "refuted");
    for game in [&["cram-grid"][..], &["-e", PAIRS], &["-e", WORDS]] {
        let with = |command, rest: &[&str]| {
            let arguments = [&[command], game, rest].concat();
            run(&arguments, "")
        };
        assert!(
            with("find", &["--fuel", "300000000"])
                .out
                .contains("Losing positions")
        );
        assert!(
            with("emit", &["--lang", "cpp"])
                .err
                .contains("cannot hold the field")
        );
        assert!(
            with("stress", &["--", "true"])
                .err
                .contains("cannot hold the field")
        );
        assert_eq!(with("table", &["0..3"]).status, 2);
    }
}

#[test]
fn the_catalogue_has_the_known_values() {
    let winners = |game, board| {
        ["left", "right"]
            .map(|mover| json(&["solve", game, board, "--mover", mover])["outcome"].clone())
    };
    // The first of each is a win for Left, whoever starts.
    assert_eq!(winners("domineering", ".|."), ["first", "second"]);
    assert_eq!(winners("domineering", "..|.."), ["first", "first"]);
    assert_eq!(winners("clobber", "xxo"), ["first", "second"]);
    assert_eq!(winners("clobber", "xo"), ["first", "first"]);
    assert_eq!(winners("toads-and-frogs", "t."), ["first", "second"]);
    assert_eq!(winners("toads-and-frogs", "tf..#"), ["first", "second"]);
    let grundy = |arguments: &[&str]| json(&[&["solve"], arguments].concat())["grundy"].clone();
    // A path of five is a heap of five in Dawson's chess.
    assert_eq!(grundy(&["node-kayles"]), grundy(&["dawson", "5"]));
    // A triangle fuses to one edge, which lengthens its stalk to 2; beside it stands a stalk of 1.
    assert_eq!(grundy(&["green-hackenbush"]), 3);
    // Every maximum matching covers vertex 0.
    assert_eq!(json(&["solve", "undirected-geography"])["outcome"], "first");
    // The nim product of 2 and 2.
    assert_eq!(grundy(&["turning-corners"]), 3);
}
