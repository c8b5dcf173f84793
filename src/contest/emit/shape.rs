//! The type of a value in an emitted program, with the range of its numbers and lengths.

use crate::contest::interval::Interval;

/// No list in memory is longer, and no counter gets further.
pub(super) const COUNT: Interval = Interval::new(0, 1 << 30);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// That of a statement, and of the items of an empty list.
    Nothing,
    Truth,
    Number(Interval),
    /// A string of at most one letter, with its length.
    Letter(Interval),
    Text(Interval),
    List(Box<Shape>, Interval),
    /// A tuple whose items need not be alike.
    Record(Vec<Shape>),
    Map(Box<[Shape; 2]>),
}

impl Shape {
    pub(super) const LETTER: Shape = Shape::Letter(Interval::point(1));

    pub(super) fn list(item: Shape, length: Interval) -> Shape {
        Shape::List(item.stored().into(), COUNT.meet(length))
    }

    /// As a list holds it.
    pub(super) fn stored(self) -> Shape {
        match self {
            Shape::Truth => Shape::Number(self.range()),
            Shape::Letter(length) => Shape::Text(length),
            _ => self,
        }
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Shape::Nothing | Shape::Truth | Shape::Number(_))
    }

    pub(super) fn is_textual(&self) -> bool {
        matches!(self, Shape::Letter(_) | Shape::Text(_))
    }

    /// Whether it is cheap to copy.
    pub(super) fn is_small(&self) -> bool {
        match self {
            Shape::Record(members) => members.iter().all(Shape::is_small),
            _ => self.is_numeric() || matches!(self, Shape::Letter(_)),
        }
    }

    pub(super) fn range(&self) -> Interval {
        match self {
            Shape::Number(range) => *range,
            Shape::Truth => Interval::new(0, 1),
            _ => Interval::point(0),
        }
    }

    pub(super) fn length(&self) -> Interval {
        match self {
            Shape::Letter(length) | Shape::Text(length) | Shape::List(_, length) => *length,
            Shape::Record(members) => Interval::point(members.len() as i128),
            _ => Interval::point(0),
        }
    }

    pub(super) fn item(&self) -> Shape {
        match self {
            Shape::Letter(_) | Shape::Text(_) => Shape::LETTER,
            Shape::List(item, _) => Shape::clone(item),
            Shape::Map(sides) => sides[1].clone(),
            _ => Shape::Nothing,
        }
    }

    pub(super) fn with_length(&self, length: Interval) -> Shape {
        match self {
            Shape::Letter(_) | Shape::Text(_) => Shape::Text(COUNT.meet(length)),
            _ => Shape::list(self.item(), length),
        }
    }

    pub(super) fn parts(&self) -> &[Shape] {
        match self {
            Shape::List(item, _) => std::slice::from_ref(item),
            Shape::Record(members) => members,
            Shape::Map(sides) => &sides[..],
            _ => &[],
        }
    }

    /// Whether it, or any shape inside it, passes a test.
    pub(super) fn has(&self, test: &dyn Fn(&Shape) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    /// With each range of numbers, and each range of lengths, changed.
    pub(super) fn mapped(
        &self,
        numbers: &dyn Fn(Interval) -> Interval,
        lengths: &dyn Fn(Interval) -> Interval,
    ) -> Shape {
        let inner = |shape: &Shape| shape.mapped(numbers, lengths);
        match self {
            Shape::Nothing | Shape::Truth | Shape::Letter(_) => self.clone(),
            Shape::Number(range) => Shape::Number(numbers(*range)),
            Shape::Text(length) => Shape::Text(lengths(*length)),
            Shape::List(item, length) => Shape::List(inner(item).into(), lengths(*length)),
            Shape::Record(members) => Shape::Record(members.iter().map(inner).collect()),
            Shape::Map(sides) => Shape::Map(sides.each_ref().map(inner).into()),
        }
    }

    /// Whether a program spells the two with one type.
    pub(super) fn is_like(&self, other: &Shape) -> bool {
        let [own, others] = [self.parts(), other.parts()];
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && own.len() == others.len()
            && own.iter().zip(others).all(|(a, b)| a.is_like(b))
    }

    fn combined(
        &self,
        other: &Shape,
        combine: fn(Interval, Interval) -> Interval,
    ) -> Option<Shape> {
        let length = || COUNT.meet(combine(self.length(), other.length()));
        Some(match (self, other) {
            (Shape::Nothing, shape) | (shape, Shape::Nothing) => shape.clone(),
            (Shape::Truth, Shape::Truth) => Shape::Truth,
            (Shape::Letter(a), Shape::Letter(b)) => Shape::Letter(a.hull(*b)),
            _ if self.is_numeric() && other.is_numeric() => {
                Shape::Number(combine(self.range(), other.range()))
            }
            _ if self.is_textual() && other.is_textual() => Shape::Text(length()),
            (Shape::List(a, _), Shape::List(b, _)) => {
                Shape::list(a.combined(b, combine)?, length())
            }
            (Shape::Record(a), Shape::Record(b)) if a.len() == b.len() => Shape::Record(
                a.iter()
                    .zip(b)
                    .map(|(a, b)| a.combined(b, combine))
                    .collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    }

    /// The least that holds both; `None` if they have no type in common.
    pub(super) fn join(&self, other: &Shape) -> Option<Shape> {
        self.combined(other, Interval::hull)
    }

    /// Likewise, with no end to what grows.
    pub(super) fn widened(&self, next: &Shape) -> Option<Shape> {
        self.combined(next, Interval::widened)
    }

    /// What is left where a value is known to have another shape too.
    pub(super) fn meet(&self, other: &Shape) -> Shape {
        let met = self.combined(other, Interval::meet);
        met.filter(|met| met.is_like(self))
            .unwrap_or_else(|| self.clone())
    }

    /// The most numbers and letters in it.
    pub(super) fn size(&self) -> f64 {
        match self {
            Shape::Record(members) => members.iter().map(Shape::size).sum(),
            _ if self.is_small() => 1.0,
            _ => 1.0 + self.length().high as f64 * self.item().size(),
        }
    }

    /// The most values that have it.
    pub(super) fn volume(&self) -> f64 {
        match self {
            _ if self.is_numeric() => self.range().count(),
            Shape::List(item, length) => length.count() * item.volume().powf(length.high as f64),
            _ => f64::INFINITY,
        }
    }
}
