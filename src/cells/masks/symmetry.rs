//! The reflections of a frame that permute its moves, and the key that they give a position.

use super::mask::Mask;
use super::order::MaskMove;
use crate::cells::frame::{Frame, Rectangle};

/// Four maps of some of the bits. One that does not permute the moves is replaced by the identity.
struct Maps<M> {
    domain: M,
    /// For each chunk of a mask and each value of it, the four images.
    table: Vec<[M; 4]>,
    chunks: usize,
    /// Which of them exchange Left's moves and Right's.
    swaps: [bool; 4],
}

type Point = [usize; 2];

impl<M: Mask> Maps<M> {
    /// `turn` comes before the reflections, and takes the first `rows` rows to themselves.
    fn new(
        rectangle: Rectangle,
        rows: usize,
        turn: fn(Point) -> Point,
        sides: &[&[MaskMove<M>]],
    ) -> Option<Maps<M>> {
        let Rectangle {
            columns, stride, ..
        } = rectangle;
        let bits = (rows - 1) * stride + columns;
        let domain = M::of((0..bits as u32).filter(|&bit| bit as usize % stride < columns));
        let image = |map: usize, mask: M| {
            M::of((mask & domain).bits().map(|bit| {
                let [row, column] = turn([bit / stride, bit % stride]);
                let row = if map & 1 == 0 { row } else { rows - 1 - row };
                let column = if map & 2 == 0 {
                    column
                } else {
                    columns - 1 - column
                };
                (row * stride + column) as u32
            }))
        };
        let moved = |change: &dyn Fn(M) -> M| {
            let each = sides.iter().map(|moves| {
                let inside = moves.iter().filter(|own| own.need.is_within(domain));
                let mut all = Vec::from_iter(inside.map(|own| [own.need, own.kill].map(change)));
                all.sort_unstable();
                all
            });
            Vec::from_iter(each)
        };
        let unmoved = moved(&|mask| mask & domain);
        let mut swaps = [false; 4];
        let holds: [bool; 4] = std::array::from_fn(|map| {
            let moves_a_bit = |bit| image(map, M::bit(bit as u32)) != M::bit(bit as u32);
            domain.bits().any(moves_a_bit) && {
                let images = moved(&|mask| image(map, mask));
                swaps[map] = images != unmoved && images.iter().rev().eq(&unmoved);
                swaps[map] || images == unmoved
            }
        });
        if holds == [false; 4] {
            return None;
        }
        let chunks = bits.div_ceil(M::CHUNK);
        let mut table = Vec::with_capacity(chunks << M::CHUNK);
        for chunk in 0..chunks {
            let start = table.len();
            table.push([M::EMPTY; 4]);
            for bit in chunk * M::CHUNK..(chunk + 1) * M::CHUNK {
                let bit = M::bit(bit as u32);
                let own: [M; 4] =
                    std::array::from_fn(|map| if holds[map] { image(map, bit) } else { bit });
                for lower in start..table.len() {
                    table.push(std::array::from_fn(|map| table[lower][map] | own[map]));
                }
            }
        }
        Some(Maps {
            domain,
            table,
            chunks,
            swaps,
        })
    }

    #[inline(always)]
    fn images(&self, mask: M) -> [M; 4] {
        let mut images = [M::EMPTY; 4];
        for chunk in 0..self.chunks {
            let start = chunk * M::CHUNK;
            let value = (mask.word(start / 64) >> (start % 64)) as usize & ((1 << M::CHUNK) - 1);
            if M::WORDS == 1 || value != 0 {
                let own = &self.table[(chunk << M::CHUNK) + value];
                for map in 0..4 {
                    images[map] = images[map] | own[map];
                }
            }
        }
        images
    }
}

pub(super) struct Symmetries<M> {
    slides: bool,
    reflections: Option<Maps<M>>,
    /// Those that swap rows and columns, of the square at the top.
    transposes: Option<Maps<M>>,
    /// For each bit, the first of its row; or 0, if positions do not slide.
    row_starts: Vec<u32>,
}

/// A frame with no more bits than this is searched sooner than its tables are built.
const SMALL: usize = 12;

impl<M: Mask> Symmetries<M> {
    /// `sides` has all the moves of an impartial game, or else Left's and Right's.
    pub(super) fn new(frame: &Frame, sides: &[&[MaskMove<M>]]) -> Symmetries<M> {
        let rectangle = frame.rectangle;
        let maps = |rows, turn| {
            (frame.game.bits > SMALL).then(|| Maps::new(rectangle, rows, turn, sides))?
        };
        let row_start = |bit: usize| match frame.slides {
            true => (bit - bit % rectangle.stride) as u32,
            false => 0,
        };
        Symmetries {
            slides: frame.slides,
            reflections: maps(rectangle.rows, |point| point),
            transposes: maps(rectangle.columns, |[row, column]| [column, row]),
            row_starts: (0..frame.game.bits).map(row_start).collect(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let maps = self.reflections.iter().chain(&self.transposes);
        maps.map(|maps| size_of_val(&maps.table[..])).sum()
    }

    #[inline(always)]
    fn slack(&self, mask: M) -> u32 {
        if self.slides { mask.first() } else { 0 }
    }

    /// The same for parts that are images of each other. The part is not empty.
    #[inline(always)]
    pub(super) fn key(&self, part: M) -> M {
        let mut key = part >> self.slack(part);
        self.each_image(part, |image, _| key = key.min(image));
        key
    }

    /// The key, and whether it is the image of the part with the sides exchanged.
    #[inline(always)]
    pub(super) fn signed_key(&self, part: M) -> (M, bool) {
        let mut key = (part >> self.slack(part), false);
        self.each_image(part, |image, swaps| {
            if image < key.0 {
                key = (image, swaps);
            }
        });
        key
    }

    #[inline(always)]
    fn each_image(&self, part: M, mut visit: impl FnMut(M, bool)) {
        if let Some(maps) = &self.reflections {
            let images = maps.images(part);
            for (&image, &swaps) in images[1..].iter().zip(&maps.swaps[1..]) {
                visit(image >> self.slack(image), swaps);
            }
        }
        if let Some(maps) = &self.transposes {
            let raised = part >> self.row_starts[part.first() as usize];
            if raised.is_within(maps.domain) {
                for (image, swaps) in maps.images(raised).into_iter().zip(maps.swaps) {
                    visit(image >> self.slack(image), swaps);
                }
            }
        }
    }

    /// Whether the second player wins a part by answering each move with its reflection. So it is if
    /// a reflection takes the part to itself, and no move spoils its own image.
    #[inline(always)]
    pub(super) fn is_mirrored(&self, part: M, moves: &[MaskMove<M>]) -> bool {
        let Some(maps) = &self.reflections else {
            return false;
        };
        let images = maps.images(part);
        (1..4).any(|map| {
            let from = self.slack(images[map]);
            let to = self.slack(part);
            let image = |mask: M| maps.images(mask)[map] >> from << to;
            let is_answered = |own: &MaskMove<M>| {
                let kill = own.kill & part;
                (image(own.need) & kill).is_empty() && image(image(kill)) == kill
            };
            images[map] >> from == part >> to && moves.iter().all(is_answered)
        })
    }
}
