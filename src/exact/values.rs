//! Values that add up over the parts of a sum, found by a depth-first search on a stack of its own.

use super::Outcome;
use super::graph::{self, End, Graph, LAST, Moves, NOTHING};
use crate::budget::{Budget, Stop};
use crate::rules::Fault;

/// What a part, or a sum of parts, is worth in an impartial game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Worth {
    /// The Grundy value. With `last mover` lines, that of normal play without the moves that hand over a win.
    Nimber(u32),
    /// In misère play it acts like Nim heaps of this xor, all of size 0 or 1 if `swaps`. Such parts are called tame.
    Tame { nimber: u32, swaps: bool },
    /// The player to move can end the game with a win.
    Hot,
    /// A `last mover` line holds.
    Ended(End),
    /// A cycle can be reached, or a part is not tame, so the sum must be searched whole.
    Void,
}

impl Worth {
    pub(crate) fn zero(misere: bool) -> Worth {
        if misere {
            Worth::Tame {
                nimber: 0,
                swaps: true,
            }
        } else {
            Worth::Nimber(0)
        }
    }

    #[inline]
    pub(crate) fn plus(self, other: Worth) -> Worth {
        match (self, other) {
            (Worth::Nimber(a), Worth::Nimber(b)) => Worth::Nimber(a ^ b),
            (
                Worth::Tame {
                    nimber: a,
                    swaps: s,
                },
                Worth::Tame {
                    nimber: b,
                    swaps: t,
                },
            ) => Worth::Tame {
                nimber: a ^ b,
                swaps: s && t,
            },
            (Worth::Ended(a), Worth::Ended(b)) => Worth::Ended(a.min(b)),
            (Worth::Ended(end), _) | (_, Worth::Ended(end)) => Worth::Ended(end),
            (Worth::Hot, _) | (_, Worth::Hot) => Worth::Hot,
            _ => Worth::Void,
        }
    }

    pub(crate) fn outcome(self) -> Option<Outcome> {
        Some(Outcome::first_if(match self {
            Worth::Nimber(nimber) => nimber != 0,
            Worth::Tame { nimber, swaps } => nimber != u32::from(swaps),
            Worth::Hot => true,
            Worth::Ended(end) => !end.last_mover_wins,
            Worth::Void => return None,
        }))
    }

    fn packed(self) -> u32 {
        match self {
            Worth::Nimber(nimber) => nimber << 3,
            Worth::Tame { nimber, swaps } => nimber << 3 | (1 + u32::from(swaps)),
            Worth::Ended(end) => end.line << 3 | (3 + u32::from(end.last_mover_wins)),
            Worth::Hot => 5,
            Worth::Void => 6,
        }
    }

    #[inline]
    fn unpacked(word: u32) -> Worth {
        match word & 7 {
            0 => Worth::Nimber(word >> 3),
            tag @ (1 | 2) => Worth::Tame {
                nimber: word >> 3,
                swaps: tag == 2,
            },
            tag @ (3 | 4) => Worth::Ended(End {
                line: word >> 3,
                last_mover_wins: tag == 4,
            }),
            5 => Worth::Hot,
            _ => Worth::Void,
        }
    }
}

const UNSEEN: u32 = u32::MAX;
/// No `last mover` line holds; the rest is not known.
const GOES_ON: u32 = u32::MAX - 8;
/// On the stack.
const OPEN: u32 = u32::MAX - 16;

struct Frame {
    id: u32,
    /// Where its moves start in the list of waiting moves, and the first part that may have no value yet.
    start: u32,
    next: u32,
}

pub(super) struct Values {
    misere: bool,
    has_endings: bool,
    known: Vec<u32>,
    seen: Vec<u8>,
    /// The positions that are being searched. They stay when fuel runs out, so that the search can go on.
    stack: Vec<Frame>,
    /// Their moves.
    waiting: Vec<u32>,
    /// A position that was found to move to itself.
    pub(super) fixed_point: Option<u32>,
}

impl Values {
    /// Misère play and `last mover` lines do not go together here.
    pub(super) fn new(misere: bool, has_endings: bool) -> Values {
        Values {
            misere,
            has_endings,
            known: Vec::new(),
            seen: Vec::new(),
            stack: Vec::new(),
            waiting: Vec::new(),
            fixed_point: None,
        }
    }

    pub(super) fn get(&self, id: u32) -> Option<Worth> {
        self.known
            .get(id as usize)
            .filter(|&&word| word < OPEN)
            .map(|&word| Worth::unpacked(word))
    }

    pub(super) fn worth(
        &mut self,
        graph: &mut Graph<impl Moves>,
        root: u32,
        budget: &Budget,
    ) -> Result<Worth, Fault> {
        if let Some(worth) = self.get(root) {
            return Ok(worth);
        }
        let mut stack = std::mem::take(&mut self.stack);
        let mut waiting = std::mem::take(&mut self.waiting);
        if stack.first().is_none_or(|frame| frame.id != root) {
            self.unwind(&mut stack, GOES_ON);
            waiting.clear();
        }
        let result = self.search(graph, root, &mut stack, &mut waiting, budget);
        match result {
            // What is left on the stack reaches a part with no value.
            Ok(()) => self.unwind(&mut stack, Worth::Void.packed()),
            Err(Fault::Stopped(Stop::Fuel)) => {
                self.stack = stack;
                self.waiting = waiting;
            }
            Err(_) => self.unwind(&mut stack, GOES_ON),
        }
        result.map(|()| self.get(root).unwrap_or(Worth::Void))
    }

