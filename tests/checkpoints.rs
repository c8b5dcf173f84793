//! Long tables that are killed and resumed.

pub mod common;

use std::path::Path;
use std::process::{Command, Stdio};

use common::{SPRAGUE, run};

fn table<'a>(question: &'a str, file: &'a Path) -> Vec<&'a str> {
    let mut arguments = Vec::from_iter(["table"].into_iter().chain(question.split(' ')));
    arguments.extend([
        "--format",
        "summary",
        "--checkpoint",
        file.to_str().unwrap(),
    ]);
    arguments
}

#[test]
fn a_run_that_is_killed_and_resumed_gives_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    for question in [
        "0.6 0..60000",
        "wythoff 0..1500 0..1500",
        "euclid 0..2500 0..2500",
    ] {
        let file = folder.path().join(&question[..3]);
        let arguments = table(question, &file);
        let mut child = Command::new(SPRAGUE)
            .args(&arguments)
            .args(["--save-every", "0.01"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !file.exists() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(file.exists(), "{question}");
        let resumed = run(&arguments, "");
        assert!(resumed.err.contains("resuming from"), "{}", resumed.err);
        let whole = run(&arguments[..arguments.len() - 2], "");
        assert_eq!(
            (resumed.status, resumed.out),
            (0, whole.out),
            "{}",
            resumed.err
        );
    }
}

#[test]
fn a_finished_table_goes_on_to_a_longer_range() {
    let folder = tempfile::tempdir().unwrap();
    for (first, then) in [
        ("grundy 0..3000", "grundy 0..9000"),
        ("grundy 0..3000", "grundy 5..90"),
        ("euclid 0..50 0..50", "euclid 0..90 0..30"),
    ] {
        let file = folder.path().join(then);
        assert_eq!(run(&table(first, &file), "").status, 0);
        let arguments = table(then, &file);
        assert_eq!(
            run(&arguments, "").out,
            run(&arguments[..arguments.len() - 2], "").out
        );
    }
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let question = "wythoff 0..40 0..40";
    assert_eq!(run(&table(question, &file), "").status, 0);
    let saved = std::fs::read(&file).unwrap();
    let changed = |at: usize, byte: u8| [&saved[..at], &[byte], &saved[at + 1..]].concat();
    for (question, bytes, reason) in [
        (question, b"position n\n".to_vec(), "it is not a checkpoint"),
        (question, changed(19, b'7'), "version 7"),
        (question, changed(40, b'!'), "damaged"),
        (question, changed(900, 0xee), "damaged"),
        (question, saved[..saved.len() - 1].to_vec(), "damaged"),
        (question, saved[..25].to_vec(), "damaged"),
        ("euclid 0..40 0..40", saved.clone(), "another game"),
        ("wythoff 0..50 0..40", saved.clone(), "other ranges"),
        (
            "wythoff 0..40 0..40 --outcomes",
            saved.clone(),
            "outcomes alone",
        ),
    ] {
        std::fs::write(&file, &bytes).unwrap();
        let ran = run(&table(question, &file), "");
        assert!(
            ran.status == 2 && ran.err.contains(reason),
            "{reason}: {}",
            ran.err
        );
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn comments_do_not_make_another_game_but_params_do() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let status = |rules: &str, param: &str| {
        let more = ["-e", rules, "-p", param];
        run(&[&table("0..99", &file)[..], &more].concat(), "").status
    };
    let rules = "param k = 3; position n; move n - 1; move n - k";
    assert_eq!(status(rules, "k=4"), 0);
    assert_eq!(
        status(
            &format!("# Takes.\n\n{}\n", rules.replace("; ", "\n")),
            "k=4"
        ),
        0
    );
    assert_eq!(status(rules, "k=5"), 2);
}
