//! Games in which a move, once it is impossible, stays so: placements and removals.
//!
//! Each condition that a move puts on a cell is a bit, which is on while the condition holds. If no
//! write makes a condition true again, and each write falsifies a condition either always or never,
//! then the bits are the whole position: a move needs some bits, and turns some off.

use std::cmp::Reverse;

use super::Declined;
use super::layout::{Cell, Cut, Layout, each_letter};
use super::lists::Lists;
use super::reading::{Condition, Reading};
use super::regions::Ground;
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};

/// What the bits stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Conditions,
    /// That a move is still possible.
    Moves,
}

/// Moves over bits, which all start on. Each list is sorted, and each move kills a bit that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct BitGame {
    pub(super) bits: usize,
    pub(super) needs: Lists<u32>,
    pub(super) kills: Lists<u32>,
}

impl BitGame {
    pub(super) fn moves(&self) -> impl Iterator<Item = (&[u32], &[u32])> + Clone {
        self.needs.iter().zip(self.kills.iter())
    }

    /// The count of the bits in all its lists.
    pub(super) fn size(&self) -> usize {
        self.needs.items().len() + self.kills.items().len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.needs.bytes() + self.kills.bytes()
    }
}

pub(super) struct Placement {
    pub(super) game: BitGame,
    meaning: Meaning,
    /// For each bit, its cell. They are in order.
    pub(super) cells: Vec<Cell>,
    /// For each move, the local move that it is.
    pub(super) origins: Vec<u32>,
}

/// The most cases with the same writes that are compared in pairs.
const JOINED_CASES: usize = 256;

impl Placement {
    pub(super) fn new(reading: &Reading, budget: &Budget) -> Result<Placement, Declined> {
        let placement = match Placement::with(reading, &reading.moves.conditions, budget) {
            Err(Declined::Unsuited) => Placement::with(reading, &widened(reading, budget)?, budget),
            other => other,
        }?;
        Ok(placement.by_moves(budget)?.unwrap_or(placement))
    }

    pub(super) fn ground(&self, layout: &Layout) -> Ground {
        match (self.meaning, layout.cut) {
            (Meaning::Moves, _) => Ground::Moves,
            _ if !self.cells.is_sorted_by(|one, next| one < next) => Ground::Heights,
            (_, Cut::Line(_)) => Ground::Row,
            (_, Cut::Rows { .. }) => Ground::Board,
            (_, Cut::Members) => Ground::Items,
        }
    }

    fn with(
        reading: &Reading,
        conditions: &Lists<Condition>,
        budget: &Budget,
    ) -> Result<Placement, Declined> {
        let moves = &reading.moves;
        let is_open = |index: &usize| conditions[*index].iter().all(|own| own.allows(0));
        let origins = Vec::from_iter((0..moves.len()).filter(is_open));
        // A move that is closed now stays so if one of its conditions stays false.
        let mut watched = Vec::with_capacity(conditions.items().len());
        for list in conditions.iter() {
            match list.iter().find(|own| !own.allows(0)) {
                Some(&closed) => watched.push(closed),
                None => watched.extend(list),
            }
        }
        budget.spend(30 * watched.len() as u64)?;
        watched.arrange_by(|own| (own.cell, Reverse(own.letters.count_ones()), own.letters));
        watched.dedup();
        let mut cells = Vec::new();
        let mut by_cell = Lists::default();
        let mut rest = &watched[..];
        for cell in 0..reading.layout.cells() as Cell {
            let own = rest.iter().take_while(|own| own.cell == cell).count();
            by_cell.push(rest[..own].iter().map(|&condition| {
                let bit = condition.allows(0).then_some(cells.len() as u32);
                cells.extend(bit.map(|_| cell));
                (condition, bit)
            }));
            rest = &rest[own..];
        }
        let mut game = BitGame {
            bits: cells.len(),
            ..BitGame::default()
        };
        let mut killed = Vec::new();
        let mut work = 0;
        for (count, &index) in origins.iter().enumerate() {
            for &write in &moves.writes[index] {
                let map = moves.map(write);
                let before = each_letter(reading.allowed(&conditions[index], write.cell));
                for &(condition, bit) in &by_cell[write.cell as usize] {
                    let after = |letter: usize| condition.allows(map[letter].into());
                    work += 10 + 2 * map.len() as u64;
                    if !before.clone().any(after) {
                        killed.extend(bit);
                    } else if before
                        .clone()
                        .any(|old| condition.allows(old) != after(old))
                    {
                        return Err(Declined::Unsuited);
                    }
                }
            }
            game.needs
                .push(conditions[index].iter().filter_map(|wanted| {
                    let mut own = by_cell[wanted.cell as usize].iter();
                    own.find(|(condition, _)| condition == wanted)?.1
                }));
            // Or else the move could be made for ever.
            if !game.needs[count]
                .iter()
                .any(|bit| killed.binary_search(bit).is_ok())
            {
                return Err(Declined::Unsuited);
            }
            game.kills.push(killed.drain(..));
            if work > 1 << 16 {
                budget.spend(std::mem::take(&mut work))?;
            }
        }
        Ok(Placement {
            game,
            meaning: Meaning::Conditions,
            cells,
            origins: origins.into_iter().map(|index| index as u32).collect(),
        })
    }

