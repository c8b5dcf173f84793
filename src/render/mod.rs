//! Results as text, JSON and pictures.

mod canvas;
pub(crate) mod grid;
pub(crate) mod json;
mod palette;
pub(crate) mod picture;
pub(crate) mod text;
pub(crate) mod tree;
pub(crate) mod why;
