//! Outcomes of wholes: a search that stops at the first win, and backward labelling where play can cycle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::Outcome;
use super::wholes::Workspace;
use crate::budget::Stop;
use crate::rules::Fault;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Label {
    #[default]
    Unseen,
    Open,
    /// The winner can end the game within this many moves, so a move to the lost node with the least makes progress.
    Solved(Outcome, u32),
}

struct Frame {
    node: u32,
    start: usize,
    next: usize,
}

#[derive(Default)]
pub(super) struct Labels {
    known: Vec<Label>,
    /// The graph has proved too large to label whole at a glance.
    is_large: bool,
    /// The nodes that are being searched. They stay when fuel runs out, so that the search can go on.
    stack: Vec<Frame>,
    /// Their children.
    waiting: Vec<u32>,
    /// The last root below which a cycle was met, and how many nodes round it are to be labelled next.
    cyclic: Option<(u32, usize)>,
}

impl Labels {
    /// The nodes that the first, breadth-first look takes in. It finds the shortest wins of a small game, and the
    /// near ones of an endless game.
    const GLANCE: usize = 4000;

    fn label(&self, node: u32) -> Label {
        self.known.get(node as usize).copied().unwrap_or_default()
    }

    fn set(&mut self, node: u32, label: Label) {
        if node as usize >= self.known.len() {
            self.known.resize(node as usize + 1, Label::Unseen);
        }
        self.known[node as usize] = label;
    }

    pub(super) fn get(&self, node: u32) -> Option<(Outcome, u32)> {
        if let Label::Solved(outcome, moves) = self.label(node) {
            Some((outcome, moves))
        } else {
            None
        }
    }

    pub(super) fn solve(
        &mut self,
        space: &mut Workspace<'_>,
        root: u32,
    ) -> Result<(Outcome, u32), Fault> {
        if let Some(solved) = self.get(root) {
            return Ok(solved);
        }
        if !self.is_large {
            let allowance = space.graph.allowance;
            let glance = self.label_backwards(space, root, Labels::GLANCE);
            space.graph.allowance = allowance;
            match glance {
                Ok(is_complete) => self.is_large = !is_complete,
                Err(Fault::TooLarge(_)) => self.is_large = true,
                Err(fault) => return Err(fault),
            }
        }
        let mut most = match self.cyclic {
            Some((last, most)) if last == root => most,
            _ => {
                self.search_deep(space, root)?;
                16 * Labels::GLANCE
            }
        };
        loop {
            if let Some(solved) = self.get(root) {
                return Ok(solved);
            }
            self.unwind();
            self.cyclic = Some((root, most));
            self.label_backwards(space, root, most)?;
            most = most.saturating_mul(16);
        }
    }

    fn unwind(&mut self) {
        for frame in std::mem::take(&mut self.stack) {
            self.known[frame.node as usize] = Label::Unseen;
        }
        self.waiting = Vec::new();
    }

    /// Labels the root, unless it meets a cycle. Goes on where it left off, if that was for the same root.
    fn search_deep(&mut self, space: &mut Workspace<'_>, root: u32) -> Result<(), Fault> {
        if self.stack.first().is_some_and(|frame| frame.node != root) {
            self.unwind();
        }
        let mut stack = std::mem::take(&mut self.stack);
        let mut waiting = std::mem::take(&mut self.waiting);
        let result = self.descend(space, root, &mut stack, &mut waiting);
        self.stack = stack;
        self.waiting = waiting;
        if !matches!(result, Err(Fault::Stopped(Stop::Fuel))) {
            self.unwind();
        }
        result
    }

    /// Labels a node that is settled, and otherwise lists its children and puts it on the stack.
    fn open(
        &mut self,
        space: &mut Workspace<'_>,
        node: u32,
        stack: &mut Vec<Frame>,
        waiting: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        space.spend(4 * waiting.len() + size_of_val(&stack[..]) + size_of_val(&self.known[..]))?;
        if let Some(outcome) = space.settled(node)? {
            self.set(node, Label::Solved(outcome, 0));
            return Ok(());
        }
        let start = waiting.len();
        space.children(node, waiting)?;
        let mut next = start;
        for (at, &child) in waiting.iter().enumerate().skip(start) {
            if self.label(child) == Label::Unseen
                && let Some(outcome) = space.settled(child)?
            {
                self.set(child, Label::Solved(outcome, 0));
            }
            if matches!(self.label(child), Label::Solved(Outcome::Second, _)) {
                next = at;
                break;
            }
        }
        self.set(node, Label::Open);
        stack.push(Frame { node, start, next });
        Ok(())
    }

