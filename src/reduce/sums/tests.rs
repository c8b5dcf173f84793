use std::collections::BTreeSet;

use super::*;
use crate::random_rules::{Plain, pick};
use crate::{Budget, Solver, Value};

fn moves(game: &Game, position: &Position) -> Vec<Move> {
    let parts = std::slice::from_ref(position);
    let moves = Solver::new(game).moves(parts, true, usize::MAX, &Budget::unlimited());
    moves.unwrap().unwrap()
}

/// The values of the addends add up to that of the position, and their moves are its moves.
fn assert_is_sum<D: Decomposition>(game: &Game, position: &Position) {
    let context = format!("{} at {position}", game.source().text);
    let decomposition = D::of(game).expect(&context);
    let mut total = 0;
    let mut carried = BTreeSet::new();
    for (part, addend) in decomposition.addends(position).into_iter().enumerate() {
        let simpler = &decomposition.games()[addend.game];
        total ^= Plain::new(simpler).value(&addend.position);
        for made in moves(simpler, &addend.position) {
            let made = decomposition.carry_back(position, Move { part, ..made });
            carried.insert(made.expect(&context).to);
        }
    }
    assert_eq!(total, Plain::new(game).value(position), "{context}");
    let own = moves(game, position).into_iter().map(|made| made.to);
    let own = BTreeSet::from_iter(own);
    assert!(carried.is_subset(&own), "{context}");
    // Two splits into the same parts are one move of an addend.
    let contents = |targets: &BTreeSet<Vec<Position>>| {
        let sorted = |to: &Vec<Position>| {
            let mut numbers = to[0].integers();
            numbers.sort();
            numbers
        };
        BTreeSet::from_iter(targets.iter().map(sorted))
    };
    assert_eq!(contents(&carried), contents(&own), "{context}");
}

#[test]
fn items_add_up() {
    let mut random = fastrand::Rng::with_seed(41);
    let rules = [
        "move put(xs, i, x - k), m for i, x in enumerate(xs) for k in 1..m",
        "move put(xs, i, xs[i] / 2), m for i in indices(xs) if xs[i] > 0",
        "move drop(xs, i), m for i in 0..len(xs) - 1 if xs[i] % 3 == 1",
        "move drop(xs, i) + [j, x - 2 - j], m for i, x in enumerate(xs) for j in 0..x - 2",
        "move xs[:i] + [1, xs[i] - k] + xs[1 + i:], m for k in [2, 3] for i in indices(xs)",
        "move [x - 3] + put(xs, i, 0), m for i, x in enumerate(xs)",
    ];
    let requires = [
        "",
        "require 9 not in xs and m < 5",
        "require all([x != 7 for x in xs])",
    ];
    for _ in 0..60 {
        let [kind, first, second, require] = [&["list", "bag"][..], &rules, &rules, &requires]
            .map(|choices| pick(&mut random, choices));
        let text = format!("position xs: {kind}, m = 2; {first}; {second}; {require}");
        let game = Game::parse("random", &text).unwrap();
        let items: Vec<i64> = (0..random.usize(..3)).map(|_| random.i64(0..6)).collect();
        assert_is_sum::<Items>(&game, &game.position([items]).unwrap());
    }
}

#[test]
fn items_may_be_pairs_or_words_and_may_know_their_place() {
    let pairs = Value::from(vec![vec![2, 3], vec![1, 4]]);
    for (rules, field) in [
        (
            "position ps: bag of list; move put(ps, i, (b, a - k)) for i, (a, b) in enumerate(ps) for k in 1..a",
            pairs,
        ),
        (
            "position ws: list of text; move put(ws, i, w[k:]) for i, w in enumerate(ws) for k in 1..len(w) if w[k - 1] == \"a\"",
            vec!["aba", "baa"].into(),
        ),
        (
            "position xs: list; move put(xs, i, x - k) for i, x in enumerate(xs) for k in 1..i + 1",
            vec![3, 4, 5].into(),
        ),
        (
            "position xs: bag; move drop(xs, i) + [x / d] * d for i, x in enumerate(xs) for d in 2..x if x % d == 0",
            vec![6, 12].into(),
        ),
    ] {
        let game = Game::parse("game", rules).unwrap();
        assert_is_sum::<Items>(&game, &game.position([field]).unwrap());
    }
}

#[test]
fn groups_add_up() {
    let mut random = fastrand::Rng::with_seed(42);
    let of_pair = [
        "move a - k, b - k, c, m for k in 1..m",
        "move b, a - 1, c, m",
        "move a / 2, b, c, m if a > b",
    ];
    let of_one = [
        "move a, b, c - m, m",
        "move a, b, t, m for t in c / 2..c - 1",
    ];
    let requires = ["", "require c != 7 and a + b != 13", "require m > 0"];
    for _ in 0..60 {
        let lines =
            [&of_pair[..], &of_pair, &of_one, &requires].map(|choices| pick(&mut random, choices));
        let text = format!("position a, b, c, m; {}", lines.join("; "));
        let game = Game::parse("random", &text).unwrap();
        let fields = [0..6, 0..6, 0..7, 1..4].map(|range| random.i64(range));
        assert_is_sum::<Groups>(&game, &Position::of_numbers(&fields));
    }
}

#[test]
fn near_misses_are_not_taken_apart() {
    let lower = "move put(xs, i, x - 1), n for i, x in enumerate(xs)";
    for rules in [
        "move put(xs, i, x - 1), n - 1 for i, x in enumerate(xs)",
        "move put(xs, i, x - 1), n for i, x in enumerate(xs) if x > xs[0]",
        "move put(xs, i, x - len(xs)), n for i, x in enumerate(xs)",
        "move drop(xs, i), n for i in indices(xs) if i % 2",
        "move xs[:i], n for i in indices(xs)",
        "move put(xs, i, x - 1) + drop(xs, i), n for i, x in enumerate(xs)",
        "move put(xs, i, x - 1), n score 1 for i, x in enumerate(xs)",
        "let top = max(xs); move put(xs, i, x - 1), n for i, x in enumerate(xs) if x == top",
        &format!("{lower} if left"),
        &format!("{lower}; misere"),
        &format!("{lower}; last mover wins if 0 in xs"),
        &format!("{lower}; require sum(xs) > 2"),
    ] {
        let game = Game::parse("game", &format!("position xs: list, n; {rules}")).unwrap();
        assert!(Items::of(&game).is_none(), "{rules}");
    }
    for rules in [
        "move a - 1, b, n - 1; move a, b - 1, n - 1",
        "move a - 1, b, n; move a, b - a, n if a",
        "move a - 1, b, n; move a, b - 1, n; require a <= b",
        "move a - 1, b, n; move a, b - 1, n; misere",
        "move a - 1, b, n; move a, b - 1, n; last mover wins if a == 0",
        "move a - 1, b, n score 1; move a, b - 1, n",
    ] {
        let game = Game::parse("game", &format!("position a, b, n; {rules}")).unwrap();
        assert!(Groups::of(&game).is_none(), "{rules}");
    }
}
