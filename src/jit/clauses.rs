//! Code for loops and clauses, and for finding the legal moves of a rule.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder};

use super::builder::{Builder, Generated, Word};
use super::runtime::{self, Type};
use crate::form::range_ends;
use crate::jit::Declined;
use crate::rules::{Binder, Builtin, Clause, Expr, FieldKind, Kind, Op, Part, Rule, limits};

/// Writes one turn of a loop. It gets the block that ends the turn, and says whether the turn's lists may be freed.
type Body<'b, 'a> = &'b mut dyn FnMut(&mut Builder<'a>, Block) -> Generated<bool>;

/// Likewise, and it gets the loop's item.
pub(super) type Turn<'b, 'a, Item> =
    &'b mut dyn FnMut(&mut Builder<'a>, Item, Block) -> Generated<bool>;
/// Writes what is done with a legal move and its score.
type Visit<'b, 'a> = &'b mut dyn FnMut(&mut Builder<'a>, &[Target], Word) -> Generated<()>;

/// One part of a legal move, or a list of them.
pub(super) enum Target {
    Fields(Vec<Word>),
    Spread(Word),
}

impl<'a> Builder<'a> {
    /// Loops this few times in all need not look at the limits.
    const BRIEF: u64 = 1 << 14;

    /// A loop from `low` to `high`. With a `scale`, it runs while the counter times the scale is at most `high`.
    /// If `is_checked`, it is over a list, and the limits were looked at before it.
    fn count(
        &mut self,
        [low, high]: &[Word; 2],
        scale: Option<&Word>,
        is_checked: bool,
        body: Turn<'_, 'a, Word>,
    ) -> Generated<bool> {
        if high.high == i64::MAX {
            self.leave_when(high.ir, IntCC::Equal, i64::MAX, self.bail);
        }
        let [turn, next, done] = [(); 3].map(|()| self.code.create_block());
        let counter = self.variable(low.ir);
        let mark = self.mark();
        let outer = self.turns;
        let enter = |this: &mut Self| {
            let value = this.code.use_var(counter);
            let value = scale.map_or(value, |scale| this.code.ins().imul(value, scale.ir));
            let within = this
                .code
                .ins()
                .icmp(IntCC::SignedLessThanOrEqual, value, high.ir);
            this.code.ins().brif(within, turn, &[], done, &[]);
        };
        enter(self);
        self.code.switch_to_block(turn);
        let before = self.unpaid();
        self.turns = outer.saturating_mul(high.high.abs_diff(low.low).max(1));
        let value = self.code.use_var(counter);
        let frees = body(
            self,
            Word::int(value, low.low, high.high.max(low.low)),
            next,
        )?;
        self.jump(next, next);
        if frees {
            self.release(mark);
        }
        let cost = self.cost_since(before);
        self.pay(cost);
        if self.calls > mark.1 || self.turns > Builder::BRIEF && !is_checked {
            self.check_limits();
        }
        self.turns = outer;
        let value = self.plus(value, 1);
        self.code.def_var(counter, value);
        enter(self);
        self.code.switch_to_block(done);
        Ok(frees)
    }

    /// A loop over the indices below `length`.
    pub(super) fn indices(&mut self, length: &Word, body: Turn<'_, 'a, Word>) -> Generated<bool> {
        let zero = self.number(0);
        let one = self.number(1);
        let last = self.arithmetic(Op::Sub, length, &one);
        if length.high > 64 {
            self.check_limits();
        }
        self.count(&[zero, last], None, true, body)
    }

    /// A loop over the items of a list. `enumerate` and `zip` give their tuples as several words, if `apart`.
    fn walk(
        &mut self,
        list: &Expr,
        apart: usize,
        body: Turn<'_, 'a, Vec<Word>>,
    ) -> Generated<bool> {
        if let Some([low, high]) = range_ends(list) {
            let low = self.int(&low)?;
            let body = &mut |this: &mut Self, value, next| body(this, vec![value], next);
            // `k <= a / b` is tested as `k * b <= a`, which saves a division.
            if let Kind::Binary(Op::Div, operands) = &high.kind {
                let a = self.int(&operands[0])?;
                let b = self.int(&operands[1])?;
                let is_small = |word: &Word| word.low >= 0 && word.high < 1 << 31;
                if b.known().is_none() && b.low >= 1 && [&low, &a, &b].into_iter().all(is_small) {
                    return self.count(&[low, a], Some(&b), false, body);
                }
            }
            let high = self.int(&high)?;
            return self.count(&[low, high], None, false, body);
        }
        let (lists, with_index) = match &list.kind {
            Kind::Call(Builtin::Enumerate, lists) if apart == 2 && lists.len() == 1 => {
                (&lists[..], true)
            }
            Kind::Call(Builtin::Zip, lists) if apart > 1 && apart == lists.len() => {
                (&lists[..], false)
            }
            Kind::Call(Builtin::Indices, lists) => (&lists[..], true),
            _ => (std::slice::from_ref(list), false),
        };
        let mut lists = self.exprs(lists)?;
        let mut length = self.length(&lists[0])?;
        for other in &lists[1..] {
            let other = self.length(other)?;
            length = self.extreme(Builtin::Min, &length, &other);
        }
        if matches!(list.kind, Kind::Call(Builtin::Indices, _)) {
            lists.clear();
        }
        self.indices(&length, &mut |this, index, next| {
            let items = lists.iter().map(|list| this.item(list, index.ir));
            let words = with_index
                .then(|| Ok(index.clone()))
                .into_iter()
                .chain(items)
                .collect::<Generated<_>>()?;
            body(this, words, next)
        })
    }

