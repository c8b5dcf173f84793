//! The losing positions of dynamic Nim, where a take of t limits the next take to f(t).
//!
//! The message `argument-dynamic-nim` is the proof.

use std::sync::{Mutex, PoisonError};

use crate::budget::Budget;
use crate::form::NextLimit;
use crate::message::say;
use crate::pattern::{
    Input, Instance, Law, LawWords, Phrase, Procedure, Recipe, Scope, Statement, Subject,
};
use crate::proof::{Argument, Proved, Way};
use crate::rules::{Cmp, Evaluator, Expr, Game, Kind, Value};

/// The fuel for finding one base, and its bytes.
const BASE_FUEL: u64 = 20;
const BASE_BYTES: usize = 16;

/// The bases that have been found so far.
struct Bases {
    found: Vec<i64>,
    /// The least base that may be added to the last to give the next. Past the end if none may.
    addend: usize,
}

/// The theorem holds for heaps of any size, but the bases are worked out in machine words.
struct DynamicNim {
    shape: NextLimit,
    bases: Mutex<Bases>,
}

impl DynamicNim {
    /// Finds every base up to a size.
    fn extend(&self, bases: &mut Bases, size: i64, evaluator: &mut Evaluator<'_>) -> Option<()> {
        while let (Some(&addend), Some(&last)) = (bases.found.get(bases.addend), bases.found.last())
        {
            if addend > size - last {
                break;
            }
            let mut fields = [Value::Int(0), Value::Int(0)];
            fields[self.shape.heap] = addend.into();
            evaluator.enter(&fields);
            if evaluator.eval(&self.shape.next).ok()? >= Value::Int(last) {
                bases.found.push(last + addend);
            } else {
                bases.addend += 1;
            }
            evaluator.budget.spend(BASE_FUEL).ok()?;
            evaluator.budget.fits(BASE_BYTES * bases.found.len()).ok()?;
        }
        Some(())
    }

    /// The least take that wins from a heap that is not empty.
    fn least_take(&self, mut heap: i64, evaluator: &mut Evaluator<'_>) -> Option<i64> {
        let mut bases = self.bases.lock().unwrap_or_else(PoisonError::into_inner);
        self.extend(&mut bases, heap, evaluator)?;
        loop {
            let base = bases.found[bases.found.partition_point(|&base| base <= heap) - 1];
            heap %= base;
            if heap == 0 {
                return Some(base);
            }
        }
    }

    fn heap(&self, instance: &Instance) -> Option<i64> {
        instance.position()?.0[self.shape.heap].as_i64()
    }
}

impl Procedure for DynamicNim {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let heap = self.heap(instance)?;
        if heap == 0 {
            return Some(true.into());
        }
        let take = self.least_take(heap, &mut instance.evaluator(budget))?;
        let limit = instance.evaluate(&self.shape.limit, budget)?;
        Some((limit < Value::Int(take)).into())
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        LawWords::DynamicNim {
            name: Phrase::of_input(game, Input::Field(self.shape.heap)),
            limit: Phrase::of(game, &self.shape.limit),
        }
    }

    fn recipe(&self, _: &Game) -> Option<Recipe> {
        let heap = Expr::from(Kind::Field(self.shape.heap));
        let next = self.shape.next.reading(self.shape.heap, "take");
        let take = Expr::routine("least_take", [heap.clone(), next]);
        let is_out_of_reach = self.shape.limit.clone().compare(Cmp::Lt, take);
        Some(Recipe::Formula(
            heap.compare(Cmp::Eq, 0).or(is_out_of_reach),
        ))
    }

    /// The heap that the least winning take leaves.
    fn hints(&self, instance: &Instance, _: &Value, budget: &Budget) -> Vec<Value> {
        let left = || {
            let heap = self.heap(instance).filter(|&heap| heap > 0)?;
            let take = self.least_take(heap, &mut instance.evaluator(budget))?;
            Some(Value::Int(heap - take))
        };
        Vec::from_iter(left())
    }
}

/// The losing positions, if the theorem applies to the rules.
pub(crate) fn dynamic_nim(game: &Game, _: &Budget) -> Vec<Proved> {
    let Some(shape) = NextLimit::of(game) else {
        return Vec::new();
    };
    let bases = Mutex::new(Bases {
        found: vec![1],
        addend: 0,
    });
    let statement = Statement {
        subject: Subject::Losing,
        law: Law::of_procedure(DynamicNim { shape, bases }),
        scope: Scope::of(game),
    };
    let argument = Argument::Told {
        way: Way::DynamicNim,
        text: || say!("argument-dynamic-nim"),
    };
    vec![Proved::new(statement, argument)]
}
