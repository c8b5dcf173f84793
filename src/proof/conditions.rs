//! Decides, with automata, the conditions that make a set the losing set or a relation the Grundy function.

use std::sync::Arc;

use num_bigint::BigInt;

use super::rank::Rank;
use super::terms::{equal, is_power, less, needs_zeckendorf};
use super::translate::{Built, Scope, Translator};
use super::{Argument, Obstacle, Proved, Refusal};
use crate::automata::{Decider, Formula, Limits, Linear, Numeration, Relation, Var};
use crate::budget::Budget;
use crate::form::{fold, specialise};
use crate::pattern::{Automatic, Guess, Law, Reading, Subject};
use crate::rules::{Expr, Game, Position, Value};

pub(super) struct Theorem {
    pub(super) automatic: Automatic,
    pub(super) rank: String,
    /// Each condition in words, and the formula of its violations, which has no solution.
    pub(super) conditions: Vec<(&'static str, Formula)>,
    /// For each rule, what was decided about the moves to a given value.
    steering: std::sync::OnceLock<Vec<Relation>>,
}

pub(crate) struct Prover {
    /// With its params filled in and its constant loops unrolled.
    game: Game,
    rank: Rank,
}

fn limits(budget: &Budget) -> Limits {
    Limits::new(budget, 40_000)
}

impl Prover {
    /// Translates the rules and proves that play ends. The error says in a line why proofs are out of reach.
    pub(crate) fn new(game: &Game, budget: &Budget) -> Result<Prover, Obstacle> {
        let rules = game.rules();
        let obstacles = [
            (rules.partisan, Obstacle::Partisan),
            (rules.scores(), Obstacle::Scoring),
            (!rules.is_numeric(), Obstacle::NotNumeric),
            (
                rules.fields.iter().any(|field| field.signed),
                Obstacle::NotNumeric,
            ),
            (rules.fields.len() > 5, Obstacle::ManyFields),
        ];
        if let Some((_, reason)) = obstacles.into_iter().find(|obstacle| obstacle.0) {
            return Err(reason);
        }
        let game = specialise(game, 48);
        let limits = limits(budget);
        let translator = Translator::new(&game, Numeration::LowFirst(2), &limits);
        translator.some_move(&|_| Ok(Formula::truth(true)))?;
        let mut decider = Decider::new(Numeration::LowFirst(2), limits.clone());
        for rank in Rank::candidates(&game, budget) {
            if !decider.is_satisfiable(&rank.violation(&translator)?)? {
                return Ok(Prover { game, rank });
            }
        }
        Err(Obstacle::NoRank)
    }

    /// The automaton of a formula: of the positions where it holds, or of each position with its value.
    fn automaton(
        &self,
        subject: Subject,
        expr: &Expr,
        numeration: Numeration,
        limits: &Limits,
    ) -> Result<Automatic, Refusal> {
        let mut translator = Translator::new(&self.game, numeration, limits);
        let expr = fold(&self.game, expr);
        let scope = Scope::at(&translator.position());
        let domain = translator.domain(&translator.position())?;
        translator.may_fail = true;
        let value = Linear::from(Var(scope.fields.len() as u32));
        let (reading, formula) = match subject {
            Subject::Losing => (Reading::Lost, translator.holds(&expr, &scope)?),
            Subject::Grundy if translator.is_logarithm(&expr) => {
                let is_value = |power: Linear, shift: i64| {
                    Ok(equal(&power, &value.times(&(BigInt::from(1) << -shift))))
                };
                (
                    Reading::Power,
                    translator.power(&expr, &scope, 0, &is_value)?,
                )
            }
            Subject::Grundy => (
                Reading::Value,
                translator.term(&expr, &scope, &|form| Ok(equal(&form, &value)))?,
            ),
        };
        let mut decider = Decider::new(numeration, limits.clone());
        if decider.is_satisfiable(&domain.and(&translator.fails(&expr, &scope)?))? {
            return Err(Refusal::OutOfReach(Obstacle::FormulaUndefined));
        }
        let dfa = decider.decide(&domain.and(&formula))?.automaton(
            &translator.vars(usize::from(subject == Subject::Grundy)),
            limits,
        )?;
        Ok(Automatic {
            dfa,
            reading,
            reads_params: false,
        })
    }

