//! Code that packs the positions which a move leaves.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder};

use super::builder::{Builder, Generated, Word};
use super::runtime::{self, Runtime, SHORT_KEY};
use crate::rules::FieldKind;

impl Builder<'_> {
    /// Adds a part to the options, and if `is_whole` ends its move. Its bags need not be sorted.
    pub(super) fn pack(&mut self, fields: &[Word], is_whole: bool) -> Generated<()> {
        let kinds = self.rules.fields.iter().map(|field| field.kind);
        let is_whole = self.number(is_whole.into()).ir;
        let [general, done] = [(); 2].map(|()| self.code.create_block());
        if !self.rules.is_numeric()
            && kinds.clone().all(|kind| kind != FieldKind::Text)
            && fields.len() < SHORT_KEY / 2
        {
            let length = self.pack_short(fields, general)?;
            self.call(runtime::short_part, &[length.ir, is_whole]);
            self.jump(done, general);
        } else {
            self.jump(general, general);
        }
        let sorted = |(kind, word): (FieldKind, &Word)| {
            if kind == FieldKind::Bag {
                self.sorted(word)
            } else {
                Ok(word.clone())
            }
        };
        let fields = kinds
            .zip(fields)
            .map(sorted)
            .collect::<Generated<Vec<_>>>()?;
        let start = self.spill(&fields);
        self.call(runtime::part, &[start, is_whole]);
        self.jump(done, done);
        Ok(())
    }

    /// The usual case in one pass: the key is short, each number takes one byte, and each bag is in order already.
    /// Gives the key's length, or goes to `otherwise`.
    fn pack_short(&mut self, fields: &[Word], otherwise: Block) -> Generated<Word> {
        let zero = self.number(0).ir;
        let mut length = zero;
        let all = self.variable(zero);
        let last = self.variable(zero);
        let write = |this: &mut Self, at, number| {
            let so_far = this.code.use_var(all);
            let byte = this.code.ins().iadd(number, number);
            let joined = this.code.ins().bor(so_far, number);
            this.code.def_var(all, joined);
            this.set_byte(offset_of!(Runtime, short_key), at, byte);
        };
        for (field, word) in self.rules.fields.iter().zip(fields) {
            let first = self.size(word);
            write(self, length, first);
            let start = self.plus(length, 1);
            length = start;
            if field.kind != FieldKind::Number {
                // Every later field has room for its first byte.
                length = self.code.ins().iadd(start, first);
                self.leave_when(
                    length,
                    IntCC::UnsignedGreaterThan,
                    (SHORT_KEY - fields.len()) as i64,
                    otherwise,
                );
                self.code.def_var(last, zero);
                self.indices(
                    &Word::int(first, 0, SHORT_KEY as i64),
                    &mut |this, index, _| {
                        let place = this.code.ins().iadd(word.ir, index.ir);
                        let at = this.code.ins().iadd(start, index.ir);
                        let item = this.load(place, 1);
                        let before = this.code.use_var(last);
                        if field.kind == FieldKind::Bag {
                            let falls = this.code.ins().icmp(IntCC::SignedLessThan, item, before);
                            this.leave_if(falls, otherwise);
                            this.code.def_var(last, item);
                        }
                        write(this, at, item);
                        Ok(false)
                    },
                )?;
            }
        }
        let all = self.code.use_var(all);
        self.leave_when(all, IntCC::UnsignedGreaterThanOrEqual, 64, otherwise);
        Ok(Word::int(length, 0, SHORT_KEY as i64))
    }
}
