//! The statements of a game as formulas of arithmetic.

use std::cell::Cell;

use super::terms::{Then, branch, equal, less};
use super::{Construct, Obstacle};
use crate::automata::{Formula, Limits, Linear, Numeration, Var};
use crate::form::range_ends;
use crate::pattern::{Automatic, Reading};
use crate::rules::{Binder, Clause, Expr, Game, Part, Rule, Rules, Slot};

/// The error says in a line why there is no formula.
pub(super) type Built = Result<Formula, Obstacle>;

#[derive(Clone)]
pub(super) struct Scope {
    pub(super) fields: Vec<Linear>,
    locals: Vec<(Slot, Linear)>,
    /// The `def`s that are being written out.
    open: Vec<usize>,
}

impl Scope {
    pub(super) fn at(fields: &[Linear]) -> Scope {
        Scope {
            fields: fields.to_vec(),
            locals: Vec::new(),
            open: Vec::new(),
        }
    }

    pub(super) fn local(&self, slot: Slot) -> Option<Linear> {
        self.locals
            .iter()
            .rfind(|(other, _)| *other == slot)
            .map(|(_, form)| form.clone())
    }

    fn with(&self, slot: Slot, form: Linear) -> Scope {
        let mut scope = self.clone();
        scope.locals.push((slot, form));
        scope
    }
}

/// Takes the parts that a move leaves, each as its fields.
pub(super) type Visit<'a> = &'a dyn Fn(&[Vec<Linear>]) -> Built;

#[derive(Clone)]
pub(super) struct Translator<'a> {
    game: &'a Game,
    pub(super) rules: &'a Rules,
    pub(super) numeration: Numeration,
    pub(super) limits: &'a Limits,
    /// What `wins`, `loses` and `grundy` are read from.
    pub(super) known: Option<&'a Automatic>,
    /// Operations that can fail are allowed, because the caller will show that they do not.
    pub(super) may_fail: bool,
    next_var: Cell<u32>,
    fuel: Cell<usize>,
}

