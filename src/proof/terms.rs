//! Expressions as formulas of arithmetic.
//!
//! A term is not returned but handed, as a linear form, to the formula that uses it. That formula is built once for
//! each case of a `min`, `if` or sign, inside the quantifiers that define quotients and bit operations.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::translate::{Built, Scope, Translator};
use super::{Construct, Obstacle};
use crate::automata::{Dfa, Digits, Formula, Linear, Numeration, Var};
use crate::pattern::Reading;
use crate::rules::{Builtin, Cmp, Expr, Fact, Kind, Op, Value, limits};

pub(super) type Then<'a> = &'a dyn Fn(Linear) -> Built;

pub(super) fn equal(a: &Linear, b: &Linear) -> Formula {
    Formula::zero(a - b)
}

pub(super) fn less(a: &Linear, b: &Linear) -> Formula {
    Formula::natural((b - a).plus(-1))
}

fn compare(comparison: Cmp, a: &Linear, b: &Linear) -> Formula {
    match comparison {
        Cmp::Eq | Cmp::In => equal(a, b),
        Cmp::Ne | Cmp::NotIn => equal(a, b).not(),
        Cmp::Lt => less(a, b),
        Cmp::Gt => less(b, a),
        Cmp::Le => Formula::natural(b - a),
        Cmp::Ge => Formula::natural(a - b),
    }
}

pub(super) fn branch(
    condition: &Formula,
    yes: impl FnOnce() -> Built,
    no: impl FnOnce() -> Built,
) -> Built {
    match condition.as_truth() {
        Some(true) => yes(),
        Some(false) => no(),
        None => Ok(condition.and(&yes()?).or(&condition.not().and(&no()?))),
    }
}

pub(super) fn is_power(var: Var) -> Formula {
    Formula::digits(Digits::OnesAtLeast(1), vec![var])
        .and(&Formula::digits(Digits::OnesAtLeast(2), vec![var]).not())
}

/// The expression that this is five times the square of.
fn root_of_five_squares(expr: &Expr) -> Option<&Expr> {
    let Kind::Binary(Op::Mul, product) = &expr.kind else {
        return None;
    };
    let Kind::Binary(Op::Pow, power) = &product[1].kind else {
        return None;
    };
    (product[0].number() == Some(5) && power[1].number() == Some(2)).then_some(&power[0])
}

pub(super) fn needs_zeckendorf(expr: &Expr) -> bool {
    expr.has(&mut |kind| matches!(kind, Kind::Call(Builtin::Isqrt, _)))
}

