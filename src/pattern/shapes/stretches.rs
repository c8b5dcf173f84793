//! Values that stay the same over ever longer stretches. The rules themselves place the ends that
//! lie past the table.

use crate::budget::Budget;
use crate::exact::{Mover, Options, key};
use crate::pattern::{Guess, Input, Law, Sheet, Statement, Subject};
use crate::rules::{Kind, Position, Template, Value};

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
            return Some(
                self.mover.game.rules().endings[line]
                    .last_mover_wins()
                    .into(),
            );
        }
        self.mover
            .moves(&packed, true, 1 << 26, self.budget, &mut self.options)
            .ok()?;
        self.budget.spend(10 * self.options.len() as u64).ok()?;
        let value = |mut part: &[u8]| {
            let part = key::pop(&mut part).filter(|&part| part < n)?;
            let run = self
                .runs
                .partition_point(|run| run.0 <= part)
                .checked_sub(1)?;
            Some(self.runs[run].1)
        };
        let mut seen = 0_u64;
        let mut parts = self.options.all_parts();
        for count in self.options.part_counts() {
            let sum = parts
                .by_ref()
                .take(count)
                .try_fold(0, |sum, part| Some(sum ^ value(part)?))?;
            seen |= 1_u64.checked_shl(sum as u32)?;
        }
        let wins_stuck = seen == 0 && self.mover.game.rules().misere.is_some();
        Some(match self.subject {
            Subject::Grundy => seen.trailing_ones().into(),
            _ => (seen & 2 == 0 && !wins_stuck).into(),
        })
    }

    /// Gallops on from `reach`, and bisects wherever the value has changed. `None` if it cannot go on.
    fn step(&mut self, reach: i64, goal: i64) -> Option<i64> {
        let value = self.runs.last()?.1;
        let leap = if reach > 1 << 24 {
            reach.saturating_mul(3)
        } else {
            reach / 2 + 1
        };
        let mut same = reach;
        let mut next = reach.saturating_add(leap).min(goal);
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

/// The guess, for as far toward `horizon` as the budget carries it.
pub(crate) fn stretches(sheet: &Sheet, horizon: i64, budget: &Budget) -> Option<Guess> {
    let game = &sheet.game;
    let (first, values) = sheet.sequence()?;
    let mut runs: Vec<(i64, i64)> = (first..).zip(values.iter().copied()).collect();
    runs.dedup_by_key(|run| run.1);
    let is_sound = match sheet.subject {
        Subject::Grundy => true,
        Subject::Losing => !game.rules().splits(),
        _ => false,
    };
    let is_one_heap = game.rules().fields.len() == 1 && sheet.axes == [Input::Field(0)];
    if runs.len() > 40 || values.len() < 700 || !is_sound || !is_one_heap {
        return None;
    }
    let bits = 4.0 * runs.len() as f64;
    let mut extension = Extension {
        runs,
        subject: sheet.subject,
        mover: Mover::new(game),
        options: Options::default(),
        budget,
    };
    let goal = horizon.saturating_add(horizon / 2).max(sheet.grid.high[0]);
    let mut reach = first + values.len() as i64 - 1;
    while let Some(next) = (reach < goal)
        .then(|| extension.step(reach, goal))
        .flatten()
    {
        reach = next;
    }
    let runs = Some(&extension.runs).filter(|runs| runs.len() >= 2)?;
    let starts: Value = runs[1..].iter().map(|run| run.0).collect();
    let values: Value = runs.iter().map(|run| run.1).collect();
    let formula = Template::new("A[sum(C >= b for b in B)]").fill(&[
        values.into(),
        starts.into(),
        Kind::Field(0).into(),
    ]);
    let scope = sheet.scope.clone().up_to(game, reach);
    Some(Guess {
        statement: Statement {
            subject: sheet.subject,
            law: Law::of_formula(formula),
            scope,
        },
        bits,
    })
}
