//! Expressions, with no more parentheses than a reader or a compiler wants.

use super::literals::Purpose;
use super::{Width, Writer};
use crate::contest::emit::Language::{self, Cpp, Python, Rust};
use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::shape::Shape;
use crate::rules::{Cmp, Level, Op, Printed, Value, joined, limits};

impl Node {
    /// Whether C++ and Rust would take it for a 32-bit integer.
    pub(super) fn is_narrow(&self, language: Language) -> bool {
        let is_narrow = |own: &Node| own.is_narrow(language);
        match self.head {
            Head::Number(_) | Head::Empty => {
                self.shape.is_numeric() && (language == Rust || self.range().fits(32))
            }
            Head::Cast => language == Cpp && self.shape.is_numeric(),
            Head::If => self.operands[1..].iter().all(is_narrow),
            Head::Arithmetic(Op::Shr) => is_narrow(&self.operands[0]),
            Head::Helper("min" | "max") if language == Rust => self.operands.iter().all(is_narrow),
            Head::Arithmetic(Op::Sub) if self.operands[0].number() == Some(0) => {
                is_narrow(&self.operands[1])
            }
            _ => false,
        }
    }

    /// For `len(list) - n` as an index of that list: n.
    fn place_from_end(&self, list: &Node) -> Option<i128> {
        let is_from_end = self.head == Head::Arithmetic(Op::Sub)
            && self.operands[0].head == Head::Len
            && self.operands[0].operands[0].is_same(list);
        is_from_end.then(|| self.operands[1].number())?
    }
}

