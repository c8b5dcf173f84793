//! Reads the unsigned 64-bit numbers of a judge's input.

use crate::rules::{Error, brief};

pub(super) struct Numbers<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(text: &'a str) -> Numbers<'a> {
        Numbers { text, at: 0 }
    }

    /// An error on the line that was read last.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!(
            "line {}: {cause}",
            crate::text::line_at(self.text.trim_end(), self.at)
        ))
    }

    #[inline]
    pub(super) fn is_done(&mut self) -> bool {
        self.at += self.text.as_bytes()[self.at..]
            .iter()
            .take_while(|&&byte| byte <= b' ')
            .count();
        self.at == self.text.len()
    }

    /// `what` names the number for errors.
    #[inline]
    pub(super) fn next(&mut self, least: u64, what: impl Fn() -> String) -> Result<u64, Error> {
        if self.is_done() {
            return Err(self.error(format!("the input ends before {}", what())));
        }
        let start = self.at;
        let bytes = self.text.as_bytes();
        let mut number = 0_u64;
        while let Some(digit @ b'0'..=b'9') = bytes.get(self.at) {
            number = number
                .wrapping_mul(10)
                .wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        if self.at - start > 19 || bytes.get(self.at).is_some_and(|&byte| byte > b' ') {
            let word = self.text[start..]
                .split(|c| c <= ' ')
                .next()
                .unwrap_or_default();
            self.at = start + word.len();
            let is_digits =
                |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
            let cause = match word.strip_prefix('-') {
                Some(digits) if is_digits(digits) => "is negative",
                _ if is_digits(word) => "does not fit in 64 bits",
                _ => "is not a number",
            };
            number = word.parse().map_err(|_| {
                self.error(format!(
                    "`{}` {cause}; it should be {}",
                    brief(word),
                    what()
                ))
            })?;
        }
        if number < least {
            Err(self.error(format!("{} must be at least {least}, not {number}", what())))
        } else {
            Ok(number)
        }
    }

    /// Nothing is reserved on the word of `count`, which may be absurd.
    pub(super) fn list(&mut self, count: u64, least: u64, what: &str) -> Result<Vec<u64>, Error> {
        let mut list =
            Vec::with_capacity(count.min((self.text.len() - self.at) as u64 / 2) as usize);
        for index in 1..=count {
            list.push(self.next(least, || format!("{what} {index} of {count}"))?);
        }
        Ok(list)
    }
}
