//! What is known of a game with its params as they are, and how a guess comes to be known.

use std::sync::Arc;

use super::goal::Reach;
use super::methods::Need;
use super::{Basis, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION, Stop};
use crate::exact::AXES;
use crate::pattern::{
    self, Conjecture, Evidence, Extent, Guess, Instance, Law, Params, Rejection, Sheet, Statement,
    Subject,
};
use crate::proof::{Obstacle, PeriodSearch, Proved, Prover, Refusal, prove_for_length};
use crate::rules::{Game, Position, Value};

/// A statement, and how far it can be trusted.
#[derive(Clone)]
pub(crate) enum Finding {
    Proved(Proved),
    /// With why it is not proved.
    Conjectured(Conjecture, Obstacle),
}

impl Finding {
    pub(crate) fn statement(&self) -> &Statement {
        match self {
            Finding::Proved(proved) => proved.statement(),
            Finding::Conjectured(conjecture, _) => conjecture.statement(),
        }
    }

    pub(crate) fn proved(&self) -> Option<&Proved> {
        match self {
            Finding::Proved(proved) => Some(proved),
            Finding::Conjectured(..) => None,
        }
    }

    pub(crate) fn basis(&self) -> Basis {
        match self {
            Finding::Proved(_) => Basis::Proved,
            Finding::Conjectured(conjecture, _) => Basis::Conjectured {
                checked: conjecture.checked(),
            },
        }
    }

    fn zeros(&self, game: &Game) -> Finding {
        match self {
            Finding::Proved(proved) => Finding::Proved(proved.zeros(game)),
            Finding::Conjectured(conjecture, obstacle) => {
                Finding::Conjectured(conjecture.zeros(game), obstacle.clone())
            }
        }
    }

    /// About how hard its law is to read: the length of its formula, or more where it has none.
    pub(crate) fn intricacy(&self, game: &Game) -> usize {
        let statement = self.statement();
        let length = statement
            .formula(game)
            .map(|formula| game.rules().print(&formula).len());
        match &statement.law {
            Law::Periodic(_) => length.map_or(SHORT + 20, |length| (length + 1).min(SHORT + 20)),
            Law::Automatic(_) => 1000,
            Law::Formula(_) | Law::Procedure(_) => length.unwrap_or(200),
        }
    }
}

/// A formula with no more characters than this needs no plainer one.
pub(super) const SHORT: usize = 40;

const PROVER_FUEL: u64 = 600 * MILLION;
const PROOF_FUEL: u64 = 1200 * MILLION;
const GATE_FUEL: u64 = 1500 * MILLION;
const CUBE_FUEL: u64 = 200 * MILLION;

#[derive(Default)]
pub(super) struct Knowledge {
    findings: Vec<Finding>,
    /// Each conjecture that was weighed, with what it became unless it was refuted.
    weighed: Vec<(Statement, Option<Finding>)>,
    /// Guesses that had too little evidence, and that automata did not prove.
    pub(super) hunches: Vec<Statement>,
    /// The statements that have been offered to induction for the present question.
    pub(super) offered: Vec<Statement>,
    /// The question that the last report was about, if it was about one.
    pub(super) reported_like: Option<Instance>,
    prover: Option<Result<Prover, Obstacle>>,
    /// The values that a search for a period has computed.
    pub(super) heaps: Option<PeriodSearch>,
    cubes: Vec<(Subject, Option<Arc<Sheet>>)>,
    /// How the rules were computed for the first of them.
    pub(super) cube_methods: Option<Vec<String>>,
    by_length: Vec<(Statement, usize, Option<Proved>)>,
}

impl Knowledge {
    pub(super) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(super) fn add(&mut self, finding: Finding) -> Finding {
        self.findings.push(finding.clone());
        finding
    }

    pub(super) fn add_proof(&mut self, proved: Proved) -> Finding {
        self.add(Finding::Proved(proved))
    }

    pub(super) fn believes(&self, statement: &Statement) -> bool {
        let is_it = |own: &Finding| own.proved().is_none() && own.statement().is_same(statement);
        self.findings.iter().any(is_it)
    }

    /// Gives a conjecture the reason why induction failed, unless automata were nearer a proof.
    pub(super) fn note_obstacle(&mut self, statement: &Statement, obstacle: Obstacle) {
        for finding in self
            .findings
            .iter_mut()
            .filter(|own| own.statement().is_same(statement))
        {
            if let Finding::Conjectured(_, own) = finding
                && (obstacle != Obstacle::NoFormula || own.is_about_automata())
            {
                own.clone_from(&obstacle);
            }
        }
    }

