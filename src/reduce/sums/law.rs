//! The law of a whole position, from a law of Grundy values for each kind of addend.

use std::sync::Arc;

use super::Decomposition;
use crate::budget::Budget;
use crate::pattern::{Instance, Law, LawWords, Procedure, Scope, Statement, Subject};
use crate::rules::{Expr, Game, Kind, Op, Value, operators};

struct SumOfLaws<D> {
    decomposition: Arc<D>,
    /// For each of the simpler games.
    laws: Vec<Statement>,
}

fn xor(a: &Value, b: &Value) -> Option<Value> {
    operators::binary(Op::Xor, a, b).ok()
}

impl<D: Decomposition> SumOfLaws<D> {
    /// Each addend, with its law.
    fn addends(&self, instance: &Instance) -> Option<Vec<(&Statement, Instance)>> {
        let games = self.decomposition.games();
        let addends = self.decomposition.addends(instance.position()?).into_iter();
        let paired = addends.map(|own| {
            let instance = Instance::of(&games[own.game], own.position);
            (&self.laws[own.game], instance)
        });
        Some(paired.collect())
    }
}

impl<D: Decomposition> Procedure for SumOfLaws<D> {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        self.addends(instance)?
            .iter()
            .try_fold(Value::Int(0), |sum, (law, addend)| {
                xor(&sum, &law.at(addend, budget)?)
            })
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        let laws = self.laws.iter().zip(self.decomposition.games());
        LawWords::SumOfLaws {
            reason: self.decomposition.reason(),
            laws: laws.map(|(law, game)| law.sentence(game)).collect(),
        }
    }

    fn formula(&self, _: &Game) -> Option<Expr> {
        // A `let` of a simpler game need not mean the same in this one.
        let names_let = |formula: &Expr| formula.has(&mut |kind| matches!(kind, Kind::Let(_)));
        let laws = self.laws.iter().zip(self.decomposition.games());
        let formulas = laws.map(|(law, game)| law.formula(game).filter(|own| !names_let(own)));
        self.decomposition.formula(formulas.collect::<Option<_>>()?)
    }

    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        self.addends(instance).is_some_and(|addends| {
            let is_in_doubt =
                |(law, addend): &(&Statement, Instance)| law.law.is_in_doubt(addend, budget);
            addends.iter().any(is_in_doubt)
        })
    }
}

/// It is true of every position if each of the laws is true of every position of its game.
pub(crate) fn sum_of_laws<D: Decomposition>(
    game: &Game,
    decomposition: Arc<D>,
    laws: Vec<Statement>,
) -> Statement {
    Statement {
        subject: Subject::Grundy,
        law: Law::of_procedure(SumOfLaws {
            decomposition,
            laws,
        }),
        scope: Scope::of(game),
    }
}
