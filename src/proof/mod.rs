//! Turns a statement into a theorem or a counterexample. Only this module can make a [`Proved`].

mod conditions;
mod digits;
mod document;
mod known;
mod listing;
mod obstacle;
mod periodicity;
mod prover;
mod rank;
mod statements;
mod terms;
#[cfg(test)]
mod tests;
mod translate;

use std::sync::Arc;

pub(crate) use known::dynamic_nim::dynamic_nim;
pub(crate) use known::maximum_nim::maximum_nim;
pub(crate) use known::rook::rook;
pub(crate) use listing::{listed_positions, listing};
pub(crate) use obstacle::{Construct, Obstacle, Refusal};
pub(crate) use periodicity::PeriodSearch;
pub(crate) use prover::Prover;
pub(crate) use statements::prove_for_length;

use crate::automata::Numeration;
use crate::message::messages;
use crate::pattern::Statement;
use crate::rules::Game;

/// A statement that is true throughout its scope.
#[derive(Clone)]
pub(crate) struct Proved {
    statement: Statement,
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
    /// By the theorem of Sprague and Grundy, from the values in each of some simpler games.
    Sum(Vec<(Game, Proved)>),
    /// An argument that words alone can give, in Markdown.
    Told {
        way: Way,
        text: &'static str,
    },
}

messages! {
    /// How something was proved, in a few words.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Way {
        Periodicity { computed: usize },
        Automata { digits: Numeration },
        MaximumNim,
        DynamicNim,
        Rook,
        Listing { count: usize },
        Decided,
        Sum { ways: Vec<Way> },
        FromPattern { way: Box<Way> },
    }
}

impl Proved {
    fn new(statement: Statement, argument: Argument) -> Proved {
        Proved {
            statement,
            argument: Arc::new(argument),
        }
    }

    /// The statement must be the sum of these, over a decomposition of its game into theirs.
    pub(crate) fn of_sum(statement: Statement, addends: Vec<(Game, Proved)>) -> Proved {
        Proved::new(statement, Argument::Sum(addends))
    }

    pub(crate) fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The losing positions, which are those of Grundy value 0.
    pub(crate) fn zeros(&self, game: &Game) -> Proved {
        Proved {
            statement: self.statement.zeros(game),
            argument: Arc::clone(&self.argument),
        }
    }

    fn theorem(&self) -> Option<&prover::Theorem> {
        match &*self.argument {
            Argument::Automata(theorem) => Some(theorem),
            _ => None,
        }
    }

    pub(crate) fn way(&self) -> Way {
        match &*self.argument {
            Argument::Periodicity { computed, .. } => Way::Periodicity {
                computed: *computed,
            },
            Argument::Automata(theorem) => Way::Automata {
                digits: theorem.automatic.dfa.numeration(),
            },
            Argument::Sum(addends) => {
                let mut ways: Vec<Way> = addends.iter().map(|(_, own)| own.way()).collect();
                ways.dedup();
                Way::Sum { ways }
            }
            Argument::Told { way, .. } => way.clone(),
        }
    }
}
