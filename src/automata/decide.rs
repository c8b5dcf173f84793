//! From a formula to the automaton of its solutions.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::atoms::Sign;
use super::formula::Node;
use super::{Dfa, Formula, Limits, Linear, Numeration, Relation, Unbuilt};

/// Decides formulas in one numeration, and remembers the parts that it has met.
pub(crate) struct Decider {
    numeration: Numeration,
    limits: Limits,
    /// By identity. The formula is kept so that no other can take its address.
    decided: HashMap<usize, (Formula, Relation)>,
    /// By coefficients, constant and sign, whatever the variables.
    constraints: HashMap<(Vec<BigInt>, BigInt, Sign), Arc<Dfa>>,
    /// The transitions in `decided`.
    held: usize,
}

impl Decider {
    /// What is remembered is forgotten when it passes this many transitions, or a quarter of the memory.
    const MOST_HELD: usize = 1 << 25;

    pub(crate) fn new(numeration: Numeration, limits: Limits) -> Decider {
        Decider {
            numeration,
            limits,
            decided: HashMap::new(),
            constraints: HashMap::new(),
            held: 0,
        }
    }

    /// Whether any values of the free variables satisfy the formula.
    pub(crate) fn is_satisfiable(&mut self, formula: &Formula) -> Result<bool, Unbuilt> {
        Ok(!self.decide(formula)?.is_empty())
    }

    /// The solutions. A free variable that makes no difference may have no track.
    pub(crate) fn decide(&mut self, formula: &Formula) -> Result<Relation, Unbuilt> {
        if let Some((_, known)) = self.decided.get(&formula.identity()) {
            return Ok(known.clone());
        }
        let relation = stacker::maybe_grow(64 << 10, 1 << 20, || self.build(formula.node()))?;
        self.held += relation.dfa.states() * relation.dfa.letters();
        if self.held > Decider::MOST_HELD.min(self.limits.budget.memory() / 4 / size_of::<u32>()) {
            self.decided.clear();
            self.held = 0;
        }
        self.decided
            .insert(formula.identity(), (formula.clone(), relation.clone()));
        Ok(relation)
    }

    fn build(&mut self, node: &Node) -> Result<Relation, Unbuilt> {
        match node {
            Node::Truth(holds) => Ok(Relation::truth(self.numeration, *holds)),
            Node::Zero(form) => self.constraint(form, Sign::Zero),
            Node::Natural(form) => self.constraint(form, Sign::Natural),
            Node::Digits(condition, arguments) => Relation::apply(
                &condition.automaton(self.numeration, &self.limits)?,
                arguments,
                &self.limits,
            ),
            Node::Apply(automaton, arguments) => {
                assert_eq!(
                    automaton.numeration(),
                    self.numeration,
                    "an automaton is read in its own digits"
                );
                Relation::apply(automaton, arguments, &self.limits)
            }
            Node::Not(inner) => self.decide(inner)?.not(&self.limits),
            Node::Exists(var, body) => self.decide(body)?.exists(*var, &self.limits),
            Node::All(parts) => {
                let mut all = self.decide(&parts[0])?;
                for part in &parts[1..] {
                    if all.is_empty() {
                        return Ok(Relation::truth(self.numeration, false));
                    }
                    all = all.and(&self.decide(part)?, &self.limits)?;
                }
                Ok(all)
            }
            Node::Any(parts) => {
                let first = self.decide(&parts[0])?;
                parts[1..]
                    .iter()
                    .try_fold(first, |any, part| any.or(&self.decide(part)?, &self.limits))
            }
        }
    }

    fn constraint(&mut self, form: &Linear, sign: Sign) -> Result<Relation, Unbuilt> {
        let key = (
            form.terms()
                .map(|(_, coefficient)| coefficient.clone())
                .collect(),
            form.constant().clone(),
            sign,
        );
        if let Some(dfa) = self.constraints.get(&key) {
            return Ok(Relation {
                vars: form.vars().collect(),
                dfa: Arc::clone(dfa),
            });
        }
        let relation = Relation::linear(self.numeration, form, sign, &self.limits)?;
        self.constraints.insert(key, Arc::clone(&relation.dfa));
        Ok(relation)
    }
}
