//! A table as a picture: a scatter plot for one field, a heat map for two, and small multiples for three.

use super::canvas::{Align, Bitmap, Canvas};
use super::columns;
use super::palette::{self, Colour, DRAWN, INK, LOST, PAPER, Scale};
use super::text::for_mover;
use crate::exact::Grid;
use crate::exact::{Cell, Outcome, Table};
use crate::message::say;
use crate::rules::{Error, Game, joined};
use crate::solver::Basis;

const TOP: usize = 84;
const LEGEND: usize = 190;

/// A frame on the canvas: left, top, width and height.
type Frame = [usize; 4];

/// Round numbers between the ends, about `room` pixels apart on an axis of `length`.
fn ticks(low: i64, high: i64, length: usize, room: usize) -> impl Iterator<Item = i64> {
    let least = (high.abs_diff(low) as f64 + 1.0) * room as f64 / length as f64;
    let step = (0..19)
        .flat_map(|power| [1, 2, 5].map(|unit| unit * 10_i64.pow(power)))
        .find(|&step| step as f64 >= least)
        .unwrap_or(i64::MAX);
    (low.saturating_add(low.wrapping_neg().rem_euclid(step))..=high).step_by(step as usize)
}

fn digits(low: i64, high: i64) -> usize {
    low.to_string().len().max(high.to_string().len())
}

/// The middle of a number's share of an axis.
fn offset(number: i64, (low, high): (i64, i64), length: usize) -> usize {
    ((number.abs_diff(low) as f64 + 0.5) / (high.abs_diff(low) as f64 + 1.0) * length as f64)
        as usize
}

fn axes(
    canvas: &mut Canvas,
    [x, y, width, height]: Frame,
    names: [&str; 2],
    [across, up]: [(i64, i64); 2],
) {
    canvas.rectangle([x - 1, y, 1, height + 1], INK);
    canvas.rectangle([x - 1, y + height, width + 1, 1], INK);
    for tick in ticks(
        across.0,
        across.1,
        width,
        (digits(across.0, across.1) + 3) * Canvas::LETTER,
    ) {
        canvas.rectangle([x + offset(tick, across, width), y + height, 1, 5], INK);
        canvas.text(
            (x + offset(tick, across, width), y + height + 14),
            Align::Middle,
            tick,
            INK,
        );
    }
    for tick in ticks(up.0, up.1, height, 36) {
        canvas.rectangle(
            [x - 5, y + height - 1 - offset(tick, up, height), 5, 1],
            INK,
        );
        canvas.text(
            (x - 8, y + height - 1 - offset(tick, up, height)),
            Align::End,
            tick,
            INK,
        );
    }
    canvas.text(
        (x + width / 2, y + height + 32),
        Align::Middle,
        names[0],
        INK,
    );
    canvas.text((x, y - 12), Align::Middle, names[1], INK);
}

struct Painter<'a> {
    table: &'a Table,
    scale: Scale,
    /// Lost positions are so few that averaging would hide them.
    is_sparse: bool,
}

