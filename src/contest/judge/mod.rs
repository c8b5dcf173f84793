//! Contest problems in their judges' exact formats, solved by direct algorithms. A new one is a file and a row here.

mod euclid;
mod generals;
mod matches;
mod numbers;
mod pairs;
mod ring;

use numbers::Numbers;

use crate::rules::Error;

/// What a judge writes.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) output: String,
    /// The reasons and strategies, if they are wanted.
    pub(crate) why: Option<String>,
    pub(crate) warning: Option<Error>,
}

impl Report {
    fn line(&mut self, line: &str) {
        self.output += line;
        self.output.push('\n');
    }

    fn explain(&mut self, text: impl FnOnce() -> String) {
        if let Some(why) = &mut self.why {
            *why += &(text() + "\n");
        }
    }
}

pub(crate) struct Problem {
    pub(crate) name: &'static str,
    solve: fn(&mut Numbers<'_>, &mut Report) -> Result<(), Error>,
    /// How the output starts when the first player loses.
    pub(crate) loss: &'static str,
    /// The greatest number, the most numbers in a case, and the most cases that the judge allows.
    pub(crate) limits: (u64, usize, usize),
    /// A case of about this many numbers, from a source of numbers up to a top. With `true` it aims at a loss.
    pub(crate) draw: fn(usize, &mut dyn FnMut() -> u64, u64, bool) -> Vec<u64>,
    /// Lays cases out as the judge's input.
    pub(crate) write: fn(&[Vec<u64>]) -> String,
}

const PROBLEMS: &[Problem] = &[
    ring::PROBLEM,
    generals::PROBLEM,
    euclid::COUNTED,
    pairs::PROBLEM,
    matches::PROBLEM,
    Problem {
        name: "UVa10368",
        ..euclid::UNTIL_ZEROS
    },
    Problem {
        name: "POJ2348",
        ..euclid::UNTIL_ZEROS
    },
    Problem {
        name: "HDU1525",
        ..euclid::UNTIL_ZEROS
    },
];

impl Problem {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        PROBLEMS.iter().map(|problem| problem.name)
    }

    pub(crate) fn named(name: &str) -> Result<&'static Problem, Error> {
        let folded: String = name.chars().map(crate::text::fold).collect();
        PROBLEMS
            .iter()
            .find(|problem| problem.name.eq_ignore_ascii_case(&folded))
            .ok_or_else(|| {
                Error::new(format!(
                    "there is no judge for `{}`",
                    crate::rules::brief(name)
                ))
                .help(format!(
                    "the problems are {}",
                    crate::rules::joined(Problem::names(), ", ")
                ))
            })
    }

    pub(crate) fn judge(&self, input: &str, explains: bool) -> Result<Report, Error> {
        let folded =
            (!input.is_ascii()).then(|| input.chars().map(crate::text::fold).collect::<String>());
        let mut numbers = Numbers::new(folded.as_deref().unwrap_or(input));
        let mut report = Report {
            why: explains.then(String::new),
            ..Report::default()
        };
        (self.solve)(&mut numbers, &mut report)?;
        report.warning = (!numbers.is_done()).then(|| {
            numbers
                .error("the input goes on after its last case; the rest is ignored")
                .warning()
        });
        Ok(report)
    }
}

/// A count, and then the numbers on one line.
fn counted(numbers: &[u64]) -> String {
    format!(
        "{}\n{}\n",
        numbers.len(),
        crate::rules::joined(numbers, " ")
    )
}

#[cfg(test)]
mod tests;
