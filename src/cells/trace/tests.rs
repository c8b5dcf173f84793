//! The local moves of random rules against the plain evaluator, along random play.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::budget::{Budget, MILLION};
use crate::cells::layout::{Cell, Layout, Letter};
use crate::cells::reading::Reading;
use crate::random_rules::{Grammar, pick};
use crate::rules::{Evaluator, Game, Position, Value};

/// The field is `s`, and `i` is a small number.
const ON_TEXT: Grammar = Grammar {
    integers: &[
        "?",
        "i",
        "i + ?",
        "# - 1",
        "$ == $",
        "$ != $",
        "$ < $",
        "$ in $",
        "len($)",
        "not #",
        "# and #",
        "# or #",
        "# if # else #",
        "# < # <= #",
        "any(c == $ for c in $)",
        "all(# for c in $ if c != $)",
        "len([c for c in $ if c == $])",
        "$ in [$, $]",
        "# / #",
    ],
    lists: &[],
    texts: &[
        "s[i]",
        "\"a\"",
        "\"b\"",
        "\"ab\"",
        "s[-1]",
        "s[#:i + 1]",
        "s[i:i + 2]",
        "s[:-?]",
        "$ + $",
        "$ if # else $",
        "s[(i + ?) % len(s)]",
        "$[::-1]",
        "first",
        "flip($)",
    ],
    names: &[],
};

const TEXT_TARGETS: [&str; 7] = [
    "put(s, i, \"a\" if # else \"b\")",
    "put(s, i, flip(s[i]))",
    "s[:i] + $[:1] + s[i + 1:]",
    "put(put(s, i, \"c\"), -1, s[i])",
    "join([\"b\" if # and k <= i else c for k, c in enumerate(s)])",
    "join(reversed(put(s, i, \"a\")))",
    "drop(s, i) + \"b\"",
];

const ON_LISTS: Grammar = Grammar {
    integers: &[
        "?",
        "i",
        "i + ?",
        "# - #",
        "# % 2",
        "# == #",
        "# < #",
        "# in @",
        "# not in @",
        "len(@)",
        "not #",
        "# and #",
        "# or #",
        "# if # else #",
        "min(#, #)",
        "sum(@)",
        "any(@)",
        "all(@)",
        "any(x > # for x in @)",
        "s[i % len(s)]",
        "s[-1]",
        "@ == @",
    ],
    lists: &[
        "s",
        "[i]",
        "s[:i]",
        "s[i:i + 2]",
        "@ + @",
        "[x for x in @ if x != #]",
        "0..#",
        "[x + 1 for x in @]",
        "reversed(@)",
        "[#, #]",
        "sorted(@)",
        "@ if # else @",
    ],
    texts: &[],
    names: &[],
};

const LIST_TARGETS: [&str; 9] = [
    "put(s, i, s[i] - 1)",
    "put(s, i, # % 3)",
    "[min(x, i) if # else x for x in s]",
    "[x - (k <= i) for k, x in enumerate(s)]",
    "[x for x in s if x != i]",
    "[x for x in s if x != i and #]",
    "[x for x in s if x not in @]",
    "[x for k, x in enumerate(s) if x != i]",
    "[x for x in s if x < i] + [x for x in s if x > i]",
];

const ON_BOARDS: Grammar = Grammar {
    integers: &[
        "?",
        "i",
        "i - ?",
        "$ == $",
        "$ != $",
        "$ in $",
        "len($)",
        "not #",
        "# and #",
        "# or #",
        "any(at(s, r, c) == $ for r, c in cells(s) if c == #)",
        "$ in s",
    ],
    lists: &[],
    texts: &[
        "at(s, i / 3, i % 3)",
        "\"a\"",
        "\"b\"",
        "at(s, #, #)",
        "s[i / 3]",
        "s[-1][i % 3]",
        "$ + $",
        "$ if # else $",
        "flip($)",
        "at(put(s, (0, 1), \"b\"), #, #)",
    ],
    names: &[],
};

const BOARD_TARGETS: [&str; 4] = [
    "put(s, (i / 3, i % 3), \"a\" if # else \"b\")",
    "put(put(s, (i / 3, i % 3), flip(s[0][0])), (1, 2), \"c\")",
    "put(s, i / 3, put(s[i / 3], i % 3, \"b\"))",
    "[row[:i % 3] + \"a\" + row[i % 3 + 1:] for row in s]",
];