    /// The findings of a subject about every position, or those that cover `like`. The best come first.
    pub(super) fn ranked(
        &self,
        game: &Game,
        subject: Subject,
        like: Option<&Instance>,
    ) -> Vec<Finding> {
        let of_subject = |finding: &Finding| match (finding.statement().subject, subject) {
            (Subject::Grundy, Subject::Losing) => Some(finding.zeros(game)),
            (Subject::Lead, Subject::Score) => Some(finding.clone()),
            (own, _) => (own == subject).then(|| finding.clone()),
        };
        let applies = |finding: &Finding| {
            let scope = &finding.statement().scope;
            match like {
                Some(like) if scope.extent == Extent::Part && like.parts.len() > 1 => {
                    subject == Subject::Grundy && scope.covers_each_part(like)
                }
                Some(like) => scope.covers(like),
                None => scope.is_of_positions(),
            }
        };
        let mut found: Vec<Finding> = self
            .findings
            .iter()
            .filter_map(of_subject)
            .filter(applies)
            .collect();
        found.arrange_by(|finding| {
            let statement = finding.statement();
            (
                finding.proved().is_none(),
                statement.subject != subject,
                !statement.scope.is_total(game),
                finding.proved().is_some() && statement.scope.params != Params::Any,
                finding.intricacy(game),
            )
        });
        found
    }

    pub(super) fn best(
        &self,
        game: &Game,
        subject: Subject,
        like: Option<&Instance>,
    ) -> Option<Finding> {
        self.ranked(game, subject, like).into_iter().next()
    }

    /// The period that a theorem or the prover has shown.
    pub(super) fn proved_period(&self, game: &Game, subject: Subject) -> Option<pattern::Period> {
        let proofs = self
            .ranked(game, subject, None)
            .into_iter()
            .filter(|finding| finding.proved().is_some());
        proofs
            .into_iter()
            .find_map(|finding| finding.statement().period().cloned())
    }

    /// What a report of this subject still lacks.
    pub(super) fn need(
        &self,
        game: &Game,
        subject: Subject,
        like: Option<&Instance>,
        reach: Reach,
    ) -> Option<Need> {
        let ranked = self.ranked(game, subject, like);
        let Some(best) = ranked
            .first()
            .filter(|best| best.statement().subject == subject)
        else {
            return Some(Need::Law);
        };
        if best.proved().is_none() {
            return Some(Need::Proof);
        }
        let has_params = game.params.iter().any(Value::is_integer);
        if reach == Reach::All && has_params && best.statement().scope.params != Params::Any {
            return Some(Need::AllParams);
        }
        let is_irregular = self
            .proved_period(game, subject)
            .is_some_and(|period| period.preperiod > 4 || period.period > 2000);
        let is_stated = |own: &Finding| {
            own.proved().is_some()
                && own.statement().subject == subject
                && matches!(own.statement().law, Law::Formula(_) | Law::Procedure(_))
                && own.statement().formula(game).is_some()
        };
        // The zeros of a formula of values often have a formula that is much plainer.
        let is_plain = self.findings.iter().any(is_stated)
            || best.intricacy(game) <= SHORT / 3 && best.statement().period().is_none();
        (!is_irregular && !is_plain).then_some(Need::Plainer)
    }

    /// Whether some law of every position has a short formula.
    pub(super) fn has_short_law(&self, game: &Game, subject: Subject) -> bool {
        self.ranked(game, subject, None)
            .iter()
            .any(|finding| finding.intricacy(game) <= SHORT + 1)
    }

    /// Whether some formula is known for every position, so that the prover has had its chance at one.
    pub(super) fn has_formula(&self, game: &Game, subject: Subject) -> bool {
        let mut statements = self.findings.iter().map(Finding::statement);
        statements.any(|own| {
            own.subject == subject && own.scope.is_total(game) && own.formula(game).is_some()
        })
    }

    pub(super) fn cube(&self, subject: Subject) -> Option<&Sheet> {
        self.cubes
            .iter()
            .find(|(own, _)| *own == subject)?
            .1
            .as_deref()
    }
}

