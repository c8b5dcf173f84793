//! The built-in functions.

use super::{Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::pattern::Recipe;
use crate::rules::{Builtin, Cmp, Expr, Kind, Op, Template};

const CODE_POINTS: Interval = Interval::new(0, char::MAX as i128);

fn number(name: &'static str, operand: Node, range: Interval) -> Node {
    Node::helper(name, [operand], Shape::Number(range))
}

/// Those that take numbers alone.
fn of_numbers(builtin: Builtin, n: Node) -> Coded<Node> {
    let range = n.range();
    let bits = Interval::new(0, range.bits());
    Ok(match builtin {
        Builtin::Abs => n.abs()?,
        Builtin::Isqrt => number("isqrt", n, range.isqrt()),
        Builtin::Popcount => number("popcount", n.abs()?, bits),
        Builtin::BitLength => number("bit_length", n.abs()?, bits),
        Builtin::Ctz => number("ctz", n, bits),
        Builtin::Lowbit => n.apply(Op::And, n.minus()?)?,
        _ => Node::helper("chr", [n], Shape::LETTER),
    })
}

fn gcd(a: Node, b: Node) -> Coded<Node> {
    let [a, b] = [a.abs()?, b.abs()?];
    let least = i128::from(a.range().low > 0 || b.range().low > 0);
    let range = Interval::new(least, a.range().max(b.range()).high);
    Ok(Node::helper("gcd", [a, b], Shape::Number(range)))
}

fn as_text(value: Node) -> Coded<Node> {
    match value.shape.is_textual() {
        true => Ok(value),
        false => Ok(Node::helper(
            "str",
            [value.as_number()?],
            Shape::Text(Interval::new(1, value.range().bits() / 3 + 2)),
        )),
    }
}

impl Coder {
    pub(super) fn call_by_name(
        &mut self,
        name: &str,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Coded<Node> {
        if let Some(builtin) = Builtin::named(name) {
            return self.builtin(builtin, arguments, scope);
        }
        match name {
            // These two only show a sketch's variable what it may hold.
            "either" | "map" => {
                let [a, b] = [
                    self.expr(&arguments[0], scope)?.shape,
                    self.expr(&arguments[1], scope)?.shape,
                ];
                let shape = if name == "map" {
                    Some(Shape::Map([a, b.stored()].into()))
                } else {
                    a.join(&b)
                };
                Ok(Head::Empty.of([], shape.ok_or(Refusal::MixedTypes)?))
            }
            Recipe::PARTS => {
                let parts = scope.parts.clone().ok_or(Refusal::NoSuchValue)?;
                if scope.game.rules().fields.len() == 1 {
                    return Ok(parts);
                }
                let field = self.expr(&arguments[0], scope)?;
                let items = self.each("part", parts, scope, &mut |_, part, _| {
                    part.index(field.clone())?.yielded()
                })?;
                Node::gather(Gather::List, items)
            }
            _ => self.routine(name, arguments, scope),
        }
    }

    fn folded(
        &mut self,
        arguments: &[Expr],
        scope: &Scope,
        combine: fn(Node, Node) -> Coded<Node>,
    ) -> Coded<Node> {
        let mut numbers = self.exprs(arguments, scope)?.into_iter();
        let first = numbers.next().ok_or(Refusal::NoSuchValue)?;
        numbers.try_fold(first, combine)
    }

    fn extreme(&mut self, gather: Gather, arguments: &[Expr], scope: &Scope) -> Coded<Node> {
        let combine = if gather == Gather::Min {
            Node::least
        } else {
            Node::greatest
        };
        match arguments {
            [
                Expr {
                    kind: Kind::List(items),
                    ..
                },
            ] => self.folded(items, scope, combine),
            [list] => self.gathered(gather, list, scope),
            _ => self.folded(arguments, scope, combine),
        }
    }

    fn filled(&mut self, text: &'static str, arguments: &[Expr], scope: &Scope) -> Coded<Node> {
        let mut scope = scope.clone();
        let nodes = self.exprs(arguments, &scope)?;
        scope = scope.at(nodes);
        scope.author = super::Author::Rules;
        let holes = (0..arguments.len()).map(|hole| Expr::from(Kind::Field(hole)));
        self.expr(
            &Template::new(text).fill(&holes.collect::<Vec<_>>()),
            &scope,
        )
    }

    /// What `sorted` and `reversed` take: a list, which for a string is that of its letters.
    fn listed(&mut self, list: &Expr, scope: &Scope) -> Coded<Node> {
        let node = self.expr(list, scope)?;
        match node.shape.is_textual() {
            true => self.gathered(Gather::List, list, scope),
            false => Ok(node),
        }
    }

    fn put(&mut self, arguments: &[Expr], scope: &Scope) -> Coded<Node> {
        let list = self.expr(&arguments[0], scope)?;
        let place = self.place(&list, &arguments[1], scope)?;
        let Some(item) = self.exprs(&arguments[2..], scope)?.pop() else {
            return list.dropped(place);
        };
        if place.shape.is_numeric() {
            return list.put(place, item);
        }
        let operands = vec![list, place.index(0)?, place.index(1)?, item];
        self.routine_of("put_cell", operands, scope)
    }

    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Coded<Node> {
        let first = arguments
            .first()
            .ok_or_else(|| Refusal::about(builtin.name()))?;
        let is_alone = arguments.len() == 1;
        let with_base = |base: i64| [arguments, &[base.into()]].concat()[..2].to_vec();
        match builtin {
            Builtin::Min => self.extreme(Gather::Min, arguments, scope),
            Builtin::Max => self.extreme(Gather::Max, arguments, scope),
            Builtin::Any => self.gathered(Gather::Any, first, scope),
            Builtin::All => self.gathered(Gather::All, first, scope),
            Builtin::Join => self.gathered(Gather::Join, first, scope),
            Builtin::Sum => match self.exprs(&arguments[1..], scope)?.pop() {
                Some(start) if !start.shape.is_numeric() => {
                    start.joined(self.gathered(Gather::Join, first, scope)?)
                }
                start => self
                    .gathered(Gather::Sum, first, scope)?
                    .apply(Op::Add, start.unwrap_or(0.into())),
            },
            Builtin::Xor | Builtin::Gcd | Builtin::Lcm
                if is_alone && self.expr(first, scope)?.shape.is_numeric() =>
            {
                let only = self.expr(first, scope)?;
                if builtin == Builtin::Xor {
                    Ok(only)
                } else {
                    only.abs()
                }
            }
            Builtin::Xor if is_alone => self.gathered(Gather::Xor, first, scope),
            Builtin::Xor => self.folded(arguments, scope, |a, b| a.apply(Op::Xor, b)),
            Builtin::Gcd if is_alone => self.routine("gcd_of", arguments, scope),
            Builtin::Gcd => self.folded(arguments, scope, gcd),
            Builtin::Lcm if arguments.len() == 2 => {
                self.filled("abs(A) / max(gcd(A, B), 1) * abs(B)", arguments, scope)
            }
            Builtin::Lcm => Err(Refusal::about(builtin.name())),
            Builtin::Len => self.expr(first, scope)?.len(),
            Builtin::Sorted => self.listed(first, scope)?.ordered("sorted"),
            Builtin::Reversed => self.listed(first, scope)?.ordered("reversed"),
            Builtin::Enumerate | Builtin::Zip | Builtin::Indices | Builtin::Cells => {
                self.gathered(Gather::List, &Expr::call(builtin, arguments), scope)
            }
            Builtin::Abs
            | Builtin::Isqrt
            | Builtin::Popcount
            | Builtin::Ctz
            | Builtin::BitLength
            | Builtin::Lowbit
            | Builtin::Chr => of_numbers(builtin, self.expr(first, scope)?.as_number()?),
            Builtin::Count => {
                let sought = self.expr(&arguments[1], scope)?;
                if self.expr(first, scope)?.shape.is_textual() && sought.shape != Shape::LETTER {
                    return self.routine("count_pieces", arguments, scope);
                }
                let hits = self.through(first, None, scope, &mut |_, item, _| {
                    item.compare(Cmp::Eq, sought.clone())?.yielded()
                })?;
                Node::gather(Gather::Sum, hits)
            }
            Builtin::Put | Builtin::Drop => self.put(arguments, scope),
            Builtin::Ord => match self.expr(first, scope)? {
                letter @ Node {
                    shape: Shape::Letter(_),
                    ..
                } => Ok(number("ord", letter, CODE_POINTS)),
                text => Ok(number("ord", text.index(0)?, CODE_POINTS)),
            },
            Builtin::Str => as_text(self.expr(first, scope)?),
            Builtin::Int => match self.expr(first, scope)? {
                number if number.shape.is_numeric() => number.as_number(),
                _ => self.routine("number_of", &with_base(10), scope),
            },
            Builtin::At => {
                let operands = self.exprs(arguments, scope)?;
                let is_of_letters = operands[0].shape.item().is_textual();
                let nothing = Head::Text(String::new()).of([], Shape::Letter(Interval::new(0, 1)));
                is_of_letters.then_some(()).ok_or(Refusal::MixedTypes)?;
                self.routine_of("at", [operands, vec![nothing]].concat(), scope)
            }
            Builtin::Digits => self.routine("digits", &with_base(10), scope),
            Builtin::Subsets if is_alone => self.routine("all_subsets", arguments, scope),
            Builtin::Divisors
            | Builtin::Primes
            | Builtin::IsPrime
            | Builtin::Factors
            | Builtin::Subsets
            | Builtin::Product => self.routine(builtin.name(), arguments, scope),
        }
    }
}
