//! A judge's format: the `input`, `limit` and `output` lines.
//!
//! ```text
//! input (once | [plain] cases | until eof | until zero) ":" entry {("," | "/") entry}
//! entry = NAME ["[" expr "]" ["[" [NAME ":"] expr "]"]]
//!       | (graph | digraph) NAME "[" expr "]" "[" expr "]" ["from" NUMBER]
//! ```

use super::lexer::Token;
use super::parser::{Parser, Role};
use super::resolve::{Resolver, Scope};
use super::{Binder, Error, Expr, Kind, Rules, Slot, Span};
use crate::message::say;

/// What an entry of the input gives a value to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Given {
    Param(usize),
    Field(usize),
    /// A name of the format's own.
    New(Slot),
    /// The parts of a sum, which the slot holds as a list.
    Parts(Slot),
}

/// How an entry is written.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// A number, a word, or a list after its length.
    One,
    Row(Expr),
    Table {
        rows: Expr,
        /// The number of the row, which `columns` may read.
        row: Option<Binder>,
        columns: Expr,
    },
    Graph {
        vertices: Expr,
        edges: Expr,
        first: i64,
        is_directed: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) given: Given,
    pub(crate) layout: Layout,
    pub(crate) ends_line: bool,
}

/// How the end of the cases is known.
#[derive(Clone, Debug)]
pub(crate) enum Cases {
    Once,
    /// Their count comes first.
    Counted,
    /// Their count follows from what is given once.
    Known(Expr),
    UntilEof,
    UntilZero,
}

/// What the `input` lines say.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// What is given once, before all the cases.
    pub(crate) head: Vec<Entry>,
    pub(crate) cases: Cases,
    pub(crate) entries: Vec<Entry>,
}

/// What `output` may read beside the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Says {
    Case,
    Wins,
    Loses,
    Draws,
    Grundy,
    Score,
    Total,
    Length,
    Winning,
    WinningMoves,
}

