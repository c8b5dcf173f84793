//! Canonical forms of a partisan game in which a move may make others possible, such as Clobber.
//!
//! A move is *live* if the letters that it needs could still appear. Live moves that touch a cell which can change are in one
//! region, and each position that the search meets is cut into regions anew.

use hashbrown::HashMap;

use super::layout::{Cell, Letter, Letters, each_letter};
use super::reading::Reading;
use crate::budget::Budget;
use crate::rules::limits::deeper;
use crate::value::Halt;
use crate::value::canonical::{Form, Forms, List};

/// Stands for no cell, and parts the moves of a key from its letters.
const NONE: u32 = u32::MAX;

/// The search of one board. A region is the sorted list of its live moves.
pub(super) struct LocalSearch {
    pub(super) regions: Vec<Vec<u32>>,
    /// What each cell holds in the position that is being valued.
    letters: Vec<Letter>,
    /// By a region's moves and the letters of its cells. `None` while its options are being valued.
    memo: HashMap<Box<[u32]>, Option<Form>>,
    pub(super) bytes: usize,
    /// For each cell, while a position is being cut: the letters that it could come to hold, and another cell of its region.
    possible: Vec<Letters>,
    parents: Vec<Cell>,
}

fn touched(reading: &Reading, index: u32) -> impl Iterator<Item = Cell> + Clone {
    let conditions = reading.moves.conditions[index as usize]
        .iter()
        .map(|own| own.cell);
    conditions.chain(
        reading.moves.writes[index as usize]
            .iter()
            .map(|own| own.cell),
    )
}

impl LocalSearch {
    pub(super) fn new(reading: &Reading, forms: &mut Forms) -> Result<LocalSearch, Halt> {
        let cells = reading.layout.cells();
        let mut search = LocalSearch {
            regions: Vec::new(),
            letters: vec![0; cells],
            memo: HashMap::new(),
            bytes: 16 * cells,
            possible: vec![0; cells],
            parents: vec![0; cells],
        };
        search.regions = search.cut(
            reading,
            &Vec::from_iter(0..reading.moves.len() as u32),
            forms,
        )?;
        Ok(search)
    }

    pub(super) fn positions(&self) -> usize {
        self.memo.len()
    }

    /// Those of some moves that are live. Leaves `possible` and `parents` ready for their cells.
    fn live(
        &mut self,
        reading: &Reading,
        moves: &[u32],
        forms: &mut Forms,
    ) -> Result<Vec<u32>, Halt> {
        for cell in moves.iter().flat_map(|&index| touched(reading, index)) {
            self.possible[cell as usize] = 1 << self.letters[cell as usize];
            self.parents[cell as usize] = cell;
        }
        let is_live = |possible: &[Letters], index: u32| {
            let mut conditions = reading.moves.conditions[index as usize].iter();
            conditions.all(|own| own.letters & possible[own.cell as usize] != 0)
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            forms.spend(25 * moves.len() as u64)?;
            // Going both ways lets a change travel along a row in one round.
            for &index in moves.iter().chain(moves.iter().rev()) {
                if !is_live(&self.possible, index) {
                    continue;
                }
                for &write in &reading.moves.writes[index as usize] {
                    let possible = &mut self.possible[write.cell as usize];
                    let allowed =
                        reading.allowed(&reading.moves.conditions[index as usize], write.cell);
                    let map = reading.moves.map(write);
                    let written =
                        each_letter(*possible & allowed).fold(0, |all, old| all | 1 << map[old]);
                    has_grown |= written & !*possible != 0;
                    *possible |= written;
                }
            }
        }
        Ok(moves
            .iter()
            .copied()
            .filter(|&index| is_live(&self.possible, index))
            .collect())
    }

    fn root(&mut self, mut cell: Cell) -> Cell {
        while self.parents[cell as usize] != cell {
            self.parents[cell as usize] = self.parents[self.parents[cell as usize] as usize];
            cell = self.parents[cell as usize];
        }
        cell
    }

