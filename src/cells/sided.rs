//! Partisan games on cells. Both sides' moves are read together, and each region gets a canonical form.

use hashbrown::HashMap;

use super::Declined;
use super::frame::Frame;
use super::layout::Layout;
use super::lists::Lists;
use super::local::LocalSearch;
use super::masks::values::{self, ValueSearch};
use super::placement::{BitGame, Placement};
use super::reading::Reading;
use super::regions::Region;
use crate::budget::Budget;
use crate::rules::{Game, Kind, Position, Rules};
use crate::solver::Player;
use crate::value::Halt;
use crate::value::canonical::{Form, Forms};

/// Unless it suits masks, a position of fewer cells is better walked, since then its values serve other positions.
const FEW_CELLS: usize = 12;

/// The searches of one game, which serve every later question. It must always be given the same store of forms.
pub(crate) struct SidedStore {
    /// An impartial game with Left's rules and then Right's.
    united: Game,
    /// What the positions so far suggest of later ones.
    fit: Fit,
    boards: Vec<Board>,
    board_places: HashMap<Position, usize>,
    searches: Vec<Box<dyn ValueSearch>>,
    search_places: HashMap<Vec<Frame>, usize>,
    /// What the readings hold.
    reading_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Masks,
    LocalMoves,
    None,
}

/// A region of a position that has been read.
#[derive(Clone, Copy)]
pub(crate) struct RegionId {
    board: usize,
    pub(crate) number: usize,
}

struct Board {
    reading: Reading,
    regions: Regions,
}

enum Regions {
    Masked(Vec<MaskedRegion>),
    Local(LocalSearch),
}

struct MaskedRegion {
    search: usize,
    /// For each bit, its place in the frame.
    places: Vec<u32>,
    kills: Lists<u32>,
    /// For each move, the local move that it is.
    origins: Vec<u32>,
}

/// The rules of one side, with its `let`s numbered from `first_let`.
fn rules_of(rules: &Rules, left_moves: bool, first_let: usize) -> Rules {
    let mut own = rules.clone();
    for expr in own.exprs_mut() {
        expr.rewrite(&mut |inner| match &mut inner.kind {
            Kind::Mover(is_left) => inner.kind = Kind::Const((*is_left == left_moves).into()),
            Kind::Let(index) => *index += first_let,
            _ => {}
        });
    }
    own
}

/// `None` where more fuel would not help.
fn suited<T>(result: Result<T, Declined>) -> Result<Option<T>, Halt> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Declined::Unsuited) => Ok(None),
        Err(Declined::Stopped(stop)) => Err(stop.into()),
    }
}

impl SidedStore {
    pub(crate) fn new(game: &Game) -> SidedStore {
        let mut rules = rules_of(game.rules(), true, 0);
        let rights = rules_of(game.rules(), false, rules.lets.len());
        rules.lets.extend(rights.lets);
        rules.moves.extend(rights.moves);
        rules.partisan = false;
        SidedStore {
            fit: if Layout::suits(&rules) {
                Fit::Masks
            } else {
                Fit::None
            },
            united: game.with_rules(rules),
            boards: Vec::new(),
            board_places: HashMap::new(),
            searches: Vec::new(),
            search_places: HashMap::new(),
            reading_bytes: 0,
        }
    }

    fn local_searches(&self) -> impl Iterator<Item = &LocalSearch> {
        self.boards.iter().filter_map(|board| match &board.regions {
            Regions::Local(search) => Some(search),
            Regions::Masked(_) => None,
        })
    }

    /// How many regions have been valued on masks, and how many by their local moves.
    pub(crate) fn regions_met(&self) -> [usize; 2] {
        let masked = self.searches.iter().map(|search| search.positions());
        [
            masked.sum(),
            self.local_searches().map(LocalSearch::positions).sum(),
        ]
    }

    pub(crate) fn bytes(&self) -> usize {
        let masked = self.searches.iter().map(|search| search.bytes());
        self.reading_bytes
            + masked
                .chain(self.local_searches().map(|own| own.bytes))
                .sum::<usize>()
    }

    /// Whether a region is searched on masks.
    pub(crate) fn is_masked(&self, region: RegionId) -> bool {
        matches!(self.boards[region.board].regions, Regions::Masked(_))
    }

