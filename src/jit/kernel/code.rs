//! The body of a kernel.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData};

use super::scores::Sliding;
use super::segments::Placed;
use super::{Cells, DONE, Measure, NEEDS_CELL, NEEDS_POSITION, TOO_NARROW};

use crate::jit::builder::{Builder, Generated, Word};
use crate::jit::lines;
use crate::jit::runtime::Runtime;
use crate::rules::Rule;

pub(super) struct Plan<'a> {
    pub(super) measure: Measure,
    pub(super) cells: &'a Cells,
    pub(super) step: &'a [i64],
    pub(super) segments: &'a [Placed],
    pub(super) sliding: &'a [Sliding],
    pub(super) points: &'a [&'a Rule],
}

/// Writes code, in a block that is seldom run, which ends with a return.
fn rarely<'a>(code: &mut Builder<'a>, condition: ir::Value, exit: impl FnOnce(&mut Builder<'a>)) {
    let rare = code.code.create_block();
    let next = code.code.create_block();
    code.code.ins().brif(condition, rare, &[], next, &[]);
    code.code.set_cold_block(rare);
    code.code.switch_to_block(rare);
    exit(code);
    code.code.switch_to_block(next);
}

impl Plan<'_> {
    fn address(&self, code: &mut Builder<'_>, index: ir::Value) -> ir::Value {
        let offset = code.times(index, self.cells.width as i64);
        code.code.ins().iadd(code.table, offset)
    }

    fn cell_type(&self) -> ir::Type {
        [I8, I16, I32, I64][self.cells.width.ilog2() as usize]
    }

    fn stored(&self, code: &mut Builder<'_>, index: ir::Value) -> ir::Value {
        let address = self.address(code, index);
        let stored = code
            .code
            .ins()
            .load(self.cell_type(), MemFlagsData::trusted(), address, 0);
        if self.cells.width == 8 {
            stored
        } else {
            code.code.ins().uextend(I64, stored)
        }
    }

    /// The sum of each field, less its origin, times its weight.
    pub(super) fn weigh(
        code: &mut Builder<'_>,
        fields: &[ir::Value],
        origin: &[i64],
        weights: &[i64],
    ) -> ir::Value {
        let offset = origin
            .iter()
            .zip(weights)
            .fold(0_i64, |sum, (origin, weight)| {
                sum.wrapping_sub(origin.wrapping_mul(*weight))
            });
        fields
            .iter()
            .zip(weights)
            .fold(code.number(offset).ir, |sum, (&field, &weight)| {
                let term = code.times(field, weight);
                code.code.ins().iadd(sum, term)
            })
    }

    /// The index of a position. Halts if it lies outside the grid.
    pub(super) fn index(&self, code: &mut Builder<'_>, fields: &[Word]) -> ir::Value {
        let grid = &self.cells.grid;
        for (axis, field) in fields.iter().enumerate() {
            if field.low < grid.low[axis] || field.high > grid.high[axis] {
                let offset = code.plus(field.ir, grid.low[axis].wrapping_neg());
                let outside = code.test(offset, IntCC::UnsignedGreaterThanOrEqual, grid.side(axis));
                rarely(code, outside, |code| {
                    fields.iter().enumerate().for_each(|(at, field)| {
                        code.set(offset_of!(Runtime, missed) + 8 * at, field.ir)
                    });
                    code.give(NEEDS_POSITION);
                });
            }
        }
        let strides: Vec<i64> = (0..fields.len()).map(|axis| grid.stride(axis)).collect();
        Plan::weigh(
            code,
            &fields.iter().map(|field| field.ir).collect::<Vec<_>>(),
            &grid.low,
            &strides,
        )
    }

    pub(super) fn needs_cell(code: &mut Builder<'_>, condition: ir::Value, index: ir::Value) {
        rarely(code, condition, |code| {
            code.set(offset_of!(Runtime, missed), index);
            code.give(NEEDS_CELL);
        });
    }

    /// What the cell of a position stores. Halts if it is not computed.
    pub(super) fn look_up(&self, code: &mut Builder<'_>, fields: &[Word]) -> ir::Value {
        let index = self.index(code, fields);
        let stored = self.stored(code, index);
        let missing = code.test(stored, IntCC::Equal, 0);
        Plan::needs_cell(code, missing, index);
        stored
    }

    pub(super) fn write(&self, code: &mut Builder<'_>) -> Generated<()> {
        let grid = &self.cells.grid;
        let [cell, store, hole, next, done] = [(); 5].map(|()| code.code.create_block());
        let mut counter = |offset| {
            let start = code.get(offset);
            code.variable(start)
        };
        let axes: Vec<_> = (0..grid.low.len())
            .map(|axis| counter(offset_of!(Runtime, at) + 8 * axis))
            .collect();
        let left = counter(offset_of!(Runtime, count));
        let result = code.code.declare_var(I64);
        let mark = code.mark();
        code.jump(cell, cell);
        code.fields = axes
            .iter()
            .enumerate()
            .map(|(at, &axis)| Word::int(code.code.use_var(axis), grid.low[at], grid.high[at]))
            .collect();
        let fields = code.fields.clone();
        let count = code.code.use_var(left);
        let index = self.index(code, &fields);
        let stored = self.stored(code, index);
        code.leave_if(stored, next);
        code.set(offset_of!(Runtime, count), count);
        let before = code.unpaid();
        code.require(hole)?;
        let mut settle = |code: &mut Builder<'_>, value: ir::Value, then: Block| {
            let stored = code.plus(value, 1);
            code.code.def_var(result, stored);
            code.jump(store, then);
        };
        let value = match self.measure {
            Measure::Grundy => self.grundy(code)?,
            Measure::Outcome => self.outcome(code, &mut settle)?,
            Measure::Score => self.score(code)?,
        };
        settle(code, value, hole);
        let no_position = code.number(-2).ir;
        settle(code, no_position, store);
        let address = self.address(code, index);
        let stored = code.code.use_var(result);
        let stored = if self.cells.width == 8 {
            stored
        } else {
            code.code.ins().ireduce(self.cell_type(), stored)
        };
        code.code
            .ins()
            .store(MemFlagsData::trusted(), stored, address, 0);
        code.release(mark);
        let cost = code.cost_since(before);
        code.pay(cost);
        code.jump(next, next);
        for ((&axis, field), &step) in axes
            .iter()
            .zip(&fields)
            .zip(self.step)
            .filter(|(_, step)| **step != 0)
        {
            let moved = code.plus(field.ir, step);
            code.code.def_var(axis, moved);
        }
        let count = code.plus(count, -1);
        code.code.def_var(left, count);
        code.code.ins().brif(count, cell, &[], done, &[]);
        code.code.switch_to_block(done);
        code.give(DONE);
        Ok(())
    }

    fn grundy(&self, code: &mut Builder<'_>) -> Generated<ir::Value> {
        let in_register = self.cells.limit < 64 && self.segments.is_empty();
        let zero = code.number(0).ir;
        let one = code.number(1).ir;
        let seen = code.variable(zero);
        let mut stamp = zero;
        if !in_register && !self.points.is_empty() {
            let last = code.get(offset_of!(Runtime, stamp));
            stamp = code.plus(last, 1);
            code.set(offset_of!(Runtime, stamp), stamp);
        }
        let stamp_of = |code: &mut Builder<'_>, value| {
            let offset = code.times(value, 4);
            code.code.ins().iadd(code.stamps, offset)
        };
        for rule in self.points {
            code.rule(rule, &mut |code, targets, _| {
                let sum = code.variable(zero);
                code.parts(targets, &mut |code, fields| {
                    let stored = self.look_up(code, fields);
                    let so_far = code.code.use_var(sum);
                    let value = code.plus(stored, -1);
                    let xor = code.code.ins().bxor(so_far, value);
                    code.code.def_var(sum, xor);
                    Ok(())
                })?;
                let value = code.code.use_var(sum);
                if in_register {
                    let bit = code.code.ins().ishl(one, value);
                    let so_far = code.code.use_var(seen);
                    let all = code.code.ins().bor(so_far, bit);
                    code.code.def_var(seen, all);
                } else {
                    let address = stamp_of(code, value);
                    code.code
                        .ins()
                        .istore32(MemFlagsData::trusted(), stamp, address, 0);
                }
                Ok(())
            })?;
        }
        let value = if in_register {
            let seen = code.code.use_var(seen);
            code.first_clear(seen)
        } else if self.segments.is_empty() {
            let turn = code.code.create_block();
            let found = code.code.create_block();
            code.jump(turn, turn);
            let value = code.code.use_var(seen);
            let address = stamp_of(code, value);
            let later = code.plus(value, 1);
            let mark = code.code.ins().uload32(MemFlagsData::trusted(), address, 0);
            let is_seen = code.code.ins().icmp(IntCC::Equal, mark, stamp);
            code.code.def_var(seen, later);
            code.code.ins().brif(is_seen, turn, &[], found, &[]);
            code.code.switch_to_block(found);
            value
        } else {
            self.mex_of_segments(code)?
        };
        let too_large = code.test(value, IntCC::SignedGreaterThanOrEqual, self.cells.limit);
        rarely(code, too_large, |code| code.give(TOO_NARROW));
        Ok(value)
    }

    fn outcome<'a>(
        &self,
        code: &mut Builder<'a>,
        settle: &mut dyn FnMut(&mut Builder<'a>, ir::Value, Block),
    ) -> Generated<ir::Value> {
        let zero = code.number(0).ir;
        let one = code.number(1).ir;
        let won = code.code.create_block();
        for ending in &code.rules.endings {
            let next = code.code.create_block();
            code.ensure(&ending.condition, next)?;
            settle(
                code,
                if ending.last_mover_wins() { zero } else { one },
                next,
            );
        }
        // The outcome if no move wins.
        let start = if code.rules.misere.is_some() {
            one
        } else {
            zero
        };
        let otherwise = code.variable(start);
        // Segments come first, so that the first winning move in the file's order leads to a cell that was computed before
        // this one. Where play can cycle, a move to a later cell might never bring the end nearer.
        let mex = if self.segments.is_empty() {
            None
        } else {
            Some(self.mex_of_segments(code)?)
        };
        for rule in self.points {
            code.rule(rule, &mut |code, targets, _| {
                code.code.def_var(otherwise, zero);
                code.parts(targets, &mut |code, fields| {
                    let stored = self.look_up(code, fields);
                    code.leave_when(stored, IntCC::Equal, 1, won);
                    Ok(())
                })
            })?;
        }
        let mut value = code.code.use_var(otherwise);
        if let Some(mex) = mex {
            code.leave_if(mex, won);
            if code.rules.misere.is_some() {
                let stuck = code.call(lines::are_empty, &[]);
                value = code.code.ins().band(value, stuck);
            }
        }
        settle(code, value, won);
        Ok(one)
    }
}
