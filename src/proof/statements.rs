//! Puts statements to the prover, which knows only formulas and automata.

use super::{Argument, Obstacle, Proved, Prover, Refusal};
use crate::budget::Budget;
use crate::pattern::{
    Automatic, Extent, Input, Law, Property, Quantity, Scope, Statement, Subject,
};
use crate::reduce::flatten;
use crate::rules::{Expr, Game, Position, Value};

impl Statement {
    /// What keeps any proof from it, whatever the rules are.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        match self.subject {
            _ if self.scope.is_opening() => Some(Obstacle::AboutOpenings),
            _ if self.scope.extent == Extent::Sum => Some(Obstacle::AboutSums),
            Subject::Outcome => Some(Obstacle::NoRank),
            Subject::Tame => Some(Obstacle::AboutSums),
            Subject::Score | Subject::Lead => Some(Obstacle::Scoring),
            Subject::Losing | Subject::Grundy => None,
        }
    }

    /// The same law, said of every position of one game.
    fn everywhere(&self, game: &Game) -> Statement {
        Statement {
            scope: Scope::of(game),
            ..self.clone()
        }
    }
}

impl Prover {
    fn formula_of(&self, statement: &Statement) -> Result<Expr, Obstacle> {
        statement.formula(self.game()).ok_or(match statement.law {
            Law::Periodic(_) => Obstacle::LongPeriod,
            _ => Obstacle::NoAutomaton,
        })
    }

    fn automaton_of(&self, statement: &Statement, budget: &Budget) -> Result<Automatic, Obstacle> {
        statement.obstacle().map_or(Ok(()), Err)?;
        match &statement.law {
            _ if statement.subject == Subject::Grundy && !self.game().rules().has_grundy() => {
                Err(Obstacle::NoGrundy)
            }
            Law::Automatic(automatic) => Ok(Automatic::clone(automatic)),
            _ => self.automaton(statement.subject, &self.formula_of(statement)?, budget),
        }
    }

    pub(super) fn automaton_of_proved(
        &self,
        proved: &Proved,
        budget: &Budget,
    ) -> Result<Automatic, Obstacle> {
        match proved.theorem() {
            Some(theorem) => Ok(theorem.automatic.clone()),
            None => self.automaton_of(&proved.statement, budget),
        }
    }

    /// Proves its law for every position, whatever its scope is. With `locates`, a refutation names
    /// a position at which the law is wrong.
    pub(crate) fn prove(
        &self,
        statement: &Statement,
        locates: bool,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        let theorem =
            self.prove_automaton(self.automaton_of(statement, budget)?, locates, budget)?;
        Ok(Proved::new(
            statement.everywhere(self.game()),
            Argument::Automata(theorem),
        ))
    }

    /// Proves that its law names the positions of value 0.
    pub(crate) fn prove_zeros(
        &self,
        statement: &Statement,
        values: &Proved,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        statement.obstacle().map_or(Ok(()), Err)?;
        let formula = self.formula_of(statement)?;
        self.decide_zeros(&formula, &self.automaton_of_proved(values, budget)?, budget)?;
        Ok(Proved {
            statement: statement.everywhere(self.game()),
            ..values.clone()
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

/// Proves a formula about one list, for the lists of one length.
pub(crate) fn prove_for_length(
    game: &Game,
    statement: &Statement,
    length: usize,
    budget: &Budget,
) -> Option<Proved> {
    let formula = statement
        .formula(game)
        .filter(|_| statement.obstacle().is_none())?;
    let (flat, formula) = flatten(game, length, Some(&formula))?;
    let flattened = Statement::of_formula(&flat, statement.subject, formula?);
    let proved = Prover::new(&flat, budget)
        .ok()?
        .prove(&flattened, false, budget)
        .ok()?;
    let has_length = Property::Equal(
        Quantity::Length(Input::Field(0)),
        Quantity::Zero,
        length as i64,
    );
    let scope = Scope::of(game).with([has_length]);
    Some(Proved {
        statement: Statement {
            scope,
            ..statement.clone()
        },
        ..proved
    })
}