    /// Gives each item of a list or comprehension to `body`, which keeps no list.
    pub(super) fn items(
        &mut self,
        list: &Expr,
        body: &mut dyn FnMut(&mut Self, Word) -> Generated<()>,
    ) -> Generated<()> {
        let frees = match &list.kind {
            Kind::Each { item, clauses, .. } => self.clauses(clauses, &mut |this, _| {
                this.expr(item)
                    .and_then(|item| body(this, item))
                    .map(|()| true)
            }),
            _ => self.walk(list, 1, &mut |this, mut words, _| {
                body(this, words.remove(0)).map(|()| true)
            }),
        };
        frees.map(drop)
    }

    fn bind(&mut self, binder: &Binder, mut words: Vec<Word>) -> Generated<()> {
        match binder {
            Binder::One { slot, .. } => self.locals[*slot] = words.pop(),
            Binder::Many(binders, _) => {
                if let [tuple] = &words[..] {
                    words = self.untuple(&tuple.clone(), binders.len())?;
                }
                binders
                    .iter()
                    .zip(words)
                    .try_for_each(|(binder, word)| self.bind(binder, vec![word]))?;
            }
        }
        Ok(())
    }

    fn untuple(&mut self, tuple: &Word, count: usize) -> Generated<Vec<Word>> {
        let length = self.length(tuple)?.ir;
        self.leave_when(length, IntCC::NotEqual, count as i64, self.bail);
        let item = |index| {
            let index = self.number(index).ir;
            self.item(tuple, index)
        };
        (0..count as i64).map(item).collect()
    }

    pub(super) fn clauses(&mut self, clauses: &[Clause], body: Body<'_, 'a>) -> Generated<bool> {
        let done = self.code.create_block();
        let fields = self.fields.clone();
        let locals = self.locals.clone();
        let frees = self.clauses_then(clauses, done, body)?;
        self.jump(done, done);
        // What the conditions taught about ranges holds inside them only.
        self.fields = fields;
        self.locals = locals;
        Ok(frees)
    }

    fn clauses_then(
        &mut self,
        clauses: &[Clause],
        skip: Block,
        body: Body<'_, 'a>,
    ) -> Generated<bool> {
        let Some((clause, rest)) = clauses.split_first() else {
            return body(self, skip);
        };
        match clause {
            Clause::If(condition) => {
                self.ensure(condition, skip)?;
                self.learn(condition);
            }
            Clause::Let(binder, value) => self
                .expr(value)
                .and_then(|word| self.bind(binder, vec![word]))?,
            Clause::For(binder, list) => {
                let apart = if let Binder::Many(binders, _) = binder {
                    binders.len()
                } else {
                    1
                };
                return self.walk(list, apart, &mut |this, words, next| {
                    this.bind(binder, words)?;
                    limits::deeper(|| this.clauses_then(rest, next, body))
                });
            }
        }
        limits::deeper(|| self.clauses_then(rest, skip, body))
    }

    /// A list of integers in order. Most lists that are sorted are so already, and need no call.
    pub(super) fn sorted(&mut self, list: &Word) -> Generated<Word> {
        let length = self.length(list)?;
        let least = self.number(i64::MIN).ir;
        let result = self.variable(list.ir);
        let last = self.variable(least);
        let [sort, done] = [(); 2].map(|()| self.code.create_block());
        self.indices(&length, &mut |this, index, _| {
            let item = this.item(list, index.ir)?.ir;
            let before = this.code.use_var(last);
            let falls = this.code.ins().icmp(IntCC::SignedLessThan, item, before);
            this.leave_if(falls, sort);
            this.code.def_var(last, item);
            Ok(false)
        })?;
        self.jump(done, sort);
        let copy = self.call(runtime::sorted, &[list.ir]);
        self.code.def_var(result, copy);
        self.jump(done, done);
        Ok(Word {
            ir: self.code.use_var(result),
            ..list.clone()
        })
    }

