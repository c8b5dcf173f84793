//! Gives each name its meaning, and checks what can be checked without playing.

use super::statements::is_only_again;
use super::syntax::{
    Binder, Clause, Ending, Expr, Fact, FieldKind, Finish, Kind, Named, Part, Rules, Slot,
};
use super::{Builtin, Error, limits};
use crate::message::say;

/// What an expression may read beyond its own variables.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// The statement, for messages.
    advice: fn() -> String,
    params: usize,
    fields: usize,
    lets: usize,
    mover: bool,
    facts: bool,
}

impl Scope {
    const PLAY: Scope = Scope {
        advice: String::new,
        params: usize::MAX,
        fields: usize::MAX,
        lets: usize::MAX,
        mover: true,
        facts: false,
    };
    const PARAMS: Scope = Scope {
        fields: 0,
        lets: 0,
        mover: false,
        ..Scope::PLAY
    };
    pub(super) const FORMAT: Scope = Scope {
        advice: || say!("input-has-no-mover"),
        mover: false,
        ..Scope::PLAY
    };
    pub(super) const CLAIM: Scope = Scope {
        facts: true,
        ..Scope::PLAY
    };
}

pub(super) struct Resolver<'a> {
    /// The names of the game.
    rules: &'a Rules,
    pub(super) variables: Vec<(String, Slot)>,
    /// The variables of the clauses being read, for a hint about their order.
    later: Vec<String>,
    pub(super) slots: usize,
    scope: Scope,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(rules: &'a Rules, scope: Scope) -> Resolver<'a> {
        Resolver {
            rules,
            variables: Vec::new(),
            later: Vec::new(),
            slots: rules.slots,
            scope,
        }
    }

    /// What the name already means in this scope, if a variable may not hide it.
    fn taken(&self, name: &str) -> Option<String> {
        let is_field = self
            .rules
            .fields
            .iter()
            .take(self.scope.fields)
            .any(|field| field.name == name);
        self.rules
            .params
            .iter()
            .any(|param| param.name == name)
            .then(|| say!("hides-param", name))
            .or_else(|| is_field.then(|| say!("hides-field", name)))
    }

    pub(super) fn bind(&mut self, binder: &mut Binder) -> Result<(), Error> {
        match binder {
            Binder::Many(binders, _) => binders.iter_mut().try_for_each(|binder| self.bind(binder)),
            Binder::One { name, slot, span } => {
                if let Some(clash) = self.taken(name) {
                    let error = Error::at(*span, clash);
                    return Err(error.help(say!("rename-variable")));
                }
                *slot = self.slots;
                self.slots += 1;
                self.variables.push((name.clone(), *slot));
                Ok(())
            }
        }
    }

    /// Leaves the clauses' variables in scope.
    fn clauses(&mut self, clauses: &mut [Clause]) -> Result<(), Error> {
        let outer = self.later.len();
        self.later.extend(
            clauses
                .iter()
                .skip(1)
                .filter_map(Clause::binder)
                .flat_map(Binder::slots)
                .map(|slot| slot.1.to_owned()),
        );
        for clause in clauses {
            self.expr(clause.expr_mut())?;
            if let Clause::For(binder, _) | Clause::Let(binder, _) = clause {
                self.bind(binder)?;
            }
        }
        self.later.truncate(outer);
        Ok(())
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) -> Result<(), Error> {
        if let Kind::Each { item, clauses, .. } = &mut expr.kind {
            let outer = self.variables.len();
            self.clauses(clauses)?;
            self.expr(item)?;
            self.variables.truncate(outer);
            return Ok(());
        }
        limits::deeper(|| {
            expr.children_mut()
                .into_iter()
                .try_for_each(|child| self.expr(child))
        })?;
        let resolved = match &mut expr.kind {
            Kind::Name(name, None) => self.value(name),
            Kind::Name(name, Some(arguments)) => self.call(name, std::mem::take(arguments)),
            Kind::Mover(_) if !self.scope.mover => Err(self.hidden(&say!("left-or-right"))),
            _ => return Ok(()),
        };
        expr.kind = resolved.map_err(|error| error.placed(expr.span))?;
        Ok(())
    }

    fn hidden(&self, what: &str) -> Error {
        Error::new(say!("cannot-read-here", what)).help((self.scope.advice)())
    }

    /// What may be read of play here.
    fn facts(&self) -> impl Iterator<Item = Fact> {
        Fact::ALL.into_iter().filter(|_| self.scope.facts)
    }

    pub(super) fn value(&self, name: &str) -> Result<Kind, Error> {
        if let Some((_, slot)) = self.variables.iter().rfind(|(other, _)| other == name) {
            return Ok(Kind::Local(*slot));
        }
        if let Some(fact) = self.facts().find(|fact| fact.name() == name) {
            return Ok(Kind::Fact(fact));
        }
        let params = self
            .rules
            .params
            .iter()
            .enumerate()
            .map(|(i, p)| (&p.name, Kind::Param(i), i < self.scope.params));
        let fields = self
            .rules
            .fields
            .iter()
            .enumerate()
            .map(|(i, f)| (&f.name, Kind::Field(i), i < self.scope.fields));
        let lets = self
            .rules
            .lets
            .iter()
            .enumerate()
            .map(|(i, l)| (&l.name, Kind::Let(i), i < self.scope.lets));
        let all = params.chain(fields).chain(lets);
        match all.clone().find(|(other, ..)| *other == name) {
            Some((_, kind, true)) => Ok(kind),
            Some(_) => Err(self.hidden(&format!("`{name}`"))),
            None if Builtin::named(name).is_some()
                || self.rules.defs.iter().any(|def| def.name == name) =>
            {
                Err(Error::new(say!("is-a-function", name)).help(say!("call-it", name)))
            }
            None if self.scope.facts && ["sg", "SG", "g", "nimber", "value"].contains(&name) => {
                Err(Error::unknown_name(name).help(say!("grundy-is-named")))
            }
            None if self.later.iter().any(|later| later == name) => {
                Err(Error::new(say!("read-before-clause", name)).help(say!("clause-order")))
            }
            None => {
                let known = all
                    .map(|(name, ..)| name)
                    .chain(self.variables.iter().map(|(name, _)| name));
                let known = known
                    .map(String::as_str)
                    .chain(self.facts().map(|fact| -> &str { fact.name() }));
                let error = Error::unknown_name(name);
                Err(error.help(say!("declare-it", name)).suggest(name, known))
            }
        }
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Result<Kind, Error> {
        let given = arguments.len();
        let (kind, takes) =
            if let Some(index) = self.rules.defs.iter().position(|def| def.name == name) {
                let count = self.rules.defs[index].arguments.len();
                (Kind::Def(index, arguments), count..=count)
            } else if let Some(builtin) = Builtin::named(name) {
                (Kind::Call(builtin, arguments), builtin.arguments())
            } else if let Some(fact) = self
                .facts()
                .find(|&fact| fact.name() == name && fact != Fact::Moves)
            {
                let count = self.rules.fields.len();
                (Kind::FactAt(fact, arguments), count..=count)
            } else {
                let error = Error::new(say!("no-such-function", name));
                let known = self
                    .rules
                    .defs
                    .iter()
                    .map(|def| def.name.as_str())
                    .chain(Builtin::NAMES.iter().copied());
                return Err(match name {
                    "range" => error.help(say!("instead-of-range")),
                    "pow" => error.help(say!("instead-of-pow")),
                    "sqrt" => error.help(say!("instead-of-sqrt")),
                    _ => error.help(say!("define-it", name)).suggest(name, known),
                });
            };
        let (wanted, last) = match (*takes.start(), *takes.end()) {
            _ if takes.contains(&given) => return Ok(kind),
            (least, usize::MAX) => (say!("at-least", least), least),
            (least, most) if least == most => (least.to_string(), least),
            (least, most) => (say!("either-count", least, most), most),
        };
        Err(Error::new(say!(
            "wrong-argument-count",
            name,
            wanted,
            last,
            given
        )))
    }

    fn named(&mut self, named: &mut Named, scope: Scope) -> Result<(), Error> {
        let first = self.slots;
        self.scope = scope;
        named
            .arguments
            .iter_mut()
            .try_for_each(|argument| self.bind(argument))?;
        self.expr(&mut named.body)?;
        named.slots = first..self.slots;
        self.variables.clear();
        Ok(())
    }

    /// Also matches the expressions with the fields, of which at least `least` must be given.
    fn part(&mut self, part: &mut Part, least: usize) -> Result<(), Error> {
        part.exprs_mut()
            .iter_mut()
            .try_for_each(|expr| self.expr(expr))?;
        let (Part::Fields(exprs), fields) = (&mut *part, &self.rules.fields) else {
            return Ok(());
        };
        let span = exprs[0].span.to(exprs[exprs.len() - 1].span);
        if exprs.len() == 1 && fields.len() > 1 {
            let is_number = is_number(&exprs[0], self.rules);
            match &mut exprs[0].kind {
                Kind::List(items) if least > 1 || fields[0].kind == FieldKind::Number => {
                    *exprs = std::mem::take(items)
                }
                _ if least == 1 && fields[0].kind != FieldKind::Number => {}
                _ if is_number => {}
                _ => {
                    *part = Part::Tuple(exprs.remove(0));
                    return Ok(());
                }
            }
        }
        if !(least..=fields.len()).contains(&exprs.len()) {
            let names = super::joined(fields.iter().map(|field| &field.name), ", ");
            let error = Error::at(
                span,
                say!(
                    "fields-given",
                    names,
                    given = exprs.len(),
                    count = fields.len()
                ),
            );
            return Err(error.help(if exprs.len() > fields.len() {
                say!("one-value-a-field")
            } else {
                say!("give-every-field")
            }));
        }
        Ok(())
    }
}

/// Whether it is plain from the syntax that this is an integer.
fn is_number(expr: &Expr, rules: &Rules) -> bool {
    match &expr.kind {
        Kind::Const(value) => value.is_integer(),
        Kind::Field(index) => rules.fields[*index].kind == FieldKind::Number,
        Kind::Binary(super::Op::Mul, operands) => {
            operands.iter().all(|operand| is_number(operand, rules))
        }
        Kind::Binary(super::Op::Add, operands) => {
            operands.iter().any(|operand| is_number(operand, rules))
        }
        kind => matches!(kind, Kind::Binary(..)),
    }
}

pub(super) fn resolve(rules: &mut Rules, warnings: &mut Vec<Error>) -> Result<(), Error> {
    let names = rules.clone();
    check_names(&names)?;
    let mut resolver = Resolver::new(&names, Scope::PLAY);
    for (params, param) in rules.params.iter_mut().enumerate() {
        resolver.named(
            param,
            Scope {
                advice: || say!("params-read-earlier"),
                params,
                ..Scope::PARAMS
            },
        )?;
    }
    for def in &mut rules.defs {
        resolver.named(
            def,
            Scope {
                advice: || say!("def-reads-params"),
                ..Scope::PARAMS
            },
        )?;
    }
    for (lets, named) in rules.lets.iter_mut().enumerate() {
        resolver.named(
            named,
            Scope {
                advice: || say!("let-reads-earlier"),
                lets,
                ..Scope::PLAY
            },
        )?;
    }
    for (fields, field) in rules.fields.iter_mut().enumerate() {
        resolver.scope = Scope {
            advice: || say!("default-reads-earlier"),
            fields,
            ..Scope::PARAMS
        };
        field
            .default
            .iter_mut()
            .try_for_each(|default| resolver.expr(default))?;
    }
    resolver.scope = Scope {
        advice: || say!("start-reads-params"),
        ..Scope::PARAMS
    };
    let needed = names
        .fields
        .iter()
        .filter(|field| field.default.is_none())
        .count();
    rules
        .start
        .iter_mut()
        .try_for_each(|start| resolver.part(start, needed.max(1)))?;
    resolver.scope = Scope::CLAIM;
    rules
        .claims
        .iter_mut()
        .try_for_each(|claim| resolver.expr(claim))?;
    resolver.scope = Scope::PLAY;
    rules
        .requires
        .iter_mut()
        .try_for_each(|require| resolver.expr(require))?;
    rules
        .endings
        .iter_mut()
        .try_for_each(|ending| resolver.expr(&mut ending.condition))?;
    for rule in &mut rules.moves {
        resolver.clauses(&mut rule.clauses)?;
        if rule.is_again && is_only_again(&rule.parts) {
            match resolver.value("again") {
                Ok(_) => rule.is_again = false,
                Err(_) => rule.parts.clear(),
            }
        }
        rule.parts
            .iter_mut()
            .try_for_each(|part| resolver.part(part, names.fields.len()))?;
        rule.score
            .iter_mut()
            .try_for_each(|score| resolver.expr(score))?;
        resolver.variables.clear();
    }
    if let Some(payoff) = &mut rules.payoff {
        resolver.expr(payoff)?;
    }
    rules.slots = resolver.slots;
    let mut format = std::mem::take(&mut rules.format);
    format.resolve(rules)?;
    rules.format = format;
    let reads_mover =
        |expr: &&Expr| rules.reaches(expr, &mut |kind| matches!(kind, Kind::Mover(_)));
    if let Some(require) = rules.requires.iter().find(reads_mover) {
        let error = Error::at(require.span, say!("require-reads-mover"));
        return Err(error.help(say!("condition-on-moves")));
    }
    let names_side = |own: &Ending| matches!(own.finish, Finish::LeftWins | Finish::RightWins);
    let partisan = rules.payoff.is_some()
        || rules.endings.iter().any(names_side)
        || rules.exprs().any(|expr| reads_mover(&expr));
    rules.partisan = partisan;
    check_scoring(rules)?;
    if !rules.moves_again() {
        let endings = std::mem::take(&mut rules.endings).into_iter();
        rules.endings = endings.flat_map(Ending::by_last_mover).collect();
    }
    warn_of_odd_targets(rules, warnings);
    Ok(())
}

fn check_scoring(rules: &Rules) -> Result<(), Error> {
    let score = rules.moves.iter().find_map(|rule| rule.score.as_ref());
    let (word, points) = match (score, &rules.payoff) {
        _ if rules.misere.is_none() && rules.endings.is_empty() => return Ok(()),
        (Some(score), _) => ("score", score),
        (_, Some(payoff)) => ("payoff", payoff),
        _ => return Ok(()),
    };
    let others = match rules.endings.first().map(|own| own.finish) {
        Some(Finish::Draw | Finish::LeftWins | Finish::RightWins) => say!("an-ending-line"),
        _ => say!("misere-or-last-mover"),
    };
    let error = Error::at(points.span, say!("cannot-go-with", word, others));
    Err(error.help(say!("how-scoring-ends")))
}

fn check_names(rules: &Rules) -> Result<(), Error> {
    let mut values: hashbrown::HashSet<&str> = rules
        .fields
        .iter()
        .map(|field| field.name.as_str())
        .collect();
    let mut functions = hashbrown::HashSet::new();
    let twice = rules
        .params
        .iter()
        .chain(&rules.lets)
        .find(|named| !values.insert(&named.name));
    match twice.or_else(|| rules.defs.iter().find(|def| !functions.insert(&def.name))) {
        Some(named) => Err(
            Error::at(named.span, say!("name-used-twice", name = named.name))
                .help(say!("rename-one")),
        ),
        None => Ok(()),
    }
}

fn warn_of_odd_targets(rules: &Rules, warnings: &mut Vec<Error>) {
    for part in rules.moves.iter().flat_map(|rule| &rule.parts) {
        let is_choice = |expr: &&Expr| match &expr.kind {
            Kind::Or(both) | Kind::And(both) => {
                !both[0].is_condition() && both[1].constant().is_none()
            }
            _ => false,
        };
        for expr in part.exprs().iter().filter(is_choice) {
            let error = Error::at(expr.span, say!("or-is-one-value"));
            warnings.push(error.help(say!("a-line-for-each")).warning());
        }
        let Part::Fields(exprs) = part else { continue };
        for (expr, field) in exprs.iter().zip(&rules.fields) {
            if !field.signed && expr.constant().is_some_and(super::Value::is_negative) {
                let message = say!("move-never-made", name = field.name);
                let help = say!("declare-signed", name = field.name);
                warnings.push(Error::at(expr.span, message).help(help).warning());
            }
        }
    }
}
