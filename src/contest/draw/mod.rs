//! Draws cases inside the limits of a problem, and at their edges.

mod graphs;
mod numbers;

#[cfg(feature = "cli")]
pub(super) use graphs::is_connected;

use fastrand::Rng;
use graphs::Arrows;
use numbers::{Numbers, Style};

use super::Problem;
use super::bounds::{Bounds, Extent, UNLIMITED};
use super::case::{Case, Place, Posed};
use super::input::Spelling;
use super::interval::Interval;
use crate::arrange::Arrange;
use crate::pattern::{Instance, gather_letters};
use crate::rules::{Cases, Expr, FieldKind, Game, Given, Says, Value};

/// The longest list that is drawn where no limit says how long it may be.
const UNLIMITED_LENGTH: i128 = 12;
/// The most items in one entry.
const ITEMS: i128 = 2_000_000;
/// The items that may be drawn in vain for one case.
const PATIENCE: usize = 3_000_000;
const TRIES: usize = 400;

/// How large a case is to be, as far as the limits allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) top: i128,
    pub(super) longest: i128,
    pub(super) aim: Aim,
}

/// Where in their ranges the numbers and lengths of a case lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Anywhere,
    /// Its lengths are the greatest, and half of its numbers are near the top.
    Top,
    /// Likewise, but each lone number is at one end or the other.
    Corner,
}

impl Size {
    pub(super) const LARGEST: Size = Size {
        top: i128::MAX,
        longest: ITEMS,
        aim: Aim::Top,
    };

    pub(super) fn up_to(top: i128, longest: i128) -> Size {
        Size {
            top,
            longest,
            aim: Aim::Anywhere,
        }
    }
}

pub(super) struct Drawer<'a> {
    problem: &'a Problem,
    random: &'a mut Rng,
    size: Size,
    values: Vec<Value>,
    numbers: Numbers,
    /// How many items have been drawn.
    work: usize,
}

impl Problem {
    fn lengths(&self) -> impl Iterator<Item = &Expr> {
        let count = match &self.reading.cases {
            Cases::Known(count) => Some(count),
            _ => None,
        };
        self.entries()
            .flat_map(|entry| entry.layout.lengths())
            .chain(count)
    }

    /// Whether an entry says how long another is.
    pub(super) fn is_length(&self, given: Given) -> bool {
        self.lengths()
            .any(|length| length.has(&mut |kind| given.is_named_by(kind)))
    }

    /// Whether its digraphs are taken to have no cycle: play follows their arrows, and no draw is expected.
    pub(super) fn has_acyclic_graphs(&self) -> bool {
        let is_digraph = |own: &Spelling| {
            matches!(
                own,
                Spelling::Graph {
                    is_directed: true,
                    ..
                }
            )
        };
        let expects_draws =
            self.says(Says::Draws) || self.says(Says::Wins) && self.says(Says::Loses);
        self.spellings.iter().any(is_digraph) && self.game.rules().is_numeric() && !expects_draws
    }

    /// The letters that the rules and the limits name.
    fn letters(&self) -> Vec<char> {
        let mut letters = crate::pattern::letters(&self.game);
        for limit in &self.limits {
            limit.has(&mut |kind| {
                if let crate::rules::Kind::Const(value) = kind {
                    gather_letters(value, &mut letters);
                }
                false
            });
        }
        letters.retain(|letter| *letter > ' ' && !letter.is_whitespace());
        letters.sort_unstable();
        letters.dedup();
        letters
    }

    /// A case that starts with these values, if one can be found.
    pub(super) fn draw(
        &self,
        head: &[Value],
        number: usize,
        size: Size,
        random: &mut Rng,
    ) -> Option<(Case, Posed)> {
        let mut work = 0;
        for tried in 0..TRIES {
            // A limit whose form says nothing of sizes may still keep the numbers small.
            let top = if tried < TRIES / 2 {
                size.top
            } else {
                size.top.min(1 << random.u32(..40))
            };
            let size = Size { top, ..size };
            let mut drawer = Drawer {
                problem: self,
                numbers: Numbers::new(size, random),
                random,
                size,
                values: head.to_vec(),
                work: 0,
            };
            let is_drawn = drawer.entries().is_some();
            work += drawer.work;
            let case = Case {
                number,
                values: drawer.values,
            };
            if is_drawn && let Some(posed) = self.admit(&case, &mut None) {
                return Some((case, posed));
            }
            if work > 4 * PATIENCE {
                break;
            }
        }
        None
    }
}

/// A question of a fair size from the file's own format, if it has one.
pub(crate) fn typical_question(game: &Game) -> Option<Instance> {
    let problem = Problem::of(game).ok()?;
    let size = Size {
        top: 1_000_000,
        longest: 40,
        aim: Aim::Top,
    };
    let (_, posed) = problem.draw(&[], 1, size, &mut Rng::with_seed(1))?;
    Some(posed.question)
}

