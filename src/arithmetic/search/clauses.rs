//! Clause learning. Every clause is a step of the certificate, and has that step's number.

use crate::arithmetic::problem::{Literal, Reason, Step};

/// Each conflict makes later ones count this many times as much in the choice of a boolean.
const RECENCY: f64 = 1.05;

#[derive(Clone, Copy, Default)]
struct Boolean {
    value: Option<bool>,
    last_value: bool,
    level: usize,
    /// The clause that forced it. At level 0, that has no other literal.
    cause: usize,
    activity: f64,
}

#[derive(Default)]
pub(super) struct Clauses {
    pub(super) steps: Vec<Step>,
    booleans: Vec<Boolean>,
    /// For each literal, the clauses that have it as one of their first two.
    watches: Vec<Vec<usize>>,
    /// The true literals, in the order in which they were set.
    pub(super) trail: Vec<Literal>,
    /// Where each decision is in the trail.
    decisions: Vec<usize>,
    propagated: usize,
    /// The least length that the trail has had since this was last reset.
    pub(super) shortest_trail: usize,
    bump: f64,
    pub(super) is_refuted: bool,
    /// Literals looked at since this was last reset.
    pub(super) work: u64,
}

impl Clauses {
    pub(super) fn add_boolean(&mut self) {
        self.booleans.push(Boolean::default());
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    pub(super) fn value(&self, literal: Literal) -> Option<bool> {
        let value = self.booleans[literal.boolean()].value?;
        Some(value == literal.is_positive())
    }

    pub(super) fn last_value(&self, boolean: usize) -> bool {
        self.booleans[boolean].last_value
    }

    fn level(&self, literal: Literal) -> usize {
        self.booleans[literal.boolean()].level
    }

    /// The booleans that have no value, the most active last.
    pub(super) fn undecided(&self) -> Vec<usize> {
        let all = (0..self.booleans.len()).rev();
        let mut open = Vec::from_iter(all.filter(|&own| self.booleans[own].value.is_none()));
        open.sort_by(|&a, &b| {
            self.booleans[a]
                .activity
                .total_cmp(&self.booleans[b].activity)
        });
        open
    }

    /// Writes a step into the certificate. It forces nothing.
    pub(super) fn record(&mut self, clause: Vec<Literal>, reason: Reason) -> usize {
        self.steps.push(Step { clause, reason });
        self.steps.len() - 1
    }

    /// Lets a clause of two or more literals force one, when the others become false.
    pub(super) fn watch(&mut self, number: usize) {
        for literal in &self.steps[number].clause[..2] {
            self.watches[literal.code()].push(number);
        }
    }

    /// Undoes all decisions, and adds a clause.
    pub(super) fn add(&mut self, mut clause: Vec<Literal>, reason: Reason) {
        if self.is_refuted {
            return;
        }
        self.backtrack(0);
        clause.sort_unstable();
        clause.dedup();
        clause.sort_by_key(|&own| self.value(own) == Some(false));
        let values = Vec::from_iter(clause.iter().take(2).map(|&own| self.value(own)));
        let number = self.record(clause, reason);
        match values[..] {
            [] | [Some(false), ..] => self.learn(number),
            [Some(true), ..] => {}
            [None] | [None, Some(false)] => self.force(self.steps[number].clause[0], number),
            _ => self.watch(number),
        }
    }

    fn set(&mut self, literal: Literal, cause: usize) {
        let boolean = &mut self.booleans[literal.boolean()];
        boolean.value = Some(literal.is_positive());
        boolean.level = self.decisions.len();
        boolean.cause = cause;
        self.trail.push(literal);
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        self.set(literal, usize::MAX);
    }

    fn force(&mut self, literal: Literal, mut cause: usize) {
        let clause = &self.steps[cause].clause;
        if self.decisions.is_empty() && clause.len() > 1 {
            let others = clause.iter().filter(|&&own| own != literal);
            let units = others.map(|own| self.booleans[own.boolean()].cause);
            let reason = Reason::Resolution(units.chain([cause]).collect());
            cause = self.record(vec![literal], reason);
        }
        self.set(literal, cause);
    }

    /// Keeps this many decisions, and what they force.
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&length) = self.decisions.get(level) else {
            return;
        };
        self.decisions.truncate(level);
        for literal in self.trail.drain(length..) {
            let boolean = &mut self.booleans[literal.boolean()];
            boolean.value = None;
            boolean.last_value = literal.is_positive();
        }
        self.propagated = self.propagated.min(length);
        self.shortest_trail = self.shortest_trail.min(length);
    }

    /// Sets every literal that a clause forces. Gives a clause that is false, if it meets one.
    pub(super) fn propagate(&mut self) -> Option<usize> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watchers = std::mem::take(&mut self.watches[(!literal).code()]);
            self.work += 1 + watchers.len() as u64;
            let mut conflict = None;
            watchers.retain(|&number| {
                conflict.is_some() || self.revisit(number, !literal, &mut conflict)
            });
            self.watches[(!literal).code()] = watchers;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Looks at a clause whose watched literal has become false. Says whether it still watches that.
    fn revisit(&mut self, number: usize, falsified: Literal, conflict: &mut Option<usize>) -> bool {
        if self.steps[number].clause[0] == falsified {
            self.steps[number].clause.swap(0, 1);
        }
        let clause = &self.steps[number].clause;
        let other = clause[0];
        if self.value(other) == Some(true) {
            return true;
        }
        let spare = (2..clause.len()).find(|&place| self.value(clause[place]) != Some(false));
        match (spare, self.value(other)) {
            (Some(place), _) => {
                self.watches[clause[place].code()].push(number);
                self.steps[number].clause.swap(1, place);
            }
            (None, None) => self.force(other, number),
            (None, Some(_)) => *conflict = Some(number),
        }
        spare.is_none()
    }

    /// Resolves a false clause until one literal of its last level is left, and goes back to where
    /// the result forces that. At level 0 the result is the empty clause.
    pub(super) fn learn(&mut self, conflict: usize) {
        let levels = self.steps[conflict]
            .clause
            .iter()
            .map(|&own| self.level(own));
        let top = levels.max().unwrap_or(0);
        self.backtrack(top);
        let mut is_seen = vec![false; self.booleans.len()];
        let mut learned = Vec::new();
        let mut units = Vec::new();
        let mut causes = vec![conflict];
        let mut open = 0;
        let mut trail = self.trail.iter().rev();
        loop {
            for &literal in &self.steps[causes[causes.len() - 1]].clause {
                let boolean = &mut self.booleans[literal.boolean()];
                if std::mem::replace(&mut is_seen[literal.boolean()], true) {
                    continue;
                }
                boolean.activity += self.bump;
                match boolean.level {
                    0 => units.push(boolean.cause),
                    level if level == top => open += 1,
                    _ => learned.push(literal),
                }
            }
            let Some(&latest) = trail.find(|own| top > 0 && is_seen[own.boolean()]) else {
                break;
            };
            open -= 1;
            if open == 0 {
                learned.push(!latest);
                break;
            }
            causes.push(self.booleans[latest.boolean()].cause);
        }
        self.work += self.booleans.len() as u64;
        self.age();
        learned.sort_by_key(|&own| std::cmp::Reverse(self.level(own)));
        units.extend(causes.into_iter().rev());
        let number = self.record(learned.clone(), Reason::Resolution(units));
        match learned[..] {
            [] => self.is_refuted = true,
            [only] => {
                self.backtrack(0);
                self.force(only, number);
            }
            [first, second, ..] => {
                self.backtrack(self.level(second));
                self.watch(number);
                self.force(first, number);
            }
        }
    }

    fn age(&mut self) {
        const CEILING: f64 = 1e100;
        self.bump = (self.bump * RECENCY).max(1.0);
        if self.bump > CEILING {
            self.bump /= CEILING;
            self.booleans
                .iter_mut()
                .for_each(|own| own.activity /= CEILING);
        }
    }
}
