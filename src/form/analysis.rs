//! The one analysis of bounds, signs and growth.
//!
//! Each monomial is an unknown, of which its atoms tell something, often by cases. A search splits
//! on the cases and eliminates the unknowns. Every answer is true; past the limits it is only vaguer.
//! An operation that has no value counts as having some integer, and a missing root as 0.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::Signed;

use super::elimination::{Interval, project};
use super::{Atom, Condition, Term};
use crate::arrange::distinct;
use crate::rules::{Builtin, Fact, Op};

/// What is known to hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts(Vec<Condition>);

impl Facts {
    /// The most cases that one question looks at.
    const CASES: usize = 120;

    pub(crate) fn with(&self, more: impl IntoIterator<Item = Condition>) -> Facts {
        Facts(self.0.iter().cloned().chain(more).collect())
    }

    /// Bounds on an integer term; `None` if the facts cannot all hold.
    pub(crate) fn range(&self, term: &Term) -> Option<Interval> {
        let mut search = Search {
            term,
            hull: None,
            cases_left: Facts::CASES,
        };
        let mut case = Case::default();
        case.describe(term);
        // The latest facts are those of the question, so their cases are the first to be split.
        self.0.iter().rev().for_each(|fact| case.assume(fact));
        search.explore(case);
        search.hull
    }

    pub(crate) fn are_impossible(&self) -> bool {
        self.range(&Term::number(0)).is_none()
    }

    pub(crate) fn imply(&self, condition: &Condition) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.imply(part)),
            _ => self.0.contains(condition) || self.with([condition.not()]).are_impossible(),
        }
    }

    pub(crate) fn is_natural(&self, term: &Term) -> bool {
        self.imply(&Condition::natural(term.clone()))
    }

    /// Bounds on what an integer term gains when the variable grows by 1, with the facts holding
    /// before and after.
    pub(crate) fn gain(&self, term: &Term, variable: &Atom) -> Interval {
        if let Some((slope, _)) = term.linear_in(variable) {
            return Interval::point(slope);
        }
        let next = Term::from(variable.clone()).plus(1);
        let step = |term: &Term| &term.substitute(variable, &next) - term;
        let mut known = self.with(self.0.iter().map(|fact| fact.substitute(variable, &next)));
        for atom in distinct(term.atoms()) {
            if let Some(gain) = self.gain_of_atom(atom, variable) {
                known = known.with(gain.conditions(&step(&atom.clone().into())));
            }
        }
        known.range(&step(term)).unwrap_or_default()
    }

    fn gain_of_atom(&self, atom: &Atom, variable: &Atom) -> Option<Interval> {
        if atom == variable || !atom.has(&mut |inner| inner == variable) {
            return None;
        }
        let gain = |term: &Term| self.gain(term, variable);
        // A function that never falls, and never rises by more than its argument.
        let damped = |term: &Term| gain(term).hull(&Interval::point(BigInt::ZERO));
        match atom {
            Atom::Min(terms) | Atom::Max(terms) => terms.iter().map(gain).reduce(|a, b| a.hull(&b)),
            Atom::Quotient([dividend, divisor]) => match divisor.as_number() {
                Some(divisor) => divisor.is_positive().then(|| gain(dividend).over(&divisor)),
                None if divisor.reads(variable) => None,
                None => self.is_natural(&divisor.plus(-1)).then(|| damped(dividend)),
            },
            Atom::Call(Builtin::Isqrt | Builtin::BitLength, operand) => {
                self.is_natural(&operand[0]).then(|| damped(&operand[0]))
            }
            _ => None,
        }
    }

    /// Whether the term never falls as the variable grows.
    pub(crate) fn never_falls(&self, term: &Term, variable: &Atom) -> bool {
        let least = self.gain(term, variable).low;
        least.is_some_and(|least| !least.is_negative())
    }
}

