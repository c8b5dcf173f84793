//! A whole C++ file: its headers, helpers, globals and functions. It builds as C++98.

use super::library::{self, mentions, respelled};
use super::{Letters, Width, Writer, indented};
use crate::contest::emit::node::{Head, Node, Var};
use crate::contest::emit::program::MAIN;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Form, Language, Refusal};
use crate::rules::{Level, joined};

/// Reading and writing wide integers, and then wide strings.
const STREAMS: &str = include_str!("../library/streams.cpp");

const HEADERS: [(&str, &[&str]); 7] = [
    (
        "algorithm",
        &["min", "max", "sort", "find", "min_element", "max_element"],
    ),
    ("cmath", &["sqrt"]),
    ("iostream", &["cin", "cout"]),
    ("map", &["map"]),
    ("string", &["string", "wstring"]),
    ("utility", &["pair", "make_pair"]),
    ("vector", &["vector"]),
];

/// The short names that the standard library has at the top level, and long ones that it has not.
const SHORT_NAMES: [&str; 8] = ["j0", "j1", "jn", "y0", "y1", "yn", "tm", "ws"];
const SAFE_NAMES: [&str; 13] = [
    "adj", "among", "answer", "choices", "grundy", "known", "loses", "memo", "mex", "number",
    "outcome", "score", "table",
];
/// The most items on one line of a table.
const ROW: usize = 24;

/// A function that makes a list of so many items.
fn list_maker(count: usize) -> String {
    let arguments = joined((0..count).map(|at| format!("const T &x{at}")), ", ");
    let items = joined((0..count).map(|at| format!("x{at}")), ", ");
    format!(
        "template <class T> vector<T> list_of({arguments}) {{\n    T items[] = {{{items}}};\n    return vector<T>(items, items + {count});\n}}"
    )
}

