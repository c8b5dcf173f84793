//! The patterns of a game, as they are reported.

use super::{Basis, Finding, Solver};
use crate::budget::Budget;
use crate::pattern::{self, Law, Period, Subject};
use crate::rules::joined;

/// A pattern of the losing positions or of the Grundy values.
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
}

/// What [`Solver::find`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// Where the player to move loses.
    pub losing: Option<Pattern>,
    /// The Grundy values.
    pub grundy: Option<Pattern>,
    /// Whether the `start` position is lost, as a function of the params. Sought only if `losing` was not found.
    pub opening: Option<Pattern>,
    /// What was seen where no pattern fits.
    pub observations: Vec<String>,
}

impl Solver {
    /// Looks for the pattern of the losing positions and of the Grundy values, and tries to prove each.
    pub fn find(&mut self, budget: &Budget) -> Findings {
        let game = self.game.clone();
        // The guesses after a fruitless search for a period take a second or two.
        self.seek_period(&budget.share((1.0 - 2.0 / budget.seconds_left()).max(0.5), 1e9));
        let grundy = self.plainest(Subject::Grundy, &budget.share(0.5, 1e9));
        let mut losing = self.plainest(Subject::Losing, &budget.share(0.7, 1e9));
        if let Some(grundy) = grundy.as_ref().filter(|grundy| {
            losing
                .as_ref()
                .is_none_or(|losing| losing.proved.is_none() && grundy.proved.is_some())
        }) {
            let zeros = grundy
                .proved
                .as_ref()
                .map(|proved| Finding::proved(proved.zeros(&game)));
            losing = zeros.or_else(|| {
                Some(Finding {
                    guess: grundy.guess.zeros(&game),
                    ..grundy.clone()
                })
            });
            self.knowledge.findings[Subject::Losing as usize]
                .0
                .clone_from(&losing);
        }
        let mut findings = Findings::default();
        if losing.is_none() && game.start().is_ok() && !game.rules().scores() {
            findings.opening = self
                .opening(budget)
                .map(|finding| self.describe(&finding, false, budget));
        }
        let missing = [losing.is_none(), grundy.is_none()];
        let unexplained = self
            .knowledge
            .evidence
            .iter()
            .flatten()
            .zip(missing)
            .filter(|pair| pair.1);
        findings
            .observations
            .extend(unexplained.filter_map(|(evidence, _)| evidence.observations()));
        if let (Some(Some(search)), None) = (&self.knowledge.period_search, &self.knowledge.period)
        {
            findings.observations.push(format!(
                "no period could be proved from the first {} values; more time computes more",
                search.computed()
            ));
        }
        if findings.observations.is_empty() && missing[0] {
            findings.observations.push(
                match game.rules() {
                    rules if rules.partisan || rules.scores() => {
                        "patterns are sought only where both players have the same moves and no points"
                    }
                    _ => "small positions have draws or errors, or could not be solved in time",
                }
                .into(),
            );
        }
        findings.losing = losing.map(|finding| self.describe(&finding, true, budget));
        findings.grundy = grundy.map(|finding| self.describe(&finding, true, budget));
        findings
    }

    /// How each rule was computed in the table that patterns were fitted to.
    pub(crate) fn table_methods(&mut self) -> Vec<String> {
        let table = self
            .knowledge
            .evidence
            .as_ref()
            .and_then(|evidence| evidence[0].table.clone());
        table.map_or_else(|| self.methods(), |table| table.methods.clone())
    }

    /// The files of the proofs that [`Solver::find`] has made: each relative path, and its contents.
    pub(crate) fn proof_documents(&self, budget: &Budget) -> Vec<(String, String)> {
        let proofs = [Subject::Grundy, Subject::Losing]
            .into_iter()
            .filter_map(|subject| self.knowledge.get(subject)?.proved.as_ref());
        let mut files: Vec<(String, String)> = proofs
            .flat_map(|proved| proved.documents(&self.game, budget))
            .collect();
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup_by(|a, b| a.0 == b.0);
        files
    }

    fn describe(&mut self, finding: &Finding, is_general: bool, budget: &Budget) -> Pattern {
        let guess = &finding.guess;
        let game = self.game.clone();
        let proved_period = self.knowledge.period.as_ref().map(|proved| {
            if guess.subject == Subject::Grundy {
                proved.guess().law.clone()
            } else {
                proved.zeros(&game).guess().law.clone()
            }
        });
        let period = match (&guess.law, proved_period) {
            (_, Some(Law::Period(period))) => Some(period),
            _ if matches!(self.knowledge.period_search, Some(Some(_))) || !is_general => None,
            (Law::Period(period), _) => Some(period.clone()),
            _ => self.period_of(finding, budget).map(std::sync::Arc::new),
        };
        let formula = match &guess.law {
            Law::Formula(expression) => Some(expression.text().to_owned()),
            Law::Period(period) => {
                period.formula(guess.subject, game.fields().next().unwrap_or_default())
            }
            _ => None,
        };
        let params = joined(
            game.params()
                .map(|(name, value)| format!("{name} = {}", crate::rules::brief(value))),
            ", ",
        );
        let mut notes = Vec::from_iter(finding.proved.as_ref().map(|proved| {
            format!(
                "{}, for every position{}",
                proved.method(),
                if params.is_empty() {
                    params
                } else {
                    format!(" with {params}")
                }
            )
        }));
        let lengths: Vec<usize> = (1..=4)
            .filter(|&length| {
                is_general
                    && self
                        .proof_for_length(guess, length, &budget.share(0.3, 0.5))
                        .is_some()
            })
            .collect();
        if lengths.is_empty() {
            notes.extend(finding.obstacle.clone());
            notes.extend(
                finding
                    .plainer
                    .iter()
                    .map(|plainer| format!("it is conjectured that {}", plainer.text)),
            );
        } else {
            notes.push(format!(
                "proved for lists of length {}, and not for other lengths",
                joined(lengths, ", ")
            ));
        }
        let numbers = period.map(|period| {
            [
                period.period as u64,
                period.preperiod as u64,
                period.saltus.into(),
            ]
        });
        let [period, preperiod, saltus] =
            std::array::from_fn(|at| numbers.map(|numbers| numbers[at]));
        Pattern {
            basis: finding.basis(),
            text: guess.text.clone(),
            formula,
            period,
            preperiod,
            saltus,
            note: notes.join("; "),
        }
    }

    /// The period that the table shows, if it has the same standing as the finding.
    fn period_of(&mut self, finding: &Finding, budget: &Budget) -> Option<Period> {
        let subject = finding.guess.subject;
        let game = self.game.clone();
        let evidence = &self.knowledge.evidence.as_ref()?[subject as usize];
        let (first, values) = evidence.sequence()?;
        let period = Period::fit(0, first as usize, &values)?;
        let guess = pattern::trial(period.clone().guess(&game, subject), evidence, budget)?;
        let prover = self.knowledge.prover(&game, budget);
        (finding.proved.is_none()
            || prover
                .is_ok_and(|prover| prover.prove(&guess, false, &budget.share(0.3, 0.5)).is_ok()))
        .then_some(period)
    }
}
