//! Evaluates expressions as ramps, and narrows the room at each test.

use super::Reader;
use crate::form::range_ends;
use crate::rules::{Builtin, Cmp, Expr, Kind, Op, Slot, Value, limits};
use crate::stretch::Halt;
use crate::stretch::ramp::{Ramp, Room};

/// The fuel for one node of an expression.
const NODE_FUEL: u64 = 60;

impl Reader<'_> {
    fn moving_local(&self, slot: Slot) -> Option<Ramp> {
        let found = self.moving.iter().find(|(own, _)| *own == slot);
        found.map(|(_, ramp)| *ramp)
    }

    /// Whether it reads the axis, or a variable that moves with it.
    pub(super) fn moves(&self, expr: &Expr) -> bool {
        self.game.rules().reaches(expr, &mut |kind| match kind {
            Kind::Field(index) => *index == self.axis,
            Kind::Local(slot) => self.moving_local(*slot).is_some(),
            _ => false,
        })
    }

    fn narrow(&mut self, room: Room) {
        self.room = self.room.and(room);
    }

    /// Its value by the plain evaluator, which leaves no room if it moves.
    pub(super) fn pinned(&mut self, expr: &Expr) -> Result<Value, Halt> {
        if self.moves(expr) {
            self.narrow(Room::NONE);
        }
        Ok(self.evaluator.eval(expr)?)
    }

    /// Its value, within the room in which that stays.
    pub(super) fn steady(&mut self, expr: &Expr) -> Result<Value, Halt> {
        let value = self.evaluator.eval(expr)?;
        if value.is_integer() {
            let ramp = self.ramp(expr)?;
            self.settle(ramp);
        } else if self.moves(expr) {
            self.narrow(Room::NONE);
        }
        Ok(value)
    }

    fn settle(&mut self, ramp: Ramp) -> Ramp {
        self.narrow(ramp.stays());
        ramp.levelled()
    }

    pub(super) fn is_at_most(&mut self, less: Ramp, more: Ramp) -> Result<bool, Halt> {
        let holds = less.value <= more.value;
        self.narrow(if holds {
            less.stays_under(more)
        } else {
            let next = more.plus(level(1)?).ok_or(Halt::Unfit)?;
            next.stays_under(less)
        });
        Ok(holds)
    }

    fn is_equal(&mut self, a: Ramp, b: Ramp) -> Result<bool, Halt> {
        Ok(self.is_at_most(a, b)? && self.is_at_most(b, a)?)
    }

    pub(super) fn holds(&mut self, expr: &Expr) -> Result<bool, Halt> {
        self.evaluator.budget.spend(NODE_FUEL)?;
        if !self.moves(expr) {
            return Ok(self.evaluator.holds(expr)?);
        }
        limits::deeper(|| match &expr.kind {
            Kind::Not(inner) => Ok(!self.holds(inner)?),
            Kind::And(both) => Ok(self.holds(&both[0])? && self.holds(&both[1])?),
            Kind::Or(both) => Ok(self.holds(&both[0])? || self.holds(&both[1])?),
            Kind::Compare(comparisons, operands) => {
                for (comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
                    if !self.compare(*comparison, &pair[0], &pair[1])? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => {
                let ramp = self.ramp(expr)?;
                Ok(!self.is_equal(ramp, level(0)?)?)
            }
        })
    }

    fn compare(&mut self, comparison: Cmp, first: &Expr, second: &Expr) -> Result<bool, Halt> {
        let first = self.ramp(first)?;
        if matches!(comparison, Cmp::In | Cmp::NotIn) {
            return Ok(self.is_among(first, second)? == (comparison == Cmp::In));
        }
        let second = self.ramp(second)?;
        Ok(match comparison {
            Cmp::Le => self.is_at_most(first, second)?,
            Cmp::Gt => !self.is_at_most(first, second)?,
            Cmp::Ge => self.is_at_most(second, first)?,
            Cmp::Lt => !self.is_at_most(second, first)?,
            _ => self.is_equal(first, second)? == (comparison == Cmp::Eq),
        })
    }

    fn is_among(&mut self, number: Ramp, list: &Expr) -> Result<bool, Halt> {
        if let Some([low, high]) = range_ends(list) {
            let low = self.ramp(&low)?;
            let high = self.ramp(&high)?;
            return Ok(self.is_at_most(low, number)? && self.is_at_most(number, high)?);
        }
        let list = self.pinned(list)?;
        for item in list.as_list().ok_or(Halt::Unfit)? {
            self.evaluator.budget.spend(NODE_FUEL)?;
            if self.is_equal(number, level_at(item)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn ramp(&mut self, expr: &Expr) -> Result<Ramp, Halt> {
        self.evaluator.budget.spend(NODE_FUEL)?;
        if !self.moves(expr) {
            return level_at(&self.evaluator.eval(expr)?);
        }
        match limits::deeper(|| self.moving_ramp(expr))? {
            Some(ramp) => Ok(ramp),
            None => level_at(&self.pinned(expr)?),
        }
    }

    /// `None` for an operation that makes no ramp.
    fn moving_ramp(&mut self, expr: &Expr) -> Result<Option<Ramp>, Halt> {
        Ok(match &expr.kind {
            Kind::Field(_) => Some(self.at),
            Kind::Local(slot) => self.moving_local(*slot),
            Kind::Let(index) => Some(self.ramp(&self.game.rules().lets[*index].body)?),
            Kind::Not(_) | Kind::Compare(..) => Ramp::level(self.holds(expr)?.into()),
            Kind::And(_) | Kind::Or(_) if expr.is_condition() => {
                Ramp::level(self.holds(expr)?.into())
            }
            Kind::If(parts) => {
                let branch = if self.holds(&parts[0])? { 1 } else { 2 };
                Some(self.ramp(&parts[branch])?)
            }
            Kind::Binary(op, operands) => {
                let first = self.ramp(&operands[0])?;
                let second = self.ramp(&operands[1])?;
                self.arithmetic(*op, first, second)
            }
            Kind::Call(builtin @ (Builtin::Min | Builtin::Max), operands) if operands.len() > 1 => {
                let mut best = self.ramp(&operands[0])?;
                for operand in &operands[1..] {
                    let next = self.ramp(operand)?;
                    if self.is_at_most(next, best)? == (*builtin == Builtin::Min) {
                        best = next;
                    }
                }
                Some(best)
            }
            Kind::Call(Builtin::Abs, operand) => {
                let ramp = self.ramp(&operand[0])?;
                let is_natural = self.is_at_most(level(0)?, ramp)?;
                Some(if is_natural { ramp } else { ramp.negated() })
            }
            _ => None,
        })
    }

    fn arithmetic(&mut self, op: Op, first: Ramp, second: Ramp) -> Option<Ramp> {
        match op {
            Op::Add => first
                .plus(second)
                .or_else(|| first.plus(self.settle(second))),
            Op::Sub => self.arithmetic(Op::Add, first, second.negated()),
            Op::Mul if first.is_level() && !second.is_level() => {
                self.arithmetic(Op::Mul, second, first)
            }
            Op::Mul => {
                let factor = self.settle(second).value;
                first
                    .times(factor)
                    .or_else(|| self.settle(first).times(factor))
            }
            Op::Div => first.divided(self.settle(second).value),
            Op::Mod => {
                let divisor = self.settle(second).value;
                let quotient = self.settle(first.divided(divisor)?);
                first.plus(quotient.times(-divisor)?)
            }
            _ => None,
        }
    }
}

pub(super) fn level(number: i128) -> Result<Ramp, Halt> {
    Ramp::level(number).ok_or(Halt::Unfit)
}

fn level_at(value: &Value) -> Result<Ramp, Halt> {
    level(value.as_i128().ok_or(Halt::Unfit)?)
}