    /// What a move leaves has this value: the xor of its parts' values.
    fn has_value(
        translator: &Translator<'_>,
        automatic: &Automatic,
        parts: &[Vec<Linear>],
        value: &Linear,
    ) -> Built {
        match (parts, automatic.reading) {
            ([], Reading::Lost) => Ok(Formula::truth(translator.rules.misere.is_none())),
            ([part], Reading::Lost) => Ok(translator.is_lost(automatic, part)),
            ([], reading) => Ok(equal(
                value,
                &Linear::number(u8::from(reading == Reading::Power)),
            )),
            ([part], _) => Ok(translator.accepts(automatic, part, Some(value.clone()))),
            ([part, rest @ ..], Reading::Value) => {
                let own = translator.fresh();
                let others = translator.bitwise(0b0110, [value, &own.into()], &|left| {
                    Prover::has_value(translator, automatic, rest, &left)
                })?;
                Ok(translator
                    .accepts(automatic, part, Some(own.into()))
                    .and(&others)
                    .exists(&[own]))
            }
            _ => Err(Obstacle::SplitsNeedValues),
        }
    }

    fn conditions(
        &self,
        translator: &Translator<'_>,
        automatic: &Automatic,
    ) -> Result<Vec<(&'static str, Formula)>, Obstacle> {
        let position = translator.position();
        let vars = translator.vars(2);
        let value = vars[position.len()];
        let other = vars[position.len() + 1];
        let reaches = |value: Var| {
            translator
                .some_move(&|parts| Prover::has_value(translator, automatic, parts, &value.into()))
        };
        let mut conditions = Vec::new();
        if automatic.reading == Reading::Lost {
            let lost = translator.is_lost(automatic, &position);
            let wins = reaches(value)?;
            let goes_on = translator.ending(0, &|ending| Formula::truth(ending.is_none()))?;
            let is_stuck = if translator.rules.misere.is_some() {
                translator.some_move(&|_| Ok(Formula::truth(true)))?.not()
            } else {
                Formula::truth(false)
            };
            let misjudged = |ending: Option<bool>| {
                ending.map_or(Formula::truth(false), |last_mover_wins| {
                    if last_mover_wins {
                        lost.not()
                    } else {
                        lost.clone()
                    }
                })
            };
            conditions.extend([
                (
                    "No move leads from the set into the set.",
                    Formula::all([goes_on.clone(), lost.clone(), wins.clone()]),
                ),
                (
                    "Every other position has a move into the set, unless it is won without moving.",
                    Formula::all([goes_on.clone(), lost.not(), wins.not(), is_stuck.not()]),
                ),
                (
                    "In misère play, no position without a move is in the set.",
                    Formula::all([goes_on, lost.clone(), is_stuck]),
                ),
                (
                    "A position that a `last mover` line ends has the outcome that the line gives it.",
                    translator.ending(0, &misjudged)?,
                ),
            ]);
        } else {
            let has = |value: Var| translator.accepts(automatic, &position, Some(value.into()));
            let is_value = |value: Var| {
                if automatic.reading == Reading::Power {
                    is_power(value)
                } else {
                    Formula::truth(true)
                }
            };
            let is_smaller = has(value)
                .and(&less(&other.into(), &value.into()))
                .exists(&[value]);
            conditions.extend([
                (
                    "Every position has a value.",
                    has(value).and(&is_value(value)).exists(&[value]).not(),
                ),
                ("No position has two values.", is_smaller.and(&has(other))),
                ("No move keeps the value.", has(value).and(&reaches(value)?)),
                (
                    "Every smaller value is that of some move.",
                    Formula::all([is_smaller, is_value(other), reaches(other)?.not()]),
                ),
            ]);
        }
        let domain = translator.domain(&position)?;
        conditions.retain(|(_, violation)| violation.as_truth() != Some(false));
        Ok(conditions
            .into_iter()
            .map(|(words, violation)| (words, domain.and(&violation)))
            .collect())
    }

