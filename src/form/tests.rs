use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::budget::Budget;
use crate::random_rules::respell::respellings;
use crate::random_rules::{Grammar, pick};
use crate::rules::{Evaluator, Position, Rules, Value};

const INTEGERS: &[&str] = &[
    "~",
    "?",
    "# + #",
    "# - #",
    "# - ?",
    "# * #",
    "? * #",
    "-#",
    "# / 3",
    "# / -2",
    "# / #",
    "# % 2",
    "# % -3",
    "# % #",
    "# ** 2",
    "2 ** (# % 5 - 1)",
    "# >> 1",
    "# << (# % 3)",
    "# & #",
    "# | #",
    "xor(#, #, 3)",
    "min(#, #)",
    "max(#, #, ?)",
    "abs(#)",
    "isqrt(#)",
    "bit_length(#)",
    "popcount(#)",
    "ctz(#)",
    "# < # <= #",
    "# == #",
    "# != ?",
    "# if # else #",
    "# and #",
    "# or #",
    "not #",
    "twice(#)",
];

const WITH_LISTS: &[&str] = &[
    "# in @",
    "len(@)",
    "sum(@)",
    "@[#]",
    "@[-1]",
    "min(@)",
    "@ == @",
    "@ < @",
    "len($)",
    "fall(# % 4)",
    "count($, \"x\")",
    "# if @ else #",
];

const GRAMMAR: Grammar<'static> = Grammar {
    integers: INTEGERS,
    lists: &[
        "[~, ?]",
        "xs",
        "@ + @",
        "@[1:]",
        "?..(# % 5)",
        "sorted(@)",
        "@ * 2",
        "put(@, ?, #)",
        "[x + # for x in @ if x > ?]",
        "@ or @",
        "indices(@)",
    ],
    texts: &["\"xy\"", "\"\"", "$ + $", "$[?]"],
    names: &["a", "b", "p"],
};

const HEADER: &str = "param p = 2; param xs = [3, 0, 2]; position a, b: int; def twice(x) = x + x; \
    def fall(x) = 1 if x == 0 else 2 * fall(x - 1)";

fn game(statements: &str) -> Game {
    Game::parse("random", &format!("{HEADER}\n{statements}")).expect(statements)
}

fn positions() -> impl Iterator<Item = Position> {
    (0..7).flat_map(|a| (-3..5).map(move |b| Position::of_numbers(&[a, b])))
}

fn value(game: &Game, expr: &Expr, position: &Position) -> Option<Value> {
    let budget = Budget::unlimited();
    let mut evaluator = Evaluator::new(game, &budget);
    evaluator.enter(&position.0);
    evaluator.eval(expr).ok()
}

fn random_expr(game: &Game, grammar: &Grammar<'_>, random: &mut Rng) -> (String, Expr) {
    let text = grammar.expand("#", 3, random);
    let expr = game.expression("random", &text).unwrap().expr;
    (text, expr)
}

#[test]
fn a_raised_term_has_the_value_of_its_expression_and_each_error_is_a_hazard() {
    let mut random = Rng::with_seed(1);
    let game = game("split");
    let form = Positions::of(&game).unwrap();
    let raiser = Raiser::new(&game);
    let integers = [INTEGERS, WITH_LISTS].concat();
    let grammar = Grammar {
        integers: &integers,
        ..GRAMMAR
    };
    for _ in 0..1000 {
        let (text, expr) = random_expr(&game, &grammar, &mut random);
        let lowered = form.term(&expr).unwrap();
        let raised = raiser.term(&lowered.value);
        for position in positions() {
            let holds =
                |condition: &Condition| value(&game, &raiser.condition(condition), &position);
            let strikes = |hazard: &Hazard| {
                hazard.has(&mut |atom| matches!(atom, Atom::Item(_)))
                    || holds(&hazard.path) != Some(0.into())
                        && holds(&hazard.needs) != Some(1.into())
            };
            match value(&game, &expr, &position) {
                None => assert!(lowered.hazards.iter().any(strikes), "{text} at {position}"),
                own => assert_eq!(
                    value(&game, &raised, &position),
                    own,
                    "{text} at {position}"
                ),
            }
        }
    }
}

#[test]
fn the_bounds_and_gains_of_the_analysis_hold() {
    let mut random = Rng::with_seed(2);
    let game = game("split");
    let form = Positions::of(&game).unwrap();
    let covers = |range: &elimination::Interval, number: Value| {
        let number = number.big();
        range.low <= number && (range.high.is_none() || number <= range.high)
    };
    let mut bounded = 0;
    for _ in 0..800 {
        let [(text, expr), (guard_text, guard)] =
            [(); 2].map(|()| random_expr(&game, &GRAMMAR, &mut random));
        let term = form.term(&expr).unwrap().value;
        let facts = form.facts.with([form.condition(&guard).unwrap().value]);
        let range = facts.range(&term);
        let gain = facts.gain(&term, &Atom::Field(0));
        bounded += usize::from(range.as_ref().is_some_and(|range| range.low.is_some()));
        let guarded = |position: &Position| {
            value(&game, &guard, position).filter(Value::is_true)?;
            value(&game, &expr, position)
        };
        for position in positions() {
            let Some(here) = guarded(&position) else {
                continue;
            };
            let context = || format!("{text} if {guard_text} at {position}");
            assert!(
                range
                    .as_ref()
                    .is_some_and(|range| covers(range, here.clone())),
                "{}",
                context()
            );
            let next = Position(vec![position.0[0].plus(&1.into()), position.0[1].clone()]);
            if let Some(there) = guarded(&next) {
                assert!(covers(&gain, there.minus(&here)), "{}", context());
            }
        }
    }
    assert!(bounded > 300, "{bounded}");
}

