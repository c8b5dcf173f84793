//! The plain evaluator, which defines what every expression means.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::operators::{self, Index};
use super::syntax::{Expr, Fact, Kind, Rules};
use super::{Builtin, Error, Fault, Game, Limit, Position, Value, brief, limits};
use crate::budget::Budget;
use crate::message::say;

pub(crate) type Flow = Result<ControlFlow<()>, Fault>;
pub(crate) const GO_ON: Flow = Ok(ControlFlow::Continue(()));

/// Picks the values that a `for` tries in a list too long to walk. It gets the list, or each list of a `product`.
pub(crate) type Guide<'a> = &'a dyn Fn(&[Value], bool) -> Vec<Value>;

/// Gives what a claim reads of another position.
pub(crate) type Oracle<'a> = &'a dyn Fn(Fact, &Position) -> Result<Value, Fault>;

/// A position under evaluation, with the `let`s that have been read.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) fields: Vec<Value>,
    pub(super) lets: Vec<Option<Value>>,
}

pub(crate) struct Evaluator<'a> {
    pub(crate) game: &'a Game,
    pub(super) rules: &'a Rules,
    pub(crate) budget: &'a Budget,
    pub(super) frame: Frame,
    pub(super) locals: Vec<Value>,
    pub(crate) left: bool,
    /// What a claim reads, in the order of `Fact`.
    pub(crate) facts: [Option<Value>; Fact::ALL.len()],
    pub(crate) elsewhere: Option<Oracle<'a>>,
    pub(crate) guide: Option<Guide<'a>>,
    /// A longer range is left to the guide.
    pub(crate) walkable: usize,
    /// The results of `def`s that made further calls.
    memo: HashMap<(usize, SmallVec<[Value; 3]>), Value>,
    calls: u64,
    depth: usize,
    /// Fuel that the budget has not been told of.
    uncounted: u64,
    /// Fuel that it has been told of.
    counted: u64,
    /// The budget is told when this much is uncounted.
    batch: u64,
}

/// What each step costs, in fuel.
pub(super) mod cost {
    pub(super) const EVALUATOR: u64 = 150;
    pub(super) const EXPRESSION: u64 = 25;
    /// Reading or writing one item of a list.
    pub(super) const ITEM: u64 = 10;
    pub(super) const LIST: u64 = 100;
    pub(in crate::rules) const TURN: u64 = 30;
    pub(super) const CALL: u64 = 150;
    pub(super) const BUILTIN: u64 = 50;
    pub(super) const FACTORING: u64 = 500;
    pub(super) const MOVE: u64 = 220;
}

/// About what it costs to go through a value.
#[inline]
fn work_of_reading(value: &Value) -> Result<usize, Fault> {
    match value {
        Value::Int(_) | Value::Range(_) => Ok(0),
        _ => limits::weight(value),
    }
}

impl<'a> Evaluator<'a> {
    /// A list longer than this is left to the guide, where there is one.
    pub(crate) const WALKABLE: usize = 256;
    /// Of a list longer than this, a loop builds no pairs and no copy, and a guide picks places.
    pub(crate) const LONG: usize = 1 << 12;
    /// Batches double from the least to the most, so that an evaluator which is dropped after
    /// little work has had at least half of it counted.
    const LEAST_BATCH: u64 = 1 << 7;
    const MOST_BATCH: u64 = 1 << 13;
    /// This much work is done under any budget, so that a spent one can still word its answer.
    const ALWAYS_ALLOWED: u64 = 1 << 15;

