//! Games like Chomp, whose positions can be numbered, and so go in a flat table.
//!
//! The bits must fall into chains, of which each move kills a top end. A position is then a height
//! for each chain. Where a chain's height bounds that of the next, as the rows of Chomp do, the
//! positions within those bounds are few. Their number in lexicographic order is a sum with a term
//! for each chain, and a move only lowers it.

use std::ops::Range;

use super::Declined;
use super::frame::WIDEST;
use super::placement::BitGame;
use crate::budget::{Budget, Stop};

/// Values are held in a byte, and none exceeds the count of the moves.
const MOVES: usize = 255;
const POSITIONS: u64 = 1 << 31;
/// The table pays where it has this many times fewer binary digits than the region has bits.
const THINNESS: u32 = 3;

struct Chain {
    /// For each height, the greatest height of the next chain.
    bounds: Vec<usize>,
    /// For each height, and one more, what it adds to the number of a position.
    terms: Vec<u32>,
    /// For each height and each move, by how much the move lowers that term.
    drops: Vec<Vec<u32>>,
    /// For each height, the moves that need a bit of this chain and find it.
    moves: Vec<Vec<u8>>,
}

pub(super) struct Ranked {
    chains: Vec<Chain>,
    /// The position that is to be valued next.
    heights: Vec<usize>,
    /// For each chain, the sums of the drops of the chains before it.
    sums: Vec<Vec<u32>>,
    values: Vec<u8>,
    positions: usize,
}

/// For each bit, the set of the moves that kill it.
type Killers = [u64; 4];

fn is_subset(one: &Killers, other: &Killers) -> bool {
    one.iter().zip(other).all(|(one, other)| one & !other == 0)
}

/// Cuts the bits into stretches that are chains, and gives each from the bottom up.
fn chains(killers: &[Killers]) -> Vec<Vec<usize>> {
    let mut chains = Vec::new();
    let mut start = 0;
    while start < killers.len() {
        let reach = |is_next: fn(&Killers, &Killers) -> bool| {
            let pairs = killers[start..].windows(2);
            start + 1 + pairs.take_while(|pair| is_next(&pair[0], &pair[1])).count()
        };
        let rising = reach(is_subset);
        let falling = reach(|one, next| is_subset(next, one));
        chains.push(match rising >= falling {
            true => Vec::from_iter(start..rising),
            false => (start..falling).rev().collect(),
        });
        start = rising.max(falling);
    }
    chains
}

/// The bounds and the terms of chains in this order; `None` if the positions are too many.
fn numbered(chains: &[Vec<usize>], killers: &[Killers]) -> Option<Vec<Chain>> {
    let mut numbered = Vec::<Chain>::new();
    for (index, bits) in chains.iter().enumerate().rev() {
        let next = chains.get(index + 1).map_or(&[][..], |next| next);
        // Whatever kills a bit also kills those of the next chain that lie above it.
        let bound = |height: usize| {
            let is_above = |&other: &usize| is_subset(&killers[bits[height]], &killers[other]);
            let above = (height < bits.len()).then(|| next.iter().position(is_above));
            above.flatten().unwrap_or(next.len())
        };
        let bounds = Vec::from_iter((0..=bits.len()).map(bound));
        let mut total = 0;
        let mut terms = vec![0];
        for &bound in &bounds {
            total += numbered
                .last()
                .map_or(1, |next| u64::from(next.terms[bound + 1]));
            terms.push((total <= POSITIONS).then_some(total as u32)?);
        }
        numbered.push(Chain {
            bounds,
            terms,
            drops: Vec::new(),
            moves: Vec::new(),
        });
    }
    numbered.reverse();
    Some(numbered)
}

