//! Misère games whose every position is tame, so that the Grundy values of normal play serve.

use crate::budget::Budget;
use crate::pattern::{
    Example, Guess, Instance, Law, LawWords, Procedure, Recipe, Statement, Subject,
};
use crate::rules::{Cmp, Expr, Game, Kind, Position, Template, Value};
use crate::value::{GameValue, Tame};

/// Which positions of Grundy value 0 or 1 swap their outcome in misère play.
enum Swapping {
    All,
    Only(Vec<Position>),
}

struct Tamed {
    normal: Statement,
    swapping: Swapping,
}

impl Procedure for Tamed {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let nimber = self.normal.law.at(instance, budget)?;
        let swaps = match &self.swapping {
            Swapping::All => nimber <= Value::Int(1),
            Swapping::Only(positions) => positions.contains(instance.position()?),
        };
        Some(Tame { nimber, swaps }.number())
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        LawWords::Tame {
            normal: self.normal.law_words(game).into(),
        }
    }

    fn recipe(&self, game: &Game) -> Option<Recipe> {
        let nimber = self.normal.recipe(game)?.into_formula()?;
        let swaps = match &self.swapping {
            Swapping::All => nimber.clone().compare(Cmp::Le, 1),
            Swapping::Only(positions) => {
                let is_here = |position: &Position| {
                    let fields = position.0.iter().enumerate();
                    let equal = |(field, value): (usize, &Value)| {
                        Expr::from(Kind::Field(field)).compare(Cmp::Eq, value.clone())
                    };
                    fields.map(equal).reduce(Expr::and)
                };
                let tests = positions.iter().filter_map(is_here);
                tests.reduce(Expr::or).unwrap_or(0.into())
            }
        };
        Some(Recipe::Formula(
            Template::new("2 * A + B").fill(&[nimber, swaps]),
        ))
    }

    fn hints(&self, instance: &Instance, wanted: &Value, budget: &Budget) -> Vec<Value> {
        let Some(Tame { nimber, .. }) = Tame::from_number(wanted.clone()) else {
            return Vec::new();
        };
        let mut hints = self.normal.law.hints(instance, &nimber, budget);
        if let Law::Periodic(periodic) = &self.normal.law {
            hints.extend(periodic.hints(&nimber));
        }
        hints.push(nimber);
        hints
    }

    fn terms(&self, instance: &Instance, budget: &Budget) -> Vec<Value> {
        crate::pattern::steer::terms(&self.normal.law, instance, budget)
    }

    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        self.normal.law.is_in_doubt(instance, budget)
    }
}

/// The guess, from the law of normal play and the first tame values: either every position of
/// value 0 or 1 swaps, or only those that were seen to.
pub(crate) fn tame(normal: &Statement, shown: &[Example]) -> Guess {
    let low = || shown.iter().filter(|example| example.value < 4);
    let swaps = |example: &&Example| example.value % 2 == 1;
    let listed: Vec<Position> = low()
        .filter(swaps)
        .map(|example| example.instance.parts[0].clone())
        .collect();
    let (swapping, bits) = match listed.len() {
        count if count == low().count() => (Swapping::All, 2.0),
        count => (Swapping::Only(listed), 2.0 + 6.0 * count as f64),
    };
    let law = Law::of_procedure(Tamed {
        normal: normal.clone(),
        swapping,
    });
    Guess {
        statement: Statement {
            subject: Subject::Tame,
            law,
            scope: normal.scope.clone(),
        },
        bits,
    }
}
