//! The moves from a packed position: by machine code where it can, and by the plain evaluator where it cannot.

use std::ops::ControlFlow;

use super::builder::{Builder, Built, Word};
use super::clauses::{Target, field_type};
use super::key;
use super::machine::{Function, Machine};
use super::runtime::{self, FAIL, Options, Runtime};
use crate::budget::{Budget, Stop};
use crate::form::specialise;
use crate::rules::{Error, Evaluator, Fault, GO_ON, Game};

struct Compiled {
    moves: Function,
    ending: Function,
    runtime: Runtime,
    machine: Machine,
}

pub(crate) struct Mover {
    pub(crate) game: Game,
    /// `None` until there has been work enough to pay for compiling.
    compiled: Option<Built<Box<Compiled>>>,
    plain_work: u64,
}

impl Mover {
    /// About the fuel that compiling takes.
    const WARM_UP: u64 = 1_500_000;
    /// The longest constant loop that becomes straight code.
    pub(super) const UNROLL: usize = 16;

    pub(crate) fn new(game: &Game) -> Mover {
        Mover {
            game: game.clone(),
            compiled: None,
            plain_work: 0,
        }
    }

    /// Compiles now. The error says why the rules cannot be compiled.
    pub(crate) fn compile(&mut self, budget: &Budget) -> Result<(), String> {
        let compiled = self.compiled.get_or_insert_with(|| {
            let compiled = Compiled::new(&self.game)?;
            budget.count(compiled.machine.work);
            Ok(Box::new(compiled))
        });
        compiled.as_ref().map(drop).map_err(String::clone)
    }

    /// Whether it has been compiled, and if that was tried, why not.
    pub(crate) fn compilation(&self) -> Option<Result<(), String>> {
        let compiled = self.compiled.as_ref()?;
        Some(compiled.as_ref().map(drop).map_err(String::clone))
    }

    /// Runs generated code. `None` leaves the position to the plain evaluator.
    fn run(
        &mut self,
        pick: fn(&Compiled) -> Function,
        key: &[u8],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<i64>, Stop> {
        let Some(Ok(compiled)) = &mut self.compiled else {
            return Ok(None);
        };
        if compiled.runtime.load(key).is_none() {
            return Ok(None);
        }
        compiled.runtime.budget.follow(budget);
        let result = pick(compiled).run(&mut compiled.runtime, 0, left.into());
        compiled.runtime.uncounted += 30 + 2 * key.len() as u64;
        if compiled.runtime.uncounted > 1 << 12 {
            compiled.runtime.flush();
        }
        compiled
            .runtime
            .stopped
            .take()
            .map_or(Ok((result != FAIL).then_some(result)), Err)
    }

    /// The index of the first `last mover` line that holds.
    pub(crate) fn ending(
        &mut self,
        key: &[u8],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<usize>, Fault> {
        if self.game.rules().endings.is_empty() {
            return Ok(None);
        }
        if let Some(line) = self.run(|compiled| compiled.ending, key, left, budget)? {
            return Ok(usize::try_from(line).ok());
        }
        let mut evaluator = Evaluator::new(&self.game, budget);
        evaluator.left = left;
        let ending = evaluator.ending(&key::unpack(self.game.rules(), key));
        self.plain_work += evaluator.flush();
        ending
    }

    /// Fills `out` with the moves, some perhaps repeated. Gives up if they need more than about `room` bytes.
    pub(crate) fn moves(
        &mut self,
        key: &[u8],
        left: bool,
        room: usize,
        budget: &Budget,
        out: &mut Options,
    ) -> Result<(), Fault> {
        let room = room.min(1 << 31);
        let too_many = || Fault::TooLarge(Error::new("a position has too many moves to list"));
        let is_full = |out: &Options| out.size() > room;
        let swap = |this: &mut Mover, out: &mut Options| {
            if let Some(Ok(compiled)) = &mut this.compiled {
                compiled.runtime.room = room;
                std::mem::swap(&mut compiled.runtime.options, out);
            }
        };
        out.clear();
        swap(self, out);
        let result = self.run(|compiled| compiled.moves, key, left, budget);
        swap(self, out);
        match result? {
            Some(_) => return Ok(()),
            None if is_full(out) => return Err(too_many()),
            None => out.clear(),
        }
        let mut evaluator = Evaluator::new(&self.game, budget);
        let scores = self.game.rules().scores();
        let patience = if self.compiled.is_none() {
            Mover::WARM_UP.saturating_sub(self.plain_work)
        } else {
            u64::MAX
        };
        evaluator.left = left;
        let flow = evaluator.moves(
            &key::unpack(self.game.rules(), key),
            &mut |evaluator, step| {
                step.to
                    .iter()
                    .for_each(|part| out.add_part(|bytes| key::append(bytes, part)));
                out.end_move();
                out.scores.extend(scores.then_some(step.score));
                match is_full(out) {
                    true => Err(too_many()),
                    false if out.len().is_multiple_of(256) && evaluator.flush() > patience => {
                        Ok(ControlFlow::Break(()))
                    }
                    false => GO_ON,
                }
            },
        );
        self.plain_work += evaluator.flush() + 200;
        budget.count(100 + 2 * out.size() as u64);
        let flow = flow?;
        if flow.is_break() || self.plain_work > Mover::WARM_UP {
            // Rules that cannot be compiled stay with the plain evaluator.
            self.compile(budget).ok();
        }
        if flow.is_break() {
            self.moves(key, left, room, budget, out)
        } else {
            Ok(())
        }
    }
}

impl Builder<'_> {
    fn load_fields(&mut self) {
        for (at, field) in self.rules.fields.iter().enumerate() {
            let zero = self.number(0).ir;
            let word = Word::any(self.load(zero, at as i32), field_type(field.kind));
            self.fields.push(if field.signed {
                word
            } else {
                Word { low: 0, ..word }
            });
        }
    }
}

impl Compiled {
    fn new(game: &Game) -> Built<Compiled> {
        let special = specialise(game, Mover::UNROLL);
        let mut machine = Machine::new()?;
        let rules = special.rules();
        let scores = game.rules().scores();
        let moves = machine.define(rules, |builder| {
            builder.load_fields();
            for rule in &rules.moves {
                builder.rule(rule, &mut |builder, targets, score| {
                    let is_whole = matches!(targets, [Target::Fields(_)]) && !scores;
                    builder.parts(targets, &mut |builder, fields| {
                        builder.pack(fields, is_whole)
                    })?;
                    if is_whole {
                        return Ok(());
                    }
                    let scores = builder.number(scores.into()).ir;
                    builder.call(runtime::end_move, &[scores, score.ir]);
                    Ok(())
                })?;
            }
            builder.give(0);
            Ok(())
        })?;
        let ending = machine.define(rules, |builder| {
            builder.load_fields();
            for (line, ending) in rules.endings.iter().enumerate() {
                let next = builder.code.create_block();
                builder.ensure(&ending.condition, next)?;
                builder.give(line as i64);
                builder.code.switch_to_block(next);
            }
            builder.give(-1);
            Ok(())
        })?;
        Ok(Compiled {
            moves,
            ending,
            runtime: machine.runtime(rules),
            machine,
        })
    }
}
