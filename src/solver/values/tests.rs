use fastrand::Rng;

use super::*;
use crate::budget::MILLION;
use crate::exact::{Exact, Outcome};
use crate::random_rules::pick;
use crate::solver::{Answer, Player};
use crate::value::canonical::Dyadic;

const SIDES: [Player; 2] = [Player::Left, Player::Right];

fn budget() -> Budget {
    Budget::unlimited().with_fuel(30_000 * MILLION)
}

fn parse(rules: &str) -> Game {
    Game::parse("random", rules).unwrap_or_else(|error| panic!("{rules}\n{error}"))
}

fn text(random: &mut Rng, letters: &[u8], length: usize) -> String {
    (0..length)
        .map(|_| char::from(letters[random.usize(..letters.len())]))
        .collect()
}

/// The answer and its move against a search of the whole sum.
fn assert_agrees(game: &Game, parts: &[Position], side: Player, answer: &Answer) {
    let mut plain = Exact::new(game);
    let left = side == Player::Left;
    let about = format!("{}\n{parts:?} {side:?}", game.text());
    assert_eq!(
        answer.outcome,
        plain.outcome(parts, left, &budget()).unwrap().0,
        "{about}"
    );
    let moves = Solver::new(game)
        .moves(parts, left, 10_000, &budget())
        .unwrap()
        .unwrap();
    assert_eq!(
        answer.best_move.is_some(),
        answer.outcome == Outcome::First && !moves.is_empty(),
        "{about}"
    );
    if let Some(best) = &answer.best_move {
        let sorted = |made: &crate::Move| {
            let mut after = made.apply(parts);
            after.sort();
            after
        };
        assert!(
            moves.iter().any(|own| sorted(own) == sorted(best)),
            "{about}"
        );
        assert_eq!(
            plain
                .outcome(&best.apply(parts), !left, &budget())
                .unwrap()
                .0,
            Outcome::Second,
            "{about}"
        );
    }
}

/// Each side puts its own shapes, and may need a further cell to be free.
fn placement_rules(random: &mut Rng) -> String {
    let offsets = ["(0, 1)", "(1, 0)", "(1, 1)", "(1, -1)", "(0, 2)", "(0, 0)"];
    let rule = |side| {
        let shapes = format!("[{}, {}]", pick(random, &offsets), pick(random, &offsets));
        let also = pick(
            random,
            &[
                "",
                "",
                " and at(b, r - i, c - j) != \"#\"",
                " and at(b, r + 1, c) == \".\"",
            ],
        );
        format!(
            "move put(put(b, (r, c), \"#\"), (r + i, c + j), \"#\") if {side} for r, c in cells(b) for i, j in {shapes} if at(b, r, c) == \".\" == at(b, r + i, c + j){also}"
        )
    };
    format!(
        "position b: grid\n{}",
        ["left", "right"].map(rule).join("\n")
    )
}

#[test]
fn values_on_masks_are_those_of_the_plain_walk() {
    let random = &mut Rng::with_seed(1);
    let mut on_masks = 0;
    for round in 0..90 {
        let game = match round % 3 {
            0 => Game::named("domineering").unwrap(),
            _ => parse(&placement_rules(random)),
        };
        let [rows, columns] = [[4, 4], [3, 5], [2, 7], [5, 3], [1, 12]][round % 5];
        // Single cells give far more positions than dominoes do.
        let walls = if game.text().contains("(0, 0)") { 2 } else { 0 };
        let letters: &[u8] = [&b"."[..], b"......#", b"..#"][walls.max(round % 2)];
        let rows = Vec::from_iter((0..rows).map(|_| text(random, letters, columns)));
        let board = game
            .position([Vec::from_iter(rows.iter().map(String::as_str))])
            .unwrap();
        let mut solver = Solver::new(&game);
        let value = solver
            .value(std::slice::from_ref(&board), &budget())
            .unwrap()
            .value;
        on_masks += usize::from(
            solver
                .methods()
                .iter()
                .any(|line| line.contains("bit masks")),
        );
        let mut forms = Forms::default();
        let walked = crate::exact::Walk::new(&game)
            .value(&mut forms, &board, &budget())
            .unwrap();
        assert_eq!(
            value,
            forms.export(walked).unwrap(),
            "{}\n{board}",
            game.text()
        );
    }
    assert!(on_masks > 70, "{on_masks}");
}

