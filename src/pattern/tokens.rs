//! Rows of boxes or coins in which every token plays a game of its own, so that two in one place cancel.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use super::law::Procedure;
use super::{Evidence, Family, Guess, Judge, Law, Subject};
use crate::rules::{Evaluator, FieldKind, Position, Value, limits};

pub(super) struct Tokens;

struct Additive {
    /// For a string, the letters for no token and for one.
    letters: Option<[char; 2]>,
    /// The value of one token alone, by the row's length and its place. `None` while it is being worked out.
    values: Mutex<HashMap<(usize, usize), Option<i64>>>,
}

impl Additive {
    fn token(&self, evaluator: &mut Evaluator<'_>, length: usize, place: usize) -> Option<i64> {
        let values = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = values().get(&(length, place)) {
            return known;
        }
        values().insert((length, place), None);
        let row = (0..length).map(|at| usize::from(at == place));
        let row = self.letters.map_or_else(
            || row.clone().collect(),
            |letters| Value::Text(Arc::new(row.clone().map(|at| letters[at]).collect())),
        );
        let value = evaluator
            .list_moves(&Position(vec![row]), 100_000)
            .ok()
            .flatten()
            .and_then(|steps| {
                let mut sum = |parts: &[Position]| {
                    parts.iter().try_fold(0, |sum, part| {
                        Some(sum ^ self.at(evaluator, part)?.as_i64()?)
                    })
                };
                let options: hashbrown::HashSet<i64> = limits::deeper(|| {
                    steps
                        .iter()
                        .map(|step| sum(&step.to))
                        .collect::<Option<_>>()
                })?;
                (0..).find(|value| !options.contains(value))
            });
        if value.is_some() {
            values().insert((length, place), value)
        } else {
            values().remove(&(length, place))
        };
        value
    }
}

impl Procedure for Additive {
    fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Value> {
        let row = &position.0[0];
        let mut sum = 0;
        for place in 0..row.len()? {
            let is_odd = match (row, self.letters) {
                (Value::Text(text), Some(letters)) => {
                    letters.iter().position(|&letter| letter == text[place])? == 1
                }
                _ => row.item(place).big()?.bit(0),
            };
            sum ^= if is_odd {
                self.token(evaluator, row.len()?, place)?
            } else {
                0
            };
        }
        Some(sum.into())
    }
}

impl Family for Tokens {
    fn propose(&self, evidence: &Evidence, _: &crate::budget::Budget, judge: Judge<'_>) -> bool {
        let ([field], Subject::Grundy) = (&evidence.game().rules().fields[..], evidence.subject)
        else {
            return false;
        };
        let readings = match (field.kind, &super::evidence::letters(evidence.game())[..]) {
            (FieldKind::List, _) => vec![None],
            (FieldKind::Text, &[a, b]) => vec![Some([a, b]), Some([b, a])],
            _ => Vec::new(),
        };
        readings.into_iter().any(|letters| {
            let places = letters.map_or("with an odd item".into(), |[_, token]| format!("that hold {token:?}"));
            let text =
                format!("the Grundy value is the xor, over the places {places}, of the value of one token alone there");
            judge(Guess::new(
                Subject::Grundy,
                Law::Procedure(Arc::new(Additive { letters, values: Mutex::default() })),
                text,
            ))
        })
    }
}
