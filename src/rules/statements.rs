//! Tokens to statements.
//!
//! ```text
//! param NAME = expr        position NAME [: TYPE] [= expr], …      require expr      start expr, …
//! let NAME = expr          def NAME(NAME, …) = expr                misere            claim expr
//! move plain, … [score plain] [again] clauses
//! split [[*]plain, …] [score plain] [again] clauses
//! (last mover (wins | loses) | left wins | right wins | draw) if expr               payoff expr
//! input …                  limit expr                              output expr, …
//! ```

use super::lexer::{KEYWORDS, Token};
use super::parser::{Parser, Role};
use super::syntax::{
    Binder, Ending, Expr, Field, FieldKind, Finish, Item, Kind, Named, Part, Rule, Rules,
};
use super::{Error, Span};
use crate::message::say;

/// The words that start a statement, and are names anywhere else.
const LATER_WORDS: [&str; 5] = ["draw", "payoff", "input", "limit", "output"];

/// Whether all that a rule leaves is the one word `again`.
pub(super) fn is_only_again(parts: &[Part]) -> bool {
    let [Part::Fields(fields)] = parts else {
        return false;
    };
    matches!(&fields[..], [Expr { kind: Kind::Name(name, None), .. }] if name == "again")
}

impl Parser<'_> {
    /// Reads a whole file. Names are not yet resolved, and targets not yet matched with the fields.
    pub(super) fn file(&mut self) -> Result<Rules, Error> {
        let mut rules = Rules::default();
        while !self.is_done() {
            if *self.peek(0) != Token::End {
                self.statement(&mut rules)?;
            }
            self.end()?;
        }
        let whole = Span {
            start: self.source.offset,
            end: self.source.offset,
        };
        if rules.fields.is_empty() {
            return Err(Error::at(whole, say!("no-position-line")).help(say!("add-position-line")));
        }
        if rules.moves.is_empty() {
            let error = Error::at(whole, say!("no-move-line"));
            return Err(error.help(say!("add-move-line")));
        }
        Ok(rules)
    }

    pub(super) fn end(&mut self) -> Result<(), Error> {
        if *self.peek(0) != Token::End {
            return Err(self.expected(&say!("end-of-statement")));
        }
        self.advance();
        Ok(())
    }

    fn statement(&mut self, rules: &mut Rules) -> Result<(), Error> {
        let start = self.span();
        let word = self.source.slice(self.span());
        let token = self.peek(0).clone();
        let twice = || Err(Error::at(start, say!("line-twice", word)).help(say!("keep-one")));
        self.advance();
        match token {
            Token::Word("param") => rules.params.push(self.named(Role::Param)?),
            Token::Word("let") => rules.lets.push(self.named(Role::Value)?),
            Token::Word("def") => rules.defs.push(self.named(Role::Function)?),
            Token::Word("position") if !rules.fields.is_empty() => return twice(),
            Token::Word("position") => self.fields(&mut rules.fields)?,
            Token::Word("require") => rules.requires.push(self.expr()?),
            Token::Word("claim") => rules.claims.push(self.claim(Self::expr)?),
            Token::Word("start") if rules.start.is_some() => return twice(),
            Token::Word("start") => rules.start = Some(Part::Fields(self.several(Self::expr)?)),
            Token::Word("misere") => rules.misere = Some(start),
            Token::Word("move") => {
                let target = Part::Fields(self.several(Self::plain)?);
                rules.moves.push(self.rule(start, vec![target])?);
            }
            Token::Word("split") => {
                let is_empty = matches!(
                    self.peek(0),
                    Token::End | Token::Word("for" | "if" | "let" | "score")
                );
                let parts = if is_empty {
                    Vec::new()
                } else {
                    self.several(Self::part)?
                };
                // This is `split again`, unless the file turns out to have a value of that name.
                let may_be_again = is_only_again(&parts);
                let mut rule = self.rule(start, parts)?;
                rule.is_again |= may_be_again;
                rules.moves.push(rule);
            }
            Token::Name(name) if name == "last" => {
                self.expect("mover")?;
                let finish = if self.eat("wins") {
                    Finish::LastMoverWins
                } else if self.eat("loses") {
                    Finish::LastMoverLoses
                } else {
                    return Err(self.expected(&say!("wins-or-loses")));
                };
                rules.endings.push(self.ending(finish)?);
            }
            Token::Word(side @ ("left" | "right")) => {
                self.expect("wins")?;
                let finish = match side {
                    "left" => Finish::LeftWins,
                    _ => Finish::RightWins,
                };
                rules.endings.push(self.ending(finish)?);
            }
            Token::Name(name) if name == "draw" => rules.endings.push(self.ending(Finish::Draw)?),
            Token::Name(name) if name == "payoff" && rules.payoff.is_some() => return twice(),
            Token::Name(name) if name == "payoff" => rules.payoff = Some(self.expr()?),
            Token::Name(name) if name == "input" => self.input(start, &mut rules.format)?,
            Token::Name(name) if name == "limit" => rules.format.limits.push(self.expr()?),
            Token::Name(name) if name == "output" && rules.format.output.is_some() => {
                return twice();
            }
            Token::Name(name) if name == "output" => {
                rules.format.output = Some(self.claim(Self::tuple)?)
            }
            Token::Name(name) if ["win", "wins", "lose", "loses"].contains(&name.as_str()) => {
                let error = Error::at(start, say!("which-player", name));
                return Err(error.help(say!("write-last-mover")));
            }
            Token::Word("//" | "/") => return Err(Error::at(start, say!("comment-mark"))),
            Token::Word("for" | "if" | "score" | "and" | "or") => {
                return Err(Error::at(start, say!("cannot-start-with", word))
                    .help(say!("indent-to-continue")));
            }
            _ => {
                let error = Error::at(start, say!("not-a-statement", word = super::brief(word)));
                return Err(error.help(say!("known-statements")).suggest(
                    &word.to_lowercase(),
                    KEYWORDS.into_iter().take(10).chain(LATER_WORDS),
                ));
            }
        }
        Ok(())
    }

    fn ending(&mut self, finish: Finish) -> Result<Ending, Error> {
        self.expect("if")?;
        Ok(Ending {
            finish,
            condition: self.expr()?,
        })
    }

    fn several<T>(&mut self, parse: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = vec![parse(self)?];
        while self.eat(",") {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    /// An expression, or several with commas between as a tuple.
    pub(super) fn tuple(&mut self) -> Result<Expr, Error> {
        let start = self.span();
        let mut items = self.several(Self::expr)?;
        Ok(if items.len() == 1 {
            items.remove(0)
        } else {
            Expr {
                kind: Kind::List(items),
                span: self.since(start),
            }
        })
    }

    /// Reads something in which `score` is a value.
    pub(super) fn claim(
        &mut self,
        read: fn(&mut Self) -> Result<Expr, Error>,
    ) -> Result<Expr, Error> {
        self.reads_score = true;
        let claim = read(self);
        self.reads_score = false;
        claim
    }

    fn part(&mut self) -> Result<Part, Error> {
        Ok(if self.eat("*") {
            Part::Spread(self.plain()?)
        } else {
            Part::Fields(vec![self.plain()?])
        })
    }

    fn rule(&mut self, start: Span, parts: Vec<Part>) -> Result<Rule, Error> {
        let score = if self.eat("score") {
            Some(self.plain()?)
        } else {
            None
        };
        let is_again = self.eat("again");
        let clauses = self.clauses()?;
        if self.sees("again") {
            return Err(
                Error::at(self.span(), say!("again-too-late")).help(say!("again-comes-first"))
            );
        }
        if self.sees("score") {
            return Err(
                Error::at(self.span(), say!("score-too-late")).help(say!("score-comes-first"))
            );
        }
        Ok(Rule {
            parts,
            score,
            is_again,
            clauses,
            span: self.since(start),
        })
    }

    fn named(&mut self, role: Role) -> Result<Named, Error> {
        let (name, span) = self.name(role)?;
        let mut arguments = Vec::new();
        if role == Role::Function {
            self.expect("(")?;
            if !self.sees(")") {
                let names = self.several(|parser| parser.name(Role::Argument))?;
                arguments = names
                    .into_iter()
                    .map(|(name, span)| Binder::One {
                        name,
                        slot: 0,
                        span,
                    })
                    .collect();
            }
            self.expect(")")?;
        }
        self.expect("=")?;
        Ok(Named {
            name,
            span,
            arguments,
            slots: 0..0,
            body: self.tuple()?,
        })
    }

    fn fields(&mut self, fields: &mut Vec<Field>) -> Result<(), Error> {
        loop {
            let (name, span) = self.name(Role::Field)?;
            let (kind, signed) = if self.eat(":") {
                self.field_type()?
            } else {
                (FieldKind::Number, false)
            };
            let default = if self.eat("=") {
                Some(self.expr()?)
            } else {
                None
            };
            if fields.iter().any(|field| field.name == name) {
                return Err(Error::at(span, say!("field-twice", name)));
            }
            if default.is_none() && fields.iter().any(|field| field.default.is_some()) {
                let error = Error::at(span, say!("default-missing", name));
                return Err(error.help(say!("defaults-last")));
            }
            fields.push(Field {
                name,
                kind,
                signed,
                default,
            });
            if matches!(self.peek(0), Token::Name(_)) {
                return Err(self.expected("`,`").help(say!("commas-between-fields")));
            }
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// The kind, and whether its integers may be negative.
    fn field_type(&mut self) -> Result<(FieldKind, bool), Error> {
        let types = [
            ("int", FieldKind::Number),
            ("list", FieldKind::List),
            ("bag", FieldKind::Bag),
            ("text", FieldKind::Text),
            ("grid", FieldKind::Grid),
        ];
        let Some((_, kind)) = types.into_iter().find(|(word, _)| self.eat(word)) else {
            return Err(self.expected(&say!("a-type")).help(say!("known-types")));
        };
        let holding = match kind {
            FieldKind::List if self.eat("of") => FieldKind::ListOf,
            FieldKind::Bag if self.eat("of") => FieldKind::BagOf,
            _ => return Ok((kind, kind == FieldKind::Number)),
        };
        if self.eat("int") {
            Ok((kind, true))
        } else if self.eat("text") {
            Ok((holding(Item::Text), false))
        } else if self.eat("list") {
            let of_int = self.eat("of");
            if of_int {
                self.expect("int")?;
            }
            Ok((holding(Item::List), of_int))
        } else {
            Err(self.expected(&say!("item-types")).help(say!("known-types")))
        }
    }
}
