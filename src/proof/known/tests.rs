use crate::pattern::Instance;
use crate::proof::{Proved, dynamic_nim, fraenkel, moore_nim, rook};
use crate::random_rules::{Grammar, Plain, pick};
use crate::{Budget, Game, Position, Value};

const GRAMMAR: Grammar<'static> = Grammar {
    integers: &[
        "t",
        "~",
        "# + ?",
        "? * #",
        "# / (1 + ?)",
        "min(#, #)",
        "max(#, #)",
        "# + #",
        "t * t",
        "abs(9 - #)",
        "# % 4",
    ],
    lists: &[],
    texts: &[],
    names: &["t", "t", "5", "a"],
};

/// Compares a law of the losing positions with plain search, and checks that its hints lead to a win.
fn agrees(game: &Game, proved: &Proved, sizes: [i64; 2], text: &str) {
    let budget = Budget::unlimited();
    let statement = proved.statement();
    let mut plain = Plain::new(game);
    let mut answered = 0;
    for fields in (0..sizes[0]).flat_map(|a| (0..sizes[1]).map(move |b| [a, b])) {
        let Ok(position) = game.position(fields) else {
            continue;
        };
        let instance = Instance::of(game, position.clone());
        let Some(found) = statement.at(&instance, &budget) else {
            continue;
        };
        answered += 1;
        let is_lost = plain.value(&position) == 0;
        assert_eq!(found, Value::from(is_lost), "{text} at {position}");
        let options = plain.options(std::slice::from_ref(&position), true);
        if let (false, Ok(options)) = (is_lost, options) {
            let hints = statement.law.hints(&instance, &1.into(), &budget);
            let is_hinted = |to: &Position| to.0.iter().any(|field| hints.contains(field));
            let wins = |(to, _): &(Vec<Position>, _)| is_hinted(&to[0]) && plain.value(&to[0]) == 0;
            assert!(options.iter().any(wins), "{text} at {position}");
        }
    }
    assert!(answered > 20, "{text}");
}

#[test]
fn dynamic_nim_agrees_with_the_definition_and_takes_no_other_game() {
    let rules = [
        ("move a - t, # for t in 1..min(a, b)", [70, 9]),
        ("move #, b - t for t in 1..b if t <= a", [9, 70]),
        ("move a - t, # for t in 1..2 * b + ?", [70, 9]),
        ("move m, # for m in a - b..a - 1 let t = a - m", [70, 9]),
        ("move a - t, # for t in 1 + ? / 3..b", [70, 9]),
    ];
    let mut random = fastrand::Rng::with_seed(71);
    let mut recognised = [0; 5];
    for round in 0..300 {
        let (rule, sizes) = rules[round % 5];
        let text = format!("position a, b; {}", GRAMMAR.expand(rule, 2, &mut random));
        let game = Game::parse("random", &text).unwrap();
        if let Some(proved) = dynamic_nim(&game, &Budget::unlimited()).pop() {
            recognised[round % 5] += 1;
            agrees(&game, &proved, sizes, &text);
        }
    }
    assert!(recognised.iter().all(|&count| count > 8), "{recognised:?}");
}

const SLIDES: [&str; 3] = [
    "move a - k, b for k in 1..a; move a, t for t in 0..b - 1",
    "move t, b for t in a + 1..13; move a, b + k for k in 1..12 - b",
    "require a >= 2 and b <= 11; move a - k, b for k in 1..a; move a, t for t in b + 1..20",
];

#[test]
fn the_rook_sweep_agrees_with_the_definition() {
    let marks = [
        "last mover wins if [a, b] in first",
        "last mover loses if [b, a] in first",
        "last mover loses if [a, b] in first; last mover wins if [a, b] in second",
        "require [a, b] not in first; last mover wins if [b, a] in second",
        "last mover wins if a == 5 and b == 3 or [a, b] in first",
    ];
    let mut random = fastrand::Rng::with_seed(72);
    for round in 0..150 {
        // A long list is read in another way than a short one.
        let padding = if round % 10 == 0 { 1100 } else { 0 };
        let [first, second] = [(); 2].map(|()| {
            let count = random.usize(..25);
            let mut cells = Vec::from_iter((0..count).map(|_| [random.u8(..14), random.u8(..14)]));
            cells.resize(count + padding, [99, 99]);
            cells
        });
        let text = format!(
            "param first = {first:?}; param second = {second:?}; position a, b; {}; {}",
            pick(&mut random, &SLIDES),
            pick(&mut random, &marks),
        );
        let game = Game::parse("random", &text).unwrap();
        match rook(&game, &Budget::unlimited()).pop() {
            Some(proved) => agrees(&game, &proved, [14, 14], &text),
            None => assert!(first.is_empty(), "{text}"),
        }
    }
}

