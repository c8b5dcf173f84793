//! A value of a string as what a small machine adds up while it reads the letters.
//!
//! Two prefixes lead to one state if what any ending adds to them differs only by a factor: the unit.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Oracle, coverage};
use crate::arrange::distinct;
use crate::budget::{Budget, Stop};
use crate::message::say;
use crate::pattern::{gather_letters, letters};
use crate::rules::{Evaluator, FieldKind, Game, Position, Value, joined};
use crate::value::canonical::Dyadic;

const STATES: usize = 8;
/// About how many strings are solved.
const EXAMPLES: usize = 4000;
/// The longest ending that tells states apart.
const ENDING: usize = 2;
/// The most times that one letter halves the unit.
const HALVINGS: u64 = 2;

/// The end that is read first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Left,
    Right,
}

struct Transition {
    /// In units.
    gain: Dyadic,
    halvings: u64,
    state: usize,
}

pub(super) struct Machine {
    letters: Vec<char>,
    end: End,
    /// The value of the empty string.
    start: Dyadic,
    /// For each state, that of each letter.
    transitions: Vec<Vec<Transition>>,
}

type Values = HashMap<Vec<char>, Dyadic>;

/// All up to a length, the shortest first.
fn strings(letters: &[char], longest: usize) -> Vec<Vec<char>> {
    let mut all = vec![Vec::new()];
    let mut next = 0;
    while all[next].len() < longest {
        let stem = all[next].clone();
        all.extend(
            letters
                .iter()
                .map(|&letter| [&stem[..], &[letter]].concat()),
        );
        next += 1;
    }
    all
}

fn position(text: Vec<char>) -> Position {
    Position(vec![Value::Text(Arc::new(text))])
}

fn halved(number: &Dyadic, halvings: u64) -> Dyadic {
    Dyadic::new(number.numerator(), number.exponent() + halvings)
}

/// `None` if a short string is no position, or its value is no number.
fn examples(
    game: &Game,
    letters: &[char],
    oracle: Oracle<'_>,
    budget: &Budget,
) -> Result<Option<Values>, Stop> {
    let mut values = Values::new();
    for text in strings(letters, EXAMPLES.ilog(letters.len()) as usize) {
        let admitted = Evaluator::new(game, budget).admit(position(text.clone()).0);
        let Some(value) = admitted
            .ok()
            .flatten()
            .map_or(Ok(None), |own| oracle(&own))?
        else {
            return Ok(None);
        };
        values.insert(text, value);
    }
    Ok(Some(values))
}

impl Machine {
    /// With the count of the examples that it fits. It may leave out one of the letters that the rules name.
    pub(super) fn fit(
        game: &Game,
        like: &[Position],
        oracle: Oracle<'_>,
        budget: &Budget,
    ) -> Result<Option<(Machine, u64)>, Stop> {
        if !matches!(&game.rules().fields[..], [only] if only.kind == FieldKind::Text)
            || !coverage::is_within(game, 4, budget)
        {
            return Ok(None);
        }
        let mut needed = Vec::new();
        like.iter()
            .for_each(|own| gather_letters(&own.0[0], &mut needed));
        let all = distinct([letters(game), needed.clone()].concat());
        let spared = all.iter().filter(|own| !needed.contains(own)).map(Some);
        for spared in [None].into_iter().chain(spared) {
            let letters = Vec::from_iter(all.iter().copied().filter(|own| Some(own) != spared));
            let values = match letters.len() {
                2..=4 => examples(game, &letters, oracle, budget)?,
                _ => None,
            };
            // Letters that leave nobody a move would give a law that tells nothing.
            let Some(values) =
                values.filter(|own| own.values().any(|value| *value != Dyadic::ZERO))
            else {
                continue;
            };
            let mut machines = [End::Left, End::Right]
                .into_iter()
                .filter_map(|end| Machine::of(&letters, end, &values));
            let fits = |machine: &Machine| {
                values
                    .iter()
                    .all(|(text, value)| machine.read(text).as_ref() == Some(value))
            };
            budget.spend(3000 * values.len() as u64)?;
            let Some(machine) = machines.find(fits) else {
                continue;
            };
            // The tests of a letter that is left out are exercised by the strings that have it.
            let exercises = Vec::from_iter(
                strings(&all, EXAMPLES.ilog(all.len()) as usize)
                    .into_iter()
                    .map(position),
            );
            if coverage::is_exercised(game, &Vec::from_iter(&exercises), budget) {
                return Ok(Some((machine, values.len() as u64)));
            }
        }
        Ok(None)
    }

