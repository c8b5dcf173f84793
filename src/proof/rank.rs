//! Proves that play ends, by a rank that every move lowers in every part that it leaves.

use num_bigint::BigInt;
use num_traits::Signed;

use super::terms::{equal, less};
use super::translate::{Translated, Translator, track_count};
use crate::arrange::Arrange;
use crate::automata::{Formula, Linear};
use crate::budget::{Budget, Stop};
use crate::form::{Atom, Form, Raiser, Term};
use crate::rules::{Evaluator, Game, Position, Rules};

/// A weight for each track.
type Weights = Vec<i64>;

/// Weighted sums of the tracks, compared as in a dictionary. One with a negative weight counts from
/// `ceiling`.
#[derive(Clone, Debug)]
pub(super) struct Rank {
    sums: Vec<Weights>,
    ceiling: BigInt,
}

/// What each track holds, as a term in the fields.
pub(super) fn track_terms(rules: &Rules) -> Vec<Term> {
    let mut tracks = Vec::new();
    for (index, field) in rules.fields.iter().enumerate() {
        let value = Term::from(Atom::Field(index));
        match field.signed {
            true => tracks.extend(
                [value.clone(), -&value].map(|side| Term::greatest(vec![side, Term::number(0)])),
            ),
            false => tracks.push(value),
        }
    }
    tracks
}

/// The numbers on the tracks of a position.
pub(super) fn tracks_of(rules: &Rules, position: &Position) -> Option<Vec<BigInt>> {
    let mut tracks = Vec::new();
    for (field, value) in rules.fields.iter().zip(&position.0) {
        let value = value.big()?;
        match field.signed {
            true => tracks.extend([value.clone(), -value].map(|side| side.max(BigInt::ZERO))),
            false => tracks.push(value),
        }
    }
    Some(tracks)
}

/// What some moves from small positions add to each track.
fn sampled_changes(game: &Game, budget: &Budget) -> Result<Vec<Vec<i128>>, Stop> {
    let rules = game.rules();
    let mut random = fastrand::Rng::with_seed(19);
    let mut evaluator = Evaluator::new(game, budget);
    let mut changes = Vec::new();
    for round in 0..200 {
        let top = 3 + round / 10;
        let lows = rules
            .fields
            .iter()
            .map(|field| if field.signed { -top } else { 0 });
        let fields: Vec<i64> = lows.map(|low| random.i64(low..top)).collect();
        let Ok(Some(position)) = evaluator.admit(Position::of_numbers(&fields).0) else {
            continue;
        };
        if !matches!(evaluator.ending(&position), Ok(None)) {
            continue;
        }
        let steps = evaluator.list_moves(&position, 200).ok().flatten();
        let change = |part: &Position| {
            let tracks = tracks_of(rules, part)?
                .into_iter()
                .zip(tracks_of(rules, &position)?);
            let changes = tracks.map(|(after, before)| i64::try_from(after - before).ok());
            changes.map(|change| change.map(i128::from)).collect()
        };
        changes.extend(
            steps
                .iter()
                .flatten()
                .flat_map(|step| &step.to)
                .filter_map(change),
        );
    }
    // A sample that was cut short would make the choice of rank depend on the budget.
    budget.check()?;
    changes.arrange();
    changes.dedup();
    Ok(changes)
}

/// The lists of sums that are worth trying, plainest first.
fn shapes(rules: &Rules) -> Vec<Vec<Weights>> {
    let count = track_count(rules);
    let digits = |code: i64| {
        (0..count as u32)
            .map(|at| code / 5_i64.pow(at) % 5)
            .collect()
    };
    let mut sums: Vec<Weights> = (1..5_i64.pow(count as u32)).map(digits).collect();
    sums.arrange_by(|sum| (sum.iter().max().copied(), sum.iter().sum::<i64>()));
    let plain = &sums[..(1 << count) - 1];
    let mut lists: Vec<Vec<Weights>> = sums.iter().map(|sum| vec![sum.clone()]).collect();
    for first in plain {
        lists.extend(
            plain
                .iter()
                .map(|second| vec![first.clone(), second.clone()]),
        );
    }
    lists.push(plain[..count].to_vec());
    lists.push(plain[..count].iter().rev().cloned().collect());
    lists.extend(
        plain
            .iter()
            .map(|sum| vec![sum.iter().map(|n| -n).collect()]),
    );
    // Signed fields may cross zero on their way to a bound.
    if count > rules.fields.len() {
        for chosen in 1..1_usize << rules.fields.len() {
            for sign in [1, -1] {
                let weights = rules.fields.iter().enumerate().flat_map(|(at, field)| {
                    let weight = sign * (chosen >> at & 1) as i64;
                    [weight, -weight]
                        .into_iter()
                        .take(1 + usize::from(field.signed))
                });
                lists.push(vec![weights.collect()]);
            }
        }
    }
    lists
}

