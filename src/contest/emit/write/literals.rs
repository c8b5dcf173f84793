//! Strings and comments. Whatever text they hold stays text.

use super::{Letters, Writer};
use crate::contest::emit::Language;
use crate::render::columns;

const COMMENT_WIDTH: usize = 118;

/// Where a literal stands in C++.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It is only written, so that its bytes will do.
    Output,
    Value,
}

/// Breaks lines at spaces, and keeps nothing that could end a comment or extend it.
pub(in crate::contest::emit) fn comment(language: Language, paragraphs: &[String]) -> String {
    let mark = language.pick(["//", "#", "//"]);
    let is_chinese = |c: char| matches!(c, '“' | '”' | '、'..='〗' | '一'..='鿿' | '！'..='～');
    let is_safe = |c: char| (' '..='~').contains(&c) && c != '\\' && c != '?' || is_chinese(c);
    let mut lines: Vec<String> = Vec::new();
    for paragraph in paragraphs {
        let safe: String = paragraph
            .chars()
            .map(|c| if is_safe(c) { c } else { '_' })
            .collect();
        // Python reads an encoding from a comment on either of the first two lines.
        let safe = safe.replace("coding", "coding ");
        for (at, word) in safe.split(' ').enumerate() {
            match lines.last_mut() {
                Some(line)
                    if at > 0 && columns::width(line) + columns::width(word) < COMMENT_WIDTH =>
                {
                    *line += &format!(" {word}")
                }
                _ => lines.push(format!("{mark} {word}")),
            }
        }
    }
    // A compiler that reads UTF-8 as GBK may join a last byte with the line's end.
    let ended = |line: &String| match line.ends_with(is_chinese) {
        true => format!("{line} \n"),
        false => format!("{line}\n"),
    };
    lines.iter().map(ended).collect()
}

impl Writer<'_> {
    fn escaped(&self, c: char, quote: char, is_wide: bool) -> String {
        let code = u32::from(c);
        let is_plain = (' '..='~').contains(&c) && !['"', '\\', quote].contains(&c)
            || c.is_alphanumeric() && !is_wide;
        match (c, self.language) {
            ('\n', _) => "\\n".to_owned(),
            // Two question marks open a trigraph.
            ('?', Language::Cpp) => "\\?".to_owned(),
            _ if is_plain => c.to_string(),
            (_, Language::Cpp) if is_wide && code >= 0x10000 => format!("\\U{code:08x}"),
            (_, Language::Cpp) if is_wide && code >= 0xa0 => format!("\\u{code:04x}"),
            (_, Language::Cpp) if is_wide => format!("\\{code:03o}"),
            (_, Language::Cpp) => c
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect(),
            (_, Language::Python) if code < 0x100 => format!("\\x{code:02x}"),
            (_, Language::Python) => format!("\\U{code:08x}"),
            (_, Language::Rust) => c.escape_unicode().to_string(),
        }
    }

    fn enclosed(&self, text: &str, quote: char, purpose: Purpose) -> String {
        let is_wide =
            self.is_cpp() && purpose == Purpose::Value && self.letters == Letters::Unicode;
        let inner: String = text
            .chars()
            .map(|c| self.escaped(c, quote, is_wide))
            .collect();
        format!("{}{quote}{inner}{quote}", if is_wide { "L" } else { "" })
    }

    pub(super) fn quoted(&self, text: &str, purpose: Purpose) -> String {
        self.enclosed(text, '"', purpose)
    }

    /// In C++ and Rust the empty letter is the one with the code 0.
    pub(super) fn letter(&self, text: &str) -> String {
        match self.language {
            Language::Python => self.quoted(text, Purpose::Value),
            _ => self.enclosed(
                if text.is_empty() { "\0" } else { text },
                '\'',
                Purpose::Value,
            ),
        }
    }
}
