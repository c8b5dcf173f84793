//! Turns a guess into a theorem or a counterexample. Only this module can make a [`Proved`].

mod conditions;
mod digits;
mod document;
mod guesses;
mod known;
mod obstacle;
mod periodicity;
mod prover;
mod rank;
mod terms;
#[cfg(test)]
mod tests;
mod translate;

use std::sync::Arc;

pub(crate) use guesses::maximum_nim;
pub(crate) use obstacle::{Construct, Obstacle, Refusal};
pub(crate) use periodicity::PeriodSearch;
pub(crate) use prover::Prover;

use crate::pattern::Guess;

/// A pattern that holds at every position, for the params of the game that it was proved for.
#[derive(Clone)]
pub(crate) struct Proved {
    guess: Guess,
    argument: Arc<Argument>,
}

enum Argument {
    /// By Guy and Smith's theorem, or its case without splits, from this many values.
    Periodicity {
        computed: usize,
        longest_move: usize,
        has_splits: bool,
    },
    Automata(prover::Theorem),
    MaximumNim,
}

impl Proved {
    pub(crate) fn guess(&self) -> &Guess {
        &self.guess
    }

    /// The losing positions, which are those of Grundy value 0.
    pub(crate) fn zeros(&self, game: &crate::rules::Game) -> Proved {
        Proved {
            guess: self.guess.zeros(game),
            argument: Arc::clone(&self.argument),
        }
    }

    fn theorem(&self) -> Option<&prover::Theorem> {
        if let Argument::Automata(theorem) = &*self.argument {
            Some(theorem)
        } else {
            None
        }
    }

    /// The method, in a few words.
    pub(crate) fn method(&self) -> String {
        match &*self.argument {
            Argument::Periodicity { computed, .. } => {
                format!("by the periodicity theorem, from the first {computed} values")
            }
            Argument::MaximumNim => "by induction, as in Maximum Nim".into(),
            Argument::Automata(theorem) => {
                format!("by automata over {}", theorem.automatic.dfa.numeration())
            }
        }
    }
}
