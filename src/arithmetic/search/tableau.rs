//! The simplex method: finds fractions within given bounds, or the bounds that rule them out.

use std::cmp::Ordering;

use super::ratio::Ratio;
use crate::arithmetic::Halt;
use crate::budget::Budget;

/// The fuel for looking at a row, and for one entry of a row that is rewritten.
const LOOK_FUEL: u64 = 8;
const ENTRY_FUEL: u64 = 25;

/// A quantity of the tableau, by its number.
pub(super) type Column = usize;

/// A sum of multiples of columns that have no row, in their order.
type Row = Vec<(Column, Ratio)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Lower,
    Upper,
}

/// One of some bounds that cannot all hold, with its weight in the sum that shows it.
pub(super) struct Culprit {
    pub(super) column: Column,
    pub(super) side: Side,
    pub(super) weight: Ratio,
}

/// The values always meet the rows, and the bounds of the columns that have no row.
#[derive(Clone, Default)]
pub(super) struct Tableau {
    rows: Vec<Option<Row>>,
    values: Vec<Ratio>,
    bounds: Vec<[Option<i128>; 2]>,
    /// Some column with a row may be out of its bounds.
    is_unsettled: bool,
}

impl Side {
    pub(super) const BOTH: [Side; 2] = [Side::Lower, Side::Upper];

    pub(super) fn opposite(self) -> Side {
        match self {
            Side::Lower => Side::Upper,
            Side::Upper => Side::Lower,
        }
    }

    /// `Greater` if the value is inside a bound on this side, and `Less` if it is outside.
    pub(super) fn room(self, value: Ratio, bound: i128) -> Ordering {
        match self {
            Side::Lower => value.compare(bound),
            Side::Upper => value.compare(bound).reverse(),
        }
    }
}

fn entry(row: &Row, column: Column) -> Option<Ratio> {
    let place = row.binary_search_by_key(&column, |own| own.0).ok()?;
    Some(row[place].1)
}

/// `row + factor * other`.
fn combined(
    row: &[(Column, Ratio)],
    factor: Ratio,
    other: &[(Column, Ratio)],
) -> Result<Row, Halt> {
    let mut sum = Row::with_capacity(row.len() + other.len());
    let mut rest = row.iter().copied().peekable();
    for &(column, added) in other {
        sum.extend(std::iter::from_fn(|| rest.next_if(|own| own.0 < column)));
        let own = rest.next_if(|own| own.0 == column);
        let total = own
            .map_or(Ratio::ZERO, |own| own.1)
            .plus_product(factor, added)?;
        sum.extend((total != Ratio::ZERO).then_some((column, total)));
    }
    sum.extend(rest);
    Ok(sum)
}

impl Tableau {
    pub(super) fn columns(&self) -> usize {
        self.values.len()
    }

    fn push(&mut self, row: Option<Row>, value: Ratio) -> Column {
        self.rows.push(row);
        self.values.push(value);
        self.bounds.push([None; 2]);
        self.columns() - 1
    }

    pub(super) fn add_free(&mut self) -> Column {
        self.push(None, Ratio::ZERO)
    }

    /// Adds a column that is a sum of multiples of others.
    pub(super) fn add_sum(
        &mut self,
        multiples: impl Iterator<Item = (Column, i128)>,
    ) -> Result<Column, Halt> {
        let mut row = Row::new();
        let mut value = Ratio::ZERO;
        for (column, factor) in multiples {
            let itself = [(column, Ratio::ONE)];
            let own = self.rows[column].as_deref().unwrap_or(&itself);
            row = combined(&row, Ratio::whole(factor), own)?;
            value = value.plus_product(Ratio::whole(factor), self.values[column])?;
        }
        Ok(self.push(Some(row), value))
    }

    pub(super) fn value(&self, column: Column) -> Ratio {
        self.values[column]
    }

    pub(super) fn bound(&self, column: Column, side: Side) -> Option<i128> {
        self.bounds[column][side as usize]
    }

    fn room(&self, column: Column, side: Side) -> Ordering {
        let bound = self.bound(column, side);
        bound.map_or(Ordering::Greater, |own| side.room(self.values[column], own))
    }

    /// Sets a bound that is no tighter than the present one.
    pub(super) fn loosen(&mut self, column: Column, side: Side, bound: Option<i128>) {
        self.bounds[column][side as usize] = bound;
    }

    /// Sets a bound, which must not pass that on the other side.
    pub(super) fn tighten(
        &mut self,
        column: Column,
        side: Side,
        bound: i128,
        budget: &Budget,
    ) -> Result<(), Halt> {
        self.bounds[column][side as usize] = Some(bound);
        if self.room(column, side).is_ge() {
            return Ok(());
        }
        self.is_unsettled = true;
        if self.rows[column].is_none() {
            budget.count(LOOK_FUEL * self.columns() as u64);
            self.shift(column, Ratio::whole(bound).minus(self.values[column])?)?;
        }
        Ok(())
    }

