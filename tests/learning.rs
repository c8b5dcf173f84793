//! Laws that are learned from miniatures, and guesses that must not get through.

use serde_json::{Value as Json, json};
use sprague::api::{Batch, Extras};
use sprague::{Basis, Budget, Game, Means, Player, Solver};

const BILLION: u64 = 1_000_000_000;

/// Answers by patterns alone, so that no fuel goes to a hopeless search.
struct Asker(Batch);

impl Asker {
    fn new(rules: &str) -> Asker {
        let mut extras = Extras::default();
        extras.by = Means::Patterns;
        let game = Game::named(rules)
            .or_else(|_| Game::parse("rules", rules))
            .unwrap();
        Asker(Batch::new(&game, Player::Left, extras))
    }

    fn ask_with(&mut self, question: &Json, fuel: u64) -> Json {
        json!(self.0.answer(
            1,
            &question.to_string(),
            &Budget::unlimited().with_fuel(fuel)
        ))
    }

    fn ask(&mut self, question: &Json) -> Json {
        self.ask_with(question, 12 * BILLION)
    }

    /// The answer, which must be this outcome, and a win with a move.
    fn expect(&mut self, question: &Json, is_won: bool) -> Json {
        let answer = self.ask(question);
        assert_eq!(
            answer["outcome"],
            if is_won { "first" } else { "second" },
            "{answer}"
        );
        assert!(!is_won || answer["move"].is_object(), "{answer}");
        answer
    }
}

fn numbers(seed: u64, count: usize, top: i64) -> Vec<i64> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.i64(1..=top)).collect()
}

#[test]
fn the_coin_on_a_ring_gets_the_law_that_a_contestant_would_give() {
    let mut asker = Asker::new("P1288");
    for (before, after) in [(12, 6), (7, 4), (0, 3), (2, 0), (9, 9)] {
        let edges = [numbers(1, before, 30), vec![0], numbers(2, after, 30)].concat();
        let answer = asker.expect(&json!({"parts": [[edges]]}), before % 2 + after % 2 > 0);
        let law = "the player to move loses exactly when both runs of non-zero edges from the ends have even length";
        assert_eq!(answer["pattern"], law);
    }
}

#[test]
fn a_batch_learns_a_law_once_for_all_params() {
    let mut asker = Asker::new("param L = 1; param R = 2; position n; move n - k for k in L..R");
    let question = |least: i64, most: i64| json!({"params": {"L": least, "R": most}, "parts": [[999_999_999_989_i64], [77_777_777_777_i64]]});
    let value = |least: i64, most: i64| {
        (999_999_999_989 % (least + most) / least) ^ (77_777_777_777 % (least + most) / least)
    };
    assert_eq!(
        asker.ask(&question(1_234_567, 98_765_432))["grundy"],
        value(1_234_567, 98_765_432)
    );
    // This fuel would not even gather the miniatures.
    let answer = asker.ask_with(&question(7_654_321, 87_654_321), BILLION / 10);
    assert_eq!(answer["grundy"], value(7_654_321, 87_654_321), "{answer}");
}

#[test]
fn a_partisan_game_on_a_string_gets_a_law_and_a_move() {
    let rules = r#"position s: text; move s[:i] + s[i + 1:] for i in indices(s) if s[i] == ("L" if left else "R")"#;
    let mut asker = Asker::new(rules);
    for (lefts, rights) in [(700, 699), (700, 700)] {
        let text = "LR".repeat(rights) + &"L".repeat(lefts - rights);
        asker.expect(&json!({"parts": [[text]]}), lefts > rights);
    }
}

#[test]
fn a_score_is_learned_as_a_formula_or_as_a_way_to_play() {
    let gains = numbers(3, 3000, 1 << 30);
    let losses = numbers(4, 3000, 1 << 30);
    let mut sorted = gains.clone();
    sorted.sort_by(|a, b| b.cmp(a));
    let score: i64 = sorted.chunks(2).map(|pair| pair[0] - pair[1]).sum();
    let answer = Asker::new("position xs: bag; move drop(xs, i) score x for i, x in enumerate(xs)")
        .expect(&json!({"parts": [[gains]]}), true);
    assert_eq!(answer["score"], score);

    let mut pairs: Vec<(i64, i64)> = gains.into_iter().zip(losses).take(300).collect();
    let question = json!({"parts": [[pairs.iter().map(|pair| pair.0).collect::<Vec<_>>(), pairs.iter().map(|pair| pair.1).collect::<Vec<_>>()]]});
    pairs.sort_by_key(|(a, b)| -a - b);
    let score: i64 = pairs.chunks(2).map(|two| two[0].0 - two[1].1).sum();
    let rules = "position a: list, b: list; move drop(a, i), drop(b, i) score (a[i] if left else b[i]) for i in indices(a)";
    assert_eq!(Asker::new(rules).ask(&question)["score"], score);
}

