//! Text to tokens. Look-alikes of ASCII are folded outside strings, and continued lines are joined.

use num_bigint::BigInt;

use super::{Error, Source, Span, Value, limits};
use crate::message::say;
use crate::text::{closes, fold};

pub(super) const KEYWORDS: [&str; 23] = [
    "param", "position", "require", "start", "def", "move", "split", "misere", "claim", "let",
    "score", "for", "in", "if", "else", "and", "or", "not", "true", "false", "left", "right",
    "True",
];
/// The keywords that can only open a statement.
const OPENERS: usize = 9;

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 34] = [
    "**", "//", "..", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "&",
    "|", "^", "~", "!", "<", ">", "=", "(", ")", "[", "]", ",", ":", "{", "}", "?", ".",
];

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Token {
    Literal(Value),
    Name(String),
    /// A keyword or a symbol.
    Word(&'static str),
    /// The end of a statement.
    End,
}

struct Lexer {
    /// Each character as written, with its offset.
    chars: Vec<(usize, char)>,
    end: usize,
    at: usize,
}

impl Lexer {
    fn peek(&self, ahead: usize) -> char {
        self.chars
            .get(self.at + ahead)
            .map_or('\n', |&(_, c)| fold(c))
    }

    fn since(&self, start: usize) -> Span {
        let offset = |index: usize| {
            self.chars
                .get(index)
                .map_or(self.end, |&(offset, _)| offset)
        };
        Span {
            start: offset(start),
            end: offset(self.at),
        }
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while self.peek(0) != '\n' && test(self.peek(0)) {
            taken.push(self.peek(0));
            self.at += 1;
        }
        taken
    }

    fn token(&mut self) -> Result<Token, Error> {
        let start = self.at;
        let first = self.peek(0);
        if first.is_ascii_digit() {
            let text = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
            if self.peek(0) == '.' && self.peek(1).is_ascii_digit() {
                self.take_while(|c| c.is_ascii_digit() || c == '.');
                let error = Error::at(self.since(start), say!("no-fractions"));
                return Err(error.help(say!("instead-of-fractions")));
            }
            return integer(&text)
                .map(Token::Literal)
                .map_err(|error| error.placed(self.since(start)));
        }
        if first.is_alphabetic() || first == '_' {
            let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
            let keyword = KEYWORDS
                .iter()
                .chain(&["False"])
                .find(|&&keyword| keyword == name);
            return Ok(keyword.map_or(Token::Name(name), |keyword| Token::Word(keyword)));
        }
        if first == '"' || first == '\'' {
            return self.string();
        }
        let stand_in = [('≤', "<="), ('≥', ">="), ('≠', "!="), ('…', "..")]
            .into_iter()
            .find(|&(c, _)| c == first);
        let matches = |symbol: &&str| {
            symbol
                .chars()
                .enumerate()
                .all(|(ahead, c)| self.peek(ahead) == c)
        };
        let symbol = SYMBOLS.into_iter().find(matches);
        self.at += symbol.map_or(1, str::len);
        let unknown = || {
            Error::at(
                self.since(start),
                say!("stray-character", first = format!("{first:?}")),
            )
        };
        symbol
            .or(stand_in.map(|(_, symbol)| symbol))
            .map(Token::Word)
            .ok_or_else(unknown)
    }

    fn string(&mut self) -> Result<Token, Error> {
        let start = self.at;
        let quote = self.peek(0);
        let open = self.chars[self.at].1;
        let mut text = String::new();
        self.at += 1;
        while self.peek(0) != '\n' {
            let c = self.chars[self.at].1;
            self.at += 1;
            if closes(open, c) {
                return Ok(Token::Literal(text.as_str().into()));
            }
            let escaped = [
                ('n', '\n'),
                ('t', '\t'),
                ('\\', '\\'),
                ('"', '"'),
                ('\'', '\''),
            ];
            let escape = escaped
                .into_iter()
                .find(|&(letter, _)| c == '\\' && self.peek(0) == letter);
            self.at += usize::from(escape.is_some());
            text.push(escape.map_or(c, |(_, meant)| meant));
        }
        Err(Error::at(self.since(start), say!("open-string")).help(say!("close-string", quote)))
    }
}

/// Reads `1000`, `1_000`, `1e3`, `0x3e8`, `0o17` or `0b101`.
pub(crate) fn integer(text: &str) -> Result<Value, Error> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(Value::Int(small));
    }
    let plain = text.replace('_', "").to_ascii_lowercase();
    let bad = || {
        Error::new(say!("not-a-number", text = super::brief(text))).help(say!("product-needs-star"))
    };
    let (digits, radix, exponent) = match (plain.split_at_checked(2), plain.split_once('e')) {
        (Some(("0x", digits)), _) => (digits, 16, "0"),
        (Some(("0o", digits)), _) => (digits, 8, "0"),
        (Some(("0b", digits)), _) => (digits, 2, "0"),
        (_, Some((digits, exponent))) => (digits, 10, exponent),
        _ => (&plain[..], 10, "0"),
    };
    let exponent: u64 = exponent.parse().map_err(|_| bad())?;
    limits::check_bits(
        exponent
            .saturating_add(digits.len() as u64)
            .saturating_mul(10)
            / 3,
    )
    .map_err(super::Fault::into_error)?;
    let number = BigInt::parse_bytes(digits.as_bytes(), radix).ok_or_else(bad)?;
    Ok((number * BigInt::from(10).pow(exponent as u32)).into())
}