impl Translator<'_> {
    pub(super) fn absolute(&self, form: &Linear, then: Then<'_>) -> Built {
        branch(
            &Formula::natural(form.clone()),
            || then(form.clone()),
            || then(-form),
        )
    }

    /// Floor division by a constant: `then` gets the quotient and the remainder.
    fn divide(
        &self,
        form: &Linear,
        divisor: &BigInt,
        then: &dyn Fn(Linear, Linear) -> Built,
    ) -> Built {
        if divisor.is_negative() {
            return self.divide(&-form, &-divisor, &|quotient, rest| then(quotient, -&rest));
        }
        let case = |sign: i32| {
            let var = self.fresh();
            let quotient = Linear::from(var).times(&sign.into());
            let rest = form - &quotient.times(divisor);
            let is_rest =
                Formula::natural(rest.clone()).and(&less(&rest, &Linear::number(divisor.clone())));
            Ok(is_rest.and(&then(quotient, rest)?).exists(&[var]))
        };
        branch(&Formula::natural(form.clone()), || case(1), || case(-1))
    }

    /// A negative number is the complement of a natural one, which changes the truth table and perhaps the result's sign.
    pub(super) fn bitwise(&self, table: u8, [a, b]: [&Linear; 2], then: Then<'_>) -> Built {
        let complement = |form: &Linear, flips: u8| {
            if flips == 1 {
                (-form).plus(-1)
            } else {
                form.clone()
            }
        };
        let case = |flips: u8| {
            let sign = table >> flips & 1;
            let result = self.fresh();
            let table = (0..4)
                .map(|bits| (table >> (bits ^ flips) & 1 ^ sign) << bits)
                .sum();
            let operands = [
                complement(a, flips & 1),
                complement(b, flips >> 1),
                result.into(),
            ];
            let defined = self.apply(&operands, &|vars| {
                Formula::digits(Digits::Bitwise(table), vars)
            });
            Ok(defined
                .and(&then(complement(&result.into(), sign))?)
                .exists(&[result]))
        };
        let by_sign_of_b = |flips: u8| {
            branch(
                &Formula::natural(b.clone()),
                || case(flips),
                || case(flips | 2),
            )
        };
        branch(
            &Formula::natural(a.clone()),
            || by_sign_of_b(0),
            || by_sign_of_b(1),
        )
    }

    fn arithmetic(&self, expr: &Expr, op: Op, [a, b]: [&Linear; 2], then: Then<'_>) -> Built {
        let power_of_two = b
            .as_number()
            .and_then(|bits| u8::try_from(bits).ok())
            .map(|bits| BigInt::from(1) << bits);
        match (op, a.as_number(), b.as_number(), power_of_two) {
            (Op::Add, ..) => then(a + b),
            (Op::Sub, ..) => then(a - b),
            (Op::Mul, Some(factor), ..) => then(b.times(factor)),
            (Op::Mul, _, Some(factor), _) => then(a.times(factor)),
            (Op::Mul, ..) => Err(self.refuse(expr, Construct::Product)),
            (Op::Div | Op::Mod, _, Some(divisor), _) if !divisor.is_zero() => {
                self.divide(a, divisor, &|quotient, rest| {
                    then(if op == Op::Div { quotient } else { rest })
                })
            }
            (Op::Div | Op::Mod, ..) => Err(self.refuse(expr, Construct::VariableDivisor)),
            (Op::Shl, .., Some(factor)) => then(a.times(&factor)),
            (Op::Shr, .., Some(divisor)) => self.divide(a, &divisor, &|quotient, _| then(quotient)),
            (Op::And | Op::Or | Op::Xor, ..) => self.bitwise(
                [0b1000, 0b1110, 0b0110][op as usize - Op::And as usize],
                [a, b],
                then,
            ),
            _ => Err(self.refuse(expr, Construct::VariableExponent)),
        }
    }

    pub(super) fn terms(
        &self,
        exprs: &[Expr],
        scope: &Scope,
        done: &[Linear],
        then: &dyn Fn(&[Linear]) -> Built,
    ) -> Built {
        let Some((first, rest)) = exprs.split_first() else {
            return then(done);
        };
        self.term(first, scope, &|form| {
            self.terms(rest, scope, &[done, &[form]].concat(), then)
        })
    }

    fn reduce(&self, builtin: Builtin, forms: &[Linear], then: Then<'_>) -> Built {
        let [a, b, rest @ ..] = forms else {
            return then(forms[0].clone());
        };
        let next = |form: Linear| self.reduce(builtin, &[&[form], rest].concat(), then);
        match builtin {
            Builtin::Sum => next(a + b),
            Builtin::Xor => self.bitwise(0b0110, [a, b], &next),
            _ => branch(
                &if builtin == Builtin::Min {
                    less(a, b)
                } else {
                    less(b, a)
                },
                || next(a.clone()),
                || next(b.clone()),
            ),
        }
    }

    pub(super) fn term(&self, expr: &Expr, scope: &Scope, then: Then<'_>) -> Built {
        self.spend(expr)?;
        limits::deeper(|| match &expr.kind {
            Kind::Const(value) if value.is_integer() => {
                then(Linear::number(value.big().unwrap_or_default()))
            }
            Kind::Field(index) => then(scope.fields[*index].clone()),
            Kind::Local(slot) => then(
                scope
                    .local(*slot)
                    .ok_or_else(|| self.refuse(expr, Construct::List))?,
            ),
            Kind::Let(index) => self.term(&self.rules.lets[*index].body, scope, then),
            Kind::Def(index, arguments) => {
                self.call(expr, *index, arguments, scope, &|body, inner| {
                    self.term(body, inner, then)
                })
            }
            Kind::Binary(Op::Mod, operands)
                if let Some(cases) = self.residues(operands, scope)? =>
            {
                (0..)
                    .zip(cases)
                    .map(|(residue, holds)| Ok(holds.and(&then(Linear::number(residue))?)))
                    .collect::<Result<Vec<_>, _>>()
                    .map(Formula::any)
            }
            Kind::Binary(op, operands) => self.terms(&operands[..], scope, &[], &|forms| {
                self.arithmetic(expr, *op, [&forms[0], &forms[1]], then)
            }),
            Kind::If(parts) => branch(
                &self.holds(&parts[0], scope)?,
                || self.term(&parts[1], scope, then),
                || self.term(&parts[2], scope, then),
            ),
            Kind::And(both) => branch(
                &self.holds(&both[0], scope)?,
                || self.term(&both[1], scope, then),
                || then(Linear::default()),
            ),
            Kind::Or(both) => branch(
                &self.holds(&both[0], scope)?,
                || self.term(&both[0], scope, then),
                || self.term(&both[1], scope, then),
            ),
            Kind::Not(_) | Kind::Compare(..) | Kind::Fact(Fact::Wins | Fact::Loses) => branch(
                &self.holds(expr, scope)?,
                || then(Linear::number(1)),
                || then(Linear::default()),
            ),
            Kind::Fact(Fact::Grundy) => self.grundy(expr, Reading::Value, scope, then),
            Kind::Call(Builtin::Abs, operand) => {
                self.term(&operand[0], scope, &|form| self.absolute(&form, then))
            }
            Kind::Call(builtin @ (Builtin::Min | Builtin::Max | Builtin::Xor), operands)
                if operands.len() > 1 =>
            {
                self.terms(operands, scope, &[], &|forms| {
                    self.reduce(*builtin, forms, then)
                })
            }
            Kind::Call(
                builtin @ (Builtin::Min | Builtin::Max | Builtin::Xor | Builtin::Sum),
                list,
            ) if let [
                Expr {
                    kind: Kind::List(items),
                    ..
                },
            ] = &list[..]
                && !items.is_empty() =>
            {
                self.terms(items, scope, &[], &|forms| {
                    self.reduce(*builtin, forms, then)
                })
            }
            Kind::Call(Builtin::Isqrt, operand)
                if let (Some(root), Numeration::Zeckendorf) =
                    (root_of_five_squares(&operand[0]), self.numeration) =>
            {
                self.term(root, scope, &|form| {
                    self.absolute(&form, &|size| self.times_root_five(&size, then))
                })
            }
            Kind::Index(operands)
                if let (Some(Value::List(items)), true) =
                    (operands[0].constant(), self.may_fail) =>
            {
                let item = |(at, item): (usize, &Value)| {
                    let is_here = self.term(&operands[1], scope, &|index| {
                        Ok(equal(&index, &Linear::number(at)))
                    })?;
                    Ok(is_here.and(&then(Linear::number(
                        item.big()
                            .ok_or_else(|| self.refuse(expr, Construct::List))?,
                    ))?))
                };
                items
                    .iter()
                    .enumerate()
                    .map(item)
                    .collect::<Result<Vec<_>, _>>()
                    .map(Formula::any)
            }
            Kind::Call(builtin, _) => Err(self.refuse(
                expr,
                Construct::Call {
                    name: builtin.name(),
                },
            )),
            Kind::Fact(Fact::Moves) => Err(self.refuse(expr, Construct::Moves)),
            _ => Err(self.refuse(expr, Construct::List)),
        })
    }

    /// `floor(n × √5)` is `floor(2n × φ) - n`, and for m ≥ 1, `floor(m × φ) - 1` is m - 1 with a Zeckendorf 0 appended.
    fn times_root_five(&self, size: &Linear, then: Then<'_>) -> Built {
        let shift: Arc<Dfa> = Dfa::zeckendorf_shift().into_set(self.limits)?;
        let shifted = self.fresh();
        let defined = self.apply(&[(size + size).plus(-1), shifted.into()], &|vars| {
            Formula::apply(&shift, vars)
        });
        let positive = || {
            Ok(defined
                .and(&then((&Linear::from(shifted) - size).plus(1))?)
                .exists(&[shifted]))
        };
        branch(
            &Formula::zero(size.clone()),
            || then(Linear::default()),
            positive,
        )
    }

    /// Whether it grows like a logarithm, so that only 2 to its power can be read by an automaton.
    pub(super) fn is_logarithm(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Call(builtin, _) => {
                self.may_fail && matches!(builtin, Builtin::Ctz | Builtin::BitLength)
            }
            Kind::Fact(Fact::Grundy) => self
                .known
                .is_some_and(|known| known.reading == Reading::Power),
            Kind::Binary(Op::Add | Op::Sub, operands) => {
                self.is_logarithm(&operands[0]) && operands[1].number().is_some_and(|n| n.abs() < 9)
            }
            Kind::If(parts) => parts[1..].iter().any(|part| self.is_logarithm(part)),
            _ => false,
        }
    }

    /// Hands on `2 ** (expr + shift)` as a form and a further shift, which is never positive.
    pub(super) fn power(
        &self,
        expr: &Expr,
        scope: &Scope,
        shift: i64,
        then: &dyn Fn(Linear, i64) -> Built,
    ) -> Built {
        self.spend(expr)?;
        let shifted =
            |form: Linear| then(form.times(&(BigInt::from(1) << shift.max(0))), shift.min(0));
        match (&expr.kind, expr.number()) {
            (_, Some(number @ -64..200)) => then(
                Linear::number(BigInt::from(1) << (number + shift).max(0)),
                (number + shift).min(0),
            ),
            (Kind::Binary(op, operands), _) if self.is_logarithm(expr) => {
                let step = operands[1].number().unwrap_or(0);
                self.power(
                    &operands[0],
                    scope,
                    if *op == Op::Add {
                        shift + step
                    } else {
                        shift - step
                    },
                    then,
                )
            }
            (Kind::If(parts), _) => branch(
                &self.holds(&parts[0], scope)?,
                || self.power(&parts[1], scope, shift, then),
                || self.power(&parts[2], scope, shift, then),
            ),
            (Kind::Fact(Fact::Grundy), _) => self.grundy(expr, Reading::Power, scope, &shifted),
            (Kind::Call(builtin, operand), _) if self.is_logarithm(expr) => {
                let power = self.fresh();
                let is_right = |size: Linear| match builtin {
                    Builtin::Ctz => self.bitwise(0b1000, [&size, &size.plus(-1)], &|rest| {
                        Ok(equal(&power.into(), &(&size - &rest)))
                    }),
                    _ => Ok(less(&size, &power.into())
                        .and(&less(&power.into(), &(&size + &size).plus(2)))),
                };
                let defined = self
                    .term(&operand[0], scope, &|form| self.absolute(&form, &is_right))?
                    .and(&is_power(power));
                Ok(defined.and(&shifted(power.into())?).exists(&[power]))
            }
            _ => Err(self.refuse(expr, Construct::MixedLogarithm)),
        }
    }

    /// For `popcount(x) % m`, or a logarithm modulo m: the condition for each remainder.
    fn residues(
        &self,
        [operand, modulus]: &[Expr; 2],
        scope: &Scope,
    ) -> Result<Option<Vec<Formula>>, Obstacle> {
        let Some(modulus @ 2..=6) = modulus.number() else {
            return Ok(None);
        };
        let condition = |remainder: i64| match &operand.kind {
            Kind::Call(Builtin::Popcount, number) => {
                let ones = Digits::OnesModulo {
                    modulus: modulus as u32,
                    remainder: remainder as u32,
                };
                self.term(&number[0], scope, &|form| {
                    self.absolute(&form, &|size| {
                        Ok(self.apply(&[size], &|vars| Formula::digits(ones, vars)))
                    })
                })
            }
            // 2^e is 2^(e mod m) modulo 2^m - 1.
            _ => self.power(operand, scope, 0, &|power, shift| {
                let wanted = Linear::number(1 << (remainder - shift).rem_euclid(modulus));
                self.divide(&power, &BigInt::from((1 << modulus) - 1), &|_, rest| {
                    Ok(equal(&rest, &wanted))
                })
            }),
        };
        let applies =
            self.is_logarithm(operand) || matches!(operand.kind, Kind::Call(Builtin::Popcount, _));
        applies
            .then(|| (0..modulus).map(condition).collect())
            .transpose()
    }

    fn comparison(&self, comparison: Cmp, [a, b]: [&Expr; 2], scope: &Scope) -> Built {
        let items = |list: &Expr| match &list.kind {
            Kind::List(items) => Some(items.clone()),
            Kind::Const(Value::List(items)) => Some(
                items
                    .iter()
                    .map(|item| Expr {
                        kind: Kind::Const(item.clone()),
                        span: list.span,
                    })
                    .collect(),
            ),
            _ => None,
        };
        let signed = |holds: Formula| {
            if matches!(comparison, Cmp::Ne | Cmp::NotIn) {
                holds.not()
            } else {
                holds
            }
        };
        match (comparison, items(a), items(b), &a.kind, b.number()) {
            (Cmp::In | Cmp::NotIn, _, Some(items), ..) => Ok(signed(Formula::any(
                items
                    .iter()
                    .map(|item| self.comparison(Cmp::Eq, [a, item], scope))
                    .collect::<Result<Vec<_>, _>>()?,
            ))),
            (Cmp::In | Cmp::NotIn, ..) => {
                let [low, high] =
                    crate::form::range_ends(b).ok_or_else(|| self.refuse(b, Construct::List))?;
                Ok(signed(
                    self.comparison(Cmp::Ge, [a, &low], scope)?
                        .and(&self.comparison(Cmp::Le, [a, &high], scope)?),
                ))
            }
            (Cmp::Eq | Cmp::Ne, Some(these), Some(those), ..) if these.len() == those.len() => {
                let pairs = these
                    .iter()
                    .zip(&those)
                    .map(|(a, b)| self.comparison(Cmp::Eq, [a, b], scope));
                Ok(signed(Formula::all(pairs.collect::<Result<Vec<_>, _>>()?)))
            }
            (.., Kind::Call(Builtin::Popcount, number), Some(count @ 0..64)) => {
                self.term(&number[0], scope, &|form| {
                    self.absolute(&form, &|size| {
                        let at_least = |count: i64| {
                            self.apply(std::slice::from_ref(&size), &|vars| {
                                Formula::digits(Digits::OnesAtLeast(count as u32), vars)
                            })
                        };
                        let case = |sign: i32| {
                            Ok(compare(
                                comparison,
                                &Linear::number(sign),
                                &Linear::default(),
                            ))
                        };
                        branch(
                            &at_least(count + 1),
                            || case(1),
                            || branch(&at_least(count), || case(0), || case(-1)),
                        )
                    })
                })
            }
            _ if self.is_logarithm(a) || self.is_logarithm(b) => {
                self.power(a, scope, 0, &|mine, my_shift| {
                    let scaled =
                        |form: &Linear, shift: i64| form.times(&(BigInt::from(1) << -shift));
                    self.power(b, scope, 0, &|theirs, their_shift| {
                        Ok(compare(
                            comparison,
                            &scaled(&mine, their_shift),
                            &scaled(&theirs, my_shift),
                        ))
                    })
                })
            }
            _ => self.term(a, scope, &|a| {
                self.term(b, scope, &|b| Ok(compare(comparison, &a, &b)))
            }),
        }
    }

    pub(super) fn holds(&self, expr: &Expr, scope: &Scope) -> Built {
        self.spend(expr)?;
        limits::deeper(|| match &expr.kind {
            Kind::Not(inner) => Ok(self.holds(inner, scope)?.not()),
            Kind::And(both) => Ok(self
                .holds(&both[0], scope)?
                .and(&self.holds(&both[1], scope)?)),
            Kind::Or(both) => Ok(self
                .holds(&both[0], scope)?
                .or(&self.holds(&both[1], scope)?)),
            Kind::Let(index) => self.holds(&self.rules.lets[*index].body, scope),
            Kind::Compare(comparisons, operands) => {
                let links =
                    comparisons
                        .iter()
                        .zip(operands.windows(2))
                        .map(|(&comparison, pair)| {
                            self.comparison(comparison, [&pair[0], &pair[1]], scope)
                        });
                links.collect::<Result<Vec<_>, _>>().map(Formula::all)
            }
            Kind::Fact(fact @ (Fact::Wins | Fact::Loses)) => {
                let lost = self.is_lost(
                    self.known
                        .ok_or_else(|| self.refuse(expr, Construct::Outcome))?,
                    &scope.fields,
                );
                Ok(if *fact == Fact::Loses {
                    lost
                } else {
                    lost.not()
                })
            }
            _ => self.comparison(
                Cmp::Ne,
                [
                    expr,
                    &Expr {
                        kind: Kind::Const(0.into()),
                        span: expr.span,
                    },
                ],
                scope,
            ),
        })
    }

    /// Where evaluating it is an error. Only `ctz` and an index can be, since all else that is translated is total.
    pub(super) fn fails(&self, expr: &Expr, scope: &Scope) -> Built {
        if !self.rules.reaches(expr, &mut |kind| {
            matches!(kind, Kind::Index(_) | Kind::Call(Builtin::Ctz, _))
        }) {
            return Ok(Formula::truth(false));
        }
        let parts = expr.children();
        let never = || Ok(Formula::truth(false));
        let own = match &expr.kind {
            Kind::If(_) => branch(
                &self.holds(parts[0], scope)?,
                || self.fails(parts[1], scope),
                || self.fails(parts[2], scope),
            )?,
            Kind::And(_) => branch(
                &self.holds(parts[0], scope)?,
                || self.fails(parts[1], scope),
                never,
            )?,
            Kind::Or(_) => branch(&self.holds(parts[0], scope)?, never, || {
                self.fails(parts[1], scope)
            })?,
            Kind::Let(index) => return self.fails(&self.rules.lets[*index].body, scope),
            Kind::Def(index, arguments) => {
                self.call(expr, *index, arguments, scope, &|body, inner| {
                    self.fails(body, inner)
                })?
            }
            Kind::Call(Builtin::Ctz, _) => self.holds(parts[0], scope)?.not(),
            Kind::Index(_) => self.term(expr, scope, &|_| Ok(Formula::truth(true)))?.not(),
            _ => Formula::truth(false),
        };
        let always = if matches!(expr.kind, Kind::If(_) | Kind::And(_) | Kind::Or(_)) {
            &parts[..1]
        } else {
            &parts
        };
        always
            .iter()
            .try_fold(own, |any, part| Ok(any.or(&self.fails(part, scope)?)))
    }
}
