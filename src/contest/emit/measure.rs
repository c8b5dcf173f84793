//! Counts the moves that a program's search would make from one case.

use hashbrown::{HashMap, HashSet};

use crate::arrange::Arrange;
use crate::budget::{Budget, Stop};
use crate::pattern::{Instance, Subject};
use crate::rules::{Evaluator, Fault, Finish, GO_ON, Position, Step, Value, limits};

/// To copy so many items is as much work as a move.
const ITEMS_PER_MOVE: usize = 16;

/// How a search goes through the positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    /// Each part alone, as for Grundy values.
    Parts,
    Sums,
    /// It leaves a position at the first move that wins.
    Pruned,
}

impl Walk {
    pub(super) fn of(subject: Subject) -> Walk {
        if subject == Subject::Grundy {
            Walk::Parts
        } else {
            Walk::Sums
        }
    }
}

struct Counter<'a> {
    evaluator: Evaluator<'a>,
    moves_left: usize,
    /// Whether the player to move wins, for a pruned walk.
    known: HashMap<(Position, bool), bool>,
}

fn weight(step: &Step) -> usize {
    let items = step
        .to
        .iter()
        .flat_map(|part| &part.0)
        .filter_map(Value::len);
    1 + items.sum::<usize>() / ITEMS_PER_MOVE
}

impl Counter<'_> {
    /// The moves from a position. Once there have been too many, that is a stop for lack of memory.
    fn steps(&mut self, position: &Position, left: bool) -> Result<Vec<Step>, Fault> {
        let mut steps = Vec::new();
        let mut moves_left = self.moves_left;
        self.evaluator.left = left;
        let _ = self.evaluator.moves(position, &mut |_, step| {
            moves_left = moves_left.checked_sub(weight(&step)).ok_or(Stop::Memory)?;
            steps.push(step);
            GO_ON
        })?;
        Ok(steps)
    }

    fn spend(&mut self, step: &Step) -> Result<(), Fault> {
        self.moves_left = self
            .moves_left
            .checked_sub(weight(step))
            .ok_or(Stop::Memory)?;
        Ok(())
    }

    fn wins(&mut self, position: &Position, left: bool) -> Result<bool, Fault> {
        let rules = self.evaluator.game.rules();
        let key = (position.clone(), left || !rules.partisan);
        if let Some(&wins) = self.known.get(&key) {
            return Ok(wins);
        }
        self.evaluator.left = left;
        if let Some(line) = self.evaluator.ending(position)? {
            return Ok(rules.endings[line].finish == Finish::LastMoverLoses);
        }
        let mut wins = false;
        for step in self.steps(position, left)? {
            self.spend(&step)?;
            wins = !limits::deeper(|| self.wins(&step.to[0], !left))?;
            if wins {
                break;
            }
        }
        self.known.insert(key, wins);
        Ok(wins)
    }

    fn explore(&mut self, parts: &[Position], walk: Walk) -> Result<(), Fault> {
        let rules = self.evaluator.game.rules();
        let states = |mut parts: Vec<Position>, left: bool| {
            parts.arrange();
            let width = if walk == Walk::Parts {
                1
            } else {
                parts.len().max(1)
            };
            Vec::from_iter(parts.chunks(width).map(|sum| (sum.to_vec(), left)))
        };
        let mut waiting = states(parts.to_vec(), true);
        let mut seen = HashSet::<(Vec<Position>, bool)>::from_iter(waiting.iter().cloned());
        while let Some((parts, left)) = waiting.pop() {
            self.evaluator.left = left;
            if parts
                .iter()
                .any(|part| self.evaluator.ending(part).is_ok_and(|line| line.is_some()))
            {
                continue;
            }
            for (place, part) in parts.iter().enumerate() {
                for step in self.steps(part, left)? {
                    self.spend(&step)?;
                    self.evaluator.budget.spend(100 * parts.len() as u64)?;
                    let turns = rules.partisan && !rules.moves[step.rule].is_again;
                    let after = states(
                        [&parts[..place], &step.to, &parts[place + 1..]].concat(),
                        left != turns,
                    );
                    waiting.extend(after.into_iter().filter(|state| seen.insert(state.clone())));
                }
            }
        }
        Ok(())
    }
}

/// Whether the search of a question makes at most so many moves.
pub(super) fn is_small(
    question: &Instance,
    walk: Walk,
    most: usize,
    budget: &Budget,
) -> Result<bool, Fault> {
    let mut counter = Counter {
        evaluator: question.evaluator(budget),
        moves_left: most,
        known: HashMap::new(),
    };
    let searched = match (&question.parts[..], walk) {
        ([only], Walk::Pruned) => counter.wins(only, true).map(drop),
        (parts, _) => counter.explore(parts, walk),
    };
    match searched {
        Err(Fault::Stopped(_)) => Ok(false),
        searched => searched.map(|()| !question.is_unbuilt()),
    }
}