impl Painter<'_> {
    /// The first field runs across and the second up. A pixel that covers many cells gets their mean colour.
    fn heat_map(
        &self,
        canvas: &mut Canvas,
        frame @ [x, y, width, height]: Frame,
        third: Option<i64>,
    ) {
        let Grid { low, .. } = &self.table.grid;
        let sides = [0, 1].map(|axis| self.table.grid.side(axis) as usize);
        let cell = |a: usize, b: usize| {
            self.table
                .get(&[low[0] + a as i64, low[1] + b as i64, third.unwrap_or(0)][..low.len()])
        };
        let covered = |pixel: usize, axis: usize| {
            let first = pixel * sides[axis] / frame[2 + axis];
            first..((pixel + 1) * sides[axis] / frame[2 + axis]).max(first + 1)
        };
        let mut bitmap = Bitmap::new(width, height);
        let mut lost = Vec::new();
        for (across, up) in (0..width).flat_map(|across| (0..height).map(move |up| (across, up))) {
            let mut sum = [0_u64; 3];
            let mut count = 0;
            for cell in covered(across, 0).flat_map(|a| covered(up, 1).map(move |b| cell(a, b))) {
                let colour = cell.map_or(PAPER, |cell| self.scale.colour(&cell));
                lost.extend(
                    (colour == LOST && self.is_sparse && 3 * sides[0] > width)
                        .then_some((across, height - 1 - up)),
                );
                sum = std::array::from_fn(|at| sum[at] + u64::from(colour[at]));
                count += 1;
            }
            bitmap.fill(
                [across, height - 1 - up, 1, 1],
                sum.map(|channel| (channel / count) as u8),
            );
        }
        lost.into_iter()
            .for_each(|(x, y)| bitmap.fill([x.saturating_sub(1), y.saturating_sub(1), 3, 3], LOST));
        canvas.bitmap(x, y, bitmap);
        let across = width / sides[0];
        let up = height / sides[1];
        if up >= 18
            && across
                >= (digits(self.scale.low as i64, self.scale.high as i64) + 1) * Canvas::LETTER
        {
            for (a, b, cell) in (0..sides[0])
                .flat_map(|a| (0..sides[1]).filter_map(move |b| Some((a, b, cell(a, b)?))))
            {
                canvas.text(
                    (x + a * across + across / 2, y + height - b * up - up / 2),
                    Align::Middle,
                    &cell,
                    palette::ink_on(self.scale.colour(&cell)),
                );
            }
        }
    }

    fn scatter(
        &self,
        canvas: &mut Canvas,
        [x, y, width, height]: Frame,
        [across, up]: [(i64, i64); 2],
    ) {
        let mut bitmap = Bitmap::new(width, height);
        let size = (3000 / self.table.grid.volume()).clamp(2, 6);
        let mut dot = |fields: &[i64], cell: &Cell, size: usize, colour: Colour| {
            let x = offset(fields[0], across, width);
            let y = height - 1 - offset(palette::number(cell) as i64, up, height).min(height - 1);
            bitmap.fill(
                [
                    x.saturating_sub(size / 2),
                    y.saturating_sub(size / 2).min(height - size),
                    size,
                    size,
                ],
                colour,
            );
        };
        self.table.cells().for_each(|(fields, cell)| {
            dot(
                &fields,
                &cell,
                size,
                if cell.outcome() == Outcome::Draw {
                    DRAWN
                } else {
                    palette::blue(0.8)
                },
            )
        });
        self.table
            .cells()
            .filter(|(_, cell)| cell.outcome() == Outcome::Second)
            .for_each(|(fields, cell)| dot(&fields, &cell, size + 2, LOST));
        canvas.bitmap(x, y, bitmap);
    }

    fn legend(&self, canvas: &mut Canvas, x: usize, kind: &str) {
        let is_flat = kind == "outcome" || self.table.grid.low.len() == 1;
        let mut keys = vec![(LOST, Outcome::Second)];
        keys.extend(is_flat.then_some((
            palette::blue(if self.table.grid.low.len() == 1 {
                0.8
            } else {
                0.1
            }),
            Outcome::First,
        )));
        keys.extend(
            (kind != "grundy"
                && self
                    .table
                    .cells()
                    .any(|(_, cell)| cell.outcome() == Outcome::Draw))
            .then_some((DRAWN, Outcome::Draw)),
        );
        for (at, (colour, meaning)) in keys.iter().enumerate() {
            canvas.rectangle([x, TOP + 24 * at, 16, 16], *colour);
            canvas.text(
                (x + 24, TOP + 24 * at + 8),
                Align::Start,
                for_mover(*meaning),
                INK,
            );
        }
        if !is_flat {
            let y = TOP + 24 * keys.len() + 40;
            let mut bar = Bitmap::new(16, 160);
            (0..160).for_each(|row| {
                bar.fill(
                    [0, row, 16, 1],
                    palette::blue(1.0 - row as f64 / 159.0 * (1.0 - 1.0 / self.scale.high)),
                )
            });
            canvas.bitmap(x, y, bar);
            for (y, x, text) in [
                (y - 16, x, say!("quantity", kind)),
                (y + 6, x + 24, format!("{:.0}", self.scale.high)),
                (y + 154, x + 24, "1".into()),
            ] {
                canvas.text((x, y), Align::Start, text, INK);
            }
        }
    }
}

