//! The best difference in points that the player to move can secure.

use super::wholes::Arena;
use crate::rules::{Error, Fault, Value};

#[derive(Clone, Default)]
enum Entry {
    #[default]
    Unseen,
    Open,
    Solved(Value),
}

struct Frame {
    node: u32,
    start: usize,
    best: Option<Value>,
}

#[derive(Default)]
pub(super) struct Scores(Vec<Entry>);

impl Scores {
    fn entry(&mut self, node: u32) -> &mut Entry {
        if node as usize >= self.0.len() {
            self.0.resize(node as usize + 1, Entry::Unseen);
        }
        &mut self.0[node as usize]
    }

    pub(super) fn solve(&mut self, arena: &mut Arena<'_>, root: u32) -> Result<Value, Fault> {
        let mut stack = Vec::new();
        let result = self.search(arena, root, &mut stack);
        stack
            .iter()
            .for_each(|frame| self.0[frame.node as usize] = Entry::Unseen);
        result
    }

    fn search(
        &mut self,
        arena: &mut Arena<'_>,
        root: u32,
        stack: &mut Vec<Frame>,
    ) -> Result<Value, Fault> {
        // The moves that are still to be weighed, and their points.
        let mut waiting = vec![root];
        let mut points = Vec::new();
        loop {
            if let Some(frame) = stack.pop_if(|frame| frame.start == waiting.len()) {
                *self.entry(frame.node) = Entry::Solved(frame.best.unwrap_or(Value::Int(0)));
            }
            let node = waiting[waiting.len() - 1];
            match (self.entry(node).clone(), stack.last_mut()) {
                (Entry::Solved(score), None) => return Ok(score),
                (Entry::Solved(theirs), Some(frame)) => {
                    waiting.pop();
                    frame.best = frame
                        .best
                        .take()
                        .max(points.pop().map(|points: Value| points.minus(&theirs)));
                }
                (Entry::Open, _) => {
                    return Err(Fault::TooLarge(Error::new(
                        "play can cycle, so the score is not defined",
                    )));
                }
                (Entry::Unseen, _) => {
                    arena.spend(
                        20 * waiting.len() + size_of_val(&stack[..]) + size_of_val(&self.0[..]),
                    )?;
                    stack.push(Frame {
                        node,
                        start: waiting.len(),
                        best: None,
                    });
                    *self.entry(node) = Entry::Open;
                    arena.children(node, &mut waiting)?;
                    points.append(&mut arena.wholes.scores);
                }
            }
        }
    }
}
