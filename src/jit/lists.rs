//! Code for lists, strings and the built-in functions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::builder::{Builder, Generated, Word};
use super::runtime::{self, Action, Helper, Type};
use super::sieve;
use crate::jit::Declined;
use crate::rules::{Builtin, Clause, Expr, Kind, Op};

fn from_end(index: &Expr) -> bool {
    matches!(index.kind, Kind::FromEnd(_))
}

impl Type {
    fn item(&self) -> Generated<Type> {
        match self {
            Type::Text => Ok(Type::Text),
            Type::List(item) if **item == Type::Nothing => Err(Declined::AlwaysEmpty),
            Type::List(item) => Ok(Type::clone(item)),
            _ => Err(Declined::IntegerForList),
        }
    }
}

impl Builder<'_> {
    pub(super) fn length(&mut self, list: &Word) -> Generated<Word> {
        if list.of == Type::Int {
            return Err(Declined::IntegerForList);
        }
        Ok(Word::int(self.load(list.ir, 0), 0, 1 << 25))
    }

    /// The index counted from the start, which may be out of range on either side.
    fn bound(&mut self, list: &Word, index: &Expr) -> Generated<Word> {
        let word = self.int(index)?;
        let length = self.length(list)?;
        if !from_end(index) {
            return Ok(self.at_least(&word, 0, self.bail));
        }
        let negative = self.test(word.ir, IntCC::SignedLessThan, 0);
        let wrapped = self.code.ins().iadd(word.ir, length.ir);
        Ok(Word::any(
            self.code.ins().select(negative, wrapped, word.ir),
            Type::Int,
        ))
    }

    /// The index counted from the start, and in range.
    pub(super) fn place(&mut self, list: &Word, index: &Expr) -> Generated<ir::Value> {
        let place = self.bound(list, index)?.ir;
        let length = self.length(list)?.ir;
        let outside = self
            .code
            .ins()
            .icmp(IntCC::UnsignedGreaterThanOrEqual, place, length);
        self.leave_if(outside, self.bail);
        Ok(place)
    }

    /// The item at an index that is in range.
    pub(super) fn item(&mut self, list: &Word, index: ir::Value) -> Generated<Word> {
        let at = self.code.ins().iadd(list.ir, index);
        let word = self.load(at, 1);
        let of = list.of.item()?;
        let ir = if list.of == Type::Text {
            self.call(runtime::letter, &[word])
        } else {
            word
        };
        Ok(Word { ir, of, ..*list })
    }

    pub(super) fn slice(&mut self, list: &Expr, bounds: &[Option<Expr>; 3]) -> Generated<Word> {
        let list = self.expr(list)?;
        self.length(&list)?;
        if let [None, None, Some(step)] = bounds
            && step.number() == Some(-1)
        {
            return Ok(Word {
                ir: self.call(runtime::reversed, &[list.ir]),
                ..list
            });
        }
        if bounds[2].is_some() {
            let mut arguments = vec![list.clone()];
            for bound in bounds.iter().flatten() {
                arguments.push(self.int(bound)?);
            }
            let action = Action::Slice(bounds.each_ref().map(|bound| bound.as_ref().map(from_end)));
            return Ok(self.delegate(action, &arguments, list.of));
        }
        let mut ends = [self.number(0), self.number(i64::MAX)];
        let zero = ends[0].clone();
        for (end, bound) in ends.iter_mut().zip(bounds) {
            if let Some(bound) = bound {
                let place = self.bound(&list, bound)?;
                *end = self.extreme(Builtin::Max, &place, &zero);
            }
        }
        Ok(Word {
            ir: self.call(runtime::slice, &[list.ir, ends[0].ir, ends[1].ir]),
            ..list
        })
    }

    /// Pushes the items of a comprehension on the stack. Gives a word with their type and least value.
    fn push_items(&mut self, item: &Expr, clauses: &[Clause]) -> Generated<Word> {
        let start = self.code.use_var(self.stack);
        let mut of = Type::Nothing;
        let mut least = i64::MIN;
        self.clauses(clauses, &mut |this, _| {
            let word = this.expr(item)?;
            this.push(&word);
            of = word.of;
            least = word.low;
            // An item that is itself a list must outlive its turn of the loop.
            Ok(of == Type::Int)
        })?;
        Ok(Word {
            low: least,
            ..Word::any(start, of.list())
        })
    }

    pub(super) fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> Generated<Word> {
        let items = self.push_items(item, clauses)?;
        let end = self.code.use_var(self.stack);
        self.code.def_var(self.stack, items.ir);
        Ok(Word {
            ir: self.call(runtime::collect, &[items.ir, end]),
            ..items
        })
    }

    /// The value of an expression. A comprehension is left on the stack, which spares a copy; the caller pops it.
    pub(super) fn on_stack(&mut self, expr: &Expr) -> Generated<Word> {
        let Kind::Each { item, clauses, .. } = &expr.kind else {
            return self.expr(expr);
        };
        let zero = self.number(0);
        let list = self.push(&zero);
        let items = self.push_items(item, clauses)?;
        let end = self.code.use_var(self.stack);
        let length = self.code.ins().isub(end, items.ir);
        self.store(list, length);
        Ok(Word { ir: list, ..items })
    }

    /// Folds the integers of a list or comprehension into one, without building it.
    fn fold(&mut self, builtin: Builtin, list: &Expr) -> Generated<Word> {
        let start = match builtin {
            Builtin::Min => i64::MAX,
            Builtin::Max => i64::MIN,
            _ => (builtin == Builtin::All).into(),
        };
        let first = self.number(start).ir;
        let done = self.code.create_block();
        let total = self.variable(first);
        let may_stop = !matches!(list.kind, Kind::Each { bare: false, .. });
        self.items(list, &mut |this, item| {
            let so_far = Word::any(this.code.use_var(total), Type::Int);
            let next = if let Builtin::Any | Builtin::All = builtin {
                let size = this.size(&item);
                let settled = this.number(1 - start).ir;
                let settles = this.test(
                    size,
                    if start == 0 {
                        IntCC::NotEqual
                    } else {
                        IntCC::Equal
                    },
                    0,
                );
                this.code.ins().select(settles, settled, so_far.ir)
            } else {
                this.integer(&item)?;
                match builtin {
                    Builtin::Sum => this.arithmetic(Op::Add, &so_far, &item).ir,
                    Builtin::Xor => this.arithmetic(Op::Xor, &so_far, &item).ir,
                    Builtin::Gcd => this.call(runtime::gcd, &[so_far.ir, item.ir]),
                    _ => this.extreme(builtin, &so_far, &item).ir,
                }
            };
            this.code.def_var(total, next);
            if may_stop && matches!(builtin, Builtin::Any | Builtin::All) {
                this.leave_when(next, IntCC::NotEqual, start, done);
            }
            Ok(())
        })?;
        self.jump(done, done);
        let result = self.code.use_var(total);
        if let Builtin::Min | Builtin::Max = builtin {
            // The list may have been empty.
            self.leave_when(result, IntCC::Equal, start, self.bail);
        }
        Ok(Word::any(result, Type::Int))
    }

    fn sieved(&mut self, builtin: Builtin, number: &Word) -> Generated<Word> {
        self.integer(number)?;
        self.pool.sieved.push(builtin);
        let (helper, least): (Helper, i64) = match builtin {
            Builtin::IsPrime => {
                return Ok(Word::int(self.call(sieve::is_prime, &[number.ir]), 0, 1));
            }
            Builtin::Divisors => (sieve::divisors, 1),
            Builtin::Factors => (sieve::factors, 2),
            _ => (sieve::primes_up_to, 2),
        };
        Ok(Word {
            ir: self.call(helper, &[number.ir]),
            of: Type::Int.list(),
            low: least,
            high: number.high.max(least),
        })
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Generated<Word> {
        use Builtin::*;
        if let (Min | Max | Sum | Xor | Gcd | Any | All, [list]) = (builtin, arguments) {
            return self.fold(builtin, list);
        }
        if let (Put | Drop, [list, index, item @ ..]) = (builtin, arguments) {
            let list = self.expr(list)?;
            let place = self.place(&list, index)?;
            let Some(item) = self.exprs(item)?.pop() else {
                return Ok(Word {
                    ir: self.call(runtime::remove, &[list.ir, place]),
                    ..list
                });
            };
            if list.of == Type::Text {
                return Ok(self.delegate(
                    Action::Call(Put, false),
                    &[list, Word::any(place, Type::Int), item],
                    Type::Text,
                ));
            }
            return Ok(Word::any(
                self.call(runtime::put, &[list.ir, place, item.ir]),
                list.of.join(&item.of.list())?,
            ));
        }
        let words = self.exprs(arguments)?;
        let first = words.first().ok_or(Declined::NoArguments)?;
        let all_ints = words.iter().all(|w| w.of == Type::Int);
        let of = match builtin {
            Min | Max if all_ints => {
                return Ok(words[1..]
                    .iter()
                    .fold(first.clone(), |a, b| self.extreme(builtin, &a, b)));
            }
            Gcd if all_ints && words.len() == 2 => {
                return Ok(Word::int(
                    self.call(runtime::gcd, &[first.ir, words[1].ir]),
                    0,
                    i64::MAX,
                ));
            }
            Abs | Isqrt | Popcount | Ctz | BitLength => return self.unary(builtin, first),
            IsPrime | Divisors | Factors | Primes => return self.sieved(builtin, first),
            Len => return self.length(first),
            Reversed if matches!(first.of, Type::List(_)) => {
                return Ok(Word {
                    ir: self.call(runtime::reversed, &[first.ir]),
                    ..first.clone()
                });
            }
            Sorted if first.of == Type::Int.list() => {
                return self.sorted(first);
            }
            Gcd | Lcm | Xor | Count => Type::Int,
            Min | Max => words
                .iter()
                .try_fold(Type::Nothing, |all, word| all.join(&word.of))?,
            Sum => words[1].of.join(&first.of.item()?)?,
            Sorted | Reversed => first.of.item()?.list(),
            Enumerate => first.of.item()?.join(&Type::Int)?.list().list(),
            Zip => words
                .iter()
                .try_fold(Type::Nothing, |all, word| all.join(&word.of.item()?))?
                .list()
                .list(),
            Digits | Indices => Type::Int.list(),
            Subsets => first.of.item()?.list().list(),
            Product => first.of.item()?.item()?.list().list(),
            Join => Type::Text,
            _ => {
                return Err(Declined::Builtin {
                    name: builtin.name(),
                });
            }
        };
        Ok(self.delegate(Action::Call(builtin, false), &words, of))
    }
}
