//! A thermograph as a picture. As in the books, values fall from left to right, so Left's wall is on the left.

use super::canvas::{Align, Canvas};
use super::columns;
use super::palette::{DRAWN, INK, LOST, blue};
use super::text::basis;
use crate::message::say;
use crate::rules::brief;
use crate::solver::{Basis, Player};
use crate::value::canonical::{Canonical, Dyadic};

const WIDTH: usize = 720;
const HEIGHT: usize = 480;
/// The plot's edges.
const LEFT: usize = 110;
const RIGHT: usize = WIDTH - 50;
const TOP: usize = 90;
const BOTTOM: usize = HEIGHT - 60;
/// The most letters of a label or of the heading.
const LABEL: usize = 11;
const HEADING: usize = 44;

/// A long fraction is rounded.
fn label(number: &Dyadic) -> String {
    Some(number.to_string())
        .filter(|text| text.len() <= LABEL)
        .unwrap_or_else(|| format!("{:.3e}", number.to_f64()))
}

pub(crate) fn draw(value: &Canonical, own_basis: Basis) -> Canvas {
    let graph = value.thermograph();
    let walls = [Player::Left, Player::Right].map(|side| graph.wall(side));
    let (mean, top) = (graph.mean(), graph.top());
    // No wall is steeper than one unit for each degree, so one scale serves both axes.
    let unit = Some(top.to_f64()).filter(|&top| top > 0.0).unwrap_or(1.0);
    let across = |stop: &Dyadic| {
        let share = 0.5 - 0.42 * ((stop - &mean).to_f64() / unit).clamp(-1.0, 1.0);
        LEFT + (share * (RIGHT - LEFT) as f64) as usize
    };
    let up = |temperature: &Dyadic| {
        BOTTOM - (0.75 * (temperature.to_f64() / unit).min(1.0) * (BOTTOM - TOP) as f64) as usize
    };
    let mut canvas = Canvas::new(WIDTH, HEIGHT);
    let heading = match value
        .text_within(HEADING)
        .filter(|text| text.len() <= HEADING)
    {
        Some(value) => say!("thermograph-of", value),
        None => say!("thermograph"),
    };
    canvas.heading((24, 14), heading, INK);
    let facts = say!(
        "thermograph-facts",
        mean = label(&mean),
        temperature = label(&value.temperature()),
        basis = basis(own_basis)
    );
    canvas.text((24, 50), Align::Start, brief(facts), INK);
    canvas.rectangle([LEFT, TOP, 1, BOTTOM - TOP], INK);
    canvas.rectangle([LEFT, BOTTOM, RIGHT - LEFT, 1], INK);
    canvas.text(
        (LEFT, TOP - 12),
        Align::Middle,
        say!("row-temperature"),
        INK,
    );
    // The mast and the stops are labelled first, and the other corners where there is room.
    let ends = [
        [mean.clone(), top.clone()],
        walls[0][0].clone(),
        walls[1][0].clone(),
    ];
    let mut taken = [Vec::new(), Vec::new()];
    let mut is_free = |axis: usize, middle: usize, size: usize| {
        let is_free = taken[axis]
            .iter()
            .all(|&(other, more): &(usize, usize)| 2 * middle.abs_diff(other) > size + more);
        taken[axis].extend(is_free.then_some((middle, size)));
        is_free
    };
    for [stop, temperature] in ends.iter().chain(walls.iter().flatten()) {
        let (x, y) = (across(stop), up(temperature));
        if is_free(0, x, (columns::width(&label(stop)) + 1) * Canvas::LETTER) {
            canvas.rectangle([x, BOTTOM, 1, 6], INK);
            canvas.text((x, BOTTOM + 18), Align::Middle, label(stop), INK);
        }
        if is_free(1, y, 18) {
            canvas.rectangle([LEFT - 5, y, 5, 1], INK);
            canvas.text((LEFT - 9, y), Align::End, label(temperature), INK);
        }
    }
    let colours = [blue(0.75), LOST];
    for (wall, colour) in walls.iter().zip(colours) {
        canvas.line(
            wall.iter()
                .map(|[stop, temperature]| [across(stop), up(temperature)])
                .collect(),
            colour,
        );
    }
    canvas.line(vec![[across(&mean), up(&top)], [across(&mean), TOP]], DRAWN);
    canvas.text(
        (LEFT, BOTTOM + 42),
        Align::Start,
        say!("left-wall"),
        colours[0],
    );
    canvas.text(
        (RIGHT, BOTTOM + 42),
        Align::End,
        say!("right-wall"),
        colours[1],
    );
    canvas
}
