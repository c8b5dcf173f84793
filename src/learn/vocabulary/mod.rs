//! The words that features are made of. A new one is a row of a table here, and its `Phrase`.
//!
//! A cost is about the bits that it takes to pick a word: the plainer the word, the lower. A
//! formula spells the word in the rule language, with `A` and `B` for its operands; where it is
//! empty the language has no short way. A test compares every formula with the code beside it.

pub(super) mod graphs;
pub(super) mod lists;
pub(super) mod numbers;
mod own;
mod provable;
pub(super) mod sources;

pub(crate) use provable::Vocabulary;

/// Wide enough for the sum or the product of any machine words.
pub(super) type Int = i128;
