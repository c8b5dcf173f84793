//! An automaton as a drawing.

use std::collections::BTreeMap;

use super::Dfa;

impl Dfa {
    /// The digits of a letter, one for each track.
    pub(super) fn digits_of(&self, letter: usize) -> Vec<String> {
        (0..self.tracks())
            .map(|track| self.numeration().digit(letter, track).to_string())
            .collect()
    }

    /// The states from which it can still accept.
    pub(crate) fn live_states(&self) -> impl Iterator<Item = u32> {
        let dead = self.dead_state();
        (0..self.states() as u32).filter(move |&state| Some(state) != dead)
    }

    /// A Mermaid flowchart, which Markdown viewers draw. Accepting states have a double ring.
    pub(crate) fn mermaid(&self) -> String {
        let mut text = "flowchart LR\n    start([start]) --> s0\n".to_owned();
        let dead = self.dead_state();
        for state in self.live_states() {
            text += &if self.output(state) == 1 {
                format!("    s{state}((({state})))\n")
            } else {
                format!("    s{state}(({state}))\n")
            };
            let mut edges: BTreeMap<u32, Vec<String>> = BTreeMap::new();
            for (letter, &to) in self
                .row(state)
                .iter()
                .enumerate()
                .filter(|&(_, &to)| Some(to) != dead)
            {
                edges
                    .entry(to)
                    .or_default()
                    .push(self.digits_of(letter).concat());
            }
            text.extend(edges.iter().map(|(to, letters)| {
                format!("    s{state} -->|\"{}\"| s{to}\n", letters.join(" "))
            }));
        }
        text
    }
}
