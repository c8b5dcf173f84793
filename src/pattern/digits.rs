//! Patterns that an automaton reads off the digits.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::{Evidence, Family, Guess, Judge, Law, Subject};
use crate::automata::{Dfa, Limits, Numeration, learn};
use crate::budget::Budget;
use crate::rules::{Game, Position, Value, joined};

/// What the tuples that an automaton accepts stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Lost positions.
    Lost,
    /// A position and its Grundy value.
    Value,
    /// A position and 2 to the power of its Grundy value.
    Power,
}

pub(crate) struct Automatic {
    pub(crate) dfa: Arc<Dfa>,
    pub(crate) reading: Reading,
    /// It reads the integer params instead of the fields.
    pub(crate) reads_params: bool,
}

impl Reading {
    /// What the last track holds for a Grundy value.
    pub(crate) fn encode(self, value: &Value) -> Option<BigUint> {
        match self {
            Reading::Power => Some(BigUint::from(1_u8) << u16::try_from(value.as_i64()?).ok()?),
            _ => value.big()?.to_biguint(),
        }
    }
}

fn naturals<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Vec<BigUint>> {
    values
        .into_iter()
        .map(|value| value.big()?.to_biguint())
        .collect()
}

impl Automatic {
    pub(crate) fn at(&self, game: &Game, position: &Position) -> Option<Value> {
        let numbers = if self.reads_params {
            naturals(game.params.iter().filter(|value| value.is_integer()))
        } else {
            naturals(&position.0)
        }?;
        if self.reading == Reading::Lost {
            return Some((self.dfa.run(&numbers) == 1).into());
        }
        let last = self
            .dfa
            .solve(&numbers.iter().map(Some).chain([None]).collect::<Vec<_>>())?
            .pop()?;
        Some(if self.reading == Reading::Power {
            last.trailing_zeros()?.into()
        } else {
            BigInt::from(last).into()
        })
    }

    /// What each field would have to be for the wanted value with the others unchanged, and the places of the digits.
    pub(super) fn hints(&self, position: &Position, wanted: &Value) -> Vec<Value> {
        let Some(mut numbers) = naturals(&position.0).filter(|_| !self.reads_params) else {
            return Vec::new();
        };
        numbers.extend(
            self.reading
                .encode(wanted)
                .filter(|_| self.reading != Reading::Lost),
        );
        let solve = |open: usize| {
            let given: Vec<_> = numbers
                .iter()
                .enumerate()
                .map(|(track, number)| (track != open).then_some(number))
                .collect();
            (given.len() == self.dfa.tracks())
                .then(|| self.dfa.solve(&given))?
                .map(|mut tuple| BigInt::from(tuple.swap_remove(open)).into())
        };
        (0..position.0.len())
            .filter_map(solve)
            .chain(
                self.dfa
                    .numeration()
                    .small_places()
                    .into_iter()
                    .map(Value::from),
            )
            .collect()
    }

    pub(crate) fn guess(self, names: &[String]) -> Guess {
        let names = joined(names, ", ");
        let states = self.dfa.live_states().count();
        let machine = format!(
            "an automaton of {states} state{} over {}",
            if states == 1 { "" } else { "s" },
            self.dfa.numeration()
        );
        let (subject, text) = match self.reading {
            Reading::Lost => (
                Subject::Losing,
                format!("the player to move loses exactly when ({names}) is accepted by {machine}"),
            ),
            Reading::Value => (
                Subject::Grundy,
                format!(
                    "the Grundy value is the g for which ({names}, g) is accepted by {machine}"
                ),
            ),
            Reading::Power => (
                Subject::Grundy,
                format!(
                    "the Grundy value is the g for which ({names}, 2 ** g) is accepted by {machine}"
                ),
            ),
        };
        Guess::new(subject, Law::Automatic(Arc::new(self)), text)
    }
}

pub(super) struct Automata;

impl Family for Automata {
    /// Races the numerations on ever more digits. The table's last digit is left for the trial.
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let (Some(side), axes) = (evidence.side(), evidence.coordinates.len()) else {
            return false;
        };
        let readings: &[Reading] = if evidence.subject == Subject::Losing {
            &[Reading::Lost]
        } else {
            &[Reading::Value, Reading::Power]
        };
        let mut attempts = Vec::new();
        for (numeration, &reading) in Numeration::USUAL
            .into_iter()
            .flat_map(|numeration| readings.iter().map(move |reading| (numeration, reading)))
        {
            let tracks = axes + usize::from(reading != Reading::Lost);
            let places = numeration.small_places();
            for depth in (2..places.len()).take_while(|&depth| (places[depth] as i64) < side) {
                let words = (numeration.radix() as u64)
                    .checked_pow((tracks * depth) as u32)
                    .filter(|&words| words <= 1 << 21);
                attempts.extend(
                    words
                        .filter(|_| reading != Reading::Power || numeration.is_binary())
                        .map(|words| (words, numeration, reading, tracks, depth)),
                );
            }
        }
        attempts.sort_by_key(|attempt| attempt.0.ilog2() / 3);
        let brief = budget.share(0.3, 0.25);
        let mut offered = Vec::new();
        let limits = Limits::new(budget, 10_000);
        attempts
            .into_iter()
            .take_while(|_| brief.check().is_ok())
            .any(|(_, numeration, reading, tracks, depth)| {
                let is_member = |tuple: &[u64]| {
                    let fields: smallvec::SmallVec<[i64; 6]> =
                        tuple[..axes].iter().map(|&number| number as i64).collect();
                    evidence.at(&fields).is_some_and(|value| match reading {
                        Reading::Lost => value == 1,
                        Reading::Value => tuple[axes] == value as u64,
                        Reading::Power => value < 60 && tuple[axes] == 1 << value,
                    })
                };
                let learned = learn(numeration, tracks, depth, &is_member)
                    .and_then(|dfa| dfa.into_set(&limits).ok());
                learned
                    .filter(|dfa| !offered.contains(&(Arc::clone(dfa), reading)))
                    .is_some_and(|dfa| {
                        offered.push((Arc::clone(&dfa), reading));
                        judge(
                            Automatic {
                                dfa,
                                reading,
                                reads_params: evidence.is_opening,
                            }
                            .guess(&evidence.coordinates),
                        )
                    })
            })
    }
}