/// Inequalities that all hold, and lists of cases of which one holds.
#[derive(Clone, Default)]
struct Case {
    naturals: Vec<Term>,
    undecided: Vec<Vec<Condition>>,
    described: BTreeSet<Vec<Atom>>,
}

impl Case {
    /// The most monomials whose atoms are looked into.
    const MONOMIALS: usize = 40;

    fn assume(&mut self, fact: &Condition) {
        match fact {
            Condition::Natural(term) => {
                self.naturals.push(term.clone());
                self.describe(term);
            }
            Condition::Zero(term) => {
                self.naturals.extend([term.clone(), -term]);
                self.describe(term);
            }
            Condition::All(parts) => parts.iter().for_each(|part| self.assume(part)),
            Condition::Any(parts) => self.undecided.push(parts.clone()),
            Condition::Not(inner) => {
                if let Condition::Zero(term) = &**inner {
                    let signs = vec![positive(term), negative(term)];
                    self.undecided.push(signs);
                }
            }
            Condition::Compare(..) | Condition::Holds(_) => {}
        }
    }

    fn describe(&mut self, term: &Term) {
        for (monomial, _) in term.varying() {
            if self.described.len() < Case::MONOMIALS && self.described.insert(monomial.clone()) {
                let own = Term::product(monomial);
                let axioms = match &monomial[..] {
                    [atom] => axioms_of_atom(atom, &own),
                    _ => axioms_of_product(monomial, &own),
                };
                axioms.iter().for_each(|axiom| self.assume(axiom));
            }
        }
    }
}

struct Search<'a> {
    term: &'a Term,
    /// Covers the term's values in the cases so far.
    hull: Option<Interval>,
    cases_left: usize,
}

impl Search<'_> {
    fn explore(&mut self, mut case: Case) {
        let Some(range) = project(&case.naturals, self.term) else {
            return;
        };
        let widened = self.hull.as_ref().map(|hull| hull.hull(&range));
        if widened.is_some() && widened == self.hull {
            return;
        }
        let count = case.undecided.first().map(Vec::len);
        // A large system is slow to solve, so it uses up more than one case.
        let weight = 1 + case.naturals.len().pow(2) / 400;
        match count.and_then(|count| self.cases_left.checked_sub(count * weight)) {
            None => self.hull = widened.or(Some(range)),
            Some(left) => {
                self.cases_left = left;
                for fact in case.undecided.remove(0) {
                    let mut narrower = case.clone();
                    narrower.assume(&fact);
                    self.explore(narrower);
                }
            }
        }
    }
}

// Axioms are not brought to normal form, which would take apart the very atom that they describe.

fn natural(term: &Term) -> Condition {
    Condition::Natural(term.clone())
}

fn positive(term: &Term) -> Condition {
    Condition::Natural(term.plus(-1))
}

fn negative(term: &Term) -> Condition {
    positive(&-term)
}

fn at_most(less: &Term, more: &Term) -> Condition {
    Condition::Natural(more - less)
}

fn equal(a: &Term, b: &Term) -> Condition {
    Condition::Zero(a - b)
}

/// Where all the premises hold, so do the conclusions. Each premise is that a term is natural.
fn given(premises: &[&Term], conclusions: Vec<Condition>) -> Condition {
    let holding = premises.iter().map(|premise| natural(premise));
    let main = Condition::All(holding.chain(conclusions).collect());
    let failing = premises.iter().map(|premise| negative(premise));
    Condition::Any([main].into_iter().chain(failing).collect())
}

fn axioms_of_product(monomial: &[Atom], own: &Term) -> Vec<Condition> {
    let a = Term::product(&monomial[..1]);
    let b = Term::product(&monomial[1..]);
    if a == b {
        return vec![at_most(&a, own), at_most(&-&a, own)];
    }
    let zero = Term::number(0);
    let both_positive = vec![
        positive(&a),
        positive(&b),
        at_most(&(&a + &b).plus(-1), own),
    ];
    vec![Condition::Any(vec![
        Condition::All(both_positive),
        Condition::All(vec![equal(&a, &zero), equal(own, &zero)]),
        Condition::All(vec![equal(&b, &zero), equal(own, &zero)]),
        negative(&a),
        negative(&b),
    ])]
}