#[test]
fn values_by_local_moves_are_those_of_the_plain_walk() {
    let random = &mut Rng::with_seed(6);
    let mut by_regions = 0;
    for round in 0..120 {
        let (game, field) = match round % 3 {
            0 => {
                let rows = [0; 3].map(|_| text(random, b"xxoo..", 4));
                (
                    Game::named("clobber").unwrap(),
                    rows.iter().map(String::as_str).collect::<Vec<_>>().into(),
                )
            }
            1 => (
                Game::named("toads").unwrap(),
                text(random, b"ttff..#", 14).as_str().into(),
            ),
            _ => {
                // Each rule moves a letter to the right or takes one away, so play ends.
                let swaps = [
                    ("ab", "ba"),
                    ("a.", ".a"),
                    ("ab.", "..a"),
                    ("bb", "b."),
                    ("b.", ".b"),
                    ("aa", ".b"),
                    ("ba", ".."),
                ];
                let rule = |side| {
                    let (old, new) = swaps[random.usize(..swaps.len())];
                    let end = old.len();
                    format!(
                        "move s[:i] + '{new}' + s[i + {end}:] if {side} for i in indices(s) if s[i:i + {end}] == '{old}'"
                    )
                };
                let rules = ["left", "left", "right", "right"].map(rule).join("; ");
                (
                    parse(&format!("position s: text; {rules}")),
                    crate::Value::from(text(random, b"ab.", 12).as_str()),
                )
            }
        };
        let parts = [game.position([field]).unwrap()];
        let mut solver = Solver::new(&game);
        let value = solver.value(&parts, &budget()).unwrap().value;
        by_regions += usize::from(
            solver
                .methods()
                .iter()
                .any(|line| line.contains("could still")),
        );
        let mut forms = Forms::default();
        let walked = crate::exact::Walk::new(&game)
            .value(&mut forms, &parts[0], &budget())
            .unwrap();
        assert_eq!(
            value,
            forms.export(walked).unwrap(),
            "{}\n{parts:?}",
            game.text()
        );
        for side in SIDES {
            let answer = solver.adding(&parts, |sum| sum.answer(side, Way::Exactly, &budget()));
            assert_agrees(&game, &parts, side, &answer.unwrap());
        }
    }
    assert!(by_regions > 80, "{by_regions}");
}

#[test]
fn items_and_groups_of_a_partisan_game_add() {
    let random = &mut Rng::with_seed(7);
    for round in 0..60 {
        let [own, other] = [0; 2].map(|_| random.u8(1..4));
        let list: crate::Value = Vec::from_iter((0..3).map(|_| random.i64(0..7))).into();
        let (rules, fields) = match round % 3 {
            0 => (
                format!(
                    "position xs: list; move put(xs, i, x - ({own} if left else {other})) for i, x in enumerate(xs)"
                ),
                vec![list],
            ),
            1 => (
                format!(
                    "position xs: bag; move drop(xs, i) + [k, x - k - {own}] if left for i, x in enumerate(xs) for k in 0..x; move put(xs, i, x - {other}) if right for i, x in enumerate(xs)"
                ),
                vec![list],
            ),
            _ => (
                format!(
                    "position n, xs: list; move n - {own}, xs if left or n % 3 == 0; move n, put(xs, i, x - k) for i, x in enumerate(xs) for k in 1..(1 if left else {other})"
                ),
                vec![random.i64(0..9).into(), list],
            ),
        };
        let game = parse(&rules);
        let parts = [game.position(fields).unwrap()];
        for side in SIDES {
            let answer = Solver::new(&game)
                .solve_for(side, &parts, &budget())
                .unwrap();
            assert!(
                answer.addition.as_ref().is_some_and(|own| own.count >= 3),
                "{rules}"
            );
            assert_agrees(&game, &parts, side, &answer);
        }
    }
}

