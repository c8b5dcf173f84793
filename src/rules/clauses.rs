//! What `for`, `if` and `let` clauses mean, by the plain evaluator.

use std::ops::ControlFlow;

use super::eval::{Flow, GO_ON, Guide, cost};
use super::syntax::{Binder, Clause, Expr, Kind};
use super::{Builtin, Error, Evaluator, Fault, Value, brief, operators};
use crate::message::say;

/// The variables of a loop, and the list that each runs over.
type Columns<'b> = (&'b [Binder], Vec<Value>);

/// The items of a long list, with the last few brought near the front. In a bag, a best move often takes the greatest.
pub(crate) fn ends_first(list: &Value) -> Vec<Value> {
    const FEW: usize = 4;
    let mut items: Vec<Value> = list.items().collect();
    if items.len() > 2 * FEW {
        items[FEW..].rotate_right(FEW);
    }
    items
}

impl Evaluator<'_> {
    pub(crate) fn bind(&mut self, binder: &Binder, value: Value) -> Result<(), Fault> {
        match binder {
            Binder::One { slot, .. } => self.set(*slot, value),
            Binder::Many(binders, span) => {
                if value.len() != Some(binders.len()) {
                    return Err(Error::at(
                        *span,
                        say!(
                            "wrong-item-count",
                            value = brief(value),
                            count = binders.len()
                        ),
                    )
                    .into());
                }
                binders
                    .iter()
                    .zip(value.items())
                    .try_for_each(|(binder, item)| self.bind(binder, item))?;
            }
        }
        Ok(())
    }

    /// The value that was last bound so.
    pub(crate) fn bound_to(&self, binder: &Binder) -> Value {
        match binder {
            Binder::One { slot, .. } => self.local(*slot),
            Binder::Many(binders, _) => binders.iter().map(|own| self.bound_to(own)).collect(),
        }
    }

    /// Runs `body` once for each way through the clauses.
    pub(crate) fn each(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        self.each_guided(clauses, None, body)
    }

    pub(super) fn each_guided(
        &mut self,
        clauses: &[Clause],
        guide: Option<Guide<'_>>,
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        let Some((clause, rest)) = clauses.split_first() else {
            return body(self);
        };
        let (binder, list) = match clause {
            Clause::If(condition) => {
                return if self.holds(condition)? {
                    self.each_guided(rest, guide, body)
                } else {
                    GO_ON
                };
            }
            Clause::Let(binder, value) => (binder, Value::from(vec![self.eval(value)?])),
            Clause::For(binder, list) => match self.long_columns(binder, list)? {
                Some((binders, columns)) => {
                    let shortest = columns.iter().filter_map(Value::len).min().unwrap_or(0);
                    let places = Evaluator::places(shortest, guide);
                    let bind = &mut |this: &mut Self, place: Value| {
                        let place = place.as_i64().unwrap_or(0) as usize;
                        let mut pairs = binders.iter().zip(&columns);
                        pairs.try_for_each(|(binder, column)| this.bind(binder, column.item(place)))
                    };
                    return self.turns((binder, &places), bind, rest, guide, body);
                }
                None => (binder, self.candidates(list, guide)?),
            },
        };
        operators::length(&list)
            .map_err(|fault| fault.map(|error| error.placed(clause.expr().span)))?;
        let bind = &mut |this: &mut Self, item| this.bind(binder, item);
        self.turns((binder, &list), bind, rest, guide, body)
    }

    /// If a loop runs over a long list that is at hand, or over its `enumerate` or `zip`: the lists that it runs over
    /// side by side, and what each is bound to.
    fn long_columns<'b>(
        &mut self,
        binder: &'b Binder,
        list: &Expr,
    ) -> Result<Option<Columns<'b>>, Fault> {
        let (binders, lists, is_counted) = match (binder, &list.kind) {
            (Binder::Many(both, _), Kind::Call(Builtin::Enumerate, only)) if only.len() == 1 => {
                (&both[..], &only[..], true)
            }
            (Binder::Many(all, _), Kind::Call(Builtin::Zip, lists)) => {
                (&all[..], &lists[..], false)
            }
            _ => (
                std::slice::from_ref(binder),
                std::slice::from_ref(list),
                false,
            ),
        };
        let at_hand = match lists.first().map(|first| &first.kind) {
            Some(Kind::Field(index)) => self.frame.fields.get(*index),
            Some(Kind::Param(index)) => self.game.params.get(*index),
            _ => None,
        };
        let length = at_hand.and_then(Value::as_list).map_or(0, <[Value]>::len);
        if length <= Self::LONG || binders.len() != lists.len() + usize::from(is_counted) {
            return Ok(None);
        }
        let mut columns = Vec::from_iter(is_counted.then(|| Evaluator::places(length, None)));
        for list in lists {
            columns.push(self.eval(list)?);
        }
        let are_lists = columns.iter().all(|own| own.len().is_some());
        Ok(are_lists.then_some((binders, columns)))
    }

    /// The places of a long list that a loop tries.
    fn places(count: usize, guide: Option<Guide<'_>>) -> Value {
        let all = Value::range(&0.into(), &Value::from(count).minus(&1.into()));
        let Some(guide) = guide else {
            return all;
        };
        let is_place = |pick: &Value| operators::contains(&all, pick).unwrap_or(false);
        let picks = guide(std::slice::from_ref(&all), false);
        picks.into_iter().filter(is_place).collect()
    }

    /// Goes through the rest of the clauses for each item of a list, which `bind` gives to the variables of `binder`.
    #[inline]
    fn turns(
        &mut self,
        (binder, list): (&Binder, &Value),
        bind: &mut impl FnMut(&mut Self, Value) -> Result<(), Fault>,
        rest: &[Clause],
        guide: Option<Guide<'_>>,
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        for item in list.items() {
            self.spend(cost::TURN)?;
            bind(self, item)?;
            match self.each_guided(rest, guide, body) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(stop) => return Ok(stop),
                Err(fault) => {
                    let given = |error: Error, (slot, name): (usize, &str)| {
                        error.given(format!("{name} = {}", brief(&self.locals[slot])))
                    };
                    return Err(
                        fault.map(|error| binder.slots().into_iter().rev().fold(error, given))
                    );
                }
            }
        }
        GO_ON
    }

    /// The items that a `for` tries: all of them, or those of the guide's picks that are in the list.
    fn candidates(&mut self, list: &Expr, guide: Option<Guide<'_>>) -> Result<Value, Fault> {
        let Some(guide) = guide else {
            return self.eval(list);
        };
        let holds = |list: &Value, item: &Value| operators::contains(list, item).unwrap_or(false);
        if let Kind::Call(Builtin::Product, arguments) = &list.kind {
            let lists = operators::built(&self.eval(&arguments[0])?)?;
            if lists.iter().fold(1_usize, |count, list| {
                count.saturating_mul(list.len().unwrap_or(0))
            }) > Self::WALKABLE
            {
                let fits = |pick: &Value| {
                    pick.len() == Some(lists.len())
                        && lists
                            .iter()
                            .zip(pick.items())
                            .all(|(list, item)| holds(list, &item))
                };
                return Ok(guide(&lists, true).into_iter().filter(fits).collect());
            }
        }
        if let Kind::Call(Builtin::Primes, arguments) = &list.kind
            && let Value::Int(top @ 2000..) = self.eval(&arguments[0])?
        {
            let all = Value::range(&2.into(), &top.into());
            let is_prime = |pick: &Value| {
                holds(&all, pick)
                    && pick
                        .as_i64()
                        .is_some_and(|n| super::primes::is_prime(n as u64))
            };
            return Ok(guide(std::slice::from_ref(&all), false)
                .into_iter()
                .filter(is_prime)
                .collect());
        }
        let list = self.eval(list)?;
        if matches!(list, Value::Range(_)) && list.len() > Some(self.walkable) {
            return Ok(guide(std::slice::from_ref(&list), false)
                .into_iter()
                .filter(|pick| holds(&list, pick))
                .collect());
        }
        Ok(match list.len() > Some(Self::WALKABLE) {
            true => ends_first(&list).into(),
            false => list,
        })
    }
}
