//! Theorems that are known by heart. Each matches what the rules mean, and so any spelling.

pub(super) mod dynamic_nim;
mod equivalence;
pub(super) mod fraenkel;
pub(super) mod golden_ratio;
pub(super) mod maximum_nim;
pub(super) mod moore_nim;
pub(super) mod rook;
#[cfg(test)]
mod tests;
