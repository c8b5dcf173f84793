//! What is asked of the methods.

use std::cell::OnceCell;

use super::{Player, Question};
use crate::pattern::{Instance, Subject};
use crate::rules::Value;

pub(super) enum Goal {
    Answer(Asked),
    /// Laws of every position, or with `like` of the questions that resemble one.
    Patterns {
        subjects: Vec<Subject>,
        like: Option<Instance>,
        reach: Reach,
    },
}

/// The params that something is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Given,
    /// Every value of the integers among them, as far as can be.
    All,
}

/// How much of an answer is worth further work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wanted {
    Outcome,
    Move,
    /// The move, and the Grundy value even where it is harder to find than the outcome.
    Everything,
}

/// Where a question comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    User,
    Reduction,
}

/// The methods that may answer a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Means {
    /// All of them.
    #[default]
    Any,
    /// Exhaustive search alone, so that every answer is computed.
    Search,
    /// Patterns alone, with no search of the question itself.
    Patterns,
}

pub(super) struct Asked {
    pub(super) instance: Instance,
    pub(super) wanted: Wanted,
    pub(super) origin: Origin,
    /// Measuring long params would slow a batch of questions that search answers at once.
    size: OnceCell<Size>,
}

/// The longest list and the greatest number of a question, its params included.
#[derive(Clone, Debug)]
pub(super) struct Size {
    length: usize,
    magnitude: Value,
}

impl Goal {
    pub(super) fn asked(&self) -> Option<&Asked> {
        match self {
            Goal::Answer(asked) => Some(asked),
            Goal::Patterns { .. } => None,
        }
    }

    /// The question that a law must cover.
    pub(super) fn instance(&self) -> Option<&Instance> {
        match self {
            Goal::Answer(asked) => Some(&asked.instance),
            Goal::Patterns { like, .. } => like.as_ref(),
        }
    }
}

impl Asked {
    pub(super) fn new(instance: Instance, wanted: Wanted, origin: Origin) -> Asked {
        Asked {
            instance,
            wanted,
            origin,
            size: OnceCell::new(),
        }
    }

    pub(super) fn question(&self) -> Question<'_> {
        Question {
            parts: &self.instance.parts,
            left: self.instance.mover == Player::Left,
            wants_move: self.wanted >= Wanted::Move,
        }
    }

    pub(super) fn size(&self) -> &Size {
        self.size.get_or_init(|| {
            let instance = &self.instance;
            let fields = instance.parts.iter().flat_map(|part| &part.0);
            let lengths = instance
                .game
                .params
                .iter()
                .chain(fields)
                .filter_map(Value::len);
            Size {
                length: lengths.max().unwrap_or(0),
                magnitude: instance.magnitude(),
            }
        })
    }
}

impl Size {
    /// Whether search will succeed only if few positions can be reached.
    pub(super) fn is_huge(&self) -> bool {
        self.magnitude > Value::Int(1 << 32)
    }

    /// Whether it is nearly as large as another in both ways, or larger.
    pub(super) fn rivals(&self, other: &Size) -> bool {
        4 * self.length >= 3 * other.length
            && self.magnitude.plus(&self.magnitude) >= other.magnitude
    }
}