impl<'a> Translator<'a> {
    /// The fields are the first variables, and the two after them are free for the caller.
    pub(super) fn new(
        game: &'a Game,
        numeration: Numeration,
        limits: &'a Limits,
    ) -> Translator<'a> {
        let next_var = Cell::new(2 * game.rules().fields.len() as u32 + 8);
        let fuel = Cell::new(40_000);
        Translator {
            game,
            rules: game.rules(),
            numeration,
            limits,
            known: None,
            may_fail: false,
            next_var,
            fuel,
        }
    }

    /// The variables of the position, then the given number of others.
    pub(super) fn vars(&self, more: usize) -> Vec<Var> {
        (0..(self.rules.fields.len() + more) as u32)
            .map(Var)
            .collect()
    }

    pub(super) fn position(&self) -> Vec<Linear> {
        self.vars(0).into_iter().map(Linear::from).collect()
    }

    pub(super) fn fresh(&self) -> Var {
        Var(self.next_var.replace(self.next_var.get() + 1))
    }

    pub(super) fn refuse(&self, expr: &Expr, construct: Construct) -> Obstacle {
        let source = self.game.source();
        if expr.span.start > source.text.len() {
            Obstacle::InFormula { construct }
        } else {
            Obstacle::InRules {
                line: source.line(expr.span),
                construct,
            }
        }
    }

    pub(super) fn spend(&self, expr: &Expr) -> Result<(), Obstacle> {
        self.fuel.set(
            self.fuel
                .get()
                .checked_sub(1)
                .ok_or_else(|| self.refuse(expr, Construct::ManyCases))?,
        );
        Ok(())
    }

    /// A condition on natural numbers, applied to forms. It is false where a form is negative.
    pub(super) fn apply(
        &self,
        forms: &[Linear],
        condition: &dyn Fn(Vec<Var>) -> Formula,
    ) -> Formula {
        let vars: Vec<Var> = forms
            .iter()
            .map(|form| form.as_var().unwrap_or_else(|| self.fresh()))
            .collect();
        let named = vars
            .iter()
            .zip(forms)
            .filter(|(_, form)| form.as_var().is_none());
        named.fold(condition(vars.clone()), |body, (&var, form)| {
            body.and(&equal(&var.into(), form)).exists(&[var])
        })
    }

    pub(super) fn call(
        &self,
        call: &Expr,
        index: usize,
        arguments: &[Expr],
        scope: &Scope,
        then: &dyn Fn(&Expr, &Scope) -> Built,
    ) -> Built {
        let def = &self.rules.defs[index];
        if scope.open.contains(&index) {
            return Err(self.refuse(
                call,
                Construct::Recursion {
                    name: def.name.clone(),
                },
            ));
        }
        self.terms(arguments, scope, &[], &|forms| {
            let locals = def.slots.clone().zip(forms.iter().cloned()).collect();
            then(
                &def.body,
                &Scope {
                    fields: Vec::new(),
                    locals,
                    open: [&scope.open[..], &[index]].concat(),
                },
            )
        })
    }

    pub(super) fn accepts(
        &self,
        automatic: &Automatic,
        fields: &[Linear],
        value: Option<Linear>,
    ) -> Formula {
        self.apply(
            &fields.iter().cloned().chain(value).collect::<Vec<_>>(),
            &|vars| Formula::apply(&automatic.dfa, vars),
        )
    }

    pub(super) fn is_lost(&self, automatic: &Automatic, fields: &[Linear]) -> Formula {
        let zero = Linear::number(u8::from(automatic.reading == Reading::Power));
        self.accepts(
            automatic,
            fields,
            (automatic.reading != Reading::Lost).then_some(zero),
        )
    }

    pub(super) fn grundy(
        &self,
        expr: &Expr,
        reading: Reading,
        scope: &Scope,
        then: Then<'_>,
    ) -> Built {
        let known = self
            .known
            .filter(|known| known.reading == reading)
            .ok_or_else(|| self.refuse(expr, Construct::GrundyValue))?;
        let value = self.fresh();
        Ok(self
            .accepts(known, &scope.fields, Some(value.into()))
            .and(&then(value.into())?)
            .exists(&[value]))
    }

    /// The fields are a position.
    pub(super) fn domain(&self, fields: &[Linear]) -> Built {
        let natural = Formula::all(fields.iter().cloned().map(Formula::natural));
        self.rules
            .requires
            .iter()
            .try_fold(natural, |all, require| {
                Ok(all.and(&self.holds(require, &Scope::at(fields))?))
            })
    }

    /// `then` gets whether the last mover has won, or `None` where no `last mover` line holds.
    pub(super) fn ending(&self, from: usize, then: &dyn Fn(Option<bool>) -> Formula) -> Built {
        let Some(ending) = self.rules.endings.get(from) else {
            return Ok(then(None));
        };
        let holds = self.holds(&ending.condition, &Scope::at(&self.position()))?;
        branch(
            &holds,
            || Ok(then(Some(ending.last_mover_wins))),
            || self.ending(from + 1, then),
        )
    }

    /// Some legal move of the rule satisfies `visit`.
    pub(super) fn rule(&self, rule: &Rule, visit: Visit<'_>) -> Built {
        self.clauses(rule, &rule.clauses, &Scope::at(&self.position()), visit)
    }

    pub(super) fn some_move(&self, visit: Visit<'_>) -> Built {
        self.rules
            .moves
            .iter()
            .map(|rule| self.rule(rule, visit))
            .collect::<Result<Vec<_>, _>>()
            .map(Formula::any)
    }

    fn clauses(&self, rule: &Rule, clauses: &[Clause], scope: &Scope, visit: Visit<'_>) -> Built {
        let Some((clause, rest)) = clauses.split_first() else {
            return self.parts(&rule.parts, scope, &[], visit);
        };
        match (clause, range_ends(clause.expr())) {
            (Clause::If(condition), _) => Ok(self
                .holds(condition, scope)?
                .and(&self.clauses(rule, rest, scope, visit)?)),
            (Clause::Let(Binder::One { slot, .. }, value), _) => self.term(value, scope, &|form| {
                self.clauses(rule, rest, &scope.with(*slot, form), visit)
            }),
            (Clause::For(Binder::One { slot, .. }, _), Some([low, high])) => {
                self.term(&low, scope, &|low| {
                    let var = self.fresh();
                    // The variable itself serves where it cannot be negative; otherwise its distance from the low end.
                    let value = if low.is_natural() {
                        var.into()
                    } else {
                        &low + &var.into()
                    };
                    let within =
                        less(&value, &low)
                            .not()
                            .and(&self.term(&high, scope, &|high| Ok(less(&high, &value).not()))?);
                    Ok(within
                        .and(&self.clauses(rule, rest, &scope.with(*slot, value), visit)?)
                        .exists(&[var]))
                })
            }
            (
                Clause::For(
                    Binder::One { slot, .. },
                    Expr {
                        kind: crate::rules::Kind::List(items),
                        ..
                    },
                ),
                _,
            ) => {
                let each = items.iter().map(|item| {
                    self.term(item, scope, &|form| {
                        self.clauses(rule, rest, &scope.with(*slot, form), visit)
                    })
                });
                each.collect::<Result<Vec<_>, _>>().map(Formula::any)
            }
            _ => Err(self.refuse(clause.expr(), Construct::ListLoop)),
        }
    }

    fn parts(
        &self,
        parts: &[Part],
        scope: &Scope,
        done: &[Vec<Linear>],
        visit: Visit<'_>,
    ) -> Built {
        match parts.split_first() {
            None => visit(done),
            Some((Part::Fields(exprs), rest)) => self.terms(exprs, scope, &[], &|fields| {
                Ok(self.domain(fields)?.and(&self.parts(
                    rest,
                    scope,
                    &[done, &[fields.to_vec()]].concat(),
                    visit,
                )?))
            }),
            Some((part, _)) => Err(self.refuse(&part.exprs()[0], Construct::ListTarget)),
        }
    }
}
