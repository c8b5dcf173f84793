//! Terms and conditions as formulas of arithmetic.
//!
//! A term is not returned but handed, as a linear sum, to the formula that uses it. That formula is
//! built once for each case of a `min`, `if` or sign, inside the quantifiers that define quotients
//! and bit operations.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Construct;
use super::known::golden_ratio;
use super::translate::{Scope, Translated, Translator};
use crate::automata::{Digits, Formula, Linear, Numeration, Var};
use crate::form::{Atom, Condition, Term};
use crate::pattern::Reading;
use crate::rules::{Builtin, Fact, Op, limits};

pub(super) type Then<'a> = &'a dyn Fn(Linear) -> Translated;

/// Truth tables, as [`Digits::Bitwise`] takes them.
pub(super) const AND: u8 = 0b1000;
const OR: u8 = 0b1110;
pub(super) const XOR: u8 = 0b0110;

pub(super) fn equal(a: &Linear, b: &Linear) -> Formula {
    Formula::zero(a - b)
}

pub(super) fn less(a: &Linear, b: &Linear) -> Formula {
    Formula::natural((b - a).plus(-1))
}

pub(super) fn branch(
    condition: &Formula,
    yes: impl FnOnce() -> Translated,
    no: impl FnOnce() -> Translated,
) -> Translated {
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

impl Translator<'_> {
    pub(super) fn absolute(&self, form: &Linear, then: Then<'_>) -> Translated {
        branch(
            &Formula::natural(form.clone()),
            || then(form.clone()),
            || then(-form),
        )
    }

    /// Floor division by a constant: `then` gets the quotient and the remainder.
    pub(super) fn divide(
        &self,
        form: &Linear,
        divisor: &BigInt,
        then: &dyn Fn(Linear, Linear) -> Translated,
    ) -> Translated {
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
    pub(super) fn bitwise(&self, table: u8, [a, b]: [&Linear; 2], then: Then<'_>) -> Translated {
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

    pub(super) fn terms(
        &self,
        terms: &[Term],
        scope: &Scope,
        then: &dyn Fn(&[Linear]) -> Translated,
    ) -> Translated {
        let Some((first, rest)) = terms.split_first() else {
            return then(&[]);
        };
        self.term(first, scope, &|sum| {
            self.terms(rest, scope, &|others| {
                then(&[std::slice::from_ref(&sum), others].concat())
            })
        })
    }

    pub(super) fn term(&self, term: &Term, scope: &Scope, then: Then<'_>) -> Translated {
        self.addends(term.varying(), Linear::number(term.constant()), scope, then)
    }

    fn addends(
        &self,
        addends: &[(Vec<Atom>, BigInt)],
        so_far: Linear,
        scope: &Scope,
        then: Then<'_>,
    ) -> Translated {
        let Some(((monomial, coefficient), rest)) = addends.split_first() else {
            return then(so_far);
        };
        self.product(
            monomial,
            Linear::number(coefficient.clone()),
            scope,
            &|product| self.addends(rest, &so_far + &product, scope, then),
        )
    }

    /// In each case, all factors but one must be numbers.
    fn product(&self, atoms: &[Atom], so_far: Linear, scope: &Scope, then: Then<'_>) -> Translated {
        let Some((atom, rest)) = atoms.split_first() else {
            return then(so_far);
        };
        self.count_case(scope)?;
        let multiply = |factor: Linear| {
            let product = match (so_far.as_number(), factor.as_number()) {
                (Some(number), _) => factor.times(number),
                (_, Some(number)) => so_far.times(number),
                _ => return Err(self.refuse(scope, Construct::Product)),
            };
            self.product(rest, product, scope, then)
        };
        limits::deeper(|| self.atom(atom, scope, &multiply))
    }

    fn atom(&self, atom: &Atom, scope: &Scope, then: Then<'_>) -> Translated {
        let refuse = |construct| Err(self.refuse(scope, construct));
        match atom {
            Atom::Field(index) => then(scope.fields[*index].clone()),
            Atom::Variable(index) if let Some(value) = scope.variables.get(*index) => {
                then(value.clone())
            }
            Atom::Remainder(pair) if let Some(cases) = self.residues(pair, scope)? => {
                let case = |(residue, holds): (usize, Formula)| {
                    Ok(holds.and(&then(Linear::number(residue))?))
                };
                any_of(cases.into_iter().enumerate().map(case))
            }
            Atom::Quotient(pair) => self.division(pair, scope, &|quotient, _| then(quotient)),
            Atom::Remainder(pair) => self.division(pair, scope, &|_, rest| then(rest)),
            Atom::Min(terms) | Atom::Max(terms) | Atom::Bits(_, terms) => {
                self.terms(terms, scope, &|sums| self.combine(atom, sums, then))
            }
            Atom::Choice(condition, [yes, no]) => branch(
                &self.holds(condition, scope)?,
                || self.term(yes, scope, then),
                || self.term(no, scope, then),
            ),
            Atom::Operation(op @ (Op::Shl | Op::Shr), pair) => self.terms(pair, scope, &|sums| {
                let bits = sums[1].as_number().and_then(|bits| u8::try_from(bits).ok());
                match (op, bits.map(|bits| BigInt::from(1) << bits)) {
                    (Op::Shl, Some(factor)) => then(sums[0].times(&factor)),
                    (_, Some(divisor)) => self.divide(&sums[0], &divisor, &|whole, _| then(whole)),
                    _ => refuse(Construct::VariableExponent),
                }
            }),
            Atom::Operation(Op::Pow, _) => refuse(Construct::VariableExponent),
            Atom::Operation(Op::Mul, _) => refuse(Construct::Product),
            Atom::Fact(Fact::Loses) if let Some(known) = self.known => branch(
                &self.is_lost(known, &scope.fields)?,
                || then(Linear::number(1)),
                || then(Linear::number(0)),
            ),
            Atom::Fact(Fact::Grundy) => self.grundy(Reading::Value, scope, then),
            Atom::FactAt(fact, fields) => self.terms(fields, scope, &|fields| {
                let scope = Scope {
                    fields: fields.to_vec(),
                    ..scope.clone()
                };
                self.term(&Atom::Fact(*fact).into(), &scope, then)
            }),
            Atom::Fact(Fact::Moves) => refuse(Construct::Moves),
            Atom::Fact(_) => refuse(Construct::Outcome),
            Atom::Call(Builtin::Abs, operand) => {
                self.term(&operand[0], scope, &|sum| self.absolute(&sum, then))
            }
            Atom::Call(..)
                if self.numeration == Numeration::Zeckendorf
                    && let Some(multiple) = golden_ratio::multiple_of_root_five(atom) =>
            {
                self.term(&multiple, scope, &|sum| {
                    self.absolute(&sum, &|size| self.times_root_five(&size, then))
                })
            }
            Atom::Index([list, index]) if let Some(items) = list.items() => {
                let item = |(place, item): (usize, &Term)| {
                    let is_here = Condition::zero(index - &Term::number(place));
                    Ok(self
                        .holds(&is_here, scope)?
                        .and(&self.term(item, scope, then)?))
                };
                if matches!(index.as_atom(), Some(Atom::FromEnd(_))) {
                    return refuse(Construct::List);
                }
                any_of(items.iter().enumerate().map(item))
            }
            Atom::Call(builtin, _) => refuse(Construct::Call {
                name: builtin.name(),
            }),
            Atom::Def(index, _) => refuse(Construct::Recursion {
                name: self.rules.defs[*index].name.clone(),
            }),
            Atom::Left => refuse(Construct::Mover),
            _ => refuse(Construct::List),
        }
    }

    fn division(
        &self,
        pair: &[Term; 2],
        scope: &Scope,
        then: &dyn Fn(Linear, Linear) -> Translated,
    ) -> Translated {
        self.terms(pair, scope, &|sums| {
            let divisor = sums[1].as_number().filter(|divisor| !divisor.is_zero());
            let divisor = divisor.ok_or_else(|| self.refuse(scope, Construct::VariableDivisor))?;
            // Normal form writes -1 as the divisor less 1, and automata grow with the coefficients.
            let is_large = |(_, factor): &(Var, &BigInt)| *factor * 2 > divisor.abs() + 2;
            let large = sums[0]
                .terms()
                .filter(is_large)
                .filter(|_| divisor.is_positive());
            let whole = large.fold(Linear::default(), |sum, (var, _)| &sum + &var.into());
            let smaller = &sums[0] - &whole.times(divisor);
            self.divide(&smaller, divisor, &|quotient, rest| {
                then(&quotient + &whole, rest)
            })
        })
    }

    /// A minimum, maximum or bit operator, applied to one pair after another.
    fn combine(&self, atom: &Atom, sums: &[Linear], then: Then<'_>) -> Translated {
        let [a, b, rest @ ..] = sums else {
            return then(sums[0].clone());
        };
        let next = |sum: Linear| self.combine(atom, &[&[sum], rest].concat(), then);
        match atom {
            Atom::Min(_) => branch(&less(a, b), || next(a.clone()), || next(b.clone())),
            Atom::Max(_) => branch(&less(b, a), || next(a.clone()), || next(b.clone())),
            Atom::Bits(Op::And, _) => self.bitwise(AND, [a, b], &next),
            Atom::Bits(Op::Or, _) => self.bitwise(OR, [a, b], &next),
            _ => self.bitwise(XOR, [a, b], &next),
        }
    }

    /// Hands on what the known automaton has on its last track, if that is to be read in this way.
    pub(super) fn grundy(&self, reading: Reading, scope: &Scope, then: Then<'_>) -> Translated {
        let known = self.known.filter(|known| known.reading == reading);
        let known = known.ok_or_else(|| self.refuse(scope, Construct::GrundyValue))?;
        let value = self.fresh();
        let has_value = self.accepts(known, &scope.fields, Some(value.into()))?;
        Ok(has_value.and(&then(value.into())?).exists(&[value]))
    }

    pub(super) fn holds(&self, condition: &Condition, scope: &Scope) -> Translated {
        self.count_case(scope)?;
        let each = |parts: &[Condition]| {
            let each = parts
                .iter()
                .map(|part| limits::deeper(|| self.holds(part, scope)));
            each.collect::<Result<Vec<_>, _>>()
        };
        match condition {
            Condition::Natural(term) => self.sign_test(term, scope, Formula::natural),
            Condition::Zero(term) => self.sign_test(term, scope, Formula::zero),
            Condition::Not(inner) => Ok(self.holds(inner, scope)?.not()),
            Condition::All(parts) => each(parts).map(Formula::all),
            Condition::Any(parts) => each(parts).map(Formula::any),
            Condition::Compare(..) | Condition::Holds(_) => {
                Err(self.refuse(scope, Construct::List))
            }
        }
    }

    /// The test may look only at the sign of what it is given.
    fn sign_test(&self, term: &Term, scope: &Scope, test: fn(Linear) -> Formula) -> Translated {
        if self.is_logarithm(term) {
            return self.sign_of_logarithms(term, scope, test);
        }
        self.sign_of_popcount(term, scope, test)
            .unwrap_or_else(|| self.term(term, scope, &|sum| Ok(test(sum))))
    }
}

fn any_of(cases: impl Iterator<Item = Translated>) -> Translated {
    cases.collect::<Result<Vec<_>, _>>().map(Formula::any)
}