    /// The same game with a bit for each move, where moves look at cells that they do not fill, and
    /// that takes no more bits. A stone that forbids its neighbours then plainly takes them.
    fn by_moves(&self, budget: &Budget) -> Result<Option<Placement>, Stop> {
        let game = &self.game;
        let looks_round = |(need, kill): (&[u32], &[u32])| {
            need.iter().any(|bit| kill.binary_search(bit).is_err())
        };
        if game.needs.len() > game.bits || !game.moves().any(looks_round) {
            return Ok(None);
        }
        let mut order = Vec::from_iter(0..game.needs.len());
        order.arrange_by(|&index| game.kills[index].first());
        let needs = Lists::from_iter(order.iter().map(|&index| game.needs[index].iter().copied()));
        let needers = needs.inverse(game.bits);
        let mut kills = Lists::default();
        let mut killed = Vec::new();
        for &index in &order {
            killed.extend(
                game.kills[index]
                    .iter()
                    .flat_map(|&bit| &needers[bit as usize]),
            );
            budget.count(40 + 20 * killed.len() as u64);
            if kills.len() % 256 == 0 {
                budget.check()?;
                budget.fits(4 * kills.bytes())?;
            }
            killed.sort_unstable();
            killed.dedup();
            kills.push(killed.drain(..));
        }
        let cell = |&index: &usize| self.cells[game.kills[index][0] as usize];
        Ok(Some(Placement {
            game: BitGame {
                bits: order.len(),
                needs: (0..order.len() as u32).map(|bit| [bit]).collect(),
                kills,
            },
            meaning: Meaning::Moves,
            cells: order.iter().map(cell).collect(),
            origins: order.iter().map(|&index| self.origins[index]).collect(),
        }))
    }
}

/// The conditions of each move, loosened as far as other moves with the same writes allow. The
/// trace reads `a or b` as the cases `a` and `b and not a`, of which the second may become true.
fn widened(reading: &Reading, budget: &Budget) -> Result<Lists<Condition>, Declined> {
    let moves = &reading.moves;
    budget.spend(200 * moves.len() as u64)?;
    let mut order = Vec::from_iter(0..moves.len());
    let effect = |index: usize| (moves.is_rights(index), &moves.writes[index]);
    order.arrange_by(|&index| effect(index));
    let groups = order.chunk_by(|&one, &other| effect(one) == effect(other));
    if groups.clone().count() == order.len() {
        return Err(Declined::Unsuited);
    }
    let mut all = Vec::from_iter(moves.conditions.iter().map(<[Condition]>::to_vec));
    for group in groups.filter(|group| (2..=JOINED_CASES).contains(&group.len())) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &index in group {
                budget.spend(20 * (group.len() * (1 + all[index].len())) as u64)?;
                for &other in group {
                    if let Some(wider) = consensus(reading, &all[index], &all[other]) {
                        all[index] = wider;
                        has_changed = true;
                    }
                }
            }
        }
    }
    Ok(Lists::from_iter(all))
}

/// If `own` implies all but one of the conditions of `other`, it may allow what that one allows.
fn consensus(reading: &Reading, own: &[Condition], other: &[Condition]) -> Option<Vec<Condition>> {
    let is_implied = |wanted: &&Condition| reading.allowed(own, wanted.cell) & !wanted.letters == 0;
    let mut open = other.iter().filter(|wanted| !is_implied(wanted));
    match (open.next(), open.next()) {
        (None, _) => (own != other).then(|| other.to_vec()),
        (Some(wanted), None) => {
            let place = own.iter().position(|own| own.cell == wanted.cell)?;
            let mut wider = own.to_vec();
            wider[place].letters |= wanted.letters;
            wider.retain(|own| own.letters != reading.layout.letters(own.cell));
            (wider != own).then_some(wider)
        }
        _ => None,
    }
}
