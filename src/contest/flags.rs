//! The format of a game that has no `input` line, from the options of a command.

use super::problem::{Origin, Problem};
use crate::message::messages;
use crate::rules::{
    self, Entry, Error, Expr, FieldKind, Game, Given, Kind, Layout, Op, Reading, Span, Template,
};

/// For a win, a loss and a draw of the player to move.
pub(crate) const WORDS: [&str; 3] = ["First", "Second", "Draw"];

messages! {
    enum NoLayout {
        NestedField { field: String },
        NotNumbers,
        HasInput,
    }
}

/// How the end of the input is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Cases {
    /// A count of cases comes first
    #[default]
    Count,
    /// There is one case, and no count
    Single,
    /// Cases follow each other to the end of the input
    Eof,
}

/// What a case is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Case {
    #[default]
    Position,
    /// A count of parts, and the parts.
    Parts,
    /// A count of numbers, and the parts that they make.
    Numbers,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    pub(crate) cases: Cases,
    pub(crate) case: Case,
    pub(crate) words: Option<[String; 3]>,
}

/// What the options say of the size of an input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sizes {
    pub(crate) least: Option<i64>,
    pub(crate) most: Option<i64>,
    pub(crate) longest: Option<i64>,
}

impl Case {
    pub(crate) fn of(is_sum: bool, counts_numbers: bool) -> Case {
        match (is_sum, counts_numbers) {
            (false, _) => Case::Position,
            (true, false) => Case::Parts,
            (true, true) => Case::Numbers,
        }
    }
}

fn entry(name: &str, given: Given, layout: Layout, ends_line: bool) -> Entry {
    Entry {
        name: name.to_owned(),
        span: Span::NOWHERE,
        given,
        layout,
        ends_line,
    }
}

impl Flags {
    fn check(&self, game: &Game) -> Result<(), NoLayout> {
        let rules = game.rules();
        let is_set =
            self.cases != Cases::Count || self.case != Case::Position || self.words.is_some();
        match rules.nested_field() {
            _ if rules.format.input.is_some() && is_set => Err(NoLayout::HasInput),
            _ if rules.format.input.is_some() => Ok(()),
            Some(field) => Err(NoLayout::NestedField {
                field: field.name.clone(),
            }),
            None if self.case == Case::Numbers && !rules.is_numeric() => Err(NoLayout::NotNumbers),
            None => Ok(()),
        }
    }

    /// The file's own format if it has one, and otherwise that of the options.
    pub(crate) fn problem(&self, game: &Game) -> Result<Problem, Error> {
        self.check(game)
            .map_err(|fault| Error::new(fault.to_string()))?;
        let mut rules = game.rules().clone();
        if rules.format.input.is_some() {
            return Problem::of(game);
        }
        let format = &mut rules.format;
        let last = rules.fields.len() - 1;
        let fields = rules.fields.iter().enumerate();
        let mut entries = Vec::from_iter(
            fields.map(|(at, field)| entry(&field.name, Given::Field(at), Layout::One, at == last)),
        );
        if self.case != Case::Position {
            let [count, parts] = [0, 1].map(|more| format.slots.end + more);
            format.slots.end += 2;
            let mut length = Expr::from(Kind::Local(count));
            format
                .limits
                .push(Template::new("A >= 1").fill(&[length.clone()]));
            if self.case == Case::Numbers {
                let width = Expr::from(last as i64 + 1);
                format
                    .limits
                    .push(Template::new("A % B == 0").fill(&[length.clone(), width.clone()]));
                length = length.binary(Op::Div, width);
            }
            entries = vec![
                entry("count", Given::New(count), Layout::One, true),
                entry("parts", Given::Parts(parts), Layout::Row(length), true),
            ];
        }
        let cases = match self.cases {
            Cases::Count => rules::Cases::Counted,
            Cases::Single => rules::Cases::Once,
            Cases::Eof => rules::Cases::UntilEof,
        };
        format.input = Some(Reading {
            head: Vec::new(),
            cases,
            entries,
        });
        if let Some(words) = &self.words {
            format.output = Some(format.choice(words.each_ref().map(String::as_str)));
        }
        Problem::new(&game.with_rules(rules), Origin::Flags)
    }
}

impl Problem {
    /// The same with more limits, on every field.
    pub(crate) fn within(&self, sizes: Sizes) -> Problem {
        let mut problem = self.clone();
        let mut limit = |text, operand: &Expr, bound: Option<i64>| {
            let fill = |bound: i64| Template::new(text).fill(&[operand.clone(), bound.into()]);
            problem.limits.extend(bound.map(fill));
        };
        for (at, field) in self.game.rules().fields.iter().enumerate() {
            let own = Expr::from(Kind::Field(at));
            let least = sizes.least.filter(|&least| least > 0);
            let least = least.or(sizes.most.filter(|_| field.signed).map(|most| -most));
            if field.kind == FieldKind::Number {
                limit("A >= B", &own, least);
                limit("A <= B", &own, sizes.most);
                continue;
            }
            limit("len(A) <= B", &own, sizes.longest);
            if matches!(field.kind, FieldKind::List | FieldKind::Bag) {
                limit("all(x >= B for x in A)", &own, least);
                limit("all(x <= B for x in A)", &own, sizes.most);
            }
        }
        if let Some(parts) = self.reading.parts() {
            limit("len(A) <= B", &parts.given.expr(), sizes.longest);
        }
        problem
    }
}
