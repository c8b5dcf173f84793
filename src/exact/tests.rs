use super::*;
use crate::exact::Grid;
use crate::random_rules::{Plain, heap_game, linear_game, pick, shift_game};
use crate::{Budget, Game, Position, Solver};

/// Says whether the table was made by the named method.
pub(super) fn check_table(game: &Game, grid: &Grid, threads: usize, method: &str) -> bool {
    let table = tabulate(
        game,
        grid,
        false,
        false,
        &Budget::unlimited().with_threads(threads),
    )
    .unwrap();
    let mut plain = Plain::new(game);
    let budgets = Budget::unlimited().on_each_instruction_set();
    let of_outcomes = |budget| tabulate(game, grid, true, false, budget).unwrap();
    let outcomes = Vec::from_iter(budgets.iter().map(of_outcomes));
    let mut sum = 0;
    let mut count = 0;
    let mut zeros = 0;
    for fields in (0..grid.volume()).map(|index| grid.position(index)[..grid.low.len()].to_vec()) {
        let expected = game
            .position(fields.clone())
            .ok()
            .map(|position| plain.value(&position));
        assert_eq!(
            table.get(&fields).and_then(|cell| cell.number().as_i64()),
            expected,
            "{}\nat {fields:?}",
            game.source().text
        );
        for outcomes in &outcomes {
            let wins = outcomes
                .get(&fields)
                .map(|cell| cell.outcome() == Outcome::First);
            assert_eq!(
                wins,
                expected.map(|value| value > 0),
                "{}\nat {fields:?}",
                game.source().text
            );
        }
        zeros += u64::from(expected.is_some_and(|value| value <= 0));
        sum += expected.unwrap_or(0);
        count += u64::from(expected.is_some());
    }
    assert_eq!(
        (table.summary().sum, table.summary().count),
        (sum.into(), count)
    );
    assert_eq!(
        (outcomes[0].summary().zeros, outcomes[0].summary().count),
        (zeros, count)
    );
    table
        .methods
        .iter()
        .chain(&outcomes[0].methods)
        .any(|used| used.contains(method))
}

#[test]
fn flat_tables_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    let extras = [
        "",
        "",
        "misere",
        "require (a + 2 * b) % 7 != 3",
        "last mover loses if a == ?; last mover wins if b == a",
        "move a - 1, b score b % 3 - 1",
        "split (a / 2, b / 3), (a / 3, b / 2) if a > 0",
    ];
    let by_lines = (0..90).filter(|round| {
        let high = if round % 15 == 0 {
            vec![300, 2]
        } else {
            vec![random.i64(3..24), random.i64(3..24)]
        };
        check_table(
            &linear_game(&mut random, &extras),
            &Grid {
                low: vec![round % 3, 0],
                high,
            },
            1,
            "for each line",
        )
    });
    // Without machine code, search gives the same values.
    assert_eq!(by_lines.count() > 40, cfg!(feature = "jit"));
}

#[test]
fn rays_and_pushed_outcomes_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(6);
    for (method, least) in [("for each ray", 25), ("pushed forward", 50)] {
        let recognised = (0..150).filter(|round| {
            let (fields, high) = match round % 10 {
                0 => (
                    &["a", "b"][..],
                    vec![random.i64(0..5), random.i64(120..200)],
                ),
                1 => (&["a", "b"][..], vec![70, random.i64(0..5)]),
                2..5 => (
                    &["a", "b", "c"][..],
                    vec![random.i64(0..6), random.i64(0..8), random.i64(4..9)],
                ),
                _ => (&["a", "b"][..], vec![random.i64(0..14), random.i64(8..20)]),
            };
            let low = high.iter().map(|&high| random.i64(-1..=high / 2)).collect();
            check_table(
                &shift_game(&mut random, fields),
                &Grid { low, high },
                1,
                method,
            )
        });
        assert!(recognised.count() > least, "{method}");
    }
    let wythoff = Game::named("wythoff").unwrap();
    assert!(check_table(
        &wythoff,
        &Grid {
            low: vec![0, 0],
            high: vec![70, 90]
        },
        1,
        "for each ray"
    ));
    for rule in [
        "n - k * k for k in 1..isqrt(n)",
        "n - 3 * k - 1 for k in 0..n",
        "n - k for k in 60..140",
    ] {
        let game = Game::parse("heap", &format!("position n; move {rule}")).unwrap();
        assert!(
            check_table(
                &game,
                &Grid {
                    low: vec![65],
                    high: vec![1200]
                },
                1,
                "pushed forward"
            ),
            "{rule}"
        );
    }
}

