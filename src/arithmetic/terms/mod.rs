//! Terms and propositions. Each is stored once, so equal ones are the same node.

mod folds;
mod functions;
mod integers;
mod logic;
mod substitution;
mod valuation;

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use foldhash::fast::FixedState;
use smallvec::SmallVec;
use typed_arena::Arena;

pub(crate) use folds::{Fold, FoldKind};
pub(crate) use functions::Function;
pub(crate) use substitution::Substitution;
pub(crate) use valuation::Valuation;

use super::Halt;
use crate::budget::Budget;

/// Limits on the nodes of one store, and on how deep they nest.
const MOST_NODES: usize = 600_000;
const DEEPEST: u16 = 400;
/// The fuel for making or finding a node. It is counted a batch at a time.
const NODE_FUEL: u64 = 250;
const BATCH: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Variable {
    Free(u32),
    /// The index of a fold whose body has folds nested this deep. So folds that differ only in the
    /// name of their index are one node.
    Bound(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ArrayId(usize);

/// An unknown list of integers. What lies outside it is unknown too, and of the same sign.
#[derive(Clone)]
pub(crate) struct Array<'a> {
    pub(crate) name: String,
    pub(crate) length: Term<'a>,
    pub(crate) is_natural: bool,
    pub(crate) is_sorted: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Shape<'a> {
    Variable(Variable),
    /// A constant, plus multiples of terms that are no sums.
    Sum(i128, Vec<(Term<'a>, i128)>),
    /// Of two or more terms that are neither sums nor products.
    Product(Vec<Term<'a>>),
    Choice(Prop<'a>, Term<'a>, Term<'a>),
    /// Rounded down. It is 0 unless the divisor is positive.
    Quotient(Term<'a>, Term<'a>),
    Xor(Vec<Term<'a>>),
    Item(ArrayId, Term<'a>),
    Call(Function, Vec<Term<'a>>),
    Fold(Fold<'a>),
    /// The proposition that a term is at least 0.
    Natural(Term<'a>),
    Not(Prop<'a>),
    All(Vec<Prop<'a>>),
}

struct Node<'a> {
    store: &'a Terms<'a>,
    id: usize,
    shape: Shape<'a>,
    /// In order.
    free: SmallVec<[Variable; 4]>,
    /// How deep folds nest in it.
    folds: u8,
    depth: u16,
}

/// An integer.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a>(&'a Node<'a>);

/// A truth value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Prop<'a>(Term<'a>);

/// The store of all the terms of one proof.
///
/// Building a term cannot fail. An overflow or a limit spoils the whole store instead: terms built
/// from then on mean nothing, and [`Terms::check`] says so.
pub(crate) struct Terms<'a> {
    nodes: Arena<Node<'a>>,
    known: RefCell<HashMap<&'a Shape<'a>, Term<'a>, FixedState>>,
    names: RefCell<Vec<String>>,
    arrays: RefCell<Vec<Array<'a>>>,
    budget: Budget,
    steps: Cell<u64>,
    spoiled: Cell<Option<Halt>>,
}

impl<'a> Shape<'a> {
    pub(crate) fn children(&self) -> SmallVec<[Term<'a>; 4]> {
        match self {
            Shape::Variable(_) => SmallVec::new(),
            Shape::Sum(_, multiples) => multiples.iter().map(|&(term, _)| term).collect(),
            Shape::Product(terms) | Shape::Xor(terms) | Shape::Call(_, terms) => terms[..].into(),
            Shape::Choice(condition, yes, no) => [condition.0, *yes, *no][..].into(),
            Shape::Quotient(dividend, divisor) => [*dividend, *divisor][..].into(),
            Shape::Item(_, term) | Shape::Natural(term) | Shape::Not(Prop(term)) => {
                [*term][..].into()
            }
            Shape::Fold(fold) => [fold.length, fold.guard.0, fold.value][..].into(),
            Shape::All(props) => props.iter().map(|prop| prop.0).collect(),
        }
    }

    fn free_variables(&self) -> SmallVec<[Variable; 4]> {
        let mut free = SmallVec::new();
        let mut add = |term: Term<'a>, except: Option<Variable>| {
            free.extend(
                term.0
                    .free
                    .iter()
                    .copied()
                    .filter(|&own| Some(own) != except),
            );
        };
        match self {
            Shape::Variable(variable) => return [*variable][..].into(),
            Shape::Fold(fold) => {
                add(fold.length, None);
                add(fold.guard.0, fold.index.as_variable());
                add(fold.value, fold.index.as_variable());
            }
            _ => self.children().into_iter().for_each(|own| add(own, None)),
        }
        free.sort_unstable();
        free.dedup();
        free
    }

    fn nested_folds(&self) -> u8 {
        match self {
            Shape::Fold(fold) => {
                let inside = fold.guard.0.0.folds.max(fold.value.0.folds);
                inside.saturating_add(1).max(fold.length.0.folds)
            }
            _ => self
                .children()
                .iter()
                .fold(0, |most, own| most.max(own.0.folds)),
        }
    }
}

impl<'a> Terms<'a> {
    pub(crate) fn new(budget: &Budget) -> Terms<'a> {
        Terms {
            nodes: Arena::new(),
            known: RefCell::default(),
            names: RefCell::default(),
            arrays: RefCell::default(),
            budget: budget.clone(),
            steps: Cell::new(0),
            spoiled: Cell::new(None),
        }
    }

    /// Whether the terms built so far mean what they should.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.spoiled.get().map_or(Ok(()), Err)
    }

    fn spoil(&self, halt: Halt) {
        self.spoiled.set(self.spoiled.get().or(Some(halt)));
    }

    /// The result of checked arithmetic, or any number once the store is spoiled.
    fn exact(&self, result: Option<i128>) -> i128 {
        // Every number that is kept can be negated.
        result
            .filter(|&number| number != i128::MIN)
            .unwrap_or_else(|| {
                self.spoil(Halt::TooLarge);
                1
            })
    }

    fn count_step(&self) {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get().is_multiple_of(BATCH)
            && let Err(stop) = self.budget.spend(BATCH * NODE_FUEL)
        {
            self.spoil(stop.into());
        }
    }

    fn intern(&'a self, shape: Shape<'a>) -> Term<'a> {
        self.count_step();
        let mut known = self.known.borrow_mut();
        if let Some(&term) = known.get(&shape) {
            return term;
        }
        let depth = shape
            .children()
            .iter()
            .fold(0, |most, own| most.max(own.0.depth));
        if known.len() > MOST_NODES || depth > DEEPEST {
            self.spoil(Halt::TooLarge);
        }
        let node = &*self.nodes.alloc(Node {
            store: self,
            id: known.len(),
            free: shape.free_variables(),
            folds: shape.nested_folds(),
            depth: depth.saturating_add(1),
            shape,
        });
        known.insert(&node.shape, Term(node));
        Term(node)
    }

    /// A new variable. The name only serves readers of exported formulas.
    pub(crate) fn variable(&'a self, name: &str) -> Term<'a> {
        let number = self.names.borrow().len() as u32;
        self.names.borrow_mut().push(name.to_owned());
        self.intern(Shape::Variable(Variable::Free(number)))
    }

    pub(crate) fn name(&self, variable: Variable) -> String {
        match variable {
            Variable::Free(number) => self.names.borrow()[number as usize].clone(),
            Variable::Bound(depth) => format!("index{depth}"),
        }
    }

    pub(crate) fn new_array(&self, array: Array<'a>) -> ArrayId {
        let mut arrays = self.arrays.borrow_mut();
        arrays.push(array);
        ArrayId(arrays.len() - 1)
    }

    pub(crate) fn array(&self, id: ArrayId) -> Array<'a> {
        self.arrays.borrow()[id.0].clone()
    }

    /// Whether a term is the length of some array, which is never negative.
    pub(crate) fn is_length(&self, term: Term<'a>) -> bool {
        self.arrays.borrow().iter().any(|own| own.length == term)
    }

    pub(crate) fn item(&'a self, array: ArrayId, place: Term<'a>) -> Term<'a> {
        self.intern(Shape::Item(array, place))
    }
}

impl<'a> Term<'a> {
    pub(crate) fn shape(self) -> &'a Shape<'a> {
        &self.0.shape
    }

    pub(crate) fn store(self) -> &'a Terms<'a> {
        self.0.store
    }

    /// Nodes are numbered from 0 as they are made, so each comes after its children.
    pub(crate) fn id(self) -> usize {
        self.0.id
    }

    fn as_variable(self) -> Option<Variable> {
        match self.shape() {
            Shape::Variable(variable) => Some(*variable),
            _ => None,
        }
    }

    /// Whether every variable of `other` is one of its own.
    pub(crate) fn reads(self, other: Term<'a>) -> bool {
        other.0.free.iter().all(|own| self.0.free.contains(own))
    }

    /// The nodes under these, in order, without the insides of folds.
    pub(crate) fn ground(roots: impl IntoIterator<Item = Term<'a>>) -> Vec<Term<'a>> {
        let mut seen = hashbrown::HashSet::new();
        let mut waiting = Vec::from_iter(roots);
        while let Some(term) = waiting.pop() {
            term.store().count_step();
            if seen.insert(term) && !matches!(term.shape(), Shape::Fold(_)) {
                waiting.extend(term.shape().children());
            }
        }
        let mut nodes = Vec::from_iter(seen);
        nodes.sort_unstable();
        nodes
    }
}

impl<'a> Prop<'a> {
    /// Its node, for walking through formulas. It is no integer.
    pub(crate) fn node(self) -> Term<'a> {
        self.0
    }

    pub(crate) fn shape(self) -> &'a Shape<'a> {
        self.0.shape()
    }

    pub(crate) fn store(self) -> &'a Terms<'a> {
        self.0.store()
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Term<'_> {}

impl Hash for Term<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl Ord for Term<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id().cmp(&other.id())
    }
}

impl PartialOrd for Term<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
