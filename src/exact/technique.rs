//! How values were computed, as `--verbose` says it.

#[cfg(feature = "jit")]
use crate::jit::Declined;
use crate::message::messages;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Technique {
        Takes { block: usize, vectors: String },
        TakesAndSplits { block: usize, vectors: String },
        Rays,
        PushedLosses,
        Runs { runs: usize },
        PlainSearch { positions: usize },
    }
}

#[cfg(feature = "jit")]
messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum CodeTechnique {
        Lines { line: usize, direction: Vec<i64> },
        Windows { line: usize, direction: Vec<i64> },
        MoveByMove { line: usize },
        Mirrored,
        Sieve { name: &'static str },
        CompiledDef { name: String },
        OutcomesFromValues,
        TableDeclined { reason: Declined },
        TableTooLarge,
        Search { positions: usize },
        SearchDeclined { positions: usize, reason: Declined },
    }
}
