//! A question as a sum of regions, whose values add by xor.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::Declined;
use super::addend::Addend;
use super::coins::Coins;
use super::layout::Layout;
use super::placement::Placement;
use super::reading::Reading;
use super::regions::Region;
use super::runs::RunFinder;
use super::store::Store;
use super::words::{self, CellWords};
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::rules::{Fault, Game, Position, Step, Value};

/// The terms that are left when equal regions have cancelled in pairs.
pub(crate) struct Sum {
    /// One for each part of the question.
    readings: Vec<Reading>,
    /// The largest first.
    pub(super) terms: Vec<Term>,
    pub(super) cancelled_pairs: usize,
    /// Whether a verdict without the value has been given, or sought in vain.
    is_past_outcome: bool,
}

pub(super) struct Term {
    part: usize,
    /// For each move of the addend, the local move that it is.
    origins: Vec<u32>,
    pub(super) addend: Addend,
    pub(super) value: Option<u32>,
}

pub(crate) struct Verdict {
    /// `None` if it is only known not to be 0.
    pub(crate) value: Option<u32>,
    /// A winning move, and the part that it is made in.
    pub(crate) step: Option<(usize, Step)>,
    /// Whether it rests on a proved period, and not on computed values alone.
    pub(crate) is_by_period: bool,
    pub(crate) words: CellWords,
}

/// The theorem that a position meets the conditions of.
enum Structure {
    Placement(Placement),
    Coins(Coins),
}

fn read_as(game: &Game, layout: Layout, budget: &Budget) -> Result<(Reading, Structure), Declined> {
    let reading = Reading::new(game, layout, budget)?;
    let structure = match Placement::new(&reading, budget) {
        Err(Declined::Unsuited) => Structure::Coins(Coins::new(&reading, budget)?),
        other => Structure::Placement(other?),
    };
    Ok((reading, structure))
}

fn read(
    game: &Game,
    position: &Position,
    budget: &Budget,
) -> Result<(Reading, Structure), Declined> {
    let mut results = Layout::all(game.rules(), position).map(|own| read_as(game, own, budget));
    let suited = results.find(|result| !matches!(result, Err(Declined::Unsuited)));
    suited.unwrap_or(Err(Declined::Unsuited))
}

/// Regions, of which each cancels an equal one that came before.
#[derive(Default)]
struct Unpaired {
    /// With the count of the regions before it, and its part.
    regions: HashMap<Region, (usize, usize)>,
    count: usize,
}

impl Unpaired {
    fn add(&mut self, part: usize, region: Region) {
        if self.regions.remove(&region).is_none() {
            self.regions.insert(region, (self.count, part));
        }
        self.count += 1;
    }
}

impl Sum {
    /// Whether the theorems about cells can hold in a game at all.
    pub(crate) fn suits(game: &Game) -> bool {
        Layout::suits(game.rules())
    }

