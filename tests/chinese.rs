//! With `--locale zh`, every command speaks Chinese. Without it, a pipe gets English.

pub mod common;

use common::{SPRAGUE, feed, run};

/// No English sentence does without these, and no rule holds them.
const ENGLISH: &str = "the is are of to with by no this that it has have from an at be was on your you \
    line error warning note usage default value values cannot expected proved conjectured computed \
    options arguments commands print player tests";

/// Runs a line whose words are split at `|`, and gives all that it prints.
fn in_chinese(line: &str, input: &str) -> String {
    let words = ["--locale", "zh", "--fuel", "1e10"].into_iter();
    let ran = run(&Vec::from_iter(words.chain(line.split('|'))), input);
    let text = ran.out + &ran.err;
    assert!(!text.is_ascii(), "{line}: {text}");
    // `value` is also the name of a command.
    let prose = ["sprague value", "\n  value ", "winning、value"]
        .iter()
        .fold(text.clone(), |text, own| text.replace(own, "\n"));
    let outside_code = prose.split('`').step_by(2);
    for word in outside_code.flat_map(|own| own.split_whitespace()) {
        let bare = word.trim_end_matches([':', '.', ',']).to_lowercase();
        let is_english = ENGLISH.split_whitespace().any(|own| own == bare);
        assert!(!is_english, "`{word}` in {line}:\n{text}");
    }
    text
}

#[test]
fn answers_patterns_and_verdicts() {
    for line in [
        "value|domineering|--cool|1/2|--compare|*|--verbose",
        "value|kayles|5|--misere",
        "value|--of|{1",
        "solve|toads|t.tff|t.f|tt.f|--why",
        "solve|nim|3|+|cutcake|4|1e18|--why",
        "find|hackenbush-stalk",
        "solve|nim|3|6|9|--why|--all-moves|--length|--tree|2|--verbose",
        "solve|nim|1|2|3|--why",
        "solve|bash|1e18|--why",
        "solve|wythoff|1e18|1e17|--why",
        "solve|generals-draft|--why",
        "solve|cram-grid|--why",
        "solve|token-on-a-graph|-p|adj=[[1],[0]]|--why",
        "solve|-e|position n; move n + 1|5|--by|search|--memory-limit|20M",
        "find|kayles",
        "find|fibonacci-nim",
        "find|ring-coin",
        "find|staircase-nim",
        "check|bash|loses == (n % 5 == 0)",
        "check|nim|grundy == n|--when|n < 10^9",
        "check|subtract-a-square|grundy < 10**6",
        "games",
        "games|chomp",
    ] {
        in_chinese(line, "");
    }
}

#[test]
fn proofs_are_written_in_chinese() {
    for game in ["bash", "kayles", "wythoff", "take-at-most-half"] {
        let folder = tempfile::tempdir().unwrap();
        in_chinese(
            &format!("find|{game}|--proof|{}", folder.path().display()),
            "",
        );
        let proof = std::fs::read_to_string(folder.path().join("losing.md")).unwrap();
        assert!(
            proof.starts_with("# 证明") && !proof.contains(" the "),
            "{proof}"
        );
    }
}

#[test]
fn contests_and_play() {
    in_chinese("judge|P1247|--why", "3  3 6 9");
    in_chinese("judge|P1199|--why", "4  5 28 16  23 3  8");
    in_chinese("judge|P1290", "1  x");
    in_chinese("stress|bash|--|false", "");
    in_chinese("stress|bash|--|true", "");
    in_chinese("stress|bash|--|./no-such-program", "");
    let played = in_chinese(
        "play|nim|3|5",
        "hint\n9\nundo\n5 → 3（第 2 个子游戏）\nundo\n#1\nmoves\n#1\n#1\n#1\n",
    );
    assert!(played.contains("电脑赢了"), "{played}");
    let code = run(&["emit", "P1290", "--judge", "--locale", "zh"], "").out;
    assert!(
        code.starts_with("// 由 Sprague 生成。依据：已证明。 \n"),
        "{code}"
    );
}

#[test]
fn help_and_errors() {
    let commands =
        "solve value table find check judge stress emit play serve games completions man";
    for command in commands.split(' ') {
        let help = in_chinese(&format!("{command}|--help"), "");
        assert!(
            !help.contains("help-") && !help.contains("about-"),
            "{help}"
        );
    }
    for line in [
        "--help",
        "help|solve",
        "slove",
        "solve|--nonsense",
        "solve|nim|--mover|up",
        "solve|nim|--time-limit|soon",
        "solve|nim|--threads|0",
        "solve|nim|--dot",
        "solve|nim|--graph|--batch",
        "solve|no-such.game",
        "solve|nimm",
        "solve|wythoff|1",
        "table|nim|5-9",
        "table|nim|0..9|-o|no-such-folder/table.txt",
    ] {
        in_chinese(line, "");
    }
    let faulty = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faulty")).unwrap();
    for file in faulty {
        let rules = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let rules = Vec::from_iter(rules.lines().filter(|line| !line.starts_with('#')));
        in_chinese(&format!("solve|-e|{}|3|+|3", rules.join("\n")), "");
    }
}

#[test]
fn columns_line_up_with_wide_characters() {
    let answer = in_chinese("solve|nim|1|2|--why", "");
    assert!(
        answer.contains("\n  局面      1 + 2\n  SG 值     3\n"),
        "{answer}"
    );
    assert!(
        answer.contains("\n     2  SG 值 2 = 10\n  异或  SG 值 3 = 11\n"),
        "{answer}"
    );
    let table = run(&["table", "-e", "position 堆; move 堆 - 1", "0..1"], "").out;
    assert_eq!(table, "堆 + 0 1\n 0 | 0 1\n");
}

#[test]
fn json_keeps_its_fixed_values_and_a_pipe_its_english() {
    let answer = common::json(&["solve", "bash", "1e18", "--locale", "zh"]);
    assert_eq!([&answer["outcome"], &answer["basis"]], ["second", "proved"]);
    assert!(answer["pattern"].as_str().unwrap().contains("SG 值"));
    let mut command = std::process::Command::new(SPRAGUE);
    command.args(["solve", "nim", "1"]).env("LANGUAGE", "zh_CN");
    assert!(feed(&mut command, b"").out.starts_with("The first player"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_follows_the_system() {
    for (system, words) in [("zh_CN", "先手必胜"), ("en_GB", "The first player")] {
        let line = format!("LANGUAGE={system} script -qc 'sprague solve nim 1' /dev/null");
        let ran = common::shell(&line, &std::env::temp_dir());
        assert!(ran.out.contains(words), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_position_that_reads_in_two_ways_gets_a_warning() {
    let added = run(&["solve", "nim", "1+2+3"], "");
    assert!(added.out.contains("position  6"));
    assert!(added.err.contains("write `1 + 2 + 3`"), "{}", added.err);
    assert!(run(&["solve", "nim", "1,000"], "").err.contains("`000`"));
    for plain in ["1 + 2 + 3", "(1+2+3)", "1 100"] {
        assert_eq!(run(&["solve", "nim", plain], "").err, "", "{plain}");
    }
    assert_eq!(run(&["solve", "wythoff", "1+2", "5"], "").err, "");
}
