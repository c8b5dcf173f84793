//! Laws that an automaton reads off the digits.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use crate::arrange::Arrange;
use crate::automata::{Dfa, Limits, Numeration, learn};
use crate::budget::Budget;
use crate::pattern::sheet::coordinates;
use crate::pattern::{Guess, Input, Instance, Law, LawWords, Phrase, Sheet, Statement, Subject};
use crate::rules::{Builtin, Expr, Game, Kind, Value};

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

#[derive(Clone)]
pub(crate) struct Automatic {
    pub(crate) dfa: Arc<Dfa>,
    pub(crate) reading: Reading,
    /// What its first tracks read.
    pub(crate) axes: Vec<Input>,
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

impl Automatic {
    /// One that reads every field of a game.
    pub(crate) fn of_fields(game: &Game, dfa: Arc<Dfa>, reading: Reading) -> Automatic {
        let axes = (0..game.rules().fields.len()).map(Input::Field).collect();
        Automatic { dfa, reading, axes }
    }

    /// Whether it reads every field of a game, and nothing else.
    pub(crate) fn reads_fields(&self, game: &Game) -> bool {
        self.axes
            .iter()
            .copied()
            .eq((0..game.rules().fields.len()).map(Input::Field))
    }

    pub(crate) fn recipe(&self) -> Option<Expr> {
        let dfa = &self.dfa;
        let numeration = dfa.numeration();
        let states = 0..dfa.states() as u32;
        let next = states
            .clone()
            .flat_map(|state| dfa.row(state).iter().copied());
        let accepts = states.map(|state| i64::from(dfa.output(state)));
        let (a, b, _) = numeration.recurrence();
        let axes = self.axes.iter().map(|axis| axis.expr());
        let axes = Expr::from(Kind::List(axes.collect::<Option<_>>()?));
        let numbers = [numeration.small_places()[1], a, b].map(|own| Expr::from(own as i64));
        let mut places = Expr::routine(
            "places",
            [std::slice::from_ref(&axes), &numbers[..]].concat(),
        );
        let radix = Expr::from(numeration.radix() as i64);
        let mut word = Expr::routine("word", [axes, places.clone(), radix.clone()]);
        if numeration.is_low_first() {
            word = Expr::call(Builtin::Reversed, [word]);
            places = Expr::call(Builtin::Reversed, [places]);
        }
        let next = Expr::from(Value::from_iter(next.map(i64::from)));
        let accepts = Expr::from(Value::from_iter(accepts));
        if self.reading == Reading::Lost {
            return Some(Expr::routine("is_accepted", [word, next, accepts]));
        }
        let last = Expr::routine("last_track", [word, places, radix, next, accepts]);
        Some(match self.reading {
            Reading::Power => Expr::call(Builtin::Ctz, [last]),
            _ => last,
        })
    }

    fn naturals(&self, instance: &Instance) -> Option<Vec<BigUint>> {
        let numbers = coordinates(&self.axes, instance)?;
        numbers
            .iter()
            .map(|number| number.big()?.to_biguint())
            .collect()
    }

    pub(crate) fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let numbers = self.naturals(instance)?;
        let digits = numbers.iter().map(BigUint::bits).max().unwrap_or(0) + 8;
        if self.reading == Reading::Lost {
            budget.count(100 * digits);
            return Some((self.dfa.run(&numbers) == 1).into());
        }
        budget.count(400 * digits);
        let given: Vec<_> = numbers.iter().map(Some).chain([None]).collect();
        let last = self.dfa.solve(&given)?.pop()?;
        Some(match self.reading {
            Reading::Power => last.trailing_zeros()?.into(),
            _ => BigInt::from(last).into(),
        })
    }

    /// What each axis would have to be for the wanted value with the others unchanged, and the
    /// places of the digits.
    pub(crate) fn hints(&self, instance: &Instance, wanted: &Value) -> Vec<Value> {
        let Some(mut numbers) = self.naturals(instance) else {
            return Vec::new();
        };
        if self.reading != Reading::Lost {
            numbers.extend(self.reading.encode(wanted));
        }
        let solve = |open: usize| {
            let tracks = numbers.iter().enumerate();
            let given: Vec<_> = tracks
                .map(|(track, number)| (track != open).then_some(number))
                .collect();
            let mut tuple =
                (given.len() == self.dfa.tracks()).then(|| self.dfa.solve(&given))??;
            Some(BigInt::from(tuple.swap_remove(open)).into())
        };
        let places = self
            .dfa
            .numeration()
            .small_places()
            .into_iter()
            .map(Value::from);
        (0..self.axes.len())
            .filter_map(solve)
            .chain(places)
            .collect()
    }

