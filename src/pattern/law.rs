//! Statements: what a law gives for each instance in a scope.

use std::sync::Arc;

use super::words::LawWords;
use super::{Automatic, Extent, Instance, Period, Periodic, Recipe, Scope};
use crate::budget::Budget;
use crate::rules::{Cmp, Expr, Fact, Game, Kind, Position, Rules, Step, Value};
use crate::value::GameValue;

/// What a law gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// 1 where the player to move loses, and 0 where that player wins.
    Losing,
    /// In a game with draws: 1 for a win, 0 for a draw and -1 for a loss.
    Outcome,
    Grundy,
    /// In misère play, a [`crate::value::Tame`] as its number.
    Tame,
    Score,
    /// The sign of the score.
    Lead,
}

impl Subject {
    /// What tells who wins one position.
    pub(crate) fn of_outcomes(rules: &Rules) -> Subject {
        if rules.scores() {
            Subject::Score
        } else {
            Subject::Losing
        }
    }

    /// Those that are reported of a game.
    pub(crate) fn all_of(rules: &Rules) -> Vec<Subject> {
        let values = rules.has_grundy().then_some(Subject::Grundy);
        values
            .into_iter()
            .chain([Subject::of_outcomes(rules)])
            .collect()
    }

    /// What a law gives for an example. Those of a scoring game hold the score itself, and those
    /// of any other outcome what `Losing` gives, or [`DRAWN`].
    pub(crate) fn label(self, value: i64) -> i64 {
        match (self, value) {
            (Subject::Lead, _) => value.signum(),
            (Subject::Outcome, DRAWN) => 0,
            (Subject::Outcome, is_lost) => 1 - 2 * is_lost,
            _ => value,
        }
    }
}

/// The value of an example that is a draw. No law of the losing positions gives it.
pub(crate) const DRAWN: i64 = 2;

/// Runs code that is generic in the kind of value of a subject.
macro_rules! with_kind {
    ($subject:expr, $function:ident($($argument:expr),* $(,)?)) => {
        match $subject {
            $crate::pattern::Subject::Losing => $function::<$crate::exact::Outcome>($($argument),*),
            $crate::pattern::Subject::Outcome => $function::<$crate::value::Signum>($($argument),*),
            $crate::pattern::Subject::Grundy => $function::<$crate::value::Nimber>($($argument),*),
            $crate::pattern::Subject::Tame => $function::<$crate::value::Tame>($($argument),*),
            $crate::pattern::Subject::Score | $crate::pattern::Subject::Lead => {
                $function::<$crate::value::Score>($($argument),*)
            }
        }
    };
}
pub(crate) use with_kind;

/// A law that is computed by code of its own.
pub(crate) trait Procedure: Send + Sync {
    /// `None` where it has no value, or the budget does not suffice.
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value>;

    fn words(&self, game: &Game, subject: Subject) -> LawWords;

    /// The same law as an expression of the rule language.
    fn formula(&self, _game: &Game) -> Option<Expr> {
        None
    }

    /// The same law, for a program.
    fn recipe(&self, game: &Game) -> Option<Recipe> {
        self.formula(game).map(Recipe::Formula)
    }

    /// Numbers, or whole lists, that a move to the wanted value is likely to leave.
    fn hints(&self, _instance: &Instance, _wanted: &Value, _budget: &Budget) -> Vec<Value> {
        Vec::new()
    }

    /// The numbers that it works out on the way, from which a move may be found.
    fn terms(&self, _instance: &Instance, _budget: &Budget) -> Vec<Value> {
        Vec::new()
    }

    /// A best move and its part, where the law is a way of playing.
    fn best_move(&self, _instance: &Instance, _budget: &Budget) -> Option<(usize, Step)> {
        None
    }

    /// Whether its examples leave the value at this instance open, though it gives one.
    fn is_in_doubt(&self, _instance: &Instance, _budget: &Budget) -> bool {
        false
    }
}

#[derive(Clone)]
pub(crate) enum Law {
    Formula(Arc<Expr>),
    Periodic(Arc<Periodic>),
    Automatic(Arc<Automatic>),
    Procedure(Arc<dyn Procedure>),
}

