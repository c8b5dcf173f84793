//! The rules read once as local moves: what some cells must hold, and what is then written.

use hashbrown::HashMap;

use super::Declined;
use super::layout::{Cell, Cut, Layout, Letter, Letters, each_letter};
use super::lists::Lists;
use super::trace::{Halt, trace};
use crate::budget::Budget;
use crate::rules::{Clause, Evaluator, Fault, Game, Step};

/// That a cell holds one of some letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Condition {
    pub(super) cell: Cell,
    pub(super) letters: Letters,
}

impl Condition {
    pub(super) fn allows(self, letter: usize) -> bool {
        self.letters >> letter & 1 == 1
    }

    pub(super) fn negated(self) -> Condition {
        let letters = !self.letters;
        Condition { letters, ..self }
    }
}

/// A change of one cell, by a map from its old letter to its new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Write {
    pub(super) cell: Cell,
    map: u32,
}

/// The conditions and the writes of each move are in the order of their cells.
#[derive(Default)]
pub(super) struct LocalMoves {
    pub(super) conditions: Lists<Condition>,
    pub(super) writes: Lists<Write>,
    /// The rule, and then the turn of each of its loops.
    pub(super) turns: Lists<u32>,
    /// In a partisan game, Left's rules are followed by Right's.
    pub(super) first_right_rule: Option<u32>,
    maps: Lists<Letter>,
    known_maps: HashMap<Vec<Letter>, u32>,
}

impl LocalMoves {
    pub(super) fn len(&self) -> usize {
        self.writes.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.conditions.bytes() + self.writes.bytes() + self.turns.bytes() + 4 * self.maps.bytes()
    }

    /// Whether a move is Right's, in the reading of a partisan game.
    pub(super) fn is_rights(&self, index: usize) -> bool {
        self.first_right_rule
            .is_some_and(|first| self.turns[index][0] >= first)
    }

    pub(super) fn write(&mut self, cell: Cell, letters: &[Letter]) -> Write {
        let map = *self.known_maps.entry_ref(letters).or_insert_with(|| {
            self.maps.push(letters.iter().copied());
            self.maps.len() as u32 - 1
        });
        Write { cell, map }
    }

    pub(super) fn map(&self, write: Write) -> &[Letter] {
        &self.maps[write.map as usize]
    }

    /// Whether a move can be made in the question's own position.
    pub(super) fn is_open(&self, index: usize) -> bool {
        self.conditions[index].iter().all(|own| own.allows(0))
    }
}

/// All the moves of every position that can follow one.
pub(super) struct Reading {
    pub(super) layout: Layout,
    pub(super) moves: LocalMoves,
}

impl Reading {
    /// Traces the rules, with larger alphabets each time, until no move writes a new letter.
    pub(super) fn new(
        game: &Game,
        mut layout: Layout,
        budget: &Budget,
    ) -> Result<Reading, Declined> {
        let mut patience = 16_usize;
        loop {
            let pass = trace(game, &layout, patience, budget).map_err(|halt| match halt {
                Halt::Stopped(stop) => Declined::Stopped(stop),
                _ => Declined::Unsuited,
            })?;
            if pass.new_letters.is_empty() {
                let moves = pass.moves;
                let reading = Reading { layout, moves };
                let is_bag = game.rules().fields[reading.layout.field].kind.is_bag();
                if is_bag && reading.layout.cut != Cut::Members {
                    reading.check_order(budget)?;
                }
                return Ok(reading);
            }
            for (cell, letter) in pass.new_letters {
                layout.admit(cell, letter).ok_or(Declined::Unsuited)?;
            }
            patience = patience.saturating_mul(2);
        }
    }

    /// The letters that a cell may hold when a move is made, by these conditions.
    pub(super) fn allowed(&self, conditions: &[Condition], cell: Cell) -> Letters {
        match conditions.binary_search_by_key(&cell, |own| own.cell) {
            Ok(place) => conditions[place].letters,
            Err(_) => self.layout.letters(cell),
        }
    }

    /// A bag is sorted after each move, so its items stay in their cells only if moves keep their order.
    fn check_order(&self, budget: &Budget) -> Result<(), Declined> {
        for (conditions, writes) in self.moves.conditions.iter().zip(self.moves.writes.iter()) {
            let changes = |cell: Cell| {
                let alphabet = self.layout.alphabet(cell);
                let write = writes.binary_search_by_key(&cell, |write| write.cell).ok();
                let map = write.map(|place| self.moves.map(writes[place]));
                each_letter(self.allowed(conditions, cell)).map(move |letter| {
                    let written = map.map_or(letter, |map| map[letter].into());
                    [&alphabet[letter], &alphabet[written]]
                })
            };
            let uppers = writes.iter().flat_map(|write| [write.cell, write.cell + 1]);
            for upper in uppers.filter(|&cell| cell > 0 && (cell as usize) < self.layout.cells()) {
                budget.spend(4 * self.layout.alphabet(upper).len().pow(2) as u64)?;
                for [low, new_low] in changes(upper - 1) {
                    if changes(upper).any(|[high, new_high]| low <= high && new_low > new_high) {
                        return Err(Declined::Unsuited);
                    }
                }
            }
        }
        Ok(())
    }

    /// Has the plain evaluator make a move with the same writes as this one, in the question's own
    /// position. `None` if it makes no such move, which would be a fault of the reading.
    pub(super) fn replay(
        &self,
        game: &Game,
        index: usize,
        budget: &Budget,
    ) -> Result<Option<Step>, Fault> {
        let moves = &self.moves;
        let writes = &moves.writes[index];
        let is_alike = |&other: &usize| moves.writes[other] == *writes && moves.is_open(other);
        let found = (0..moves.len()).find(is_alike);
        let Some((&number, turns)) = found.and_then(|found| moves.turns[found].split_first())
        else {
            return Ok(None);
        };
        let number = number as usize;
        let rule = &game.rules().moves[number];
        let mut evaluator = Evaluator::new(game, budget);
        evaluator.enter(&self.layout.position.0);
        let mut turns = turns.iter().map(|&turn| turn as usize);
        for clause in &rule.clauses {
            let value = evaluator.eval(clause.expr())?;
            match clause {
                Clause::If(_) if value.is_true() => {}
                Clause::If(_) => return Ok(None),
                Clause::Let(binder, _) => evaluator.bind(binder, value)?,
                Clause::For(binder, _) => match turns.next() {
                    Some(turn) if Some(turn) < value.len() => {
                        evaluator.bind(binder, value.item(turn))?
                    }
                    _ => return Ok(None),
                },
            }
        }
        let changes = writes
            .iter()
            .map(|&write| (write.cell, moves.map(write)[0]));
        let expected = [self.layout.after(changes)];
        let step = evaluator.step(rule, number)?;
        Ok(step.filter(|step| step.to == expected).map(|step| Step {
            variables: evaluator.variables(number),
            ..step
        }))
    }
}