impl Drawer<'_> {
    fn entries(&mut self) -> Option<()> {
        let problem = self.problem;
        for at in self.values.len()..problem.spellings.len() {
            let bounds = Bounds::of(problem, &self.values, UNLIMITED);
            let given = problem.entry(at).given;
            let extent = bounds.extent(given);
            let value = match &problem.spellings[at] {
                Spelling::Number if problem.is_length(given) => {
                    self.length(self.feasible(given, extent.numbers)).into()
                }
                Spelling::Number => self.numbers.one(extent.numbers, self.random).into(),
                spelling => self.list(spelling, given, &bounds)?,
            };
            self.values.push(value);
        }
        Some(())
    }

    /// A count of edges suits a connected graph with no edge twice, where the limits allow that.
    fn feasible(&self, given: Given, range: Interval) -> Interval {
        let of_graph = |spelling: &Spelling| match spelling {
            Spelling::Graph {
                vertices,
                edges,
                is_directed,
                ..
            } if given.is_named_by(&edges.kind) => {
                let count = self.problem.count(vertices, &self.values, None)? as i128;
                let least = if *is_directed { 0 } else { count - 1 };
                Some(Interval::new(least, count * (count - 1) / 2))
            }
            _ => None,
        };
        let suited = self.problem.spellings.iter().find_map(of_graph);
        suited.map_or(range, |suited| range.meet(suited))
    }

    fn length(&mut self, range: Interval) -> usize {
        let most = if range.high >= UNLIMITED {
            UNLIMITED_LENGTH
        } else {
            ITEMS
        };
        let range = range.meet(Interval::new(
            1,
            self.size.longest.min(most).max(range.low + 1),
        ));
        let near = range.meet(Interval::at_least(range.high - self.random.i128(0..2)));
        let range = if self.size.aim == Aim::Anywhere {
            range
        } else {
            near
        };
        self.random.i128(range.low..=range.high).clamp(0, ITEMS) as usize
    }

    fn list(&mut self, spelling: &Spelling, given: Given, bounds: &Bounds<'_>) -> Option<Value> {
        let fields = self
            .problem
            .part_fields
            .iter()
            .map(|&field| bounds.extent(Given::Field(field)));
        let mut extents = bounds.extent(given).by_column();
        if let Spelling::Graph {
            vertices,
            edges,
            is_directed,
            ..
        } = spelling
        {
            let [vertices, edges] =
                [vertices, edges].map(|own| self.problem.count(own, &self.values, None));
            let arrows = match is_directed {
                false => Arrows::None,
                true if self.problem.has_acyclic_graphs() => Arrows::Acyclic,
                true => Arrows::Any,
            };
            self.work += edges?;
            return graphs::draw(
                vertices?,
                edges.filter(|&edges| edges as i128 <= ITEMS)?,
                arrows,
                self.random,
            );
        }
        if matches!(given, Given::Parts(_)) {
            extents = fields.collect();
            extents
                .iter_mut()
                .for_each(|own| own.lengths[1] = own.lengths[0]);
        }
        let alphabet = extents[0]
            .letters
            .clone()
            .unwrap_or_else(|| self.problem.letters());
        let is_grid = matches!(given, Given::Field(field) if self.problem.game.rules().fields[field].kind == FieldKind::Grid);
        if is_grid {
            extents[0].lengths[1] = Interval::point(self.length(extents[0].lengths[1]) as i128);
        }
        let mut filler = Filler {
            extents,
            alphabet: numbers::weighted(alphabet, self.random),
            ranges: Vec::new(),
        };
        let outline = filler.outline(self, spelling, (0, 0), None)?;
        let sum = bounds.extent(given).sum;
        let style = Style::any(self.random);
        let mut numbers = self
            .numbers
            .many(&filler.ranges, sum, style, self.random)
            .into_iter();
        let value = filled(&outline, &mut numbers);
        Some(if spelling.width() > 1 && self.random.u8(..3) == 0 {
            value.items().map(rising_pair).collect()
        } else {
            value
        })
    }
}

/// Builds an entry with its words, and leaves its numbers to be drawn together.
struct Filler {
    /// One for each field of a part; or one in all.
    extents: Vec<Extent>,
    alphabet: Vec<char>,
    /// That of each number so far.
    ranges: Vec<Interval>,
}

fn filled(outline: &Value, numbers: &mut impl Iterator<Item = Value>) -> Value {
    match outline.as_list() {
        Some(items) => items.iter().map(|item| filled(item, numbers)).collect(),
        None if outline.is_integer() => numbers.next().unwrap_or(Value::Int(0)),
        None => outline.clone(),
    }
}

/// The tuple with its first number below its second, as the ends of an interval or of an edge often are.
fn rising_pair(tuple: Value) -> Value {
    let mut members = Vec::from_iter(tuple.items());
    members[..2].arrange();
    if members[0] == members[1] && members[0].is_integer() {
        members[1] = members[1].plus(&Value::Int(1));
    }
    members.into()
}

impl Filler {
    fn outline(
        &mut self,
        drawer: &mut Drawer<'_>,
        spelling: &Spelling,
        (field, depth): (usize, usize),
        place: Place,
    ) -> Option<Value> {
        let extent = &self.extents[field.min(self.extents.len() - 1)];
        let lengths = extent.lengths[depth.min(1)];
        let given = |length: &Expr| drawer.problem.count(length, &drawer.values, place);
        let (count, slot, item) = match spelling {
            Spelling::Number | Spelling::Graph { .. } => {
                self.ranges.push(extent.numbers);
                return Some(Value::Int(0));
            }
            Spelling::Tuple(items) => {
                let items = items.iter().enumerate();
                return items
                    .map(|(field, item)| self.outline(drawer, item, (field, depth), place))
                    .collect();
            }
            Spelling::Word(Some(length)) => (given(length)?, None, None),
            Spelling::Word(None) => (drawer.length(lengths), None, None),
            Spelling::Counted(item) => (drawer.length(lengths), None, Some(item)),
            Spelling::Items { count, place, item } => (given(count)?, *place, Some(item)),
        };
        drawer.work += count;
        if drawer.work > PATIENCE {
            return None;
        }
        let Some(item) = item else {
            let letters = (0..count).map(|_| drawer.random.choice(&self.alphabet).copied());
            return Some(
                letters
                    .collect::<Option<String>>()
                    .filter(|_| count > 0)?
                    .as_str()
                    .into(),
            );
        };
        (0..count)
            .map(|at| {
                self.outline(
                    drawer,
                    item,
                    (field, depth + 1),
                    slot.map(|slot| (slot, at)),
                )
            })
            .collect()
    }
}
