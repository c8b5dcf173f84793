//! What has been learned about a set of rules, whatever its params. Solvers for other params share it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::goal::Size;
use crate::budget::Budget;
use crate::learn::{Family, Stage, Study};
use crate::pattern::{Conjecture, Instance, Params, Statement, Subject, magnitude};
use crate::proof::{Obstacle, Proved};
use crate::reduce::Relation;
use crate::rules::{Game, Value};

#[derive(Clone, Default)]
pub(super) struct Lessons(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    /// The most recently used comes last.
    studies: Vec<Entry>,
    /// Those that speak of more than one setting of the params.
    conjectures: Vec<Conjecture>,
    /// Likewise, with the game that each was proved of.
    theorems: Vec<(Game, Proved)>,
    /// The statements that induction has failed on, each with how many more tries it may have.
    unproved: Vec<(Statement, usize)>,
    /// What has been spent on learning for the prover.
    provable_fuel: u64,
    /// For the families that one move leaves.
    replies: Vec<(Family, Conjecture)>,
    /// Questions that search did not settle in the time that a law left it.
    past_search: Vec<Size>,
    /// The least size of large params under which a conjecture has waited in vain for a proof.
    past_proof: Option<Value>,
    relatives: Vec<(Relation, Lessons)>,
}

struct Entry {
    family: Family,
    subject: Subject,
    study: Study,
}

/// The most studies, conjectures and relatives that are kept.
const KEPT: usize = 24;

fn push_capped<T>(items: &mut Vec<T>, item: T) {
    items.drain(..items.len().saturating_sub(KEPT - 1));
    items.push(item);
}

/// The greatest number among the params, if it is so large that it may be what foils a proof.
fn large_param(game: &Game) -> Option<Value> {
    let integers = game.params.iter().filter(|param| param.is_integer());
    integers
        .map(magnitude)
        .max()
        .filter(|greatest| *greatest > Value::Int(1 << 12))
}

impl Shared {
    fn place(&self, family: &Family, subject: Subject) -> Option<usize> {
        self.studies
            .iter()
            .position(|entry| entry.subject == subject && entry.family.is_same(family))
    }
}

impl Lessons {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Those of a simpler form of the rules.
    pub(super) fn of_relative(&self, relation: &Relation) -> Lessons {
        let mut shared = self.shared();
        if let Some((_, lessons)) = shared.relatives.iter().find(|(own, _)| own == relation) {
            return lessons.clone();
        }
        let lessons = Lessons::default();
        push_capped(&mut shared.relatives, (relation.clone(), lessons.clone()));
        lessons
    }

    /// The stage that the study of a family is at; `None` if it is over.
    pub(super) fn stage(&self, family: &Family, subject: Subject) -> Option<Stage> {
        let shared = self.shared();
        let Some(place) = shared.place(family, subject) else {
            return Some(Stage::Glance);
        };
        shared.studies[place].study.stage()
    }

    /// Takes a study out to work on it. One that is cut off is not put back, and so starts again.
    pub(super) fn take(&self, family: &Family, subject: Subject) -> Option<Study> {
        let mut shared = self.shared();
        let place = shared.place(family, subject)?;
        Some(shared.studies.remove(place).study)
    }

    pub(super) fn put_back(&self, family: &Family, subject: Subject, study: Study) {
        push_capped(
            &mut self.shared().studies,
            Entry {
                family: family.clone(),
                subject,
                study,
            },
        );
    }

    pub(super) fn revise(&self, family: &Family, subject: Subject, change: fn(&mut Study)) {
        let mut shared = self.shared();
        if let Some(place) = shared.place(family, subject) {
            change(&mut shared.studies[place].study);
        }
    }

    /// A family of a question whose study has given a law.
    pub(super) fn family_with_law(&self, question: &Instance, subject: Subject) -> Option<Family> {
        let is_fit = |entry: &&Entry| {
            entry.subject == subject
                && entry.study.has_law()
                && !entry.family.is_after_move
                && entry.family.scope.covers(question)
        };
        self.shared()
            .studies
            .iter()
            .find(is_fit)
            .map(|entry| entry.family.clone())
    }