    pub(crate) fn words(&self, game: &Game) -> LawWords {
        let names = self
            .axes
            .iter()
            .map(|&axis| Phrase::of_input(game, axis))
            .collect();
        let states = self.dfa.live_states().count();
        let digits = self.dfa.numeration();
        match self.reading {
            Reading::Lost => LawWords::AcceptsLost {
                names,
                states,
                digits,
            },
            Reading::Value => LawWords::AcceptsValue {
                names,
                states,
                digits,
            },
            Reading::Power => LawWords::AcceptsPower {
                names,
                states,
                digits,
            },
        }
    }

    /// The bits that it takes to tell its arrows.
    fn bits(&self) -> f64 {
        let live: Vec<u32> = self.dfa.live_states().collect();
        let arrows = live.iter().flat_map(|&state| self.dfa.row(state));
        let arrows = arrows.filter(|target| live.contains(target)).count();
        arrows as f64 * (live.len() as f64 + 1.0).log2()
    }
}

/// A numeration, and how many of its digits the learning looks at.
struct Attempt {
    numeration: Numeration,
    reading: Reading,
    tracks: usize,
    depth: usize,
    words: u64,
}

fn attempts(sheet: &Sheet) -> Vec<Attempt> {
    let readings: &[Reading] = match sheet.subject {
        Subject::Losing => &[Reading::Lost],
        Subject::Grundy => &[Reading::Value, Reading::Power],
        _ => &[],
    };
    let side = sheet.side().unwrap_or(0);
    let mut attempts = Vec::new();
    for numeration in Numeration::USUAL {
        let places = numeration.small_places();
        for &reading in readings
            .iter()
            .filter(|&&reading| reading != Reading::Power || numeration.is_binary())
        {
            let tracks = sheet.axes.len() + usize::from(reading != Reading::Lost);
            for depth in (2..places.len()).take_while(|&depth| places[depth] as i64 <= side) {
                let words = (numeration.radix() as u64).checked_pow((tracks * depth) as u32);
                if let Some(words) = words.filter(|&words| words <= 1 << 21) {
                    attempts.push(Attempt {
                        numeration,
                        reading,
                        tracks,
                        depth,
                        words,
                    });
                }
            }
        }
    }
    attempts.arrange_by(|attempt| attempt.words.ilog2() / 3);
    attempts
}

/// Races the numerations on ever more digits, and gives each new automaton that is learned.
pub(crate) fn automata<'a>(
    sheet: &'a Sheet,
    budget: &'a Budget,
) -> impl Iterator<Item = Guess> + 'a {
    let limits = Limits::new(budget, 10_000);
    let mut offered = Vec::new();
    let affordable = attempts(sheet)
        .into_iter()
        .take_while(|attempt| budget.spend(60 * attempt.words).is_ok());
    affordable.filter_map(
        move |Attempt {
                  numeration,
                  reading,
                  tracks,
                  depth,
                  ..
              }| {
            let axes = sheet.axes.len();
            let is_member = |tuple: &[u64]| {
                let numbers: smallvec::SmallVec<[i64; 6]> =
                    tuple[..axes].iter().map(|&number| number as i64).collect();
                sheet.at(&numbers).is_some_and(|value| match reading {
                    Reading::Lost => value == 1,
                    Reading::Value => tuple[axes] == value as u64,
                    Reading::Power => value < 60 && tuple[axes] == 1 << value,
                })
            };
            let dfa = learn(numeration, tracks, depth, &is_member)?
                .into_set(&limits)
                .ok()?;
            if offered.contains(&(Arc::clone(&dfa), reading)) {
                return None;
            }
            offered.push((Arc::clone(&dfa), reading));
            let automatic = Automatic {
                dfa,
                reading,
                axes: sheet.axes.clone(),
            };
            let bits = automatic.bits();
            let law = Law::Automatic(Arc::new(automatic));
            Some(Guess {
                statement: Statement {
                    subject: sheet.subject,
                    law,
                    scope: sheet.scope.clone(),
                },
                bits,
            })
        },
    )
}
