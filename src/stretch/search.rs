//! Depth-first search that remembers stretches.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::Halt;
use super::ramp::{Ramp, Room};
use super::reader::{Line, Reader, Standing, Targets};
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::form::{normally_spelled, specialise};
use crate::rules::{FieldKind, Game, Position, Value, limits};

/// The fuel for looking up a position, and for working one out.
const LOOKUP_FUEL: u64 = 100;
const STEP_FUEL: u64 = 1500;
/// About the bytes of a position that is being worked out, and of one that has been.
const OPEN_BYTES: usize = 2000;
const STEP_BYTES: usize = 200;
/// A browser's stack cannot grow.
const DEEPEST: usize = if cfg!(target_family = "wasm") {
    150
} else {
    20_000
};
/// After this many stretches of one or two positions, plain search is the better way.
const MOST_SHORT: usize = 30_000;

/// Neighbouring positions of a line that have one outcome.
#[derive(Clone, Copy)]
struct Stretch {
    low: i128,
    high: i128,
    /// `None` where the fields are no position.
    outcome: Option<Outcome>,
}

/// One option, and the room within which a position has some option with that outcome.
struct Witness {
    to: Position,
    room: Room,
}

/// What has been seen of the options of a position, none of which is lost.
struct Seen {
    drawn: Option<Witness>,
    won: Option<Witness>,
    /// Where no option is outside the stretches that were seen.
    room: Room,
}

/// The outcome at one position and around it, with the option that gets it.
struct Verdict {
    outcome: Option<Outcome>,
    room: Room,
    reply: Option<Position>,
}

/// The stretches of a line, by their low ends.
#[derive(Default)]
struct Stretches(BTreeMap<i128, Stretch>);

impl Stretches {
    fn at(&self, at: i128) -> Option<Stretch> {
        let (_, stretch) = self.0.range(..=at).next_back()?;
        (at <= stretch.high).then_some(*stretch)
    }

    /// Joins a stretch to those of its outcome that it touches, and gives the whole.
    fn add(&mut self, mut new: Stretch) -> Stretch {
        let before = self.0.range(..=new.high + 1).rev().map(|(_, old)| *old);
        let touching = before.take_while(|old| old.high + 1 >= new.low);
        let alike: Vec<Stretch> = touching.filter(|old| old.outcome == new.outcome).collect();
        for old in alike {
            self.0.remove(&old.low);
            new.low = new.low.min(old.low);
            new.high = new.high.max(old.high);
        }
        self.0.insert(new.low, new);
        new
    }
}

/// A search along one field. It keeps what it has found from question to question.
pub(crate) struct StretchSearch {
    game: Game,
    axis: usize,
    known: HashMap<Line, Stretches>,
    /// The positions that are being worked out.
    open: HashSet<(Line, i128)>,
    steps: usize,
    short_steps: usize,
}

impl StretchSearch {
    /// One for each field that is a number, in a game without splits or scores.
    pub(crate) fn all_of(game: &Game) -> Vec<StretchSearch> {
        let rules = game.rules();
        let is_number = |axis: &usize| rules.fields[*axis].kind == FieldKind::Number;
        let axes: Vec<usize> = (0..rules.fields.len()).filter(is_number).collect();
        if axes.is_empty() || rules.splits() || rules.scores() {
            return Vec::new();
        }
        // In normal form the variable of a loop is what a field becomes, and the guards bound it.
        let written = specialise(game, 0);
        let game = normally_spelled(&written).unwrap_or(written);
        let along = |axis| StretchSearch::new(game.clone(), axis);
        axes.into_iter().map(along).collect()
    }

    fn new(game: Game, axis: usize) -> StretchSearch {
        StretchSearch {
            game,
            axis,
            known: HashMap::new(),
            open: HashSet::new(),
            steps: 0,
            short_steps: 0,
        }
    }

    pub(crate) fn axis(&self) -> usize {
        self.axis
    }

    /// Frees what it has found.
    pub(crate) fn forget(&mut self) {
        *self = StretchSearch::new(self.game.clone(), self.axis);
    }