/// A claim about a game. Whether it is true is another matter: see `Conjecture` and `Proved`.
#[derive(Clone)]
pub(crate) struct Statement {
    pub(crate) subject: Subject,
    pub(crate) law: Law,
    pub(crate) scope: Scope,
}

/// Where a law of Grundy values gives 0.
struct Zeros(Statement);

impl Procedure for Zeros {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        Some((!self.0.law.at(instance, budget)?.is_true()).into())
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        LawWords::Zeros
    }

    fn recipe(&self, game: &Game) -> Option<Recipe> {
        let values = self.0.recipe(game)?.into_formula()?;
        Some(Recipe::Formula(values.compare(Cmp::Eq, 0)))
    }

    fn hints(&self, instance: &Instance, _: &Value, budget: &Budget) -> Vec<Value> {
        self.0.law.hints(instance, &0.into(), budget)
    }

    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        self.0.law.is_in_doubt(instance, budget)
    }
}

impl Law {
    pub(crate) fn of_formula(expr: Expr) -> Law {
        Law::Formula(Arc::new(expr))
    }

    pub(crate) fn of_procedure(procedure: impl Procedure + 'static) -> Law {
        Law::Procedure(Arc::new(procedure))
    }

    pub(crate) fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        match self {
            Law::Formula(expr) => instance.evaluate(expr, budget),
            Law::Periodic(periodic) => periodic.at(instance),
            Law::Automatic(automatic) => automatic.at(instance, budget),
            Law::Procedure(procedure) => procedure.at(instance, budget),
        }
    }

    pub(crate) fn hints(&self, instance: &Instance, wanted: &Value, budget: &Budget) -> Vec<Value> {
        match self {
            Law::Formula(_) | Law::Periodic(_) => Vec::new(),
            Law::Automatic(automatic) => automatic.hints(instance, wanted),
            Law::Procedure(procedure) => procedure.hints(instance, wanted, budget),
        }
    }

    pub(crate) fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        matches!(self, Law::Procedure(procedure) if procedure.is_in_doubt(instance, budget))
    }
}

impl Statement {
    /// A formula for every position of the game.
    pub(crate) fn of_formula(game: &Game, subject: Subject, expr: Expr) -> Statement {
        Statement {
            subject,
            law: Law::of_formula(expr),
            scope: Scope::of(game),
        }
    }

