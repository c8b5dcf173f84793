//! The lowered rules of a game as formulas of arithmetic.
//!
//! Automata read natural numbers, one on each *track*. A field has one track, unless it can be
//! negative: then it is the difference of two, of which at least one is 0.

use std::cell::Cell;

use super::terms::{branch, equal};
use super::{Construct, Obstacle};
use crate::automata::{Formula, Limits, Linear, Numeration, Var};
use crate::form::{Atom, Domain, Form, Hazard, Move, Target, Term};
use crate::pattern::{Automatic, Reading};
use crate::rules::{Game, Rules, Span};

pub(super) type Translated = Result<Formula, Obstacle>;

/// What the names in a term stand for.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) fields: Vec<Linear>,
    pub(super) variables: Vec<Linear>,
    /// Where the term is written.
    pub(super) span: Span,
}

impl Scope {
    fn at(fields: &[Linear], span: Span) -> Scope {
        Scope {
            fields: fields.to_vec(),
            variables: Vec::new(),
            span,
        }
    }

    fn with(&self, variable: Linear) -> Scope {
        let mut scope = self.clone();
        scope.variables.push(variable);
        scope
    }
}

/// Takes the parts that a move leaves, each as its fields.
pub(super) type Visit<'a> = &'a dyn Fn(&[Vec<Linear>]) -> Translated;

pub(super) fn track_count(rules: &Rules) -> usize {
    let fields = rules.fields.iter();
    fields.map(|field| 1 + usize::from(field.signed)).sum()
}

/// The fields that these tracks stand for.
pub(super) fn fields_of(rules: &Rules, tracks: &[Linear]) -> Vec<Linear> {
    let mut tracks = tracks.iter().cloned();
    let mut next = || tracks.next().unwrap_or_default();
    let fields = rules.fields.iter();
    fields
        .map(|field| {
            if field.signed {
                &next() - &next()
            } else {
                next()
            }
        })
        .collect()
}

/// Names the line, unless the span is not in the rules.
pub(super) fn obstacle_at(game: &Game, span: Span, construct: Construct) -> Obstacle {
    let source = game.source();
    if span.start > source.text.len() {
        return Obstacle::InFormula { construct };
    }
    let line = source.line(span);
    Obstacle::InRules { line, construct }
}

pub(super) struct Translator<'a> {
    form: &'a Form,
    pub(super) rules: &'a Rules,
    pub(super) numeration: Numeration,
    pub(super) limits: &'a Limits,
    /// What `wins`, `loses` and `grundy` are read from.
    pub(super) known: Option<&'a Automatic>,
    next_var: Cell<u32>,
    cases_left: Cell<usize>,
}

impl<'a> Translator<'a> {
    pub(super) fn new(form: &'a Form, numeration: Numeration, limits: &'a Limits) -> Self {
        let rules = form.positions.game().rules();
        Translator {
            form,
            rules,
            numeration,
            limits,
            known: None,
            next_var: Cell::new(2 * track_count(rules) as u32 + 8),
            cases_left: Cell::new(80_000),
        }
    }

    /// The variables of the position's tracks, which are the first of all.
    pub(super) fn tracks(&self) -> Vec<Var> {
        (0..track_count(self.rules) as u32).map(Var).collect()
    }

    /// One of the variables that are kept for the caller: enough for two values or a position.
    pub(super) fn spare(&self, index: usize) -> Var {
        Var((track_count(self.rules) + index) as u32)
    }

    pub(super) fn fresh(&self) -> Var {
        Var(self.next_var.replace(self.next_var.get() + 1))
    }

    pub(super) fn position(&self) -> Vec<Linear> {
        let tracks = self.tracks().into_iter().map(Linear::from);
        fields_of(self.rules, &Vec::from_iter(tracks))
    }

    /// The scope of something that is evaluated at the position.
    pub(super) fn scope(&self, span: Span) -> Scope {
        Scope::at(&self.position(), span)
    }

    pub(super) fn refuse(&self, scope: &Scope, construct: Construct) -> Obstacle {
        obstacle_at(self.form.positions.game(), scope.span, construct)
    }

    pub(super) fn count_case(&self, scope: &Scope) -> Result<(), Obstacle> {
        let left = self.cases_left.get().checked_sub(1);
        self.cases_left
            .set(left.ok_or_else(|| self.refuse(scope, Construct::ManyCases))?);
        Ok(())
    }

    /// A condition on natural numbers, applied to sums. It is false where a sum is negative.
    pub(super) fn apply(
        &self,
        sums: &[Linear],
        condition: &dyn Fn(Vec<Var>) -> Formula,
    ) -> Formula {
        let name = |sum: &Linear| sum.as_var().unwrap_or_else(|| self.fresh());
        let vars: Vec<Var> = sums.iter().map(name).collect();
        let named = vars
            .iter()
            .zip(sums)
            .filter(|(_, sum)| sum.as_var().is_none());
        named.fold(condition(vars.clone()), |body, (&var, sum)| {
            body.and(&equal(&var.into(), sum)).exists(&[var])
        })
    }

