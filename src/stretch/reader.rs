//! Reads the rules at one position, and notes the room within which they would read the same.

use super::Halt;
use super::ramp::{Ramp, Room, to_number, to_value};
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::form::range_ends;
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Evaluator, Expr, Game, Kind, Op, Part, Rule, Slot, Value, limits,
};

/// The fuel for one node of an expression.
const NODE_FUEL: u64 = 60;
/// The most turns that the loops may take at one position.
const MOST_TURNS: usize = 2000;

/// The positions that differ only along the axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Line {
    /// With 0 for the axis.
    pub(super) fields: Vec<Value>,
    pub(super) left: bool,
}

impl Line {
    pub(super) fn fields_at(&self, axis: usize, at: i128) -> Vec<Value> {
        let mut fields = self.fields.clone();
        fields[axis] = to_value(at);
        fields
    }
}

/// The moves to each position of a line from `low` to `high`.
pub(super) struct Targets {
    pub(super) line: Line,
    pub(super) low: Ramp,
    pub(super) high: Ramp,
    /// Where the rule gives them, and `low` is at most `high`.
    pub(super) room: Room,
}

/// What the `require` and `last mover` lines say of some fields.
pub(super) enum Standing {
    NoPosition,
    Ended(Outcome),
    InPlay,
}

