//! Values that stay the same over ever longer stretches. The rules themselves place the ends that lie past the table.

use super::{Evidence, Family, Guess, Judge, Subject};
use crate::budget::Budget;
use crate::exact::{Mover, Options, key};
use crate::rules::{Position, joined};

pub(super) struct Stretches;

struct Extension<'a> {
    /// Where each stretch starts, and its value.
    runs: Vec<(i64, i64)>,
    subject: Subject,
    mover: Mover,
    options: Options,
    budget: &'a Budget,
}

impl Extension<'_> {
    /// The value that the rules give `n` if the stretches are right about all smaller numbers.
    fn implied(&mut self, n: i64) -> Option<i64> {
        let packed = key::pack(&Position::of_numbers(&[n]));
        if let Some(line) = self.mover.ending(&packed, true, self.budget).ok()? {
            return Some(self.mover.game.rules().endings[line].last_mover_wins.into());
        }
        self.mover
            .moves(&packed, true, 1 << 26, self.budget, &mut self.options)
            .ok()?;
        let mut seen = 0_u64;
        let mut parts = self.options.all_parts();
        for count in self.options.part_counts() {
            let value = |mut part: &[u8]| {
                let part = key::pop(&mut part).filter(|&part| part < n)?;
                Some(
                    self.runs[self
                        .runs
                        .partition_point(|run| run.0 <= part)
                        .checked_sub(1)?]
                    .1,
                )
            };
            seen |= 1_u64.checked_shl(
                parts
                    .by_ref()
                    .take(count)
                    .try_fold(0, |sum, part| Some(sum ^ value(part)?))? as u32,
            )?;
        }
        Some(match self.subject {
            Subject::Grundy => seen.trailing_ones().into(),
            Subject::Losing => {
                (seen & 2 == 0 && (seen != 0 || self.mover.game.rules().misere.is_none())).into()
            }
        })
    }

    /// Gallops on from `reach`, and bisects wherever the value has changed. `None` if it cannot go on.
    fn step(&mut self, reach: i64, goal: i64) -> Option<i64> {
        let value = self.runs.last()?.1;
        let mut same = reach;
        let mut next = reach
            .saturating_add(if reach > 1 << 24 {
                reach.saturating_mul(3)
            } else {
                reach / 2 + 1
            })
            .min(goal);
        if self.implied(next)? == value {
            return Some(next);
        }
        while next - same > 1 {
            let middle = same.midpoint(next);
            if self.implied(middle)? == value {
                same = middle
            } else {
                next = middle
            }
        }
        let changed = self.implied(next)?;
        self.runs.push((next, changed));
        (self.runs.len() < 200).then_some(next)
    }
}

impl Family for Stretches {
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let (game, Some((first, values))) = (evidence.game(), evidence.sequence()) else {
            return false;
        };
        let mut runs: Vec<(i64, i64)> = (first..).zip(values.iter().copied()).collect();
        runs.dedup_by_key(|run| run.1);
        let is_sound = evidence.subject == Subject::Grundy || !game.rules().splits();
        if runs.len() > 40 || values.len() < 1000 || evidence.is_opening || !is_sound {
            return false;
        }
        let budget = &budget.share(0.6, if evidence.horizon.is_true() { 1e9 } else { 0.5 });
        let mut extension = Extension {
            runs,
            subject: evidence.subject,
            mover: Mover::new(game),
            options: Options::default(),
            budget,
        };
        let goal = evidence
            .horizon
            .as_i64()
            .filter(|&horizon| horizon > 0)
            .map_or(i64::MAX / 4, |horizon| horizon.saturating_add(horizon / 2));
        let mut reach = first + values.len() as i64 - 1;
        while let Some(next) = (reach < goal)
            .then(|| extension.step(reach, goal))
            .flatten()
        {
            reach = next;
        }
        if extension.runs.len() < 2 || evidence.horizon > reach.into() {
            return false;
        }
        let name = &evidence.coordinates[0];
        let start = game.fresh_name("b");
        let runs = &extension.runs;
        let starts = joined(runs[1..].iter().map(|run| run.0), ", ");
        let values = joined(runs.iter().map(|run| run.1), ", ");
        let formula = format!("[{values}][sum({name} >= {start} for {start} in [{starts}])]");
        Guess::formula(game, evidence.subject, &formula).is_some_and(|guess| {
            judge(Guess {
                text: format!("up to {name} = {reach}, {}", guess.text),
                reach: Some(reach.into()),
                ..guess
            })
        })
    }
}
