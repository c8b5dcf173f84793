//! The tree of an emitted program, whatever its language. Expressions and statements are nodes alike.

use super::shape::Shape;
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Op, Value};

/// Each is bound in one place, so that none can capture another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Var {
    pub(super) id: usize,
    pub(super) changes: bool,
}

/// What a comprehension makes of the items that it yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gather {
    List,
    Join,
    Sum,
    Xor,
    Min,
    Max,
    Any,
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Head {
    Number(Value),
    Truth(bool),
    Text(String),
    /// Above every number of the program.
    Endless,
    /// The first value of a variable that is yet to be set, or an empty list or map.
    Empty,
    Var(Var),
    /// A quotient or a remainder has no negative operand.
    Arithmetic(Op),
    Compare(Cmp),
    Not,
    And,
    Or,
    /// The condition, and then its two results.
    If,
    /// From a truth to a number, or from a letter to a string.
    Cast,
    List,
    Record,
    Member(usize),
    Index,
    Len,
    /// Whether a map has a key.
    Has,
    /// A function of the language, or of its library.
    Helper(&'static str),
    Call(usize),
    /// Its operand is a block that yields.
    Gather(Gather),
    /// The next word of the input.
    Read,
    HasMore,

    /// Only a `For` goes through these three. A range stops before its end.
    Range,
    Enumerate,
    Zip,

    Block,
    Let(Var),
    Assign,
    Push,
    Pop,
    For(Vec<Var>),
    /// Its shape bounds the number of its turns.
    While,
    /// The condition and two blocks.
    When,
    Yield,
    Return,
    Break,
    /// Writes its operands, with nothing between them.
    Print,
    /// Writes the items of a list on one line.
    PrintRow,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) head: Head,
    pub(super) operands: Vec<Node>,
    pub(super) shape: Shape,
}

impl Head {
    pub(super) fn of(self, operands: impl Into<Vec<Node>>, shape: Shape) -> Node {
        Node {
            head: self,
            operands: operands.into(),
            shape,
        }
    }

    pub(super) fn statement(self, operands: impl Into<Vec<Node>>) -> Node {
        self.of(operands, Shape::Nothing)
    }

    pub(super) fn binds(&self) -> &[Var] {
        match self {
            Head::Let(var) => std::slice::from_ref(var),
            Head::For(vars) => vars,
            _ => &[],
        }
    }
}

impl From<Value> for Node {
    fn from(number: Value) -> Node {
        let shape = Shape::Number(Interval::of(&number));
        Head::Number(number).of([], shape)
    }
}

impl From<i128> for Node {
    fn from(number: i128) -> Node {
        Value::from(num_bigint::BigInt::from(number)).into()
    }
}

impl From<bool> for Node {
    fn from(truth: bool) -> Node {
        Head::Truth(truth).of([], Shape::Truth)
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Node {
        let length = Interval::point(text.chars().count() as i128);
        let is_letter = length.high == 1 && text != "\0";
        let shape = if is_letter {
            Shape::LETTER
        } else {
            Shape::Text(length)
        };
        Head::Text(text.to_owned()).of([], shape)
    }
}

impl Node {
    pub(super) fn block(statements: Vec<Node>) -> Node {
        Head::Block.statement(statements)
    }

    /// No statement at all where the condition is plainly false.
    pub(super) fn when(condition: Node, then: Vec<Node>, otherwise: Vec<Node>) -> Vec<Node> {
        match (&condition.head, &then[..]) {
            (Head::Truth(true), _) => then,
            (Head::Truth(false), _) => otherwise,
            (_, []) if otherwise.is_empty() => Vec::new(),
            (_, [inner])
                if inner.head == Head::When
                    && otherwise.is_empty()
                    && inner.operands[2].operands.is_empty() =>
            {
                let both = condition.and(inner.operands[0].clone());
                Node::when(both, inner.operands[1].operands.clone(), otherwise)
            }
            _ => vec![Head::When.statement([condition, Node::block(then), Node::block(otherwise)])],
        }
    }

    pub(super) fn repeat(condition: Node, body: Vec<Node>, most: f64) -> Node {
        let turns = Shape::Number(Interval::new(0, most as i128));
        Head::While.of([condition, Node::block(body)], turns)
    }

