//! Regions whose moves are a few shapes, each of which may be put wherever it fits.
//!
//! In such a game the value of a set of bits depends only on their pattern, and not on where it is.

use super::placement::BitGame;
use crate::arrange::{Arrange, distinct};

/// The most shapes of a stencil.
const SHAPES: usize = 64;
/// The most bits that one shape kills.
pub(super) const REACH: usize = 256;

/// A move, as distances from the first bit that it needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub(super) need: Vec<i64>,
    /// Those that are off or outside do not matter.
    pub(super) kill: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stencil(pub(super) Vec<Shape>);

impl Stencil {
    /// The stencil that gives exactly the moves of a game on the bits that are `on`, if there is one.
    /// The moves must differ from each other.
    pub(super) fn of(game: &BitGame, on: &[bool]) -> Option<Stencil> {
        let mut shapes = Vec::<Shape>::new();
        let mut uses = Vec::with_capacity(game.needs.len());
        for (need, kill) in game.moves() {
            let distance = |&bit: &u32| i64::from(bit) - i64::from(need[0]);
            let is_own = |shape: &Shape| shape.need.iter().copied().eq(need.iter().map(distance));
            let place = shapes.iter().position(is_own).unwrap_or_else(|| {
                let need = need.iter().map(distance).collect();
                let kill = Vec::new();
                shapes.push(Shape { need, kill });
                shapes.len() - 1
            });
            let all = &mut shapes[place].kill;
            for distance in kill.iter().map(distance) {
                if let Err(place) = all.binary_search(&distance) {
                    all.insert(place, distance);
                }
            }
            if all.len() > REACH || shapes.len() > SHAPES {
                return None;
            }
            uses.push(place);
        }
        let is_on = |bit: i64| usize::try_from(bit).is_ok_and(|bit| on.get(bit) == Some(&true));
        // Each move is a shape at a place where it fits, and no two are the same.
        let is_whole = |((need, kill), &place): ((&[u32], &[u32]), &usize)| {
            let killed = shapes[place]
                .kill
                .iter()
                .map(|distance| i64::from(need[0]) + distance);
            killed.filter(|&bit| is_on(bit)).count() == kill.len()
        };
        // So if there are as many moves as such places, none is missing.
        let places = |shape: &Shape| {
            let fits = |&first: &i64| shape.need.iter().all(|distance| is_on(first + distance));
            (0..on.len() as i64).filter(fits).count()
        };
        let is_exact = game.moves().zip(&uses).all(is_whole)
            && shapes.iter().map(places).sum::<usize>() == uses.len();
        shapes.arrange();
        is_exact.then_some(Stencil(shapes))
    }

    /// Whether its moves on a whole line are just those of a game.
    pub(super) fn gives(&self, game: &BitGame) -> bool {
        let own = self.game(&vec![true; game.bits]);
        distinct(own.moves()) == distinct(game.moves())
    }

    /// The game of these shapes on the bits that are `on`.
    pub(super) fn game(&self, on: &[bool]) -> BitGame {
        let mut game = BitGame {
            bits: on.len(),
            ..BitGame::default()
        };
        for first in 0..on.len() as i64 {
            let bit = |distance: &i64| {
                let bit = u32::try_from(first + distance).ok();
                bit.filter(|&bit| on.get(bit as usize) == Some(&true))
            };
            for shape in &self.0 {
                if shape.need.iter().all(|distance| bit(distance).is_some()) {
                    game.needs.push(shape.need.iter().filter_map(bit));
                    game.kills.push(shape.kill.iter().filter_map(bit));
                }
            }
        }
        game
    }
}