    /// The regions of a position; `None` if the theorems about cells do not serve it. A reading that the budget cuts off is lost.
    pub(crate) fn regions(
        &mut self,
        position: &Position,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Vec<RegionId>>, Halt> {
        if self.fit != Fit::None
            && !self.board_places.contains_key(position)
            && let Some(board) = self.read(position, forms, budget)?
        {
            self.reading_bytes += 1000 + 3 * board.reading.moves.bytes();
            budget.fits(self.reading_bytes)?;
            self.board_places
                .insert(position.clone(), self.boards.len());
            self.boards.push(board);
        }
        Ok(self.board_places.get(position).map(|&board| {
            let count = match &self.boards[board].regions {
                Regions::Masked(regions) => regions.len(),
                Regions::Local(search) => search.regions.len(),
            };
            (0..count)
                .map(|number| RegionId { board, number })
                .collect()
        }))
    }

    fn read(
        &mut self,
        position: &Position,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Option<Board>, Halt> {
        let mut local = None;
        for layout in Layout::all(self.united.rules(), position) {
            if self.fit == Fit::LocalMoves && layout.cells() < FEW_CELLS {
                return Ok(None);
            }
            budget.spend(3000)?;
            let Some(mut reading) = suited(Reading::new(&self.united, layout, budget))? else {
                continue;
            };
            reading.moves.first_right_rule = Some(self.united.rules().moves.len() as u32 / 2);
            if let Some(placement) = suited(Placement::new(&reading, budget))? {
                let mut regions = Vec::new();
                placement.each_region(&reading, budget, |own| regions.push(own))?;
                let regions = regions
                    .into_iter()
                    .map(|region| self.framed(region, &reading, budget));
                let regions = Regions::Masked(regions.collect::<Result<_, _>>()?);
                return Ok(Some(Board { reading, regions }));
            }
            local.get_or_insert(reading);
        }
        self.fit = if local.is_some() {
            Fit::LocalMoves
        } else {
            Fit::None
        };
        let Some(reading) = local.filter(|own| own.layout.cells() >= FEW_CELLS) else {
            return Ok(None);
        };
        let regions = Regions::Local(LocalSearch::new(&reading, forms)?);
        Ok(Some(Board { reading, regions }))
    }

    fn framed(
        &mut self,
        region: Region,
        reading: &Reading,
        budget: &Budget,
    ) -> Result<MaskedRegion, Halt> {
        budget.spend(1000 + 200 * region.game.size() as u64)?;
        let mut sides = [0, 1].map(|_| BitGame {
            bits: region.game.bits,
            ..BitGame::default()
        });
        for ((need, kill), &origin) in region.game.moves().zip(&region.origins) {
            let side = &mut sides[usize::from(reading.moves.is_rights(origin as usize))];
            side.needs.push(need.iter().copied());
            side.kills.push(kill.iter().copied());
        }
        let (frames, places) = Frame::of_sides(&region, &sides.each_ref()).ok_or(Halt::TooLarge)?;
        let search = *self
            .search_places
            .entry(frames)
            .or_insert_with_key(|frames| {
                let search = values::search(frames);
                budget.count(search.bytes() as u64);
                self.searches.push(search);
                self.searches.len() - 1
            });
        Ok(MaskedRegion {
            search,
            places,
            kills: region.game.kills,
            origins: region.origins,
        })
    }

    /// Work that the budget cuts off is not lost.
    pub(crate) fn value(
        &mut self,
        region: RegionId,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        let Board { reading, regions } = &mut self.boards[region.board];
        match regions {
            Regions::Masked(regions) => {
                let own = &regions[region.number];
                self.searches[own.search].value(&own.places, forms, budget)
            }
            Regions::Local(search) => search.value(
                reading,
                &search.regions[region.number].clone(),
                forms,
                budget,
            ),
        }
    }

    /// Each move of a side in a region, by its number in the board, with the value of what it leaves of the region.
    pub(crate) fn options(
        &mut self,
        region: RegionId,
        side: Player,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Vec<(u32, Form)>, Halt> {
        let Board { reading, regions } = &mut self.boards[region.board];
        let is_own =
            |index: u32| reading.moves.is_rights(index as usize) == (side == Player::Right);
        let mut options = Vec::new();
        match regions {
            Regions::Masked(regions) => {
                let own = &regions[region.number];
                for (kill, &index) in own
                    .kills
                    .iter()
                    .zip(&own.origins)
                    .filter(|own| is_own(*own.1))
                {
                    let kept = (0..)
                        .zip(&own.places)
                        .filter(|(bit, _)| kill.binary_search(bit).is_err());
                    let kept = Vec::from_iter(kept.map(|(_, &place)| place));
                    options.push((
                        index,
                        self.searches[own.search].value(&kept, forms, budget)?,
                    ));
                }
            }
            Regions::Local(search) => {
                let own = search.regions[region.number].clone();
                for index in search
                    .open(reading, &own)
                    .into_iter()
                    .filter(|&index| is_own(index))
                {
                    options.push((index, search.after(reading, &own, index, forms, budget)?));
                }
            }
        }
        Ok(options)
    }

    /// The position that the move with this number leaves of a region's board.
    pub(crate) fn after(&self, region: RegionId, index: u32) -> Position {
        let Reading { layout, moves } = &self.boards[region.board].reading;
        let writes = moves.writes[index as usize].iter();
        layout.after(writes.map(|&write| (write.cell, moves.map(write)[0])))
    }
}