    pub(super) fn note_replies(&self, family: &Family, conjecture: Conjecture) {
        push_capped(&mut self.shared().replies, (family.clone(), conjecture));
    }

    /// A law of what the moves of a question leave.
    pub(super) fn replies(&self, question: &Instance, subject: Subject) -> Option<Statement> {
        let shared = self.shared();
        let replies = shared
            .replies
            .iter()
            .filter(|(family, _)| family.scope.covers(question));
        replies
            .map(|(_, conjecture)| conjecture.statement())
            .find(|own| own.subject == subject)
            .cloned()
    }

    pub(super) fn conjectures(&self) -> Vec<Conjecture> {
        self.shared().conjectures.clone()
    }

    pub(super) fn note(&self, conjecture: &Conjecture) {
        let statement = conjecture.statement();
        let mut shared = self.shared();
        let is_known = shared
            .conjectures
            .iter()
            .any(|known| known.statement().is_same(statement));
        if statement.scope.params == Params::Any && !is_known {
            push_capped(&mut shared.conjectures, conjecture.clone());
        }
    }

    pub(super) fn note_theorem(&self, game: &Game, proved: &Proved) {
        if proved.statement().scope.params == Params::Any {
            push_capped(&mut self.shared().theorems, (game.clone(), proved.clone()));
        }
    }

    /// Those of these very rules. The simpler form of a game may differ with the params.
    pub(super) fn theorems(&self, game: &Game) -> Vec<Proved> {
        let shared = self.shared();
        let own = shared
            .theorems
            .iter()
            .filter(|own| std::ptr::eq(own.0.rules(), game.rules()));
        own.map(|own| own.1.clone()).collect()
    }

    pub(super) fn has_given_up_on(&self, statement: &Statement) -> bool {
        let shared = self.shared();
        shared
            .unproved
            .iter()
            .any(|(own, tries)| own.is_same_claim(statement) && *tries == 0)
    }

    /// Only a law that failed for want of a domain may fare better beside another question.
    pub(super) fn note_unproved(&self, statement: &Statement, obstacle: &Obstacle) {
        const MORE_TRIES: usize = 2;
        let mut shared = self.shared();
        let place = shared
            .unproved
            .iter()
            .position(|own| own.0.is_same_claim(statement));
        let tries = place.map_or(MORE_TRIES, |own| {
            shared.unproved.remove(own).1.saturating_sub(1)
        });
        let tries = if *obstacle == Obstacle::NotInductive {
            tries
        } else {
            0
        };
        shared.unproved.push((statement.clone(), tries));
    }

    /// Adds to what has been spent on learning for the prover, and gives the total.
    pub(super) fn count_provable(&self, fuel: u64) -> u64 {
        let mut shared = self.shared();
        shared.provable_fuel += fuel;
        shared.provable_fuel
    }

    /// Shows every study an instance at or just after which some law was wrong.
    pub(super) fn confront(&self, suspect: &Instance, budget: &Budget) {
        for entry in &mut self.shared().studies {
            entry.study.confront(suspect, budget);
        }
    }

    pub(super) fn retract(&self, statement: &Statement) {
        self.shared()
            .conjectures
            .retain(|known| !known.statement().is_same(statement));
    }

    pub(super) fn is_past_search(&self, size: &Size) -> bool {
        self.shared()
            .past_search
            .iter()
            .any(|failed| size.rivals(failed))
    }

    pub(super) fn is_past_proof(&self, game: &Game) -> bool {
        let both = large_param(game).zip(self.shared().past_proof.clone());
        both.is_some_and(|(own, failed)| own.plus(&own) >= failed)
    }

    pub(super) fn note_past_proof(&self, game: &Game) {
        let mut shared = self.shared();
        shared.past_proof = shared
            .past_proof
            .take()
            .into_iter()
            .chain(large_param(game))
            .min();
    }

    pub(super) fn note_past_search(&self, size: &Size) {
        push_capped(&mut self.shared().past_search, size.clone());
    }
}
