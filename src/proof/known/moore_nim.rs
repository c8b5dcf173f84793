//! Moore's Nim, where a move lowers from 1 to K heaps.
//!
//! The message `argument-moore` is the proof.

use super::equivalence::KnownGame;
use crate::budget::Budget;
use crate::message::say;
use crate::pattern::{Input, Instance, Law, LawWords, Phrase, Procedure, Subject};
use crate::proof::{Proved, Way};
use crate::rules::{Expr, Game, Kind, Op, Template, Value};

const BIT_FUEL: u64 = 2;

struct Balanced {
    /// K.
    most: Expr,
}

impl Balanced {
    /// The heaps and K + 1, if they fit machine words.
    fn read(&self, instance: &Instance, budget: &Budget) -> Option<(Vec<i64>, usize)> {
        let heaps = instance.input(Input::Field(0))?;
        let heaps: Vec<i64> = heaps
            .items()
            .map(|own| own.as_i64())
            .collect::<Option<_>>()?;
        budget.spend(BIT_FUEL * 64 * heaps.len() as u64).ok()?;
        let most = usize::try_from(instance.evaluate(&self.most, budget)?.as_i64()?).ok()?;
        Some((heaps, most.checked_add(1)?))
    }

    fn expr(&self) -> Expr {
        let text =
            "not any(sum(x >> b & 1 for x in A) % (B + 1) for b in 0..bit_length(max(A + [0])))";
        Template::new(text).fill(&[Kind::Field(0).into(), self.most.clone()])
    }
}

impl Procedure for Balanced {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let Some((heaps, modulus)) = self.read(instance, budget) else {
            return instance.evaluate(&self.expr(), budget);
        };
        let ones = |bit: u32| heaps.iter().filter(|&&own| own >> bit & 1 == 1).count();
        Some((0..63).all(|bit| ones(bit).is_multiple_of(modulus)).into())
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        let modulus = self
            .most
            .number()
            .map_or(self.most.clone().binary(Op::Add, 1), |own| (own + 1).into());
        LawWords::Balanced {
            heaps: Phrase::of_input(game, Input::Field(0)),
            modulus: Phrase::of(game, &modulus),
        }
    }

    fn formula(&self, _: &Game) -> Option<Expr> {
        Some(self.expr())
    }

    /// The balanced heaps that the proof reaches, and what it takes from each.
    fn hints(&self, instance: &Instance, _: &Value, budget: &Budget) -> Vec<Value> {
        let Some((heaps, modulus)) = self.read(instance, budget) else {
            return Vec::new();
        };
        let left = crate::learn::balanced(&heaps, modulus);
        let taken = Value::from_iter(
            heaps
                .iter()
                .zip(&left)
                .map(|(before, after)| before - after),
        );
        vec![left.into(), taken]
    }
}

/// The losing positions, if the rules are those of Moore's Nim.
pub(crate) fn moore_nim(game: &Game, budget: &Budget) -> Vec<Proved> {
    let known = KnownGame {
        way: Way::MooreNim,
        argument: || say!("argument-moore"),
        relation: "len(B) == len(A) and all(0 <= y <= x for x, y in zip(A, B)) and 1 <= sum(y < x for x, y in zip(A, B)) <= C",
        least: 1,
        law: |most| Law::of_procedure(Balanced { most }),
    };
    let has_product =
        |expr: &Expr| matches!(expr.kind, Kind::Call(crate::rules::Builtin::Product, _));
    let may_apply = game.is_one_list() && game.rules().exprs().any(has_product);
    Vec::from_iter(may_apply.then(|| known.apply(game, budget)).flatten())
}
