//! The quicker ways to fill a table, and its checkpoints.

use std::time::Duration;

use super::snapshot::{Misfit, Snapshot};
use super::tests::check_table;
use super::*;
use crate::budget::Stop;
use crate::random_rules::{Grammar, pick, shift_game};
use crate::rules::{Error, Fault};
use crate::{Budget, Game};

const GRAMMAR: Grammar<'static> = Grammar {
    integers: &[],
    lists: &[],
    texts: &[],
    names: &[],
};

fn up_to(high: &[i64]) -> Grid {
    Grid {
        low: vec![0; high.len()],
        high: high.to_vec(),
    }
}

fn random_game(header: &str, rules: &[&str], random: &mut fastrand::Rng) -> Game {
    let mut lines = vec![header];
    lines.extend(Vec::from_iter(
        (0..random.usize(1..3)).map(|_| pick(random, rules)),
    ));
    Game::parse("random", &GRAMMAR.expand(&lines.join("\n"), 0, random)).unwrap()
}

/// The same game in a spelling that only the plain kind of flat table takes.
fn disguised(game: &Game) -> Game {
    let first = game.fields().next().unwrap();
    let text = format!("{}\nrequire popcount({first}) < 99", game.text());
    Game::parse("disguised", &text).unwrap()
}

fn table(game: &Game, grid: &Grid, outcomes: bool, budget: &Budget) -> Table {
    tabulate(game, grid, outcomes, false, budget).unwrap()
}

fn assert_same(table: &Table, expected: &Table, game: &Game) {
    let mut pairs = table.cells().zip(expected.cells());
    assert_eq!(pairs.find(|(a, b)| a != b), None, "{}", game.text());
    assert_eq!(table.summary(), expected.summary(), "{}", game.text());
}

fn names(table: &Table, method: &str) -> bool {
    table.methods.iter().any(|own| own.contains(method))
}

#[test]
fn values_kept_as_intervals_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(31);
    let rules = [
        "move n / d for d in 2..3 + ? if n > ?",
        "move (n + ?) / (3 + ?) if n > 2",
        "move 2 * n / (3 + ?) if n >= 1 + 100 * ?",
        "move t for t in n / 5..n / 5 + ? if n > 9",
        "move n / 2 - ? if 0 < n < 90000 or n > 150000",
    ];
    let headers = [
        "position n",
        "position n; misere",
        "position n; require n < 70 or n > 80 + ?",
        "position n; last mover loses if 3 <= n <= 3 + ?",
    ];
    let grid = Grid {
        low: vec![-2],
        high: vec![1 << 18],
    };
    let kept = headers.iter().cycle().take(6).filter(|header| {
        check_table(
            &random_game(header, &rules, &mut random),
            &grid,
            1,
            "intervals",
        )
    });
    assert!(kept.count() >= 4);
}

#[test]
fn rays_give_the_same_table_for_any_instruction_set_and_threads() {
    let mut random = fastrand::Rng::with_seed(32);
    let games = std::iter::repeat_with(|| shift_game(&mut random, &["a", "b"]));
    let mut by_rays = 0;
    for (round, game) in games.take(40).chain(Game::named("wythoff")).enumerate() {
        let grid = up_to(&[[260, 270], [150, 500], [400, 170]][round % 3]);
        let alone = Budget::unlimited().with_threads(1);
        let is_by_rays = game.rules().has_grundy()
            && names(&table(&game, &up_to(&[80, 80]), false, &alone), "each ray");
        if is_by_rays {
            by_rays += 1;
            // Without machine code, search would take too long.
            let plain = if cfg!(feature = "jit") {
                disguised(&game)
            } else {
                game.clone()
            };
            let expected = table(&plain, &grid, false, &alone);
            for budget in Budget::unlimited()
                .with_threads(2)
                .on_each_instruction_set()
            {
                assert_same(&table(&game, &grid, false, &budget), &expected, &game);
            }
        }
    }
    assert!(by_rays > 6, "{by_rays}");
}

