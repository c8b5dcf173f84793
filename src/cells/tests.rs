use fastrand::Rng;

use super::addend::Addend;
use super::*;
use crate::budget::{Budget, MILLION};
use crate::random_rules::{Plain, pick};
use crate::rules::{Game, Position, Value};
use crate::{Basis, Means, Solver};

const DOMINOES: &str = r###"position s: text; move s[:i] + "##" + s[i + 2:] for i in indices(s) if s[i:i + 2] == "..""###;
const NODE_KAYLES: &str = "move [u for u in live if u != v and u not in adj[v]] for v in live";
const TURN: &str = r#"def turn(s, i) = put(s, i, "T" if s[i] == "H" else "H")"#;

/// How the largest term of a question was valued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Declined,
    Nothing,
    Coins,
    Run,
    Table,
    Masks,
}

fn parse(rules: &str) -> Game {
    Game::parse("random", rules).unwrap_or_else(|error| panic!("{rules}\n{error}"))
}

fn position(game: &Game, field: impl Into<Value>) -> Position {
    game.position([field.into()]).unwrap()
}

fn word(random: &mut Rng, letters: &str, length: usize) -> String {
    let letters = Vec::from_iter(letters.chars());
    String::from_iter((0..length).map(|_| letters[random.usize(..letters.len())]))
}

fn board(rows: impl IntoIterator<Item = String>) -> Value {
    rows.into_iter().map(|row| Value::from(&row[..])).collect()
}

fn random_board(random: &mut Rng, letters: &str, cells: usize) -> Value {
    let rows = random.usize(2..=4);
    board((0..rows).map(|_| word(random, letters, cells / rows)))
}

/// Checks the value and the move against plain search, where the game is not declined.
fn check_in(store: &mut Store, game: &Game, parts: &[Position]) -> Way {
    let budget = Budget::unlimited();
    let Ok(mut sum) = Sum::of(game, parts, store, &budget) else {
        return Way::Declined;
    };
    let case = format!("{}\n{parts:?}", game.source().text);
    let mut plain = Plain::new(game);
    let mut value = |parts: &[Position]| parts.iter().fold(0, |sum, own| sum ^ plain.value(own));
    let total = value(parts);
    // The first verdict may lack the value.
    let verdicts = [(); 2].map(|()| sum.solve(game, store, &budget).expect(&case));
    assert_eq!(verdicts[1].value.map(i64::from), Some(total), "{case}");
    for verdict in verdicts {
        assert_eq!(verdict.step.is_some(), total != 0, "{case}");
        if let Some((part, step)) = verdict.step {
            let change = value(&parts[part..=part]) ^ value(&step.to);
            assert_eq!(change, total, "{case}");
        }
    }
    match sum.terms.first().map(|term| &term.addend) {
        None => Way::Nothing,
        Some(Addend::Coins(_)) => Way::Coins,
        Some(Addend::Run { .. }) => Way::Run,
        Some(Addend::Table { .. }) => Way::Table,
        Some(Addend::Masks(_)) => Way::Masks,
    }
}

fn check(game: &Game, field: impl Into<Value>) -> Way {
    check_in(&mut Store::default(), game, &[position(game, field)])
}

fn count(ways: &[Way], way: Way) -> usize {
    ways.iter().filter(|&&own| own == way).count()
}

