//! The prover and the known theorems, in terms of guesses.

use std::sync::Arc;

use super::known::maximum_nim::MaximumNim;
use super::{Argument, Obstacle, Proved, Prover, Refusal};
use crate::budget::{Budget, MILLION};
use crate::pattern::{Automatic, Guess, Law, Procedure, Subject};
use crate::rules::{Evaluator, Expr, Game, Position, Value};

impl Prover {
    fn automaton_of(&self, guess: &Guess, budget: &Budget) -> Result<Automatic, Obstacle> {
        let game = self.game();
        match &guess.law {
            _ if guess.subject == Subject::Grundy && !game.rules().has_grundy() => {
                Err(Obstacle::NoGrundy)
            }
            Law::Automatic(automatic) => Ok(Automatic {
                dfa: Arc::clone(&automatic.dfa),
                ..**automatic
            }),
            Law::Formula(formula) if guess.reach.is_none() => {
                self.automaton(guess.subject, &formula.expr, budget)
            }
            Law::Period(period) if matches!(&game.rules().fields[..], [n] if !n.signed) => {
                let text = period.formula(guess.subject, game.fields().next().unwrap_or_default());
                let formula = text.and_then(|text| game.expression("the period", &text).ok());
                self.automaton(
                    guess.subject,
                    &formula.ok_or(Obstacle::LongPeriod)?.expr,
                    budget,
                )
            }
            _ => Err(Obstacle::NoAutomaton),
        }
    }

    fn automaton_of_proved(&self, proved: &Proved, budget: &Budget) -> Result<Automatic, Obstacle> {
        match proved.theorem() {
            Some(theorem) => Ok(Automatic {
                dfa: Arc::clone(&theorem.automatic.dfa),
                ..theorem.automatic
            }),
            None => self.automaton_of(&proved.guess, budget),
        }
    }

    /// With `locates`, a refutation names a position at which the guess is wrong.
    pub(crate) fn prove(
        &self,
        guess: &Guess,
        locates: bool,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        let theorem = self.prove_automaton(self.automaton_of(guess, budget)?, locates, budget)?;
        Ok(Proved {
            guess: guess.clone(),
            argument: Arc::new(Argument::Automata(theorem)),
        })
    }

    /// Proves that the guess names the positions of value 0.
    pub(crate) fn prove_zeros(
        &self,
        guess: &Guess,
        values: &Proved,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        let formula = guess.expression().filter(|_| guess.reach.is_none());
        let formula = formula.ok_or(Obstacle::NoAutomaton)?;
        self.decide_zeros(
            &formula.expr,
            &self.automaton_of_proved(values, budget)?,
            budget,
        )?;
        Ok(Proved {
            guess: guess.clone(),
            argument: Arc::clone(&values.argument),
        })
    }

    /// Decides a claim about the positions that meet `when`, from a proved pattern if it needs one.
    pub(crate) fn check(
        &self,
        claim: &Expr,
        when: Option<&Expr>,
        known: Option<&Proved>,
        budget: &Budget,
    ) -> Result<(), Refusal> {
        let known = known.map(|known| self.automaton_of_proved(known, budget));
        self.decide(claim, when, known.transpose()?.as_ref(), budget)
    }

    /// The fields of the first part of some moves to the wanted value.
    pub(crate) fn targets(
        &self,
        proved: &Proved,
        position: &Position,
        wanted: &Value,
        budget: &Budget,
    ) -> Option<Vec<Value>> {
        self.solve_moves(proved.theorem()?, position, wanted, budget)
    }
}

impl Procedure for MaximumNim {
    fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Value> {
        self.value(position, evaluator.budget)
    }

    fn definitions(&self) -> Option<String> {
        MaximumNim::definitions(self)
    }
}

/// `None` unless the theorem applies to the rules.
pub(crate) fn maximum_nim(game: &Game) -> Option<Proved> {
    let theorem = Arc::new(MaximumNim::of(game)?);
    let proved = |guess| Proved {
        guess,
        argument: Arc::new(Argument::MaximumNim),
    };
    if let Some(formula) = theorem.closed_form() {
        return Guess::formula(game, Subject::Grundy, &game.rules().print(&formula)).map(proved);
    }
    let n = game.fields().nth(theorem.axis())?;
    let text = format!(
        "the Grundy value g({n}) is f({n}) if f({n}) > f({n} - 1), and otherwise g({n} - f({n}) - 1), where f({n}) is the \
         most that a move can take and g(0) = 0"
    );
    let law = Law::Procedure(theorem.clone());
    let hints = move |_: &Game, position: &Position, wanted: &Value| {
        let budget = Budget::unlimited().with_fuel(1000 * MILLION);
        Vec::from_iter(theorem.option(position, wanted, &budget))
    };
    Some(proved(Guess {
        hints: Some(Arc::new(hints)),
        reach: Some(i64::MAX.into()),
        ..Guess::new(Subject::Grundy, law, text)
    }))
}
