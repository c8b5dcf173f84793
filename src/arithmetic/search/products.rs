//! A product is an unknown like any other, until the fractions break it. Then two bounds on its
//! factors are multiplied.

use std::collections::{BTreeMap, BTreeSet};

use super::Search;
use crate::arithmetic::problem::{
    Form, Literal, Premise, Problem, Reason, Unknown, collect, content, scaled,
};
use crate::arithmetic::{Halt, exact};
use crate::arrange::Arrange;

/// Each factor is compared with these, and so is the difference of two that share a partner.
const SMALL: [i128; 4] = [-1, 0, 1, 2];
const LEMMAS_AT_ONCE: usize = 12;
/// A bound with a larger constant would overflow the search.
const LARGEST_CONSTANT: i128 = 1 << 6;
const MOST_FACTORS: usize = 16;
const PAIR_FUEL: u64 = 150;

/// `form + constant ≥ 0`, because of a literal.
struct Fact {
    form: Form,
    constant: i128,
    cause: Literal,
}

/// The product of each two factors that has an unknown.
type Table = BTreeMap<[Unknown; 2], Unknown>;

fn factors(problem: &Problem) -> BTreeSet<Unknown> {
    problem.multiplied().iter().flatten().copied().collect()
}

fn table(problem: &Problem) -> Table {
    let factors = factors(problem);
    let pairs = factors
        .iter()
        .flat_map(|&a| factors.iter().map(move |&b| [a, b]));
    pairs
        .filter_map(|pair| Some((pair, problem.known_product(pair)?)))
        .collect()
}

/// The form of the product of two facts, without its constant. `None` if it needs a product that has no unknown.
fn multiplied(first: &Fact, second: &Fact, table: &Table) -> Result<Option<Form>, Halt> {
    let mut multiples = Form::new();
    for &(a, factor) in &first.form {
        for &(b, other) in &second.form {
            let Some(&product) = table.get(&[a, b]) else {
                return Ok(None);
            };
            multiples.push((product, exact(factor.checked_mul(other))?));
        }
    }
    multiples.extend(scaled(&first.form, second.constant)?);
    multiples.extend(scaled(&second.form, first.constant)?);
    collect(multiples).map(Some)
}

