//! A proof as files that others can read and check.

use super::{Argument, Proved};
use crate::automata::{Formula, Limits, walnut_files};
use crate::budget::Budget;
use crate::pattern::{Law, Reading, Subject};
use crate::rules::{Game, joined};

impl Proved {
    /// Relative paths and their contents.
    pub(crate) fn documents(&self, game: &Game, budget: &Budget) -> Vec<(String, String)> {
        let name = match self.statement.subject {
            Subject::Losing | Subject::Outcome => "losing",
            Subject::Grundy | Subject::Tame => "grundy",
            Subject::Score | Subject::Lead => "score",
        };
        let is_corollary = self.statement.subject == Subject::Losing
            && game.rules().has_grundy()
            && self
                .theorem()
                .is_none_or(|theorem| theorem.automatic.reading != Reading::Lost);
        let rules = joined(
            game.source()
                .text
                .trim()
                .lines()
                .map(|line| format!("    {line}")),
            "\n",
        );
        let params = joined(
            game.params()
                .map(|(name, value)| format!("`{name} = {value}`")),
            ", ",
        );
        let scope = if params.is_empty() {
            String::new()
        } else {
            format!(", with {params}")
        };
        let mut text = format!(
            "# Proof\n\n## The game\n\n{rules}\n\n## The claim\n\nAt every position{scope}:\n\n    {}\n\n",
            self.statement.sentence(game)
        );
        let mut files = Vec::new();
        match (&*self.argument, &self.statement.law) {
            _ if is_corollary => {
                text += "## The argument\n\nThese are exactly the positions of Grundy value 0, and `grundy.md` proves the values.\n"
            }
            (
                Argument::Periodicity {
                    computed,
                    longest_move,
                    has_splits,
                },
                Law::Periodic(periodic),
            ) if let Some(period) = periodic.only() => {
                let e = period.preperiod;
                let p = period.period;
                text += &format!(
                    "## The argument\n\nEvery move removes at most {longest_move} tokens, and a move that leaves a heap lowers it, so play ends.\n"
                );
                text += &format!(
                    "The values g(0) to g({}) were computed, and g(n + {p}) = g(n) holds among them from n = {e} on.\n\n",
                    computed - 1
                );
                text += if *has_splits {
                    "Past the computed values, the larger part of a split is always in the periodic range. Adding one period to it, or \
                     taking one away, matches the splits of n with those of n plus the period, value for value. The moves that leave \
                     one heap match in the same way. The two heaps have the same mex, and induction does the rest (Guy and Smith, 1956).\n"
                } else {
                    "Past the computed values, every move from n lands in the periodic range, and the same move exists one period \
                     later. The two heaps have the same mex, and induction does the rest.\n"
                };
                text += "\n## The values\n\nThe file `values.txt` lists each heap and its value, to the end of the first period.\n";
                files.push((
                    "values.txt".into(),
                    joined(
                        period
                            .values
                            .iter()
                            .enumerate()
                            .map(|(n, value)| format!("{n} {value}\n")),
                        "",
                    ),
                ));
            }
            (Argument::Automata(theorem), _) => {
                let dfa = &theorem.automatic.dfa;
                let printed = |exprs: &[crate::rules::Expr]| {
                    joined(exprs.iter().map(|expr| game.rules().print(expr)), ", ")
                };
                let fields = printed(&theorem.tracks);
                let (tracks, conclusion) = match theorem.automatic.reading {
                    Reading::Lost => (fields, "the accepted set is the set of losing positions"),
                    Reading::Value => (fields + ", g", "g is the Grundy value"),
                    Reading::Power => (fields + ", 2^g", "g is the Grundy value"),
                };
                text += &format!(
                    "## The rank\n\nThe rank {} falls with every move, so play ends.\n\n## The automaton\n\n",
                    match theorem.rank.len() {
                        1 => format!("`{}`", printed(&theorem.rank)),
                        _ => format!("`({})`, in dictionary order,", printed(&theorem.rank)),
                    }
                );
                text += &format!(
                    "The claim is read by this automaton, over {}.\nEach label has one digit of each of ({tracks}). ",
                    dfa.numeration()
                );
                text += &format!(
                    "A double ring accepts, and a missing arrow rejects.\n\n```mermaid\n{}```\n\n## The conditions\n\n",
                    dfa.mermaid()
                );
                text.extend(
                    (1..)
                        .zip(&theorem.conditions)
                        .map(|(number, (words, _))| format!("{number}. {words}\n")),
                );
                text += &format!(
                    "\nThe violations of each were turned into an automaton, which accepts nothing. By induction on the rank,\n{conclusion}.\n"
                );
                let violations: Vec<Formula> = theorem
                    .conditions
                    .iter()
                    .map(|(_, violation)| violation.clone())
                    .collect();
                if let Ok(walnut) = walnut_files(
                    name,
                    dfa.numeration(),
                    &violations,
                    &Limits::new(budget, 10_000),
                ) {
                    text += &format!(
                        "\n## Checking it with Walnut\n\nCopy the two folders in `walnut` over Walnut's own, start Walnut, and enter `load {name}.txt;`.\n"
                    );
                    text += "Line k of the script states condition k, and should print TRUE. The fields are x0, x1 and so on.\n";
                    files.extend(
                        walnut
                            .into_iter()
                            .map(|(path, contents)| (format!("walnut/{path}"), contents)),
                    );
                }
            }
            (Argument::Sum(addends), _) => {
                text += "## The argument\n\nEach move changes one addend and reads no other, so the value is the xor of theirs \
                         (Sprague, 1935; Grundy, 1939).\nEach folder `addend-k` proves the values of one kind of addend, under the rules that move it.\n";
                for (number, (game, proved)) in (1..).zip(addends) {
                    let own = proved.documents(game, budget).into_iter();
                    files.extend(own.map(|(path, text)| (format!("addend-{number}/{path}"), text)));
                }
            }
            (Argument::Told { text: argument, .. }, _) => {
                text += &format!("## The argument\n\n{argument}")
            }
            _ => {}
        }
        files.push((format!("{name}.md"), text));
        files
    }
}
