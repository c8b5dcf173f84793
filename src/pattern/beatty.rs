//! Losing positions along rays of irrational slope, or between two such rays, in exact integers.

use std::sync::Arc;

use num_bigint::BigInt;

use super::formulas::patched;
use super::{Evidence, Family, Guess, Judge, Subject};
use crate::budget::Budget;
use crate::rules::{Evaluator, Expression, Game, Position, Value};

pub(super) struct Beatty;

/// The pairs `(a, a + t × n)` with `a = floor(n × (2 - t + sqrt(t² + 4)) / 2)` that lie nearest the position.
fn nearby_pairs(step: &Expression, game: &Game, position: &Position) -> Option<Vec<Value>> {
    let t = step
        .at(&mut Evaluator::new(game, &Budget::unlimited()), position)
        .ok()?
        .big()
        .filter(|t| *t > BigInt::ZERO)?;
    let lower =
        |n: &BigInt| -> BigInt { (n * (2 - &t) + BigInt::sqrt(&((&t * &t + 4) * n * n))) / 2 };
    let a = position.0[0].big()?;
    let b = position.0[1].big()?;
    let scale: BigInt = (&a + &b + 1) * 16;
    let indices = [&a, &b].into_iter().flat_map(|x| {
        [
            x * &scale / lower(&scale),
            x * &scale / (lower(&scale) + &t * &scale),
        ]
    });
    let indices = indices
        .chain([BigInt::from((&a - &b).magnitude().clone()) / &t])
        .flat_map(|n: BigInt| [&n + 1, n]);
    Some(
        indices
            .flat_map(|n| [lower(&n).into(), (lower(&n) + &t * n).into()])
            .collect(),
    )
}

impl Family for Beatty {
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let (game, [a, b], Subject::Losing, Some(_)) = (
            evidence.game(),
            &evidence.coordinates[..],
            evidence.subject,
            evidence.side(),
        ) else {
            return false;
        };
        let low = format!("min({a}, {b})");
        let high = format!("max({a}, {b})");
        let gap = format!("abs({a} - {b})");
        let params = game
            .params()
            .filter(|(_, value)| value.is_integer())
            .flat_map(|(name, _)| [name.to_owned(), format!("({name} + 1)")]);
        for t in params.chain((1..=8).map(|t| t.to_string())) {
            let n = format!("({gap} / {t})");
            let lower = match t.parse::<i32>() {
                Ok(1) => format!("({gap} + isqrt(5 * ({a} - {b}) ** 2)) / 2"),
                Ok(2) => format!("isqrt(2 * {n} ** 2)"),
                Ok(t) => format!("(isqrt({} * {n} ** 2) - {} * {n}) / 2", t * t + 4, t - 2),
                _ => format!("(isqrt(({t} ** 2 + 4) * {n} ** 2) + (2 - {t}) * {n}) / 2"),
            };
            let text = if t == "1" {
                format!("{low} == {lower}")
            } else {
                format!("{gap} % {t} == 0 and {low} == {lower}")
            };
            let Some((guess, step)) =
                patched(evidence, &text, budget).zip(game.expression("the step", &t).ok())
            else {
                continue;
            };
            let hints = move |game: &Game, position: &Position, _: &Value| {
                nearby_pairs(&step, game, position).unwrap_or_default()
            };
            if judge(Guess {
                hints: (!evidence.is_opening).then(|| Arc::new(hints) as _),
                ..guess
            }) {
                return true;
            }
        }
        let times = |factor: i32| {
            if factor == 1 {
                String::new()
            } else {
                format!("{factor} * ")
            }
        };
        let forms =
            (1..=2).flat_map(|p| (0..=4).flat_map(move |q| (1..=4).map(move |r| (p, q, r))));
        let cones = forms.flat_map(|(p, q, r)| {
            let mixed = if q == 0 {
                String::new()
            } else {
                format!("{}{a} * {b} + ", times(q))
            };
            let inside = format!("{}{high} ** 2 < {mixed}{}{low} ** 2", times(p), times(r));
            let edges = [String::new(), format!("{low} == 0 or ")];
            edges.into_iter().flat_map(move |edge| {
                [
                    format!("{edge}{inside}"),
                    format!("{edge}{a} != {b} and {inside}"),
                ]
            })
        });
        cones
            .filter_map(|text| Guess::formula(game, Subject::Losing, &text))
            .any(judge)
    }
}
