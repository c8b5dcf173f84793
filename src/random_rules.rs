//! Random rule files, and a plain slow solver, against which the fast paths are tested.

pub mod respell;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::rules::Evaluator;
use crate::{Budget, Game, Outcome, Position, Value};

pub fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// The text with a few of its characters replaced by junk.
pub fn mangled(random: &mut Rng, text: &str, junk: &[&str]) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..=text.len());
        text.splice(
            at..(at + random.usize(..3)).min(text.len()),
            pick(random, junk).chars(),
        );
    }
    String::from_iter(text)
}

/// Expands a grammar: in a form, `#` is an integer, `@` a list, `$` a string, `?` a small literal and `~` a variable.
pub struct Grammar<'a> {
    pub integers: &'a [&'a str],
    pub lists: &'a [&'a str],
    pub texts: &'a [&'a str],
    pub names: &'a [&'a str],
}

impl Grammar<'_> {
    /// The first two forms of each kind must not recurse.
    pub fn expand(&self, form: &str, depth: usize, random: &mut Rng) -> String {
        let mut piece = |c: char| {
            let forms = match c {
                '#' => self.integers,
                '@' => self.lists,
                '$' => self.texts,
                '?' => return random.u8(0..5).to_string(),
                '~' => return pick(random, self.names).to_owned(),
                _ => return c.to_string(),
            };
            let forms = if depth == 0 || random.u8(0..4) == 0 {
                &forms[..2]
            } else {
                forms
            };
            let form = pick(random, forms);
            format!("({})", self.expand(form, depth.saturating_sub(1), random))
        };
        form.chars().map(&mut piece).collect()
    }
}

/// A game on `a` and `b` whose moves are linear and lower `2a + 2b`, or nearly always.
pub fn linear_game(random: &mut Rng, extras: &[&str]) -> Game {
    let rules = [
        "move a - k, b for k in 1..a",
        "move a, t for t in (b + ?) / 2..b - 1",
        "move a - k, b - k for k in 1..min(a, b)",
        "move a - 2 * k, b + k for k in 1..? + 1",
        "move a - k, b - 2 * k for k in 1..a + b if 3 * k <= a + ?",
        "move k, a - k - 1 for k in 0..a",
        "move k, b - k - 1 for k in ?..b if k != ?",
        "move a - 1 - ?, b",
        "move a, b - 1 - ? if a % 2 == 0",
        "move a / 2, b if a > ?",
        "move b, a - 1",
        "move a - j, b for k in 1..b + ? let j = k + ? if j < a - b",
    ];
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    let mut lines = vec!["position a, b"];
    lines.extend(
        (0..random.usize(1..4))
            .map(|_| pick(random, &rules))
            .collect::<Vec<_>>(),
    );
    lines.push(pick(random, extras));
    Game::parse("random", &grammar.expand(&lines.join("\n"), 0, random)).unwrap()
}

/// A game on two or three fields whose rules nearly all subtract fixed vectors, in several spellings.
pub fn shift_game(random: &mut Rng, fields: &[&str]) -> Game {
    let rules = [
        "A - k, B for k in 1..A",
        "t, B for t in 0..A - 1 - ?",
        "A - k, B - k for k in 1..min(A, B)",
        "A - k - ?, B - k for k in 1..max(A, B) + ?",
        "A - 2 * k, B - ? * k for k in 1..A / 2",
        "A - 1 - ?, t for t in 0..B",
        "A - k, B - 1 - ? for k in 0..A + B if k <= A and B > 0",
        "t, B - 3 * (A - t) for t in 0..A if t < A if 3 * (A - t) <= B",
        "t, B for t in max(0, A - 1 - ?)..A - 1",
        "A - k, B for k in 1..min(A, 2 + ?)",
        "A - 1 - ?, B - ?",
        "A - 2, B - 1 if A >= 2 and B",
        "A - 1, B - 67",
        "A - 1 - ?, B if A > ?",
        "A - k, B for k in 1..A - ?",
        "A - k, B - k for k in 1..(A + ?) / (1 + ?)",
        "A - k, B for k in 1..A if k <= B + ?",
    ];
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    let mut lines = Vec::new();
    let is_symmetric = random.bool();
    let last = fields.len() - 1;
    for _ in 0..random.usize(1..5) {
        let rule = grammar.expand(pick(random, &rules), 0, random);
        let (first, rest) = rule.split_once(", ").unwrap();
        let (second, clauses) = rest.split_at(
            [" for", " if"]
                .iter()
                .find_map(|word| rest.find(word))
                .unwrap_or(rest.len()),
        );
        let mut axes: Vec<usize> = (0..fields.len()).collect();
        random.shuffle(&mut axes);
        let swapped = axes
            .iter()
            .map(|&axis| {
                if axis + 1 < last {
                    axis
                } else {
                    2 * last - 1 - axis
                }
            })
            .collect();
        for axes in [axes, swapped].iter().take(1 + usize::from(is_symmetric)) {
            let mut target = fields.to_vec();
            target[axes[0]] = first;
            target[axes[1]] = second;
            let line = format!("move {}{clauses}", target.join(", "));
            lines.push(
                line.replace('A', fields[axes[0]])
                    .replace('B', fields[axes[1]]),
            );
        }
    }
    let text = format!(
        "position {}\n{}\n{}",
        fields.join(", "),
        lines.join("\n"),
        pick(random, &["", "", "misere"])
    );
    Game::parse("random", &text).unwrap()
}

