//! Rows of boxes or coins in which every token plays a game of its own, so that two in one place cancel.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::pattern::{
    Guess, Instance, Law, LawWords, Phrase, Procedure, Scope, Statement, Subject, letters,
};
use crate::rules::{FieldKind, Game, Position, Value, limits};
use crate::value::{Choice, GameValue, Nimber};

/// The params, the length of the row and a place in it.
type Token = (Vec<Value>, usize, usize);

struct Additive {
    /// For a string, the letters for no token and for one.
    letters: Option<[char; 2]>,
    /// The value of one token alone. `None` while it is being worked out.
    values: Mutex<HashMap<Token, Option<Value>>>,
}

impl Additive {
    fn alone(&self, length: usize, place: usize) -> Position {
        let row = (0..length).map(|other| usize::from(other == place));
        Position(vec![match self.letters {
            Some(letters) => Value::Text(Arc::new(row.map(|count| letters[count]).collect())),
            None => row.collect(),
        }])
    }

    /// The mex of the options of one token alone.
    fn work_out(
        &self,
        instance: &Instance,
        length: usize,
        place: usize,
        budget: &Budget,
    ) -> Option<Value> {
        let steps = instance
            .evaluator(budget)
            .list_moves(&self.alone(length, place), 100_000)
            .ok()??;
        let rules = instance.game.rules();
        let mut choices = Vec::new();
        for step in steps {
            let after = instance.with_parts(step.to);
            let parts = after
                .each_part()
                .map(|part| self.at(&part, budget).map(Nimber));
            let leaves = Nimber::sum(parts.collect::<Option<_>>()?, rules)?;
            choices.push(Choice {
                points: step.score,
                leaves,
            });
        }
        Some(Nimber::of_choices(&choices, rules)?.0)
    }

    fn token(
        &self,
        instance: &Instance,
        length: usize,
        place: usize,
        budget: &Budget,
    ) -> Option<Value> {
        let values = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        let token = (instance.game.params.clone(), length, place);
        budget.spend(100).ok()?;
        if let Some(known) = values().get(&token) {
            return known.clone();
        }
        values().insert(token.clone(), None);
        let value = limits::deeper(|| self.work_out(instance, length, place, budget));
        match value {
            Some(_) => values().insert(token, value.clone()),
            None => values().remove(&token),
        };
        value
    }
}

impl Procedure for Additive {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let row = &instance.position()?.0[0];
        let length = row.len()?;
        budget.count(10 * length as u64);
        let mut sum = Value::Int(0);
        for place in 0..length {
            let is_odd = match (row, self.letters) {
                (Value::Text(text), Some(letters)) => {
                    letters.iter().position(|&letter| letter == text[place])? == 1
                }
                _ => row.item(place).big()?.bit(0),
            };
            if is_odd {
                sum = sum.xor(&self.token(instance, length, place, budget)?);
            }
        }
        Some(sum)
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        match self.letters {
            Some([_, token]) => LawWords::LetterTokens {
                letter: Phrase::Printed(format!("{token:?}")),
            },
            None => LawWords::OddTokens,
        }
    }
}

/// The guesses for a game on one list or string.
pub(crate) fn tokens(game: &Game, scope: &Scope) -> Vec<Guess> {
    let readings = match (&game.rules().fields[..], &letters(game)[..]) {
        ([field], _) if field.kind == FieldKind::List => vec![None],
        ([field], &[a, b]) if field.kind == FieldKind::Text => vec![Some([a, b]), Some([b, a])],
        _ => Vec::new(),
    };
    let guess = |letters| {
        let law = Law::of_procedure(Additive {
            letters,
            values: Mutex::default(),
        });
        Guess {
            statement: Statement {
                subject: Subject::Grundy,
                law,
                scope: scope.clone(),
            },
            bits: 4.0,
        }
    };
    readings.into_iter().map(guess).collect()
}
