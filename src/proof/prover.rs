//! Proves or refutes laws and claims with automata.

use std::sync::OnceLock;

use num_bigint::BigInt;

use super::conditions::{Obligation, Violations};
use super::digits::doubled;
use super::known::golden_ratio;
use super::rank::{Rank, track_terms, tracks_of};
use super::terms::{equal, less};
use super::translate::{Translator, fields_of, obstacle_at, track_count};
use super::{Construct, Obstacle, Refusal};
use crate::arrange::Arrange;
use crate::automata::{Decider, Formula, Limits, Linear, Numeration, Relation, Var};
use crate::budget::Budget;
use crate::form::{Atom, Condition, Form, Lowered, Raiser, Term, TooLarge, fold};
use crate::pattern::{Automatic, Reading, Subject};
use crate::rules::{Cmp, Expr, Fact, Game, Kind, Position, Rules, Value};

/// That an automaton gives the losing set or the Grundy values of a game.
pub(crate) struct Theorem {
    pub(super) automatic: Automatic,
    /// What the automaton reads of a position: each field, or both sides of a signed one.
    pub(super) tracks: Vec<Expr>,
    /// Sums that every move lowers, compared as in a dictionary.
    pub(super) rank: Vec<Expr>,
    /// Each condition, and the formula of its violations, which has no solution.
    pub(super) conditions: Violations,
    /// For each lowered move, what was decided about its targets of a given value.
    steering: OnceLock<Vec<Relation>>,
}

/// A game that automata can read, that has no error, and in which play ends.
pub(crate) struct Prover {
    /// With the params' values put in.
    form: Form,
    rank: Rank,
}

const BINARY: Numeration = Numeration::LowFirst(2);

fn limits(budget: &Budget) -> Limits {
    Limits::new(budget, 40_000)
}

/// The numeration in which an automaton may read the terms.
fn numeration_for<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Numeration {
    let is_golden = &mut |atom: &Atom| golden_ratio::multiple_of_root_five(atom).is_some();
    match terms.into_iter().any(|term| term.has(is_golden)) {
        true => Numeration::Zeckendorf,
        false => BINARY,
    }
}

impl Prover {
    /// Translates the rules, and proves that play ends.
    pub(crate) fn new(game: &Game, budget: &Budget) -> Result<Prover, Obstacle> {
        let rules = game.rules();
        let obstacles = [
            (rules.partisan, Obstacle::Partisan),
            (rules.scores(), Obstacle::Scoring),
            (!rules.is_numeric(), Obstacle::NotNumeric),
            (track_count(rules) > 5, Obstacle::ManyFields),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|(applies, _)| *applies) {
            return Err(obstacle);
        }
        let form = Form::with_values(game, 48)
            .map_err(|TooLarge(span)| obstacle_at(game, span, Construct::ManyCases))?;
        let limits = limits(budget);
        let translator = || Translator::new(&form, BINARY, &limits);
        // In the file's order, so that an obstacle is named where a reader first meets it.
        let mut moves = Vec::from_iter(&form.moves);
        moves.arrange_by(|one| one.span.start);
        for one in moves {
            translator().move_of(one, &|_| Ok(Formula::truth(true)))?;
        }
        translator().goes_on()?;
        translator().is_position()?;
        if let Some(hazard) = form.hazards().next() {
            return Err(obstacle_at(game, hazard.span, Construct::MayFail));
        }
        let mut decider = Decider::new(BINARY, limits.clone());
        for rank in Rank::candidates(&form, budget)? {
            if !decider.is_satisfiable(&rank.violation(&translator())?)? {
                return Ok(Prover { form, rank });
            }
        }
        Err(Obstacle::NoRank)
    }

    pub(super) fn game(&self) -> &Game {
        self.form.positions.game()
    }

    pub(super) fn form(&self) -> &Form {
        &self.form
    }

    fn rules(&self) -> &Rules {
        self.game().rules()
    }

    fn too_large(&self, TooLarge(span): TooLarge) -> Obstacle {
        obstacle_at(self.game(), span, Construct::ManyCases)
    }

    fn condition(&self, expr: &Expr) -> Result<Lowered<Condition>, Obstacle> {
        let lowered = self.form.positions.condition(&fold(self.game(), expr));
        lowered.map_err(|size| self.too_large(size))
    }

    fn term(&self, expr: &Expr) -> Result<Lowered<Term>, Obstacle> {
        let lowered = self.form.positions.term(&fold(self.game(), expr));
        lowered.map_err(|size| self.too_large(size))
    }

