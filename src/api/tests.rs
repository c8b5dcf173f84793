use serde_json::{Value as Json, json};

use super::*;
use crate::budget::{Budget, MILLION};
use crate::rules::Game;
use crate::solver::Player;

const BASH: &str = "param k = 3; position n; move n - i for i in 1..k";

fn budget() -> Budget {
    Budget::unlimited().with_fuel(20_000 * MILLION)
}

fn batch_reply(line: &str) -> Json {
    let game = Game::parse("bash", BASH).unwrap();
    json!(Batch::new(&game, Player::Left, Extras::default()).answer(1, line, &budget()))
}

#[test]
fn a_key_that_is_not_understood_is_listed() {
    assert_eq!(
        batch_reply(r#"{"param": {"k": 4}, "parts": [[4]], "mover": null, "id": 1e400}"#),
        json!({"outcome": "second", "grundy": 0, "basis": "computed", "ignored": ["param", "id"]})
    );
    let wrong = batch_reply(r#"{"part": [[4]]}"#);
    assert!(wrong["error"].is_string());
    assert_eq!(wrong["ignored"], json!(["part"]));
    assert_eq!(
        batch_reply(r#"{"params": {"k": 4}, "parts": [[4]]}"#)["grundy"],
        4
    );
}

#[test]
fn integers_of_any_size_pass_through_a_question_unchanged() {
    let game = Game::parse("bash", BASH).unwrap();
    for (typed, meant) in [
        (
            "123456789012345678901234567890123",
            "123456789012345678901234567890123",
        ),
        ("1e30", "1000000000000000000000000000000"),
        ("3.0", "3"),
    ] {
        let json = serde_json::from_str(&format!(r#"{{"parts": [[{typed}]]}}"#)).unwrap();
        let (_, sum) = Question::read(&json).0.unwrap().posed(&game).unwrap();
        assert_eq!(sum.into_parts().unwrap()[0].to_string(), meant);
    }
}

#[test]
fn a_verdict_names_its_params() {
    let rules = format!("param long = 1..10**12; {BASH}");
    let request =
        json!({"rules": rules, "params": {"k": "4"}, "claim": "loses == (n % 4 == 0)", "when": ""});
    let reply = respond("check", &request, &budget()).unwrap();
    assert_eq!(reply["verdict"], "refuted");
    assert_eq!(reply["params"], json!({"long": "1..1000000000000", "k": 4}));
    assert!(reply["text"].as_str().unwrap().contains("k = 4"));
}

#[test]
fn only_a_start_that_is_too_large_goes_unbuilt() {
    let opening = |start: &str| {
        let rules =
            format!("param n = 10**12; position xs: list; start {start}; move xs[1:] if xs");
        Sum::opening(&Game::parse("game", &rules).unwrap())
    };
    assert!(matches!(opening("[1] * n"), Ok(Sum::Opening(_))));
    assert!(matches!(opening("1..n"), Ok(Sum::Opening(_))));
    assert!(matches!(opening("[n]"), Ok(Sum::Parts(_))));
    assert!(opening("[n / 0]").is_err());
}
