//! Tokens to expressions.
//!
//! ```text
//! expr    = plain ["if" plain "else" expr]
//! plain   = operands joined, loosest first, by: or; and; not; comparisons; ..; |; ^; &; << >>; + -; * / %
//! unary   = ("-" | "+" | "~" | "!") unary | postfix ["**" unary]
//! postfix = atom {"[" (expr | [expr] ":" [expr] [":" [expr]]) "]"}
//! atom    = literal | name ["(" items ")"] | "(" items ")" | "[" items "]"
//! items   = [expr {"," expr} [","]] | expr clauses
//! clauses = {"for" binder "in" plain | "if" plain | "let" binder "=" plain}
//! ```

use super::lexer::{self, Token};
use super::syntax::{Binder, Clause, Cmp, Expr, Kind, Op};
use super::{Error, Source, Span, Value, limits};
use crate::message::{messages, say};

messages! {
    /// What a name is to stand for.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) enum Role {
        Param,
        Value,
        Function,
        Argument,
        Field,
        Variable,
        Input,
        RowNumber,
    }
}

pub(super) struct Parser<'a> {
    pub(super) source: &'a Source,
    tokens: Vec<(Token, Span)>,
    at: usize,
    depth: usize,
    /// Whether the keyword `score` is a value here, as it is in a claim.
    pub(super) reads_score: bool,
    pub(super) warnings: Vec<Error>,
}

/// The operators of each level between `..` and the unary ones, loosest first.
const LEVELS: [&[(&str, Op)]; 6] = [
    &[("|", Op::Or)],
    &[("^", Op::Xor)],
    &[("&", Op::And)],
    &[("<<", Op::Shl), (">>", Op::Shr)],
    &[("+", Op::Add), ("-", Op::Sub)],
    &[
        ("*", Op::Mul),
        ("/", Op::Div),
        ("//", Op::Div),
        ("%", Op::Mod),
    ],
];

