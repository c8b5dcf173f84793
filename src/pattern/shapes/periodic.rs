//! Laws that repeat along one input: for each value of a few small others, and on each side of zero.

use std::sync::{Arc, OnceLock};

use super::Period;
use crate::exact::Grid;
use crate::pattern::sheet::coordinates;
use crate::pattern::{
    Guess, Input, Instance, Law, LawWords, Phrase, Property, Sheet, Statement, Subject,
};
use crate::rules::{Cmp, Expr, Game, Op, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Natural,
    /// The period runs along -1 - n.
    Negative,
}

#[derive(Clone, Debug)]
struct Row {
    others: Vec<Value>,
    side: Side,
    period: Period,
}

#[derive(Debug)]
pub(crate) struct Periodic {
    axis: Input,
    others: Vec<Input>,
    rows: Vec<Row>,
    /// Kept, since the scheduler often asks, and a preperiod may have millions of values.
    zeros: OnceLock<Option<Arc<Periodic>>>,
}

impl Periodic {
    /// Along the one field of a game.
    pub(crate) fn of_heap(period: Period) -> Periodic {
        let row = Row {
            others: Vec::new(),
            side: Side::Natural,
            period,
        };
        Periodic {
            axis: Input::Field(0),
            others: Vec::new(),
            rows: vec![row],
            zeros: OnceLock::new(),
        }
    }

    /// The period, if there is just one.
    pub(crate) fn only(&self) -> Option<&Period> {
        self.rows
            .first()
            .filter(|_| self.rows.len() == 1)
            .map(|row| &row.period)
    }

    pub(crate) fn at(&self, instance: &Instance) -> Option<Value> {
        let number = instance.input(self.axis)?;
        let others = coordinates(&self.others, instance)?;
        let (side, number) = match number.is_negative() {
            true => (Side::Negative, Value::Int(-1).minus(&number)),
            false => (Side::Natural, number),
        };
        let row = self
            .rows
            .iter()
            .find(|row| row.side == side && row.others == others)?;
        row.period.at(&number)
    }

    /// Where it is 0, unless it rises.
    pub(crate) fn zeros(&self) -> Option<Arc<Periodic>> {
        let find = || self.find_zeros().map(Arc::new);
        self.zeros.get_or_init(find).clone()
    }

    fn find_zeros(&self) -> Option<Periodic> {
        let zeros = |row: &Row| {
            (row.period.saltus == 0).then(|| Row {
                period: row.period.zeros(),
                others: row.others.clone(),
                side: row.side,
            })
        };
        Some(Periodic {
            rows: self.rows.iter().map(zeros).collect::<Option<_>>()?,
            axis: self.axis,
            others: self.others.clone(),
            zeros: OnceLock::new(),
        })
    }

    pub(crate) fn hints(&self, wanted: &Value) -> Vec<Value> {
        self.rows
            .iter()
            .flat_map(|row| row.period.hints(wanted))
            .collect()
    }

    pub(crate) fn formula(&self, subject: Subject) -> Option<Expr> {
        self.by_rows(|period, n| period.formula(subject, n))
    }

    /// Like the formula, with a table where that would be too long to read.
    pub(crate) fn recipe(&self, subject: Subject) -> Option<Expr> {
        self.by_rows(|period, n| period.formula(subject, n).or_else(|| period.lookup(n)))
    }

    fn by_rows(&self, of_row: impl Fn(&Period, &Expr) -> Option<Expr>) -> Option<Expr> {
        let n = self.axis.expr()?;
        let has_sides = self.rows.iter().any(|row| row.side == Side::Negative);
        let mut formula = None;
        for row in self.rows.iter().rev().filter(|_| self.rows.len() <= 16) {
            let (comparison, number) = match row.side {
                Side::Natural => (Cmp::Ge, n.clone()),
                Side::Negative => (Cmp::Lt, Expr::from(-1).binary(Op::Sub, n.clone())),
            };
            let own = of_row(&row.period, &number)?;
            let mut conditions =
                Vec::from_iter(has_sides.then(|| n.clone().compare(comparison, 0)));
            for (input, value) in self.others.iter().zip(&row.others) {
                conditions.push(input.expr()?.compare(Cmp::Eq, value.clone()));
            }
            formula = Some(match (formula, conditions.into_iter().reduce(Expr::and)) {
                (Some(later), Some(is_here)) => own.when(is_here, later),
                _ => own,
            });
        }
        formula
    }