/// A game on one heap, with takes and splits in several spellings.
pub fn heap_game(random: &mut Rng) -> Game {
    let rules = [
        "move n - 1 - ?",
        "move n - 2 if n > 2 + ?",
        "move 0 if n == 1 + ?",
        "split if 1 <= n <= ?",
        "move n - k for k in 1 + ?..6",
        "move n - k * k for k in 1..isqrt(n) if k != ?",
        "move n - p for p in primes(n / 2)",
        "split i, n - 1 - i for i in 0..n",
        "split i, n - k - i for k in 2..? for i in 1..n - k - 1",
        "split n - i, i - ? for i in 1..n - 1 if i > 5",
        "split i, n - i for i in 1..n - 1 if i != n - i",
        "split i, n - i for i in 1 + ?..n / 2",
        "split i, n - 2 - i for i in 1..n if i < n - 2 - i and n >= 3 * ?",
    ];
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    let mut lines = vec!["position n", pick(random, &["", "", "require n >= ?"])];
    lines.extend(
        (0..random.usize(1..4))
            .map(|_| pick(random, &rules))
            .collect::<Vec<_>>(),
    );
    Game::parse("random", &grammar.expand(&lines.join("\n"), 0, random)).unwrap()
}

/// The definitions, by recursion over the plain evaluator.
pub struct Plain<'a> {
    game: &'a Game,
    values: BTreeMap<Position, i64>,
}

impl<'a> Plain<'a> {
    pub fn new(game: &'a Game) -> Plain<'a> {
        Plain {
            game,
            values: BTreeMap::new(),
        }
    }

    /// Whether the last mover has won, if the game is over; and otherwise each move's sum and points.
    pub fn options(
        &self,
        parts: &[Position],
        left: bool,
    ) -> Result<Vec<(Vec<Position>, Value)>, bool> {
        let budget = Budget::unlimited();
        let mut evaluator = Evaluator::new(self.game, &budget);
        evaluator.left = left;
        if let Some(line) = parts
            .iter()
            .filter_map(|part| evaluator.ending(part).unwrap())
            .min()
        {
            return Err(self.game.rules().endings[line].last_mover_wins());
        }
        let mut options = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            for step in evaluator.list_moves(part, usize::MAX).unwrap().unwrap() {
                let mut next = [&parts[..at], &parts[at + 1..], &step.to].concat();
                next.sort();
                options.push((next, step.score));
            }
        }
        Ok(options)
    }

    /// For a game that ends: the Grundy value, the score, or else 1 for a win.
    pub fn value(&mut self, position: &Position) -> i64 {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let rules = self.game.rules();
        let value = match self.options(std::slice::from_ref(position), true) {
            Err(last_mover_wins) => (!last_mover_wins).into(),
            Ok(options) => crate::rules::limits::deeper(|| {
                let mut sum =
                    |parts: &[Position]| parts.iter().fold(0, |sum, part| sum ^ self.value(part));
                if rules.scores() {
                    return options
                        .iter()
                        .map(|(next, points)| points.as_i64().unwrap() - sum(next))
                        .max()
                        .unwrap_or(0);
                }
                let seen: BTreeSet<i64> = options.iter().map(|(next, _)| sum(next)).collect();
                let mex = (0..).find(|value| !seen.contains(value)).unwrap();
                if rules.has_grundy() {
                    mex
                } else {
                    (mex > 0 || options.is_empty() && rules.misere.is_some()).into()
                }
            }),
        };
        self.values.insert(position.clone(), value);
        value
    }

    /// For any finite game without points: labels every sum that can be reached, until nothing changes.
    pub fn outcomes(&self, parts: &[Position]) -> BTreeMap<(Vec<Position>, bool), Outcome> {
        let mut graph = BTreeMap::new();
        let mut waiting = vec![(parts.to_vec(), true)];
        let mut labels = BTreeMap::new();
        while let Some(node) = waiting.pop() {
            if labels.insert(node.clone(), Outcome::Draw).is_none() {
                let options = self.options(&node.0, node.1);
                waiting.extend(
                    options
                        .iter()
                        .flatten()
                        .map(|(next, _)| (next.clone(), !node.1)),
                );
                graph.insert(node, options);
            }
        }
        loop {
            let before = labels.clone();
            for (node, options) in &graph {
                let theirs: Vec<Outcome> = options
                    .iter()
                    .flatten()
                    .map(|(next, _)| labels[&(next.clone(), !node.1)])
                    .collect();
                let outcome = match options {
                    Err(last_mover_wins) => Outcome::first_if(!last_mover_wins),
                    _ if theirs.is_empty() => Outcome::first_if(self.game.rules().misere.is_some()),
                    _ if theirs.contains(&Outcome::Draw) && !theirs.contains(&Outcome::Second) => {
                        Outcome::Draw
                    }
                    _ => Outcome::first_if(theirs.contains(&Outcome::Second)),
                };
                labels.insert(node.clone(), outcome);
            }
            if labels == before {
                return labels;
            }
        }
    }
}
