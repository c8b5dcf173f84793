//! Gives each name its meaning, and checks what can be checked without playing.

use super::statements::is_only_again;
use super::syntax::{
    Binder, Clause, Ending, Expr, Fact, FieldKind, Finish, Kind, Named, Part, Rules, Slot,
};
use super::{Builtin, Error, limits};

/// What an expression may read beyond its own variables.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// The statement, for messages.
    what: &'static str,
    params: usize,
    fields: usize,
    lets: usize,
    mover: bool,
    facts: bool,
}

impl Scope {
    const PLAY: Scope = Scope {
        what: "",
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
        what: "the input has no mover",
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
    fn taken(&self, name: &str) -> Option<&'static str> {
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
            .then_some("param")
            .or(is_field.then_some("field"))
    }

    pub(super) fn bind(&mut self, binder: &mut Binder) -> Result<(), Error> {
        match binder {
            Binder::Many(binders, _) => binders.iter_mut().try_for_each(|binder| self.bind(binder)),
            Binder::One { name, slot, span } => {
                if let Some(role) = self.taken(name) {
                    let error = Error::at(
                        *span,
                        format!("the variable `{name}` hides the {role} `{name}`"),
                    );
                    return Err(error.help("give the variable another name"));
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
            Kind::Mover(_) if !self.scope.mover => Err(self.hidden("`left` or `right`")),
            _ => return Ok(()),
        };
        expr.kind = resolved.map_err(|error| error.placed(expr.span))?;
        Ok(())
    }

    fn hidden(&self, what: &str) -> Error {
        Error::new(format!("this cannot read {what}")).help(self.scope.what)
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
                Err(Error::new(format!("`{name}` is a function"))
                    .help(format!("call it, as in `{name}(…)`")))
            }
            None if self.scope.facts && ["sg", "SG", "g", "nimber", "value"].contains(&name) => {
                Err(Error::new(format!("nothing is named `{name}`"))
                    .help("the Grundy value is `grundy`"))
            }
            None if self.later.iter().any(|later| later == name) => {
                Err(Error::new(format!("`{name}` is read before its clause"))
                    .help("clauses run from left to right, so put its `for` or `let` first"))
            }
            None => {
                let known = all
                    .map(|(name, ..)| name)
                    .chain(self.variables.iter().map(|(name, _)| name));
                let known = known
                    .map(String::as_str)
                    .chain(self.facts().map(|fact| -> &str { fact.name() }));
                let error = Error::new(format!("nothing is named `{name}`"));
                Err(error
                    .help(format!(
                        "declare it, as in `param {name} = 3` or `for {name} in 1..3`"
                    ))
                    .suggest(name, known))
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
                let error = Error::new(format!("there is no function named `{name}`"));
                let known = self
                    .rules
                    .defs
                    .iter()
                    .map(|def| def.name.as_str())
                    .chain(Builtin::NAMES.iter().copied());
                return Err(match name {
                    "range" => error.help("write `a..b`, which includes both ends"),
                    "pow" => error.help("write `a ** b`"),
                    "sqrt" => error.help("write `isqrt(n)`"),
                    _ => error
                        .help(format!("define it, as in `def {name}(x) = …`"))
                        .suggest(name, known),
                });
            };
        let wanted = match (*takes.start(), *takes.end()) {
            _ if takes.contains(&given) => return Ok(kind),
            (least, usize::MAX) => format!("at least {least}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} or {most}"),
        };
        let plural = if wanted.ends_with('1') { "" } else { "s" };
        Err(Error::new(format!(
            "`{name}` takes {wanted} argument{plural}, not {given}"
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
                format!(
                    "this gives {} of the {} fields ({names})",
                    exprs.len(),
                    fields.len()
                ),
            );
            return Err(error.help(if exprs.len() > fields.len() {
                "give one value a field; a move that leaves several positions is written with `split`"
            } else {
                "give every field; in a `split`, put each part in parentheses"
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
                what: "a param reads earlier params only",
                params,
                ..Scope::PARAMS
            },
        )?;
    }
    for def in &mut rules.defs {
        resolver.named(
            def,
            Scope {
                what: "a def reads params only: pass this as an argument",
                ..Scope::PARAMS
            },
        )?;
    }
    for (lets, named) in rules.lets.iter_mut().enumerate() {
        resolver.named(
            named,
            Scope {
                what: "a `let` reads only the `let`s above it",
                lets,
                ..Scope::PLAY
            },
        )?;
    }
    for (fields, field) in rules.fields.iter_mut().enumerate() {
        resolver.scope = Scope {
            what: "a default reads params and earlier fields",
            fields,
            ..Scope::PARAMS
        };
        field
            .default
            .iter_mut()
            .try_for_each(|default| resolver.expr(default))?;
    }
    resolver.scope = Scope {
        what: "`start` reads params only",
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
        let error = Error::at(require.span, "`require` cannot read `left` or `right`");
        return Err(error.help("put the condition on the moves, with `if`"));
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
        Some(Finish::Draw | Finish::LeftWins | Finish::RightWins) => "a line that ends the game",
        _ => "`misere` or `last mover`",
    };
    let error = Error::at(
        points.span,
        format!("`{word}` cannot be used with {others}"),
    );
    Err(error.help("a scoring game ends when the mover has no move, and the points decide it"))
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
        Some(named) => Err(Error::at(
            named.span,
            format!("the name `{}` is used twice", named.name),
        )
        .help("rename one")),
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
            let error = Error::at(
                expr.span,
                "this is one value, as in Python, and not a choice of moves",
            );
            warnings.push(
                error
                    .help("write a `move` line for each, or a loop such as `for k in [1, 2]`")
                    .warning(),
            );
        }
        let Part::Fields(exprs) = part else { continue };
        for (expr, field) in exprs.iter().zip(&rules.fields) {
            if !field.signed && expr.constant().is_some_and(super::Value::is_negative) {
                let message = format!(
                    "this move can never be made, because `{}` cannot be negative",
                    field.name
                );
                let help = format!("declare the field as `{}: int` to allow it", field.name);
                warnings.push(Error::at(expr.span, message).help(help).warning());
            }
        }
    }
}
