//! Replacing variables, propositions and arrays in terms.

use hashbrown::HashMap;

use super::{ArrayId, Fold, Prop, Shape, Term};

/// Replacements that are made all at once. It remembers its results.
#[derive(Clone, Default)]
pub(crate) struct Substitution<'a> {
    /// Nodes that are replaced, with what replaces each.
    nodes: Vec<(Term<'a>, Term<'a>)>,
    /// Arrays that are replaced, each with a variable and the item at that place.
    arrays: Vec<(ArrayId, Term<'a>, Term<'a>)>,
    done: HashMap<Term<'a>, Term<'a>>,
}

impl<'a> Substitution<'a> {
    pub(crate) fn of(variable: Term<'a>, value: Term<'a>) -> Substitution<'a> {
        Substitution::default().with(variable, value)
    }

    pub(crate) fn with(mut self, variable: Term<'a>, value: Term<'a>) -> Substitution<'a> {
        self.nodes.push((variable, value));
        self.done.clear();
        self
    }

    /// Also replaces an inequality, or its negation.
    pub(crate) fn with_prop(self, old: Prop<'a>, new: Prop<'a>) -> Substitution<'a> {
        match old.shape() {
            Shape::Not(opposite) => self.with(opposite.0, (!new).0),
            _ => self.with(old.0, new.0),
        }
    }

    /// Also replaces the array by the one that has `item` at `place`, which is a variable.
    pub(crate) fn with_array(mut self, array: ArrayId, place: Term<'a>, item: Term<'a>) -> Self {
        self.arrays.push((array, place, item));
        self.done.clear();
        self
    }

    pub(crate) fn prop(&mut self, prop: Prop<'a>) -> Prop<'a> {
        Prop(self.term(prop.0))
    }

    pub(crate) fn term(&mut self, term: Term<'a>) -> Term<'a> {
        if let Some(&(_, new)) = self.nodes.iter().find(|(old, _)| *old == term) {
            return new;
        }
        let may_change = self.nodes.iter().any(|&(old, _)| term.reads(old));
        if !may_change && self.arrays.is_empty() || term.store().check().is_err() {
            return term;
        }
        if let Some(&known) = self.done.get(&term) {
            return known;
        }
        let rebuilt = self.rebuild(term);
        self.done.insert(term, rebuilt);
        rebuilt
    }

    fn terms(&mut self, terms: &[Term<'a>]) -> Vec<Term<'a>> {
        terms.iter().map(|&term| self.term(term)).collect()
    }

    fn rebuild(&mut self, term: Term<'a>) -> Term<'a> {
        let store = term.store();
        match term.shape() {
            Shape::Variable(_) => term,
            Shape::Sum(constant, multiples) => {
                let multiples = multiples.iter().map(|&(leaf, own)| (self.term(leaf), own));
                store.combination(*constant, multiples)
            }
            Shape::Product(factors) => store.product(self.terms(factors)),
            Shape::Choice(condition, yes, no) => {
                let condition = self.prop(*condition);
                match condition.as_truth() {
                    Some(holds) => self.term(if holds { *yes } else { *no }),
                    None => condition.choose(self.term(*yes), self.term(*no)),
                }
            }
            Shape::Quotient(dividend, divisor) => self.term(*dividend) / self.term(*divisor),
            Shape::Xor(operands) => store.xor(self.terms(operands)),
            Shape::Item(array, place) => {
                let place = self.term(*place);
                match self.arrays.iter().find(|own| own.0 == *array) {
                    Some(&(_, variable, item)) => item.replace(variable, place),
                    None => store.item(*array, place),
                }
            }
            Shape::Call(function, arguments) => store.call(*function, self.terms(arguments)),
            Shape::Fold(fold) => self.fold(fold),
            Shape::Natural(inner) => self.term(*inner).at_least(0).0,
            Shape::Not(opposite) => (!self.prop(*opposite)).0,
            Shape::All(conjuncts) => store.all(conjuncts.iter().map(|&own| self.prop(own))).0,
        }
    }

    /// The index is a fresh variable meanwhile, so that nothing is captured.
    fn fold(&mut self, fold: &Fold<'a>) -> Term<'a> {
        let index = fold.length.store().variable("index");
        let outside = self.nodes.iter().filter(|(old, _)| *old != fold.index);
        let mut inside = Substitution {
            nodes: outside.copied().chain([(fold.index, index)]).collect(),
            arrays: self.arrays.clone(),
            done: HashMap::new(),
        };
        let opened = Fold {
            kind: fold.kind,
            index,
            length: self.term(fold.length),
            guard: inside.prop(fold.guard),
            value: inside.term(fold.value),
        };
        opened.close()
    }
}

impl<'a> Term<'a> {
    pub(crate) fn replace(self, variable: Term<'a>, value: Term<'a>) -> Term<'a> {
        Substitution::of(variable, value).term(self)
    }
}

impl<'a> Prop<'a> {
    pub(crate) fn replace(self, variable: Term<'a>, value: Term<'a>) -> Prop<'a> {
        Substitution::of(variable, value).prop(self)
    }
}
