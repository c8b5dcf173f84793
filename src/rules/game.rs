//! A checked game and its params.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::parser::Parser;
use super::resolve::{self, Resolver, Scope};
use super::syntax::{Expr, FieldKind, Kind, Part, Rules};
use super::{
    Class, Error, Evaluator, Fault, Position, Source, Value, brief, joined, lexer, limits,
    operators,
};
use crate::budget::{Budget, MILLION};
use crate::message::say;

/// The budget for a param, a literal or a position: enough for the longest list, and never a hang.
pub(crate) fn for_reading() -> Budget {
    Budget::unlimited().with_fuel(10_000 * MILLION)
}

/// Checked rules, with a value for each param. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules>,
    source: Arc<Source>,
    warnings: Arc<Vec<Error>>,
    overrides: Vec<Option<Value>>,
    pub(crate) params: Vec<Value>,
}

/// A claim or a formula: an expression in the names of a game, from a text of its own.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(crate) expr: Expr,
    pub(crate) source: Arc<Source>,
    pub(crate) warnings: Vec<Error>,
}

impl Expression {
    pub(crate) fn text(&self) -> &str {
        let text = self.source.slice(self.expr.span);
        // Parentheses round the whole are dropped. The first and last child then lie inside them.
        let is_wrapped = |child: &&Expr| {
            child.span.start > self.expr.span.start && child.span.end < self.expr.span.end
        };
        let inner = text
            .strip_prefix('(')
            .and_then(|text| text.strip_suffix(')'));
        inner
            .filter(|_| {
                !matches!(self.expr.kind, Kind::List(_) | Kind::Each { .. })
                    && self.expr.children().iter().all(is_wrapped)
            })
            .unwrap_or(text)
    }

    pub(crate) fn at(
        &self,
        evaluator: &mut Evaluator<'_>,
        position: &Position,
    ) -> Result<Value, Fault> {
        evaluator.enter(&position.0);
        let value = evaluator.eval(&self.expr);
        value.map_err(|fault| {
            evaluator
                .blame(fault, &position.0)
                .map(|error| error.within(&self.source))
        })
    }
}

impl Game {
    /// Reads rules. `name` is what errors call the text: its path, for instance.
    pub fn parse(name: &str, text: &str) -> Result<Game, Error> {
        if text.len() > limits::FILE_BYTES {
            return Err(Error::new(say!(
                "rules-too-long",
                name,
                megabytes = limits::FILE_BYTES >> 20
            )));
        }
        let source = Arc::new(Source {
            name: name.to_owned(),
            text: text.to_owned(),
            offset: 0,
        });
        let read = || {
            let mut parser = Parser::new(&source)?;
            let mut rules = parser.file()?;
            resolve::resolve(&mut rules, &mut parser.warnings)?;
            Ok((rules, parser.warnings))
        };
        let (rules, warnings) = read().map_err(|error: Error| error.within(&source))?;
        let warnings = Arc::new(
            warnings
                .into_iter()
                .map(|warning| warning.within(&source))
                .collect(),
        );
        let overrides = vec![None; rules.params.len()];
        Game {
            rules: Arc::new(rules),
            source,
            warnings,
            overrides,
            params: Vec::new(),
        }
        .settled()
    }

    /// Evaluates the params that are not overridden.
    fn settled(mut self) -> Result<Game, Error> {
        let budget = for_reading();
        let rules = Arc::clone(&self.rules);
        self.params.clear();
        for (index, param) in rules.params.iter().enumerate() {
            let value = self.overrides[index]
                .clone()
                .map_or_else(|| Evaluator::new(&self, &budget).eval(&param.body), Ok);
            self.params.push(
                value
                    .map_err(|fault| fault.into_error().placed(param.span).within(&self.source))?,
            );
        }
        Ok(self)
    }

    /// The same game with one param set. The value must have the shape of the default.
    pub fn with_param(&self, name: &str, value: impl Into<Value>) -> Result<Game, Error> {
        let index = self.param_index(name)?;
        let value = value.into();
        let budget = for_reading();
        if let Ok(default) = Evaluator::new(self, &budget).eval(&self.rules.params[index].body)
            && !same_shape(&default, &value)
        {
            let default = brief(default);
            let value = brief(value);
            return Err(Error::new(say!(
                "param-of-wrong-shape",
                name,
                default,
                value
            )));
        }
        let mut game = self.clone();
        game.overrides[index] = Some(value);
        game.settled()
    }

    /// The same game with the line `misere` added, unless it has that line: a player with no move wins.
    pub fn misere(&self) -> Result<Game, Error> {
        if self.rules.misere.is_some() {
            return Ok(self.clone());
        }
        let text = format!("{}\nmisere\n", self.source.text.trim_end());
        Ok(Game {
            overrides: self.overrides.clone(),
            params: self.params.clone(),
            ..Game::parse(&self.source.name, &text)?
        })
    }