    pub(crate) fn new(game: &'a Game, budget: &'a Budget) -> Evaluator<'a> {
        let rules = game.rules();
        let locals = vec![Value::Int(0); game.rules().slots];
        budget.count(cost::EVALUATOR);
        Evaluator {
            game,
            rules,
            budget,
            frame: Frame::default(),
            locals,
            left: true,
            facts: Default::default(),
            elsewhere: None,
            guide: None,
            walkable: Evaluator::WALKABLE,
            memo: HashMap::new(),
            calls: 0,
            depth: 0,
            uncounted: 0,
            counted: 0,
            batch: Evaluator::LEAST_BATCH,
        }
    }

    /// Moves to another position.
    pub(crate) fn enter(&mut self, fields: &[Value]) {
        self.frame.fields.clear();
        self.frame.fields.extend_from_slice(fields);
        self.frame.lets.clear();
    }

    pub(crate) fn local(&self, slot: usize) -> Value {
        self.locals[slot].clone()
    }

    pub(crate) fn set(&mut self, slot: usize, value: Value) {
        if slot >= self.locals.len() {
            self.locals.resize(slot + 1, Value::Int(0));
        }
        self.locals[slot] = value;
    }

    #[inline]
    pub(super) fn spend(&mut self, fuel: u64) -> Result<(), Fault> {
        self.uncounted += fuel;
        if self.uncounted < self.batch {
            Ok(())
        } else {
            self.end_batch()
        }
    }

    #[cold]
    fn end_batch(&mut self) -> Result<(), Fault> {
        self.flush();
        if self.counted > Evaluator::ALWAYS_ALLOWED {
            // Once the budget is spent, every later step fails at once.
            self.batch = 0;
            self.budget.check()?;
        }
        self.batch = self.counted.min(Evaluator::MOST_BATCH);
        Ok(())
    }

    /// Tells the budget of the work so far, and gives the total.
    pub(crate) fn flush(&mut self) -> u64 {
        self.budget.count(self.uncounted);
        self.counted += std::mem::take(&mut self.uncounted);
        self.counted
    }

    /// Pays for building a move.
    pub(super) fn spend_on_move(&mut self) -> Result<(), Fault> {
        self.spend(cost::MOVE)
    }

    /// Pays beforehand for a range that a field is about to hold as a list.
    pub(super) fn spend_on_building(&mut self, value: &Value) -> Result<(), Fault> {
        match (value, value.len()) {
            (Value::Range(_), Some(count)) if count <= limits::ITEMS => self.spend_on_items(count),
            _ => Ok(()),
        }
    }

    fn spend_on_items(&mut self, items: usize) -> Result<(), Fault> {
        self.spend(cost::ITEM * items as u64)
    }

    #[inline]
    pub(crate) fn eval(&mut self, expr: &Expr) -> Result<Value, Fault> {
        match &expr.kind {
            Kind::Const(value) => Ok(value.clone()),
            Kind::Local(slot) => Ok(self.locals[*slot].clone()),
            Kind::Field(index) => Ok(self.frame.fields[*index].clone()),
            _ => match self.compound(expr).and_then(|value| {
                if let Value::Int(_) = value {
                    Ok(value)
                } else {
                    self.weigh(value, expr)
                }
            }) {
                Ok(value) => Ok(value),
                // No other position would fare better.
                Err(Fault::TooLarge(error)) if expr.is_closed() => {
                    Err(error.at_limit(Limit::Size).placed(expr.span).into())
                }
                Err(fault) => Err(fault.map(|error| error.placed(expr.span))),
            },
        }
    }

    /// Counts the work of making a large value against the budget, and holds a new one to the limits.
    fn weigh(&mut self, value: Value, expr: &Expr) -> Result<Value, Fault> {
        let size = match (&value, &expr.kind) {
            (Value::Big(n), _) => n.bits() as usize / 16,
            (Value::Range(_), _) => 1,
            (_, Kind::Binary(..) | Kind::List(_) | Kind::Call(..) | Kind::Each { .. }) => {
                limits::weight(&value).inspect_err(|_| self.uncounted += limits::ITEMS as u64)?
            }
            (_, Kind::Slice(..)) => value.len().unwrap_or(0),
            // The value was there already, and is shared.
            _ => return Ok(value),
        };
        self.uncounted += cost::LIST;
        self.spend_on_items(size).map(|()| value)
    }

    pub(crate) fn holds(&mut self, expr: &Expr) -> Result<bool, Fault> {
        Ok(self.eval(expr)?.is_true())
    }

    fn index(&mut self, expr: &Expr) -> Result<Index, Fault> {
        Ok((self.eval(expr)?, matches!(expr.kind, Kind::FromEnd(_))))
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<SmallVec<[Value; 3]>, Fault> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    fn compound(&mut self, expr: &Expr) -> Result<Value, Fault> {
        self.spend(cost::EXPRESSION)?;
        match &expr.kind {
            Kind::Const(_) | Kind::Local(_) | Kind::Field(_) => self.eval(expr),
            Kind::Name(name, _) => Err(Fault::new(say!("nothing-is-named", name))),
            Kind::Param(index) => self
                .game
                .params
                .get(*index)
                .cloned()
                .ok_or_else(|| Fault::new(say!("params-read-earlier"))),
            Kind::Let(index) => self.named(*index),
            Kind::Mover(left) => Ok((*left == self.left).into()),
            Kind::Fact(fact) => self.facts[*fact as usize]
                .clone()
                .ok_or_else(|| Fault::new(say!("no-value-at-position"))),
            Kind::FactAt(fact, fields) => self.fact_at(*fact, fields),
            Kind::Not(inner) => Ok((!self.holds(inner)?).into()),
            Kind::FromEnd(inner) => self.eval(inner),
            Kind::Binary(op, operands) => {
                operators::binary(*op, &self.eval(&operands[0])?, &self.eval(&operands[1])?)
            }
            Kind::Compare(comparisons, operands) => {
                let mut left = self.eval(&operands[0])?;
                for (comparison, operand) in comparisons.iter().zip(&operands[1..]) {
                    let right = self.eval(operand)?;
                    self.spend_on_items(work_of_reading(&right)?)?;
                    if !operators::compare(*comparison, &left, &right)? {
                        return Ok(false.into());
                    }
                    left = right;
                }
                Ok(true.into())
            }
            Kind::And(operands) | Kind::Or(operands) => {
                let first = self.eval(&operands[0])?;
                if first.is_true() == matches!(expr.kind, Kind::Or(_)) {
                    Ok(first)
                } else {
                    self.eval(&operands[1])
                }
            }
            Kind::If(parts) => {
                let branch = if self.holds(&parts[0])? { 1 } else { 2 };
                self.eval(&parts[branch])
            }
            Kind::Range(ends) => {
                let low = self.eval(&ends[0])?;
                let high = self.eval(&ends[1])?;
                Ok(Value::range(
                    operators::integer(&low)?,
                    operators::integer(&high)?,
                ))
            }
            Kind::List(items) => items.iter().map(|item| self.eval(item)).collect(),
            Kind::Index(operands) => {
                operators::index(&self.eval(&operands[0])?, &self.index(&operands[1])?)
            }
            Kind::Slice(list, bounds) => {
                let list = self.eval(list)?;
                let [start, stop, step] = bounds
                    .each_ref()
                    .map(|bound| bound.as_ref().map(|b| self.index(b)).transpose());
                operators::slice(&list, [start?, stop?, step?])
            }
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments),
            Kind::Def(index, arguments) => {
                let arguments = self.values(arguments)?;
                self.call(*index, arguments)
            }
            Kind::Each { item, clauses, .. } => {
                let mut items = Vec::new();
                let mut held = 0;
                let _ = self.each(clauses, &mut |this| {
                    let item = this.eval(item)?;
                    held +=
                        1 + limits::weight(&item)? + if item.as_list().is_some() { 3 } else { 0 };
                    limits::check_items(held)?;
                    this.budget.fits(held * size_of::<Value>())?;
                    items.push(item);
                    GO_ON
                })?;
                Ok(items.into())
            }
        }
    }

    fn fact_at(&mut self, fact: Fact, fields: &[Expr]) -> Result<Value, Fault> {
        let fields = self.values(fields)?.into_vec();
        let Some(position) = self.admit(fields.clone())? else {
            let error = Error::new(say!("not-a-position", found = brief(Position(fields))));
            return Err(error.help(say!("narrow-the-claim")).into());
        };
        let oracle = self
            .elsewhere
            .ok_or_else(|| Fault::new(say!("no-value-here")))?;
        oracle(fact, &position)
    }

    fn named(&mut self, index: usize) -> Result<Value, Fault> {
        if let Some(Some(value)) = self.frame.lets.get(index) {
            return Ok(value.clone());
        }
        let body = &self.rules.lets[index].body;
        let value = limits::deeper(|| self.eval(body))?;
        self.frame.lets.resize(self.rules.lets.len(), None);
        self.frame.lets[index] = Some(value.clone());
        Ok(value)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Result<Value, Fault> {
        if let (
            Builtin::Any | Builtin::All,
            [
                Expr {
                    kind:
                        Kind::Each {
                            item,
                            clauses,
                            bare: true,
                        },
                    ..
                },
            ],
        ) = (builtin, arguments)
        {
            let sought = builtin == Builtin::Any;
            let found = self.each(clauses, &mut |this| {
                if this.holds(item)? == sought {
                    Ok(ControlFlow::Break(()))
                } else {
                    GO_ON
                }
            })?;
            return Ok((found.is_break() == sought).into());
        }
        let values = self.values(arguments)?;
        self.spend(match builtin {
            Builtin::Factors | Builtin::Divisors | Builtin::IsPrime => cost::FACTORING,
            _ => cost::BUILTIN,
        })?;
        let items = match (builtin, values.first()) {
            (Builtin::Len | Builtin::Indices | Builtin::At, _) | (_, None) => 0,
            // These walk a range, and leave no list to be weighed.
            (Builtin::Xor | Builtin::Gcd | Builtin::Lcm, Some(range @ Value::Range(_))) => range
                .len()
                .filter(|&count| count <= limits::ITEMS)
                .unwrap_or(0),
            (_, Some(first)) => work_of_reading(first)?,
        };
        self.spend_on_items(items)?;
        let from_end = arguments
            .get(1)
            .is_some_and(|index| matches!(index.kind, Kind::FromEnd(_)));
        builtin.apply(&values, from_end, self.budget)
    }

    fn call(&mut self, index: usize, arguments: SmallVec<[Value; 3]>) -> Result<Value, Fault> {
        let def = &self.rules.defs[index];
        let key = (index, arguments);
        self.calls += 1;
        self.spend(cost::CALL)?;
        let is_small = |value: &Value| {
            value.len().unwrap_or(0) <= 16 && value.items().all(|item| item.len().unwrap_or(0) <= 1)
        };
        let is_kept = key.1.iter().all(is_small);
        if is_kept && let Some(known) = self.memo.get(&key) {
            return Ok(known.clone());
        }
        if self.depth >= limits::RECURSION {
            let error = Error::new(say!(
                "recursion-too-deep",
                name = def.name,
                most = limits::RECURSION
            ));
            return Err(error.help(say!("check-recursion")).into());
        }
        // Each open call holds some frames of the stack.
        crate::memory::check_growth(self.depth << 11)?;
        let saved: SmallVec<[Value; 6]> = self.locals[def.slots.clone()].into();
        self.locals[def.slots.start..][..key.1.len()].clone_from_slice(&key.1);
        let calls = self.calls;
        self.depth += 1;
        let result = limits::deeper(|| self.eval(&def.body));
        self.depth -= 1;
        self.locals[def.slots.clone()].clone_from_slice(&saved);
        let call = |error: Error| {
            error.given(brief(say!(
                "the-call",
                name = def.name,
                arguments = super::joined(&key.1, ", ")
            )))
        };
        let value = if self.depth == 0 {
            result.map_err(|fault| fault.map(call))?
        } else {
            result?
        };
        if self.calls > calls + 1 && is_kept && value.len().unwrap_or(0) <= 16 {
            if self.memo.len() >= 1 << 16 {
                self.memo.clear();
            }
            self.memo.insert(key, value.clone());
        }
        Ok(value)
    }
}
