//! A drawing of rectangles, lines, text and bitmaps, which becomes PNG or SVG.

use std::io;

use base64::Engine;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use unifont_bitmap::Unifont;

use super::columns;
use super::palette::{Colour, PAPER};

pub(super) struct Bitmap {
    pub(super) width: usize,
    pub(super) pixels: Vec<Colour>,
}

impl Bitmap {
    pub(super) fn new(width: usize, height: usize) -> Bitmap {
        Bitmap {
            width,
            pixels: vec![PAPER; width * height],
        }
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn pixel(&mut self, x: usize, y: usize) -> Option<&mut Colour> {
        self.pixels
            .get_mut(y * self.width + x)
            .filter(|_| x < self.width)
    }

    pub(super) fn fill(&mut self, [x, y, width, height]: [usize; 4], colour: Colour) {
        for (x, y) in (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y))) {
            self.pixel(x, y)
                .into_iter()
                .for_each(|pixel| *pixel = colour);
        }
    }

    fn stroke(&mut self, from: [usize; 2], to: [usize; 2], colour: Colour) {
        let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1);
        for step in 0..=steps {
            let [x, y] = [0, 1].map(|axis| (from[axis] * (steps - step) + to[axis] * step) / steps);
            self.fill([x.saturating_sub(1), y.saturating_sub(1), 2, 2], colour);
        }
    }

    /// Blends a colour in, by how much ink each pixel has.
    fn print(&mut self, x: usize, y: usize, rows: &[Vec<u8>], colour: Colour) {
        for (down, row) in rows.iter().enumerate() {
            for (across, &ink) in row.iter().enumerate() {
                let Some(pixel) = self.pixel(x + across, y + down) else {
                    continue;
                };
                let ink = u32::from(ink);
                for (old, new) in pixel.iter_mut().zip(colour) {
                    *old = ((u32::from(*old) * (255 - ink) + u32::from(new) * ink) / 255) as u8;
                }
            }
        }
    }

    fn png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }
}

/// The ink of each pixel of a letter. The smooth font has ASCII alone, and Unifont has the rest.
fn glyph(letter: char, size: RasterHeight, unifont: &mut Unifont) -> Vec<Vec<u8>> {
    let letter = if letter.is_control() { ' ' } else { letter };
    let smooth = get_raster(letter, FontWeight::Regular, size).filter(|_| letter.is_ascii());
    if let Some(smooth) = smooth {
        return smooth.rows().map(<[u8]>::to_vec).collect();
    }
    let bitmap = unifont.load_bitmap(letter.into());
    let dots = |byte: &u8| {
        (0..8)
            .rev()
            .map(|bit| 255 * (byte >> bit & 1))
            .collect::<Vec<u8>>()
    };
    let rows = bitmap.get_bytes().chunks(1 + usize::from(bitmap.is_wide()));
    let mut rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().flat_map(dots))));
    // It has one size, which stands in the middle of a taller line.
    let above = vec![vec![0; rows[0].len()]; (size.val() - rows.len()) / 2];
    rows.splice(..0, above);
    rows
}

enum Mark {
    Box([usize; 4], Colour),
    /// Through some points, two pixels wide.
    Line(Vec<[usize; 2]>, Colour),
    Text {
        x: usize,
        y: usize,
        text: String,
        size: RasterHeight,
        colour: Colour,
    },
    Bitmap(usize, usize, Bitmap),
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

pub(crate) struct Canvas {
    width: usize,
    height: usize,
    marks: Vec<Mark>,
}

impl Canvas {
    /// The width of a letter of ordinary text.
    pub(super) const LETTER: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);

    pub(super) fn new(width: usize, height: usize) -> Canvas {
        Canvas {
            width,
            height,
            marks: Vec::new(),
        }
    }

    pub(super) fn rectangle(&mut self, place: [usize; 4], colour: Colour) {
        self.marks.push(Mark::Box(place, colour));
    }