#[test]
fn a_huge_heap_beside_a_partisan_game_is_a_remote_star() {
    let [nim, toads] = ["nim", "toads"].map(|name| Game::named(name).unwrap());
    let random = &mut Rng::with_seed(8);
    let sum = |heap: Position, strips: &[Position]| {
        Mixed::new(vec![
            (nim.clone(), vec![heap]),
            (toads.clone(), strips.to_vec()),
        ])
        .unwrap()
    };
    for strips in [
        ["t.tff", "t.f"],
        ["ttf.f", "ttf.f"],
        ["tt.f", "t.ff"],
        ["t.f", "t.tff"],
    ] {
        let strips = strips.map(|own| toads.position([own]).unwrap());
        for side in SIDES {
            let [near, far] =
                [40, random.i64(5000..6000)].map(|heap| nim.position([heap]).unwrap());
            let answer = sum(far.clone(), &strips).solve(side, &budget()).unwrap();
            assert_eq!(
                answer.outcome,
                sum(near, &strips).solve(side, &budget()).unwrap().outcome
            );
            assert_eq!(answer.best_move.is_some(), answer.outcome == Outcome::First);
            if let Some(best) = answer.best_move {
                let after = best.apply(&[&[far][..], &strips].concat());
                assert_eq!(
                    sum(after[0].clone(), &after[1..])
                        .solve(side.other(), &budget())
                        .unwrap()
                        .outcome,
                    Outcome::Second
                );
            }
        }
    }
}

#[test]
fn wide_masks_agree_with_narrow_ones() {
    let game = Game::named("domineering").unwrap();
    for length in [30, 70, 200] {
        let strip = game.position([vec!["."; length]]).unwrap();
        let value = Solver::new(&game).value(&[strip], &budget()).unwrap().value;
        assert_eq!(value, (length as i64 / 2).into());
    }
}

#[test]
fn sums_by_values_agree_with_plain_search() {
    let random = &mut Rng::with_seed(2);
    for round in 0..200 {
        let graph = Vec::from_iter((0..5).map(|_| vec![random.i64(0..2), random.i64(2..5)]));
        let game = match round % 7 {
            0 => Game::named("toads").unwrap(),
            1 => Game::named("hackenbush-stalk").unwrap(),
            2 => Game::named(pick(random, &["col", "snort"]))
                .unwrap()
                .with_param("edges", graph)
                .unwrap(),
            3 => Game::named("clobber").unwrap(),
            4 => parse(&placement_rules(random)),
            _ => parse(&format!(
                "position n; move n - {} if left; move n - {} if right; split i, n - 2 - i if {} for i in 1..n - 3",
                random.u8(1..4),
                random.u8(1..4),
                pick(random, &["left", "right", "n % 3 == 0", "false"]),
            )),
        };
        let mut part = || match round % 7 {
            0 => game.position([text(random, b"tf.", 6).as_str()]),
            1 => game.position([text(random, b"lre", 4).as_str()]),
            2 => game.position([text(random, b"....LR", 5).as_str()]),
            3 => game.position([vec![
                text(random, b"xo", 2).as_str(),
                text(random, b"xo.", 2).as_str(),
            ]]),
            4 => game.position([vec![
                text(random, b"...#", 3).as_str(),
                text(random, b"...#", 3).as_str(),
            ]]),
            _ => game.position([random.i64(0..9)]),
        };
        let parts = [part(), part(), part()].map(Result::unwrap);
        let mut solver = Solver::new(&game);
        for side in SIDES {
            let answer = solver.solve_for(side, &parts, &budget()).unwrap();
            assert!(answer.value.is_some(), "{}", game.text());
            assert_agrees(&game, &parts, side, &answer);
        }
    }
}

