use std::cmp::Ordering;
use std::ops::Bound;

use fastrand::Rng;
use hashbrown::HashMap;

use super::*;
use crate::rules::joined;
use crate::solver::Player::{Left, Right};
use crate::{Budget, Failure};

/// Games as they are drawn, which nothing simplifies. Each is the place of its options.
#[derive(Default)]
struct Trees {
    options: Vec<[Vec<usize>; 2]>,
    wins: HashMap<(Vec<(usize, usize)>, usize), bool>,
}

impl Trees {
    /// Each game has earlier ones as options, and is no more than five moves long.
    fn drawn(random: &mut Rng, is_all_small: bool) -> Trees {
        let mut options = vec![[Vec::new(), Vec::new()]];
        for count in [4, 8, 10, 10, 8] {
            let earlier = options.len();
            for _ in 0..count {
                let sizes =
                    [0, 1].map(|_| random.usize(usize::from(is_all_small || earlier > 5)..4));
                options
                    .push(sizes.map(|size| (0..size).map(|_| random.usize(..earlier)).collect()));
            }
        }
        Trees {
            options,
            ..Trees::default()
        }
    }

    fn text(&self, game: usize) -> String {
        let [left, right] = self.options[game]
            .each_ref()
            .map(|list| joined(list.iter().map(|&own| self.text(own)), ","));
        format!("{{{left}|{right}}}")
    }

    fn values(&self) -> Vec<Canonical> {
        (0..self.options.len())
            .map(|game| value(&self.text(game)))
            .collect()
    }

    /// Whether a side wins a sum by starting. A part with 1 beside it has its sides exchanged.
    fn wins(&mut self, sum: Vec<(usize, usize)>, side: usize) -> bool {
        let key = (sum, side);
        if let Some(&wins) = self.wins.get(&key) {
            return wins;
        }
        let wins = key.0.iter().enumerate().any(|(place, &(game, flip))| {
            self.options[game][side ^ flip]
                .clone()
                .into_iter()
                .any(|option| {
                    let mut after = key.0.clone();
                    after[place].0 = option;
                    !self.wins(after, 1 - side)
                })
        });
        self.wins.insert(key, wins);
        wins
    }

    fn class(&mut self, sum: &[(usize, usize)]) -> OutcomeClass {
        OutcomeClass::of([0, 1].map(|side| self.wins(sum.to_vec(), side)))
    }
}

