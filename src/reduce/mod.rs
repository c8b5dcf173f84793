//! A question to a simpler question, and the move back.

mod side;
mod tuple;

pub(crate) use side::with_side;
pub(crate) use tuple::flatten;