    fn unwind(&mut self, stack: &mut Vec<Frame>, word: u32) {
        for frame in stack.drain(..) {
            self.known[frame.id as usize] = word;
        }
    }

    fn look_for_end(
        &mut self,
        graph: &mut Graph<impl Moves>,
        id: u32,
        budget: &Budget,
    ) -> Result<(), Fault> {
        if self.has_endings && self.known[id as usize] == UNSEEN {
            self.known[id as usize] = graph
                .ending(id, true, budget)?
                .map_or(GOES_ON, |end| Worth::Ended(end).packed());
        }
        Ok(())
    }

    /// Lists the moves of a position, and puts it on the stack unless one of them wins at once.
    fn open(
        &mut self,
        graph: &mut Graph<impl Moves>,
        id: u32,
        stack: &mut Vec<Frame>,
        waiting: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<(), Fault> {
        let start = waiting.len();
        graph.spend(0, 4 * start + size_of_val(&stack[..]), budget)?;
        graph.expand(id, true, waiting, budget)?;
        self.known.resize(graph.keys.len(), UNSEEN);
        if self.has_endings && self.drop_ended(graph, waiting, start, budget)? {
            self.known[id as usize] = Worth::Hot.packed();
            waiting.truncate(start);
        } else {
            self.known[id as usize] = OPEN;
            stack.push(Frame {
                id,
                start: start as u32,
                next: start as u32,
            });
        }
        Ok(())
    }

    fn search(
        &mut self,
        graph: &mut Graph<impl Moves>,
        root: u32,
        stack: &mut Vec<Frame>,
        waiting: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<(), Fault> {
        self.known.resize(graph.keys.len(), UNSEEN);
        self.look_for_end(graph, root, budget)?;
        let mut wanted = (stack.is_empty() && self.get(root).is_none()).then_some(root);
        loop {
            if let Some(id) = wanted.take() {
                let start = waiting.len();
                self.open(graph, id, stack, waiting, budget)
                    .inspect_err(|_| waiting.truncate(start))?;
            }
            let Some(frame) = stack.last_mut() else {
                return Ok(());
            };
            let unsolved =
                |&part: &u32| part != NOTHING && self.known[(part & !LAST) as usize] >= OPEN;
            if let Some(ahead) = waiting[frame.next as usize..].iter().position(unsolved) {
                frame.next += ahead as u32;
                let part = waiting[frame.next as usize] & !LAST;
                if self.known[part as usize] == OPEN {
                    self.fixed_point = self.fixed_point.or((part == frame.id).then_some(part));
                    return Ok(());
                }
                wanted = Some(part);
                continue;
            }
            let worth = self.combine(&waiting[frame.start as usize..]);
            if worth == Worth::Void {
                return Ok(());
            }
            self.known[frame.id as usize] = worth.packed();
            waiting.truncate(frame.start as usize);
            stack.pop();
        }
    }

    /// Removes the moves that lose at once, and says whether one wins at once.
    fn drop_ended(
        &mut self,
        graph: &mut Graph<impl Moves>,
        waiting: &mut Vec<u32>,
        start: usize,
        budget: &Budget,
    ) -> Result<bool, Fault> {
        let run = waiting.split_off(start);
        for (parts, written) in graph::moves(&run).zip(run.split_inclusive(|part| part & LAST != 0))
        {
            parts
                .clone()
                .try_for_each(|part| self.look_for_end(graph, part, budget))?;
            match parts
                .filter_map(|part| self.get(part))
                .fold(Worth::Void, Worth::plus)
            {
                Worth::Ended(end) if end.last_mover_wins => return Ok(true),
                Worth::Ended(_) => {}
                _ => waiting.extend_from_slice(written),
            }
        }
        Ok(false)
    }

    /// The worth of a position whose moves' parts all have theirs.
    fn combine(&mut self, run: &[u32]) -> Worth {
        // Bit 0: a move has this value in normal play. Bit 1: in misère play.
        self.seen.clear();
        self.seen.resize(run.len() + 2, 0);
        let mut sum = Worth::zero(self.misere);
        for &part in run {
            if part != NOTHING {
                sum = sum.plus(Worth::unpacked(self.known[(part & !LAST) as usize]));
            }
            if part & LAST != 0 {
                let mut mark = |value: u32, bit: u8| {
                    self.seen
                        .get_mut(value as usize)
                        .into_iter()
                        .for_each(|seen| *seen |= bit)
                };
                match std::mem::replace(&mut sum, Worth::zero(self.misere)) {
                    Worth::Nimber(nimber) => mark(nimber, 1),
                    Worth::Tame { nimber, swaps } => {
                        mark(nimber, 1);
                        mark(nimber ^ u32::from(swaps), 2);
                    }
                    Worth::Void => return Worth::Void,
                    Worth::Hot | Worth::Ended(_) => {}
                }
            }
        }
        let mex = |bit: u8| {
            self.seen
                .iter()
                .position(|seen| seen & bit == 0)
                .unwrap_or(0) as u32
        };
        match (mex(1), if run.is_empty() { 1 } else { mex(2) }) {
            (nimber, _) if !self.misere => Worth::Nimber(nimber),
            (nimber, misere) if nimber == misere || nimber + misere == 1 => Worth::Tame {
                nimber,
                swaps: nimber != misere,
            },
            _ => Worth::Void,
        }
    }
}