pub(super) struct Reader<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    axis: usize,
    at: Ramp,
    /// The local variables that move with the axis.
    moving: Vec<(Slot, Ramp)>,
    turns: usize,
    /// Where all that was read, since it was last taken, reads the same.
    room: Room,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        game: &'a Game,
        axis: usize,
        line: &Line,
        at: i128,
        budget: &'a Budget,
    ) -> Result<Reader<'a>, Halt> {
        let mut evaluator = Evaluator::new(game, budget);
        evaluator.enter(&line.fields_at(axis, at));
        evaluator.left = line.left;
        Ok(Reader {
            game,
            evaluator,
            axis,
            at: Ramp::axis(at).ok_or(Halt::Unfit)?,
            moving: Vec::new(),
            turns: 0,
            room: Room::ANY,
        })
    }

    pub(super) fn take_room(&mut self) -> Room {
        std::mem::replace(&mut self.room, Room::ANY)
    }

    pub(super) fn standing(&mut self) -> Result<Standing, Halt> {
        let rules = self.game.rules();
        if !rules.fields[self.axis].signed && !self.is_at_most(level(0)?, self.at)? {
            return Ok(Standing::NoPosition);
        }
        for require in &rules.requires {
            if !self.holds(require)? {
                return Ok(Standing::NoPosition);
            }
        }
        for ending in &rules.endings {
            if self.holds(&ending.condition)? {
                return Ok(Standing::Ended(Outcome::first_if(!ending.last_mover_wins)));
            }
        }
        Ok(Standing::InPlay)
    }

    pub(super) fn targets(&mut self, rule: &Rule) -> Result<Vec<Targets>, Halt> {
        let mut found = Vec::new();
        self.follow(rule, &rule.clauses, &mut found)?;
        Ok(found)
    }

    fn follow(
        &mut self,
        rule: &Rule,
        clauses: &[Clause],
        found: &mut Vec<Targets>,
    ) -> Result<(), Halt> {
        let [Part::Fields(target)] = &rule.parts[..] else {
            return Err(Halt::Unfit);
        };
        let Some((clause, rest)) = clauses.split_first() else {
            let only = self.ramp(&target[self.axis])?;
            found.extend(self.reach(target, only, only)?);
            return Ok(());
        };
        match clause {
            Clause::If(condition) => {
                if self.holds(condition)? {
                    self.follow(rule, rest, found)?;
                }
            }
            Clause::Let(Binder::One { slot, .. }, value) if self.moves(value) => {
                let value = self.ramp(value)?;
                self.bind_ramp(*slot, value);
                self.follow(rule, rest, found)?;
            }
            Clause::Let(binder, value) => {
                let value = self.pinned(value)?;
                self.bind(binder, value)?;
                self.follow(rule, rest, found)?;
            }
            Clause::For(Binder::One { slot, .. }, list) if let Some(ends) = range_ends(list) => {
                let mut turn = self.ramp(&ends[0])?;
                let high = self.ramp(&ends[1])?;
                let is_sweep = rest.is_empty() && self.is_axis_alone(*slot, target);
                while self.is_at_most(turn, high)? {
                    if is_sweep {
                        found.extend(self.reach(target, turn, high)?);
                        break;
                    }
                    self.count_turn()?;
                    self.bind_ramp(*slot, turn);
                    self.follow(rule, rest, found)?;
                    turn = turn.plus(level(1)?).ok_or(Halt::Unfit)?;
                }
            }
            Clause::For(Binder::One { slot, .. }, list)
                if let Kind::List(items) = &list.kind
                    && self.moves(list) =>
            {
                for item in items {
                    self.count_turn()?;
                    let item = self.ramp(item)?;
                    self.bind_ramp(*slot, item);
                    self.follow(rule, rest, found)?;
                }
            }
            Clause::For(binder, list) => {
                let list = self.pinned(list)?;
                list.len().ok_or(Halt::Unfit)?;
                for item in list.items() {
                    self.count_turn()?;
                    self.bind(binder, item)?;
                    self.follow(rule, rest, found)?;
                }
            }
        }
        Ok(())
    }

    fn count_turn(&mut self) -> Result<(), Halt> {
        self.turns += 1;
        (self.turns <= MOST_TURNS).then_some(()).ok_or(Halt::Unfit)
    }

    /// Whether a variable is what the axis becomes, and no other field of the target reads it.
    fn is_axis_alone(&self, slot: Slot, target: &[Expr]) -> bool {
        let is_variable = |kind: &Kind| matches!(kind, Kind::Local(own) if *own == slot);
        target.iter().enumerate().all(|(field, expr)| match field {
            _ if field == self.axis => is_variable(&expr.kind),
            _ => !expr.has(&mut |kind| is_variable(kind)),
        })
    }

    /// `None` if another field cannot hold what the target gives it.
    fn reach(&mut self, target: &[Expr], low: Ramp, high: Ramp) -> Result<Option<Targets>, Halt> {
        let rules = self.game.rules();
        let mut fields = Vec::new();
        for (index, expr) in target.iter().enumerate() {
            let value = match index {
                _ if index == self.axis => Value::Int(0),
                _ => self.steady(expr)?,
            };
            let Some(value) = rules.fields[index].admit(value)? else {
                return Ok(None);
            };
            fields.push(value);
        }
        let left = self.evaluator.left != rules.partisan;
        Ok(Some(Targets {
            line: Line { fields, left },
            low,
            high,
            room: self.room,
        }))
    }

    fn bind_ramp(&mut self, slot: Slot, ramp: Ramp) {
        self.evaluator.set(slot, to_value(ramp.value));
        self.moving.retain(|(own, _)| *own != slot);
        self.moving
            .extend((!ramp.is_level()).then_some((slot, ramp)));
    }

    fn bind(&mut self, binder: &Binder, value: Value) -> Result<(), Halt> {
        match binder {
            Binder::One { slot, .. } => {
                self.moving.retain(|(own, _)| own != slot);
                self.evaluator.set(*slot, value);
            }
            Binder::Many(binders, _) if value.len() == Some(binders.len()) => {
                for (binder, item) in binders.iter().zip(value.items()) {
                    self.bind(binder, item)?;
                }
            }
            Binder::Many(..) => return Err(Halt::Unfit),
        }
        Ok(())
    }

    fn moving_local(&self, slot: Slot) -> Option<Ramp> {
        let found = self.moving.iter().find(|(own, _)| *own == slot);
        found.map(|(_, ramp)| *ramp)
    }

    /// Whether it reads the axis, or a variable that moves with it.
    fn moves(&self, expr: &Expr) -> bool {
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
    fn pinned(&mut self, expr: &Expr) -> Result<Value, Halt> {
        if self.moves(expr) {
            self.narrow(Room::NONE);
        }
        Ok(self.evaluator.eval(expr)?)
    }

    /// Its value, within the room in which that stays.
    fn steady(&mut self, expr: &Expr) -> Result<Value, Halt> {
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

    fn is_at_most(&mut self, less: Ramp, more: Ramp) -> Result<bool, Halt> {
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

    fn holds(&mut self, expr: &Expr) -> Result<bool, Halt> {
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

    fn ramp(&mut self, expr: &Expr) -> Result<Ramp, Halt> {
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

fn level(number: i128) -> Result<Ramp, Halt> {
    Ramp::level(number).ok_or(Halt::Unfit)
}

fn level_at(value: &Value) -> Result<Ramp, Halt> {
    level(to_number(value).ok_or(Halt::Unfit)?)
}
