//! The files with which Walnut can repeat a proof by automata.

use super::prover::Theorem;
use super::translate::Translator;
use super::{Obstacle, Prover};
use crate::automata::{Decider, Formula, Limits, walnut_files};
use crate::budget::Budget;
use crate::pattern::{Automatic, Reading, Subject};
use crate::rules::{Expr, Game};

/// A script and its automata.
pub(super) struct Export {
    /// Relative paths and their contents.
    pub(super) files: Vec<(String, String)>,
    /// Whether the last line of the script says that the automaton gives what the formula does.
    pub(super) has_tie: bool,
}

impl Prover {
    /// The positions, with any value, at which an automaton and a formula differ. There are none.
    fn differences(
        &self,
        automatic: &Automatic,
        subject: Subject,
        formula: &Expr,
        limits: &Limits,
    ) -> Result<Formula, Obstacle> {
        let numeration = automatic.dfa.numeration();
        let translator = Translator::new(self.form(), numeration, limits);
        let position = translator.position();
        let (reading, graph) = self.graph(&translator, subject, formula)?;
        let accepted = match reading {
            Reading::Lost => translator.is_lost(automatic, &position)?,
            _ if reading != automatic.reading => return Err(Obstacle::NoAutomaton),
            _ => translator.accepts(automatic, &position, Some(translator.spare(0).into()))?,
        };
        let differ = accepted.and(&graph.not()).or(&graph.and(&accepted.not()));
        let differences = translator.is_position()?.and(&differ);
        match Decider::new(numeration, limits.clone()).is_satisfiable(&differences)? {
            true => Err(Obstacle::NoAutomaton),
            false => Ok(differences),
        }
    }
}

impl Theorem {
    /// Its conditions, and that its automaton gives the formula of a subject, if there is one.
    pub(super) fn export(
        &self,
        name: &str,
        game: &Game,
        subject: Subject,
        formula: Option<&Expr>,
        budget: &Budget,
    ) -> Option<Export> {
        let limits = Limits::new(budget, 40_000);
        let tie = formula.and_then(|formula| {
            Prover::new(game, budget)
                .ok()?
                .differences(&self.automatic, subject, formula, &limits)
                .ok()
        });
        let has_tie = tie.is_some();
        let violations = Vec::from_iter(self.conditions.iter().map(|own| own.1.clone()).chain(tie));
        let files =
            walnut_files(name, self.automatic.dfa.numeration(), &violations, &limits).ok()?;
        Some(Export { files, has_tie })
    }
}