#[cfg(feature = "jit")]
#[test]
fn a_symmetric_table_is_mirrored() {
    let euclid = "move a - k * b, b if b > 0 for k in 1..a / b; move a, b - k * a if a > 0 for k in 1..b / a";
    let halves = "move a / 2, b - 1; move a - 1, b / 2";
    for (rules, is_symmetric) in [
        (euclid.to_owned(), true),
        (format!("{halves}; last mover loses if a * b == 12"), true),
        (
            format!("{halves}; move a - 2, b - 2 score a + b; require a + b != 9"),
            true,
        ),
        (format!("{halves}; last mover loses if a == 5"), false),
        (format!("{halves}; move a - 2, b - 2 score a"), false),
        (format!("{halves}; move a - 3, b"), false),
    ] {
        let game = Game::parse("game", &format!("position a, b; {rules}")).unwrap();
        let grid = up_to(&[501, 530]);
        let budget = Budget::unlimited().with_threads(2);
        let own = table(&game, &grid, false, &budget);
        assert_eq!(names(&own, "symmetric"), is_symmetric, "{rules}");
        assert_same(
            &own,
            &table(&disguised(&game), &grid, false, &budget),
            &game,
        );
    }
}

#[cfg(feature = "jit")]
#[test]
fn sliding_maxima_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(33);
    let rules = [
        "move a - k, b score k for k in 1..a / (1 + ?) + ?",
        "move a, t score c[t] - a for t in b * 7 % 11..b - 1 - ? if b < 30",
        "move a - k, k score sum(c[a - k:a]) for k in 1..min(2 * b + ?, a, 9)",
        "move t, b score t * t % 7 + b for t in max(0, a - 3 - ?)..a - 1",
        "move a - 2 * k, b + k score 3 - k for k in 1..? + 2",
        "move a - k, b - k for k in 1..b",
        "move a - k, b score k * (a - k) % 5 for k in 1..a",
        "move k, b score min(k, a, 17) + (3 if k < a else k * b) for k in b..a - 1 - ?",
    ];
    let sliding = (0..40).filter(|round| {
        let items = Vec::from_iter((0..30).map(|_| random.i8(-9..10)));
        let require = ["", "require (a + 2 * b) % 5 != 3"][round % 2];
        let header =
            format!("param c = {items:?}; position a, b; move a - 1, 0 score 1; {require}");
        let game = random_game(&header, &rules, &mut random);
        check_table(&game, &up_to(&[25, 14]), 1, "sliding maximum")
    });
    assert!(sliding.count() > 25);
}

#[cfg(feature = "jit")]
#[test]
fn windows_that_move_at_any_rate_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(34);
    for _ in 0..8 {
        let rule = ["move t for t in ((1 + ?) * n + ?) / 6..n - 1 - ? * (n % 2)"];
        let game = random_game("position n", &rule, &mut random);
        assert!(check_table(&game, &up_to(&[1300]), 1, "for each line"));
    }
}

#[cfg(feature = "jit")]
#[test]
fn sieves_and_compiled_defs_agree_with_the_definition() {
    for (rules, method) in [
        (
            "move n - d if n > 0 for d in divisors(n) if d < n",
            "`divisors` is read",
        ),
        (
            "move n / p - 1 if n > 0 for p in factors(n * 37)",
            "`factors` is read",
        ),
        (
            "move n - k for k in 1..20 if is_prime(n * 9 - 99 - k)",
            "`is_prime` is read",
        ),
        ("move n / p - 1 for p in primes(n % 50)", "`primes` is read"),
        (
            "def f(x) = 0 if x == 0 else x % 10 + f(x / 10); move n - f(n) - 1",
            "`f` is compiled",
        ),
        (
            "def f(k) = k if k < 2 else f(k - 1) + f(k - 2); move n - f(n % 30 + 1)",
            "`f` is compiled",
        ),
        (
            "def f(x) = [] if x < 1 else [x] + f(x / 3); move n - k for k in f(n)",
            "`f` is compiled",
        ),
        (
            "def f(xs, k) = k if not xs else f(xs[1:], k + xs[0]); move n - f([n % 5, 1], 1)",
            "`f` is compiled",
        ),
        (
            "def f(x) = sum(k % 3 for k in 1..x); move n - 1 - f(n % 90)",
            "`f` is compiled",
        ),
        (
            "def f(x) = 1 if x == 0 else g(x - 1); def g(x) = 2 if x == 0 else f(x - 1); move n - f(n)",
            "`g` is compiled",
        ),
    ] {
        let game = Game::parse("game", &format!("position n; {rules}")).unwrap();
        assert!(check_table(&game, &up_to(&[3000]), 2, method), "{rules}");
    }
}