    /// Work that the budget cuts off is lost.
    pub(crate) fn of(
        game: &Game,
        parts: &[Position],
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Sum, Declined> {
        let mut readings = Vec::new();
        let mut terms = Vec::new();
        let mut unpaired = Unpaired::default();
        let mut bytes = 0;
        for (part, position) in parts.iter().enumerate() {
            budget.spend(3000)?;
            // Cutting a list into cells cannot stop half way.
            let lists = position.0.iter().filter_map(Value::as_list);
            budget.affords(lists.map(|list| 1000 * list.len() as u64).sum())?;
            let (reading, structure) = read(game, position, budget)?;
            match structure {
                Structure::Placement(placement) => {
                    placement.each_region(&reading, budget, |own| unpaired.add(part, own))?;
                }
                Structure::Coins(coins) => terms.push(Term {
                    part,
                    origins: (0..reading.moves.len() as u32).collect(),
                    addend: Addend::Coins(coins),
                    value: None,
                }),
            }
            bytes += 3 * reading.moves.bytes();
            budget.fits(bytes)?;
            readings.push(reading);
        }
        let cancelled_pairs = (unpaired.count - unpaired.regions.len()) / 2;
        let mut regions = Vec::from_iter(unpaired.regions);
        // The longest run shows the most of the moves, and the shorter ones are read by its code.
        regions.arrange_by(|(region, (order, _))| (Reverse(region.game.bits), *order));
        let mut runs = RunFinder::default();
        for (mut region, (_, part)) in regions {
            terms.push(Term {
                part,
                origins: std::mem::take(&mut region.origins),
                addend: Addend::of_region(region, &mut runs, store, budget)?,
                value: None,
            });
        }
        Ok(Sum {
            readings,
            terms,
            cancelled_pairs,
            is_past_outcome: false,
        })
    }

    /// Whether some term is valued by going through its positions.
    pub(crate) fn is_searched(&self) -> bool {
        self.terms.iter().any(|term| term.addend.is_searched())
    }

    /// Whether a few seconds are likely to give its value.
    pub(crate) fn is_within_reach(&self, store: &Store) -> bool {
        let mut open = self.terms.iter().filter(|term| term.value.is_none());
        open.all(|term| term.addend.is_within_reach(store))
    }

    /// Work that the budget cuts off stays in the store, which must be the one that it was made with.
    /// Where the value may be out of reach, a win is told first without it, and a second call goes on.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Verdict, Declined> {
        budget.fits(store.bytes())?;
        if !self.is_past_outcome {
            let verdict = self.win_without_value(game, store, budget)?;
            self.is_past_outcome = true;
            if let Some(verdict) = verdict {
                return Ok(verdict);
            }
        }
        let value = self.value_from(0, store, budget)?;
        let step = (value != 0).then(|| self.winning_step(game, value, store, budget));
        Ok(Verdict {
            value: Some(value),
            step: step.transpose()?,
            is_by_period: self.is_by_period(store),
            words: words::tell(self, store),
        })
    }

    /// The xor of the values of the terms from one on.
    fn value_from(
        &mut self,
        first: usize,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<u32, Declined> {
        let mut total = 0;
        for term in self.terms.iter_mut().skip(first).rev() {
            let value = match term.value {
                Some(value) => value,
                None => term.addend.value(store, budget)?,
            };
            term.value = Some(value);
            total ^= value;
        }
        Ok(total)
    }

    fn is_by_period(&self, store: &Store) -> bool {
        self.terms.iter().any(|term| match &term.addend {
            Addend::Run { run, heaps } => store.heaps[*heaps].is_by_period(run.length),
            _ => false,
        })
    }

    /// A move of the largest term to the value of all the others wins, whatever its own value is.
    fn win_without_value(
        &mut self,
        game: &Game,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Declined> {
        let others = self.value_from(1, store, budget)?;
        let Some(term) = self.terms.first() else {
            return Ok(None);
        };
        let Some(masked) = term.addend.long_search() else {
            return Ok(None);
        };
        let Some(lead) = masked.lead_to(others, store, budget)? else {
            return Ok(None);
        };
        Ok(Some(Verdict {
            value: None,
            step: Some(self.step(game, term, lead.index, budget)?),
            is_by_period: self.is_by_period(store),
            words: words::tell_lead(self, lead),
        }))
    }

    fn winning_step(
        &self,
        game: &Game,
        total: u32,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<(usize, Step), Declined> {
        let lowered = self.terms.iter().rev().find_map(|term| {
            let value = term.value?;
            (value ^ total < value).then_some((term, value ^ total))
        });
        let (term, wanted) = lowered.ok_or(Declined::Unsuited)?;
        let index = term.addend.move_to(wanted, store, budget)?;
        self.step(game, term, index.ok_or(Declined::Unsuited)?, budget)
    }

    /// The plain evaluator makes the move of a term. If it cannot, the value is not trusted either.
    fn step(
        &self,
        game: &Game,
        term: &Term,
        index: usize,
        budget: &Budget,
    ) -> Result<(usize, Step), Declined> {
        let origin = term.origins[index] as usize;
        match self.readings[term.part].replay(game, origin, budget) {
            Ok(Some(step)) => Ok((term.part, step)),
            Err(Fault::Stopped(stop)) => Err(stop.into()),
            Ok(None) | Err(_) => Err(Declined::Unsuited),
        }
    }
}
