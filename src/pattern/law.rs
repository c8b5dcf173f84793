//! What a pattern says of each position.

use std::sync::Arc;

use super::enumerate::wrapped;
use super::{Automatic, Period};
use crate::rules::{Cmp, Evaluator, Expr, Expression, Fact, Game, Kind, Op, Position, Value};

/// What a pattern is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// 1 where the player to move loses, and 0 where that player wins.
    Losing,
    Grundy,
}

/// A law that has no formula.
pub(crate) trait Procedure: Send + Sync {
    fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Value>;

    /// The same as `def`s of the rule language, of which `f` takes the fields.
    fn definitions(&self) -> Option<String> {
        None
    }
}

#[derive(Clone)]
pub(crate) enum Law {
    Formula(Expression),
    Period(Arc<Period>),
    Automatic(Arc<Automatic>),
    Procedure(Arc<dyn Procedure>),
}

/// Gives numbers that a move to a wanted value is likely to leave, or whole lists of them.
pub(crate) type Hints = Arc<dyn Fn(&Game, &Position, &Value) -> Vec<Value> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Guess {
    pub(crate) subject: Subject,
    pub(crate) law: Law,
    /// The pattern as a sentence.
    pub(crate) text: String,
    pub(crate) hints: Option<Hints>,
    /// It says nothing of positions with a greater number.
    pub(crate) reach: Option<Value>,
    /// How many positions it was tested on.
    pub(crate) checked: u64,
}

impl Guess {
    pub(crate) fn new(subject: Subject, law: Law, text: String) -> Guess {
        Guess {
            subject,
            law,
            text,
            hints: None,
            reach: None,
            checked: 0,
        }
    }

    pub(crate) fn of_expression(subject: Subject, expression: Expression) -> Guess {
        let lead = if subject == Subject::Losing {
            "the player to move loses exactly when"
        } else {
            "the Grundy value is"
        };
        let text = format!("{lead} {}", expression.text());
        Guess::new(subject, Law::Formula(expression), text)
    }

    /// `None` if the text is not an expression of this game, as when a name hides a built-in function.
    pub(crate) fn formula(game: &Game, subject: Subject, text: &str) -> Option<Guess> {
        Some(Guess::of_expression(
            subject,
            game.expression("the formula", text).ok()?,
        ))
    }

    pub(crate) fn expression(&self) -> Option<&Expression> {
        if let Law::Formula(expression) = &self.law {
            Some(expression)
        } else {
            None
        }
    }

    /// Whether both say the same of every position, by formulas that differ only in their spaces.
    pub(crate) fn is_same_formula(&self, other: &Guess) -> bool {
        let spelled = |guess: &Guess| {
            Some((
                guess.subject,
                guess.reach.clone(),
                guess.expression()?.text().replace(' ', ""),
            ))
        };
        spelled(self).is_some_and(|own| Some(own) == spelled(other))
    }

    pub(crate) fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Value> {
        if self
            .reach
            .as_ref()
            .is_some_and(|reach| position.integers().iter().any(|number| number > reach))
        {
            return None;
        }
        let value = match &self.law {
            Law::Formula(expression) => expression.at(evaluator, position).ok()?,
            Law::Period(period) => period.at(&position.0[period.axis])?,
            Law::Automatic(automatic) => automatic.at(evaluator.game, position)?,
            Law::Procedure(procedure) => procedure.at(evaluator, position)?,
        };
        match self.subject {
            Subject::Losing => Some(value.is_true().into()),
            Subject::Grundy => (value.is_integer() && !value.is_negative()).then_some(value),
        }
    }

    /// The value of what a move leaves. That a part is lost says nothing about a sum.
    pub(crate) fn of_parts(
        &self,
        evaluator: &mut Evaluator<'_>,
        parts: &[Position],
    ) -> Option<Value> {
        match (self.subject, parts) {
            (_, [part]) => self.at(evaluator, part),
            (Subject::Grundy, _) => parts.iter().try_fold(Value::Int(0), |sum, part| {
                Some(sum.xor(&self.at(evaluator, part)?))
            }),
            (Subject::Losing, []) => Some(evaluator.game.rules().misere.is_none().into()),
            (Subject::Losing, _) => None,
        }
    }

    /// The losing positions, from a guess about the Grundy values.
    pub(crate) fn zeros(&self, game: &Game) -> Guess {
        struct Zeros(Guess);
        impl Procedure for Zeros {
            fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Value> {
                Some((!self.0.at(evaluator, position)?.is_true()).into())
            }
        }
        let plain = match &self.law {
            Law::Formula(formula) => {
                let is_remainder = matches!(formula.expr.kind, Kind::Binary(Op::Mod, _));
                let value = if is_remainder {
                    formula.text().to_owned()
                } else {
                    wrapped(formula.text())
                };
                Guess::formula(game, Subject::Losing, &format!("{value} == 0"))
            }
            Law::Period(period) if period.saltus == 0 => {
                Some(period.zeros().guess(game, Subject::Losing))
            }
            _ => None,
        };
        let text = "the player to move loses exactly when the Grundy value is 0".to_owned();
        let zeros = plain.unwrap_or_else(|| {
            Guess::new(
                Subject::Losing,
                Law::Procedure(Arc::new(Zeros(self.clone()))),
                text,
            )
        });
        let hints = self.hints.clone().map(|hints| {
            Arc::new(move |game: &Game, position: &Position, _: &Value| {
                hints(game, position, &0.into())
            }) as Hints
        });
        Guess {
            reach: self.reach.clone(),
            checked: self.checked,
            hints,
            ..zeros
        }
    }

    /// The guess that a claim such as `grundy == n % 4` or `loses == (a == b)` makes, if it has such a form.
    pub(crate) fn of_claim(game: &Game, claim: &Expression) -> Option<Guess> {
        let Kind::Compare(comparisons, sides) = &claim.expr.kind else {
            return None;
        };
        let ([comparison @ (Cmp::Eq | Cmp::Ne)], [a, b]) = (&comparisons[..], &sides[..]) else {
            return None;
        };
        let ((
            Expr {
                kind: Kind::Fact(fact),
                ..
            },
            expr,
        )
        | (
            expr,
            Expr {
                kind: Kind::Fact(fact),
                ..
            },
        )) = (a, b)
        else {
            return None;
        };
        let text = claim.source.slice(expr.span);
        match (fact, comparison) {
            _ if expr.has(&mut |kind| matches!(kind, Kind::Fact(_))) => None,
            (Fact::Grundy, Cmp::Eq) => Guess::formula(game, Subject::Grundy, text),
            (Fact::Loses, Cmp::Eq) | (Fact::Wins, Cmp::Ne) if expr.is_condition() => {
                Guess::formula(game, Subject::Losing, text)
            }
            (Fact::Loses, Cmp::Ne) | (Fact::Wins, Cmp::Eq) if expr.is_condition() => {
                Guess::formula(game, Subject::Losing, &format!("not {}", wrapped(text)))
            }
            _ => None,
        }
    }

    /// The value of the positions that a winning move leads to.
    pub(crate) fn lost(&self) -> Value {
        (self.subject == Subject::Losing).into()
    }
}
