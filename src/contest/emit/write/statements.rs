//! Statements, as lines.

use super::literals::Purpose;
use super::{Writer, indented};
use crate::contest::emit::Language::{Cpp, Python, Rust};
use crate::contest::emit::node::{Head, Node, Var};
use crate::contest::emit::shape::Shape;
use crate::rules::{Level, Op};

/// A short body stays on the line that opens it.
const WIDTH: usize = 100;

impl Node {
    /// Whether it names a value that is kept somewhere.
    pub(super) fn is_place(&self) -> bool {
        matches!(self.head, Head::Var(_) | Head::Index | Head::Member(_))
    }
}

impl Writer<'_> {
    fn ended(&self, text: String) -> String {
        text + self.language.pick([";", "", ";"])
    }

    /// A piece of the output.
    pub(super) fn piece(&mut self, node: &Node, least: Level) -> String {
        match &node.head {
            Head::Text(text) => self.quoted(text, Purpose::Output),
            Head::If if node.is_wording() => self.choice(node, Writer::piece).at(least),
            _ if self.language == Rust && node.shape.is_textual() => {
                format!("String::from_iter({}.iter())", self.at(node, Level::Atom))
            }
            _ if self.language == Rust => self.typed(node, least),
            _ => self.at(node, least),
        }
    }

    /// Whether a variable may refer to a value in place of a copy.
    pub(super) fn may_refer(&self, var: Var, value: &Node) -> bool {
        let is_fixed = |var: Var| !var.changes && !self.changed.contains(&var);
        !value.shape.is_small()
            && value.root().is_some_and(is_fixed)
            && is_fixed(var)
            && !self.globals.contains(&var)
    }

    fn assignment(&mut self, [place, value]: [&Node; 2]) -> String {
        if self.language == Rust
            && place.head == Head::Index
            && matches!(place.operands[0].shape, Shape::Map(_))
        {
            let [map, key] = [
                self.at(&place.operands[0], Level::Atom),
                self.value(&place.operands[1], Level::Choice),
            ];
            return format!("{map}.insert({key}, {})", self.value(value, Level::Choice));
        }
        let target = self.at(place, Level::Choice);
        match value.head {
            Head::Read if self.is_cpp() => format!("cin >> {target}"),
            Head::Arithmetic(op @ (Op::Add | Op::Sub | Op::Xor | Op::Or | Op::Mul))
                if value.operands[0].is_same(place) =>
            {
                format!(
                    "{target} {}= {}",
                    op.symbol(),
                    self.at(&value.operands[1], Level::Choice)
                )
            }
            _ => format!("{target} = {}", self.value(value, Level::Choice)),
        }
    }

    /// A head and its body. A C++ body of one short line needs no braces, unless an `else` follows.
    fn nested(&self, head: String, body: Vec<String>, is_closed: bool) -> Vec<String> {
        let is_simple = |line: &String| {
            line.ends_with(';') && !line.starts_with("for ") && head.len() + line.len() < WIDTH
        };
        match (self.language, &body[..]) {
            (Cpp, [only]) if is_closed && is_simple(only) => vec![format!("{head} {only}")],
            (Python, []) => vec![format!("{head}:"), "    pass".to_owned()],
            (Python, _) => [vec![format!("{head}:")], indented(&body)].concat(),
            _ => [
                vec![format!("{head} {{")],
                indented(&body),
                vec!["}".to_owned()],
            ]
            .concat(),
        }
    }

    fn test(&mut self, word: &str, condition: &Node) -> String {
        let holds = self.at(condition, Level::Choice);
        if self.is_cpp() {
            format!("{word} ({holds})")
        } else {
            format!("{word} {holds}")
        }
    }

    fn when(&mut self, word: &str, node: &Node) -> Vec<String> {
        let head = self.test(word, &node.operands[0]);
        let then = self.block(&node.operands[1]);
        let otherwise = &node.operands[2];
        let mut lines = self.nested(head, then, otherwise.operands.is_empty());
        let word = self.language.pick(["} else", "else", "} else"]);
        let later = match &otherwise.operands[..] {
            [] => return lines,
            [only] if only.head == Head::When && !self.is_cpp() => {
                self.when(self.language.pick(["", "elif", "} else if"]), only)
            }
            _ => {
                let body = self.block(otherwise);
                self.nested(word.to_owned(), body, false)
            }
        };
        lines.pop_if(|_| self.language != Python);
        [lines, later].concat()
    }

    /// What follows `for`.
    pub(super) fn loop_head(&mut self, vars: &[Var], source: &Node) -> String {
        let operands = &source.operands;
        let list = match (&source.head, self.language) {
            (Head::Range, Cpp) => return self.counting(vars[0], [&operands[0], &operands[1]]),
            (Head::Range, Python) => self
                .call(
                    "range",
                    &operands[usize::from(operands[0].number() == Some(0))..],
                )
                .at(Level::Atom),
            (Head::Range, Rust) => {
                let is_typed = operands[1].is_narrow(Rust);
                let first = if is_typed {
                    self.typed(&operands[0], Level::Sum)
                } else {
                    self.at(&operands[0], Level::Sum)
                };
                format!("{first}..{}", self.at(&operands[1], Level::Sum))
            }
            (Head::Enumerate, _) => self.call("enumerate", operands).at(Level::Atom),
            (Head::Zip, _) => self.call("zip", operands).at(Level::Atom),
            (_, Rust) => format!("{}.iter()", self.at(source, Level::Atom)),
            _ => self.at(source, Level::Or),
        };
        let names = Vec::from_iter(vars.iter().map(|&var| self.declare(var)));
        let is_iterated = self.language == Rust && source.head != Head::Range;
        let is_small = self.shape(vars[0]).is_small();
        self.borrowed
            .extend((is_iterated && !is_small).then_some(vars[0]));
        format!(
            "{}{} in {list}",
            if is_iterated && is_small { "&" } else { "" },
            names.join(", ")
        )
    }

    fn looped(&mut self, vars: &[Var], [source, body]: [&Node; 2]) -> Vec<String> {
        let head = self.loop_head(vars, source);
        let body = self.block(body);
        let head = if self.language != Cpp
            && !body
                .iter()
                .any(|line| super::library::mentions(line, &self.variables[&vars[0]]))
            && source.head == Head::Range
        {
            head.replacen(&self.variables[&vars[0]], "_", 1)
        } else {
            head
        };
        self.nested(format!("for {head}"), body, true)
    }

    fn repeated(&mut self, [condition, body]: [&Node; 2]) -> Vec<String> {
        let reads = body.operands.iter().take_while(|own| own.is_read()).count();
        if self.is_cpp() && condition.head == Head::HasMore && reads > 0 {
            let mut lines = self.reads(&body.operands[..reads]);
            let reading = lines.pop().unwrap_or_default();
            let rest = self.block(&Node::block(body.operands[reads..].to_vec()));
            return [
                lines,
                self.nested(
                    format!("while ({})", reading.trim_end_matches(';')),
                    rest,
                    true,
                ),
            ]
            .concat();
        }
        let head = match (&condition.head, self.language) {
            (Head::Truth(true), Rust) => "loop".to_owned(),
            _ => self.test("while", condition),
        };
        let body = self.block(body);
        self.nested(head, body, true)
    }

    fn returned(&mut self, value: &Node) -> String {
        let is_own = value
            .var()
            .is_some_and(|var| !self.borrowed.contains(&var) && !self.globals.contains(&var));
        format!(
            "return {}",
            if is_own {
                self.at(value, Level::Choice)
            } else {
                self.value(value, Level::Choice)
            }
        )
    }

    pub(super) fn statement(&mut self, node: &Node) -> Vec<String> {
        let language = self.language;
        let operands = &node.operands;
        let pair = || [&operands[0], &operands[1]];
        let line = match &node.head {
            Head::When => return self.when("if", node),
            Head::For(vars) => return self.scoped(|this| this.looped(vars, pair())),
            Head::While => return self.repeated(pair()),
            Head::Let(var) if language == Rust => self.rust_let(*var, &operands[0]),
            Head::Let(var) if language == Cpp => self.cpp_let(*var, &operands[0]),
            Head::Let(var) => {
                let value = self.at(&operands[0], Level::Choice);
                format!("{} = {value}", self.declare(*var))
            }
            Head::Assign => self.assignment(pair()),
            Head::Push => {
                let list = self.at(&operands[0], Level::Atom);
                format!(
                    "{list}.{}({})",
                    language.pick(["push_back", "append", "push"]),
                    self.value(&operands[1], Level::Choice)
                )
            }
            Head::Pop => format!(
                "{}.{}()",
                self.at(&operands[0], Level::Atom),
                language.pick(["pop_back", "pop", "pop"])
            ),
            Head::Return => self.returned(&operands[0]),
            Head::PrintRow => format!("print(*{})", self.at(&operands[0], Level::Atom)),
            Head::Print if language == Cpp => self.cpp_print(operands),
            Head::Print if language == Python => self.python_print(operands),
            Head::Print => self.rust_print(operands),
            _ => "break".to_owned(),
        };
        vec![self.ended(line)]
    }

    pub(super) fn block(&mut self, block: &Node) -> Vec<String> {
        self.scoped(|this| match this.language {
            Cpp => this.cpp_lines(&block.operands),
            _ => block
                .operands
                .iter()
                .flat_map(|statement| this.statement(statement))
                .collect(),
        })
    }
}
