//! Loops whose turns an equation picks out.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::draft::{Draft, positive, variable};
use crate::arrange::Arrange;
use crate::form::{Atom, Condition, Domain, Move, Term};
use crate::rules::Builtin;

/// Whether a polynomial is a multiple of a small number, whatever its few atoms are.
fn is_always_multiple(term: &Term, divisor: &BigInt) -> bool {
    let mut atoms = Vec::from_iter(term.atoms());
    atoms.arrange();
    atoms.dedup();
    let Some(base @ 1..=6) = divisor.to_u32().filter(|_| atoms.len() <= 3) else {
        return false;
    };
    (0..base.pow(atoms.len() as u32)).all(|residues| {
        let value = term.replace(&|atom| {
            let place = atoms.iter().position(|own| *own == atom)? as u32;
            Some(Term::number(residues / base.pow(place) % base))
        });
        value.constant().is_multiple_of(divisor)
    })
}

/// A term that is zero where this one is, with the sums of ranges and the divisions that leave nothing multiplied out.
fn polynomial(draft: &Draft<'_>, term: &Term) -> Term {
    let exact = term.linear_atoms().find_map(|(atom, coefficient)| {
        let (dividend, divisor) = match atom {
            Atom::Quotient([dividend, divisor]) => {
                let divisor = divisor.as_number()?;
                is_always_multiple(dividend, &divisor).then(|| (dividend.clone(), divisor))?
            }
            Atom::Call(Builtin::Sum, list) if list.len() == 1 => {
                let [low, high] = list[0].range_ends()?;
                let count = (&high - &low).plus(1);
                let is_right = draft.known.is_natural(&count);
                is_right.then(|| (&(&low + &high) * &count, BigInt::from(2)))?
            }
            _ => return None,
        };
        let rest = term - &Term::from(atom.clone()).times(coefficient);
        Some(&rest.times(&divisor) + &dividend.times(coefficient))
    });
    exact.map_or_else(|| term.clone(), |simpler| polynomial(draft, &simpler))
}

/// Each equation whose last variable is long: the condition, that variable, and what is zero.
fn equations<'a>(draft: &'a Draft<'_>) -> impl Iterator<Item = (&'a Condition, usize, Term)> {
    draft.loop_conditions().filter_map(|(condition, last)| {
        let Condition::Zero(term) = condition else {
            return None;
        };
        Some((condition, last, polynomial(draft, term)))
    })
}

/// The move in which `slope × variable + rest` is zero, for a positive slope.
fn with_root(lowered: Move, index: usize, slope: &Term, rest: &Term) -> Move {
    let divides = Condition::zero(rest.remainder(slope));
    let guarded = lowered.guarded([positive(slope), divides]);
    guarded.without(index, &-&rest.quotient(slope))
}

fn linear(draft: &Draft<'_>, allows: fn(&Term) -> bool) -> Option<Vec<Move>> {
    equations(draft).find_map(|(condition, last, term)| {
        let [rest, slope] = &term.powers_of(&Atom::Variable(last))?[..] else {
            return None;
        };
        let sign = draft.sign(Some(slope).filter(|slope| allows(slope))?)?;
        let lowered = draft.exchanged(condition, []);
        Some(vec![with_root(
            lowered,
            last,
            &(slope * &sign),
            &(rest * &sign),
        )])
    })
}

/// `if a + 2 * b == n`.
pub(super) fn with_fixed_slope(draft: &Draft<'_>) -> Option<Vec<Move>> {
    linear(draft, |slope| slope.as_number().is_some())
}

/// `if a * k == b`.
pub(super) fn with_any_slope(draft: &Draft<'_>) -> Option<Vec<Move>> {
    linear(draft, |_| true)
}

/// `for t in 0..n for d in 2..6 if n / d == t`: the inner loop picks out the turn of the outer.
pub(super) fn for_outer(draft: &Draft<'_>) -> Option<Vec<Move>> {
    draft.lowered.guard.iter().find_map(|condition| {
        let Condition::Zero(term) = condition else {
            return None;
        };
        let inner = condition.last_variable()?;
        let is_free = |&outer: &usize| draft.is_long(outer) && !draft.lowered.has_list_of(outer);
        let outers = (0..inner).filter(|_| !draft.is_long(inner));
        outers.filter(is_free).find_map(|outer| {
            let (slope, rest) = term.linear_in(&Atom::Variable(outer))?;
            slope.abs().is_one().then_some(())?;
            let lowered = draft.exchanged(condition, []);
            Some(vec![lowered.without(outer, &rest.times(&-slope))])
        })
    })
}

/// `if k * (k + 1) == n`: a move for each root, which the equation then tests.
pub(super) fn by_roots(draft: &Draft<'_>) -> Option<Vec<Move>> {
    equations(draft).find_map(|(_, last, term)| {
        let (discriminant, roots) = super::bounds::roots(&term, last)?;
        let real = draft.lowered.clone();
        let real = real.guarded([Condition::natural(discriminant)]);
        Some(roots.iter().map(|root| real.without(last, root)).collect())
    })
}

