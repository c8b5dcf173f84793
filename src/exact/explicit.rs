//! The game graph written out whole: every sum that play can reach, with the player to move.
//!
//! It knows every statement of the language. It gives what a search that stops at the first win
//! cannot: the length of the game, and the graph itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Keys;
use super::{Mover, Options, Outcome, key};
use crate::budget::Budget;
use crate::message::say;
use crate::rules::{Error, Evaluator, Fault, Finish, Game, Position, Rules, Value};

/// Who is to move, and whether that player made the last move too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) left: bool,
    pub(crate) is_again: bool,
}

impl Turn {
    pub(crate) fn first(left: bool) -> Turn {
        Turn {
            left,
            is_again: false,
        }
    }

    /// The turn after a move.
    pub(crate) fn next(self, is_again: bool) -> Turn {
        Turn {
            left: self.left == is_again,
            is_again,
        }
    }

    /// The outcome for the player to move, where a line has ended the game.
    pub(crate) fn outcome(self, finish: Finish) -> Outcome {
        match finish {
            Finish::LastMoverWins => Outcome::first_if(self.is_again),
            Finish::LastMoverLoses => Outcome::first_if(!self.is_again),
            Finish::LeftWins => Outcome::first_if(self.left),
            Finish::RightWins => Outcome::first_if(!self.left),
            Finish::Draw => Outcome::Draw,
        }
    }

    /// An outcome for the player to move, as it is for the one who moved last.
    pub(crate) fn for_last_mover(self, outcome: Outcome) -> Outcome {
        match self.is_again {
            true => outcome,
            false => outcome.reversed(),
        }
    }

    /// Likewise for a lead in points.
    pub(crate) fn lead_of_last_mover(self, lead: &Value) -> Value {
        match self.is_again {
            true => lead.clone(),
            false => Value::Int(0).minus(lead),
        }
    }
}

/// An outcome, and the moves that are played if the winner hurries and the loser stalls.
pub(crate) type Label = (Outcome, u32);

pub(crate) struct Explicit {
    game: Game,
    /// The rules that pass the turn, and those that keep it.
    movers: Vec<(Mover, bool)>,
    options: Options,
    parts: Keys,
    nodes: Keys,
    turns: Vec<Turn>,
    /// Where the edges of each node that has been expanded start, and where the last ones end.
    starts: Vec<u32>,
    edges: Vec<u32>,
    /// One for each edge of a scoring game.
    points: Vec<Value>,
    labels: Vec<Option<Label>>,
    scores: Vec<Option<Value>>,
    /// The nodes below this have their last word.
    settled: usize,
}

fn movers(game: &Game) -> Vec<(Mover, bool)> {
    let of_kind = |is_again: bool| {
        let mut rules = Rules {
            payoff: None,
            ..game.rules().clone()
        };
        rules.moves.retain(|rule| rule.is_again == is_again);
        let has_moves = !rules.moves.is_empty();
        has_moves.then(|| (Mover::new(&game.with_rules(rules)), is_again))
    };
    [false, true].into_iter().filter_map(of_kind).collect()
}

impl Explicit {
    /// The fuel for keeping and labelling one node, and one edge.
    const NODE_COST: u64 = 200;
    const EDGE_COST: u64 = 110;

    pub(crate) fn new(game: &Game) -> Explicit {
        Explicit {
            game: game.clone(),
            movers: movers(game),
            options: Options::default(),
            parts: Keys::default(),
            nodes: Keys::default(),
            turns: Vec::new(),
            starts: vec![0],
            edges: Vec::new(),
            points: Vec::new(),
            labels: Vec::new(),
            scores: Vec::new(),
            settled: 0,
        }
    }

    /// The nodes that have been met.
    pub(crate) fn len(&self) -> usize {
        self.turns.len()
    }

    pub(crate) fn held(&self) -> usize {
        let edges = 12 * self.edges.len() + size_of_val(&self.points[..]);
        self.parts.held() + self.nodes.held() + 64 * self.len() + edges
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled == self.len()
    }

    fn expanded(&self) -> usize {
        self.starts.len() - 1
    }

    fn intern(&mut self, parts: &mut [u32], mut turn: Turn) -> Result<u32, Fault> {
        turn.left |= !self.game.rules().partisan;
        parts.sort_unstable();
        let mut bytes = vec![u8::from(turn.left) + 2 * u8::from(turn.is_again)];
        for &part in &*parts {
            key::push(&mut bytes, part.into());
        }
        let node = self.nodes.id(&bytes)?;
        if node as usize == self.len() {
            self.turns.push(turn);
            self.labels.push(None);
            self.scores.push(None);
        }
        Ok(node)
    }

    pub(crate) fn node(&mut self, parts: &[Position], turn: Turn) -> Result<u32, Fault> {
        let ids = parts.iter().map(|part| self.parts.id(&key::pack(part)));
        let mut ids = ids.collect::<Result<Vec<_>, _>>()?;
        self.intern(&mut ids, turn)
    }