    pub(super) fn line(&mut self, points: Vec<[usize; 2]>, colour: Colour) {
        self.marks.push(Mark::Line(points, colour));
    }

    pub(super) fn bitmap(&mut self, x: usize, y: usize, bitmap: Bitmap) {
        self.marks.push(Mark::Bitmap(x, y, bitmap));
    }

    /// `y` is the middle of the line.
    pub(super) fn text(
        &mut self,
        (x, y): (usize, usize),
        align: Align,
        text: impl ToString,
        colour: Colour,
    ) {
        let text = text.to_string();
        let x = x.saturating_sub(columns::width(&text) * Canvas::LETTER * align as usize / 2);
        self.marks.push(Mark::Text {
            x,
            y: y.saturating_sub(8),
            text,
            size: RasterHeight::Size16,
            colour,
        });
    }

    pub(super) fn heading(&mut self, (x, y): (usize, usize), text: String, colour: Colour) {
        self.marks.push(Mark::Text {
            x,
            y,
            text,
            size: RasterHeight::Size20,
            colour,
        });
    }

    pub(crate) fn png(&self) -> io::Result<Vec<u8>> {
        let mut page = Bitmap::new(self.width, self.height);
        let mut unifont = Unifont::open();
        for mark in &self.marks {
            match mark {
                Mark::Box(place, colour) => page.fill(*place, *colour),
                Mark::Line(points, colour) => points
                    .windows(2)
                    .for_each(|ends| page.stroke(ends[0], ends[1], *colour)),
                Mark::Bitmap(x, y, bitmap) => {
                    bitmap.pixels.iter().enumerate().for_each(|(at, &colour)| {
                        page.fill([x + at % bitmap.width, y + at / bitmap.width, 1, 1], colour)
                    });
                }
                Mark::Text {
                    x,
                    y,
                    text,
                    size,
                    colour,
                } => {
                    let mut left = *x;
                    for letter in text.chars() {
                        let rows = glyph(letter, *size, &mut unifont);
                        page.print(left, *y, &rows, *colour);
                        left += rows.first().map_or(0, Vec::len);
                    }
                }
            }
        }
        page.png()
    }

    pub(crate) fn svg(&self) -> io::Result<Vec<u8>> {
        let width = self.width;
        let height = self.height;
        let hex = |[r, g, b]: Colour| format!("#{r:02x}{g:02x}{b:02x}");
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace">"#
        );
        svg += "\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
        for mark in &self.marks {
            svg += &match mark {
                Mark::Box([x, y, width, height], colour) => {
                    format!(
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                        hex(*colour)
                    )
                }
                Mark::Line(points, colour) => {
                    let points =
                        crate::rules::joined(points.iter().map(|[x, y]| format!("{x},{y}")), " ");
                    format!(
                        r#"<polyline points="{points}" fill="none" stroke-width="2" stroke="{}"/>"#,
                        hex(*colour)
                    )
                }
                Mark::Bitmap(x, y, bitmap) => {
                    let data = base64::engine::general_purpose::STANDARD.encode(bitmap.png()?);
                    let width = bitmap.width;
                    let height = bitmap.height();
                    format!(
                        r#"<image x="{x}" y="{y}" width="{width}" height="{height}" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
                    )
                }
                Mark::Text {
                    x,
                    y,
                    text,
                    size,
                    colour,
                } => {
                    let escaped = text
                        .replace('&', "&amp;")
                        .replace('<', "&lt;")
                        .replace('>', "&gt;")
                        .replace(
                            |c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}',
                            " ",
                        );
                    format!(
                        r#"<text x="{x}" y="{}" font-size="{}" fill="{}">{escaped}</text>"#,
                        y + size.val() * 3 / 4,
                        size.val() * 3 / 4,
                        hex(*colour)
                    )
                }
            };
            svg.push('\n');
        }
        Ok((svg + "</svg>\n").into_bytes())
    }
}
