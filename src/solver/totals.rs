//! Totals over a table: from its cells, or from a proved law where those are too many.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};

use super::{Basis, Failure, Finding, Solver};
use crate::automata::Tally;
use crate::budget::Budget;
use crate::exact::Summary;
use crate::message::messages;
use crate::pattern::{Instance, Subject};
use crate::proof::{Obstacle, Proved};
use crate::rules::{Evaluator, Position, Value};

/// Like a [`Summary`], with counts of any size.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many positions there are.
    pub count: Value,
    /// The sum of their Grundy values or scores. An outcome counts as 1 for a win and 0 otherwise.
    pub sum: Value,
    /// How many of those are 0.
    pub zeros: Value,
    /// The greatest.
    pub max: Option<Value>,
    /// That of the far corner, if it is a position.
    pub last: Option<Value>,
}

messages! {
    enum Uncounted {
        TooMany { obstacle: Obstacle },
    }
}

impl From<Summary> for Totals {
    fn from(summary: Summary) -> Totals {
        Totals {
            count: summary.count.into(),
            sum: summary.sum,
            zeros: summary.zeros.into(),
            max: summary.max,
            last: summary.last,
        }
    }
}

impl Solver {
    /// The totals of [`Solver::table`], or with `only_outcomes` those of [`Solver::outcomes`].
    pub(crate) fn totals(
        &mut self,
        ranges: &[RangeInclusive<i64>],
        only_outcomes: bool,
        budget: &Budget,
    ) -> Result<(Totals, Basis), Failure> {
        /// No table of more cells than this is begun, and a law gets this much fuel at most.
        const MOST_CELLS: u64 = 1 << 44;
        const LAW_FUEL: u64 = 20_000 * crate::budget::MILLION;
        let tabulated = self
            .grid(ranges)?
            .has_fewer_cells_than(MOST_CELLS)
            .then(|| self.tabulate(ranges, only_outcomes, budget));
        let gave_up = match tabulated {
            Some(Ok((table, basis))) => {
                let totals = table.summary().into();
                self.knowledge.cube_methods = Some(table.methods);
                return Ok((totals, basis));
            }
            Some(Err(failure @ Failure::Invalid(_))) => return Err(failure),
            other => other.and_then(Result::err),
        };
        let subject = match self.game.rules().has_grundy() && !only_outcomes {
            true => Subject::Grundy,
            false => Subject::of_outcomes(self.game.rules()),
        };
        match self.totals_by_law(subject, ranges, &budget.with_fuel(LAW_FUEL)) {
            Ok(totals) => Ok((totals, Basis::Proved)),
            Err(obstacle) => Err(gave_up.unwrap_or(Failure::Unknown(
                Uncounted::TooMany { obstacle }.to_string(),
            ))),
        }
    }

    fn tally(
        &mut self,
        subject: Subject,
        law: &Proved,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Tally, Obstacle> {
        let tally = match (law.statement().period(), ranges) {
            (Some(period), [range]) if !self.game.rules().fields[0].signed => {
                let tally = period.tally(range);
                if subject == Subject::Losing {
                    return Ok(Tally::of_outcomes(tally.count, tally.sum));
                }
                tally
            }
            _ => self.prover(budget)??.tally(law, ranges, budget)?,
        };
        Ok(match subject {
            Subject::Grundy => tally,
            _ => Tally::of_outcomes(tally.count, tally.zeros),
        })
    }

    fn totals_by_law(
        &mut self,
        subject: Subject,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Totals, Obstacle> {
        let subjects = match self.game.rules().splits() && subject == Subject::Losing {
            true => vec![subject, Subject::Grundy],
            false => vec![subject],
        };
        let findings = self.laws(&subjects, budget);
        let mut obstacle = budget
            .check()
            .map_or_else(Obstacle::from, |()| Obstacle::NoProvedPattern);
        for law in findings
            .iter()
            .filter_map(Finding::proved)
            .filter(|own| own.statement().subject == subject)
        {
            match self.tally(subject, law, ranges, budget) {
                Ok(tally) => return self.finish_totals(tally, law, ranges, budget),
                Err(own) => obstacle = own,
            }
        }
        Err(obstacle)
    }

    fn finish_totals(
        &self,
        tally: Tally,
        law: &Proved,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Totals, Obstacle> {
        let corner = Position::of_numbers(&Vec::from_iter(ranges.iter().map(|own| *own.end())));
        let corner = Evaluator::new(&self.game, budget)
            .admit(corner.0)
            .ok()
            .flatten();
        let last =
            corner.and_then(|own| law.statement().at(&Instance::of(&self.game, own), budget));
        budget.check()?;
        let value = |number: BigUint| Value::from(BigInt::from(number));
        Ok(Totals {
            max: (tally.count != BigUint::ZERO).then(|| value(tally.greatest)),
            count: value(tally.count),
            sum: value(tally.sum),
            zeros: value(tally.zeros),
            last: last.map(|own| match law.statement().subject {
                Subject::Losing => (!own.is_true()).into(),
                _ => own,
            }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn a_law_gives_the_totals_that_a_table_does() {
        let games = [
            (
                "position n; split i, n - k - i for k in 1..2 for i in 0..n - k",
                Subject::Grundy,
            ),
            (
                "position n; require n >= 3; move n - k for k in [1, 4]",
                Subject::Losing,
            ),
            (
                "position n; move k for k in 0..n - 1; split i, n - i for i in 1..n - 1",
                Subject::Grundy,
            ),
            ("position n; move n - k for k in 1..n / 2", Subject::Losing),
            (
                "position n: int; move n - 1 if n > 0; move n + k for k in 1..2 if n + k <= 0",
                Subject::Grundy,
            ),
            (
                "position x, y; require x >= 1 and y >= 1; move k, x - k for k in 1..x; move k, y - k for k in 1..y",
                Subject::Grundy,
            ),
            (
                "position a, b; move a - k, b for k in 1..a; move a, b - k for k in 1..b",
                Subject::Grundy,
            ),
            (
                "position a, b; move a - k, b for k in 1..a; move a, b - k for k in 1..b; move a - k, b - k for k in 1..a",
                Subject::Losing,
            ),
        ];
        let mut random = fastrand::Rng::with_seed(11);
        let budget = Budget::unlimited();
        for (rules, subject) in games {
            let mut solver = Solver::new(&Game::parse("rules", rules).unwrap());
            for _ in 0..6 {
                let range = |_| {
                    let low = random.i64(-20..90);
                    low..=low + random.i64(0..120)
                };
                let ranges = Vec::from_iter((0..solver.game.fields().count()).map(range));
                let (table, _) = solver
                    .tabulate(&ranges, subject == Subject::Losing, &budget)
                    .unwrap();
                let counted = solver.totals_by_law(subject, &ranges, &budget);
                assert_eq!(
                    counted,
                    Ok(table.summary().into()),
                    "{rules} over {ranges:?}"
                );
            }
        }
    }
}
