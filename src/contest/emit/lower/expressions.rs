//! Expressions of the rules and of sketches.

use super::{Author, Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Expr, Kind, Op, Value, brief, limits};

/// The most nodes of one expression, apart from its literals.
const NODES: usize = 20_000;
const NODE_FUEL: u64 = 2000;

impl Coder {
    pub(in crate::contest::emit) fn expr(&mut self, expr: &Expr, scope: &Scope) -> Coded<Node> {
        self.budget.spend(NODE_FUEL)?;
        let node = limits::deeper(|| self.kind(expr, scope)).map_err(|refusal| {
            match (refusal, scope.game.source().slice(expr.span)) {
                (Refusal::MixedTypes, code)
                    if scope.author == Author::Rules && !code.is_empty() =>
                {
                    Refusal::MixedTypesIn { code: brief(code) }
                }
                (refusal, _) => refusal,
            }
        })?;
        match node.is_literal() || node.size() <= NODES {
            true => Ok(scope.facts.tightened(node)),
            false => Err(Refusal::TooLong),
        }
    }

    pub(in crate::contest::emit) fn exprs(
        &mut self,
        exprs: &[Expr],
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        exprs.iter().map(|expr| self.expr(expr, scope)).collect()
    }

    /// Whether an expression counts as true.
    pub(in crate::contest::emit) fn condition(
        &mut self,
        expr: &Expr,
        scope: &Scope,
    ) -> Coded<Node> {
        let node = match &expr.kind {
            Kind::Not(inner) => self.condition(inner, scope)?.negated(),
            Kind::And(both) => {
                let first = self.condition(&both[0], scope)?;
                let second = self.condition(&both[1], &scope.assuming(&first))?;
                first.and(second)
            }
            Kind::Or(both) => {
                let first = self.condition(&both[0], scope)?;
                let second = self.condition(&both[1], &scope.assuming(&first.clone().negated()))?;
                first.or(second)
            }
            _ => self.expr(expr, scope)?.truth()?,
        };
        Ok(match () {
            _ if scope.facts.has_assumed(&node) => true.into(),
            _ if scope.facts.has_assumed(&node.clone().negated()) => false.into(),
            _ => node,
        })
    }

    fn named(&mut self, name: &str, scope: &Scope) -> Coded<Node> {
        if let Some((_, hole)) = scope.holes.iter().find(|(own, _)| own == name) {
            let scope = Scope {
                author: Author::Rules,
                ..scope.clone()
            };
            return self.expr(hole, &scope);
        }
        match name {
            "COUNT" => Ok(Head::Empty.of([], Shape::Number(COUNT))),
            "INF" => Ok(Head::Endless.of([], Shape::Number(COUNT))),
            _ => scope.get(name),
        }
    }

