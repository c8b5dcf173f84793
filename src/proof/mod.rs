//! Turns a statement into a theorem or a counterexample. Only this module can make a [`Proved`].

mod claims;
mod conditions;
mod counting;
mod digits;
mod document;
mod domain;
mod induction;
mod known;
mod listing;
mod obstacle;
mod outline;
mod periodicity;
mod prover;
mod rank;
mod sampler;
mod statements;
mod symbolic;
mod terms;
#[cfg(test)]
mod tests;
mod translate;
mod walnut;
mod witness;

use std::sync::Arc;

pub(crate) use claims::Assertion;
pub(crate) use induction::{Setback, induce, unreadable};
pub(crate) use known::dynamic_nim::dynamic_nim;
pub(crate) use known::fraenkel::fraenkel;
pub(crate) use known::maximum_nim::maximum_nim;
pub(crate) use known::moore_nim::moore_nim;
pub(crate) use known::rook::rook;
pub(crate) use listing::{listed_positions, listing};
pub(crate) use obstacle::{Construct, Obstacle, Refusal};
pub(crate) use periodicity::PeriodSearch;
pub(crate) use prover::Prover;
pub(crate) use statements::prove_for_length;

use crate::arithmetic::Refutation;
use crate::automata::Numeration;
use crate::message::messages;
use crate::pattern::{Statement, Subject};
use crate::rules::{Expr, Game};

/// A statement that is true throughout its scope.
#[derive(Clone)]
pub(crate) struct Proved {
    statement: Statement,
    argument: Arc<Argument>,
    /// What the argument is about. Losing positions may be the zeros of the values that it gives.
    argued: Subject,
}

enum Argument {
    /// By Guy and Smith's theorem, or its case without splits, from this many values.
    Periodicity {
        computed: usize,
        longest_move: usize,
        has_splits: bool,
    },
    Automata(prover::Theorem),
    Induction(Arc<induction::Induction>),
    /// By the theorem of Sprague and Grundy, from the values in each of some simpler games.
    Sum(Vec<(Game, Proved)>),
    /// The rules were shown to be those of a known game with this number, whose proof is in Markdown.
    Known {
        way: Way,
        text: fn() -> String,
        number: Expr,
        refutations: Vec<(conditions::Obligation, Refutation)>,
    },
    /// An argument that words alone can give, in Markdown.
    Told {
        way: Way,
        text: fn() -> String,
    },
}

messages! {
    /// How something was proved, in a few words.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Way {
        Periodicity { computed: usize },
        Automata { digits: Numeration },
        Induction,
        MaximumNim,
        DynamicNim,
        Rook,
        MooreNim,
        Fraenkel,
        Symbolically,
        Listing { count: usize },
        Decided,
        Sum { ways: Vec<Way> },
        FromPattern { way: Box<Way> },
    }
}

impl std::fmt::Debug for Proved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Proved").field(&self.way()).finish()
    }
}

impl Proved {
    fn new(statement: Statement, argument: Argument) -> Proved {
        Proved {
            argued: statement.subject,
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

    /// Whether the two are copies of one proof.
    pub(crate) fn is_same(&self, other: &Proved) -> bool {
        Arc::ptr_eq(&self.argument, &other.argument)
    }

    fn formula(&self, game: &Game) -> Option<Expr> {
        self.statement.formula(game)
    }

    /// The losing positions, which are those of Grundy value 0.
    pub(crate) fn zeros(&self, game: &Game) -> Proved {
        Proved {
            statement: self.statement.zeros(game),
            ..self.clone()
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
            Argument::Induction(_) => Way::Induction,
            Argument::Sum(addends) => {
                let mut ways: Vec<Way> = addends.iter().map(|(_, own)| own.way()).collect();
                ways.dedup();
                Way::Sum { ways }
            }
            Argument::Known { way, .. } | Argument::Told { way, .. } => way.clone(),
        }
    }
}
