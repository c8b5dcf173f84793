//! Runs the built command.
#![allow(dead_code)]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const SPRAGUE: &str = env!("CARGO_BIN_EXE_sprague");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran {
        status: output.status.code().unwrap_or(-1),
        out,
        err,
    }
}

pub fn run(arguments: &[&str], input: &str) -> Ran {
    feed(Command::new(SPRAGUE).args(arguments), input.as_bytes())
}

/// Runs a shell line in a folder, with `sprague` on the path.
pub fn shell(line: &str, folder: &Path) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(SPRAGUE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    feed(
        Command::new("sh")
            .args(["-c", line])
            .env("PATH", path)
            .current_dir(folder),
        b"",
    )
}

pub fn json(arguments: &[&str]) -> serde_json::Value {
    let ran = run(&[arguments, &["--json"]].concat(), "");
    serde_json::from_str(&ran.out)
        .unwrap_or_else(|_| panic!("{arguments:?}: {}{}", ran.out, ran.err))
}

/// Whether a program is installed. In CI a missing one is a failure.
pub fn has(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    assert!(
        is_there || std::env::var_os("SPRAGUE_ALL_COMPILERS").is_none(),
        "{program} is missing"
    );
    is_there
}
