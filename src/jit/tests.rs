use crate::exact::{Mover, Options, key};
use crate::form::*;
use crate::random_rules::{Grammar, pick};
use crate::reduce::flatten;
use crate::rules::{Evaluator, Fault};
use crate::{Budget, Game, Position, Value};

const GRAMMAR: Grammar<'static> = Grammar {
    integers: &[
        "~",
        "?",
        "# + #",
        "# - #",
        "# * #",
        "# / #",
        "# % #",
        "# / 3",
        "# % 7",
        "# ** ?",
        "# & #",
        "# | #",
        "# ^ #",
        "# << ?",
        "# >> #",
        "-#",
        "# < # <= #",
        "# == #",
        "# and #",
        "# or #",
        "not #",
        "# if # else #",
        "min(#, #)",
        "max(#, #, #)",
        "abs(#)",
        "isqrt(#)",
        "gcd(#, #)",
        "popcount(#)",
        "ctz(#)",
        "bit_length(#)",
        "9223372036854775807 - ?",
        "3037000500 * #",
        "len(@)",
        "sum(@)",
        "xor(@)",
        "min(@)",
        "max(@)",
        "gcd(@)",
        "@[#]",
        "@[-#]",
        "# in @",
        "# not in #..#",
        "@ < @",
        "@ == @",
        "count(@, #)",
        "any(x > # for x in @)",
        "all([9 / x for x in @])",
        "$ in $",
        "$ < $",
        "len($)",
        "twice(#)",
        "halvings(#)",
        "is_prime(#)",
        "low",
        "left",
        "not @",
        "sum(x * y for x, y in zip(@, @))",
        "len(subsets(@[:3]))",
        "table[#][-1]",
    ],
    lists: &[
        "xs",
        "[~, ?]",
        "@ + @",
        "@[#:]",
        "@[:-#]",
        "@[::-1]",
        "@[#:#:2]",
        "put(@, #, #)",
        "drop(@, -#)",
        "sorted(@)",
        "reversed(@)",
        "?..# % 6",
        "[x + # for x in @ if x != #]",
        "[i * x for i, x in enumerate(@)]",
        "@ if # else []",
        "@ * ?",
        "digits(#)",
        "divisors(# % 999)",
        "factors(#)",
        "primes(# % 30)",
        "indices($)",
        "@ or @",
    ],
    texts: &[
        "s",
        "\"ab\"",
        "$ + $",
        "$[#:]",
        "$[#]",
        "put($, #, \"é\")",
        "join([c for c in $ if c != \"a\"])",
    ],
    names: &["a", "b", "p"],
};

fn warmed_up(game: &Game) -> Mover {
    let mut mover = Mover::new(game);
    mover
        .generator
        .warm_up(u64::MAX, game, &Budget::unlimited());
    mover
}

#[test]
fn machine_code_agrees_with_the_plain_evaluator_on_values_errors_and_overflow() {
    let mut random = fastrand::Rng::with_seed(1);
    let budget = Budget::unlimited();
    let mut compiled = 0;
    for _ in 0..700 {
        let rule = pick(
            &mut random,
            &[
                "move #, #, @, $",
                "move a, b, [x + # for x in @ + @ + [0, 1, 2, 3, 4, 5] if x != #], s for k in 0..1",
                "move a, #, xs, s score # for k in @ if # != k",
                "move k, j, @, s for k in 0..# % 4 let j = # for u, w in [(1, 2), (0, b)] if w >= u",
                "split (#, b, xs, s), (a, #, @, s) if #",
                "move a, k, xs, s if a > 0 and a < 9 for k in 1..b % 9 / a",
            ],
        );
        let header = "param p = -3; param table = [[1], [2, 3]]; position a, b: int, xs: bag, s: text; def twice(v) = 2 * v; def halvings(v) = 0 if v < 1 else 1 + halvings(v / 2); let low = min(a, b); ";
        let text = header.to_owned()
            + &GRAMMAR.expand(
                &format!(
                    "{rule}; {}",
                    pick(&mut random, &["", "require a != 2 and 6 / (b - 4)"])
                ),
                3,
                &mut random,
            );
        let game = Game::parse("random", &text).unwrap();
        let mut mover = warmed_up(&game);
        compiled += usize::from(matches!(mover.generator.compilation(&game), Some(Ok(_))));
        for _ in 0..25 {
            let mut number = || {
                Value::from(
                    *random
                        .choice(&[0, 1, 2, 3, 5, 8, 1 << 32, i64::MAX as u64, 1 << 63])
                        .unwrap(),
                )
            };
            let mut items: Vec<Value> = vec![number(), 1.into(), 0.into()];
            let mut fields = vec![number(), number().minus(&4.into()), 0.into(), "aba".into()];
            items.truncate(random.usize(..4));
            items.sort();
            fields[2] = items.into();
            let position = Position(fields);
            let mut options = Options::default();
            let left = random.bool();
            let mut evaluator = Evaluator::new(&game, &budget);
            evaluator.left = left;
            let message = |fault: Fault| fault.into_error().summary();
            let expected = evaluator
                .list_moves(&position, usize::MAX)
                .map_err(message)
                .map(|steps| {
                    steps
                        .unwrap()
                        .into_iter()
                        .map(|step| (step.to, step.score))
                        .collect::<std::collections::BTreeSet<_>>()
                });
            let actual = mover
                .moves(&key::pack(&position), left, 1 << 30, &budget, &mut options)
                .map_err(message)
                .map(|()| {
                    let mut parts = options
                        .all_parts()
                        .map(|part| key::unpack(game.rules(), part));
                    let score = |at: usize| options.scores.get(at).cloned().unwrap_or(0.into());
                    let counts = options.part_counts().enumerate();
                    counts
                        .map(|(at, count)| (parts.by_ref().take(count).collect(), score(at)))
                        .collect()
                });
            assert_eq!(actual, expected, "{text}\nat {position}");
        }
    }
    assert!(compiled > 500, "only {compiled} were compiled");
}

