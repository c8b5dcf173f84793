//! Results as text and pictures.

pub(crate) mod board;
#[cfg(feature = "cli")]
mod canvas;
pub(crate) mod columns;
pub(crate) mod graph;
#[cfg(feature = "cli")]
pub(crate) mod grid;
#[cfg(feature = "cli")]
mod palette;
#[cfg(feature = "cli")]
pub(crate) mod picture;
pub(crate) mod text;
#[cfg(feature = "cli")]
pub(crate) mod thermograph;
pub(crate) mod tree;
pub(crate) mod values;
pub(crate) mod why;
