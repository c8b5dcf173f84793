//! What is found about a game does not depend on how its rules are spelled.

#[path = "../src/random_rules/respell.rs"]
mod respell;

use sprague::{Basis, Budget, Game, Solver};

/// The basis, the words and the method of each pattern.
fn findings(rules: &str) -> Vec<Option<(String, String, String)>> {
    let game = Game::parse("random", rules).unwrap();
    let budget = Budget::unlimited();
    let found = Solver::new(&game).find(&budget);
    let patterns = [found.losing, found.grundy].into_iter();
    let told = |pattern: sprague::Pattern| {
        // A reason for having no proof names a line, and the lines are shuffled.
        let method = match pattern.basis {
            Basis::Proved => pattern.note,
            _ => String::new(),
        };
        // How many far positions a conjecture was tried on depends on what its rules cost to run.
        (pattern.basis.to_string(), pattern.text, method)
    };
    patterns.map(|pattern| pattern.map(told)).collect()
}

fn is_proved(findings: &[Option<(String, String, String)>]) -> bool {
    findings
        .iter()
        .flatten()
        .any(|(basis, ..)| basis == "proved")
}

#[test]
fn respelled_rules_get_the_same_pattern_basis_and_method() {
    let mut random = fastrand::Rng::with_seed(12);
    let mut proofs = 0;
    for _ in 0..8 {
        let [first, second] = respell::respellings(&mut random);
        let found = findings(&first);
        assert_eq!(found, findings(&second), "{first}\n\n{second}");
        proofs += usize::from(is_proved(&found));
    }
    assert!(proofs >= 3, "{proofs}");
}

#[test]
fn a_shifted_loop_keeps_the_proof_of_maximum_nim() {
    let found = findings("position n; move n - 1 - k for k in 0..isqrt(n) - 1");
    assert!(is_proved(&found), "{found:?}");
    assert_eq!(
        found,
        findings("position n; move n - k for k in 1..isqrt(n)")
    );
}