    /// That a formula holds at the position, or that the first spare variable stands for its value there.
    pub(super) fn graph(
        &self,
        translator: &Translator<'_>,
        subject: Subject,
        formula: &Expr,
    ) -> Result<(Reading, Formula), Obstacle> {
        let lowered = self.term(formula)?;
        let term = &lowered.value;
        let scope = translator.scope(lowered.span);
        let value = Linear::from(translator.spare(0));
        Ok(match subject {
            Subject::Losing => {
                let holds = translator.holds(&self.condition(formula)?.value, &scope)?;
                (Reading::Lost, holds)
            }
            Subject::Outcome | Subject::Tame | Subject::Score | Subject::Lead => {
                return Err(Obstacle::NoAutomaton);
            }
            Subject::Grundy if translator.is_logarithm(term) => {
                let graph = translator.power(term, &scope, &|power| {
                    Ok(equal(&power.whole, &doubled(&value, power.halvings)))
                })?;
                (Reading::Power, graph)
            }
            Subject::Grundy => {
                let graph = translator.term(term, &scope, &|sum| Ok(equal(&sum, &value)))?;
                (Reading::Value, graph)
            }
        })
    }

    /// The automaton of a formula: of the positions where it holds, or of each with its value.
    pub(crate) fn automaton(
        &self,
        subject: Subject,
        formula: &Expr,
        budget: &Budget,
    ) -> Result<Automatic, Obstacle> {
        let limits = limits(budget);
        let lowered = self.term(formula)?;
        let numeration = numeration_for([&lowered.value]);
        let translator = Translator::new(&self.form, numeration, &limits);
        let (reading, graph) = self.graph(&translator, subject, formula)?;
        let domain = translator.is_position()?;
        let mut decider = Decider::new(numeration, limits.clone());
        if decider.is_satisfiable(&domain.and(&translator.strikes(&lowered.hazards)?))? {
            return Err(Obstacle::FormulaUndefined);
        }
        let mut tracks = translator.tracks();
        tracks.extend((subject == Subject::Grundy).then(|| translator.spare(0)));
        let dfa = decider
            .decide(&domain.and(&graph))?
            .automaton(&tracks, &limits)?;
        Ok(Automatic::of_fields(self.game(), dfa, reading))
    }

    /// Proves that the automaton gives the losing set or the Grundy values, as its reading says.
    /// With `locates`, a refutation names a position at which it is wrong, where the rank allows.
    pub(crate) fn prove_automaton(
        &self,
        automatic: Automatic,
        locates: bool,
        budget: &Budget,
    ) -> Result<Theorem, Refusal> {
        let has_values = automatic.reading != Reading::Lost;
        if has_values && !self.rules().has_grundy() {
            return Err(Obstacle::NoGrundy.into());
        }
        let tracks = track_count(self.rules()) + usize::from(has_values);
        if !automatic.reads_fields(self.game()) || automatic.dfa.tracks() != tracks {
            return Err(Obstacle::NoAutomaton.into());
        }
        let limits = limits(budget);
        let numeration = automatic.dfa.numeration();
        let translator = Translator::new(&self.form, numeration, &limits);
        let mut decider = Decider::new(numeration, limits.clone());
        let mut conditions = translator.violations(&automatic)?;
        for (_, violation) in &conditions {
            if decider.is_satisfiable(violation)? {
                let located = locates.then(|| self.first_wrong(&mut decider, &conditions));
                return Err(Refusal::Refuted(located.flatten()));
            }
        }
        conditions.insert(
            0,
            (Obligation::RankFalls, self.rank.violation(&translator)?),
        );
        Ok(Theorem {
            automatic,
            tracks: Raiser::new(self.game()).terms(&track_terms(self.rules())),
            rank: self.rank.exprs(self.game()),
            conditions,
            steering: OnceLock::new(),
        })
    }

    fn track_sums(&self) -> Vec<Linear> {
        (0..track_count(self.rules()) as u32)
            .map(|track| Var(track).into())
            .collect()
    }

    /// Below the violation of least rank the law is right, so there it is wrong.
    fn first_wrong(&self, decider: &mut Decider, violations: &Violations) -> Option<Position> {
        let rank = self.rank.at(&self.track_sums());
        if !rank.iter().all(Linear::is_natural) {
            return None;
        }
        let any = Formula::any(violations.iter().map(|(_, own)| self.of_position(own)));
        self.smallest(decider, &any, &rank).ok()?
    }

    /// That the formula holds for some values of the variables other than the position's.
    fn of_position(&self, formula: &Formula) -> Formula {
        let first = Var(track_count(self.rules()) as u32);
        let others = formula.free().iter().copied().filter(|&var| var >= first);
        formula.exists(&Vec::from_iter(others))
    }

    /// The smallest position that satisfies the formula: by each of `keys`, by how far its fields
    /// are from zero at most, and by its tracks.
    fn smallest(
        &self,
        decider: &mut Decider,
        formula: &Formula,
        keys: &[Linear],
    ) -> Result<Option<Position>, Obstacle> {
        if !decider.is_satisfiable(formula)? {
            return Ok(None);
        }
        let tracks = self.track_sums();
        let vars: Vec<Var> = tracks.iter().flat_map(Linear::vars).collect();
        let bound = Var(u32::MAX - 1);
        let mut narrowed = self.of_position(formula);
        let mut least = Vec::new();
        for group in keys.chunks(1).chain([&tracks[..]]).chain(tracks.chunks(1)) {
            let at_most = |top: &Linear| {
                narrowed.and(&Formula::all(group.iter().map(|sum| less(top, sum).not())))
            };
            let bounds = decider.decide(&at_most(&bound.into()).exists(&vars))?;
            let top = bounds
                .solve(&[], &[bound])
                .and_then(|mut found| found.pop());
            let top = Linear::number(top.unwrap_or_default());
            narrowed = at_most(&top);
            least.push(top);
        }
        let fields = self.numbers(&least[keys.len() + 1..]);
        Ok(Some(Position(fields)))
    }

