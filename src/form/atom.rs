//! What a polynomial cannot express, and the constructors that keep it in normal form.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Condition, Term};
use crate::arrange::Arrange;
use crate::rules::{Builtin, Fact, Op, Slot, Value, limits, operators};

/// A variable, or an operation on terms. Make operations with the constructors of [`Term`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    Field(usize),
    Param(usize),
    /// A variable of a move, counted from its outermost loop.
    Variable(usize),
    /// The variable of a comprehension.
    Item(Slot),
    /// 1 if Left is to move, and otherwise 0.
    Left,
    Fact(Fact),
    /// The same of the position with these fields.
    FactAt(Fact, Vec<Term>),
    /// A list or a string.
    Constant(Value),
    /// Of integers, rounded down.
    Quotient([Term; 2]),
    Remainder([Term; 2]),
    /// Of two or more integers, in order.
    Min(Vec<Term>),
    Max(Vec<Term>),
    /// A bit operator on two or more integers, in order.
    Bits(Op, Vec<Term>),
    /// The first term where the condition holds, and the second elsewhere.
    Choice(Box<Condition>, [Term; 2]),
    /// A power, a shift, a product too large to multiply out, or an operator on lists or strings.
    Operation(Op, [Term; 2]),
    Call(Builtin, Vec<Term>),
    /// A call of a `def` that is not written out, because it calls itself.
    Def(usize, Vec<Term>),
    Range([Term; 2]),
    List(Vec<Term>),
    Index([Term; 2]),
    /// An index that counts from the end if it is negative.
    FromEnd(Term),
    /// The list, then start, stop and step.
    Slice(Term, Box<[Option<Term>; 3]>),
    Each(Box<Comprehension>),
}

/// The list of `item` for each way through the stages.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Comprehension {
    pub(crate) stages: Vec<Stage>,
    pub(crate) item: Term,
    /// Whether `any` and `all` may stop early.
    pub(crate) is_lazy: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    For(Slot, Term),
    If(Condition),
}

impl Atom {
    /// The terms directly inside it, with those of its conditions.
    pub(crate) fn operands(&self) -> Vec<&Term> {
        match self {
            Atom::Field(_)
            | Atom::Param(_)
            | Atom::Variable(_)
            | Atom::Item(_)
            | Atom::Left
            | Atom::Fact(_)
            | Atom::Constant(_) => Vec::new(),
            Atom::Quotient(pair)
            | Atom::Remainder(pair)
            | Atom::Operation(_, pair)
            | Atom::Range(pair)
            | Atom::Index(pair) => pair.iter().collect(),
            Atom::Min(terms)
            | Atom::Max(terms)
            | Atom::Bits(_, terms)
            | Atom::Call(_, terms)
            | Atom::Def(_, terms)
            | Atom::FactAt(_, terms)
            | Atom::List(terms) => terms.iter().collect(),
            Atom::Choice(condition, pair) => condition.terms().into_iter().chain(pair).collect(),
            Atom::FromEnd(index) => vec![index],
            Atom::Slice(list, bounds) => {
                [list].into_iter().chain(bounds.iter().flatten()).collect()
            }
            Atom::Each(each) => {
                let stages = each.stages.iter().flat_map(|stage| match stage {
                    Stage::For(_, list) => vec![list],
                    Stage::If(condition) => condition.terms(),
                });
                stages.chain([&each.item]).collect()
            }
        }
    }

    pub(super) fn size(&self) -> usize {
        let sizes = self.operands().into_iter().map(Term::size);
        sizes.fold(1, usize::saturating_add)
    }

    pub(crate) fn has(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|term| term.has(test))
    }

    /// See [`Term::replace`].
    pub(super) fn replace(&self, change: &dyn Fn(&Atom) -> Option<Term>) -> Term {
        let one = |term: &Term| limits::deeper(|| term.replace(change));
        let all = |terms: &[Term]| terms.iter().map(one).collect::<Vec<_>>();
        let both = |pair: &[Term; 2]| pair.each_ref().map(one);
        match self {
            Atom::Quotient([a, b]) => one(a).quotient(&one(b)),
            Atom::Remainder([a, b]) => one(a).remainder(&one(b)),
            Atom::Min(terms) => Term::least(all(terms)),
            Atom::Max(terms) => Term::greatest(all(terms)),
            Atom::Bits(op, terms) => Term::bits(*op, all(terms)),
            Atom::Choice(condition, [a, b]) => {
                Term::choice(condition.replace(change), one(a), one(b))
            }
            Atom::Operation(op, pair) => Term::operation(*op, both(pair)),
            Atom::Call(builtin, terms) => Term::call(*builtin, all(terms)),
            Atom::Def(index, terms) => Atom::Def(*index, all(terms)).into(),
            Atom::FactAt(fact, terms) => Atom::FactAt(*fact, all(terms)).into(),
            Atom::Range(pair) => Atom::Range(both(pair)).into(),
            Atom::List(terms) => Atom::List(all(terms)).into(),
            Atom::Index([list, index]) => one(list).index(one(index)),
            Atom::FromEnd(index) => Atom::FromEnd(one(index)).into(),
            Atom::Slice(list, bounds) => {
                let bounds = bounds.each_ref().map(|bound| bound.as_ref().map(one));
                Atom::Slice(one(list), Box::new(bounds)).into()
            }
            Atom::Each(each) => {
                let stages = each.stages.iter().map(|stage| match stage {
                    Stage::For(slot, list) => Stage::For(*slot, one(list)),
                    Stage::If(condition) => Stage::If(condition.replace(change)),
                });
                let each = Comprehension {
                    stages: stages.collect(),
                    item: one(&each.item),
                    is_lazy: each.is_lazy,
                };
                Atom::Each(Box::new(each)).into()
            }
            _ => self.clone().into(),
        }
    }
}

