use fastrand::Rng;

use super::*;
use crate::budget::MILLION;
use crate::exact::Exact;
use crate::pattern::Params;
use crate::proof::sampler::Sampler;
use crate::random_rules::{Grammar, pick};
use crate::rules::literal;

const NIM: &str =
    "position xs: list; move put(xs, i, h - t) for i, h in enumerate(xs) for t in 1..h";
const BASH: &str = "param k = 3; position n; move n - t for t in 1..k";

/// Rules, a true claim, a position that the domain should hold, and the domain.
#[rustfmt::skip]
const LAWS: [(&str, &str, &str, &str); 22] = [
    (BASH, "grundy == n % (k + 1)", "[5]", "k >= 0"),
    ("param k = 3; position n; move n - t for t in 1..k; misere", "loses == (n % (k + 1) == 1)", "[5]", "k >= 0"),
    ("param L = 2; param R = 5; position n; move n - t for t in L..R", "grundy == n % (L + R) / L", "[5]", "L <= R and L >= 1"),
    ("param k = 3; position n; move n - s for s in [1, 2, k]", "loses == (n % (k + 1) % 3 == 0 and n % (k + 1) != k if k % 3 == 0 else n % 3 == 0)", "[5]", "k >= 1"),
    ("param k = 2; param m = k + 1; position n; move n - t for t in 1..m - 1", "grundy == n % (k + 1)", "[5]", "m == k + 1 and m >= 1"),
    ("position a, b; move a - t * b, b if b > 0 for t in 1..a / b; move a, b - t * a if a > 0 for t in 1..b / a", "loses == (min(a, b) == 0 or a != b and max(a, b) ** 2 < a * b + min(a, b) ** 2)", "[5, 3]", "1"),
    ("param A = 3; param B = 2; position n; move n - t for t in 1..(A if left else B)", "loses == (n == 0 or (n % (A + 1) == 0 if A == B else (A < B and n > A if left else B < A and n > B)))", "[5]", "B >= 1"),
    ("param m = 10; position x: int; move x + t for t in 1..3; last mover wins if x >= m", "loses == (x >= m or (m - x) % 4 == 0)", "[-5]", "1"),
    ("position n; split i, n - 1 - i for i in 0..n", "grundy == n % 2", "[5]", "1"),
    ("param c = 2; position n; move n - 1 score c; move n - 2 score c", "score == (0 if n % 3 == 0 else c)", "[5]", "c >= 0"),
    ("position n; move n - 1; move n - p ** e for p in primes(n) for e in 1..bit_length(n)", "grundy == n % 6", "[5]", "1"),
    (NIM, "grundy == xor(xs)", "[[1]]", "1"),
    ("position xs: bag; move xs[:i] + [y] + xs[i + 1:] for i in indices(xs) for y in 0..xs[i] - 1; misere", "loses == (xor(xs) == (max(xs + [0]) <= 1))", "[[1]]", "1"),
    ("param k = 3; position xs: list; move put(xs, i, xs[i] - t) for i in indices(xs) for t in 1..k", "grundy == xor(x % (k + 1) for x in xs)", "[[1]]", "k >= 0"),
    ("position xs: list; move put(put(xs, i, xs[i] - t), i - 1, xs[i - 1] + t) for i in 1..len(xs) - 1 for t in 1..xs[i]", "grundy == xor(xs[1::2])", "[[1]]", "1"),
    ("position xs: list; require 0 in xs; move xs[1:] + [v] for v in 0..xs[0] - 1; move [v] + xs[:-1] for v in 0..xs[-1] - 1", "loses == (min(i for i, x in enumerate(xs) if x == 0) % 2 == 0 and min(i for i, x in enumerate(xs[::-1]) if x == 0) % 2 == 0)", "[[0]]", "1"),
    ("position xs: bag; move put(xs, i, y) for i, c in enumerate(xs) for y in (xs[i - 1] if i else 0) + 1..c - 1", "grundy == xor([y - x - 1 for x, y in zip([0] + xs, xs)][::-2])", "[[3, 4, 8]]", "all(x < y for x, y in zip(xs, xs[1:])) and all(x >= 1 for x in xs)"),
    ("position xs: bag; move drop(xs, i) for i in indices(xs); last mover loses if xor(xs) == 0", "loses == (len(xs) % 2 == 1 and xor(xs) != 0)", "[[1]]", "1"),
    ("position xs: list; move put(xs, i, h - t) for i, h in enumerate(xs) if sum(xs[:i]) == 0 for t in 1..h", "loses == ((sum(xs[:min(i for i, x in enumerate(xs + [2]) if x > 1)]) + (max(xs + [0]) > 1)) % 2 == 0)", "[[1]]", "1"),
    ("position xs: bag; move ys for ys in product([0..h for h in xs]) if sum(y < h for y, h in zip(ys, xs)) == len(xs) / 2", "loses == (count(xs, min(xs)) > len(xs) / 2)", "[[1, 3]]", "len(xs) % 2 == 0 and len(xs) >= 1"),
    ("position s: text; move put(s, i, \"0\") for i in indices(s) if s[i] == \"1\"", "grundy == count(s, \"1\") % 2", "[\"10\"]", "1"),
    ("param row = [1, 2]; position i; move i + 1 score row[i] * (1 if i % 2 == 0 else -1) if i < len(row)", "score == sum(row[i:]) * (1 if i % 2 == 0 else -1)", "[0]", "1"),
];

