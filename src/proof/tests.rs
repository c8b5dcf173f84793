use std::sync::Arc;

use super::*;
use crate::automata::{Dfa, Limits};
use crate::pattern::{Automatic, Instance, Law, Scope, Subject};
use crate::random_rules::{Grammar, Plain, heap_game, linear_game};
use crate::rules::Evaluator;
use crate::{Budget, Game, Position, Solver, Value};

#[test]
fn automata_agree_with_the_plain_evaluator_on_random_formulas() {
    let integers = [
        "~",
        "?",
        "# + #",
        "# - #",
        "-3 * #",
        "# / 3",
        "# / -2",
        "# % 4",
        "# % -3",
        "# >> 1",
        "# & #",
        "# | #",
        "# ^ #",
        "min(#, #)",
        "max(#, #)",
        "abs(#)",
        "# < #",
        "# if # else #",
        "# and #",
        "# or #",
        "not #",
        "# in [1, 4]",
        "# in #..7",
        "popcount(#) % 2",
        "popcount(#) > 1",
        "bit_length(#) % 3",
        "bit_length(#) - 1 <= bit_length(#)",
        "ctz(2 * ~ + 2) + 1 == 3",
        "[3, 0, 2][# % 3]",
    ];
    let grammar = Grammar {
        integers: &integers,
        lists: &[],
        texts: &[],
        names: &["a", "b"],
    };
    let mut random = fastrand::Rng::with_seed(6);
    let budget = Budget::unlimited();
    let game = Game::named("wythoff").unwrap();
    let prover = Prover::new(&game, &budget).unwrap();
    for _ in 0..300 {
        let formula = game
            .expression("formula", &grammar.expand("#", 3, &mut random))
            .unwrap();
        let position = Position::of_numbers(&[random.i64(0..12), random.i64(0..12)]);
        let value = formula
            .at(&mut Evaluator::new(&game, &budget), &position)
            .unwrap();
        let when = game
            .expression("when", &format!("(a, b) == {position}"))
            .unwrap();
        let claim = game
            .expression("claim", &format!("({}) != {value}", formula.text()))
            .unwrap();
        let refusal = prover
            .check(&claim.expr, Some(&when.expr), None, &budget)
            .unwrap_err();
        assert!(
            matches!(&refusal, Refusal::Refuted(Some(found)) if *found == position),
            "{} at {position}: {refusal:?}",
            formula.text()
        );
        let claim = game
            .expression("claim", &format!("({}) == {value}", formula.text()))
            .unwrap();
        assert!(
            prover
                .check(&claim.expr, Some(&when.expr), None, &budget)
                .is_ok(),
            "{} at {position}",
            formula.text()
        );
    }
}

#[test]
fn every_mutation_of_a_proved_guess_is_refuted() {
    let budget = Budget::unlimited();
    for (name, subject, formula, mutants) in [
        (
            "split-pair",
            Subject::Grundy,
            "ctz(((x - 1) | (y - 1)) + 1)",
            ["ctz(((x - 1) | y) + 1)", "ctz(((x - 1) | (y - 1)) + 1) + 1"],
        ),
        (
            "bash",
            Subject::Grundy,
            "n % 4",
            ["n % 5", "n % 4 if n != 10**12 else 1"],
        ),
        (
            "wythoff",
            Subject::Losing,
            "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) / 2",
            [
                "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2) + 1) / 2",
                "a == b",
            ],
        ),
        (
            "misere-nim",
            Subject::Losing,
            "n == 1",
            ["n == 0", "n <= 1"],
        ),
    ] {
        let game = Game::named(name).unwrap();
        let prover = Prover::new(&game, &budget).unwrap();
        let prove = |text: &str| {
            let formula = game.expression("the formula", text).unwrap().expr;
            prover.prove(
                &Statement::of_formula(&game, subject, formula),
                false,
                &budget,
            )
        };
        assert!(
            mutants
                .iter()
                .all(|mutant| matches!(prove(mutant), Err(Refusal::Refuted(_)))),
            "{name}"
        );
        let proved = prove(formula).unwrap();
        let Automatic { dfa, reading, .. } = &proved.theorem().unwrap().automatic;
        for flipped in 0..dfa.states() as u32 {
            let states = 0..dfa.states() as u32;
            let next = states.clone().flat_map(|state| dfa.row(state).to_vec());
            let outputs = states.map(|state| dfa.output(state) ^ u32::from(state == flipped));
            let mutant = Dfa::from_table(
                dfa.numeration(),
                dfa.tracks(),
                next.collect(),
                outputs.collect(),
            )
            .into_set(&Limits::new(&budget, 10_000))
            .unwrap();
            // A change to tuples that are no positions changes no claim.
            let tuples = (0..1 << (5 * dfa.tracks())).map(|code: u32| {
                (0..dfa.tracks())
                    .map(|track| code >> (5 * track) & 31)
                    .collect::<Vec<_>>()
            });
            let mut tuples = tuples.filter(|tuple| {
                game.position(
                    tuple[..game.fields().count()]
                        .iter()
                        .map(|&field| i64::from(field)),
                )
                .is_ok()
            });
            let is_same = tuples.all(|tuple| {
                let tuple: Vec<_> = tuple.into_iter().map(num_bigint::BigUint::from).collect();
                mutant.run(&tuple) == dfa.run(&tuple)
            });
            let law = Law::Automatic(Arc::new(Automatic::of_fields(&game, mutant, *reading)));
            let guess = Statement {
                subject,
                law,
                scope: Scope::of(&game),
            };
            assert_eq!(
                prover.prove(&guess, false, &budget).is_ok(),
                is_same,
                "{name}, state {flipped}"
            );
        }
    }
}

