//! Replays a certificate with exact integers. It shares no code with the search that made it.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::problem::{Literal, Premise, Problem, Reason, Step, Unknown};

/// A factor for each product of plain unknowns. The empty product has the constant.
type Polynomial = BTreeMap<Vec<Unknown>, BigInt>;

/// The steps that the last one rests on, if they are all valid and it has the empty clause.
pub(super) fn replay<'s>(problem: &Problem, steps: &'s [Step]) -> Option<Vec<&'s Step>> {
    steps.last().filter(|last| last.clause.is_empty())?;
    let mut is_needed = vec![false; steps.len()];
    is_needed[steps.len() - 1] = true;
    let mut needed = Vec::new();
    for (number, step) in steps.iter().enumerate().rev() {
        if !is_needed[number] {
            continue;
        }
        follows(problem, step, &steps[..number])?;
        if let Reason::Resolution(earlier) = &step.reason {
            earlier.iter().for_each(|&own| is_needed[own] = true);
        }
        needed.push(step);
    }
    needed.reverse();
    Some(needed)
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Supposes the clause of a step false, and finds the contradiction that its reason promises.
fn follows(problem: &Problem, step: &Step, earlier: &[Step]) -> Option<()> {
    let mut supposed = BTreeSet::from_iter(step.clause.iter().map(|&own| !own));
    match &step.reason {
        Reason::Given(number) => {
            let given = problem.clauses().get(*number)?;
            require(given.iter().all(|&own| supposed.contains(&!own)))
        }
        Reason::Sum(premises) => sum_is_negative(problem, premises, &supposed),
        Reason::Xor {
            xors,
            equalities,
            conclusion,
        } => {
            require(supposed.contains(&!*conclusion))?;
            require(
                equalities
                    .iter()
                    .flatten()
                    .all(|own| supposed.contains(own)),
            )?;
            xors_cancel(problem, xors, equalities, *conclusion)
        }
        Reason::Resolution(numbers) => {
            for &number in numbers {
                let literals = earlier.get(number)?.clause.iter().copied();
                let mut open = literals.filter(|&own| !supposed.contains(&!own));
                let Some(forced) = open.next() else {
                    return require(numbers.iter().all(|&own| own < earlier.len()));
                };
                require(open.all(|other| other == forced))?;
                supposed.insert(forced);
            }
            None
        }
    }
}

/// The polynomial that a literal says is at least 0.
fn polynomial(problem: &Problem, literal: Literal) -> Option<Polynomial> {
    let inequality = problem.atoms().get(literal.boolean())?.as_ref()?;
    let mut polynomial = Polynomial::from([(Vec::new(), -BigInt::from(inequality.least))]);
    for &(unknown, factor) in &inequality.form {
        let monomial = problem.monomials().get(unknown)?.clone();
        *polynomial.entry(monomial).or_default() += factor;
    }
    if !literal.is_positive() {
        polynomial.values_mut().for_each(|own| *own = -&*own);
        *polynomial.entry(Vec::new()).or_default() -= 1;
    }
    Some(polynomial)
}

fn sum_is_negative(
    problem: &Problem,
    premises: &[Premise],
    supposed: &BTreeSet<Literal>,
) -> Option<()> {
    let natural = |literal| polynomial(problem, literal).filter(|_| supposed.contains(&literal));
    let one = Polynomial::from([(Vec::new(), 1.into())]);
    let mut sum = Polynomial::new();
    for premise in premises {
        require(premise.weight >= 0)?;
        let other = premise.times.map_or(Some(one.clone()), natural)?;
        for (monomial, factor) in natural(premise.literal)? {
            for (other_monomial, other_factor) in &other {
                let mut both = [&monomial[..], other_monomial].concat();
                both.sort_unstable();
                *sum.entry(both).or_default() += &factor * other_factor * premise.weight;
            }
        }
    }
    let constant = sum.remove(&Vec::new())?;
    require(constant.is_negative() && sum.values().all(Zero::is_zero))
}

/// The unknowns a and b, if the literal says `a ≥ b`.
fn compared(problem: &Problem, literal: Literal) -> Option<[Unknown; 2]> {
    let inequality = problem.atoms().get(literal.boolean())?.as_ref()?;
    match (
        &inequality.form[..],
        inequality.least,
        literal.is_positive(),
    ) {
        (&[(a, 1), (b, -1)], 0, true) => Some([a, b]),
        (&[(b, 1), (a, -1)], 1, false) => Some([a, b]),
        _ => None,
    }
}

/// Every unknown must occur an even number of times, the conclusion's included.
fn xors_cancel(
    problem: &Problem,
    xors: &[usize],
    equalities: &[[Literal; 2]],
    conclusion: Literal,
) -> Option<()> {
    let mut unknowns = compared(problem, conclusion)?.to_vec();
    for &number in xors {
        unknowns.extend(problem.xors().get(number)?);
    }
    for &[forward, backward] in equalities {
        let [a, b] = compared(problem, forward)?;
        require(compared(problem, backward)? == [b, a])?;
        unknowns.extend([a, b]);
    }
    unknowns.sort_unstable();
    let mut runs = unknowns.chunk_by(|a, b| a == b);
    require(runs.all(|run| run.len().is_multiple_of(2)))
}
