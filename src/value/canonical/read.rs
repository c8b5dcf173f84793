//! Reads CGSuite's notation, with sums, differences and multiples.

use std::sync::Arc;

use num_bigint::BigInt;

use super::Dyadic;
use super::forms::{Form, Forms, List, UpStar, sign};
use crate::message::say;
use crate::rules::limits::deeper;
use crate::rules::{Error, Fault, Source, Span};
use crate::solver::Player::{self, Left, Right};
use crate::text::fold;

/// The most brackets that are open at once.
pub(super) const NESTING: usize = 1000;
/// The most digits of a number.
const DIGITS: usize = 300_000;

/// What CGSuite calls games with cycles.
const LOOPY: [&str; 6] = ["on", "off", "over", "under", "dud", "pass"];

struct Reader<'a> {
    forms: &'a mut Forms,
    text: &'a str,
    /// In bytes.
    place: usize,
}

/// Options between two runs of bars, and the run that follows them.
struct Stretch {
    options: List,
    bars: Span,
    count: usize,
}

/// The ASCII form of a letter, with the signs of printed books.
fn plain(letter: char) -> char {
    match letter {
        '↑' => '^',
        '↓' => 'v',
        '∗' => '*',
        '−' => '-',
        _ => fold(letter),
    }
}

fn error(span: Span, message: String) -> Fault {
    Error::at(span, message).into()
}