impl Writer<'_> {
    fn cpp_signature(&mut self, function: usize) -> String {
        let own = &self.program.functions[function];
        let parameter =
            |&var: &Var| match (self.shape(var).is_small(), self.type_of(self.shape(var))) {
                (true, own) => format!("{own} {}", self.declare(var)),
                (false, own) => format!("const {own} &{}", self.declare(var)),
            };
        let parameters = Vec::from_iter(own.arguments.iter().map(parameter));
        format!(
            "{} {}({})",
            self.type_of(&own.result),
            self.functions[&function],
            parameters.join(", ")
        )
    }

    fn cpp_function(&mut self, function: usize) -> String {
        self.scoped(|this| {
            let head = this.cpp_signature(function);
            match &this.block(&this.program.functions[function].body)[..] {
                [only] if head.len() + only.len() < 110 => format!("{head} {{ {only} }}"),
                lines => format!("{head} {{\n{}\n}}", indented(lines).join("\n")),
            }
        })
    }

    fn cpp_global(&mut self, var: Var) -> String {
        let [name, own] = [self.variables[&var].clone(), self.type_of(self.shape(var))];
        let Some(constant) = self
            .program
            .constants
            .iter()
            .find(|own| own.head == Head::Let(var))
        else {
            return format!("{own} {name};");
        };
        let value = &constant.operands[0];
        if value.head != Head::List {
            return format!("const {own} {name} = {};", self.at(value, Level::Choice));
        }
        let items = Vec::from_iter(
            value
                .operands
                .iter()
                .map(|item| self.at(item, Level::Choice)),
        );
        let rows = joined(items.chunks(ROW).map(|row| row.join(", ")), ",\n    ");
        let array = self.fresh(&format!("{name}_items"));
        let item = self.type_of(&value.shape.item());
        format!(
            "const {item} {array}[] = {{{rows}}};\nconst {own} {name}({array}, {array} + {});",
            items.len()
        )
    }

    /// The type that LeetCode would give a value, and the function that turns such a list into another.
    fn outer_type(&self, shape: &Shape, to: &str) -> Coded<(String, String)> {
        let number = |shape: &Shape| {
            if shape.range().fits(32) {
                "int"
            } else {
                "long long"
            }
        };
        let item = shape.item();
        Ok(match (shape, &item, item.item()) {
            _ if shape.has(&|own| own.is_textual()) && self.letters == Letters::Unicode => {
                return Err(Refusal::WideArgument);
            }
            (Shape::Number(_), ..) => (number(shape).to_owned(), String::new()),
            (Shape::List(..), Shape::Number(_), _) => (
                format!("vector<{}>", number(&item)),
                format!(
                    "converted<{}>",
                    if to.is_empty() { number(&item) } else { to }
                ),
            ),
            (Shape::List(..), Shape::List(..), inner @ Shape::Number(_)) => (
                format!("vector<vector<{}> >", number(&inner)),
                format!(
                    "converted_rows<{}>",
                    if to.is_empty() { number(&inner) } else { to }
                ),
            ),
            _ if shape.has(&|own| matches!(own, Shape::Record(_))) => {
                return Err(Refusal::MixedTypes);
            }
            _ => (self.type_of(shape), String::new()),
        })
    }

    fn solution(&mut self, name: &str, prefix: &str) -> Coded<String> {
        let main = &self.program.functions[MAIN];
        let applied = |function: String, value: String| {
            if function.is_empty() {
                value
            } else {
                format!("{function}({value})")
            }
        };
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for &var in &main.arguments {
            let (outer, conversion) = self.outer_type(self.shape(var), self.integer())?;
            let own = self.variables[&var].clone();
            parameters.push(format!("{outer} {own}"));
            arguments.push(applied(conversion, own));
        }
        let (result, conversion) = self.outer_type(&main.result, "")?;
        let call = applied(
            conversion,
            format!(
                "{prefix}{}({})",
                self.functions[&MAIN],
                arguments.join(", ")
            ),
        );
        Ok(format!(
            "class Solution {{\npublic:\n    {result} {name}({}) {{ return {call}; }}\n}};",
            parameters.join(", ")
        ))
    }

    /// A name may be one that a header has too. Inside a namespace it hides that one.
    fn needs_namespace(&self) -> bool {
        let is_safe = |name: &String| {
            let stem = name
                .trim_start_matches("compute_")
                .trim_end_matches(|c: char| c.is_ascii_digit());
            name.len() <= 2 && !SHORT_NAMES.contains(&&name[..]) || SAFE_NAMES.contains(&stem)
        };
        !self
            .globals
            .iter()
            .map(|var| &self.variables[var])
            .chain(self.functions.values())
            .all(is_safe)
    }

    /// The paragraphs that follow the library's.
    fn cpp_paragraphs(&mut self) -> Coded<Vec<String>> {
        let mut declarations = Vec::from_iter(
            self.globals
                .clone()
                .into_iter()
                .map(|var| self.cpp_global(var)),
        );
        let helpers = self.helpers();
        for (at, &function) in helpers.iter().enumerate() {
            if helpers[..at].iter().any(|&earlier| {
                self.program.functions[earlier]
                    .callees()
                    .contains(&function)
            }) {
                declarations.push(self.scoped(|this| this.cpp_signature(function)) + ";");
            }
        }
        let mut paragraphs =
            Vec::from_iter((!declarations.is_empty()).then(|| declarations.join("\n")));
        paragraphs.extend(
            helpers
                .into_iter()
                .map(|function| self.cpp_function(function)),
        );
        let is_wrapped = self.needs_namespace();
        let last = match self.form {
            Form::Function(name) => {
                paragraphs.push(self.cpp_function(MAIN));
                Some(self.solution(name, if is_wrapped { "game::" } else { "" })?)
            }
            Form::Program => {
                let mut main = self.program.functions[MAIN].body.clone();
                // A global is empty to begin with.
                main.operands.retain(|own| match own.head {
                    Head::Let(var) => {
                        !self.globals.contains(&var) || own.operands[0].head != Head::Empty
                    }
                    _ => true,
                });
                let body = [
                    vec!["ios::sync_with_stdio(false), cin.tie(0);".to_owned()],
                    self.block(&main),
                ]
                .concat();
                paragraphs.push(format!(
                    "{} {{\n{}\n}}",
                    if is_wrapped {
                        "void solve()"
                    } else {
                        "int main()"
                    },
                    indented(&body).join("\n")
                ));
                is_wrapped.then(|| "int main() { game::solve(); }".to_owned())
            }
        };
        if is_wrapped {
            paragraphs = vec![format!(
                "namespace game {{\n{}\n}}",
                paragraphs.join("\n\n")
            )];
        }
        Ok(paragraphs.into_iter().chain(last).collect())
    }

    fn cpp_library(&self, code: &str) -> Vec<String> {
        let mut needed = library::needed_by(code, Language::Cpp);
        for helper in &mut needed {
            *helper = respelled(helper, "ll", self.integer());
            if self.letters == Letters::Unicode {
                *helper = respelled(&respelled(helper, "string", "wstring"), "char", "wchar_t");
            }
        }
        let mut counts = Vec::new();
        let mut count = |node: &Node| {
            counts.extend(
                (node.head == Head::List && node.operands.len() > 1).then_some(node.operands.len()),
            )
        };
        self.program
            .needed_by(MAIN)
            .into_iter()
            .for_each(|own| self.program.functions[own].body.visit(&mut count));
        for constant in self.program.constants.iter().map(|own| &own.operands[0]) {
            constant
                .operands
                .iter()
                .for_each(|item| item.visit(&mut count));
        }
        counts.sort_unstable();
        counts.dedup();
        let streamed = |head: Head, is_textual: bool| {
            let mut is_there = false;
            self.program.visit(&mut |node| {
                let values = if head == Head::Print {
                    &node.operands[..]
                } else {
                    std::slice::from_ref(node)
                };
                is_there |= node.head == head
                    && values
                        .iter()
                        .any(|own| own.shape.is_textual() == is_textual && !own.is_wording());
            });
            is_there
                && if is_textual {
                    self.letters == Letters::Unicode
                } else {
                    self.width == Width::Wide
                }
        };
        let uses = [
            (Head::Read, false),
            (Head::Print, false),
            (Head::Read, true),
            (Head::Print, true),
        ];
        let streams = STREAMS
            .trim_end()
            .split("\n\n")
            .zip(uses)
            .filter(|(_, (head, is_textual))| streamed(head.clone(), *is_textual));
        streams
            .map(|(text, _)| text.to_owned())
            .chain(counts.into_iter().map(list_maker))
            .chain(needed)
            .collect()
    }

    pub(super) fn cpp(&mut self) -> Coded<String> {
        let own = self.cpp_paragraphs()?;
        let paragraphs = [self.cpp_library(&own.join("\n")), own].concat();
        // Functions of one line stand together.
        let groups = paragraphs.chunk_by(|a, b| !a.contains('\n') && !b.contains('\n'));
        let code = joined(groups.map(|group| group.join("\n")), "\n\n");
        let headers = HEADERS
            .iter()
            .filter(|(_, words)| words.iter().any(|word| mentions(&code, word)));
        let mut head = Vec::from_iter(headers.map(|(header, _)| format!("#include <{header}>")));
        head.extend((!head.is_empty()).then(|| "using namespace std;".to_owned()));
        head.push(match self.width {
            Width::Long => "typedef long long ll;".to_owned(),
            Width::Wide => "__extension__ typedef __int128 i128;".to_owned(),
        });
        Ok(format!("{}\n\n{code}\n", head.join("\n")))
    }
}
