//! What is known at one point of a program, as linear inequalities, and the ranges that follow.

use super::node::{Head, Node};
use super::shape::Shape;
use crate::contest::interval::{ENDLESS, Interval};
use crate::rules::{Cmp, Op};

/// The most facts that one deduction combines, and the most that are kept.
const DEPTH: usize = 3;
const KEPT: usize = 32;
/// Larger coefficients are not worked with.
const COEFFICIENT: i128 = 1 << 20;

/// A sum of multiples of nodes, and a constant.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    terms: Vec<(Node, i128)>,
    constant: i128,
}

impl From<i128> for Linear {
    fn from(constant: i128) -> Linear {
        Linear {
            terms: Vec::new(),
            constant,
        }
    }
}

impl Linear {
    pub(super) fn of(node: &Node) -> Linear {
        let operand = |at: usize| Linear::of(&node.operands[at]);
        let factor = |at: usize| {
            node.operands[at]
                .number()
                .filter(|factor| factor.abs() < COEFFICIENT)
        };
        match node.head {
            _ if let Some(number) = node.number().filter(|number| number.abs() < 1 << 64) => {
                number.into()
            }
            Head::Arithmetic(Op::Add) => operand(0).plus(1, &operand(1)),
            Head::Arithmetic(Op::Sub) => operand(0).plus(-1, &operand(1)),
            Head::Arithmetic(Op::Mul) if let Some(factor) = factor(0) => operand(1).times(factor),
            Head::Arithmetic(Op::Mul) if let Some(factor) = factor(1) => operand(0).times(factor),
            Head::Len => Linear::length(&node.operands[0]),
            _ => Linear::atom(node.clone()),
        }
    }

    fn atom(node: Node) -> Linear {
        Linear {
            terms: vec![(node, 1)],
            constant: 0,
        }
    }

    fn length(list: &Node) -> Linear {
        let operand = |at: usize| Linear::length(&list.operands[at]);
        match list.head {
            _ if let Some(length) = list.shape.length().only() => length.into(),
            Head::Helper("joined") => operand(0).plus(1, &operand(1)),
            Head::Helper("put" | "sorted" | "reversed") => operand(0),
            Head::Helper("drop") => operand(0).plus(-1, &1.into()),
            _ => Linear::atom(Head::Len.of([list.clone()], Shape::Number(list.shape.length()))),
        }
    }

    /// A number itself, or the length of anything else.
    pub(super) fn measure(node: &Node) -> Linear {
        if node.shape.is_numeric() {
            Linear::of(node)
        } else {
            Linear::length(node)
        }
    }

    fn times(&self, factor: i128) -> Linear {
        Linear::default().plus(factor, self)
    }

