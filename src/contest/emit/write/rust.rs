//! What is particular to Rust. It has no globals that change, so each function is passed those that it needs.

use super::library::{self, mentions, respelled};
use super::literals::Purpose;
use super::{Writer, indented};
use crate::contest::emit::node::{Head, Node, Var};
use crate::contest::emit::program::MAIN;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Form, Language, Refusal};
use crate::rules::{Level, Printed};

const OPENING: [&str; 3] = [
    "let input = std::io::read_to_string(std::io::stdin()).unwrap();",
    "let mut words = input.split_whitespace().peekable();",
    "let mut out = std::io::BufWriter::new(std::io::stdout());",
];
const DEEP_MAIN: &str = "fn main() {\n    std::thread::Builder::new().stack_size(1 << 27).spawn(solve).unwrap().join().unwrap();\n}";
const IMPORTS: [(&str, &str); 4] = [
    ("max", "std::cmp::max"),
    ("min", "std::cmp::min"),
    ("HashMap", "std::collections::HashMap"),
    ("out", "std::io::Write"),
];

impl Writer<'_> {
    pub(super) fn rust_helper(&mut self, name: &str, node: &Node) -> Printed {
        let operands = &node.operands;
        let [a, b] = [&operands[0], &operands[operands.len().min(2) - 1]];
        let integer = self.integer();
        Level::Atom.of(match name {
            "abs" => return self.call(&format!("{integer}::abs"), operands),
            "drop" => return self.call("dropped", operands),
            "min" | "max" => format!(
                "{name}({}, {})",
                self.value(a, Level::Choice),
                self.value(b, Level::Choice)
            ),
            "least" | "greatest" => format!(
                "{}.iter().{}().unwrap().clone()",
                self.at(a, Level::Atom),
                if name == "least" { "min" } else { "max" }
            ),
            "ord" => format!("({} as {integer})", self.at(a, Level::Atom)),
            "chr" => format!(
                "char::from_u32({} as u32).unwrap()",
                self.at(a, Level::Atom)
            ),
            "str" => format!("text(&{}.to_string())", self.typed(a, Level::Atom)),
            "filled" => format!(
                "vec![{}; {} as usize]",
                self.typed(b, Level::Choice),
                self.typed(a, Level::Atom)
            ),
            "contains" => format!(
                "{}.contains({})",
                self.at(a, Level::Atom),
                self.reference(b)
            ),
            "put" => format!(
                "put({}, {}, {})",
                self.reference(a),
                self.at(b, Level::Choice),
                self.value(&operands[2], Level::Choice)
            ),
            _ => return self.call(name, operands),
        })
    }

    pub(super) fn rust_let(&mut self, var: Var, value: &Node) -> String {
        if self.may_refer(var, value) {
            let value = self.reference(value);
            self.borrowed.push(var);
            return format!("let {} = {value}", self.declare(var));
        }
        let is_empty = value.head == Head::Empty && !value.shape.is_small();
        let text = if is_empty {
            "Default::default()".to_owned()
        } else {
            self.value(value, Level::Choice)
        };
        let is_vague = is_empty || value.is_narrow(Language::Rust);
        let own = if is_vague {
            format!(": {}", self.type_of(self.shape(var)))
        } else {
            String::new()
        };
        let mutable = if self.changed.contains(&var) {
            "mut "
        } else {
            ""
        };
        format!("let {mutable}{}{own} = {text}", self.declare(var))
    }

    pub(super) fn rust_print(&mut self, pieces: &[Node]) -> String {
        let mut format = String::new();
        let mut arguments = String::new();
        for piece in pieces {
            match &piece.head {
                Head::Text(text) if text.is_ascii() && !text.contains(['{', '}']) => format += text,
                _ => {
                    format += "{}";
                    arguments += &format!(", {}", self.piece(piece, Level::Choice));
                }
            }
        }
        let (name, format) = format
            .strip_suffix('\n')
            .map_or(("write", &format[..]), |line| ("writeln", line));
        format!(
            "{name}!(out, {}{arguments}).unwrap()",
            self.quoted(format, Purpose::Output)
        )
    }

    fn changes(&self, function: usize, var: Var) -> bool {
        let mut needed = self.program.needed_by(function).into_iter();
        needed.any(|own| self.program.functions[own].body.changed().contains(&var))
    }

    /// The further arguments of a call.
    pub(super) fn passed_on(&mut self, function: usize) -> Vec<String> {
        let shared = self.program.shared_with(function);
        let passed = |var: Var| match self.changes(function, var) && !self.borrowed.contains(&var) {
            true => format!("&mut {}", self.variables[&var]),
            false => self.argument(&self.program.node(var)),
        };
        shared.into_iter().map(passed).collect()
    }

    fn rust_function(&mut self, function: usize, name: &str, opening: &[&str]) -> String {
        let program = self.program;
        let own = &program.functions[function];
        let shared = if function == MAIN {
            Vec::new()
        } else {
            program.shared_with(function)
        };
        self.borrowed.clear();
        self.scoped(|this| {
            let mut parameters = Vec::new();
            for &var in own.arguments.iter().chain(&shared) {
                let mark = match () {
                    _ if this.shape(var).is_small() => "",
                    _ if this.changes(function, var) => "&mut ",
                    _ => "&",
                };
                this.borrowed.extend((!mark.is_empty()).then_some(var));
                parameters.push(format!(
                    "{}: {mark}{}",
                    this.declare(var),
                    this.type_of(this.shape(var))
                ));
            }
            let mut body = Vec::from_iter(opening.iter().map(|line| (*line).to_owned()));
            body.extend(
                program
                    .constants
                    .iter()
                    .filter(|_| function == MAIN)
                    .flat_map(|own| this.statement(own)),
            );
            body.extend(this.block(&own.body));
            if let Some(last) = body.last_mut()
                && let Some(value) = last
                    .strip_prefix("return ")
                    .and_then(|rest| rest.strip_suffix(';'))
            {
                *last = value.to_owned();
            }
            let result = if opening.is_empty() {
                format!(" -> {}", this.type_of(&own.result))
            } else {
                String::new()
            };
            format!(
                "fn {name}({}){result} {{\n{}\n}}",
                parameters.join(", "),
                indented(&body).join("\n")
            )
        })
    }

    /// The type that LeetCode would give a value, and the value turned from that type or into it.
    fn crossing(&self, shape: &Shape, value: &str) -> Coded<(String, [String; 2])> {
        Ok(match shape {
            Shape::Number(range) => {
                let outer = if range.fits(32) { "i32" } else { "i64" };
                (
                    outer.to_owned(),
                    [self.integer(), outer].map(|to| format!("{value} as {to}")),
                )
            }
            Shape::Truth => ("bool".to_owned(), [value.to_owned(), value.to_owned()]),
            Shape::Text(_) => (
                "String".to_owned(),
                [
                    format!("text(&{value})"),
                    format!("String::from_iter({value})"),
                ],
            ),
            Shape::List(item, _) => {
                let (outer, items) = self.crossing(item, "x")?;
                (
                    format!("Vec<{outer}>"),
                    items.map(|item| {
                        format!("{value}.into_iter().map(|x| {item}).collect::<Vec<_>>()")
                    }),
                )
            }
            _ => return Err(Refusal::MixedTypes),
        })
    }

    fn rust_solution(&self, name: &str) -> Coded<String> {
        let main = &self.program.functions[MAIN];
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for var in &main.arguments {
            let (outer, [inner, _]) = self.crossing(self.shape(*var), &self.variables[var])?;
            parameters.push(format!("{}: {outer}", self.variables[var]));
            arguments.push(if self.shape(*var).is_small() {
                inner
            } else {
                format!("&{inner}")
            });
        }
        let (result, [_, call]) = self.crossing(
            &main.result,
            &format!("{}({})", self.functions[&MAIN], arguments.join(", ")),
        )?;
        Ok(format!(
            "impl Solution {{\n    pub fn {name}({}) -> {result} {{\n        {call}\n    }}\n}}",
            parameters.join(", ")
        ))
    }

    pub(super) fn rust(&mut self) -> Coded<String> {
        let mut paragraphs = Vec::new();
        for function in self.helpers() {
            paragraphs.push(self.rust_function(function, &self.functions[&function].clone(), &[]));
        }
        match self.form {
            Form::Function(name) => {
                paragraphs.push(self.rust_function(MAIN, &self.functions[&MAIN].clone(), &[]));
                paragraphs.push(self.rust_solution(name)?);
            }
            Form::Program if self.has_recursion() => paragraphs.extend([
                self.rust_function(MAIN, "solve", &OPENING),
                DEEP_MAIN.to_owned(),
            ]),
            Form::Program => paragraphs.push(self.rust_function(MAIN, "main", &OPENING)),
        }
        let needed = library::needed_by(&paragraphs.join("\n"), Language::Rust);
        let code = needed
            .iter()
            .map(|helper| respelled(helper, "i64", self.integer()))
            .chain(paragraphs)
            .collect::<Vec<_>>()
            .join("\n\n");
        let imports = IMPORTS.iter().filter(|(word, _)| mentions(&code, word));
        Ok(format!(
            "{}\n{code}\n",
            String::from_iter(imports.map(|(_, path)| format!("use {path};\n")))
        ))
    }
}
