//! Learns the law of a question from miniatures: many small questions like it, solved exactly.
//!
//! A [`Family`] says what "like it" means. Its miniatures are measured by the features of a typed
//! grammar, and the shortest decision tree over those features that fits them is the guess. Where
//! there is none, a greedy way of playing may serve. Every guess then goes to the gate.

mod closure;
mod decision;
mod draw;
mod examples;
mod family;
mod feature;
mod fitting;
mod frontier;
mod grammar;
mod lookahead;
mod mask;
mod miniatures;
mod mutate;
pub(crate) mod numbers;
mod policy;
mod pool;
mod regression;
mod routines;
mod runaway;
mod screen;
mod study;
#[cfg(test)]
mod tests;
mod tree;
mod vocabulary;
mod wording;

pub(crate) use family::{Family, Framing};
pub(crate) use study::{Focus, Lesson, Stage, Study};
pub(crate) use vocabulary::Vocabulary;
pub(crate) use vocabulary::lists::balanced;
