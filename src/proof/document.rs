//! A proof as files that others can read and check.

use super::conditions::Obligation;
use super::prover::Theorem;
use super::{Argument, Proved};
use crate::arithmetic::Refutation;
use crate::budget::Budget;
use crate::pattern::{Instance, Law, Period, Reading, Subject};
use crate::rules::{Expr, Game, joined};

/// The Markdown of one proof, and the files beside it.
struct Document<'d> {
    /// What the files are named after.
    name: &'static str,
    game: &'d Game,
    text: String,
    /// Relative paths and their contents.
    files: Vec<(String, String)>,
}

impl Document<'_> {
    fn section(&mut self, title: &str, body: &str) {
        self.text += &format!("\n## {title}\n\n{}\n", body.trim_end());
    }

    fn printed(&self, exprs: &[Expr]) -> String {
        joined(exprs.iter().map(|expr| self.game.rules().print(expr)), ", ")
    }

    fn statement(&mut self, proved: &Proved) {
        let game = self.game;
        let scope = &proved.statement.scope;
        let rules = game
            .source()
            .text
            .trim()
            .lines()
            .map(|line| format!("    {line}"));
        self.section("The game", &joined(rules, "\n"));
        let params = game.params().enumerate().map(|(param, (name, value))| {
            match scope.leaves_free(param) {
                true => format!("any `{name}`"),
                false => format!("`{name} = {value}`"),
            }
        });
        let with = if game.params.is_empty() {
            ""
        } else {
            ", with "
        };
        let params = joined(params, ", ");
        let sentence = proved.statement.sentence(game);
        self.section(
            "The claim",
            &format!("At every position{with}{params}:\n\n    {sentence}"),
        );
    }

    fn periodicity(
        &mut self,
        period: &Period,
        computed: usize,
        longest_move: usize,
        has_splits: bool,
    ) {
        let mut text = format!(
            "Every move removes at most {longest_move} tokens, and a move that leaves a heap lowers it, so play ends.\n\
             The values g(0) to g({}) were computed, and g(n + {}) = g(n) holds among them from n = {} on.\n\n",
            computed - 1,
            period.period,
            period.preperiod,
        );
        text += if has_splits {
            "Past the computed values, the larger part of a split is always in the periodic range. Adding one period to it, or \
             taking one away, matches the splits of n with those of n plus the period, value for value. The moves that leave \
             one heap match in the same way. The two heaps have the same mex, and induction does the rest (Guy and Smith, 1956)."
        } else {
            "Past the computed values, every move from n lands in the periodic range, and the same move exists one period \
             later. The two heaps have the same mex, and induction does the rest."
        };
        self.section("The argument", &text);
        self.section(
            "The values",
            "The file `values.txt` lists each heap and its value, to the end of the first period.",
        );
        let values = period
            .values
            .iter()
            .enumerate()
            .map(|(n, value)| format!("{n} {value}\n"));
        self.files.push(("values.txt".into(), values.collect()));
    }

    fn automata(&mut self, theorem: &Theorem) {
        let dfa = &theorem.automatic.dfa;
        let fields = self.printed(&theorem.tracks);
        let (tracks, conclusion) = match theorem.automatic.reading {
            Reading::Lost => (fields, "the accepted set is the set of losing positions"),
            Reading::Value => (fields + ", g", "g is the Grundy value"),
            Reading::Power => (fields + ", 2^g", "g is the Grundy value"),
        };
        let rank = match theorem.rank.len() {
            1 => format!("`{}`", self.printed(&theorem.rank)),
            _ => format!("`({})`, in dictionary order,", self.printed(&theorem.rank)),
        };
        self.section(
            "The rank",
            &format!("The rank {rank} falls with every move, so play ends."),
        );
        let automaton = format!(
            "The claim is read by this automaton, over {}.\nEach label has one digit of each of ({tracks}). \
             A double ring accepts, and a missing arrow rejects.\n\n```mermaid\n{}```",
            dfa.numeration(),
            dfa.mermaid(),
        );
        self.section("The automaton", &automaton);
        let conditions = (1..)
            .zip(&theorem.conditions)
            .map(|(number, (words, _))| format!("{number}. {words}\n"));
        let conditions = format!(
            "{}\nThe violations of each were turned into an automaton, which accepts nothing. By induction on the rank,\n{conclusion}.",
            String::from_iter(conditions),
        );
        self.section("The conditions", &conditions);
    }

    fn walnut(&mut self, theorem: &Theorem, proved: &Proved, budget: &Budget) {
        let name = self.name;
        let formula = proved.formula(self.game);
        let Some(export) = theorem.export(
            name,
            self.game,
            proved.statement.subject,
            formula.as_ref(),
            budget,
        ) else {
            return;
        };
        let mut text = format!(
            "Copy the two folders in `walnut` over Walnut's own, start Walnut, and enter `load {name}.txt;`.\n\
             Each `eval` of the script states one condition of the automaton, in order, and should print TRUE. \
             The fields are x0, x1 and so on.\n"
        );
        text += &match (formula, export.has_tie) {
            (Some(formula), true) => format!("The last one says that the automaton gives `{}`.", self.printed(&[formula])),
            (Some(_), false) => "The formula cannot be written in the automaton's digits, so the script speaks of the automaton alone.".to_owned(),
            (None, _) => String::new(),
        };
        self.section("Checking it with Walnut", &text);
        let files = export.files.into_iter();
        self.files
            .extend(files.map(|(path, contents)| (format!("walnut/{path}"), contents)));
    }

    fn refutations(&mut self, refutations: &[(Obligation, Refutation)]) {
        let mut rows = String::new();
        for (number, (obligation, refutation)) in (1..).zip(refutations) {
            let path = format!("smt/{}-{number}.smt2", self.name);
            rows += &format!("| `{path}` | {obligation} |\n");
            self.files
                .push((path, format!("; {obligation}\n{}", refutation.script)));
        }
        let text = format!(
            "Each file asks for a counterexample to a condition, or to its part about one kind of move. `z3 FILE`, or any\n\
             solver of SMT-LIB, should print `unsat`. A condition with no file holds by the form of its terms alone.\n\n\
             | file | condition |\n|---|---|\n{rows}"
        );
        self.section("Checking it with z3", &text);
    }

    fn addends(&mut self, addends: &[(Game, Proved)], budget: &Budget) {
        let text = "Each move changes one addend and reads no other, so the value is the xor of theirs (Sprague, 1935; Grundy, 1939).\n\
                    Each folder `addend-k` proves the values of one kind of addend, under the rules that move it.";
        self.section("The argument", text);
        for (number, (game, proved)) in (1..).zip(addends) {
            let own = proved
                .documents(game, &Instance::anchors(game, None), budget)
                .into_iter();
            self.files
                .extend(own.map(|(path, text)| (format!("addend-{number}/{path}"), text)));
        }
    }
}

