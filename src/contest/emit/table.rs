//! The function `value` of a program that fills a table from the rules.

use super::Language;
use super::code::{Coded, Coder};
use crate::form::{Positions, specialise};
use crate::rules::{Error, Game, Part, Rule, joined};

/// `$1` is the arguments, `$2` the table's size, `$3` the index, and `$4` whether that is inside it.
const REMEMBERED: [&str; 3] = [
    "    static std::vector<int> table($2, -1);
    if (!($4)) return compute($1);
    if (table[$3] < 0) table[$3] = compute($1);
    return table[$3];",
    "    if ($1) not in TABLE:
        TABLE[$1] = compute($1)
    return TABLE[$1]",
    "    thread_local!(static TABLE: Vec<std::cell::Cell<i32>> = vec![std::cell::Cell::new(-1); $2]);
    if !($4) {
        return compute($1);
    }
    TABLE.with(|table| {
        let cell = &table[($3) as usize];
        if cell.get() < 0 {
            cell.set(compute($1) as i32);
        }
        cell.get().into()
    })",
];

/// A rule to write out.
enum Source {
    /// Its loops and guard already keep the fields from turning negative.
    Lowered(Rule),
    Written(Rule),
}

/// The rules in normal form, whose loops try no illegal move, or as written where they may fail.
fn sources(game: &Game) -> Vec<Source> {
    let positions = Positions::of(game).ok();
    let raised = |rule: &Rule| -> Option<Vec<Source>> {
        let positions = positions.as_ref()?;
        let moves = positions.moves(rule, 0).ok()?;
        let rules = moves.iter().map(|one| one.raise(game, &positions.facts));
        rules.map(|rule| rule.map(Source::Lowered)).collect()
    };
    let either = |rule: &Rule| raised(rule).unwrap_or_else(|| vec![Source::Written(rule.clone())]);
    game.rules().moves.iter().flat_map(either).collect()
}

impl Language {
    /// The body inside a block for each head.
    fn nested(self, heads: &[String], body: String) -> String {
        let texts = ["$1 {\n    $2\n}", "$1:\n    $2", "$1 {\n    $2\n}"];
        let wrap = |body: String, head: &String| self.fill(texts, &[head, &indented(&body)]);
        heads.iter().rev().fold(body, wrap)
    }

    fn when(self, condition: &str) -> String {
        self.fill(["if ($1)", "if $1", "if $1"], &[condition])
    }
}

fn indented(lines: &str) -> String {
    lines.replace('\n', "\n    ")
}

impl Coder {
    /// Remembers each position's value, and fills the table from the smallest up so that recursion
    /// stays shallow.
    pub(super) fn table(&mut self, bound: i64) -> Coded<String> {
        let game = specialise(&self.game, 0);
        let language = self.language;
        let names = self.field_names();
        let size = bound
            .checked_add(1)
            .and_then(|side| side.checked_pow(names.len() as u32))
            .filter(|&size| size <= 1 << 28 && bound >= 0)
            .ok_or_else(|| {
                Error::new("a table up to this bound would have more than 2^28 positions")
            })?;
        let side = (bound + 1).to_string();
        let arguments = names.join(", ");
        let index = names[1..].iter().fold(names[0].clone(), |index, name| {
            format!("({index}) * {side} + {name}")
        });
        let inside = names
            .iter()
            .map(|name| format!("0 <= {name} && {name} < {side}"));
        let inside = joined(inside, " && ");
        let remembered = language.fill(
            REMEMBERED,
            &[&arguments, &size.to_string(), &index, &inside],
        );
        let declared = match language {
            Language::Cpp => format!("Int value({});\n", vec!["Int"; names.len()].join(", ")),
            Language::Python => "TABLE = {}\nsys.setrecursionlimit(10**6)\n".into(),
            Language::Rust => String::new(),
        };
        let compute = self.compute(&game)?;
        let fill = self.fill_table(&game, &side)?;
        Ok([declared, compute, self.function(&remembered), fill].join("\n"))
    }