/// The claim as a statement about all params, with what becomes of it. `None` if it does not parse.
fn attempt(
    rules: &str,
    claim: &str,
    anchor: &str,
    fuel: u64,
) -> Option<(Game, Result<Proved, Setback>)> {
    let game = Game::parse("rules", rules).ok()?;
    let mut statement = Statement::of_claim(&game, &game.expression("claim", claim).ok()?.expr)?;
    statement.scope.params = Params::Any;
    let position = game.position(literal(anchor).unwrap().items()).ok()?;
    let result = induce(
        &game,
        &statement,
        &[Instance::of(&game, position)],
        &Budget::unlimited().with_fuel(fuel),
    );
    Some((game, result))
}

/// Compares a theorem with search, under other params and at other lengths. Gives how often.
fn agrees_with_search(game: &Game, proved: &Proved, context: &str) -> usize {
    let budget = Budget::unlimited();
    let statement = proved.statement();
    let varied =
        Vec::from_iter((0..game.params.len()).filter(|&own| statement.scope.leaves_free(own)));
    let mut sampler = Sampler::new(game, &varied, &[], &budget);
    // The prover has seen the first samples.
    let drawn = (0..7000).filter_map(|_| sampler.draw(&budget)).skip(1500);
    let mut compared = 0;
    for instance in drawn.filter(|own| statement.scope.covers(own)).take(60) {
        let solved = instance.solve(
            statement.subject,
            &mut Exact::new(&instance.game),
            &budget.with_fuel(3 * MILLION),
        );
        if let Ok(value) = solved {
            let at = (&instance.game.params, &instance.parts, instance.mover);
            assert_eq!(
                statement.at(&instance, &budget),
                value.map(Into::into),
                "{context} at {at:?}"
            );
            compared += 1;
        }
    }
    compared
}

#[test]
fn true_laws_are_proved_in_their_widest_domains() {
    for (rules, claim, anchor, domain) in LAWS {
        let (game, result) = attempt(rules, claim, anchor, 900 * MILLION).unwrap();
        let proved = result.unwrap_or_else(|setback| panic!("{rules}: {}", setback.obstacle));
        assert_eq!(
            game.rules()
                .print(&proved.statement().scope.domain(&game).unwrap()),
            domain,
            "{rules}"
        );
        assert!(agrees_with_search(&game, &proved, rules) >= 10, "{rules}");
    }
}

