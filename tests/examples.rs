//! Each problem of `examples/` is emitted, built as an old judge would, and run against `judge` on stress inputs.

pub mod common;

use std::path::Path;

use common::{has, shell};

const BUILD: &str = "g++ -O2 -std=c++98 -pedantic-errors -Wno-long-long -Wall -Wextra -Werror a.cpp -o a && g++ -std=c++20 -fsyntax-only a.cpp";

fn check(site: &str, least: usize) {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let files = examples
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| {
        path.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with(site)
    }));
    assert!(files.len() >= least, "{files:?}");
    for file in files.iter().filter(|_| has("g++")) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(file, folder.path().join("a.game")).unwrap();
        let line = format!(
            "sprague emit a.game --fuel 10^11 > a.cpp && ! grep __int128 a.cpp && {BUILD} && \
             sprague stress a.game --runs 9 --fuel 10^10 --timeout 60 --save data -- ./a && \
             sprague judge a.game --fuel 10^10 < data/3.in | diff - data/3.out && test -f data/7.in"
        );
        let ran = shell(&line, folder.path());
        assert_eq!(ran.status, 0, "{}: {}{}", file.display(), ran.out, ran.err);
    }
}

#[test]
fn atcoder() {
    check("atcoder", 10);
}

#[test]
fn codeforces() {
    check("codeforces", 4);
}

#[test]
fn hdu() {
    check("hdu", 8);
}

#[test]
fn luogu() {
    check("luogu", 8);
}

#[test]
fn poj() {
    check("poj", 7);
}