impl Solver {
    /// The prover for these rules, or what keeps there from being one.
    pub(super) fn prover(&mut self, budget: &Budget) -> Result<Result<&Prover, Obstacle>, Stop> {
        let prover = match self.knowledge.prover.take() {
            Some(known) => known,
            None => {
                let prover = Prover::new(&self.game, &budget.with_fuel(PROVER_FUEL));
                budget.check()?;
                prover
            }
        };
        Ok(self
            .knowledge
            .prover
            .insert(prover)
            .as_ref()
            .map_err(Clone::clone))
    }

    /// The table of the small positions of a game of integers.
    pub(super) fn cube(
        &mut self,
        subject: Subject,
        budget: &Budget,
    ) -> Result<Option<Arc<Sheet>>, Stop> {
        if let Some((_, sheet)) = self.knowledge.cubes.iter().find(|(own, _)| *own == subject) {
            return Ok(sheet.clone());
        }
        let rules = self.game.rules();
        let cells = if rules.fields.len() == 1 {
            1 << 14
        } else {
            1 << 16
        };
        let has_table = rules.is_numeric() && rules.fields.len() <= AXES;
        let table = has_table
            .then(|| {
                pattern::cube(
                    &self.game,
                    subject == Subject::Losing,
                    cells,
                    &budget.with_fuel(CUBE_FUEL),
                )
            })
            .flatten();
        let sheet = table
            .as_ref()
            .and_then(|table| Sheet::of_table(&self.game, subject, table, budget))
            .map(Arc::new);
        budget.check()?;
        if let Some(table) = table {
            self.knowledge.cube_methods.get_or_insert(table.methods);
        }
        self.knowledge.cubes.push((subject, sheet.clone()));
        Ok(sheet)
    }

    /// Whether a statement fits the values that a search for a period has computed, which go far past any examples.
    fn agrees_with_heaps(&self, statement: &Statement, budget: &Budget) -> bool {
        let Some(heaps) = &self.knowledge.heaps else {
            return true;
        };
        let fits = |heap: usize, value: u32| {
            let value = match statement.subject {
                Subject::Grundy => value,
                _ => (value == 0).into(),
            };
            let instance = Instance::of(&self.game, Position::of_numbers(&[heap as i64]));
            statement
                .at(&instance, budget)
                .is_none_or(|own| own == Value::Int(value.into()))
        };
        let stride = (heaps.computed() / 100_003) | 1;
        let is_telling =
            |&(heap, value): &(usize, u32)| heap % stride == 0 || value == 0 && heap < 1 << 20;
        let values = (0..heaps.computed()).filter_map(|heap| Some((heap, heaps.value(heap)?)));
        values
            .filter(is_telling)
            .all(|(heap, value)| fits(heap, value))
    }

    /// Puts the law of a statement to the prover, for every position.
    fn prove(
        &mut self,
        statement: &Statement,
        budget: &Budget,
    ) -> Result<Result<Proved, Refusal>, Stop> {
        let needs_values = statement.subject == Subject::Losing && self.game.rules().splits();
        let values = self
            .knowledge
            .best(&self.game, Subject::Grundy, None)
            .filter(|_| needs_values);
        let limited = budget.with_fuel(PROOF_FUEL);
        let result = match (
            statement.obstacle(),
            values.as_ref().and_then(Finding::proved),
        ) {
            (Some(obstacle), _) => Err(obstacle.into()),
            (None, values) => match (self.prover(budget)?, values) {
                (Err(obstacle), _) => Err(obstacle.into()),
                (Ok(prover), Some(values)) => prover.prove_zeros(statement, values, &limited),
                (Ok(prover), None) => prover.prove(statement, false, &limited),
            },
        };
        budget.check()?;
        Ok(result)
    }

    /// A finding for a statement that only a proof can support.
    pub(super) fn seek_proof(
        &mut self,
        statement: &Statement,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let result = self.prove(statement, budget)?;
        let may_hold_further = match &result {
            Ok(_) => statement.scope.params == Params::Any,
            Err(refusal) => matches!(refusal, Refusal::OutOfReach(_)),
        };
        self.knowledge
            .hunches
            .extend(may_hold_further.then(|| statement.clone()));
        Ok(result.ok().map(|proved| self.knowledge.add_proof(proved)))
    }

    /// Adds a proof, and shares it with the solvers for other params if it speaks of those.
    pub(super) fn add_theorem(&mut self, proved: Proved) -> Finding {
        self.lessons.note_theorem(&self.game, &proved);
        self.knowledge.add_proof(proved)
    }

