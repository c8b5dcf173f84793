//! Patterns, proofs and claims, through the library, and published values.

use sprague::{Answer, Basis, Budget, Game, Outcome, Solver, Value, Verdict};

const HEAPS: &str = "position a, b, c; move a - k, b, c for k in 1..a; move a, b - k, c for k in 1..b; move a, b, c - k for k in 1..c";
const FAR: i64 = 1_000_000_000_000_000_000;

fn game(text: &str) -> Game {
    Game::named(text)
        .or_else(|_| Game::parse("rules", text))
        .unwrap()
}

fn budget() -> Budget {
    Budget::unlimited()
}

fn fuel(billions: u64) -> Budget {
    budget().with_fuel(billions * 1_000_000_000)
}

#[test]
fn patterns_are_proved_from_the_rules_alone() {
    for text in [
        "nim",
        "split-pair",
        "subtraction",
        "kayles",
        "dawson",
        "lasker",
        HEAPS,
        "position n; move n - 1; move n / 2 if n > 0",
    ] {
        assert_eq!(
            Solver::new(&game(text))
                .find(&budget())
                .grundy
                .unwrap()
                .basis,
            Basis::Proved,
            "{text}"
        );
    }
    let chomp = "position a, b; require a >= b and a >= 1; move k, min(b, k) for k in 1..a - 1; move a, k for k in 0..b - 1";
    for text in [
        "wythoff",
        "fibonacci-nim",
        "take-at-most-half",
        "euclid",
        "ring-coin",
        &format!("{HEAPS}; misere"),
        chomp,
    ] {
        assert_eq!(
            Solver::new(&game(text))
                .find(&budget())
                .losing
                .unwrap()
                .basis,
            Basis::Proved,
            "{text}"
        );
    }
    let plainest = Solver::new(&game("position n; move n - k for k in 1..3"))
        .find(&budget())
        .losing
        .unwrap();
    assert_eq!(plainest.formula.unwrap(), "n % 4 == 0");
    let recursive = game(
        "position a, b\ndef g(x, y) = x if y == 0 else g(y, x % y)\nmove a - 1, b if g(a, b) > 0",
    );
    let unproved = Solver::new(&recursive).find(&fuel(2)).losing.unwrap();
    assert!(
        matches!(unproved.basis, Basis::Conjectured { .. }) && unproved.note.contains("line 2")
    );
}

/// From Achim Flammenkamp's table of octal games.
#[test]
fn published_periods_are_proved_and_open_games_get_none() {
    for (code, period, preperiod) in [
        ("0.77", 12, 71),
        ("0.137", 34, 52),
        ("0.156", 349, 3479),
        ("0.356", 142, 7315),
        ("0.127", 4, 46578),
        ("0.56", 144, 326640),
    ] {
        let found = Solver::new(&game(code)).find(&budget()).grundy.unwrap();
        assert_eq!(
            (found.basis, found.period, found.preperiod),
            (Basis::Proved, Some(period), Some(preperiod)),
            "{code}"
        );
    }
    assert!(Solver::new(&game("0.6")).find(&fuel(1)).grundy.is_none());
}

/// OEIS A002188, A014586 and A000069, and the ruler function.
#[test]
fn tables_match_published_sequences() {
    for (name, first, expected) in [
        ("grundy", 0, [0, 0, 0, 1, 0, 2, 1, 0]),
        ("subtract-a-square", 0, [0, 1, 0, 1, 2, 0, 1, 0]),
        ("mock-turtles", 0, [1, 2, 4, 7, 8, 11, 13, 14]),
        ("ruler", 1, [1, 2, 1, 4, 1, 2, 1, 8]),
    ] {
        let table = Solver::new(&game(name))
            .table(&[first..=first + 7], &budget())
            .unwrap()
            .0;
        assert!(
            table
                .cells()
                .map(|(_, cell)| cell.number())
                .eq(expected.map(Value::from)),
            "{name}"
        );
    }
}

/// Solves a won sum, and checks that its move leads to a lost one.
fn win(game: &Game, parts: Vec<Vec<Value>>) -> Answer {
    let (mut solver, parts): (_, Vec<_>) = (
        Solver::new(game),
        parts
            .into_iter()
            .map(|fields| game.position(fields).unwrap())
            .collect(),
    );
    let answer = solver.solve(&parts, &budget()).unwrap();
    assert_eq!(answer.outcome, Outcome::First, "{}", game.description());
    assert_eq!(
        solver
            .solve(&answer.best_move.as_ref().unwrap().apply(&parts), &budget())
            .unwrap()
            .outcome,
        Outcome::Second
    );
    answer
}