/// A rule that fills a stretch of a row, in one of several spellings.
fn stretch_rule(random: &mut Rng) -> String {
    let length = random.usize(1..5);
    let free = ".".repeat(length);
    let full = "#".repeat(length);
    let before = random.usize(0..3);
    let after = random.usize(0..3);
    let turn = format!(r#"for i in indices(s) if s[i:i + {length}] == "{free}""#);
    match random.usize(0..5) {
        0 | 1 => format!(r#"move s[:i] + "{full}" + s[i + {length}:] {turn}"#),
        2 => format!(
            r##"move join(["#" if i - {before} <= k < i + {length} + {after} else c for k, c in enumerate(s)]) {turn}"##
        ),
        3 => format!(
            r#"move put(s, i, "x") {turn} and all(s[k] != "x" for k in max(0, i - {before})..min(len(s) - 1, i + {after}))"#
        ),
        _ => format!(
            r##"move put(put(s, i, "#"), j, "#") for i in indices(s) let j = i + {length} if j < len(s) and s[i] == "." == s[j]"##
        ),
    }
}

#[test]
fn rows_agree_with_plain_search() {
    let mut random = Rng::with_seed(61);
    let mut ways = Vec::new();
    for _ in 0..300 {
        let rules = Vec::from_iter((0..random.usize(1..3)).map(|_| stretch_rule(&mut random)));
        let game = parse(&format!("position s: text; {}", rules.join("; ")));
        let parts = Vec::from_iter((0..random.usize(1..3)).map(|_| {
            let length = random.usize(0..12);
            position(&game, &word(&mut random, "........#", length)[..])
        }));
        ways.push(check_in(&mut Store::default(), &game, &parts));
    }
    assert!(count(&ways, Way::Run) > 50, "{ways:?}");
    assert!(count(&ways, Way::Masks) > 50, "{ways:?}");
    assert!(count(&ways, Way::Declined) < 30, "{ways:?}");
}

/// Rules that put random pieces on a board. Some pieces also spoil a cell that they do not need.
fn piece_rules(random: &mut Rng) -> String {
    const SYMMETRIC: [&str; 4] = [
        "[[(0, 0), (0, 1)], [(0, 0), (1, 0)]]",
        "[[(0, 0), (1, 1)], [(0, 0), (1, -1)], [(0, 0), (0, 1)]]",
        "[[(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0), (2, 0)]]",
        "[[(0, 0), (i, 0), (0, j)] for i in [-1, 1] for j in [-1, 1]]",
    ];
    let piece = |random: &mut Rng| {
        let others = (0..random.usize(1..3)).map(|_| (random.i32(0..2), random.i32(-1..3)));
        Vec::from_iter([(0, 0)].into_iter().chain(others))
    };
    let pieces = match random.bool() {
        true => pick(random, &SYMMETRIC).to_owned(),
        false => format!("{:?}", [piece(random), piece(random)]),
    };
    let spoiled = pick(
        random,
        &["[]", "[]", "[(1, 1)]", "[(0, 1), (0, -1), (1, 0), (-1, 0)]"],
    );
    let limit = pick(random, &["1", "1", "1", "(r + c) % 3", "r != 1"]);
    format!(
        r##"position b: grid
def fill(g, ps) = fill(put(g, ps[0], "#") if at(g, ps[0][0], ps[0][1]) else g, ps[1:]) if ps else g
move fill(b, [(r + i, c + j) for i, j in p + {spoiled}]) for r, c in cells(b) for p in {pieces}
    if {limit} and all(at(b, r + i, c + j) == "." for i, j in p)"##
    )
}

#[test]
fn boards_agree_with_plain_search() {
    let mut random = Rng::with_seed(62);
    let mut ways = Vec::new();
    for _ in 0..60 {
        let game = parse(&piece_rules(&mut random));
        // One store serves several questions, as in a batch.
        let mut store = Store::default();
        for letters in [".", ".....#", "..#"] {
            let field = random_board(&mut random, letters, 16);
            ways.push(check_in(&mut store, &game, &[position(&game, field)]));
        }
    }
    assert!(count(&ways, Way::Masks) > 120, "{ways:?}");
    assert_eq!(count(&ways, Way::Declined), 0);
}

fn node_kayles(count: usize, edges: impl IntoIterator<Item = [usize; 2]>, rule: &str) -> Game {
    let mut neighbours = vec![Vec::new(); count];
    for [one, other] in edges {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    parse(&format!(
        "param adj = {neighbours:?}; position live: bag; {rule}"
    ))
}

#[test]
fn graphs_agree_with_plain_search() {
    let rules = [
        NODE_KAYLES,
        "move [w for w in live if w != u and w != v] for v in live for u in adj[v] if u in live",
        "move [u for u in live if u != v and not (u > v and u in adj[v])] for v in live",
        "move drop(live, i) for i, v in enumerate(live) if any(u in live for u in adj[v])",
        "move drop(live, i) for i, v in enumerate(live) if not any(u in live for u in adj[v] if u < v)",
    ];
    let mut random = Rng::with_seed(63);
    let mut ways = Vec::new();
    for _ in 0..200 {
        let count = random.usize(2..11);
        let edges = Vec::from_iter((0..count + 1).map(|_| [(); 2].map(|()| random.usize(..count))));
        let game = node_kayles(count, edges, pick(&mut random, &rules));
        ways.push(check(
            &game,
            Vec::from_iter((0..count).map(|_| random.usize(..count))),
        ));
        ways.push(check(&game, Vec::from_iter(0..count)));
    }
    assert!(count(&ways, Way::Masks) > 150, "{ways:?}");
}

#[test]
fn a_path_is_a_run_however_it_is_numbered() {
    let mut random = Rng::with_seed(64);
    for count in 5..14 {
        let mut order = Vec::from_iter(0..count);
        random.shuffle(&mut order);
        let edges = order.windows(2).map(|pair| [pair[0], pair[1]]);
        let game = node_kayles(count, edges, NODE_KAYLES);
        assert_eq!(check(&game, order), Way::Run);
    }
}

#[test]
fn wide_masks_agree_with_plain_search() {
    let mut random = Rng::with_seed(65);
    for count in [70, 140, 270] {
        // Play is short on a dense graph.
        let pairs = (0..count).flat_map(|one| (0..one).map(move |other| [one, other]));
        let edges = Vec::from_iter(pairs.filter(|_| random.usize(..count) > 4));
        let game = node_kayles(count, edges, NODE_KAYLES);
        assert_eq!(check(&game, Vec::from_iter(0..count)), Way::Masks);
    }
}

#[test]
fn heights_agree_with_plain_search() {
    let bites = [
        "[min(r, j) if k <= i else r for k, r in enumerate(rows)]",
        "[min(r, j) if k >= i else r for k, r in enumerate(rows)]",
        "[min(r, j + i - k) if k <= i else r for k, r in enumerate(rows)]",
        "[min(r, j) if i - 2 <= k <= i else r for k, r in enumerate(rows)]",
        "[max(r - 1, 0) if k < i else j if k == i else r for k, r in enumerate(rows)]",
    ];
    let mut random = Rng::with_seed(66);
    let mut ways = Vec::new();
    for _ in 0..150 {
        let kind = pick(&mut random, &["bag", "list"]);
        let bite = pick(&mut random, &bites);
        let least = pick(&mut random, &["0", "1", "(i == len(rows) - 1)", "(i == 0)"]);
        let game = parse(&format!(
            "position rows: {kind}; move {bite} for i in indices(rows) for j in {least}..rows[i] - 1"
        ));
        let rows = (0..random.usize(2..5)).map(|_| random.usize(4..8));
        let rows = Vec::from_iter(rows);
        ways.push(check(&game, rows));
    }
    assert!(count(&ways, Way::Table) > 10, "{ways:?}");
    assert!(count(&ways, Way::Masks) > 10, "{ways:?}");
}

#[test]
fn coins_agree_with_plain_search() {
    let mut random = Rng::with_seed(67);
    let moves = [
        "turn(s, i) HEAD",
        "turn(turn(s, i), j) HEAD for j in 0..i - 1",
        "turn(turn(s, i), j) HEAD for j in max(0, i - 3)..i - 1",
        r#"turn(put(s, i, "T"), i - 2) HEAD if i >= 2"#,
        "turn(turn(turn(s, i), j), k) HEAD for j in 0..i - 1 for k in 0..j - 1",
    ];
    let mut ways = Vec::new();
    for _ in 0..100 {
        let [one, other] = [(); 2].map(|()| pick(&mut random, &moves));
        let rules = format!("position s: text; {TURN}; move {one}; move {other}");
        let game = parse(&rules.replace("HEAD", r#"for i in indices(s) if s[i] == "H""#));
        ways.push(check(&game, &word(&mut random, "HT", 7)[..]));
    }
    let corners = Game::named("turning-corners").unwrap();
    for _ in 0..10 {
        ways.push(check(&corners, random_board(&mut random, "HT", 10)));
    }
    assert!(count(&ways, Way::Coins) > 90, "{ways:?}");
}

#[test]
fn near_misses_are_declined() {
    let heads = r#"for i in indices(s) if s[i] == "H""#;
    let dominoes = [
        format!("{DOMINOES}; misere"),
        format!(r##"{DOMINOES}; last mover wins if s[0] == "#""##),
        DOMINOES.replace(" for i", " score 1 for i"),
        format!("{DOMINOES} and (left or i > 2)"),
        format!(r##"{DOMINOES}; require s[0] == "." or s[5] == ".""##),
        // A shared counter.
        DOMINOES
            .replace("text", "text, n = 2")
            .replace(" for i", ", n - 1 for i"),
        // A move that makes another possible.
        format!(r##"{DOMINOES} and (i == 0 or s[i - 1] == "#")"##),
        format!(r##"{DOMINOES}; move put(s, 0, ".") if s[0] == "#""##),
    ];
    for rules in dominoes {
        assert_eq!(check(&parse(&rules), "....#...."), Way::Declined, "{rules}");
    }
    for rule in [
        // Two coins turn each other, so play can go on for ever.
        format!("turn(turn(s, i), j) {heads} for j in indices(s) if j != i"),
        format!(r#"put(turn(s, i), j, "H") {heads} for j in 0..i - 1"#),
        format!(r#"turn(turn(s, i), j) {heads} for j in 0..i - 1 if s[j] == "T""#),
        format!("turn(turn(s, i), j) {heads} for j in 0..i - 1; misere"),
    ] {
        let game = parse(&format!("position s: text; {TURN}; move {rule}"));
        assert_eq!(check(&game, "HTHHT"), Way::Declined, "{rule}");
    }
}

#[test]
fn a_move_that_reaches_over_a_wall_joins_the_runs() {
    let leap =
        r##"move put(put(s, i, "#"), i + 2, "#") for i in 0..len(s) - 3 if s[i:i + 3] == ".#.""##;
    let blind = r##"move put(put(s, i, "#"), i + 2, "#") for i in 0..len(s) - 3 if s[i] == "." == s[i + 2]"##;
    assert_eq!(
        check(&parse(&format!("{DOMINOES}; {leap}")), ".....#...."),
        Way::Declined
    );
    assert_eq!(
        check(&parse(&format!("{DOMINOES}; {blind}")), ".....#...."),
        Way::Masks
    );
}

#[test]
fn an_error_that_play_can_reach_is_left_to_search() {
    let game = parse(&format!(r##"{DOMINOES} and 1 / (s[0] == ".")"##));
    assert_eq!(check(&game, "......"), Way::Declined);
}

fn free_board(rows: usize, columns: usize) -> Value {
    board(vec![".".repeat(columns); rows])
}

/// The figures are from the README of github.com/beling/impartial-games, at 07a34e68.
#[test]
fn cram_has_its_published_values() {
    let game = Game::named("cram-grid").unwrap();
    let mut solver = Solver::new(&game);
    for (rows, columns, value) in [(4, 5, 2), (4, 7, 3), (5, 5, 0), (5, 6, 2), (6, 14, 0)] {
        let parts = [position(&game, free_board(rows, columns))];
        let budget = Budget::unlimited().with_fuel(2000 * MILLION);
        let answer = solver.solve(&parts, &budget).unwrap();
        assert_eq!(answer.grundy, Some(Value::Int(value)));
        assert_eq!(answer.basis, Basis::Computed);
    }
}

#[test]
fn a_mirror_wins_a_board_whose_value_is_out_of_reach() {
    let game = Game::named("cram-grid").unwrap();
    let budget = || Budget::unlimited().with_fuel(200 * MILLION);
    let mut solver = Solver::new(&game);
    let parts = [position(&game, free_board(9, 12))];
    let answer = solver.solve(&parts, &budget()).unwrap();
    assert_eq!(answer.grundy, None);
    let after = answer.best_move.unwrap().to;
    let reply = solver.solve(&after, &budget()).unwrap();
    assert_eq!(reply.grundy, Some(Value::Int(0)));
}

/// On boards too large for plain search, the same game on a graph has other frames and symmetries.
#[test]
fn a_board_has_the_value_of_its_graph() {
    let cram = Game::named("cram-grid").unwrap();
    let rule =
        "move [w for w in live if w != u and w != v] for v in live for u in adj[v] if u in live";
    let mut random = Rng::with_seed(68);
    let mut store = Store::default();
    let value = |game: &Game, field: Value, store: &mut Store| {
        let budget = Budget::unlimited();
        let mut sum = Sum::of(game, &[position(game, field)], store, &budget).unwrap();
        sum.solve(game, store, &budget).unwrap().value.unwrap()
    };
    for _ in 0..40 {
        let width = random.usize(3..7);
        let count = 30 / width * width;
        let mut cells = Vec::from_iter(word(&mut random, "....#", count).chars());
        if random.bool() {
            (0..count / 2).for_each(|cell| cells[cell] = cells[count - 1 - cell]);
        }
        let across = (1..count)
            .filter(|cell| cell % width > 0)
            .map(|cell| [cell - 1, cell]);
        let down = (width..count).map(|cell| [cell - width, cell]);
        let graph = node_kayles(count, across.chain(down), rule);
        let live = Vec::from_iter((0..count).filter(|&cell| cells[cell] == '.'));
        let rows = board(cells.chunks(width).map(String::from_iter));
        let wanted = value(&graph, live.into(), &mut Store::default());
        assert_eq!(value(&cram, rows, &mut store), wanted, "{cells:?}");
    }
}

#[test]
fn work_that_is_cut_off_goes_on_to_the_same_value() {
    let cram = Game::named("cram-grid").unwrap();
    let chomp = Game::named("chomp").unwrap();
    for (game, field) in [(cram, free_board(5, 6)), (chomp, vec![8_usize; 8].into())] {
        let parts = [position(&game, field)];
        let value = |budget: Budget, fuel: u64| {
            let mut store = Store::default();
            let mut sum = Sum::of(&game, &parts, &mut store, &budget).unwrap();
            let mut attempts = (1..).map(|turn| {
                sum.solve(
                    &game,
                    &mut store,
                    &budget.with_fuel(fuel.saturating_mul(turn)),
                )
            });
            attempts.find_map(Result::ok).unwrap().value
        };
        let expected = value(Budget::unlimited(), u64::MAX);
        for budget in Budget::unlimited().on_each_instruction_set() {
            assert_eq!(value(budget, MILLION / 10), expected);
        }
    }
}

#[test]
fn a_long_run_is_told_as_a_heap() {
    let game = parse(DOMINOES);
    let row = format!("{}#.....#..", ".".repeat(5000));
    let parts = [position(&game, &row[..])];
    let budget = || Budget::unlimited().with_fuel(500 * MILLION);
    let answer = Solver::new(&game).solve(&parts, &budget()).unwrap();
    let heaps = Game::named("0.07").unwrap();
    let sizes = [5000, 5, 2].map(|size| position(&heaps, Value::Int(size)));
    let wanted = Solver::new(&heaps).solve(&sizes, &budget()).unwrap();
    assert_eq!(answer.grundy, wanted.grundy);
    assert_eq!(answer.basis, Basis::Proved);
    let told = "walls cut the row into runs, and a run of n is heap n of 0.07";
    assert!(answer.pattern.unwrap().starts_with(told));
    let mut searcher = Solver::new(&game);
    searcher.set_means(Means::Search);
    let searched = searcher.solve(&parts, &budget());
    assert!(!searched.is_ok_and(|answer| answer.basis != Basis::Computed));
}

#[test]
fn equal_regions_cancel_without_being_valued() {
    let game = Game::named("cram-grid").unwrap();
    let row = format!("{0}#{0}", ".".repeat(35));
    let parts = [position(&game, board(vec![row; 35]))];
    let budget = Budget::unlimited().with_fuel(500 * MILLION);
    let answer = Solver::new(&game).solve(&parts, &budget).unwrap();
    assert_eq!(answer.grundy, Some(Value::Int(0)));
}