    fn kind(&mut self, expr: &Expr, scope: &Scope) -> Coded<Node> {
        let missing = || Refusal::about(&scope.game.rules().print(expr));
        match &expr.kind {
            Kind::Name(name, None) => self.named(name, scope),
            Kind::Name(name, Some(arguments)) => self.call_by_name(name, arguments, scope),
            Kind::Const(Value::Range(_)) | Kind::Range(_) => {
                self.gathered(Gather::List, expr, scope)
            }
            Kind::Const(value) => Node::of_value(value),
            Kind::Param(index) => self.params[*index].clone().ok_or_else(missing),
            Kind::Field(index) => scope.fields.get(*index).cloned().ok_or_else(missing),
            Kind::Let(index) => match scope.lets.get(*index) {
                Some(Some(known)) => Ok(known.clone()),
                _ => self.expr(&scope.game.rules().lets[*index].body, scope),
            },
            Kind::Local(slot) => {
                let found = scope.locals.iter().rfind(|(own, _)| own == slot);
                found
                    .map(|(_, node)| node.clone())
                    .ok_or(Refusal::NoSuchValue)
            }
            Kind::Mover(true) => Ok(scope.left.clone()),
            Kind::Mover(false) => Ok(scope.left.clone().negated()),
            Kind::Fact(_) | Kind::FactAt(..) => Err(Refusal::NoSuchValue),
            Kind::Not(_) => self.condition(expr, scope),
            Kind::FromEnd(inner) => self.expr(inner, scope),
            Kind::Binary(op, operands) => self.binary(*op, operands, scope),
            Kind::Compare(comparisons, operands) => self.chain(comparisons, operands, scope),
            Kind::And(both) | Kind::Or(both) => {
                let first = self.expr(&both[0], scope)?;
                let is_and = matches!(expr.kind, Kind::And(_));
                let holds = first.clone().truth()?;
                let goes_on = if is_and { holds } else { holds.negated() };
                let second = self.expr(&both[1], &scope.assuming(&goes_on))?;
                match (&first.shape, &second.shape, is_and) {
                    (Shape::Truth, Shape::Truth, true) => Ok(first.and(second)),
                    (Shape::Truth, Shape::Truth, false) => Ok(first.or(second)),
                    _ => goes_on.choose(second, first),
                }
            }
            Kind::If(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                if let Head::Truth(truth) = holds.head {
                    return self.expr(&parts[if truth { 1 } else { 2 }], scope);
                }
                let then = self.branch(&parts[1], &holds, scope)?;
                let otherwise = self.branch(&parts[2], &holds.clone().negated(), scope)?;
                holds.choose(then, otherwise)
            }
            Kind::List(items) => Node::tuple(self.exprs(items, scope)?),
            Kind::Index(operands) => {
                let mut list = self.expr(&operands[0], scope)?;
                let place = self.place(&list, &operands[1], scope)?;
                if place.number().is_none() {
                    list = self.constant("table", list);
                }
                list.index(place)
            }
            Kind::Slice(list, bounds) => self.slice(list, bounds, scope),
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments, scope),
            Kind::Def(index, arguments) => {
                let arguments = self.exprs(arguments, scope)?;
                self.def(*index, arguments, scope)
            }
            Kind::Each { .. } => self.gathered(Gather::List, expr, scope),
        }
    }

    /// A call in a branch that a `def` never takes would make its arguments seem to grow without end.
    fn branch(&mut self, result: &Expr, holds: &Node, scope: &Scope) -> Coded<Node> {
        let calls = result.has(&mut |kind| matches!(kind, Kind::Def(..)));
        if calls && self.is_in_def() && scope.facts.implies(&holds.clone().negated()) {
            let shape = self.clone().expr(result, scope)?.shape;
            return Ok(Head::Empty.of(
                [],
                shape.mapped(&|_| Interval::point(0), &|_| Interval::point(0)),
            ));
        }
        self.expr(result, &scope.assuming(holds))
    }

    fn binary(&mut self, op: Op, operands: &[Expr; 2], scope: &Scope) -> Coded<Node> {
        let a = self.expr(&operands[0], scope)?;
        let b = self.expr(&operands[1], scope)?;
        match (op, a.shape.is_numeric(), b.shape.is_numeric()) {
            (Op::Div, true, true)
                if b.range().low > 0 && scope.facts.implies(&a.compare(Cmp::Lt, b.clone())?) =>
            {
                let mut quotient = a.apply(op, b)?;
                quotient.shape = Shape::Number(quotient.range().meet(Interval::at_most(0)));
                Ok(quotient)
            }
            (_, true, true) => a.apply(op, b),
            (Op::Add, ..) => a.joined(b),
            (Op::Mul, true, _) => b.repeated(a),
            (Op::Mul, ..) => a.repeated(b),
            _ => Err(Refusal::MixedTypes),
        }
    }

    fn membership(&mut self, item: Node, list: &Expr, scope: &Scope) -> Coded<Node> {
        if let Some([low, high]) = crate::form::range_ends(list) {
            let above = self.expr(&low, scope)?.compare(Cmp::Le, item.clone())?;
            return Ok(above.and(item.compare(Cmp::Le, self.expr(&high, scope)?)?));
        }
        let list = self.expr(list, scope)?;
        let is_short = list.operands.len() <= 3 && item.size() <= 3;
        let list = if is_short {
            list
        } else {
            self.constant("among", list)
        };
        list.contains(item)
    }

    fn chain(&mut self, comparisons: &[Cmp], operands: &[Expr], scope: &Scope) -> Coded<Node> {
        let mut all = Node::from(true);
        for (&comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
            let scope = &scope.assuming(&all);
            let first = self.expr(&pair[0], scope)?;
            all = all.and(match comparison {
                Cmp::In => self.membership(first, &pair[1], scope)?,
                Cmp::NotIn => self.membership(first, &pair[1], scope)?.negated(),
                _ => first.compare(comparison, self.expr(&pair[1], scope)?)?,
            });
        }
        Ok(all)
    }

    /// An index, counted from the start.
    pub(super) fn place(&mut self, list: &Node, index: &Expr, scope: &Scope) -> Coded<Node> {
        let place = self.expr(index, scope)?;
        if !matches!(index.kind, Kind::FromEnd(_)) || place.range().low >= 0 {
            return Ok(place);
        }
        let from_end = list.len()?.apply(Op::Add, place.clone())?;
        match place.range().high < 0 {
            true => Ok(from_end),
            false => place.compare(Cmp::Lt, 0)?.choose(from_end, place),
        }
    }

    fn slice(&mut self, list: &Expr, bounds: &[Option<Expr>; 3], scope: &Scope) -> Coded<Node> {
        let mut list = self.expr(list, scope)?.sequence()?;
        let mut bound = |at: usize| {
            bounds[at]
                .as_ref()
                .map(|own| self.expr(own, scope))
                .transpose()
        };
        let [start, stop, step] = [bound(0)?, bound(1)?, bound(2)?];
        // The winning move, where only the first is wanted.
        if list.head == Head::If
            && list.shape.length().high <= 1
            && start.is_none()
            && stop.as_ref().and_then(Node::number) == Some(1)
        {
            return Ok(list);
        }
        let mut step = step.unwrap_or(1.into());
        match (step.range(), start, stop) {
            (range, start, stop) if range.low >= 0 => {
                let end = stop.map_or_else(|| list.len(), Ok)?;
                list = list.slice(start.unwrap_or(0.into()), end)?;
            }
            (range, None, None) if range.high < 0 => {
                list = list.ordered("reversed")?;
                step = step.minus()?;
            }
            _ => return Err(Refusal::BackwardSlice),
        }
        let shape = list.shape.with_length(list.shape.length().with(0));
        Ok(match step.number() {
            Some(1) => list,
            _ => Node::helper("every", [list, step], shape),
        })
    }
}
