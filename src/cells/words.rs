//! How a sum of regions is told.

use super::addend::Addend;
use super::masked::Lead;
use super::regions::Ground;
use super::store::Store;
use super::sum::{Sum, Term};
use crate::message::messages;

/// The most terms whose values are listed.
const SHOWN: usize = 8;

messages! {
    #[derive(Clone, Debug)]
    pub(crate) enum CellWords {
        RunsOfRow { code: String },
        RunsOfBoard { code: String },
        RunsOfItems { code: String },
        RunsOfMoves { code: String },
        Periodic { runs: Box<CellWords>, period: usize, from: usize },
        RunValues { runs: Box<CellWords>, count: usize, lengths: Vec<usize>, values: Vec<usize> },
        Regions,
        RegionValues { values: Vec<usize> },
        OneRegion,
        Mirrored,
        MoveToMirrored,
        Table { positions: usize },
        Coins,
        /// Beside an answer that was found in another way.
        Aside { reason: Box<CellWords> },
        Cancelled { rest: Box<CellWords>, pairs: usize },
    }
}

fn values(terms: &[Term]) -> Vec<usize> {
    let values = terms.iter().filter_map(|term| term.value);
    values.map(|value| value as usize).collect()
}

/// `None` unless all the terms are runs of one octal game.
fn tell_runs(terms: &[Term], store: &Store) -> Option<CellWords> {
    let Addend::Run { run, heaps } = &terms.first()?.addend else {
        return None;
    };
    let length = |term: &Term| match &term.addend {
        Addend::Run { run: own, .. } if own.code == run.code => Some(own.length),
        _ => None,
    };
    let lengths: Vec<usize> = terms.iter().map(length).collect::<Option<_>>()?;
    let code = run.code.clone();
    let mut words = match run.ground {
        Ground::Row | Ground::Heights => CellWords::RunsOfRow { code },
        Ground::Board => CellWords::RunsOfBoard { code },
        Ground::Items => CellWords::RunsOfItems { code },
        Ground::Moves => CellWords::RunsOfMoves { code },
    };
    let heaps = &store.heaps[*heaps];
    if let Some(period) = heaps
        .period
        .as_ref()
        .filter(|_| heaps.is_by_period(run.length))
    {
        words = CellWords::Periodic {
            runs: words.into(),
            period: period.period,
            from: period.preperiod,
        };
    }
    Some(match lengths.len() {
        count @ ..=SHOWN => CellWords::RunValues {
            runs: words.into(),
            count,
            lengths,
            values: values(terms),
        },
        _ => words,
    })
}

fn tell_terms(sum: &Sum, store: &Store) -> CellWords {
    let terms = &sum.terms[..];
    let addends = Vec::from_iter(terms.iter().map(|term| &term.addend));
    match addends[..] {
        [Addend::Coins(_), ..] => CellWords::Coins,
        [Addend::Table { table }] => CellWords::Table {
            positions: store.tables[*table].positions(),
        },
        [Addend::Masks(masked)] if masked.is_mirrored && sum.cancelled_pairs == 0 => {
            CellWords::Mirrored
        }
        [_] => CellWords::OneRegion,
        [_, _, ..] if terms.len() <= SHOWN => CellWords::RegionValues {
            values: values(terms),
        },
        _ => CellWords::Regions,
    }
}

/// For a win whose value is not known.
pub(super) fn tell_lead(sum: &Sum, lead: Lead) -> CellWords {
    match (sum.terms.len(), sum.cancelled_pairs) {
        (1, 0) if lead.is_mirrored => CellWords::MoveToMirrored,
        (1, 0) => CellWords::OneRegion,
        _ => CellWords::Regions,
    }
}

/// The sum must have been valued.
pub(super) fn tell(sum: &Sum, store: &Store) -> CellWords {
    let words = tell_runs(&sum.terms, store).unwrap_or_else(|| tell_terms(sum, store));
    match (sum.cancelled_pairs, words) {
        (0, words) => words,
        (pairs, CellWords::OneRegion) => CellWords::Cancelled {
            rest: CellWords::Regions.into(),
            pairs,
        },
        (pairs, words) => CellWords::Cancelled {
            rest: words.into(),
            pairs,
        },
    }
}
