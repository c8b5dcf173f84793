//! Answers one question after another from a proved law, with none of the methods.

use super::apply::{move_fuel, speaks_of, told};
use super::{Answer, Basis, Finding, Move, Player, Reach, Solver};
use crate::budget::Budget;
use crate::message::Audience;
use crate::pattern::{Habits, Instance, Law, Params, Search, Subject, find_move, with_kind};
use crate::proof::Proved;
use crate::rules::{Game, Position, Value};
use crate::value::GameValue;

pub(crate) struct Routine {
    proof: Proved,
    /// Its law as a sentence.
    pattern: String,
    /// Whom those words are for, and the params under which they were chosen.
    audience: Audience,
    params: Vec<Value>,
    habits: Habits,
}

impl Routine {
    /// Up to this, search may tell more than a law of outcomes does.
    const SMALL: i64 = 1 << 16;

    fn new(proof: &Proved, pattern: String, game: &Game) -> Option<Routine> {
        let statement = proof.statement();
        (statement.subject != Subject::Outcome && game.rules().is_basic()).then(|| Routine {
            proof: proof.clone(),
            pattern,
            audience: Audience::current(),
            params: game.params.clone(),
            habits: Habits::new(game, &statement.law),
        })
    }

    /// `None` unless the answer is read from a proof, and has nothing beside that.
    pub(crate) fn after(answer: &Answer, game: &Game) -> Option<Routine> {
        let proof = answer.proof.as_ref()?;
        let is_plain = answer.basis == Basis::Proved
            && answer.grundy.is_some() == (proof.statement().subject == Subject::Grundy)
            && answer.conjectured_grundy.is_none()
            && answer.warnings.is_empty();
        Routine::new(proof, answer.pattern.clone()?, game).filter(|_| is_plain)
    }

    /// Seeks the proof that serves the most questions: of the values, and for every value of the params.
    pub(crate) fn seek(solver: &mut Solver, budget: &Budget) -> Option<Routine> {
        let game = solver.game.clone();
        let subject = *Subject::all_of(game.rules()).first()?;
        solver.seek(&[subject], None, Reach::All, budget);
        let findings = solver.knowledge.ranked(&game, subject, None);
        let proofs = findings.iter().filter_map(Finding::proved);
        let proof = proofs.min_by_key(|own| own.statement().scope.params != Params::Any)?;
        Routine::new(proof, proof.statement().sentence(&game).to_string(), &game)
    }

    /// Whether the two rest on one proof.
    pub(crate) fn is_same(&self, other: &Routine) -> bool {
        self.proof.is_same(&other.proof) && self.proof.statement().is_same(other.proof.statement())
    }

    /// `None` leaves the question to a solver.
    pub(crate) fn answer(
        &mut self,
        game: &Game,
        parts: &[Position],
        mover: Player,
        budget: &Budget,
    ) -> Option<Answer> {
        let rules = game.rules();
        let statement = self.proof.statement();
        let instance = Instance {
            game: game.clone(),
            parts: parts.to_vec(),
            mover: if rules.partisan { mover } else { Player::Left },
            is_opening: false,
        };
        let tells_all = match statement.subject {
            Subject::Grundy => true,
            _ => !rules.has_grundy() && !rules.scores(),
        };
        let applies = speaks_of(statement, &instance)
            && (parts.len() == 1 || rules.endings.is_empty() && !parts.is_empty())
            && (tells_all || instance.magnitude() > Value::Int(Routine::SMALL))
            && Audience::current() == self.audience
            && budget.check().is_ok();
        let subject = applies.then_some(statement.subject)?;
        with_kind!(
            subject,
            read(self, &instance, &budget.with_fuel(move_fuel(&instance)))
        )
    }
}

fn read<V: GameValue>(
    routine: &mut Routine,
    instance: &Instance,
    budget: &Budget,
) -> Option<Answer> {
    let game = &instance.game;
    let statement = routine.proof.statement();
    let value = statement.value::<V>(instance, budget)?;
    let mut answer = told(statement.subject, &value, Basis::Proved);
    if answer.lacks_move() && instance.ending(budget).ok()?.is_none() {
        let habitual = routine.habits.step(statement, instance, &value, budget);
        let (part, step) = match habitual {
            Some(step) => (0, step),
            None => match find_move(statement, instance, &value, budget) {
                Search::Found(part, step) => (part, step),
                _ => return None,
            },
        };
        answer.best_move = Some(Move::of(game, part, step));
    }
    answer.pattern = match statement.law {
        Law::Formula(_) => Some(routine.pattern.clone()),
        _ if game.params == routine.params => Some(routine.pattern.clone()),
        _ => Some(statement.sentence(game).to_string()),
    };
    answer.proof = Some(routine.proof.clone());
    Some(answer)
}