impl Says {
    pub(crate) const ALL: [Says; 10] = [
        Says::Case,
        Says::Wins,
        Says::Loses,
        Says::Draws,
        Says::Grundy,
        Says::Score,
        Says::Total,
        Says::Length,
        Says::Winning,
        Says::WinningMoves,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Says::Case => "case",
            Says::Wins => "wins",
            Says::Loses => "loses",
            Says::Draws => "draws",
            Says::Grundy => "grundy",
            Says::Score => "score",
            Says::Total => "total",
            Says::Length => "length",
            Says::Winning => "winning",
            Says::WinningMoves => "winning_moves",
        }
    }

    /// Why a game has no such thing, if it has none.
    fn lack(self, rules: &Rules) -> Option<String> {
        match self {
            Says::Grundy if !rules.has_grundy() => Some(say!("grundy-needs-normal")),
            Says::Score | Says::Total if !rules.scores() => Some(say!("has-no-points")),
            Says::Length if rules.scores() => Some(say!("scoring-has-no-length")),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Format {
    pub(crate) input: Option<Reading>,
    pub(crate) limits: Vec<Expr>,
    pub(crate) output: Option<Expr>,
    /// Its slots follow those of the rules, and start with one for each of [`Says::ALL`].
    pub(crate) slots: std::ops::Range<Slot>,
}

impl Given {
    pub(crate) fn expr(self) -> Expr {
        Expr::from(match self {
            Given::Param(index) => Kind::Param(index),
            Given::Field(index) => Kind::Field(index),
            Given::New(slot) | Given::Parts(slot) => Kind::Local(slot),
        })
    }

    pub(crate) fn is_named_by(self, kind: &Kind) -> bool {
        match (self, kind) {
            (Given::Param(own), Kind::Param(other)) | (Given::Field(own), Kind::Field(other)) => {
                own == *other
            }
            (Given::New(own) | Given::Parts(own), Kind::Local(other)) => own == *other,
            _ => false,
        }
    }
}

impl Layout {
    /// The expressions that size it.
    pub(crate) fn lengths(&self) -> Vec<&Expr> {
        match self {
            Layout::One => Vec::new(),
            Layout::Row(length) => vec![length],
            Layout::Table { rows, columns, .. } => vec![rows, columns],
            Layout::Graph {
                vertices, edges, ..
            } => vec![vertices, edges],
        }
    }
}

impl Reading {
    /// Those of the head, and then those of a case.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.head.iter().chain(&self.entries)
    }

    pub(crate) fn reads(&self, given: Given) -> bool {
        self.all().any(|entry| entry.given == given)
    }

    /// The entry of the parts, if a case is a sum.
    pub(crate) fn parts(&self) -> Option<&Entry> {
        self.all().find(|own| matches!(own.given, Given::Parts(_)))
    }
}

impl Parser<'_> {
    /// Reads what follows `input`.
    pub(super) fn input(&mut self, start: Span, format: &mut Format) -> Result<(), Error> {
        let is_word = matches!(self.peek(1), Token::Word(":"));
        let cases = if is_word && self.eat("once") {
            Cases::Once
        } else if is_word && self.eat("cases") {
            Cases::Counted
        } else if self.eat("until") {
            match () {
                _ if self.eat("eof") => Cases::UntilEof,
                _ if self.eat("zero") => Cases::UntilZero,
                _ => return Err(self.expected(&say!("eof-or-zero"))),
            }
        } else {
            let wrong = self.expected(&say!("kinds-of-input"));
            let count = self.plain().ok().filter(|_| self.eat("cases"));
            Cases::Known(count.ok_or(wrong.help(say!("write-input-like")))?)
        };
        self.expect(":")?;
        let mut entries = vec![self.entry()?];
        while self.sees(",") || self.sees("/") {
            if let Some(last) = entries.last_mut() {
                last.ends_line = self.sees("/");
            }
            self.advance();
            entries.push(self.entry()?);
        }
        let head = match format.input.take() {
            None => Vec::new(),
            Some(Reading {
                head,
                cases: Cases::Once,
                entries,
            }) if head.is_empty() => entries,
            Some(_) => {
                let error = Error::at(start, say!("second-input"));
                return Err(error.help(say!("one-input-once")));
            }
        };
        format.input = Some(Reading {
            head,
            cases,
            entries,
        });
        Ok(())
    }

    fn bracketed(&mut self) -> Result<Expr, Error> {
        let length = self.expr()?;
        self.expect("]").map(|()| length)
    }

    fn entry(&mut self) -> Result<Entry, Error> {
        let is_directed = self.sees("digraph");
        let is_graph =
            (is_directed || self.sees("graph")) && matches!(self.peek(1), Token::Name(_));
        if is_graph {
            self.advance();
        }
        let (name, span) = self.name(Role::Input)?;
        let layout = if is_graph {
            self.graph(is_directed)?
        } else if self.eat("[") {
            let rows = self.bracketed()?;
            match self.eat("[") {
                true => self.table(rows)?,
                false => Layout::Row(rows),
            }
        } else {
            Layout::One
        };
        if matches!(self.peek(0), Token::Name(_)) {
            return Err(self
                .expected(&say!("comma-or-slash"))
                .help(say!("commas-between-inputs")));
        }
        Ok(Entry {
            name,
            span,
            given: Given::New(0),
            layout,
            ends_line: true,
        })
    }

    fn table(&mut self, rows: Expr) -> Result<Layout, Error> {
        let mut row = None;
        if *self.peek(1) == Token::Word(":") {
            let (name, span) = self.name(Role::RowNumber)?;
            self.advance();
            row = Some(Binder::One {
                name,
                slot: 0,
                span,
            });
        }
        Ok(Layout::Table {
            rows,
            row,
            columns: self.bracketed()?,
        })
    }

    fn graph(&mut self, is_directed: bool) -> Result<Layout, Error> {
        self.expect("[")?;
        let vertices = self.bracketed()?;
        self.expect("[")?;
        let edges = self.bracketed()?;
        let mut first = 0;
        if self.eat("from") {
            first = match self.peek(0) {
                Token::Literal(super::Value::Int(number @ 0..=1)) => *number,
                _ => return Err(self.expected("0 or 1")),
            };
            self.advance();
        }
        Ok(Layout::Graph {
            vertices,
            edges,
            first,
            is_directed,
        })
    }
}

