//! What kind of value a term has, and what an operation needs in order to have one.

use super::{Atom, Condition, Stage, Term};
use crate::rules::{Builtin, Class, FieldKind, Game, Kind, Op, Value};

/// What is known of a value, wherever it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Integer,
    /// A list of integers.
    Integers,
    List,
    Text,
    Unknown,
}

impl Sort {
    fn of_value(value: &Value) -> Sort {
        match value.class() {
            Class::Integer => Sort::Integer,
            Class::Text => Sort::Text,
            Class::List => match value.as_list() {
                Some(items) if !items.iter().all(Value::is_integer) => Sort::List,
                _ => Sort::Integers,
            },
        }
    }

    fn is_list(self) -> bool {
        matches!(self, Sort::Integers | Sort::List)
    }

    pub(super) fn is_sequence(self) -> bool {
        self.is_list() || self == Sort::Text
    }

    pub(super) fn item(self) -> Sort {
        match self {
            Sort::Integers => Sort::Integer,
            Sort::Text => Sort::Text,
            _ => Sort::Unknown,
        }
    }

    fn list_of(self) -> Sort {
        match self {
            Sort::Integer => Sort::Integers,
            _ => Sort::List,
        }
    }

    fn either(self, other: Sort) -> Sort {
        match self {
            _ if self == other => self,
            _ if self.is_list() && other.is_list() => Sort::List,
            _ => Sort::Unknown,
        }
    }
}

/// The sorts of a game's names, and of the variables that are in scope.
#[derive(Clone)]
pub(super) struct Sorts<'a> {
    game: &'a Game,
    pub(super) variables: Vec<(Atom, Sort)>,
}

