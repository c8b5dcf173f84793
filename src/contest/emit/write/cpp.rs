//! The expressions and statements that are particular to C++.

use super::Writer;
use super::literals::Purpose;
use crate::contest::emit::Language;
use crate::contest::emit::node::{Head, Node, Var};
use crate::contest::emit::shape::Shape;
use crate::rules::{Level, Op, Printed, joined};

impl Node {
    pub(super) fn is_read(&self) -> bool {
        matches!(self.head, Head::Let(_)) && self.operands[0].head == Head::Read
    }
}

impl Writer<'_> {
    pub(super) fn cpp_helper(&mut self, name: &str, node: &Node) -> Printed {
        let operands = &node.operands;
        let is_literal = |own: &Node| {
            own.is_narrow(Language::Cpp) || matches!(own.head, Head::Number(_) | Head::If)
        };
        match name {
            "min" | "max" if node.shape.is_numeric() && operands.iter().any(is_literal) => {
                self.call(&format!("{name}<{}>", self.integer()), operands)
            }
            "abs" => self.call("magnitude", operands),
            "ord" | "chr" | "filled" => self.call(&self.type_of(&node.shape), operands),
            "has_piece" => {
                let [text, piece] = [
                    self.at(&operands[0], Level::Atom),
                    self.at(&operands[1], Level::Choice),
                ];
                Level::Comparison.of(format!("{text}.find({piece}) != string::npos"))
            }
            _ => self.call(name, operands),
        }
    }

    pub(super) fn counting(&mut self, var: Var, [first, end]: [&Node; 2]) -> String {
        let first = self.at(first, Level::Choice);
        let is_inclusive =
            end.head == Head::Arithmetic(Op::Add) && end.operands[1].number() == Some(1);
        let bound = match is_inclusive {
            true => format!("<= {}", self.at(&end.operands[0], Level::Sum)),
            false => format!("< {}", self.at(end, Level::Sum)),
        };
        let name = self.declare(var);
        format!(
            "({} {name} = {first}; {name} {bound}; {name}++)",
            self.integer()
        )
    }

    /// What follows the name in a declaration.
    fn initialiser(&mut self, value: &Node) -> String {
        match &value.head {
            Head::Empty if !value.shape.is_small() => String::new(),
            Head::Helper("filled")
                if value.operands[1].head == Head::Empty && value.operands[0].var().is_some() =>
            {
                format!("({})", self.at(&value.operands[0], Level::Choice))
            }
            Head::Helper("filled") => self.call("", &value.operands).at(Level::Atom),
            Head::List if value.operands.len() == 1 => {
                format!("(1, {})", self.at(&value.operands[0], Level::Choice))
            }
            _ => format!(" = {}", self.at(value, Level::Choice)),
        }
    }

    pub(super) fn cpp_let(&mut self, var: Var, value: &Node) -> String {
        if self.globals.contains(&var) {
            let name = self.declare(var);
            return match (&value.head, &value.shape) {
                (Head::Empty, Shape::List(..) | Shape::Map(_)) => format!("{name}.clear()"),
                (Head::Helper("filled"), _) => self
                    .call(&format!("{name}.assign"), &value.operands)
                    .at(Level::Atom),
                _ => format!("{name} = {}", self.at(value, Level::Choice)),
            };
        }
        let first = self.initialiser(value);
        let own = self.type_of(self.shape(var));
        match self.may_refer(var, value) {
            true => format!("const {own} &{}{first}", self.declare(var)),
            false => format!("{own} {}{first}", self.declare(var)),
        }
    }

    /// The declarations of some variables, and last the line that reads them.
    pub(super) fn reads(&mut self, statements: &[Node]) -> Vec<String> {
        let vars = Vec::from_iter(statements.iter().map(|own| own.head.binds()[0]));
        let names = Vec::from_iter(vars.iter().map(|&var| self.declare(var)));
        let locals = Vec::from_iter(vars.iter().filter(|var| !self.globals.contains(var)));
        let alike = locals.chunk_by(|a, b| self.shape(**a).is_like(self.shape(**b)));
        let declared = |vars: &[&Var]| {
            format!(
                "{} {};",
                self.type_of(self.shape(*vars[0])),
                joined(vars.iter().map(|var| &self.variables[*var]), ", ")
            )
        };
        alike
            .map(declared)
            .chain([format!("cin >> {};", names.join(" >> "))])
            .collect()
    }

    /// Reads, short declarations of numbers and short assignments each share a line with their like.
    pub(super) fn cpp_lines(&mut self, statements: &[Node]) -> Vec<String> {
        let is_short = |own: &Node| {
            own.size() <= 9
                && own.operands.last().is_some_and(|value| {
                    matches!(value.shape, Shape::Number(_)) && value.head != Head::Read
                })
        };
        let is_local = |own: &Node| match own.head {
            Head::Let(var) => {
                !self.globals.contains(&var) && matches!(self.shape(var), Shape::Number(_))
            }
            _ => false,
        };
        let is_plain = |own: &Node| own.head == Head::Assign && own.operands[0].var().is_some();
        let are_alike = |a: &Node, b: &Node| {
            a.is_read() && b.is_read()
                || is_short(a)
                    && is_short(b)
                    && (is_local(a) && is_local(b) || is_plain(a) && is_plain(b))
        };
        let groups = Vec::from_iter(statements.chunk_by(are_alike));
        let mut lines = Vec::new();
        for group in groups {
            if group[0].is_read() {
                lines.extend(self.reads(group));
                continue;
            }
            lines.extend(self.statement(&group[0]));
            for statement in &group[1..] {
                let more = self.statement(statement).concat();
                let more = more
                    .strip_prefix(&format!("{} ", self.integer()))
                    .unwrap_or(&more);
                lines
                    .last_mut()
                    .into_iter()
                    .for_each(|line| *line = format!("{}, {more}", line.trim_end_matches(';')));
            }
        }
        lines
    }

    pub(super) fn cpp_print(&mut self, pieces: &[Node]) -> String {
        let is_text = |own: &Node| matches!(own.head, Head::Text(_));
        let mut written = Vec::new();
        for group in pieces.chunk_by(|a, b| is_text(a) && is_text(b)) {
            let texts = group.iter().filter_map(|own| {
                if let Head::Text(text) = &own.head {
                    Some(&text[..])
                } else {
                    None
                }
            });
            written.push(if is_text(&group[0]) {
                self.quoted(&texts.collect::<String>(), Purpose::Output)
            } else {
                self.piece(&group[0], Level::Sum)
            });
        }
        format!("cout << {}", written.join(" << "))
    }
}
