//! The losing positions of a rook on a board with marked cells, which is Nim on two heaps with exceptions.
//!
//! The message `argument-rook` is the proof.

use std::collections::BTreeSet;

use crate::budget::Budget;
use crate::form::{Mark, Rook};
use crate::message::say;
use crate::pattern::{Instance, Law, LawWords, Procedure, Scope, Statement, Subject};
use crate::proof::{Argument, Proved, Way};
use crate::rules::{Game, Value};

/// The fuel for sweeping past one mark.
const MARK_FUEL: u64 = 500;

/// Lost cells without a mark, from a first one onward along a diagonal.
struct Diagonal {
    row: i64,
    column: i64,
    length: i64,
}

struct Sweep {
    rook: Rook,
    /// In the order of their rows.
    diagonals: Vec<Diagonal>,
}

impl Sweep {
    /// Past every distance.
    const BEYOND: i64 = 1 << 62;

    fn new(rook: Rook) -> Sweep {
        let mut diagonals = Vec::new();
        // Every column before this one has a lost cell, and so have those that are taken.
        let mut column = 0;
        let mut taken = BTreeSet::new();
        let mut row = 0;
        while row < Sweep::BEYOND {
            while taken.remove(&column) {
                column += 1;
            }
            let next_mark = rook.marks.range([row, 0]..).next();
            let marked_row = next_mark.map_or(Sweep::BEYOND, |(cell, _)| cell[0]);
            if row < marked_row {
                let free = taken.first().map_or(Sweep::BEYOND, |next| next - column);
                let length = free.min(marked_row - row);
                diagonals.push(Diagonal {
                    row,
                    column,
                    length,
                });
                row += length;
                column += length;
                continue;
            }
            let is_trap = |own: i64| rook.marks.get(&[row, own]) == Some(&Mark::Trap);
            let mut first = column;
            while taken.contains(&first) || is_trap(first) {
                first += 1;
            }
            let marks = rook.marks.range([row, 0]..[row + 1, 0]);
            let goals = marks.filter(|(_, mark)| **mark == Mark::Goal);
            let goals: Vec<i64> = goals.map(|(cell, _)| cell[1]).collect();
            if goals.first().is_none_or(|&goal| goal > first) {
                taken.insert(first);
                diagonals.push(Diagonal {
                    row,
                    column: first,
                    length: 1,
                });
            }
            taken.extend(goals.into_iter().filter(|&goal| goal >= column));
            row += 1;
        }
        Sweep { rook, diagonals }
    }

    fn cell(&self, instance: &Instance) -> Option<[i64; 2]> {
        let fields = instance.position()?.numbers()?;
        let [row, column] = [0, 1].map(|axis| self.rook.edges[axis].distance(fields[axis]));
        Some([row?, column?])
    }

    /// The column of the lost cell without a mark in a row.
    fn lost_in_row(&self, row: i64) -> Option<i64> {
        let started = self.diagonals.partition_point(|own| own.row <= row);
        let diagonal = self.diagonals[..started].last()?;
        let along = row - diagonal.row;
        (along < diagonal.length).then_some(diagonal.column + along)
    }

    fn lost_in_column(&self, column: i64) -> Option<i64> {
        self.diagonals.iter().find_map(|diagonal| {
            let along = column - diagonal.column;
            let is_on = (0..diagonal.length).contains(&along);
            is_on.then(|| diagonal.row + along)
        })
    }
}

impl Procedure for Sweep {
    fn at(&self, instance: &Instance, _: &Budget) -> Option<Value> {
        let cell = self.cell(instance)?;
        let is_lost = match self.rook.marks.get(&cell) {
            Some(mark) => *mark == Mark::Goal,
            None => self.lost_in_row(cell[0]) == Some(cell[1]),
        };
        Some(is_lost.into())
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        LawWords::Rook
    }

    /// What the field that changes becomes, in a move to a lost cell.
    fn hints(&self, instance: &Instance, _: &Value, _: &Budget) -> Vec<Value> {
        let Some(cell) = self.cell(instance) else {
            return Vec::new();
        };
        let unmarked = [self.lost_in_column(cell[1]), self.lost_in_row(cell[0])];
        let along = |axis: usize| {
            let goals = self
                .rook
                .marks
                .iter()
                .filter(|(_, mark)| **mark == Mark::Goal);
            let in_line = goals.filter(|(own, _)| own[1 - axis] == cell[1 - axis]);
            let lost = in_line.map(|(own, _)| own[axis]).chain(unmarked[axis]);
            let distance = lost.filter(|&distance| distance < cell[axis]).min()?;
            Some(Value::Int(self.rook.edges[axis].field(distance)))
        };
        (0..2).filter_map(along).collect()
    }
}

/// The losing positions, if the theorem applies to the rules.
pub(crate) fn rook(game: &Game, budget: &Budget) -> Vec<Proved> {
    let affords = |rook: &Rook| budget.spend(MARK_FUEL * rook.marks.len() as u64).is_ok();
    let Some(rook) = Rook::of(game).filter(affords) else {
        return Vec::new();
    };
    let statement = Statement {
        subject: Subject::Losing,
        law: Law::of_procedure(Sweep::new(rook)),
        scope: Scope::of(game),
    };
    let argument = Argument::Told {
        way: Way::Rook,
        text: || say!("argument-rook"),
    };
    vec![Proved::new(statement, argument)]
}
