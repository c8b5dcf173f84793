//! Stand-alone programs in C++, Python and Rust, from a pattern or from the rules.
//!
//! Only syntax trees and numbers become code. Descriptions are left out, and strings are written as character codes.

mod calls;
mod clauses;
mod code;
mod laws;
mod library;
mod program;
mod table;

use code::Coder;

use super::layout::Layout;
use crate::budget::Budget;
use crate::exact::{Cell, Outcome};
use crate::pattern::Subject;
use crate::rules::{Error, joined};
use crate::solver::{Basis, Failure, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Language {
    #[cfg_attr(feature = "cli", value(alias = "c++"))]
    Cpp,
    #[cfg_attr(feature = "cli", value(alias = "py"))]
    Python,
    #[cfg_attr(feature = "cli", value(alias = "rs"))]
    Rust,
}

impl Language {
    /// Picks from texts for C++, Python and Rust, and fills in `$1`, `$2` and so on.
    fn fill(self, texts: [&str; 3], arguments: &[&str]) -> String {
        let mut pieces = texts[self as usize].split('$');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            text + arguments[usize::from(piece.as_bytes()[0] - b'1')] + &piece[1..]
        })
    }

    /// Breaks lines at spaces, and keeps nothing that could end a comment or extend it.
    fn comment(self, paragraphs: &[String]) -> String {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in paragraphs {
            let safe: String = paragraph
                .chars()
                .map(|c| {
                    if (' '..='~').contains(&c) && c != '\\' && c != '?' {
                        c
                    } else {
                        '_'
                    }
                })
                .collect();
            for (at, word) in safe.split(' ').enumerate() {
                match lines.last_mut() {
                    Some(line) if at > 0 && line.len() + word.len() < 100 => {
                        *line += &format!(" {word}")
                    }
                    _ => lines.push(self.fill(["// $1", "# $1", "// $1"], &[word])),
                }
            }
        }
        lines.join("\n") + "\n"
    }
}

/// The program. With a `bound`, a game that has no pattern gets one that fills a table up to it.
pub(crate) fn emit(
    solver: &mut Solver,
    language: Language,
    layout: &Layout,
    bound: Option<i64>,
    budget: &Budget,
) -> Result<String, Failure> {
    let game = solver.game().clone();
    let rules = game.rules();
    if layout.is_sum && !rules.has_grundy() {
        return Err(Error::new("`--sum` needs Grundy values, and this game has none").into());
    }
    let mut subjects = Subject::all_of(rules);
    subjects.retain(|&subject| {
        subject == Subject::Grundy
            || subject == Subject::Losing && !layout.is_sum && !rules.partisan
    });
    subjects.reverse();
    let mut findings = solver.laws(&subjects, budget);
    findings.sort_by_key(|finding| {
        let statement = finding.statement();
        (
            finding.proved().is_none(),
            statement.period().is_some() || statement.formula(&game).is_none(),
        )
    });
    let from_pattern = findings.iter().find_map(|finding| {
        let mut coder = Coder::new(&game, language);
        let (body, top) = coder.law(finding.statement()).ok()?;
        let basis = match finding.basis() {
            Basis::Conjectured { checked } => {
                format!(
                    "conjectured, and not proved. It fits the {checked} positions that were checked"
                )
            }
            _ => "proved for every position".into(),
        };
        Some((
            coder,
            body,
            finding.statement().subject,
            vec![
                format!("Basis: {basis}."),
                format!("Pattern: {}.", finding.statement().sentence(&game)),
            ],
            top,
        ))
    });
    let (coder, body, subject, mut notes, top) = match (from_pattern, bound) {
        (Some(found), _) => found,
        (None, None) => {
            return Err(Failure::Unknown(
                "no pattern was found that a program can use; give --bound N for one that fills a table up to N".into(),
            ));
        }
        (None, Some(bound)) => {
            let ranges = vec![0..=bound.min(12); rules.fields.len()];
            let is_cyclic = |cell: Cell| {
                cell.outcome() == Outcome::Draw
                    || (rules.has_grundy() && matches!(cell, Cell::Outcome(_)))
            };
            if rules.partisan
                || rules.scores()
                || (rules.splits() && !rules.has_grundy())
                || solver
                    .table(&ranges, budget)?
                    .0
                    .cells()
                    .any(|cell| is_cyclic(cell.1))
            {
                return Err(Error::new(
                    "a table-filling program needs an impartial game without points or cycles, whose parts add up",
                )
                .into());
            }
            let mut coder = Coder::new(&game, language);
            let body = coder
                .table(bound)
                .map_err(|error| error.within(game.source()))?;
            let subject = if rules.has_grundy() {
                Subject::Grundy
            } else {
                Subject::Losing
            };
            (
                coder,
                body,
                subject,
                vec![format!(
                    "Basis: computed. It fills a table of the positions with fields up to {bound}."
                )],
                bound.to_string(),
            )
        }
    };
    let params = game
        .params()
        .filter(|(_, value)| value.is_integer())
        .map(|(name, value)| format!("{name} = {value}"));
    notes.extend(
        Some(joined(params, ", "))
            .filter(|params| !params.is_empty())
            .map(|params| format!("Params: {params}.")),
    );
    notes.push(if language == Language::Python {
        "Its integers are safe at any size.".into()
    } else {
        format!("Its integers are safe for inputs up to {top}.")
    });
    // Python reads an encoding from a comment on either of the first two lines.
    notes.insert(0, "Written by Sprague.".into());
    Ok(language.comment(&notes) + &coder.program(&body, subject, layout))
}
