//! Brings the loops of a move to normal form, so that its spelling leaves no trace.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Atom, Condition, Domain, Facts, Move, Target, Term};
use crate::arrange::Arrange;
use crate::rules::Builtin;

impl Move {
    /// A larger move is left as it is written.
    const LARGEST_NORMALISED: usize = 600;

    /// The same moves in normal form. Loops of up to `unroll` turns in all are written out.
    pub(super) fn normalised(mut self, facts: &Facts, unroll: usize) -> Vec<Move> {
        let fields = self.parts.iter().flat_map(Target::terms).map(Term::size);
        let size: usize = fields.chain(self.guard.iter().map(Condition::size)).sum();
        if size > Move::LARGEST_NORMALISED || self.guard.len() > 40 {
            return vec![self];
        }
        for variable in (0..self.variables.len()).rev() {
            if self.variables[variable] == Domain::Integers {
                self = self.anchored(variable, facts);
            }
        }
        self = self.replace(&|_| None);
        self.tidy(facts);
        if self.guard == [Condition::NEVER] && self.hazards.is_empty() {
            return Vec::new();
        }
        let Some(turns) = self.unrolled(facts, unroll) else {
            return vec![self];
        };
        let share = unroll / turns.len().max(1);
        let turns = turns.into_iter();
        turns
            .flat_map(|turn| turn.normalised(facts, share))
            .collect()
    }

    /// Shifts and turns the variable so that the first term that shows it is as plain as can be:
    /// `n - 1 - k` becomes `k`, and `n - (k + 1) ** 2` becomes `n - k ** 2`.
    fn anchored(self, variable: usize, facts: &Facts) -> Move {
        let mut terms: Vec<&Term> = self.parts.iter().flat_map(Target::terms).collect();
        terms.extend(&self.score);
        while !terms.is_empty() {
            let anchored = terms
                .iter()
                .find_map(|term| self.anchored_to(term, variable, facts));
            if let Some(anchored) = anchored {
                return anchored;
            }
            let atoms = terms.into_iter().flat_map(Term::atoms);
            terms = atoms.flat_map(Atom::operands).collect();
        }
        self
    }

    /// `None` unless the term is a polynomial in the variable whose leading coefficient is a number.
    pub(super) fn anchored_to(&self, term: &Term, variable: usize, facts: &Facts) -> Option<Move> {
        let own = Atom::Variable(variable);
        let powers = term.powers_of(&own)?;
        let [.., next, leading] = &powers[..] else {
            return None;
        };
        let degree = powers.len() - 1;
        let leading = leading.as_number()?;
        // A shift must be known, without an error, before the loop starts.
        let is_early = |atom: &Atom| {
            !atom.has(&mut |inner| match inner {
                Atom::Variable(other) => *other > variable,
                _ => matches!(inner, Atom::Item(_)),
            })
        };
        let next = next.filter(|monomial| monomial.iter().all(is_early));
        let turned = |sign: i64| {
            let sign = BigInt::from(sign);
            let divisor = &leading * degree;
            let shift = next
                .whole_multiples(&divisor.abs())
                .times(&-divisor.signum());
            let value = &Term::from(own.clone()).times(&sign) + &shift;
            self.substitute(variable, &value)
        };
        if degree % 2 == 1 {
            // The variable is what a field becomes, or else it counts what is taken.
            let wanted = if degree == 1 { 1 } else { -1 };
            return Some(turned(if leading.is_positive() {
                wanted
            } else {
                -wanted
            }));
        }
        let forwards = turned(1);
        let known = facts.with(forwards.guard.iter().cloned());
        let is_backwards = known.is_natural(&-&Term::from(own.clone()));
        Some(if is_backwards { turned(-1) } else { forwards })
    }

    /// Solves the squares in the guard, and drops the conditions that the others imply.
    fn tidy(&mut self, facts: &Facts) {
        let solved = self
            .guard
            .iter()
            .map(|own| self.solved(own).unwrap_or(own.clone()));
        self.guard = Condition::all(solved).conjuncts();
        if facts.with(self.guard.iter().cloned()).are_impossible() {
            self.guard = vec![Condition::NEVER];
            return;
        }
        // Of two conditions that imply each other, the simpler stays.
        let mut candidates = self.guard.clone();
        candidates.arrange_by(|own| (own.last_variable().is_none(), own.size(), own.clone()));
        for candidate in candidates.iter().rev() {
            if self.is_redundant(candidate, facts) {
                self.guard.retain(|own| own != candidate);
            }
        }
    }