/// The text with one number, operator or function changed.
fn mutant(text: &str, random: &mut Rng) -> String {
    #[rustfmt::skip]
    const CHANGES: [(&str, &str); 20] = [
        ("0", "1"), ("1", "0"), ("1", "2"), ("2", "3"), ("3", "2"), (" + ", " - "), (" - ", " + "), (" < ", " <= "),
        (" <= ", " < "), (" > ", " >= "), (" >= ", " > "), (" == 0", " != 0"), (" and ", " or "), (" or ", " and "),
        ("min", "max"), ("max", "min"), ("xor", "sum"), (" % ", " / "), ("left", "right"), ("wins if", "loses if"),
    ];
    let places = CHANGES
        .iter()
        .flat_map(|&(old, new)| text.match_indices(old).map(move |own| (own.0, old, new)));
    let (place, old, new) = random.choice(Vec::from_iter(places)).unwrap();
    format!("{}{new}{}", &text[..place], &text[place + old.len()..])
}

#[test]
fn a_mutant_of_a_law_or_of_its_rules_is_proved_only_where_it_is_true() {
    let mut random = Rng::with_seed(5);
    let mut refused = 0;
    for (rules, claim, anchor, _) in LAWS.into_iter().cycle().take(12 * LAWS.len()) {
        let (rules, claim) = match random.bool() {
            true => (mutant(rules, &mut random), claim.to_owned()),
            false => (rules.to_owned(), mutant(claim, &mut random)),
        };
        match attempt(&rules, &claim, anchor, 150 * MILLION) {
            Some((game, Ok(proved))) => drop(agrees_with_search(
                &game,
                &proved,
                &format!("{rules}: {claim}"),
            )),
            other => refused += usize::from(other.is_some()),
        }
    }
    assert!(refused > 150, "{refused}");
}

/// No sample shows these faults, so only the obligations can.
#[test]
fn a_law_that_is_wrong_only_far_away_is_never_proved() {
    for (rules, claim, anchor, _) in LAWS {
        let game = Game::parse("rules", rules).unwrap();
        let first = &game.rules().fields[0];
        let mut places = match first.kind {
            crate::rules::FieldKind::Number => vec![format!("{0} + {0} == 2000006", first.name)],
            crate::rules::FieldKind::Text => vec![format!("len({}) == 1000", first.name)],
            _ => vec![
                format!("len({}) == 1000", first.name),
                format!("sum({}) == 1000003", first.name),
            ],
        };
        let params = game.params().filter(|own| own.1.is_integer());
        places.extend(params.map(|(name, _)| format!("{name} == 1002")));
        let (fact, law) = claim.split_once(" == ").unwrap();
        for place in places {
            let operator = if fact == "loses" { "!=" } else { "^" };
            let claim = format!("{fact} == (({law}) {operator} ({place}))");
            // A domain of the anchor's own might leave the fault out.
            let expression = game.expression("claim", &claim).unwrap();
            let mut statement = Statement::of_claim(&game, &expression.expr).unwrap();
            statement.scope.params = Params::Any;
            let (_, true_law) =
                attempt(rules, &format!("{fact} == {law}"), anchor, 900 * MILLION).unwrap();
            let domain = true_law.unwrap().statement().scope.domain(&game).unwrap();
            let result = induce_within(
                &game,
                &statement,
                vec![domain],
                &Budget::unlimited().with_fuel(250 * MILLION),
            );
            assert!(result.is_err(), "{rules}: {claim}");
        }
    }
}

