//! Lays cases out as a judge would.

use std::fmt::Write;

use super::Spelling;
use crate::contest::Problem;
use crate::contest::case::Case;
use crate::rules::{Cases, Given, Value};

#[derive(Default)]
struct Writer(String);

impl Writer {
    fn is_at_line_start(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('\n')
    }

    fn word(&mut self, word: impl std::fmt::Display) {
        let space = if self.is_at_line_start() { "" } else { " " };
        write!(self.0, "{space}{word}").unwrap_or_default();
    }

    fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.0.push('\n');
        }
    }

    fn value(&mut self, spelling: &Spelling, value: &Value) {
        match spelling {
            Spelling::Number => self.word(value),
            Spelling::Word(_) => self.word(value.as_text().unwrap_or_default()),
            Spelling::Counted(item) => {
                self.word(value.len().unwrap_or(0));
                value.items().for_each(|own| self.value(item, &own));
            }
            Spelling::Tuple(items) => items
                .iter()
                .zip(value.items())
                .for_each(|(item, own)| self.value(item, &own)),
            Spelling::Items { item, .. } => {
                for own in value.items() {
                    self.value(item, &own);
                    if !matches!(**item, Spelling::Number) {
                        self.end_line();
                    }
                }
            }
            Spelling::Graph { first, .. } => {
                for edge in value.items() {
                    self.end_line();
                    edge.items()
                        .for_each(|end| self.word(end.plus(&Value::Int(*first))));
                }
            }
        }
    }

    fn entries(&mut self, problem: &Problem, case: &Case, places: std::ops::Range<usize>) {
        for at in places {
            let entry = problem.entry(at);
            match &problem.spellings[at] {
                // Where a count of numbers stands before the parts, they share a line.
                Spelling::Items { count, item, .. }
                    if matches!(entry.given, Given::Parts(_)) && !count.children().is_empty() =>
                {
                    case.values[at]
                        .items()
                        .for_each(|part| self.value(item, &part));
                }
                spelling => self.value(spelling, &case.values[at]),
            }
            if entry.ends_line {
                self.end_line();
            }
        }
    }
}

impl Problem {
    /// The input that holds these cases, which share their head.
    pub(in crate::contest) fn write(&self, cases: &[Case]) -> String {
        let mut writer = Writer::default();
        let head = self.reading.head.len();
        cases
            .iter()
            .take(1)
            .for_each(|first| writer.entries(self, first, 0..head));
        if matches!(self.reading.cases, Cases::Counted) {
            writer.word(cases.len());
            writer.end_line();
        }
        cases
            .iter()
            .for_each(|case| writer.entries(self, case, head..self.spellings.len()));
        if matches!(self.reading.cases, Cases::UntilZero) {
            let is_on_first_line = |&at: &usize| {
                matches!(self.spellings[at], Spelling::Number) && !self.entry(at - 1).ends_line
            };
            let more = (head + 1..self.spellings.len()).take_while(is_on_first_line);
            (0..=more.count()).for_each(|_| writer.word(0));
            writer.end_line();
        }
        writer.0
    }
}
