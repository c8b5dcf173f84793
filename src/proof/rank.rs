//! Proves that play ends, by a rank that every move lowers in every part that it leaves.

use num_bigint::BigInt;

use super::terms::{equal, less};
use super::translate::{Built, Translator};
use crate::automata::{Formula, Linear};
use crate::budget::Budget;
use crate::rules::{Evaluator, Game, Position, joined};

/// Weighted sums of the fields, compared as in a dictionary. One with negative weights counts down from `ceiling`.
#[derive(Clone, Debug)]
pub(super) struct Rank {
    sums: Vec<Vec<i64>>,
    ceiling: BigInt,
}

impl Rank {
    /// The ranks that fall on some sampled moves, plainest first.
    pub(super) fn candidates(game: &Game, budget: &Budget) -> Vec<Rank> {
        let count = game.rules().fields.len();
        let mut random = fastrand::Rng::with_seed(19);
        let mut evaluator = Evaluator::new(game, budget);
        let mut moves = Vec::new();
        for round in 0..200 {
            let from: Vec<i64> = (0..count).map(|_| random.i64(0..3 + round / 10)).collect();
            let Ok(Some(position)) = evaluator.admit(Position::of_numbers(&from).0) else {
                continue;
            };
            let steps = matches!(evaluator.ending(&position), Ok(None))
                .then(|| evaluator.list_moves(&position, 200).ok().flatten())
                .flatten();
            moves.extend(
                steps
                    .iter()
                    .flatten()
                    .flat_map(|step| &step.to)
                    .filter_map(Position::numbers)
                    .map(|to| (from.clone(), to)),
            );
        }
        let weights = |code: i64| {
            (0..count as u32)
                .map(|field| code / 5_i64.pow(field) % 5)
                .collect::<Vec<_>>()
        };
        let mut sums: Vec<Vec<i64>> = (1..5_i64.pow(count as u32)).map(weights).collect();
        sums.sort_by_key(|sum| (sum.iter().max().copied(), sum.iter().sum::<i64>()));
        let plain = &sums[..(1 << count) - 1];
        let mut lists: Vec<Vec<Vec<i64>>> = sums.iter().map(|sum| vec![sum.clone()]).collect();
        lists.extend(plain.iter().flat_map(|first| {
            plain
                .iter()
                .map(move |second| vec![first.clone(), second.clone()])
        }));
        lists.extend([
            plain[..count].to_vec(),
            plain[..count].iter().rev().cloned().collect(),
        ]);
        lists.extend(
            plain
                .iter()
                .map(|sum| vec![sum.iter().map(|weight| -weight).collect()]),
        );
        let value = |sums: &[Vec<i64>], at: &[i64]| -> Vec<i128> {
            sums.iter()
                .map(|sum| {
                    sum.iter()
                        .zip(at)
                        .map(|(&weight, &field)| i128::from(weight) * i128::from(field))
                        .sum()
                })
                .collect()
        };
        let ceiling = game
            .constants()
            .iter()
            .filter_map(|constant| constant.big())
            .max()
            .unwrap_or_default()
            * count;
        let falling = lists.into_iter().filter(|sums| {
            moves
                .iter()
                .all(|(from, to)| value(sums, to) < value(sums, from))
        });
        falling
            .take(6)
            .map(|sums| Rank {
                sums,
                ceiling: ceiling.clone(),
            })
            .collect()
    }

    pub(super) fn forms(&self, fields: &[Linear]) -> Vec<Linear> {
        let form = |sum: &Vec<i64>| {
            let start = if sum.iter().any(|&weight| weight < 0) {
                Linear::number(self.ceiling.clone())
            } else {
                Linear::default()
            };
            sum.iter()
                .zip(fields)
                .fold(start, |form, (&weight, field)| {
                    &form + &field.times(&weight.into())
                })
        };
        self.sums.iter().map(form).collect()
    }

    /// A position with a move at which the rank is negative, or does not fall.
    pub(super) fn violation(&self, translator: &Translator<'_>) -> Built {
        let before = self.forms(&translator.position());
        let is_natural = Formula::all(before.iter().cloned().map(Formula::natural));
        let falls = |part: &Vec<Linear>| {
            let pairs = self.forms(part).into_iter().zip(&before).rev();
            pairs.fold(Formula::truth(false), |later, (after, before)| {
                less(&after, before).or(&equal(&after, before).and(&later))
            })
        };
        let bad_move = translator
            .some_move(&|parts| Ok(Formula::all(parts.iter().map(falls)).and(&is_natural).not()))?;
        let goes_on = translator.ending(0, &|ending| Formula::truth(ending.is_none()))?;
        Ok(Formula::all([
            translator.domain(&translator.position())?,
            goes_on,
            bad_move,
        ]))
    }

    pub(super) fn text(&self, game: &Game) -> String {
        let sum = |weights: &Vec<i64>| {
            let terms = weights
                .iter()
                .zip(game.fields())
                .filter(|term| *term.0 != 0);
            let terms = terms.map(|(weight, name)| {
                if weight.abs() == 1 {
                    name.into()
                } else {
                    format!("{weight} * {name}")
                }
            });
            if weights.iter().any(|&weight| weight < 0) {
                format!("{} - {}", self.ceiling, joined(terms, " - "))
            } else {
                joined(terms, " + ")
            }
        };
        if let [only] = &self.sums[..] {
            format!("`{}`", sum(only))
        } else {
            format!(
                "`({})`, in dictionary order,",
                joined(self.sums.iter().map(sum), ", ")
            )
        }
    }
}