    /// The outcome, and where a winning or a drawing move leads.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        left: bool,
        budget: &Budget,
    ) -> Result<(Outcome, Option<Position>), Halt> {
        let mut fields = position.0.clone();
        let at = std::mem::replace(&mut fields[self.axis], Value::Int(0));
        let at = at.as_i128().ok_or(Halt::Unfit)?;
        let verdict = self.visit(&Line { fields, left }, at, budget)?;
        Ok((verdict.outcome.ok_or(Halt::Unfit)?, verdict.reply))
    }

    fn stretch(&mut self, line: &Line, at: i128, budget: &Budget) -> Result<Stretch, Halt> {
        budget.spend(LOOKUP_FUEL)?;
        if let Some(known) = self.known.get(line).and_then(|known| known.at(at)) {
            return Ok(known);
        }
        let Verdict { outcome, room, .. } = self.visit(line, at, budget)?;
        self.steps += 1;
        self.short_steps += usize::from(room.below + room.above < 2);
        Ok(self.known.entry(line.clone()).or_default().add(Stretch {
            low: at - room.below,
            high: at + room.above,
            outcome,
        }))
    }

    fn visit(&mut self, line: &Line, at: i128, budget: &Budget) -> Result<Verdict, Halt> {
        let items: usize = line.fields.iter().filter_map(Value::len).sum();
        budget.spend(STEP_FUEL + 30 * items as u64)?;
        let step_bytes = STEP_BYTES + 16 * items;
        budget.fits(self.open.len() * OPEN_BYTES + self.steps * step_bytes)?;
        let place = (line.clone(), at);
        let is_hopeless = self.open.len() > DEEPEST || self.short_steps > MOST_SHORT;
        if is_hopeless || !self.open.insert(place.clone()) {
            return Err(Halt::Unfit);
        }
        let verdict = limits::deeper(|| self.work_out(line, at, budget));
        self.open.remove(&place);
        verdict
    }

    fn work_out(&mut self, line: &Line, at: i128, budget: &Budget) -> Result<Verdict, Halt> {
        let game = self.game.clone();
        let mut reader = Reader::new(&game, self.axis, line, at, budget)?;
        let standing = reader.standing()?;
        let own = reader.take_room();
        let verdict = |outcome, room: Room, reply| Verdict {
            outcome,
            room: room.and(own),
            reply,
        };
        match standing {
            Standing::NoPosition => return Ok(verdict(None, Room::ANY, None)),
            Standing::Ended(outcome) => return Ok(verdict(Some(outcome), Room::ANY, None)),
            Standing::InPlay => {}
        }
        let mut seen = Seen {
            drawn: None,
            won: None,
            room: Room::ANY,
        };
        for rule in &game.rules().moves {
            for targets in reader.targets(rule)? {
                if let Some(lost) = self.scan(line, at, &targets, &mut seen, budget)? {
                    return Ok(verdict(Some(Outcome::First), lost.room, Some(lost.to)));
                }
            }
            seen.room = seen.room.and(reader.take_room());
        }
        let is_misere = game.rules().misere.is_some();
        Ok(match (seen.drawn, seen.won) {
            (Some(drawn), _) => {
                let room = seen.room.and(drawn.room);
                verdict(Some(Outcome::Draw), room, Some(drawn.to))
            }
            // In misère play a loss needs a move to be made.
            (None, Some(won)) if is_misere => {
                verdict(Some(Outcome::Second), seen.room.and(won.room), None)
            }
            _ => verdict(Some(Outcome::first_if(is_misere)), seen.room, None),
        })
    }

    /// Looks through some options of a position, and stops at one that is lost.
    fn scan(
        &mut self,
        line: &Line,
        at: i128,
        targets: &Targets,
        seen: &mut Seen,
        budget: &Budget,
    ) -> Result<Option<Witness>, Halt> {
        let axis = self.axis;
        let witness = |to: i128, room: Room| Witness {
            to: Position(targets.line.fields_at(axis, to)),
            room: room.and(targets.room),
        };
        let stays = |end: Ramp| Some(end) == Ramp::axis(at);
        if targets.line == *line && stays(targets.low) && stays(targets.high) {
            // Whoever may pass, and has no win, draws.
            seen.drawn.get_or_insert_with(|| witness(at, Room::ANY));
            return Ok(None);
        }
        let mut low = targets.low.value;
        let mut high = targets.high.value;
        // The far end is the nearer to the end of the game, so the search goes less deep.
        let is_upward = (low - at).abs() >= (high - at).abs();
        let mut covered = (low, high);
        while low <= high {
            let to = if is_upward { low } else { high };
            let stretch = self.stretch(&targets.line, to, budget)?;
            let starts_in_time = targets.low.stays_up_to(stretch.high);
            let reaches = starts_in_time.and(targets.high.stays_from(stretch.low));
            let first = match stretch.outcome {
                Some(Outcome::Second) => return Ok(Some(witness(to, reaches))),
                Some(Outcome::Draw) => Some(&mut seen.drawn),
                Some(_) => Some(&mut seen.won),
                None => None,
            };
            if let Some(first) = first {
                first.get_or_insert_with(|| witness(to, reaches));
            }
            covered = (covered.0.min(stretch.low), covered.1.max(stretch.high));
            if is_upward {
                low = stretch.high + 1;
            } else {
                high = stretch.low - 1;
            }
        }
        seen.room = seen.room.and(targets.low.stays_from(covered.0));
        seen.room = seen.room.and(targets.high.stays_up_to(covered.1));
        Ok(None)
    }
}
