//! A batch: one line of JSON out for each line in.

use std::io::Write;

use super::{Done, Remark, Status, remark};
use crate::api::{Lines, Unanswered};
use crate::message::say;
use crate::rules::{Error, brief};
use crate::solver::Failure;

/// What a line came to.
pub(super) struct Reply {
    pub(super) json: serde_json::Result<String>,
    pub(super) failure: Option<Failure>,
    /// The keys that were not understood.
    pub(super) ignored: Vec<String>,
}

/// Gives `answer` each line of standard input that is not blank, with its number. Replies are held back only
/// while further lines are waiting, so `answer` also gets the means to send them before it starts on long work.
pub(super) fn answer_each(
    out: &mut dyn Write,
    known_keys: &[&str],
    mut answer: impl FnMut(usize, &str, &mut dyn FnMut()) -> Reply,
) -> Done {
    let mut status = Status::Answered;
    let mut lines = Lines::new(std::io::stdin().lock());
    for number in 1.. {
        if !lines.has_line_waiting() {
            out.flush()?;
        }
        let Some(line) = lines.next() else {
            break;
        };
        let line = line
            .map_err(|error| Error::new(say!("cannot-read-input", error = super::cause(&error))))?;
        let reply = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => {
                // An error in sending comes again at the next write.
                answer(number, &line, &mut || _ = out.flush())
            }
            Err(error) => {
                let failure = Error::new(error.to_string()).into();
                Reply {
                    json: serde_json::to_string(&Unanswered::from(&failure)),
                    failure: Some(failure),
                    ignored: Vec::new(),
                }
            }
        };
        if !reply.ignored.is_empty() {
            let keys = Vec::from_iter(reply.ignored.iter().map(|key| format!("`{}`", brief(key))));
            remark(Remark::IgnoredKeys {
                line: number,
                count: keys.len(),
                keys,
                known: known_keys.iter().map(|&key| key.to_owned()).collect(),
            });
        }
        status = match &reply.failure {
            Some(Failure::Invalid(_)) => Status::BadInput,
            Some(_) if status == Status::Answered => Status::GaveUp,
            _ => status,
        };
        writeln!(out, "{}", reply.json.map_err(std::io::Error::from)?)?;
    }
    Ok(status)
}
