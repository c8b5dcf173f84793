//! The part of a kernel that takes the mex of its segment rules.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData};

use super::Measure;
use super::code::Plan;
use crate::form::Segment;
use crate::jit::builder::{Builder, Generated, Word};
use crate::jit::lines;
use crate::jit::runtime::Runtime;
use crate::rules::Op;

/// A segment rule, and where its sets lie.
pub(super) struct Placed {
    pub(super) segment: Segment,
    /// The address of its lines.
    pub(super) lines: usize,
    /// If it reads one field only: that field, and the address of a word for each of its values. The word is 0, or has
    /// its top bit set beside those of the values that the rule leads to.
    pub(super) shared: Option<(usize, usize)>,
}

impl Plan<'_> {
    /// The address of each rule's shared word for the current cell, if every rule has one.
    fn shared_words(&self, code: &mut Builder<'_>) -> Option<Vec<ir::Value>> {
        let address = |placed: &Placed| {
            let (axis, start) = placed.shared?;
            let place = code.plus(
                code.fields[axis].ir,
                self.cells.grid.low[axis].wrapping_neg(),
            );
            let offset = code.times(place, 8);
            Some(code.plus(offset, start as i64))
        };
        self.segments.iter().map(address).collect()
    }

    /// Where every line is up to date already and the values are small, no helper is called.
    pub(super) fn mex_of_segments(&self, code: &mut Builder<'_>) -> Generated<ir::Value> {
        let zero = code.number(0).ir;
        let has_stamps = self.measure == Measure::Grundy && !self.points.is_empty();
        let stale = code.variable(zero);
        let low = code.variable(zero);
        let peeks = !has_stamps && self.cells.limit < 64;
        let done = code.code.create_block();
        let result = code.code.declare_var(I64);
        // Misère play also asks whether the segments are empty, so it needs them worked out.
        let shared = self
            .shared_words(code)
            .filter(|_| peeks && code.rules.misere.is_none())
            .unwrap_or_default();
        if !shared.is_empty() {
            let mut any = zero;
            let mut all = code.number(-1).ir;
            for &address in &shared {
                let word = code
                    .code
                    .ins()
                    .load(I64, MemFlagsData::trusted(), address, 0);
                any = code.code.ins().bor(any, word);
                all = code.code.ins().band(all, word);
            }
            let least = code.first_clear(any);
            code.code.def_var(result, least);
            code.leave_when(all, IntCC::SignedLessThan, 0, done);
        }
        // A cell that the shared words settle does not pay for the rest.
        let before = code.unpaid();
        let known = code.code.create_block();
        for (
            at,
            Placed {
                segment,
                lines: address,
                ..
            },
        ) in self.segments.iter().enumerate()
        {
            let offset = offset_of!(Runtime, segments) + 24 * at;
            let empty = code.number(i64::MAX).ir;
            code.set(offset + 8, empty);
            code.clauses(&segment.conditions, &mut |code, skip| {
                let [line, first, last] = self.segment(code, segment, skip)?;
                let along = self.cells.grid.lines(&segment.direction);
                [line, first, last]
                    .into_iter()
                    .enumerate()
                    .for_each(|(at, word)| code.set(offset + 8 * at, word));
                let line = code.times(line, lines::Lines::LINE_BYTES as i64);
                let next = code.plus(last, along.stride);
                let line = code.plus(line, *address as i64);
                for (word, expected, sum) in [
                    (lines::FIRST, first, stale),
                    (lines::NEXT, next, stale),
                    (lines::LOW, zero, low),
                ]
                .into_iter()
                .filter(|_| peeks)
                {
                    let held =
                        code.code
                            .ins()
                            .load(I64, MemFlagsData::trusted(), line, 8 * word as i32);
                    let so_far = code.code.use_var(sum);
                    let difference = code.code.ins().bxor(held, expected);
                    let all = code.code.ins().bor(so_far, difference);
                    code.code.def_var(sum, all);
                }
                Ok(true)
            })?;
        }
        if peeks {
            let stale = code.code.use_var(stale);
            let low = code.code.use_var(low);
            let least = code.first_clear(low);
            code.code.def_var(result, least);
            code.leave_when(stale, IntCC::Equal, 0, known);
        }
        code.pay(4 * self.segments.len() as i64);
        let value = code.call(
            lines::mex_helper(self.cells.width, self.segments.len()),
            &[],
        );
        let missing = code.test(value, IntCC::SignedLessThan, 0);
        let index = code.code.ins().bnot(value);
        Plan::needs_cell(code, missing, index);
        code.code.def_var(result, value);
        code.jump(known, known);
        for (at, &address) in shared.iter().enumerate() {
            let rule = code.number(at as i64).ir;
            let bits = code.call(lines::low_bits, &[rule]);
            let top = code.number(i64::MIN).ir;
            let word = code.code.ins().bor(bits, top);
            code.code
                .ins()
                .store(MemFlagsData::trusted(), word, address, 0);
        }
        let cost = code.cost_since(before);
        code.pay(cost);
        code.jump(done, done);
        Ok(code.code.use_var(result))
    }

    /// The number of the segment's line, and the indices of its first and last cell. Goes to `skip` if it is empty.
    pub(super) fn segment(
        &self,
        code: &mut Builder<'_>,
        segment: &Segment,
        skip: Block,
    ) -> Generated<[ir::Value; 3]> {
        let low = code.int(&segment.low)?;
        let high = code.int(&segment.high)?;
        let origin = segment.origin.iter().map(|field| code.int(field));
        let origin = origin.collect::<Result<Vec<_>, _>>()?;
        let is_empty = code
            .code
            .ins()
            .icmp(IntCC::SignedGreaterThan, low.ir, high.ir);
        code.leave_if(is_empty, skip);
        let grid = &self.cells.grid;
        let along = self.cells.grid.lines(&segment.direction);
        let ends = if along.direction == segment.direction {
            [low, high]
        } else {
            [high, low]
        };
        let [first, last] = ends.map(|end| {
            let field = |(start, &step): (&Word, &i64)| {
                let step = code.number(step);
                let moved = code.arithmetic(Op::Mul, &end, &step);
                code.arithmetic(Op::Add, start, &moved)
            };
            origin
                .iter()
                .zip(&segment.direction)
                .map(field)
                .collect::<Vec<_>>()
        });
        let first_index = self.index(code, &first);
        let last_index = self.index(code, &last);
        let along_pivot = Word::int(
            code.plus(first[along.pivot].ir, grid.low[along.pivot].wrapping_neg()),
            0,
            grid.side(along.pivot),
        );
        let pivot_step = code.number(along.direction[along.pivot]);
        let slides = code.arithmetic(Op::Div, &along_pivot, &pivot_step).ir;
        let slid = |(field, &step): (&Word, &i64)| {
            let back = code.times(slides, step);
            code.code.ins().isub(field.ir, back)
        };
        let base: Vec<ir::Value> = first.iter().zip(&along.direction).map(slid).collect();
        let weights: Vec<i64> = (0..base.len())
            .map(|axis| {
                along.ranges[axis + 1..]
                    .iter()
                    .map(|range| range.1)
                    .product()
            })
            .collect();
        let least: Vec<i64> = along.ranges.iter().map(|range| range.0).collect();
        let line = Plan::weigh(code, &base, &least, &weights);
        let lines = along.count as i64;
        code.leave_when(line, IntCC::UnsignedGreaterThanOrEqual, lines, code.bail);
        Ok([line, first_index, last_index])
    }
}