    pub(super) fn plus(mut self, factor: i128, other: &Linear) -> Linear {
        self.constant = self
            .constant
            .saturating_add(factor.saturating_mul(other.constant));
        for (node, own) in &other.terms {
            let more = factor.saturating_mul(*own);
            match self.terms.iter_mut().find(|(known, _)| known.is_same(node)) {
                Some((_, coefficient)) => *coefficient = coefficient.saturating_add(more),
                None => self.terms.push((node.clone(), more)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        self
    }

    /// Whether it is exact, and will stay so when it is combined with another.
    fn is_tame(&self) -> bool {
        self.constant.unsigned_abs() < 1 << 100
            && self
                .terms
                .iter()
                .all(|(_, own)| own.unsigned_abs() < COEFFICIENT as u128)
    }

    /// What the ranges of its nodes allow, each on its own.
    pub(super) fn range(&self) -> Interval {
        if !self.is_tame() {
            return Interval::ALL;
        }
        let add = |all: Interval, (node, factor): &(Node, i128)| {
            all.plus(node.range().times(Interval::point(*factor)))
        };
        self.terms.iter().fold(Interval::point(self.constant), add)
    }

    fn coefficient(&self, node: &Node) -> i128 {
        let found = self.terms.iter().find(|(known, _)| known.is_same(node));
        found.map_or(0, |(_, coefficient)| *coefficient)
    }
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// None of these is negative.
    naturals: Vec<Linear>,
    truths: Vec<Node>,
}

impl Facts {
    pub(super) fn at_most(&mut self, small: &Linear, large: &Linear, gap: i128) {
        let natural = large.clone().plus(-1, small).plus(-1, &gap.into());
        if natural.is_tame()
            && !natural.terms.is_empty()
            && natural.terms.iter().all(|(node, _)| node.is_steady())
        {
            self.naturals
                .drain(..self.naturals.len().saturating_sub(KEPT));
            self.naturals.push(natural);
        }
    }

    pub(super) fn equate(&mut self, a: &Linear, b: &Linear) {
        self.at_most(a, b, 0);
        self.at_most(b, a, 0);
    }

    pub(super) fn assume(&mut self, condition: &Node) {
        if condition.head == Head::And {
            return condition.operands.iter().for_each(|own| self.assume(own));
        }
        if !condition.is_steady() {
            return;
        }
        self.truths.push(condition.clone());
        let (Head::Compare(comparison), [a, b]) = (&condition.head, &condition.operands[..]) else {
            return;
        };
        if !a.shape.is_numeric() {
            return;
        }
        let [a, b] = [a, b].map(Linear::of);
        let difference = || self.range_of(&a.clone().plus(-1, &b));
        match comparison {
            Cmp::Eq => self.equate(&a, &b),
            Cmp::Le => self.at_most(&a, &b, 0),
            Cmp::Ge => self.at_most(&b, &a, 0),
            Cmp::Lt => self.at_most(&a, &b, 1),
            Cmp::Gt => self.at_most(&b, &a, 1),
            Cmp::Ne if difference().high <= 0 => self.at_most(&a, &b, 1),
            Cmp::Ne if difference().low >= 0 => self.at_most(&b, &a, 1),
            _ => {}
        }
    }

    /// Those that hold by what a node computes.
    fn implicit(&self, node: &Node, depth: usize) -> Vec<Linear> {
        let own = Linear::atom(node.clone());
        let operand = |at: usize| Linear::of(&node.operands[at]);
        let below = |bound: Linear| bound.plus(-1, &own);
        match node.head {
            Head::Helper("min") => vec![below(operand(0)), below(operand(1))],
            Head::Helper("max") => vec![below(operand(0)).times(-1), below(operand(1)).times(-1)],
            Head::Helper("isqrt") => vec![below(operand(0))],
            Head::Arithmetic(Op::Mod) => {
                vec![below(operand(0)), below(operand(1).plus(-1, &1.into()))]
            }
            Head::Arithmetic(Op::Div) => {
                let divisor = node.operands[1].range();
                let rest = operand(0).plus(-divisor.low.clamp(1, COEFFICIENT / 2), &own);
                let room = divisor.only().filter(|&only| only <= COEFFICIENT / 2);
                let room = room.map(|only| Linear::from(only - 1).plus(-1, &rest));
                room.into_iter().chain([rest]).collect()
            }
            Head::Len if node.operands[0].head == Head::Helper("slice") => {
                let [list, start, stop] = [0, 1, 2].map(|at| &node.operands[0].operands[at]);
                let rest = Linear::length(list).plus(-1, &Linear::of(start));
                let starts_inside =
                    start.range().low >= 0 && self.upper(&rest.times(-1), depth - 1) <= 0;
                let mut all = vec![below(if starts_inside {
                    rest
                } else {
                    Linear::length(list)
                })];
                all.extend((stop.range().low >= 0).then(|| below(Linear::of(stop))));
                all
            }
            _ => Vec::new(),
        }
    }

    /// Adding a multiple of a fact cancels a term, and lowers nothing.
    fn upper(&self, form: &Linear, depth: usize) -> i128 {
        let mut best = form.range().high;
        for (node, factor) in form
            .terms
            .iter()
            .filter(|_| depth > 0 && form.is_tame())
            .take(4)
        {
            let implicit = self.implicit(node, depth);
            for fact in self
                .naturals
                .iter()
                .chain(&implicit)
                .filter(|fact| fact.is_tame())
            {
                let scale = -fact.coefficient(node) * factor.signum();
                if scale > 0 {
                    let bound = self.upper(&form.times(scale).plus(factor.abs(), fact), depth - 1);
                    best = best.min(if bound == ENDLESS {
                        bound
                    } else {
                        bound.div_euclid(scale)
                    });
                }
            }
        }
        best
    }

    pub(super) fn range_of(&self, form: &Linear) -> Interval {
        let low = -self.upper(&form.times(-1), DEPTH);
        form.range()
            .meet(Interval::new(low, self.upper(form, DEPTH)))
    }

    /// The same node, with as narrow a range as is known.
    pub(super) fn tightened(&self, mut node: Node) -> Node {
        if let Shape::Number(range) = node.shape
            && range.only().is_none()
            && node.is_steady()
        {
            node.shape = Shape::Number(range.meet(self.range_of(&Linear::of(&node))));
        }
        node
    }

    pub(super) fn has_assumed(&self, condition: &Node) -> bool {
        self.truths.iter().any(|truth| truth.is_same(condition))
    }

    /// Whether a condition surely holds.
    pub(super) fn implies(&self, condition: &Node) -> bool {
        let operands = &condition.operands;
        match condition.head {
            _ if self.has_assumed(condition) => true,
            Head::Truth(truth) => truth,
            Head::And => operands.iter().all(|own| self.implies(own)),
            Head::Or => operands.iter().any(|own| self.implies(own)),
            Head::Compare(comparison)
                if operands[0].shape.is_numeric() && condition.is_steady() =>
            {
                let by_ranges = operands[0].range().minus(operands[1].range());
                let gap = by_ranges.meet(
                    self.range_of(&Linear::of(&operands[0]).plus(-1, &Linear::of(&operands[1]))),
                );
                match comparison {
                    Cmp::Eq => gap.only() == Some(0),
                    Cmp::Lt => gap.high < 0,
                    Cmp::Le => gap.high <= 0,
                    Cmp::Gt => gap.low > 0,
                    Cmp::Ge => gap.low >= 0,
                    _ => !gap.contains(0),
                }
            }
            _ => false,
        }
    }
}
