//! A region that is searched on masks.

use super::Declined;
use super::frame::Frame;
use super::lists::Lists;
use super::masks::HIGH;
use super::regions::Region;
use super::store::Store;
use crate::budget::Budget;

/// Its moves are known by their order in the region.
pub(super) struct Masked {
    /// For each bit, its place in the frame.
    places: Vec<u32>,
    kills: Lists<u32>,
    search: usize,
    /// Whether the second player wins by answering each move with its reflection.
    pub(super) is_mirrored: bool,
}

/// A move that leaves a wanted value.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) index: usize,
    /// Whether what it leaves is mirrored.
    pub(super) is_mirrored: bool,
}

impl Masked {
    pub(super) fn of(
        region: Region,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Masked, Declined> {
        budget.spend(200 * region.game.size() as u64)?;
        let (frame, places) = Frame::of(&region).ok_or(Declined::Unsuited)?;
        let search = store.search_in(frame, budget)?;
        Ok(Masked {
            is_mirrored: store.searches[search].is_mirrored(&places, budget)?,
            places,
            kills: region.game.kills,
            search,
        })
    }

    pub(super) fn bits(&self) -> usize {
        self.places.len()
    }

    pub(super) fn value(&self, store: &mut Store, budget: &Budget) -> Result<u32, Declined> {
        store.searches[self.search].value(&self.places, budget)
    }

    /// The position that each move leaves.
    fn options(&self) -> impl Iterator<Item = Vec<u32>> {
        self.kills.iter().map(|kill| {
            let places = (0..).zip(&self.places);
            let left = places.filter(|(bit, _)| kill.binary_search(bit).is_err());
            left.map(|(_, &place)| place).collect()
        })
    }

    /// A move that leaves this value, sought without valuing the region. `None` if the region's own
    /// value comes to be known first.
    pub(super) fn lead_to(
        &self,
        wanted: u32,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Option<Lead>, Declined> {
        let search = &mut store.searches[self.search];
        if wanted >= HIGH || self.is_mirrored || search.known_value(&self.places).is_some() {
            return Ok(None);
        }
        for (index, option) in self.options().enumerate().take_while(|_| wanted == 0) {
            if search.is_mirrored(&option, budget)? {
                let is_mirrored = true;
                return Ok(Some(Lead { index, is_mirrored }));
            }
        }
        // This either meets such a move, or goes on to the value.
        search.has_value(&self.places, wanted, budget)?;
        if search.known_value(&self.places).is_some() {
            return Ok(None);
        }
        let is_mirrored = false;
        let index = self.known_move_to(wanted, store);
        Ok(index.map(|index| Lead { index, is_mirrored }))
    }

    fn known_move_to(&self, wanted: u32, store: &mut Store) -> Option<usize> {
        let search = &mut store.searches[self.search];
        let mut options = self.options();
        options.position(|option| search.known_value(&option) == Some(wanted))
    }

    /// A move to a value that is less than its own, which must have been computed.
    pub(super) fn move_to(
        &self,
        wanted: u32,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Option<usize>, Declined> {
        // The search has met such a move, unless it met only an image of the region.
        if let Some(index) = self.known_move_to(wanted, store) {
            return Ok(Some(index));
        }
        for (index, option) in self.options().enumerate() {
            if store.searches[self.search].has_value(&option, wanted, budget)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
