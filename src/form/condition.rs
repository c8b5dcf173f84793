//! Conditions on terms, in normal form.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::{Atom, Term};
use crate::arrange::Arrange;
use crate::rules::Cmp;

/// Negation stands only before `Zero`, `Compare` and `Holds`. Make conditions with the constructors.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Condition {
    /// An integer is at least 0.
    Natural(Term),
    Zero(Term),
    /// A comparison of values that may not be integers.
    Compare(Cmp, [Term; 2]),
    /// A value that may not be an integer counts as true.
    Holds(Term),
    Not(Box<Condition>),
    /// In the order of evaluation: those that cannot fail are sorted and come first.
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(crate) const ALWAYS: Condition = Condition::All(Vec::new());
    pub(crate) const NEVER: Condition = Condition::Any(Vec::new());

    pub(crate) fn truth(holds: bool) -> Condition {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }

    pub(crate) fn as_truth(&self) -> Option<bool> {
        match self {
            Condition::All(parts) if parts.is_empty() => Some(true),
            Condition::Any(parts) if parts.is_empty() => Some(false),
            _ => None,
        }
    }

    /// `term >= 0`. A bound by a minimum becomes several, and one by a quotient is multiplied out.
    pub(crate) fn natural(term: Term) -> Condition {
        if let Some(number) = term.as_number() {
            return Condition::truth(!number.is_negative());
        }
        let term = term.whole_multiples(&term.content());
        if term.root_of_multiple(&BigInt::one()).is_some() {
            return Condition::ALWAYS;
        }
        simpler_bound(&term).unwrap_or(Condition::Natural(term))
    }

    pub(crate) fn at_most(less: &Term, more: &Term) -> Condition {
        Condition::natural(more - less)
    }

    /// `term == 0`.
    pub(crate) fn zero(term: Term) -> Condition {
        let Some((_, leading)) = term.varying().first() else {
            return Condition::truth(term.is_zero());
        };
        let divisor = term.content() * leading.signum();
        if !term.constant().is_multiple_of(&divisor) {
            return Condition::NEVER;
        }
        let term = term.whole_multiples(&divisor);
        simpler_equation(&term).unwrap_or(Condition::Zero(term))
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let flat = parts.into_iter().flat_map(Condition::conjuncts);
        join(flat.collect(), Condition::NEVER, Condition::All)
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let flat = parts.into_iter().flat_map(|part| match part {
            Condition::Any(inner) => inner,
            other => vec![other],
        });
        join(flat.collect(), Condition::ALWAYS, Condition::Any)
    }

    pub(crate) fn conjuncts(self) -> Vec<Condition> {
        match self {
            Condition::All(parts) => parts,
            other => vec![other],
        }
    }

    pub(crate) fn not(&self) -> Condition {
        match self {
            Condition::Natural(term) => Condition::natural((-term).plus(-1)),
            Condition::Not(inner) => (**inner).clone(),
            Condition::All(parts) => Condition::any(parts.iter().map(Condition::not)),
            Condition::Any(parts) => Condition::all(parts.iter().map(Condition::not)),
            _ => Condition::Not(Box::new(self.clone())),
        }
    }

    /// The terms that it tests.
    pub(crate) fn terms(&self) -> Vec<&Term> {
        match self {
            Condition::Natural(term) | Condition::Zero(term) | Condition::Holds(term) => vec![term],
            Condition::Compare(_, pair) => pair.iter().collect(),
            Condition::Not(inner) => inner.terms(),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::terms).collect()
            }
        }
    }

    pub(crate) fn size(&self) -> usize {
        let sizes = self.terms().into_iter().map(Term::size);
        sizes.fold(1, usize::saturating_add)
    }

    pub(crate) fn has(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        self.terms().into_iter().any(|term| term.has(test))
    }

    pub(crate) fn reads(&self, variable: &Atom) -> bool {
        self.has(&mut |atom| atom == variable)
    }

    /// See [`Term::replace`].
    pub(crate) fn replace(&self, change: &dyn Fn(&Atom) -> Option<Term>) -> Condition {
        let each = |part: &Condition| part.replace(change);
        match self {
            Condition::Natural(term) => Condition::natural(term.replace(change)),
            Condition::Zero(term) => Condition::zero(term.replace(change)),
            Condition::Holds(term) => Condition::Holds(term.replace(change)),
            Condition::Compare(comparison, pair) => {
                let pair = pair.each_ref().map(|term| term.replace(change));
                Condition::Compare(*comparison, pair)
            }
            Condition::Not(inner) => each(inner).not(),
            Condition::All(parts) => Condition::all(parts.iter().map(each)),
            Condition::Any(parts) => Condition::any(parts.iter().map(each)),
        }
    }

    pub(crate) fn substitute(&self, variable: &Atom, value: &Term) -> Condition {
        self.replace(&|atom| (atom == variable).then(|| value.clone()))
    }

    /// Whether it has a value wherever its variables do, so that it may be evaluated out of turn.
    pub(super) fn is_total(&self) -> bool {
        match self {
            Condition::Compare(..) => false,
            Condition::Not(inner) => inner.is_total(),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().all(Condition::is_total),
            _ => !self.has(&mut |atom| !atom.is_total()),
        }
    }
}

