//! Comprehensions, `any` and `all`, on symbols.

use std::ops::ControlFlow;

use super::symbol::{Member, Symbol};
use super::{Halt, Traced, Tracer, cost};
use crate::cells::layout::Cell;
use crate::cells::reading::Condition;
use crate::rules::{Binder, Clause, Expr};

/// The most items of a comprehension.
const ITEMS: usize = 1 << 21;

/// What is done with the item at each turn.
enum Sink {
    Collect(Vec<Member>),
    /// Stop at the first whose truth is this.
    Seek(bool),
}

struct Walk<'a> {
    item: &'a Expr,
    sink: Sink,
    /// The cell on which it depends whether the present turn is taken.
    guarded_by: Option<Cell>,
}

type Walked = Traced<ControlFlow<()>>;
const GO_ON: Walked = Ok(ControlFlow::Continue(()));

impl Tracer<'_> {
    pub(super) fn bind(&mut self, binder: &Binder, symbol: Symbol) -> Traced<()> {
        match binder {
            Binder::One { slot, .. } => self.locals[*slot] = symbol,
            Binder::Many(binders, _) => {
                let list = match symbol {
                    Symbol::Row(_) | Symbol::Known(_) => symbol,
                    _ => Symbol::Known(self.force(&symbol)?),
                };
                if self.span(&list)? != binders.len() {
                    return Err(Halt::Unreadable);
                }
                for (index, binder) in binders.iter().enumerate() {
                    let item = self.member(&list, index)?.item;
                    self.bind(binder, item)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> Traced<Symbol> {
        let mut walk = Walk {
            item,
            sink: Sink::Collect(Vec::new()),
            guarded_by: None,
        };
        let _ = self.walk(clauses, &mut walk)?;
        let Sink::Collect(members) = walk.sink else {
            return Err(Halt::Unreadable);
        };
        if members.iter().all(|member| member.guard.is_none()) {
            return self.list(&Vec::from_iter(
                members.into_iter().map(|member| member.item),
            ));
        }
        let is_shallow = members.iter().all(|member| member.item.is_simple());
        is_shallow
            .then(|| Symbol::Sparse(members.into()))
            .ok_or(Halt::Unreadable)
    }

    /// Whether the item has the truth that is sought at some turn.
    pub(super) fn seek(&mut self, item: &Expr, clauses: &[Clause], sought: bool) -> Traced<bool> {
        let mut walk = Walk {
            item,
            sink: Sink::Seek(sought),
            guarded_by: None,
        };
        Ok(self.walk(clauses, &mut walk)?.is_break())
    }

    fn walk(&mut self, clauses: &[Clause], walk: &mut Walk<'_>) -> Walked {
        let Some((clause, rest)) = clauses.split_first() else {
            return self.deliver(walk);
        };
        let symbol = self.eval(clause.expr())?;
        match clause {
            Clause::If(_) => match symbol.cell() {
                Some(cell) => {
                    let guard = Some(self.truth(cell, &symbol)?);
                    self.guarded(guard, walk, &|this, walk| this.walk(rest, walk))
                }
                None if self.is_true(&symbol)? => self.walk(rest, walk),
                None => GO_ON,
            },
            Clause::Let(binder, _) => {
                self.bind(binder, symbol)?;
                self.walk(rest, walk)
            }
            Clause::For(binder, _) => {
                let list = self.walkable(symbol)?;
                for index in 0..self.span(&list)? {
                    self.spend(cost::TURN)?;
                    let member = self.member(&list, index)?;
                    let flow = self.guarded(member.guard, walk, &|this, walk| {
                        this.bind(binder, member.item.clone())?;
                        this.walk(rest, walk)
                    })?;
                    if flow.is_break() {
                        return Ok(flow);
                    }
                }
                GO_ON
            }
        }
    }

    fn deliver(&mut self, walk: &mut Walk<'_>) -> Walked {
        match &mut walk.sink {
            Sink::Seek(sought) if self.holds(walk.item)? == *sought => Ok(ControlFlow::Break(())),
            Sink::Seek(_) => GO_ON,
            Sink::Collect(members) if members.len() >= ITEMS => Err(Halt::Unreadable),
            Sink::Collect(members) => {
                let item = self.eval(walk.item)?;
                members.push(match walk.guarded_by {
                    Some(cell) => Member::when(cell, self.possible(cell), item),
                    None => Member { guard: None, item },
                });
                GO_ON
            }
        }
    }

    /// Takes a turn where a guard holds. If the turn only adds items, they carry the guard, and the
    /// case is not split.
    fn guarded(
        &mut self,
        guard: Option<Condition>,
        walk: &mut Walk<'_>,
        turn: &dyn Fn(&mut Self, &mut Walk<'_>) -> Walked,
    ) -> Walked {
        let Some(guard) = guard else {
            return turn(self, walk);
        };
        if self.settled(guard).is_none() && walk.guarded_by.is_none_or(|own| own == guard.cell) {
            let collected = match &walk.sink {
                Sink::Collect(members) => members.len(),
                Sink::Seek(_) => 0,
            };
            let outer = walk.guarded_by.replace(guard.cell);
            let flow = self.trial(guard, |this| turn(this, walk));
            walk.guarded_by = outer;
            if flow?.is_some_and(|flow| flow.is_continue()) {
                return GO_ON;
            }
            if let Sink::Collect(members) = &mut walk.sink {
                members.truncate(collected);
            }
        }
        match self.decide(guard)? {
            true => turn(self, walk),
            false => GO_ON,
        }
    }
}
