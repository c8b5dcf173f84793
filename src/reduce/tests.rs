use super::*;
use crate::Player;
use crate::random_rules::{Plain, linear_game, pick};

/// Compares the outcome and the options of a question with those of its simpler form.
fn is_reduced_faithfully<R: Reduction>(question: &Instance) -> bool {
    let Some((reduction, parts)) = R::of(question) else {
        return false;
    };
    let Some(simpler) = reduction.simplify(&question.game) else {
        return false;
    };
    let text = &question.game.source().text;
    let left = question.mover == Player::Left;
    let [own, other] = [&question.game, &simpler].map(Plain::new);
    let restored = |parts: Vec<Position>| {
        Vec::from_iter(parts.into_iter().map(|part| reduction.restore(part)))
    };
    let options =
        |plain: &Plain<'_>, parts, left, restore: &dyn Fn(Vec<Position>) -> Vec<Position>| {
            let options = plain.options(parts, left)?.into_iter();
            Ok::<_, bool>(std::collections::BTreeSet::from_iter(
                options.map(|(next, points)| (restore(next), points)),
            ))
        };
    assert_eq!(restored(parts.clone()), question.parts, "{text}");
    assert_eq!(
        options(&own, &question.parts, left, &|next| next),
        options(&other, &parts, true, &restored),
        "{text}"
    );
    if left {
        let outcome =
            |plain: &Plain<'_>, parts: &[Position]| plain.outcomes(parts)[&(parts.to_vec(), true)];
        assert_eq!(
            outcome(&own, &question.parts),
            outcome(&other, &parts),
            "{text}"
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
