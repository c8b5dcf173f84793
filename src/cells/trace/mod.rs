//! An evaluator for which the cells are unknown.
//!
//! It runs loops over known indices. Where it must know what a cell holds, it takes one case and
//! comes back for the other. The cases cover every filling of the cells from their alphabets, and in
//! each it gives what the plain evaluator would. Any error in any case ends the trace.

mod calls;
mod expressions;
mod loops;
mod rows;
mod symbol;
mod targets;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::layout::{Cell, Layout, Letters, each_letter};
use super::reading::Condition;
use crate::budget::{Budget, Stop};
use crate::rules::{Fault, Game, Value};
use symbol::Symbol;
pub(super) use targets::trace;

/// Why a trace ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The rules may have an error, or do what is not understood here.
    Unreadable,
    /// A trial evaluation needed to know a cell.
    Undecided,
    /// The alphabets must grow, so the rest of the pass would be wasted.
    Outgrown,
    Stopped(Stop),
}

type Traced<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        match fault {
            Fault::Stopped(stop) => Halt::Stopped(stop),
            _ => Halt::Unreadable,
        }
    }
}

/// What each step costs, in fuel.
mod cost {
    pub(super) const EXPRESSION: u64 = 30;
    pub(super) const ITEM: u64 = 12;
    pub(super) const TURN: u64 = 30;
    pub(super) const MOVE: u64 = 100;
}

/// The most cases of one expression.
const CASES: usize = 1 << 10;

/// A case that is yet to be tried: the first `depth` assumptions, and one more.
struct Case {
    depth: usize,
    assumption: Condition,
}

struct Tracer<'a> {
    game: &'a Game,
    layout: &'a Layout,
    budget: &'a Budget,
    fields: Vec<Symbol>,
    /// Those that are the same in every case.
    lets: Vec<Option<Symbol>>,
    locals: Vec<Symbol>,
    /// What each cell may hold in the present case.
    possible: Vec<Letters>,
    /// The cells that the present case narrows, with what each could hold before.
    trail: Vec<Condition>,
    waiting: Vec<Case>,
    /// How many trials are open. In a trial no case is split.
    trials: usize,
    calls: usize,
    uncounted: u64,
}

