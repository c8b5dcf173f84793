//! Guesses an automaton from a table, by merging the prefixes whose futures agree as far as the table goes.

use super::{Dfa, Numeration};

/// The most states of a guess.
const STATES: usize = 120;

/// For each length, whether each word of that length spells a member. A word is its letters as digits, first highest.
struct Trie<'a> {
    numeration: Numeration,
    letters: usize,
    levels: Vec<Vec<bool>>,
    is_member: &'a dyn Fn(&[u64]) -> bool,
}

impl Trie<'_> {
    /// `read` holds for each track two numbers that sum up its digits so far, and its last digit.
    fn fill(&mut self, level: usize, word: usize, read: &[(u64, u64, usize)]) {
        let numeration = self.numeration;
        let (a, b, before) = self.numeration.recurrence();
        let numbers: smallvec::SmallVec<[u64; 6]> =
            read.iter().map(|&(p, q, _)| p + q * before).collect();
        let may_end = numeration.may_end_forcing()
            || !read
                .iter()
                .any(|&(.., digit)| numeration.forces_zero(digit));
        self.levels[level][word] = may_end && (self.is_member)(&numbers);
        for letter in 0..if level + 1 < self.levels.len() {
            self.letters
        } else {
            0
        } {
            let mut rest = letter;
            let step = |&(p, q, last): &(u64, u64, usize)| {
                let digit = rest % numeration.radix();
                rest /= numeration.radix();
                (digit == 0 || !numeration.forces_zero(last)).then(|| {
                    match numeration.is_low_first() {
                        true => (p + digit as u64 * a.pow(level as u32), 0, digit),
                        false => (a * p + q + digit as u64, b * p, digit),
                    }
                })
            };
            if let Some(next) = read
                .iter()
                .map(step)
                .collect::<Option<smallvec::SmallVec<[_; 6]>>>()
            {
                self.fill(level + 1, word * self.letters + letter, &next);
            }
        }
    }

    /// Whether two prefixes, of which the second is no shorter, have the same future within the table.
    fn agree(&self, (short, one): (usize, usize), (long, other): (usize, usize)) -> bool {
        (0..self.levels.len() - long).all(|more| {
            let count = self.letters.pow(more as u32);
            self.levels[short + more][one * count..][..count]
                == self.levels[long + more][other * count..][..count]
        })
    }
}

/// A small automaton that accepts just the members among the tuples of up to `depth` digits, if merging finds one.
pub(crate) fn learn(
    numeration: Numeration,
    tracks: usize,
    depth: usize,
    is_member: &dyn Fn(&[u64]) -> bool,
) -> Option<Dfa> {
    let letters = numeration.radix().pow(tracks as u32);
    let levels = (0..=depth)
        .map(|level| vec![false; letters.pow(level as u32)])
        .collect();
    let mut trie = Trie {
        numeration,
        letters,
        levels,
        is_member,
    };
    trie.fill(0, 0, &vec![(0, 0, 0); tracks]);
    let mut prefixes = vec![(0, 0)];
    let mut next = Vec::new();
    let mut outputs = Vec::new();
    while let Some(&(level, word)) = prefixes.get(outputs.len()) {
        if level >= depth || prefixes.len() > STATES {
            return None;
        }
        outputs.push(trie.levels[level][word].into());
        for longer in (0..letters).map(|letter| (level + 1, word * letters + letter)) {
            let state = prefixes
                .iter()
                .position(|&known| trie.agree(known, longer))
                .unwrap_or_else(|| {
                    prefixes.push(longer);
                    prefixes.len() - 1
                });
            next.push(state as u32);
        }
    }
    let dfa = Dfa::from_table(numeration, tracks, next, outputs);
    let mut states = vec![0];
    for level in &trie.levels[1..] {
        states = states
            .iter()
            .flat_map(|&state| dfa.row(state))
            .copied()
            .collect();
        if !states
            .iter()
            .zip(level)
            .all(|(&state, &member)| (dfa.output(state) == 1) == member)
        {
            return None;
        }
    }
    Some(dfa)
}