/// Compares whatever is proved with the definition, and counts the proofs.
fn proofs_that_agree(game: &Game, positions: impl Iterator<Item = Vec<i64>> + Clone) -> usize {
    let mut solver = Solver::new(game);
    let mut plain = Plain::new(game);
    let budget = Budget::unlimited();
    let mut proved = solver.laws(
        &Subject::all_of(game.rules()),
        &budget.with_fuel(1500 * crate::budget::MILLION),
    );
    proved.retain(|finding| finding.proved().is_some());
    for finding in &proved {
        for position in positions
            .clone()
            .filter_map(|fields| game.position(fields).ok())
        {
            let value = plain.value(&position);
            let expected = if finding.statement().subject == Subject::Grundy {
                value.into()
            } else {
                Value::from(value == 0)
            };
            assert_eq!(
                finding
                    .statement()
                    .at(&Instance::of(game, position.clone()), &budget),
                Some(expected),
                "{}\nat {position}",
                game.source().text
            );
        }
    }
    proved.len()
}

#[test]
fn what_is_proved_of_random_games_holds_far_past_the_table() {
    let mut random = fastrand::Rng::with_seed(8);
    let strips = (0..420)
        .flat_map(|far| (0..3).flat_map(move |near| [vec![far, near], vec![near, far]]))
        .filter(|fields| fields[0] % 7 == 0 || fields[1] % 7 == 0);
    let strips = strips.filter(|fields| fields[0] + fields[1] < 150);
    let linear: usize = (0..14)
        .map(|_| {
            proofs_that_agree(
                &linear_game(&mut random, &["", "misere", "last mover loses if a == 1"]),
                strips.clone(),
            )
        })
        .sum();
    let heaps: usize = (0..14)
        .map(|_| proofs_that_agree(&heap_game(&mut random), (0..700).map(|n| vec![n])))
        .sum();
    assert!(linear >= 2 && heaps >= 3, "{linear} and {heaps} proofs");
}

#[test]
fn a_game_that_need_not_end_has_no_prover() {
    let game = Game::parse("game", "position n; move n - 1; move n + 1 if n == 10**12").unwrap();
    assert!(Prover::new(&game, &Budget::unlimited()).err().unwrap() == Obstacle::NoRank);
}

#[test]
fn maximum_nim_agrees_with_the_definition_and_takes_no_other_game() {
    let grammar = crate::random_rules::Grammar {
        integers: &[
            "n",
            "~",
            "# + ?",
            "# - ?",
            "# / (1 + ?)",
            "# / (k + 1)",
            "isqrt(#)",
            "bit_length(#)",
            "min(#, #)",
            "max(#, #)",
            "n - #",
            "? * #",
            "# + #",
        ],
        lists: &[],
        texts: &[],
        names: &["n", "k", "7", "n / 3"],
    };
    let rules = [
        "n - t, k for t in 1..#",
        "t, k for t in #..n - 1",
        "n - t, k for t in 1..n if (1 + ?) * t <= #",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    let budget = Budget::unlimited();
    let mut recognised = 0;
    for round in 0..400 {
        let text = format!(
            "position n, k; move {}",
            grammar.expand(rules[round % 3], 3, &mut random)
        );
        let game = Game::parse("random", &text).unwrap();
        let Some(proved) = maximum_nim(&game, &budget).pop() else {
            continue;
        };
        let statement = proved.statement();
        let mut plain = Plain::new(&game);
        let mut evaluator = Evaluator::new(&game, &budget);
        for (n, k) in (0..90).map(|n| (n, round as i64 % 5)) {
            let position = Position::of_numbers(&[n, k]);
            let instance = Instance::of(&game, position.clone());
            let value = plain.value(&position);
            assert_eq!(
                statement.at(&instance, &budget),
                Some(value.into()),
                "{text} at {position}"
            );
            for wanted in (0..value)
                .step_by(5)
                .filter(|_| matches!(statement.law, Law::Procedure(_)))
            {
                let hinted = statement.law.hints(&instance, &wanted.into(), &budget)[0]
                    .as_i64()
                    .unwrap();
                let to = Position::of_numbers(&[hinted, k]);
                assert_eq!(plain.value(&to), wanted, "{text} at {position}");
                assert!(
                    evaluator
                        .list_moves(&position, 99)
                        .unwrap()
                        .unwrap()
                        .iter()
                        .any(|step| step.to == [to.clone()])
                );
            }
        }
        recognised += 1;
    }
    assert!((150..380).contains(&recognised), "{recognised}");
}

#[test]
fn listing_proves_finite_games_and_no_others() {
    let budget = Budget::unlimited();
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..20 {
        let endless = linear_game(&mut random, &["", "misere"]);
        assert!(listing(&endless, &budget).is_empty());
        let text = format!("{}\nrequire a <= 6 and b < 5", endless.source().text);
        let game = Game::parse("finite", &text).unwrap();
        let proofs = listing(&game, &budget);
        let statement = proofs.last().unwrap().statement();
        let mut plain = Plain::new(&game);
        for position in (0..35).map(|cell| Position::of_numbers(&[cell / 5, cell % 5])) {
            let is_lost = plain.value(&position) == 0;
            assert_eq!(
                statement.at(&Instance::of(&game, position), &budget),
                Some(is_lost.into()),
                "{text}"
            );
        }
    }
}
