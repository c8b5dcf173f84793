//! A move that is being rewritten, and the steps that the tricks are made of.

use num_traits::Signed;

use crate::form::{Atom, Condition, Domain, Facts, Move, Positions, Term};
use crate::rules::Slot;

pub(super) struct Draft<'a> {
    pub(super) lowered: Move,
    pub(super) positions: &'a Positions,
    /// What holds whenever the move is made.
    pub(super) known: Facts,
}

pub(super) fn variable(index: usize) -> Term {
    Atom::Variable(index).into()
}

pub(super) fn positive(term: &Term) -> Condition {
    Condition::natural(term.plus(-1))
}

impl<'a> Draft<'a> {
    /// A loop of no more turns than this is not worth solving.
    const FEW_TURNS: i64 = 64;

    pub(super) fn new(lowered: Move, positions: &'a Positions) -> Draft<'a> {
        Draft {
            known: positions.facts.with(lowered.guard.iter().cloned()),
            lowered,
            positions,
        }
    }

    pub(super) fn spare_slot(&self) -> Slot {
        self.positions.game().rules().slots - 1
    }

    /// Whether a variable runs over a range that may be long.
    pub(super) fn is_long(&self, index: usize) -> bool {
        let is_short = |[low, high]: [Term; 2]| {
            let turns = (&high - &low).as_number();
            turns.is_some_and(|turns| turns < Draft::FEW_TURNS.into())
        };
        let bounds = self.lowered.bounds(index);
        let mut pairs = bounds.lows.iter().flat_map(|low| {
            let highs = bounds.highs.iter();
            highs.map(move |high| [low.clone(), high.clone()])
        });
        self.lowered.variables[index] == Domain::Integers && !pairs.any(is_short)
    }

    /// The conditions whose last variable is long, each with that variable.
    pub(super) fn loop_conditions(&self) -> impl Iterator<Item = (&Condition, usize)> {
        self.lowered.guard.iter().filter_map(|condition| {
            let last = condition.last_variable()?;
            self.is_long(last).then_some((condition, last))
        })
    }

    /// 1 if the term is positive whenever the move is made, and -1 if it is negative.
    pub(super) fn sign(&self, term: &Term) -> Option<Term> {
        if let Some(number) = term.as_number() {
            return (!term.is_zero()).then(|| Term::number(number.signum()));
        }
        let mut signs = [1, -1].into_iter().map(Term::number);
        signs.find(|sign| self.known.imply(&positive(&(term * sign))))
    }

    /// The move with other conditions in place of one.
    pub(super) fn exchanged(
        &self,
        old: &Condition,
        new: impl IntoIterator<Item = Condition>,
    ) -> Move {
        let mut exchanged = self.lowered.clone();
        exchanged.guard.retain(|own| own != old);
        exchanged.guarded(new)
    }
}

impl Move {
    pub(super) fn may_be_made(&self) -> bool {
        self.guard != [Condition::NEVER]
    }

    /// With more conditions. Those that may fail are tested first, in this order.
    pub(super) fn guarded(mut self, more: impl IntoIterator<Item = Condition>) -> Move {
        self.guard = Condition::all(more.into_iter().chain(self.guard)).conjuncts();
        self
    }

    /// With a term of the other variables in place of one.
    pub(super) fn without(&self, index: usize, value: &Term) -> Move {
        let mut moved = self.substitute(index, value).replace(&|atom| match atom {
            Atom::Variable(own) if *own > index => Some(variable(own - 1)),
            _ => None,
        });
        moved.variables.remove(index);
        moved
    }

    /// With a new loop before that of a variable, whose number it takes.
    pub(super) fn with_loop(&self, index: usize, domain: Domain) -> Move {
        let mut moved = self.replace(&|atom| match atom {
            Atom::Variable(own) if *own >= index => Some(variable(own + 1)),
            _ => None,
        });
        moved.variables.insert(index, domain);
        moved
    }

    /// Whether the list of a loop reads a variable.
    pub(super) fn has_list_of(&self, index: usize) -> bool {
        self.variables.iter().any(|domain| match domain {
            Domain::Items(list) => list.reads(&Atom::Variable(index)),
            Domain::Integers => false,
        })
    }
}