#[test]
fn an_error_in_quicker_rules_is_told_as_the_written_ones_have_it() {
    let rules = "param c = [k % 7 for k in 0..29]; position a, b; move a - 1, b score sum(c[t] for t in a..b)";
    let game = Game::parse("game", rules).unwrap();
    let budget = Budget::unlimited();
    let told = |result: Result<Table, Fault>| result.unwrap_err().into_error().to_string();
    let grid = up_to(&[3, 40]);
    assert_eq!(
        told(tabulate_by_tricks(&game, &grid, false, None, &budget)),
        told(tabulate(&game, &grid, false, false, &budget))
    );
}

/// Holds the last snapshot.
#[derive(Default)]
struct Shelf(Option<Snapshot<'static>>);

impl Keeper for Shelf {
    fn interval(&self) -> Duration {
        Duration::MAX
    }

    fn take_earlier(&mut self) -> Option<Snapshot<'static>> {
        self.0.take()
    }

    fn keep(&mut self, snapshot: &Snapshot<'_>) -> Result<(), Error> {
        self.0 = Some(Snapshot {
            heading: snapshot.heading.clone(),
            bytes: snapshot.bytes.to_vec().into(),
        });
        Ok(())
    }

    fn refusal(&self, misfit: Misfit) -> Error {
        Error::new(misfit.to_string())
    }

    fn hear(&mut self, news: super::News) {
        assert_ne!(news, super::News::Unkept);
    }
}

#[test]
fn a_table_that_is_stopped_and_resumed_is_the_same() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    let wythoff = Game::named("wythoff").unwrap();
    let parse = |rules| Game::parse("game", rules).unwrap();
    let mut cases = vec![
        (Game::named("0.6").unwrap(), vec![9000], false),
        (
            Game::named("subtract-a-square").unwrap(),
            vec![300_000],
            true,
        ),
        (wythoff.clone(), vec![300, 330], false),
        (wythoff, vec![2000, 1500], true),
    ];
    if cfg!(feature = "jit") {
        cases.extend([
            (
                Game::named("take-at-most-half").unwrap(),
                vec![600_000],
                false,
            ),
            (Game::named("euclid").unwrap(), vec![600, 600], true),
            (
                parse("position a, b; move a - k, b score k % 3 for k in 1..9; move a, b - 1"),
                vec![900, 900],
                false,
            ),
        ]);
    }
    for (game, high, outcomes) in cases {
        let grid = up_to(&high);
        let expected = table(&game, &grid, outcomes, &Budget::unlimited());
        let mut shelf = Shelf::default();
        let mut stops = 0;
        let resumed = loop {
            // Each run is cancelled a third further on than the last.
            let cancel = Arc::new(AtomicBool::new(false));
            let flag = Arc::clone(&cancel);
            let goal = (stops + 1) * grid.volume() as u64 / 3;
            let budget = Budget::unlimited().with_threads(1 + stops as usize % 2);
            let budget = budget.with_cancel(cancel).with_progress(move |progress| {
                flag.store(progress.done > goal, Ordering::Relaxed);
            });
            match tabulate_by_tricks(&game, &grid, outcomes, Some(&mut shelf), &budget) {
                Err(Fault::Stopped(Stop::Cancelled)) => stops += 1,
                result => break result.unwrap(),
            }
            assert!(shelf.0.is_some());
        };
        assert!(stops > 0, "{}", game.text());
        assert_same(&resumed, &expected, &game);
    }
}