/// Refuses before any work is done.
fn check_nesting(text: &str) -> Result<(), Fault> {
    let mut depth = 0_usize;
    for (start, letter) in text.char_indices() {
        match plain(letter) {
            '{' | '(' if depth == NESTING => {
                let end = start + letter.len_utf8();
                return Err(error(
                    Span { start, end },
                    say!("value-too-nested", most = NESTING),
                ));
            }
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

impl Forms {
    /// `name` is what errors call the text.
    pub(crate) fn read(&mut self, name: &str, text: &str) -> Result<Form, Fault> {
        let mut reader = Reader {
            forms: self,
            text,
            place: 0,
        };
        let form = check_nesting(text).and_then(|()| reader.whole());
        form.map_err(|fault| {
            let source = Arc::new(Source {
                name: name.to_owned(),
                text: text.to_owned(),
                offset: 0,
            });
            fault.map(|error| error.within(&source))
        })
    }
}

impl Reader<'_> {
    fn next(&self) -> Option<char> {
        self.text[self.place..].chars().next().map(plain)
    }

    /// The next letter after any spaces.
    fn peek(&mut self) -> Option<char> {
        while self.next().is_some_and(char::is_whitespace) {
            self.advance();
        }
        self.next()
    }

    fn here(&self) -> Span {
        let length = self.text[self.place..]
            .chars()
            .next()
            .map_or(0, char::len_utf8);
        Span {
            start: self.place,
            end: self.place + length,
        }
    }

    fn since(&self, start: usize) -> Span {
        Span {
            start,
            end: self.place,
        }
    }

    fn advance(&mut self) {
        self.place = self.here().end;
    }

    /// Takes these letters, in either case, if they come next.
    fn take(&mut self, letters: &str) -> bool {
        let start = self.place;
        let is_next = letters.chars().all(|letter| {
            let is_same = self
                .next()
                .is_some_and(|own| own.eq_ignore_ascii_case(&letter));
            self.advance();
            is_same
        });
        if !is_next {
            self.place = start;
        }
        is_next
    }

    fn unexpected(&mut self, wanted: String) -> Fault {
        let message = match self.peek() {
            Some(found) => say!("value-unexpected", wanted, found = found.escape_debug()),
            None => say!("value-ends-early", wanted),
        };
        Error::at(self.here(), message)
            .help(say!("value-examples"))
            .into()
    }

    fn expect(&mut self, letter: &str) -> Result<(), Fault> {
        self.peek();
        match self.take(letter) {
            true => Ok(()),
            false => Err(self.unexpected(format!("`{letter}`"))),
        }
    }

    fn whole(&mut self) -> Result<Form, Fault> {
        let form = self.sum()?;
        match self.peek() {
            Some(_) => Err(self.unexpected(say!("value-wanted-sign"))),
            None => Ok(form),
        }
    }

    fn sum(&mut self) -> Result<Form, Fault> {
        let mut terms = vec![self.term()?];
        loop {
            self.peek();
            let start = self.place;
            if self.take("+-") || self.take("±") {
                self.place = start;
            } else if self.take("-") {
                let term = self.term()?;
                terms.push(self.forms.negative(term)?);
                continue;
            } else if !self.take("+") {
                return Ok(self.forms.total(&terms)?);
            }
            terms.push(self.term()?);
        }
    }

    /// A compound with any signs before it. A minus that touches a number belongs to that alone, as in `-1^`.
    fn term(&mut self) -> Result<Form, Fault> {
        let mut is_negated = false;
        let form = loop {
            self.peek();
            if self.take("+-") || self.take("±") {
                break self.switch()?;
            } else if self.take("-") {
                if self.next().is_some_and(|own| own.is_ascii_digit()) {
                    break self.compound(Right)?;
                }
                is_negated = !is_negated;
            } else if !self.take("+") {
                break self.compound(Left)?;
            }
        };
        Ok(if is_negated {
            self.forms.negative(form)?
        } else {
            form
        })
    }

    /// What follows `+-`: Left's options, whose negatives are Right's.
    fn switch(&mut self) -> Result<Form, Fault> {
        let left = match self.peek() {
            Some('{') => match &mut self.stretches()?[..] {
                [only] => std::mem::take(&mut only.options),
                several => List::from_slice(&[self.game(several)?]),
            },
            Some('(') => {
                self.advance();
                let mut options = List::new();
                while options.is_empty() || self.take(",") {
                    options.push(deeper(|| self.sum())?);
                }
                self.expect(")").map(|()| options)?
            }
            _ => {
                let side = if self.take("-") { Right } else { Left };
                List::from_slice(&[self.compound(side)?])
            }
        };
        let right = left.iter().map(|&own| self.forms.negative(own));
        let right = right.collect::<Result<_, _>>()?;
        Ok(self.forms.of_lists([left, right])?)
    }

    fn bracketed(&mut self) -> Result<Option<Form>, Fault> {
        if self.peek() == Some('{') {
            let start = self.place;
            return match &mut self.stretches()?[..] {
                [_] => Err(error(self.since(start), say!("value-without-bar"))),
                several => self.game(several).map(Some),
            };
        }
        if !self.take("(") {
            return Ok(None);
        }
        let form = deeper(|| self.sum())?;
        self.expect(")")?;
        Ok(Some(form))
    }

    /// A number in favour of a side and infinitesimals side by side, or something in brackets, or a multiple of that.
    fn compound(&mut self, side: Player) -> Result<Form, Fault> {
        if let Some(form) = self.bracketed()? {
            return Ok(form);
        }
        let start = self.place;
        let mut terms = Vec::new();
        self.forms.spend(100)?;
        if let Some(number) = self.number()? {
            self.forms.spend(100 * number.bytes() as u64)?;
            if let Some(multiple) = self.multiple(&number, start)? {
                return Ok(if side == Left {
                    multiple
                } else {
                    self.forms.negative(multiple)?
                });
            }
            terms.push(self.forms.number(number.times(&sign(side).into())));
        }
        while let Some(form) = self.infinitesimal()? {
            terms.push(form);
        }
        if terms.is_empty() && LOOPY.iter().any(|name| self.take(name)) {
            return Err(error(self.since(start), say!("value-is-loopy")));
        }
        if terms.is_empty() {
            return Err(self.unexpected(say!("value-wanted")));
        }
        Ok(self.forms.total(&terms)?)
    }

    /// After a count, `*` and something in brackets.
    fn multiple(&mut self, count: &Dyadic, start: usize) -> Result<Option<Form>, Fault> {
        let span = self.since(start);
        self.peek();
        let form = if self.take("*") {
            self.bracketed()?
        } else {
            None
        };
        let Some(form) = form else {
            self.place = span.end;
            return Ok(None);
        };
        let count = count
            .to_integer()
            .and_then(|count| u64::try_from(count).ok());
        let count = count.ok_or_else(|| error(span, say!("value-bad-count", most = u64::MAX)))?;
        Ok(Some(self.forms.multiple(form, count)?))
    }

    fn digits(&mut self) -> Result<Option<BigInt>, Fault> {
        let start = self.place;
        let mut digits = String::new();
        while let Some(digit) = self.next().filter(char::is_ascii_digit) {
            digits.push(digit);
            self.advance();
        }
        if digits.len() > DIGITS {
            return Err(error(
                self.since(start),
                say!("value-long-number", most = DIGITS),
            ));
        }
        Ok(digits.parse().ok())
    }

    fn number(&mut self) -> Result<Option<Dyadic>, Fault> {
        let start = self.place;
        let Some(numerator) = self.digits()? else {
            return Ok(None);
        };
        if self.take("e") {
            let Some(zeros) = self.count(DIGITS as u64)? else {
                return Err(self.unexpected(say!("value-wanted-digits")));
            };
            return Ok(Some(
                (numerator * BigInt::from(10).pow(zeros as u32)).into(),
            ));
        }
        if !self.take("/") {
            return Ok(Some(numerator.into()));
        }
        let Some(denominator) = self.digits()? else {
            return Err(self.unexpected(say!("value-wanted-digits")));
        };
        let exponent = denominator.trailing_zeros().unwrap_or(0);
        let odd = denominator >> exponent;
        if odd == BigInt::ZERO || &numerator % &odd != BigInt::ZERO {
            return Err(error(self.since(start), say!("value-not-dyadic")));
        }
        Ok(Some(Dyadic::new(numerator / odd, exponent)))
    }

    /// The count after an arrow or a star.
    fn count(&mut self, most: u64) -> Result<Option<u64>, Fault> {
        let start = self.place;
        let Some(count) = self.digits()? else {
            return Ok(None);
        };
        match u64::try_from(count) {
            Ok(count) if count <= most => Ok(Some(count)),
            _ => Err(error(self.since(start), say!("value-bad-count", most))),
        }
    }

    fn infinitesimal(&mut self) -> Result<Option<Form>, Fault> {
        if self.take("*") {
            let star = UpStar::star(self.count(u64::MAX)?.unwrap_or(1));
            return Ok(Some(self.forms.simple(Dyadic::ZERO, star)));
        }
        let (form, side) = if self.take("^") {
            (self.ups()?, Left)
        } else if self.take("v") {
            (self.ups()?, Right)
        } else if self.take("tiny") {
            (self.tiny()?, Left)
        } else if self.take("miny") {
            (self.tiny()?, Right)
        } else {
            return Ok(None);
        };
        Ok(Some(if side == Left {
            form
        } else {
            self.forms.negative(form)?
        }))
    }

    fn pair(&mut self, left: Form, right: Form) -> Result<Form, Fault> {
        Ok(self.forms.of_options([&mut [left], &mut [right]])?)
    }

    fn tiny(&mut self) -> Result<Form, Fault> {
        let Some(threat) = self.bracketed()? else {
            return Err(self.unexpected("`(`".to_owned()));
        };
        let blow = self.forms.negative(threat)?;
        let reply = self.pair(Form::ZERO, blow)?;
        self.pair(Form::ZERO, reply)
    }

    /// What follows `^`: a count, `<n>` for the nth power, or `[n]` for the sum of the first n powers.
    fn ups(&mut self) -> Result<Form, Fault> {
        let Some([_, close]) = [["[", "]"], ["<", ">"]]
            .into_iter()
            .find(|pair| self.take(pair[0]))
        else {
            let ups = self.count(i64::MAX as u64)?.unwrap_or(1) as i64;
            return Ok(self.forms.simple(Dyadic::ZERO, UpStar { ups, star: 0 }));
        };
        let Some(count @ 1..) = self.count(NESTING as u64)? else {
            return Err(error(self.here(), say!("value-wanted-power")));
        };
        self.expect(close)?;
        let star = self.forms.simple(Dyadic::ZERO, UpStar::star(1));
        let earlier = (1..count).try_fold(Form::ZERO, |sum, _| self.pair(sum, star))?;
        if close == "]" {
            return self.pair(earlier, star);
        }
        let reply = self.forms.difference(star, earlier)?;
        self.pair(Form::ZERO, reply)
    }

    /// All that stands in a pair of braces.
    fn stretches(&mut self) -> Result<Vec<Stretch>, Fault> {
        self.expect("{")?;
        let mut stretches = Vec::new();
        loop {
            let mut options = List::new();
            while !matches!(self.peek(), Some('|' | '}')) {
                if !options.is_empty() && !self.take(",") {
                    return Err(self.unexpected(say!("value-wanted-separator")));
                }
                options.push(deeper(|| self.sum())?);
            }
            let start = self.place;
            let count = std::iter::from_fn(|| self.take("|").then_some(())).count();
            let bars = self.since(start);
            stretches.push(Stretch {
                options,
                bars,
                count,
            });
            if count == 0 {
                return self.expect("}").map(|()| stretches);
            }
        }
    }

    /// The longest run of bars parts Left's options from Right's.
    fn game(&mut self, stretches: &mut [Stretch]) -> Result<Form, Fault> {
        let runs = &stretches[..stretches.len() - 1];
        let most = runs.iter().map(|own| own.count).max().unwrap_or(0);
        let mut longest = (0..runs.len()).filter(|&place| runs[place].count == most);
        let place = longest.next().unwrap_or(0);
        if let Some(second) = longest.next() {
            return Err(error(runs[second].bars, say!("value-equal-bars")));
        }
        let (left, right) = stretches.split_at_mut(place + 1);
        let mut side = |stretches: &mut [Stretch]| match stretches {
            [only] => Ok(std::mem::take(&mut only.options)),
            several => deeper(|| self.game(several)).map(|form| List::from_slice(&[form])),
        };
        let options = [side(left)?, side(right)?];
        Ok(self.forms.of_lists(options)?)
    }
}
