use fastrand::Rng;

use super::{Obstacle, Prover, Refusal};
use crate::budget::{Budget, MILLION, Stop};
use crate::pattern::Subject;
use crate::random_rules::{Grammar, Plain, pick};
use crate::rules::{Evaluator, Game, Position};

fn fuel() -> Budget {
    Budget::unlimited().with_fuel(20_000 * MILLION)
}

fn prove(game: &Game, subject: Subject, law: &str) -> Result<super::Theorem, Refusal> {
    let prover = Prover::new(game, &fuel())?;
    let law = game.expression("the law", law).unwrap().expr;
    prover.prove_automaton(prover.automaton(subject, &law, &fuel())?, true, &fuel())
}

fn game(rules: &str) -> Game {
    Game::parse("game", rules).unwrap()
}

#[test]
fn the_golden_ratio_is_known_in_any_spelling() {
    let wythoff = Game::named("wythoff").unwrap();
    for square in [
        "(a - b) ** 2 * 5",
        "5 * abs(b - a) ** 2",
        "(a - b) * (5 * a - b * 5)",
    ] {
        let law = format!("min(a, b) == (abs(a - b) + isqrt({square})) / 2");
        assert_eq!(
            prove(&wythoff, Subject::Losing, &law)
                .err()
                .map(|why| format!("{why:?}")),
            None
        );
    }
    let near_miss = "min(a, b) == (abs(a - b) + isqrt((a - b) ** 2 * 5 + 1)) / 2";
    assert!(prove(&wythoff, Subject::Losing, near_miss).is_err());
}

#[test]
fn a_signed_field_is_proved_and_refuted_on_both_sides_of_zero() {
    let falling = game("position n: int; move n - 1 if n > 0");
    assert!(prove(&falling, Subject::Losing, "n <= 0 or n % 2 == 0").is_ok());
    let wrong = prove(&falling, Subject::Losing, "n % 2 == 0");
    assert!(matches!(wrong, Err(Refusal::Refuted(Some(at))) if at == Position::of_numbers(&[-1])));
    let crossing = game("position n: int; move n - 1 if n > -1000; move n - 2 if n > -999");
    assert!(prove(&crossing, Subject::Grundy, "max(n + 1000, 0) % 3").is_ok());
    let endless = game("position n: int; move n - 1");
    assert_eq!(Prover::new(&endless, &fuel()).err(), Some(Obstacle::NoRank));
}

#[test]
fn a_move_is_solved_for_below_zero() {
    let rising = game("position n: int; move n + k for k in 1..3 if n + k <= 0");
    let theorem = prove(&rising, Subject::Grundy, "-n % 4 if n < 0 else 0")
        .ok()
        .unwrap();
    let prover = Prover::new(&rising, &fuel()).unwrap();
    let found = prover.solve_moves(
        &theorem,
        &Position::of_numbers(&[-1002]),
        &0.into(),
        &fuel(),
    );
    assert_eq!(found, Some(vec![(-1000).into()]));
}

#[test]
fn no_false_law_of_a_random_signed_game_is_proved() {
    let rules = [
        "move n - 1 - ? if n > ?",
        "move n + k for k in 1..1 + ? if n + k <= 0",
        "move n / 2 if abs(n) > 1",
        "move 1 - n if n > 1",
        "move k for k in n + 1..-? if 2 * k < n",
    ];
    let laws = [
        "n % 2 == 0 or n <= ?",
        "-? <= n <= ?",
        "n >= 0 or n % (1 + ?) == 0",
        "abs(n) < 2",
    ];
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    let mut random = Rng::with_seed(5);
    let mut proofs = 0;
    for _ in 0..300 {
        let lines = Vec::from_iter((0..random.usize(1..3)).map(|_| pick(&mut random, &rules)));
        let text = grammar.expand(&lines.join("\n"), 0, &mut random);
        let game = game(&format!("position n: int\n{text}"));
        let law = grammar.expand(pick(&mut random, &laws), 0, &mut random);
        let formula = game.expression("the law", &law).unwrap().expr;
        let mut plain = Plain::new(&game);
        let budget = fuel();
        let mut is_right = |position: &Position| {
            let mut evaluator = Evaluator::new(&game, &budget);
            evaluator.enter(&position.0);
            evaluator.holds(&formula).unwrap() == (plain.value(position) == 0)
        };
        match prove(&game, Subject::Losing, &law) {
            Ok(_) => {
                let mut positions = (-80..80).map(|n| Position::of_numbers(&[n]));
                assert!(
                    positions.all(|position| is_right(&position)),
                    "{law} in {text}"
                );
                proofs += 1;
            }
            Err(Refusal::Refuted(Some(at))) => assert!(!is_right(&at), "{law} in {text}"),
            Err(_) => {}
        }
    }
    assert!(proofs > 0);
}

#[test]
fn an_error_that_normal_form_cancels_still_stops_a_proof() {
    let hidden = game("position n; move n - 1 + 0 * (1 / (n - 77))");
    assert!(matches!(
        Prover::new(&hidden, &fuel()),
        Err(Obstacle::InRules { .. })
    ));
    let sound = game("position n; move n - 1");
    let law = prove(&sound, Subject::Grundy, "n % 2 + 0 * (1 / (n - 77))");
    assert!(matches!(
        law,
        Err(Refusal::OutOfReach(Obstacle::FormulaUndefined))
    ));
}

#[test]
fn a_lack_of_fuel_is_no_fact_about_the_game() {
    let wythoff = Game::named("wythoff").unwrap();
    for fuel in [0, 1000, 100_000] {
        let obstacle = Prover::new(&wythoff, &Budget::unlimited().with_fuel(fuel)).err();
        assert_eq!(obstacle, Some(Obstacle::Stopped { stop: Stop::Fuel }));
    }
}
