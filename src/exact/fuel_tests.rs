//! Work is counted alike on every run, and is kept when the fuel runs out.

use super::{Cell, Exact};
use crate::budget::{Budget, MILLION, Stop};
use crate::rules::{Fault, Game, Position, Value};

/// A question for each engine: the rules, the position, and whether only its outcome is wanted.
fn questions() -> Vec<(Game, Position, bool)> {
    let wythoff = "position a, b; move a - k, b for k in 1..a; move a, b - k for k in 1..b; move a - k, b - k for k in 1..a";
    let euclid = "position a, b; move a - k * b, b if b > 0 for k in 1..a / b; move b, a if a < b; move a - 1, b";
    let bag = "position xs: bag; move put(xs, i, x - k) for i, x in enumerate(xs) for k in 1..2";
    let squares = "position n; move n - k * k for k in 1..isqrt(n)";
    let grundy = "position n; split a, n - a for a in 1..(n - 1) / 2";
    let numbers = |numbers: &[i64]| Vec::from_iter(numbers.iter().map(|&n| Value::Int(n)));
    let piles = || vec![Value::from(numbers(&[9, 10, 11, 12, 13, 14]))];
    let questions = [
        (wythoff.to_owned(), numbers(&[900, 2500]), false),
        (squares.to_owned(), numbers(&[2_000_000]), true),
        (grundy.to_owned(), numbers(&[30_000]), false),
        (euclid.to_owned(), numbers(&[1500, 1400]), false),
        (bag.to_owned(), piles(), false),
        (format!("{bag}; misere"), piles(), true),
        (
            format!("{bag} ; move xs[1:] score xs[0] if xs"),
            piles(),
            false,
        ),
    ];
    let read = |(rules, fields, outcomes): (String, Vec<Value>, bool)| {
        let game = Game::parse("game", &rules).unwrap();
        let position = game.position(fields).unwrap();
        (game, position, outcomes)
    };
    questions.into_iter().map(read).collect()
}

/// The cell and its cost, with fuel that doubles from `first`.
fn in_rounds(question: &(Game, Position, bool), first: u64, budget: &Budget) -> (Cell, u64) {
    let (game, position, outcomes) = question;
    let whole = budget.with_fuel(20_000 * MILLION);
    let mut exact = Exact::new(game);
    for round in 0..24 {
        match exact.cell(position, *outcomes, &whole.with_fuel(first << round)) {
            Err(Fault::Stopped(Stop::Fuel)) => {}
            result => return (result.unwrap(), whole.spent()),
        }
    }
    panic!("no answer for {}", game.source().text)
}

#[test]
fn slices_of_fuel_give_the_same_answer_for_a_bounded_share_more_work() {
    for question in questions() {
        let rules = &question.0.source().text;
        let (whole, cost) = in_rounds(&question, 20_000 * MILLION, &Budget::unlimited());
        let (sliced, sliced_cost) = in_rounds(&question, 20_000, &Budget::unlimited());
        assert_eq!(sliced, whole, "{rules}");
        assert!(cost > MILLION, "{rules} took only {cost}");
        // Search has the slices that are too small for a table.
        assert!(
            sliced_cost < 8 * cost,
            "{rules}: {sliced_cost} against {cost}"
        );
    }
}

#[test]
fn the_count_is_the_same_for_any_threads_and_instruction_set() {
    for question in questions() {
        let expected = in_rounds(&question, MILLION, &Budget::unlimited().with_threads(1));
        for budget in Budget::unlimited().on_each_instruction_set() {
            let counted = in_rounds(&question, MILLION, &budget.with_threads(5));
            assert_eq!(counted, expected, "{}", question.0.source().text);
        }
    }
}

#[test]
fn a_table_that_the_fuel_cannot_fill_leaves_it_to_the_search() {
    let game = Game::parse("game", "position n; move n / k for k in 2..99 if n > 0").unwrap();
    let position = game.position([1_000_000_000]).unwrap();
    let budget = Budget::unlimited().with_fuel(3000 * MILLION);
    assert!(Exact::new(&game).cell(&position, false, &budget).is_ok());
}

#[test]
fn a_tiny_search_costs_little() {
    let game = Game::parse("game", "position n; move n - k for k in 1..3").unwrap();
    let budget = Budget::unlimited().with_fuel(MILLION / 10);
    let cell = Exact::new(&game).cell(&game.position([22]).unwrap(), false, &budget);
    assert_eq!(cell.unwrap(), Cell::Grundy(2.into()));
    assert!(budget.spent() > 5000);
}

#[test]
fn a_dear_last_mover_line_stops_among_the_options_of_one_position() {
    let rules = "param cells = [[i, i] for i in 1..200]; position a, b
        move x, b for x in 0..a - 1
        last mover wins if [a, b] in cells";
    let game = Game::parse("game", &rules.replace("  ", "")).unwrap();
    let position = game.position([30_000, 0]).unwrap();
    let budget = Budget::unlimited().with_fuel(20 * MILLION);
    let mut exact = Exact::new(&game);
    let outcome = exact.outcome(&[position.clone(), position], true, &budget);
    assert!(matches!(outcome, Err(Fault::Stopped(Stop::Fuel))));
    assert!(budget.spent() < 30 * MILLION, "{}", budget.spent());
}
