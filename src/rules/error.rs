//! Errors and warnings, and how they point at their place.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::budget::Stop;
use crate::message::say;

/// A stretch of source text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, other: Span) -> Span {
        Span {
            start: self.start,
            end: other.end,
        }
    }
}

/// A named text. Its spans start at `offset`, so that those of a claim and of its game never overlap.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) offset: usize,
}

impl Source {
    pub(crate) fn line(&self, span: Span) -> usize {
        crate::text::line_at(&self.text, span.start.saturating_sub(self.offset))
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        let within = span
            .start
            .checked_sub(self.offset)
            .and_then(|at| self.text.get(at..span.end - self.offset));
        within.unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
struct Details {
    limit: Option<Limit>,
    message: String,
    span: Option<Span>,
    source: Option<Arc<Source>>,
    help: Option<String>,
    /// The position and the variables at which evaluation failed.
    context: Vec<String>,
    is_warning: bool,
    /// Whether it is about a name that stands for nothing.
    is_unknown_name: bool,
}

/// Bad rules or a bad question; also a warning about either. It displays the line and points at the place.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// What was reached, where an error is no mistake in the rules or the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// A fixed limit of the language.
    Size,
    Budget(Stop),
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details {
            limit: None,
            message,
            span: None,
            source: None,
            help: None,
            context: vec![],
            is_warning: false,
            is_unknown_name: false,
        }))
    }

    pub(crate) fn unknown_name(name: &str) -> Error {
        let mut error = Error::new(say!("nothing-is-named", name));
        error.0.is_unknown_name = true;
        error
    }

    pub(crate) fn is_unknown_name(&self) -> bool {
        self.0.is_unknown_name
    }

    pub(crate) fn at(span: Span, message: impl Into<String>) -> Error {
        Error::new(message).placed(span)
    }

    /// Gives it a place, unless it has one.
    pub(crate) fn placed(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the closest of `known` to a misspelt name.
    pub(crate) fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        let distances = known
            .into_iter()
            .map(|other| (strsim::damerau_levenshtein(name, other), other));
        match distances
            .min()
            .filter(|&(distance, _)| distance * 3 <= name.chars().count() + 1)
        {
            Some((_, closest)) => self.help(say!("did-you-mean", closest)),
            None => self,
        }
    }

    /// Says what the message is about.
    pub(crate) fn prefixed(mut self, subject: &str) -> Error {
        self.0.message = say!("about", subject, text = self.0.message);
        self
    }

    pub(crate) fn at_limit(mut self, limit: Limit) -> Error {
        self.0.limit = Some(limit);
        self
    }

    pub(crate) fn limit(&self) -> Option<Limit> {
        self.0.limit
    }

    pub(crate) fn warning(mut self) -> Error {
        self.0.is_warning = true;
        self
    }

    /// Records a variable's value, outermost last.
    pub(crate) fn given(mut self, binding: String) -> Error {
        if self.0.context.len() < 12 {
            self.0.context.insert(0, binding);
        }
        self
    }

    /// Attaches the text, if the place lies in it.
    pub(crate) fn within(mut self, source: &Arc<Source>) -> Error {
        let range = source.offset..=source.offset + source.text.len();
        if self.0.span.is_some_and(|span| range.contains(&span.start)) {
            self.0.source.get_or_insert_with(|| Arc::clone(source));
        }
        self
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        Some(self.0.source.as_ref()?.line(self.0.span?))
    }

    /// The characters of the text that it points at, from 0.
    pub fn place(&self) -> Option<std::ops::Range<usize>> {
        let source = self.0.source.as_ref()?;
        let span = self.0.span?;
        let start = source
            .text
            .get(..span.start - source.offset)?
            .chars()
            .count();
        Some(start..start + source.slice(span).chars().count())
    }

    /// Whether it points into a game's own text, and not into a claim.
    pub(crate) fn is_in_rules(&self) -> bool {
        self.0
            .source
            .as_ref()
            .is_some_and(|source| source.offset == 0)
    }

    /// Everything on one line, without the excerpt.
    pub fn summary(&self) -> String {
        let mut text = self.0.message.clone();
        if let Some(line) = self.line() {
            text = say!("on-line", line, text);
        }
        if let Some(context) = self.context() {
            text = say!("with-context", text, context);
        }
        match &self.0.help {
            Some(help) => say!("with-help", text, help),
            None => text,
        }
    }

    fn context(&self) -> Option<String> {
        (!self.0.context.is_empty())
            .then(|| say!("with-bindings", bindings = self.0.context.join(", ")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.0.is_warning {
            Level::WARNING.with_name(say!("level-warning"))
        } else {
            Level::ERROR.with_name(say!("level-error"))
        };
        let mut group = Group::with_title(level.primary_title(&self.0.message));
        if let (Some(source), Some(span)) = (&self.0.source, self.0.span) {
            let start = span.start - source.offset;
            let place = AnnotationKind::Primary.span(start..start + source.slice(span).len());
            group = group.element(
                Snippet::source(&source.text)
                    .path(&source.name)
                    .annotation(place),
            );
        }
        group = group.elements(
            self.context()
                .map(|context| Level::NOTE.with_name(say!("level-note")).message(context)),
        );
        group = group.elements(
            self.0
                .help
                .as_ref()
                .map(|help| Level::HELP.with_name(say!("level-help")).message(help)),
        );
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Error {}

/// Why a computation gave no value.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The rules or the question are wrong.
    Error(Error),
    /// A value passed a limit of size at this position. Another method may still answer.
    TooLarge(Error),
    Stopped(Stop),
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Fault {
        Fault::Error(Error::new(message))
    }

    pub(crate) fn map(self, change: impl FnOnce(Error) -> Error) -> Fault {
        match self {
            Fault::Error(error) => Fault::Error(change(error)),
            Fault::TooLarge(error) => Fault::TooLarge(change(error)),
            stopped => stopped,
        }
    }

    /// For callers to whom giving up is an error too.
    pub(crate) fn into_error(self) -> Error {
        match self {
            Fault::Error(error) => error,
            Fault::TooLarge(error) => error.at_limit(Limit::Size),
            Fault::Stopped(stop) => Error::new(stop.to_string()).at_limit(Limit::Budget(stop)),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Error(error)
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Fault {
        Fault::Stopped(stop)
    }
}