    /// The same game with some params set, and those that follow from them worked out again.
    pub(crate) fn with_params(
        &self,
        given: impl IntoIterator<Item = (usize, Value)>,
        budget: &Budget,
    ) -> Result<Game, Fault> {
        let mut game = self.clone();
        for (index, value) in given {
            game.overrides[index] = Some(value.clone());
            game.params[index] = value;
        }
        for (index, param) in self.rules.params.iter().enumerate() {
            if game.is_derived(index) {
                game.params[index] = Evaluator::new(&game, budget).eval(&param.body)?;
            }
        }
        Ok(game)
    }

    /// Whether a param was set, and so is not its default.
    pub(crate) fn is_given(&self, index: usize) -> bool {
        self.overrides[index].is_some()
    }

    /// Whether a param follows from other params.
    pub(crate) fn is_derived(&self, index: usize) -> bool {
        let body = &self.rules.params[index].body;
        !self.is_given(index)
            && self
                .rules
                .reaches(body, &mut |kind| matches!(kind, Kind::Param(_)))
    }

    pub(crate) fn param_index(&self, name: &str) -> Result<usize, Error> {
        let names = || self.params().map(|(name, _)| name);
        names().position(|other| other == name).ok_or_else(|| {
            let known = if self.params.is_empty() {
                say!("has-no-params")
            } else {
                say!("has-params", names = joined(names(), ", "))
            };
            Error::new(say!("no-such-param", name = brief(name))).help(known)
        })
    }

    /// Each param's name and value.
    pub fn params(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.rules
            .params
            .iter()
            .map(|param| param.name.as_str())
            .zip(&self.params)
    }