    /// Adds what was proved under other params, and holds under these.
    pub(super) fn recall_theorems(&mut self) {
        for proved in self.lessons.theorems(&self.game) {
            let mut known = self.knowledge.findings.iter().filter_map(Finding::proved);
            if !known.any(|own| own.is_same(&proved))
                && proved.statement().scope.allows_params(&self.game)
            {
                self.knowledge.add_proof(proved);
            }
        }
    }

    /// Whether induction has yet to see a statement for this question, and might succeed.
    pub(super) fn may_offer(&self, statement: &Statement) -> bool {
        let is_offered = self
            .knowledge
            .offered
            .iter()
            .any(|own| own.is_same_claim(statement));
        !is_offered && !self.lessons.has_given_up_on(statement)
    }

    /// Makes a finding of a conjecture, proved if it can be. `None` if it is refuted.
    pub(super) fn weigh(
        &mut self,
        conjecture: Conjecture,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let statement = conjecture.statement().clone();
        if let Some((_, found)) = self
            .knowledge
            .weighed
            .iter()
            .find(|(own, _)| own.is_same(&statement))
        {
            return Ok(found.clone());
        }
        self.lessons.note(&conjecture);
        let agrees = self.agrees_with_heaps(&statement, &budget.with_fuel(GATE_FUEL));
        let found = match agrees.then(|| self.prove(&statement, budget)).transpose()? {
            Some(Ok(proved)) => {
                let has_params = statement.scope.params == Params::Any;
                self.knowledge
                    .hunches
                    .extend(has_params.then(|| statement.clone()));
                Some(Finding::Proved(proved))
            }
            Some(Err(Refusal::OutOfReach(obstacle))) => {
                Some(Finding::Conjectured(conjecture, obstacle))
            }
            Some(Err(Refusal::Refuted(_))) if !statement.scope.is_total(&self.game) => Some(
                Finding::Conjectured(conjecture, Obstacle::FailsOutsideDomain),
            ),
            _ => None,
        };
        budget.check()?;
        match &found {
            Some(found) => self.knowledge.findings.push(found.clone()),
            None => self.lessons.retract(&statement),
        }
        self.knowledge.weighed.push((statement, found.clone()));
        Ok(found)
    }

    /// Gives up a conjecture that the rules have contradicted.
    pub(super) fn retract(&mut self, statement: &Statement) {
        self.lessons.retract(statement);
        self.knowledge.findings.retain(|finding| {
            finding.proved().is_some() || !finding.statement().is_same(statement)
        });
        for (_, found) in self
            .knowledge
            .weighed
            .iter_mut()
            .filter(|(own, _)| own.is_same(statement))
        {
            *found = None;
        }
    }

    /// Puts a guess through the gate, and then to the prover.
    pub(super) fn try_guess(
        &mut self,
        guess: &Guess,
        evidence: Evidence<'_>,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let verdict = evidence.admit(guess, &budget.with_fuel(GATE_FUEL));
        budget.check()?;
        match verdict {
            Ok(conjecture) => self.weigh(conjecture, budget),
            Err(Rejection::Unsupported) => self.seek_proof(&guess.statement, budget),
            Err(_) => Ok(None),
        }
    }

    /// A proof of a formula about one list, for the lists of one length.
    pub(super) fn proof_for_length(
        &mut self,
        statement: &Statement,
        length: usize,
        budget: &Budget,
    ) -> Result<Option<Proved>, Stop> {
        let mut known = self.knowledge.by_length.iter();
        if let Some((.., proved)) =
            known.find(|(own, own_length, _)| *own_length == length && own.is_same(statement))
        {
            return Ok(proved.clone());
        }
        let proved = prove_for_length(
            &self.game,
            statement,
            length,
            &budget.with_fuel(PROOF_FUEL / 2),
        );
        budget.check()?;
        self.knowledge
            .by_length
            .push((statement.clone(), length, proved.clone()));
        Ok(proved)
    }

    /// The lengths up to 4 for which a formula about one list is proved.
    pub(super) fn proved_lengths(&mut self, statement: &Statement, budget: &Budget) -> Vec<usize> {
        let is_proved = |&length: &usize| {
            matches!(
                self.proof_for_length(statement, length, budget),
                Ok(Some(_))
            )
        };
        (1..=4).take_while(is_proved).collect()
    }
}
