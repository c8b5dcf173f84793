//! Runs the built command.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The path of the command.
pub const SPRAGUE: &str = env!("CARGO_BIN_EXE_sprague");

/// What a command did.
pub struct Ran {
    /// -1 if a signal ended it.
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// Runs a command with this standard input.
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

/// Runs `sprague` with this standard input.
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

/// What `sprague` prints with `--json`.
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
