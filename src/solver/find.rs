//! The patterns of a game, as they are reported.

use super::goal::{Goal, Reach};
use super::knowledge::SHORT;
use super::observe::{Observation, observe};
use super::schedule::Agenda;
use super::{Basis, Failure, Finding, Player, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::message::{messages, say};
use crate::pattern::{Instance, Params, Period, Sentence, Statement, Subject, shapes};
use crate::proof::{Obstacle, Proved, Way, induce};
use crate::rules::{Fault, Position, brief};

/// The fuel for trying the laws that were found at one question.
const READING_FUEL: u64 = 3000 * MILLION;

/// A pattern of the losing positions, the Grundy values or the scores.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// Proved or conjectured.
    pub basis: Basis,
    /// As a sentence.
    pub text: String,
    /// As an expression of the rule language, on the same basis.
    pub formula: Option<String>,
    /// For a sequence that repeats.
    pub period: Option<u64>,
    /// The least number from which it repeats.
    pub preperiod: Option<u64>,
    /// What each period adds to the values.
    pub saltus: Option<u64>,
    /// How it was proved and for which params, or why it was not.
    pub note: String,
    /// Whether its basis holds for every value of the params that meets `domain`.
    pub all_params: bool,
    /// The condition on params and fields under which it holds, if the rule language can say it.
    pub domain: Option<String>,
    /// Whether `text` gives the period.
    pub(crate) tells_period: bool,
    /// `note` as a line of its own.
    pub(crate) remark: String,
}

/// What [`Solver::find`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// Where the player to move loses.
    pub losing: Option<Pattern>,
    /// The Grundy values.
    pub grundy: Option<Pattern>,
    /// In a scoring game, the score or else its sign.
    pub score: Option<Pattern>,
    /// The values of a partisan game, where they are all numbers.
    pub value: Option<Pattern>,
    /// Whether the `start` position is lost, as a function of the params. Given only if no other pattern says that.
    pub opening: Option<Pattern>,
    /// What was seen where no pattern fits.
    pub observations: Vec<String>,
}

impl Findings {
    /// The pattern that says the most.
    pub(crate) fn best(&self) -> Option<&Pattern> {
        [&self.grundy, &self.losing, &self.score, &self.opening]
            .into_iter()
            .find_map(Option::as_ref)
    }
}

messages! {
    /// How a pattern was proved, or why it was not.
    enum Note {
        Proved { way: Way },
        ProvedWith { way: Way, params: Vec<String> },
        ProvedForAll { way: Way, count: usize, params: Vec<String> },
        Unproved { obstacle: Obstacle },
        NoProof { note: Box<Note> },
        Lengths { lengths: Vec<usize> },
        PlainerHere { note: Box<Note>, params: Vec<String>, sentence: Sentence },
        Plainer { note: Box<Note>, sentence: Sentence },
    }
}

impl Solver {
    /// Looks for the patterns of every position, and tries to prove each.
    pub fn find(&mut self, budget: &Budget) -> Findings {
        self.report(None, budget)
    }

    /// Like [`Solver::find`], among the questions that resemble this one, its params included.
    pub fn find_like(
        &mut self,
        mover: Player,
        parts: &[Position],
        budget: &Budget,
    ) -> Result<Findings, Failure> {
        self.check_parts(parts)?;
        let like = self.instance(mover, parts);
        Ok(self.report(Some(like), budget))
    }

    /// Like [`Solver::find_like`], for a `start` that is too large to build.
    pub(crate) fn find_like_unbuilt(&mut self, mover: Player, budget: &Budget) -> Findings {
        self.report(
            Some(Instance {
                game: self.game.clone(),
                parts: Vec::new(),
                mover,
                is_opening: true,
            }),
            budget,
        )
    }

    /// Runs the methods for laws of these subjects, and gives what cut them off, if anything did.
    pub(super) fn seek(
        &mut self,
        subjects: &[Subject],
        like: Option<Instance>,
        reach: Reach,
        budget: &Budget,
    ) -> Option<Stop> {
        if !self.game.rules().is_basic() {
            return None;
        }
        self.knowledge.offered.clear();
        match Agenda::new(Goal::Patterns {
            subjects: subjects.to_vec(),
            like,
            reach,
        })
        .run(self, budget)
        {
            Err(Fault::Stopped(stop)) => Some(stop),
            _ => None,
        }
    }

    /// The laws that are known to give the value of a question, the best first.
    pub(crate) fn laws_at(&self, question: &Instance, budget: &Budget) -> Vec<Finding> {
        let mut findings = self.knowledge.findings().to_vec();
        findings.extend(
            self.knowledge
                .ranked(&self.game, Subject::Losing, Some(question)),
        );
        findings.retain(|own| super::read_law(own.statement(), question, budget).is_some());
        findings.arrange_by(|own| (own.proved().is_none(), own.intricacy(&self.game)));
        findings
    }