    /// The smallest position that satisfies the formula: by each of `keys`, by its largest field, and by its fields.
    fn smallest(
        &self,
        decider: &mut Decider,
        formula: &Formula,
        keys: &[Linear],
    ) -> Result<Option<Position>, Refusal> {
        let fields: Vec<Var> = (0..self.game.rules().fields.len() as u32)
            .map(Var)
            .collect();
        let others: Vec<Var> = formula
            .free()
            .iter()
            .copied()
            .filter(|var| !fields.contains(var))
            .collect();
        if !decider.is_satisfiable(formula)? {
            return Ok(None);
        }
        let bound = Var(u32::MAX - 1);
        let forms = fields
            .iter()
            .map(|&field| Linear::from(field))
            .collect::<Vec<_>>();
        let mut narrowed = formula.exists(&others);
        let mut least = Vec::new();
        for group in keys.chunks(1).chain([&forms[..]]).chain(forms.chunks(1)) {
            let at_most = |top: &Linear| {
                narrowed.and(&Formula::all(
                    group.iter().map(|form| less(top, form).not()),
                ))
            };
            let value = decider
                .decide(&at_most(&bound.into()).exists(&fields))?
                .solve(&[], &[bound])
                .and_then(|mut found| found.pop());
            let value = BigInt::from(value.unwrap_or_default());
            narrowed = at_most(&Linear::number(value.clone()));
            least.push(Value::from(value));
        }
        Ok(Some(Position(least.split_off(keys.len() + 1))))
    }

    fn automaton_of(&self, guess: &Guess, limits: &Limits) -> Result<Automatic, Refusal> {
        match &guess.law {
            _ if guess.subject == Subject::Grundy && !self.game.rules().has_grundy() => {
                Err(Refusal::OutOfReach(Obstacle::NoGrundy))
            }
            Law::Automatic(automatic) if !automatic.reads_params => Ok(Automatic {
                dfa: Arc::clone(&automatic.dfa),
                ..**automatic
            }),
            Law::Formula(formula) if guess.reach.is_none() => {
                let numeration = if needs_zeckendorf(&formula.expr) {
                    Numeration::Zeckendorf
                } else {
                    Numeration::LowFirst(2)
                };
                self.automaton(guess.subject, &formula.expr, numeration, limits)
            }
            Law::Period(period) if self.game.rules().fields.len() == 1 => {
                let text =
                    period.formula(guess.subject, self.game.fields().next().unwrap_or_default());
                let formula = text.and_then(|text| self.game.expression("the period", &text).ok());
                self.automaton(
                    guess.subject,
                    &formula.ok_or(Obstacle::LongPeriod)?.expr,
                    Numeration::LowFirst(2),
                    limits,
                )
            }
            _ => Err(Refusal::OutOfReach(Obstacle::NoAutomaton)),
        }
    }

    /// With `locates`, a refutation names a position at which the guess is wrong.
    pub(crate) fn prove(
        &self,
        guess: &Guess,
        locates: bool,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        let limits = limits(budget);
        let automatic = self.automaton_of(guess, &limits)?;
        let numeration = automatic.dfa.numeration();
        let translator = Translator::new(&self.game, numeration, &limits);
        let mut decider = Decider::new(numeration, limits.clone());
        let mut conditions = self.conditions(&translator, &automatic)?;
        for (_, violation) in &conditions {
            if decider.is_satisfiable(violation)? {
                // Below the violation of least rank the guess is right, so there it is wrong.
                let any = Formula::any(conditions.iter().map(|(_, violation)| {
                    violation.exists(&translator.vars(2)[translator.position().len()..])
                }));
                let rank = Some(self.rank.forms(&translator.position()))
                    .filter(|rank| locates && rank.iter().all(Linear::is_natural));
                return Err(Refusal::Refuted(
                    rank.and_then(|rank| self.smallest(&mut decider, &any, &rank).ok()?),
                ));
            }
        }
        conditions.insert(
            0,
            (
                "Every move lowers the rank, which is never negative where a move exists.",
                self.rank.violation(&translator)?,
            ),
        );
        let theorem = Theorem {
            automatic,
            rank: self.rank.text(&self.game),
            conditions,
            steering: std::sync::OnceLock::new(),
        };
        Ok(Proved {
            guess: guess.clone(),
            argument: Arc::new(Argument::Automata(theorem)),
        })
    }

