//! Text as people save and paste it: other encodings and line ends, and look-alikes of ASCII characters.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

use crate::message::{messages, say};

/// The end-of-file mark that Windows consoles and old editors leave.
const CTRL_Z: char = '\u{1a}';

/// The most bytes that [`Lines`] holds for one line.
const LONGEST_LINE: usize = 256 << 20;

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    /// Counted from 1.
    line: usize,
    cause: NotText,
}

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    enum NotText {
        UnknownEncoding,
        ControlByte { byte: String },
        LongLine { megabytes: usize },
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&say!("on-line", line = self.line, text = self.cause))
    }
}

impl std::error::Error for DecodeError {}

/// Reads text by its byte-order mark, or else as UTF-16 if it has the NULs of that, as UTF-8 if it is valid, and
/// lastly as GBK. The result has `\n` line ends, and no byte-order mark or final Ctrl-Z.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    // A judge's input can be huge, and is nearly always plain. Without an early exit, this test is done in vectors.
    let is_plain = bytes.iter().fold(true, |is_plain, byte| {
        is_plain & matches!(byte, b' '..=b'~' | b'\n' | b'\t')
    });
    match str::from_utf8(bytes) {
        Ok(text) if is_plain => Ok(text.to_owned()),
        _ => decode_as(utf16_order(bytes), bytes),
    }
}

