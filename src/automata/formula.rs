//! First-order formulas over the natural numbers, as graphs that share their parts.

use std::sync::Arc;

use num_traits::Zero;

use super::{Dfa, Linear, Var};

/// A condition on the binary digits of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Digits {
    /// `(a, b, c)`: each bit of `c` is bit `a + 2b` of this truth table, whose bit 0 is clear.
    Bitwise(u8),
    /// `(a)` has at least this many ones.
    OnesAtLeast(u32),
    /// `(a)` has a count of ones that leaves this remainder.
    OnesModulo { modulus: u32, remainder: u32 },
}

#[derive(Debug)]
pub(super) enum Node {
    Truth(bool),
    Zero(Linear),
    Natural(Linear),
    Digits(Digits, Vec<Var>),
    Apply(Arc<Dfa>, Vec<Var>),
    Not(Formula),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Exists(Var, Formula),
}

#[derive(Debug)]
struct Shared {
    node: Node,
    free: Vec<Var>,
    depth: usize,
}

/// A condition on natural numbers. Cloning shares it, and a shared part is decided once.
#[derive(Clone, Debug)]
pub(crate) struct Formula(Arc<Shared>);

impl Formula {
    fn new(node: Node) -> Formula {
        let mut free: Vec<Var> = match &node {
            Node::Zero(form) | Node::Natural(form) => form.vars().collect(),
            Node::Digits(_, vars) | Node::Apply(_, vars) => vars.clone(),
            Node::Exists(bound, body) => body
                .free()
                .iter()
                .copied()
                .filter(|var| var != bound)
                .collect(),
            _ => node
                .parts()
                .iter()
                .flat_map(Formula::free)
                .copied()
                .collect(),
        };
        free.sort_unstable();
        free.dedup();
        let depth = node
            .parts()
            .iter()
            .map(|part| part.depth() + 1)
            .max()
            .unwrap_or(0);
        Formula(Arc::new(Shared { node, free, depth }))
    }

    pub(crate) fn truth(holds: bool) -> Formula {
        Formula::new(Node::Truth(holds))
    }

    /// `form == 0`.
    pub(crate) fn zero(form: Linear) -> Formula {
        match form.as_number() {
            Some(number) => Formula::truth(number.is_zero()),
            None if form.plus(-1).is_natural() || (-&form).plus(-1).is_natural() => {
                Formula::truth(false)
            }
            None => Formula::new(Node::Zero(form)),
        }
    }

    /// `form >= 0`.
    pub(crate) fn natural(form: Linear) -> Formula {
        if form.is_natural() {
            Formula::truth(true)
        } else if (-&form).plus(-1).is_natural() {
            Formula::truth(false)
        } else {
            Formula::new(Node::Natural(form))
        }
    }

    pub(crate) fn digits(condition: Digits, arguments: Vec<Var>) -> Formula {
        Formula::new(Node::Digits(condition, arguments))
    }

    /// The automaton accepts the arguments. It must be minimal, blind to padding, and reject invalid digits.
    pub(crate) fn apply(automaton: &Arc<Dfa>, arguments: Vec<Var>) -> Formula {
        Formula::new(Node::Apply(Arc::clone(automaton), arguments))
    }

    pub(crate) fn not(&self) -> Formula {
        match self.node() {
            Node::Truth(holds) => Formula::truth(!holds),
            Node::Not(inner) => inner.clone(),
            _ => Formula::new(Node::Not(self.clone())),
        }
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(parts, true, Node::All)
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(parts, false, Node::Any)
    }

    fn join(
        parts: impl IntoIterator<Item = Formula>,
        neutral: bool,
        node: fn(Vec<Formula>) -> Node,
    ) -> Formula {
        let mut parts: Vec<Formula> = parts
            .into_iter()
            .filter(|part| part.as_truth() != Some(neutral))
            .collect();
        if parts.iter().any(|part| part.as_truth().is_some()) {
            return Formula::truth(!neutral);
        }
        match parts.len() {
            0 => Formula::truth(neutral),
            1 => parts.remove(0),
            _ => Formula::new(node(parts)),
        }
    }

    pub(crate) fn and(&self, other: &Formula) -> Formula {
        Formula::all([self.clone(), other.clone()])
    }

    pub(crate) fn or(&self, other: &Formula) -> Formula {
        Formula::any([self.clone(), other.clone()])
    }

    /// Some values of `vars` satisfy it. The last variable is eliminated first.
    pub(crate) fn exists(&self, vars: &[Var]) -> Formula {
        vars.iter().rev().fold(self.clone(), |body, &var| {
            if body.free().contains(&var) {
                Formula::new(Node::Exists(var, body))
            } else {
                body
            }
        })
    }

    pub(crate) fn as_truth(&self) -> Option<bool> {
        match self.node() {
            Node::Truth(holds) => Some(*holds),
            _ => None,
        }
    }

    /// The free variables, in ascending order.
    pub(crate) fn free(&self) -> &[Var] {
        &self.0.free
    }

    /// How deeply its parts nest.
    pub(crate) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(super) fn node(&self) -> &Node {
        &self.0.node
    }

    /// The same for clones, and different for any other formula that is alive.
    pub(super) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl Node {
    pub(super) fn parts(&self) -> &[Formula] {
        match self {
            Node::Not(part) | Node::Exists(_, part) => std::slice::from_ref(part),
            Node::All(parts) | Node::Any(parts) => parts,
            _ => &[],
        }
    }
}