    /// Proves that the guess names the positions of value 0, which is how a losing set is proved where rules split.
    pub(crate) fn prove_zeros(
        &self,
        guess: &Guess,
        values: &Proved,
        budget: &Budget,
    ) -> Result<Proved, Refusal> {
        let formula = guess
            .expression()
            .filter(|_| guess.reach.is_none())
            .ok_or(Obstacle::NoAutomaton)?;
        let claim = self
            .game
            .expression("the claim", &format!("wins == (not ({}))", formula.text()))
            .map_err(|_| Obstacle::NoAutomaton)?;
        self.check(&claim.expr, None, Some(values), budget)?;
        Ok(Proved {
            guess: guess.clone(),
            argument: Arc::clone(&values.argument),
        })
    }

    /// Decides a claim about the positions that meet `when`, from a proved pattern if it reads the outcome or value.
    pub(crate) fn check(
        &self,
        claim: &Expr,
        when: Option<&Expr>,
        known: Option<&Proved>,
        budget: &Budget,
    ) -> Result<(), Refusal> {
        let limits = limits(budget);
        let built = known
            .filter(|known| known.theorem().is_none())
            .map(|known| self.automaton_of(&known.guess, &limits))
            .transpose()?;
        let known = known
            .and_then(Proved::theorem)
            .map(|theorem| &theorem.automatic)
            .or(built.as_ref());
        let numeration = known.map_or(Numeration::LowFirst(2), |known| known.dfa.numeration());
        let mut translator = Translator::new(&self.game, numeration, &limits);
        let mut decider = Decider::new(numeration, limits.clone());
        let scope = Scope::at(&translator.position());
        let mut domain = translator.domain(&translator.position())?;
        translator.known = known;
        translator.may_fail = true;
        let claim = fold(&self.game, claim);
        let mut fails = Formula::truth(false);
        if let Some(when) = when.map(|when| fold(&self.game, when)) {
            fails = domain.and(&translator.fails(&when, &scope)?);
            domain = domain.and(&translator.holds(&when, &scope)?);
        }
        if decider.is_satisfiable(&fails.or(&domain.and(&translator.fails(&claim, &scope)?)))? {
            return Err(Refusal::OutOfReach(Obstacle::ClaimUndefined));
        }
        self.smallest(
            &mut decider,
            &domain.and(&translator.holds(&claim, &scope)?.not()),
            &[],
        )?
        .map_or(Ok(()), |position| Err(Refusal::Refuted(Some(position))))
    }

    /// The fields of the first part of some moves to the wanted value, found by solving the rules' automata.
    pub(crate) fn targets(
        &self,
        proved: &Proved,
        position: &Position,
        wanted: &Value,
        budget: &Budget,
    ) -> Option<Vec<Value>> {
        let theorem = proved.theorem()?;
        let limits = limits(budget);
        let count = position.0.len();
        let automatic = &theorem.automatic;
        let numeration = theorem.automatic.dfa.numeration();
        let translator = Translator::new(&self.game, numeration, &limits);
        let vars = translator.vars(1 + count);
        if theorem.steering.get().is_none() {
            let leaves = |parts: &[Vec<Linear>]| {
                let named = parts
                    .first()
                    .into_iter()
                    .flatten()
                    .zip(&vars[count + 1..])
                    .map(|(field, &var)| equal(field, &var.into()));
                Ok(
                    Prover::has_value(&translator, automatic, parts, &vars[count].into())?
                        .and(&Formula::all(named)),
                )
            };
            let mut decider = Decider::new(numeration, limits.clone());
            let relations = self
                .game
                .rules()
                .moves
                .iter()
                .map(|rule| decider.decide(&translator.rule(rule, &leaves).ok()?).ok());
            theorem.steering.set(relations.collect::<Option<_>>()?).ok();
        }
        let numbers = position
            .0
            .iter()
            .map(|field| field.big()?.to_biguint())
            .chain([automatic.reading.encode(wanted)]);
        let given: Vec<_> = vars
            .iter()
            .copied()
            .zip(numbers.collect::<Option<Vec<_>>>()?)
            .collect();
        let solved = theorem
            .steering
            .get()?
            .iter()
            .filter_map(|relation| relation.solve(&given, &vars[count + 1..]));
        Some(
            solved
                .flatten()
                .map(|number| BigInt::from(number).into())
                .collect(),
        )
    }
}
