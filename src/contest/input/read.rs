//! Reads a judge's input, case by case.

use std::fmt::Display;

use super::Spelling;
use crate::contest::Problem;
use crate::contest::case::{Case, Place};
use crate::message::messages;
use crate::rules::{Cases, Error, Expr, Value, brief, limits};

messages! {
    enum BadInput {
        OnLine { line: usize },
        InCase { line: usize, case: usize },
        Ends { item: Box<BadInput> },
        NoNumber { word: String, item: Box<BadInput> },
        BadLength { length: Value, item: Box<BadInput> },
        WrongWord { word: String, length: usize, item: Box<BadInput> },
        NoVertex { vertex: Value, first: i64, last: i64, item: Box<BadInput> },
        GoesOn,
        Count,
        Entry { name: String },
        Item { number: usize, of: Box<BadInput> },
        Edge { number: usize, of: Box<BadInput> },
    }
}

/// The most vertices of a graph. They take memory, and no room in the input.
const VERTICES: usize = 1 << 24;

/// Names what is being read.
type Subject<'a> = &'a dyn Fn() -> Box<BadInput>;

pub(in crate::contest) struct Reader<'a> {
    problem: &'a Problem,
    text: &'a str,
    at: usize,
    /// The values of the head, and then of the case so far.
    values: Vec<Value>,
    /// The number of the case that is being read.
    case: usize,
    count: Option<usize>,
}

fn is_space(c: char) -> bool {
    c <= ' ' || c.is_whitespace()
}

fn number(word: &str) -> Option<Value> {
    if let Ok(small) = word.parse::<i64>() {
        return Some(small.into());
    }
    let folded: String = word.chars().map(crate::text::fold).collect();
    let is_plain = !folded.contains('_') && limits::check_bits(3 * folded.len() as u64).is_ok();
    is_plain.then(|| folded.parse::<num_bigint::BigInt>().ok().map(Value::from))?
}