#[test]
fn signed_rising_wide_and_threaded_tables_agree_with_the_definition() {
    for (text, low, high) in [
        (
            "position n: int; require n >= -40; move n - k for k in 1..3",
            vec![-5],
            vec![30],
        ),
        (
            "position i, j; move i + k, j for k in 1..9 - i; move i, j - 1",
            vec![0, 0],
            vec![5, 5],
        ),
        (
            "position n; move t for t in (n + 1) / 2..n - 1",
            vec![0],
            vec![900],
        ),
        (
            "position a, b; require a != 3; move a - k, b for k in 1..a; move a, b - k for k in 1..b; move a - k, b - k for k in 1..a",
            vec![0, 0],
            vec![6, 300],
        ),
        (
            "position x, y; require x >= 1 and y >= 1; move k, x - k for k in 1..x - 1; move k, y - k for k in 1..y - 1",
            vec![0, 0],
            vec![40, 30],
        ),
        (
            "position n; move t for t in n / 3 + n % 5..n - 1 - n % 2",
            vec![0],
            vec![900],
        ),
        (
            "position n; move n / d for d in 2..6 if n > 0; move n - 7",
            vec![0],
            vec![400_000],
        ),
        (
            "position a, b; move a - k * b, b if b > 0 for k in 1..a / b; move a, b - k * a if a > 0 for k in 1..b / a",
            vec![0, 0],
            vec![40, 1700],
        ),
    ] {
        assert_eq!(
            check_table(
                &Game::parse("game", text).unwrap(),
                &Grid { low, high },
                3,
                "flat table,"
            ),
            cfg!(feature = "jit"),
            "{text}"
        );
    }
}

#[test]
fn loops_that_run_the_other_way_give_the_same_moves_and_outcomes() {
    let rules = "position a, b; move a - k * b, b if b > 0 for k in 1..a / b; move a - j, b - k * k for k in 2..b / 9 for j in 0..a % 3";
    let game = Game::parse("game", rules).unwrap();
    let budget = Budget::unlimited();
    let reversed = crate::form::reverse_loops(&game).unwrap();
    let mut plain = Plain::new(&game);
    let mut other = Plain::new(&reversed);
    let grid = Grid {
        low: vec![0, 0],
        high: vec![600, 600],
    };
    let [values, outcomes] =
        [false, true].map(|outcomes| tabulate(&game, &grid, outcomes, false, &budget).unwrap());
    assert!(
        values
            .cells()
            .zip(outcomes.cells())
            .all(|(value, outcome)| value.1.outcome() == outcome.1.outcome())
    );
    for position in (0..1600).map(|at| Position::of_numbers(&[at / 40, at % 40])) {
        assert_eq!(plain.value(&position), other.value(&position), "{position}");
    }
    let rising = Game::parse("game", "position n; move n - k for k in -1..n").unwrap();
    assert!(crate::form::reverse_loops(&rising).is_none());
}

#[test]
fn take_and_break_games_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(3);
    let recognised = (0..80).filter(|_| {
        check_table(
            &heap_game(&mut random),
            &Grid {
                low: vec![0],
                high: vec![150],
            },
            1,
            "take-and-break",
        )
    });
    assert!(recognised.count() > 45);
}

