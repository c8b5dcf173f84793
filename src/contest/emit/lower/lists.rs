//! Nodes for lists, strings and tuples, and conversions between types.

use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Value};

/// The same value, with the type of a shape that holds it.
pub(in crate::contest::emit) fn converted(node: Node, to: &Shape) -> Coded<Node> {
    if node.shape.is_like(to) || *to == Shape::Nothing {
        return Ok(node);
    }
    let shape = node
        .shape
        .join(to)
        .filter(|joined| joined.is_like(to))
        .ok_or(Refusal::MixedTypes)?;
    let shape = shape.meet(&node.shape);
    let inner = |(at, operand): (usize, Node)| match (&node.head, at) {
        (Head::If, 0) => Ok(operand),
        (Head::If, _) => converted(operand, to),
        (Head::Record, _) => converted(operand, &to.parts()[at]),
        _ => converted(operand, &to.item()),
    };
    Ok(match (&node.head, &node.shape) {
        (Head::Truth(truth), _) => i128::from(*truth).into(),
        (Head::Text(_), _) => Node { shape, ..node },
        (Head::If | Head::List | Head::Record, _) => {
            let operands = node.operands.iter().cloned().enumerate().map(inner);
            node.head
                .clone()
                .of(operands.collect::<Coded<Vec<_>>>()?, shape)
        }
        (_, Shape::Truth | Shape::Letter(_)) => Head::Cast.of([node], shape),
        (_, Shape::List(item, _)) if **item == Shape::Nothing => Head::Empty.of([], shape),
        // A function that calls itself has no type for its result at first.
        _ if node.shape.has(&|own| *own == Shape::Nothing) => Node { shape, ..node },
        _ => return Err(Refusal::MixedTypes),
    })
}

fn common<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Option<Shape> {
    nodes
        .into_iter()
        .try_fold(Shape::Nothing, |all, node| all.join(&node.shape))
}

/// The nodes with one type, and the shape that holds both.
pub(super) fn alike([a, b]: [Node; 2]) -> Coded<([Node; 2], Shape)> {
    let shape = common([&a, &b]).ok_or(Refusal::MixedTypes)?;
    Ok(([converted(a, &shape)?, converted(b, &shape)?], shape))
}

impl Node {
    pub(in crate::contest::emit) fn of_value(value: &Value) -> Coded<Node> {
        match value {
            _ if value.is_integer() => Ok(value.clone().into()),
            _ if let Some(text) = value.as_text() => Ok(text.as_str().into()),
            _ if value.len() > Some(1 << 20) => Err(Refusal::TooLong),
            _ => Node::tuple(
                value
                    .items()
                    .map(|item| Node::of_value(&item))
                    .collect::<Coded<_>>()?,
            ),
        }
    }

    pub(in crate::contest::emit) fn record(members: Vec<Node>) -> Node {
        let shape = Shape::Record(members.iter().map(|member| member.shape.clone()).collect());
        Head::Record.of(members, shape)
    }

    /// A list, or a record if the items have no type in common.
    pub(in crate::contest::emit) fn tuple(items: Vec<Node>) -> Coded<Node> {
        let Some(item) = common(&items) else {
            return Ok(Node::record(items));
        };
        let shape = Shape::list(item, Interval::point(items.len() as i128));
        let head = if items.is_empty() {
            Head::Empty
        } else {
            Head::List
        };
        let items = items.into_iter().map(|own| converted(own, &shape.item()));
        Ok(head.of(items.collect::<Coded<Vec<_>>>()?, shape))
    }

    /// The same as a list or a string, which a letter is not yet.
    pub(in crate::contest::emit) fn sequence(self) -> Coded<Node> {
        match self.shape {
            Shape::Letter(length) => converted(self, &Shape::Text(length)),
            Shape::Text(_) | Shape::List(..) => Ok(self),
            Shape::Nothing => converted(self, &Shape::list(Shape::Nothing, Interval::point(0))),
            _ => Err(Refusal::MixedTypes),
        }
    }

    pub(in crate::contest::emit) fn len(&self) -> Coded<Node> {
        let length = self.shape.length();
        Ok(match (&self.shape, length.only()) {
            (Shape::Record(_), Some(only)) => only.into(),
            (_, Some(only)) if self.is_literal() => only.into(),
            _ if matches!(self.head, Head::Helper("put" | "sorted" | "reversed")) => {
                self.operands[0].len()?
            }
            _ => Head::Len.of([self.clone().sequence()?], Shape::Number(length)),
        })
    }

    pub(in crate::contest::emit) fn index(&self, index: impl Into<Node>) -> Coded<Node> {
        let index = index.into();
        let place = index.number().and_then(|place| usize::try_from(place).ok());
        Ok(match (&self.head, &self.shape, place) {
            (Head::List | Head::Record, _, Some(place)) if place < self.operands.len() => {
                self.operands[place].clone()
            }
            // The winning move, where only the first is wanted.
            (Head::If, ..) if self.operands[2].head == Head::Empty => {
                self.operands[1].index(index)?
            }
            (_, Shape::Record(members), Some(place)) if place < members.len() => {
                Head::Member(place).of([self.clone()], members[place].clone())
            }
            (_, Shape::Map(sides), _) => Head::Index.of(
                [self.clone(), converted(index, &sides[0])?],
                self.shape.item(),
            ),
            _ => Head::Index.of(
                [self.clone().sequence()?, index.as_number()?],
                self.shape.item(),
            ),
        })
    }