impl Writer<'_> {
    /// In Rust, a value that may be kept.
    pub(super) fn value(&mut self, node: &Node, least: Level) -> String {
        match self.language == Rust && node.is_place() && !node.shape.is_small() {
            true => format!("{}.clone()", self.at(node, Level::Atom)),
            false => self.at(node, least),
        }
    }

    pub(super) fn at(&mut self, node: &Node, least: Level) -> String {
        limits::deeper(|| self.code(node)).at(least)
    }

    /// With the type of the program's integers, if it is a number.
    pub(super) fn typed(&mut self, node: &Node, least: Level) -> String {
        let integer = self.integer();
        let is_short = self.width == Width::Wide
            && self.is_cpp()
            && matches!(node.head, Head::Number(_) | Head::If);
        if self.language == Python
            || !node.shape.is_numeric()
            || !node.is_narrow(self.language) && !is_short
        {
            return self.value(node, least);
        }
        match (self.language, node.number(), self.width) {
            (Cpp, Some(number @ 0..), Width::Long) => format!("{number}LL"),
            (Rust, Some(number @ 0..), _) => format!("{number}_{integer}"),
            (Cpp, ..) => format!("{integer}({})", self.at(node, Level::Choice)),
            _ => format!(
                "std::convert::identity::<{integer}>({})",
                self.at(node, Level::Choice)
            ),
        }
    }

    /// As a function takes it.
    pub(super) fn argument(&mut self, node: &Node) -> String {
        match self.language == Rust && !node.shape.is_small() {
            true => self.reference(node),
            false => self.at(node, Level::Choice),
        }
    }

    pub(super) fn reference(&mut self, node: &Node) -> String {
        match node.var().filter(|var| self.borrowed.contains(var)) {
            Some(var) => self.variables[&var].clone(),
            None => format!("&{}", self.at(node, Level::Sign)),
        }
    }

    pub(super) fn call(&mut self, name: &str, operands: &[Node]) -> Printed {
        let arguments = Vec::from_iter(operands.iter().map(|own| self.argument(own)));
        Level::Atom.of(format!("{name}({})", arguments.join(", ")))
    }

    fn number(&self, number: &Value) -> Printed {
        let level = if number.is_negative() {
            Level::Sign
        } else {
            Level::Atom
        };
        let big = number.big().unwrap_or_default();
        match (self.language, big.bits()) {
            (Cpp, 64..) => {
                let unit = num_bigint::BigInt::from(10_i64.pow(18));
                let [high, low] = [&big / &unit, &big % &unit]
                    .map(|own| self.number(&own.into()).at(Level::Atom));
                Level::Sum.of(format!("i128({high}) * {unit}LL + {low}"))
            }
            (Cpp, 32..) => level.of(format!("{number}LL")),
            _ => level.of(number.to_string()),
        }
    }

    fn text(&mut self, text: &str, shape: &Shape) -> String {
        let quoted = self.quoted(text, Purpose::Value);
        match (shape, self.language) {
            (Shape::Letter(_), _) => self.letter(text),
            (_, Cpp) if text.contains('\0') => format!(
                "{}({quoted}, {})",
                self.type_of(shape),
                text.chars().count()
            ),
            (_, Cpp) => format!("{}({quoted})", self.type_of(shape)),
            (_, Python) => quoted,
            (_, Rust) => format!("text({quoted})"),
        }
    }

    fn empty(&mut self, shape: &Shape) -> String {
        let own = self.type_of(shape);
        match (shape, self.language) {
            (Shape::Nothing | Shape::Number(_), _) => "0".to_owned(),
            (Shape::Truth, _) => self.at(&false.into(), Level::Atom),
            (Shape::Letter(_) | Shape::Text(_), _) => self.text("", shape),
            (_, Cpp) => format!("{own}()"),
            (_, Rust) => format!("<{own}>::default()"),
            (Shape::Map(_), Python) => "{}".to_owned(),
            (_, Python) => "[]".to_owned(),
        }
    }

    /// A truth counts as a number in sums and products, except in Rust.
    pub(super) fn counted<'a>(&self, node: &'a Node) -> &'a Node {
        match node.head == Head::Cast && self.language != Rust && node.shape.is_numeric() {
            true => &node.operands[0],
            false => node,
        }
    }

    fn arithmetic(&mut self, op: Op, [a, b]: [&Node; 2]) -> Printed {
        if op == Op::Sub && a.number() == Some(0) {
            return Level::Sign.of(format!("-{}", self.at(b, Level::Power)));
        }
        let (level, first, second) = match op {
            Op::Add | Op::Sub => (Level::Sum, Level::Sum, Level::Product),
            Op::Mul | Op::Div | Op::Mod => (Level::Product, Level::Product, Level::Sign),
            Op::And | Op::Or | Op::Xor if a.head == Head::Arithmetic(op) => {
                (Level::Bits, Level::Bits, Level::Sign)
            }
            _ => (Level::Bits, Level::Sign, Level::Sign),
        };
        let is_shift = matches!(op, Op::Shl | Op::Shr);
        let is_short = |own: &Node| {
            own.is_narrow(self.language)
                || self.width == Width::Wide && matches!(own.head, Head::Number(_) | Head::If)
        };
        let left = match is_shift || is_short(a) && is_short(b) {
            _ if self.language == Python && level > Level::Bits => self.at(self.counted(a), first),
            true => self.typed(a, first),
            false => self.at(a, first),
        };
        let symbol = if op == Op::Div && self.language == Python {
            "//"
        } else {
            op.symbol()
        };
        level.of(format!(
            "{left} {symbol} {}",
            self.at(self.counted(b), second)
        ))
    }

    fn comparison(&mut self, comparison: Cmp, [a, b]: [&Node; 2]) -> Printed {
        if a.head == Head::Len
            && b.number() == Some(0)
            && self.language != Python
            && matches!(comparison, Cmp::Gt | Cmp::Le | Cmp::Eq | Cmp::Ne)
        {
            let sign = if matches!(comparison, Cmp::Gt | Cmp::Ne) {
                "!"
            } else {
                ""
            };
            let method = if self.is_cpp() { "empty" } else { "is_empty" };
            return Level::Sign.of(format!(
                "{sign}{}.{method}()",
                self.at(&a.operands[0], Level::Atom)
            ));
        }
        let least = if self.is_cpp() {
            Level::Sum
        } else {
            Level::Bits
        };
        let are_narrow = a.is_narrow(Rust) && b.is_narrow(Rust);
        let [a, b] = [a, b].map(|own| match (self.language, &own.shape) {
            (Rust, Shape::List(..) | Shape::Text(_)) => {
                format!("{}[..]", self.at(own, Level::Atom))
            }
            (Rust, _) if are_narrow => self.typed(own, least),
            _ => self.value(own, least),
        });
        Level::Comparison.of(format!("{a} {} {b}", comparison.symbol()))
    }

    fn logic(&mut self, node: &Node) -> Printed {
        let (level, symbols) = match node.head {
            Head::And => (Level::And, ["&&", "and", "&&"]),
            _ => (Level::Or, ["||", "or", "||"]),
        };
        // Compilers warn of `&&` inside `||`.
        let inner = if self.is_cpp() {
            Level::Not
        } else {
            Level::And
        };
        let mut side = |own: &Node| self.at(own, if own.head == node.head { level } else { inner });
        let [a, b] = [side(&node.operands[0]), side(&node.operands[1])];
        level.of(format!("{a} {} {b}", self.language.pick(symbols)))
    }

    /// `branch` writes each result.
    pub(super) fn choice(
        &mut self,
        node: &Node,
        branch: fn(&mut Self, &Node, Level) -> String,
    ) -> Printed {
        let holds = self.at(&node.operands[0], Level::Or);
        let then = branch(
            self,
            &node.operands[1],
            if self.language == Rust {
                Level::Choice
            } else {
                Level::Or
            },
        );
        let otherwise = branch(self, &node.operands[2], Level::Choice);
        Level::Choice.of(match self.language {
            Cpp => format!("{holds} ? {then} : {otherwise}"),
            Python => format!("{then} if {holds} else {otherwise}"),
            Rust if node.operands[2].head == Head::If => {
                format!("if {holds} {{ {then} }} else {otherwise}")
            }
            Rust => format!("if {holds} {{ {then} }} else {{ {otherwise} }}"),
        })
    }

    /// As the key of a map.
    fn key(&mut self, key: &Node) -> String {
        match (self.language, &key.shape) {
            (Rust, _) => self.reference(key),
            (Python, Shape::List(item, _)) if !item.has(&|own| matches!(own, Shape::List(..))) => {
                format!("tuple({})", self.at(key, Level::Choice))
            }
            (Python, shape) if shape.has(&|own| matches!(own, Shape::List(..))) => {
                format!("frozen({})", self.at(key, Level::Choice))
            }
            _ => self.at(key, Level::Choice),
        }
    }

    fn index(&mut self, [list, place]: [&Node; 2]) -> String {
        let whole = self.at(list, Level::Atom);
        match (self.language, place.place_from_end(list)) {
            _ if matches!(list.shape, Shape::Map(_)) => format!("{whole}[{}]", self.key(place)),
            (Python, Some(back)) => format!("{whole}[-{back}]"),
            (Cpp, Some(1)) if !list.shape.is_textual() => format!("{whole}.back()"),
            (Rust, _) if place.number().is_none_or(|own| own < 0) => {
                format!("{whole}[{} as usize]", self.typed(place, Level::Atom))
            }
            _ => format!("{whole}[{}]", self.at(place, Level::Choice)),
        }
    }

    fn member(&mut self, record: &Node, place: usize) -> String {
        let whole = self.at(record, Level::Atom);
        let is_last = place + 1 == record.shape.parts().len();
        match self.language {
            Cpp => format!(
                "{whole}{}{}",
                ".second".repeat(place),
                if is_last { "" } else { ".first" }
            ),
            Python => format!("{whole}[{place}]"),
            Rust => format!("{whole}.{place}"),
        }
    }

    fn collection(&mut self, node: &Node) -> String {
        let is_typed =
            |place: usize| node.head == Head::Record || self.language == Rust && place == 0;
        let typed = Vec::from_iter((0..node.operands.len()).map(is_typed));
        let item = |(own, is_typed): (&Node, bool)| {
            if is_typed {
                self.typed(own, Level::Choice)
            } else {
                self.value(own, Level::Choice)
            }
        };
        let items = Vec::from_iter(node.operands.iter().zip(typed).map(item));
        match (&node.head, self.language) {
            (Head::Record, Cpp) => items
                .into_iter()
                .rev()
                .reduce(|rest, first| format!("make_pair({first}, {rest})"))
                .unwrap_or_default(),
            (Head::Record, _) => format!("({})", items.join(", ")),
            (_, Cpp) if items.len() == 1 => {
                format!("{}(1, {})", self.type_of(&node.shape), items[0])
            }
            (_, Cpp) => format!(
                "list_of{}({})",
                &self.type_of(&node.shape)["vector".len()..],
                items.join(", ")
            ),
            (_, Python) => format!("[{}]", items.join(", ")),
            (_, Rust) => format!("vec![{}]", items.join(", ")),
        }
    }

    fn cast(&mut self, node: &Node) -> Printed {
        match (self.language, node.shape.is_numeric()) {
            (Cpp, true) | (Python, false) => self.code(&node.operands[0]),
            (Python, true) => self.call("int", &node.operands),
            (Rust, true) => self.call(&format!("{}::from", self.integer()), &node.operands),
            (_, false) => self.call("text_of", &node.operands),
        }
    }

    fn own_call(&mut self, function: usize, operands: &[Node]) -> Printed {
        let mut arguments = Vec::from_iter(operands.iter().map(|own| self.argument(own)));
        if self.language == Rust {
            arguments.extend(self.passed_on(function));
        }
        Level::Atom.of(format!(
            "{}({})",
            self.functions[&function],
            joined(arguments, ", ")
        ))
    }

    fn code(&mut self, node: &Node) -> Printed {
        let language = self.language;
        let operands = &node.operands;
        let pair = || [&operands[0], &operands[1]];
        Level::Atom.of(match &node.head {
            Head::Number(number) => return self.number(number),
            Head::Truth(truth) if language == Python => {
                if *truth { "True" } else { "False" }.to_owned()
            }
            Head::Truth(truth) => truth.to_string(),
            Head::Text(text) => self.text(text, &node.shape),
            Head::Endless => "INF".to_owned(),
            Head::Var(var) => self.variables[var].clone(),
            Head::Arithmetic(op) => return self.arithmetic(*op, pair()),
            Head::Compare(comparison) => return self.comparison(*comparison, pair()),
            Head::Not if language == Python => {
                return Level::Not.of(format!("not {}", self.at(&operands[0], Level::Not)));
            }
            Head::Not => return Level::Sign.of(format!("!{}", self.at(&operands[0], Level::Sign))),
            Head::And | Head::Or => return self.logic(node),
            Head::If => return self.choice(node, Writer::value),
            Head::Cast => return self.cast(node),
            Head::List | Head::Record => self.collection(node),
            Head::Member(place) => self.member(&operands[0], *place),
            Head::Index => self.index(pair()),
            Head::Len if language == Cpp => {
                return Level::Sign.of(format!(
                    "({}){}.size()",
                    self.integer(),
                    self.at(&operands[0], Level::Atom)
                ));
            }
            Head::Len => return self.call("len", operands),
            Head::Has => {
                let [map, key] = [self.at(&operands[0], Level::Atom), self.key(&operands[1])];
                return language.pick([
                    Level::Atom.of(format!("{map}.count({key})")),
                    Level::Comparison.of(format!("{key} in {map}")),
                    Level::Atom.of(format!("{map}.contains_key({key})")),
                ]);
            }
            Head::Helper(name) => {
                return match language {
                    Cpp => self.cpp_helper(name, node),
                    Python => self.python_helper(name, node),
                    Rust => self.rust_helper(name, node),
                };
            }
            Head::Call(function) => return self.own_call(*function, operands),
            Head::Gather(gather) => self.scoped(|this| this.comprehension(*gather, node)),
            Head::Read if node.shape.is_numeric() => language
                .pick(["", "int(words.pop())", "read_number(words.next())"])
                .to_owned(),
            Head::Read => language
                .pick(["", "words.pop()", "text(words.next().unwrap())"])
                .to_owned(),
            Head::HasMore => language
                .pick(["!(cin >> ws).eof()", "words", "words.peek().is_some()"])
                .to_owned(),
            _ => self.empty(&node.shape),
        })
    }
}
