//! The values that have been computed, which serve every later question about the game.

use hashbrown::HashMap;

use super::Declined;
use super::frame::Frame;
use super::masks::{self, MaskSearch};
use super::placement::BitGame;
use super::ranked::Ranked;
use super::runs::HeapValues;
use crate::budget::{Budget, MILLION, Stop};

/// Its entries are known by their places, which never change.
#[derive(Default)]
pub(crate) struct Store {
    pub(super) heaps: Vec<HeapValues>,
    pub(super) tables: Vec<Ranked>,
    pub(super) searches: Vec<Box<dyn MaskSearch>>,
    table_places: HashMap<BitGame, usize>,
    search_places: HashMap<Frame, usize>,
    /// What the keys of those maps hold.
    key_bytes: usize,
}

impl Store {
    pub(super) fn heaps_of(&mut self, code: &str, budget: &Budget) -> Result<usize, Declined> {
        if let Some(place) = self.heaps.iter().position(|heaps| heaps.code == code) {
            return Ok(place);
        }
        let heaps = HeapValues::new(code, budget);
        budget.spend(MILLION / 4)?;
        self.heaps.push(heaps.ok_or(Declined::Unsuited)?);
        Ok(self.heaps.len() - 1)
    }

    /// `None` if the positions of the game cannot be numbered.
    pub(super) fn table_of(&mut self, game: &BitGame) -> Option<usize> {
        if let Some(&place) = self.table_places.get(game) {
            return Some(place);
        }
        self.tables.push(Ranked::of(game)?);
        self.key_bytes += game.bytes();
        self.table_places
            .insert(game.clone(), self.tables.len() - 1);
        Some(self.tables.len() - 1)
    }

    pub(super) fn search_in(&mut self, frame: Frame, budget: &Budget) -> Result<usize, Stop> {
        if let Some(&place) = self.search_places.get(&frame) {
            return Ok(place);
        }
        budget.spend(2000 + 200 * frame.game.size() as u64)?;
        let search = masks::search(&frame);
        budget.count(search.bytes() as u64);
        self.searches.push(search);
        self.key_bytes += frame.game.bytes();
        self.search_places.insert(frame, self.searches.len() - 1);
        Ok(self.searches.len() - 1)
    }

    /// How many positions have been met.
    pub(crate) fn positions(&self) -> usize {
        let tabled = self.tables.iter().map(Ranked::positions);
        let searched = self.searches.iter().map(|search| search.positions());
        tabled.chain(searched).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        let heaps = self.heaps.iter().map(HeapValues::bytes);
        let tables = self.tables.iter().map(Ranked::bytes);
        let searches = self.searches.iter().map(|search| search.bytes());
        self.key_bytes + heaps.chain(tables).chain(searches).sum::<usize>()
    }
}