#[test]
fn sums_of_every_kind_agree_with_labelling_the_whole_graph() {
    let mut random = fastrand::Rng::with_seed(4);
    let moves = [
        "move n - 1",
        "move n - 2",
        "move t for t in 0..n - 1",
        "split i, n - 1 - i for i in 0..n - 1",
        "move n - 3 if left",
        "split if n == 2",
        "move n + 1 if n == 1",
        "move n / 2",
    ];
    let endings = [
        "",
        "misere",
        "last mover wins if n == 1",
        "last mover loses if n == 0",
        "last mover loses if n == 2; last mover wins if n < 2",
        "misere; last mover wins if n == 3",
    ];
    for _ in 0..400 {
        let text = format!(
            "position n; {}; {}; {}",
            pick(&mut random, &moves[..4]),
            pick(&mut random, &moves),
            pick(&mut random, &endings)
        );
        // A split that can be undone would make the sums grow without end.
        let Some(game) = Game::parse("random", &text)
            .ok()
            .filter(|_| !(text.contains("split i") && text.contains("n + 1")))
        else {
            continue;
        };
        let mut solver = Solver::new(&game);
        let plain = Plain::new(&game);
        for _ in 0..3 {
            let mut parts: Vec<Position> = (0..random.usize(1..4))
                .map(|_| Position::of_numbers(&[random.i64(0..5)]))
                .collect();
            parts.sort();
            let labels = plain.outcomes(&parts);
            let answer = solver.solve(&parts, &Budget::unlimited()).unwrap();
            assert_eq!(
                answer.outcome,
                labels[&(parts.clone(), true)],
                "{text} at {parts:?}"
            );
            assert_eq!(
                solver_outcome(&game, &parts),
                answer.outcome,
                "{text} at {parts:?}"
            );
            assert_eq!(
                answer.best_move.is_some(),
                answer.outcome != Outcome::Second
                    && plain
                        .options(&parts, true)
                        .is_ok_and(|moves| !moves.is_empty()),
                "{text} at {parts:?}"
            );
            assert_eq!(
                answer.cycle.is_empty(),
                answer.outcome != Outcome::Draw,
                "{text} at {parts:?}"
            );
            if let Some(mut next) = answer.best_move.map(|best| best.apply(&parts)) {
                next.sort();
                assert_eq!(
                    labels[&(next, false)],
                    answer.outcome.reversed(),
                    "{text} at {parts:?}"
                );
            }
        }
    }
}

#[test]
fn a_winning_move_from_a_table_never_goes_round_a_cycle() {
    let rules = "position n; move t for t in n + 1..n + (n == 300001); move n - 1";
    let game = Game::parse("game", rules).unwrap();
    let answer = Solver::new(&game)
        .solve(&[game.position([300_001]).unwrap()], &Budget::unlimited())
        .unwrap();
    assert_eq!(
        answer.best_move.unwrap().to,
        [game.position([300_000]).unwrap()]
    );
}

#[test]
fn a_partisan_game_has_the_outcomes_of_its_impartial_form() {
    let game = Game::parse("game", "position n; let k = 2 if left else 3; move n - k; move n / 2 if right and n > 4; last mover loses if n == 9 and left").unwrap();
    let sided = crate::reduce::Reduction::simplify(&crate::reduce::Side, &game).unwrap();
    let mut impartial = Plain::new(&sided);
    for ((parts, left), outcome) in
        (30..36).flat_map(|n| Plain::new(&game).outcomes(&[Position::of_numbers(&[n])]))
    {
        assert_eq!(
            impartial.value(&Position(vec![parts[0].0[0].clone(), left.into()])) > 0,
            outcome == Outcome::First
        );
    }
}

/// By the search that stops at the first win. Where play can cycle, values are tried first, as the solver does.
fn solver_outcome(game: &Game, parts: &[Position]) -> Outcome {
    let mut exact = Exact::new(game);
    let budget = Budget::unlimited();
    exact
        .outcome(parts, true, &budget)
        .or_else(|_| {
            parts
                .iter()
                .try_for_each(|part| exact.worth(part, &budget).map(drop))?;
            exact.outcome(parts, true, &budget)
        })
        .unwrap()
        .0
}
