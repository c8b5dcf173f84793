//! Answers from patterns.

use super::{Answer, Basis, Finding, Move, Question, Solver};
use crate::budget::Budget;

use crate::exact::Outcome;
use crate::pattern::{self, Aim, Evidence, Period, Subject, is_consistent, steer};
use crate::rules::{Evaluator, Position, Value};

impl Solver {
    pub(super) fn by_known_proof(
        &mut self,
        question: Question<'_>,
        budget: &Budget,
    ) -> Option<Answer> {
        let finding = self
            .knowledge
            .get(Subject::Grundy)
            .filter(|finding| finding.proved.is_some())?
            .clone();
        self.apply(&finding, question, budget)
    }

    pub(super) fn by_period(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        self.seek_period(budget);
        self.by_known_proof(question, budget)
    }

    pub(super) fn by_pattern(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        let rules = self.game.rules();
        let parts = question.parts;
        let has_grundy = rules.has_grundy();
        let is_misere = rules.misere.is_some() && rules.endings.is_empty();
        let splits = rules.splits();
        let is_opening = parts.len() == 1
            && question.left
            && !rules.scores()
            && self.game.start().is_ok_and(|start| start == parts[0]);
        let horizon = parts.iter().map(|part| part.size().1).max()?;
        let by = |this: &mut Solver, subject: Subject, budget: &Budget| {
            let finding = this.finding(subject, &horizon, budget)?;
            let finding = this.prove_for_length(finding, parts, budget);
            this.apply(&finding, question, budget)
        };
        let is_plain = rules.is_numeric() && !rules.partisan;
        if is_opening
            && !is_plain
            && let Some(answer) = self.by_opening(question, &budget.share(0.6, 1e9))
        {
            return Some(answer);
        }
        if self.game.rules().partisan || self.game.rules().scores() {
            return None;
        }
        // A pattern of all positions comes first, since it gives a move and may be proved.
        let whole = budget;
        let budget = &budget.share(if is_opening && is_plain { 0.5 } else { 1.0 }, 1e9);
        if let Some(answer) = self.by_period(question, &budget.share(0.3, 1.0)) {
            return Some(answer);
        }
        let outcome = if parts.len() == 1 && !(splits && has_grundy) {
            by(self, Subject::Losing, &budget.share(0.7, 1e9))
        } else {
            None
        };
        let value = if has_grundy {
            by(
                self,
                Subject::Grundy,
                &budget.share(0.7, if outcome.is_some() { 1.5 } else { 1e9 }),
            )
        } else {
            None
        };
        match (outcome, value) {
            (Some(outcome), Some(value))
                if outcome.basis == Basis::Proved && value.basis != Basis::Proved =>
            {
                Some(Answer {
                    conjectured_grundy: value.grundy.filter(|_| value.outcome == outcome.outcome),
                    ..outcome
                })
            }
            (Some(outcome), Some(value))
                if outcome.outcome != value.outcome && value.basis != Basis::Proved =>
            {
                None
            }
            (outcome, value) => value.or(outcome),
        }
        .or_else(|| (is_opening && is_plain).then(|| self.by_opening(question, whole))?)
        .or_else(|| is_misere.then(|| self.by_tameness(question, &horizon, budget))?)
        .or_else(|| (parts.len() == 1).then(|| self.by_slice(question, budget))?)
    }

    /// A formula about lists of any length may be provable for the length that is asked about.
    pub(super) fn prove_for_length(
        &mut self,
        finding: Finding,
        parts: &[Position],
        budget: &Budget,
    ) -> Finding {
        let length = parts[0].0[0]
            .len()
            .filter(|&length| parts.iter().all(|part| part.0[0].len() == Some(length)));
        let proved = length.and_then(|length| {
            Some((
                length,
                self.proof_for_length(&finding.guess, length, &budget.share(0.3, 1.0))?,
            ))
        });
        let Some((length, proved)) = proved else {
            return finding;
        };
        let guess = pattern::Guess {
            text: format!("for lists of length {length}, {}", finding.guess.text),
            ..finding.guess
        };
        Finding {
            guess,
            proved: Some(proved),
            ..finding
        }
    }

    /// A move in one part to parts of the wanted value.
    pub(super) fn steer(
        &mut self,
        finding: &Finding,
        parts: &[Position],
        part: usize,
        wanted: Value,
        budget: &Budget,
    ) -> Option<Move> {
        let mut aim = Aim::new(&finding.guess, wanted.clone());
        let step = steer(&self.game, &parts[part], &aim, &budget.share(0.5, 1e9)).or_else(|| {
            let prover = self.knowledge.prover(&self.game, budget).ok()?;
            aim.numbers =
                prover.targets(finding.proved.as_ref()?, &parts[part], &wanted, budget)?;
            steer(&self.game, &parts[part], &aim, budget)
        });
        Some(self.to_move(part, step?))
    }