    fn of(letters: &[char], end: End, values: &Values) -> Option<Machine> {
        let value = |read: &[char]| match end {
            End::Left => values.get(read),
            End::Right => values.get(&Vec::from_iter(read.iter().rev().copied())),
        };
        let endings = strings(letters, ENDING);
        let future = |prefix: &[char]| {
            let gain =
                |ending: &Vec<char>| Some(value(&[prefix, ending].concat())? - value(prefix)?);
            endings.iter().map(gain).collect::<Option<Vec<Dyadic>>>()
        };
        let mut states = vec![(Vec::new(), future(&[])?)];
        let mut transitions = Vec::new();
        while let Some((prefix, _)) = states.get(transitions.len()).cloned() {
            let mut row = Vec::new();
            for &letter in letters {
                let longer = [&prefix[..], &[letter]].concat();
                let own = future(&longer)?;
                let is_alike = |&(halvings, state): &(u64, usize)| {
                    states[state]
                        .1
                        .iter()
                        .map(|gain| halved(gain, halvings))
                        .eq(own.iter().cloned())
                };
                let mut known = (0..=HALVINGS)
                    .flat_map(|halvings| (0..states.len()).map(move |state| (halvings, state)));
                let (halvings, state) = known.find(is_alike).unwrap_or((0, states.len()));
                let gain = value(&longer)? - value(&prefix)?;
                row.push(Transition {
                    gain,
                    halvings,
                    state,
                });
                if state == states.len() {
                    states.push((longer, own));
                }
            }
            transitions.push(row);
            if states.len() > STATES {
                return None;
            }
        }
        Some(Machine {
            letters: letters.to_vec(),
            end,
            start: value(&[])?.clone(),
            transitions,
        })
    }

    fn read(&self, text: &[char]) -> Option<Dyadic> {
        let mut value = self.start.clone();
        let mut halvings = 0;
        let mut state = 0;
        for place in 0..text.len() {
            let letter = text[if self.end == End::Left {
                place
            } else {
                text.len() - 1 - place
            }];
            let transition = &self.transitions[state][self.letters.binary_search(&letter).ok()?];
            value = &value + &halved(&transition.gain, halvings);
            halvings += transition.halvings;
            state = transition.state;
        }
        Some(value)
    }

    pub(super) fn value(&self, position: &Position, budget: &Budget) -> Option<Dyadic> {
        let Value::Text(text) = &position.0[0] else {
            return None;
        };
        let length = text.len() as u64;
        let fuel = length.saturating_mul(200 + length / 16);
        budget
            .affords(fuel)
            .and_then(|()| budget.spend(fuel))
            .ok()?;
        self.read(text)
    }

    /// Fields for a trial: a string whose letters come singly or in runs.
    pub(super) fn drawn(&self, round: u32, random: &mut fastrand::Rng) -> Vec<Value> {
        let mut text = Vec::new();
        while text.len() < 10 + round as usize / 4 {
            let letter = self.letters[random.usize(..self.letters.len())];
            text.extend(std::iter::repeat_n(
                letter,
                random.usize(1..=1 << (round % 5)),
            ));
        }
        position(text).0
    }

    pub(super) fn domain(&self, game: &Game) -> String {
        let letters = Value::Text(Arc::new(self.letters.clone()));
        let letter = game.fresh_name("c");
        format!(
            "all({letter} in {letters} for {letter} in {})",
            joined(game.fields(), "")
        )
    }

    pub(super) fn sentence(&self, game: &Game) -> String {
        let states = (1..).zip(&self.transitions).map(|(state, row)| {
            let steps = self.letters.iter().zip(row).map(|(letter, own)| {
                say!(
                    "machine-step",
                    letter = letter.escape_debug(),
                    gain = own.gain,
                    next = own.state + 1,
                    halvings = own.halvings
                )
            });
            say!(
                "machine-state",
                state,
                steps = joined(steps, &say!("machine-and"))
            )
        });
        say!(
            "machine-reads",
            name = joined(game.fields(), ""),
            end = if self.end == End::Left {
                "left"
            } else {
                "right"
            },
            start = self.start,
            letters = String::from_iter(&self.letters).escape_debug(),
            states = joined(states, ""),
        )
    }
}
