//! Games that are written in Rust.

use std::hash::Hash;

use hashbrown::HashMap;

use super::graph::{End, Graph, Moves};
use super::values::{Values, Worth};
use crate::budget::{Budget, Stop};
use crate::exact::{Options, key};
use crate::rules::Fault;

/// A game in which both players have the same moves, and a player with no move loses. See [`grundy`].
pub trait Impartial {
    /// One independent part of the game.
    type Position: Clone + Eq + Hash;

    /// Each move, as the independent parts that it leaves: usually one.
    fn moves(&self, position: &Self::Position) -> Vec<Vec<Self::Position>>;
}

/// Gives the positions of a game numbers to serve as their keys.
struct Numbered<'a, G: Impartial> {
    game: &'a G,
    positions: Vec<G::Position>,
    numbers: HashMap<G::Position, usize>,
}

impl<G: Impartial> Numbered<'_, G> {
    fn write(&mut self, position: &G::Position, key: &mut Vec<u8>) {
        let number = *self.numbers.entry(position.clone()).or_insert_with(|| {
            self.positions.push(position.clone());
            self.positions.len() - 1
        });
        key::push(key, number as i64);
    }
}

impl<G: Impartial> Moves for Numbered<'_, G> {
    fn moves(
        &mut self,
        mut key: &[u8],
        _: bool,
        _: usize,
        _: &Budget,
        out: &mut Options,
    ) -> Result<(), Fault> {
        out.clear();
        for parts in self
            .game
            .moves(&self.positions[key::pop(&mut key).unwrap_or(0) as usize])
        {
            parts
                .iter()
                .for_each(|part| out.add_part(|key| self.write(part, key)));
            out.end_move();
        }
        Ok(())
    }

    fn ending(&mut self, _: &[u8], _: bool, _: &Budget) -> Result<Option<End>, Fault> {
        Ok(None)
    }
}

/// The Grundy value of each position, by exhaustive search; `None` where a cycle can be reached. The player to move
/// loses a sum exactly when the xor of its parts' values is 0.
///
/// ```
/// struct Halving;
///
/// impl sprague::Impartial for Halving {
///     type Position = u64;
///
///     fn moves(&self, &n: &u64) -> Vec<Vec<u64>> {
///         if n == 0 { vec![] } else { vec![vec![n - 1], vec![n / 2]] }
///     }
/// }
///
/// let values = sprague::grundy(&Halving, &[0, 1, 2, 3], &sprague::Budget::default());
/// assert_eq!(values, Ok(vec![Some(0), Some(1), Some(0), Some(2)]));
/// ```
pub fn grundy<G: Impartial>(
    game: &G,
    positions: &[G::Position],
    budget: &Budget,
) -> Result<Vec<Option<u64>>, Stop> {
    let mut graph = Graph::new(Numbered {
        game,
        positions: Vec::new(),
        numbers: HashMap::new(),
    });
    let mut values = Values::new(false, false);
    let value = |position| {
        let mut key = Vec::new();
        graph.source.write(position, &mut key);
        let id = graph.keys.id(&key)?;
        match values.worth(&mut graph, id, budget) {
            Ok(Worth::Nimber(nimber)) => Ok(Some(nimber.into())),
            Ok(_) => Ok(None),
            Err(Fault::Stopped(stop)) => Err(stop),
            Err(_) => Err(Stop::Memory),
        }
    };
    positions.iter().map(value).collect()
}
