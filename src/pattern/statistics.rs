//! Lists of any length, by their statistics.

use std::sync::Arc;

use num_bigint::BigInt;

use super::formulas::{constant_atoms, fit};
use super::{Evidence, Family, Guess, Judge, Subject};
use crate::budget::Budget;
use crate::rules::{Evaluator, FieldKind, Game, Position, Value};

pub(super) struct Statistics;

/// Small moduli, and those that the params suggest.
fn moduli(game: &Game) -> Vec<String> {
    let params = game.params().filter(|(_, value)| value.is_integer());
    params
        .flat_map(|(name, _)| [format!("({name} + 1)"), name.into()])
        .chain((2..=5).map(|modulus| modulus.to_string()))
        .collect()
}

fn of_list(game: &Game, xs: &str, is_bag: bool) -> Vec<String> {
    let [x, y, i] = ["x", "y", "i"].map(|name| game.fresh_name(name));
    let mut views = vec![xs.to_owned()];
    views.extend(["[1::2]", "[::2]", "[::-2]", "[-2::-2]"].map(|slice| format!("{xs}{slice}")));
    for gap in [
        format!("{y} - {x} for {x}, {y} in zip([0] + {xs}, {xs})"),
        format!("{y} - {x} - 1 for {x}, {y} in zip([-1] + {xs}, {xs})"),
    ] {
        views.extend(["[::-2]", "[::2]"].map(|slice| format!("[{gap}]{slice}")));
    }
    let mut atoms: Vec<String> = views.iter().map(|view| format!("xor({view})")).collect();
    atoms.extend(views[..5].iter().map(|view| format!("sum({view})")));
    atoms.extend(
        [
            "len({})",
            "count({}, 0)",
            "count({}, 1)",
            "max({} + [0])",
            "(max({} + [0]) <= 1)",
            "(min({}) if {} else 0)",
            "gcd({})",
        ]
        .map(|form| form.replace("{}", xs)),
    );
    atoms.extend(
        ["min", "max"].map(|extreme| format!("(count({xs}, {extreme}({xs})) if {xs} else 0)")),
    );
    atoms.extend([
        format!("sum({x} % 2 for {x} in {xs})"),
        format!("sum({x} > 0 for {x} in {xs})"),
        format!("sum({x} / 2 for {x} in {xs})"),
    ]);
    for modulus in moduli(game) {
        atoms.extend(
            [&views[0], &views[1], &views[3]]
                .map(|view| format!("xor({x} % {modulus} for {x} in {view})")),
        );
    }
    for row in [xs.to_owned(), format!("{xs}[::-1]")]
        .iter()
        .take(if is_bag { 1 } else { 2 })
    {
        // The length of a leading run, and the ones before the first greater item.
        let run = |stop: &str, test: &str| {
            format!("min({i} for {i}, {x} in enumerate({row} + [{stop}]) if {x} {test})")
        };
        atoms.extend([
            run("0", "== 0"),
            run("1", "!= 0"),
            run("0", "!= 1"),
            format!("count({row}[:{}], 1)", run("2", "> 1")),
        ]);
        atoms.push(format!("({row} + [0])[0]"));
    }
    atoms
}

/// The lists that lowering fewer than `modulus` items can reach, and whose bit columns all sum to multiples of it.
fn balanced(items: &Value, modulus: usize) -> Option<Value> {
    let mut items: Vec<BigInt> = items
        .items()
        .map(|item| item.big())
        .collect::<Option<_>>()?;
    let mut lowered: Vec<usize> = Vec::new();
    for bit in (0..items.iter().map(BigInt::bits).max()?).rev() {
        let set: Vec<usize> = (0..items.len())
            .filter(|at| !lowered.contains(at) && items[*at].bit(bit))
            .collect();
        let surplus = set.len() % modulus;
        let missing = (modulus - set.len() % modulus) % modulus;
        let raised = if missing <= lowered.len() { missing } else { 0 };
        lowered.extend(&set[..if missing <= lowered.len() { 0 } else { surplus }]);
        lowered
            .iter()
            .enumerate()
            .for_each(|(rank, &at)| items[at].set_bit(bit, rank < raised));
    }
    Some(items.into_iter().collect())
}

/// Lost exactly when each bit column sums to a multiple of the modulus.
fn columns(game: &Game, field: usize, modulus: &str) -> Option<Guess> {
    let [x, bit] = ["x", "b"].map(|name| game.fresh_name(name));
    let xs = game.fields().nth(field)?;
    let text = format!(
        "all(sum({x} >> {bit} & 1 for {x} in {xs}) % {modulus} == 0 for {bit} in 0..bit_length(max({xs} + [0])))"
    );
    let modulus = game.expression("the modulus", modulus).ok()?;
    let hints = move |game: &Game, position: &Position, _: &Value| {
        let modulus = modulus
            .at(&mut Evaluator::new(game, &Budget::unlimited()), position)
            .ok()
            .and_then(|value| value.as_i64());
        let list = modulus
            .filter(|&modulus| modulus > 0)
            .and_then(|modulus| balanced(&position.0[field], modulus as usize));
        list.iter()
            .flat_map(|list| list.items().chain([list.clone()]))
            .collect()
    };
    Some(Guess {
        hints: Some(Arc::new(hints)),
        ..Guess::formula(game, Subject::Losing, &text)?
    })
}

impl Family for Statistics {
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let game = evidence.game();
        let mut atoms = Vec::new();
        if game.rules().is_numeric() || evidence.is_opening {
            return false;
        }
        for field in &game.rules().fields {
            match field.kind {
                FieldKind::Number => atoms.push(field.name.clone()),
                FieldKind::List | FieldKind::Bag => {
                    atoms.extend(of_list(game, &field.name, field.kind == FieldKind::Bag))
                }
                FieldKind::Text => {
                    let (name, [i, c]) =
                        (&field.name, ["i", "c"].map(|name| game.fresh_name(name)));
                    atoms.push(format!("len({name})"));
                    for letter in super::evidence::letters(game)
                        .into_iter()
                        .take(4)
                        .map(|letter| Value::from(letter.to_string().as_str()))
                    {
                        atoms.push(format!("count({name}, {letter})"));
                        atoms.extend(["", " + 1"].map(|more| {
                            format!("xor({i}{more} for {i}, {c} in enumerate({name}) if {c} == {letter})")
                        }));
                    }
                }
            }
        }
        atoms.extend(constant_atoms(evidence));
        let lists = game
            .rules()
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| matches!(field.kind, FieldKind::List | FieldKind::Bag));
        let bits: Vec<Guess> = lists
            .flat_map(|(at, _)| {
                moduli(game)
                    .into_iter()
                    .filter_map(move |modulus| columns(game, at, &modulus))
            })
            .collect();
        [evidence]
            .into_iter()
            .chain(&evidence.alone())
            .any(|evidence| {
                fit(evidence, atoms.clone(), 2, budget, judge)
                    || evidence.subject == Subject::Losing && bits.iter().cloned().any(&mut *judge)
                    || fit(evidence, atoms.clone(), 4, budget, judge)
            })
    }
}
