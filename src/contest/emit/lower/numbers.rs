//! Nodes for arithmetic and logic, folded where that is plain.

use super::lists::{alike, converted};
use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Op, operators};

impl Node {
    pub(in crate::contest::emit) fn helper(
        name: &'static str,
        operands: impl Into<Vec<Node>>,
        shape: Shape,
    ) -> Node {
        Head::Helper(name).of(operands, shape)
    }

    /// A truth counts as 0 or 1.
    pub(in crate::contest::emit) fn as_number(&self) -> Coded<Node> {
        match self.shape.is_numeric() {
            true => converted(self.clone(), &Shape::Number(self.range())),
            false => Err(Refusal::MixedTypes),
        }
    }

    /// The node and the constant that it adds to it.
    fn offset(&self) -> (&Node, i128) {
        let constant = self
            .operands
            .get(1)
            .and_then(Node::number)
            .filter(|own| own.abs() < 1 << 100);
        match (&self.head, constant) {
            (Head::Arithmetic(Op::Add), Some(constant)) => (&self.operands[0], constant),
            (Head::Arithmetic(Op::Sub), Some(constant)) => (&self.operands[0], -constant),
            _ => (self, 0),
        }
    }

    /// A number plus a constant.
    pub(in crate::contest::emit) fn shifted(&self, by: i128) -> Node {
        if let Head::Number(number) = &self.head {
            return number.plus(&num_bigint::BigInt::from(by).into()).into();
        }
        let (base, constant) = self.offset();
        let shape = Shape::Number(self.range().shifted(by));
        match constant + by {
            0 => Node {
                shape,
                ..base.clone()
            },
            sum @ 1.. => Head::Arithmetic(Op::Add).of([base.clone(), sum.into()], shape),
            sum => Head::Arithmetic(Op::Sub).of([base.clone(), (-sum).into()], shape),
        }
    }

    pub(in crate::contest::emit) fn apply(&self, op: Op, other: impl Into<Node>) -> Coded<Node> {
        let [a, mut b] = [self.as_number()?, other.into().as_number()?];
        if let (Head::Number(a), Head::Number(b)) = (&a.head, &b.head)
            && let Ok(result) = operators::binary(op, a, b)
        {
            return Ok(result.into());
        }
        let shape = Shape::Number(a.range().apply(op, b.range()));
        let is_small = |number: &i128| number.abs() < 1 << 100;
        let head = match (op, a.number(), b.number().filter(is_small)) {
            (Op::Add, _, Some(by)) => return Ok(a.shifted(by)),
            (Op::Sub, _, Some(by)) => return Ok(a.shifted(-by)),
            (Op::Sub, Some(0), _)
                if b.head == Head::Arithmetic(Op::Sub) && b.operands[0].number() == Some(0) =>
            {
                return Ok(b.operands.remove(1));
            }
            (Op::Add, ..)
                if b.head == Head::Arithmetic(Op::Sub) && b.operands[0].number() == Some(0) =>
            {
                return a.apply(Op::Sub, b.operands.remove(1));
            }
            (Op::Add | Op::Xor | Op::Or, Some(0), _) | (Op::Mul, Some(1), _) => return Ok(b),
            (Op::Xor | Op::Or | Op::Shl | Op::Shr, _, Some(0))
            | (Op::Mul | Op::Div | Op::Pow, _, Some(1)) => return Ok(a),
            (Op::Pow, _, Some(2)) if a.size() <= 4 => {
                let square = a.range().abs();
                return Ok(Head::Arithmetic(Op::Mul)
                    .of([a.clone(), a], Shape::Number(square.times(square))));
            }
            (Op::Pow, Some(2), _) => return Node::from(1).apply(Op::Shl, b),
            (Op::Pow, ..) => Head::Helper("power"),
            (Op::Div, ..) if a.range().low < 0 || b.range().low < 0 => Head::Helper("floor_div"),
            (Op::Mod, ..) if a.range().low < 0 || b.range().low < 0 => Head::Helper("floor_mod"),
            (Op::Shr, ..) if a.range().is_finite() && b.range().high > 63 => {
                // A machine does not shift by more than its word.
                b = b.least(if a.range().fits(64) { 63 } else { 127 }.into())?;
                Head::Arithmetic(op)
            }
            _ => Head::Arithmetic(op),
        };
        Ok(head.of([a, b], shape))
    }

    pub(in crate::contest::emit) fn minus(&self) -> Coded<Node> {
        Node::from(0).apply(Op::Sub, self.clone())
    }