    pub(crate) fn words(&self, game: &Game, subject: Subject) -> LawWords {
        let what = match subject {
            Subject::Losing | Subject::Outcome | Subject::Lead => "outcomes",
            Subject::Grundy | Subject::Tame => "grundy-values",
            Subject::Score => "scores",
        };
        let what = Phrase::Named(what, Vec::new());
        let name = Phrase::of_input(game, self.axis);
        if let Some(period) = self.only() {
            return period.words(what, name);
        }
        let periods = self.rows.iter().map(|row| row.period.period);
        let period = periods.max().unwrap_or(1);
        LawWords::RowsRepeat {
            what,
            name,
            rows: self.rows.len(),
            period,
        }
    }
}

/// The period of the cells along one axis from this corner; `Some(None)` if there are no cells.
fn fit_row(sheet: &Sheet, axis: usize, corner: &[i64], side: Side) -> Option<Option<Period>> {
    let length = match side {
        Side::Natural => sheet.grid.high[axis] + 1,
        Side::Negative => -sheet.grid.low[axis],
    };
    let mut cell = corner.to_vec();
    let values = (0..length * 3 / 4).map(|n| {
        cell[axis] = if side == Side::Natural { n } else { -1 - n };
        sheet.at(&cell)
    });
    let values: Vec<Option<i64>> = values.collect();
    let Some(first) = values.iter().position(Option::is_some) else {
        return Some(None);
    };
    let values: Vec<i64> = values[first..].iter().copied().collect::<Option<_>>()?;
    Period::fit(first, &values).map(Some)
}

/// The guess that every row along the longest axis repeats, if the other axes are short.
pub(crate) fn periods(sheet: &Sheet) -> Option<Guess> {
    let axis = (0..sheet.axes.len()).max_by_key(|&axis| sheet.grid.side(axis))?;
    let mut corners = Grid {
        low: sheet.grid.low.clone(),
        high: sheet.grid.high.clone(),
    };
    corners.high[axis] = corners.low[axis];
    if corners.volume() * 8 > sheet.grid.side(axis) as usize {
        return None;
    }
    let others: Vec<usize> = (0..sheet.axes.len())
        .filter(|&other| other != axis)
        .collect();
    let mut rows = Vec::new();
    for index in 0..corners.volume() {
        let corner = &corners.position(index)[..sheet.axes.len()];
        for side in [Side::Natural, Side::Negative] {
            let others = others.iter().map(|&other| corner[other].into()).collect();
            rows.extend(fit_row(sheet, axis, corner, side)?.map(|period| Row {
                others,
                side,
                period,
            }));
        }
    }
    let remembered: usize = rows.iter().map(|row| row.period.values.len()).sum();
    // Stretches that grow ever longer look periodic for a while, and no probe can test an opening.
    let settles_early = |row: &Row| 32 * row.period.preperiod as i64 <= sheet.grid.side(axis);
    if rows.is_empty() || sheet.scope.is_opening() && !rows.iter().all(settles_early) {
        return None;
    }
    let bounds = crate::form::bounding_ranges(&sheet.game, None);
    let mut scope = sheet.scope.clone();
    for &other in &others {
        let input = sheet.axes[other];
        let high = sheet.grid.high[other];
        let low = sheet.grid.low[other];
        let Input::Field(field) = input else {
            return None;
        };
        let bound = bounds[field].as_ref();
        if bound.is_none_or(|bound| *bound.end() > high.into()) {
            scope.properties.push(Property::at_most(input, high));
        }
        if sheet.game.rules().fields[field].signed
            && bound.is_none_or(|bound| *bound.start() < low.into())
        {
            scope.properties.push(Property::at_least(input, low));
        }
    }
    let periodic = Periodic {
        zeros: OnceLock::new(),
        axis: sheet.axes[axis],
        others: others.iter().map(|&other| sheet.axes[other]).collect(),
        rows,
    };
    Some(Guess {
        statement: Statement {
            subject: sheet.subject,
            law: Law::Periodic(Arc::new(periodic)),
            scope,
        },
        bits: remembered as f64 * sheet.bits_per_cell(),
    })
}