fn position_of(reading: &Reading, letters: &[Letter]) -> Position {
    reading.layout.after((0..).zip(letters.iter().copied()))
}

/// What each local move that is possible makes of these letters.
fn local_options(reading: &Reading, letters: &[Letter]) -> Vec<Vec<Letter>> {
    let moves = &reading.moves;
    let letter = |cell: Cell| usize::from(letters[cell as usize]);
    let is_possible = |&index: &usize| {
        let mut conditions = moves.conditions[index].iter();
        conditions.all(|own| own.allows(letter(own.cell)))
    };
    let after = |index: usize| {
        let mut after = letters.to_vec();
        for &write in &moves.writes[index] {
            after[write.cell as usize] = moves.map(write)[letter(write.cell)];
        }
        after
    };
    (0..moves.len()).filter(is_possible).map(after).collect()
}

fn check_play(game: &Game, reading: &Reading, random: &mut Rng) {
    let budget = Budget::unlimited();
    let mut letters = vec![0; reading.layout.cells()];
    for _ in 0..8 {
        let position = position_of(reading, &letters);
        let case = format!("{}\n{position}", game.source().text);
        let steps = Evaluator::new(game, &budget).list_moves(&position, usize::MAX);
        let steps = steps.ok().flatten().expect(&case);
        let wanted = BTreeSet::from_iter(steps.into_iter().flat_map(|step| step.to));
        let options = local_options(reading, &letters);
        let found = BTreeSet::from_iter(options.iter().map(|own| position_of(reading, own)));
        assert_eq!(found, wanted, "{case}");
        match random.choice(options) {
            Some(next) => letters = next,
            None => letters.fill(0),
        }
    }
}

/// Checks each reading of some random rules, and counts them.
fn check_rules(
    heading: &str,
    grammar: &Grammar,
    targets: &[&str],
    field: Value,
    random: &mut Rng,
) -> usize {
    let form = format!("move {} for i in 0..3 if #", pick(random, targets));
    let rule = grammar.expand(&form, 3, random);
    let flip = r#"def flip(c) = "a" if c == "b" else "b""#;
    let rules = format!("{heading}; let first = s[0]; {flip}; {rule}");
    let game = Game::parse("random", &rules).unwrap_or_else(|error| panic!("{rules}\n{error}"));
    let position = game.position([field]).unwrap();
    let budget = Budget::unlimited().with_fuel(20 * MILLION);
    let layouts = Layout::all(game.rules(), &position);
    let readings = layouts.filter_map(|layout| Reading::new(&game, layout, &budget).ok());
    readings.map(|own| check_play(&game, &own, random)).count()
}

const GAMES: usize = 3000;

fn letters(random: &mut Rng, length: usize) -> Value {
    let letters = (0..length).map(|_| pick(random, &["a", "b"]));
    Value::from(&String::from_iter(letters)[..])
}

#[test]
fn strings_are_read_as_the_evaluator_plays_them() {
    let random = &mut Rng::with_seed(71);
    let mut read = 0;
    for _ in 0..GAMES {
        let field = letters(random, 5);
        read += check_rules("position s: text", &ON_TEXT, &TEXT_TARGETS, field, random);
    }
    assert!(read > GAMES / 3, "{read}");
}

#[test]
fn lists_and_bags_are_read_as_the_evaluator_plays_them() {
    let random = &mut Rng::with_seed(72);
    let mut read = 0;
    for _ in 0..GAMES {
        let heading = pick(random, &["position s: list", "position s: bag"]);
        let field = Vec::from_iter((0..4).map(|_| random.usize(..4))).into();
        read += check_rules(heading, &ON_LISTS, &LIST_TARGETS, field, random);
    }
    assert!(read > GAMES / 3, "{read}");
}

#[test]
fn boards_are_read_as_the_evaluator_plays_them() {
    let random = &mut Rng::with_seed(73);
    let mut read = 0;
    for _ in 0..GAMES {
        let field = (0..2).map(|_| letters(random, 3)).collect();
        read += check_rules(
            "position s: grid",
            &ON_BOARDS,
            &BOARD_TARGETS,
            field,
            random,
        );
    }
    assert!(read > GAMES / 3, "{read}");
}