    /// A loop keeps the bounds that only its other conditions imply, since those cannot end it.
    fn is_redundant(&self, candidate: &Condition, facts: &Facts) -> bool {
        let last = candidate.last_variable();
        let bound = last.and_then(|last| Some((last, candidate.as_bound(last)?.0.sign())));
        let others = || self.guard.iter().filter(|other| *other != candidate);
        let Some((variable, side)) = bound else {
            return facts.with(others().cloned()).imply(candidate);
        };
        let bounds_alike = |other: &Condition| {
            let slope = other.as_bound(variable).map(|(slope, _)| slope.sign());
            other.last_variable() == last && slope == Some(side)
        };
        let helpers = others()
            .filter(|other| other.last_variable() < last || other.as_bound(variable).is_some());
        let can_end = others().any(bounds_alike) || self.variables[variable] != Domain::Integers;
        can_end && facts.with(helpers.cloned()).imply(candidate)
    }

    /// `c × (k + s)² <= x` as `x >= 0` and `-isqrt(x / c) <= k + s <= isqrt(x / c)`, and an
    /// equation that is linear in a loop's variable as two bounds.
    pub(super) fn solved(&self, condition: &Condition) -> Option<Condition> {
        let last = condition.last_variable()?;
        let variable = Atom::Variable(last);
        if self.variables[last] != Domain::Integers {
            return None;
        }
        match condition {
            Condition::Zero(term) => {
                term.linear_in(&variable)?;
                Some(Condition::all(
                    [term.clone(), -term].map(Condition::natural),
                ))
            }
            Condition::Natural(term) => {
                let [_, linear, square] = &term.powers_of(&variable)?[..] else {
                    return None;
                };
                let scale = -square.as_number().filter(Signed::is_negative)?;
                let base = &Term::from(variable.clone()) - &linear.whole_multiples(&(&scale * 2));
                let room = term + &(&base * &base).times(&scale);
                if room.reads(&variable) {
                    return None;
                }
                let root = Term::call(Builtin::Isqrt, vec![room.divided(&scale)]);
                let bounds = [room, &root - &base, &root + &base];
                Some(Condition::all(bounds.map(Condition::natural)))
            }
            _ => None,
        }
    }

    /// A move for each value of a variable that has few.
    fn unrolled(&self, facts: &Facts, most: usize) -> Option<Vec<Move>> {
        if !self.hazards.is_empty() {
            return None;
        }
        let (variable, values) = (0..self.variables.len()).find_map(|variable| {
            let values = match &self.variables[variable] {
                Domain::Items(list) => list.items()?,
                Domain::Integers => self.few_integers(variable, facts, most)?,
            };
            (values.len() <= most).then_some((variable, values))
        })?;
        let turn = |value: &Term| {
            let mut turn = self.replace(&|atom| match atom {
                Atom::Variable(own) if *own == variable => Some(value.clone()),
                Atom::Variable(own) if *own > variable => Some(Atom::Variable(own - 1).into()),
                _ => None,
            });
            turn.variables.remove(variable);
            turn
        };
        Some(values.iter().map(turn).collect())
    }

    /// The values from one of the variable's bounds, if all lie near it.
    fn few_integers(&self, variable: usize, facts: &Facts, most: usize) -> Option<Vec<Term>> {
        let known = facts.with(self.guard.iter().cloned());
        let own = Term::from(Atom::Variable(variable));
        let bounds = self.bounds(variable);
        let ends = bounds.highs.iter().chain(&bounds.lows);
        ends.filter(|_| most > 0).find_map(|end| {
            let distance = known.range(&(&own - end))?;
            let low = distance.low?;
            let count = (distance.high? - &low).to_usize()?.checked_add(1)?;
            let values = (0..count).rev().map(|step| end.plus(&low + step));
            (count <= most).then(|| values.collect())
        })
    }
}
