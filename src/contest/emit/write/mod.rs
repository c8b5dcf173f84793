//! From a program's tree to its text.

mod cpp;
mod cpp_file;
mod expressions;
mod library;
mod literals;
mod names;
mod python;
mod rust;
mod statements;

pub(super) use literals::comment;

use hashbrown::HashMap;

use super::node::{Head, Node, Var};
use super::program::{MAIN, Program};
use super::shape::Shape;
use super::{Coded, Form, Language, Refusal};
use crate::rules::joined;

/// The bits of a program's integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Long,
    Wide,
}

/// What the strings of a C++ program hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Letters {
    Ascii,
    Unicode,
}

struct Writer<'a> {
    program: &'a Program,
    language: Language,
    form: &'a Form,
    width: Width,
    letters: Letters,
    /// The variables of the first function that others read, and the constants.
    globals: Vec<Var>,
    /// Those that change after they are first set.
    changed: Vec<Var>,
    /// In Rust, those that hold a reference.
    borrowed: Vec<Var>,
    variables: HashMap<Var, String>,
    functions: HashMap<usize, String>,
    /// The names in scope.
    taken: Vec<String>,
}

impl Language {
    /// Picks from one thing for each of C++, Python and Rust.
    fn pick<T>(self, [cpp, python, rust]: [T; 3]) -> T {
        match self {
            Language::Cpp => cpp,
            Language::Python => python,
            Language::Rust => rust,
        }
    }
}

fn indented(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| format!("    {line}")).collect()
}

/// Whether it works with a letter that takes more than a byte, other than to write it.
fn has_wide_letters(node: &Node, is_written: bool) -> bool {
    match &node.head {
        Head::Text(text) => !is_written && !text.is_ascii(),
        Head::Helper("chr") if !node.operands[0].range().fits(8) => true,
        Head::Print => node
            .operands
            .iter()
            .any(|piece| has_wide_letters(piece, piece.is_wording())),
        _ => (node.operands.iter().enumerate())
            .any(|(place, own)| has_wide_letters(own, is_written && place > 0)),
    }
}

impl Writer<'_> {
    fn is_cpp(&self) -> bool {
        self.language == Language::Cpp
    }

    fn integer(&self) -> &'static str {
        match self.width {
            Width::Long => self.language.pick(["ll", "int", "i64"]),
            Width::Wide => "i128",
        }
    }

    fn shape(&self, var: Var) -> &Shape {
        &self.program.variables[var.id].shape
    }

    /// In C++ or Rust.
    fn type_of(&self, shape: &Shape) -> String {
        let is_wide = self.letters == Letters::Unicode;
        let parts = Vec::from_iter(shape.parts().iter().map(|part| self.type_of(part)));
        // C++98 reads two closing brackets as a shift.
        let applied = |name: &str, inner: &str| {
            format!(
                "{name}<{inner}{}>",
                if inner.ends_with('>') && self.is_cpp() {
                    " "
                } else {
                    ""
                }
            )
        };
        match (shape, self.is_cpp()) {
            (Shape::Nothing | Shape::Number(_), _) => self.integer().to_owned(),
            (Shape::Truth, _) => "bool".to_owned(),
            (Shape::Letter(_), true) if is_wide => "wchar_t".to_owned(),
            (Shape::Letter(_), _) => "char".to_owned(),
            (Shape::Text(_), true) => if is_wide { "wstring" } else { "string" }.to_owned(),
            (Shape::Text(_), false) => "Vec<char>".to_owned(),
            (Shape::List(..), is_cpp) => applied(if is_cpp { "vector" } else { "Vec" }, &parts[0]),
            (Shape::Map(_), is_cpp) => {
                applied(if is_cpp { "map" } else { "HashMap" }, &parts.join(", "))
            }
            (Shape::Record(_), true) => parts
                .into_iter()
                .rev()
                .reduce(|rest, first| applied("pair", &format!("{first}, {rest}")))
                .unwrap_or_default(),
            (Shape::Record(_), false) => format!("({})", joined(parts, ", ")),
        }
    }

    /// Those that the first function needs, in the order in which they are written.
    fn helpers(&self) -> Vec<usize> {
        let mut all = self.program.needed_by(MAIN);
        all.pop();
        all
    }

    fn has_recursion(&self) -> bool {
        self.helpers()
            .into_iter()
            .any(|own| self.program.is_recursive(own))
    }
}

impl Program {
    /// `None` where no integers of the language hold its numbers.
    pub(super) fn width(&self, language: Language) -> Option<Width> {
        match language == Language::Python || self.fits(64) {
            true => Some(Width::Long),
            false => self.fits(128).then_some(Width::Wide),
        }
    }

    /// `input` says what letters the input may hold.
    pub(super) fn text(&self, language: Language, form: &Form, input: Letters) -> Coded<String> {
        let functions = self.needed_by(MAIN);
        let bodies = || functions.iter().map(|&own| &self.functions[own].body);
        let is_wide = bodies()
            .chain(&self.constants)
            .any(|body| has_wide_letters(body, false));
        let mut globals = self.shared();
        globals.extend(self.constants.iter().map(|own| own.head.binds()[0]));
        globals.sort_unstable();
        globals.dedup();
        let mut writer = Writer {
            program: self,
            language,
            form,
            width: self.width(language).ok_or(Refusal::Overflow)?,
            letters: if is_wide { Letters::Unicode } else { input },
            globals,
            changed: bodies().flat_map(Node::changed).collect(),
            borrowed: Vec::new(),
            variables: HashMap::new(),
            functions: HashMap::new(),
            taken: Vec::new(),
        };
        writer.name_globals();
        match language {
            Language::Cpp => writer.cpp(),
            Language::Python => Ok(writer.python()),
            Language::Rust => writer.rust(),
        }
    }
}
