//! The Grundy values of Maximum Nim, where a move takes 1 to f(n) tokens and f grows by 0 or 1 at a time.
//!
//! The message `argument-maximum-nim` is the proof.

use crate::budget::Budget;
use crate::form::TakeLimit;
use crate::message::say;
use crate::pattern::{
    Input, Instance, Law, LawWords, Phrase, Procedure, Recipe, Scope, Statement, Subject,
};
use crate::proof::{Argument, Proved, Way};
use crate::rules::{Expr, Game, Kind, Op, Value};

/// f as a function of the heap alone.
struct Curve<'a> {
    limit: &'a TakeLimit,
    fields: Vec<i64>,
    budget: &'a Budget,
    steps: u32,
}

impl<'a> Curve<'a> {
    /// The work of finding f at one heap.
    const FUEL: u64 = 30;

    fn new(limit: &'a TakeLimit, fields: Vec<i64>, budget: &'a Budget) -> (i64, Curve<'a>) {
        (
            fields[limit.axis],
            Curve {
                limit,
                fields,
                budget,
                steps: 0,
            },
        )
    }

    fn at(&mut self, heap: i64) -> Option<i64> {
        self.fields[self.limit.axis] = heap;
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(1 << 8) {
            self.budget.spend(Curve::FUEL << 8).ok()?;
        }
        self.limit.at(&self.fields)
    }

    /// How many steps of `stride` from `heap`, up to `most`, keep f at `level`.
    fn flat_steps(&mut self, heap: i64, stride: i64, most: i64, level: i64) -> Option<i64> {
        let mut steps = 0;
        let mut leap = 1_i64;
        let mut is_rising = true;
        while leap > 0 {
            let fits = leap <= most - steps && self.at(heap + (steps + leap) * stride)? == level;
            if fits {
                steps += leap;
            }
            is_rising = is_rising && fits;
            leap = if is_rising {
                leap.saturating_mul(2)
            } else {
                leap / 2
            };
        }
        Some(steps)
    }

    /// Where f is level, the values repeat, so the recurrence crosses that stretch at once.
    fn value(&mut self, mut heap: i64) -> Option<i64> {
        loop {
            let most = self.at(heap)?;
            if most == 0 {
                return Some(0);
            }
            heap -=
                self.flat_steps(heap, -most - 1, heap / most.checked_add(1)?, most)? * (most + 1);
            if self.at(heap - 1)? < most {
                return Some(most);
            }
            heap -= most + 1;
        }
    }

    /// The least heap of `low..=high` that passes a test which every larger heap passes too, or else `high`.
    fn least(
        &mut self,
        mut low: i64,
        mut high: i64,
        passes: impl Fn(i64, i64) -> bool,
    ) -> Option<i64> {
        let mut leap = 0_i64;
        while low < high {
            let heap = low + leap.min((high - low) / 2);
            if passes(heap, self.at(heap)?) {
                high = heap
            } else {
                low = heap + 1
            }
            leap = leap.saturating_mul(2).max(1);
        }
        Some(low)
    }

    /// The option of `heap` that has a value below its own. The recurrence is run forward from the value's first heap.
    fn option(&mut self, heap: i64, value: i64) -> Option<i64> {
        let mut last = self.least(0, heap, |_, most| most >= value)?;
        let lowest = heap - self.at(heap)?;
        while last < lowest {
            let most = self.at(last)?;
            last += self.flat_steps(last, most + 1, (heap - last) / (most + 1), most)? * (most + 1);
            if last < lowest {
                last = self.least(last + most + 1, heap, |next, most| next - most > last)?;
            }
        }
        Some(last)
    }
}

/// The theorem holds for heaps of any size, but its values are worked out only where the fields fit
/// a machine word.
struct MaximumNim {
    limit: TakeLimit,
    has_one_field: bool,
}

impl Procedure for MaximumNim {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let (heap, mut curve) = Curve::new(&self.limit, instance.position()?.numbers()?, budget);
        curve.value(heap).map(Value::Int)
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        let name = Phrase::of_input(game, Input::Field(self.limit.axis));
        match self.limit.is_whole_heap() {
            true => LawWords::GrundyIs { value: name },
            false => LawWords::MaximumNim { name },
        }
    }

    /// The heap that the move to a smaller Grundy value leaves.
    fn hints(&self, instance: &Instance, wanted: &Value, budget: &Budget) -> Vec<Value> {
        let option = || {
            let (heap, mut curve) =
                Curve::new(&self.limit, instance.position()?.numbers()?, budget);
            curve.option(heap, wanted.as_i64()?).map(Value::Int)
        };
        Vec::from_iter(option())
    }

    /// There is one only where each step of the recurrence removes a good share of the heap.
    fn recipe(&self, _: &Game) -> Option<Recipe> {
        if !self.has_one_field || self.limit.at(&[1 << 60])? <= 1 << 53 {
            return None;
        }
        let most = |heap: &str| self.limit.expr().reading(0, heap);
        let arguments = [Kind::Field(0).into(), most("heap"), most("smaller")];
        Some(Recipe::Formula(Expr::routine("maximum_nim", arguments)))
    }
}

/// The Grundy value as a formula, where the limit is a constant. A param of that value is named.
fn closed_form(game: &Game, limit: &TakeLimit) -> Option<Expr> {
    let most = Value::Int(limit.constant()?);
    let modulus = match game.params.iter().position(|param| *param == most) {
        Some(index) => Expr::from(Kind::Param(index)).binary(Op::Add, 1),
        None => most.plus(&1.into()).into(),
    };
    Some(Expr::from(Kind::Field(limit.axis)).binary(Op::Mod, modulus))
}

/// The Grundy values, if the theorem applies to the rules.
pub(crate) fn maximum_nim(game: &Game, _: &Budget) -> Vec<Proved> {
    let Some(limit) = TakeLimit::of(game) else {
        return Vec::new();
    };
    let law = match closed_form(game, &limit) {
        Some(formula) => Law::of_formula(formula),
        None => Law::of_procedure(MaximumNim {
            limit,
            has_one_field: game.fields().count() == 1,
        }),
    };
    let statement = Statement {
        subject: Subject::Grundy,
        law,
        scope: Scope::of(game),
    };
    vec![Proved::new(
        statement,
        Argument::Told {
            way: Way::MaximumNim,
            text: || say!("argument-maximum-nim"),
        },
    )]
}