    fn extreme(
        self,
        other: Node,
        name: &'static str,
        range: fn(Interval, Interval) -> Interval,
    ) -> Coded<Node> {
        let ([a, b], shape) = alike([self, other])?;
        if !shape.is_numeric() {
            return Ok(Node::helper(name, [a, b], shape));
        }
        let range = range(a.range(), b.range());
        Ok(match (a.number(), b.number(), range.only()) {
            (Some(_), Some(_), Some(only)) => only.into(),
            _ => Node::helper(name, [a.as_number()?, b.as_number()?], Shape::Number(range)),
        })
    }

    pub(in crate::contest::emit) fn least(self, other: Node) -> Coded<Node> {
        self.extreme(other, "min", Interval::min)
    }

    pub(in crate::contest::emit) fn greatest(self, other: Node) -> Coded<Node> {
        self.extreme(other, "max", Interval::max)
    }

    pub(in crate::contest::emit) fn abs(&self) -> Coded<Node> {
        let number = self.as_number()?;
        let range = number.range();
        Ok(if range.low >= 0 {
            number
        } else {
            Node::helper("abs", [number], Shape::Number(range.abs()))
        })
    }

    /// Of `==`, `<` and their like.
    pub(in crate::contest::emit) fn compare(
        &self,
        comparison: Cmp,
        other: impl Into<Node>,
    ) -> Coded<Node> {
        let other = other.into();
        match (&self.shape, comparison, other.number()) {
            (Shape::Truth, Cmp::Ne | Cmp::Gt, Some(0)) | (Shape::Truth, Cmp::Eq, Some(1)) => {
                return Ok(self.clone());
            }
            (Shape::Truth, Cmp::Eq, Some(0)) => return Ok(self.clone().negated()),
            _ => {}
        }
        // `-x > 0` reads better as `x < 0`.
        if let (Head::Arithmetic(Op::Sub), Cmp::Gt, Some(0)) =
            (&self.head, comparison, other.number())
            && self.operands[0].number() == Some(0)
        {
            return self.operands[1].compare(Cmp::Lt, 0);
        }
        let ([a, b], _) = alike([self.clone(), other])?;
        Ok(match (&a.head, &b.head) {
            (Head::Number(a), Head::Number(b)) => {
                operators::compare(comparison, a, b).unwrap_or(false).into()
            }
            _ => Head::Compare(comparison).of([a, b], Shape::Truth),
        })
    }

    /// Whether it counts as true.
    pub(in crate::contest::emit) fn truth(self) -> Coded<Node> {
        match (&self.head, &self.shape) {
            (_, Shape::Truth) => Ok(self),
            (Head::Cast, Shape::Number(_)) => Ok(self.into_operands::<1>()[0].clone()),
            (_, Shape::Nothing | Shape::Number(_)) => self.compare(Cmp::Ne, 0),
            _ => self.len()?.compare(Cmp::Gt, 0),
        }
    }

    pub(in crate::contest::emit) fn negated(mut self) -> Node {
        match self.head {
            Head::Truth(truth) => (!truth).into(),
            Head::Not => self.operands.remove(0),
            Head::Compare(comparison) => {
                Head::Compare(comparison.opposite()).of(self.operands, Shape::Truth)
            }
            Head::And | Head::Or => {
                let head = if self.head == Head::And {
                    Head::Or
                } else {
                    Head::And
                };
                head.of(self.into_operands::<2>().map(Node::negated), Shape::Truth)
            }
            _ => Head::Not.of([self], Shape::Truth),
        }
    }

    pub(in crate::contest::emit) fn and(self, other: Node) -> Node {
        match (&self.head, &other.head) {
            (Head::Truth(false), _) | (_, Head::Truth(true)) => self,
            (Head::Truth(true), _) | (_, Head::Truth(false)) => other,
            _ => Head::And.of([self, other], Shape::Truth),
        }
    }

    pub(in crate::contest::emit) fn or(self, other: Node) -> Node {
        match (&self.head, &other.head) {
            (Head::Truth(true), _) | (_, Head::Truth(false)) => self,
            (Head::Truth(false), _) | (_, Head::Truth(true)) => other,
            _ => Head::Or.of([self, other], Shape::Truth),
        }
    }

    /// `then if self else otherwise`.
    pub(in crate::contest::emit) fn choose(
        self,
        then: impl Into<Node>,
        otherwise: impl Into<Node>,
    ) -> Coded<Node> {
        let [then, otherwise] = [then.into(), otherwise.into()];
        if let Head::Truth(truth) = self.head {
            return Ok(if truth { then } else { otherwise });
        }
        let ([then, otherwise], shape) = alike([then, otherwise])?;
        Ok(match self.head {
            _ if then.is_literal() && then.is_same(&otherwise) => then,
            Head::Not => Head::If.of([self.negated(), otherwise, then], shape),
            _ => Head::If.of([self, then, otherwise], shape),
        })
    }
}
