//! Rules that are not basic. Their graph is searched, and one part is also put to their basic twin,
//! for which every method is at hand.

use super::answer::after;
use super::goal::{Asked, Origin, Reach};
use super::{Answer, Basis, Failure, Findings, Means, Pattern, Player, Question, Solver};
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::{Outcome, Turn};
use crate::pattern::{Instance, Sentence, Statement, Subject};
use crate::reduce::{Relation, Twin};
use crate::rules::{Fault, Position, Step};

/// The fuel for search, before the twin is asked.
const SEARCH_FUEL: u64 = 60 * MILLION;
const MOVE_FUEL: u64 = 2000 * MILLION;

impl Solver {
    fn twin_solver(&mut self, twin: &Twin) -> Option<&mut Solver> {
        self.relative(Relation("twin", Vec::new()), |_| Some(twin.game.clone()))
    }

    /// A question about the game, as one for this solver of its twin.
    fn in_twin(&self, twin: &Twin, own: &Instance) -> Instance {
        Instance {
            game: self.game.clone(),
            parts: own.parts.iter().map(|part| twin.position(part)).collect(),
            ..own.clone()
        }
    }

    pub(super) fn settle_extended(
        &mut self,
        asked: &Asked,
        budget: &Budget,
    ) -> Result<Answer, Failure> {
        let instance = &asked.instance;
        let twin = Twin::of(&self.game).filter(|_| instance.parts.len() <= 1);
        let is_searched =
            !instance.is_unbuilt() && (twin.is_none() || self.means != Means::Patterns);
        let fuel = twin.as_ref().map_or(u64::MAX, |_| SEARCH_FUEL);
        let searched =
            is_searched.then(|| self.by_graph(asked.question(), &budget.with_fuel(fuel)));
        let fault = match searched {
            Some(Ok(answer)) => return Ok(answer),
            Some(Err(Fault::Error(error))) => return Err(error.within(self.game.source()).into()),
            Some(Err(fault)) => fault,
            None => Stop::Memory.into(),
        };
        if let Some(twin) = twin
            && let Some(result) = self.by_twin(&twin, asked, budget)
        {
            return result;
        }
        self.search_limit = Some((fault, 0));
        Err(self.failure(budget.check().err()))
    }

    fn by_graph(&mut self, question: Question<'_>, budget: &Budget) -> Result<Answer, Fault> {
        let Question { parts, left, .. } = question;
        let turn = Turn::first(left);
        let game = self.game.clone();
        let rules = game.rules();
        let finishing = budget.for_finishing(MOVE_FUEL);
        let mut graph = self.exact.take_graph();
        let root = graph.node(parts, turn)?;
        let score = rules
            .scores()
            .then(|| graph.score(root, budget))
            .transpose()?;
        let outcome = match &score {
            Some(score) => Outcome::of_score(score),
            None => graph.label(root, budget)?.0,
        };
        let mut answer = Answer::new(outcome, Basis::Computed);
        answer.score = score.clone();
        let mut rank = |_: &mut Solver, part: usize, step: &Step| {
            let next = turn.next(rules.moves[step.rule].is_again);
            let child = graph.node(&after(parts, part, &step.to), next)?;
            if let Some(score) = &score {
                let later = next.lead_of_last_mover(&graph.score(child, &finishing)?);
                return Ok((step.score.plus(&later) == *score).then_some(0));
            }
            let label = graph.known_label(child);
            let kept = label.filter(|label| next.for_last_mover(label.0) == outcome);
            Ok(kept.map(|(_, moves)| moves.into()))
        };
        if answer.lacks_move() && !self.has_ended(question, &finishing)? {
            answer.best_move = self.pick(question, 0..parts.len(), &finishing, &mut rank)?;
        }
        self.exact.keep_graph(graph);
        Ok(answer)
    }

    fn by_twin(
        &mut self,
        twin: &Twin,
        asked: &Asked,
        budget: &Budget,
    ) -> Option<Result<Answer, Failure>> {
        let own = &asked.instance;
        let is_over = self.first_moves(&own.parts, asked.question().left, 0, budget);
        let solver = self.twin_solver(twin)?;
        let instance = solver.in_twin(twin, own);
        let result = solver.settle(Asked::new(instance, asked.wanted, Origin::User), budget);
        Some(result.map(|answer| {
            let made = answer
                .best_move
                .clone()
                .filter(|_| !matches!(is_over, Ok((_, true))));
            let sentence = answer.sentence.clone().map(|own| twin.retell_sentence(own));
            Answer {
                grundy: None,
                conjectured_grundy: None,
                best_move: made.map(|made| twin.carry_back(made)),
                pattern: sentence.as_ref().map(Sentence::to_string),
                sentence,
                ..answer.without_proof()
            }
        }))
    }

    /// The patterns of the twin, as far as they can be said of the game itself.
    pub(super) fn report_extended(
        &mut self,
        like: Option<Instance>,
        budget: &Budget,
    ) -> Option<Findings> {
        let game = self.game.clone();
        let is_one_part = like.as_ref().is_none_or(|like| like.parts.len() <= 1);
        let twin = Twin::of(&game).filter(|_| is_one_part)?;
        let solver = self.twin_solver(&twin)?;
        let like = like.map(|own| solver.in_twin(&twin, &own));
        let subject = Subject::of_outcomes(game.rules());
        solver.seek(&[subject], like.clone(), Reach::All, budget);
        let ranked = solver
            .knowledge
            .ranked(&solver.game, subject, like.as_ref());
        let statement = ranked.first()?.statement().clone();
        let own_game = solver.game.clone();
        let pattern = solver.describe(&ranked, budget)?;
        let formula = statement.formula(&own_game).map(|own| twin.retell(&own));
        let domain = statement
            .scope
            .domain(&own_game)
            .map(|own| twin.retell(&own));
        let text = match &formula {
            Some(formula) if statement.scope.is_total(&own_game) => {
                Statement::of_formula(&game, statement.subject, formula.clone()).sentence(&game)
            }
            _ => twin.retell_sentence(statement.sentence(&own_game)),
        };
        let pattern = Some(Pattern {
            text: text.to_string(),
            formula: formula.map(|own| game.rules().print(&own)),
            domain: domain.map(|own| game.rules().print_condition(&own)),
            ..pattern
        });
        let mut findings = Findings::default();
        *match subject {
            _ if statement.scope.is_opening() => &mut findings.opening,
            Subject::Score => &mut findings.score,
            _ => &mut findings.losing,
        } = pattern;
        Some(findings)
    }

    /// The outcome for the player to move, if a line has ended the game.
    pub(crate) fn ending(
        &self,
        parts: &[Position],
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Outcome>, Fault> {
        let instance = Instance {
            parts: parts.to_vec(),
            mover: if turn.left {
                Player::Left
            } else {
                Player::Right
            },
            ..Instance::of_params(&self.game)
        };
        Ok(instance.finish(budget)?.map(|finish| turn.outcome(finish)))
    }
}
