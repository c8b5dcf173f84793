//! The ways in which a list may stand for the edges of a graph that grows from the ground.

use super::bush::{Bush, left_by_cut};
use crate::budget::Budget;
use crate::pattern::Instance;
use crate::rules::{Game, Position, Value};

/// What an item of the list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemIs {
    Pair,
    /// An index into this param, which is a list of pairs.
    Row(usize),
    /// A vertex, whose parent this param gives. The ground may be among them.
    Child(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) item: ItemIs,
    pub(super) ground: i64,
}

/// A position, read as a graph.
pub(super) struct Drawing {
    items: Vec<Value>,
    /// For each edge, its place among the items.
    pub(super) places: Vec<usize>,
    edges: Vec<[i64; 2]>,
    ground: i64,
    pub(super) bush: Bush,
}

/// The fuel for drawing one edge.
const EDGE: u64 = 200;

fn pair(value: &Value) -> Option<[i64; 2]> {
    match value.as_list()? {
        [a, b] => Some([a.as_i64()?, b.as_i64()?]),
        _ => None,
    }
}

impl Reading {
    /// Those that the types of a game allow.
    pub(super) fn all(game: &Game) -> Vec<Reading> {
        let params = 0..game.params.len();
        let lists = params.filter(|&param| game.params[param].as_list().is_some());
        let items = lists.flat_map(|param| [ItemIs::Row(param), ItemIs::Child(param)]);
        let mut grounds = vec![0, 1];
        grounds.extend(game.params.iter().filter_map(Value::as_i64));
        grounds.sort_unstable();
        grounds.dedup();
        let readings = |item| grounds.iter().map(move |&ground| Reading { item, ground });
        items.chain([ItemIs::Pair]).flat_map(readings).collect()
    }

    /// The param that holds the graph.
    pub(super) fn param(self) -> Option<usize> {
        match self.item {
            ItemIs::Pair => None,
            ItemIs::Row(param) | ItemIs::Child(param) => Some(param),
        }
    }

    fn edge(self, game: &Game, item: &Value) -> Option<[i64; 2]> {
        let entry = |param: usize| {
            let index = usize::try_from(item.as_i64()?).ok()?;
            game.params[param].as_list()?.get(index)
        };
        match self.item {
            ItemIs::Pair => pair(item),
            ItemIs::Row(param) => pair(entry(param)?),
            ItemIs::Child(param) => Some([entry(param)?.as_i64()?, item.as_i64()?]),
        }
    }

    /// `None` unless each item is an edge that hangs from the ground.
    pub(super) fn draw(self, instance: &Instance, budget: &Budget) -> Option<Drawing> {
        let list = &instance.position()?.0[0];
        budget.spend(EDGE.saturating_mul(list.len()? as u64)).ok()?;
        let items: Vec<Value> = list.items().collect();
        let is_ground = |item: &Value| {
            matches!(self.item, ItemIs::Child(_)) && *item == Value::Int(self.ground)
        };
        let places = Vec::from_iter((0..items.len()).filter(|&place| !is_ground(&items[place])));
        let edges = places
            .iter()
            .map(|&place| self.edge(&instance.game, &items[place]));
        let edges: Vec<[i64; 2]> = edges.collect::<Option<_>>()?;
        Some(Drawing {
            bush: Bush::new(&edges, self.ground)?,
            ground: self.ground,
            items,
            places,
            edges,
        })
    }
}

impl Drawing {
    /// The position that has only these edges.
    pub(super) fn keeping(&self, edges: &[usize]) -> Position {
        let mut is_kept = vec![true; self.items.len()];
        self.places.iter().for_each(|&place| is_kept[place] = false);
        edges
            .iter()
            .for_each(|&edge| is_kept[self.places[edge]] = true);
        let kept = self.items.iter().zip(is_kept).filter(|pair| pair.1);
        Position(vec![kept.map(|pair| pair.0.clone()).collect()])
    }

    pub(super) fn after_cut(&self, edge: usize, budget: &Budget) -> Option<Position> {
        budget.spend(EDGE * self.edges.len() as u64).ok()?;
        Some(self.keeping(&left_by_cut(&self.edges, self.ground, edge)))
    }
}