#[test]
fn a_long_sum_is_settled_with_its_move() {
    let game = Game::named("toads").unwrap();
    let random = &mut Rng::with_seed(3);
    let parts = Vec::from_iter(
        (0..1000).map(|_| game.position([text(random, b"tf.", 8).as_str()]).unwrap()),
    );
    let mut solver = Solver::new(&game);
    let budget = Budget::unlimited().with_fuel(2000 * MILLION);
    let answers = SIDES.map(|side| (side, solver.solve_for(side, &parts, &budget).unwrap()));
    let (side, won) = answers
        .iter()
        .find(|own| own.1.outcome == Outcome::First)
        .unwrap();
    let after = won.best_move.as_ref().unwrap().apply(&parts);
    assert_eq!(
        solver
            .solve_for(side.other(), &after, &budget)
            .unwrap()
            .outcome,
        Outcome::Second
    );
}

#[test]
fn wild_sums_agree_with_plain_search() {
    let random = &mut Rng::with_seed(4);
    for _ in 0..80 {
        let code = format!("0.{}", text(random, b"1234567", 3));
        let game = Game::named(&code).unwrap().misere().unwrap();
        let parts = [0; 3].map(|_| game.position([random.i64(0..10)]).unwrap());
        let answer = Solver::new(&game)
            .adding(&parts, |sum| sum.misere_answer(&budget()))
            .unwrap();
        assert_agrees(&game, &parts, Player::Left, &answer);
    }
}

#[test]
fn a_sum_of_different_games_agrees_with_one_game_that_holds_both() {
    let random = &mut Rng::with_seed(5);
    for round in 0..90 {
        let guard = ["true", "left", "true"][round % 3];
        let end = ["", "", "; misere"][round % 3];
        let take = random.u8(2..5);
        let heaps = parse(&format!(
            "position n; move n - 1; move n - {take} if {guard}{end}"
        ));
        let pins = parse(&format!(
            "position n; split i, n - k - i for k in 1..2 for i in 0..n - k{end}"
        ));
        let both = parse(&format!(
            "position g, n; move 0, n - 1 if g == 0; move 0, n - {take} if g == 0 and {guard}\n\
             split (1, i), (1, n - k - i) if g == 1 for k in 1..2 for i in 0..n - k{end}"
        ));
        let sizes = [0; 3].map(|_| random.i64(0..9));
        let group = |game: &Game, sizes: &[i64]| {
            (
                game.clone(),
                Vec::from_iter(sizes.iter().map(|&size| game.position([size]).unwrap())),
            )
        };
        let mut sum =
            Mixed::new(vec![group(&heaps, &sizes[..2]), group(&pins, &sizes[2..])]).unwrap();
        let parts = [0, 1, 2].map(|part| both.position([part as i64 / 2, sizes[part]]).unwrap());
        for side in SIDES {
            let mut answer = sum.solve(side, &budget()).unwrap();
            if let Some(best) = &mut answer.best_move {
                best.to
                    .iter_mut()
                    .for_each(|to| to.0.insert(0, (best.part as i64 / 2).into()));
            }
            assert_agrees(&both, &parts, side, &answer);
        }
    }
}