    /// The names of the fields of a position.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.rules.fields.iter().map(|field| field.name.as_str())
    }

    /// The rules, as they were written.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The comment at the top of the rules, a line for each of its lines.
    pub fn description(&self) -> String {
        let lines = self
            .source
            .text
            .lines()
            .map(str::trim)
            .skip_while(|line| line.is_empty());
        joined(
            lines
                .map_while(|line| line.strip_prefix(['#', '＃']))
                .map(str::trim),
            "\n",
        )
    }

    /// A number that stays the same when only comments and spaces change.
    pub(crate) fn fingerprint(&self) -> u64 {
        let tokens = lexer::tokens(&self.source).unwrap_or_default();
        let mut hasher = DefaultHasher::new();
        tokens.iter().for_each(|(token, _)| token.hash(&mut hasher));
        hasher.finish()
    }

    /// The words and symbols of the rules as they are written, without comments and spaces.
    #[cfg(feature = "cli")]
    pub(crate) fn words(&self) -> Vec<&str> {
        let tokens = lexer::tokens(&self.source).unwrap_or_default();
        let word = |(token, span)| match token {
            lexer::Token::End => "",
            _ => self.source.slice(span),
        };
        let mut words = Vec::from_iter(tokens.into_iter().map(word));
        words.dedup_by(|later, earlier| later.is_empty() && earlier.is_empty());
        words
    }

    /// The default of a param, as it is written.
    pub(crate) fn declaration(&self, index: usize) -> &str {
        self.source.slice(self.rules.params[index].body.span)
    }

    /// Things in the rules that are legal but probably not meant.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// Checks these fields, and fills in the defaults of any that are left off the end.
    pub fn position<T: Into<Value>>(
        &self,
        fields: impl IntoIterator<Item = T>,
    ) -> Result<Position, Error> {
        let budget = for_reading();
        let fields = fields.into_iter().map(Into::into).collect();
        self.checked(&mut Evaluator::new(self, &budget), fields)
            .map_err(|fault| fault.into_error().within(&self.source))
    }

    pub(crate) fn checked(
        &self,
        evaluator: &mut Evaluator<'_>,
        given: Vec<Value>,
    ) -> Result<Position, Fault> {
        let count = given.len();
        let mut given = given.into_iter();
        let mut fields = Vec::new();
        let miscount = || {
            let names = joined(self.fields(), ", ");
            Fault::new(say!("wrong-value-count", names, count))
        };
        for field in &self.rules.fields {
            evaluator.enter(&fields);
            let value = given.next().map_or_else(
                || evaluator.eval(field.default.as_ref().ok_or_else(miscount)?),
                Ok,
            )?;
            evaluator.spend_on_building(&value)?;
            let negative = || {
                Error::new(say!(
                    "field-is-negative",
                    name = field.name,
                    value = brief(&value)
                ))
            };
            fields.push(field.admit(value.clone())?.ok_or_else(negative)?);
        }
        if given.next().is_some() {
            return Err(miscount());
        }
        match evaluator.unmet(&fields)? {
            Some(span) => {
                let message = say!("fails-require", position = brief(Position(fields)));
                Err(Error::at(span, message).within(&self.source).into())
            }
            None => Ok(Position(fields)),
        }
    }

    /// The position of the `start` line.
    pub fn start(&self) -> Result<Position, Error> {
        let Some(start) = &self.rules.start else {
            let error = Error::new(say!("no-position-given"));
            return Err(error.help(say!("give-each-field", names = joined(self.fields(), ", "))));
        };
        self.start_within(&for_reading()).map_err(|fault| {
            fault
                .into_error()
                .placed(start.exprs()[0].span)
                .within(&self.source)
        })
    }

    /// Like [`Game::start`], with a budget.
    pub(crate) fn start_within(&self, budget: &Budget) -> Result<Position, Fault> {
        let start = self
            .rules
            .start
            .as_ref()
            .ok_or_else(|| Fault::new(say!("no-start")))?;
        let mut evaluator = Evaluator::new(self, budget);
        let values = start.exprs().iter().map(|expr| evaluator.eval(expr));
        let mut fields = values.collect::<Result<Vec<_>, _>>()?;
        if matches!(start, Part::Tuple(_)) && fields[0].class() == Class::List {
            fields = operators::built(&fields[0])?.to_vec();
        }
        self.checked(&mut evaluator, fields)
    }

    /// Reads a claim or formula in the names of this game.
    pub(crate) fn expression(&self, name: &str, text: &str) -> Result<Expression, Error> {
        let source = Arc::new(Source {
            name: name.to_owned(),
            text: text.to_owned(),
            offset: 2 * limits::FILE_BYTES,
        });
        let read = || {
            let mut parser = Parser::new(&source)?;
            let mut expr = parser.claim(Parser::tuple)?;
            while !parser.is_done() {
                parser.end()?;
            }
            Resolver::new(&self.rules, Scope::CLAIM).expr(&mut expr)?;
            let warnings = parser
                .warnings
                .into_iter()
                .map(|warning| warning.within(&source))
                .collect();
            Ok(Expression {
                expr,
                source: Arc::clone(&source),
                warnings,
            })
        };
        read().map_err(|error: Error| error.within(&source))
    }

    /// The `claim` lines.
    pub(crate) fn claims(&self) -> Vec<Expression> {
        let claim = |expr: &Expr| Expression {
            expr: expr.clone(),
            source: Arc::clone(&self.source),
            warnings: vec![],
        };
        self.rules.claims.iter().map(claim).collect()
    }

    /// The values of the params, and of every expression in the rules that reads nothing else.
    pub(crate) fn constants(&self) -> Vec<Value> {
        let budget = Budget::unlimited().with_fuel(200 * MILLION);
        let mut found = self.params.clone();
        let named = self
            .rules
            .lets
            .iter()
            .chain(&self.rules.defs)
            .map(|named| &named.body);
        let mut evaluator = Evaluator::new(self, &budget);
        let mut waiting = Vec::from_iter(self.rules.exprs().chain(named));
        while let Some(expr) = waiting.pop() {
            match expr.is_closed().then(|| evaluator.eval(expr)) {
                Some(Ok(value)) => found.push(value),
                _ => waiting.extend(expr.children()),
            }
        }
        found
    }

    /// A name for a variable of a formula that hides nothing in this game.
    pub(crate) fn fresh_name(&self, wanted: &str) -> String {
        let is_taken = |name: &String| {
            self.fields()
                .chain(self.params().map(|param| param.0))
                .any(|other| other == name)
        };
        (0..)
            .map(|marks| wanted.to_owned() + &"_".repeat(marks))
            .find(|name| !is_taken(name))
            .unwrap_or_default()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same params and text, with rules that were derived from these.
    pub(crate) fn with_rules(&self, rules: Rules) -> Game {
        Game {
            rules: Arc::new(rules),
            ..self.clone()
        }
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Whether its one field is a list or a bag.
    pub(crate) fn is_one_list(&self) -> bool {
        matches!(&self.rules.fields[..], [field] if matches!(field.kind, FieldKind::List | FieldKind::Bag))
    }
}

/// Reads an expression of literals, such as `10**18` or `[1, 3, 4]`.
pub(crate) fn literal(text: &str) -> Result<Value, Error> {
    let source = Arc::new(Source {
        name: String::new(),
        text: String::new(),
        offset: 0,
    });
    let empty = Game {
        rules: Arc::default(),
        source,
        warnings: Arc::default(),
        overrides: vec![],
        params: vec![],
    };
    let expression = empty.expression("", text)?;
    let budget = for_reading();
    let value = Evaluator::new(&empty, &budget).eval(&expression.expr);
    value.map_err(|fault| fault.into_error().within(&expression.source))
}

/// Reads an expression that is part of this program, and leaves its names as they are.
pub(crate) fn unresolved(text: &str) -> Result<Expr, Error> {
    let source = Source {
        name: String::new(),
        text: text.to_owned(),
        offset: 0,
    };
    let mut parser = Parser::new(&source)?;
    let expr = parser.tuple()?;
    parser.end().map(|()| expr)
}

/// An empty list says nothing about its items, and a list of mixed items allows any of them.
fn same_shape(default: &Value, value: &Value) -> bool {
    if default.class() != value.class() {
        return false;
    }
    let models: Vec<Value> = default.items().take(16).collect();
    let fits =
        |item: Value| models.is_empty() || models.iter().any(|model| same_shape(model, &item));
    default.class() != Class::List
        || value
            .items()
            .take(value.as_list().map_or(1, <[Value]>::len))
            .all(fits)
}