#[test]
fn play_that_may_not_end_and_rules_that_may_fail_get_no_proof() {
    let cases = [
        (
            "position n; move n - 1; move n + 1 if n == 999998",
            "loses == (n % 2 == 0)",
        ),
        (
            "position n; move n - 1; move n - 1 if 1 / (n - 999999) == 7",
            "grundy == n % 2",
        ),
        (
            "position xs: bag; move put(xs, i, xs[i] - 1) for i in indices(xs) if i < 999 or xs[i + 1] >= 0",
            "grundy == sum(xs) % 2",
        ),
        // Sorting would move the item that the law reads.
        (
            "position xs: bag; move put(xs, 0, xs[0] - 1) if xs; move put(xs, 0, xs[0] + 1) if len(xs) > 999 and 0 in xs[1:2] and xs[0] == 1 - 1",
            "grundy == (xs + [0])[0] % 2",
        ),
    ];
    for (rules, claim) in cases {
        let anchor = if rules.contains("xs") {
            "[[2, 3]]"
        } else {
            "[2]"
        };
        let (game, result) = attempt(rules, claim, anchor, 300 * MILLION).unwrap();
        // Any domain that is found must leave the fault out.
        let fault = match rules.contains("xs") {
            true => game.position([vec![0; 1000]]).unwrap(),
            false => game.position([999_999]).unwrap(),
        };
        assert!(
            !result.is_ok_and(|own| own.statement().scope.covers(&Instance::of(&game, fault))),
            "{rules}"
        );
    }
}

#[test]
fn a_limit_gives_no_proof_and_a_misfit_is_named() {
    for fuel in [0, 10_000, MILLION, 3 * MILLION] {
        assert!(
            attempt(NIM, "grundy == xor(xs)", "[[1]]", fuel)
                .unwrap()
                .1
                .is_err()
        );
    }
    let huge = "grundy == n % (k + 1) + (n * 2 ** 100 * 2 ** 100 == 1)";
    let setback = attempt(BASH, huge, "[5]", 900 * MILLION)
        .unwrap()
        .1
        .unwrap_err();
    assert_eq!(setback.obstacle, Obstacle::LargeTerms);
    let wrong = "grundy == (n % (k + 1) if k != 701 else 0)";
    let suspect = attempt(BASH, wrong, "[5]", 900 * MILLION)
        .unwrap()
        .1
        .unwrap_err()
        .suspect
        .unwrap();
    assert!(suspect.game.params[0] == 701.into());
}

#[test]
fn what_is_proved_of_random_games_holds_under_other_params_and_at_other_lengths() {
    let families = [
        (
            "param k = 2; position n",
            &[
                "move n - t for t in 1..k + ?",
                "move n - k",
                "move n - 1",
                "move n - t for t in k..2 * k",
                "move n - 1 - 2 * t for t in 0..k",
                "move 0 if 0 < n <= k",
            ][..],
        ),
        (
            "position xs: list",
            &[
                "move put(xs, i, xs[i] - t) for i in indices(xs) for t in 1..1 + ?",
                "move put(xs, i, y) for i, x in enumerate(xs) for y in 0..x - 1",
                "move xs[1:] if xs",
                "move drop(xs, i) for i in indices(xs) if xs[i] > ?",
                "move put(xs, i, xs[i] - 1) for i in indices(xs) if i % 2 == ? % 2",
            ],
        ),
        (
            "param k = 2; position a, b",
            &[
                "move a - t, b for t in 1..k",
                "move a, b - t for t in 1..k",
                "move a - 1, b - 1",
                "move a - 1, b + ? if left",
                "move a, b - 1",
            ],
        ),
    ];
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    let mut random = Rng::with_seed(7);
    let mut general = 0;
    for (head, moves) in families.into_iter().cycle().take(18) {
        let mut lines = vec![
            head,
            pick(&mut random, moves),
            pick(&mut random, &["", "", "misere"]),
        ];
        lines.extend(random.bool().then(|| pick(&mut random, moves)));
        let rules = grammar.expand(&lines.join("\n"), 0, &mut random);
        let game = Game::parse("random", &rules).unwrap();
        let mut solver = crate::Solver::new(&game);
        let budget = Budget::unlimited().with_fuel(1200 * MILLION);
        solver.find(&budget);
        for proved in solver.reported_proofs() {
            let is_general = matches!(*proved.argument, Argument::Induction(_));
            general += usize::from(agrees_with_search(&game, &proved, &rules) > 0 && is_general);
        }
    }
    assert!(general >= 10, "{general}");
}