impl Proved {
    /// Relative paths and their contents. `anchors` are as for [`super::induce`].
    pub(crate) fn documents(
        &self,
        game: &Game,
        anchors: &[Instance],
        budget: &Budget,
    ) -> Vec<(String, String)> {
        let mut document = Document {
            name: match self.statement.subject {
                Subject::Losing | Subject::Outcome => "losing",
                Subject::Grundy | Subject::Tame => "grundy",
                Subject::Score | Subject::Lead => "score",
            },
            game,
            text: "# Proof\n".to_owned(),
            files: Vec::new(),
        };
        document.statement(self);
        if let Some(induction) = self.induction(game, anchors, budget) {
            document.section("By induction", &joined(induction.outline(game), "\n"));
            document.refutations(&induction.refutations);
        }
        match (&*self.argument, &self.statement.law) {
            _ if self.argued != self.statement.subject => {
                let text = "These are exactly the positions of Grundy value 0, and `grundy.md` proves the values.";
                document.section("The argument", text);
            }
            (
                &Argument::Periodicity {
                    computed,
                    longest_move,
                    has_splits,
                },
                Law::Periodic(periodic),
            ) => {
                periodic
                    .only()
                    .inspect(|own| document.periodicity(own, computed, longest_move, has_splits));
            }
            (Argument::Automata(theorem), _) => document.automata(theorem),
            (Argument::Sum(addends), _) => document.addends(addends, budget),
            (
                Argument::Known {
                    text,
                    number,
                    refutations,
                    ..
                },
                _,
            ) => {
                let number = document.printed(std::slice::from_ref(number));
                document.section(
                    "The argument",
                    &format!(
                        "The moves are exactly those of this game, with K = `{number}`.\n\n{text}"
                    ),
                );
                document.refutations(refutations);
            }
            (Argument::Told { text, .. }, _) => document.section("The argument", text),
            _ => {}
        }
        if let Some(theorem) = self.theorem() {
            document.walnut(theorem, self, budget);
        }
        document
            .files
            .push((format!("{}.md", document.name), document.text));
        document.files
    }
}