impl Atom {
    /// Whether it has a value wherever its operands do.
    pub(super) fn is_total(&self) -> bool {
        match self {
            Atom::Quotient([_, divisor]) | Atom::Remainder([_, divisor]) => {
                divisor.as_number().is_some() && !divisor.is_zero()
            }
            Atom::Choice(condition, _) => condition.is_total(),
            Atom::Min(_) | Atom::Max(_) | Atom::Bits(..) => true,
            _ => self.operands().is_empty() && !matches!(self, Atom::Def(..) | Atom::Call(..)),
        }
    }
}

fn join(
    mut parts: Vec<Condition>,
    decisive: Condition,
    node: fn(Vec<Condition>) -> Condition,
) -> Condition {
    if parts.contains(&decisive) {
        return decisive;
    }
    let partial: Vec<Condition> = parts.extract_if(.., |part| !part.is_total()).collect();
    parts.arrange();
    parts.dedup();
    for part in partial {
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    match parts.len() {
        1 => parts.remove(0),
        _ => node(parts),
    }
}

/// `term >= 0` without one of its atoms, where that needs no choice between cases.
fn simpler_bound(term: &Term) -> Option<Condition> {
    // Each minimum that is taken apart multiplies the count of bounds.
    let mut cases = 1_usize;
    term.has(&mut |atom| {
        if let Atom::Min(terms) | Atom::Max(terms) = atom {
            cases = cases.saturating_mul(terms.len());
        }
        false
    });
    if cases > 32 || term.size() > 200 {
        return None;
    }
    term.linear_atoms().find_map(|(atom, coefficient)| {
        let rest = || term - &Term::from(atom.clone()).times(coefficient);
        let each = |terms: &[Term]| {
            let bound = |one: &Term| Condition::natural(&rest() + &one.times(coefficient));
            Some(Condition::all(terms.iter().map(bound)))
        };
        match atom {
            Atom::Min(terms) if coefficient.is_positive() => each(terms),
            Atom::Max(terms) if coefficient.is_negative() => each(terms),
            Atom::Quotient([dividend, divisor]) if coefficient.abs().is_one() => {
                let divisor = divisor.as_number().filter(Signed::is_positive)?;
                let scaled = rest().times(&divisor);
                Some(Condition::natural(match coefficient.is_positive() {
                    true => &scaled + dividend,
                    false => (&scaled - dividend).plus(divisor - 1),
                }))
            }
            Atom::Quotient([dividend, divisor]) => {
                let divisor = divisor.as_number().filter(Signed::is_positive)?;
                // For x / d, `x + d y >= 0` says `x / d + y >= 0`, in which the quotient cancels.
                let side = match coefficient {
                    _ if -coefficient == divisor => dividend.clone(),
                    _ if *coefficient == divisor => (-dividend).plus(&divisor - 1),
                    _ => return None,
                };
                let multiple = &rest() - &side;
                let whole = multiple.whole_multiples(&divisor);
                (whole.times(&divisor) == multiple).then(|| Condition::natural(whole))
            }
            _ => None,
        }
    })
}

/// `term == 0` where the term is a constant away from a choice of constants, or from a parity.
fn simpler_equation(term: &Term) -> Option<Condition> {
    let wanted = -term.constant();
    match term.plus(wanted.clone()).as_atom()? {
        Atom::Choice(condition, [yes, no]) => Some(
            match [yes.as_number()? == wanted, no.as_number()? == wanted] {
                [true, false] => (**condition).clone(),
                [false, true] => condition.not(),
                [both, _] => Condition::truth(both),
            },
        ),
        Atom::Remainder([dividend, divisor]) if divisor.as_i64() == Some(2) => {
            let parity = i64::try_from(wanted).ok().filter(|n| (0..2).contains(n))?;
            let offset = dividend.constant();
            let bare = dividend.plus(-&offset).remainder(divisor);
            let is_even = Condition::Zero(bare);
            Some(match (offset + parity).is_even() {
                true => is_even,
                false => is_even.not(),
            })
        }
        _ => None,
    }
}