#[test]
fn laws_of_numbers_are_found_and_hold_beyond_their_examples() {
    let law_at = |game: &Game, position: Position| {
        let mut solver = Solver::new(game);
        let exact = solver
            .value(std::slice::from_ref(&position), &budget())
            .unwrap();
        solver.set_means(crate::Means::Patterns);
        let guessed = solver.value(&[position], &budget()).unwrap();
        assert_eq!(
            (exact.basis, &exact.value),
            (Basis::Computed, &guessed.value)
        );
        assert!(
            matches!(guessed.basis, Basis::Conjectured { .. }),
            "{}",
            game.text()
        );
        exact.value
    };
    let cake = Game::named("cutcake").unwrap();
    // Winning Ways, chapter 2, has the rule for both games.
    assert_eq!(law_at(&cake, cake.position([4, 100]).unwrap()), 24.into());
    assert_eq!(
        law_at(&cake, cake.position([131, 17]).unwrap()),
        (-7).into()
    );
    let stalk = Game::named("hackenbush-stalk").unwrap();
    law_at(
        &stalk,
        stalk
            .position(
                ["rrr".repeat(9) + &"lrrll".repeat(20)]
                    .iter()
                    .map(String::as_str),
            )
            .unwrap(),
    );
    let halves = parse(
        "position n; move 0 if left and n > 0; move n - 1 if right and n > 1; require n >= 0",
    );
    let small = Canonical::from(Dyadic::new(1.into(), 499));
    assert_eq!(law_at(&halves, halves.position([500]).unwrap()), small);
    let huge = [cake
        .position([1_000_000_007_i64, 1_000_000_000_000_000_000])
        .unwrap()];
    let answer = Solver::new(&cake).solve(&huge, &budget()).unwrap();
    assert_eq!(
        (answer.outcome, answer.best_move.is_some()),
        (Outcome::First, true)
    );
}

#[test]
fn no_law_of_numbers_is_believed_where_the_rules_change_far_away() {
    for condition in [
        "n > 10**9",
        "n * n * n * n > 99 ** 4 * 99 ** 4",
        "bit_length(n) > 30",
        "popcount(n) > 14",
        "len(factors(n + 1)) >= 12",
        "'2024' in str(n)",
        "n % 97 == 96 and n % 89 == 88",
        "n * n % 97 == 5 and n % 97 == 3 * n % 97",
    ] {
        let game = parse(&format!(
            "position n; move n - 1 if left and not ({condition}); move n - 1 if right and {condition}"
        ));
        assert!(
            Solver::new(&game)
                .value_findings(&[], &budget())
                .0
                .is_none(),
            "{condition}"
        );
    }
    // The rules change on a line that misses the examples.
    let line = "position a, b; move a - 1, b if left and not (a == 13 * b + 13 and b > 12); move a, b - 1 if right and a == 0";
    assert!(
        Solver::new(&parse(line))
            .value_findings(&[], &budget())
            .0
            .is_none()
    );
    // Here the options are too many to list wherever the rules change.
    let cake = Game::named("cutcake")
        .unwrap()
        .text()
        .replace("if left ", "if left and bit_length(rows) < 13");
    assert!(
        Solver::new(&parse(&cake))
            .value_findings(&[], &budget())
            .0
            .is_none()
    );
}

#[test]
fn a_game_with_cycles_is_told_that_it_has_no_value() {
    for rules in [
        "position n; move n - 1; move 3 if n == 1",
        "position n; move n + 1 if left and n < 3; move n - 1 if right",
    ] {
        let game = parse(rules);
        let failure = Solver::new(&game)
            .value(&[game.position([2]).unwrap()], &budget())
            .unwrap_err();
        assert!(
            failure
                .to_string()
                .contains("a game with cycles has no such value"),
            "{failure}"
        );
    }
}

/// The figures are from the tests of CGSuite, by Aaron Siegel.
#[test]
fn values_and_genera_are_as_published() {
    for (name, position, value) in [
        ("toads", "ttt.f", "{1*|0}"),
        ("hackenbush-stalk", "lrlerrr", "3/4v[3]*"),
        ("snort", ".....", "+-{1,{3|0}}"),
    ] {
        let game = Game::named(name).unwrap();
        let found = Solver::new(&game).value(&[game.position([position]).unwrap()], &budget());
        assert_eq!(found.unwrap().value.to_string(), value);
    }
    let kayles = Game::named("0.77").unwrap().misere().unwrap();
    for (pins, genus) in [
        (5, "4^146"),
        (6, "3"),
        (7, "2^2"),
        (16, "1^13"),
        (19, "2^20"),
        (20, "1^031"),
    ] {
        let found = Solver::new(&kayles).genus(&[kayles.position([pins]).unwrap()], &budget());
        assert_eq!(found.unwrap().to_string(), genus);
    }
}