/// A number beyond those with which the rules compare the fields.
fn ceiling(form: &Form) -> BigInt {
    let guards = form.moves.iter().flat_map(|one| &one.guard);
    let others = form.positions.requires.iter().chain(&form.endings);
    let conditions = guards.chain(others.map(|condition| &condition.value));
    let mut waiting: Vec<&Term> = conditions.flat_map(|own| own.terms()).collect();
    let mut largest = BigInt::ZERO;
    while let Some(term) = waiting.pop() {
        largest = largest.max(term.constant().abs() + 1);
        waiting.extend(term.atoms().flat_map(Atom::operands));
    }
    largest * form.positions.game().rules().fields.len()
}

impl Rank {
    /// The ranks that fall on some sampled moves, plainest first.
    pub(super) fn candidates(form: &Form, budget: &Budget) -> Result<Vec<Rank>, Stop> {
        let game = form.positions.game();
        let changes = sampled_changes(game, budget)?;
        let falls = |sums: &[Weights], change: &[i128]| {
            let weigh = |sum: &Weights| -> i128 {
                sum.iter()
                    .zip(change)
                    .map(|(&weight, n)| i128::from(weight) * n)
                    .sum()
            };
            sums.iter()
                .map(weigh)
                .find(|&gain| gain != 0)
                .is_some_and(i128::is_negative)
        };
        let mut falling = shapes(game.rules());
        falling.retain(|sums| changes.iter().all(|change| falls(sums, change)));
        // Small samples may not show that a sum must count from the ceiling.
        let mut counting = falling.split_off(falling.len().min(6));
        counting.retain(|sums| sums[0].iter().any(|&weight| weight < 0));
        let ceiling = ceiling(form);
        let rank = |sums| Rank {
            sums,
            ceiling: ceiling.clone(),
        };
        Ok(falling
            .into_iter()
            .chain(counting.into_iter().take(2))
            .map(rank)
            .collect())
    }

    fn start(&self, weights: &[i64]) -> BigInt {
        match weights.iter().any(|&weight| weight < 0) {
            true => self.ceiling.clone(),
            false => BigInt::ZERO,
        }
    }

    /// Its sums at a position with these tracks.
    pub(super) fn at(&self, tracks: &[Linear]) -> Vec<Linear> {
        let sum = |weights: &Weights| {
            let addends = weights.iter().zip(tracks);
            addends.fold(
                Linear::number(self.start(weights)),
                |sum, (&weight, track)| &sum + &track.times(&weight.into()),
            )
        };
        self.sums.iter().map(sum).collect()
    }

    /// A position with a move at which the rank is negative, or does not fall.
    pub(super) fn violation(&self, translator: &Translator<'_>) -> Translated {
        let before = self.at(&Vec::from_iter(
            translator.tracks().into_iter().map(Linear::from),
        ));
        let is_natural = Formula::all(before.iter().cloned().map(Formula::natural));
        let falls = |tracks: &[Linear]| {
            let pairs = self.at(tracks).into_iter().zip(&before).rev();
            Ok(pairs.fold(Formula::truth(false), |later, (after, before)| {
                less(&after, before).or(&equal(&after, before).and(&later))
            }))
        };
        let bad_move = translator.some_move(&|parts| {
            let each = parts
                .iter()
                .map(|part| translator.with_tracks(part, &falls));
            let all_fall = Formula::all(each.collect::<Result<Vec<_>, _>>()?);
            Ok(all_fall.and(&is_natural).not())
        })?;
        Ok(Formula::all([
            translator.is_position()?,
            translator.goes_on()?,
            bad_move,
        ]))
    }

    /// Its sums, in the names of the game.
    pub(super) fn exprs(&self, game: &Game) -> Vec<crate::rules::Expr> {
        let tracks = track_terms(game.rules());
        let sum = |weights: &Weights| {
            let addends = weights.iter().zip(&tracks);
            addends.fold(
                Term::number(self.start(weights)),
                |sum, (&weight, track)| &sum + &track.times(&weight.into()),
            )
        };
        Raiser::new(game).terms(&Vec::from_iter(self.sums.iter().map(sum)))
    }
}