#[test]
fn far_positions_get_winning_moves() {
    let heaps = || {
        vec![
            vec![FAR.into()],
            vec![(FAR / 7 + 1).into()],
            vec![12345.into()],
        ]
    };
    for name in ["nim", "lasker", "kayles", "take-at-most-half", "misere-nim"] {
        win(&game(name), heaps());
    }
    win(
        &game("position n; move n - p ** k for p in primes(n + 1) for k in 0..bit_length(n)"),
        heaps(),
    );
    for name in ["wythoff", "euclid", "fibonacci-nim", "split-pair"] {
        win(&game(name), vec![vec![FAR.into(), (FAR / 3).into()]]);
    }
    for name in ["staircase", "moore", "ring-coin"] {
        win(
            &game(name),
            vec![vec![
                vec![FAR, FAR / 3, FAR / 5, 0, FAR / 9, FAR / 11].into(),
            ]],
        );
    }
    for least in [1, 60, 8_574_850] {
        let window = game("param L = 1; param R = 2; position n; move n - k for k in L..R")
            .with_param("R", 84_938_331)
            .unwrap();
        let answer = win(
            &window.with_param("L", least).unwrap(),
            vec![vec![FAR.into()]],
        );
        assert_eq!(
            answer.grundy,
            Some((FAR % (84_938_331 + least) / least).into())
        );
    }
}

#[test]
fn the_losses_that_were_seen_are_the_smallest() {
    let found = Solver::new(&game("position a, b; move a - t * t, b for t in 1..isqrt(a); move a, b - t * t for t in 1..isqrt(b)")).find(&fuel(2));
    let seen = found.observations.join("\n");
    assert!(
        seen.contains("losses are (0, 0), (1, 1), (0, 2), (2, 0), (2, 2), "),
        "{seen}"
    );
}

#[test]
fn a_partisan_game_is_answered_far_away() {
    let game =
        game("position n; move n - k for k in 1..3 if left; move n - k for k in 1..2 if right");
    let mut solver = Solver::new(&game);
    let parts = [game.position([FAR]).unwrap()];
    let answer = solver.solve(&parts, &budget()).unwrap();
    assert_eq!(
        (
            answer.outcome,
            answer.grundy,
            answer.best_move.unwrap().to[0].fields().len()
        ),
        (Outcome::First, None, 1)
    );
    assert_eq!(
        solver
            .solve_for(sprague::Player::Right, &parts, &budget())
            .unwrap()
            .outcome,
        Outcome::Second
    );
}

#[test]
fn short_tables_do_not_mislead() {
    let factorials =
        game("def f(k) = 1 if k == 0 else k * f(k - 1); position n; move n - f(k) for k in 1..20");
    assert!(
        Solver::new(&factorials)
            .find(&fuel(3))
            .grundy
            .is_none_or(|found| found.period != Some(25))
    );
    let target = game(
        "param n = 9; position p; start 1; move p * k for k in 2..9; last mover wins if p >= n",
    );
    let opening = Solver::new(&target).find(&fuel(3)).opening;
    assert!(
        opening.is_none(),
        "the lost targets are 18^k / 2 + 1 to 18^k"
    );
    for rules in [
        "move n - 1; move n - 2 if n > 5 * 10**12",
        "move n - k for k in 1..n if n != 10**15 or k == 1",
    ] {
        let game = game(&format!("position n; {rules}"));
        let answer =
            Solver::new(&game).solve(&[game.position([10_i64.pow(15)]).unwrap()], &fuel(3));
        assert!(
            answer.map_or(true, |answer| (answer.outcome == Outcome::First)
                == rules.contains("n - 2")),
            "{rules}"
        );
    }
}

#[test]
fn guesses_about_strings_are_tried_on_every_length_and_keep_to_their_letters() {
    let game =
        game("position s: text; move s[:i] + s[i + 2:] for i in 0..len(s) - 2 if s[i] != s[i + 1]");
    let mut solver = Solver::new(&game);
    for (text, expected) in [
        ("aab".repeat(41), Outcome::First),
        ("xxy".repeat(41), Outcome::First),
    ] {
        let answer = solver.solve(&[game.position([text.as_str()]).unwrap()], &fuel(4));
        assert!(
            answer.map_or(true, |answer| answer.outcome == expected),
            "{text}"
        );
    }
}