fn value(text: &str) -> Canonical {
    Canonical::parse(text, &Budget::unlimited()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn each_draw(mut test: impl FnMut(&mut Trees, &[Canonical], &mut Rng)) {
    for seed in 0..16 {
        let random = &mut Rng::with_seed(seed);
        let mut trees = Trees::drawn(random, seed % 4 == 0);
        let values = trees.values();
        test(&mut trees, &values, random);
    }
}

#[test]
fn order_agrees_with_playing_the_difference() {
    each_draw(|trees, values, _| {
        for (one, other) in
            (0..values.len()).flat_map(|one| (0..=one).map(move |other| (one, other)))
        {
            let order = match trees.class(&[(one, 0), (other, 1)]) {
                OutcomeClass::Left => Some(Ordering::Greater),
                OutcomeClass::Right => Some(Ordering::Less),
                OutcomeClass::Previous => Some(Ordering::Equal),
                OutcomeClass::Next => None,
            };
            let [one, other] = [&values[one], &values[other]];
            assert_eq!(one.partial_cmp(other), order, "{one} and {other}");
            assert_eq!(
                one == other,
                order == Some(Ordering::Equal),
                "{one} and {other}"
            );
        }
    });
}

#[test]
fn remote_nimbers_compare_as_they_play() {
    each_draw(|trees, values, _| {
        let first = trees.options.len();
        for heap in 0..9 {
            let smaller = Vec::from_iter(first..first + heap);
            trees.options.push([smaller.clone(), smaller]);
            for (game, own) in values.iter().enumerate() {
                let is_ahead = !trees.wins(vec![(game, 0), (first + heap, 0)], 1);
                assert_eq!(
                    *own >= Canonical::nimber(heap as u64),
                    is_ahead,
                    "{own} and *{heap}"
                );
            }
        }
    });
}

#[test]
fn a_tally_tells_only_what_the_total_does() {
    let mut told = 0;
    each_draw(|_, values, random| {
        let forms = &mut Forms::default();
        let all = Vec::from_iter(values.iter().map(|own| forms.import(own)));
        for _ in 0..60 {
            let [option, terms @ ..] = [0; 5].map(|_| all[random.usize(..all.len())]);
            let mut estimate = Tally::estimated(forms, &terms).unwrap();
            let mut exact = Tally::exact(forms, &terms).unwrap();
            for side in [Left, Right] {
                if let Some(wins) = estimate.wins_first(forms, side).unwrap() {
                    assert_eq!(exact.wins_first(forms, side), Ok(Some(wins)));
                }
                if estimate
                    .wins_after(forms, side, [terms[0], option])
                    .unwrap()
                {
                    assert_eq!(exact.wins_after(forms, side, [terms[0], option]), Ok(true));
                    told += 1;
                }
            }
        }
    });
    assert!(told > 200, "{told}");
}

#[test]
fn a_game_less_itself_is_zero() {
    each_draw(|_, values, random| {
        for own in values {
            let other = &values[random.usize(..values.len())];
            assert_eq!(own - own, 0.into(), "{own}");
            // Here the two are not seen to be each other's negatives.
            assert_eq!(own + other - own, *other, "{own} and {other}");
            assert_eq!(value(&format!("{own} - ({other}) - ({own})")), -other);
        }
    });
}

#[test]
fn the_value_of_a_sum_agrees_with_play() {
    each_draw(|trees, values, random| {
        for _ in 0..40 {
            let sum =
                Vec::from_iter((0..3).map(|_| (random.usize(..values.len()), random.usize(..2))));
            let terms = sum.iter().map(|&(game, flip)| {
                if flip == 1 {
                    -&values[game]
                } else {
                    values[game].clone()
                }
            });
            let total: Canonical = terms.clone().sum();
            assert_eq!(total.class(), trees.class(&sum), "{total}");
            assert_eq!(total, terms.reduce(|sum, term| sum + term).unwrap());
        }
    });
}

#[test]
fn what_is_written_reads_back() {
    let named = [
        "^",
        "^<2>",
        "^<5>",
        "^[2]",
        "^[6]",
        "Tiny(2)",
        "Tiny({3|1})",
        "^7*4",
        "+-1",
        "+-{{5|4},{6|3}|1}",
        "+-{0,^*,{1|0}}",
    ];
    let offsets = ["0", "*", "-3/4", "-1*", "2"].map(value);
    let is_read_back = |own: Canonical| assert_eq!(value(&own.to_string()), own);
    for (own, offset) in named
        .map(value)
        .iter()
        .flat_map(|own| offsets.iter().map(move |offset| (own, offset)))
    {
        let [plus, minus] = [offset + own, offset - own];
        is_read_back(value(&format!("+-{{{plus}}}")));
        is_read_back(value(&format!("{{{plus},{minus}|{own}}}")));
        is_read_back(plus);
        is_read_back(minus);
    }
    each_draw(|_, values, random| {
        for own in values {
            is_read_back(own.clone());
            is_read_back(own + &values[random.usize(..values.len())]);
            is_read_back(value(&format!("+-({own})")));
            // Far from 0, a game keeps its form inside a switch.
            is_read_back(value(&format!("+-({own} + 9)")));
            is_read_back(value(&format!(
                "+-({own} + 9, {} + 9)",
                values[random.usize(..values.len())]
            )));
        }
    });
}

#[test]
fn the_measures_obey_their_laws() {
    let budget = &Budget::unlimited();
    each_draw(|_, values, random| {
        for own in values {
            let other = &values[random.usize(..values.len())];
            let sum = own + other;
            assert_eq!(sum.mean(), &own.mean() + &other.mean(), "{own} and {other}");
            assert!(sum.temperature() <= own.temperature().max(other.temperature()));
            let tax = Dyadic::new(random.u8(..12).into(), 3);
            let cool = |game: &Canonical| game.cooled(&tax.clone().into(), budget).unwrap();
            assert_eq!(
                cool(&sum),
                cool(own) + cool(other),
                "{own} and {other} by {tax}"
            );
            for side in [Left, Right] {
                for [stop, temperature] in sum.thermograph().wall(side) {
                    assert_eq!(
                        sum.cooled(&temperature.into(), budget).unwrap().stop(side),
                        stop,
                        "{sum}"
                    );
                }
            }
            let weights = [own, other, &sum].map(|game| game.atomic_weight(budget).unwrap());
            if let [Some(own), Some(other), total] = weights {
                assert_eq!(total, Some(own + other), "{sum}");
            }
            let options = [Left, Right].map(|side| sum.options(side, budget).unwrap());
            let birthdays = options.iter().flatten().map(|option| option.birthday() + 1);
            assert_eq!(sum.birthday(), birthdays.max().unwrap_or_default(), "{sum}");
            assert_eq!(
                Canonical::of_options(&options[0], &options[1], budget).unwrap(),
                sum
            );
        }
    });
}

#[test]
fn the_simplest_number_has_the_earliest_birthday() {
    let grid = Vec::from_iter((-40..=40).map(|eighths| Dyadic::new(eighths.into(), 3)));
    let ends = || {
        grid[12..69]
            .iter()
            .step_by(2)
            .flat_map(|own| [Bound::Included(own), Bound::Excluded(own)])
    };
    for (low, high) in ends().flat_map(|low| ends().map(move |high| (low, high))) {
        let between = grid
            .iter()
            .filter(|own| std::ops::RangeBounds::contains(&(low, high), *own));
        let earliest = between.min_by_key(|&own| Canonical::from(own.clone()).birthday());
        assert_eq!(Dyadic::simplest(low, high).as_ref(), earliest);
    }
    let huge = "9".repeat(40);
    assert_eq!(value(&format!("{{{huge}|}} - {huge}")), 1.into());
    assert_eq!(
        value(&format!("{{0|1/{}}}", 1_u128 << 100)).to_string(),
        format!("1/{}", 1_u128 << 101)
    );
}

/// The figures are from the tests of CGSuite, by Aaron Siegel, and of cgt-tools.
#[test]
fn values_are_written_as_published() {
    for (typed, written) in [
        ("{0|*||*|||*||||*}", "^[4]"),
        ("{0,*|v}", "^<2>*"),
        ("^^^^^^+vvv*+^19*3+v14", "^8*2"),
        ("{5||3|1|||0||||0}", "Miny({5||3|1})"),
        ("+-1+-2+-3+-4", "+-{10|8||6|4|||4|2||0|-2}"),
        ("3 - 2 +- 6 - 7 +- 8 + 4", "{12|0||-4|-16}"),
        ("5 * {3||2|1}", "{12|||11||10,{11|10}|9Tiny({2|1})}"),
        ("{1v2*|1}", "1v3"),
        ("+-(1,1*)", "+-{1,1*}"),
    ] {
        assert_eq!(value(typed).to_string(), written);
    }
    let budget = &Budget::unlimited();
    let hot = value("{3||2*|1*}");
    assert_eq!(
        hot.cooled(&value("5/8"), budget).unwrap(),
        value("{19/8|17/8}")
    );
    assert_eq!(hot.heated(&value("*"), budget).unwrap(), value("{3*||2|1}"));
    assert_eq!(
        value("{^^*|*,v}").atomic_weight(budget).unwrap(),
        Some(value("1/2"))
    );
    assert_eq!(
        value("{^2,{^|*}|*}").atomic_weight(budget).unwrap(),
        Some(value("1"))
    );
}

#[test]
fn a_bad_expression_is_refused_with_its_place() {
    let nested = "{".repeat(100_000);
    for (text, place) in [
        ("{1|0|2}", 4..5),
        ("1/3", 0..3),
        ("{1,2}", 0..5),
        ("1 +", 3..3),
        ("2 3", 2..3),
        ("^[0]", 3..4),
        ("{1|x}", 3..4),
        (&nested, 1000..1001),
    ] {
        let Err(Failure::Invalid(error)) = text.parse::<Canonical>() else {
            panic!("{text} is read");
        };
        assert_eq!(error.place(), Some(place), "{}", error.message());
    }
    let budget = Budget::unlimited().with_fuel(1 << 30);
    for text in [
        "^999999999 + {1|0}",
        "*999999999 + {1|0}",
        "99999999999 * {2||1|0}",
        &["1e300000"; 200].join(" - "),
    ] {
        assert!(
            matches!(Canonical::parse(text, &budget), Err(Failure::Unknown(_))),
            "{text}"
        );
    }
}

#[test]
fn any_text_is_read_or_refused() {
    let pieces = [
        "{", "}", "|", "||", ",", "+", "-", "+-", "^", "v", "*", "0", "2", "1/2", "(", ")", "[2]",
        "<3>", "Tiny", " ", "／", "↑",
    ];
    let random = &mut Rng::with_seed(5);
    let mut read = 0;
    for _ in 0..30_000 {
        let text = String::from_iter(
            (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]),
        );
        match Canonical::parse(&text, &Budget::unlimited().with_fuel(1 << 22)) {
            Ok(own) => read += usize::from(value(&own.to_string()) == own),
            Err(failure) => assert!(!failure.to_string().is_empty()),
        }
    }
    assert!(read > 1500, "{read}");
}
