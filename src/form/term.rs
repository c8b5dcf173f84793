//! Polynomials with integer coefficients, over atoms.

use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::Atom;
use crate::arrange::Arrange;
use crate::rules::{Op, Value};

/// A product of atoms, in order and with repeats. The empty one is 1.
pub(crate) type Monomial = Vec<Atom>;

/// A value in normal form. One that may not be an integer is a lone atom.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term {
    /// It comes first, so that the simpler of two terms is the lesser.
    size: usize,
    /// In the order of the monomials. No coefficient is zero.
    addends: Arc<[(Monomial, BigInt)]>,
}

impl Term {
    /// A product of sums with more addends than this is not multiplied out.
    const MOST_ADDENDS: usize = 64;

    pub(crate) fn sum(addends: impl IntoIterator<Item = (Monomial, BigInt)>) -> Term {
        let mut gathered: BTreeMap<Monomial, BigInt> = BTreeMap::new();
        for (monomial, coefficient) in addends {
            *gathered.entry(monomial).or_default() += coefficient;
        }
        gathered.retain(|_, coefficient| !coefficient.is_zero());
        let atoms = gathered.keys().flatten();
        Term {
            size: atoms.map(Atom::size).fold(1, usize::saturating_add),
            addends: gathered.into_iter().collect(),
        }
    }

    pub(crate) fn number(number: impl Into<BigInt>) -> Term {
        Term::sum([(Vec::new(), number.into())])
    }

    pub(crate) fn product(monomial: &[Atom]) -> Term {
        Term::sum([(monomial.to_vec(), BigInt::one())])
    }

