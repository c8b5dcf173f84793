//! Code for expressions and conditions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::builder::{Builder, Generated, Word};
use super::runtime::{self, Action, Type};
use crate::form::range_ends;
use crate::jit::Declined;
use crate::rules::{Builtin, Cmp, Expr, Kind, Op, Value, limits};

impl Type {
    pub(super) fn list(self) -> Type {
        Type::List(std::sync::Arc::new(self))
    }

    /// The type that values of both have.
    pub(super) fn join(&self, other: &Type) -> Generated<Type> {
        match (self, other) {
            (Type::Nothing, of) | (of, Type::Nothing) => Ok(of.clone()),
            (Type::List(a), Type::List(b)) => Ok(a.join(b)?.list()),
            _ if self == other => Ok(self.clone()),
            _ => Err(Declined::MixedTypes),
        }
    }

    fn of(value: &Value) -> Generated<Type> {
        Ok(match value {
            Value::Int(_) | Value::Big(_) => Type::Int,
            Value::Text(_) => Type::Text,
            Value::Range(_) => Type::Int.list(),
            Value::List(items) => items
                .iter()
                .try_fold(Type::Nothing, |all, item| all.join(&Type::of(item)?))?
                .list(),
        })
    }

    /// Whether its words are plain numbers or letters.
    pub(super) fn is_flat(&self) -> bool {
        *self == Type::Text
            || matches!(self, Type::List(item) if matches!(**item, Type::Int | Type::Nothing))
    }
}

