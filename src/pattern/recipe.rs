//! Laws in the form in which a program can work them out.

use super::{Law, Statement};
use crate::rules::{Expr, Game, Kind};

pub(crate) enum Recipe {
    /// It may call the routines of `contest/emit/library`, by [`Expr::routine`].
    Formula(Expr),
    /// Play to the end, and always take the first move whose keys are greatest. For Left and for
    /// Right, and then for each rule, these are the keys. They may read [`Recipe::PLACE`].
    Playout([Vec<Vec<Expr>>; 2]),
}

impl Recipe {
    /// The number of a move among those of its position.
    pub(crate) const PLACE: &str = "place";
    /// As a routine: one field of every part.
    pub(crate) const PARTS: &str = "parts";

    pub(crate) fn into_formula(self) -> Option<Expr> {
        match self {
            Recipe::Formula(formula) => Some(formula),
            Recipe::Playout(_) => None,
        }
    }
}

impl Expr {
    pub(crate) fn routine(name: &str, arguments: impl Into<Vec<Expr>>) -> Expr {
        Kind::Name(name.to_owned(), Some(arguments.into())).into()
    }

    /// A variable of the routine that this expression is given to.
    pub(crate) fn of_routine(name: &str) -> Expr {
        Kind::Name(name.to_owned(), None).into()
    }

    /// The same, with a variable of a routine in place of a field.
    pub(crate) fn reading(&self, field: usize, name: &str) -> Expr {
        let mut expr = self.clone();
        expr.rewrite(&mut |own| {
            if own.is_field(field) {
                *own = Expr::of_routine(name);
            }
        });
        expr
    }
}

impl Statement {
    /// `None` where no program can be written for its law.
    pub(crate) fn recipe(&self, game: &Game) -> Option<Recipe> {
        match &self.law {
            Law::Formula(expr) => Some(Recipe::Formula(Expr::clone(expr))),
            Law::Periodic(periodic) => periodic.recipe(self.subject).map(Recipe::Formula),
            Law::Automatic(automatic) => automatic.recipe().map(Recipe::Formula),
            Law::Procedure(procedure) => procedure.recipe(game),
        }
    }
}
