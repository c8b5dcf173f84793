//! Makes a failing test as simple as it can be while it fails in the same way.

use std::io;
use std::iter::successors;
use std::time::Duration;

use super::{Run, Setter, Test, Tester};
use crate::contest::Problem;
use crate::contest::case::{Case, Place};
use crate::contest::draw::is_connected;
use crate::contest::input::Spelling;
use crate::rules::{Cases, Value, operators};

const PATIENCE: Duration = Duration::from_secs(10);

type Simpler<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// Stretches of a list, the longest first.
fn stretches(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let halved = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    let widths = successors(Some(length.div_ceil(2)), halved).filter(|&width| width > 0);
    widths.flat_map(move |width| {
        (0..length)
            .step_by(width)
            .map(move |start| start..start + width)
    })
}

/// Simpler forms of a value, boldest first.
fn simpler(value: &Value) -> Simpler<'_, Value> {
    let Some(length) = value.len() else {
        let number = value.big().unwrap_or_default();
        let steps = successors(Some(number.clone()), |step| Some(step / 2));
        let steps = steps.take_while(|step: &num_bigint::BigInt| step.bits() > 0);
        return Box::new(steps.map(move |step| (&number - step).into()));
    };
    let shorter = stretches(length)
        .map(move |cut| operators::pick(value, (0..length).filter(|at| !cut.contains(at))));
    let items = value.as_list().unwrap_or_default();
    let changed = (0..items.len()).flat_map(move |at| {
        simpler(&items[at]).map(move |item| {
            let mut items = items.to_vec();
            items[at] = item;
            items.into()
        })
    });
    // Where no one change keeps the fault, a shorter list of equal items may.
    let level = items
        .first()
        .map(|first| vec![first.clone(); length - 1].into());
    Box::new(shorter.chain(changed).chain(level))
}

impl Problem {
    /// The value, cut to the lengths that the entries before it give.
    fn cut(
        &self,
        spelling: &Spelling,
        value: &Value,
        values: &[Value],
        place: Place,
    ) -> Option<Value> {
        let first =
            |count: usize| (value.len()? >= count).then(|| operators::pick(value, 0..count));
        match spelling {
            Spelling::Number => Some(value.clone()),
            Spelling::Word(None) => value.is_true().then(|| value.clone()),
            Spelling::Word(Some(length)) => {
                first(self.count(length, values, place)?).filter(Value::is_true)
            }
            Spelling::Counted(item) => value
                .items()
                .map(|own| self.cut(item, &own, values, place))
                .collect(),
            Spelling::Tuple(items) => {
                let own = first(items.len())?;
                items
                    .iter()
                    .zip(own.items())
                    .map(|(item, own)| self.cut(item, &own, values, place))
                    .collect()
            }
            Spelling::Items {
                count,
                place: slot,
                item,
            } => {
                let kept = first(self.count(count, values, place)?)?;
                let cut = |(at, own): (usize, Value)| {
                    self.cut(item, &own, values, slot.map(|slot| (slot, at)))
                };
                kept.items().enumerate().map(cut).collect()
            }
            Spelling::Graph {
                vertices,
                edges,
                is_directed,
                ..
            } => {
                let vertices = self.count(vertices, values, None)?;
                let count = self.count(edges, values, None)?;
                let is_inside = |edge: &Value| edge.items().all(|end| end < vertices.into());
                let kept: Value = value.items().filter(is_inside).take(count).collect();
                let is_whole =
                    *is_directed || count + 1 < vertices || is_connected(vertices, &kept);
                (kept.len() == Some(count) && is_whole).then_some(kept)
            }
        }
    }

    fn cut_to_size(&self, mut case: Case) -> Option<Case> {
        for (at, spelling) in self.spellings.iter().enumerate() {
            case.values[at] = self.cut(spelling, &case.values[at], &case.values, None)?;
        }
        Some(case)
    }