type Parsed<T = Expr> = Result<T, Error>;

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source) -> Parsed<Parser<'a>> {
        Ok(Parser {
            source,
            tokens: lexer::tokens(source)?,
            at: 0,
            depth: 0,
            reads_score: false,
            warnings: Vec::new(),
        })
    }

    pub(super) fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)].0
    }

    /// The place of the next token.
    pub(super) fn span(&self) -> Span {
        self.tokens[self.at.min(self.tokens.len() - 1)].1
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.clamp(1, self.tokens.len()) - 1].1)
    }

    pub(super) fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub(super) fn advance(&mut self) {
        self.at += 1;
    }

    /// Whether the next token is this keyword, symbol or name.
    pub(super) fn sees(&self, word: &str) -> bool {
        matches!(self.peek(0), Token::Word(other) if *other == word)
            || matches!(self.peek(0), Token::Name(other) if other == word)
    }

    pub(super) fn eat(&mut self, word: &str) -> bool {
        let seen = self.sees(word);
        self.at += usize::from(seen);
        seen
    }

    pub(super) fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{word}`")))
        }
    }

    pub(super) fn expected(&self, wanted: &str) -> Error {
        let found = match self.peek(0) {
            Token::End => say!("end-of-statement"),
            _ => format!("`{}`", super::brief(self.source.slice(self.span()))),
        };
        let error = Error::at(self.span(), say!("expected", wanted, found));
        match self.peek(0) {
            Token::Word("=")
                if self.at > 0
                    && matches!(
                        self.tokens[self.at - 1].0,
                        Token::Word("+" | "-" | "*" | "/")
                    ) =>
            {
                error.help(say!("move-names-target"))
            }
            Token::Word("//") => error.help(say!("comment-mark")),
            Token::Word("=") => error.help(say!("compare-with-two")),
            Token::Word("else") => error.help(say!("parenthesise-choice")),
            Token::Word("?") => error.help(say!("python-choice")),
            Token::Word("{" | "}") => error.help(say!("square-brackets")),
            Token::Word(".") => error.help(say!("two-dots")),
            _ => error,
        }
    }

    pub(super) fn name(&mut self, role: Role) -> Parsed<(String, Span)> {
        let span = self.span();
        match self.peek(0).clone() {
            Token::Name(name) => {
                self.advance();
                Ok((name, span))
            }
            Token::Word(word) if word.starts_with(char::is_alphabetic) => {
                let error = Error::at(span, say!("keyword-as-name", word, role));
                Err(error.help(say!("rename-keyword", word)))
            }
            _ => Err(self.expected(&say!("name-of", role))),
        }
    }

    fn node(&self, start: Span, kind: Kind) -> Expr {
        Expr {
            kind,
            span: self.since(start),
        }
    }

    /// Counts one more level of the tree, until the enclosing [`Parser::nested`] returns.
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let error = Error::at(self.span(), say!("nested-too-deep", most = limits::NESTING));
            return Err(error.help(say!("name-its-pieces")));
        }
        Ok(())
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = limits::deeper(|| parse(self));
        self.depth = depth;
        parsed
    }

    fn inner(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.nested(|parser| parser.descend().and_then(|()| parse(parser)))
    }

    pub(super) fn expr(&mut self) -> Parsed {
        let start = self.span();
        let value = self.inner(Self::plain)?;
        if !self.eat("if") {
            return Ok(value);
        }
        let condition = self.inner(Self::plain)?;
        self.expect("else")?;
        let otherwise = self.inner(Self::expr)?;
        Ok(self.node(start, Kind::If(Box::new([condition, value, otherwise]))))
    }

    /// An expression with no `if` at its top.
    pub(super) fn plain(&mut self) -> Parsed {
        self.logic(["or", "||"], Kind::Or, |parser| {
            parser.logic(["and", "&&"], Kind::And, Self::negation)
        })
    }

    fn logic(
        &mut self,
        words: [&str; 2],
        kind: fn(Box<[Expr; 2]>) -> Kind,
        next: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.span();
        let depth = self.depth;
        let mut left = next(self)?;
        while self.eat(words[0]) || self.eat(words[1]) {
            self.descend()?;
            let right = next(self)?;
            left = self.node(start, kind(Box::new([left, right])));
        }
        self.depth = depth;
        Ok(left)
    }

    fn negation(&mut self) -> Parsed {
        let start = self.span();
        if self.eat("not") {
            let inner = self.inner(Self::negation)?;
            return Ok(self.node(start, Kind::Not(Box::new(inner))));
        }
        let mut comparisons = Vec::new();
        let mut operands = vec![self.range()?];
        loop {
            let plain = [
                Cmp::Eq,
                Cmp::Ne,
                Cmp::Lt,
                Cmp::Le,
                Cmp::Gt,
                Cmp::Ge,
                Cmp::In,
            ];
            if self.sees("not") && *self.peek(1) == Token::Word("in") {
                self.at += 2;
                comparisons.push(Cmp::NotIn);
            } else if let Some(comparison) = plain
                .into_iter()
                .find(|comparison| self.eat(comparison.symbol()))
            {
                comparisons.push(comparison);
            } else if comparisons.is_empty() {
                return Ok(operands.remove(0));
            } else {
                return Ok(self.node(start, Kind::Compare(comparisons, operands)));
            }
            operands.push(self.range()?);
        }
    }

    fn range(&mut self) -> Parsed {
        let start = self.span();
        let low = self.binary(0)?;
        if !self.eat("..") {
            return Ok(low);
        }
        let high = self.binary(0)?;
        Ok(self.node(start, Kind::Range(Box::new([low, high]))))
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else {
            return self.unary();
        };
        let start = self.span();
        let depth = self.depth;
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, op)) = operators.iter().find(|(symbol, _)| self.sees(symbol)) {
            let before = &self.tokens[self.at - 1];
            let touching = self.tokens[self.at - 1].1.end == self.span().start;
            if op == Op::Xor
                && matches!(before.0, Token::Literal(Value::Int(n)) if n == 2 || n == 10 || touching)
            {
                self.warnings.push(
                    Error::at(self.span(), say!("caret-is-xor"))
                        .help(say!("power-is-stars"))
                        .warning(),
                );
            }
            self.advance();
            self.descend()?;
            let right = self.binary(level + 1)?;
            left = self.node(start, Kind::Binary(op, Box::new([left, right])));
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let start = self.span();
        let Some(sign) = ["-", "+", "~", "!"].into_iter().find(|sign| self.eat(sign)) else {
            let base = self.nested(Self::postfix)?;
            if !self.eat("**") {
                return Ok(base);
            }
            let exponent = self.inner(Self::unary)?;
            return Ok(self.node(start, Kind::Binary(Op::Pow, Box::new([base, exponent]))));
        };
        let operand = self.inner(Self::unary)?;
        let from = |n: i64| Expr {
            kind: Kind::Const(Value::Int(n)),
            span: start,
        };
        let kind = match (sign, operand.number()) {
            ("!", _) => Kind::Not(Box::new(operand)),
            ("-", Some(n)) => Kind::Const(Value::Int(0).minus(&n.into())),
            ("+", _) => Kind::Binary(Op::Add, Box::new([from(0), operand])),
            _ => Kind::Binary(
                Op::Sub,
                Box::new([from(if sign == "-" { 0 } else { -1 }), operand]),
            ),
        };
        Ok(self.node(start, kind))
    }

    /// An expression that serves as an index.
    fn index(&mut self) -> Parsed {
        let start = self.span();
        let from_end = self.sees("-");
        let index = self.expr()?;
        Ok(if from_end {
            self.node(start, Kind::FromEnd(Box::new(index)))
        } else {
            index
        })
    }

    fn postfix(&mut self) -> Parsed {
        let start = self.span();
        let mut list = self.atom()?;
        while self.eat("[") {
            self.descend()?;
            let mut bounds = [None, None, None];
            let mut colons = 0;
            loop {
                if !self.sees(":") && (colons == 0 || !self.sees("]")) {
                    bounds[colons] = Some(if colons == 2 {
                        self.expr()?
                    } else {
                        self.index()?
                    });
                }
                if colons == 2 || !self.eat(":") {
                    break;
                }
                colons += 1;
            }
            self.expect("]")?;
            let kind = match bounds {
                [Some(index), ..] if colons == 0 => Kind::Index(Box::new([list, index])),
                _ => Kind::Slice(Box::new(list), Box::new(bounds)),
            };
            list = self.node(start, kind);
        }
        Ok(list)
    }

    /// The items up to `close`, and whether a comma was among them. Item 1 is an index if `indexed`.
    fn items(&mut self, close: &str, indexed: bool) -> Parsed<(Vec<Expr>, bool)> {
        let mut items = Vec::new();
        let mut comma = false;
        while !self.sees(close) {
            let start = self.span();
            let item = if indexed && items.len() == 1 {
                self.index()?
            } else {
                self.expr()?
            };
            if items.is_empty() && self.sees("for") {
                let clauses = self.clauses()?;
                items.push(self.node(
                    start,
                    Kind::Each {
                        item: Box::new(item),
                        clauses,
                        bare: close == ")",
                    },
                ));
                self.expect(close)?;
                return Ok((items, false));
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
            comma = true;
        }
        if self.eat(close) {
            Ok((items, comma))
        } else {
            Err(self.expected(&say!("comma-or-close", close)))
        }
    }

    fn atom(&mut self) -> Parsed {
        let start = self.span();
        let token = self.peek(0).clone();
        self.advance();
        let kind = match token {
            Token::Literal(value) => Kind::Const(value),
            Token::Word("true" | "True") => Kind::Const(Value::Int(1)),
            Token::Word("false" | "False") => Kind::Const(Value::Int(0)),
            Token::Word(side @ ("left" | "right")) => Kind::Mover(side == "left"),
            Token::Name(name) if self.eat("(") => {
                let arguments = self.items(")", name == "put" || name == "drop")?.0;
                Kind::Name(name, Some(arguments))
            }
            Token::Name(name) => Kind::Name(name, None),
            Token::Word("score") if self.reads_score && self.eat("(") => {
                Kind::Name("score".to_owned(), Some(self.items(")", false)?.0))
            }
            Token::Word("score") if self.reads_score => Kind::Name("score".to_owned(), None),
            Token::Word("(") => match self.items(")", false)? {
                (mut items, false) if items.len() == 1 => items.remove(0).kind,
                (items, _) => Kind::List(items),
            },
            Token::Word("[") => {
                let first = self.span().start;
                let (mut items, comma) = self.items("]", false)?;
                let alone = items
                    .first()
                    .filter(|item| items.len() == 1 && !comma && item.span.start == first);
                match alone {
                    Some(Expr {
                        kind: Kind::Each { bare: false, .. },
                        ..
                    }) if self.is_own(first) => items.remove(0).kind,
                    Some(Expr {
                        kind: Kind::Range(ends),
                        span,
                    }) if ends[0].span.start == first => {
                        let range = self.source.slice(*span);
                        let error = Error::at(self.since(start), say!("list-of-one-range"));
                        return Err(error.help(say!("range-is-a-list", range)));
                    }
                    _ => Kind::List(items),
                }
            }
            _ => {
                self.at -= 1;
                return Err(self.expected(&Role::Value.to_string()));
            }
        };
        Ok(self.node(start, kind))
    }

    /// Whether the brackets just closed, whose first token is at `first`, hold a `for` of their own.
    fn is_own(&self, first: usize) -> bool {
        let mut depth = 0;
        let inside = self.tokens[..self.at - 1]
            .iter()
            .rev()
            .take_while(|(_, span)| span.start >= first);
        inside.into_iter().any(|(token, _)| {
            depth += i32::from(matches!(token, Token::Word(")" | "]")))
                - i32::from(matches!(token, Token::Word("(" | "[")));
            depth == 0 && *token == Token::Word("for")
        })
    }

    fn binder(&mut self) -> Parsed<Binder> {
        let start = self.span();
        let mut binders = Vec::new();
        let mut comma = false;
        self.descend()?;
        loop {
            if let Some((_, close)) = [("(", ")"), ("[", "]")]
                .into_iter()
                .find(|(open, _)| self.eat(open))
            {
                binders.push(self.nested(Self::binder)?);
                self.expect(close)?;
            } else {
                let (name, span) = self.name(Role::Variable)?;
                binders.push(Binder::One {
                    name,
                    slot: 0,
                    span,
                });
            }
            if !self.eat(",") {
                return Ok(if comma {
                    Binder::Many(binders, self.since(start))
                } else {
                    binders.remove(0)
                });
            }
            comma = true;
        }
    }

    pub(super) fn clauses(&mut self) -> Parsed<Vec<Clause>> {
        self.nested(|parser| {
            let mut clauses = Vec::new();
            loop {
                clauses.push(if parser.eat("if") {
                    parser.descend()?;
                    Clause::If(parser.plain()?)
                } else if parser.eat("for") {
                    Clause::For(
                        parser.binder()?,
                        parser.expect("in").and_then(|()| parser.plain())?,
                    )
                } else if parser.eat("let") {
                    Clause::Let(
                        parser.binder()?,
                        parser.expect("=").and_then(|()| parser.plain())?,
                    )
                } else {
                    return Ok(clauses);
                });
            }
        })
    }
}