impl<'a> Reader<'a> {
    /// Reads what comes before the cases.
    pub(in crate::contest) fn new(
        problem: &'a Problem,
        text: &'a str,
    ) -> Result<Reader<'a>, Error> {
        let mut reader = Reader {
            problem,
            text,
            at: 0,
            values: Vec::new(),
            case: 0,
            count: None,
        };
        reader.entries(problem.reading.head.len())?;
        let subject = &|| BadInput::Count.into();
        reader.count = match &problem.reading.cases {
            Cases::Once => Some(1),
            Cases::Counted => Some(reader.count(subject)?),
            Cases::Known(count) => Some(reader.length(count, None, subject)?),
            Cases::UntilEof | Cases::UntilZero => None,
        };
        Ok(reader)
    }

    /// The line that was read last, and its case.
    pub(in crate::contest) fn place(&self) -> String {
        let line = crate::text::line_at(self.text.trim_end(), self.at);
        match self.case {
            case @ 1.. if !self.problem.has_one_case() => {
                BadInput::InCase { line, case }.to_string()
            }
            _ => BadInput::OnLine { line }.to_string(),
        }
    }

    pub(in crate::contest) fn placed(&self, cause: impl Display) -> String {
        format!("{}: {cause}", self.place())
    }

    fn error(&self, cause: BadInput) -> Error {
        Error::new(self.placed(cause))
    }

    /// The next word, and where it ends.
    fn peek(&self) -> Option<(&'a str, usize)> {
        let rest = self.text[self.at..].trim_start_matches(is_space);
        let word = &rest[..rest.find(is_space).unwrap_or(rest.len())];
        (!word.is_empty()).then(|| (word, self.text.len() - rest.len() + word.len()))
    }

    fn word(&mut self, item: Subject<'_>) -> Result<&'a str, Error> {
        let (word, end) = self
            .peek()
            .ok_or_else(|| self.error(BadInput::Ends { item: item() }))?;
        self.at = end;
        Ok(word)
    }

    fn number(&mut self, item: Subject<'_>) -> Result<Value, Error> {
        let word = self.word(item)?;
        number(word).ok_or_else(|| {
            self.error(BadInput::NoNumber {
                word: brief(word),
                item: item(),
            })
        })
    }

    fn as_length(&self, length: Value, item: Subject<'_>) -> Result<usize, Error> {
        let fitting = length
            .as_i64()
            .and_then(|length| usize::try_from(length).ok());
        fitting.ok_or_else(|| {
            self.error(BadInput::BadLength {
                length,
                item: item(),
            })
        })
    }

    fn count(&mut self, item: Subject<'_>) -> Result<usize, Error> {
        let count = self.number(item)?;
        self.as_length(count, item)
    }

    fn length(&self, length: &Expr, place: Place, item: Subject<'_>) -> Result<usize, Error> {
        let length = self.problem.length(length, &self.values, place);
        self.as_length(
            length.map_err(|error| error.prefixed(&self.placed(item())))?,
            item,
        )
    }

    /// Nothing is reserved on the word of `count`, which may be absurd.
    fn items(
        &mut self,
        count: usize,
        item: &Spelling,
        places: impl Fn(usize) -> Place,
        of: Subject<'_>,
    ) -> Result<Value, Error> {
        let mut items = Vec::new();
        for at in 0..count {
            if at >= self.text.len().max(VERTICES) {
                return Err(self.error(BadInput::BadLength {
                    length: count.into(),
                    item: of(),
                }));
            }
            let subject = &|| {
                BadInput::Item {
                    number: at + 1,
                    of: of(),
                }
                .into()
            };
            items.push(self.value(item, places(at), subject)?);
        }
        Ok(items.into())
    }

    fn edges(
        &mut self,
        [vertices, edges]: [usize; 2],
        first: i64,
        of: Subject<'_>,
    ) -> Result<Value, Error> {
        if vertices > VERTICES {
            return Err(self.error(BadInput::BadLength {
                length: vertices.into(),
                item: of(),
            }));
        }
        let last = first + vertices as i64 - 1;
        let mut edge = |number: usize| {
            let item = &|| BadInput::Edge { number, of: of() }.into();
            let mut end = || match self.number(item)? {
                Value::Int(vertex) if (first..=last).contains(&vertex) => Ok(vertex - first),
                vertex => Err(self.error(BadInput::NoVertex {
                    vertex,
                    first,
                    last,
                    item: item(),
                })),
            };
            Ok(Value::from(vec![end()?, end()?]))
        };
        (1..=edges).map(&mut edge).collect()
    }

    fn value(
        &mut self,
        spelling: &Spelling,
        place: Place,
        subject: Subject<'_>,
    ) -> Result<Value, Error> {
        match spelling {
            Spelling::Number => self.number(subject),
            Spelling::Word(length) => {
                let word = self.word(subject)?;
                let wanted = length
                    .as_ref()
                    .map(|length| self.length(length, place, subject));
                match wanted.transpose()? {
                    Some(length) if length != word.chars().count() => {
                        Err(self.error(BadInput::WrongWord {
                            word: brief(word),
                            length,
                            item: subject(),
                        }))
                    }
                    _ => Ok(word.into()),
                }
            }
            Spelling::Counted(item) => {
                let count = self.count(subject)?;
                self.items(count, item, |_| place, subject)
            }
            Spelling::Items {
                count,
                place: slot,
                item,
            } => {
                let count = self.length(count, place, subject)?;
                self.items(count, item, |at| slot.map(|slot| (slot, at)), subject)
            }
            Spelling::Tuple(items) => items
                .iter()
                .map(|item| self.value(item, place, subject))
                .collect(),
            Spelling::Graph {
                vertices,
                edges,
                first,
                ..
            } => {
                let sizes = [
                    self.length(vertices, None, subject)?,
                    self.length(edges, None, subject)?,
                ];
                self.edges(sizes, *first, subject)
            }
        }
    }

    /// Reads on until there are this many values.
    fn entries(&mut self, count: usize) -> Result<(), Error> {
        let problem = self.problem;
        for at in self.values.len()..count {
            let subject = &|| {
                BadInput::Entry {
                    name: problem.entry(at).name.clone(),
                }
                .into()
            };
            let value = self.value(&problem.spellings[at], None, subject)?;
            self.values.push(value);
        }
        Ok(())
    }

    /// Passes over the zeros that end the cases, if they come next.
    fn skip_zeros(&mut self) -> bool {
        let from = self.at;
        while let Some((_, end)) = self
            .peek()
            .filter(|(word, _)| number(word) == Some(Value::Int(0)))
        {
            self.at = end;
        }
        self.at > from
    }

    pub(in crate::contest) fn next_case(&mut self) -> Result<Option<Case>, Error> {
        let is_over = match (self.count, &self.problem.reading.cases) {
            (Some(count), _) => self.case == count,
            (None, Cases::UntilZero) if self.skip_zeros() => true,
            (None, _) => self.peek().is_none(),
        };
        if is_over {
            self.count = Some(self.case);
            return Ok(None);
        }
        self.case += 1;
        self.values.truncate(self.problem.reading.head.len());
        self.entries(self.problem.spellings.len())?;
        Ok(Some(Case {
            number: self.case,
            values: self.values.clone(),
        }))
    }

    /// A warning, if anything follows the last case.
    pub(in crate::contest) fn finish(mut self) -> Option<Error> {
        (_, self.at) = self.peek()?;
        self.case = 0;
        Some(self.error(BadInput::GoesOn).warning())
    }
}
