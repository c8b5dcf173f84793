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
fn a_table_for_right_is_that_of_search_with_right_to_move() {
    for rules in [
        "position n; let step = 1 if left else 2; move n - step",
        "position n; move n - 2; move n - 1 if right; left wins if n == 3; draw if n == 6",
        "position n; move n - 1 score n if left; move n - 3 again if right; payoff n + 2 * left",
    ] {
        let request = json!({"rules": rules, "ranges": "0..12", "mover": "right"});
        let table = respond("table", &request, &budget()).unwrap();
        for heap in 0..=12 {
            let request = json!({"rules": rules, "parts": [[heap]], "mover": "right"});
            let answer = &respond("solve", &request, &budget()).unwrap()["answer"];
            let value = answer.get("score").unwrap_or(&answer["outcome"]);
            assert!(!value.is_null());
            assert_eq!(&table["cells"][heap], value, "{rules} at {heap}");
        }
    }
}

#[test]
fn a_move_may_be_typed_in_any_of_its_spellings() {
    let step = |to: &str| {
        let rules = "position n; move n - 1; split 1, n - 3 again; split if n == 5";
        let request = json!({"rules": rules, "position": "5 7 7", "to": to});
        respond("step", &request, &budget()).unwrap()
    };
    for to in ["5 7 6", "3: 6", "7 → 6 in part 3", "7 -> 6 in part 3", "#6"] {
        assert_eq!(step(to)["text"], "7 → 6 in part 3", "{to}");
    }
    for shown in ["5 → nothing in part 1", "7 → 1 + 4 in part 2, and again"] {
        assert_eq!(step(shown)["text"], shown);
    }
    assert_eq!(step("8 → 7")["error"], "no part is 8");
    assert_eq!(step("#0")["error"], "the list has no such move");
}

#[test]
fn moves_that_differ_only_in_points_can_be_told_apart() {
    let points = |to: &str| {
        let rules = "position n; move n - 1 score p for p in [1, 5, -2]";
        let request = json!({"rules": rules, "position": "3", "to": to});
        respond("step", &request, &budget()).unwrap()["points"].clone()
    };
    assert_eq!(
        ["2", "3 → 2 (+1)", "3 -> 2 (-2)", "#1"].map(points),
        [5, 1, -2, 1]
    );
}

#[test]
fn a_list_of_positions_outlasts_an_error_at_one() {
    let request = json!({"rules": "position xs: list; move [xs[0] - 1] + xs[1:]", "count": 3});
    let entries = &respond("list", &request, &budget()).unwrap()["entries"];
    assert_eq!(
        [0, 1, 2].map(|at| entries[at]["value"].as_i64()),
        [None, Some(0), Some(1)]
    );
}

#[test]
fn nim_is_told_plainly() {
    let request = json!({"rules": "position n; move n - k for k in 1..n", "position": "10^18"});
    let reply = respond("solve", &request, &budget()).unwrap();
    assert_eq!(reply["answer"]["pattern"], "the Grundy value is n");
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
