//! Partisan placement games, such as Domineering. Both sides' moves are read together, and each region gets a canonical form.

use hashbrown::HashMap;

use super::Declined;
use super::frame::Frame;
use super::layout::Layout;
use super::lists::Lists;
use super::masks::values::{self, ValueSearch};
use super::placement::{BitGame, Placement};
use super::reading::Reading;
use super::regions::Region;
use crate::budget::Budget;
use crate::rules::{Game, Kind, Position, Rules};
use crate::solver::Player;
use crate::value::Halt;
use crate::value::canonical::{Form, Forms};

/// The searches of one game, which serve every later question. It must always be given the same store of forms.
pub(crate) struct SidedStore {
    /// An impartial game with Left's rules and then Right's.
    united: Game,
    searches: Vec<Box<dyn ValueSearch>>,
    places: HashMap<Vec<Frame>, usize>,
}

/// A position, as a sum of regions.
pub(crate) struct SidedBoard {
    reading: Reading,
    regions: Vec<SidedRegion>,
}

struct SidedRegion {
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

impl SidedStore {
    /// `None` if the theorems about cells cannot hold in the game.
    pub(crate) fn new(game: &Game) -> Option<SidedStore> {
        let mut rules = rules_of(game.rules(), true, 0);
        let rights = rules_of(game.rules(), false, rules.lets.len());
        rules.lets.extend(rights.lets);
        rules.moves.extend(rights.moves);
        rules.partisan = false;
        Layout::suits(&rules).then(|| SidedStore {
            united: game.with_rules(rules),
            searches: Vec::new(),
            places: HashMap::new(),
        })
    }

    pub(crate) fn positions(&self) -> usize {
        self.searches.iter().map(|search| search.positions()).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.searches.iter().map(|search| search.bytes()).sum()
    }

    /// Work that the budget cuts off is lost.
    pub(crate) fn read(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<SidedBoard, Declined> {
        for layout in Layout::all(self.united.rules(), position) {
            match self.read_as(layout, budget) {
                Err(Declined::Unsuited) => {}
                result => return result,
            }
        }
        Err(Declined::Unsuited)
    }

    fn read_as(&mut self, layout: Layout, budget: &Budget) -> Result<SidedBoard, Declined> {
        budget.spend(3000)?;
        let mut reading = Reading::new(&self.united, layout, budget)?;
        reading.moves.first_right_rule = Some(self.united.rules().moves.len() as u32 / 2);
        let mut regions = Vec::new();
        Placement::new(&reading, budget)?.each_region(&reading, budget, |own| regions.push(own))?;
        let regions = regions
            .into_iter()
            .map(|region| self.framed(region, &reading, budget));
        Ok(SidedBoard {
            regions: regions.collect::<Result<_, _>>()?,
            reading,
        })
    }

    fn framed(
        &mut self,
        region: Region,
        reading: &Reading,
        budget: &Budget,
    ) -> Result<SidedRegion, Declined> {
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
        let (frames, places) =
            Frame::of_sides(&region, &sides.each_ref()).ok_or(Declined::Unsuited)?;
        let search = *self.places.entry(frames).or_insert_with_key(|frames| {
            let search = values::search(frames);
            budget.count(search.bytes() as u64);
            self.searches.push(search);
            self.searches.len() - 1
        });
        Ok(SidedRegion {
            search,
            places,
            kills: region.game.kills,
            origins: region.origins,
        })
    }

    pub(crate) fn value(
        &mut self,
        board: &SidedBoard,
        region: usize,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Form, Halt> {
        let region = &board.regions[region];
        self.searches[region.search].value(&region.places, forms, budget)
    }

    /// Each move of a side in a region, by its number in the board, with the value of what it leaves of the region.
    pub(crate) fn options(
        &mut self,
        board: &SidedBoard,
        region: usize,
        side: Player,
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<Vec<(usize, Form)>, Halt> {
        let region = &board.regions[region];
        let mut options = Vec::new();
        for (kill, &origin) in region.kills.iter().zip(&region.origins) {
            if board.reading.moves.is_rights(origin as usize) == (side == Player::Right) {
                let places = (0..).zip(&region.places);
                let kept = places.filter(|(bit, _)| kill.binary_search(bit).is_err());
                let kept = Vec::from_iter(kept.map(|(_, &place)| place));
                options.push((
                    origin as usize,
                    self.searches[region.search].value(&kept, forms, budget)?,
                ));
            }
        }
        Ok(options)
    }
}

impl SidedBoard {
    pub(crate) fn regions(&self) -> usize {
        self.regions.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        1000 + 3 * self.reading.moves.bytes()
    }

    /// The position that the move with this number leaves.
    pub(crate) fn after(&self, index: usize) -> Position {
        let moves = &self.reading.moves;
        let changes = moves.writes[index]
            .iter()
            .map(|&write| (write.cell, moves.map(write)[0]));
        self.reading.layout.after(changes)
    }
}