/// The byte order, if the bytes start like UTF-16: with its mark, or with zeros as the high bytes of ASCII.
fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return (marked != UTF_8).then_some(marked);
    }
    let units = bytes[..bytes.len().min(1 << 16)].as_chunks::<2>().0;
    let ascii_at = |low: usize| {
        units
            .iter()
            .filter(|unit| unit[1 - low] == 0 && (1..128).contains(&unit[low]))
            .count()
    };
    let little = ascii_at(0);
    let big = ascii_at(1);
    let share = if bytes.is_ascii() { 2 } else { 16 };
    (little.max(big) * share > units.len()).then_some(if little >= big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

fn decode_as(utf16: Option<&'static Encoding>, bytes: &[u8]) -> Result<String, DecodeError> {
    let strictly = |encoding: &'static Encoding, bytes| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    let text = match utf16 {
        Some(order) if bytes.len() % 2 == 1 => {
            strictly(order, bytes.strip_suffix(&[CTRL_Z as u8]).unwrap_or(bytes))
        }
        Some(order) => strictly(order, bytes),
        None if Encoding::for_bom(bytes).is_some() => strictly(UTF_8, bytes),
        None => strictly(UTF_8, bytes).or_else(|| strictly(GBK, bytes)),
    };
    let Some(text) = text else {
        let lossy = tidy(&utf16.unwrap_or(GBK).decode_without_bom_handling(bytes).0);
        let other = tidy(&utf16.unwrap_or(UTF_8).decode_without_bom_handling(bytes).0);
        let first_bad =
            |text: &str| line_at(text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let cause = NotText::UnknownEncoding;
        return Err(DecodeError {
            line: first_bad(&lossy).max(first_bad(&other)),
            cause,
        });
    };
    let text = tidy(&text);
    match text
        .bytes()
        .position(|byte| byte.is_ascii_control() && !(b'\t'..=b'\r').contains(&byte))
    {
        None => Ok(text),
        Some(at) => Err(DecodeError {
            line: line_at(&text, at),
            cause: NotText::ControlByte {
                byte: format!("{:#04x}", text.as_bytes()[at]),
            },
        }),
    }
}

fn tidy(text: &str) -> String {
    let mut text = text.trim_start_matches('\u{feff}');
    if text.trim_end().ends_with(CTRL_Z) {
        text = text.trim_end().trim_end_matches(CTRL_Z);
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

/// The ASCII character that `c` stands for when it comes from a Chinese keyboard or a typeset page; else `c` itself.
pub(crate) fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '。' | '｡' => '.',
        '、' | '､' | '﹐' => ',',
        '【' | '〔' | '〖' => '[',
        '】' | '〕' | '〗' => ']',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '“' | '”' | '„' | '「' | '」' | '『' | '』' => '"',
        '‘' | '’' => '\'',
        '−' | '\u{2010}'..='\u{2015}' | '﹣' => '-',
        '×' | '∗' => '*',
        '÷' | '∕' => '/',
        '〜' => '~',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether `c` ends a string that `open` began. After a plain quote, curly ones are part of the text.
pub(crate) fn closes(open: char, c: char) -> bool {
    c == open || !open.is_ascii() && fold(c) == fold(open)
}

/// The lines of a stream, decoded as by [`decode`]. Each is given as soon as its end has arrived, and one that is not
/// text does not end the stream.
pub struct Lines<R> {
    source: R,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    utf16: Option<&'static Encoding>,
    /// How many lines have been given.
    count: usize,
    /// The last line ended in `\r`, so a `\n` may still belong to it.
    after_return: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of `source`.
    pub fn new(source: R) -> Lines<R> {
        Lines {
            source,
            buffer: Vec::new(),
            start: 0,
            utf16: None,
            count: 0,
            after_return: false,
            ended: false,
        }
    }

    /// Whether a further line that is not blank has arrived whole.
    #[cfg(feature = "cli")]
    pub(crate) fn has_line_waiting(&self) -> bool {
        let waiting = self.buffer[self.start..].trim_ascii_start();
        self.utf16.is_none() && waiting.contains(&b'\n')
    }

    /// Waits for more bytes, and drops those of the lines that were given.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut chunk = [0; 1 << 14];
        match self.source.read(&mut chunk) {
            Ok(0) => self.ended = true,
            Ok(count) => self.buffer.extend_from_slice(&chunk[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn unit_size(&self) -> usize {
        if self.utf16.is_some() { 2 } else { 1 }
    }

    /// The code unit that lies `offset` bytes into the next line, if it has arrived.
    fn unit(&self, offset: usize) -> Option<u16> {
        match *self
            .buffer
            .get(self.start + offset..self.start + offset + self.unit_size())?
        {
            [low, high] if self.utf16 == Some(UTF_16LE) => Some(u16::from_le_bytes([low, high])),
            [high, low] => Some(u16::from_be_bytes([high, low])),
            ref byte => Some(u16::from(byte[0])),
        }
    }

    fn read_line(&mut self) -> io::Result<Option<Result<String, DecodeError>>> {
        if self.count == 0 {
            while !self.ended && !matches!(self.buffer[..], [b'\n' | b'\r'] | [_, _, ..]) {
                self.fill()?;
            }
            self.utf16 = utf16_order(&self.buffer);
        }
        let mut length = 0;
        let mut too_long = false;
        let end = loop {
            let Some(unit) = self.unit(length) else {
                if self.ended {
                    break None;
                }
                if length > LONGEST_LINE {
                    self.start += length;
                    length = 0;
                    too_long = true;
                }
                self.fill()?;
                continue;
            };
            match (u8::try_from(unit), std::mem::take(&mut self.after_return)) {
                (Ok(b'\n'), true) => self.start += self.unit_size(),
                (Ok(end @ (b'\n' | b'\r')), _) => break Some(end),
                _ => length += self.unit_size(),
            }
        };
        let stop = if end.is_some() {
            self.start + length
        } else {
            self.buffer.len()
        };
        let line = match too_long {
            true => Err(NotText::LongLine {
                megabytes: LONGEST_LINE >> 20,
            }),
            false => {
                decode_as(self.utf16, &self.buffer[self.start..stop]).map_err(|error| error.cause)
            }
        };
        self.start = self.buffer.len().min(stop + self.unit_size());
        self.after_return = end == Some(b'\r');
        self.count += 1;
        let nothing_left = end.is_none() && line.as_ref().is_ok_and(String::is_empty);
        Ok((!nothing_left).then(|| {
            line.map_err(|cause| DecodeError {
                line: self.count,
                cause,
            })
        }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    /// The outer error is the stream's own; the inner one spoils this line only.
    type Item = io::Result<Result<String, DecodeError>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "# 尼姆一\nposition n\n\nmove n - 1\n";

    fn saved_forms() -> Vec<Vec<u8>> {
        let mut forms = Vec::new();
        for (line_end, tail) in [("\n", ""), ("\r\n", ""), ("\r", ""), ("\r\n", "\x1a")] {
            let text = CLEAN.replace('\n', line_end) + tail;
            forms.push(GBK.encode(&text).0.into_owned());
            for text in [format!("\u{feff}{text}"), text] {
                forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                forms.push(text.into_bytes());
            }
        }
        forms
    }

    /// Gives a few bytes a call, and fails where a real stream would wait.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.is_empty() {
                Err(io::ErrorKind::WouldBlock.into())
            } else {
                self.0.read(&mut buffer[..self.1])
            }
        }
    }

    #[test]
    fn every_saved_form_gives_the_clean_text() {
        for form in saved_forms() {
            assert_eq!(decode(&form).unwrap(), CLEAN, "{form:?}");
            let lines: Vec<String> = Lines::new(&form[..])
                .map(|line| line.unwrap().unwrap())
                .collect();
            assert_eq!(lines, CLEAN.lines().collect::<Vec<_>>(), "{form:?}");
        }
    }

    #[test]
    fn a_line_is_given_without_waiting_for_the_next() {
        for form in saved_forms() {
            for step in [1, 2, 3, 64] {
                let lines = Lines::new(Trickle(&form, step))
                    .take(4)
                    .map(|line| line.unwrap().unwrap());
                assert!(lines.eq(CLEAN.lines()), "{form:?} in steps of {step}");
            }
        }
        assert_eq!(
            Lines::new(Trickle(b"\n", 1))
                .next()
                .unwrap()
                .unwrap()
                .unwrap(),
            ""
        );
    }

    #[test]
    fn binary_data_is_refused_with_its_line() {
        assert_eq!(decode(b"1 2\n3\x004 5 6\n").unwrap_err().line, 2);
        assert_eq!(decode(b"1\n2\n\xff\xff\n").unwrap_err().line, 3);
        assert!(decode(b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0").is_err());
        let lines =
            Lines::new(&b"1\n\xff\n3"[..]).map(|line| line.unwrap().map_err(|error| error.line));
        assert_eq!(
            lines.collect::<Vec<_>>(),
            [Ok("1".to_owned()), Err(2), Ok("3".to_owned())]
        );
    }

    #[test]
    fn valid_utf8_is_utf8_even_where_it_is_also_gbk() {
        for text in ["š", "misère", "λ", "a\u{a0}b", "ա"] {
            assert_eq!(decode(text.as_bytes()).unwrap(), text);
            assert_eq!(
                Lines::new(text.as_bytes())
                    .next()
                    .unwrap()
                    .unwrap()
                    .unwrap(),
                text
            );
        }
        assert_eq!(decode(&GBK.encode("石").0).unwrap(), "ʯ");
        assert_eq!(decode(&GBK.encode("石子").0).unwrap(), "石子");
    }

    #[test]
    fn a_byte_order_mark_is_believed() {
        let marked = [b"\xef\xbb\xbf", &GBK.encode("尼姆").0[..]].concat();
        assert_eq!(decode(&marked).unwrap_err().cause, NotText::UnknownEncoding);
    }

    #[test]
    fn look_alikes_fold_to_ascii() {
        let folded: String = "ｎ\u{3000}−\u{a0}１，【“尼”】。。（２）；"
            .chars()
            .map(fold)
            .collect();
        assert_eq!(folded, "n - 1,[\"尼\"]..(2);");
    }
}
