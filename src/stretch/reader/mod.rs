//! Reads the rules at one position, and notes the room within which they would read the same.

mod expressions;

use super::Halt;
use super::ramp::{Ramp, Room, to_value};
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::form::range_ends;
use crate::rules::{Binder, Clause, Evaluator, Expr, Game, Kind, Part, Rule, Slot, Value};
use expressions::level;

/// The most turns that the loops may take at one position.
const MOST_TURNS: usize = 2000;

/// The positions that differ only along the axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Line {
    /// With 0 for the axis.
    pub(super) fields: Vec<Value>,
    pub(super) left: bool,
}

impl Line {
    pub(super) fn fields_at(&self, axis: usize, at: i128) -> Vec<Value> {
        let mut fields = self.fields.clone();
        fields[axis] = to_value(at);
        fields
    }
}

/// The moves to each position of a line from `low` to `high`.
pub(super) struct Targets {
    pub(super) line: Line,
    pub(super) low: Ramp,
    pub(super) high: Ramp,
    /// Where the rule gives them, and `low` is at most `high`.
    pub(super) room: Room,
}

/// What the `require` and `last mover` lines say of some fields.
pub(super) enum Standing {
    NoPosition,
    Ended(Outcome),
    InPlay,
}

pub(super) struct Reader<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    axis: usize,
    at: Ramp,
    /// The local variables that move with the axis.
    moving: Vec<(Slot, Ramp)>,
    turns: usize,
    /// Where all that was read, since it was last taken, reads the same.
    room: Room,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        game: &'a Game,
        axis: usize,
        line: &Line,
        at: i128,
        budget: &'a Budget,
    ) -> Result<Reader<'a>, Halt> {
        let mut evaluator = Evaluator::new(game, budget);
        evaluator.enter(&line.fields_at(axis, at));
        evaluator.left = line.left;
        Ok(Reader {
            game,
            evaluator,
            axis,
            at: Ramp::axis(at).ok_or(Halt::Unfit)?,
            moving: Vec::new(),
            turns: 0,
            room: Room::ANY,
        })
    }

    pub(super) fn take_room(&mut self) -> Room {
        std::mem::replace(&mut self.room, Room::ANY)
    }

    pub(super) fn standing(&mut self) -> Result<Standing, Halt> {
        let rules = self.game.rules();
        if !rules.fields[self.axis].signed && !self.is_at_most(level(0)?, self.at)? {
            return Ok(Standing::NoPosition);
        }
        for require in &rules.requires {
            if !self.holds(require)? {
                return Ok(Standing::NoPosition);
            }
        }
        for ending in &rules.endings {
            if self.holds(&ending.condition)? {
                return Ok(Standing::Ended(Outcome::first_if(
                    !ending.last_mover_wins(),
                )));
            }
        }
        Ok(Standing::InPlay)
    }

    pub(super) fn targets(&mut self, rule: &Rule) -> Result<Vec<Targets>, Halt> {
        let mut found = Vec::new();
        self.follow(rule, &rule.clauses, &mut found)?;
        Ok(found)
    }

    fn follow(
        &mut self,
        rule: &Rule,
        clauses: &[Clause],
        found: &mut Vec<Targets>,
    ) -> Result<(), Halt> {
        let [Part::Fields(target)] = &rule.parts[..] else {
            return Err(Halt::Unfit);
        };
        let Some((clause, rest)) = clauses.split_first() else {
            let only = self.ramp(&target[self.axis])?;
            found.extend(self.reach(target, only, only)?);
            return Ok(());
        };
        match clause {
            Clause::If(condition) => {
                if self.holds(condition)? {
                    self.follow(rule, rest, found)?;
                }
            }
            Clause::Let(Binder::One { slot, .. }, value) if self.moves(value) => {
                let value = self.ramp(value)?;
                self.bind_ramp(*slot, value);
                self.follow(rule, rest, found)?;
            }
            Clause::Let(binder, value) => {
                let value = self.pinned(value)?;
                self.bind(binder, value)?;
                self.follow(rule, rest, found)?;
            }
            Clause::For(Binder::One { slot, .. }, list) if let Some(ends) = range_ends(list) => {
                let mut turn = self.ramp(&ends[0])?;
                let high = self.ramp(&ends[1])?;
                let is_sweep = rest.is_empty() && self.is_axis_alone(*slot, target);
                while self.is_at_most(turn, high)? {
                    if is_sweep {
                        found.extend(self.reach(target, turn, high)?);
                        break;
                    }
                    self.count_turn()?;
                    self.bind_ramp(*slot, turn);
                    self.follow(rule, rest, found)?;
                    turn = turn.plus(level(1)?).ok_or(Halt::Unfit)?;
                }
            }
            Clause::For(Binder::One { slot, .. }, list)
                if let Kind::List(items) = &list.kind
                    && self.moves(list) =>
            {
                for item in items {
                    self.count_turn()?;
                    let item = self.ramp(item)?;
                    self.bind_ramp(*slot, item);
                    self.follow(rule, rest, found)?;
                }
            }
            Clause::For(binder, list) => {
                let list = self.pinned(list)?;
                list.len().ok_or(Halt::Unfit)?;
                for item in list.items() {
                    self.count_turn()?;
                    self.bind(binder, item)?;
                    self.follow(rule, rest, found)?;
                }
            }
        }
        Ok(())
    }

    fn count_turn(&mut self) -> Result<(), Halt> {
        self.turns += 1;
        (self.turns <= MOST_TURNS).then_some(()).ok_or(Halt::Unfit)
    }

    /// Whether a variable is what the axis becomes, and no other field of the target reads it.
    fn is_axis_alone(&self, slot: Slot, target: &[Expr]) -> bool {
        let is_variable = |kind: &Kind| matches!(kind, Kind::Local(own) if *own == slot);
        target.iter().enumerate().all(|(field, expr)| match field {
            _ if field == self.axis => is_variable(&expr.kind),
            _ => !expr.has(&mut |kind| is_variable(kind)),
        })
    }

    /// `None` if another field cannot hold what the target gives it.
    fn reach(&mut self, target: &[Expr], low: Ramp, high: Ramp) -> Result<Option<Targets>, Halt> {
        let rules = self.game.rules();
        let mut fields = Vec::new();
        for (index, expr) in target.iter().enumerate() {
            let value = match index {
                _ if index == self.axis => Value::Int(0),
                _ => self.steady(expr)?,
            };
            let Some(value) = rules.fields[index].admit(value)? else {
                return Ok(None);
            };
            fields.push(value);
        }
        let left = self.evaluator.left != rules.partisan;
        Ok(Some(Targets {
            line: Line { fields, left },
            low,
            high,
            room: self.room,
        }))
    }

    fn bind_ramp(&mut self, slot: Slot, ramp: Ramp) {
        self.evaluator.set(slot, to_value(ramp.value));
        self.moving.retain(|(own, _)| *own != slot);
        self.moving
            .extend((!ramp.is_level()).then_some((slot, ramp)));
    }

    fn bind(&mut self, binder: &Binder, value: Value) -> Result<(), Halt> {
        for (slot, _) in binder.slots() {
            self.moving.retain(|(own, _)| *own != slot);
        }
        Ok(self.evaluator.bind(binder, value)?)
    }
}
