//! Finding the numbers on some tracks, given those on the others.

use num_bigint::BigUint;

use super::{Dfa, Relation, Var};

impl Relation {
    /// Values of `wanted` that go with the `given` ones, where there are any. See [`Dfa::solve`] for which.
    pub(crate) fn solve(&self, given: &[(Var, BigUint)], wanted: &[Var]) -> Option<Vec<BigUint>> {
        let value_of = |var: &Var| {
            given
                .iter()
                .find(|(other, _)| other == var)
                .map(|(_, value)| value)
        };
        let tuple = self
            .dfa
            .solve(&self.vars.iter().map(value_of).collect::<Vec<_>>())?;
        let found = |var| {
            self.vars
                .binary_search(var)
                .map_or(BigUint::ZERO, |track| tuple[track].clone())
        };
        Some(wanted.iter().map(found).collect())
    }
}

impl Dfa {
    /// An accepted tuple that has the given numbers on their tracks. The others have as few digits as can be, and
    /// where only one track is open its number is the least.
    pub(crate) fn solve(&self, given: &[Option<&BigUint>]) -> Option<Vec<BigUint>> {
        let numeration = self.numeration();
        let known = numeration.word(
            &given
                .iter()
                .map(|number| number.cloned().unwrap_or_default())
                .collect::<Vec<_>>(),
        );
        let is_open = |letter| {
            (0..self.tracks()).all(|t| given[t].is_none() || numeration.digit(letter, t) == 0)
        };
        let choices: Vec<usize> = (0..self.letters())
            .filter(|&letter| is_open(letter))
            .collect();
        // The shortest padding that serves passes through no state twice.
        let mut padding = 0;
        let mut word = loop {
            let zeros = vec![0; padding];
            let fixed = if numeration.is_low_first() {
                [&known[..], &zeros]
            } else {
                [&zeros[..], &known]
            }
            .concat();
            match self.complete(&fixed, &choices) {
                Some(word) => break word,
                None if padding >= self.states() => return None,
                None => padding = 2 * padding + 1,
            }
        };
        if !numeration.is_low_first() {
            word.reverse();
        }
        let read = |track| {
            numeration.number(
                &word
                    .iter()
                    .map(|&letter| numeration.digit(letter, track) as u8)
                    .collect::<Vec<_>>(),
            )
        };
        Some(
            (0..self.tracks())
                .map(|track| given[track].cloned().unwrap_or_else(|| read(track)))
                .collect(),
        )
    }

    /// Adds one of `choices` to each letter so that the word is accepted, settling the highest digits first.
    fn complete(&self, fixed: &[usize], choices: &[usize]) -> Option<Vec<usize>> {
        let mut layers = self.layers(fixed, choices)?;
        let mut word = fixed.to_vec();
        let leads_into = |state: u32, letter: usize, layer: &[u32]| {
            layer.binary_search(&self.row(state)[letter]).is_ok()
        };
        for at in (0..fixed.len()).rev() {
            let [here, next] = layers.get_disjoint_mut([at, at + 1]).ok()?;
            let letters = || choices.iter().map(|choice| fixed[at] + choice);
            if self.numeration().is_low_first() {
                word[at] = letters()
                    .find(|&letter| here.iter().any(|&state| leads_into(state, letter, next)))?;
                here.retain(|&state| leads_into(state, word[at], next));
            } else {
                here.retain(|&state| letters().any(|letter| leads_into(state, letter, next)));
            }
        }
        if !self.numeration().is_low_first() {
            let mut state = 0;
            for (letter, next) in word.iter_mut().zip(&layers[1..]) {
                *letter += choices
                    .iter()
                    .find(|&choice| leads_into(state, *letter + choice, next))?;
                state = self.row(state)[*letter];
            }
        }
        Some(word)
    }

    /// The live states that each count of letters can reach, sorted. The last layer holds only accepting states.
    fn layers(&self, fixed: &[usize], choices: &[usize]) -> Option<Vec<Vec<u32>>> {
        let dead = self.dead_state();
        let mut layers = vec![vec![0]];
        for (at, letter) in fixed.iter().enumerate() {
            let reached = layers[at]
                .iter()
                .flat_map(|&state| choices.iter().map(move |c| self.row(state)[letter + c]));
            let mut layer: Vec<u32> = reached.filter(|&state| Some(state) != dead).collect();
            layer.sort_unstable();
            layer.dedup();
            layers.push(layer);
        }
        layers[fixed.len()].retain(|&state| self.output(state) == 1);
        (!layers[fixed.len()].is_empty()).then_some(layers)
    }
}