impl Search<'_> {
    /// Makes the inequalities whose products most proofs need.
    pub(super) fn add_cases_of_factors(&mut self, problem: &mut Problem) -> Result<(), Halt> {
        if self.products_with_cases == problem.multiplied().len() {
            return Ok(());
        }
        let is_first =
            std::mem::replace(&mut self.products_with_cases, problem.multiplied().len()) == 0;
        let factors = factors(problem);
        self.budget
            .spend(PAIR_FUEL * (factors.len() as u64).pow(3))?;
        let table = table(problem);
        // A quadratic form changes its sign at some ratio, which multiples of its variables fence in.
        let is_squared = |own: Unknown| table.contains_key(&[own, own]);
        for &[a, b] in table
            .keys()
            .filter(|&&[a, b]| is_first && a != b && is_squared(a) && is_squared(b))
        {
            problem.at_least(&collect([(a, 1), (b, -2)])?, 0)?;
        }
        for &own in &factors {
            let shares_partner = |&&other: &&Unknown| {
                let is_shared = |&partner| {
                    [own, other]
                        .iter()
                        .all(|&one| table.contains_key(&[one, partner]))
                };
                factors.iter().any(is_shared)
            };
            let others = factors.range(own + 1..).filter(shares_partner);
            let differences = others.map(|&other| vec![(own, 1), (other, -1)]);
            for form in differences.chain([vec![(own, 1)]]) {
                SMALL
                    .iter()
                    .try_for_each(|&least| problem.at_least(&form, least).map(drop))?;
            }
        }
        Ok(())
    }

    /// The present bounds on forms of factors.
    fn facts(&self, factors: &BTreeSet<Unknown>) -> Result<Vec<Fact>, Halt> {
        let mut facts = Vec::new();
        for quantity in &self.quantities {
            let form = &quantity.form;
            if form.is_empty() || !form.iter().all(|own| factors.contains(&own.0)) {
                continue;
            }
            // Products of the bounds that splitting makes would lead to more splits without end.
            let is_lasting =
                |own: Literal| self.atoms[own.boolean()].is_some_and(|atom| !atom.is_optional);
            let rungs = quantity.ladder.iter().filter(|own| is_lasting(*own.1));
            let lower = rungs
                .clone()
                .rfind(|own| self.clauses.value(*own.1) == Some(true));
            let upper = rungs
                .clone()
                .find(|own| self.clauses.value(*own.1) == Some(false));
            facts.extend(lower.map(|(least, &cause)| Fact {
                form: form.clone(),
                constant: -least,
                cause,
            }));
            if let Some((least, &literal)) = upper {
                facts.push(Fact {
                    form: scaled(form, -1)?,
                    constant: least - 1,
                    cause: !literal,
                });
            }
        }
        facts.retain(|own| own.constant.abs() <= LARGEST_CONSTANT);
        Ok(facts)
    }

    /// Adds the plainest products of two bounds that the fractions break. False if there is none.
    pub(in crate::arithmetic) fn multiply(&mut self, problem: &mut Problem) -> Result<bool, Halt> {
        let facts = self.facts(&factors(problem))?;
        let table = table(problem);
        self.budget
            .spend(PAIR_FUEL * (facts.len() as u64).pow(2) / 2)?;
        let mut broken = Vec::new();
        for (place, first) in facts.iter().enumerate() {
            for second in &facts[place..] {
                let least = first
                    .constant
                    .checked_mul(second.constant)
                    .and_then(i128::checked_neg);
                if let Some(least) = least
                    && let Some(form) = multiplied(first, second, &table)?
                    && self.value_of(&form)?.compare(least).is_lt()
                {
                    broken.push((first, second, form, least));
                }
            }
        }
        broken.arrange_by(|(first, second, ..)| {
            let size = first
                .constant
                .unsigned_abs()
                .saturating_add(second.constant.unsigned_abs());
            (first.form.len() * second.form.len(), size)
        });
        for (first, second, form, least) in broken.iter().take(LEMMAS_AT_ONCE) {
            let product = problem.at_least(form, *least)?;
            let premises = vec![
                Premise {
                    weight: 1,
                    literal: first.cause,
                    times: Some(second.cause),
                },
                Premise {
                    weight: content(form)?,
                    literal: !product,
                    times: None,
                },
            ];
            let clause = vec![!first.cause, !second.cause, product];
            self.add_lemma(problem, clause, Reason::Sum(premises))?;
        }
        Ok(!broken.is_empty())
    }

    /// The factors of the first product that is wrong in the fractions.
    fn broken_product(&self, problem: &Problem) -> Option<[Unknown; 2]> {
        problem.multiplied().iter().copied().find(|&[a, b]| {
            let claimed = problem.known_product([a, b]).map(|own| self.value(own));
            claimed != self.value(a).times(self.value(b)).ok()
        })
    }

    /// Gives an unknown to the product of every two factors, so that more bounds can be multiplied.
    /// If all have one, whatever an inequality compares with factors alone counts as a factor too.
    pub(in crate::arithmetic) fn widen(&mut self, problem: &mut Problem) -> bool {
        if self.broken_product(problem).is_none() {
            return false;
        }
        let known = problem.multiplied().len();
        let mut factors = factors(problem);
        let lone_stranger = |form: &Form| {
            let mut strangers = form.iter().filter(|own| !factors.contains(&own.0));
            let first = strangers.next().filter(|_| form.len() > 1)?;
            strangers.next().is_none().then_some(first.0)
        };
        let given = problem.clauses().iter().flatten();
        let given = given.filter_map(|own| problem.atoms()[own.boolean()].as_ref());
        let strangers = Vec::from_iter(given.filter_map(|own| lone_stranger(&own.form)));
        for more in [Vec::new(), strangers] {
            factors.extend(more);
            if factors.len() > MOST_FACTORS || problem.multiplied().len() > known {
                break;
            }
            for &own in &factors {
                for &other in factors.range(own..) {
                    problem.product([own, other]);
                }
            }
        }
        problem.multiplied().len() > known
    }

    /// Makes a case of the present value of a factor whose product is wrong. False if none is.
    pub(in crate::arithmetic) fn pin_factor(
        &mut self,
        problem: &mut Problem,
    ) -> Result<bool, Halt> {
        let Some([a, b]) = self.broken_product(problem) else {
            return Ok(false);
        };
        let factor = std::cmp::min_by_key(a, b, |&own| self.floor(own).unsigned_abs());
        let value = self.floor(factor);
        let mut is_new = false;
        for least in [value, exact(value.checked_add(1))?] {
            let literal = problem.at_least(&vec![(factor, 1)], least)?;
            is_new |= match self.atoms.get_mut(literal.boolean()) {
                Some(Some(atom)) => std::mem::take(&mut atom.is_optional),
                _ => true,
            };
        }
        Ok(is_new)
    }
}
