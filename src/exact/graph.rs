//! The positions that a search has met, each with a number.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::budget::{Budget, Stop};
use crate::exact::{Mover, Options};
use crate::message::say;
use crate::rules::{Error, Fault};

/// Numbers strings of bytes in the order in which they are first seen.
#[derive(Default)]
pub(super) struct Keys {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    /// The keys of up to 15 bytes, each whole beside its number, so that a lookup reads one place.
    short: HashTable<([u8; 16], u32)>,
    /// The number of each other key, beside half of its hash and where it lies.
    long: HashTable<[u32; 4]>,
    hasher: DefaultHashBuilder,
}

/// A short key and its length as one number, made without a call to copy it.
#[inline]
fn inlined(key: &[u8]) -> Option<u128> {
    let bytes = match (key.first_chunk(), key.last_chunk()) {
        _ if key.len() > 15 => return None,
        (Some(&first), Some(&last)) => {
            u128::from(u64::from_le_bytes(last) >> 8) << 64 | u128::from(u64::from_le_bytes(first))
        }
        _ => key
            .iter()
            .fold(0_u64, |word, &byte| word << 8 | u64::from(byte))
            .into(),
    };
    Some(bytes | (key.len() as u128) << 120)
}

impl Keys {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, id: u32) -> &[u8] {
        let start = id
            .checked_sub(1)
            .map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start as usize..self.ends[id as usize] as usize]
    }

    #[inline(always)]
    pub(super) fn id(&mut self, key: &[u8]) -> Result<u32, Stop> {
        let Some(short) = inlined(key) else {
            return self.id_of_long(key);
        };
        match self.short.find(self.hasher.hash_one(short), |entry| {
            u128::from_le_bytes(entry.0) == short
        }) {
            Some(&(_, id)) => Ok(id),
            None => self.add_short(key, short),
        }
    }

    fn add(&mut self, key: &[u8]) -> Result<u32, Stop> {
        let id = self.ends.len() as u32;
        let end = u32::try_from(self.bytes.len() + key.len())
            .ok()
            .filter(|_| id < 1 << 30)
            .ok_or(Stop::Memory)?;
        self.bytes.extend_from_slice(key);
        self.ends.push(end);
        Ok(id)
    }

    #[inline(never)]
    fn add_short(&mut self, key: &[u8], short: u128) -> Result<u32, Stop> {
        let id = self.add(key)?;
        let hash = |short: u128| self.hasher.hash_one(short);
        self.short
            .insert_unique(hash(short), (short.to_le_bytes(), id), |entry| {
                hash(u128::from_le_bytes(entry.0))
            });
        Ok(id)
    }

    fn id_of_long(&mut self, key: &[u8]) -> Result<u32, Stop> {
        let spread = |half: u32| u64::from(half).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let half = self.hasher.hash_one(key) as u32;
        let is_it = |&[_, other, start, end]: &[u32; 4]| {
            other == half && self.bytes[start as usize..end as usize] == *key
        };
        if let Some(&[id, ..]) = self.long.find(spread(half), is_it) {
            return Ok(id);
        }
        let start = self.bytes.len() as u32;
        let id = self.add(key)?;
        self.long.insert_unique(
            spread(half),
            [id, half, start, self.bytes.len() as u32],
            |entry| spread(entry[1]),
        );
        Ok(id)
    }

    /// The fuel for finding a key, which grows as the table outgrows each cache.
    pub(super) fn lookup_cost(&self) -> u64 {
        match self.len() {
            ..20_000 => 12,
            20_000..400_000 => 22,
            _ => 40,
        }
    }

    /// While the table grows, the old one and the new one are both held.
    pub(super) fn held(&self) -> usize {
        self.bytes.len() + 4 * self.ends.len() + 68 * self.short.len() + 56 * self.long.len()
    }
}

/// Where moves come from.
pub(super) trait Moves {
    fn moves(
        &mut self,
        key: &[u8],
        left: bool,
        room: usize,
        budget: &Budget,
        out: &mut Options,
    ) -> Result<(), Fault>;

    /// The first `last mover` line that holds.
    fn ending(&mut self, key: &[u8], left: bool, budget: &Budget) -> Result<Option<End>, Fault>;
}

/// A `last mover` line. The least is the first in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub(crate) line: u32,
    pub(crate) last_mover_wins: bool,
}

impl Moves for Mover {
    fn moves(
        &mut self,
        key: &[u8],
        left: bool,
        room: usize,
        budget: &Budget,
        out: &mut Options,
    ) -> Result<(), Fault> {
        Mover::moves(self, key, left, room, budget, out)
    }

