//! Runs every `console` block of the manual. A line of `...` stands for any lines, and one that
//! starts with `> ` goes on with the command.

pub mod common;

use std::path::Path;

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

#[test]
fn every_command_in_the_manual_gives_the_output_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut count = 0;
    let files = [root, &root.join("docs")]
        .map(|folder| std::fs::read_dir(folder).unwrap())
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "md")) {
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