impl<'a> Sorts<'a> {
    pub(super) fn new(game: &'a Game) -> Sorts<'a> {
        let variables = Vec::new();
        Sorts { game, variables }
    }

    pub(super) fn are_integers<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> bool {
        terms.into_iter().all(|term| self.of(term) == Sort::Integer)
    }

    pub(super) fn of(&self, term: &Term) -> Sort {
        let Some(atom) = term.as_atom() else {
            return Sort::Integer;
        };
        match atom {
            Atom::Field(index) => match self.game.rules().fields[*index].kind {
                FieldKind::Number => Sort::Integer,
                FieldKind::List | FieldKind::Bag => Sort::Integers,
                FieldKind::Text => Sort::Text,
                FieldKind::Grid | FieldKind::ListOf(_) | FieldKind::BagOf(_) => Sort::List,
            },
            Atom::Param(index) => Sort::of_value(&self.game.params[*index]),
            Atom::Constant(value) => Sort::of_value(value),
            Atom::Variable(_) | Atom::Item(_) => {
                let known = self.variables.iter().rfind(|(own, _)| own == atom);
                known.map_or(Sort::Unknown, |(_, sort)| *sort)
            }
            Atom::Choice(_, [yes, no]) => self.of(yes).either(self.of(no)),
            Atom::Operation(op @ (Op::Add | Op::Mul), [a, b]) => match (op, self.of(a), self.of(b))
            {
                (Op::Add, Sort::Integer, _) | (Op::Add, _, Sort::Integer) => Sort::Integer,
                (Op::Add, a, b) => a.either(b),
                (_, Sort::Integer, sort) | (_, sort, Sort::Integer) => sort,
                _ => Sort::Unknown,
            },
            Atom::Call(builtin, arguments) => self.of_call(*builtin, arguments),
            Atom::Def(index, arguments) if self.are_integers(arguments) => self.of_def(*index),
            Atom::Def(..) => Sort::Unknown,
            Atom::Range(_) => Sort::Integers,
            Atom::List(items) if self.are_integers(items) => Sort::Integers,
            Atom::List(_) => Sort::List,
            Atom::Index([list, _]) => self.of(list).item(),
            Atom::FromEnd(inner) | Atom::Slice(inner, _) => self.of(inner),
            Atom::Each(each) => {
                let mut inner = self.clone();
                for stage in &each.stages {
                    if let Stage::For(slot, list) = stage {
                        let sort = inner.of(list).item();
                        inner.variables.push((Atom::Item(*slot), sort));
                    }
                }
                inner.of(&each.item).list_of()
            }
            Atom::Left
            | Atom::Fact(_)
            | Atom::FactAt(..)
            | Atom::Quotient(_)
            | Atom::Remainder(_)
            | Atom::Min(_)
            | Atom::Max(_)
            | Atom::Bits(..)
            | Atom::Operation(..) => Sort::Integer,
        }
    }

    /// From integers, a `def` that never makes a list or a string gives an integer.
    fn of_def(&self, index: usize) -> Sort {
        let rules = self.game.rules();
        let makes_more = rules.reaches(&rules.defs[index].body, &mut |kind| match kind {
            Kind::Const(value) => !value.is_integer(),
            Kind::Param(index) => !self.game.params[*index].is_integer(),
            Kind::Call(builtin, arguments) => builtin.small(&vec![1; arguments.len()]).is_none(),
            _ => matches!(kind, Kind::Range(_) | Kind::List(_) | Kind::Each { .. }),
        });
        if makes_more {
            Sort::Unknown
        } else {
            Sort::Integer
        }
    }

    fn of_call(&self, builtin: Builtin, arguments: &[Term]) -> Sort {
        use Builtin::*;
        let sorts: Vec<Sort> = arguments.iter().map(|term| self.of(term)).collect();
        match (builtin, &sorts[..]) {
            (Abs | Len | Any | All | Gcd | Lcm | Isqrt | Popcount | Ctz, _) => Sort::Integer,
            (BitLength | Xor | IsPrime | Count, _) | (Sum, [_]) => Sort::Integer,
            (Min | Max, [list]) => list.item(),
            (Divisors | Primes | Factors | Digits | Indices, _) => Sort::Integers,
            (Sorted | Reversed, [list]) => list.item().list_of(),
            (Put, [Sort::Integers, _, item]) => item.list_of(),
            (Put | Drop, [list, ..]) => *list,
            (Enumerate | Zip | Subsets | Product | Cells, _) => Sort::List,
            (Join, _) => Sort::Text,
            _ => Sort::Unknown,
        }
    }

    /// A condition under which the operation has a value, if its operands do. It is exact for
    /// integers, and never holds where nothing is known. Limits on size are not errors of the rules.
    pub(super) fn needs(&self, operation: &Atom) -> Condition {
        use Builtin::*;
        let at_least = |least: i64, term: &Term| Condition::natural(term.plus(-least));
        let nonzero = |term: &Term| Condition::zero(term.clone()).not();
        if self.are_integers(operation.operands()) {
            return match operation {
                Atom::Operation(Op::Div | Op::Mod, [_, divisor])
                | Atom::Quotient([_, divisor])
                | Atom::Remainder([_, divisor]) => nonzero(divisor),
                Atom::Operation(Op::Pow | Op::Shl | Op::Shr, [_, count]) => at_least(0, count),
                Atom::Call(builtin, arguments) => match (builtin, &arguments[..]) {
                    (Abs | Popcount | BitLength | IsPrime | Primes | Gcd | Lcm | Xor, _)
                    | (Min | Max, [_, _, ..]) => Condition::ALWAYS,
                    (Isqrt | Digits, [number]) => at_least(0, number),
                    (Digits, [number, base]) => {
                        Condition::all([at_least(0, number), at_least(2, base)])
                    }
                    (Ctz, [number]) => nonzero(number),
                    (Divisors | Factors, [number]) => at_least(1, number),
                    _ => Condition::NEVER,
                },
                Atom::Def(..) | Atom::Index(_) | Atom::Slice(..) => Condition::NEVER,
                _ => Condition::ALWAYS,
            };
        }
        match operation {
            Atom::Index([list, index]) => self.is_place(list, index),
            Atom::Call(builtin, arguments) => match (builtin, &arguments[..]) {
                (Len | Indices | Any | All | Reversed, [list]) => {
                    Condition::truth(self.of(list).is_sequence())
                }
                (Sum | Xor | Gcd | Lcm | Sorted, [list]) => {
                    Condition::truth(self.of(list) == Sort::Integers)
                }
                (Min | Max, [list]) if self.of(list) == Sort::Integers => {
                    at_least(1, &length(list))
                }
                (Drop, [list, index]) => self.is_place(list, index),
                (Put, [list, index, _]) if self.of(list).is_list() => self.is_place(list, index),
                _ => Condition::NEVER,
            },
            Atom::Operation(Op::Add, [a, b]) => {
                Condition::truth(self.of(a).either(self.of(b)).is_sequence())
            }
            Atom::Operation(Op::Mul, pair) => {
                let sorts = pair.each_ref().map(|own| self.of(own));
                Condition::truth(sorts.contains(&Sort::Integers) && sorts.contains(&Sort::Integer))
            }
            Atom::Operation(..) | Atom::Def(..) | Atom::Range(_) | Atom::Slice(..) => {
                Condition::NEVER
            }
            _ => Condition::ALWAYS,
        }
    }

    fn is_place(&self, list: &Term, index: &Term) -> Condition {
        if !self.of(list).is_sequence() || self.of(index) != Sort::Integer {
            return Condition::NEVER;
        }
        let length = length(list);
        let (first, index) = match index.as_atom() {
            Some(Atom::FromEnd(index)) => (-&length, index),
            _ => (Term::number(0), index),
        };
        Condition::all([
            Condition::at_most(&first, index),
            Condition::at_most(index, &length.plus(-1)),
        ])
    }
}

/// The length of a list or a string.
pub(super) fn length(list: &Term) -> Term {
    match list.as_atom() {
        Some(Atom::List(items)) => Term::number(items.len()),
        Some(Atom::Constant(Value::List(items))) => Term::number(items.len()),
        _ => Term::call(Builtin::Len, vec![list.clone()]),
    }
}