    /// Seeks the laws of these subjects that hold at a question.
    pub(crate) fn laws_like(
        &mut self,
        subjects: &[Subject],
        question: &Instance,
        reach: Reach,
        budget: &Budget,
    ) -> Vec<Finding> {
        self.seek(subjects, Some(question.clone()), reach, budget);
        self.laws_at(question, &budget.for_finishing(READING_FUEL))
    }

    /// Proves those `claim` lines that give a law, with no guessing, where that can be done.
    pub(crate) fn prove_claims(&mut self, reach: Reach, budget: &Budget) {
        let game = self.game.clone();
        let claims = game
            .rules()
            .claims
            .iter()
            .filter(|_| game.rules().is_basic());
        for statement in claims.filter_map(|claim| Statement::of_claim(&game, claim)) {
            // Only induction proves for every param.
            if (reach == Reach::All || matches!(self.seek_proof(&statement, budget), Ok(None)))
                && let Ok(proved) =
                    induce(&game, &statement, &Instance::anchors(&game, None), budget)
            {
                self.add_theorem(proved);
            }
        }
    }

    /// All that has been proved of the rules with these params.
    pub(crate) fn theorems(&self) -> impl Iterator<Item = &Proved> {
        self.knowledge.findings().iter().filter_map(Finding::proved)
    }

    /// The laws of these subjects that cover every position, the best of each subject first.
    pub(crate) fn laws(&mut self, subjects: &[Subject], budget: &Budget) -> Vec<Finding> {
        self.seek(subjects, None, Reach::Given, budget);
        let findings = subjects
            .iter()
            .flat_map(|&subject| self.knowledge.ranked(&self.game, subject, None));
        findings
            .filter(|finding| finding.statement().scope.is_total(&self.game))
            .collect()
    }

    fn report(&mut self, like: Option<Instance>, budget: &Budget) -> Findings {
        if !self.game.rules().is_basic()
            && let Some(findings) = self.report_extended(like.clone(), budget)
        {
            return findings;
        }
        let subjects = Subject::all_of(self.game.rules());
        let like_parts = like.as_ref().map_or(&[][..], |like| &like.parts);
        let (value, first_values) = self.value_findings(like_parts, budget);
        let stop = self.seek(&subjects, like.clone(), Reach::All, budget);
        self.knowledge.reported_like.clone_from(&like);
        let mut findings = Findings {
            value,
            ..Findings::default()
        };
        let mut observations = Vec::new();
        for &subject in subjects.iter().rev() {
            let ranked = self.knowledge.ranked(&self.game, subject, like.as_ref());
            if ranked.is_empty() {
                observations.extend(
                    self.knowledge
                        .cube(subject)
                        .and_then(|cube| observe(subject, cube)),
                );
            }
            let place = match subject {
                _ if ranked
                    .first()
                    .is_some_and(|best| best.statement().scope.is_opening()) =>
                {
                    &mut findings.opening
                }
                Subject::Losing => &mut findings.losing,
                Subject::Grundy => &mut findings.grundy,
                _ => &mut findings.score,
            };
            *place = self.describe(&ranked, budget);
        }
        if findings.losing.is_none() && findings.score.is_none() && like.is_none() {
            let openings = self
                .knowledge
                .findings()
                .iter()
                .filter(|finding| finding.statement().scope.is_opening());
            findings.opening = self.describe(&Vec::from_iter(openings.cloned()), budget);
        }
        let is_opaque = |found: &Pattern| found.formula.is_none() && found.period.is_none();
        if like.is_none() && findings.losing.as_ref().is_some_and(is_opaque) {
            observations.extend(self.first_losses(budget));
        }
        if let Some(heaps) = &self.knowledge.heaps
            && findings
                .grundy
                .as_ref()
                .is_none_or(|found| found.basis != Basis::Proved)
        {
            observations.push(Observation::NoPeriod {
                computed: heaps.computed(),
            });
        }
        let is_empty = [
            &findings.losing,
            &findings.score,
            &findings.opening,
            &findings.value,
        ]
        .iter()
        .all(|found| found.is_none());
        if is_empty && observations.is_empty() && stop.is_none() {
            observations.push(Observation::NoLaw);
        }
        observations.extend(stop.map(|stop| Observation::CutOff { stop }));
        findings.observations = observations.iter().map(ToString::to_string).collect();
        findings.observations.extend(first_values);
        findings
    }

    /// How each rule was computed in the table that patterns were fitted to.
    pub(crate) fn table_methods(&self) -> Vec<String> {
        self.knowledge
            .cube_methods
            .clone()
            .unwrap_or_else(|| self.methods())
    }

    /// The proofs of the patterns that [`Solver::find`] last reported.
    pub(crate) fn reported_proofs(&self) -> Vec<Proved> {
        let like = self.knowledge.reported_like.as_ref();
        let subjects = Subject::all_of(self.game.rules()).into_iter().rev();
        let best = subjects.filter_map(|subject| self.knowledge.best(&self.game, subject, like));
        best.filter_map(|finding| finding.proved().cloned())
            .collect()
    }