#[test]
fn a_formula_is_plain_and_has_a_value_beside_every_constant() {
    let losing = |rules: &str| {
        Solver::new(&game(rules))
            .find(&fuel(4))
            .losing
            .and_then(|found| found.formula)
    };
    assert_eq!(
        losing("position n; move n - k if n != 25 for k in 1..n").unwrap(),
        "n == 0 or n == 25"
    );
    assert!(
        losing("position n; move n - 1; move n - 2 if n > 2 * 10**19")
            .is_none_or(|formula| !formula.contains("factors"))
    );
}

#[test]
fn claims_are_proved_or_get_their_smallest_counterexample() {
    let check = |text: &str, claim: &str, when| match Solver::new(&game(text))
        .check(claim, when, &budget())
        .unwrap()
    {
        Verdict::Proved { .. } => "proved".to_owned(),
        Verdict::Refuted { counterexample, .. } => counterexample.unwrap().to_string(),
        _ => "holds".to_owned(),
    };
    let four = "position a, b, c, d; move a - k, b, c, d for k in 1..a; move a, b - k, c, d for k in 1..b; move a, b, c - k, d for k in 1..c; move a, b, c, d - k for k in 1..d";
    for (text, claim, when, expected) in [
        (
            "split-pair",
            "grundy == ctz(((x - 1) | (y - 1)) + 1)",
            None,
            "proved",
        ),
        (four, "loses == (a ^ b ^ c ^ d == 0)", None, "proved"),
        (
            four,
            "wins",
            Some("abs(a - b) % 2 == 1 and c == d"),
            "proved",
        ),
        ("kayles", "grundy <= 8", None, "proved"),
        (
            "param k = 10**9; position n; move n - t for t in 1..k",
            "loses == (n % (k+1) == 0)",
            None,
            "proved",
        ),
        ("euclid", "wins", Some("moves >= 2"), "proved"),
        ("wythoff", "wins", Some("moves >= 2"), "(1, 2)"),
        (
            "bash",
            "loses == (n % 4 == 0 and n < 10**12)",
            None,
            "1000000000000",
        ),
        (
            "position n; move n - 1; move n - 2 if n >= 10**12",
            "loses == (n % 2 == 0)",
            None,
            "1000000000000",
        ),
        (
            "position n; move n - 1 if n != 10; move n if n == 10",
            "loses == (n % 2 == 0 and n < 10)",
            None,
            "holds",
        ),
        (
            "position a, b; move b, a; move a - 1, b",
            "loses == false",
            None,
            "holds",
        ),
        (
            r#"position s: text; move s[2:] if s[:2] in ["01", "10"]"#,
            "loses",
            None,
            r#""01""#,
        ),
        ("moore", "loses == (xor(heaps) == 0)", None, "[1, 1]"),
        ("grundy", "moves == 46339", Some("n == 92679"), "proved"),
        ("grundy", "moves == 46340", Some("n == 92679"), "92679"),
        (
            "wythoff",
            "loses == (min(a, b) == (abs(a - b) + isqrt((a - b) ** 2 * 5)) / 2)",
            None,
            "proved",
        ),
    ] {
        assert_eq!(check(text, claim, when), expected, "{text}: {claim}");
    }
}

#[test]
fn signed_fields_get_their_patterns_on_both_sides_of_zero() {
    let game = game("position n: int; move n - 1 if n > 0; move n + k for k in 1..2 if n + k <= 0");
    let mut solver = Solver::new(&game);
    for (n, grundy) in [
        (FAR, 0),
        (FAR + 1, 1),
        (-FAR, 1),
        (-FAR - 1, 2),
        (-FAR - 2, 0),
    ] {
        let answer = solver
            .solve(&[game.position([n]).unwrap()], &budget())
            .unwrap();
        assert_eq!(
            (answer.basis, answer.grundy),
            (Basis::Proved, Some(grundy.into()))
        );
    }
}

#[test]
fn finite_games_and_periods_beside_a_state_are_proved() {
    let finite =
        game("position a, b; require a <= b <= 1; move a - 1, b; move a, b - 1; move a - 1, b - 1");
    assert_eq!(
        Solver::new(&finite).find(&budget()).losing.unwrap().basis,
        Basis::Proved
    );
    let with_pass = game(
        "position n, p; require p <= 1; move n - s, p for s in [2, 12, 14]; move n, 0 if p == 1 and n >= 2",
    );
    assert_eq!(
        Solver::new(&with_pass)
            .find(&budget())
            .grundy
            .unwrap()
            .basis,
        Basis::Proved
    );
}