#[test]
fn a_fold_up_a_tree_is_learned() {
    let rules = "param children = [[1], []]; position v; start 0; move u for u in children[v]";
    let mut random = fastrand::Rng::with_seed(5);
    let mut asker = Asker::new(rules);
    for _ in 0..4 {
        let mut children = vec![Vec::new(); 3000];
        (1..3000_usize)
            .for_each(|child| children[random.usize(child.saturating_sub(9)..child)].push(child));
        let mut is_won = [false; 3000];
        (0..3000)
            .rev()
            .for_each(|v| is_won[v] = children[v].iter().any(|&u| !is_won[u]));
        let answer = asker.ask(&json!({"params": {"children": children}}));
        assert_eq!(
            answer["outcome"],
            if is_won[0] { "first" } else { "second" },
            "{answer}"
        );
    }
}

#[test]
fn a_start_that_cannot_be_built_is_answered_from_the_params() {
    let mut asker = Asker::new(
        "param n = 3; position xs: bag; start [1] * n; move xs[2:] + [xs[0] + xs[1]] if len(xs) > 1",
    );
    for (n, outcome) in [(4_000_000_000_i64, "first"), (4_000_000_001, "second")] {
        assert_eq!(asker.ask(&json!({"params": {"n": n}}))["outcome"], outcome);
    }
}

#[test]
fn find_shows_the_law_of_questions_like_one_with_its_scope() {
    let rules =
        "param k = 3; position xs: bag; move put(xs, i, x - k) for i, x in enumerate(xs); misere";
    let game = Game::parse("rules", rules)
        .unwrap()
        .with_param("k", 1000)
        .unwrap();
    let like = [game.position([numbers(6, 50, 1 << 40)]).unwrap()];
    let found = Solver::new(&game)
        .find_like(Player::Left, &like, &Budget::unlimited())
        .unwrap()
        .losing
        .unwrap();
    assert!(found.basis == Basis::Proved && found.all_params);
    assert!(found.text.contains("x / k for x in xs"), "{}", found.text);
    assert!(found.domain.unwrap().contains("k >= 1"));
}

#[test]
fn laws_are_as_plain_as_a_person_would_make_them() {
    for (rules, formula) in [
        (
            "position x, y; move x - k, y + 1 for k in 2..x; move x + 1, y - k for k in 2..y",
            "abs(x - y) <= 1",
        ),
        (
            "param k = 3; position n; move n - t for t in 1..k",
            "n % (k + 1) == 0",
        ),
        (
            "position a, b; move 0, 0 if a > 37 * b + 500; claim grundy == (a > 37 * b + 500)",
            "a <= 37 * b + 500",
        ),
    ] {
        let found = Solver::new(&Game::parse("rules", rules).unwrap())
            .find(&Budget::unlimited().with_fuel(2 * BILLION));
        let found = found.losing.unwrap();
        assert_eq!(
            (found.basis, found.formula.as_deref()),
            (Basis::Proved, Some(formula))
        );
    }
}

/// Each of these has a false pattern that fits many small positions. The outcomes are from the games' known solutions.
#[test]
fn guesses_that_only_fit_their_examples_do_not_get_through() {
    let dawson = "param n = 9; position xs: bag; start [n]; move drop(xs, i) + [j, x - 2 - j] for i, x in enumerate(xs) for j in 0..x - 2";
    let special = "param n = 4; param special = [[1, 3]]; position r, c; start 1, 1; move y, c for y in r + 1..n; move r, x for x in c + 1..n; last mover wins if [r, c] in special";
    let turns = "param low = [1, 1]; param high = [3, 2]; position stones, turn = 0; require turn <= len(low); move stones - t, turn + 1 if turn < len(low) for t in low[turn]..high[turn]; move stones, turn if turn == len(low)";
    let derived = "param n = 2; param extra = [1]; param total = n + len(extra); position gone: bag; start []; move gone + [i] for i in 1..total if i not in gone and i not in extra";
    for (rules, question, outcome) in [
        (dawson, json!({"params": {"n": 131}}), "second"),
        (
            special,
            json!({"params": {"n": 200_000, "special": [[1, 100_000]]}}),
            "first",
        ),
        (
            turns,
            json!({"params": {"low": [500_000_000, 900_000_000], "high": [600_000_000, 1_000_000_000]}, "parts": [[1_000_000_000]]}),
            "first",
        ),
        (
            derived,
            json!({"params": {"n": 101, "extra": [90]}}),
            "first",
        ),
    ] {
        for fuel in [BILLION / 2, 3 * BILLION] {
            let answer = Asker::new(rules).ask_with(&question, fuel);
            assert!(
                [outcome, "unknown"].contains(&answer["outcome"].as_str().unwrap()),
                "{rules}: {answer}"
            );
        }
    }
}

