//! The part of a kernel that finds the best score.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};
use cranelift_frontend::Variable;

use super::code::Plan;
use crate::budget::Budget;
use crate::exact::Grid;
use crate::form::{Gain, Segment};
use crate::jit::builder::{Builder, Generated, Word};
use crate::jit::runtime::{Runtime, Type};
use crate::jit::windows::{self, Windows};
use crate::rules::{Builtin, Evaluator, Game, Op, Value};

/// A rule whose best move is the best of a window.
pub(super) struct Sliding {
    pub(super) segment: Segment,
    pub(super) gain: Gain,
}

impl Sliding {
    /// The fuel for the points of one target.
    const POINTS_FUEL: u64 = 2000;

    pub(super) fn windows(&self, game: &Game, grid: &Grid, budget: &Budget) -> Windows {
        let field = self.gain.field;
        let along = grid.lines(&self.segment.direction);
        // With fuel of its own, the points are the same however much the caller has left.
        let fuel = Sliding::POINTS_FUEL.saturating_mul(grid.side(field) as u64);
        let scoring = budget.for_finishing(fuel);
        let mut evaluator = Evaluator::new(game, &scoring);
        let mut fields = vec![Value::Int(0); grid.low.len()];
        let of_target = |at: i64| {
            fields[field] = Value::Int(at);
            evaluator.enter(&fields);
            let points = evaluator.eval(&self.gain.of_target).ok();
            points
                .and_then(|own| own.as_i64())
                .unwrap_or(windows::NO_POINTS)
        };
        let points = (grid.low[field]..=grid.high[field])
            .map(of_target)
            .collect();
        budget.count(scoring.spent());
        Windows::new(along.stride, along.count, points, grid.stride(field))
    }
}

fn keep_better(code: &mut Builder<'_>, best: Variable, score: &Word) {
    let size = code.absolute(score).ir;
    code.leave_when(size, IntCC::SignedGreaterThan, 1 << 62, code.bail);
    let so_far = Word::any(code.code.use_var(best), Type::Int);
    let better = code.extreme(Builtin::Max, &so_far, score).ir;
    code.code.def_var(best, better);
}

impl Plan<'_> {
    /// The best score, with its sign bit flipped.
    pub(super) fn score(&self, code: &mut Builder<'_>) -> Generated<ir::Value> {
        let none = code.number(i64::MIN).ir;
        let zero = code.number(0).ir;
        let best = code.variable(none);
        for (place, Sliding { segment, gain }) in self.sliding.iter().enumerate() {
            code.clauses(&segment.conditions, &mut |code, skip| {
                let offset = offset_of!(Runtime, segments) + 24 * place;
                for (at, word) in self.segment(code, segment, skip)?.into_iter().enumerate() {
                    code.set(offset + 8 * at, word);
                }
                let rule = code.number(place as i64).ir;
                let found = code.call(windows::best, &[rule]);
                let missing = code.test(found, IntCC::SignedLessThan, 0);
                let index = code.code.ins().bnot(found);
                Plan::needs_cell(code, missing, index);
                code.leave_when(found, IntCC::Equal, windows::EMPTY, skip);
                let rest = Word::any(code.get(offset_of!(Runtime, best)), Type::Int);
                let own = code.int(&gain.of_position)?;
                let score = code.arithmetic(Op::Add, &own, &rest);
                keep_better(code, best, &score);
                Ok(true)
            })?;
        }
        for rule in self.points {
            code.rule(rule, &mut |code, targets, points| {
                code.parts(targets, &mut |code, fields| {
                    let stored = self.look_up(code, fields);
                    let theirs = Word::int(code.plus(stored, i64::MAX), -(1 << 62), 1 << 62);
                    let score = code.arithmetic(Op::Sub, &points, &theirs);
                    keep_better(code, best, &score);
                    Ok(())
                })
            })?;
        }
        let best = code.code.use_var(best);
        let stuck = code.test(best, IntCC::Equal, i64::MIN);
        let score = code.code.ins().select(stuck, zero, best);
        Ok(code.code.ins().bxor(score, none))
    }
}
