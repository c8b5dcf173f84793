use crate::pattern::Instance;
use crate::proof::{Proved, dynamic_nim, rook};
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
