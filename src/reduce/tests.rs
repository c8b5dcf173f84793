use std::collections::BTreeSet;

use super::*;
use crate::random_rules::{Plain, linear_game, pick};
use crate::{Player, Solver};

fn moves(game: &Game, parts: &[Position], mover: Player) -> Vec<Move> {
    let left = mover == Player::Left;
    let moves = Solver::new(game).moves(parts, left, usize::MAX, &Budget::unlimited());
    moves.unwrap().unwrap()
}

/// What the plain evaluator makes of a question: its value, or else its outcome.
fn worth(game: &Game, parts: &[Position]) -> String {
    let mut plain = Plain::new(game);
    match game.rules().scores() {
        true => plain.value(&parts[0]).to_string(),
        false => format!("{:?}", plain.outcomes(parts)[&(parts.to_vec(), true)]),
    }
}

/// Compares the outcome and the moves of a question with those of its simpler form.
fn is_reduced_faithfully<R: Reduction>(question: &Instance) -> bool {
    let Some((reduction, parts)) = R::of(question) else {
        return false;
    };
    let game = &question.game;
    let Some(simpler) = reduction.simplify(game) else {
        return false;
    };
    let context = format!("{} at {:?}", game.source().text, question.parts);
    let own = moves(game, &question.parts, question.mover);
    let carried: Vec<Move> = moves(&simpler, &parts, Player::Left)
        .into_iter()
        .map(|made| reduction.carry_back(question, made, &Budget::unlimited()))
        .collect::<Option<_>>()
        .expect(&context);
    for made in &carried {
        let is_same = |own: &Move| (&own.to, &own.points) == (&made.to, &made.points);
        assert!(own.iter().any(is_same), "{context}: {made:?}");
    }
    let worths = |moves: &[Move]| {
        BTreeSet::from_iter(
            moves
                .iter()
                .map(|made| (worth(game, &made.to), made.points.clone())),
        )
    };
    if !game.rules().partisan {
        assert_eq!(worths(&own), worths(&carried), "{context}");
    }
    if question.mover == Player::Left {
        assert_eq!(
            worth(game, &question.parts),
            worth(&simpler, &parts),
            "{context}"
        );
    }
    true
}

