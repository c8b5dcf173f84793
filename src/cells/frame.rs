//! Lays a region out on the bits of a mask, so that as many positions as possible look alike.

use super::layout::Cell;
use super::placement::BitGame;
use super::regions::Region;
use super::stencil::Stencil;

/// The most bits of a mask.
pub(super) const WIDEST: usize = 1024;
/// The most widths that are tried, where the field does not give one.
const GUESSES: usize = 24;
/// A region this small is solved sooner than it is studied.
const TINY: usize = 6;

/// Rows of bits, with unused bits after each so that no shape wraps round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rectangle {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) stride: usize,
}

/// A game that holds the region. Regions with the same frame share what is known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub(super) game: BitGame,
    /// Its reflections are worth testing.
    pub(super) rectangle: Rectangle,
    /// Whether the game is that of a stencil, so that a shifted position has the same value.
    pub(super) slides: bool,
}

impl Rectangle {
    fn bits(self) -> usize {
        (self.rows - 1) * self.stride + self.columns
    }

    fn line(bits: usize) -> Rectangle {
        Rectangle {
            rows: bits,
            columns: 1,
            stride: 1,
        }
    }
}

/// The row and the column of each cell, from the corner of their box, which is no wider than tall.
fn points(cells: &[Cell], width: usize) -> (Vec<[usize; 2]>, [usize; 2]) {
    let point = |&cell: &Cell| [cell as usize / width, cell as usize % width];
    let mut points = Vec::from_iter(cells.iter().map(point));
    let mut size = [0, 1].map(|axis| {
        let least = points.iter().map(|point| point[axis]).min().unwrap_or(0);
        points.iter_mut().for_each(|point| point[axis] -= least);
        points
            .iter()
            .map(|point| point[axis] + 1)
            .max()
            .unwrap_or(1)
    });
    if size[1] > size[0] {
        size.reverse();
        points.iter_mut().for_each(|point| point.reverse());
    }
    (points, size)
}

/// The widths that the distances within moves suggest for a board that is written as one line.
fn likely_widths(region: &Region) -> Vec<usize> {
    let mut widths = Vec::new();
    for (need, kill) in region.game.moves() {
        let first = region.cells[need[0] as usize];
        let distances =
            (need.iter().chain(kill)).map(|&bit| region.cells[bit as usize].abs_diff(first));
        widths.extend(
            distances
                .filter(|&distance| distance > 1)
                .map(|distance| distance as usize),
        );
    }
    widths.sort_unstable();
    widths.dedup();
    if widths.len() > GUESSES {
        widths.clear();
    }
    widths
}

impl Frame {
    /// The frame of a region, and the place of each of its bits there. `None` if it is too large.
    pub(super) fn of(region: &Region) -> Option<(Frame, Vec<u32>)> {
        let (mut frames, places) = Frame::of_sides(region, &[&region.game])?;
        Some((frames.pop()?, places))
    }

    /// The same where the moves of a region are dealt out to sides: a frame for each, with one layout.
    pub(super) fn of_sides(region: &Region, sides: &[&BitGame]) -> Option<(Vec<Frame>, Vec<u32>)> {
        let fixed = |rectangle, places: Vec<u32>| {
            let frames = sides
                .iter()
                .map(|side| Frame::fixed(side, rectangle, &places));
            Some((frames.collect(), places))
        };
        let width = region.width;
        let game = &region.game;
        let in_order = Vec::from_iter(0..game.bits as u32);
        let line = Rectangle::line(game.bits);
        if game.bits <= TINY {
            return fixed(line, in_order);
        }
        if game.bits > WIDEST {
            return None;
        }
        let has_one_bit_a_cell = region.cells.is_sorted_by(|one, next| one < next);
        let widths = match width {
            _ if !has_one_bit_a_cell => Vec::new(),
            Some(width) => vec![width],
            None => likely_widths(region),
        };
        let laid_out = |width: usize, padding: usize| {
            let (points, [rows, columns]) = points(&region.cells, width);
            let stride = columns + padding;
            let places = points
                .iter()
                .map(|[row, column]| (row * stride + column) as u32);
            let rectangle = Rectangle {
                rows,
                columns,
                stride,
            };
            // A sparse region is better packed.
            let most = (4 * game.bits).next_power_of_two().clamp(64, WIDEST);
            (rectangle.bits() <= most).then(|| (rectangle, places.collect::<Vec<u32>>()))
        };
        let padded = widths
            .iter()
            .flat_map(|&width| (1..=4).map(move |padding| (width, padding)));
        let mut candidates = padded
            .filter_map(|(width, padding)| laid_out(width, padding))
            .chain([(line, in_order.clone())])
            .chain(std::iter::once_with(|| (line, game.straightened())));
        let sliding = candidates.find_map(|(rectangle, places)| {
            let frames = sides
                .iter()
                .map(|side| Frame::sliding(side, rectangle, &places));
            Some((frames.collect::<Option<_>>()?, places))
        });
        sliding.or_else(|| {
            let board = widths.first().filter(|_| width.is_some());
            let (rectangle, places) = board
                .and_then(|&width| laid_out(width, 0))
                .unwrap_or((line, in_order));
            fixed(rectangle, places)
        })
    }

    fn fixed(game: &BitGame, rectangle: Rectangle, places: &[u32]) -> Frame {
        Frame {
            game: game.moved(places, rectangle.bits()),
            rectangle,
            slides: false,
        }
    }

    fn sliding(game: &BitGame, rectangle: Rectangle, places: &[u32]) -> Option<Frame> {
        let mut on = vec![false; rectangle.bits()];
        places.iter().for_each(|&place| on[place as usize] = true);
        let stencil = Stencil::of(&game.moved(places, on.len()), &on)?;
        let whole =
            Vec::from_iter((0..on.len()).map(|bit| bit % rectangle.stride < rectangle.columns));
        Some(Frame {
            game: stencil.game(&whole),
            rectangle,
            slides: true,
        })
    }
}