#[test]
fn the_rook_sweep_takes_no_near_miss() {
    let marked = "position a, b; last mover wins if [a, b] in [[3, 1], [2, 2]]";
    for rest in [
        &format!("{}; misere", SLIDES[0]),
        &format!("{}; move a - 1, b - 1", SLIDES[0]),
        &format!("{}; require a + b < 9", SLIDES[0]),
        &format!("{}; last mover loses if a == 4", SLIDES[0]),
        &format!("{} if left", SLIDES[0]),
        &format!("{} if a > 1", SLIDES[0]),
        "move a - k, b for k in 1..5; move a, t for t in 0..b - 1",
        "move a - k, b for k in 2..a; move a, t for t in 0..b - 1",
        "move a - k, b for k in 1..a; move t, b for t in a + 1..9",
    ] {
        let game = Game::parse("game", &format!("{marked}; {rest}")).unwrap();
        assert!(rook(&game, &Budget::unlimited()).is_empty(), "{rest}");
    }
}

#[test]
fn theorems_that_match_by_meaning_take_every_spelling_and_no_near_miss() {
    let moore = |moves: &str| format!("param k = 2; position xs: bag; move {moves}");
    let heaps = "product([0..x for x in xs])";
    let slack = |both: &str| {
        format!(
            "param k = 2; position a, b; move a - s, b for s in 1..a; move a, y for y in 0..b - 1; move {both}"
        )
    };
    let cases = [
        (
            moore(&format!(
                "ys for ys in {heaps} if 1 <= sum(y < x for y, x in zip(ys, xs)) <= k"
            )),
            true,
        ),
        (
            moore(&format!(
                "ys for ys in {heaps} if ys != xs and len([i for i in indices(xs) if ys[i] != xs[i]]) < k + 2"
            )),
            true,
        ),
        (
            moore(&format!(
                "[x - t for x, t in zip(xs, ts)] for ts in {heaps} if 0 < len(ts) - count(ts, 0) <= 3"
            )),
            true,
        ),
        (
            moore(&format!(
                "ys for ys in {heaps} if 2 <= sum(y < x for y, x in zip(ys, xs)) <= k"
            )),
            false,
        ),
        (
            moore(&format!(
                "ys for ys in {heaps} if 1 <= sum(y < x for y, x in zip(ys, xs)) <= k and len(xs) != 99"
            )),
            false,
        ),
        (
            moore(
                "ys for ys in product([max(0, x - 99)..x for x in xs]) if 1 <= sum(y < x for y, x in zip(ys, xs)) <= k",
            ),
            false,
        ),
        (
            slack("a - s, b - t for s in 1..a for t in 1..b if abs(s - t) <= k"),
            true,
        ),
        (
            slack("x, y for x in 0..a - 1 for y in 0..b - 1 if -4 < a - x - b + y < 4"),
            true,
        ),
        (
            slack("a - s, b - s - d for s in 1..a for d in 1 - k..k - 1 if s + d > 0"),
            true,
        ),
        (
            slack("a - s, b - t for s in 1..a for t in 1..b if 0 <= s - t <= k"),
            false,
        ),
        (
            slack("a - s, b - t for s in 1..min(a, 9999) for t in 1..b if abs(s - t) <= k"),
            false,
        ),
    ];
    let budget = Budget::unlimited();
    for (rules, is_known) in cases {
        let game = Game::parse("rules", &rules).unwrap();
        let proofs = [moore_nim, fraenkel]
            .map(|theorem| theorem(&game, &budget.with_fuel(600_000_000)))
            .concat();
        assert_eq!(proofs.len(), usize::from(is_known), "{rules}");
        for (proved, k) in proofs.iter().flat_map(|own| [(own, 1), (own, 3)]) {
            let game = game.with_param("k", k).unwrap();
            let mut plain = Plain::new(&game);
            for code in 0..256_i64 {
                let position = match game.fields().count() {
                    1 => game.position([Vec::from_iter((0..4).map(|heap| code >> (2 * heap) & 3))]),
                    _ => game.position([code / 16, code % 16]),
                };
                let position = position.unwrap();
                let found = proved
                    .statement()
                    .at(&Instance::of(&game, position.clone()), &budget);
                assert_eq!(
                    found,
                    Some((plain.value(&position) == 0).into()),
                    "{rules} at {position}"
                );
            }
        }
    }
}
