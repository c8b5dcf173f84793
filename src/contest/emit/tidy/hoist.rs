//! Work that a loop would do on every turn, or a line twice, is done once before it.

use crate::contest::emit::node::{Gather, Head, Node, Var};
use crate::contest::emit::program::{MAIN, Program};
use crate::contest::emit::shape::Shape;
use crate::rules::Op;

impl Node {
    /// Whether it goes through a list, or calls a function.
    pub(in crate::contest::emit) fn is_costly(&self) -> bool {
        self.has(&|node| match node.head {
            Head::Gather(_) | Head::Call(_) | Head::Helper("isqrt" | "gcd" | "power") => true,
            Head::Helper(_) => {
                !node.shape.is_small() || node.operands.iter().any(|own| !own.shape.is_small())
            }
            _ => false,
        })
    }

    fn may_fail(&self) -> bool {
        let has_literal = || self.operands.iter().any(|own| own.number().is_some());
        match self.head {
            Head::Arithmetic(Op::Div | Op::Mod) | Head::Helper("floor_div" | "floor_mod") => {
                self.operands[1].number().is_none_or(|own| own == 0)
            }
            Head::Arithmetic(Op::Mul) => !has_literal(),
            Head::Arithmetic(Op::Shl | Op::Shr) => self.operands[1].number().is_none(),
            Head::Gather(Gather::Min | Gather::Max) => !self.surely_yields(),
            // Its ends may be small only where a test has passed.
            Head::Range => self
                .operands
                .iter()
                .any(|end| !end.has(&|own| own.head == Head::Len) && end.number().is_none()),
            Head::Helper(name) => matches!(
                name,
                "power"
                    | "isqrt"
                    | "chr"
                    | "put"
                    | "drop"
                    | "least"
                    | "greatest"
                    | "filled"
                    | "repeated"
            ),
            _ => matches!(self.head, Head::Index | Head::Call(_) | Head::Read),
        }
    }

    /// Whether it may be worked out where the rules would not do so. The least of no numbers is then some number.
    pub(in crate::contest::emit) fn is_safe(&self) -> bool {
        let is_extreme = matches!(self.head, Head::Gather(Gather::Min | Gather::Max));
        (is_extreme || !self.may_fail())
            && !self.operands.iter().any(|own| own.has(&Node::may_fail))
    }

    fn is_value(&self) -> bool {
        self.shape != Shape::Nothing
            && !matches!(
                self.head,
                Head::Range | Head::Enumerate | Head::Zip | Head::While
            )
    }

    /// How often a node occurs in it, outside its blocks of statements.
    fn occurrences(&self, sought: &Node) -> usize {
        match self.head {
            Head::Block => 0,
            _ if self.is_same(sought) => 1,
            _ => self
                .operands
                .iter()
                .map(|own| own.occurrences(sought))
                .sum(),
        }
    }
}

/// Looks through one statement.
struct Seeker<'a> {
    statement: &'a Node,
    /// What it binds or changes.
    inner: Vec<Var>,
}

/// When a node is worked out, if its statement is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Always,
    Perhaps,
    InLoop,
}

impl<'a> Seeker<'a> {
    fn suits(&self, node: &Node, turn: Turn) -> bool {
        let is_repeated = || turn == Turn::InLoop || self.statement.occurrences(node) > 1;
        node.is_value()
            && node.is_costly()
            && node.is_steady()
            && (turn == Turn::Always || node.is_safe())
            && node.free().iter().all(|var| !self.inner.contains(var))
            && is_repeated()
    }

    fn find(&self, node: &'a Node, turn: Turn) -> Option<&'a Node> {
        if self.suits(node, turn) {
            return Some(node);
        }
        // What is stored in a variable that changes must be a list of its own.
        let is_stored = matches!(
            node.head,
            Head::Let(Var { changes: true, .. }) | Head::Assign | Head::Push
        );
        node.operands
            .iter()
            .enumerate()
            .find_map(|(place, operand)| {
                let turn = match (&node.head, place) {
                    (Head::For(_), 1) | (Head::While, _) => Turn::InLoop,
                    (Head::And | Head::Or | Head::If | Head::When, 1..) if turn == Turn::Always => {
                        Turn::Perhaps
                    }
                    _ => turn,
                };
                match is_stored && !operand.shape.is_small() {
                    true => None,
                    false => self.find(operand, turn),
                }
            })
    }
}

impl Program {
    fn hoist_in(&mut self, block: &mut Node) {
        let mut at = 0;
        while let Some(statement) = block.operands.get_mut(at) {
            let seeker = Seeker {
                inner: [statement.bound(), statement.changed()].concat(),
                statement,
            };
            let Some(value) = seeker.find(statement, Turn::Always).cloned() else {
                let blocks = statement
                    .operands
                    .iter_mut()
                    .filter(|own| own.head == Head::Block);
                blocks.for_each(|inner| self.hoist_in(inner));
                at += 1;
                continue;
            };
            let var = self.fixed(value.suggested_name(), value.shape.clone());
            statement.rewrite(&mut |node| {
                if node.is_same(&value) {
                    *node = Head::Var(var).of([], node.shape.clone());
                }
            });
            block.operands.insert(at, Head::Let(var).statement([value]));
        }
    }

    pub(super) fn hoist(&mut self) {
        for function in self.needed_by(MAIN) {
            let mut body =
                std::mem::replace(&mut self.functions[function].body, Node::block(Vec::new()));
            self.hoist_in(&mut body);
            self.functions[function].body = body;
        }
    }
}
