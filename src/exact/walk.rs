//! Values every position that any run of moves can reach, from the end of play up, in a store of forms.

use super::graph::{self, Graph, LAST, NOTHING};
use super::{Mover, key};
use crate::budget::Budget;
use crate::form::clip;
use crate::message::say;
use crate::rules::{Fault, Game, Position, brief};
use crate::value::FormStore;

#[derive(Clone, Copy)]
enum State<F> {
    New,
    /// Its options are being valued.
    Open,
    Valued(F),
}

/// A position whose options are being valued.
struct Visit {
    id: u32,
    /// Where the parts of each side's moves start on the stack of parts, and where they end.
    ends: [usize; 3],
    /// The first part that may lack a value.
    next: usize,
}

/// It must always be given the same store.
pub(crate) struct Walk<S: FormStore> {
    graph: Graph,
    states: Vec<State<S::Form>>,
}

impl<S: FormStore> Walk<S> {
    pub(crate) fn new(game: &Game) -> Walk<S> {
        Walk {
            graph: Graph::new(Mover::new(&clip(game))),
            states: Vec::new(),
        }
    }

    pub(crate) fn positions(&self) -> usize {
        self.graph.keys.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.graph.keys.held() + size_of_val(&self.states[..])
    }

    /// An error if play can cycle. The values that are found before a stop are kept.
    pub(crate) fn value(
        &mut self,
        store: &mut S,
        position: &Position,
        budget: &Budget,
    ) -> Result<S::Form, Fault> {
        let root = self.graph.keys.id(&key::pack(position))?;
        let mut path = Vec::new();
        let result = self.descend(store, root, &mut path, budget);
        path.iter()
            .for_each(|visit| self.states[visit.id as usize] = State::New);
        self.graph.flush(budget);
        result
    }

    fn state(&self, id: u32) -> State<S::Form> {
        self.states.get(id as usize).copied().unwrap_or(State::New)
    }

    fn descend(
        &mut self,
        store: &mut S,
        root: u32,
        path: &mut Vec<Visit>,
        budget: &Budget,
    ) -> Result<S::Form, Fault> {
        let mut parts = Vec::new();
        let mut wanted = Some(root);
        loop {
            match wanted.map(|id| (id, self.state(id))) {
                Some((_, State::Valued(form))) if path.is_empty() => return Ok(form),
                Some((id, State::New)) => path.push(self.open(id, &mut parts, budget)?),
                Some((id, State::Open)) => {
                    let position =
                        key::unpack(self.graph.source.game.rules(), self.graph.keys.get(id));
                    return Err(Fault::new(say!(
                        "cycle-has-no-value",
                        position = brief(position)
                    )));
                }
                _ => {}
            }
            let last = path.len() - 1;
            let visit = &mut path[last];
            if visit.next < visit.ends[2] {
                wanted = Some(parts[visit.next])
                    .filter(|&part| part != NOTHING)
                    .map(|part| part & !LAST);
                visit.next += 1;
                continue;
            }
            let form = self.of_moves(store, &parts, visit.ends)?;
            self.states[visit.id as usize] = State::Valued(form);
            parts.truncate(visit.ends[0]);
            wanted = path.pop().map(|visit| visit.id);
        }
    }

    fn open(&mut self, id: u32, parts: &mut Vec<u32>, budget: &Budget) -> Result<Visit, Fault> {
        let mut ends = [parts.len(); 3];
        for (side, &left) in S::MOVERS.iter().enumerate() {
            self.graph.expand(id, left, parts, budget)?;
            ends[side + 1..].fill(parts.len());
        }
        self.states.resize(self.graph.keys.len(), State::New);
        self.states[id as usize] = State::Open;
        self.graph.others = (size_of::<Visit>() + size_of::<State<S::Form>>()) * self.states.len();
        self.graph.count(100 + 10 * (ends[2] - ends[0]) as u64);
        Ok(Visit {
            id,
            ends,
            next: ends[0],
        })
    }

    fn of_moves(&self, store: &mut S, parts: &[u32], ends: [usize; 3]) -> Result<S::Form, Fault> {
        let mut options = [Vec::new(), Vec::new()];
        let mut forms = Vec::new();
        for (side, list) in options.iter_mut().enumerate() {
            for ids in graph::moves(&parts[ends[side]..ends[side + 1]]) {
                forms.clear();
                forms.extend(ids.map(|id| match self.state(id) {
                    State::Valued(form) => form,
                    _ => unreachable!("the parts of each option have been valued"),
                }));
                list.push(store.total(&forms)?);
            }
        }
        Ok(store.of_options(options.each_mut().map(Vec::as_mut_slice))?)
    }
}
