//! Loops that an inequality ends.

use num_traits::{One, Signed};

use super::draft::{Draft, positive, variable};
use crate::form::{Atom, Condition, Move, Term};
use crate::rules::Builtin;

/// Of a quadratic in the variable whose leading coefficient is a number: the discriminant, and where that is not
/// negative, the least and the greatest integer that lie between its roots.
pub(super) fn roots(term: &Term, index: usize) -> Option<(Term, [Term; 2])> {
    let [constant, linear, square] = &term.powers_of(&Atom::Variable(index))?[..] else {
        return None;
    };
    let square = square.as_number()?;
    let discriminant = &(linear * linear) - &constant.times(&(&square * 4));
    let root = Term::call(Builtin::Isqrt, vec![discriminant.clone()]);
    let middle = linear.times(&-square.signum());
    let divisor = square.abs() * 2;
    let low = -&(&root - &middle).divided(&divisor);
    Some((discriminant, [low, (&root + &middle).divided(&divisor)]))
}

/// `term >= 0` without the quotient in it, if the variable is only in the dividend of that.
fn multiplied_out(draft: &Draft<'_>, term: &Term, index: usize) -> Option<Vec<Condition>> {
    let own = Atom::Variable(index);
    term.linear_atoms().find_map(|(atom, sign)| {
        let Atom::Quotient([dividend, divisor]) = atom else {
            return None;
        };
        let rest = term - &Term::from(atom.clone()).times(sign);
        let is_solvable = sign.abs().is_one()
            && dividend.reads(&own)
            && dividend.linear_in(&own).is_some()
            && !divisor.reads(&own)
            && !rest.reads(&own)
            && draft.known.imply(&positive(divisor));
        let bound = match sign.is_positive() {
            true => Condition::natural(dividend + &(&rest * divisor)),
            false => positive(&(&(&rest.plus(1) * divisor) - dividend)),
        };
        is_solvable.then(|| vec![positive(divisor), bound])
    })
}

/// The same as conditions on the outer variables, and then bounds on this one.
fn as_bounds(draft: &Draft<'_>, condition: &Condition, index: usize) -> Option<Vec<Condition>> {
    let Condition::Natural(term) = condition else {
        return None;
    };
    if let Some(multiplied) = multiplied_out(draft, term, index) {
        return Some(multiplied);
    }
    let own = variable(index);
    match &term.powers_of(&Atom::Variable(index))?[..] {
        [rest, slope] if slope.as_number().is_none() => {
            let sign = draft.sign(slope)?;
            let size = slope * &sign;
            let quotient = match rest.as_i64() {
                Some(-1 | 0) => rest.clone(),
                _ => rest.quotient(&size),
            };
            let bound = Condition::natural(&quotient + &(&own * &sign));
            Some(vec![positive(&size), bound])
        }
        [_, _, square] if square.as_number()?.is_negative() => {
            let solved = draft.lowered.solved(condition).map(Condition::conjuncts);
            solved.or_else(|| {
                let (discriminant, [low, high]) = roots(term, index)?;
                let bounds = [discriminant, &own - &low, &high - &own];
                Some(bounds.map(Condition::natural).into())
            })
        }
        _ => None,
    }
}

/// `if k * b <= a` or `if k * (k + 1) <= n`, unless the loop ends there anyway.
pub(super) fn solved(draft: &Draft<'_>) -> Option<Vec<Move>> {
    draft.lowered.guard.iter().find_map(|condition| {
        let last = condition.last_variable()?;
        let bounds = draft
            .is_long(last)
            .then(|| as_bounds(draft, condition, last))??;
        let others = draft.exchanged(condition, []);
        let is_ended = others.bounds(last).ends().is_some() && {
            let known = draft.positions.facts.with(others.guard.iter().cloned());
            bounds.iter().all(|bound| known.imply(bound))
        };
        (!is_ended).then(|| vec![others.guarded(bounds)])
    })
}

/// `if d * t <= n < d * t + d`: two bounds that leave one value.
pub(super) fn pinned(draft: &Draft<'_>) -> Option<Vec<Move>> {
    draft.loop_conditions().find_map(|(upper, last)| {
        let Condition::Natural(room) = upper else {
            return None;
        };
        let [rest, slope] = &room.powers_of(&Atom::Variable(last))?[..] else {
            return None;
        };
        let size = Some(-slope).filter(|size| size.as_number().is_none())?;
        let lower = Condition::natural((&size - room).plus(-1));
        draft.lowered.guard.contains(&lower).then_some(())?;
        // The two together say that the slope is positive.
        let mut lowered = draft.exchanged(upper, [positive(&size)]);
        lowered.guard.retain(|own| *own != lower);
        Some(vec![lowered.without(last, &rest.quotient(&size))])
    })
}

/// The move with a bound in place of each `!=` that only leaves out an end of a loop.
pub(super) fn made_strict(draft: &Draft<'_>) -> Move {
    let strict = |condition: &Condition| {
        let Condition::Not(inner) = condition else {
            return None;
        };
        let Condition::Zero(term) = &**inner else {
            return None;
        };
        let last = condition.last_variable().filter(|_| condition.is_total())?;
        term.linear_in(&Atom::Variable(last))?;
        let mut sides = [term.clone(), -term].into_iter();
        let others = draft.exchanged(condition, []);
        let known = draft.positions.facts.with(others.guard.iter().cloned());
        let natural = sides.find(|own| known.is_natural(own))?;
        Some(others.guarded([positive(&natural)]))
    };
    let mut guard = draft.lowered.guard.iter();
    match guard.find_map(strict) {
        Some(stricter) => made_strict(&Draft::new(stricter, draft.positions)),
        None => draft.lowered.clone(),
    }
}