/// `None` where the rules have an error.
fn targets(game: &Game, position: &Position) -> Option<BTreeSet<(Vec<Position>, Value)>> {
    let budget = Budget::unlimited();
    let steps = Evaluator::new(game, &budget).list_moves(position, usize::MAX);
    Some(
        steps
            .ok()??
            .into_iter()
            .map(|step| (step.to, step.score))
            .collect(),
    )
}

#[test]
fn raised_rules_have_the_same_moves_and_hide_no_error() {
    let rules = [
        "move a - k, # for k in (# % 4)..min(#, 9) if #",
        "move # - k * k, b + k if # for k in -?..a if (k + ?) ** 2 <= # and 3 * k <= #",
        "move # - 2 * k + j, j for k in 0..a for j in k - ?..(# % 6) if j + k != #",
        "split (k, b), (a - k - ?, #) for k in 0..a let j = # if j <= k",
        "move a - k, b score # for k in [1, #, b] if k == # or #",
        "move min(a, k + #), b - k / 2 for k in b..b + ? if 2 * k == # + b",
        "move (a - ?, #) if # if #",
        "move a - x, y for x, y in [[1, #], [?, b]]",
    ];
    let mut random = Rng::with_seed(3);
    let mut raised_count = 0;
    for round in 0..600 {
        let require = pick(&mut random, &["", "", "require a >= b", "require b != 0"]);
        let rule = GRAMMAR.expand(pick(&mut random, &rules), 1 + round % 2, &mut random);
        let text = format!("{require}\n{rule}");
        let game = game(&text);
        let form = Form::of(&game, 4 * (round % 3)).unwrap();
        let with_moves = |moves: Vec<Rule>| {
            let rules = game.rules().clone();
            let slots = rules.slots + 2;
            game.with_rules(Rules {
                moves,
                slots,
                ..rules
            })
        };
        let raised = form
            .moves
            .iter()
            .map(|own| own.raise(&game, &form.positions.facts));
        let raised = raised.collect::<Option<_>>().map(with_moves);
        let unchecked = with_moves(
            form.moves
                .iter()
                .filter_map(|own| own.rule(&game))
                .collect(),
        );
        raised_count += usize::from(raised.is_some());
        for position in positions().filter(|own| game.position(own.0.clone()).is_ok()) {
            let Some(expected) = targets(&game, &position) else {
                assert!(form.hazards().next().is_some(), "{text} at {position}");
                continue;
            };
            let found = match &raised {
                Some(raised) => targets(raised, &position),
                None => targets(&unchecked, &position).or(Some(expected.clone())),
            };
            assert_eq!(found, Some(expected), "{text} at {position}");
        }
    }
    assert!(raised_count > 240, "{raised_count}");
}

#[test]
fn respelled_rules_have_the_same_form_and_shapes() {
    let mut random = Rng::with_seed(4);
    let budget = Budget::unlimited();
    let describe = |game: &Game| {
        let form = Form::with_values(game, 16).unwrap();
        let corner = vec![99; game.rules().fields.len()];
        format!(
            "{:?}\n{:?}\n{:?}\n{:?}",
            Vec::from_iter(form.moves.iter().map(Move::meaning)),
            HeapRules::of(game, 99, &budget),
            shifts(game, &corner, &budget),
            TakeLimit::of(game).map(|limit| limit.at(&corner)),
        )
    };
    for _ in 0..300 {
        let texts = respellings(&mut random);
        let [first, second] = texts
            .each_ref()
            .map(|text| Game::parse("random", text).unwrap());
        assert!(
            describe(&first) == describe(&second),
            "{}\n\n{}",
            texts[0],
            texts[1]
        );
    }
}

#[test]
fn formulas_are_the_same_up_to_algebra_but_not_up_to_errors() {
    let game = game("let gap = a - b; split");
    let are_same = |first, second| {
        let [first, second] = [first, second].map(|text| game.expression("", text).unwrap().expr);
        same_formula(&game, &first, &second)
    };
    assert!(are_same("5 * gap ** 2", "(b - a) * (b - a) * 5"));
    assert!(are_same("a % (p + 1) == 0", "not (a + 3) % 3"));
    assert!(are_same("a - a / 2", "(a + 1) / 2"));
    assert!(are_same("a % 2 == 1", "a % 2 != 0"));
    assert!(!are_same("a % 3", "a % 4"));
    assert!(!are_same("a / b - a / b", "0"));
}

#[test]
fn a_bounding_box_follows_the_requires_and_the_extra_condition() {
    let ends = |rules: &str, extra: &str| {
        let game = Game::parse("game", rules).unwrap();
        let extra = game.expression("when", extra).unwrap().expr;
        bounding_box(&game, Some(&extra)).map(|ranges| format!("{ranges:?}"))
    };
    let pair = "position a, b; require a <= b <= 1; split";
    assert_eq!(ends(pair, "1").unwrap(), "[0..=1, 0..=1]");
    let heap = "position n: int; split";
    assert_eq!(
        ends(heap, "n == 92679 and moves > 0").unwrap(),
        "[92679..=92679]"
    );
    assert_eq!(
        ends(heap, "n in [4, -7] or abs(n) < 6").unwrap(),
        "[-7..=5]"
    );
    assert_eq!(ends(heap, "n < 5"), None);
    assert_eq!(ends(heap, "n == 1 or loses"), None);
}
