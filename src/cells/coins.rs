//! Coin turning.
//!
//! Each move needs one coin to show its head, and turns it over with some coins that come before it
//! in some order. The value of a position is then the xor, over its heads, of the value of that head
//! alone, since two heads on one cell would cancel just as a turned head does.

use super::Declined;
use super::layout::Cell;
use super::lists::Lists;
use super::reading::{Condition, Reading};
use crate::budget::Budget;

pub(super) struct Coins {
    value: u32,
    /// For each move that can be made now, the value that it leaves.
    options: Vec<Option<u32>>,
}

/// The coin that a move needs, if it needs just one head, and turns that and others over.
fn leader(reading: &Reading, index: usize) -> Option<Condition> {
    let moves = &reading.moves;
    let &[lead] = &moves.conditions[index] else {
        return None;
    };
    let head = lead.letters.trailing_zeros() as usize;
    let is_turned = |&write: &_| match moves.map(write) {
        [1, 0] => true,
        map @ [_, _] => write.cell == lead.cell && usize::from(map[head]) != head,
        _ => false,
    };
    let writes = &moves.writes[index];
    let turns_lead = writes.iter().any(|write| write.cell == lead.cell);
    (turns_lead && writes.iter().all(is_turned)).then_some(lead)
}

impl Coins {
    pub(super) fn new(reading: &Reading, budget: &Budget) -> Result<Coins, Declined> {
        let moves = &reading.moves;
        let cells = reading.layout.cells();
        budget.spend(20 * moves.writes.items().len() as u64)?;
        // For each cell that leads some move, the letter that is its head.
        let mut heads = vec![None; cells];
        let mut leaders = Lists::default();
        for index in 0..moves.len() {
            let lead = leader(reading, index).ok_or(Declined::Unsuited)?;
            let head = lead.letters.trailing_zeros() as usize;
            if *heads[lead.cell as usize].get_or_insert(head) != head {
                return Err(Declined::Unsuited);
            }
            leaders.push([lead.cell]);
        }
        let led = leaders.inverse(cells);
        let others = |index: u32| {
            let turned = moves.writes[index as usize].iter().map(|write| write.cell);
            let lead = leaders[index as usize][0];
            turned.filter(move |&cell| cell != lead)
        };
        // A coin is valued once all that its moves turn are. If some never are, play may be endless.
        let turned = |own: &[u32]| Vec::from_iter(own.iter().flat_map(|&index| others(index)));
        let turned = Lists::from_iter(led.iter().map(turned));
        let turners = turned.inverse(cells);
        let mut awaited = Vec::from_iter(turned.iter().map(<[Cell]>::len));
        let mut ready = Vec::from_iter((0..cells).filter(|&cell| awaited[cell] == 0));
        let mut values = vec![0; cells];
        while let Some(cell) = ready.pop() {
            let mut is_seen = vec![false; led[cell].len() + 1];
            for &index in &led[cell] {
                let value = others(index).fold(0, |sum, other| sum ^ values[other as usize]);
                if let Some(seen) = is_seen.get_mut(value as usize) {
                    *seen = true;
                }
            }
            values[cell] = is_seen.iter().take_while(|&&is_seen| is_seen).count() as u32;
            for &turner in &turners[cell] {
                awaited[turner as usize] -= 1;
                ready.extend((awaited[turner as usize] == 0).then_some(turner as usize));
            }
        }
        if awaited.iter().any(|&count| count > 0) {
            return Err(Declined::Unsuited);
        }
        let shown = (0..cells).filter(|&cell| heads[cell] == Some(0));
        let value = shown.fold(0, |sum, cell| sum ^ values[cell]);
        let option = |index: usize| {
            let turned = moves.writes[index].iter();
            let after = turned.fold(value, |sum, write| sum ^ values[write.cell as usize]);
            moves.is_open(index).then_some(after)
        };
        let options = (0..moves.len()).map(option).collect();
        Ok(Coins { value, options })
    }

    pub(super) fn value(&self) -> u32 {
        self.value
    }

    /// The first move that leaves this value.
    pub(super) fn move_to(&self, wanted: u32) -> Option<usize> {
        self.options.iter().position(|&value| value == Some(wanted))
    }
}
