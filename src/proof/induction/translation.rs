//! A thesis, its domain and its rank, as terms at an unknown position and at each of its options.

use super::thesis::Thesis;
use super::trials::Sample;
use crate::arithmetic::{Prop, Term, Terms, Valuation};
use crate::budget::Budget;
use crate::pattern::Subject;
use crate::proof::Construct;
use crate::proof::symbolic::{Bags, Branch, Frame, Range, Read, Reader, Unknowns};
use crate::proof::witness::Atoms;
use crate::rules::{Expr, Value};

/// The most turns of its loops with which a sample is replayed.
const TURNS: usize = 5000;

/// What one branch leaves.
pub(super) struct Sequel<'a> {
    pub(super) value: Term<'a>,
    pub(super) stays_in_domain: Prop<'a>,
    pub(super) lowers_rank: Prop<'a>,
}

pub(super) struct Translation<'a> {
    pub(super) unknowns: Unknowns<'a>,
    /// The Grundy value that a move is to reach.
    pub(super) wanted: Term<'a>,
    /// It is a position, and lies in the domain.
    pub(super) is_covered: Prop<'a>,
    /// What the law gives. For outcomes, that is 0 for a loss and 1 for a win.
    pub(super) value: Term<'a>,
    /// For each `last mover` line, that it is the first to hold.
    pub(super) endings: Vec<Prop<'a>>,
    /// It is covered, and no such line holds.
    pub(super) is_in_play: Prop<'a>,
    pub(super) branches: Vec<Branch<'a>>,
    pub(super) sequels: Vec<Sequel<'a>>,
    /// Where the rules or the law would fail.
    pub(super) hazards: Vec<Prop<'a>>,
    pub(super) atoms: Atoms<'a>,
}

impl Thesis {
    fn value<'a>(&self, reader: &mut Reader<'a, '_>) -> Read<Term<'a>> {
        match self.subject {
            Subject::Losing => Ok((!reader.holds(&self.formula)?).count()),
            _ => reader.number(&self.formula),
        }
    }

    /// Nothing is demanded of the law there: it has a value throughout the domain.
    fn value_of_sum<'a>(&self, reader: &mut Reader<'a, '_>, parts: &[Frame<'a>]) -> Read<Term<'a>> {
        if parts.len() > 1 && self.subject != Subject::Grundy {
            return Err(Construct::Split.into());
        }
        if parts.is_empty() {
            return Ok(reader
                .store
                .number(self.game.rules().misere.is_some().into()));
        }
        let value = |part| reader.quietly(|own| own.at(part, |own| self.value(own)));
        let values = parts.iter().map(value).collect::<Read<Vec<_>>>()?;
        Ok(reader.store.xor(values))
    }
}

/// That the game is over at a part, or that one measure is lower there and none before it is higher.
fn lowers<'a>(reader: &mut Reader<'a, '_>, rank: &[Expr], part: &Frame<'a>) -> Read<Prop<'a>> {
    let store = reader.store;
    let mut lowers = store.truth(false);
    for measure in rank.iter().rev() {
        let before = reader.number(measure)?;
        let after = reader.at(part, |own| own.number(measure))?;
        lowers = before.at_least(0) & after.below(before) | after.at_most(before) & lowers;
    }
    Ok(lowers | store.any(reader.at(part, Reader::endings)?))
}

impl<'a> Translation<'a> {
    pub(super) fn new(
        store: &'a Terms<'a>,
        thesis: &Thesis,
        domain: &[Expr],
        rank: &[Expr],
    ) -> Read<Self> {
        match Translation::with(store, thesis, domain, rank, Bags::Unordered) {
            Err(unread) if unread.construct == Construct::Order => {
                Translation::with(store, thesis, domain, rank, Bags::LeftSorted)
            }
            result => result,
        }
    }