#[test]
fn a_flattened_list_has_the_same_moves() {
    let budget = Budget::unlimited();
    let bag = "position hs: bag; move put(hs, i, h - k) for i, h in enumerate(hs) for k in 1..h; move [h - 1 for h in hs] if sum(hs[1:]) > 2";
    for game in [
        Game::named("staircase").unwrap(),
        Game::named("ring-coin").unwrap(),
        Game::parse("bag", bag).unwrap(),
    ] {
        let flat = flatten(&game, 3, None).unwrap().0;
        for position in (0..64).filter_map(|code| {
            game.position([vec![code % 4, code / 4 % 4, code / 16]])
                .ok()
        }) {
            let targets = |game: &Game, position: &Position| {
                let steps = Evaluator::new(game, &budget)
                    .list_moves(position, usize::MAX)
                    .unwrap()
                    .unwrap();
                steps
                    .iter()
                    .map(|step| step.to[0].integers())
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(
                targets(&flat, &Position(position.integers())),
                targets(&game, &position)
            );
        }
    }
}

#[test]
fn a_ray_is_recognised_however_it_is_spelled() {
    let read = |rule: &str| {
        let game = Game::parse("game", &format!("position a, b; move {rule}")).unwrap();
        shifts(&game, &[99, 99], &Budget::unlimited())
    };
    for rule in [
        "a - k, b - 2 * k for k in 1..min(a, b / 2)",
        "a - k, b - 2 * k for k in 1..max(a, b)",
        "a - k - 1, b - 2 * k - 2 if a > 0 for k in 0..a + b if k < a and 2 * k + 2 <= b",
        "t, b - 2 * k for t in 0..a - 1 let k = a - t",
        "a + k, b + k * 2 for k in -a..0 if k < 0",
    ] {
        assert_eq!(
            read(rule),
            Some(vec![Shift {
                offset: vec![1, 2],
                step: Some(vec![1, 2])
            }]),
            "{rule}"
        );
    }
    for rule in [
        "a - k, b for k in 1..a - 1",
        "a - k, b for k in 1..b",
        "a - k, b + k for k in 1..a",
        "a - 1, b if b",
    ] {
        assert_eq!(read(rule), None, "{rule}");
    }
}

#[test]
fn short_and_long_keys_are_packed_as_the_plain_evaluator_packs_them() {
    let text = "position n, xs: bag of int, ys: list, m
        move n + k, [x * k for x in xs] + [k], ys + ys, m for k in -1..2
        split (m, [x + 1 for x in xs], [], n), (0, ys, [y for y in ys if y != n], 63)";
    let game = Game::parse("game", text).unwrap();
    let budget = Budget::unlimited();
    let mut random = fastrand::Rng::with_seed(2);
    let mut plain = Evaluator::new(&game, &budget);
    let mut compiled = warmed_up(&game);
    compiled.generator.compilation(&game).unwrap().unwrap();
    for _ in 0..3000 {
        let top = random.choice([3, 32, 66]).unwrap();
        let mut options = Options::default();
        let mut list = || {
            (0..random.usize(..34))
                .map(|_| random.i64(0..top))
                .collect::<Value>()
        };
        let position = game
            .position([Value::Int(top - 3), list(), list(), 1.into()])
            .unwrap();
        compiled
            .moves(&key::pack(&position), true, 1 << 30, &budget, &mut options)
            .unwrap();
        let steps = plain.list_moves(&position, usize::MAX).unwrap().unwrap();
        let expected: Vec<Vec<u8>> = steps
            .iter()
            .flat_map(|step| &step.to)
            .map(key::pack)
            .collect();
        assert!(
            options.all_parts().eq(expected.iter().map(Vec::as_slice)),
            "{position}"
        );
        assert!(
            options
                .part_counts()
                .eq(steps.iter().map(|step| step.to.len()))
        );
    }
}

#[test]
fn a_clipped_loop_has_the_moves_of_a_loop_that_is_just_long_enough() {
    let mut random = fastrand::Rng::with_seed(3);
    let budget = Budget::unlimited();
    let mut clipped = 0;
    let grammar = Grammar {
        integers: &["k", "k * k", "? * k", "# * #", "# + ?", "# - ?", "# / 2"],
        ..GRAMMAR
    };
    for _ in 0..200 {
        let rule = pick(
            &mut random,
            &[
                "a - #, b for k in ?..TOP",
                "b, a - # for k in -?..TOP if k != b",
                "a + #, b - # for k in 1..TOP",
            ],
        );
        let text = format!(
            "position a, b; move {}",
            grammar.expand(rule, 1, &mut random)
        );
        let [long, short] =
            ["10**12", "99"].map(|top| Game::parse("random", &text.replace("TOP", top)).unwrap());
        let cut = clip(&long);
        if std::ptr::eq(cut.rules(), long.rules()) {
            continue;
        }
        for position in (0..64).map(|at| Position::of_numbers(&[at / 8, at % 8])) {
            let targets = |game: &Game| {
                let steps = Evaluator::new(game, &budget)
                    .list_moves(&position, usize::MAX)
                    .unwrap()
                    .unwrap();
                Vec::from_iter(steps.into_iter().map(|step| step.to))
            };
            assert_eq!(targets(&cut), targets(&short), "{text} at {position}");
        }
        clipped += 1;
    }
    assert!((50..190).contains(&clipped), "{clipped}");
}
