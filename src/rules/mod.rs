//! Text to a checked [`Game`], and the plain evaluator that defines what its rules mean.

mod board;
mod build;
mod builtins;
mod clauses;
mod error;
mod eval;
mod format;
mod game;
mod lexer;
pub(crate) mod limits;
pub(crate) mod operators;
mod parser;
mod play;
mod position;
mod precedence;
pub(crate) mod primes;
mod print;
mod resolve;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use board::ROW_BREAK;
pub(crate) use build::Template;
pub(crate) use builtins::Builtin;
pub(crate) use clauses::ends_first;
pub use error::Error;
pub(crate) use error::{Fault, Limit, Source, Span};
pub(crate) use eval::{Evaluator, GO_ON, Guide};
pub(crate) use format::{Cases, Entry, Format, Given, Layout, Reading, Says};
pub use game::Game;
pub(crate) use game::{Expression, for_reading, literal, unresolved};
pub(crate) use lexer::integer;
pub(crate) use play::Step;
pub use position::Position;
pub(crate) use precedence::{Level, Printed};
pub(crate) use syntax::*;
pub use value::Value;
pub(crate) use value::{Class, brief, joined};