    /// About how many nodes it has as a tree.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn addends(&self) -> &[(Monomial, BigInt)] {
        &self.addends
    }

    /// The addends other than the constant.
    pub(crate) fn varying(&self) -> &[(Monomial, BigInt)] {
        match &self.addends[..] {
            [(monomial, _), rest @ ..] if monomial.is_empty() => rest,
            all => all,
        }
    }

    /// The atoms that are addends on their own, with their coefficients.
    pub(crate) fn linear_atoms(&self) -> impl Iterator<Item = (&Atom, &BigInt)> {
        let addends = self.addends.iter();
        addends.filter_map(|(monomial, coefficient)| match &monomial[..] {
            [atom] => Some((atom, coefficient)),
            _ => None,
        })
    }

    /// The atoms of its monomials, but not those inside them.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.addends.iter().flat_map(|(monomial, _)| monomial)
    }

    pub(crate) fn coefficient(&self, monomial: &[Atom]) -> BigInt {
        let found = self.addends.iter().find(|(own, _)| own == monomial);
        found.map_or(BigInt::ZERO, |(_, coefficient)| coefficient.clone())
    }

    pub(crate) fn constant(&self) -> BigInt {
        self.coefficient(&[])
    }

    pub(crate) fn as_number(&self) -> Option<BigInt> {
        self.varying().is_empty().then(|| self.constant())
    }

    pub(crate) fn as_i64(&self) -> Option<i64> {
        self.as_number()?.try_into().ok()
    }

    pub(crate) fn as_atom(&self) -> Option<&Atom> {
        let (atom, coefficient) = self.linear_atoms().next()?;
        (self.addends.len() == 1 && coefficient.is_one()).then_some(atom)
    }

    pub(crate) fn plus(&self, number: impl Into<BigInt>) -> Term {
        self + &Term::number(number)
    }

    pub(crate) fn times(&self, factor: &BigInt) -> Term {
        self.map_coefficients(|coefficient| coefficient * factor)
    }

    /// Changes each coefficient, and the constant.
    pub(super) fn map_coefficients(&self, change: impl Fn(&BigInt) -> BigInt) -> Term {
        let addends = self.addends.iter();
        Term::sum(addends.map(|(monomial, coefficient)| (monomial.clone(), change(coefficient))))
    }

    /// The greatest common divisor of the coefficients, leaving out the constant.
    pub(super) fn content(&self) -> BigInt {
        let coefficients = self.varying().iter().map(|(_, coefficient)| coefficient);
        coefficients.fold(BigInt::ZERO, |divisor, next| divisor.gcd(next))
    }

    /// Divides each coefficient, rounding down.
    pub(super) fn whole_multiples(&self, divisor: &BigInt) -> Term {
        self.map_coefficients(|coefficient| coefficient.div_floor(divisor))
    }

    /// The addends whose monomials pass the test.
    pub(super) fn filter(&self, test: impl Fn(&[Atom]) -> bool) -> Term {
        let addends = self.addends.iter().filter(|(monomial, _)| test(monomial));
        Term::sum(addends.cloned())
    }

    /// Whether any atom in it, at any depth, passes the test.
    pub(crate) fn has(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        self.atoms().any(|atom| atom.has(test))
    }

    pub(crate) fn reads(&self, variable: &Atom) -> bool {
        self.has(&mut |atom| atom == variable)
    }

    /// What multiplies each power of the variable, from the zeroth up. `None` if the variable is
    /// also read inside an atom.
    pub(crate) fn powers_of(&self, variable: &Atom) -> Option<Vec<Term>> {
        let mut powers = vec![Vec::new()];
        for (monomial, coefficient) in self.addends() {
            let others = monomial.iter().filter(|atom| *atom != variable);
            let others: Monomial = others.cloned().collect();
            let hides = |atom: &Atom| atom.has(&mut |inner| inner == variable);
            if others.iter().any(hides) {
                return None;
            }
            let degree = monomial.len() - others.len();
            powers.resize(powers.len().max(degree + 1), Vec::new());
            powers[degree].push((others, coefficient.clone()));
        }
        Some(powers.into_iter().map(Term::sum).collect())
    }

    /// It as `slope × variable + rest`, where the rest does not read the variable.
    pub(crate) fn linear_in(&self, variable: &Atom) -> Option<(BigInt, Term)> {
        match &self.powers_of(variable)?[..] {
            [rest] => Some((BigInt::ZERO, rest.clone())),
            [rest, slope] => Some((slope.as_number()?, rest.clone())),
            _ => None,
        }
    }

    /// The coefficient of each variable, if it is a constant and multiples of these.
    pub(crate) fn slopes<const N: usize>(&self, variables: &[Atom; N]) -> Option<[BigInt; N]> {
        let is_listed = |(monomial, _): &(Monomial, BigInt)| matches!(&monomial[..], [atom] if variables.contains(atom));
        let slope = |variable| self.coefficient(std::slice::from_ref(variable));
        let is_linear = self.varying().iter().all(is_listed);
        is_linear.then(|| variables.each_ref().map(slope))
    }

    /// A sum of atoms whose square is this, once this is divided by `factor`.
    pub(crate) fn root_of_multiple(&self, factor: &BigInt) -> Option<Term> {
        let mut root: Vec<(Monomial, BigInt)> = Vec::new();
        for (monomial, coefficient) in self.addends() {
            let half = match &monomial[..] {
                [] => Vec::new(),
                [a, b] if a == b => vec![a.clone()],
                _ => continue,
            };
            let size = (coefficient / factor).abs().sqrt();
            let is_opposed = root.first().is_some_and(|(first, _)| {
                let cross = [&first[..], &half].concat();
                self.coefficient(&cross).is_negative()
            });
            root.push((half, if is_opposed { -size } else { size }));
        }
        let root = Term::sum(root);
        ((&root * &root).times(factor) == *self).then_some(root)
    }

    /// Puts terms in place of atoms at every depth, and brings the result to normal form.
    pub(crate) fn replace(&self, change: &dyn Fn(&Atom) -> Option<Term>) -> Term {
        let replaced = |atom: &Atom| change(atom).unwrap_or_else(|| atom.replace(change));
        if let Some(atom) = self.as_atom() {
            return replaced(atom);
        }
        let mut addends = Vec::new();
        for (monomial, coefficient) in self.addends() {
            let start = Term::number(coefficient.clone());
            let factors = monomial.iter().map(replaced);
            addends.extend_from_slice(factors.fold(start, |all, next| &all * &next).addends());
        }
        Term::sum(addends)
    }

    pub(crate) fn substitute(&self, variable: &Atom, value: &Term) -> Term {
        self.replace(&|atom| (atom == variable).then(|| value.clone()))
    }
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Term {
        Term::sum([(vec![atom], BigInt::one())])
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Term {
        match value.big() {
            Some(number) => Term::number(number),
            None => Atom::Constant(value).into(),
        }
    }
}

impl Add for &Term {
    type Output = Term;

    fn add(self, other: &Term) -> Term {
        Term::sum(self.addends().iter().chain(other.addends()).cloned())
    }
}

impl Neg for &Term {
    type Output = Term;

    fn neg(self) -> Term {
        self.map_coefficients(|coefficient| -coefficient)
    }
}

impl Sub for &Term {
    type Output = Term;

    fn sub(self, other: &Term) -> Term {
        self + &-other
    }
}

impl Mul for &Term {
    type Output = Term;

    fn mul(self, other: &Term) -> Term {
        let counts = [self, other].map(|term| term.addends.len());
        if counts[0].min(counts[1]) > 1 && counts[0] * counts[1] > Term::MOST_ADDENDS {
            let factors = [self.min(other).clone(), self.max(other).clone()];
            return Atom::Operation(Op::Mul, factors).into();
        }
        let mut addends = Vec::new();
        for (mine, my_coefficient) in self.addends() {
            for (theirs, their_coefficient) in other.addends() {
                let mut monomial = [&mine[..], theirs].concat();
                monomial.arrange();
                addends.push((monomial, my_coefficient * their_coefficient));
            }
        }
        Term::sum(addends)
    }
}
