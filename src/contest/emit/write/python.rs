//! What is particular to Python. The code runs on Python 3.8.

use super::library::{self, mentions};
use super::{Letters, Writer, indented};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::program::MAIN;
use crate::contest::emit::{Form, Language};
use crate::rules::{Level, Printed, joined};

const DEEP_MAIN: &str = "sys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 27)\nthreading.Thread(target=main).start()";

impl Writer<'_> {
    fn infix(&mut self, level: Level, symbol: &str, operands: [(&Node, Level); 2]) -> Printed {
        let [a, b] = operands.map(|(own, least)| self.at(own, least));
        level.of(format!("{a} {symbol} {b}"))
    }

    fn python_slice(&mut self, [list, start, stop]: [&Node; 3]) -> String {
        let is_end = stop.head == Head::Len && stop.operands[0].is_same(list);
        let start = if start.number() == Some(0) {
            String::new()
        } else {
            self.at(start, Level::Or)
        };
        let stop = if is_end {
            String::new()
        } else {
            self.at(stop, Level::Or)
        };
        format!("{}[{start}:{stop}]", self.at(list, Level::Atom))
    }

    pub(super) fn python_helper(&mut self, name: &str, node: &Node) -> Printed {
        let operands = &node.operands;
        let [a, b] = [&operands[0], &operands[operands.len().min(2) - 1]];
        Level::Atom.of(match name {
            "floor_div" => {
                return self.infix(
                    Level::Product,
                    "//",
                    [(a, Level::Product), (b, Level::Sign)],
                );
            }
            "floor_mod" => {
                return self.infix(Level::Product, "%", [(a, Level::Product), (b, Level::Sign)]);
            }
            "repeated" => {
                return self.infix(Level::Product, "*", [(a, Level::Product), (b, Level::Sign)]);
            }
            "power" => return self.infix(Level::Power, "**", [(a, Level::Atom), (b, Level::Atom)]),
            "joined" => return self.infix(Level::Sum, "+", [(a, Level::Sum), (b, Level::Sum)]),
            "contains" | "has_piece" => {
                return self.infix(
                    Level::Comparison,
                    "in",
                    [(b, Level::Bits), (a, Level::Bits)],
                );
            }
            "filled" => {
                return Level::Product.of(format!(
                    "[{}] * {}",
                    self.at(b, Level::Choice),
                    self.at(a, Level::Sign)
                ));
            }
            "least" => return self.call("min", operands),
            "greatest" => return self.call("max", operands),
            "popcount" => format!("bin({}).count(\"1\")", self.at(a, Level::Choice)),
            "bit_length" => format!("int.bit_length({})", self.at(a, Level::Choice)),
            "reversed" => format!("{}[::-1]", self.at(a, Level::Atom)),
            "every" => format!("{}[::{}]", self.at(a, Level::Atom), self.at(b, Level::Or)),
            "slice" => self.python_slice([a, b, &operands[2]]),
            _ => return self.call(name, operands),
        })
    }

    /// Adds the clauses of some statements, and gives what they yield.
    fn python_clauses<'a>(
        &mut self,
        block: &'a Node,
        clauses: &mut Vec<String>,
    ) -> Option<&'a Node> {
        for statement in &block.operands {
            let operands = &statement.operands;
            match &statement.head {
                Head::Let(var) => {
                    let value = self.at(&operands[0], Level::Choice);
                    clauses.push(format!("for {} in [{value}]", self.declare(*var)));
                }
                Head::For(vars) => {
                    let head = self.loop_head(vars, &operands[0]);
                    let is_unread =
                        operands[0].head == Head::Range && operands[1].uses(vars[0]) == 0;
                    clauses.push(format!(
                        "for {}",
                        if is_unread {
                            head.replacen(&self.variables[&vars[0]], "_", 1)
                        } else {
                            head
                        }
                    ));
                    return self.python_clauses(&operands[1], clauses);
                }
                Head::When => {
                    clauses.extend(clauses.is_empty().then(|| "for _ in [0]".to_owned()));
                    clauses.push(format!("if {}", self.at(&operands[0], Level::Or)));
                    return self.python_clauses(&operands[1], clauses);
                }
                _ => return operands.first(),
            }
        }
        None
    }

    pub(super) fn comprehension(&mut self, gather: Gather, node: &Node) -> String {
        let mut clauses = Vec::new();
        let item = self.python_clauses(&node.operands[0], &mut clauses);
        let item = item.map(|item| {
            if gather == Gather::Sum {
                self.counted(item)
            } else {
                item
            }
        });
        let item = item
            .map(|item| self.at(item, Level::Choice))
            .unwrap_or_default();
        let whole = match &clauses[..] {
            [] => Some(format!("[{item}]")),
            [only] => only
                .strip_prefix(&format!("for {item} in "))
                .map(str::to_owned),
            _ => None,
        };
        let each = format!("{item} {}", clauses.join(" "));
        let alone = whole.clone().unwrap_or_else(|| each.clone());
        let beside = whole.clone().unwrap_or_else(|| format!("({each})"));
        let name = [
            "list",
            "\"\".join",
            "sum",
            "xor_of",
            "min",
            "max",
            "any",
            "all",
        ][gather as usize];
        match gather {
            Gather::List if whole.is_none() => format!("[{each}]"),
            Gather::Join if !node.shape.is_textual() => format!("sum({beside}, [])"),
            Gather::Min | Gather::Max if !node.surely_yields() => {
                format!("{name}({beside}, default=0)")
            }
            _ => format!("{name}({alone})"),
        }
    }

    pub(super) fn python_print(&mut self, pieces: &[Node]) -> String {
        let pieces = &pieces[..pieces.len() - 1];
        let is_space = |own: &Node| own.head == Head::Text(" ".to_owned());
        let is_spaced = pieces.len() % 2 == 1 && pieces.iter().skip(1).step_by(2).all(is_space);
        let words = Vec::from_iter(
            pieces
                .iter()
                .step_by(1 + usize::from(is_spaced))
                .map(|own| self.piece(own, Level::Choice)),
        );
        format!(
            "print({})",
            joined(
                words
                    .into_iter()
                    .chain((!is_spaced).then(|| "sep=\"\"".to_owned())),
                ", "
            )
        )
    }

    /// `opening` are lines before its own.
    fn python_function(&mut self, function: usize, name: &str, opening: Vec<String>) -> String {
        self.scoped(|this| {
            let own = &this.program.functions[function];
            let parameters = Vec::from_iter(own.arguments.iter().map(|&var| this.declare(var)));
            let body = [opening, this.block(&own.body)].concat();
            format!(
                "def {name}({}):\n{}",
                parameters.join(", "),
                indented(&body).join("\n")
            )
        })
    }

    /// The first function, and what runs it.
    fn python_main(&mut self) -> [String; 2] {
        let set = self
            .globals
            .iter()
            .filter(|&&var| !self.program.is_constant(var));
        let set = Vec::from_iter(set.map(|var| self.variables[var].clone()));
        let mut opening =
            Vec::from_iter((!set.is_empty()).then(|| format!("global {}", set.join(", "))));
        if let Form::Function(name) = self.form {
            let own = self.functions[&MAIN].clone();
            opening.extend(
                self.has_recursion()
                    .then(|| "sys.setrecursionlimit(10**6)".to_owned()),
            );
            let function = self.python_function(MAIN, &own, opening);
            let arguments = joined(
                self.program.functions[MAIN]
                    .arguments
                    .iter()
                    .map(|var| &self.variables[var]),
                ", ",
            );
            return [
                function,
                format!(
                    "class Solution:\n    def {name}(self, {arguments}):\n        return {own}({arguments})"
                ),
            ];
        }
        let mut is_ascii = self.letters == Letters::Ascii;
        self.program.visit(&mut |node| {
            is_ascii &= !matches!(&node.head, Head::Text(text) if !text.is_ascii())
        });
        opening
            .extend((!is_ascii).then(|| "sys.stdout.reconfigure(encoding=\"utf-8\")".to_owned()));
        opening.push(format!(
            "words = sys.stdin.{}.split()[::-1]",
            if is_ascii {
                "read()"
            } else {
                "buffer.read().decode()"
            }
        ));
        [
            self.python_function(MAIN, "main", opening),
            if self.has_recursion() {
                DEEP_MAIN
            } else {
                "main()"
            }
            .to_owned(),
        ]
    }

    pub(super) fn python(&mut self) -> String {
        let constants = Vec::from_iter(
            self.program
                .constants
                .iter()
                .flat_map(|own| self.statement(own)),
        );
        let mut paragraphs = Vec::from_iter((!constants.is_empty()).then(|| constants.join("\n")));
        for function in self.helpers() {
            paragraphs.push(self.python_function(
                function,
                &self.functions[&function].clone(),
                Vec::new(),
            ));
        }
        paragraphs.extend(self.python_main());
        let code = [
            library::needed_by(&paragraphs.join("\n"), Language::Python),
            paragraphs,
        ]
        .concat()
        .join("\n\n\n");
        let mentioned = |words: [&'static str; 2]| {
            Vec::from_iter(words.into_iter().filter(|word| mentions(&code, word)))
        };
        let mut imports = Vec::from_iter(
            mentioned(["sys", "threading"])
                .into_iter()
                .map(|module| format!("import {module}\n")),
        );
        let maths = mentioned(["gcd", "isqrt"]);
        imports.extend(
            (!maths.is_empty()).then(|| format!("from math import {}\n", maths.join(", "))),
        );
        format!("{}\n\n{code}\n", imports.concat())
    }
}