    fn ending(&mut self, key: &[u8], left: bool, budget: &Budget) -> Result<Option<End>, Fault> {
        let line = Mover::ending(self, key, left, budget)?;
        Ok(line.map(|line| End {
            line: line as u32,
            last_mover_wins: self.game.rules().endings[line].last_mover_wins(),
        }))
    }
}

/// Marks the last part of a move, in a run of part numbers.
pub(super) const LAST: u32 = 1 << 31;
/// Stands for a move that leaves nothing.
pub(super) const NOTHING: u32 = u32::MAX;

pub(super) struct Graph<M = Mover> {
    pub(super) source: M,
    pub(super) keys: Keys,
    /// The moves of the position that was expanded last.
    pub(super) options: Options,
    /// Bytes that the searches hold beside the keys.
    pub(super) others: usize,
    /// A search gives up when it has listed about this many bytes of moves.
    pub(super) allowance: usize,
    /// Fuel that the budget has not been told of.
    uncounted: u64,
    /// Fuel that it has been told of since the limits were last checked.
    unchecked: u64,
    /// How often it has asked whether a game is over.
    endings: u64,
}

impl<M: Moves> Graph<M> {
    pub(super) fn new(source: M) -> Graph<M> {
        Graph {
            source,
            keys: Keys::default(),
            options: Options::default(),
            others: 0,
            allowance: usize::MAX,
            uncounted: 0,
            unchecked: 0,
            endings: 0,
        }
    }

    fn held(&self) -> usize {
        self.keys.held() + 12 * self.keys.len() + self.others
    }

    /// Adds to the fuel that the next [`Graph::flush`] counts.
    pub(super) fn count(&mut self, fuel: u64) {
        self.uncounted += fuel;
    }

    pub(super) fn flush(&mut self, budget: &Budget) {
        self.unchecked += self.uncounted;
        budget.count(std::mem::take(&mut self.uncounted));
    }

    /// Takes bytes off the allowance, and now and then checks the limits. `held` is what the caller holds for now.
    pub(super) fn spend(
        &mut self,
        bytes: usize,
        held: usize,
        budget: &Budget,
    ) -> Result<(), Fault> {
        self.allowance = self
            .allowance
            .checked_sub(bytes)
            .ok_or_else(|| Fault::TooLarge(Error::new(say!("search-is-long"))))?;
        self.uncounted += bytes as u64 / 2;
        if self.uncounted + self.unchecked > 1 << 14 {
            self.flush(budget);
            self.unchecked = 0;
            budget.report(self.keys.len() as u64, None);
            budget.fits(self.held() + held)?;
            budget.check()?;
        }
        Ok(())
    }

    /// Appends the parts of each move, with [`LAST`] and [`NOTHING`].
    pub(super) fn expand(
        &mut self,
        id: u32,
        left: bool,
        out: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<(), Fault> {
        let room = self.allowance.min(budget.memory() / 16).min(1 << 26);
        self.source
            .moves(self.keys.get(id), left, room, budget, &mut self.options)?;
        self.spend(64 + self.options.size(), 4 * out.len(), budget)?;
        let known = self.keys.len();
        let start = out.len();
        let mut parts = self.options.all_parts();
        for (option, count) in self.options.part_counts().enumerate() {
            if count == 0 {
                out.push(NOTHING);
            }
            for (at, part) in parts.by_ref().take(count).enumerate() {
                out.push(self.keys.id(part)? | if at + 1 == count { LAST } else { 0 });
            }
            if option % (1 << 16) == 1 << 15 {
                budget.fits(self.held() + 4 * out.len())?;
                budget.check()?;
            }
        }
        // A new key misses the cache, and is moved each time that the table grows.
        let lookups = out.len() - start + 5 * (self.keys.len() - known);
        self.uncounted += self.keys.lookup_cost() * lookups as u64;
        Ok(())
    }

    pub(super) fn ending(
        &mut self,
        id: u32,
        left: bool,
        budget: &Budget,
    ) -> Result<Option<End>, Fault> {
        // A search may ask this of a million options before it lists another move.
        self.endings += 1;
        if self.endings.is_multiple_of(64) {
            budget.check()?;
        }
        self.source.ending(self.keys.get(id), left, budget)
    }
}

/// The moves in a run that [`Graph::expand`] wrote, each as the numbers of its parts.
pub(super) fn moves(run: &[u32]) -> impl Iterator<Item = impl Iterator<Item = u32> + Clone + '_> {
    run.split_inclusive(|part| part & LAST != 0).map(|parts| {
        parts
            .iter()
            .filter(|&&part| part != NOTHING)
            .map(|part| part & !LAST)
    })
}