fn axioms_of_atom(atom: &Atom, own: &Term) -> Vec<Condition> {
    let one = Term::number(1);
    let is_one_of = |terms: &[Term]| Condition::Any(terms.iter().map(|t| equal(own, t)).collect());
    match atom {
        Atom::Left | Atom::Fact(Fact::Wins | Fact::Loses) | Atom::Call(Builtin::IsPrime, _) => {
            vec![natural(own), at_most(own, &one)]
        }
        Atom::Fact(Fact::Grundy | Fact::Moves) => vec![natural(own)],
        Atom::Quotient([dividend, divisor]) => {
            let rest = dividend - &(own * divisor);
            if divisor.as_number().is_some_and(|n| n.is_positive()) {
                return vec![natural(&rest), positive(&(divisor - &rest))];
            }
            let bounds = vec![natural(own), at_most(own, dividend), natural(&rest)];
            vec![given(&[&divisor.plus(-1), dividend], bounds)]
        }
        Atom::Remainder([dividend, divisor]) => vec![
            given(
                &[&divisor.plus(-1)],
                vec![natural(own), positive(&(divisor - own))],
            ),
            given(&[&divisor.plus(-1), dividend], vec![at_most(own, dividend)]),
        ],
        Atom::Min(terms) => {
            let bounds = terms.iter().map(|term| at_most(own, term));
            bounds.chain([is_one_of(terms)]).collect()
        }
        Atom::Max(terms) => {
            let bounds = terms.iter().map(|term| at_most(term, own));
            bounds.chain([is_one_of(terms)]).collect()
        }
        Atom::Choice(condition, [yes, no]) => vec![Condition::Any(vec![
            Condition::All(vec![(**condition).clone(), equal(own, yes)]),
            Condition::All(vec![condition.not(), equal(own, no)]),
        ])],
        Atom::Bits(op, terms) => {
            let total = terms.iter().fold(Term::number(0), |sum, term| &sum + term);
            let mut bounds = vec![natural(own), at_most(own, &total)];
            match op {
                Op::And => bounds.extend(terms.iter().map(|term| at_most(own, term))),
                Op::Or => bounds.extend(terms.iter().map(|term| at_most(term, own))),
                _ => {}
            }
            vec![given(&Vec::from_iter(terms), bounds)]
        }
        Atom::Operation(Op::Pow, [base, exponent]) => vec![
            given(&[base], vec![natural(own)]),
            given(&[&base.plus(-1)], vec![positive(own)]),
            given(&[&base.plus(-2)], vec![positive(&(own - exponent))]),
        ],
        Atom::Operation(Op::Shl, [number, _]) => vec![given(&[number], vec![at_most(number, own)])],
        Atom::Operation(Op::Shr, [number, _]) => {
            vec![given(&[number], vec![natural(own), at_most(own, number)])]
        }
        Atom::Call(Builtin::Abs, operand) => {
            let signs = [operand[0].clone(), -&operand[0]];
            let bounds = signs.iter().map(|term| at_most(term, own));
            bounds.chain([is_one_of(&signs)]).collect()
        }
        Atom::Call(Builtin::Isqrt | Builtin::BitLength | Builtin::Popcount, operand) => {
            let number = &operand[0];
            let zero = Term::number(0);
            let cases = vec![
                Condition::All(vec![positive(own), at_most(own, number)]),
                Condition::All(vec![equal(number, &zero), equal(own, &zero)]),
                negative(number),
            ];
            vec![natural(own), Condition::Any(cases)]
        }
        Atom::Call(Builtin::Len | Builtin::Count | Builtin::Ctz | Builtin::Gcd, _) => {
            vec![natural(own)]
        }
        _ => Vec::new(),
    }
}