    /// Moves a column that has no row.
    fn shift(&mut self, column: Column, change: Ratio) -> Result<(), Halt> {
        self.values[column] = self.values[column].plus_product(Ratio::ONE, change)?;
        for (row, value) in self.rows.iter().zip(&mut self.values) {
            if let Some(factor) = row.as_ref().and_then(|row| entry(row, column)) {
                *value = value.plus_product(factor, change)?;
            }
        }
        Ok(())
    }

    /// Brings every value within its bounds, or gives bounds that cannot all hold. The least
    /// column is always chosen (Bland's rule), so it ends.
    pub(super) fn settle(&mut self, budget: &Budget) -> Result<Option<Vec<Culprit>>, Halt> {
        while let Some((column, side, bound)) = self.first_outside() {
            budget.spend(3 * LOOK_FUEL * self.columns() as u64)?;
            let row = self.rows[column].clone().unwrap_or_default();
            // The bound that stops each column of the row from helping.
            let stop = |factor: Ratio| match factor.numerator > 0 {
                true => side.opposite(),
                false => side,
            };
            let helps = |&&(own, factor): &&(Column, Ratio)| self.room(own, stop(factor)).is_gt();
            let Some(&(entering, factor)) = row.iter().find(helps) else {
                let stopped = row.iter().map(|&(own, factor)| (own, stop(factor), factor));
                let culprits = stopped.chain([(column, side, Ratio::ONE)]);
                let culprit = |(column, side, weight)| Culprit {
                    column,
                    side,
                    weight,
                };
                return Ok(Some(culprits.map(culprit).collect()));
            };
            let missing = Ratio::whole(bound).minus(self.values[column])?;
            self.shift(entering, missing.times(factor.inverse()?)?)?;
            self.pivot(column, entering, factor, budget)?;
        }
        self.is_unsettled = false;
        Ok(None)
    }

    fn first_outside(&self) -> Option<(Column, Side, i128)> {
        let columns = 0..if self.is_unsettled { self.columns() } else { 0 };
        let mut sides = columns.flat_map(|column| Side::BOTH.map(|side| (column, side)));
        let (column, side) = sides.find(|&(column, side)| self.room(column, side).is_lt())?;
        Some((column, side, self.bound(column, side)?))
    }

    /// Gives `entering` a row in place of `leaving`, in whose row it has this factor.
    fn pivot(
        &mut self,
        leaving: Column,
        entering: Column,
        factor: Ratio,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let minus_one = Ratio::whole(-1);
        let row = self.rows[leaving].take().unwrap_or_default();
        let zero = combined(&row, minus_one, &[(leaving, Ratio::ONE)])?;
        // This is 0 too, and has -1 times the entering column.
        let mut zero = combined(&[], factor.inverse()?.times(minus_one)?, &zero)?;
        let mut entries = 0;
        for row in self.rows.iter_mut().flatten() {
            if let Some(own) = entry(row, entering) {
                entries += row.len() + zero.len();
                *row = combined(row, own, &zero)?;
            }
        }
        budget.count(ENTRY_FUEL * entries as u64);
        zero.retain(|own| own.0 != entering);
        self.rows[entering] = Some(zero);
        Ok(())
    }

    /// The columns that cannot grow or fall without end while all the bounds hold.
    ///
    /// It seeks a direction in which every bound with none opposite is left behind. Where some bounds
    /// rule that out, no direction leaves any of them, and it tries again with those held.
    pub(super) fn confined(&self, budget: &Budget) -> Result<Vec<Column>, Halt> {
        let has_bound = |column: Column| self.bounds[column] != [None; 2];
        let kept_row = |column: Column| self.rows[column].clone().filter(|_| has_bound(column));
        let mut directions = Tableau {
            rows: (0..self.columns()).map(kept_row).collect(),
            values: vec![Ratio::ZERO; self.columns()],
            bounds: vec![[None; 2]; self.columns()],
            is_unsettled: false,
        };
        budget.spend(4 * ENTRY_FUEL * self.columns() as u64)?;
        let mut confined = Vec::new();
        for (column, bounds) in self.bounds.iter().enumerate() {
            match bounds {
                [Some(_), Some(_)] => confined.push(column),
                [Some(_), None] => directions.tighten(column, Side::Lower, 1, budget)?,
                [None, Some(_)] => directions.tighten(column, Side::Upper, -1, budget)?,
                [None, None] => {}
            }
        }
        let mut held = 0;
        loop {
            for &column in &confined[held..] {
                directions.bounds[column] = [None; 2];
                directions.tighten(column, Side::Lower, 0, budget)?;
                directions.tighten(column, Side::Upper, 0, budget)?;
            }
            held = confined.len();
            let Some(culprits) = directions.settle(budget)? else {
                return Ok(confined);
            };
            let columns = culprits.into_iter().map(|own| own.column);
            confined.extend(columns.filter(|&own| directions.bounds[own] != [Some(0); 2]));
        }
    }
}