impl Term {
    /// Floor division of integers.
    pub(crate) fn quotient(&self, divisor: &Term) -> Term {
        match divisor.as_number() {
            Some(number) if number.is_positive() => self.divided(&number),
            Some(number) if number.is_negative() => (-self).divided(&-number),
            _ => Atom::Quotient([self.clone(), divisor.clone()]).into(),
        }
    }

    /// Floor division by a positive number. The coefficients left inside are below the divisor.
    pub(crate) fn divided(&self, divisor: &BigInt) -> Term {
        let reduced = |term: &Term| term.map_coefficients(|number| number.mod_floor(divisor));
        let whole = self.whole_multiples(divisor);
        let rest = reduced(self);
        if rest.varying().is_empty() {
            return whole;
        }
        let common = rest.content().gcd(divisor);
        if !common.is_one() {
            return &whole + &rest.whole_multiples(&common).divided(&(divisor / &common));
        }
        // (x / a + y) / b is (x + a y) / (a b), and with the other sign likewise.
        if let [(monomial, coefficient)] = self.varying()
            && let [Atom::Quotient([inner, first])] = &monomial[..]
            && let Some(first) = first.as_number().filter(Signed::is_positive)
            && coefficient.abs().is_one()
        {
            let inner = match coefficient.is_positive() {
                true => inner.clone(),
                false => (-inner).plus(&first - 1),
            };
            return inner
                .plus(self.constant() * &first)
                .divided(&(first * divisor));
        }
        // x / d is also -((d - 1 - x) / d). Of the two spellings, the lesser is kept.
        let mirror = (-&rest).plus(divisor - 1);
        let atom = |term: Term| Term::from(Atom::Quotient([term, Term::number(divisor.clone())]));
        let key = |term: &Term| (term.varying().to_vec(), term.constant());
        if key(&reduced(&mirror)) < key(&rest) {
            &(&whole - &mirror.whole_multiples(divisor)) - &atom(reduced(&mirror))
        } else {
            &whole + &atom(rest)
        }
    }

    pub(crate) fn remainder(&self, divisor: &Term) -> Term {
        match divisor.as_number() {
            Some(number) if number.is_negative() => -&(-self).remainder(&-divisor),
            Some(number) if number.is_positive() => {
                let rest = self.map_coefficients(|own| own.mod_floor(&number));
                if rest.varying().is_empty() {
                    return rest;
                }
                Atom::Remainder([rest, divisor.clone()]).into()
            }
            _ => Atom::Remainder([self.clone(), divisor.clone()]).into(),
        }
    }

    /// The minimum of one or more integers.
    pub(crate) fn least(terms: Vec<Term>) -> Term {
        let flat = terms.iter().flat_map(|term| match term.as_atom() {
            Some(Atom::Min(inner)) => inner.clone(),
            _ => vec![term.clone()],
        });
        extreme(flat.collect(), BigInt::clone, Atom::Min)
    }

    /// The maximum of one or more integers.
    pub(crate) fn greatest(terms: Vec<Term>) -> Term {
        let flat = terms.iter().flat_map(|term| match term.as_atom() {
            Some(Atom::Max(inner)) => inner.clone(),
            _ => vec![term.clone()],
        });
        extreme(flat.collect(), |constant| -constant, Atom::Max)
    }

    /// A bit operator on one or more integers.
    pub(super) fn bits(op: Op, terms: Vec<Term>) -> Term {
        let flat = terms.iter().flat_map(|term| match term.as_atom() {
            Some(Atom::Bits(own, inner)) if *own == op => inner.clone(),
            _ => vec![term.clone()],
        });
        let mut flat: Vec<Term> = flat.collect();
        flat.arrange();
        while let [a, b, ..] = &flat[..]
            && let Some(number) = folded(op, a, b)
        {
            flat.splice(..2, [number]);
        }
        match flat.len() {
            1 => flat.remove(0),
            _ => Atom::Bits(op, flat).into(),
        }
    }

