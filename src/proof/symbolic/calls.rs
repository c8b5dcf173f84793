//! The built-in functions, on symbols.

use super::symbol::{List, Sort, Symbol};
use super::{Read, Reader};
use crate::arithmetic::{FoldKind, Function, Prop, Term};
use crate::budget::{Budget, MILLION};
use crate::proof::Construct;
use crate::rules::{Builtin, Expr, Value};

impl<'a> List<'a> {
    /// The natural numbers up to `top` that pass a test.
    fn sifted(top: Term<'a>, passes: impl Fn(Term<'a>) -> Prop<'a>) -> List<'a> {
        let mut pieces = List::table((top + 1).greater(0), |number| number).pieces();
        for piece in &mut pieces {
            piece.guard = piece.run.map_or(piece.guard, |run| passes(run.index));
        }
        List::unordered(top.store(), pieces)
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn call(&mut self, builtin: Builtin, exprs: &[Expr]) -> Read<Symbol<'a>> {
        if let (Builtin::Put | Builtin::Drop, [list, index, new @ ..]) = (builtin, exprs) {
            return self.edit(list, index, new.first());
        }
        let arguments = self.symbols(exprs)?;
        let constants: Option<Vec<Value>> = arguments.iter().map(Symbol::constant).collect();
        let budget = Budget::unlimited().with_fuel(MILLION);
        match constants.and_then(|own| builtin.apply(&own, false, &budget).ok()) {
            Some(value) => Symbol::of(self.store, &value),
            None => self.apply(builtin, &arguments),
        }
    }

    /// `put` with a new item, and `drop` without.
    fn edit(&mut self, list: &Expr, index: &Expr, new: Option<&Expr>) -> Read<Symbol<'a>> {
        let list = self.symbol(list)?;
        let list = list.list()?;
        let place = self.place(list, index)?;
        let edited = match new {
            Some(new) => list.with_item(place, &Reader::as_item(list, &self.symbol(new)?)?),
            None => list.without_item(place),
        };
        Ok(edited?.into())
    }

    fn apply(&mut self, builtin: Builtin, arguments: &[Symbol<'a>]) -> Read<Symbol<'a>> {
        let store = self.store;
        let unknown = || Construct::Call {
            name: builtin.name(),
        };
        let first = arguments.first().ok_or_else(unknown)?;
        let second = arguments.get(1).map_or(Ok(store.number(0)), Symbol::number);
        let call = |function| Ok::<_, super::Unread>(store.call(function, vec![first.number()?]));
        // The items of a function that takes either several numbers or one list.
        let spread = || match arguments {
            [Symbol::List(list)] => list.as_list(),
            _ => List::of(store, Sort::List, arguments.to_vec()),
        };
        Ok(match builtin {
            Builtin::Min | Builtin::Max => self.extreme(builtin, arguments)?.into(),
            Builtin::Abs => first.number()?.abs().into(),
            Builtin::Sum => {
                let sum = self.total(FoldKind::Sum, &first.list()?.as_list(), |_, item| {
                    item.number()
                })?;
                (sum + second?).into()
            }
            Builtin::Xor => self
                .total(FoldKind::Xor, &spread(), |_, item| item.number())?
                .into(),
            Builtin::Count => {
                let wanted = Reader::as_item(first.list()?, &arguments[1])?;
                let is_wanted =
                    |this: &mut Self, item: &Symbol<'a>| Ok(this.are_equal(item, &wanted)?.count());
                self.total(FoldKind::Sum, first.list()?, is_wanted)?.into()
            }
            Builtin::Len => self.length(first.list()?)?.into(),
            Builtin::Indices => {
                List::range(store.number(0), self.length(first.list()?)? - 1).into()
            }
            Builtin::Any => first
                .list()?
                .as_list()
                .some(|item| self.is_true(item))?
                .into(),
            Builtin::All => (!first
                .list()?
                .as_list()
                .some(|item| Ok(!self.is_true(item)?))?)
            .into(),
            Builtin::Sorted if first.list()?.is_sorted => first.list()?.as_list().into(),
            Builtin::Sorted
                if first
                    .list()?
                    .some(|item| item.number().map(|own| own.below(0)))
                    .is_ok() =>
            {
                first.list()?.shuffled().into()
            }
            Builtin::Reversed => first.list()?.as_list().reversed()?.into(),
            Builtin::Enumerate => first.list()?.enumerated(second?)?.into(),
            Builtin::Zip => {
                let lists = arguments.iter().map(|own| Ok(own.list()?.as_list()));
                List::zipped(&lists.collect::<Read<Vec<_>>>()?)?.into()
            }
            Builtin::Join => first.list()?.joined()?.into(),
            Builtin::Ord => first.letter()?.into(),
            Builtin::Gcd if arguments.len() == 2 => store
                .call(Function::Gcd, vec![first.number()?, second?])
                .into(),
            Builtin::Isqrt => {
                self.demand(first.number()?.at_least(0));
                call(Function::Isqrt)?.into()
            }
            Builtin::Ctz => {
                self.demand(!first.number()?.equals(0));
                call(Function::TrailingZeros)?.into()
            }
            Builtin::Popcount => call(Function::Popcount)?.into(),
            Builtin::BitLength => call(Function::BitLength)?.into(),
            Builtin::IsPrime => call(Function::IsPrime)?.into(),
            Builtin::Primes => {
                let is_prime = |number| store.call(Function::IsPrime, vec![number]).above(0);
                List::sifted(first.number()?, is_prime).into()
            }
            Builtin::Divisors => {
                let number = first.number()?;
                self.demand(number.at_least(1));
                List::sifted(number, |own| own.at_least(1) & (number % own).at_most(0)).into()
            }
            _ => return Err(unknown().into()),
        })
    }

    fn extreme(&mut self, builtin: Builtin, arguments: &[Symbol<'a>]) -> Read<Term<'a>> {
        let sign = if builtin == Builtin::Max { 1 } else { -1 };
        if let [only] = arguments {
            let (has_item, best) = only.list()?.extreme(sign)?;
            self.demand(has_item);
            return Ok(best * sign);
        }
        arguments
            .iter()
            .try_fold(arguments[0].number()?, |best, own| match builtin {
                Builtin::Max => Ok(best.greater(own.number()?)),
                _ => Ok(best.lesser(own.number()?)),
            })
    }
}
