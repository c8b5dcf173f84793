//! The moves from a packed position: by machine code where it can, and by the plain evaluator where it cannot.

use std::ops::ControlFlow;

use super::{Options, Technique, key};
use crate::budget::Budget;
#[cfg(feature = "jit")]
use crate::jit::Generator;
use crate::message::say;
use crate::rules::{Error, Evaluator, Fault, GO_ON, Game};

pub(crate) struct Mover {
    pub(crate) game: Game,
    #[cfg(feature = "jit")]
    pub(crate) generator: Generator,
}

fn too_many() -> Fault {
    Fault::TooLarge(Error::new(say!("too-many-moves")))
}

impl Mover {
    /// The fuel for unpacking a position.
    const UNPACKING_COST: u64 = 100;

    pub(crate) fn new(game: &Game) -> Mover {
        Mover {
            game: game.clone(),
            #[cfg(feature = "jit")]
            generator: Generator::default(),
        }
    }

    /// How the moves of a search of this many positions were listed, for `--verbose`.
    pub(super) fn methods(&self, positions: usize) -> Vec<String> {
        #[cfg(feature = "jit")]
        if let Some(compilation) = self.generator.compilation(&self.game) {
            let techniques = match compilation {
                Ok(own) => [own, vec![super::CodeTechnique::Search { positions }]].concat(),
                Err(reason) => vec![super::CodeTechnique::SearchDeclined { positions, reason }],
            };
            return techniques.iter().map(ToString::to_string).collect();
        }
        vec![Technique::PlainSearch { positions }.to_string()]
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
        #[cfg(feature = "jit")]
        if let Some(line) = self.generator.ending(key, left, budget)? {
            return Ok(usize::try_from(line).ok());
        }
        let mut evaluator = Evaluator::new(&self.game, budget);
        evaluator.left = left;
        let ending = evaluator.ending(&key::unpack(self.game.rules(), key));
        evaluator.flush();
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
        #[cfg(feature = "jit")]
        loop {
            out.clear();
            if self.generator.moves(key, left, room, budget, out)? {
                return Ok(());
            } else if out.size() > room {
                return Err(too_many());
            }
            let patience = self.generator.patience();
            let work = self.plain_moves(key, left, (room, patience), budget, out)?;
            self.generator
                .warm_up(work.unwrap_or(patience), &self.game, budget);
            if work.is_some() {
                return Ok(());
            }
        }
        #[cfg(not(feature = "jit"))]
        self.plain_moves(key, left, (room, u64::MAX), budget, out)
            .map(drop)
    }

    /// Gives the fuel that it took, or `None` if it stopped because that passed `patience`.
    fn plain_moves(
        &self,
        key: &[u8],
        left: bool,
        (room, patience): (usize, u64),
        budget: &Budget,
        out: &mut Options,
    ) -> Result<Option<u64>, Fault> {
        let rules = self.game.rules();
        let has_scores = rules.scores();
        let mut evaluator = Evaluator::new(&self.game, budget);
        evaluator.left = left;
        out.clear();
        let flow = evaluator.moves(&key::unpack(rules, key), &mut |evaluator, step| {
            for part in &step.to {
                out.add_part(|bytes| key::append(bytes, part));
            }
            out.end_move();
            out.scores.extend(has_scores.then_some(step.score));
            if out.size() > room {
                return Err(too_many());
            }
            budget.fits(4 * out.size())?;
            if out.len().is_multiple_of(256) && evaluator.flush() > patience {
                return Ok(ControlFlow::Break(()));
            }
            GO_ON
        });
        let packing = Mover::UNPACKING_COST + 2 * out.size() as u64;
        budget.count(packing);
        let work = evaluator.flush() + packing;
        Ok(flow?.is_continue().then_some(work))
    }
}