    /// What the law gives; `None` outside the scope.
    pub(crate) fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        self.at_within(&self.scope, instance, budget)
    }

    fn at_within(&self, scope: &Scope, instance: &Instance, budget: &Budget) -> Option<Value> {
        // The scope may read all of a long param, and counts no fuel for that.
        if instance.param_items() > 100 {
            budget.check().ok()?;
        }
        if !scope.covers(instance) {
            return None;
        }
        let number = self.law.at(instance, budget)?;
        match self.subject {
            Subject::Losing => Some(number.is_true().into()),
            _ => number.is_integer().then_some(number),
        }
    }

    /// The value of any sum: from the law itself, or by adding what it gives for the parts.
    pub(crate) fn value<V: GameValue>(&self, instance: &Instance, budget: &Budget) -> Option<V> {
        if self.scope.extent == Extent::Sum || instance.parts.len() == 1 || instance.is_unbuilt() {
            return V::from_number(self.at(instance, budget)?);
        }
        let scope = self.scope.of_parts(instance);
        if let (Law::Formula(expr), Some(scope), Subject::Grundy) =
            (&self.law, &scope, self.subject)
            && scope.is_total(&instance.game)
        {
            let mut evaluator = instance.evaluator(budget);
            let part = |part: &Position| {
                evaluator.enter(&part.0);
                V::from_number(evaluator.eval(expr).ok().filter(Value::is_integer)?)
            };
            let parts = instance.parts.iter().map(part).collect::<Option<_>>()?;
            return V::sum(parts, instance.game.rules());
        }
        let part =
            |part: Instance| V::from_number(self.at_within(scope.as_ref()?, &part, budget)?);
        let parts = instance.each_part().map(part).collect::<Option<_>>()?;
        V::sum(parts, instance.game.rules())
    }

    /// Whether the two are copies of one statement.
    pub(crate) fn is_same(&self, other: &Statement) -> bool {
        let address = |law: &Law| match law {
            Law::Formula(law) => Arc::as_ptr(law).addr(),
            Law::Periodic(law) => Arc::as_ptr(law).addr(),
            Law::Automatic(law) => Arc::as_ptr(law).addr(),
            Law::Procedure(law) => Arc::as_ptr(law).addr(),
        };
        address(&self.law) == address(&other.law)
    }

    /// Whether they are also about the same params.
    pub(crate) fn is_same_claim(&self, other: &Statement) -> bool {
        self.is_same(other) && self.scope.params == other.scope.params
    }

    /// Its period, if the law is one sequence that repeats.
    pub(crate) fn period(&self) -> Option<&Period> {
        match &self.law {
            Law::Periodic(periodic) => periodic.only(),
            _ => None,
        }
    }

    /// Whether it should have a value throughout its scope, as a table need not.
    pub(super) fn is_formula(&self) -> bool {
        matches!(self.law, Law::Formula(_))
    }

    /// The law as an expression that can be printed.
    pub(crate) fn formula(&self, game: &Game) -> Option<Expr> {
        let expr = match &self.law {
            Law::Formula(expr) => Expr::clone(expr),
            Law::Periodic(periodic) => periodic.formula(self.subject)?,
            Law::Automatic(_) => return None,
            Law::Procedure(procedure) => procedure.formula(game)?,
        };
        game.rules().can_print(&expr).then_some(expr)
    }

    /// The losing positions, from a statement of the Grundy values.
    pub(crate) fn zeros(&self, game: &Game) -> Statement {
        let periodic = match &self.law {
            Law::Periodic(periodic) => periodic.zeros(),
            _ => None,
        };
        let has_formula = !matches!(self.law, Law::Periodic(_));
        let law = match (periodic, self.formula(game).filter(|_| has_formula)) {
            (Some(periodic), _) => Law::Periodic(periodic),
            (_, Some(expr)) if expr.is_condition() => Law::of_formula(expr.compare_with_zero()),
            (_, Some(expr)) => Law::of_formula(expr.compare(Cmp::Eq, 0)),
            _ => Law::of_procedure(Zeros(self.clone())),
        };
        Statement {
            subject: Subject::Losing,
            law,
            scope: self.scope.clone(),
        }
    }

    /// What a claim such as `grundy == n % 4` or `loses == (a == b)` says, if it has such a form.
    pub(crate) fn of_claim(game: &Game, claim: &Expr) -> Option<Statement> {
        let Kind::Compare(comparisons, sides) = &claim.kind else {
            return None;
        };
        let (comparison, fact, expr) = match (&comparisons[..], &sides[..]) {
            (
                [comparison],
                [
                    Expr {
                        kind: Kind::Fact(fact),
                        ..
                    },
                    expr,
                ],
            )
            | (
                [comparison],
                [
                    expr,
                    Expr {
                        kind: Kind::Fact(fact),
                        ..
                    },
                ],
            ) => (comparison, fact, expr.clone()),
            _ => return None,
        };
        let (subject, expr) = match (fact, comparison) {
            _ if expr.reads_fact(|_| true) => return None,
            (Fact::Score, Cmp::Eq) if game.rules().scores() => (Subject::Score, expr),
            (Fact::Grundy, Cmp::Eq) => (Subject::Grundy, expr),
            _ if !expr.is_condition() => return None,
            (Fact::Loses, Cmp::Eq) | (Fact::Wins, Cmp::Ne) => (Subject::Losing, expr),
            (Fact::Loses, Cmp::Ne) | (Fact::Wins, Cmp::Eq) => {
                (Subject::Losing, expr.compare_with_zero())
            }
            _ => return None,
        };
        Some(Statement::of_formula(game, subject, expr))
    }
}

impl Expr {
    /// Where a condition is 0, said as plainly as its form allows.
    fn compare_with_zero(self) -> Expr {
        match self.kind {
            Kind::Binary(..) => self.compare(Cmp::Eq, 0),
            _ => self.negated(),
        }
    }
}
