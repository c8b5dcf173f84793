//! Expressions as symbols.

use super::symbol::{LONGEST, List, Symbol};
use super::{Read, Reader, Unread};
use crate::arithmetic::{Function, Prop, Term};
use crate::proof::Construct;
use crate::rules::{Cmp, Expr, Fact, Kind, Op, Span, limits};

/// The most expressions that are read, and the most calls of `def`s that are open at once.
const STEPS: usize = 30_000;
const OPEN_CALLS: usize = 12;

impl<'a> Reader<'a, '_> {
    pub(in crate::proof) fn number(&mut self, expr: &Expr) -> Read<Term<'a>> {
        self.symbol(expr)?.number()
    }

    /// That the expression counts as true.
    pub(in crate::proof) fn holds(&mut self, expr: &Expr) -> Read<Prop<'a>> {
        self.step(expr, |this| match &expr.kind {
            Kind::Not(inner) => Ok(!this.holds(inner)?),
            Kind::And(both) => {
                let first = this.holds(&both[0])?;
                Ok(first & this.holds_under(first, &both[1])?)
            }
            Kind::Or(both) => {
                let first = this.holds(&both[0])?;
                Ok(first | this.holds_under(!first, &both[1])?)
            }
            Kind::If(parts) => {
                let condition = this.holds(&parts[0])?;
                let yes = this.holds_under(condition, &parts[1])?;
                Ok(condition.branch(yes, this.holds_under(!condition, &parts[2])?))
            }
            Kind::Compare(comparisons, operands) => this.chain(comparisons, operands),
            _ => {
                let value = this.symbol(expr)?;
                this.is_true(&value)
            }
        })
    }

    fn holds_under(&mut self, condition: Prop<'a>, expr: &Expr) -> Read<Prop<'a>> {
        match condition.as_truth() {
            Some(false) => Ok(condition),
            _ => self.under(condition, |this| this.holds(expr)),
        }
    }

    /// That each expression counts as true. Each is evaluated only if those before it do.
    pub(in crate::proof) fn all_hold(&mut self, exprs: &[Expr]) -> Read<Prop<'a>> {
        let mut all = self.store.truth(true);
        for expr in exprs {
            all = all & self.holds_under(all, expr)?;
        }
        Ok(all)
    }

    pub(super) fn step<T>(
        &mut self,
        expr: &Expr,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        self.steps += 1;
        let result = match self.steps > STEPS || self.store.check().is_err() {
            true => Err(Construct::ManyCases.into()),
            false => limits::deeper(|| read(self)),
        };
        result.map_err(|unread| match unread.span == Span::NOWHERE {
            true => Unread {
                span: expr.span,
                ..unread
            },
            false => unread,
        })
    }

    pub(in crate::proof) fn symbol(&mut self, expr: &Expr) -> Read<Symbol<'a>> {
        self.step(expr, |this| this.evaluate(expr))
    }

    pub(super) fn symbols(&mut self, exprs: &[Expr]) -> Read<Vec<Symbol<'a>>> {
        exprs.iter().map(|expr| self.symbol(expr)).collect()
    }

    fn evaluate(&mut self, expr: &Expr) -> Read<Symbol<'a>> {
        let store = self.store;
        match &expr.kind {
            Kind::Name(..) => Err(Construct::MixedTypes.into()),
            Kind::Const(value) => Symbol::of(store, value),
            Kind::Param(index) => self.params[*index].clone(),
            Kind::Field(index) => Ok(self.frame.fields[*index].clone()),
            Kind::Let(index) => self.symbol(&self.game.rules().lets[*index].body),
            Kind::Local(slot) => {
                let bound = self.locals.iter().rfind(|own| own.0 == *slot);
                Ok(bound.ok_or(Construct::MixedTypes)?.1.clone())
            }
            Kind::Mover(is_left) => Ok(self.frame.is_left.agrees(store.truth(*is_left)).into()),
            Kind::Fact(fact) => self.fact(*fact),
            Kind::FactAt(fact, fields) => self.fact_at(*fact, fields),
            Kind::Not(_) | Kind::Compare(..) => Ok(self.holds(expr)?.into()),
            Kind::And(both) | Kind::Or(both) => {
                let first = self.symbol(&both[0])?;
                let is_and = store.truth(matches!(expr.kind, Kind::And(_)));
                let goes_on = self.is_true(&first)?.agrees(is_and);
                self.choice(goes_on, &both[1], |_| Ok(first))
            }
            Kind::If(parts) => {
                let condition = self.holds(&parts[0])?;
                self.choice(condition, &parts[1], |this| this.symbol(&parts[2]))
            }
            Kind::FromEnd(inner) => self.symbol(inner),
            Kind::Binary(op, operands) => {
                let first = self.symbol(&operands[0])?;
                let second = self.symbol(&operands[1])?;
                self.binary(*op, &first, &second)
            }
            Kind::Range(ends) => {
                Ok(List::range(self.number(&ends[0])?, self.number(&ends[1])?).into())
            }
            Kind::List(items) if items.len() > LONGEST => Err(Construct::LongList.into()),
            Kind::List(items) => Ok(Symbol::tuple(store, self.symbols(items)?)),
            Kind::Index(operands) => {
                let list = self.symbol(&operands[0])?;
                let list = list.list()?;
                let place = self.place(list, &operands[1])?;
                Ok(list.element(list.at(place)?))
            }
            Kind::Slice(list, bounds) => {
                let list = self.symbol(list)?;
                Ok(self.slice(list.list()?, bounds)?.into())
            }
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments),
            Kind::Def(index, arguments) => self.call_def(*index, arguments),
            Kind::Each { item, clauses, .. } => Ok(self.comprehension(item, clauses)?.into()),
        }
    }

    /// Only the arm that can be taken is read.
    fn choice(
        &mut self,
        condition: Prop<'a>,
        yes: &Expr,
        no: impl FnOnce(&mut Self) -> Read<Symbol<'a>>,
    ) -> Read<Symbol<'a>> {
        match condition.as_truth() {
            Some(true) => self.symbol(yes),
            Some(false) => no(self),
            None => {
                let yes = self.under(condition, |this| this.symbol(yes))?;
                Symbol::choose(condition, &yes, &self.under(!condition, no)?)
            }
        }
    }

    fn fact(&mut self, fact: Fact) -> Read<Symbol<'a>> {
        let formula = match fact {
            Fact::Moves => return Ok(self.facts.moves.ok_or(Construct::Moves)?.into()),
            Fact::Wins => self.facts.wins,
            Fact::Loses => self.facts.loses,
            Fact::Grundy => self.facts.grundy,
            Fact::Score => self.facts.score,
        };
        let formula = formula.ok_or(Construct::Outcome)?;
        if let Some(domain) = self.facts.domain {
            let is_covered = self.holds(domain)?;
            self.demand(is_covered);
        }
        match fact {
            Fact::Wins | Fact::Loses => Ok(self.holds(formula)?.into()),
            _ => self.symbol(formula),
        }
    }

    fn fact_at(&mut self, fact: Fact, fields: &[Expr]) -> Read<Symbol<'a>> {
        let fields = self.symbols(fields)?;
        let (frame, is_position) = self.admit(fields, self.frame.is_left)?;
        self.demand(is_position);
        self.at(&frame, |this| this.fact(fact))
    }

    fn chain(&mut self, comparisons: &[Cmp], operands: &[Expr]) -> Read<Prop<'a>> {
        let mut all = self.store.truth(true);
        let mut left = self.symbol(&operands[0])?;
        for (&comparison, operand) in comparisons.iter().zip(&operands[1..]) {
            let right = self.under(all, |this| this.symbol(operand))?;
            all = all & self.compare(comparison, &left, &right)?;
            left = right;
        }
        Ok(all)
    }

    fn compare(&mut self, comparison: Cmp, a: &Symbol<'a>, b: &Symbol<'a>) -> Read<Prop<'a>> {
        let ordered = || match a {
            Symbol::Number(number) => Ok((*number, b.number()?)),
            Symbol::List(_) => Ok::<_, Unread>((a.letter()?, b.letter()?)),
        };
        match comparison {
            Cmp::Eq => self.are_equal(a, b),
            Cmp::In => self.contains(b.list()?, a),
            Cmp::Lt => ordered().map(|(a, b)| a.below(b)),
            Cmp::Gt => ordered().map(|(a, b)| a.above(b)),
            Cmp::Ne | Cmp::NotIn | Cmp::Ge | Cmp::Le => {
                Ok(!self.compare(comparison.opposite(), a, b)?)
            }
        }
    }

    fn binary(&mut self, op: Op, first: &Symbol<'a>, second: &Symbol<'a>) -> Read<Symbol<'a>> {
        Ok(match (op, first, second) {
            (Op::Add, Symbol::List(list), _) => list.followed_by(second.list()?)?.into(),
            (Op::Mul, Symbol::List(list), times) | (Op::Mul, times, Symbol::List(list)) => {
                list.repeated(times.number()?)?.into()
            }
            _ => self
                .arithmetic(op, first.number()?, second.number()?)
                .into(),
        })
    }

    /// A divisor that is not plainly negative has to be positive.
    fn arithmetic(&mut self, op: Op, a: Term<'a>, b: Term<'a>) -> Term<'a> {
        let store = self.store;
        let power = |base: Term<'a>| store.call(Function::Power, vec![base, b]);
        let is_negative = b.as_number().is_some_and(|own| own < 0);
        match op {
            Op::Div | Op::Mod if !is_negative => self.demand(b.at_least(1)),
            Op::Pow | Op::Shl | Op::Shr => self.demand(b.at_least(0)),
            _ => {}
        }
        match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div if is_negative => -a / -b,
            Op::Mod if is_negative => -(-a % -b),
            Op::Div => a / b,
            Op::Mod => a % b,
            Op::Pow => power(a),
            Op::And => store.call(Function::And, vec![a, b]),
            Op::Or => a + b - store.call(Function::And, vec![a, b]),
            Op::Xor => a ^ b,
            Op::Shl => a * power(store.number(2)),
            Op::Shr => a / power(store.number(2)),
        }
    }

    fn call_def(&mut self, index: usize, arguments: &[Expr]) -> Read<Symbol<'a>> {
        let def = &self.game.rules().defs[index];
        let arguments = self.symbols(arguments)?;
        // Only a known number can show where a recursion ends.
        let is_known = |own: &Symbol<'a>| own.number().is_ok_and(|own| own.as_number().is_some());
        let is_endless = self.open_calls.contains(&index) && !arguments.iter().any(is_known);
        if is_endless || self.open_calls.len() >= OPEN_CALLS {
            return Err(Construct::Recursion {
                name: def.name.clone(),
            }
            .into());
        }
        self.open_calls.push(index);
        let result = self.with_locals(def.slots.clone().zip(arguments), |this| {
            this.symbol(&def.body)
        });
        self.open_calls.pop();
        result
    }
}