    /// The function that finds a value from those of the options.
    fn compute(&mut self, game: &Game) -> Coded<String> {
        let language = self.language;
        let rules = game.rules();
        let mut lines = Vec::new();
        for ending in &rules.endings {
            let is_lost = if ending.last_mover_wins { "1" } else { "0" };
            let result = language.fill(["return $1;", "return $1", "return $1;"], &[is_lost]);
            let head = language.when(&self.condition(&ending.condition)?);
            lines.push(language.nested(&[head], result));
        }
        lines.push(language.fill(
            ["List seen;", "seen = []", "let mut seen = List::new();"],
            &[],
        ));
        for source in sources(game) {
            lines.push(self.options(game, &source)?);
        }
        let result = match rules.misere {
            _ if rules.has_grundy() => ["return mex(seen);", "return mex(seen)", "mex(&seen)"],
            None => [
                "return !any_of(seen);",
                "return int(not any(seen))",
                "1 - any_of(&seen)",
            ],
            Some(_) => [
                "return len(seen) && !any_of(seen);",
                "return int(len(seen) > 0 and not any(seen))",
                "min(len(&seen), 1 - any_of(&seen))",
            ],
        };
        lines.push(language.fill(result, &[]));
        let function = self.function(&format!("    {}", indented(&lines.join("\n"))));
        Ok(function.replacen("value(", "compute(", 1))
    }

    /// The statement that adds the values of one rule's moves to `seen`.
    fn options(&mut self, game: &Game, source: &Source) -> Coded<String> {
        let language = self.language;
        let (Source::Lowered(rule) | Source::Written(rule)) = source;
        let mut heads = self.heads(&rule.clauses)?;
        let mut values = Vec::new();
        for part in &rule.parts {
            let Part::Fields(exprs) = part else {
                let message = "this rule cannot be written in an emitted program";
                return Err(Error::at(rule.span, message).within(game.source()));
            };
            let fields = exprs.iter().map(|expr| self.value(expr));
            let fields = fields.collect::<Coded<Vec<_>>>()?;
            for (code, field) in fields.iter().zip(&game.rules().fields) {
                if !field.signed && matches!(source, Source::Written(_)) {
                    heads.push(language.when(&format!("{} >= 0", code.operand())));
                }
            }
            let arguments = joined(fields.iter().map(|code| &code.text), ", ");
            values.push(format!("value({arguments})"));
            heads.extend(self.at(fields, |coder| coder.requires(game))?);
        }
        let option = if values.is_empty() {
            "0".into()
        } else {
            values.join(" ^ ")
        };
        let texts = ["seen.push_back($1);", "seen.append($1)", "seen.push($1);"];
        Ok(language.nested(&heads, language.fill(texts, &[&option])))
    }

    /// The opening of a block for each `require`.
    fn requires(&mut self, game: &Game) -> Coded<Vec<String>> {
        let language = self.language;
        let head = |require| Ok(language.when(&self.condition(require)?));
        game.rules().requires.iter().map(head).collect()
    }

    fn fill_table(&mut self, game: &Game, side: &str) -> Coded<String> {
        let language = self.language;
        let names = self.field_names();
        let count = [
            "for (Int $1 = 0; $1 < $2; $1++)",
            "for $1 in range($2)",
            "for $1 in 0..$2",
        ];
        let mut heads =
            Vec::from_iter(names.iter().map(|name| language.fill(count, &[name, side])));
        heads.extend(self.requires(game)?);
        let call = language.fill(
            ["value($1);", "value($1)", "value($1);"],
            &[&names.join(", ")],
        );
        let texts = [
            "void fill_table() {\n    $1\n}\n",
            "def fill_table():\n    $1\n",
            "fn fill_table() {\n    $1\n}\n",
        ];
        Ok(language.fill(texts, &[&indented(&language.nested(&heads, call))]))
    }
}