    fn descend(
        &mut self,
        space: &mut Workspace<'_>,
        root: u32,
        stack: &mut Vec<Frame>,
        waiting: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let mut wanted = (stack.is_empty() && self.get(root).is_none()).then_some(root);
        loop {
            if let Some(node) = wanted.take() {
                let start = waiting.len();
                self.open(space, node, stack, waiting)
                    .inspect_err(|_| waiting.truncate(start))?;
            }
            let Some(frame) = stack.last_mut() else {
                return Ok(());
            };
            let is_no_win = |&&child: &&u32| {
                matches!(
                    self.label(child),
                    Label::Solved(Outcome::First | Outcome::Draw, _)
                )
            };
            frame.next += waiting[frame.next..].iter().take_while(is_no_win).count();
            let label = match waiting
                .get(frame.next)
                .map(|&child| (child, self.label(child)))
            {
                Some((_, Label::Open)) => return Ok(()),
                Some((child, Label::Unseen)) => {
                    wanted = Some(child);
                    continue;
                }
                Some((_, Label::Solved(_, moves))) => Label::Solved(Outcome::First, moves + 1),
                None => {
                    let children = waiting[frame.start..]
                        .iter()
                        .filter_map(|&child| self.get(child));
                    match children.max_by_key(|&(outcome, moves)| (outcome == Outcome::Draw, moves))
                    {
                        Some((outcome, moves)) => Label::Solved(outcome.reversed(), moves + 1),
                        None => Label::Solved(space.stuck(), 0),
                    }
                }
            };
            self.known[frame.node as usize] = label;
            waiting.truncate(frame.start);
            stack.pop();
        }
    }

    /// Labels what it can among the `most` nodes nearest the root, and says whether that was all of them.
    fn label_backwards(
        &mut self,
        space: &mut Workspace<'_>,
        root: u32,
        most: usize,
    ) -> Result<bool, Fault> {
        const NONE: u32 = u32::MAX;
        /// `undecided` counts the moves not yet known to lose; `last_edge` heads the list of the moves that lead here.
        struct Visit {
            node: u32,
            undecided: u32,
            last_edge: u32,
        }
        let mut visits = vec![Visit {
            node: root,
            undecided: NONE,
            last_edge: NONE,
        }];
        let mut places = HashMap::<u32, u32>::from_iter([(root, 0)]);
        let mut edges = Vec::<(u32, u32)>::new();
        let mut solved = BinaryHeap::new();
        let mut children = Vec::new();
        let mut done = 0;
        while done < visits.len().min(most) && edges.len() < most.saturating_mul(16) {
            space.spend(40 * visits.len() + 8 * edges.len() + size_of_val(&self.known[..]))?;
            let node = visits[done].node;
            children.clear();
            if self.get(node).is_none() {
                let mut outcome = space.settled(node)?;
                if outcome.is_none() {
                    space.children(node, &mut children)?;
                    outcome = children.is_empty().then(|| space.stuck());
                }
                outcome
                    .into_iter()
                    .for_each(|outcome| self.set(node, Label::Solved(outcome, 0)));
            }
            if let Some((Outcome::First | Outcome::Second, moves)) = self.get(node) {
                solved.push(Reverse((moves, done as u32)));
            }
            space.graph.count(80 + 20 * children.len() as u64);
            visits[done].undecided = children.len() as u32;
            for &child in &children {
                let place = *places.entry(child).or_insert_with(|| {
                    visits.push(Visit {
                        node: child,
                        undecided: NONE,
                        last_edge: NONE,
                    });
                    visits.len() as u32 - 1
                });
                edges.push((
                    done as u32,
                    std::mem::replace(&mut visits[place as usize].last_edge, edges.len() as u32),
                ));
            }
            done += 1;
        }
        while let Some(Reverse((moves, place))) = solved.pop() {
            let node = visits[place as usize].node;
            let mut edge = visits[place as usize].last_edge;
            let is_lost = matches!(self.get(node), Some((Outcome::Second, _)));
            while let Some(&(parent, earlier)) = edges.get(edge as usize) {
                let visit = &mut visits[parent as usize];
                visit.undecided -= 1;
                if self.get(visit.node).is_none() && (is_lost || visit.undecided == 0) {
                    self.set(
                        visit.node,
                        Label::Solved(Outcome::first_if(is_lost), moves + 1),
                    );
                    solved.push(Reverse((moves + 1, parent)));
                }
                edge = earlier;
            }
        }
        let is_complete = done == visits.len();
        for visit in visits.iter().filter(|_| is_complete) {
            if self.get(visit.node).is_none() {
                self.set(visit.node, Label::Solved(Outcome::Draw, 0));
            }
        }
        Ok(is_complete)
    }
}