    pub(crate) fn choice(condition: Condition, yes: Term, no: Term) -> Term {
        match condition.as_truth() {
            Some(true) => return yes,
            Some(false) => return no,
            None if yes == no => return yes,
            None => {}
        }
        let opposite = condition.not();
        if opposite < condition {
            Atom::Choice(Box::new(opposite), [no, yes]).into()
        } else {
            Atom::Choice(Box::new(condition), [yes, no]).into()
        }
    }

    /// 1 where the condition holds, and 0 elsewhere.
    pub(crate) fn truth(condition: Condition) -> Term {
        Term::choice(condition, Term::number(1), Term::number(0))
    }

    /// Any operator on integers.
    pub(super) fn arithmetic(op: Op, [a, b]: [Term; 2]) -> Term {
        let count = b.as_number().and_then(|count| u8::try_from(count).ok());
        match (op, count) {
            (Op::Add, _) => &a + &b,
            (Op::Sub, _) => &a - &b,
            (Op::Mul, _) => &a * &b,
            (Op::Div, _) => a.quotient(&b),
            (Op::Mod, _) => a.remainder(&b),
            (Op::And | Op::Or | Op::Xor, _) => Term::bits(op, vec![a, b]),
            (Op::Shl, Some(bits)) => a.times(&(BigInt::one() << bits)),
            (Op::Shr, Some(bits)) => a.divided(&(BigInt::one() << bits)),
            (Op::Pow, Some(exponent @ 0..=6)) => {
                (0..exponent).fold(Term::number(1), |power, _| &power * &a)
            }
            _ => Term::operation(op, [a, b]),
        }
    }

    /// An operator on any values, of which nothing is assumed.
    pub(super) fn operation(op: Op, [a, b]: [Term; 2]) -> Term {
        folded(op, &a, &b).unwrap_or_else(|| Atom::Operation(op, [a, b]).into())
    }

    pub(super) fn call(builtin: Builtin, mut arguments: Vec<Term>) -> Term {
        let numbers: Option<Vec<i64>> = arguments.iter().map(Term::as_i64).collect();
        if let Some(number) = numbers.and_then(|numbers| builtin.small(&numbers)) {
            return Term::number(number);
        }
        if let (Builtin::Abs, [number]) = (builtin, &mut arguments[..])
            && number
                .varying()
                .first()
                .is_some_and(|(_, n)| n.is_negative())
        {
            *number = -&*number;
        }
        Atom::Call(builtin, arguments).into()
    }

    pub(super) fn index(self, index: Term) -> Term {
        let place = index.as_i64().and_then(|place| usize::try_from(place).ok());
        let item = place.and_then(|place| self.items()?.get(place).cloned());
        item.unwrap_or_else(|| Atom::Index([self, index]).into())
    }

    /// The items of a list that is written out, if there are not too many.
    pub(crate) fn items(&self) -> Option<Vec<Term>> {
        match self.as_atom()? {
            Atom::List(items) => Some(items.clone()),
            Atom::Constant(Value::List(items)) if items.len() <= 1024 => {
                Some(items.iter().cloned().map(Term::from).collect())
            }
            _ => None,
        }
    }

    /// The ends of a list of consecutive integers.
    pub(crate) fn range_ends(&self) -> Option<[Term; 2]> {
        match self.as_atom()? {
            Atom::Range(ends) => Some(ends.clone()),
            Atom::Constant(Value::Range(range)) => {
                let first = Term::number(range.0.big()?);
                let last = first.plus(range.1.big()? - 1);
                Some([first, last])
            }
            _ => None,
        }
    }
}

/// The result on two numbers, where there is one.
fn folded(op: Op, a: &Term, b: &Term) -> Option<Term> {
    let result = operators::binary(op, &a.as_number()?.into(), &b.as_number()?.into());
    result.ok().map(Term::from)
}

/// Of terms that differ by a constant, keeps the one whose constant has the least key.
fn extreme(mut terms: Vec<Term>, key: fn(&BigInt) -> BigInt, atom: fn(Vec<Term>) -> Atom) -> Term {
    terms.arrange_by(|term| (term.varying().to_vec(), key(&term.constant())));
    terms.dedup_by(|later, earlier| later.varying() == earlier.varying());
    terms.arrange();
    match terms.len() {
        1 => terms.remove(0),
        _ => atom(terms).into(),
    }
}

impl Term {
    pub(crate) fn is_zero(&self) -> bool {
        self.as_number().is_some_and(|number| number.is_zero())
    }
}
