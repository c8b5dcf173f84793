//! Clauses over linear inequalities, and the certificates that refute them.
//!
//! Nothing in a problem is ever changed. The search may add inequalities and products to it, which
//! are mere definitions; only the encoder adds what must hold.

use std::ops::Not;

use hashbrown::HashMap;
use num_integer::Integer;

use super::{Halt, exact};

/// An integer unknown, by its number.
pub(super) type Unknown = usize;

/// A sum of multiples of unknowns, in their order.
pub(super) type Form = Vec<(Unknown, i128)>;

/// A boolean, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(u32);

/// `form ≥ least`. Its negation is `form ≤ least - 1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Inequality {
    pub(super) form: Form,
    pub(super) least: i128,
}

pub(super) struct Problem {
    /// What each boolean means, unless it is a free one.
    atoms: Vec<Option<Inequality>>,
    literals: HashMap<Inequality, Literal>,
    /// The plain unknowns whose product each unknown is, in order.
    monomials: Vec<Vec<Unknown>>,
    by_monomial: HashMap<Vec<Unknown>, Unknown>,
    /// The pairs of unknowns that have been multiplied.
    multiplied: Vec<[Unknown; 2]>,
    /// Sets of unknowns whose xor is 0.
    xors: Vec<Vec<Unknown>>,
    clauses: Vec<Vec<Literal>>,
}

/// A multiple of an inequality, or of the product of two.
#[derive(Clone, Debug)]
pub(super) struct Premise {
    pub(super) weight: i128,
    pub(super) literal: Literal,
    pub(super) times: Option<Literal>,
}

/// Why a clause is true.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    /// It is this clause of the problem.
    Given(usize),
    /// Were it false these premises would hold, and they add up to `0 ≥ 1`.
    Sum(Vec<Premise>),
    /// By these xors of the problem, equalities between some unknowns give one more. The clause has
    /// the negations of both halves of each equality, and one half of the conclusion.
    Xor {
        xors: Vec<usize>,
        equalities: Vec<[Literal; 2]>,
        conclusion: Literal,
    },
    /// Were it false, each of these earlier steps in turn would force a literal, and the last would be false.
    Resolution(Vec<usize>),
}

/// One step of a certificate. The last has the empty clause.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) clause: Vec<Literal>,
    pub(super) reason: Reason,
}

impl Literal {
    /// `0 ≥ 0`.
    pub(super) const TRUE: Literal = Literal(0);

    pub(super) fn of(boolean: usize, holds: bool) -> Literal {
        Literal(2 * boolean as u32 + u32::from(!holds))
    }

    pub(super) fn boolean(self) -> usize {
        self.code() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.code().is_multiple_of(2)
    }

    /// A small number of its own, to look things up by.
    pub(super) fn code(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// The sum of these multiples, as a form.
pub(super) fn collect(multiples: impl IntoIterator<Item = (Unknown, i128)>) -> Result<Form, Halt> {
    let mut multiples = Vec::from_iter(multiples);
    multiples.sort_unstable();
    let mut form = Form::new();
    for (unknown, factor) in multiples {
        match form.last_mut() {
            Some((last, sum)) if *last == unknown => *sum = exact(sum.checked_add(factor))?,
            _ => form.push((unknown, factor)),
        }
    }
    form.retain(|&(_, factor)| factor != 0);
    Ok(form)
}

pub(super) fn scaled(form: &[(Unknown, i128)], factor: i128) -> Result<Form, Halt> {
    let scale = |&(unknown, own): &(Unknown, i128)| Ok((unknown, exact(own.checked_mul(factor))?));
    form.iter().map(scale).collect()
}

/// The greatest common divisor of a form's factors.
pub(super) fn content(form: &Form) -> Result<i128, Halt> {
    let sizes = form.iter().map(|(_, factor)| factor.unsigned_abs());
    exact(sizes.fold(0, |all, own| own.gcd(&all)).try_into().ok())
}

impl Problem {
    pub(super) fn new() -> Problem {
        let always = Inequality {
            form: Form::new(),
            least: 0,
        };
        Problem {
            atoms: vec![Some(always)],
            literals: HashMap::new(),
            monomials: Vec::new(),
            by_monomial: HashMap::new(),
            multiplied: Vec::new(),
            xors: Vec::new(),
            clauses: vec![vec![Literal::TRUE]],
        }
    }

    pub(super) fn atoms(&self) -> &[Option<Inequality>] {
        &self.atoms
    }

    pub(super) fn monomials(&self) -> &[Vec<Unknown>] {
        &self.monomials
    }

    pub(super) fn multiplied(&self) -> &[[Unknown; 2]] {
        &self.multiplied
    }

    pub(super) fn xors(&self) -> &[Vec<Unknown>] {
        &self.xors
    }

    pub(super) fn clauses(&self) -> &[Vec<Literal>] {
        &self.clauses
    }

    pub(super) fn new_unknown(&mut self) -> Unknown {
        self.monomials.push(vec![self.monomials.len()]);
        self.monomials.len() - 1
    }

    pub(super) fn new_boolean(&mut self) -> Literal {
        self.atoms.push(None);
        Literal::of(self.atoms.len() - 1, true)
    }

    fn merged(&self, factors: [Unknown; 2]) -> Vec<Unknown> {
        let mut monomial = factors.map(|own| &self.monomials[own][..]).concat();
        monomial.sort_unstable();
        monomial
    }

    /// The unknown that is the product of two, if there is one.
    pub(super) fn known_product(&self, factors: [Unknown; 2]) -> Option<Unknown> {
        self.by_monomial.get(&self.merged(factors)).copied()
    }

    pub(super) fn product(&mut self, factors: [Unknown; 2]) -> Unknown {
        self.known_product(factors).unwrap_or_else(|| {
            let monomial = self.merged(factors);
            self.by_monomial
                .insert(monomial.clone(), self.monomials.len());
            self.monomials.push(monomial);
            self.multiplied.push(factors);
            self.monomials.len() - 1
        })
    }

    /// The literal of `form ≥ least`.
    pub(super) fn at_least(&mut self, form: &Form, least: i128) -> Result<Literal, Halt> {
        let Some(&(_, leading)) = form.first() else {
            return Ok(Literal::of(0, least <= 0));
        };
        if leading < 0 {
            return Ok(!self.at_least(&scaled(form, -1)?, exact(1_i128.checked_sub(least))?)?);
        }
        let common = content(form)?;
        let inequality = Inequality {
            form: form
                .iter()
                .map(|&(own, factor)| (own, factor / common))
                .collect(),
            least: Integer::div_ceil(&exact(least.checked_abs().and(Some(least)))?, &common),
        };
        Ok(*self.literals.entry(inequality).or_insert_with_key(|new| {
            self.atoms.push(Some(new.clone()));
            Literal::of(self.atoms.len() - 1, true)
        }))
    }

    /// Only for the encoder.
    pub(super) fn assume(&mut self, clause: Vec<Literal>) {
        self.clauses.push(clause);
    }

    /// Only for the encoder.
    pub(super) fn assume_xor(&mut self, unknowns: Vec<Unknown>) {
        self.xors.push(unknowns);
    }
}
