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

/// Whether the answer's move is legal, and leaves a position that `is_lost`.
fn is_sound(
    game: &Game,
    reply: &BatchReply,
    question: &Json,
    is_lost: fn(&Game, &[i64]) -> bool,
) -> bool {
    let (game, sum) = Question::read(question).0.unwrap().posed(game).unwrap();
    let parts = sum.into_parts().unwrap();
    let answer = reply.result.as_ref().unwrap().answer();
    let Some(made) = &answer.best_move else {
        return is_lost(&game, &parts[0].numbers().unwrap());
    };
    let is_legal = crate::Solver::new(&game).move_to(&parts, true, 0, &made.to, &budget());
    is_legal.is_some() && is_lost(&game, &made.to[0].numbers().unwrap())
}

#[test]
fn once_a_law_is_proved_a_line_takes_little_work() {
    let mut random = fastrand::Rng::with_seed(3);
    let on_ray: fn(&Game, &[i64]) -> bool = |_, pair| {
        let gap = u128::from(pair[0].abs_diff(pair[1]));
        (gap + (5 * gap * gap).isqrt()) / 2 == pair[0].min(pair[1]) as u128
    };
    let is_multiple: fn(&Game, &[i64]) -> bool =
        |game, heap| heap[0] % (game.params[0].as_i64().unwrap() + 1) == 0;
    for (name, most, is_lost) in [
        ("wythoff", 1 << 59, on_ray),
        ("bash", 1 << 59, is_multiple),
        ("bash", 2000, is_multiple),
    ] {
        let game = Game::named(name).unwrap();
        let mut batch = Batch::new(&game, Player::Left, Extras::default());
        let mut work = 0;
        for number in 0..600 {
            let [a, b] = [(); 2].map(|()| random.i64(most / 4..most));
            let question = match name {
                "bash" => json!({"params": {"k": b / 50}, "parts": [[a]]}),
                _ => json!({"parts": [[a, b]]}),
            };
            let budget = budget();
            let reply = batch.answer(number, &question.to_string(), &budget);
            assert!(is_sound(&game, &reply, &question, is_lost), "{question}");
            work += if number < 500 { 0 } else { budget.spent() };
        }
        assert!(work < 100 * 30_000, "{name} to {most}: {work}");
    }
}

#[test]
fn a_very_long_list_gets_its_move() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut steps = Vec::from_iter((0..50_000).map(|_| random.i64(0..100)));
    // Only one place has a winning move by a large take, and the places beside it look alike.
    steps[30_000..30_003].fill(1 << 40);
    let game = Game::named("staircase-nim").unwrap();
    let mut batch = Batch::new(&game, Player::Left, Extras::default());
    let reply = json!(batch.answer(1, &json!({"parts": [[steps]]}).to_string(), &budget()));
    let after: Vec<i64> = serde_json::from_value(reply["move"]["to"][0][0].clone()).unwrap();
    assert_eq!(
        after
            .iter()
            .skip(1)
            .step_by(2)
            .fold(0, |all, own| all ^ own),
        0
    );
    assert_eq!(after.iter().sum::<i64>(), steps.iter().sum::<i64>());
    assert_eq!(after[30_002..], steps[30_002..]);
    assert_eq!(after[..30_000], steps[..30_000]);
}