    /// Hands on the tracks of these fields, once for each case of their signs.
    pub(super) fn with_tracks(
        &self,
        fields: &[Linear],
        then: &dyn Fn(&[Linear]) -> Translated,
    ) -> Translated {
        let Some((last, earlier)) = fields.split_last() else {
            return then(&[]);
        };
        let ending_in =
            |own: &[Linear]| self.with_tracks(earlier, &|tracks| then(&[tracks, own].concat()));
        if !self.rules.fields[earlier.len()].signed {
            return ending_in(std::slice::from_ref(last));
        }
        branch(
            &Formula::natural(last.clone()),
            || ending_in(&[last.clone(), Linear::default()]),
            || ending_in(&[Linear::default(), -last]),
        )
    }

    pub(super) fn accepts(
        &self,
        automatic: &Automatic,
        fields: &[Linear],
        value: Option<Linear>,
    ) -> Translated {
        self.with_tracks(fields, &|tracks| {
            let sums = Vec::from_iter(tracks.iter().chain(&value).cloned());
            Ok(self.apply(&sums, &|vars| Formula::apply(&automatic.dfa, vars)))
        })
    }

    pub(super) fn is_lost(&self, automatic: &Automatic, fields: &[Linear]) -> Translated {
        let zero = match automatic.reading {
            Reading::Lost => None,
            Reading::Value => Some(Linear::number(0)),
            Reading::Power => Some(Linear::number(1)),
        };
        self.accepts(automatic, fields, zero)
    }

    /// The tracks are those of a position.
    pub(super) fn is_position(&self) -> Translated {
        let position = self.position();
        let one_is_zero =
            |field: &Linear| Formula::any(field.vars().map(|track| Formula::zero(track.into())));
        let signed = position.iter().filter(|field| field.as_var().is_none());
        Ok(Formula::all(signed.map(one_is_zero)).and(&self.meets_requires(&position)?))
    }

    fn meets_requires(&self, fields: &[Linear]) -> Translated {
        let mut all = Formula::truth(true);
        for require in &self.form.positions.requires {
            all = all.and(&self.holds(&require.value, &Scope::at(fields, require.span))?);
        }
        Ok(all)
    }

    /// Some hazard strikes at the position.
    pub(super) fn strikes(&self, hazards: &[Hazard]) -> Translated {
        let mut any = Formula::truth(false);
        for hazard in hazards {
            let scope = self.scope(hazard.span);
            let is_reached = self.holds(&hazard.path, &scope)?;
            any = any.or(&is_reached.and(&self.holds(&hazard.needs, &scope)?.not()));
        }
        Ok(any)
    }

    /// `then` gets whether the last mover has won, or `None` where no `last mover` line holds.
    pub(super) fn ending(&self, from: usize, then: &dyn Fn(Option<bool>) -> Formula) -> Translated {
        let Some(ending) = self.form.endings.get(from) else {
            return Ok(then(None));
        };
        branch(
            &self.holds(&ending.value, &self.scope(ending.span))?,
            || Ok(then(Some(self.rules.endings[from].last_mover_wins()))),
            || self.ending(from + 1, then),
        )
    }

    /// No `last mover` line holds.
    pub(super) fn goes_on(&self) -> Translated {
        self.ending(0, &|ending| Formula::truth(ending.is_none()))
    }

    /// Some legal move satisfies `visit`.
    pub(super) fn some_move(&self, visit: Visit<'_>) -> Translated {
        let each = self.form.moves.iter().map(|one| self.move_of(one, visit));
        each.collect::<Result<Vec<_>, _>>().map(Formula::any)
    }

    /// Some legal move of one rule satisfies `visit`.
    pub(super) fn move_of(&self, lowered: &Move, visit: Visit<'_>) -> Translated {
        self.loops(lowered, &self.scope(lowered.span), visit)
    }

    /// The rest of a move, when the variables in the scope have their values.
    fn loops(&self, lowered: &Move, scope: &Scope, visit: Visit<'_>) -> Translated {
        let next = scope.variables.len();
        let mut guard = Formula::truth(true);
        for condition in lowered.conditions_at(next.checked_sub(1)) {
            guard = guard.and(&self.holds(condition, scope)?);
        }
        let above = |low: Linear| {
            let var = self.fresh();
            let inner = scope.with(&low + &var.into());
            Ok(self.loops(lowered, &inner, visit)?.exists(&[var]))
        };
        let rest = match lowered.variables.get(next) {
            None => self.parts(&lowered.parts, scope, &[], visit)?,
            Some(Domain::Integers) if let Some(low) = self.start(lowered, next) => {
                self.term(&low, scope, &above)?
            }
            Some(_) => return Err(self.refuse(scope, Construct::ListLoop)),
        };
        Ok(guard.and(&rest))
    }

    /// A value from which the variable can be counted. From 0 it needs no arithmetic.
    fn start(&self, lowered: &Move, variable: usize) -> Option<Term> {
        let known = self
            .form
            .positions
            .facts
            .with(lowered.guard.iter().cloned());
        if known.is_natural(&Atom::Variable(variable).into()) {
            return Some(Term::number(0));
        }
        lowered.bounds(variable).lows.into_iter().min()
    }

    fn parts(
        &self,
        parts: &[Target],
        scope: &Scope,
        done: &[Vec<Linear>],
        visit: Visit<'_>,
    ) -> Translated {
        match parts.split_first() {
            None => visit(done),
            Some((Target::Fields(terms), rest)) => self.terms(terms, scope, &|fields| {
                let done = [done, &[fields.to_vec()]].concat();
                Ok(self
                    .meets_requires(fields)?
                    .and(&self.parts(rest, scope, &done, visit)?))
            }),
            Some(_) => Err(self.refuse(scope, Construct::ListTarget)),
        }
    }
}