    /// Joins the cells of a move that can change, and gives the first cell of their region.
    fn join(&mut self, reading: &Reading, index: u32) -> Cell {
        let mut joined = NONE;
        for cell in touched(reading, index) {
            if !self.possible[cell as usize].is_power_of_two() {
                let root = self.root(cell);
                if joined != NONE {
                    self.parents[root.max(joined) as usize] = root.min(joined);
                }
                joined = joined.min(root);
            }
        }
        joined
    }

    fn cut(
        &mut self,
        reading: &Reading,
        moves: &[u32],
        forms: &mut Forms,
    ) -> Result<Vec<Vec<u32>>, Halt> {
        let live = self.live(reading, moves, forms)?;
        forms.spend(150 + 40 * live.len() as u64)?;
        live.iter().for_each(|&index| _ = self.join(reading, index));
        let mut labelled = Vec::from_iter(
            live.iter()
                .map(|&index| u64::from(self.join(reading, index)) << 32 | u64::from(index)),
        );
        labelled.sort_unstable();
        let regions = labelled.chunk_by(|one, next| one >> 32 == next >> 32);
        Ok(regions
            .map(|region| region.iter().map(|&own| own as u32).collect())
            .collect())
    }

    /// The moves of a region that can be made now.
    pub(super) fn open(&self, reading: &Reading, region: &[u32]) -> Vec<u32> {
        let is_open = |&index: &u32| {
            let mut conditions = reading.moves.conditions[index as usize].iter();
            conditions.all(|own| own.allows(self.letters[own.cell as usize].into()))
        };
        region.iter().copied().filter(is_open).collect()
    }

    /// The value of what a move leaves of a region.
    pub(super) fn after(
        &mut self,
        reading: &Reading,
        region: &[u32],
        index: u32,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        let writes = &reading.moves.writes[index as usize];
        let before = Vec::from_iter(writes.iter().map(|write| self.letters[write.cell as usize]));
        for (&write, &old) in writes.iter().zip(&before) {
            self.letters[write.cell as usize] = reading.moves.map(write)[usize::from(old)];
        }
        let total = self.cut(reading, region, forms).and_then(|parts| {
            parts.iter().try_fold(Form::ZERO, |total, part| {
                let value = deeper(|| self.value(reading, part, forms, budget))?;
                forms.sum(total, value)
            })
        });
        for (write, old) in writes.iter().zip(before) {
            self.letters[write.cell as usize] = old;
        }
        total
    }

    /// A cycle ends it as a limit of size does.
    pub(super) fn value(
        &mut self,
        reading: &Reading,
        region: &[u32],
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        let mut cells = Vec::from_iter(region.iter().flat_map(|&index| touched(reading, index)));
        cells.sort_unstable();
        cells.dedup();
        let letters = cells.chunks(4).map(|cells| {
            cells.iter().fold(0, |word, &cell| {
                word << 8 | u32::from(self.letters[cell as usize])
            })
        });
        let key = Box::from_iter(region.iter().copied().chain([NONE]).chain(letters));
        forms.spend(150 + 20 * region.len() as u64)?;
        if let Some(known) = self.memo.get(&key) {
            return known.ok_or(Halt::TooLarge);
        }
        self.bytes += 100 + size_of_val(&*key);
        budget.fits(self.bytes + forms.bytes())?;
        self.memo.insert(key.clone(), None);
        let value = self.by_options(reading, region, forms, budget);
        match value {
            Ok(form) => self.memo.insert(key, Some(form)),
            Err(_) => self.memo.remove(&key),
        };
        value
    }

    fn by_options(
        &mut self,
        reading: &Reading,
        region: &[u32],
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        let mut options = [List::new(), List::new()];
        for index in self.open(reading, region) {
            let option = self.after(reading, region, index, forms, budget)?;
            options[usize::from(reading.moves.is_rights(index as usize))].push(option);
        }
        forms.of_lists(options)
    }
}
