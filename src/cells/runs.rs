//! A run of cells as a heap.
//!
//! Where each move takes a stretch out of a line, and what is left on its two sides never meets
//! again, a run of n is heap n of an octal game. Its values come from the heap kernel, and from a
//! proved period if the run is longer than that takes to show.

use super::placement::BitGame;
use super::regions::{Ground, Region};
use super::stencil::{REACH, Shape, Stencil};
use crate::budget::{Budget, Stop};
use crate::pattern::Period;
use crate::proof::PeriodSearch;
use crate::rules::Game;

/// A run that is longer than this has room for every shape.
const SHORT: usize = REACH;

/// A region that is a run.
pub(super) struct Run {
    /// The octal code, such as `0.07`.
    pub(super) code: String,
    pub(super) ground: Ground,
    pub(super) length: usize,
    /// For each move, the lengths of the runs that it leaves.
    pub(super) leaves: Vec<[u32; 2]>,
}

/// The digit for each count of cells that a move can take, from 1.
fn digits(stencil: &Stencil) -> Option<Vec<u8>> {
    let span = |list: &[i64]| {
        let (&first, &last) = list.first().zip(list.last())?;
        (last - first + 1 == list.len() as i64).then_some((first, last))
    };
    let narrowest = stencil.0.iter().map(|shape| shape.kill.len()).min()?;
    let mut digits = vec![0; stencil.0.iter().map(|shape| shape.kill.len()).max()?];
    for Shape { need, kill } in &stencil.0 {
        let (first, last) = span(kill)?;
        let before = usize::try_from(-first).ok()?;
        let after = usize::try_from(last - span(need)?.1).ok()?;
        if before.max(after) > narrowest {
            return None;
        }
        // Near an end of the run, a move takes less.
        for taken in need.len()..=kill.len() {
            let leaves_one = taken >= need.len() + before.min(after);
            let leaves_two = taken == kill.len();
            digits[taken - 1] |= 1 | u8::from(leaves_one) << 1 | u8::from(leaves_two) << 2;
        }
    }
    Some(digits)
}

/// Finds the runs among the regions of one question, which it must be given from the longest down.
#[derive(Default)]
pub(super) struct RunFinder {
    /// The stencil of the first run, and its code.
    longest: Option<(Stencil, String)>,
}

impl RunFinder {
    pub(super) fn find(&mut self, region: &Region) -> Option<Run> {
        if region.ground == Ground::Heights {
            return None;
        }
        let game = &region.game;
        let straightened = || game.moved(&game.straightened(), game.bits);
        self.find_in_order(game, region.ground)
            .or_else(|| self.find_in_order(&straightened(), region.ground))
    }

    /// The bits must be in the order of the line.
    fn find_in_order(&mut self, game: &BitGame, ground: Ground) -> Option<Run> {
        let code = match &self.longest {
            // A short run may have no room for some of the moves, but it is a heap of the same game.
            Some((stencil, code)) if game.bits <= SHORT && stencil.gives(game) => code.clone(),
            _ => {
                let stencil = Stencil::of(game, &vec![true; game.bits])?;
                let digits = digits(&stencil).filter(|digits| digits.len() < game.bits)?;
                let digits = digits.iter().map(|&digit| char::from(b'0' + digit));
                let code = format!("0.{}", String::from_iter(digits));
                self.longest.get_or_insert((stencil, code.clone()));
                code
            }
        };
        let leaves = |kill: &[u32]| [kill[0], game.bits as u32 - 1 - kill[kill.len() - 1]];
        Some(Run {
            code,
            ground,
            length: game.bits,
            leaves: game.kills.iter().map(leaves).collect(),
        })
    }
}

/// The values of the heaps of one octal game.
pub(super) struct HeapValues {
    pub(super) code: String,
    search: PeriodSearch,
    pub(super) period: Option<Period>,
}

impl HeapValues {
    pub(super) fn new(code: &str, budget: &Budget) -> Option<HeapValues> {
        Some(HeapValues {
            code: code.to_owned(),
            search: PeriodSearch::new(&Game::named(code).ok()?, budget)?,
            period: None,
        })
    }

    /// Works until the values up to this heap are known.
    pub(super) fn value(&mut self, heap: usize, budget: &Budget) -> Result<u32, Stop> {
        loop {
            if let Some(value) = self.get(heap) {
                return Ok(value);
            }
            let proved = self.search.step(budget)?;
            self.period = proved.and_then(|proved| proved.statement().period().cloned());
        }
    }

    pub(super) fn get(&self, heap: usize) -> Option<u32> {
        if heap == 0 {
            return Some(0);
        }
        self.search.value(heap).or_else(|| {
            let period = self.period.as_ref()?;
            let within = heap.checked_sub(period.preperiod)? % period.period;
            self.search.value(period.preperiod + within)
        })
    }

    /// Whether the value of this heap rests on the period.
    pub(super) fn is_by_period(&self, heap: usize) -> bool {
        heap >= self.search.computed()
    }

    pub(super) fn bytes(&self) -> usize {
        5 * self.search.computed()
    }
}
