//! Recurrences on the last digits, such as g(2n) = n and g(2n + 1) = g(n).

use std::sync::Arc;

use num_integer::Integer;

use super::law::Procedure;
use super::{Evidence, Family, Guess, Judge, Law, Subject};
use crate::budget::Budget;
use crate::rules::{Evaluator, Position, Value, joined};

pub(super) struct Halving;

/// `g(modulus × n + residue) = slope × n + constant + g(inner.0 × n + inner.1)`, the last term being optional.
#[derive(Clone, Copy)]
struct Case {
    slope: i64,
    constant: i64,
    inner: Option<(i64, i64)>,
}

struct Recurrence {
    /// The values that the cases do not cover.
    first: Vec<i64>,
    /// One for each residue.
    cases: Vec<Case>,
}

fn linear(slope: i64, name: &str, constant: i64) -> String {
    let term = if slope == 1 {
        name.to_owned()
    } else {
        format!("{slope} * {name}")
    };
    match (slope, constant) {
        (0, _) => constant.to_string(),
        (_, 0) => term,
        (_, ..0) => format!("{term} - {}", -constant),
        _ => format!("{term} + {constant}"),
    }
}

impl Case {
    fn text(&self, function: &str, name: &str) -> String {
        match (self.inner, linear(self.slope, name, self.constant)) {
            (None, rest) => rest,
            (Some((times, plus)), rest) if rest == "0" => {
                format!("{function}({})", linear(times, name, plus))
            }
            (Some((times, plus)), rest) => {
                format!("{function}({}) + {rest}", linear(times, name, plus))
            }
        }
    }
}

impl Procedure for Recurrence {
    fn at(&self, _: &mut Evaluator<'_>, position: &Position) -> Option<Value> {
        let mut n = position.0[0].big()?;
        let mut sum = num_bigint::BigInt::ZERO;
        loop {
            if let Some(value) = usize::try_from(&n).ok().and_then(|n| self.first.get(n)) {
                return Some((sum + value).into());
            }
            let (quotient, residue) = n.div_rem(&self.cases.len().into());
            let case = self.cases[usize::try_from(residue).ok()?];
            sum += &quotient * case.slope + case.constant;
            let Some((times, plus)) = case.inner else {
                return Some(sum.into());
            };
            n = quotient * times + plus;
        }
    }

    fn definitions(&self) -> Option<String> {
        let modulus = self.cases.len();
        let quotient = format!("(n / {})", self.cases.len());
        let cases = self.cases.iter().enumerate().map(|(residue, case)| {
            format!(
                "{} if n % {modulus} == {residue} else ",
                case.text("f", &quotient)
            )
        });
        Some(format!(
            "def f(n) = [{}][n] if n < {} else {}0",
            joined(&self.first, ", "),
            self.first.len(),
            joined(cases, "")
        ))
    }
}

impl Family for Halving {
    fn propose(&self, evidence: &Evidence, _: &Budget, judge: Judge<'_>) -> bool {
        let Some((first, values)) = evidence
            .sequence()
            .filter(|_| evidence.subject == Subject::Grundy)
        else {
            return false;
        };
        let values: Vec<i64> = std::iter::repeat_n(0, first as usize)
            .chain(values)
            .collect();
        let fit = |modulus: i64, residue: i64| {
            let count = values.len() as i64 / modulus / 2;
            let inners =
                (1..modulus).flat_map(|times| (0..=times).map(move |plus| Some((times, plus))));
            [None]
                .into_iter()
                .chain(inners)
                .filter(|_| count > 16)
                .find_map(|inner| {
                    let rest = |n: i64| {
                        values[(modulus * n + residue) as usize]
                            - inner.map_or(0, |(times, plus)| values[(times * n + plus) as usize])
                    };
                    let slope = rest(9) - rest(8);
                    let constant = rest(8) - 8 * (rest(9) - rest(8));
                    (8..count)
                        .all(|n| rest(n) == slope * n + constant)
                        .then_some(Case {
                            slope,
                            constant,
                            inner,
                        })
                })
        };
        [2, 3, 4, 5, 6, 7, 8, 9].into_iter().any(|modulus| {
            let Some(cases) = (0..modulus)
                .map(|residue| fit(modulus, residue))
                .collect::<Option<Vec<_>>>()
            else {
                return false;
            };
            let equations = (0..).zip(&cases).map(|(residue, case)| {
                format!(
                    "g({}) = {}",
                    linear(modulus, "m", residue),
                    case.text("g", "m")
                )
            });
            let text = format!(
                "past the first few, the Grundy values follow {}",
                joined(equations, ", ")
            );
            let recurrence = Recurrence {
                first: values[..(modulus * modulus.max(8)) as usize].to_vec(),
                cases,
            };
            judge(Guess::new(
                Subject::Grundy,
                Law::Procedure(Arc::new(recurrence)),
                text,
            ))
        })
    }
}
