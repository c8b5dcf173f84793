//! The parts of a placement game that no move joins. The game is their sum.

use std::hash::{Hash, Hasher};

use super::layout::Cell;
use super::lists::Lists;
use super::placement::{BitGame, Placement};
use super::reading::Reading;
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};

/// What the bits of a region are to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Row,
    Board,
    /// The members of a list that only shrinks, such as the vertices of a graph.
    Items,
    /// The moves that are still possible.
    Moves,
    /// Several to a cell.
    Heights,
}

/// One such part, with its bits numbered from 0. Two are equal if their games are.
pub(super) struct Region {
    pub(super) game: BitGame,
    /// For each bit, its cell.
    pub(super) cells: Vec<Cell>,
    /// For each move, the local move that it is.
    pub(super) origins: Vec<u32>,
    pub(super) ground: Ground,
    /// That of the board, if the field gives one.
    pub(super) width: Option<usize>,
}

impl PartialEq for Region {
    fn eq(&self, other: &Region) -> bool {
        self.game == other.game
    }
}

impl Eq for Region {}

impl Hash for Region {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}

/// For each bit, the number of its region. Regions are in the order of their first bits.
fn labels(game: &BitGame) -> (Lists<u32>, usize) {
    fn root(parents: &mut [u32], mut bit: u32) -> u32 {
        while parents[bit as usize] != bit {
            parents[bit as usize] = parents[parents[bit as usize] as usize];
            bit = parents[bit as usize];
        }
        bit
    }
    let mut parents = Vec::from_iter(0..game.bits as u32);
    for (need, kill) in game.moves() {
        for &bit in need.iter().chain(kill) {
            let [one, other] = [need[0], bit].map(|bit| root(&mut parents, bit));
            parents[one.max(other) as usize] = one.min(other);
        }
    }
    // A parent comes before its children, so each is replaced by its label in one pass.
    let mut count = 0;
    for bit in 0..game.bits {
        let parent = parents[bit] as usize;
        parents[bit] = if parent == bit {
            count
        } else {
            parents[parent]
        };
        count += u32::from(parent == bit);
    }
    (
        parents.into_iter().map(|label| [label]).collect(),
        count as usize,
    )
}

impl Placement {
    /// Gives each region to `visit`. Of one side's moves that are the same on the bits, the first is kept.
    pub(super) fn each_region(
        &self,
        reading: &Reading,
        budget: &Budget,
        mut visit: impl FnMut(Region),
    ) -> Result<(), Stop> {
        let game = &self.game;
        let width = reading.layout.width();
        let ground = self.ground(&reading.layout);
        budget.spend(15 * game.size() as u64)?;
        let (labels, count) = labels(game);
        let first_needs = game.needs.iter().map(|need| [labels[need[0] as usize][0]]);
        let moves = Lists::from_iter(first_needs).inverse(count);
        let mut numbers = vec![0; game.bits];
        for (bits, moves) in labels.inverse(count).iter().zip(moves.iter()) {
            (0..)
                .zip(bits)
                .for_each(|(number, &bit)| numbers[bit as usize] = number);
            let lists = |&index: &u32| {
                let index = index as usize;
                let is_rights = reading.moves.is_rights(self.origins[index] as usize);
                (is_rights, &game.needs[index], &game.kills[index])
            };
            let mut moves = moves.to_vec();
            moves.arrange_by(lists);
            moves.dedup_by_key(|index| lists(index));
            moves.sort_unstable();
            let renumbered = |all: &Lists<u32>| {
                let lists = moves.iter().map(|&index| &all[index as usize]);
                Lists::from_iter(lists.map(|list| list.iter().map(|&bit| numbers[bit as usize])))
            };
            let region = Region {
                game: BitGame {
                    bits: bits.len(),
                    needs: renumbered(&game.needs),
                    kills: renumbered(&game.kills),
                },
                cells: bits.iter().map(|&bit| self.cells[bit as usize]).collect(),
                origins: moves
                    .iter()
                    .map(|&index| self.origins[index as usize])
                    .collect(),
                ground,
                width,
            };
            budget.spend(500 + 15 * region.game.size() as u64)?;
            visit(region);
        }
        Ok(())
    }
}

impl BitGame {
    /// The same game with each bit moved to its place, among `bits` in all.
    pub(super) fn moved(&self, places: &[u32], bits: usize) -> BitGame {
        let moved = |lists: &Lists<u32>| {
            let mut moved = Lists::default();
            let mut list = Vec::new();
            for old in lists.iter() {
                list.extend(old.iter().map(|&bit| places[bit as usize]));
                list.sort_unstable();
                moved.push(list.drain(..));
            }
            moved
        };
        BitGame {
            bits,
            needs: moved(&self.needs),
            kills: moved(&self.kills),
        }
    }

    /// For each bit of a region, its place in a walk outward from one far end. That lays a path out
    /// straight, however its vertices are numbered.
    pub(super) fn straightened(&self) -> Vec<u32> {
        let touched = Lists::from_iter(
            self.moves()
                .map(|(need, kill)| need.iter().chain(kill).copied()),
        );
        let touching = touched.inverse(self.bits);
        let needing = self.needs.inverse(self.bits);
        let walk = |start: u32| {
            let mut places = vec![u32::MAX; self.bits];
            let mut is_followed = vec![false; touched.len()];
            let mut order = vec![start];
            places[start as usize] = 0;
            let mut next = 0;
            while let Some(&bit) = order.get(next) {
                for &index in needing[bit as usize].iter().chain(&touching[bit as usize]) {
                    if std::mem::replace(&mut is_followed[index as usize], true) {
                        continue;
                    }
                    for &other in &touched[index as usize] {
                        if places[other as usize] == u32::MAX {
                            places[other as usize] = order.len() as u32;
                            order.push(other);
                        }
                    }
                }
                next += 1;
            }
            (order[order.len() - 1], places)
        };
        walk(walk(0).0).1
    }
}