    /// The case with lengths that agree with its lists. Where a list is too short, its length is lowered.
    pub(super) fn conformed(&self, case: Case) -> Option<Case> {
        let is_short = |(at, spelling): (usize, &Spelling)| {
            let (Spelling::Items { count, .. }
            | Spelling::Word(Some(count))
            | Spelling::Graph { edges: count, .. }) = spelling
            else {
                return None;
            };
            let missing = self
                .count(count, &case.values, None)?
                .checked_sub(case.values[at].len()?)?;
            let counter = self
                .entries()
                .position(|entry| count.has(&mut |kind| entry.given.is_named_by(kind)))?;
            (missing > 0).then_some((counter, missing))
        };
        let Some((counter, missing)) = self.spellings.iter().enumerate().find_map(is_short) else {
            return self.cut_to_size(case);
        };
        // A length may count several numbers for each item.
        (1..=4).find_map(|share| {
            let mut case = case.clone();
            case.values[counter] = case.values[counter].minus(&(share * missing).into());
            self.cut_to_size(case)
        })
    }

    fn fewer_cases<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = Vec<Case>> + 'a {
        stretches(cases.len()).map(move |cut| {
            let kept = (0..cases.len()).filter(|at| !cut.contains(at));
            let mut kept = Vec::from_iter(kept.map(|at| cases[at].clone()));
            let count = Value::from(kept.len());
            if let Cases::Known(known) = &self.reading.cases
                && let Some(counter) = self.named_by(&known.kind)
            {
                kept.iter_mut()
                    .for_each(|case| case.values[counter] = count.clone());
            }
            kept
        })
    }

    /// Simpler forms of an entry. The edges of a graph may only be dropped.
    fn simpler_entry<'a>(&self, at: usize, value: &'a Value) -> Simpler<'a, Value> {
        let length = value.len();
        match self.spellings[at] {
            Spelling::Graph { .. } => {
                Box::new(simpler(value).take_while(move |own| own.len() < length))
            }
            _ => simpler(value),
        }
    }

    fn simpler_inputs<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = Vec<Case>> + 'a {
        let head = self.reading.head.len();
        let entries = (0..cases.len()).flat_map(move |case| {
            (if case == 0 { 0 } else { head }..self.spellings.len()).map(move |at| (case, at))
        });
        let changed = entries.flat_map(move |(changed, at)| {
            self.simpler_entry(at, &cases[changed].values[at])
                .filter_map(move |value| {
                    let with_value = |(place, case): (usize, &Case)| {
                        let mut case = case.clone();
                        if at < head || place == changed {
                            case.values[at] = value.clone();
                        }
                        self.conformed(case)
                    };
                    let all: Vec<Case> = cases
                        .iter()
                        .enumerate()
                        .map(with_value)
                        .collect::<Option<_>>()?;
                    let share_head = all
                        .windows(2)
                        .all(|pair| pair[0].values[..head] == pair[1].values[..head]);
                    (share_head && all != cases).then_some(all)
                })
        });
        self.fewer_cases(cases).chain(changed)
    }
}

impl Tester<'_> {
    /// Simplifies a failing test for as long as it fails in the same way, or for ten seconds.
    pub(crate) fn shrink(
        &self,
        setter: &mut Setter,
        mut failing: (Test, Run),
    ) -> io::Result<(Test, Run)> {
        let patience = self.budget.within(PATIENCE);
        let problem = setter.judge.problem.clone();
        let kind = failing.1.kind();
        let mut skip = 0;
        let mut has_gained = false;
        loop {
            let mut smaller = None;
            let inputs = problem
                .simpler_inputs(&failing.0.cases)
                .enumerate()
                .skip(skip);
            for (at, cases) in inputs.take_while(|_| patience.check().is_ok()) {
                if let Some(test) = setter.test(cases)
                    && let Some(run) = self.failure(&test)?.filter(|run| run.kind() == kind)
                {
                    smaller = Some((at, (test, run)));
                    break;
                }
            }
            match smaller {
                // What failed to help just before this is not tried again until the next pass.
                Some((at, smaller)) => {
                    failing = smaller;
                    skip = at.saturating_sub(3);
                    has_gained = true;
                }
                None if has_gained && skip > 0 => (skip, has_gained) = (0, false),
                None => return Ok(failing),
            }
        }
    }
}