    /// A conjecture must also fit the rules at the position asked about, and a conjectured win must have its move.
    pub(super) fn apply(
        &mut self,
        finding: &Finding,
        question: Question<'_>,
        budget: &Budget,
    ) -> Option<Answer> {
        let game = self.game.clone();
        let guess = &finding.guess;
        let parts = question.parts;
        let budget = &budget.with_grace(1.5);
        let mut evaluator = Evaluator::new(&game, budget);
        let values: Vec<Value> = parts
            .iter()
            .map(|part| guess.at(&mut evaluator, part))
            .collect::<Option<_>>()?;
        let total = values
            .iter()
            .fold(Value::Int(0), |total, value| total.xor(value));
        let is_guess = finding.proved.is_none();
        // A guess about strings says nothing of letters that it was not tried on.
        let mut texts = parts
            .iter()
            .flat_map(|part| &part.0)
            .filter_map(Value::as_text)
            .peekable();
        let tried = if texts.peek().is_some() {
            pattern::letters(&game)
        } else {
            Vec::new()
        };
        if is_guess && texts.any(|text| text.chars().any(|letter| !tried.contains(&letter))) {
            return None;
        }
        if is_guess
            && parts.iter().take(8).any(|part| {
                is_consistent(guess, &game, part, false, &budget.share(0.1, 0.05)) == Some(false)
            })
        {
            return None;
        }
        let mut answer = Answer::new(Outcome::first_if(total != guess.lost()), finding.basis());
        answer.pattern = Some(guess.text.clone());
        answer.grundy = (guess.subject == Subject::Grundy).then(|| total.clone());
        if answer.outcome == Outcome::First
            && (question.wants_move || is_guess)
            && !self.has_ended(question, budget).ok()?
        {
            let wanted = |part: usize| {
                if guess.subject == Subject::Grundy {
                    values[part].xor(&total)
                } else {
                    guess.lost()
                }
            };
            let mut lowered = (0..parts.len())
                .filter(|&part| guess.subject == Subject::Losing || wanted(part) < values[part])
                .take(4);
            answer.best_move =
                lowered.find_map(|part| self.steer(finding, parts, part, wanted(part), budget));
            let mut is_stuck = || {
                evaluator
                    .list_moves(&parts[0], 0)
                    .is_ok_and(|steps| steps.is_some())
                    && game.rules().misere.is_some()
            };
            if is_guess && answer.best_move.is_none() && !is_stuck() {
                return None;
            }
        }
        Some(answer)
    }

    /// The opening position's outcome as a function of the params. It says nothing of the options, so a move is given
    /// only where there is no choice.
    fn by_opening(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        let finding = self.opening(budget)?;
        let is_lost = finding
            .guess
            .at(&mut Evaluator::new(&self.game, budget), &question.parts[0])?
            .is_true();
        let mut answer = Answer::new(Outcome::first_if(!is_lost), finding.basis());
        answer.pattern = Some(finding.guess.text);
        let only = self
            .moves(question.parts, question.left, 1, budget)
            .ok()
            .flatten();
        answer.best_move = only.and_then(|mut only| only.pop()).filter(|_| !is_lost);
        Some(answer)
    }

    /// With all fields but the largest held fixed, the outcomes may be periodic in that one.
    fn by_slice(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        let game = self.game.clone();
        let position = &question.parts[0];
        let axis = (0..position.0.len())
            .max_by_key(|&at| &position.0[at])
            .filter(|_| game.rules().is_numeric())?;
        let others = (0..position.0.len())
            .filter(|&at| at != axis)
            .map(|at| position.0[at].as_i64().filter(|other| other.abs() < 10_000));
        let others = others.collect::<Option<Vec<_>>>()?;
        let known = self.knowledge.slices.get(&(axis, others.clone())).cloned();
        let least = 16 * others.iter().copied().max().unwrap_or(1 << 12).max(256);
        let fit = |length| {
            let evidence = Evidence::slice(&game, position, axis, length, &budget.share(0.7, 1e9))?;
            let guess = pattern::trial(Period::of_slice(&evidence, axis)?, &evidence, budget)?;
            Some(guess).filter(|guess| self.agrees_with_heaps(guess, budget))
        };
        let guess = known.or_else(|| [least, 16 * least, 128 * least].into_iter().find_map(fit))?;
        self.knowledge.slices.insert((axis, others), guess.clone());
        let is_lost = guess
            .at(&mut Evaluator::new(&game, budget), position)?
            .is_true();
        let mut answer = Answer::new(
            Outcome::first_if(!is_lost),
            Basis::Conjectured {
                checked: guess.checked,
            },
        );
        answer.pattern = Some(guess.text.clone());
        if !is_lost {
            let keeps = |best: &Move| best.to.iter().all(|to| to.differs_only_in(axis, position));
            answer.best_move = self
                .steer(
                    &Finding::conjectured(guess),
                    question.parts,
                    0,
                    1.into(),
                    budget,
                )
                .filter(keeps);
        }
        Some(answer)
    }
}