    /// A negative bound counts from the end.
    pub(in crate::contest::emit) fn slice(self, start: Node, stop: Node) -> Coded<Node> {
        let list = self.sequence()?;
        let length = list.shape.length();
        let mut kept = length.with(0);
        let is_to_end = stop.head == Head::Len && stop.operands[0].is_same(&list);
        match (start.number(), stop.number()) {
            (Some(0), _) if is_to_end => return Ok(list),
            (Some(skipped @ 0..), _) if is_to_end => {
                kept = length.shifted(-skipped).max(Interval::point(0))
            }
            (Some(skipped @ 0..), Some(cut @ ..0)) => {
                kept = length.shifted(cut - skipped).max(Interval::point(0))
            }
            _ if stop.range().low >= 0 => kept = kept.meet(Interval::at_most(stop.range().high)),
            _ => {}
        }
        let shape = list.shape.with_length(kept);
        Ok(Node::helper(
            "slice",
            [list, start.as_number()?, stop.as_number()?],
            shape,
        ))
    }

    /// The same items in another order.
    pub(in crate::contest::emit) fn ordered(self, how: &'static str) -> Coded<Node> {
        let list = self.sequence()?;
        if list.head == Head::Empty || how == "sorted" && list.head == Head::Helper(how) {
            return Ok(list);
        }
        let shape = list.shape.clone();
        Ok(Node::helper(how, [list], shape))
    }

    pub(in crate::contest::emit) fn joined(self, other: Node) -> Coded<Node> {
        let length = self.shape.length().plus(other.shape.length());
        let ([a, b], shape) = alike([self.sequence()?, other.sequence()?])?;
        let shape = shape.with_length(length);
        Ok(match (&a.head, &b.head) {
            (Head::Empty, _) => b,
            (_, Head::Empty) => a,
            (Head::List, Head::List) => Head::List.of([a.operands, b.operands].concat(), shape),
            _ => Node::helper("joined", [a, b], shape),
        })
    }

    pub(in crate::contest::emit) fn repeated(self, times: Node) -> Coded<Node> {
        let mut times = times.as_number()?;
        if times.range().low < 0 {
            times = times.greatest(0.into())?;
        }
        let mut list = self.sequence()?;
        let shape = list
            .shape
            .with_length(list.shape.length().times(times.range()));
        Ok(match list.head {
            Head::List if list.operands.len() == 1 => {
                Node::helper("filled", [times, list.operands.remove(0)], shape)
            }
            _ => Node::helper("repeated", [list, times], shape),
        })
    }

    pub(in crate::contest::emit) fn put(self, place: Node, item: Node) -> Coded<Node> {
        let list = self.sequence()?;
        let place = place.as_number()?;
        if list.shape.is_textual() && item.shape != Shape::LETTER {
            let rest = list.clone().slice(place.shifted(1), list.len()?)?;
            return list.slice(0.into(), place)?.joined(item)?.joined(rest);
        }
        let mut shape = list.shape.clone();
        if !shape.is_textual() {
            shape = Shape::list(
                shape.item().join(&item.shape).ok_or(Refusal::MixedTypes)?,
                shape.length(),
            );
        }
        let operands = [
            converted(list, &shape)?,
            place,
            converted(item, &shape.item())?,
        ];
        Ok(Node::helper("put", operands, shape))
    }

    pub(in crate::contest::emit) fn dropped(self, place: Node) -> Coded<Node> {
        let list = self.sequence()?;
        let shape = list.shape.with_length(list.shape.length().shifted(-1));
        Ok(Node::helper("drop", [list, place.as_number()?], shape))
    }

    pub(in crate::contest::emit) fn contains(&self, item: Node) -> Coded<Node> {
        let is_short = matches!(self.head, Head::List | Head::Empty)
            && self.operands.len() <= 3
            && item.size() <= 3;
        Ok(match &self.shape {
            Shape::Map(sides) => {
                Head::Has.of([self.clone(), converted(item, &sides[0])?], Shape::Truth)
            }
            _ if is_short => {
                let equal = |all: Node, own: &Node| {
                    item.compare(Cmp::Eq, own.clone())
                        .map(|is_equal| all.or(is_equal))
                };
                self.operands.iter().try_fold(false.into(), equal)?
            }
            _ if self.shape.is_textual() && item.shape != Shape::LETTER => Node::helper(
                "has_piece",
                [self.clone().sequence()?, item.sequence()?],
                Shape::Truth,
            ),
            _ => {
                let list = self.clone().sequence()?;
                let shape = list
                    .shape
                    .item()
                    .join(&item.shape)
                    .ok_or(Refusal::MixedTypes)?;
                let whole = if list.shape.is_textual() {
                    list.shape.clone()
                } else {
                    Shape::list(shape, list.shape.length())
                };
                let operands = [converted(list, &whole)?, converted(item, &whole.item())?];
                Node::helper("contains", operands, Shape::Truth)
            }
        })
    }
}