    fn with(
        store: &'a Terms<'a>,
        thesis: &Thesis,
        domain: &[Expr],
        rank: &[Expr],
        bags: Bags,
    ) -> Read<Self> {
        let game = &thesis.game;
        let (mut unknowns, mut reader) = Unknowns::new(store, game, &thesis.varied, bags)?;
        let wanted = unknowns.add_number("wanted");
        let is_position =
            unknowns.are_typed & reader.quietly(|own| own.all_hold(&game.rules().requires))?;
        let is_covered = is_position & reader.quietly(|own| own.all_hold(domain))?;
        let value = reader.under(is_covered, |own| thesis.value(own))?;
        let endings = reader.under(is_covered, Reader::endings)?;
        let is_in_play = is_covered & !store.any(endings.iter().copied());
        let branches = reader.under(is_in_play, Reader::branches)?;
        let mut sequels = Vec::new();
        for branch in &branches {
            let mut stays_in_domain = store.truth(true);
            let mut lowers_rank = store.truth(true);
            for part in &branch.parts {
                let stays = reader.under(is_in_play & branch.is_legal, |own| {
                    own.at(part, |own| own.all_hold(domain))
                })?;
                stays_in_domain = stays_in_domain & stays;
                lowers_rank = lowers_rank & reader.quietly(|own| lowers(own, rank, part))?;
            }
            sequels.push(Sequel {
                value: thesis.value_of_sum(&mut reader, &branch.parts)?,
                stays_in_domain,
                lowers_rank,
            });
        }
        let mut atoms = Atoms::new(&mut reader, &unknowns, &thesis.formula);
        if thesis.subject == Subject::Grundy {
            atoms.aim_at(wanted);
        }
        Ok(Translation {
            hazards: reader.take_hazards(),
            unknowns,
            wanted,
            is_covered,
            value,
            endings,
            is_in_play,
            branches,
            sequels,
            atoms,
        })
    }

    /// By the terms: the value at a sample, and for each move its rule, its points and the value that it leaves.
    fn replay(&self, sample: &Sample, valuation: &mut Valuation) -> Option<(i128, Vec<[i128; 3]>)> {
        self.unknowns.load(
            &self.unknowns.point(&sample.instance, &[0.into()])?,
            valuation,
        );
        let mut moves = Vec::new();
        let is_in_play = valuation.holds(self.is_in_play)?;
        for (branch, sequel) in self
            .branches
            .iter()
            .zip(&self.sequels)
            .filter(|_| is_in_play)
        {
            let mut note = |own: &mut Valuation| {
                if own.holds(branch.is_legal)? {
                    moves.push([
                        branch.rule as i128,
                        own.value(branch.points)?,
                        own.value(sequel.value)?,
                    ]);
                }
                Some(false)
            };
            Range::find(&branch.ranges(), valuation, &mut { TURNS }, &mut note)
                .filter(|_| !branch.has_product())?;
        }
        moves.sort_unstable();
        Some((valuation.value(self.value)?, moves))
    }

    /// Whether the terms give what the plain evaluator does at a sample, as far as they can be evaluated there.
    pub(super) fn agrees_at(
        &self,
        thesis: &Thesis,
        sample: &Sample,
        valuation: &mut Valuation,
        budget: &Budget,
    ) -> bool {
        let number = |value: &Value| i128::try_from(value.big()?).ok();
        let value = |instance: &crate::pattern::Instance| {
            let own = number(&thesis.everywhere.at(instance, budget)?)?;
            Some(if thesis.subject == Subject::Losing {
                1 - own
            } else {
                own
            })
        };
        let plain = || {
            let mut moves = Vec::new();
            for step in &sample.trial()?.steps {
                let stuck = i128::from(step.to.is_empty() && thesis.game.rules().misere.is_some());
                let after = sample.instance.after(0, step);
                let leaves = after
                    .each_part()
                    .try_fold(stuck, |all, part| Some(all ^ value(&part)?))?;
                moves.push([step.rule as i128, number(&step.score)?, leaves]);
            }
            moves.sort_unstable();
            Some((value(&sample.instance)?, moves))
        };
        let replayed = self.replay(sample, valuation);
        budget.count(valuation.take_fuel());
        replayed.is_none_or(|own| plain().is_none_or(|plain| plain == own))
    }
}
