use std::sync::Arc;

use super::feature::{Datum, Feature, Operation, Pick, Reader};
use super::mask::SAMPLES;
use super::vocabulary::graphs::View;
use super::vocabulary::lists::{MEASURES, Selection, TRANSFORMS, balanced};
use super::vocabulary::numbers::{BINARY, PICKING, PREDICATES, UNARY};
use super::vocabulary::sources::Source;
use super::{Family, Framing};
use crate::pattern::structure::{Spelling, Structure, Topology};
use crate::pattern::{Instance, Phrase};
use crate::rules::{Cmp, Kind};
use crate::{Budget, Game, Player, Value};

/// Every word of the vocabulary, applied to the fields of `position xs, ys, a, b`.
fn every_word() -> Vec<Feature> {
    let [xs, ys, a, b] = [0, 1, 2, 3]
        .map(|field| Arc::new(Feature::Source(Source::Formula(Kind::Field(field).into()))));
    let mut features = Vec::new();
    let mut add = |operation, operands: &[&Arc<Feature>]| {
        features.push(Feature::Applied(
            operation,
            operands.iter().copied().cloned().collect(),
        ));
    };
    for word in &UNARY {
        add(Operation::Unary(word), &[&a]);
        add(Operation::Map(word), &[&xs]);
    }
    for word in &BINARY {
        add(Operation::Binary(word), &[&a, &b]);
        add(Operation::MapWith(word), &[&xs, &b]);
        add(Operation::Zip(word), &[&xs, &ys]);
        add(
            Operation::Fold {
                step: word,
                then: Some(&UNARY[0]),
            },
            &[&xs],
        );
    }
    for word in &PREDICATES {
        add(Operation::Is(word), &[&a]);
    }
    for word in &TRANSFORMS {
        add(
            Operation::Transform(word),
            &[&xs, &b][..1 + usize::from(word.takes_number)],
        );
    }
    for word in &MEASURES {
        add(
            Operation::Measure(word),
            &[&xs, &b][..1 + usize::from(word.takes_number)],
        );
    }
    for selection in Selection::ALL {
        for word in &PREDICATES[..PICKING] {
            add(Operation::Select(selection, Pick::Is(word)), &[&xs]);
            add(Operation::Select(selection, Pick::IsNot(word)), &[&xs]);
        }
        add(
            Operation::Select(selection, Pick::Versus(Cmp::Le)),
            &[&xs, &a],
        );
    }
    add(Operation::Compare(Cmp::Gt), &[&a, &b]);
    add(
        Operation::Among {
            modulus: 7,
            residues: 0b1_0110,
        },
        &[&a],
    );
    add(Operation::Gather, &[&xs, &ys]);
    features
}

fn two_lists() -> Game {
    Game::parse(
        "words",
        "position xs: list of int, ys: list of int, a: int, b: int; split",
    )
    .unwrap()
}

#[test]
fn each_word_has_the_value_of_its_printed_formula() {
    let game = two_lists();
    let budget = Budget::unlimited();
    let mut random = fastrand::Rng::with_seed(3);
    let mut compared = 0;
    for feature in every_word() {
        let Some(expr) = feature.expr() else { continue };
        let text = game.rules().print(&expr);
        let printed = game.expression("the formula", &text).unwrap().expr;
        for _ in 0..150 {
            let least = if random.bool() { 0 } else { -4 };
            let length = random.usize(..7);
            let mut list = || Value::from_iter((0..length).map(|_| random.i64(least..7)));
            let fields = [
                list(),
                list(),
                random.i64(least..40).into(),
                random.i64(least..6).into(),
            ];
            let instance = Instance::of(&game, game.position(fields).unwrap());
            let Some(own) = Reader::new(&instance, &budget).datum(&feature).cloned() else {
                continue;
            };
            let by_formula = instance
                .evaluate(&printed, &budget)
                .and_then(|value| Datum::of(&value));
            assert_eq!(Some(own), by_formula, "{text} at {}", instance.parts[0]);
            compared += 1;
        }
    }
    assert!(compared > 20_000, "{compared}");
}

#[test]
fn words_on_columns_agree_with_words_on_one_number() {
    let mut random = fastrand::Rng::with_seed(4);
    let [first, second] = [-9, 1].map(|least| [(); SAMPLES].map(|()| random.i64(least..50)));
    for word in &BINARY {
        let mut all = [0; SAMPLES];
        assert!((word.apply_all)(&first, &second, &mut all));
        for sample in 0..SAMPLES {
            assert_eq!(
                (word.apply)(first[sample].into(), second[sample].into()),
                Some(all[sample].into()),
                "{}",
                word.name
            );
        }
    }
    for word in &PREDICATES {
        let mask = (word.mask)(&first);
        assert!(
            (0..SAMPLES).all(|sample| mask.has(sample) == (word.holds)(first[sample].into())),
            "{}",
            word.name
        );
    }
}

