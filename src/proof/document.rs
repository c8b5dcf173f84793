//! A proof as files that others can read and check.

use super::conditions::Obligation;
use super::prover::Theorem;
use super::{Argument, Proved};
use crate::arithmetic::Refutation;
use crate::budget::Budget;
use crate::message::say;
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
    fn section(&mut self, title: String, body: &str) {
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
        self.section(say!("section-game"), &joined(rules, "\n"));
        let params = game.params().enumerate().map(|(param, (name, value))| {
            match scope.leaves_free(param) {
                true => say!("any-value-of", name),
                false => format!("`{name} = {value}`"),
            }
        });
        let lead = match game.params.is_empty() {
            true => say!("at-every-position"),
            false => say!("at-every-position-with", params = joined(params, ", ")),
        };
        let sentence = proved.statement.sentence(game);
        self.section(say!("section-claim"), &format!("{lead}\n\n    {sentence}"));
    }

    fn periodicity(
        &mut self,
        period: &Period,
        computed: usize,
        longest_move: usize,
        has_splits: bool,
    ) {
        let seen = say!(
            "period-was-computed",
            longest_move,
            last = computed - 1,
            period = period.period,
            from = period.preperiod
        );
        let beyond = match has_splits {
            true => say!("period-with-splits"),
            false => say!("period-without-splits"),
        };
        self.section(say!("section-argument"), &format!("{seen}\n\n{beyond}"));
        self.section(say!("section-values"), &say!("values-file"));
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
            Reading::Lost => (fields, say!("accepted-are-lost")),
            Reading::Value => (fields + ", g", say!("g-is-grundy")),
            Reading::Power => (fields + ", 2^g", say!("g-is-grundy")),
        };
        let rank = self.printed(&theorem.rank);
        let falls = match theorem.rank.len() {
            1 => say!("rank-falls", rank),
            _ => say!("rank-falls-in-order", rank),
        };
        self.section(say!("section-rank"), &falls);
        let legend = say!("automaton-legend", digits = dfa.numeration(), tracks);
        let automaton = format!("{legend}\n\n```mermaid\n{}```", dfa.mermaid());
        self.section(say!("section-automaton"), &automaton);
        let conditions = (1..)
            .zip(&theorem.conditions)
            .map(|(number, (words, _))| format!("{number}. {words}\n"));
        let conditions = String::from_iter(conditions) + "\n" + &say!("no-violations", conclusion);
        self.section(say!("section-conditions"), &conditions);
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
        let mut text = say!("walnut-steps", name) + "\n";
        text += &match (formula, export.has_tie) {
            (Some(formula), true) => say!("walnut-tie", formula = self.printed(&[formula])),
            (Some(_), false) => say!("walnut-without-tie"),
            (None, _) => String::new(),
        };
        self.section(say!("section-walnut"), &text);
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
        let heading = format!("| {} | {} |", say!("column-file"), say!("column-condition"));
        let text = format!("{}\n\n{heading}\n|---|---|\n{rows}", say!("z3-steps"));
        self.section(say!("section-z3"), &text);
    }

    fn addends(&mut self, addends: &[(Game, Proved)], budget: &Budget) {
        self.section(say!("section-argument"), &say!("addends-add"));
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
            text: format!("# {}\n", say!("document-proof")),
            files: Vec::new(),
        };
        document.statement(self);
        if let Some(induction) = self.induction(game, anchors, budget) {
            document.section(
                say!("section-induction"),
                &joined(induction.outline(game), "\n"),
            );
            document.refutations(&induction.refutations);
        }
        match (&*self.argument, &self.statement.law) {
            _ if self.argued != self.statement.subject => {
                document.section(say!("section-argument"), &say!("zeros-of-values"));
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
                    say!("section-argument"),
                    &format!("{}\n\n{}", say!("moves-are-known", number), text()),
                );
                document.refutations(refutations);
            }
            (Argument::Told { text, .. }, _) => document.section(say!("section-argument"), &text()),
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