    /// A long choice is returned branch by branch.
    pub(super) fn returned(self) -> Vec<Node> {
        if self.head != Head::If || self.size() < 16 {
            return vec![Head::Return.statement([self])];
        }
        let [condition, then, otherwise] = self.into_operands();
        [
            Node::when(condition, then.returned(), Vec::new()),
            otherwise.returned(),
        ]
        .concat()
    }

    pub(super) fn into_operands<const N: usize>(self) -> [Node; N] {
        let mut operands = self.operands.into_iter();
        [(); N].map(|()| operands.next().unwrap_or_else(|| false.into()))
    }

    pub(super) fn range(&self) -> Interval {
        self.shape.range()
    }

    pub(super) fn number(&self) -> Option<i128> {
        matches!(self.head, Head::Number(_)).then(|| self.range().only())?
    }

    pub(super) fn var(&self) -> Option<Var> {
        match self.head {
            Head::Var(var) => Some(var),
            _ => None,
        }
    }

    /// The variable that it is, or is an item of.
    pub(super) fn root(&self) -> Option<Var> {
        match self.head {
            Head::Index | Head::Member(_) => self.operands[0].root(),
            _ => self.var(),
        }
    }

    pub(super) fn is_literal(&self) -> bool {
        let is_plain = matches!(
            self.head,
            Head::Number(_)
                | Head::Truth(_)
                | Head::Text(_)
                | Head::Empty
                | Head::List
                | Head::Record
        );
        is_plain && self.operands.iter().all(Node::is_literal)
    }

    pub(super) fn size(&self) -> usize {
        1 + self.operands.iter().map(Node::size).sum::<usize>()
    }

    /// Goes through it and all the nodes inside it.
    pub(super) fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        visit(self);
        self.operands
            .iter()
            .for_each(|operand| operand.visit(visit));
    }

    pub(super) fn has(&self, test: &dyn Fn(&Node) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.has(test))
    }

    /// Changes it and every node inside it, the inner ones first.
    pub(super) fn rewrite(&mut self, change: &mut dyn FnMut(&mut Node)) {
        self.operands
            .iter_mut()
            .for_each(|operand| operand.rewrite(change));
        change(self);
    }

    pub(super) fn uses(&self, var: Var) -> usize {
        usize::from(self.var() == Some(var))
            + self.operands.iter().map(|own| own.uses(var)).sum::<usize>()
    }

    /// Whether it has the same value each time.
    pub(super) fn is_steady(&self) -> bool {
        !self.has(&|node| {
            matches!(
                node.head,
                Head::Read | Head::HasMore | Head::Endless | Head::Var(Var { changes: true, .. })
            )
        })
    }

    pub(super) fn bound(&self) -> Vec<Var> {
        let mut bound = Vec::new();
        self.visit(&mut |node| bound.extend(node.head.binds()));
        bound
    }

    /// The variables that it changes.
    pub(super) fn changed(&self) -> Vec<Var> {
        let mut changed = Vec::new();
        self.visit(&mut |node| {
            if matches!(node.head, Head::Assign | Head::Push | Head::Pop) {
                changed.extend(node.operands[0].root());
            }
        });
        changed
    }

    /// The variables that it reads and does not bind, each once.
    pub(super) fn free(&self) -> Vec<Var> {
        let bound = self.bound();
        let mut free = Vec::new();
        self.visit(&mut |node| free.extend(node.var().filter(|var| !bound.contains(var))));
        free.sort_unstable();
        free.dedup();
        free
    }

    /// Whether the two differ at most in the variables that they bind.
    pub(super) fn is_same(&self, other: &Node) -> bool {
        self.matches(other, &mut Vec::new())
    }

    fn matches(&self, other: &Node, pairs: &mut Vec<(Var, Var)>) -> bool {
        let is_alike = match (&self.head, &other.head) {
            (Head::Var(a), Head::Var(b)) => a == b || pairs.contains(&(*a, *b)),
            (Head::Let(_), Head::Let(_)) | (Head::For(_), Head::For(_)) => {
                let [own, others] = [self.head.binds(), other.head.binds()];
                pairs.extend(own.iter().copied().zip(others.iter().copied()));
                own.len() == others.len()
            }
            (a, b) => a == b && self.shape.is_like(&other.shape),
        };
        let mut operands = self.operands.iter().zip(&other.operands);
        is_alike
            && self.operands.len() == other.operands.len()
            && operands.all(|(a, b)| a.matches(b, pairs))
    }
}