impl Ranked {
    /// `None` unless each move needs one bit, and the positions are few for so many bits.
    pub(super) fn of(game: &BitGame) -> Option<Ranked> {
        let moves = game.needs.len();
        if moves > MOVES || game.bits > WIDEST || game.needs.items().len() != moves {
            return None;
        }
        let mut killers = vec![[0; 4]; game.bits];
        for (index, kill) in game.kills.iter().enumerate() {
            kill.iter()
                .for_each(|&bit| killers[bit as usize][index / 64] |= 1 << (index % 64));
        }
        let forward = chains(&killers);
        let backward = Vec::from_iter(forward.iter().rev().cloned());
        let count = |chains: &[Chain]| chains[0].terms[chains[0].terms.len() - 1];
        let (mut chains, bits) = [forward, backward]
            .into_iter()
            .filter_map(|bits| Some((numbered(&bits, &killers)?, bits)))
            .min_by_key(|(chains, _)| count(chains))?;
        if THINNESS * count(&chains).ilog2() > game.bits as u32 {
            return None;
        }
        for (chain, bits) in chains.iter_mut().zip(&bits) {
            let cap = |index: usize| {
                let is_killed = |&bit: &usize| killers[bit][index / 64] >> (index % 64) & 1 == 1;
                bits.iter().position(is_killed).unwrap_or(bits.len())
            };
            let caps = Vec::from_iter((0..moves).map(cap));
            for height in 0..=bits.len() {
                let drop = |&cap: &usize| chain.terms[height] - chain.terms[height.min(cap)];
                chain.drops.push(caps.iter().map(drop).collect());
                let is_found =
                    |&index: &u8| bits[..height].contains(&(game.needs[index.into()][0] as usize));
                chain
                    .moves
                    .push((0..moves as u8).filter(is_found).collect());
            }
        }
        Some(Ranked {
            heights: vec![0; chains.len()],
            sums: vec![vec![0; moves]; chains.len()],
            values: Vec::new(),
            positions: count(&chains) as usize,
            chains,
        })
    }

    pub(super) fn positions(&self) -> usize {
        self.values.len()
    }

    pub(super) fn bytes(&self) -> usize {
        let heights = self.chains.iter().map(|chain| chain.drops.len());
        self.values.capacity() + 4 * self.sums[0].len() * heights.sum::<usize>()
    }

    /// About the fuel that the table still needs.
    pub(super) fn fuel_wanted(&self) -> u64 {
        (self.positions - self.values.len()) as u64 * self.cost()
    }

    fn cost(&self) -> u64 {
        20 + self.sums[0].len() as u64
    }

    /// Fills the table, and gives the value of the whole region.
    pub(super) fn value(&mut self, budget: &Budget) -> Result<u32, Declined> {
        budget.fits(self.positions)?;
        let wanted = self.positions - self.values.len();
        self.values
            .try_reserve_exact(wanted)
            .map_err(|_| Stop::Memory)?;
        while self.values.len() < self.positions {
            budget.check()?;
            let batch = self.values.len()..self.positions.min(self.values.len() + 1024);
            budget.count(batch.len() as u64 * self.cost());
            budget.vectors().run(
                #[inline(always)]
                || self.fill(batch),
            );
        }
        Ok(self.values[self.positions - 1].into())
    }

    #[inline(always)]
    fn fill(&mut self, numbers: Range<usize>) {
        let last = self.chains.len() - 1;
        for number in numbers {
            let mut is_seen = [false; MOVES + 1];
            let sums = &self.sums[last];
            let drops = &self.chains[last].drops[self.heights[last]];
            for (chain, &height) in self.chains.iter().zip(&self.heights) {
                for &index in &chain.moves[height] {
                    let drop = sums[usize::from(index)] + drops[usize::from(index)];
                    is_seen[usize::from(self.values[number - drop as usize])] = true;
                }
            }
            let mex = is_seen.iter().position(|&is_seen| !is_seen);
            self.values.push(mex.unwrap_or(MOVES) as u8);
            self.advance();
        }
    }

    /// Goes on to the next position, as an odometer does.
    #[inline(always)]
    fn advance(&mut self) {
        let bound = |index: usize| match index.checked_sub(1) {
            Some(before) => self.chains[before].bounds[self.heights[before]],
            None => self.chains[0].bounds.len() - 1,
        };
        let Some(raised) =
            (0..self.chains.len()).rfind(|&index| self.heights[index] < bound(index))
        else {
            return;
        };
        self.heights[raised] += 1;
        self.heights[raised + 1..].fill(0);
        let drops = &self.chains[raised].drops[self.heights[raised]];
        let (before, after) = self.sums.split_at_mut(raised + 1);
        for sums in after {
            for ((sum, before), drop) in sums.iter_mut().zip(&before[raised]).zip(drops) {
                *sum = before + drop;
            }
        }
    }

    /// The value after each move from the whole region, once the table is full.
    pub(super) fn options(&self) -> impl Iterator<Item = Option<u32>> {
        (0..self.sums[0].len()).map(|index| {
            let drops = self
                .chains
                .iter()
                .filter_map(|chain| Some(chain.drops.last()?[index]));
            let number = self.positions - 1 - drops.sum::<u32>() as usize;
            self.values.get(number).map(|&value| value.into())
        })
    }
}
