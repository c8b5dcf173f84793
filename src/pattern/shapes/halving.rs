//! Recurrences on the last digits, such as g(2n) = n and g(2n + 1) = g(n).

use num_bigint::BigInt;
use num_integer::Integer;

use crate::budget::Budget;
use crate::pattern::{
    Guess, Input, Instance, Law, LawWords, Phrase, Procedure, Recipe, Sheet, Statement, Subject,
};
use crate::rules::{Expr, Game, Kind, Op, Value};

/// `slope × m + constant`.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    slope: i64,
    constant: i64,
}

/// `g(modulus × m + residue) = sign × g(inner) + rest`, where the first term is optional.
#[derive(Clone, Copy)]
struct Case {
    inner: Option<(i64, Line)>,
    rest: Line,
}

struct Recurrence {
    axis: Input,
    /// The values that the cases do not cover.
    first: Vec<i64>,
    /// One for each residue.
    cases: Vec<Case>,
}

impl Line {
    fn at(self, m: i64) -> i64 {
        self.slope * m + self.constant
    }

    fn expr(self, m: &Expr) -> Expr {
        let term = match self.slope {
            0 => return self.constant.into(),
            1 => m.clone(),
            slope => Expr::from(slope).binary(Op::Mul, m.clone()),
        };
        match self.constant {
            0 => term,
            1.. => term.binary(Op::Add, self.constant),
            _ => term.binary(Op::Sub, -self.constant),
        }
    }
}

impl Case {
    fn expr(self, m: &Expr, call: &dyn Fn(Expr) -> Expr) -> Expr {
        let rest = self.rest.expr(m);
        match self.inner {
            None => rest,
            Some((1, inner)) if rest.number() == Some(0) => call(inner.expr(m)),
            Some((1, inner)) => call(inner.expr(m)).binary(Op::Add, rest),
            Some((_, inner)) => rest.binary(Op::Sub, call(inner.expr(m))),
        }
    }
}

impl Procedure for Recurrence {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let mut n = instance.input(self.axis)?.big()?;
        let mut sum = BigInt::ZERO;
        let mut sign = 1;
        loop {
            budget.spend(200).ok()?;
            if let Some(value) = usize::try_from(&n).ok().and_then(|n| self.first.get(n)) {
                return Some((sum + sign * value).into());
            }
            let (quotient, residue) = n.div_rem(&self.cases.len().into());
            let case = self.cases[usize::try_from(residue).ok()?];
            sum += (&quotient * case.rest.slope + case.rest.constant) * sign;
            let Some((turn, inner)) = case.inner else {
                return Some(sum.into());
            };
            sign *= turn;
            n = quotient * inner.slope + inner.constant;
        }
    }

    fn words(&self, game: &Game, subject: Subject) -> LawWords {
        let m = Expr::from(Kind::Name("m".into(), None));
        let call = |argument: Expr| Expr::from(Kind::Name("g".into(), Some(vec![argument])));
        let equation = |(constant, case): (i64, &Case)| {
            let whole = Line {
                slope: self.cases.len() as i64,
                constant,
            };
            let sides = [call(whole.expr(&m)), case.expr(&m, &call)];
            Phrase::Named(
                "equation",
                sides.iter().map(|side| Phrase::of(game, side)).collect(),
            )
        };
        let what = Phrase::Named(
            if subject == Subject::Score {
                "scores"
            } else {
                "grundy-values"
            },
            Vec::new(),
        );
        LawWords::Recurrence {
            what,
            equations: (0..).zip(&self.cases).map(equation).collect(),
        }
    }

    fn recipe(&self, _: &Game) -> Option<Recipe> {
        let row = |case: &Case| {
            let (sign, inner) = case.inner.unwrap_or((
                0,
                Line {
                    slope: 0,
                    constant: 0,
                },
            ));
            vec![
                case.rest.slope,
                case.rest.constant,
                sign,
                inner.slope,
                inner.constant,
            ]
        };
        let cases = Value::from_iter(self.cases.iter().map(row));
        let first = Value::from(self.first.clone());
        let arguments = [self.axis.expr()?, first.into(), cases.into()];
        Some(Recipe::Formula(Expr::routine("recurrence", arguments)))
    }
}

/// The first case that fits the values of one residue, from its eighth on.
fn fit(values: &[i64], modulus: i64, residue: i64) -> Option<Case> {
    let count = values.len() as i64 / modulus;
    let lines =
        (1..modulus).flat_map(|slope| (-2..=slope).map(move |constant| Line { slope, constant }));
    let inners = lines.flat_map(|line| [Some((1, line)), Some((-1, line))]);
    let value = |n: i64| values[n as usize];
    [None]
        .into_iter()
        .chain(inners)
        .filter(|_| count > 32)
        .find_map(|inner| {
            let recursive = |m: i64| inner.map_or(0, |(sign, line)| sign * value(line.at(m)));
            let rest = |m: i64| value(modulus * m + residue) - recursive(m);
            let slope = rest(9) - rest(8);
            let line = Line {
                slope,
                constant: rest(8) - 8 * slope,
            };
            (8..count)
                .all(|m| rest(m) == line.at(m))
                .then_some(Case { inner, rest: line })
        })
}

/// A guess for each modulus at which every residue has a case.
pub(crate) fn halving(sheet: &Sheet) -> Vec<Guess> {
    let is_numeric = matches!(sheet.subject, Subject::Grundy | Subject::Score);
    let Some((first, values)) = sheet.sequence().filter(|_| is_numeric) else {
        return Vec::new();
    };
    if values.iter().any(|value| value.abs() > 1 << 40) {
        return Vec::new();
    }
    let values: Vec<i64> = std::iter::repeat_n(0, first as usize)
        .chain(values)
        .collect();
    let guess = |modulus: i64| {
        let cases = (0..modulus)
            .map(|residue| fit(&values, modulus, residue))
            .collect::<Option<_>>()?;
        let first = values[..(modulus * modulus.max(8)) as usize].to_vec();
        let bits = (12 * modulus) as f64 + first.len() as f64;
        let law = Law::of_procedure(Recurrence {
            axis: sheet.axes[0],
            first,
            cases,
        });
        Some(Guess {
            statement: Statement {
                subject: sheet.subject,
                law,
                scope: sheet.scope.clone(),
            },
            bits,
        })
    };
    (2..=9).filter_map(guess).collect()
}
