//! What an induction sets out to show.

use crate::pattern::{Extent, Law, Scope, Statement, Subject};
use crate::proof::{Obstacle, domain};
use crate::rules::{Class, Cmp, Expr, Game, Value};

pub(super) struct Thesis {
    pub(super) game: Game,
    /// The params that are left unknown.
    pub(super) varied: Vec<usize>,
    pub(super) subject: Subject,
    pub(super) formula: Expr,
    /// The law as it was offered. It has the values of the formula.
    pub(super) law: Law,
    /// The formula, said of every instance.
    pub(super) everywhere: Statement,
}

/// The params that a scope leaves free, and that an unknown can stand for.
fn free_params(game: &Game, scope: &Scope) -> Vec<usize> {
    let is_free = |&param: &usize| {
        let value = &game.params[param];
        let is_flat = value.class() != Class::List
            || value
                .as_list()
                .is_some_and(|items| items.iter().all(Value::is_integer));
        scope.leaves_free(param) && is_flat
    };
    (0..game.params.len()).filter(is_free).collect()
}

impl Thesis {
    pub(super) fn of(game: &Game, statement: &Statement) -> Result<Thesis, Obstacle> {
        let rules = game.rules();
        let formula = statement.formula(game).ok_or(Obstacle::NoFormula);
        let (subject, formula, law) = match statement.subject {
            _ if statement.scope.is_opening() => return Err(Obstacle::AboutOpenings),
            _ if statement.scope.extent == Extent::Sum => return Err(Obstacle::AboutSums),
            Subject::Tame => return Err(Obstacle::AboutSums),
            Subject::Lead => return Err(Obstacle::OnlyLead),
            Subject::Grundy if !rules.has_grundy() => return Err(Obstacle::NoGrundy),
            Subject::Losing | Subject::Outcome if rules.scores() => return Err(Obstacle::OnlyLead),
            // Where play is shown to end, there is no draw.
            Subject::Outcome => {
                let is_lost = formula?.compare(Cmp::Eq, -1);
                (Subject::Losing, is_lost.clone(), Law::of_formula(is_lost))
            }
            subject => (subject, formula?, statement.law.clone()),
        };
        let varied = free_params(game, &statement.scope);
        Ok(Thesis {
            game: game.clone(),
            everywhere: Statement {
                subject,
                law: Law::of_formula(formula.clone()),
                scope: domain::scope(game, &varied, &[]),
            },
            varied,
            subject,
            formula,
            law,
        })
    }
}
