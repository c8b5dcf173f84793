use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::random_rules::{Grammar, pick};
use crate::rules::{GO_ON, Value};

const GRAMMAR: Grammar<'static> = Grammar {
    integers: &["~", "~ + ?", "~ * ~", "2 * ~ - ?", "~ / 2", "? + 1"],
    lists: &[],
    texts: &[],
    names: &["a", "b"],
};

/// Rules on `a` and `b`, and the trick that each should mostly get.
const PAIRS: [(Trick, &str); 36] = [
    (
        Trick::JoinedLoops,
        "move a - k, b for k in 1..# if any(r * r + ? == k for r in 1..k)",
    ),
    (
        Trick::Equation,
        "move m, b for m in 0..# if any(# / d == m for d in 2..3 + ?)",
    ),
    (
        Trick::Equation,
        "move m, d for m in ?..# for d in c if m + d == #",
    ),
    (
        Trick::Cases,
        "move a - i, b - j for i in 0..a for j in 0..# if i + j > ? and (i * j == 0 or i == j)",
    ),
    (
        Trick::Cases,
        "move x, y for x in 0..a for y in 0..b if (x, y) != (a, b) and (x == a or y == #)",
    ),
    (
        Trick::Cases,
        "move min(#, a + x), max(b, 2 * x - ?) score min(x, b) for x in -?..#",
    ),
    (
        Trick::Bound,
        "move k, b if b > 0 for k in 0..a if (9 * k + #) / b <= # and (# - k) / b >= ?",
    ),
    (
        Trick::Hoisted,
        "move a - k, b for k in 0..a if k <= c[b + ?] + #",
    ),
    (Trick::PrefixSums, "move a - 1, b score sum(c[#:#])"),
    (
        Trick::PrefixSums,
        "move xor(c[a:]) + count(c[:-b], ?), count(s[-#:#], \"a\")",
    ),
    (
        Trick::PrefixSums,
        "move a, len([x for x in c[#:b] if x % 2]) if sum(c[t] * t for t in a..# if t != ?) > 9",
    ),
    (
        Trick::PrefixSums,
        "move a, sum(12 / (x - 8) for x in c[a:#]) % 9",
    ),
    (
        Trick::JoinedLoops,
        "move a - q, b for q in [k * k + ? for k in 1..# if k != b]",
    ),
    (
        Trick::JoinedLoops,
        "move q, b for q in [x * a for x in c if x > ?]",
    ),
    (
        Trick::Cases,
        "move k, q - k for q in [a, #] for k in 1..q - ?",
    ),
    (
        Trick::Cases,
        "move x, y for x in 0..a for y in 0..# if x == a or y == # or a - x == b - y and x > ?",
    ),
    (
        Trick::Equation,
        "move x, y score x for x in 0..# for y in ?..# if x + (1 + ?) * y == #",
    ),
    (
        Trick::Equation,
        "move x, y for x in -b..a for y in -a..b if # - x == 3 * y - ?",
    ),
    (
        Trick::Equation,
        "move k, b if b > 0 for k in -?..# if k * b == # + ?",
    ),
    (
        Trick::Equation,
        "move k + 9, b for k in -9..# if k * (k + ?) == #",
    ),
    (
        Trick::Equation,
        "move k, b for k in 0..# if k * (k + 1) / 2 == # or k == b",
    ),
    (
        Trick::Equation,
        "move t, b for t in -3..# if b * t <= # - 9 < b * t + b",
    ),
    (
        Trick::Equation,
        "move t, b for t in 0..a + 9 if b * t <= a < b * t + b",
    ),
    (
        Trick::Divisors,
        "move a - d, b for d in 1 + ?..# if # % d == 0",
    ),
    (
        Trick::Divisors,
        "move t, b for t in 0..a - 1 if (b + t * t * ?) % (a - t) == 0 or t == 0",
    ),
    (
        Trick::Divisors,
        "move t, b for t in 0..a - 1 if (a + ? * t) % (a - t) == 0",
    ),
    (
        Trick::Divisors,
        "move x, y for x in 1..# for y in 1 + ?..# if x * y == a + 1",
    ),
    (
        Trick::Divisors,
        "move x, y for x in 1..a for y in x + ?..a if sum(x..y) == a",
    ),
    (
        Trick::Divisors,
        "move x, y for x in 1..a + 1 for y in x..# if (x + y) * (y - x + 1) / 2 == a + 1",
    ),
    (
        Trick::Divisors,
        "move x, y for x in 0..a for y in x + 1..a + 1 if y * y - x * x == a + 1",
    ),
    (
        Trick::Residue,
        "move t, b if b > 0 for t in ?..# if (# - t) % b == ?",
    ),
    (
        Trick::Residue,
        "move t, b for t in 0..# if (# - t) % (3 + ?) == b",
    ),
    (
        Trick::Bound,
        "move a - k * b, b if b > 0 for k in -?..a + 9 if k * (b + ?) >= # - 9",
    ),
    (
        Trick::Bound,
        "move k + 9, b for k in -9..a + 99 if (1 + ?) * k * k + ? * k <= #",
    ),
    (
        Trick::EqualQuotients,
        "move # / (b + 1), (a * b + ?) / d score (a * b + 7) / 5 for d in 1 + ?..# + 70",
    ),
    (
        Trick::EqualQuotients,
        "move a * b / d, b for d in 1 + #..a * a if a * b / d % 3 != ?",
    ),
];

