//! The comment that opens a program: what its answers rest on, and for which inputs.

use super::frame::assumed_length;
use super::solve::Method;
use super::{Draft, Job};
use crate::contest::bounds::Bounds;
use crate::contest::input::Spelling;
use crate::contest::interval::{ENDLESS, Interval};
use crate::message::messages;
use crate::rules::{Game, Given, brief};
use crate::solver::Basis;

messages! {
    enum Header {
        Basis { basis: Box<Header> },
        Proved,
        Conjectured { checked: u64 },
        Computed,
        Stated,
        Pattern { sentence: String },
        Sum,
        Acyclic,
        Params { params: Vec<String> },
        Limits { ranges: Vec<String> },
        Range { name: String, range: String },
        Length { name: String, range: String },
    }
}

/// A power of ten is written as one.
fn number(number: i128) -> String {
    match number.unsigned_abs().checked_ilog10() {
        _ if number.abs() == ENDLESS => String::new(),
        Some(digits @ 4..) if number.abs() == 10_i128.pow(digits) => {
            format!("{}10^{digits}", if number < 0 { "-" } else { "" })
        }
        _ => number.to_string(),
    }
}

fn range(range: Interval) -> String {
    format!("{}..{}", number(range.low), number(range.high))
}

impl Method {
    fn basis(&self) -> Basis {
        match self {
            Method::Law(lesson) => lesson.finding.basis(),
            Method::Search => Basis::Computed,
            Method::Sum(addends) => addends
                .iter()
                .map(|own| own.2.basis())
                .fold(Basis::Computed, Basis::and),
        }
    }

    pub(super) fn is_sure(&self) -> bool {
        !matches!(self.basis(), Basis::Conjectured { .. })
    }

    fn notes(&self, game: &Game) -> Vec<Header> {
        match self {
            Method::Law(lesson) => vec![Header::Pattern {
                sentence: lesson.finding.statement().sentence(game).to_string(),
            }],
            Method::Search => Vec::new(),
            Method::Sum(addends) => [Header::Sum]
                .into_iter()
                .chain(
                    addends
                        .iter()
                        .flat_map(|(game, _, method)| method.notes(game)),
                )
                .collect(),
        }
    }
}

impl Job<'_> {
    /// What the program takes for granted of each input.
    fn ranges(&self, draft: &Draft) -> Vec<String> {
        let problem = self.limited(draft.method.as_ref());
        let bounds = Bounds::of(&problem, &[], draft.top);
        let fields = &problem.game.rules().fields;
        let of_field = |&field: &usize| {
            (
                fields[field].name.clone(),
                Given::Field(field),
                fields[field].kind.has_text(),
            )
        };
        let mut ranges = Vec::new();
        for (entry, spelling) in problem.entries().zip(&problem.spellings) {
            let names = match entry.given {
                Given::Parts(_) => problem.part_fields.iter().map(of_field).collect(),
                given => vec![(
                    entry.name.clone(),
                    given,
                    spelling.has_words() || matches!(spelling, Spelling::Graph { .. }),
                )],
            };
            let numbers = names.into_iter().filter(|own| !own.2);
            ranges.extend(numbers.map(|(name, given, _)| Header::Range {
                name,
                range: range(bounds.extent(given).numbers),
            }));
            if matches!(spelling, Spelling::Counted(_) | Spelling::Word(None)) {
                let length = assumed_length(&bounds.extent(entry.given), 0);
                ranges.push(Header::Length {
                    name: entry.name.clone(),
                    range: range(length),
                });
            }
        }
        ranges.iter().map(Header::to_string).collect()
    }

    pub(super) fn header(&self, draft: &Draft) -> Vec<String> {
        let game = &self.problem.game;
        let basis = match draft.method.as_ref().map(Method::basis) {
            None => Header::Stated,
            Some(Basis::Computed) => Header::Computed,
            Some(Basis::Proved) => Header::Proved,
            Some(Basis::Conjectured { checked }) => Header::Conjectured { checked },
        };
        let mut lines = vec![Header::Basis {
            basis: basis.into(),
        }];
        lines.extend(draft.method.iter().flat_map(|method| method.notes(game)));
        lines.extend(draft.program.trusts_graphs.then_some(Header::Acyclic));
        let fixed = game
            .params()
            .enumerate()
            .filter(|(index, (_, value))| value.is_integer() && !self.problem.is_input(*index));
        let params =
            Vec::from_iter(fixed.map(|(_, (name, value))| format!("{name} = {}", brief(value))));
        lines.extend((!params.is_empty()).then_some(Header::Params { params }));
        lines.push(Header::Limits {
            ranges: self.ranges(draft),
        });
        lines.iter().map(Header::to_string).collect()
    }
}
