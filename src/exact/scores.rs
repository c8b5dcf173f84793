//! The best difference in points that the player to move can secure.

use super::wholes::Workspace;
use crate::budget::Stop;
use crate::message::say;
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

/// A search that is under way.
#[derive(Default)]
struct Descent {
    stack: Vec<Frame>,
    /// The root, and then the moves that are still to be weighed.
    waiting: Vec<u32>,
    /// The points of those moves.
    points: Vec<Value>,
}

#[derive(Default)]
pub(super) struct Scores {
    known: Vec<Entry>,
    /// Kept when fuel runs out, so that the search can go on.
    paused: Descent,
}

impl Scores {
    fn entry(&mut self, node: u32) -> &mut Entry {
        if node as usize >= self.known.len() {
            self.known.resize(node as usize + 1, Entry::Unseen);
        }
        &mut self.known[node as usize]
    }

    pub(super) fn solve(&mut self, space: &mut Workspace<'_>, root: u32) -> Result<Value, Fault> {
        if let Entry::Solved(score) = self.entry(root) {
            return Ok(score.clone());
        }
        if self.paused.waiting.first() != Some(&root) {
            self.unwind();
            self.paused.waiting.push(root);
        }
        let mut descent = std::mem::take(&mut self.paused);
        let result = self.search(space, &mut descent);
        self.paused = descent;
        if !matches!(result, Err(Fault::Stopped(Stop::Fuel))) {
            self.unwind();
        }
        result
    }

    fn unwind(&mut self) {
        for frame in std::mem::take(&mut self.paused).stack {
            self.known[frame.node as usize] = Entry::Unseen;
        }
    }

    fn search(&mut self, space: &mut Workspace<'_>, descent: &mut Descent) -> Result<Value, Fault> {
        let Descent {
            stack,
            waiting,
            points,
        } = descent;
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
                    return Err(Fault::TooLarge(Error::new(say!("score-of-cycle"))));
                }
                (Entry::Unseen, _) => {
                    space.spend(
                        20 * waiting.len() + size_of_val(&stack[..]) + size_of_val(&self.known[..]),
                    )?;
                    let start = waiting.len();
                    space
                        .children(node, waiting)
                        .inspect_err(|_| waiting.truncate(start))?;
                    space.graph.count(20 * (waiting.len() - start) as u64);
                    stack.push(Frame {
                        node,
                        start,
                        best: None,
                    });
                    *self.entry(node) = Entry::Open;
                    points.append(&mut space.wholes.scores);
                }
            }
        }
    }
}
