//! A sum of parts and the player to move, as one node of a game graph.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Outcome;
use super::graph::{self, Graph, Keys, LAST};
use super::values::{Values, Worth};
use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};
use crate::exact::key;
use crate::message::say;
use crate::rules::{Error, Fault, Rules, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grouping {
    /// There is always one part. A node is twice its number, plus 1 if Right is to move.
    Single,
    /// A node is a sorted list of parts.
    Sums,
    /// In normal play that ends, a node is the largest part and the xor of the values of the rest. It is lost exactly
    /// when the part has that value, so the search asks whether a value is among the options' instead of computing all.
    Couples,
}

type Expansion = Arc<(Vec<u32>, Vec<Value>)>;

pub(super) struct Wholes {
    grouping: Grouping,
    partisan: bool,
    misere: bool,
    splits: bool,
    keys: Keys,
    /// The moves of a part, and their scores. Many sums share a part.
    expansions: HashMap<(u32, bool), Expansion>,
    /// The scores of the moves that were listed last.
    pub(super) scores: Vec<Value>,
}

/// What a search of wholes works on.
pub(super) struct Workspace<'a> {
    pub(super) wholes: &'a mut Wholes,
    pub(super) graph: &'a mut Graph,
    pub(super) values: &'a mut Values,
    pub(super) budget: &'a Budget,
}

impl Wholes {
    pub(super) fn new(rules: &Rules, grouping: Grouping) -> Wholes {
        Wholes {
            grouping,
            partisan: rules.partisan,
            misere: rules.misere.is_some(),
            splits: rules.splits(),
            keys: Keys::default(),
            expansions: HashMap::new(),
            scores: Vec::new(),
        }
    }
}