pub(crate) fn draw(game: &Game, (table, basis): &(Table, Basis)) -> Result<Canvas, Error> {
    table.require_numbers()?;
    let (names, grid, summary): (Vec<&str>, _, _) =
        (game.fields().collect(), &table.grid, table.summary());
    let painter = Painter {
        table,
        scale: Scale::of(table, &summary),
        is_sparse: 50 * summary.zeros < summary.count,
    };
    let ends = |axis: usize| (grid.low[axis], grid.high[axis]);
    let panels = if names.len() == 3 {
        grid.side(2) as usize
    } else {
        1
    };
    if names.len() > 3 || panels > 100 {
        return Err(Error::new(say!("picture-too-large")));
    }
    let kind = match table.cells().next() {
        Some((_, Cell::Outcome(_))) => "outcome",
        Some((_, Cell::Score(_))) => table.title.unwrap_or("score"),
        _ => "grundy",
    };
    let quantity = say!("quantity", kind);
    let ranges = [
        ends(0),
        if names.len() == 1 {
            (painter.scale.low as i64, painter.scale.high as i64)
        } else {
            ends(1)
        },
    ];
    let across = (panels - 1).isqrt() + 1;
    // Whole pixels for each cell where they fit, so that all cells look alike.
    let fit = |axis: usize| {
        let room = (1000 / across).clamp(160, 1000);
        let side = grid.side(axis) as usize;
        if side > room {
            room
        } else {
            (room * 4 / 5 / side).clamp(1, 48) * side
        }
    };
    let (width, height) = if names.len() == 1 {
        (1000, 500)
    } else {
        (fit(0), fit(1))
    };
    let margin = (digits(ranges[1].0, ranges[1].1) * Canvas::LETTER + 28).max(56);
    let gap = 72;
    let params = joined(
        game.params()
            .filter(|(_, value)| value.is_integer())
            .map(|(name, value)| format!(", {name} = {value}")),
        "",
    );
    let name = std::path::Path::new(&game.source().name)
        .file_stem()
        .filter(|_| game.source().name.ends_with(".game"))
        .map_or(game.source().name.clone(), |stem| {
            stem.to_string_lossy().into()
        });
    let right = (across * (margin + width) + 24).max(480);
    let mut canvas = Canvas::new(
        right + LEGEND,
        (TOP + panels.div_ceil(across) * (height + gap) - 16).max(360),
    );
    let basis = match basis {
        Basis::Computed => say!("basis-computed"),
        Basis::Proved => say!("basis-proved"),
        Basis::Conjectured { .. } => say!("basis-conjectured"),
    };
    let heading = say!(
        "picture-heading",
        name = format!("{name}{params}"),
        quantity,
        kind,
        basis
    );
    canvas.heading((margin, 12), heading, INK);
    let mut description = game
        .description()
        .lines()
        .next()
        .unwrap_or_default()
        .to_owned();
    description.truncate(description.floor_char_boundary(1000));
    while columns::width(&description) >= (right + LEGEND - margin) / Canvas::LETTER {
        description.pop();
    }
    canvas.text((margin, 46), Align::Start, description, [90, 96, 104]);
    for panel in 0..panels {
        let frame = [
            margin + panel % across * (margin + width),
            TOP + panel / across * (height + gap),
            width,
            height,
        ];
        let third = (names.len() == 3).then(|| grid.low[2] + panel as i64);
        if names.len() == 1 {
            painter.scatter(&mut canvas, frame, ranges)
        } else {
            painter.heat_map(&mut canvas, frame, third)
        }
        axes(
            &mut canvas,
            frame,
            [names[0], names.get(1).copied().unwrap_or(&quantity)],
            ranges,
        );
        third.into_iter().for_each(|third| {
            canvas.text(
                (frame[0] + width, frame[1] - 12),
                Align::End,
                format!("{} = {third}", names[2]),
                INK,
            )
        });
    }
    painter.legend(&mut canvas, right, kind);
    Ok(canvas)
}