/// Gives the names of a format their meanings.
struct Namer<'a> {
    rules: &'a Rules,
    resolver: Resolver<'a>,
    read: Vec<Given>,
}

impl Namer<'_> {
    fn entry(&mut self, entry: &mut Entry) -> Result<(), Error> {
        let outer = self.resolver.variables.len();
        match &mut entry.layout {
            Layout::One => {}
            Layout::Row(length) => self.resolver.expr(length)?,
            Layout::Table { rows, row, columns } => {
                self.resolver.expr(rows)?;
                row.iter_mut().try_for_each(|row| self.resolver.bind(row))?;
                self.resolver.expr(columns)?;
            }
            Layout::Graph {
                vertices, edges, ..
            } => {
                self.resolver.expr(vertices)?;
                self.resolver.expr(edges)?;
            }
        }
        self.resolver.variables.truncate(outer);
        let name = &entry.name;
        entry.given = match self.resolver.value(name) {
            Ok(Kind::Param(index)) => Given::Param(index),
            Ok(Kind::Field(index)) => Given::Field(index),
            Ok(Kind::Local(slot)) => Given::New(slot),
            Ok(_) => {
                let message = say!("let-cannot-be-read", name);
                return Err(Error::at(entry.span, message).help(say!("choose-another-name")));
            }
            Err(_) => {
                let slot = self.resolver.slots;
                self.resolver.slots += 1;
                self.resolver.variables.push((name.clone(), slot));
                match entry.layout {
                    Layout::Row(_) if name == "parts" => Given::Parts(slot),
                    _ => Given::New(slot),
                }
            }
        };
        let is_earlier = |own: &Given| own.is_named_by(&entry.given.expr().kind);
        if self.read.iter().any(is_earlier) {
            return Err(Error::at(entry.span, say!("read-twice", name)));
        }
        self.read.push(entry.given);
        Ok(())
    }

    /// Lets the expressions that follow read these, unless the file has its own of those names.
    fn offer(&mut self, offered: &[Says]) {
        for &says in offered {
            if self.resolver.value(says.name()).is_err() {
                let slot = self.rules.slots + says as usize;
                self.resolver.variables.push((says.name().to_owned(), slot));
            }
        }
    }
}

impl Format {
    pub(crate) fn slot(&self, says: Says) -> Slot {
        self.slots.start + says as usize
    }

    /// Whether the `output` line reads this.
    pub(crate) fn says(&self, says: Says) -> bool {
        self.output
            .as_ref()
            .is_some_and(|output| output.reads_local(self.slot(says)))
    }

    /// The rest of the rules are resolved already.
    pub(super) fn resolve(&mut self, rules: &Rules) -> Result<(), Error> {
        let mut namer = Namer {
            rules,
            resolver: Resolver::new(rules, Scope::FORMAT),
            read: Vec::new(),
        };
        namer.resolver.slots += Says::ALL.len();
        if let Some(input) = &mut self.input {
            input.head.iter_mut().try_for_each(|own| namer.entry(own))?;
            if let Cases::Known(count) = &mut input.cases {
                namer.resolver.expr(count)?;
            }
            let mut entries = input.entries.iter_mut();
            entries.try_for_each(|own| namer.entry(own))?;
        }
        namer.offer(&[Says::Case]);
        let mut limits = self.limits.iter_mut();
        limits.try_for_each(|limit| namer.resolver.expr(limit))?;
        namer.offer(&Says::ALL);
        if let Some(output) = &mut self.output {
            namer.resolver.expr(output)?;
        }
        self.slots = rules.slots..namer.resolver.slots;
        for says in Says::ALL.into_iter().filter(|&says| self.says(says)) {
            if let (Some(reason), Some(output)) = (says.lack(rules), &self.output) {
                let message = say!("game-has-no", name = says.name());
                return Err(Error::at(output.span, message).help(reason));
            }
        }
        Ok(())
    }
}