    /// Goes to `reject` unless the current fields pass every `require`.
    pub(super) fn require(&mut self, reject: Block) -> Generated<()> {
        self.rules
            .requires
            .iter()
            .try_for_each(|require| self.ensure(require, reject))
    }

    /// Goes to `reject` unless the words are a position. Its bags are sorted only if a `require` may read them.
    fn admit(&mut self, mut words: Vec<Word>, reject: Block) -> Generated<Vec<Word>> {
        for (field, word) in self.rules.fields.iter().zip(&mut words) {
            word.of = word.of.join(&field_type(field.kind))?;
            if field.kind == FieldKind::Bag && !self.rules.requires.is_empty() {
                *word = self.sorted(word)?;
            }
            if field.kind == FieldKind::Number && !field.signed {
                *word = self.at_least(word, 0, reject);
            } else if field.kind != FieldKind::Text && !field.signed && word.low < 0 {
                let negative = self.call(runtime::has_negative, &[word.ir]);
                self.leave_if(negative, reject);
            }
        }
        let outer = std::mem::replace(&mut self.fields, words);
        self.require(reject)?;
        Ok(std::mem::replace(&mut self.fields, outer))
    }

    fn fields_of(&mut self, tuple: Word) -> Generated<Vec<Word>> {
        match (self.rules.fields.len(), &tuple.of) {
            (1, _) => Ok(vec![tuple]),
            (_, Type::Text) => Err(Declined::TextForPosition),
            (count, _) => self.untuple(&tuple, count),
        }
    }

    /// Gives the fields of each part of a legal move to `visit`.
    pub(super) fn parts(
        &mut self,
        targets: &[Target],
        visit: &mut dyn FnMut(&mut Self, &[Word]) -> Generated<()>,
    ) -> Generated<()> {
        targets.iter().try_for_each(|target| match target {
            Target::Fields(words) => visit(self, words),
            Target::Spread(list) => self.spread(list, self.bail, visit),
        })
    }

    fn spread(
        &mut self,
        list: &Word,
        reject: Block,
        visit: &mut dyn FnMut(&mut Self, &[Word]) -> Generated<()>,
    ) -> Generated<()> {
        let length = self.length(list)?;
        let body = &mut |this: &mut Self, index: Word, _| {
            let words = this
                .item(list, index.ir)
                .and_then(|tuple| this.fields_of(tuple))?;
            this.admit(words, reject)
                .and_then(|words| visit(this, &words))
                .map(|()| true)
        };
        self.indices(&length, body).map(drop)
    }

    /// Gives each legal move of a rule, and its score, to `visit`.
    pub(super) fn rule(&mut self, rule: &Rule, visit: Visit<'_, 'a>) -> Generated<()> {
        let body = &mut |this: &mut Self, _| {
            let mut targets = Vec::new();
            let reject = this.code.create_block();
            let top = this.code.use_var(this.stack);
            for part in &rule.parts {
                targets.push(match part {
                    Part::Fields(fields) => Target::Fields(
                        fields
                            .iter()
                            .map(|field| this.on_stack(field))
                            .collect::<Generated<_>>()?,
                    ),
                    Part::Tuple(tuple) => {
                        Target::Fields(this.expr(tuple).and_then(|tuple| this.fields_of(tuple))?)
                    }
                    Part::Spread(list) => {
                        let list = this.expr(list)?;
                        if this.rules.fields.len() > 1 {
                            // A tuple of the wrong length is an error even after a part that is no position.
                            let length = this.length(&list)?;
                            this.indices(&length, &mut |this, index, _| {
                                this.item(&list, index.ir)
                                    .and_then(|tuple| this.fields_of(tuple))
                                    .map(|_| true)
                            })?;
                        }
                        Target::Spread(list)
                    }
                });
            }
            for target in &mut targets {
                match target {
                    Target::Fields(words) => *words = this.admit(std::mem::take(words), reject)?,
                    Target::Spread(list) => this.spread(list, reject, &mut |_, _| Ok(()))?,
                }
            }
            let score = if let Some(score) = &rule.score {
                this.int(score)?
            } else {
                this.number(0)
            };
            visit(this, &targets, score)?;
            this.jump(reject, reject);
            this.code.def_var(this.stack, top);
            Ok(true)
        };
        self.clauses(&rule.clauses, body).map(drop)
    }
}

pub(super) fn field_type(kind: FieldKind) -> Type {
    match kind {
        FieldKind::Number => Type::Int,
        FieldKind::Text => Type::Text,
        FieldKind::List | FieldKind::Bag => Type::Int.list(),
        _ if kind.has_text() => Type::Text.list(),
        _ => Type::Int.list().list(),
    }
}
