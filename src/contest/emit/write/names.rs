//! Each variable and function keeps its own name, unless the language or an outer one has it.

use super::{Writer, library};
use crate::contest::emit::Form;
use crate::contest::emit::node::Var;
use crate::contest::emit::program::MAIN;

/// The keywords, the macros in small letters, and what emitted code takes from the standard library.
const RESERVED: [&str; 3] = [
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class compl concept const consteval \
     constexpr constinit const_cast continue co_await co_return co_yield char8_t char16_t char32_t decltype default delete do double \
     dynamic_cast else enum errno explicit export extern false far float for friend goto i386 if inline int linux long major minor mutable \
     namespace near new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires \
     return short signed sizeof static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw \
     true try typedef typeid typename typeof union unix unsigned using virtual void volatile wchar_t while xor xor_eq \
     alloca offsetof math_errhandling main game solve ll i128 std cin cout ios ws min max map pair make_pair vector string wstring list_of Solution",
    "False None True and as assert async await break class continue def del elif else except finally for from global if import \
     in is lambda nonlocal not or pass raise return try while with yield self main words sys threading abs all any bin chr \
     enumerate float gcd int isinstance isqrt len list map max min ord print range sorted str sum tuple zip Solution",
    "as async await break const continue crate dyn else enum extern false fn for gen if impl in let loop match mod move mut pub ref \
     return self Self static struct super trait true try type unsafe use where while abstract become box do final macro override priv \
     typeof unsized virtual yield None Some Ok Err Vec String HashMap Write main solve min max input words out i32 i64 i128 usize Solution",
];

impl Writer<'_> {
    fn is_free(&self, name: &str) -> bool {
        let is_macro = name.len() > 2 && !name.contains(char::is_lowercase) && !name.ends_with('_');
        let is_reserved = self
            .language
            .pick(RESERVED)
            .split_whitespace()
            .any(|word| word == name);
        !is_macro
            && !is_reserved
            && !library::defines(self.language, name)
            && !self.taken.iter().any(|own| own == name)
    }

    /// Takes a name that is as like this one as can be.
    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        let is_plain =
            wanted.is_ascii() && wanted.starts_with(char::is_alphabetic) && !wanted.contains("__");
        let wanted = if is_plain { wanted } else { "v" };
        let others = match wanted {
            "i" => vec!["j".to_owned(), "k".to_owned()],
            "x" => vec!["y".to_owned(), "z".to_owned()],
            _ if self.taken.iter().any(|own| own == wanted) => Vec::new(),
            _ => vec![format!("{wanted}_")],
        };
        let numbered = (2..).flat_map(|number| [format!("{wanted}{number}"), format!("v{number}")]);
        let mut names = [wanted.to_owned()]
            .into_iter()
            .chain(others)
            .chain(numbered);
        let name = names.find(|name| self.is_free(name)).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    /// The name of a variable, which it gets here unless it is a global.
    pub(super) fn declare(&mut self, var: Var) -> String {
        if !self.globals.contains(&var) {
            let name = self.fresh(&self.program.variables[var.id].name);
            self.variables.insert(var, name);
        }
        self.variables[&var].clone()
    }

    pub(super) fn name_globals(&mut self) {
        if let Form::Function(name) = self.form {
            self.taken.push(name.clone());
        }
        for var in self.globals.clone() {
            let name = self.fresh(&self.program.variables[var.id].name);
            self.variables.insert(var, name);
        }
        for function in self.helpers().into_iter().chain([MAIN]) {
            let name = self.fresh(&self.program.functions[function].name);
            self.functions.insert(function, name);
        }
    }

    /// The names that some work declares end with it.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.taken.len();
        let result = work(self);
        self.taken.truncate(outer);
        result
    }
}
