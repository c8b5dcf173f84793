//! The frame of an emitted program: reading the cases and printing the answers.

use super::code::Coder;
use super::{Language, library};
use crate::contest::layout::{Cases, Layout};
use crate::pattern::Subject;
use crate::rules::{FieldKind, joined};

const PRELUDE: [&str; 3] = [
    "#include <algorithm>\n#include <iostream>\n#include <map>\n#include <numeric>\n#include <set>\n#include <string>\n#include <vector>\n\nusing Int = __int128;\nusing List = std::vector<Int>;\n",
    "import sys\n",
    "#![allow(unused, non_snake_case)]\n\ntype Int = i128;\ntype List = Vec<Int>;\n",
];

/// `$1` prepares, `$2` opens the loop over cases, `$3` finds `total`, and `$4` prints.
const MAIN: [&str; 3] = [
    "Int read_number() {\n    long long number = 0;\n    std::cin >> number;\n    return number;\n}\n\n\
     int main() {\n    std::ios::sync_with_stdio(false);\n    std::cin.tie(nullptr);\n$1    $2 {\n        $3\n        std::cout << ($4) << '\\n';\n    }\n}\n",
    "def main():\n    words = sys.stdin.read().split()[::-1]\n\n    def read_number():\n        return int(words.pop())\n\n$1    $2:\n        $3\n        print($4)\n\n\nmain()\n",
    "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    let (mut words, mut output) = (input.split_whitespace().peekable(), String::new());\n    \
     macro_rules! read_number { () => { words.next().unwrap().parse::<Int>().unwrap() } }\n$1    $2 {\n        $3\n        output += $4;\n        output += \"\\n\";\n    }\n    print!(\"{output}\");\n}\n",
];

/// A string literal in which nothing but letters, digits and spaces is left unescaped.
fn quoted(word: &str, language: Language) -> String {
    let escape = |c: char| match language {
        _ if c.is_ascii_alphanumeric() || c == ' ' => c.to_string(),
        Language::Cpp => c
            .to_string()
            .bytes()
            .map(|byte| format!("\\{byte:03o}"))
            .collect(),
        Language::Python => format!("\\U{:08x}", c as u32),
        Language::Rust => c.escape_unicode().to_string(),
    };
    format!("\"{}\"", word.chars().map(escape).collect::<String>())
}

impl Coder {
    /// The whole program, round the code that defines `value`.
    pub(super) fn program(&self, body: &str, subject: Subject, layout: &Layout) -> String {
        let language = self.language;
        let names = self.field_names();
        let mut lines = Vec::new();
        for (field, name) in self.game.rules().fields.iter().zip(&names) {
            let reading = match field.kind {
                FieldKind::Number => [
                    "Int $1 = read_number();",
                    "$1 = read_number()",
                    "let $1 = read_number!();",
                ],
                FieldKind::Text => [
                    "std::string word_$1;\nstd::cin >> word_$1;\nList $1(word_$1.begin(), word_$1.end());",
                    "$1 = [ord(letter) for letter in words.pop()]",
                    "let $1: List = words.next().unwrap().chars().map(|letter| letter as Int).collect();",
                ],
                // A layout has no nested fields, so this is a list or a bag of integers.
                _ => [
                    "List $1(read_number());\nfor (Int& number : $1) number = read_number();",
                    "$1 = [read_number() for _ in range(read_number())]",
                    "let mut $1: List = (0..read_number!()).map(|_| read_number!()).collect();",
                ],
            };
            lines.push(language.fill(reading, &[name]));
            lines.extend((field.kind == FieldKind::Bag).then(|| {
                language.fill(
                    [
                        "std::sort($1.begin(), $1.end());",
                        "$1.sort()",
                        "$1.sort();",
                    ],
                    &[name],
                )
            }));
        }
        let adding = if layout.is_sum {
            [
                "total ^= value($1);",
                "total ^= value($1)",
                "total ^= value($1);",
            ]
        } else {
            [
                "Int total = value($1);",
                "total = value($1)",
                "let total = value($1);",
            ]
        };
        lines.push(language.fill(adding, &[&names.join(", ")]));
        let mut case = lines.join("\n");
        if layout.is_sum {
            let sum = [
                "Int total = 0;\nfor (Int parts = read_number()$2; parts > 0; parts--) {\n    $1\n}",
                "total = 0\nfor _ in range(read_number()$2):\n    $1",
                "let mut total = 0;\nfor _ in 0..read_number!()$2 {\n    $1\n}",
            ];
            let share = (layout.count_per_part > 1).then(|| {
                language.fill(
                    [" / $1", " // $1", " / $1"],
                    &[&layout.count_per_part.to_string()],
                )
            });
            case = language.fill(
                sum,
                &[&case.replace('\n', "\n    "), &share.unwrap_or_default()],
            );
        }
        let cases = match layout.cases {
            Cases::Count => [
                "for (Int cases = read_number(); cases > 0; cases--)",
                "for _ in range(read_number())",
                "for _ in 0..read_number!()",
            ],
            Cases::Single => ["", "if words", "if words.peek().is_some()"],
            Cases::Eof => [
                "while ((std::cin >> std::ws).good())",
                "while words",
                "while words.peek().is_some()",
            ],
        };
        let [nonzero, zero] = if subject == Subject::Grundy {
            [0, 1]
        } else {
            [1, 0]
        }
        .map(|outcome| quoted(&layout.words[outcome], language));
        let answer = language.fill(
            [
                "total ? $1 : $2",
                "$1 if total else $2",
                "if total != 0 { $1 } else { $2 }",
            ],
            &[&nonzero, &zero],
        );
        let prepare = if body.contains("fill_table") {
            language.fill(
                [
                    "    fill_table();\n",
                    "    fill_table()\n",
                    "    fill_table();\n",
                ],
                &[],
            )
        } else {
            String::new()
        };
        let main = language.fill(
            MAIN,
            &[
                &prepare,
                cases[language as usize],
                &case.replace('\n', "\n        "),
                &answer,
            ],
        );
        // C++ needs a function declared before it is called.
        let declared = self
            .defs
            .values()
            .filter(|_| language == Language::Cpp && self.defs.len() > 1)
            .filter_map(|def| Some(format!("{};\n", def.split_once(" {")?.0)));
        let code: Vec<String> = declared
            .chain(self.defs.values().cloned())
            .chain([body.to_owned(), main])
            .collect();
        let helpers = library::helpers(&code.concat(), language)
            .into_iter()
            .map(|helper| format!("{helper}\n"));
        joined(
            [PRELUDE[language as usize].to_owned()]
                .into_iter()
                .chain(helpers)
                .chain(code),
            if language == Language::Python {
                "\n\n"
            } else {
                "\n"
            },
        )
    }
}
