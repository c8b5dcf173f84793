//! Guesses why play ends: measures of a position of which each move lowers one, and raises none before it.

use super::trials::Sample;
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};
use crate::pattern::{Input, Instance, letters};
use crate::rules::{Expr, FieldKind, Game, Kind, Op, Template, Value};

const MOST_MEASURES: usize = 5;
/// The most options of one sample that are weighed.
const OPTIONS: usize = 12;
const MOST_BOUNDS: usize = 8;

fn filled(text: &'static str, operands: &[&Expr]) -> Expr {
    Template::new(text).fill(&Vec::from_iter(operands.iter().copied().cloned()))
}

/// The sizes of each field.
fn sizes(game: &Game) -> Vec<Expr> {
    let size = |(index, field): (usize, &crate::rules::Field)| {
        let own = Expr::from(Kind::Field(index));
        match field.kind {
            FieldKind::Number => vec![own],
            FieldKind::Text => {
                let count = |letter: char| {
                    filled(
                        "count(A, B)",
                        &[&own, &Value::from(&*letter.to_string()).into()],
                    )
                };
                [filled("len(A)", &[&own])]
                    .into_iter()
                    .chain(letters(game).into_iter().map(count))
                    .collect()
            }
            _ => ["sum(A)", "len(A)"]
                .map(|text| filled(text, &[&own]))
                .to_vec(),
        }
    };
    game.rules()
        .fields
        .iter()
        .enumerate()
        .flat_map(size)
        .collect()
}

/// The integers that the rules compute from the params alone, which a field may rise toward.
fn bounds(game: &Game, budget: &Budget) -> Vec<Expr> {
    let rules = game.rules();
    let mut waiting = Vec::from_iter(rules.exprs().chain(rules.lets.iter().map(|own| &own.body)));
    let mut bounds: Vec<Expr> = Vec::new();
    while let Some(expr) = waiting.pop() {
        let is_bound = expr.is_closed()
            && crate::rules::Evaluator::new(game, budget)
                .eval(expr)
                .is_ok_and(|own| own.is_integer());
        if is_bound
            && bounds
                .iter()
                .all(|own| rules.print(own) != rules.print(expr))
        {
            bounds.push(expr.clone());
        }
        waiting.extend(expr.children());
    }
    bounds.arrange_by(|own| own.number().is_some_and(|number| number <= 2));
    bounds.truncate(MOST_BOUNDS);
    bounds
}

/// The measures to choose from, in two tiers, the plainest first.
fn measures(game: &Game, budget: &Budget) -> [Vec<Expr>; 2] {
    let fields = &game.rules().fields;
    let sizes = sizes(game);
    let of_kinds = |kinds: &[FieldKind]| {
        let own = (0..fields.len()).filter(|&own| kinds.contains(&fields[own].kind));
        Vec::from_iter(own.filter_map(|own| Input::Field(own).expr()))
    };
    let numbers = of_kinds(&[FieldKind::Number]);
    let total = numbers
        .iter()
        .cloned()
        .reduce(|all, own| all.binary(Op::Add, own));
    let plain = Vec::from_iter(
        sizes
            .iter()
            .cloned()
            .chain(total.filter(|_| numbers.len() > 1)),
    );
    let mut more = Vec::new();
    for list in of_kinds(&[FieldKind::List]) {
        more.push(filled("sum(i * x for i, x in enumerate(A))", &[&list]));
        more.push(filled(
            "sum((len(A) - i) * x for i, x in enumerate(A))",
            &[&list],
        ));
    }
    for list in of_kinds(&[FieldKind::List, FieldKind::Bag]) {
        more.extend(
            ["sum(x * x for x in A)", "sum(max(x - 1, 0) for x in A)"]
                .map(|text| filled(text, &[&list])),
        );
    }
    for (own, bound) in plain.iter().flat_map(|own| {
        bounds(game, budget)
            .into_iter()
            .map(move |bound| (own, bound))
    }) {
        more.extend(["B - A", "A + B"].map(|text| filled(text, &[own, &bound])));
    }
    more.extend(numbers.iter().map(|own| filled("abs(A)", &[own])));
    for (first, second) in (0..sizes.len().min(6))
        .flat_map(|own| (0..sizes.len().min(6)).map(move |other| (own, other)))
    {
        let texts = [
            "A + B",
            "max(A, B)",
            "min(A, B)",
            "A * B",
            "A - B",
            "2 * A + B",
            "3 * A + B",
            "3 * A + 2 * B",
        ];
        let texts = texts
            .into_iter()
            .skip(if first < second { 0 } else { 4 })
            .filter(|_| first != second);
        more.extend(texts.map(|text| filled(text, &[&sizes[first], &sizes[second]])));
    }
    if let [first, second, third] = &numbers[..] {
        more.push(filled("max(A, B, C)", &[first, second, third]));
        more.push(filled(
            "max(A - 1, 0) * max(B - 1, 0) * max(C - 1, 0)",
            &[first, second, third],
        ));
    }
    [plain, more]
}

/// A measure, with its value before and after each move.
struct Measured {
    expr: Expr,
    changes: Vec<[Value; 2]>,
}

fn measured(expr: Expr, moves: &[[&Instance; 2]], budget: &Budget) -> Option<Measured> {
    let change = |ends: &[&Instance; 2]| {
        Some([
            ends[0].evaluate(&expr, budget)?,
            ends[1].evaluate(&expr, budget)?,
        ])
    };
    let changes = moves.iter().map(change).collect::<Option<_>>()?;
    Some(Measured { expr, changes })
}

/// Takes in turn the measure that settles most of the moves that are left.
fn choose(measures: &[Measured], moves: usize) -> Option<Vec<Expr>> {
    let mut left = Vec::from_iter(0..moves);
    let mut rank = Vec::new();
    let falls = |[before, after]: &[Value; 2]| after < before && !before.is_negative();
    while !left.is_empty() && rank.len() < MOST_MEASURES {
        let never_rises = |own: &&Measured| {
            left.iter()
                .all(|&one| own.changes[one][1] <= own.changes[one][0])
        };
        let unsettled = |own: &&Measured| {
            left.iter()
                .filter(|&&one| !falls(&own.changes[one]))
                .count()
        };
        let best = measures.iter().filter(never_rises).min_by_key(unsettled)?;
        left.retain(|&one| !falls(&best.changes[one]));
        rank.push(best.expr.clone());
    }
    left.is_empty().then_some(rank)
}

/// A rank that falls at every move of the samples, unless the move ends the game.
pub(super) fn guess(
    game: &Game,
    samples: &[&Sample],
    budget: &Budget,
) -> Result<Option<Vec<Expr>>, Stop> {
    let mut moves = Vec::new();
    for (number, sample) in samples.iter().enumerate() {
        let options = sample.trial().map_or(&[][..], |own| &own.options);
        // The first samples may be lessons, of which every move counts.
        let stride = if number < 4 {
            1
        } else {
            options.len().div_ceil(OPTIONS).max(1)
        };
        let goes_on = |own: &&Instance| own.ending(budget).is_ok_and(|end| end.is_none());
        moves.extend(
            options
                .iter()
                .step_by(stride)
                .filter(goes_on)
                .map(|own| [&sample.instance, own]),
        );
    }
    let mut known = Vec::new();
    for tier in measures(game, budget) {
        for expr in tier.into_iter().filter(|own| game.rules().can_print(own)) {
            known.extend(measured(expr, &moves, budget));
            budget.check()?;
        }
        if let Some(rank) = choose(&known, moves.len()) {
            return Ok(Some(rank));
        }
    }
    Ok(None)
}