impl Builder<'_> {
    pub(super) fn exprs(&mut self, exprs: &[Expr]) -> Generated<Vec<Word>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn int(&mut self, expr: &Expr) -> Generated<Word> {
        let word = self.expr(expr)?;
        self.integer(&word).map(|()| word)
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Generated<Word> {
        if self.code.func.dfg.num_insts() > 60_000 {
            return Err(Declined::LongRules);
        }
        limits::deeper(|| self.expression(expr))
    }

    fn expression(&mut self, expr: &Expr) -> Generated<Word> {
        Ok(match &expr.kind {
            Kind::Const(Value::Int(number)) => self.number(*number),
            Kind::Const(value) => {
                let list = self.pool.store(value)?;
                Word::any(self.number(list).ir, Type::of(value)?)
            }
            Kind::Field(index) => self.fields[*index].clone(),
            Kind::Local(slot) => self.locals[*slot]
                .clone()
                .ok_or(Declined::UnboundVariable)?,
            Kind::Let(index) => self.expr(&self.rules.lets[*index].body)?,
            Kind::Mover(left) => {
                let holds = self.test(self.argument, IntCC::Equal, (*left).into());
                self.truth(holds)
            }
            Kind::FromEnd(inner) => self.expr(inner)?,
            Kind::Binary(op, operands) => {
                let a = self.expr(&operands[0])?;
                let b = self.expr(&operands[1])?;
                match (op, &a.of, &b.of) {
                    (_, Type::Int, Type::Int) => self.arithmetic(*op, &a, &b),
                    (Op::Add, ..) => {
                        Word::any(self.call(runtime::concat, &[a.ir, b.ir]), a.of.join(&b.of)?)
                    }
                    (Op::Mul, of, Type::Int) | (Op::Mul, Type::Int, of) => {
                        let of = of.clone();
                        self.delegate(Action::Binary(*op), &[a, b], of)
                    }
                    _ => return Err(Declined::OperatorOnLists),
                }
            }
            Kind::Compare(comparisons, operands) if matches!(comparisons[..], [c] if !matches!(c, Cmp::In | Cmp::NotIn)) =>
            {
                let a = self.expr(&operands[0])?;
                let b = self.expr(&operands[1])?;
                let holds = self.compare(comparisons[0], &a, &b)?;
                self.truth(holds)
            }
            Kind::Not(_) | Kind::Compare(..) => self.choose(
                &mut |this, no| this.ensure(expr, no).map(|()| this.number(1)),
                &mut |this| Ok(this.number(0)),
            )?,
            Kind::And(operands) | Kind::Or(operands) => {
                let first = self.expr(&operands[0])?;
                let size = self.size(&first);
                let stops = if matches!(expr.kind, Kind::Or(_)) {
                    IntCC::Equal
                } else {
                    IntCC::NotEqual
                };
                let keep = &mut |this: &mut Self, otherwise| {
                    this.leave_when(size, stops, 0, otherwise);
                    Ok(first.clone())
                };
                self.choose(keep, &mut |this| this.expr(&operands[1]))?
            }
            // Where both results are cheap and safe to compute, a mispredicted branch would cost more.
            Kind::If(parts) if parts.iter().all(|part| self.is_plain(part)) => {
                let holds = self.int(&parts[0])?;
                let a = self.int(&parts[1])?;
                let b = self.int(&parts[2])?;
                Word::int(
                    self.code.ins().select(holds.ir, a.ir, b.ir),
                    a.low.min(b.low),
                    a.high.max(b.high),
                )
            }
            Kind::If(parts) => self.choose(
                &mut |this, no| {
                    this.ensure(&parts[0], no)
                        .and_then(|()| this.expr(&parts[1]))
                },
                &mut |this| this.expr(&parts[2]),
            )?,
            Kind::Range(ends) => {
                let ends = [self.int(&ends[0])?.ir, self.int(&ends[1])?.ir];
                Word::any(self.call(runtime::range, &ends), Type::Int.list())
            }
            Kind::List(items) => {
                let items = self.exprs(items)?;
                let start = self.spill(&items);
                let of = items
                    .iter()
                    .try_fold(Type::Nothing, |all, item| all.join(&item.of))?;
                let end = self.plus(start, items.len() as i64);
                Word::any(self.call(runtime::collect, &[start, end]), of.list())
            }
            Kind::Index(operands) => {
                let list = self.expr(&operands[0])?;
                let index = self.place(&list, &operands[1])?;
                self.item(&list, index)?
            }
            Kind::Slice(list, bounds) => self.slice(list, bounds)?,
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments)?,
            Kind::Def(index, arguments) => self.def(*index, arguments)?,
            Kind::Each { item, clauses, .. } => self.comprehension(item, clauses)?,
            Kind::Name(..) | Kind::Param(_) | Kind::Fact(_) | Kind::FactAt(..) => {
                return Err(Declined::UnknownName);
            }
        })
    }

    /// Whether it is an integer made of variables by sums, comparisons, `min` and `max` alone.
    fn is_plain(&self, expr: &Expr) -> bool {
        !expr.has(&mut |kind| match kind {
            Kind::Field(index) => self.fields[*index].of != Type::Int,
            Kind::Local(slot) => self.locals[*slot]
                .as_ref()
                .is_none_or(|word| word.of != Type::Int),
            Kind::Compare(comparisons, _) => comparisons.len() > 1,
            Kind::Call(builtin, arguments) => {
                !matches!((builtin, arguments.len()), (Builtin::Min | Builtin::Max, 2))
            }
            _ => !matches!(
                kind,
                Kind::Const(Value::Int(_)) | Kind::Binary(Op::Add | Op::Sub, _)
            ),
        })
    }

    fn truth(&mut self, holds: ir::Value) -> Word {
        Word::int(self.code.ins().uextend(I64, holds), 0, 1)
    }

    /// An integer itself, or the length of a list: zero exactly when the value is false.
    pub(super) fn size(&mut self, word: &Word) -> ir::Value {
        if word.of == Type::Int {
            word.ir
        } else {
            self.load(word.ir, 0)
        }
    }

    /// The value of `first`, or that of `second` if `first` leaves by the block that it is given.
    fn choose(
        &mut self,
        first: &mut dyn FnMut(&mut Self, Block) -> Generated<Word>,
        second: &mut dyn FnMut(&mut Self) -> Generated<Word>,
    ) -> Generated<Word> {
        let otherwise = self.code.create_block();
        let done = self.code.create_block();
        let result = self.code.declare_var(I64);
        let a = first(self, otherwise)?;
        self.code.def_var(result, a.ir);
        self.jump(done, otherwise);
        let b = second(self)?;
        self.code.def_var(result, b.ir);
        self.jump(done, done);
        Ok(Word {
            ir: self.code.use_var(result),
            of: a.of.join(&b.of)?,
            low: a.low.min(b.low),
            high: a.high.max(b.high),
        })
    }

    /// Goes on if the condition holds, and otherwise to `otherwise`.
    pub(super) fn ensure(&mut self, condition: &Expr, otherwise: Block) -> Generated<()> {
        match &condition.kind {
            Kind::And(both) => {
                return both
                    .iter()
                    .try_for_each(|one| limits::deeper(|| self.ensure(one, otherwise)));
            }
            Kind::Or(either) => {
                let second = self.code.create_block();
                let done = self.code.create_block();
                limits::deeper(|| self.ensure(&either[0], second))?;
                self.jump(done, second);
                self.ensure(&either[1], otherwise)?;
                self.jump(done, done);
            }
            Kind::Not(inner) => {
                let next = self.code.create_block();
                limits::deeper(|| self.ensure(inner, next))?;
                self.jump(otherwise, next);
            }
            Kind::Compare(comparisons, operands) => {
                let mut a = self.expr(&operands[0])?;
                for (&comparison, operand) in comparisons.iter().zip(&operands[1..]) {
                    let holds = match (&comparisons[..], range_ends(operand)) {
                        ([Cmp::In | Cmp::NotIn], Some([low, high])) if a.of == Type::Int => {
                            let low = self.int(&low)?;
                            let high = self.int(&high)?;
                            let above = self.compare(Cmp::Ge, &a, &low)?;
                            let below = self.compare(Cmp::Le, &a, &high)?;
                            let inside = self.code.ins().band(above, below);
                            let inside = self.truth(inside).ir;
                            self.test(inside, IntCC::Equal, (comparison == Cmp::In).into())
                        }
                        _ => {
                            let b = self.expr(operand)?;
                            let holds = self.compare(comparison, &a, &b)?;
                            a = b;
                            holds
                        }
                    };
                    let next = self.code.create_block();
                    self.code.ins().brif(holds, next, &[], otherwise, &[]);
                    self.code.switch_to_block(next);
                }
            }
            _ => {
                let word = self.expr(condition)?;
                let size = self.size(&word);
                self.leave_when(size, IntCC::Equal, 0, otherwise);
            }
        }
        Ok(())
    }

    fn compare(&mut self, comparison: Cmp, a: &Word, b: &Word) -> Generated<ir::Value> {
        let relation = match comparison {
            Cmp::Eq | Cmp::NotIn => IntCC::Equal,
            Cmp::Ne | Cmp::In => IntCC::NotEqual,
            Cmp::Lt => IntCC::SignedLessThan,
            Cmp::Le => IntCC::SignedLessThanOrEqual,
            Cmp::Gt => IntCC::SignedGreaterThan,
            Cmp::Ge => IntCC::SignedGreaterThanOrEqual,
        };
        let number = match (matches!(comparison, Cmp::In | Cmp::NotIn), &a.of, &b.of) {
            (false, Type::Int, Type::Int) => return Ok(self.code.ins().icmp(relation, a.ir, b.ir)),
            (false, ..) if a.of.join(&b.of).is_ok_and(|of| of.is_flat()) => {
                self.call(runtime::order, &[a.ir, b.ir])
            }
            (true, Type::Text, Type::Text) => self.call(runtime::holds_text, &[b.ir, a.ir]),
            (true, Type::Int, Type::List(_)) if b.of.is_flat() => {
                self.call(runtime::holds_word, &[b.ir, a.ir])
            }
            _ => {
                let holds = self
                    .delegate(
                        Action::Compare(comparison),
                        &[a.clone(), b.clone()],
                        Type::Int,
                    )
                    .ir;
                return Ok(self.test(holds, IntCC::NotEqual, 0));
            }
        };
        Ok(self.test(number, relation, 0))
    }

    /// Narrows the ranges of fields and variables by a condition that is known to hold.
    pub(super) fn learn(&mut self, condition: &Expr) {
        let (comparison, subject, number) = match &condition.kind {
            Kind::And(both) => return both.iter().for_each(|one| self.learn(one)),
            Kind::Compare(comparisons, operands) if operands[1].number().is_some() => (
                comparisons[0],
                &operands[0],
                operands[1].number().unwrap_or(0),
            ),
            _ => (Cmp::Ne, condition, 0),
        };
        let word = match subject.kind {
            Kind::Field(index) => Some(&mut self.fields[index]),
            Kind::Local(slot) => self.locals[slot].as_mut(),
            _ => None,
        };
        let Some(word) = word.filter(|word| word.of == Type::Int) else {
            return;
        };
        match comparison {
            Cmp::Gt => word.low = number.saturating_add(1).clamp(word.low, word.high),
            Cmp::Ge => word.low = number.clamp(word.low, word.high),
            Cmp::Ne if word.low == number && word.low < word.high => word.low += 1,
            _ => {}
        }
    }
}
