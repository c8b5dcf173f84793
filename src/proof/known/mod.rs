//! Theorems that are known by heart. Each matches the lowered form, and so any spelling.

pub(super) mod dynamic_nim;
pub(super) mod golden_ratio;
pub(super) mod maximum_nim;
pub(super) mod rook;
#[cfg(test)]
mod tests;