    fn reported_anchors(&self) -> Vec<Instance> {
        Instance::anchors(&self.game, self.knowledge.reported_like.as_ref())
    }

    /// The first of those proofs, in a few lines.
    pub(crate) fn proof_outline(&self, budget: &Budget) -> Vec<String> {
        let outline = |proved: &Proved| {
            let steps = proved.outline(&self.game, &self.reported_anchors(), budget);
            steps.unwrap_or_else(|| vec![say!("proof-is", way = proved.way())])
        };
        self.reported_proofs()
            .first()
            .map(outline)
            .unwrap_or_default()
    }

    /// Their files: each relative path, and its contents.
    pub(crate) fn proof_documents(&self, budget: &Budget) -> Vec<(String, String)> {
        let documents =
            |proved: &Proved| proved.documents(&self.game, &self.reported_anchors(), budget);
        let mut files = Vec::from_iter(self.reported_proofs().iter().flat_map(documents));
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup_by(|a, b| a.0 == b.0);
        files
    }

    /// The pattern of the first of some findings, which are ranked.
    pub(super) fn describe(&mut self, ranked: &[Finding], budget: &Budget) -> Option<Pattern> {
        let game = self.game.clone();
        let best = ranked.first()?;
        let statement = best.statement();
        let note = self.note(ranked, budget);
        let period = self.period_of(best, budget);
        let number = |read: fn(&Period) -> usize| period.as_ref().map(|period| read(period) as u64);
        let print = |expr| game.rules().print(&expr);
        let domain = statement.scope.domain(&game);
        Some(Pattern {
            basis: best.basis(),
            text: statement.sentence(&game).to_string(),
            formula: statement.formula(&game).map(print),
            period: number(|period| period.period),
            preperiod: number(|period| period.preperiod),
            saltus: number(|period| period.saltus as usize),
            note: note.to_string(),
            all_params: statement.scope.params == Params::Any || game.params.is_empty(),
            domain: domain.map(|domain| game.rules().print_condition(&domain)),
            tells_period: statement.period().is_some(),
            remark: match note {
                Note::Unproved { .. } => Note::NoProof { note: note.into() }.to_string(),
                _ => note.to_string(),
            },
        })
    }

    fn note(&mut self, ranked: &[Finding], budget: &Budget) -> Note {
        let game = self.game.clone();
        let way = match &ranked[0] {
            Finding::Proved(proved) => proved.way(),
            Finding::Conjectured(conjecture, obstacle) => {
                return match self.proved_lengths(conjecture.statement(), budget) {
                    lengths if lengths.is_empty() => Note::Unproved {
                        obstacle: obstacle.clone(),
                    },
                    lengths => Note::Lengths { lengths },
                };
            }
        };
        let params: Vec<String> = game
            .params()
            .map(|(name, value)| format!("{name} = {}", brief(value)))
            .collect();
        let scope = &ranked[0].statement().scope;
        let free = game
            .params()
            .enumerate()
            .filter(|(param, _)| scope.leaves_free(*param));
        let free = Vec::from_iter(free.map(|(_, (name, _))| name.to_owned()));
        let note = if !free.is_empty() {
            Note::ProvedForAll {
                way,
                count: free.len(),
                params: free,
            }
        } else if params.is_empty() {
            Note::Proved { way }
        } else {
            Note::ProvedWith {
                way,
                params: params.clone(),
            }
        };
        let own = ranked[0].intricacy(&game);
        let is_plainer = |other: &&Finding| {
            own > SHORT
                && other.intricacy(&game) < own.min(3 * SHORT)
                && other.statement().scope.is_total(&game)
        };
        let Some(plainer) = ranked.iter().find(is_plainer) else {
            return note;
        };
        let note = note.into();
        let sentence = plainer.statement().sentence(&game);
        match plainer {
            Finding::Proved(_) => Note::PlainerHere {
                note,
                params,
                sentence,
            },
            Finding::Conjectured(..) => Note::Plainer { note, sentence },
        }
    }

    /// The period of a law of one field, if that has the same standing as the law.
    fn period_of(&mut self, finding: &Finding, budget: &Budget) -> Option<Period> {
        let statement = finding.statement();
        let proved = self.knowledge.proved_period(&self.game, statement.subject);
        let known = statement.period().cloned().or(proved);
        if known.is_some()
            || self.game.fields().count() > 1
            || !statement.scope.is_total(&self.game)
        {
            return known;
        }
        let cube = self.cube(statement.subject, budget).ok()??;
        let found = self
            .try_guess(&shapes::periods(&cube)?, cube.evidence(), budget)
            .ok()??;
        let is_as_sure = found.proved().is_some() || finding.proved().is_none();
        found.statement().period().filter(|_| is_as_sure).cloned()
    }
}