impl Tracer<'_> {
    #[inline]
    fn spend(&mut self, fuel: u64) -> Traced<()> {
        self.uncounted += fuel;
        if self.uncounted > 1 << 16 {
            self.budget.spend(std::mem::take(&mut self.uncounted))?;
        }
        Ok(())
    }

    fn spend_on_items(&mut self, items: usize) -> Traced<()> {
        self.spend(cost::ITEM.saturating_mul(items as u64).min(1 << 40))
    }

    fn possible(&self, cell: Cell) -> Letters {
        self.possible[cell as usize]
    }

    fn assume(&mut self, Condition { cell, letters }: Condition) {
        let before = self.possible(cell);
        self.possible[cell as usize] &= letters;
        self.trail.push(Condition {
            cell,
            letters: before,
        });
    }

    fn undo(&mut self, depth: usize) {
        for undone in self.trail.drain(depth..).rev() {
            self.possible[undone.cell as usize] = undone.letters;
        }
    }

    /// Whether the condition holds, if the present case settles that.
    fn settled(&self, Condition { cell, letters }: Condition) -> Option<bool> {
        match self.possible(cell) & letters {
            0 => Some(false),
            both => (both == self.possible(cell)).then_some(true),
        }
    }

    /// Whether the condition holds. If that is open, it holds now, and fails in a later case.
    fn decide(&mut self, condition: Condition) -> Traced<bool> {
        if let Some(holds) = self.settled(condition) {
            return Ok(holds);
        }
        if self.trials > 0 {
            return Err(Halt::Undecided);
        }
        self.waiting.push(Case {
            depth: self.trail.len(),
            assumption: condition.negated(),
        });
        self.assume(condition);
        Ok(true)
    }

    /// Does `work` in as many cases as it needs, and goes on from each with `then`.
    fn cases<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Traced<T>,
        mut then: impl FnMut(&mut Self, T) -> Traced<()>,
    ) -> Traced<()> {
        let others = self.waiting.len();
        let depth = self.trail.len();
        for _ in 0..CASES {
            let result = work(self)?;
            then(self, result)?;
            let is_own = self.waiting.len() > others;
            let Some(case) = self.waiting.pop_if(|_| is_own) else {
                self.undo(depth);
                return Ok(());
            };
            self.undo(case.depth);
            self.assume(case.assumption);
        }
        Err(Halt::Unreadable)
    }

    /// Does `work` under one more assumption; `None` if it would have to split the case.
    fn trial<T>(
        &mut self,
        assumption: Condition,
        work: impl FnOnce(&mut Self) -> Traced<T>,
    ) -> Traced<Option<T>> {
        let depth = self.trail.len();
        self.assume(assumption);
        self.trials += 1;
        let result = work(self);
        self.trials -= 1;
        self.undo(depth);
        match result {
            Err(Halt::Undecided) => Ok(None),
            other => other.map(Some),
        }
    }

    /// The value of a simple symbol where its cell holds a letter.
    fn value_at<'s>(&'s self, symbol: &'s Symbol, letter: usize) -> Traced<&'s Value> {
        match symbol {
            Symbol::Known(value) => Ok(value),
            Symbol::Content(cell) => Ok(&self.layout.alphabet(*cell)[letter]),
            Symbol::Varies(_, values) => Ok(&values[letter]),
            _ => Err(Halt::Unreadable),
        }
    }

    /// The condition that a symbol of this cell passes a test.
    fn passes(
        &self,
        cell: Cell,
        symbol: &Symbol,
        test: impl Fn(&Value) -> Traced<bool>,
    ) -> Traced<Condition> {
        let mut letters = 0;
        for letter in each_letter(self.possible(cell)) {
            letters |= Letters::from(test(self.value_at(symbol, letter)?)?) << letter;
        }
        Ok(Condition { cell, letters })
    }

    /// The symbol that has a given value for each letter that a cell may hold.
    fn tabulate(
        &mut self,
        cell: Cell,
        value: impl Fn(&Self, usize) -> Traced<Value>,
    ) -> Traced<Symbol> {
        let letters = each_letter(self.possible(cell));
        let mut values = vec![Value::Int(0); self.layout.alphabet(cell).len()];
        for letter in letters.clone() {
            values[letter] = value(self, letter)?;
            self.spend(cost::EXPRESSION)?;
            self.weigh(&values[letter])?;
        }
        let first = &values[self.possible(cell).trailing_zeros() as usize];
        if letters.into_iter().all(|letter| values[letter] == *first) {
            return Ok(Symbol::Known(first.clone()));
        }
        Ok(Symbol::Varies(cell, Rc::from(values)))
    }

    /// Pays for a value that was built, and holds it to the limits of the language.
    fn weigh(&mut self, value: &Value) -> Traced<()> {
        match value {
            Value::Int(_) => Ok(()),
            _ => self.spend_on_items(crate::rules::limits::weight(value)?),
        }
    }

    /// The value of a symbol, in as narrow a case as that takes.
    fn force(&mut self, symbol: &Symbol) -> Traced<Value> {
        match symbol {
            Symbol::Known(value) => Ok(value.clone()),
            Symbol::Content(cell) | Symbol::Varies(cell, _) => {
                let letter = self.possible(*cell).trailing_zeros() as usize;
                let first = self.value_at(symbol, letter)?.clone();
                self.decide(self.passes(*cell, symbol, |value| Ok(*value == first))?)?;
                Ok(first)
            }
            Symbol::Row(_) | Symbol::Sparse(_) => self.force_list(symbol),
            Symbol::Place(..) => Err(Halt::Unreadable),
        }
    }

    /// Applies a function of values. Where all the arguments follow from one cell, so does the result.
    fn lift(
        &mut self,
        arguments: &[Symbol],
        function: impl Fn(&[Value]) -> Result<Value, Fault>,
    ) -> Traced<Symbol> {
        type Values = smallvec::SmallVec<[Value; 3]>;
        let cell = arguments.iter().rev().find_map(Symbol::cell);
        let mut simple = smallvec::SmallVec::<[Symbol; 3]>::new();
        for argument in arguments {
            simple.push(match argument.cell() {
                Some(own) if Some(own) == cell => argument.clone(),
                _ => Symbol::Known(self.force(argument)?),
            });
        }
        let apply = |this: &Self, letter| {
            let values = simple.iter().map(|one| this.value_at(one, letter).cloned());
            Ok(function(&values.collect::<Traced<Values>>()?)?)
        };
        match cell {
            Some(cell) => self.tabulate(cell, apply),
            None => apply(self, 0).map(Symbol::Known),
        }
    }
}