#[test]
fn each_word_can_be_said() {
    let words = UNARY
        .iter()
        .map(|word| word.name)
        .chain(BINARY.iter().map(|word| word.name));
    let mut names: Vec<&str> = words
        .chain(
            PREDICATES
                .iter()
                .flat_map(|word| [word.name, word.opposite]),
        )
        .collect();
    names.extend(
        TRANSFORMS
            .iter()
            .map(|word| word.name)
            .chain(MEASURES.iter().map(|word| word.name)),
    );
    names.extend(Selection::ALL.map(Selection::name));
    for topology in [Topology::Tree, Topology::Any] {
        for spelling in [Spelling::Neighbours, Spelling::Successors] {
            for (view, _) in View::all(&Structure {
                spelling,
                first: 0,
                topology,
            }) {
                names.push(view.name());
                names.extend(if let View::Fold(fold) = view {
                    fold.names().to_vec()
                } else {
                    Vec::new()
                });
            }
        }
    }
    let operands = ["x", "y", "z"].map(|name| Phrase::Printed(name.into()));
    for name in names {
        assert!(Phrase::spelled(name, &operands).is_some(), "{name}");
    }
    let game = two_lists();
    for feature in every_word() {
        assert!(!feature.phrase(&game).to_string().contains('{'));
    }
}

#[test]
fn a_balanced_list_lowers_few_items_and_balances_every_bit() {
    let mut random = fastrand::Rng::with_seed(5);
    for modulus in (2..6).cycle().take(400) {
        let list: Vec<i64> = (0..random.usize(1..9))
            .map(|_| random.i64(0..200))
            .collect();
        let after = balanced(&list, modulus);
        assert!(
            list.iter()
                .zip(&after)
                .all(|(before, after)| after <= before)
        );
        assert!(
            list.iter()
                .zip(&after)
                .filter(|(before, after)| after < before)
                .count()
                < modulus
        );
        assert!(
            (0..8).all(
                |bit| after.iter().filter(|&&item| item >> bit & 1 == 1).count() % modulus == 0
            )
        );
    }
}

#[test]
fn miniatures_keep_what_is_true_of_the_question() {
    let rules = "param adj = [[1], [0]]; param marks = [1]; param k = 2; param total = k + len(marks); position v; start 0; split";
    let path: Vec<Vec<i64>> = (0..40)
        .map(|v| {
            [v - 1, v + 1]
                .into_iter()
                .filter(|u| (0..40).contains(u))
                .collect()
        })
        .collect();
    let game = Game::parse("tree", rules)
        .unwrap()
        .with_param("adj", path)
        .unwrap();
    let game = game
        .with_param("marks", Vec::from_iter((1..30).map(|mark| 1000 * mark)))
        .unwrap()
        .with_param("k", 500)
        .unwrap();
    let budget = Budget::unlimited();
    let question = Instance::opening(&game, Player::Left, &budget).unwrap();
    let family = Family::new(Framing::Broad, &[question], &budget).unwrap();
    let mut random = fastrand::Rng::with_seed(6);
    let size = super::draw::Size {
        level: 4,
        stretch: None,
    };
    let drawn: Vec<Instance> = (0..200)
        .filter_map(|_| family.draw(size, None, &mut random, &budget))
        .collect();
    assert!(drawn.len() > 100);
    for instance in drawn {
        let [adj, marks, k, total] = &instance.game.params[..] else {
            panic!("four params")
        };
        let ends: usize = adj.items().filter_map(|row| row.len()).sum();
        assert_eq!(ends, 2 * (adj.len().unwrap() - 1), "{adj} is no tree");
        assert!(
            Vec::from_iter(marks.items()).is_sorted_by(|a, b| a < b),
            "{marks}"
        );
        assert_eq!(*total, k.plus(&marks.len().unwrap().into()));
    }
}

#[test]
fn factorising_a_long_list_stops_with_the_fuel() {
    let word = UNARY.iter().find(|word| word.name == "prime-factors");
    let operation = Operation::Map(word.unwrap());
    let budget = Budget::unlimited().with_fuel(1_000_000);
    let short = operation.apply(&[&Datum::List(vec![12, 7])], &budget);
    assert_eq!(short, Some(Datum::List(vec![3, 1])));
    let long = Datum::List(vec![999_999_937 * 999_999_929; 100_000]);
    assert_eq!(operation.apply(&[&long], &budget), None);
}

#[test]
fn the_inversions_of_a_long_list_are_counted_by_halves() {
    let word = MEASURES.iter().find(|word| word.name == "inversions");
    let mut random = fastrand::Rng::with_seed(3);
    let list: Vec<i64> = (0..3001).map(|_| random.i64(0..500)).collect();
    let below = |(at, item): (usize, &i64)| list[at..].iter().filter(|next| *next < item).count();
    let pairs: usize = list.iter().enumerate().map(below).sum();
    assert_eq!((word.unwrap().apply)(&list, 0), Some(pairs as i128));
}

#[test]
fn only_play_that_grows_without_end_runs_away() {
    let runs_away = |rules: &str| {
        let game = Game::parse("game", &format!("position a, b; {rules}")).unwrap();
        let start = Instance::of(&game, game.position([1, 5]).unwrap());
        super::runaway::runs_away(&start, &Budget::unlimited().with_fuel(4_000_000))
    };
    let raise = "move a + 1, b; move a, b + 1; last mover loses if";
    assert!(runs_away(&format!("{raise} a ** b >= 23")));
    assert!(!runs_away(&format!("{raise} a * b >= 90")));
    assert!(!runs_away("move (a + 1) % 70, b; move a, (b + 1) % 70"));
}