/// The move in which the variable makes `sign × variable + shift` a divisor of a positive number. The guard must
/// have said so already.
fn over_divisors(lowered: &Move, index: usize, divisor: &Term, number: &Term) -> Option<Move> {
    let (slope, shift) = divisor.linear_in(&Atom::Variable(index))?;
    slope.abs().is_one().then_some(())?;
    let mut over = lowered.substitute(index, &(&variable(index) - &shift).times(&slope));
    over.variables[index] = Domain::Items(Term::call(Builtin::Divisors, vec![number.clone()]));
    Some(over.guarded([positive(number), positive(&variable(index))]))
}

/// What a polynomial in the variable is the same as, modulo `±variable + shift`.
fn modulo(term: &Term, index: usize, divisor: &Term) -> Option<Term> {
    let own = Atom::Variable(index);
    let (slope, shift) = divisor.linear_in(&own)?;
    term.powers_of(&own).filter(|_| slope.abs().is_one())?;
    Some(term.substitute(&own, &shift.times(&-slope)))
}

/// `if n % d == 0`.
pub(super) fn by_divisors(draft: &Draft<'_>) -> Option<Vec<Move>> {
    equations(draft).find_map(|(condition, last, term)| {
        let Atom::Remainder([dividend, divisor]) = term.as_atom()? else {
            return None;
        };
        let number = modulo(dividend, last, divisor)?;
        let freed = draft.exchanged(condition, []);
        let of_sign = |sign: &Term| over_divisors(&freed, last, divisor, &(&number * sign));
        draft.known.imply(&positive(divisor)).then_some(())?;
        let freed = freed.clone().guarded([positive(divisor)]);
        match draft.sign(&number) {
            Some(sign) => Some(vec![of_sign(&sign)?]),
            None if draft.known.is_natural(&number) => {
                let of_zero = freed.guarded([Condition::zero(number.clone())]);
                Some(vec![of_zero, of_sign(&Term::number(1))?])
            }
            None => None,
        }
    })
}

/// `if a * b == n` or `if (a + b) * (b - a + 1) == 2 * n`: an equation in two neighbouring loops that a change of
/// variable makes linear in one. What multiplies that one divides a number, and so has few values.
pub(super) fn by_factors(draft: &Draft<'_>) -> Option<Vec<Move>> {
    equations(draft).find_map(|(condition, inner, term)| {
        let outer = inner.checked_sub(1).filter(|&outer| draft.is_long(outer))?;
        let lowered = draft.exchanged(condition, []);
        let is_free = !lowered.has_list_of(outer) && !lowered.has_list_of(inner);
        let shears = [0, 1, -1, 2, -2].into_iter().filter(|_| is_free);
        shears.map(BigInt::from).find_map(|shear| {
            let along = variable(outer).times(&shear);
            let sheared = &variable(inner) + &along;
            let term = term.substitute(&Atom::Variable(inner), &sheared);
            let [rest, slope] = &term.powers_of(&Atom::Variable(outer))?[..] else {
                return None;
            };
            let content = Some(slope.content().gcd(&slope.constant()));
            let factor = slope.whole_multiples(&content.filter(|own| !own.is_zero())?);
            let as_written = &variable(inner) - &along;
            let sign = draft.sign(&factor.substitute(&Atom::Variable(inner), &as_written))?;
            let factor = &factor * &sign;
            let number = modulo(rest, inner, &factor)?;
            let number = &number * &draft.sign(&number)?;
            let lowered = lowered.substitute(inner, &sheared);
            let lowered = with_root(lowered, outer, &(slope * &sign), &(rest * &sign));
            // The inner variable now has the number of the outer.
            let factor = factor.substitute(&Atom::Variable(inner), &variable(outer));
            Some(vec![over_divisors(&lowered, outer, &factor, &number)?])
        })
    })
}

/// `if (a - t) % b == 0`: the variable counts the multiples.
pub(super) fn by_residue(draft: &Draft<'_>) -> Option<Vec<Move>> {
    equations(draft).find_map(|(condition, last, term)| {
        let own = Atom::Variable(last);
        term.linear_atoms().find_map(|(atom, coefficient)| {
            let Atom::Remainder([dividend, divisor]) = atom else {
                return None;
            };
            let wanted = &Term::from(atom.clone()) - &term.times(coefficient);
            let (slope, shift) = dividend.linear_in(&own)?;
            // With a fixed divisor, -1 is written as one less than that.
            let slope = [1, -1].map(BigInt::from).into_iter().find(|unit| {
                let difference = Term::number(&slope - unit);
                difference.is_zero() || difference == *divisor
            })?;
            let is_solvable = coefficient.abs().is_one()
                && !wanted.reads(&own)
                && !divisor.reads(&own)
                && draft.known.imply(&positive(divisor));
            let is_residue = [
                positive(divisor),
                Condition::natural(wanted.clone()),
                positive(&(divisor - &wanted)),
            ];
            let value =
                &(&wanted - &shift).times(&slope) + &(divisor * &variable(last)).times(&slope);
            is_solvable.then(|| {
                let lowered = draft.exchanged(condition, is_residue);
                vec![lowered.substitute(last, &value)]
            })
        })
    })
}
