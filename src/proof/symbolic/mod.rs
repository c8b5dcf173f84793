//! The rules, evaluated at a position whose numbers and lists are unknown.
//!
//! It follows the plain evaluator step by step, so a term has the value of its expression wherever
//! no *hazard* strikes. A proof trusts this translation.

mod branches;
mod calls;
mod expressions;
mod lists;
mod reader;
mod scans;
mod selections;
mod symbol;
#[cfg(test)]
mod tests;
mod unknowns;

pub(super) use branches::{Branch, Loop, Range};
pub(super) use reader::{Bags, Facts, Frame, Reader};
pub(super) use symbol::Symbol;
pub(super) use unknowns::{Carrier, Point, Unknowns};

use super::Construct;
use crate::rules::Span;

/// Something that has no translation.
#[derive(Clone, Debug)]
pub(super) struct Unread {
    pub(super) construct: Construct,
    /// The innermost expression that stands in a text.
    pub(super) span: Span,
}

pub(super) type Read<T> = Result<T, Unread>;

impl From<Construct> for Unread {
    fn from(construct: Construct) -> Unread {
        Unread {
            construct,
            span: Span::NOWHERE,
        }
    }
}
