//! Runs every `console` block of the manual. A line of `...` stands for any lines, and one that
//! starts with `> ` goes on with the command.

pub mod common;

use std::path::{Path, PathBuf};

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => {
            actual
                .first()
                .is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &actual[1..])
        }
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    [root, &root.join("docs")]
        .map(|folder| std::fs::read_dir(folder).unwrap())
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn every_command_in_the_manual_gives_the_output_shown() {
    let mut count = 0;
    for file in pages() {
        let text = std::fs::read_to_string(&file).unwrap();
        let folder = tempfile::tempdir().unwrap();
        for block in text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("\n```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let mut lines = example.lines().peekable();
                let mut command = format!("{}\n", lines.next().unwrap());
                while let Some(more) = lines.next_if(|line| line.starts_with("> ")) {
                    command += &format!("{}\n", &more[2..]);
                }
                // An unoptimised build on a busy machine needs more than the usual time.
                let patient = r#"sprague() { command sprague --time-limit 900 "$@"; }"#;
                let ran = common::shell(&format!("{patient}; ({command}) 2>&1"), folder.path());
                let (shown, actual): (Vec<_>, Vec<_>) =
                    (lines.collect(), ran.out.lines().collect());
                assert!(
                    matches(&shown, &actual),
                    "{}: {command}\n{}",
                    file.display(),
                    ran.out
                );
                count += 1;
            }
        }
    }
    assert!(count > 30);
}

/// `cmd` drops a bare `^` and passes `'` on, and PowerShell reads brackets and commas itself.
#[test]
fn a_command_that_stands_alone_is_spelled_for_every_shell() {
    for file in pages() {
        let text = std::fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| line.starts_with("$ sprague")) {
            let bare = String::from_iter(line[1..].split('"').step_by(2));
            let is_portable = !bare.contains(['^', '\'', '(', '[', ',', '*', '$']);
            assert!(is_portable || bare.contains("| grep"), "{line}");
        }
    }
}

#[test]
fn the_language_reference_has_the_same_shape_in_chinese() {
    let shape = |name: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("docs")
            .join(name);
        let text = std::fs::read_to_string(path).unwrap();
        ["## ", "|", "- ", "$ "]
            .map(|start| text.lines().filter(|own| own.starts_with(start)).count())
    };
    assert_eq!(shape("language.md"), shape("language.zh.md"));
}
