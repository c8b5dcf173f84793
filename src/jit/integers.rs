//! Code for integer operations. Value ranges decide which checks can be left out.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;

use super::builder::{Builder, Generated, Word};
use super::runtime::{self, Type};
use crate::jit::Declined;
use crate::rules::{Builtin, Op, operators};

/// The least number of the form 2^k - 1 that is at least `n`.
fn all_ones(n: i64) -> i64 {
    (u64::MAX.checked_shr(n.leading_zeros()).unwrap_or(0)) as i64
}

impl Builder<'_> {
    pub(super) fn arithmetic(&mut self, op: Op, a: &Word, b: &Word) -> Word {
        if let Some(known) = a
            .known()
            .zip(b.known())
            .and_then(|(a, b)| operators::small(op, a, b))
        {
            return self.number(known);
        }
        let natural = a.low >= 0 && b.low >= 0;
        match op {
            Op::Add | Op::Sub | Op::Mul => self.checked(op, a, b),
            Op::Div | Op::Mod => self.divide(op, a, b),
            Op::And | Op::Or | Op::Xor => {
                let ins = self.code.ins();
                let (ir, high) = match op {
                    Op::And => (ins.band(a.ir, b.ir), a.high.min(b.high)),
                    Op::Or => (ins.bor(a.ir, b.ir), all_ones(a.high.max(b.high))),
                    _ => (ins.bxor(a.ir, b.ir), all_ones(a.high.max(b.high))),
                };
                if natural {
                    Word::int(ir, 0, high)
                } else {
                    Word::any(ir, Type::Int)
                }
            }
            Op::Shr => {
                let b = self.at_least(b, 0, self.bail);
                let most = self.number(63);
                let bits = self.extreme(Builtin::Min, &b, &most);
                Word::int(
                    self.code.ins().sshr(a.ir, bits.ir),
                    a.low.min(0),
                    a.high.max(0),
                )
            }
            Op::Shl if b.known().is_some_and(|bits| (0..63).contains(&bits)) => {
                let factor = self.number(1 << b.low);
                self.checked(Op::Mul, a, &factor)
            }
            Op::Pow if b.known() == Some(2) => self.checked(Op::Mul, a, a),
            Op::Shl | Op::Pow => {
                let ir = self.call(
                    if op == Op::Pow {
                        runtime::power
                    } else {
                        runtime::shift_left
                    },
                    &[a.ir, b.ir],
                );
                Word::int(ir, if a.low >= 0 { 0 } else { i64::MIN }, i64::MAX)
            }
        }
    }

    fn checked(&mut self, op: Op, a: &Word, b: &Word) -> Word {
        let corners = [
            (a.low, b.low),
            (a.low, b.high),
            (a.high, b.low),
            (a.high, b.high),
        ]
        .map(|(a, b)| {
            let a = i128::from(a);
            let b = i128::from(b);
            [a + b, a - b, a * b][op as usize]
        });
        let (low, high) = corners
            .into_iter()
            .fold((i128::MAX, i128::MIN), |(low, high), n| {
                (low.min(n), high.max(n))
            });
        let clamp = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let ins = self.code.ins();
        let ir = match (
            op,
            i64::try_from(low).is_ok() && i64::try_from(high).is_ok(),
        ) {
            (Op::Add, true) => ins.iadd(a.ir, b.ir),
            (Op::Sub, true) => ins.isub(a.ir, b.ir),
            (_, true) => ins.imul(a.ir, b.ir),
            (_, false) => {
                let (result, overflow) = match op {
                    Op::Add => ins.sadd_overflow(a.ir, b.ir),
                    Op::Sub => ins.ssub_overflow(a.ir, b.ir),
                    _ => ins.smul_overflow(a.ir, b.ir),
                };
                self.leave_if(overflow, self.bail);
                result
            }
        };
        Word::int(ir, clamp(low), clamp(high))
    }

    /// Rounds down, as Python does. A negative divisor is left to the plain evaluator.
    fn divide(&mut self, op: Op, a: &Word, b: &Word) -> Word {
        let b = &self.at_least(b, 1, self.bail);
        let quotient = match b.known() {
            Some(1) => a.ir,
            // For a dividend below 2^31, one multiplication by a 32-bit reciprocal is exact.
            Some(divisor) if a.low >= 0 && a.high < 1 << 31 && divisor < 1 << 31 => {
                let shift = 31 + (divisor as u64).next_power_of_two().ilog2();
                let product = self.times(a.ir, ((1_u64 << shift) / divisor as u64 + 1) as i64);
                let shift = self.number(shift.into()).ir;
                self.code.ins().ushr(product, shift)
            }
            _ if a.low >= 0 => self.code.ins().udiv(a.ir, b.ir),
            _ => {
                let top = self.number(63).ir;
                let sign = self.code.ins().sshr(a.ir, top);
                let natural = self.code.ins().bxor(a.ir, sign);
                let quotient = self.code.ins().udiv(natural, b.ir);
                self.code.ins().bxor(quotient, sign)
            }
        };
        if op == Op::Div {
            let low = a.low.div_euclid(if a.low < 0 { b.low } else { b.high });
            let high = a.high.div_euclid(if a.high < 0 { b.high } else { b.low });
            return Word::int(quotient, low, high);
        }
        let product = self.code.ins().imul(quotient, b.ir);
        Word::int(self.code.ins().isub(a.ir, product), 0, b.high - 1)
    }

    /// Goes to `otherwise` unless the word is at least `least`.
    pub(super) fn at_least(
        &mut self,
        word: &Word,
        least: i64,
        otherwise: cranelift_codegen::ir::Block,
    ) -> Word {
        if word.low < least {
            self.leave_when(word.ir, IntCC::SignedLessThan, least, otherwise);
        }
        Word::int(word.ir, word.low.max(least), word.high.max(least))
    }

    pub(super) fn extreme(&mut self, which: Builtin, a: &Word, b: &Word) -> Word {
        match which {
            Builtin::Min if a.high <= b.low => a.clone(),
            Builtin::Min => Word::int(
                self.code.ins().smin(a.ir, b.ir),
                a.low.min(b.low),
                a.high.min(b.high),
            ),
            _ if a.low >= b.high => a.clone(),
            _ => Word::int(
                self.code.ins().smax(a.ir, b.ir),
                a.low.max(b.low),
                a.high.max(b.high),
            ),
        }
    }

    pub(super) fn absolute(&mut self, word: &Word) -> Word {
        let zero = self.number(0);
        let negated = self.checked(Op::Sub, &zero, word);
        let size = self.extreme(Builtin::Max, word, &negated);
        Word::int(size.ir, size.low.max(0), size.high.max(0))
    }

    /// A built-in function from one integer to one.
    pub(super) fn unary(&mut self, builtin: Builtin, word: &Word) -> Generated<Word> {
        self.integer(word)?;
        let ir = match builtin {
            Builtin::Abs => return Ok(self.absolute(word)),
            Builtin::Popcount => {
                let size = self.absolute(word).ir;
                self.code.ins().popcnt(size)
            }
            Builtin::BitLength => {
                let size = self.absolute(word).ir;
                let all = self.number(64).ir;
                let zeros = self.code.ins().clz(size);
                self.code.ins().isub(all, zeros)
            }
            Builtin::Ctz => {
                self.leave_when(word.ir, IntCC::Equal, 0, self.bail);
                self.code.ins().ctz(word.ir)
            }
            _ => {
                let which = self.code.ins().iconst(I64, builtin as i64);
                self.call(runtime::unary, &[which, word.ir])
            }
        };
        Ok(Word::int(
            ir,
            0,
            if builtin == Builtin::Isqrt {
                word.high.max(0).isqrt()
            } else {
                64
            },
        ))
    }

    pub(super) fn integer(&self, word: &Word) -> Generated<()> {
        if word.of == Type::Int {
            Ok(())
        } else {
            Err(Declined::ListForInteger)
        }
    }
}