/// The tokens, with an `End` after every statement and at least one at the close.
pub(super) fn tokens(source: &Source) -> Result<Vec<(Token, Span)>, Error> {
    let chars = source
        .text
        .char_indices()
        .map(|(at, c)| (at + source.offset, c))
        .collect();
    let mut lexer = Lexer {
        chars,
        end: source.offset + source.text.len(),
        at: 0,
    };
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    // Of the statement being read: where it starts among the tokens, its indent, and its open brackets.
    let mut first = 0;
    let mut margin = 0;
    let mut depth = 0_usize;
    let mut indent = 0;
    let mut new_line = true;
    let close = |tokens: &mut Vec<(Token, Span)>| {
        let end = tokens.last().map_or(source.offset, |(_, span)| span.end);
        tokens.push((Token::End, Span { start: end, end }));
        tokens.len()
    };
    while lexer.at < lexer.chars.len() {
        match lexer.peek(0) {
            '\n' => (indent, new_line) = (0, true),
            '\t' if new_line => indent += 4,
            c if c.is_whitespace() => indent += usize::from(new_line),
            '#' => {
                lexer.take_while(|_| true);
                continue;
            }
            ';' => (first, depth) = (close(&mut tokens), 0),
            _ => {
                let start = lexer.at;
                let token = lexer.token()?;
                if std::mem::take(&mut new_line) && first < tokens.len() {
                    let in_move = matches!(tokens[first].0, Token::Word("move" | "split"));
                    let opens = match &token {
                        Token::Word("let") => !in_move && depth == 0,
                        Token::Word(word) => KEYWORDS[..OPENERS].contains(word),
                        Token::Name(name) => {
                            name == "last" && (0..6).map(|i| lexer.peek(i)).eq(" mover".chars())
                        }
                        _ => false,
                    };
                    if opens || (indent <= margin && depth == 0) {
                        first = close(&mut tokens);
                        depth = 0;
                    }
                }
                if first == tokens.len() {
                    margin = indent;
                }
                match token {
                    Token::Word("(" | "[") => depth += 1,
                    Token::Word(")" | "]") => depth = depth.saturating_sub(1),
                    _ => {}
                }
                tokens.push((token, lexer.since(start)));
                continue;
            }
        }
        lexer.at += 1;
    }
    close(&mut tokens);
    Ok(tokens)
}
