//! Machine code that lists the moves from a packed position.

use super::UNROLL;
use super::builder::{Builder, Generated, Word};
use super::clauses::{Target, field_type};
use super::machine::{Function, Machine};
use super::runtime::{self, FAIL, Runtime};
use crate::budget::{Budget, Stop};
use crate::exact::{CodeTechnique, Options};
use crate::form::specialise;
use crate::rules::Game;

struct Compiled {
    moves: Function,
    ending: Function,
    runtime: Runtime,
    machine: Machine,
}

/// Compiles the rules once the plain evaluator has done as much work as that takes.
#[derive(Default)]
pub(crate) struct Generator {
    compiled: Option<Generated<Box<Compiled>>>,
    plain_work: u64,
}

impl Generator {
    /// About the fuel that compiling takes.
    const WARM_UP: u64 = 2_500_000;

    /// The work that the plain evaluator may still do before it is better to compile.
    pub(crate) fn patience(&self) -> u64 {
        match self.compiled {
            None => Generator::WARM_UP.saturating_sub(self.plain_work),
            Some(_) => u64::MAX,
        }
    }

    /// Notes work of the plain evaluator. Rules that cannot be compiled stay with it.
    pub(crate) fn warm_up(&mut self, work: u64, game: &Game, budget: &Budget) {
        self.plain_work = self.plain_work.saturating_add(work);
        if self.patience() == 0 {
            let compiled = Compiled::new(game).inspect(|code| budget.count(code.machine.work));
            self.compiled = Some(compiled.map(Box::new));
        }
    }

    /// What the code has that `--verbose` names. `None` until compiling has been tried.
    pub(crate) fn compilation(&self, game: &Game) -> Option<Generated<Vec<CodeTechnique>>> {
        let compiled = self.compiled.as_ref()?.as_ref().map_err(Clone::clone);
        Some(compiled.map(|own| own.machine.pool().techniques(game.rules())))
    }

    /// The index of the first `last mover` line that holds, or -1. `None` leaves it to the plain evaluator.
    pub(crate) fn ending(
        &mut self,
        key: &[u8],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<i64>, Stop> {
        match &mut self.compiled {
            Some(Ok(compiled)) => compiled.run(compiled.ending, key, left, budget),
            _ => Ok(None),
        }
    }

    /// Adds the moves to `out`, and says whether that is all of them. It stops past `room` bytes.
    pub(crate) fn moves(
        &mut self,
        key: &[u8],
        left: bool,
        room: usize,
        budget: &Budget,
        out: &mut Options,
    ) -> Result<bool, Stop> {
        let Some(Ok(compiled)) = &mut self.compiled else {
            return Ok(false);
        };
        compiled.runtime.room = room;
        std::mem::swap(&mut compiled.runtime.options, out);
        let result = compiled.run(compiled.moves, key, left, budget);
        std::mem::swap(&mut compiled.runtime.options, out);
        Ok(result?.is_some())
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
    /// `None` leaves the position to the plain evaluator.
    fn run(
        &mut self,
        function: Function,
        key: &[u8],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<i64>, Stop> {
        let runtime = &mut self.runtime;
        if runtime.load(key).is_none() {
            return Ok(None);
        }
        runtime.budget.follow(budget);
        let result = function.run(runtime, 0, left.into());
        runtime.uncounted += 30 + 2 * key.len() as u64;
        if runtime.uncounted > 1 << 12 {
            runtime.flush();
        }
        runtime
            .stopped
            .take()
            .map_or(Ok((result != FAIL).then_some(result)), Err)
    }

    fn new(game: &Game) -> Generated<Compiled> {
        if let Some(field) = game.rules().nested_field() {
            let name = field.name.clone();
            return Err(super::Declined::NestedField { name });
        }
        let special = specialise(game, UNROLL);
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