const HEAPS: [&str; 7] = [
    "split *[(n + i) / m for i in 0..m - 1] for m in 2 + ?..n + ?",
    "split *[(n + i) / m for i in 1..m] if n > ? for m in 3..n / 2",
    "split *([n / m] * (m - n % m) + [n / m + 1] * (n % m)) for m in 2 + ?..n - ?",
    "split *[n / m + (1 if i < n % m else 0) for i in 0..m - 1] for m in 2..n",
    "split *([n / m] * m), n / m / 2 for m in 2..n",
    "split *([k] * (n / k - ?)) for k in 1..n - 1",
    "split *[n / m for i in 1..m + ?] for m in 2 + ?..2 * n if n / m % 5 != ?",
];

/// A move, with how many there are of each part: 1, 2 or 3, since more pairs change nothing.
type Worth = (BTreeMap<Position, usize>, Value);

fn worth(step: &Step) -> Worth {
    let mut counts = BTreeMap::new();
    for part in &step.to {
        let count = counts.entry(part.clone()).or_insert(0);
        *count = if *count == 3 { 2 } else { *count + 1 };
    }
    (counts, step.score.clone())
}

/// Compares the two games at a position, and says whether it has moves.
fn agrees(quickened: &Quickened, position: &Position) -> bool {
    let budget = Budget::unlimited();
    let written = &quickened.written;
    let text = format!("{}\nat {position}", written.text());
    let expected = Evaluator::new(written, &budget).list_moves(position, usize::MAX);
    let mut steps = Vec::new();
    let flow = Evaluator::new(&quickened.game, &budget).moves(position, &mut |quick, step| {
        steps.push((quickened.written_step(quick, position, step.rule)?, step));
        GO_ON
    });
    if flow.is_err() {
        // The written rules then take over.
        return false;
    }
    let expected = expected.expect(&text).expect(&text);
    for (made, step) in &steps {
        let made = made.as_ref().expect(&text);
        assert_eq!(worth(made), worth(step), "{text}");
        assert!(expected.iter().any(|own| own.to == made.to), "{text}");
    }
    assert_eq!(
        BTreeSet::from_iter(steps.iter().map(|(_, step)| worth(step))),
        BTreeSet::from_iter(expected.iter().map(worth)),
        "{text}"
    );
    !expected.is_empty()
}

fn random_game(header: &str, rule: &str, random: &mut fastrand::Rng) -> Game {
    let rule = GRAMMAR.expand(rule, 1, random);
    Game::parse("random", &format!("{header}\n{rule}")).unwrap()
}

#[test]
fn quicker_rules_have_the_same_moves_and_errors() {
    let mut random = fastrand::Rng::with_seed(19);
    let mut with_moves = BTreeMap::new();
    for (trick, rule) in PAIRS.iter().flat_map(|pair| [pair; 6]) {
        let items = Vec::from_iter((0..20).map(|_| random.u8(0..8)));
        let letters = String::from_iter((0..20).map(|_| pick(&mut random, &["a", "b"])));
        let header = format!("param c = {items:?} + [8, 1]; param s = {letters:?}; position a, b");
        let game = random_game(&header, rule, &mut random);
        let Some(quickened) = quicken(&game, &Budget::unlimited()) else {
            continue;
        };
        let position = |_| Position::of_numbers(&[random.i64(0..26), random.i64(0..12)]);
        let count = (0..25)
            .map(position)
            .filter(|own| agrees(&quickened, own))
            .count();
        if quickened.tricks.iter().any(|(_, own)| own == trick) {
            *with_moves.entry(trick).or_insert(0) += count;
        }
    }
    assert_eq!(with_moves.len(), 9, "{with_moves:?}");
    assert!(
        with_moves.values().all(|&count| count > 60),
        "{with_moves:?}"
    );
}

#[test]
fn equal_parts_and_quotients_leave_the_same_values() {
    let mut random = fastrand::Rng::with_seed(20);
    let mut grouped = 0;
    for rule in HEAPS.iter().flat_map(|rule| [rule; 3]) {
        let header = pick(
            &mut random,
            &["position n", "position n; require n % 7 != 3"],
        );
        let game = random_game(header, rule, &mut random);
        let quickened = quicken(&game, &Budget::unlimited()).expect(rule);
        let used = |trick| quickened.tricks.iter().any(|(_, own)| *own == trick);
        assert!(used(Trick::EqualParts), "{rule}");
        grouped += usize::from(used(Trick::EqualQuotients));
        for heap in (0..30).chain((0..4).map(|_| random.i64(100..400))) {
            if let Ok(position) = game.position([heap]) {
                agrees(&quickened, &position);
            }
        }
    }
    assert!(grouped >= 12, "{grouped}");
}

#[test]
fn rules_that_are_quick_already_are_left_alone() {
    for name in [
        "wythoff",
        "euclid",
        "subtract-a-square",
        "grundy",
        "split-pair",
        "chomp",
    ] {
        let game = Game::named(name).unwrap();
        assert!(quicken(&game, &Budget::unlimited()).is_none(), "{name}");
    }
}
