//! A deterministic automaton as a plain transition table.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{Limits, Numeration, Unbuilt};

/// Reads a tuple of naturals, one digit of each at a time, and ends in a state that has an output.
///
/// State 0 is the start. The shorter numbers are padded with leading zeros, and more padding changes nothing. A minimal
/// automaton numbers its states in a fixed order, so two that compute the same function are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dfa {
    numeration: Numeration,
    tracks: usize,
    letters: usize,
    next: Vec<u32>,
    outputs: Vec<u32>,
}

impl Dfa {
    pub(crate) fn numeration(&self) -> Numeration {
        self.numeration
    }

    pub(crate) fn tracks(&self) -> usize {
        self.tracks
    }

    pub(crate) fn states(&self) -> usize {
        self.outputs.len()
    }

    /// The size of the alphabet. A letter is the sum of `digit × radix^track`.
    pub(crate) fn letters(&self) -> usize {
        self.letters
    }

    /// The next state for each letter.
    pub(crate) fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    /// For a set, 1 where the state accepts and 0 where it does not.
    pub(crate) fn output(&self, state: u32) -> u32 {
        self.outputs[state as usize]
    }

    /// The output for a tuple with one number a track.
    pub(crate) fn run(&self, tuple: &[BigUint]) -> u32 {
        self.output(self.walk(0, &self.numeration.word(tuple)))
    }

    pub(super) fn walk(&self, from: u32, word: &[usize]) -> u32 {
        word.iter()
            .fold(from, |state, &letter| self.row(state)[letter])
    }

    /// The state of a minimal automaton from which every output is 0.
    pub(crate) fn dead_state(&self) -> Option<u32> {
        (0..self.states() as u32)
            .find(|&state| self.output(state) == 0 && self.row(state).iter().all(|&to| to == state))
    }

    /// A table as it stands: `next` holds one row for each output.
    pub(crate) fn from_table(
        numeration: Numeration,
        tracks: usize,
        next: Vec<u32>,
        outputs: Vec<u32>,
    ) -> Dfa {
        Dfa {
            numeration,
            tracks,
            letters: next.len() / outputs.len(),
            next,
            outputs,
        }
    }

    /// The minimal automaton of the states that `step` reaches from `start`.
    pub(super) fn explore<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: usize,
        limits: &Limits,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        output: impl Fn(&S) -> u32,
    ) -> Result<Dfa, Unbuilt> {
        let letters = Limits::letters(numeration, tracks)?;
        let mut numbers = HashMap::<S, u32>::from_iter([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut next = Vec::new();
        let mut done = 0;
        // A state that owns memory is a set, or has big numbers in it.
        let step_cost = if std::mem::needs_drop::<S>() { 130 } else { 15 };
        limits.budget.count(1000);
        while let Some(state) = states.get(done).cloned() {
            limits.allow(states.len(), next.len())?;
            limits.budget.spend(100 + step_cost * letters as u64)?;
            for letter in 0..letters {
                next.push(
                    *numbers
                        .entry(step(&state, letter))
                        .or_insert_with_key(|new| {
                            states.push(new.clone());
                            states.len() as u32 - 1
                        }),
                );
            }
            done += 1;
        }
        Dfa::from_table(
            numeration,
            tracks,
            next,
            states.iter().map(output).collect(),
        )
        .minimised(limits)
    }

    /// Moore's refinement: splits classes of states until no letter tells two members apart.
    pub(super) fn minimised(&self, limits: &Limits) -> Result<Dfa, Unbuilt> {
        let mut classes = self.outputs.clone();
        let mut count = 0;
        let mut signatures = Vec::with_capacity(self.next.len() + self.states());
        loop {
            limits
                .budget
                .spend(200 + (35 * self.states() + 2 * self.next.len()) as u64)?;
            signatures.clear();
            for (state, row) in self.next.chunks(self.letters).enumerate() {
                signatures.push(classes[state]);
                signatures.extend(row.iter().map(|&to| classes[to as usize]));
            }
            let mut numbers: HashMap<&[u32], u32> = HashMap::with_capacity(count);
            for (class, signature) in classes.iter_mut().zip(signatures.chunks(self.letters + 1)) {
                let fresh = numbers.len() as u32;
                *class = *numbers.entry(signature).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
                return Ok(self.quotient(&classes, count));
            }
        }
    }

    /// One state for each class that the start reaches, in breadth-first order.
    fn quotient(&self, classes: &[u32], count: usize) -> Dfa {
        let mut numbers = vec![None; count];
        numbers[classes[0] as usize] = Some(0);
        let mut members = vec![0];
        let mut next = Vec::new();
        let mut outputs = Vec::new();
        while let Some(&member) = members.get(outputs.len()) {
            outputs.push(self.output(member));
            for &to in self.row(member) {
                next.push(
                    *numbers[classes[to as usize] as usize].get_or_insert_with(|| {
                        members.push(to);
                        members.len() as u32 - 1
                    }),
                );
            }
        }
        Dfa::from_table(self.numeration, self.tracks, next, outputs)
    }

    /// Makes any table blind to padding. Read lowest digit first, a state takes the greatest output that endless
    /// zeros keep coming back to.
    pub(crate) fn blinded(mut self, limits: &Limits) -> Result<Dfa, Unbuilt> {
        if self.numeration.is_low_first() {
            let mut after: Vec<usize> = self
                .next
                .iter()
                .step_by(self.letters)
                .map(|&to| to as usize)
                .collect();
            let mut greatest = self.outputs.clone();
            // Each round doubles the run of zeros that `after` skips and that `greatest` covers.
            for _ in 0..=self.states().ilog2() {
                greatest = (0..self.states())
                    .map(|state| greatest[state].max(greatest[after[state]]))
                    .collect();
                after = after.iter().map(|&state| after[state]).collect();
            }
            self.outputs = after.iter().map(|&state| greatest[state]).collect();
        } else {
            self.next[0] = 0;
        }
        self.minimised(limits)
    }

    /// In Zeckendorf digits: the second number is the first with a 0 written after it.
    pub(crate) fn zeckendorf_shift() -> Dfa {
        // The state is the digit that the first number must show next; 2 is dead.
        Dfa::from_table(
            Numeration::Zeckendorf,
            2,
            vec![0, 2, 1, 2, 2, 0, 2, 1, 2, 2, 2, 2],
            vec![1, 0, 0],
        )
    }

    /// The same table with other outputs.
    pub(super) fn map_outputs(&self, change: impl Fn(u32) -> u32) -> Dfa {
        Dfa {
            outputs: self.outputs.iter().map(|&output| change(output)).collect(),
            ..self.clone()
        }
    }
}