    fn part_ids(&self, node: u32) -> Vec<u32> {
        let mut bytes = &self.nodes.get(node)[1..];
        std::iter::from_fn(|| key::pop(&mut bytes).map(|id| id as u32)).collect()
    }

    pub(crate) fn parts(&self, node: u32) -> Vec<Position> {
        let unpack = |id| key::unpack(self.game.rules(), self.parts.get(id));
        self.part_ids(node).into_iter().map(unpack).collect()
    }

    pub(crate) fn turn(&self, node: u32) -> Turn {
        self.turns[node as usize]
    }

    fn span(&self, node: u32) -> std::ops::Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    /// What the moves of an expanded node lead to, some perhaps twice.
    pub(crate) fn children(&self, node: u32) -> &[u32] {
        &self.edges[self.span(node)]
    }

    fn finish(
        &mut self,
        ids: &[u32],
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Finish>, Fault> {
        let mut first = None;
        for &id in ids {
            let line = self.movers[0]
                .0
                .ending(self.parts.get(id), turn.left, budget)?;
            first = first.into_iter().chain(line).min();
        }
        Ok(first.map(|line| self.game.rules().endings[line].finish))
    }

    fn add_edges(&mut self, ids: &[u32], turn: Turn, budget: &Budget) -> Result<(), Fault> {
        let has_points = self.game.rules().scores();
        let mut next = Vec::new();
        let places = (0..ids.len()).filter(|&at| at == 0 || ids[at - 1] != ids[at]);
        for (at, kind) in places.flat_map(|at| (0..2).map(move |kind| (at, kind))) {
            let Some((mover, is_again)) = self.movers.get_mut(kind) else {
                continue;
            };
            let turn_after = turn.next(*is_again);
            let mut options = std::mem::take(&mut self.options);
            let part = self.parts.get(ids[at]);
            mover.moves(part, turn.left, budget.memory() / 8, budget, &mut options)?;
            budget.spend(Explicit::EDGE_COST * (options.len() * ids.len()) as u64)?;
            let mut keys = options.all_parts();
            for (place, count) in options.part_counts().enumerate() {
                next.clear();
                next.extend(ids[..at].iter().chain(&ids[at + 1..]));
                for key in keys.by_ref().take(count) {
                    next.push(self.parts.id(key)?);
                }
                let child = self.intern(&mut next, turn_after)?;
                self.edges.push(child);
                let points = || options.scores.get(place).cloned().unwrap_or(Value::Int(0));
                self.points.extend(has_points.then(points));
            }
            drop(keys);
            self.options = options;
        }
        Ok(())
    }

    /// Lists the moves of the next node. If that fails, it may be tried again.
    fn expand_next(&mut self, budget: &Budget) -> Result<(), Fault> {
        budget.spend(Explicit::NODE_COST)?;
        budget.fits(self.held())?;
        let node = self.expanded();
        let start = self.starts[node] as usize;
        self.edges.truncate(start);
        self.points.truncate(start);
        let ids = self.part_ids(node as u32);
        let turn = self.turns[node];
        let finish = self.finish(&ids, turn, budget)?;
        if finish.is_none() {
            self.add_edges(&ids, turn, budget)?;
        }
        if self.edges.len() == start {
            let rules = self.game.rules();
            let stuck = Outcome::first_if(rules.misere.is_some());
            self.labels[node] = Some((finish.map_or(stuck, |own| turn.outcome(own)), 0));
            if rules.scores() {
                let parts = self.parts(node as u32);
                self.scores[node] = Some(last_lead(&self.game, &parts, turn.left, budget)?);
            }
        }
        let end = u32::try_from(self.edges.len()).map_err(|_| crate::budget::Stop::Memory)?;
        self.starts.push(end);
        Ok(())
    }

    /// Expands every node that can be reached, unless those are more than `most`, and says whether it did.
    pub(crate) fn explore_up_to(&mut self, most: usize, budget: &Budget) -> Result<bool, Fault> {
        while self.expanded() < self.len() && self.len() <= most {
            self.expand_next(budget)?;
        }
        Ok(self.len() <= most)
    }

    /// The edges that leave the open nodes, as (child, parent) in the order of the children.
    fn edges_backwards(&self) -> Vec<(u32, u32)> {
        let open = self.settled as u32..self.expanded() as u32;
        let edges = open.flat_map(|node| self.children(node).iter().map(move |&to| (to, node)));
        let mut edges = Vec::from_iter(edges);
        edges.sort_unstable();
        edges
    }

    /// Labels the open nodes from the ends backwards, as far as they have been expanded.
    fn label_backwards(&mut self) {
        let open = self.settled..self.expanded();
        let edges = self.edges_backwards();
        let mut undecided = Vec::from_iter(open.clone().map(|node| self.span(node as u32).len()));
        for node in open.clone().filter(|node| undecided[node - open.start] > 0) {
            self.labels[node] = None;
        }
        let decided = |group: &[(u32, u32)]| match self.labels[group[0].0 as usize]? {
            (Outcome::Draw, _) => None,
            (_, moves) => Some(Reverse((moves, group[0].0))),
        };
        let mut waiting =
            BinaryHeap::from_iter(edges.chunk_by(|a, b| a.0 == b.0).filter_map(decided));
        while let Some(Reverse((moves, child))) = waiting.pop() {
            let theirs = self.labels[child as usize].map_or(Outcome::Draw, |label| label.0);
            let outcome = self.turn(child).for_last_mover(theirs);
            let from = edges.partition_point(|edge| edge.0 < child);
            for &(_, parent) in edges[from..].iter().take_while(|edge| edge.0 == child) {
                let left = &mut undecided[parent as usize - open.start];
                *left -= 1;
                let label = &mut self.labels[parent as usize];
                if label.is_none() && (outcome == Outcome::First || *left == 0) {
                    *label = Some((outcome, moves + 1));
                    waiting.push(Reverse((moves + 1, parent)));
                }
            }
        }
        if self.expanded() == self.len() {
            for label in &mut self.labels[open] {
                label.get_or_insert((Outcome::Draw, 0));
            }
            self.settled = self.len();
        }
    }

    /// The label that a node has been given, if any.
    pub(crate) fn known_label(&self, node: u32) -> Option<Label> {
        self.labels[node as usize]
    }

    /// In a graph without end, a win is found once all that lies as near has been expanded.
    pub(crate) fn label(&mut self, root: u32, budget: &Budget) -> Result<Label, Fault> {
        let mut layers = 0;
        let mut next_look = 4000;
        while root as usize >= self.settled {
            // Nodes are numbered breadth first, so each pass takes in one more move from the root.
            let layer = self.len();
            while self.expanded() < layer {
                self.expand_next(budget)?;
            }
            layers += 1;
            if self.expanded() == self.len() || self.len() - self.settled > next_look {
                next_look = 4 * (self.len() - self.settled);
                self.label_backwards();
                if let Some(label) = self.known_label(root).filter(|label| label.1 < layers) {
                    return Ok(label);
                }
            }
        }
        Ok(self.known_label(root).unwrap_or((Outcome::Draw, 0)))
    }

    /// The open nodes of an explored graph, each after all that it leads to. It leaves out those that can reach a cycle.
    fn ends_first(&self) -> Vec<u32> {
        let first = self.settled;
        let edges = self.edges_backwards();
        let open = first as u32..self.len() as u32;
        let count = |node| {
            self.children(node)
                .iter()
                .filter(|to| open.contains(to))
                .count()
        };
        let mut waiting_for = Vec::from_iter(open.clone().map(count));
        let mut order = Vec::from_iter(open.filter(|&own| waiting_for[own as usize - first] == 0));
        let mut done = 0;
        while let Some(&child) = order.get(done) {
            let from = edges.partition_point(|edge| edge.0 < child);
            for &(_, parent) in edges[from..].iter().take_while(|edge| edge.0 == child) {
                waiting_for[parent as usize - first] -= 1;
                order.extend((waiting_for[parent as usize - first] == 0).then_some(parent));
            }
            done += 1;
        }
        order
    }

    /// The best lead that the player to move can secure.
    pub(crate) fn score(&mut self, root: u32, budget: &Budget) -> Result<Value, Fault> {
        self.explore_up_to(usize::MAX, budget)?;
        for node in self.ends_first() {
            let gain = |edge: usize| {
                let child = self.edges[edge];
                let theirs = self.scores[child as usize].as_ref()?;
                Some(self.points[edge].plus(&self.turn(child).lead_of_last_mover(theirs)))
            };
            if !self.span(node).is_empty() {
                let gains: Option<Vec<Value>> = self.span(node).map(gain).collect();
                self.scores[node as usize] = gains.and_then(|gains| gains.into_iter().max());
            }
        }
        self.settled = self.len();
        let cycles = || Fault::TooLarge(Error::new(say!("score-of-cycle")));
        self.scores[root as usize].clone().ok_or_else(cycles)
    }
}

/// What the payoff of a sum in which play has ended adds to the lead of the player to move.
pub(crate) fn last_lead(
    game: &Game,
    parts: &[Position],
    left: bool,
    budget: &Budget,
) -> Result<Value, Fault> {
    let mut evaluator = Evaluator::new(game, budget);
    evaluator.left = left;
    let mut lead = Value::Int(0);
    for part in parts {
        let payoff = evaluator.payoff(part)?;
        lead = if left {
            lead.plus(&payoff)
        } else {
            lead.minus(&payoff)
        };
    }
    Ok(lead)
}