    /// The fields for tracks that are numbers.
    fn numbers(&self, tracks: &[Linear]) -> Vec<Value> {
        let fields = fields_of(self.rules(), tracks).into_iter();
        fields
            .map(|field| field.constant().clone().into())
            .collect()
    }

    /// Decides a claim about the positions that meet `when`. If it reads the outcome or the Grundy
    /// value, `known` must be the automaton of a law that is proved.
    pub(crate) fn decide(
        &self,
        claim: &Expr,
        when: Option<&Expr>,
        known: Option<&Automatic>,
        budget: &Budget,
    ) -> Result<(), Refusal> {
        let limits = limits(budget);
        let claim = self.condition(claim)?;
        let when = when.map(|when| self.condition(when)).transpose()?;
        let terms = when
            .iter()
            .chain([&claim])
            .flat_map(|own| own.value.terms());
        let numeration = known.map_or_else(|| numeration_for(terms), |own| own.dfa.numeration());
        let mut translator = Translator::new(&self.form, numeration, &limits);
        translator.known = known;
        let mut domain = translator.is_position()?;
        let mut fails = Formula::truth(false);
        if let Some(when) = when {
            let holds = translator.holds(&when.value, &translator.scope(when.span))?;
            fails = domain.and(&translator.strikes(&when.hazards)?);
            domain = domain.and(&holds);
        }
        let holds = translator.holds(&claim.value, &translator.scope(claim.span))?;
        let fails = fails.or(&domain.and(&translator.strikes(&claim.hazards)?));
        let mut decider = Decider::new(numeration, limits.clone());
        if decider.is_satisfiable(&fails)? {
            return Err(Obstacle::ClaimUndefined.into());
        }
        match self.smallest(&mut decider, &domain.and(&holds.not()), &[])? {
            Some(position) => Err(Refusal::Refuted(Some(position))),
            None => Ok(()),
        }
    }

    /// Decides whether the formula holds exactly where the proved Grundy values are 0. That is how a
    /// losing set is proved where rules split.
    pub(crate) fn decide_zeros(
        &self,
        formula: &Expr,
        values: &Automatic,
        budget: &Budget,
    ) -> Result<(), Refusal> {
        let is_won = Expr::from(Kind::Not(Box::new(formula.clone())));
        let claim = Expr::from(Kind::Fact(Fact::Wins)).compare(Cmp::Eq, is_won);
        self.decide(&claim, None, Some(values), budget)
    }

    /// The fields of the first part of some moves to the wanted value, found by solving automata.
    pub(crate) fn solve_moves(
        &self,
        theorem: &Theorem,
        position: &Position,
        wanted: &Value,
        budget: &Budget,
    ) -> Option<Vec<Value>> {
        let limits = limits(budget);
        let automatic = &theorem.automatic;
        let numeration = automatic.dfa.numeration();
        let translator = Translator::new(&self.form, numeration, &limits);
        let value = translator.spare(0);
        let target: Vec<Var> = (1..=theorem.tracks.len())
            .map(|at| translator.spare(at))
            .collect();
        if theorem.steering.get().is_none() {
            let names = |tracks: &[Linear]| {
                let pairs = tracks.iter().zip(&target);
                Ok(Formula::all(
                    pairs.map(|(track, &var)| equal(track, &var.into())),
                ))
            };
            let leaves = |parts: &[Vec<Linear>]| {
                let first = parts.first().map_or(&[][..], Vec::as_slice);
                let has_value = translator.has_value(automatic, parts, &value.into())?;
                Ok(has_value.and(&translator.with_tracks(first, &names)?))
            };
            let mut decider = Decider::new(numeration, limits.clone());
            let decide = |one| decider.decide(&translator.move_of(one, &leaves).ok()?).ok();
            let relations = self.form.moves.iter().map(decide).collect::<Option<_>>()?;
            theorem.steering.get_or_init(|| relations);
        }
        let tracks = tracks_of(self.rules(), position)?;
        let tracks = tracks.into_iter().map(|track| track.into_parts().1);
        let mut given: Vec<_> = translator.tracks().into_iter().zip(tracks).collect();
        given.push((value, automatic.reading.encode(wanted)?));
        let relations = theorem.steering.get()?.iter();
        let solutions = relations.filter_map(|relation| relation.solve(&given, &target));
        let fields = solutions.flat_map(|tracks| {
            let tracks = tracks
                .into_iter()
                .map(|track| Linear::number(BigInt::from(track)));
            self.numbers(&Vec::from_iter(tracks))
        });
        Some(fields.collect())
    }
}

#[cfg(test)]
mod tests;
