//! Expressions, on symbols.

use smallvec::SmallVec;

use super::symbol::{Member, Piece, Row, Symbol};
use super::{Halt, Traced, Tracer, cost};
use crate::cells::layout::{Cell, each_letter};
use crate::cells::reading::Condition;
use crate::rules::{Class, Cmp, Expr, Kind, Op, Value, limits, operators};

/// The most calls of `def`s and `let`s that are open at once.
const CALLS: usize = 200;
/// The longest range whose end may follow from a cell.
const SHORT_RANGE: i64 = 256;

/// One side of a choice.
#[derive(Clone, Copy)]
enum Branch<'a> {
    Expr(&'a Expr),
    /// The value that was tested, as `and` and `or` give it.
    Tested,
}

impl Tracer<'_> {
    #[inline]
    pub(super) fn eval(&mut self, expr: &Expr) -> Traced<Symbol> {
        match &expr.kind {
            Kind::Const(value) => Ok(Symbol::Known(value.clone())),
            Kind::Local(slot) => Ok(self.locals[*slot].clone()),
            Kind::Field(index) => Ok(self.fields[*index].clone()),
            _ => self.compound(expr),
        }
    }

    pub(super) fn known(&mut self, expr: &Expr) -> Traced<Value> {
        match self.eval(expr)? {
            Symbol::Known(value) => Ok(value),
            other => self.force(&other),
        }
    }

    pub(super) fn symbols(&mut self, exprs: &[Expr]) -> Traced<SmallVec<[Symbol; 3]>> {
        let mut symbols = SmallVec::new();
        for expr in exprs {
            symbols.push(self.eval(expr)?);
        }
        Ok(symbols)
    }

    /// Whether a condition holds, in as narrow a case as that takes.
    pub(super) fn holds(&mut self, expr: &Expr) -> Traced<bool> {
        match &expr.kind {
            Kind::And(both) => Ok(self.holds(&both[0])? && self.holds(&both[1])?),
            Kind::Or(both) => Ok(self.holds(&both[0])? || self.holds(&both[1])?),
            Kind::Not(inner) => Ok(!self.holds(inner)?),
            Kind::Compare(comparisons, operands) if comparisons.len() == 1 => {
                self.spend(cost::EXPRESSION)?;
                let left = self.eval(&operands[0])?;
                let right = self.eval(&operands[1])?;
                self.is_so(comparisons[0], &left, &right)
            }
            _ => self.eval(expr).and_then(|symbol| self.is_true(&symbol)),
        }
    }

    pub(super) fn truth(&self, cell: Cell, symbol: &Symbol) -> Traced<Condition> {
        self.passes(cell, symbol, |value| Ok(value.is_true()))
    }

    pub(super) fn is_true(&mut self, symbol: &Symbol) -> Traced<bool> {
        match symbol {
            Symbol::Known(value) => Ok(value.is_true()),
            Symbol::Content(cell) | Symbol::Varies(cell, _) => {
                self.decide(self.truth(*cell, symbol)?)
            }
            Symbol::Row(row) => Ok(row.len > 0),
            Symbol::Sparse(_) => self.finds(symbol, |_, _| Ok(true)),
            Symbol::Place(..) => Err(Halt::Unreadable),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Traced<Symbol> {
        self.spend(cost::EXPRESSION)?;
        match &expr.kind {
            Kind::Const(_) | Kind::Local(_) | Kind::Field(_) => self.eval(expr),
            Kind::Name(..) | Kind::Mover(_) | Kind::Fact(_) | Kind::FactAt(..) => {
                Err(Halt::Unreadable)
            }
            Kind::Param(index) => {
                let param = self.game.params.get(*index).cloned();
                param.map(Symbol::Known).ok_or(Halt::Unreadable)
            }
            Kind::Let(index) => match &self.lets[*index] {
                Some(symbol) => Ok(symbol.clone()),
                None => self.enter(&self.game.rules().lets[*index].body),
            },
            Kind::FromEnd(inner) => self.eval(inner),
            Kind::Not(inner) => match self.eval(inner)? {
                inner if inner.cell().is_some() => {
                    self.lift(&[inner], |values| Ok((!values[0].is_true()).into()))
                }
                inner => Ok((!self.is_true(&inner)?).into()),
            },
            Kind::Binary(op, operands) => {
                let left = self.eval(&operands[0])?;
                let right = self.eval(&operands[1])?;
                self.binary(*op, left, right)
            }
            Kind::Compare(comparisons, operands) => self.chain(comparisons, operands),
            Kind::And(both) => self.choose(&both[0], [Branch::Expr(&both[1]), Branch::Tested]),
            Kind::Or(both) => self.choose(&both[0], [Branch::Tested, Branch::Expr(&both[1])]),
            Kind::If(parts) => self.choose(&parts[0], [&parts[1], &parts[2]].map(Branch::Expr)),
            Kind::Range(ends) => {
                let low = self.known(&ends[0])?;
                let high = self.eval(&ends[1])?;
                self.range(operators::integer(&low)?, &high)
            }
            Kind::List(items) => self.symbols(items).and_then(|items| self.list(&items)),
            Kind::Index(operands) => {
                let list = self.eval(&operands[0])?;
                let index = self.eval(&operands[1])?;
                self.index(list, index, is_from_end(&operands[1]))
            }
            Kind::Slice(list, bounds) => {
                let list = self.eval(list)?;
                let mut known = [None, None, None];
                for (known, bound) in known.iter_mut().zip(bounds.iter()) {
                    if let Some(bound) = bound {
                        *known = Some((self.known(bound)?, is_from_end(bound)));
                    }
                }
                self.slice(&list, known)
            }
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments),
            Kind::Def(index, arguments) => {
                let def = &self.game.rules().defs[*index];
                let arguments = self.symbols(arguments)?;
                let saved: SmallVec<[Symbol; 6]> = self.locals[def.slots.clone()].into();
                self.locals[def.slots.start..][..arguments.len()].clone_from_slice(&arguments);
                let result = self.enter(&def.body);
                self.locals[def.slots.clone()].clone_from_slice(&saved);
                result
            }
            Kind::Each { item, clauses, .. } => self.comprehension(item, clauses),
        }
    }

    /// Evaluates the body of a `let` or a `def`.
    pub(super) fn enter(&mut self, body: &Expr) -> Traced<Symbol> {
        if self.calls >= CALLS {
            return Err(Halt::Unreadable);
        }
        self.calls += 1;
        let result = limits::deeper(|| self.eval(body));
        self.calls -= 1;
        result
    }

    fn binary(&mut self, op: Op, left: Symbol, right: Symbol) -> Traced<Symbol> {
        let result = match (&left, &right) {
            (Symbol::Known(left), Symbol::Known(right)) => {
                Symbol::Known(operators::binary(op, left, right)?)
            }
            _ if op == Op::Add && !(left.is_simple() && right.is_simple()) => {
                self.concatenate(&left, &right)?
            }
            _ => self.lift(&[left, right], |both| {
                operators::binary(op, &both[0], &both[1])
            })?,
        };
        result.known().map(|value| self.weigh(value)).transpose()?;
        Ok(result)
    }

    fn chain(&mut self, comparisons: &[Cmp], operands: &[Expr]) -> Traced<Symbol> {
        let mut left = self.eval(&operands[0])?;
        for (place, &comparison) in comparisons.iter().enumerate() {
            let right = self.eval(&operands[place + 1])?;
            let is_last = place + 1 == comparisons.len();
            let varies = left.cell().or(right.cell()).is_some();
            if is_last && varies && left.is_simple() && right.is_simple() {
                return self.lift(&[left, right], |both| {
                    operators::compare(comparison, &both[0], &both[1]).map(Value::from)
                });
            }
            if !self.is_so(comparison, &left, &right)? {
                return Ok(false.into());
            }
            left = right;
        }
        Ok(true.into())
    }

    /// Whether a comparison holds, in as narrow a case as that takes.
    pub(super) fn is_so(&mut self, comparison: Cmp, left: &Symbol, right: &Symbol) -> Traced<bool> {
        let compare =
            |left: &Value, right: &Value| Ok(operators::compare(comparison, left, right)?);
        match (left, right, comparison) {
            (Symbol::Known(left), Symbol::Known(right), _) => {
                self.weigh(right)?;
                compare(left, right)
            }
            (Symbol::Content(cell) | Symbol::Varies(cell, _), Symbol::Known(right), _) => {
                self.weigh(right)?;
                self.decide(self.passes(*cell, left, |left| compare(left, right))?)
            }
            (Symbol::Row(row), Symbol::Known(known), Cmp::Eq | Cmp::Ne)
            | (Symbol::Known(known), Symbol::Row(row), Cmp::Eq | Cmp::Ne) => {
                Ok(self.equals(row, known)? == (comparison == Cmp::Eq))
            }
            (Symbol::Known(_), _, Cmp::In | Cmp::NotIn) if is_searched_by_item(right, left) => {
                let is_in = self.finds(right, |this, item| this.is_so(Cmp::Eq, item, left))?;
                Ok(is_in == (comparison == Cmp::In))
            }
            _ => {
                let left = self.force(left)?;
                match right.cell() {
                    Some(cell) => self.decide(self.passes(cell, right, |own| compare(&left, own))?),
                    None => compare(&left, &self.force(right)?),
                }
            }
        }
    }

    /// The first branch where `test` holds, and the second where it does not.
    fn choose(&mut self, test: &Expr, branches: [Branch<'_>; 2]) -> Traced<Symbol> {
        let tested = self.eval(test)?;
        let take = |this: &mut Self, holds: bool| match branches[usize::from(!holds)] {
            Branch::Expr(expr) => this.eval(expr),
            Branch::Tested => Ok(tested.clone()),
        };
        let is_own = |one: &Symbol| one.known().is_some() || one.cell() == tested.cell();
        // Where both results follow from the tested cell, the case need not be split.
        if let Some(cell) = tested.cell()
            && let condition = self.truth(cell, &tested)?
            && self.settled(condition).is_none()
            && let Some(yes) = self
                .trial(condition, |this| take(this, true))?
                .filter(is_own)
            && let Some(no) = self.trial(condition.negated(), |this| take(this, false))?
            && is_own(&no)
        {
            return self.tabulate(cell, |this, letter| {
                let taken = if condition.allows(letter) { &yes } else { &no };
                this.value_at(taken, letter).cloned()
            });
        }
        let holds = self.is_true(&tested)?;
        take(self, holds)
    }

    fn range(&mut self, low: &Value, high: &Symbol) -> Traced<Symbol> {
        if let (Some(cell), Some(low)) = (high.cell(), low.as_i64()) {
            let mut top = i64::MIN;
            for letter in each_letter(self.possible(cell)) {
                top = top.max(
                    self.value_at(high, letter)?
                        .as_i64()
                        .ok_or(Halt::Unreadable)?,
                );
            }
            if top.saturating_sub(low) < SHORT_RANGE {
                let member = |number: i64| {
                    let reaches =
                        self.passes(cell, high, |high| Ok(high.as_i64() >= Some(number)))?;
                    Ok(Member::when(
                        cell,
                        reaches.letters,
                        Symbol::Known(number.into()),
                    ))
                };
                let members: std::rc::Rc<[Member]> =
                    (low..=top).map(member).collect::<Traced<_>>()?;
                self.spend_on_items(members.len() * self.layout.alphabet(cell).len())?;
                return Ok(Symbol::Sparse(members));
            }
        }
        let high = self.force(high)?;
        Ok(Symbol::Known(Value::range(low, operators::integer(&high)?)))
    }

    pub(super) fn list(&mut self, items: &[Symbol]) -> Traced<Symbol> {
        if items.iter().all(|item| item.known().is_some()) {
            let list = items.iter().filter_map(Symbol::known).cloned().collect();
            self.weigh(&list)?;
            return Ok(Symbol::Known(list));
        }
        // Symbols nest no deeper than a board does, so that none is costly to walk or to drop.
        let is_shallow = |item: &Symbol| match item {
            Symbol::Row(row) => row.pieces.iter().all(|piece| match piece {
                Piece::Item(inner) => inner.is_simple(),
                _ => true,
            }),
            Symbol::Place(..) => false,
            Symbol::Sparse(members) => members.iter().all(|member| member.item.is_simple()),
            _ => true,
        };
        if !items.iter().all(is_shallow) {
            return Err(Halt::Unreadable);
        }
        Ok(Row::of(Class::List, items.iter().cloned().map(Piece::Item)).into())
    }
}

pub(super) fn is_from_end(index: &Expr) -> bool {
    matches!(index.kind, Kind::FromEnd(_))
}

/// Whether `sought in list` asks if some item equals it.
fn is_searched_by_item(list: &Symbol, sought: &Symbol) -> bool {
    match list {
        Symbol::Row(row) if row.class == Class::Text => sought.known().is_some_and(is_letter),
        Symbol::Row(_) | Symbol::Sparse(_) => true,
        _ => false,
    }
}

pub(super) fn is_letter(value: &Value) -> bool {
    matches!(value, Value::Text(text) if text.len() == 1)
}