impl Workspace<'_> {
    /// The outcome for a player with no move.
    pub(super) fn stuck(&self) -> Outcome {
        Outcome::first_if(self.wholes.misere)
    }

    pub(super) fn spend(&mut self, held: usize) -> Result<(), Fault> {
        self.graph.spend(
            16,
            held + self.wholes.keys.held() + 16 * self.wholes.keys.len(),
            self.budget,
        )
    }

    fn intern(&mut self, head: u32, parts: &[u32]) -> Result<u32, Fault> {
        let mut bytes = Vec::with_capacity(4 * parts.len() + 4);
        [head]
            .iter()
            .chain(parts)
            .for_each(|&number| key::push(&mut bytes, number.into()));
        self.graph.allowance = self.graph.allowance.saturating_sub(bytes.len());
        self.graph
            .count(60 + 2 * self.wholes.keys.lookup_cost() + 8 * parts.len() as u64);
        Ok(self.wholes.keys.id(&bytes)?)
    }

    /// The first number of a node, and its parts.
    fn open(&self, node: u32) -> (u32, Vec<u32>) {
        if self.wholes.grouping == Grouping::Single {
            return (node & 1, vec![node >> 1]);
        }
        let mut bytes = self.wholes.keys.get(node);
        let mut numbers = std::iter::from_fn(|| key::pop(&mut bytes).map(|number| number as u32));
        (numbers.next().unwrap_or(0), numbers.collect())
    }

    fn couple(&mut self, mut nimber: u32, mut parts: Vec<u32>) -> Result<u32, Fault> {
        // A packed position is longer, or has a greater last byte, when its numbers are greater.
        let bulk = |&part: &u32| {
            (
                self.graph.keys.get(part).len(),
                self.graph
                    .keys
                    .get(part)
                    .iter()
                    .map(|&b| u64::from(b))
                    .sum::<u64>(),
            )
        };
        parts.arrange_by(|part| (self.values.get(*part).is_none(), bulk(part)));
        let open = parts.pop();
        for part in parts {
            let Worth::Nimber(value) = self.values.worth(self.graph, part, self.budget)? else {
                return Err(Fault::TooLarge(Error::new(say!("play-can-cycle"))));
            };
            nimber ^= value;
        }
        self.intern(nimber, open.as_slice())
    }

    pub(super) fn node(&mut self, mut parts: Vec<u32>, left: bool) -> Result<u32, Fault> {
        let right = u32::from(self.wholes.partisan && !left);
        match self.wholes.grouping {
            Grouping::Single => Ok(2 * parts[0] + right),
            Grouping::Couples => self.couple(0, parts),
            Grouping::Sums => {
                if self.wholes.splits {
                    let mut at = 0;
                    while at < parts.len() {
                        if self.is_inert(parts[at])? {
                            parts.swap_remove(at);
                        } else {
                            at += 1;
                        }
                    }
                }
                parts.sort_unstable();
                self.intern(right, &parts)
            }
        }
    }

    /// Whether the part has no move and no ending for either player, and so can be left out of a sum.
    fn is_inert(&mut self, part: u32) -> Result<bool, Stop> {
        for left in [true, !self.wholes.partisan] {
            let is_stuck = self
                .graph
                .ending(part, left, self.budget)
                .and_then(|end| Ok(end.is_none() && self.expansion(part, left)?.0.is_empty()));
            match is_stuck {
                Ok(true) => self.graph.count(15),
                Err(Fault::Stopped(stop)) => return Err(stop),
                // A fault in the rules is reported if the search comes to that part.
                Ok(false) | Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    fn expansion(&mut self, part: u32, left: bool) -> Result<Expansion, Fault> {
        if let Some(known) = self.wholes.expansions.get(&(part, left)) {
            return Ok(Arc::clone(known));
        }
        let mut run = Vec::new();
        self.graph.expand(part, left, &mut run, self.budget)?;
        let expansion = Arc::new((run, self.graph.options.scores.clone()));
        if self.wholes.grouping == Grouping::Sums {
            self.graph.others += 128 + 4 * expansion.0.len() + size_of_val(&expansion.1[..]);
            self.wholes
                .expansions
                .insert((part, left), Arc::clone(&expansion));
        }
        Ok(expansion)
    }

    /// The outcome, if it is known without looking at the moves.
    pub(super) fn settled(&mut self, node: u32) -> Result<Option<Outcome>, Fault> {
        if self.wholes.grouping == Grouping::Couples {
            let (nimber, parts) = self.open(node);
            let worth = parts
                .first()
                .map_or(Some(Worth::Nimber(0)), |&part| self.values.get(part));
            return Ok(worth.and_then(|worth| worth.plus(Worth::Nimber(nimber)).outcome()));
        }
        if self.graph.source.game.rules().endings.is_empty() {
            return Ok(None);
        }
        let (right, parts) = self.open(node);
        let mut first = None;
        for part in parts {
            first = first
                .into_iter()
                .chain(self.graph.ending(part, right == 0, self.budget)?)
                .min();
        }
        Ok(first.and_then(|end| Worth::Ended(end).outcome()))
    }

    /// Appends the nodes that one move reaches.
    pub(super) fn children(&mut self, node: u32, out: &mut Vec<u32>) -> Result<(), Fault> {
        self.wholes.scores.clear();
        if self.wholes.grouping == Grouping::Single {
            let start = out.len();
            let right = u32::from(self.wholes.partisan && node & 1 == 0);
            self.graph
                .expand(node >> 1, node & 1 == 0, out, self.budget)?;
            out[start..]
                .iter_mut()
                .for_each(|child| *child = 2 * (*child & !LAST) + right);
            std::mem::swap(&mut self.wholes.scores, &mut self.graph.options.scores);
            return Ok(());
        }
        let (head, parts) = self.open(node);
        let couples = self.wholes.grouping == Grouping::Couples;
        for smaller in 0..if couples { head } else { 0 } {
            out.push(self.intern(smaller, &parts)?);
        }
        for (at, &part) in parts
            .iter()
            .enumerate()
            .filter(|&(at, part)| at == 0 || parts[at - 1] != *part)
        {
            let expansion = self.expansion(part, couples || head == 0)?;
            for left in graph::moves(&expansion.0) {
                let next = parts[..at]
                    .iter()
                    .chain(&parts[at + 1..])
                    .copied()
                    .chain(left)
                    .collect();
                out.push(if couples {
                    self.couple(head, next)?
                } else {
                    self.node(next, head == 1)?
                });
                self.graph
                    .spend(4 * parts.len(), self.wholes.keys.held(), self.budget)?;
            }
            self.wholes.scores.extend_from_slice(&expansion.1);
        }
        Ok(())
    }
}
