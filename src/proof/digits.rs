//! Terms that count binary digits. No automaton reads such a count, but one can compare it with a
//! number, find its remainder, or read 2 to its power.

use num_bigint::BigInt;
use num_traits::Signed;

use super::terms::{AND, branch, equal, is_power, less};
use super::translate::{Scope, Translated, Translator};
use super::{Construct, Obstacle};
use crate::automata::{Digits, Formula, Linear};
use crate::form::{Atom, Term};
use crate::pattern::Reading;
use crate::rules::{Builtin, Fact};

/// The number `whole / 2 ** halvings`.
pub(super) struct Power {
    pub(super) whole: Linear,
    pub(super) halvings: u64,
}

pub(super) fn doubled(sum: &Linear, times: u64) -> Linear {
    sum.times(&(BigInt::from(1) << times))
}

/// The number whose ones are counted and the count's factor, if the term is that and a constant.
fn as_popcount(term: &Term) -> Option<(&Term, i64)> {
    let [(monomial, factor)] = term.varying() else {
        return None;
    };
    let [Atom::Call(Builtin::Popcount, operand)] = &monomial[..] else {
        return None;
    };
    Some((&operand[0], factor.try_into().ok()?))
}

impl Translator<'_> {
    /// Whether it has an addend that grows like a logarithm.
    pub(super) fn is_logarithm(&self, term: &Term) -> bool {
        let reading = self.known.map(|known| known.reading);
        term.linear_atoms().any(|(atom, _)| match atom {
            Atom::Call(Builtin::Ctz | Builtin::BitLength, _) => true,
            Atom::Fact(Fact::Grundy) | Atom::FactAt(Fact::Grundy, _) => {
                reading == Some(Reading::Power)
            }
            Atom::Choice(_, results) => results.iter().any(|result| self.is_logarithm(result)),
            _ => false,
        })
    }

    /// Hands on `2 ** term`, where the term is a small constant and at most one logarithm.
    pub(super) fn power(
        &self,
        term: &Term,
        scope: &Scope,
        then: &dyn Fn(Power) -> Translated,
    ) -> Translated {
        self.count_case(scope)?;
        let mixed = || self.refuse(scope, Construct::MixedLogarithm);
        let shift = i64::try_from(term.constant()).ok();
        let shift = shift
            .filter(|shift| (-200..200).contains(shift))
            .ok_or_else(mixed)?;
        let shifted = |power: Linear| {
            then(Power {
                whole: doubled(&power, shift.max(0).unsigned_abs()),
                halvings: shift.min(0).unsigned_abs(),
            })
        };
        let logarithm = term.plus(-shift);
        match logarithm.as_atom() {
            None if logarithm.is_zero() => shifted(Linear::number(1)),
            Some(Atom::Choice(condition, [yes, no])) => branch(
                &self.holds(condition, scope)?,
                || self.power(&yes.plus(shift), scope, then),
                || self.power(&no.plus(shift), scope, then),
            ),
            Some(Atom::Fact(Fact::Grundy)) => self.grundy(Reading::Power, scope, &shifted),
            Some(Atom::FactAt(Fact::Grundy, fields)) => self.terms(fields, scope, &|fields| {
                let scope = Scope {
                    fields: fields.to_vec(),
                    ..scope.clone()
                };
                self.grundy(Reading::Power, &scope, &shifted)
            }),
            Some(Atom::Call(builtin @ (Builtin::Ctz | Builtin::BitLength), operand)) => {
                let var = self.fresh();
                let power = Linear::from(var);
                let is_right = |size: Linear| match builtin {
                    Builtin::Ctz => self.bitwise(AND, [&size, &size.plus(-1)], &|rest| {
                        Ok(equal(&power, &(&size - &rest)))
                    }),
                    _ => Ok(less(&size, &power).and(&less(&power, &doubled(&size, 1).plus(2)))),
                };
                let fits = self.term(&operand[0], scope, &|sum| self.absolute(&sum, &is_right))?;
                Ok(Formula::all([fits, is_power(var), shifted(var.into())?]).exists(&[var]))
            }
            _ => Err(mixed()),
        }
    }

    /// `a - b` has the sign of `2 ** a - 2 ** b`.
    pub(super) fn sign_of_logarithms(
        &self,
        term: &Term,
        scope: &Scope,
        test: fn(Linear) -> Formula,
    ) -> Translated {
        let losses = term
            .varying()
            .iter()
            .filter(|(_, factor)| factor.is_negative());
        let less = -&Term::sum(losses.cloned());
        self.power(&(term + &less), scope, &|a| {
            self.power(&less, scope, &|b| {
                Ok(test(
                    &doubled(&a.whole, b.halvings) - &doubled(&b.whole, a.halvings),
                ))
            })
        })
    }

    /// `None` unless the term is the difference of a count of ones and a small number.
    pub(super) fn sign_of_popcount(
        &self,
        term: &Term,
        scope: &Scope,
        test: fn(Linear) -> Formula,
    ) -> Option<Translated> {
        let (number, factor @ (1 | -1)) = as_popcount(term)? else {
            return None;
        };
        let level = i64::try_from(term.constant() * -factor)
            .ok()
            .filter(|&level| level < 64)?;
        let at_least = |count: i64| match u32::try_from(count) {
            Ok(count) => self.ones(number, Digits::OnesAtLeast(count), scope),
            Err(_) => Ok(Formula::truth(true)),
        };
        let case = |sign: i64| Ok(test(Linear::number(sign * factor)));
        let up_to_level = || branch(&at_least(level)?, || case(0), || case(-1));
        Some(at_least(level + 1).and_then(|is_above| branch(&is_above, || case(1), up_to_level)))
    }

    fn ones(&self, number: &Term, condition: Digits, scope: &Scope) -> Translated {
        let test = |size: Linear| Ok(self.apply(&[size], &|vars| Formula::digits(condition, vars)));
        self.term(number, scope, &|sum| self.absolute(&sum, &test))
    }

    /// For a count of ones or a logarithm, modulo a small number: the condition for each remainder.
    pub(super) fn residues(
        &self,
        [term, modulus]: &[Term; 2],
        scope: &Scope,
    ) -> Result<Option<Vec<Formula>>, Obstacle> {
        let Some(modulus @ 2..=6) = modulus.as_i64() else {
            return Ok(None);
        };
        let counted = as_popcount(term).filter(|(_, factor)| *factor == 1);
        if counted.is_none() && !self.is_logarithm(term) {
            return Ok(None);
        }
        // In normal form the constant is below the modulus.
        let offset = i64::try_from(term.constant()).unwrap_or_default();
        let condition = |remainder: i64| match counted {
            Some((number, _)) => {
                let ones = Digits::OnesModulo {
                    modulus: modulus as u32,
                    remainder: (remainder - offset).rem_euclid(modulus) as u32,
                };
                self.ones(number, ones, scope)
            }
            // 2^e is 2^(e mod m) modulo 2^m - 1.
            None => self.power(term, scope, &|power| {
                let wanted = Linear::number(1 << ((remainder + power.halvings as i64) % modulus));
                let divisor = BigInt::from((1 << modulus) - 1);
                self.divide(&power.whole, &divisor, &|_, rest| Ok(equal(&rest, &wanted)))
            }),
        };
        (0..modulus)
            .map(condition)
            .collect::<Result<_, _>>()
            .map(Some)
    }
}