#[test]
fn a_guard_cannot_leave_only_finished_games_to_set_against_the_rest() {
    let rules = r#"
def total(t) = sum([i * count(t, c) for i, c in enumerate("0123456789")])
position s: text
let level = total(s[:len(s) / 2]) == total(s[len(s) / 2:])
move s[:i] + c + s[i + 1:]  for i in indices(s)  if s[i] == "?"  for c in "0123456789"
last mover wins if "?" not in s and level == left
last mover loses if "?" not in s"#;
    // Right answers each digit with the one that makes it up to 9, and so levels the halves.
    let ticket = "??".repeat(60) + &"01234".repeat(4) + &"1845".repeat(30) + &"43210".repeat(4);
    let answer = Asker::new(rules).ask(&json!({"parts": [[ticket]]}));
    assert_ne!(answer["outcome"], "first", "{answer}");
    assert!(answer["error"].is_null(), "{answer}");
}

#[test]
fn no_winner_is_guessed_where_small_games_can_run_away() {
    let rules = "param n = 10; position a, b; move a + 1, b; move a, b + 1; last mover loses if a ** b >= n";
    // Raising a loses at once, so both players raise b for ever.
    for (n, b) in [(23, 5), (10, 4), (146, 8)] {
        let answer = Asker::new(rules).ask(&json!({"params": {"n": n}, "parts": [[1, b]]}));
        let outcome = answer["outcome"].as_str();
        assert!(matches!(outcome, Some("draw" | "unknown")), "{answer}");
    }
}

#[test]
fn games_that_end_at_once_are_no_evidence_that_every_game_is_lost() {
    let rules = "param words = [\"abc\"]
position w: text
move x for x in words if x[:3] == w[-3:]";
    // Each word leads only to the next, so the 41 moves are forced.
    let key = |place: u8| {
        format!(
            "k{}{}",
            (b'a' + place / 8) as char,
            (b'a' + place % 8) as char
        )
    };
    let words: Vec<String> = (0..41).map(|place| key(place) + &key(place + 1)).collect();
    let question = json!({"params": {"words": words}, "parts": [[key(1)]]});
    let mut asker = Asker::new(rules);
    assert_ne!(asker.ask(&question)["outcome"], "first");
    let question = json!({"params": {"words": words}, "parts": [[key(0)]]});
    let answer = asker.ask(&question);
    assert_ne!(answer["outcome"], "second", "{answer}");
    assert!(answer["error"].is_null(), "{answer}");
}

#[test]
fn wins_that_small_numbers_decide_are_no_evidence_that_every_game_is_won() {
    // Luogu P8901. A heap of 4 is the first to run out, and its last token is the second player's.
    let mut asker = Asker::new(
        "position heaps: list, turn = 0; let room = turn / 2
move put(heaps, room, heaps[room] - k), (turn + 1) % (2 * len(heaps)) for k in [1] + primes(heaps[room])",
    );
    let heaps = Vec::from_iter((0..800).map(|room| 4 + 4 * (room * 7919 % 100_003)));
    let answer = asker.ask_with(&json!({"parts": [[heaps]]}), 20 * BILLION);
    assert_ne!(answer["outcome"], "first", "{answer}");
    asker.expect(&json!({"parts": [[[4_000_000]]]}), false);
}

#[test]
fn a_law_of_short_strings_of_turns_is_not_taken_to_a_long_one() {
    let mut asker = Asker::new(
        r#"param turns = "BSSBS"
param reach = count(turns, "S") + 1
position step, walker: int, blocks: bag of int
start 0, 0, []
let acts = (turns[step] == "B") == left
move step, walker, blocks  if not acts
move step + 1, walker, blocks + [c]  if acts and left
    for c in -reach - len(blocks)..reach + len(blocks)  if c != walker and c not in blocks
move step + 1, walker + d, blocks  if acts and right  for d in -1..1  if walker + d not in blocks
last mover wins if walker - 1 in blocks and walker + 1 in blocks
last mover wins if step == len(turns) and left
last mover loses if step == len(turns)"#,
    );
    let blocks = [20, 282, 450, 549, 582, 629, 662, 697, 700, 739];
    let turn = |step| if blocks.contains(&step) { 'B' } else { 'S' };
    let question = json!({"params": {"turns": String::from_iter((0..740).map(turn))}});
    // The walker escapes, but search reaches only strings on which a few blocks always trap it.
    let answer = asker.ask_with(&question, 16 * BILLION);
    assert_eq!(answer["outcome"], "unknown", "{answer}");
}
