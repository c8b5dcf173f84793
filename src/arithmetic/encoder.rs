//! Turns propositions into the clauses of a problem.

use hashbrown::HashMap;

use super::Halt;
use super::problem::{Form, Literal, Problem, Unknown, collect};
use super::{Prop, Shape, Term, Terms};

/// Each remainder by a divisor up to this is a case of its own.
const FEW_REMAINDERS: i128 = 8;

pub(super) struct Encoder<'a> {
    store: &'a Terms<'a>,
    pub(super) problem: Problem,
    unknowns: HashMap<Term<'a>, Unknown>,
    /// The terms that have an unknown, in the order in which they got it.
    pub(super) named: Vec<Term<'a>>,
    literals: HashMap<Prop<'a>, Literal>,
    /// All that is asserted, apart from what choices, products and xors mean.
    pub(super) asserted: Vec<Prop<'a>>,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(store: &'a Terms<'a>) -> Encoder<'a> {
        Encoder {
            store,
            problem: Problem::new(),
            unknowns: HashMap::new(),
            named: Vec::new(),
            literals: HashMap::new(),
            asserted: Vec::new(),
        }
    }

    pub(super) fn known(&self, term: Term<'a>) -> Option<Unknown> {
        self.unknowns.get(&term).copied()
    }

    pub(super) fn assert(&mut self, prop: Prop<'a>) -> Result<(), Halt> {
        self.store.check()?;
        self.asserted.push(prop);
        self.add_clauses(prop)
    }

    fn add_clauses(&mut self, prop: Prop<'a>) -> Result<(), Halt> {
        let clause = match (prop.shape(), (!prop).shape()) {
            (Shape::All(all), _) => return all.iter().try_for_each(|&own| self.add_clauses(own)),
            (_, Shape::All(denied)) => self.literals_of(denied)?.iter().map(|&own| !own).collect(),
            _ => vec![self.literal(prop)?],
        };
        self.problem.assume(clause);
        Ok(())
    }

    fn literals_of(&mut self, props: &[Prop<'a>]) -> Result<Vec<Literal>, Halt> {
        props.iter().map(|&own| self.literal(own)).collect()
    }

    fn literal(&mut self, prop: Prop<'a>) -> Result<Literal, Halt> {
        if let Some(&known) = self.literals.get(&prop) {
            return Ok(known);
        }
        let literal = match prop.shape() {
            Shape::Not(opposite) => !self.literal(*opposite)?,
            Shape::Natural(term) => self.natural(*term, Form::new())?,
            Shape::All(conjuncts) if !conjuncts.is_empty() => {
                let conjuncts = self.literals_of(conjuncts)?;
                let gate = self.problem.new_boolean();
                for &conjunct in &conjuncts {
                    self.problem.assume(vec![!gate, conjunct]);
                }
                let denials = conjuncts.into_iter().map(|own| !own);
                self.problem.assume(denials.chain([gate]).collect());
                gate
            }
            _ => Literal::TRUE,
        };
        self.literals.insert(prop, literal);
        Ok(literal)
    }

    /// The literal of `term + form ≥ 0`.
    fn natural(&mut self, term: Term<'a>, mut form: Form) -> Result<Literal, Halt> {
        let (constant, multiples) = term.as_sum();
        for (leaf, factor) in multiples {
            form.push((self.unknown(leaf)?, factor));
        }
        self.problem.at_least(&collect(form)?, -constant)
    }

    /// Says that an unknown equals a term wherever the condition holds.
    fn equate(&mut self, unknown: Unknown, term: Term<'a>, condition: Literal) -> Result<(), Halt> {
        for sign in [1, -1] {
            let half = self.natural(term * sign, vec![(unknown, -sign)])?;
            self.problem.assume(vec![!condition, half]);
        }
        Ok(())
    }

    fn unknown(&mut self, term: Term<'a>) -> Result<Unknown, Halt> {
        if let Some(known) = self.known(term) {
            return Ok(known);
        }
        let unknown = match term.shape() {
            Shape::Product(factors) => self.product(factors)?,
            _ => self.problem.new_unknown(),
        };
        self.unknowns.insert(term, unknown);
        self.named.push(term);
        self.define(term, unknown)?;
        Ok(unknown)
    }

    fn product(&mut self, factors: &[Term<'a>]) -> Result<Unknown, Halt> {
        if let [only] = factors {
            return self.unknown(*only);
        }
        factors
            .iter()
            .try_for_each(|&own| self.unknown(own).map(drop))?;
        let [first, second] = self.halves(factors);
        let halves = [self.product(&first)?, self.product(&second)?];
        Ok(self.problem.product(halves))
    }

    /// Splits some factors in two. The newest is likely to be a multiplier, as q is in `a - q * b`,
    /// so it stays with a partner that it has been multiplied by.
    fn halves(&self, factors: &[Term<'a>]) -> [Vec<Term<'a>>; 2] {
        let last = factors.len() - 1;
        let is_partner = |&own: &usize| self.known(factors[own] * factors[last]).is_some();
        match (0..last).find(is_partner).filter(|_| last > 1) {
            Some(partner) => {
                let rest = [&factors[..partner], &factors[partner + 1..last]].concat();
                [rest, vec![factors[partner], factors[last]]]
            }
            None => {
                let (first, second) = factors.split_at(factors.len() / 2);
                [first.to_vec(), second.to_vec()]
            }
        }
    }

    /// Says what the unknown of a term is. Folds and functions are left to the axioms.
    fn define(&mut self, term: Term<'a>, unknown: Unknown) -> Result<(), Halt> {
        match term.shape() {
            Shape::Sum(..) => self.equate(unknown, term, Literal::TRUE),
            Shape::Choice(condition, yes, no) => {
                let condition = self.literal(*condition)?;
                self.equate(unknown, *yes, condition)?;
                self.equate(unknown, *no, !condition)
            }
            Shape::Quotient(dividend, divisor) => {
                let remainder = *dividend - *divisor * term;
                let divides = divisor.at_least(1);
                self.assert(divides.implies(remainder.at_least(0)))?;
                self.assert(divides.implies(remainder.below(*divisor)))?;
                let few = divisor.as_number().filter(|&own| own <= FEW_REMAINDERS);
                (1..few.unwrap_or(0))
                    .try_for_each(|own| self.literal(remainder.at_least(own)).map(drop))
            }
            Shape::Xor(operands) => {
                let zero = self.store.number(0);
                let zero = self.unknown(zero)?;
                if self.problem.xors().is_empty() {
                    self.problem.assume_xor(vec![zero]);
                }
                let operands = operands.iter().map(|&own| self.unknown(own));
                let all = operands.chain([Ok(unknown)]).collect::<Result<_, _>>()?;
                self.problem.assume_xor(all);
                Ok(())
            }
            Shape::Item(array, place) => {
                self.name_leaves(*place)?;
                let array = self.store.array(*array);
                self.name_leaves(array.length)?;
                match array.is_natural {
                    true => self.assert(term.at_least(0)),
                    false => Ok(()),
                }
            }
            Shape::Call(_, arguments) => {
                arguments.iter().try_for_each(|&own| self.name_leaves(own))
            }
            _ => Ok(()),
        }
    }

    /// Gives a term a value in every model.
    fn name_leaves(&mut self, term: Term<'a>) -> Result<(), Halt> {
        let mut leaves = term.as_sum().1.into_iter();
        leaves.try_for_each(|(leaf, _)| self.unknown(leaf).map(drop))
    }
}
