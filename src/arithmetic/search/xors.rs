//! Xors, by elimination over the field of two elements: unknowns that have equal values cancel,
//! and that may show two others to be equal.

use std::collections::{BTreeMap, BTreeSet};

use super::Search;
use crate::arithmetic::Halt;
use crate::arithmetic::problem::{Literal, Problem, Reason, Unknown, collect};
use crate::arrange::{Arrange, distinct};

const LEMMAS_AT_ONCE: usize = 3;
const PAIR_FUEL: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// This xor of the problem.
    Given(usize),
    Equal([Unknown; 2]),
}

/// Unknowns whose xor is 0, and the sources whose sum shows that.
#[derive(Clone, Default)]
struct Equation {
    unknowns: BTreeSet<Unknown>,
    sources: BTreeSet<Source>,
}

/// Equations by their last unknown.
#[derive(Default)]
struct Echelon(BTreeMap<Unknown, Equation>);

impl Equation {
    fn of(unknowns: &[Unknown], source: Option<Source>) -> Equation {
        let toggle = |all: BTreeSet<Unknown>, &own| &all ^ &BTreeSet::from([own]);
        Equation {
            unknowns: unknowns.iter().fold(BTreeSet::new(), toggle),
            sources: source.into_iter().collect(),
        }
    }

    fn plus(&self, other: &Equation) -> Equation {
        Equation {
            unknowns: &self.unknowns ^ &other.unknowns,
            sources: &self.sources ^ &other.sources,
        }
    }

    fn equalities(&self) -> impl Iterator<Item = [Unknown; 2]> {
        self.sources.iter().filter_map(|source| match source {
            Source::Equal(pair) => Some(*pair),
            Source::Given(_) => None,
        })
    }
}

impl Echelon {
    fn reduce(&self, mut equation: Equation) -> Equation {
        while let Some(known) = equation
            .unknowns
            .iter()
            .rev()
            .find_map(|own| self.0.get(own))
        {
            equation = equation.plus(known);
        }
        equation
    }

    fn add(&mut self, equation: Equation) {
        let reduced = self.reduce(equation);
        if let Some(&last) = reduced.unknowns.last() {
            self.0.insert(last, reduced);
        }
    }
}

fn at_least(problem: &mut Problem, [a, b]: [Unknown; 2]) -> Result<Literal, Halt> {
    problem.at_least(&collect([(a, 1), (b, -1)])?, 0)
}

impl Search<'_> {
    /// Adds equalities that follow from those among the fractions, and that these break. False if there is none.
    pub(in crate::arithmetic) fn cancel(&mut self, problem: &mut Problem) -> Result<bool, Halt> {
        let unknowns = distinct(problem.xors().iter().flatten().copied());
        self.budget
            .spend(PAIR_FUEL * (unknowns.len() as u64).pow(2))?;
        let mut echelon = Echelon::default();
        for (number, xor) in problem.xors().iter().enumerate() {
            echelon.add(Equation::of(xor, Some(Source::Given(number))));
        }
        for &own in &unknowns {
            let mut earlier = unknowns.iter().copied().take_while(|&other| other < own);
            if let Some(twin) = earlier.find(|&other| self.value(other) == self.value(own)) {
                echelon.add(Equation::of(&[twin, own], Some(Source::Equal([twin, own]))));
            }
        }
        let normal = |&own: &Unknown| (own, echelon.reduce(Equation::of(&[own], None)));
        let normals = Vec::from_iter(unknowns.iter().map(normal));
        let mut broken = Vec::new();
        for (a, first) in &normals {
            for (b, second) in normals
                .iter()
                .filter(|own| own.1.unknowns == first.unknowns)
            {
                if self.value(*a).minus(self.value(*b))?.compare(0).is_lt() {
                    broken.push(([*a, *b], first.plus(second)));
                }
            }
        }
        broken.arrange_by(|(_, equation)| equation.equalities().count());
        for (pair, equation) in broken.iter().take(LEMMAS_AT_ONCE) {
            self.add_equality(problem, *pair, equation)?;
        }
        Ok(!broken.is_empty())
    }

    fn add_equality(
        &mut self,
        problem: &mut Problem,
        pair: [Unknown; 2],
        equation: &Equation,
    ) -> Result<(), Halt> {
        let mut xors = Vec::new();
        let mut equalities = Vec::new();
        for source in &equation.sources {
            match *source {
                Source::Given(number) => xors.push(number),
                Source::Equal([a, b]) => {
                    equalities.push([at_least(problem, [a, b])?, at_least(problem, [b, a])?]);
                }
            }
        }
        let conclusion = at_least(problem, pair)?;
        let denials = equalities.iter().flatten().map(|&own| !own);
        let clause = denials.chain([conclusion]).collect();
        let reason = Reason::Xor {
            xors,
            equalities,
            conclusion,
        };
        self.add_lemma(problem, clause, reason)
    }
}