#[test]
fn a_slice_and_a_side_keep_the_moves_and_the_outcome() {
    let mut random = fastrand::Rng::with_seed(31);
    let mut counts = [0; 2];
    for _ in 0..200 {
        let extras = [
            "",
            "misere",
            "last mover loses if a == b",
            "move a - 1, b if left",
            "move a, b / 2 if right and b",
        ];
        let game = linear_game(&mut random, &extras);
        let mover = if game.rules().partisan && random.bool() {
            Player::Right
        } else {
            Player::Left
        };
        let question = Instance {
            mover,
            ..Instance::of(
                &game,
                Position::of_numbers(&[random.i64(0..6), random.i64(0..6)]),
            )
        };
        counts[0] += usize::from(is_reduced_faithfully::<Slice>(&question));
        counts[1] += usize::from(is_reduced_faithfully::<Side>(&question));
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_tuple_keeps_the_moves_and_the_outcome() {
    let mut random = fastrand::Rng::with_seed(32);
    let rules = [
        "move put(xs, i, t) for i, x in enumerate(xs) for t in 0..x - 1",
        "move [x - 1 for x in xs]",
        "move put(xs, 0, xs[0] / 2) if xs[0] > min(xs)",
        "move [xs[-1] - 1] + xs[:-1]",
    ];
    let mut count = 0;
    for _ in 0..80 {
        let [kind, first, second] =
            [&["list", "bag"][..], &rules, &rules].map(|choices| pick(&mut random, choices));
        let game =
            Game::parse("random", &format!("position xs: {kind}; {first}; {second}")).unwrap();
        let items: Vec<i64> = (0..random.usize(1..4)).map(|_| random.i64(0..4)).collect();
        count += usize::from(is_reduced_faithfully::<Tuple>(&Instance::of(
            &game,
            game.position([items]).unwrap(),
        )));
    }
    assert!(count > 40, "{count}");
}

fn counted_question(rules: &str, items: Vec<i64>) -> Instance {
    let game = Game::parse("random", rules).expect(rules);
    Instance::of(&game, game.position([items]).unwrap())
}

#[test]
fn counts_keep_the_moves_and_the_outcome() {
    let mut random = fastrand::Rng::with_seed(33);
    let moves = [
        "move drop(xs, i), s for i in indices(xs)",
        "move drop(xs, i), s + x for i, x in enumerate(xs)",
        "move xs[:i] + xs[i + 1:], 2 * s + xs[i] for i in 0..len(xs) - 1 if (s + xs[i]) % 3",
        "move drop(xs, i), s for i, x in enumerate(xs) if x > 4 or len(xs) % 2",
        "move drop(xs, i), x % 2 for i, x in enumerate(xs) if x % 2 != s % 2",
        "move put(xs, i, 0), s for i, x in enumerate(xs) if x > 5",
        "move put(xs, i, x % 2 - 1), s for i, x in enumerate(xs) if x > 6",
        "move drop(xs, i), s + 1 if left for i, x in enumerate(xs) if x % 2",
    ];
    let endings = [
        "",
        "misere",
        "last mover loses if s % 3 == 2",
        "last mover wins if sum(xs) % 3 == 1 and len(xs) < 4",
        "last mover wins if all([x % 2 for x in xs])",
        "last mover loses if 7 not in xs and len([x for x in xs if x < 3]) == 1",
        "last mover wins if s > 9",
    ];
    let mut count = 0;
    for _ in 0..120 {
        let [first, second, ending] =
            [&moves[..], &moves, &endings].map(|choices| pick(&mut random, choices));
        let rules = format!("position xs: bag, s = 0; {first}; {second}; {ending}");
        let choices: Vec<i64> = (0..3).map(|_| random.i64(0..10)).collect();
        let items = (0..8).map(|_| choices[random.usize(..3)]).collect();
        count += usize::from(is_reduced_faithfully::<Counts>(&counted_question(
            &rules, items,
        )));
    }
    assert!(count > 90, "{count}");
}

#[test]
fn rules_that_read_the_order_or_whole_items_are_not_counted() {
    for rule in [
        "move drop(xs, i) for i in indices(xs) if i % 2",
        "move drop(xs, i) for i in indices(xs) if xs[0] % 2",
        "move drop(xs, i) for i, x in enumerate(xs) if x == max(xs)",
        "move drop(xs, i) for i, x in enumerate(xs) if x % 2; last mover wins if sum(xs) == 9",
        "move drop(xs, i) for i, x in enumerate(xs) if count(xs, x) % 2",
        "move xs[1:]",
    ] {
        let question = counted_question(&format!("position xs: list; {rule}"), (0..12).collect());
        assert!(Counts::of(&question).is_none(), "{rule}");
    }
}

#[test]
fn equal_parts_cancel_in_normal_play_alone() {
    let mut random = fastrand::Rng::with_seed(34);
    let splits = [
        "split *([n / 2] * k) if n > 0 and n % 2 == 0",
        "split *(k * [n - 3, n / 3]) if n > 0",
        "split *([n / d] * d), 1 for d in 2..n if n % d == 0",
    ];
    let mut count = 0;
    for _ in 0..60 {
        let split = pick(&mut random, &splits);
        let extra = pick(
            &mut random,
            &["", "require n != 3", "misere", "last mover wins if n == 1"],
        );
        let k = random.i64(4..8);
        let text = format!("param k = {k}; position n; move n - 1; {split}; {extra}");
        let game = Game::parse("random", &text).unwrap();
        let position = Position::of_numbers(&[random.i64(4..14)]);
        let question = Instance::of(&game, position.clone());
        let reduced = Pairs::of(&question);
        assert_eq!(reduced.is_some(), game.rules().has_grundy(), "{text}");
        let Some((pairs, parts)) = reduced else {
            continue;
        };
        let simpler = pairs.simplify(&game).unwrap();
        let value = |game| Plain::new(game).value(&position);
        assert_eq!(value(&game), value(&simpler), "{text} at {position}");
        let carried = moves(&simpler, &parts, Player::Left).into_iter();
        let carried = carried.map(|made| pairs.carry_back(&question, made, &Budget::unlimited()));
        let own = moves(&game, &parts, Player::Left);
        assert!(
            carried.into_iter().all(|made| own.contains(&made.unwrap())),
            "{text}"
        );
        assert!(Pairs::of(&Instance::of(&simpler, position)).is_none());
        count += 1;
    }
    assert!(count > 15);
}
